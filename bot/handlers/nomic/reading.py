"""Everything that only reads: status, rules, roster, log, and each person's own view of a shared card."""

import re
from collections.abc import Awaitable, Callable, Mapping
from functools import partial

from bot.chat.messages import Answer, Clicked, Incoming, Said, Say, Show
from bot.chat.router import Router
from bot.handlers.hearing import has_heard
from bot.handlers.nomic.desk import Desk, whole
from cards.elements import Card, aside, buttons, card, opener
from cards.nomic import books
from cards.nomic.overview import turn_card
from cards.nomic.proposal import ballot_card
from cards.nomic.status import status_card
from engine.basics import Refused
from engine.nomic.views.books import log_view, roster_view, rule_detail, rulebook_view
from engine.nomic.views.overview import status_view, turn_view
from engine.nomic.views.proposal import proposal_view
from engine.words import listed

Asked = Mapping[str, str]
Reader = Callable[[Desk, Incoming, Asked], Awaitable[Card]]

_HEARD = "I can hear posts in this Team that do not mention me."
_UNHEARD = (
    "No post without a mention has ever reached me in this Team, so bare replies and rules about posts may "
    "not work. A Team owner gives that consent when adding or updating the app."
)


def register(router: Router, desk: Desk) -> None:
    async def clicked(reader: Reader, click: Clicked) -> Answer:
        return Show(await reader(desk, click, click.data), "Nomic")

    async def typed(reader: Reader, names: tuple[str, ...], said: Said, rest: str) -> Answer:
        words = re.sub(r"\bpage\b", "", rest.lower()).split()
        if names[:1] == ("kind",) and words and words[0].isdigit():
            words.insert(0, "")
        return Show(await reader(desk, said, dict(zip(names, words, strict=False))))

    for name, (reader, names) in _READERS.items():
        router.clicks[f"nomic.{name}"] = partial(clicked, reader)
        router.typed[name] = partial(typed, reader, names)
    router.clicks["nomic.refresh.turn"] = partial(_refresh_turn, desk)
    router.clicks["nomic.refresh.ballot"] = partial(_refresh_ballot, desk)


def _page(asked: Asked) -> int:
    return whole(asked.get("page", ""), "The page") or 1


async def _status(desk: Desk, incoming: Incoming, asked: Asked) -> Card:
    try:
        game = await desk.game(incoming)
    except Refused as refused:
        raise Refused(f"{refused.refusal} For Andy's Dice, say “andy table”.") from refused
    viewer, team = incoming.sender, incoming.place.team
    hearing = ""
    if team and any(person.id == viewer.id for person in game.officers.values()):
        hearing = _HEARD if await has_heard(desk.services.store, team) else _UNHEARD
    return status_card(status_view(game, viewer.id, desk.services.clock()), viewer.name, hearing)


async def _rules(desk: Desk, incoming: Incoming, asked: Asked) -> Card:
    return books.rulebook_card(rulebook_view(await desk.game(incoming)), _page(asked))


async def _rule(desk: Desk, incoming: Incoming, asked: Asked) -> Card:
    return books.rule_card(rule_detail(await desk.history(incoming), asked.get("rule", "")), _page(asked))


async def _roster(desk: Desk, incoming: Incoming, asked: Asked) -> Card:
    return books.roster_card(roster_view(await desk.game(incoming)), _page(asked))


async def _log(desk: Desk, incoming: Incoming, asked: Asked) -> Card:
    kind = asked.get("kind", "").removesuffix("s").replace("most", "").replace("point", "value")
    if kind not in books.LOG_KINDS:
        raise Refused(f"The log can show {listed(filter(None, books.LOG_KINDS), 'or')} entries.")
    return books.log_card(log_view(await desk.history(incoming), kind, _page(asked)))


async def _proposal(desk: Desk, incoming: Incoming, asked: Asked) -> Card:
    game = await desk.game(incoming)
    proposal = game.turn.proposal
    if not proposal or asked.get("proposal", proposal.id) != proposal.id:
        raise Refused("No such proposal is before the players now. The record has every earlier one.")
    return books.whole_proposal_card(proposal_view(game), _page(asked))


async def _refresh_turn(desk: Desk, click: Clicked) -> Answer:
    game = await desk.game(click)
    if (click.data.get("game"), click.data.get("turn")) != (
        game.id,
        str(game.turn.number),
    ) or not game.turn.number:
        return _past("That turn is over.", click)
    return Show(turn_card(turn_view(game, click.sender.id, desk.services.clock())))


async def _refresh_ballot(desk: Desk, click: Clicked) -> Answer:
    game = await desk.game(click)
    proposal = game.turn.proposal
    if (
        not proposal
        or not proposal.vote
        or (click.data.get("game"), click.data.get("proposal")) != (game.id, proposal.id)
    ):
        return _past("That vote is over.", click)
    return Show(ballot_card(proposal_view(game, click.sender.id)))


def _past(words: str, click: Clicked) -> Answer:
    """Stands in for a shared card whose last update is still on its way."""
    if click.via != "execute":
        return Say(words)
    return Show(card(aside(words), buttons(opener("Log", "nomic.log")), summary=words))


# Each with what its typed command takes, in order.
_READERS: dict[str, tuple[Reader, tuple[str, ...]]] = {
    "status": (_status, ()),
    "rules": (_rules, ("page",)),
    "rule": (_rule, ("rule", "page")),
    "roster": (_roster, ("page",)),
    "log": (_log, ("kind", "page")),
    "proposal": (_proposal, ("page",)),
}
