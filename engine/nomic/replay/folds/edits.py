"""Copies of a game with one part changed."""

from typing import Any

from msgspec.structs import replace

from engine.nomic.model.state import Game


def with_player(game: Game, key: str, **fields: Any) -> Game:
    return replace(game, players=game.players | {key: replace(game.players[key], **fields)})


def with_turn(game: Game, **fields: Any) -> Game:
    return replace(game, turn=replace(game.turn, **fields))


def with_proposal(game: Game, **fields: Any) -> Game:
    assert game.turn.proposal
    return with_turn(game, proposal=replace(game.turn.proposal, **fields))


def with_vote(game: Game, **fields: Any) -> Game:
    proposal = game.turn.proposal
    return with_proposal(game, vote=replace(proposal.vote, **fields)) if proposal and proposal.vote else game
