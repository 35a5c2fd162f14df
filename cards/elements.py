"""The Adaptive Card pieces that every card is built from.

All text goes into `TextRun`s, which skip Markdown, so whatever a player typed is shown as typed.
"""

import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar

from engine.basics import Person
from engine.words import clipped, listed

Element = dict[str, Any]
Card = dict[str, Any]
Item = TypeVar("Item")
P = ParamSpec("P")

SIZE_LIMIT = 40_000  # UTF-16 units of JSON: the 80 KB that Teams advises
MOST_BUTTONS_IN_A_ROW = 6
MOST_REFRESHERS = 60
FITS_A_PHONE = 30  # characters of a button, or of a choice in a drop-down list

_SLACK = 200
_LONGEST_MATCHED = 500  # past this, only the bot checks a text's length
_BETWEEN_BRACES = re.compile(r"(?<=\{)(?=\{\s*(?:DATE|TIME))", re.IGNORECASE)
_MARKDOWN = re.compile(r"[<>&*_`\[\]{}\\~]|://|www\.|^\s*(?:[-+#]|[0-9]+[.)]\s)")
_UNSAFE_IN_MENTION = re.compile(r"[<>&*_`\[\]{}\\~\x00-\x1f]")


def runs(words: str, **style: Any) -> list[Element]:
    """Literal text. It is cut between two opening braces, or a client would expand `{{DATE(...)}}`."""
    return [{"type": "TextRun", "text": part, **style} for part in _BETWEEN_BRACES.split(words) if part]


def faint(words: str) -> list[Element]:
    return runs(words, size="Small", isSubtle=True)


def indented(source: str) -> str:
    """A card collapses leading spaces. Pasted back as mechanics, these are read as spaces again."""
    return re.sub(r"(?m)^ +", lambda indent: "\xa0" * len(indent[0]), source)


def code(source: str) -> Element:
    """Teams has no colouring for YAML, and not every client has code blocks."""
    plain = text(indented(source), fontType="Monospace", size="Small")
    return {"type": "CodeBlock", "codeSnippet": source, "language": "PlainText", "fallback": plain}


def rich(*parts: list[Element], **layout: Any) -> Element:
    inlines = [run for part in parts for run in part] or runs(" ")
    return {"type": "RichTextBlock", "inlines": inlines, **layout}


def text(words: str, *, spacing: str = "Small", **style: Any) -> Element:
    return rich(runs(words, **style), spacing=spacing)


def title(words: str) -> Element:
    return text(words, size="Large", weight="Bolder")


def heading(words: str) -> Element:
    return text(words, spacing="Medium", weight="Bolder")


def aside(words: str) -> Element:
    return rich(faint(words), spacing="Small")


def labelled(label: str, words: str) -> Element:
    return rich(runs(f"{label} ", weight="Bolder"), runs(words), spacing="Small")


def box(*items: Element | None, style: str = "emphasis") -> Element:
    return {"type": "Container", "style": style, "spacing": "Medium", "items": [i for i in items if i]}


def row(
    *cells: Element | list[Element], widths: Sequence[str | int] = ("stretch", "auto"), **layout: Any
) -> Element:
    """Up to three columns, which is what fits a phone."""
    columns = [
        {"type": "Column", "width": width, "items": cell if isinstance(cell, list) else [cell]}
        for cell, width in zip(cells, widths, strict=True)
    ]
    return {"type": "ColumnSet", "spacing": "Small", "columns": columns, **layout}


def call(people: Sequence[Person], words: str) -> Element:
    """Mentions people. Mentions need a Markdown block, so `words` must be our own and never a player's."""
    tags: dict[str, Element] = {}
    for person in people:
        name = clipped(" ".join(_UNSAFE_IN_MENTION.sub(" ", person.name).split()), 60) or "Player"
        while f"<at>{name}</at>" in tags:  # Teams pairs a tag with its entity by text
            name += "'"
        tag = f"<at>{name}</at>"
        mentioned = {"id": person.chat_id or person.id, "name": name}
        tags[tag] = {"type": "mention", "text": tag, "mentioned": mentioned}
    line = f"{listed(tags)}, {words}" if tags else words
    mentions = [*tags.values()]
    return {"type": "TextBlock", "text": line, "wrap": True, "spacing": "Medium", "mentions": mentions}


def button(label: str, verb: str, **data: str | int) -> Element:
    """A click that is answered in private. Old clients fall back to a submit."""
    payload = {"verb": verb, **data}
    fallback = {"type": "Action.Submit", "title": label, "data": payload}
    return {"type": "Action.Execute", "title": label, "verb": verb, "data": payload, "fallback": fallback}


def way_out(label: str, verb: str, **data: str | int) -> Element:
    """A button that leaves a form, however that has been filled in."""
    leaving, unchecked = button(label, verb, **data), {"associatedInputs": "none"}
    return leaving | unchecked | {"fallback": leaving["fallback"] | unchecked}


def opener(label: str, verb: str, **data: str | int) -> Element:
    """Opens a dialog, where no update of the shared card can wipe what is being typed."""
    payload = {"msteams": {"type": "task/fetch"}, "verb": verb, **data}
    return {"type": "Action.Submit", "title": label, "data": payload}


def link(label: str, url: str) -> Element:
    return {"type": "Action.OpenUrl", "title": label, "url": url}


def buttons(*actions: Element | None) -> list[Element]:
    shown = [action for action in actions if action]
    return [
        {"type": "ActionSet", "actions": shown[start : start + MOST_BUTTONS_IN_A_ROW]}
        for start in range(0, len(shown), MOST_BUTTONS_IN_A_ROW)
    ]


def text_input(
    name: str,
    label: str,
    *,
    limit: int,
    value: str = "",
    hint: str = "",
    tall: bool = False,
    required: bool = False,
) -> Element:
    """A client cuts a paste at `maxLength` without a word, so that lies past the limit that is checked."""
    field = {
        "type": "Input.Text",
        "id": name,
        "label": label,
        "maxLength": limit + _SLACK,
        "isMultiline": tall,
    }
    if limit <= _LONGEST_MATCHED:
        field["regex"] = rf"^[\s\S]{{0,{limit}}}$"
    if required:
        field["isRequired"] = True
    field["errorMessage"] = f"{'Fill this in, with' if required else 'Write'} at most {limit:,} characters."
    return field | ({"value": value} if value else {}) | ({"placeholder": hint} if hint else {})


def number_input(name: str, label: str, *, value: int | None = None, **bounds: int) -> Element:
    ends = [f" {word} {bounds[end]:,}" for end, word in (("min", "from"), ("max", "to")) if end in bounds]
    span = "".join(ends) + (" up" if [*bounds] == ["min"] else "")
    field = {
        "type": "Input.Number",
        "id": name,
        "label": label,
        **bounds,
        **_needed(f"Give a whole number{span}."),
    }
    return field if value is None else field | {"value": value}


def _needed(otherwise: str) -> Element:
    return {"isRequired": True, "errorMessage": otherwise}


def choice_input(
    name: str, label: str, choices: Mapping[str, str], *, value: str = "", **style: Any
) -> Element:
    """`choices` maps each value to its title, which is read as Markdown only in an expanded list.

    Given a `placeholder`, it starts empty, so that nobody commits to the first choice by accident.
    """
    start = value if value in choices else "" if "placeholder" in style else next(iter(choices))
    field: Element = {
        "type": "Input.ChoiceSet",
        "id": name,
        "label": label,
        **({"value": start} if start else {}),
    }
    if "placeholder" in style:
        field |= _needed("Choose one from the list.")
    return {**field, "choices": [{"title": words, "value": key} for key, words in choices.items()], **style}


def unfolded(choices: Mapping[str, str]) -> dict[str, Any]:
    """The style that shows every choice whole, unless a player's words in one would be read as Markdown."""
    return {} if any(map(_MARKDOWN.search, choices.values())) else {"style": "expanded", "wrap": True}


def card(
    *body: Element | Sequence[Element] | None,
    summary: str,
    refresh: Element | None = None,
    refreshers: Iterable[Person] = (),
) -> Card:
    """`summary` is the card's preview; `refresh` is a read-only `button` that clients press unasked."""
    items = [item for part in body if part for item in ([part] if isinstance(part, dict) else part)]
    mentions = {m["text"]: m for item in _walk(items) for m in item.pop("mentions", ())}
    result: Card = {
        "type": "AdaptiveCard",
        "version": "1.5",
        "fallbackText": clipped(summary, 120),
        "body": items,
        "msteams": {"width": "Full"} | ({"entities": [*mentions.values()]} if mentions else {}),
    }
    if refresh:
        result["refresh"] = {
            "action": {key: value for key, value in refresh.items() if key != "fallback"},
            "userIds": [person.chat_id for person in refreshers if person.chat_id][:MOST_REFRESHERS],
        }
    return result


def titled(name: str, *body: Element | Sequence[Element] | None) -> Card:
    """A card whose title is also its preview."""
    return card(title(name), *body, summary=name)


def notice(words: str) -> Card:
    return card(text(words), summary=words)


def for_dialog(node: Any) -> Any:
    """The same card with plain submits, the only kind of button that works inside a dialog."""
    if isinstance(node, list):
        return [for_dialog(item) for item in node]
    if not isinstance(node, dict):
        return node
    if node.get("type") == "Action.Execute":
        node = node["fallback"]
    elif node.get("type") == "TextBlock":  # a dialog mentions nobody, and would show the tags
        node = node | {"text": re.sub("</?at>", "", node["text"])}
    return {key: for_dialog(value) for key, value in node.items() if key not in ("msteams", "refresh")}


def size(node: Any) -> int:
    return len(json.dumps(node, ensure_ascii=False).encode("utf-16-le", "replace")) // 2


def pages(items: Iterable[Item], draw: Callable[[Item], Any], room: int = 24_000) -> list[list[Item]]:
    """Items in order, grouped so that the drawing of each group fits on a card."""
    groups: list[list[Item]] = [[]]
    used = 0
    for item in items:
        needed = size(draw(item))
        if groups[-1] and used + needed > room:
            groups.append([])
            used = 0
        groups[-1].append(item)
        used += needed
    return groups


def fitted(longest: int) -> Callable[[Callable[Concatenate[int, P], Card]], Callable[P, Card]]:
    """Makes a drawing the fullest that Teams will take. It is first told the length to clip its texts to."""

    def fit(draw: Callable[Concatenate[int, P], Card], /, *args: P.args, **named: P.kwargs) -> Card:
        length = longest
        while size(drawn := draw(length, *args, **named)) > SIZE_LIMIT - 2_000 and length > 20:
            length = length * 2 // 3
        return drawn

    return lambda draw: partial(fit, draw)


def _walk(items: Iterable[Element]) -> Iterable[Element]:
    for item in items:
        yield item
        yield from _walk(item.get("items") or item.get("columns") or ())
