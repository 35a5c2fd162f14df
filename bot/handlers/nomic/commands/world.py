"""The world that rules have built, each player's hand, and the Scribe's say over things."""

import re

from bot.chat.messages import Answer, Clicked, Incoming, Said, Secret, Show
from bot.handlers.nomic.arguments import (
    labelled_line,
    leading_name,
    player_named,
    thing_named,
    unquoted,
    whole,
)
from bot.handlers.nomic.forms import Opening
from bot.handlers.nomic.part import Data, Part
from bot.handlers.nomic.playing import Games
from cards.elements import Card
from cards.nomic import officers, world
from cards.nomic.shared import book
from engine.basics import Refused
from engine.nomic.model import commands as c
from engine.nomic.model.state import Game
from engine.nomic.play import permissions
from engine.nomic.views import forms as views
from engine.nomic.views.moves import moves
from engine.nomic.views.world import hand_view, world_view

_IN_PRIVATE = "Your hand is for your eyes alone. Say “hand” to me in a personal chat"


async def _world(games: Games, incoming: Incoming, page: str) -> Answer:
    view = await games.services.runner.right_of_way.aside(world_view, await games.shown(incoming))
    return Show(world.world_card(view, whole(page, "The page") or 1), "Nomic")


async def _actions(games: Games, incoming: Incoming, page: str) -> Answer:
    game, now = await games.shown(incoming), games.services.clock()
    open_now = moves(game, incoming.sender.id, c.Act, now=now, every_bar=True)
    return Show(world.actions_card(open_now, whole(page, "The page") or 1), "Nomic", private=True)


def _page(click: Clicked) -> str:
    return click.data.get("page") or click.data.get("turn_to", "")


async def _typed_hand(games: Games, said: Said, rest: str) -> Answer:
    button = book(moves(await games.game(said), ""), "My hand", "hand")
    return Show(world.in_private_card(f"{_IN_PRIVATE}, or press this.", button), private=True)


async def _clicked_hand(games: Games, click: Clicked) -> Answer:
    view = hand_view(await games.shown(click), click.sender.id, games.services.clock())
    return Secret(world.hand_card([("", view)], in_place=True), f"{_IN_PRIVATE}.", "Nomic")


def _typed_make(game: Game, said: Said, rest: str) -> c.Command:
    permissions.check(game, c.MakeThing, said.sender.id)
    what, reason = labelled_line(rest, "reason")
    kinds = {words: kind for kind, words in views.kinds_to_make(game).items()}
    kind, name = leading_name(what, kinds)
    if not reason or not name:
        raise Refused("Write it like “make item Axe for @Name”, with “Reason: …” on a line of its own.")
    owner = ""
    if said.mentions and (found := re.search(rf"(?i)\sfor @?{re.escape(said.mentions[0].name)}\W*$", name)):
        name, owner = name[: found.start()], player_named(game, said, said.mentions[0].name, "for @Name")[0]
    return c.MakeThing(kinds.get(kind.lower(), kind.lower()), unquoted(name.strip()), owner, reason)


def _typed_destroy(game: Game, said: Said, rest: str) -> c.Command:
    thing, reason = thing_named(game, rest)
    return c.DestroyThing(thing, re.sub("(?i)^reason:", "", reason))


def _clicked_make(click: Clicked, data: Data) -> c.Command:
    return c.MakeThing(data["kind"], data["name"], data["owner"].removeprefix(views.NOBODY), data["reason"])


def _make_form(asked: Opening) -> Card:
    return officers.make_form(asked.about, views.kinds_to_make(asked.game), views.possible_owners(asked.game))


def _destroy_form(asked: Opening) -> Card:
    return officers.destroy_form(asked.about, views.every_thing(asked.game))


part = Part()

part.help(
    "world · actions · hand", "See what rules have built, all that you can do, and your secrets.", "More", 60
)
part.typed("world", _world)
part.typed("actions", _actions)
part.typed("hand", _typed_hand)
part.clicked("world", lambda games, click: _world(games, click, _page(click)), reads=True)
part.clicked("actions", lambda games, click: _actions(games, click, _page(click)), reads=True)
part.clicked("hand", _clicked_hand, reads=True)

part.help("take back", "Withdraw your sealed order.", "More", 61)
part.text("take back", lambda said, rest: c.TakeBack(f"#{rest.lstrip('#')}" if rest.strip(".!") else ""))
part.button("take_back", lambda click, data: c.TakeBack(data["order"]))

part.help(
    "make item Axe · destroy #7 WHY · adjust #7 owner =Name WHY", "Scribe: change the world.", "More", 62
)
part.text_on_game("make", _typed_make, part.form("make", c.MakeThing, _make_form))
part.text_on_game("destroy", _typed_destroy, part.form("destroy", c.DestroyThing, _destroy_form))
part.button("make", _clicked_make)
part.button("destroy", lambda click, data: c.DestroyThing(data["thing"], data["reason"]))
