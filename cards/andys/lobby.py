"""The table before the first deal: joining, parameters, sitches, Judgment and seats."""

from cards.andys import shared
from cards.andys.shared import badge, caption, dice, move_button, record_button, summons, table_button
from cards.dice import anchor_note
from cards.elements import Element, aside, box, buttons, heading, opener, rich, row, runs, text
from engine.andys import commands as c
from engine.andys.views import ALLOW, MOST_PLAYERS, REJECT, SEPTUM, Case, Parameter, SeatView, TableView
from engine.words import count, listed

RAISES = {"either": "More dice, or as many of a higher face", "dice": "Always more dice"}
TIES = {"roll": "Rolled off", "judgment": "Settled by Judgment"}

_FEWEST_COLOURS_OFFERED = 6
_MOST_ROLLS_DRAWN = 5  # as many as fit a phone


def gathering(view: TableView) -> list[Element]:
    pitch = (
        "Each dog champions a sitch and earns dice from buytes. The winner's sitch is the answer."
        if view.topic
        else "Five secret dice each. Bid on what the whole table holds, or call Andy on a bluff."
    )
    seated = text(f"At the table ({len(view.seats)} of {MOST_PLAYERS})", weight="Bolder")
    return [
        text(pitch, spacing="Medium"),
        box(seated, text(listed(seat.person.name for seat in view.seats))),
        *([heading("Parameters")] if view.parameters else []),
        *(item for parameter in view.parameters for item in _parameter(view, parameter)),
        summons(view),
        *buttons(
            move_button(view, c.Join, "Join", "join"),
            move_button(view, c.CallSitches, "Call for sitches", "sitches"),
            move_button(view, c.HighRoll, "High roll", "start"),
            _form_opener(view, c.ProposeParameter, "Propose a parameter", "parameter"),
            table_button(view, "More…", "more"),
        ),
        aside(f"Raises: {RAISES[view.rules.raises].lower()}. Ties: {TIES[view.rules.ties].lower()}."),
        anchor_note(view.ledger),
    ]


def _parameter(view: TableView, parameter: Parameter) -> list[Element]:
    standing = "in effect" if parameter.number in view.carried else f"needs {len(view.seats) // 2 + 1}"
    votes = (
        move_button(view, c.VoteParameter, verb.title(), verb, number=parameter.number)
        for verb, side in (("agree", parameter.agreed), ("disagree", parameter.disagreed))
        if view.viewer not in side
    )
    return [
        text(f"{parameter.number}. {parameter.text}"),
        caption(f"{len(parameter.agreed)} for, {len(parameter.disagreed)} against", standing),
        *buttons(*votes),
    ]


def declaring(view: TableView) -> list[Element]:
    price = "Septum sitch: every two buytes earn" if len(view.seats) >= SEPTUM else "Each buyte earns"
    declared = view.own and view.seat(view.viewer).sitch
    wanted = view.viewer or not all(seat.sitch for seat in view.seats)
    declare = "Change my sitch" if declared or not wanted else "Declare a sitch"
    return [
        aside(f"A buyte is a yes and a nut is a no. {price} one more die, up to 5."),
        *(_sitch(view, seat) for seat in view.seats),
        *([_challenge(view, view.case)] if view.case else []),
        summons(view),
        *buttons(
            move_button(view, c.HighRoll, "High roll", "start"),
            _form_opener(view, c.Declare, declare, "sitch"),
            move_button(view, c.Challenge, "Challenge…", "ask_challenge"),
            move_button(view, c.Join, "Join", "join"),
            table_button(view, "More…", "more"),
        ),
    ]


def _sitch(view: TableView, seat: SeatView) -> Element:
    sitch = seat.sitch
    if sitch is None:
        return text(f"{seat.person.name} has yet to declare a sitch.", isSubtle=True, spacing="Medium")
    facts = [seat.person.name, f"{count(len(sitch.buytes), 'buyte')}, {count(len(sitch.nuts), 'nut')}"]
    if sitch.upheld:
        facts.append("allowed by Judgment")
    reactions = []
    for verb, side in (("buyte", sitch.buytes), ("nut", sitch.nuts)):
        if view.viewer in side:
            facts.append(f"you gave a {verb}")
        elif view.viewer != seat.id:
            reactions.append(move_button(view, c.React, verb.title(), verb, sitch=sitch.number))
    words = [text(sitch.text, weight="Bolder"), caption(*facts)]
    return box(row(words, text(dice(seat.dice), weight="Bolder")), *buttons(*reactions))


def _challenge(view: TableView, case: Case) -> Element:
    champion, challenger = case.parties
    sitch = view.seat(champion).sitch
    assert sitch
    question = f"{view.name(challenger)} challenges “{sitch.text}”. Is it within bounds, more or less?"
    return _judgment(view, case, question, {ALLOW: "Allow it", REJECT: "Reject it"})


def _judgment(view: TableView, case: Case, question: str, opinions: dict[str, str]) -> Element:
    ruled = sum(judge in case.opinions for judge in view.judges)
    choices = (
        move_button(view, c.Judge, label, "judge", case=case.number, opinion=opinion)
        for opinion, label in opinions.items()
        if case.opinions.get(view.viewer) != opinion
    )
    bench = f"The host is involved, so most of the others decide: {ruled} of {len(view.judges)} have ruled."
    return box(
        text("⚖️ Judgment", weight="Bolder"),
        text(question),
        aside(bench) if view.host in case.parties else None,
        *buttons(*choices, move_button(view, c.RollOff, "Roll it off", "rolloff", case=case.number)),
        style="warning",
    )


def seating(view: TableView) -> list[Element]:
    taken = len([seat for seat in view.seats if seat.colour])
    offered = view.free_colours[: max(_FEWEST_COLOURS_OFFERED, len(view.seats)) - taken]
    tie = []
    if view.case:
        question = f"{listed(map(view.name, view.case.parties))} are tied. Who goes first?"
        opinions = {player: f"{view.name(player)} first" for player in view.case.parties}
        tie = [_judgment(view, view.case, question, opinions)]
    colours = (
        move_button(view, c.PickColour, shared.swatch(name), "colour", colour=name) for name in offered
    )
    deal = move_button(view, c.Deal, "Deal now", "deal")
    return [
        heading("High roll: the highest picks a colour first, and sits first"),
        *(_seat(view, place, seat) for place, seat in enumerate(view.seats, 1)),
        *tie,
        summons(view),
        *buttons(*colours),
        *buttons(deal, record_button(view, "Verify"), table_button(view, "More…", "more")),
        anchor_note(view.ledger),
    ]


def _seat(view: TableView, place: int, seat: SeatView) -> Element:
    facts = [seat.colour, f"rolled {', then '.join(map(str, seat.rolls))}"]
    facts += ["tie settled by Judgment"] if seat.judged else []
    facts += [f"{dice(seat.dice)} for {seat.sitch.text}"] if seat.sitch else []
    weight = "Bolder" if seat.id in view.awaited else "Default"
    receipts = f"receipt{'s' * (len(seat.receipts) > 1)} {', '.join(seat.receipts)}"
    who = rich(runs(f"{place}. {badge(seat)}", weight=weight))
    return row([who, caption(*facts), caption(receipts)], rich(shared.drawn(seat.rolls[:_MOST_ROLLS_DRAWN])))


def _form_opener(view: TableView, kind: type[c.Move], label: str, about: str) -> Element | None:
    return opener(label, "andy.form", table=view.number, about=about) if kind in view.moves else None
