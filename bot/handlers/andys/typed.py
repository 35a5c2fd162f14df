"""The typed commands. Each makes the same move as its button."""

from collections.abc import Callable
from functools import partial

from bot.chat.messages import Answer, Done, Said, Say, Show
from bot.chat.router import Typed
from bot.handlers.andys import reading
from bot.handlers.andys.desk import IN_PRIVATE, Desk
from bot.handlers.andys.help import EVERY_COMMAND
from cards.andys.guide import guide, invitation, tally_card
from cards.andys.menus import cups_card
from engine.andys import commands as c
from engine.andys.judgment import ALLOW, REJECT
from engine.andys.state import Table
from engine.andys.views import tally_view
from engine.basics import Refused
from engine.words import clipped, nearest

Reader = Callable[[Table, Said, str], c.Move]

# Commands that take nothing after them.
_BARE: dict[str, c.Move] = {
    "andy": c.CallAndy(),
    "andy call": c.CallAndy(),
    "call andy": c.CallAndy(),
    "andy new": c.Open(),
    "andy again": c.PlayAgain(),
    "andy join": c.Join(),
    "andy leave": c.Leave(),
    "andy take over": c.TakeOver(),
    "andy end": c.End(),
    "andy table": c.Repost(),
    "andy sitches": c.CallSitches(),
    "andy allow": c.Judge(ALLOW),
    "andy reject": c.Judge(REJECT),
    "andy start": c.HighRoll(),
    "andy roll off": c.RollOff(),
    "andy deal": c.Deal(),
    "andy reveal": c.Reveal(),
    "recount": c.Recount(),
    "recount confirm": c.Recount(),
}

_READERS: dict[str, Reader] = {
    "bid": lambda table, said, rest: reading.bid(rest),
    "sitch": lambda table, said, rest: c.Declare(rest),
    "buyte": lambda table, said, rest: c.React(reading.sitch(table, said, rest), True),
    "nut": lambda table, said, rest: c.React(reading.sitch(table, said, rest), False),
    "andy challenge": lambda table, said, rest: c.Challenge(reading.sitch(table, said, rest)),
    "andy parameter": lambda table, said, rest: c.ProposeParameter(rest),
    "andy agree": lambda table, said, rest: c.VoteParameter(reading.parameter(table, rest), True),
    "andy disagree": lambda table, said, rest: c.VoteParameter(reading.parameter(table, rest), False),
    "andy colour": lambda table, said, rest: c.PickColour(rest.lower()),
    "andy color": lambda table, said, rest: c.PickColour(rest.lower()),
    "andy first": lambda table, said, rest: c.Judge(reading.seat(table, said, rest).id),
    "andy remove": lambda table, said, rest: c.Remove(reading.seat(table, said, rest).id),
    "andy host": lambda table, said, rest: c.HandOver(reading.seat(table, said, rest).id),
    "andy set": lambda table, said, rest: reading.house_rule(rest),
}


def typed_handlers(desk: Desk) -> dict[str, Typed]:
    handlers: dict[str, Typed] = {
        **{name: partial(_bare, desk, name) for name in _BARE},
        **{name: partial(_read, desk, reader) for name, reader in _READERS.items()},
        **dict.fromkeys(("my dice", "show my dice", "andy dice", "andy show"), partial(_cups, desk)),
        **dict.fromkeys(("andy help", "andy rules"), _guide),
        "andy new weighted": partial(_open_weighted, desk),
        "andy wins": partial(_wins, desk),
    }
    handlers |= {f"andy {name}": handlers[name] for name in ("bid", "recount", "sitch", "buyte", "nut")}
    handlers["andy status"] = handlers["andy table"]
    handlers["andy"] = partial(_andy, desk, [name for name in handlers if name.startswith("andy ")])
    return handlers


async def _andy(desk: Desk, commands: list[str], said: Said, rest: str) -> Answer:
    """Only the bare word is the call: a mistyped command must not cost anyone a die."""
    if not rest.strip(".! "):
        if (await desk.state(said)).table is None:
            return Show(invitation("No table is open here. “andy new” opens one."))
        return await _bare(desk, "andy", said, "")
    guess = nearest(rest.split()[0], (name.removeprefix("andy ") for name in commands), 0.5)
    hint = f"Did you mean “andy {guess}”? " if guess else ""
    return Say(f"I don't know “andy {clipped(rest, 40)}”. {hint}Say “andy help” for the list.")


async def _bare(desk: Desk, name: str, said: Said, rest: str) -> Answer:
    if rest.strip(".! "):
        hint = " To settle a question, say “andy new weighted TOPIC”." if name == "andy new" else ""
        raise Refused(f"“{name}” takes nothing after it.{hint}")
    return await _move(desk, said, _BARE[name], c.Seen())


async def _read(desk: Desk, reader: Reader, said: Said, rest: str) -> Answer:
    table = await desk.table(said)
    return await _move(desk, said, reader(table, said, rest), c.Seen(table=table.number))


async def _open_weighted(desk: Desk, said: Said, rest: str) -> Answer:
    if not rest:
        raise Refused("say what there is to settle, as in “andy new weighted where to get lunch”.")
    return await _move(desk, said, c.Open(rest), c.Seen())


async def _move(desk: Desk, said: Said, move: c.Move, seen: c.Seen) -> Answer:
    await desk.play(said, move, seen)
    return Done("Done.")


async def _cups(desk: Desk, said: Said, _: str) -> Answer:
    if said.place.scope != "personal":
        return Say(IN_PRIVATE)
    return Show(cups_card(await desk.cups_of(said.sender.id)))


async def _guide(said: Said, _: str) -> Answer:
    return Show(guide(EVERY_COMMAND, with_openers=said.place.scope != "personal"))


async def _wins(desk: Desk, said: Said, _: str) -> Answer:
    return Show(tally_card(tally_view(await desk.state(said))))
