"""Nomic as the runner sees it."""

from functools import partial

from bot.handlers.nomic.posts import posts
from bot.handlers.nomic.rolz import RoomTrouble, find_roll
from bot.runtime.game_kind import Game as Kind
from engine.nomic.model import commands as c
from engine.nomic.model.events import NomicEvent
from engine.nomic.model.state import Game
from engine.nomic.play.alarms import due
from engine.nomic.play.decide import decide
from engine.nomic.replay.evolve import FOLD_VERSION, evolve
from engine.nomic.replay.upcasts import upcast


async def wake(rolz_url: str, game: Game) -> c.Command:
    wait = game.awaited_roll
    if not wait or game.dispute:
        return c.Tick()
    try:
        faces = await find_roll(rolz_url, wait.room, wait.code, wait.dice)
    except RoomTrouble as trouble:
        return c.Tick(room_trouble=str(trouble))
    return c.SupplyRoll(faces, wait.code) if faces else c.Tick()


def nomic_game(rolz_url: str) -> Kind[Game, c.Command, NomicEvent]:
    waking = partial(wake, rolz_url)
    return Kind("nomic", Game(), NomicEvent, decide, evolve, posts, due, waking, FOLD_VERSION, upcast)


NOMIC = nomic_game("")  # names the kind. Only the one that the runner was given is ever woken.
