"""Nomic as the runner sees it."""

from functools import partial

from bot.handlers.nomic.drand import Beacon, BeaconTrouble
from bot.handlers.nomic.posts import posts
from bot.handlers.nomic.rolz import RoomTrouble, find_roll
from bot.runtime import utc_now
from bot.runtime.game_kind import Game as Kind
from engine.nomic.model import commands as c
from engine.nomic.model.events import NomicEvent
from engine.nomic.model.state import Game
from engine.nomic.model.stored import AwaitedRoll
from engine.nomic.play.alarms import due
from engine.nomic.play.decide import decide
from engine.nomic.replay.evolve import FOLD_VERSION, evolve
from engine.nomic.replay.history import History
from engine.nomic.replay.secrets import SEALING
from engine.nomic.replay.upcasts import upcast


async def read_room(rolz_url: str, wait: AwaitedRoll) -> c.Command:
    try:
        faces = await find_roll(rolz_url, wait.room, wait.code, wait.dice)
    except RoomTrouble as trouble:
        return c.Tick(room_trouble=str(trouble))
    return c.SupplyRoll(faces, wait.code) if faces else c.Tick()


async def _read_beacon(beacon: Beacon, wait: AwaitedRoll) -> c.Command:
    try:
        heard = await beacon.fetch(wait.round)
    except BeaconTrouble as trouble:
        return c.Tick(room_trouble=str(trouble))
    return c.SupplyRoll((), wait.code, heard) if heard else c.Tick()


async def _wake(rolz_url: str, beacon: Beacon, game: Game) -> c.Command:
    wait = game.awaited_roll
    if wait and wait.round:
        return await _read_beacon(beacon, wait)
    return await read_room(rolz_url, wait) if wait and not game.dispute else c.Tick()


def nomic_game(rolz_url: str, beacon: Beacon) -> Kind[Game, c.Command, NomicEvent]:
    waking = partial(_wake, rolz_url, beacon)
    return Kind(
        "nomic",
        Game(),
        NomicEvent,
        decide,
        evolve,
        posts,
        due,
        waking,
        FOLD_VERSION,
        upcast,
        SEALING,
        History,
    )


# Names the kind. Only the one that the runner was given is ever woken.
NOMIC = nomic_game("", Beacon((), utc_now))
