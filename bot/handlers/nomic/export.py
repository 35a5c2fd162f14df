"""A Nomic's part of the JSON export. It holds nothing that a card could not show."""

from typing import Any

from bot.handlers.nomic.game import NOMIC
from bot.runtime import Runner
from engine.dice import exported
from engine.nomic.interpreter.values import seating
from engine.nomic.mechanics.model import GAME
from engine.nomic.model.state import Player, Proposal
from engine.nomic.replay.history import History, Record, Version
from engine.nomic.replay.narration import title_of
from engine.nomic.views.books import is_enforced

Json = dict[str, Any]


async def export(runner: Runner, channel: str, number: int | None = None) -> Json | None:
    history = (await runner.fold(NOMIC, channel, Record)).game(number)
    return _game(history) if history else None


def _game(history: History) -> Json:
    game = history.game
    rules = sorted([*game.rulebook.rules, *game.rulebook.retired.values()], key=lambda rule: rule.number)
    return {
        "number": game.number,
        "phase": game.phase,
        "turn": game.turn.number,
        "current": game.turn.player if game.playing else None,
        "winners": list(game.ending.winners) if game.ending else [],
        "admin": game.admin.id,
        "scribe": game.scribe.id,
        "dendy": next((player.id for player in game.players.values() if player.seat == "dendy"), None),
        "zone": game.zone,
        "players": [_player(game.players[key]) for key in seating(game)],
        "queue": list(game.order),
        "values": {name.removeprefix(GAME): value for name, value in game.values.items()},
        "rules": [
            {
                "number": rule.label,
                "mutable": rule.mutable,
                "in_force": rule.in_force,
                "text": rule.text,
                "mechanics": rule.mechanics,
                "enforced": is_enforced(rule),
                "moved_to": None if rule.moved_to is None else str(rule.moved_to),
                # A transmuted rule's history stands once, under its newest number.
                "history": []
                if rule.moved_to is not None
                else [*map(_version, history.versions[rule.number])],
            }
            for rule in rules
        ],
        "proposals": [_proposal(history, turn, proposal) for turn, proposal in history.proposals.values()],
        "rulings": [
            {
                "turn": each.turn,
                "at": each.at.isoformat(),
                "judge": each.dispute.judge.id,
                "raised_by": each.dispute.by,
                "question": each.dispute.text,
                "ruling": each.ruling,
            }
            for each in history.rulings
        ],
        "scores": [{"turn": turn, "points": dict(points)} for turn, points in history.scores.items()],
        "log": [
            {
                "at": entry.at.isoformat(),
                "turn": entry.turn,
                "kind": entry.kind,
                "text": entry.text,
                "rule": entry.rule or None,
            }
            for entry in history.log
        ],
        **exported(history.dice),
    }


def _player(player: Player) -> Json:
    return {
        "id": player.id,
        "name": player.name,
        "status": player.status,
        "points": player.points,
        "votes": player.votes,
        "counters": {name: value for name, value in player.values.items() if isinstance(value, int)},
        "labels": {name: value for name, value in player.values.items() if isinstance(value, str)},
    }


def _version(version: Version) -> Json:
    rule = version.rule
    return {
        "number": rule.label,
        "mutable": rule.mutable,
        "in_force": rule.in_force,
        "text": rule.text,
        "mechanics": rule.mechanics,
        "turn": version.turn,
        "at": version.at.isoformat(),
        "how": version.what + (f" Adopted as {version.proposal}." if version.proposal else ""),
    }


def _proposal(history: History, turn: int, proposal: Proposal) -> Json:
    return {
        "id": proposal.id,
        "turn": turn,
        "proposer": proposal.author,
        "kind": proposal.change.kind,
        "title": title_of(proposal),
        "text": proposal.change.text or title_of(proposal),
        "mechanics": proposal.change.mechanics or "",
        "outcome": proposal.outcome,
        "ballots": [
            {"player": b.player, "side": b.side, "weight": b.weight} for b in history.ballots(proposal)
        ],
    }
