"""The import's buttons. Each step's button stores that step's inputs, then shows where it leads."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial

from msgspec.structs import replace

from bot.chat.messages import Answer, Clicked
from bot.documents.findings import Unnumbered
from bot.handlers.importing import choices, screens
from bot.handlers.importing.draft import Draft
from bot.handlers.importing.offers import all_that_fit, left_open, offers, readings_of
from bot.handlers.importing.preview import ASKED
from bot.handlers.importing.visit import Visit, shown
from cards.importing import HOLD_SEAT
from engine.basics import Refused


async def paste(visit: Visit, click: Clicked) -> Answer:
    """What can be read is kept, and the form comes back with only what could not."""
    more, numberable = bool(click.data.get("more")), False
    readers: dict[str, Callable[[str], Awaitable[None]]] = {
        "rules": partial(visit.paste_rules, more=more, in_order=bool(click.data.get("in_order"))),
        "roster": visit.paste_roster,
    }
    pasted = {name: text for name in readers if (text := click.data.get(name, "")).strip()}
    problems = {}
    for name, text in pasted.items():
        try:
            await readers[name](text)
        except Refused as refused:
            problems[name] = f"In the {name}: {refused.refusal}"
            numberable |= isinstance(refused, Unnumbered) and not more
    if problems or visit.draft.empty:
        problem = " ".join(problems.values()) or "Paste the rules, the roster or both."
        problem += " You can press “Number them in order”, below." * numberable
        unread = {name: pasted[name] for name in problems}
        return shown(screens.paste(visit.draft, problem, **unread, numberable=numberable))
    return await visit.show("names" if [*pasted] == ["roster"] else screens.steps_of(visit.draft)[1])


async def go(visit: Visit, click: Clicked) -> Answer:
    data = click.data
    if visit.draft.empty or data.get("paste") != visit.draft.paste:
        return await visit.show("summary", notice="That card was for an earlier paste. This is the latest.")
    step, draft = data.get("step", ""), visit.draft
    match step:
        case "names":
            draft = await _with_names(visit, data)
        case "mechanics":
            draft = _with_mechanics(draft, data)
        case "settings":
            draft = _with_settings(draft, data)
    if draft != visit.draft and data.get("shown") not in (None, visit.draft.stamp(step)):
        why = (
            f"The {step} have changed since that card was drawn, so it saved nothing. Open them again below."
        )
        return await visit.show("summary", notice=why)
    await visit.keep(draft)
    page = data.get("page", "")
    return await visit.show(data.get("to", ""), int(page) if page.isdecimal() and len(page) < 6 else 1)


async def _with_names(visit: Visit, data: Mapping[str, str]) -> Draft:
    draft = visit.draft
    known = {person.id: person for person in [*await visit.members(), *draft.people.values()] if person}
    chosen = {row: key for row in range(len(draft.players)) if (key := data.get(f"who_{row}"))}
    rows: dict[str, int] = {}
    for row, key in chosen.items():
        if key != HOLD_SEAT and key not in known:
            raise Refused(f"The person chosen for {draft.players[row].name} is not in this Team.")
        if key != HOLD_SEAT and rows.setdefault(key, row) != row:
            both = f"{draft.players[rows[key]].name} and {draft.players[row].name}"
            raise Refused(f"{known[key].name} is chosen for both {both}.")
        draft = choices.choose_person(draft, row, known.get(key))
    return draft


def _with_mechanics(draft: Draft, data: Mapping[str, str]) -> Draft:
    offered = [offer.number for offer in offers(draft)]
    ticked = {n for n in offered if data.get(f"take_{n}", str(n in draft.mechanics).lower()) == "true"}
    ticked |= {offer.number for offer in all_that_fit(draft) if data.get("all")}
    for name in left_open(draft):
        if (option := data.get(f"reading_{name}")) and option != readings_of(draft).get(name):
            draft = choices.choose_reading(draft, f"{name} {option}")
    return replace(draft, mechanics=tuple(sorted(ticked)))


def _with_settings(draft: Draft, data: Mapping[str, str]) -> Draft:
    """Clients leave out an input that is empty."""
    draft = choices.choose_turn(draft, data.get("current", "").partition(":")[2])
    draft = choices.choose_order(draft, data.get("order") or "rules")
    draft = choices.choose_turn_number(draft, data.get("first_turn") or str(draft.first_turn))
    draft = choices.choose_burnt(draft, data.get("burnt", ""))
    draft = replace(choices.choose_amended(draft, data.get("amended", "")), fallbacks={})
    lines = [f"{name} {data.get(f'set_{name}', '')}" for name in ASKED] + data.get("others", "").splitlines()
    for line in filter(str.strip, lines[:100]):
        draft = choices.choose_setting(draft, line)
    return draft
