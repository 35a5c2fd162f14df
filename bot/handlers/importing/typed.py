"""The import's typed commands. Each answers with what the draft now holds."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.chat.messages import Answer, Said
from bot.chat.router import Typed
from bot.handlers.importing import choices
from bot.handlers.importing.desk import Desk, Visit
from bot.handlers.importing.draft import Draft
from engine.basics import Refused
from engine.words import clipped, nearest

_Work = Callable[[Visit, Said, str], Awaitable[Answer]]
_CHOICES: dict[str, Callable[[Draft, str], Draft]] = {
    "turn": choices.choose_turn,
    "turn number": choices.choose_turn_number,
    "order": choices.choose_order,
    "burnt": choices.choose_burnt,
    "burned": choices.choose_burnt,
    "amended": choices.choose_amended,
    "set": choices.choose_setting,
}


def typed_handlers(desk: Desk) -> dict[str, Typed]:
    async def at_desk(work: _Work, said: Said, rest: str) -> Answer:
        async with desk.visit(said) as visit:
            return await work(visit, said, rest)

    async def cancel(said: Said, rest: str) -> Answer:
        return await desk.cancel(said)

    handlers: dict[str, Typed] = {
        f"import {name}".strip(): partial(at_desk, work) for name, work in _WORK.items()
    }
    return handlers | {"import cancel": cancel}


async def _open(visit: Visit, said: Said, rest: str) -> Answer:
    if "\n" in rest and not visit.draft.ruleset:
        return await _rules(visit, said, rest)
    if rest:
        guess = nearest(rest.split()[0], [*filter(None, _WORK), "cancel"])
        raise Refused(f"I don't know “import {clipped(rest.split()[0], 30)}”. Did you mean “import {guess}”?")
    return await visit.show("summary")


async def _rules(visit: Visit, said: Said, rest: str, more: bool = False) -> Answer:
    if not rest or rest.isdecimal():
        return await _look("rules", visit, said, rest)
    await visit.paste_rules(rest, more=more)
    return await visit.show("rules")


async def _roster(visit: Visit, said: Said, rest: str) -> Answer:
    if rest:
        await visit.paste_roster(rest)
    return await visit.show("names")


async def _look(step: str, visit: Visit, said: Said, rest: str) -> Answer:
    return await visit.show(step, int(rest) if rest.isdecimal() and len(rest) < 6 else 1)


async def _match(visit: Visit, said: Said, rest: str) -> Answer:
    """`Annie @Ana Ruiz`, or a name alone to hold its seat."""
    person = said.mentions[-1] if said.mentions else None
    if (person and not person.id) or (not person and "@" in rest) or not rest:
        raise Refused(
            "Give the roster's name, then pick the person from Teams' list: “import match Annie @Ana”."
        )
    name = (rest.rpartition(person.name)[0].strip(" =:") or person.name) if person else rest
    await visit.keep(choices.choose_person(visit.draft, choices.row_of(visit.draft, name), person))
    return await visit.show("summary")


async def _mechanics(visit: Visit, said: Said, rest: str) -> Answer:
    if not rest or rest.lower().startswith("page"):
        return await _look("mechanics", visit, said, rest[4:].strip())
    return await _choose(choices.choose_mechanics, visit, said, rest)


async def _choose(choose: Callable[[Draft, str], Draft], visit: Visit, said: Said, rest: str) -> Answer:
    if visit.draft.empty:
        raise Refused("Paste something first, with “import rules” or “import roster”.")
    await visit.keep(choose(visit.draft, rest))
    return await visit.show("summary")


async def _confirm(visit: Visit, said: Said, rest: str) -> Answer:
    return await visit.confirm(None)


_WORK: dict[str, _Work] = {
    "": _open,
    "rules": _rules,
    "more rules": partial(_rules, more=True),
    "roster": _roster,
    "preview": partial(_look, "rules"),
    "names": partial(_look, "names"),
    "settings": partial(_look, "settings"),
    "match": _match,
    "mechanics": _mechanics,
    "confirm": _confirm,
    **{name: partial(_choose, choose) for name, choose in _CHOICES.items()},
}
