"""Handles buttons. A click on the table's card is answered with the clicker's own view of it."""

from collections.abc import Callable

from bot.chat.messages import Answer, Clicked, Done, Say, Secret, Show
from bot.handlers.andys.arguments import number
from bot.handlers.andys.playing import Tables
from cards.andys import menus
from cards.andys.table_card import table_card
from engine.andys import commands as c
from engine.andys.decide import check
from engine.andys.views import TableView, view
from engine.basics import Refused

_NO_PRIVATE_CARDS = (
    "Your dice are secret, and this app can't show them here. Send me “my dice” in a personal chat."
)


class Data(dict[str, str]):
    def __missing__(self, name: str) -> str:
        return ""

    def number(self, name: str) -> int:
        return number(self[name], f"the {name}")

    def altered(self, name: str) -> str:
        """Empty if it was left as the form showed it, so that a later change is not undone."""
        return "" if self[name] == self[f"was_{name}"] else self[name]


Reader = Callable[[Data], c.Move]


def _seen(click: Clicked) -> c.Seen:
    data = Data(click.data)
    return c.Seen(**{name: data.number(name) for name in c.Seen.__struct_fields__ if name in data})


async def play_clicked(reader: Reader, done: str, tables: Tables, click: Clicked) -> Answer:
    move, seen = reader(Data(click.data)), _seen(click)
    try:
        state = await tables.play(click, move, seen)
    except Refused as refused:
        if seen.bids is None or click.via != "execute":
            raise
        return _caught_up(await _own_view(tables, click, seen=c.Seen(seen.table)), seen, str(refused.refusal))
    # These leave the clicked card behind, and `aside` marks a button that is not on the table's card.
    elsewhere = isinstance(move, c.Open | c.PlayAgain | c.Repost) or "aside" in click.data
    if elsewhere or click.via != "execute":
        return Done(done)
    return Secret(table_card(view(state, click.sender.id)), if_public=done)


async def for_good(reader: Reader, done: str, tables: Tables, click: Clicked) -> Answer:
    """Leaving or ending cannot be undone in mid-match, so it asks first."""
    kind = type(reader(Data(click.data)))
    if "sure" not in click.data and (table := await _own_view(tables, click, kind)).phase == "bidding":
        typed = "andy end" if kind is c.End else "andy leave"
        warning = menus.end_check(table) if kind is c.End else menus.leave_check(table)
        return Secret(warning, if_public=f"That cannot be undone in mid-match. To go ahead, say “{typed}”.")
    return await play_clicked(reader, done, tables, click)


def _caught_up(table: TableView, seen: c.Seen, why: str) -> Answer:
    """A refusal alone would leave someone whose card is behind with the same useless buttons."""
    behind = (seen.deal, seen.bids) != (table.deal, table.bids)
    return Secret(table_card(table, f"{why} This is the table now."), if_public=why) if behind else Say(why)


async def _own_view(
    tables: Tables, click: Clicked, kind: type[c.Move] | None = None, seen: c.Seen | None = None
) -> TableView:
    """The clicker's view, if the card is not stale and they may make that kind of move."""
    state = await tables.state(click)
    check(state, seen or _seen(click), click.sender.id, kind)
    return view(state, click.sender.id)


async def look(tables: Tables, click: Clicked) -> Answer:
    return Secret(table_card(await _own_view(tables, click)), if_public=_NO_PRIVATE_CARDS)


async def more(tables: Tables, click: Clicked) -> Answer:
    return Show(menus.menu(await _own_view(tables, click)))


async def ask_challenge(tables: Tables, click: Clicked) -> Answer:
    return Show(menus.challenge_picker(await _own_view(tables, click, c.Challenge)))


async def ask_recount(tables: Tables, click: Clicked) -> Answer:
    warning = menus.recount_check(await _own_view(tables, click, c.Recount))
    return Secret(
        warning, if_public="A recount costs you two dice for the round. To go ahead, say “recount”."
    )


async def open_form(tables: Tables, click: Clicked) -> Answer:
    about = click.data.get("about", "")
    if about not in menus.FORMS:
        return Say("That button no longer does anything.")
    title = menus.FORMS[about][0]
    if about == "topic":
        return Show(menus.form(about), title)
    table = await _own_view(tables, click, c.Declare if about == "sitch" else c.ProposeParameter)
    sitch = table.seat(table.viewer).sitch
    return Show(menus.form(about, value=sitch.text if sitch else "", table=table.number), title)
