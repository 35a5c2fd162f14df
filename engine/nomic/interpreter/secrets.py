"""Secret draws and private words, and how a move's secrets are stored."""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec.structs import replace

from engine.dice import Spec
from engine.dice.proof import digest
from engine.nomic.interpreter.move import Move
from engine.nomic.model import events as e
from engine.nomic.model.draws import promise_of, secret_faces, swaps
from engine.nomic.model.state import Game
from engine.nomic.model.world import Secrets

Held = TypeVar("Held")

TOLD_KEPT = 20
_CODES_IN_A_KEY = 4  # of 42 bits each


def alter(move: Move, **fields: Any) -> None:
    move.game = replace(move.game, secrets=replace(move.game.secrets, **fields))


def tell(move: Move, player: str, words: str) -> None:
    told = move.game.secrets.told
    alter(move, told=told | {player: (*told.get(player, ())[1 - TOLD_KEPT :], words)})


def promise(move: Move) -> None:
    """The key is fixed, and its hash shown, before anything is drawn with it."""
    if not move.game.world.promise:
        key = digest(*(move.dice.code(move.game.ledger, f"secret draws {n}") for n in range(_CODES_IN_A_KEY)))
        alter(move, key=key)
        move.emit(e.DrawsPromised(promise_of(key)))


def shuffle(move: Move, thing: str, *, whole: bool = False) -> None:
    """A die picks a thing in public. This makes it any of its look-alikes, so the die tells nothing."""
    promise(move)
    game = move.game
    alike, values = game.world.look_alikes(game.world.things[thing]), dict(game.secrets.values)
    if len(alike) < 2:
        return
    event = e.Shuffled(thing, whole)
    for pair in swaps(game.secrets.key, game.world.shuffles, game.ledger.seal, event, alike):
        held = [values.pop(key, None) for key in pair]
        values.update((key, own) for key, own in zip(pair, reversed(held), strict=True) if own)
    alter(move, values=values)
    move.emit(event)


def roll_secretly(move: Move, dice: Spec) -> tuple[int, ...]:
    secrets = move.game.secrets
    alter(move, rolls=secrets.rolls + 1)
    return secret_faces(secrets.key, "roll", secrets.rolls, move.game.ledger.seal, dice)


def open_draws(move: Move) -> None:
    """Once the game is over."""
    game = move.game
    if game.world.shuffles:
        names = {thing: name for thing in game.world.things if (name := game.secrets.name_of(thing))}
        move.emit(e.DrawsOpened(game.secrets.key, game.secrets.gone | names))


def stow(move: Move, before: Game) -> None:
    """Ends a move with all that it did to secrets, in one event that the record leaves blank."""
    was, now = before.secrets if before.id == move.game.id else Secrets(), move.game.secrets
    if not (move.events and now.key) and now == was:
        return
    values, gone = _changes(was.values, now.values, {}), _changes(was.gone, now.gone, "")
    told, uses = _changes(was.told, now.told, ()), _changes(was.uses, now.uses, {})
    told = {player: words for player, words in told.items() if words}
    move.emit(e.SecretsChanged(values, told, uses, gone, "" if was.key else now.key, now.rolls))


def _changes(was: Mapping[str, Held], now: Mapping[str, Held], nothing: Held) -> dict[str, Held]:
    if was is now:
        return {}
    changed = {key: held for key, held in now.items() if (old := was.get(key)) is not held and old != held}
    return changed | dict.fromkeys(sorted(was.keys() - now.keys()), nothing)
