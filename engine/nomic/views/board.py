"""Every open proposal and motion at a glance, where several can be open."""

from datetime import datetime

from msgspec import Struct

from engine.basics import Person
from engine.nomic.interpreter.language import law_of
from engine.nomic.model import commands as c
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Proposal
from engine.nomic.model.tally import awaited, closes
from engine.nomic.play.alarms import round_ends
from engine.nomic.replay.narration import moment, title_of
from engine.nomic.views.books import Standing
from engine.nomic.views.moves import Moves, moves
from engine.nomic.views.overview import StoryLine, as_seated, fallbacks, story_of
from engine.words import clipped, listed

_PROCEDURE = ("turns", "proposers", "open_proposals")
_NAMES_SHOWN = 4


class Listing(Struct, frozen=True):
    id: str
    title: str
    gist: str  # the start of its wording
    by: str
    progress: str  # with its deadline
    awaits_viewer: bool


class Round(Struct, frozen=True):
    """What a turn's card would show, in a game that has none."""

    heading: str
    story: list[StoryLine]
    standings: list[Standing]
    fallbacks: list[str]
    open_to_all: bool


class BoardView(Struct, frozen=True):
    listings: list[Listing]
    paused: bool
    is_own: bool  # drawn for one player
    round: Round | None
    refreshers: list[Person]
    moves: Moves


def has_board(game: Game) -> bool:
    return game.playing and (not game.has_turns or law_of(game).settings.concurrent)


def board_number(game: Game) -> int:
    """Tells one spell of open proposals from the next, so that each gets a new card."""
    law = law_of(game)
    return min((rule.modified for name in _PROCEDURE if (rule := law.rule_for(name))), default=0)


def board_view(game: Game, viewer: str = "", now: datetime | None = None) -> BoardView:
    listings = [_listing(game, proposal, viewer) for proposal in game.undecided] if game.playing else []
    asked = (c.Propose, c.PutMotion) if game.has_turns else (c.Propose, c.PutMotion, c.Invite, c.Act)
    paused, people = bool(game.dispute or game.awaited_roll), [player.person for player in game.active]
    legal = moves(game, viewer, *asked, now=now)
    return BoardView(listings, paused, game.is_active(viewer), _round(game), people, legal)


def _round(game: Game) -> Round | None:
    if game.has_turns:
        return None
    end, anyone = round_ends(game), law_of(game).settings.newcomers == "anyone"
    running = game.playing and not game.dispute
    heading = f"Round {game.turn.round}" + (f", until {moment(end, game)}" if end and running else "")
    return Round(heading, story_of(game), as_seated(game), fallbacks(game), anyone and game.playing)


def _listing(game: Game, proposal: Proposal, viewer: str) -> Listing:
    waiting, motion = awaited(game, proposal), proposal.motion
    by = f"rule {motion.rule}" if motion and motion.called_by_rule else game.name(proposal.author)
    gist = "" if proposal.is_election else " ".join(clipped(proposal.change.text, 200).split())
    return Listing(
        proposal.id, title_of(proposal), gist, by, _progress(game, proposal, waiting), viewer in waiting
    )


def _progress(game: Game, proposal: Proposal, waiting: list[str]) -> str:
    if not proposal.vote:
        return f"opens {moment(proposal.opens, game)}" if proposal.opens else "a draft"
    if proposal.stage == "adopted":
        return "adopted, and awaits the Admin's declaration"
    if not waiting:
        return "every ballot is in, and it waits to close"
    who = listed(map(game.name, waiting)) if len(waiting) <= _NAMES_SHOWN else f"{len(waiting)} players"
    deadline = closes(proposal.vote)
    if deadline and game.dispute:
        return f"awaits {who} · its clock is stopped"
    return f"awaits {who}" + (f" · closes by {moment(deadline, game)}" if deadline else "")
