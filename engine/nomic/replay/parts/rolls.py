"""The dice."""

from msgspec.structs import replace

from engine.dice import Anchored, DiceEvent, Rolled
from engine.dice import ledger as dice
from engine.nomic.mechanics.english.nouns import noun
from engine.nomic.model.state import Game
from engine.nomic.model.stored import CASUAL, FOR_A_POOL
from engine.nomic.replay.narration import Line, aside

_WHERE = {"chain": "", "room": " in the room", "scribe": " (an outside roll)"}


def fold(game: Game, event: DiceEvent) -> Game:
    if isinstance(event, Rolled) and event.purpose == FOR_A_POOL:
        game = game.with_turn(pool_rolls=(*game.turn.pool_rolls, event))
    return replace(game, ledger=dice.evolve(game.ledger, event))


def narrate(game: Game, event: DiceEvent) -> Line | None:
    match event:
        case Anchored():
            return Line("roll", dice.describe(event))
        case Rolled() if event.purpose != FOR_A_POOL:
            purpose = aside(event.comment) if event.purpose == CASUAL else f" for {noun(event.purpose)}"
            where = " by the beacon" if event.round else _WHERE[event.source]
            how, faces = f"{event.dice}{where}{purpose}", ", ".join(map(str, event.faces))
            return Line("roll", f"{game.name(event.player)} rolled {how}: {faces}.")
    return None
