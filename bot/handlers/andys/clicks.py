"""The buttons. A click on the table's card is answered with the clicker's own view of it."""

from collections.abc import Callable
from functools import partial

from bot.chat.messages import Answer, Clicked, Done, Say, Show
from bot.chat.router import Click
from bot.handlers.andys.desk import IN_PRIVATE, Desk
from bot.handlers.andys.help import EVERY_COMMAND
from bot.handlers.andys.reading import bid, number
from cards.andys import menus
from cards.andys.guide import guide
from cards.andys.table import table_card
from engine.andys import commands as c
from engine.andys.decide import check
from engine.andys.views import TableView, view
from engine.basics import Refused

Reader = Callable[[Clicked], c.Move]

_NO_PRIVATE_CARDS = (
    "Your dice are secret, and this app can't show them here. Send me “my dice” in a personal chat."
)


def _text(click: Clicked, name: str) -> str:
    return click.data.get(name, "")


def _number(click: Clicked, name: str) -> int:
    return number(_text(click, name), f"the {name}")


# Each verb's move, and what to say when the answer can't be the table's card.
_MOVES: dict[str, tuple[Reader, str]] = {
    "new": (lambda _: c.Open(), "Your table is open."),
    "topic": (lambda click: c.Open(_text(click, "text")), "Your table is open."),
    "again": (lambda _: c.PlayAgain(), "A new table is open, with the same dogs."),
    "join": (lambda _: c.Join(), "You are at the table."),
    "leave": (lambda _: c.Leave(), "You have left the table."),
    "remove": (lambda click: c.Remove(_text(click, "player")), "They have been removed."),
    "host": (lambda click: c.HandOver(_text(click, "player")), "They are now the host."),
    "takeover": (lambda _: c.TakeOver(), "You are now the host."),
    "set": (
        lambda click: c.SetRules(_text(click, "raises"), _text(click, "ties")),
        "The house rules are saved.",
    ),
    "end": (lambda _: c.End(), "The table is closed."),
    "repost": (lambda _: c.Repost(), "The table's card is now the newest post."),
    "parameter": (lambda click: c.ProposeParameter(_text(click, "text")), "Your parameter is proposed."),
    "agree": (lambda click: c.VoteParameter(_number(click, "number"), True), "You agree."),
    "disagree": (lambda click: c.VoteParameter(_number(click, "number"), False), "You disagree."),
    "sitches": (lambda _: c.CallSitches(), "Sitches are called for."),
    "sitch": (lambda click: c.Declare(_text(click, "text")), "Your sitch is declared."),
    "buyte": (lambda click: c.React(_number(click, "sitch"), True), "Buyte given."),
    "nut": (lambda click: c.React(_number(click, "sitch"), False), "Nut given."),
    "challenge": (lambda click: c.Challenge(_number(click, "sitch")), "That sitch is before Judgment."),
    "judge": (lambda click: c.Judge(_text(click, "opinion")), "You have ruled."),
    "start": (lambda _: c.HighRoll(), "The high roll is made."),
    "rolloff": (lambda _: c.RollOff(), "The tie is rolled off."),
    "colour": (lambda click: c.PickColour(_text(click, "colour")), "That colour is yours."),
    "deal": (lambda _: c.Deal(), "The cups are dealt."),
    "bid": (lambda click: c.Raise(_number(click, "count"), _number(click, "face")), "Your bid is in."),
    "raise": (lambda click: bid(_text(click, "bid")), "Your bid is in."),
    "call": (lambda _: c.CallAndy(), "You called Andy."),
    "reveal": (lambda _: c.Reveal(), "Your last cup is revealed."),
    "recount": (lambda _: c.Recount(), "The recount agreed with the first count."),
}


def click_handlers(desk: Desk) -> dict[str, Click]:
    handlers: dict[str, Click] = {
        **{verb: partial(_move, desk, *entry) for verb, entry in _MOVES.items()},
        "form": partial(_open_form, desk),
        "look": partial(_look, desk),
        "more": partial(_more, desk),
        "ask_challenge": partial(_ask_challenge, desk),
        "ask_recount": partial(_ask_recount, desk),
        "cups": partial(_cups, desk),
        "guide": _guide,
    }
    return {f"andy.{verb}": handler for verb, handler in handlers.items()}


def _seen(click: Clicked) -> c.Seen:
    return c.Seen(**{name: _number(click, name) for name in c.Seen.__struct_fields__ if name in click.data})


async def _move(desk: Desk, reader: Reader, done: str, click: Clicked) -> Answer:
    move, seen = reader(click), _seen(click)
    try:
        state = await desk.play(click, move, seen)
    except Refused as refused:
        if seen.bids is None or click.via != "execute":
            raise
        return _caught_up(await _own_view(desk, click, seen=c.Seen(seen.table)), seen, str(refused.refusal))
    # These leave the clicked card behind, and `aside` marks a button that is not on the table's card.
    elsewhere = isinstance(move, c.Open | c.PlayAgain | c.Repost) or "aside" in click.data
    if elsewhere or click.via != "execute":
        return Done(done)
    return Show(table_card(view(state, click.sender.id)), if_public=done)


def _caught_up(table: TableView, seen: c.Seen, why: str) -> Answer:
    """A refusal alone would leave someone whose card is behind with the same useless buttons."""
    behind = (seen.deal, seen.bids) != (table.deal, table.bids)
    return Show(table_card(table, f"{why} This is the table now."), if_public=why) if behind else Say(why)


async def _own_view(
    desk: Desk, click: Clicked, kind: type[c.Move] | None = None, seen: c.Seen | None = None
) -> TableView:
    """The clicker's view, if the card is not stale and they may make that kind of move."""
    state = await desk.state(click)
    check(state, seen or _seen(click), click.sender.id, kind)
    return view(state, click.sender.id)


async def _look(desk: Desk, click: Clicked) -> Answer:
    return Show(table_card(await _own_view(desk, click)), if_public=_NO_PRIVATE_CARDS)


async def _more(desk: Desk, click: Clicked) -> Answer:
    return Show(menus.menu(await _own_view(desk, click)))


async def _ask_challenge(desk: Desk, click: Clicked) -> Answer:
    return Show(menus.challenge_picker(await _own_view(desk, click, c.Challenge)))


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


async def _cups(desk: Desk, click: Clicked) -> Answer:
    if click.place.scope != "personal":
        return Say(IN_PRIVATE)
    return Show(menus.cups_card(await desk.cups_of(click.sender.id)))


async def _guide(_: Clicked) -> Answer:
    return Show(guide(EVERY_COMMAND, with_openers=False), "Andy's Dice")
