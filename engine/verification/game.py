"""Checks one exported game: its seal, each move in turn, and then what the export says they came to."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from typing import Any, Protocol

from msgspec import Struct

from engine.dice.audit import ExportedGame
from engine.paged import Shelf
from engine.seal import Ending, Seal, SealedMove
from engine.verification import unsealed
from engine.verification.andys import TableReplay
from engine.verification.comparison import Comparison
from engine.verification.findings import Fault, Report
from engine.verification.nomic import NomicReplay
from engine.words import count


class Replay(Protocol):
    opening: str

    def play(self, move: SealedMove, at: datetime) -> None: ...

    def finish(self) -> tuple[Struct, dict[str, str]]:
        """The export that the moves give, and everyone's name by their id."""


_REPLAYS: dict[str, Callable[[ExportedGame, Report, Shelf], Replay]] = {
    "nomic": NomicReplay,
    "andys": TableReplay,
}
# The first release wrote none of these.
_NEWER_KEYS = {
    "seal",
    "moves",
    "score_changes",
    "used_numbers",
    "others",
    "fallbacks",
    "reminders",
    "under_way",
    "things",
}


def check(kind: str, game: ExportedGame, written: Mapping[str, Any], shelf: Shelf) -> Report:
    """`written` is the game's JSON, and `game` the part of it that the audit of the dice has passed.

    The history that is rebuilt goes on the `shelf`.
    """
    report = Report()
    try:
        if isinstance(game.seal, Ending) and isinstance(game.moves, Sequence):
            replay = _REPLAYS[kind](game, report, shelf)
            _play(replay, game.moves, game.seal, report)
            rebuilt, names = replay.finish()
            Comparison(names, report).compare(rebuilt, written)
        elif written.keys() & _NEWER_KEYS or ("players" in written and any(r.round for r in game.rolls)):
            raise Fault("its seal or its moves have been taken out.")
        else:
            unsealed.check(kind, written, report)
    except Fault as fault:
        report.fault = str(fault)
    return report


def _play(replay: Replay, moves: Sequence[SealedMove], ending: Ending, report: Report) -> None:
    seal, sealed_late = Seal(), 0
    for move in moves:
        seal = seal.extended(move.at, move.format, move.events)
        if move.n != seal.count:
            raise Fault(f"move {seal.count} is missing or out of order: move {move.n} is in its place.")
        if move.seal != seal.digest:
            raise Fault(f"move {move.n} was changed: it no longer matches its seal.")
        opens = [index for index, event in enumerate(move.events) if event.get("event") == replay.opening]
        if opens != ([0] if move.n == 1 else []):
            raise Fault(f"move {move.n} is out of place: a game begins once, in its first move.")
        try:
            replay.play(move, datetime.fromisoformat(move.at))
        except Fault as fault:
            raise Fault(f"in move {move.n}, {fault}") from None
        except Exception as error:  # a forged event can trip the fold in any way
            raise Fault(f"move {move.n} cannot be played. It is forged, or from a newer release.") from error
        sealed_late = move.n if move.format == 1 else sealed_late
    if not moves or seal != Seal(ending.count, ending.seal):
        raise Fault(f"the moves stop at {seal.count}, which is not where the game's seal ends.")
    report.checked.insert(0, f"the seal over {count(seal.count, 'move')}")
    if sealed_late:
        report.unchecked.append(
            f"whether the moves up to {sealed_late:,} were changed before the bot was upgraded. The first "
            "release stored them with no seal, so a receipt vouches for them only from the upgrade on"
        )
