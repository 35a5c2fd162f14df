"""Everything that only reads: status, rules, roster, log, and each person's own view of a shared card."""

import re
from collections.abc import Awaitable, Callable, Mapping

from msgspec.structs import replace

from bot.chat.messages import Answer, Clicked, Incoming, Said, Show
from bot.handlers.hearing import has_heard
from bot.handlers.nomic.arguments import whole
from bot.handlers.nomic.charts import charted_in_time
from bot.handlers.nomic.part import Part
from bot.handlers.nomic.playing import Games, stand_in
from cards.dice import with_receipt
from cards.elements import Card
from cards.nomic import books
from cards.nomic.overview import turn_card
from cards.nomic.status import status_card
from engine.basics import Refused
from engine.nomic.views.books import log_view, roster_view, rule_detail, rulebook_view
from engine.nomic.views.moves import moves
from engine.nomic.views.overview import status_view, turn_view
from engine.words import listed

Asked = Mapping[str, str]
Reader = Callable[[Games, Incoming, Asked], Awaitable[Card]]

_HEARD = "I can hear posts in this Team that do not mention me."
_UNHEARD = (
    "No post without a mention has ever reached me in this Team, so bare replies and rules about posts may "
    "not work. A Team owner gives that consent when adding or updating the app."
)


def _shows(name: str, reader: Reader, *takes: str) -> None:
    """Declares a command and a button of one name. `takes` names the words that may follow the command."""

    async def typed(games: Games, said: Said, rest: str) -> Answer:
        words = re.sub(r"\bpage\b", "", rest.lower()).split()
        if takes[:1] == ("kind",) and words and words[0].isdigit():
            words.insert(0, "")
        return Show(await reader(games, said, dict(zip(takes, words, strict=False))))

    async def clicked(games: Games, click: Clicked) -> Answer:
        return Show(await reader(games, click, click.data), "Nomic")

    part.typed(name, typed)
    part.clicked(name, clicked, reads=True)


def _page(asked: Asked) -> int:
    return whole(asked.get("page", ""), "The page") or 1


async def _status(games: Games, incoming: Incoming, asked: Asked) -> Card:
    try:
        game = await games.shown(incoming)
    except Refused as refused:
        raise Refused(f"{refused.refusal} For Andy's Dice, say “andy table”.") from refused
    viewer, team = incoming.sender, incoming.place.team
    hearing = ""
    if team and any(person.id == viewer.id for person in game.officers.values()):
        hearing = _HEARD if await has_heard(games.services.store, team) else _UNHEARD
    view = status_view(game, viewer.id, games.services.clock())
    if game.ending and game.id != (await games.game(incoming)).id:
        view = replace(view, moves=moves(game, ""), lines=["A newer game has begun. Say “status” for that."])
    return status_card(view, viewer.name, hearing)


async def _rules(games: Games, incoming: Incoming, asked: Asked) -> Card:
    game = await games.shown(incoming)
    return books.rulebook_card(rulebook_view(game), _page(asked), game.id)


async def _rule(games: Games, incoming: Incoming, asked: Asked) -> Card:
    viewer = incoming.sender.id if isinstance(incoming, Clicked) else ""  # a typed answer is everyone's
    detail = rule_detail(await games.history(incoming), asked.get("rule", ""), viewer)
    return books.rule_card(detail, _page(asked))


async def _roster(games: Games, incoming: Incoming, asked: Asked) -> Card:
    game = await games.shown(incoming)
    roster = books.roster_card(roster_view(game), _page(asked), game.id)
    return await charted_in_time(roster, games, incoming) if _page(asked) == 1 else roster


async def _log(games: Games, incoming: Incoming, asked: Asked) -> Card:
    kind = asked.get("kind", "").removesuffix("s").replace("most", "").replace("point", "value")
    if kind not in books.LOG_KINDS:
        raise Refused(f"The log can show {listed(filter(None, books.LOG_KINDS), 'or')} entries.")
    history = await games.history(incoming)
    view = await games.services.runner.right_of_way.aside(log_view, history, kind, _page(asked))
    return books.log_card(view, history.game.id)


async def _refresh_turn(games: Games, click: Clicked) -> Answer:
    game = await games.game(click)
    shown = click.data.get("game"), click.data.get("turn")
    if not game.turn.player or shown != (game.id, str(game.turn.number)):
        return stand_in("That turn is over.", click)
    return Show(
        with_receipt(turn_card(turn_view(game, click.sender.id, games.services.clock())), game.seal.receipt)
    )


part = Part()

part.help("status", "What the game is waiting for, and what you can do.", "At any time", 10)
_shows("status", _status)
part.clicked("refresh.turn", _refresh_turn, reads=True)

part.help("rules · rule 212 · roster · log · proposal", "Read the game.", "At any time", 20)
_shows("rules", _rules, "page")
_shows("rule", _rule, "rule", "page")
_shows("roster", _roster, "page")
_shows("log", _log, "kind", "page")
