"""The bot's answers, in the form that each kind of post or click takes."""

from typing import Any

from cachetools import LRUCache
from msgspec.structs import replace

from bot.chat.messages import Answer, Clicked, Done, Incoming, Said, Say, Secret, Show
from bot.teams.connector import ADAPTIVE_CARD, attachment
from cards.elements import SIZE_LIMIT, Card, box, for_dialog, notice, size, text

Body = dict[str, Any]

_MESSAGE = "application/vnd.microsoft.activity.message"


def execute_body(answer: Answer) -> Body:
    if isinstance(answer, Show | Secret):
        return {"statusCode": 200, "type": ADAPTIVE_CARD, "value": answer.card}
    return {"statusCode": 200, "type": _MESSAGE, "value": answer.text if answer else "Done."}


def reply_to(incoming: Incoming, answer: Answer) -> Say | Show | None:
    """What to post. Any message may come to be seen by the whole conversation, so this drops every secret."""
    slash = isinstance(incoming, Said) and incoming.slash
    if isinstance(answer, Secret):
        alone = incoming.place.scope == "personal"
        answer = Show(answer.card) if alone else Say(answer.if_public, private=True)
    if answer is None or isinstance(answer, Done):
        # Not the move's own words, which may tell of a secret ballot.
        return Say("Done.", private=True) if slash else None
    # A client so old that its clicks come as posts cannot show a targeted message.
    return replace(answer, private=slash or (answer.private and not isinstance(incoming, Clicked)))


def reply_card(reply: Say | Show, to: str = "") -> Card:
    """`to` names whom it answers, where the thread could not tell."""
    if isinstance(reply, Show):
        return reply.card
    return notice(f"{to}: {reply.text}" if to else reply.text)


class Dialogs:
    """Remembers each person's open form, because a bare refusal would close it and lose what they typed."""

    def __init__(self) -> None:
        self._forms: LRUCache[tuple[str, str], Show] = LRUCache(500)

    def body(self, click: Clicked, answer: Answer) -> Body | None:
        key = click.sender.id, click.place.channel
        form = self._forms.pop(key, None)
        if isinstance(answer, Show | Secret):
            shown = Show(for_dialog(answer.card), answer.title)
            if any(map(_is_input, _nodes(shown.card))):
                self._forms[key] = shown
            return _opened(shown.card, shown.title)
        if isinstance(answer, Say) and form and _was_filled_in(form.card, click):
            body = [box(text(answer.text), style="attention"), *_filled(form.card["body"], click)]
            again = form.card | {"body": body, "fallbackText": answer.text}
            if size(again) <= SIZE_LIMIT:  # Teams would drop a larger card, and the refusal with it
                self._forms[key] = form
                return _opened(again, form.title)
        return {"task": {"type": "message", "value": answer.text}} if answer else None


def _opened(card: Card, title: str) -> Body:
    task = {"title": title, "width": "medium", "height": "large", "card": attachment(card)}
    return {"task": {"type": "continue", "value": task}}


def _is_input(node: dict[str, Any]) -> bool:
    return str(node.get("type")).startswith("Input.")


def _was_filled_in(form: Card, click: Clicked) -> bool:
    nodes = _nodes(form)
    filled = any(_is_input(node) and click.data.get(node["id"]) for node in nodes)
    return any(node.get("verb") == click.verb for node in nodes) and filled


def _filled(node: Any, click: Clicked) -> Any:
    if isinstance(node, list):
        return [_filled(item, click) for item in node]
    if not isinstance(node, dict):
        return node
    if not _is_input(node):
        return {key: _filled(value, click) for key, value in node.items()}
    typed = click.data.get(node["id"], "")
    blank = {key: value for key, value in node.items() if key != "value"}
    if node["type"] != "Input.Number":
        return blank | {"value": typed} if typed else blank
    return blank | {"value": int(typed)} if len(typed) < 16 and typed.removeprefix("-").isdecimal() else blank


def _nodes(node: Any) -> list[dict[str, Any]]:
    if isinstance(node, dict):
        return [node, *_nodes([*node.values()])]
    return [found for item in node for found in _nodes(item)] if isinstance(node, list) else []
