"""The buttons. A click on the table's card is answered with the clicker's own view of it."""

from collections.abc import Callable
from functools import partial

from bot.andys.desk import IN_PRIVATE, Desk
from bot.andys.help import EVERY_COMMAND
from bot.andys.reading import number
from bot.messages import Answer, Clicked, Done, Say, Show
from bot.router import Click
from cards.andys import menus
from cards.andys.guide import guide
from cards.andys.table import table_card
from engine.andys import commands as c
from engine.andys.decide import check
from engine.andys.views import TableView, view
from engine.basics import Refused

Reader = Callable[[Clicked], c.Move]


def _text(click: Clicked, name: str) -> str:
    return click.data.get(name, "")


def _number(click: Clicked, name: str) -> int:
    return number(_text(click, name), f"the {name}")


# Each verb's move, and what to say when the answer can't be the table's card.
_MOVES: dict[str, tuple[Reader, str]] = {
    "new": (lambda _: c.Open(), "Your table is open."),
    "again": (lambda _: c.PlayAgain(), "A new table is open, with the same dogs."),
    "join": (lambda _: c.Join(), "You are at the table."),
    "leave": (lambda _: c.Leave(), "You have left the table."),
    "remove": (lambda k: c.Remove(_text(k, "player")), "They have been removed."),
    "host": (lambda k: c.HandOver(_text(k, "player")), "They are now the host."),
    "takeover": (lambda _: c.TakeOver(), "You are now the host."),
    "set": (lambda k: c.SetRules(_text(k, "raises"), _text(k, "ties")), "The house rules are saved."),
    "end": (lambda _: c.End(), "The table is closed."),
    "repost": (lambda _: c.Repost(), "The table's card is now the newest post."),
    "agree": (lambda k: c.VoteParameter(_number(k, "number"), True), "You agree."),
    "disagree": (lambda k: c.VoteParameter(_number(k, "number"), False), "You disagree."),
    "sitches": (lambda _: c.CallSitches(), "Sitches are called for."),
    "buyte": (lambda k: c.React(_number(k, "sitch"), True), "Buyte given."),
    "nut": (lambda k: c.React(_number(k, "sitch"), False), "Nut given."),
    "challenge": (lambda k: c.Challenge(_number(k, "sitch")), "That sitch is before Judgment."),
    "judge": (lambda k: c.Judge(_text(k, "opinion")), "You have ruled."),
    "start": (lambda _: c.HighRoll(), "The high roll is made."),
    "rolloff": (lambda _: c.RollOff(), "The tie is rolled off."),
    "colour": (lambda k: c.PickColour(_text(k, "colour")), "That colour is yours."),
    "deal": (lambda _: c.Deal(), "The cups are dealt."),
    "bid": (lambda k: c.Raise(_number(k, "count"), _number(k, "face")), "Your bid is in."),
    "call": (lambda _: c.CallAndy(), "You called Andy."),
    "reveal": (lambda _: c.Reveal(), "Your last cup is revealed."),
    "recount": (lambda _: c.Recount(), "The recount agreed with the first count."),
}

_FORM_MOVES: dict[str, tuple[Callable[[str], c.Move], str]] = {
    "topic": (c.Open, "Your table is open."),
    "parameter": (c.ProposeParameter, "Your parameter is proposed."),
    "sitch": (c.Declare, "Your sitch is declared."),
}


def click_handlers(desk: Desk) -> dict[str, Click]:
    handlers: dict[str, Click] = {
        **{verb: partial(_move, desk, *entry) for verb, entry in _MOVES.items()},
        **{about: partial(_send_form, desk, about) for about in _FORM_MOVES},
        "form": partial(_open_form, desk),
        "look": partial(_look, desk),
        "more": partial(_more, desk),
        "ask_recount": partial(_ask_recount, desk),
        "cups": partial(_cups, desk),
        "guide": _guide,
    }
    return {f"andy.{verb}": handler for verb, handler in handlers.items()}


def _seen(click: Clicked) -> c.Seen:
    return c.Seen(**{name: _number(click, name) for name in c.Seen.__struct_fields__ if name in click.data})


async def _move(desk: Desk, reader: Reader, done: str, click: Clicked) -> Answer:
    move = reader(click)
    state = await desk.play(click, move, _seen(click))
    # These leave the clicked card behind, and `aside` marks a button that is not on the table's card.
    elsewhere = isinstance(move, c.Open | c.PlayAgain | c.Repost) or "aside" in click.data
    if elsewhere or click.via != "execute":
        return Done(done)
    return Show(table_card(view(state, click.sender.id)), if_public=done)


async def _own_view(desk: Desk, click: Clicked, kind: type[c.Move] | None = None) -> TableView:
    """The clicker's view, if the card is not stale and they may make that kind of move."""
    state = await desk.state(click)
    check(state, _seen(click), click.sender.id, kind)
    return view(state, click.sender.id)


async def _look(desk: Desk, click: Clicked) -> Answer:
    return Show(table_card(await _own_view(desk, click)), if_public=IN_PRIVATE)


async def _more(desk: Desk, click: Clicked) -> Answer:
    return Show(menus.menu(await _own_view(desk, click)))


async def _ask_recount(desk: Desk, click: Clicked) -> Answer:
    warning = menus.recount_check(await _own_view(desk, click, c.Recount))
    return Show(warning, if_public="A recount costs you two dice for the round. To go ahead, say “recount”.")


async def _open_form(desk: Desk, click: Clicked) -> Answer:
    about = _text(click, "about")
    if about not in menus.FORMS:
        return Say("That button no longer does anything.")
    if about == "topic":
        return Show(menus.form(about), menus.FORMS[about][0])
    table = await _own_view(desk, click, c.Declare if about == "sitch" else c.ProposeParameter)
    sitch = table.seat(table.viewer).sitch
    return Show(
        menus.form(about, value=sitch.text if sitch else "", table=table.number), menus.FORMS[about][0]
    )


async def _send_form(desk: Desk, about: str, click: Clicked) -> Answer:
    move, done = _FORM_MOVES[about]
    text, seen = _text(click, "text"), _seen(click)
    try:
        await desk.play(click, move(text), seen)
    except Refused as refused:
        # The form comes back filled in, so that nothing typed is lost.
        data = {} if seen.table is None else {"table": seen.table}
        form = menus.form(about, value=text[:1000], problem=str(refused.refusal), **data)
        return Show(form, menus.FORMS[about][0], if_public=str(refused.refusal))
    return Done(done)


async def _cups(desk: Desk, click: Clicked) -> Answer:
    if click.place.scope != "personal":
        return Say(IN_PRIVATE)
    return Show(menus.cups_card(await desk.cups_of(click.sender.id)))


async def _guide(_: Clicked) -> Answer:
    return Show(guide(EVERY_COMMAND, with_openers=False), "Andy's Dice")
