"""Nomic as the runner sees it."""

from functools import partial

from bot.game import Game as Kind
from bot.rolz import RoomTrouble, find_roll
from cards.nomic.posts import posts
from engine.nomic import commands as c
from engine.nomic.alarms import due
from engine.nomic.decide import decide
from engine.nomic.events import NomicEvent
from engine.nomic.evolve import evolve
from engine.nomic.state import Game


async def wake(rolz_url: str, game: Game) -> c.Command:
    wait = game.wait
    if not wait or game.dispute:
        return c.Tick()
    try:
        faces = await find_roll(rolz_url, wait.room, wait.code, wait.dice)
    except RoomTrouble as trouble:
        return c.Tick(room_trouble=str(trouble))
    return c.SupplyRoll(faces, wait.code) if faces else c.Tick()


def nomic_game(rolz_url: str) -> Kind[Game, c.Command, NomicEvent]:
    return Kind("nomic", Game(), NomicEvent, decide, evolve, posts, due, partial(wake, rolz_url))


NOMIC = nomic_game("")  # names the kind. Only the one that the runner was given is ever woken.
