"""The keys of the posts that head a Nomic's threads."""

from engine.nomic.model.state import Game
from engine.nomic.model.stored import Proposal
from engine.nomic.views.board import board_number


def thread_key(game: Game, about: Proposal | None = None) -> str:
    """Where a proposal's cards go or, with none, where the game's news does."""
    if about and about.own_thread:
        return ballot_key(game, about.id)
    if not about and not game.has_turns:
        return board_key(game)
    return turn_key(game, about.turn if about else game.turn.number)


def turn_key(game: Game, turn: int) -> str:
    return f"{game.id}/turn {turn}" if turn else f"{game.id}/lobby"


def ballot_key(game: Game, proposal: str) -> str:
    return f"{game.id}/{proposal} ballot"


def board_key(game: Game) -> str:
    return f"{game.id}/board {board_number(game)}"
