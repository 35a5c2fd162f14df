"""An export of the first release has no moves, so its parts can only be held against each other."""

from collections.abc import Mapping
from typing import Any

import msgspec

from engine.andys.export import Andys
from engine.nomic.views.export import Player, Rule, Standing, Wording
from engine.paged import Paged
from engine.verification.findings import Fault, Report


class _Nomic(msgspec.Struct):
    players: list[Player]
    rules: list[Rule]
    scores: list[Standing]


def check(kind: str, written: Mapping[str, Any], report: Report) -> None:
    report.unchecked.append(
        "anything else, such as names, ballots or how a score came about. THIS EXPORT HAS NO SEAL: the first "
        "release wrote it, or the seal was taken out. Export the game again to check all of it"
    )
    if "players" not in written:  # the dice alone, as in the published vectors
        return
    try:
        if kind == "nomic":
            _check_nomic(msgspec.convert(_at_hand(written, _Nomic), _Nomic, strict=False))
            report.checked.append("that the scores and rules agree with their own histories")
        else:
            _check_table(msgspec.convert(_at_hand(written, Andys), Andys, strict=False))
            report.checked.append("that each round's loser fits the shown cups, and the winner the dice left")
    except msgspec.ValidationError as error:
        raise Fault(f"the record is damaged: {error}.") from None


def _at_hand(written: Mapping[str, Any], kind: type[msgspec.Struct]) -> dict[str, Any]:
    wanted = ((key, value) for key, value in written.items() if key in kind.__struct_fields__)
    return {key: [*value] if isinstance(value, Paged) else value for key, value in wanted}


def _check_nomic(game: _Nomic) -> None:
    for player in game.players if game.scores else ():
        if (last := game.scores[-1].points.get(player.id)) != player.points:
            raise Fault(f"{player.name} has {player.points:,} points, but the scores by turn end on {last}.")
    for rule in game.rules:
        keys = Wording.__struct_fields__
        if rule.history and any(getattr(rule, key) != getattr(rule.history[-1], key) for key in keys):
            raise Fault(f"rule {rule.number} does not read as its history ends.")


def _check_table(game: Andys) -> None:
    for number, played in enumerate(game.rounds, 1):
        found = sum(faces.count(played.bid.face) for faces in played.revealed.values())
        loser = played.caller if found >= played.bid.count else played.bid.player
        if played.loser != loser:
            raise Fault(
                f"{game.name(played.loser)} loses round {number}, but the cups say {game.name(loser)}."
            )
    if game.winner and [dog.id for dog in game.players if dog.dice] != [game.winner]:
        raise Fault(f"{game.name(game.winner)} wins without being the last with dice.")
