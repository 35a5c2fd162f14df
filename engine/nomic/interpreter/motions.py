"""Puts a motion: a vote, a head each, on something other than a rule change."""

from msgspec.structs import replace

from engine.basics import Refused
from engine.nomic.interpreter.move import Move
from engine.nomic.mechanics.limits import OPEN_PROPOSALS
from engine.nomic.mechanics.quantities import Share
from engine.nomic.mechanics.settings import Settings
from engine.nomic.model import events as e
from engine.nomic.model.rulebook import Change
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Motion, Pool, Proposal, Terms, Vote
from engine.words import folded

MOTIONS_OF_A_PLAYER = 5

# What a motion shares with the game's other votes.
_SHARED = ("max_vote_time", "secret_ballots", "ballot_changes", "close_when_decided")


def has_room(game: Game) -> bool:
    return len(game.undecided) < OPEN_PROPOSALS


def check_room(game: Game, who: str = "") -> None:
    """With `who`, for a motion of theirs."""
    if not has_room(game):
        why = f"A game can have at most {OPEN_PROPOSALS} proposals and motions open at once."
        raise Refused(f"{why} Vote on some first, or withdraw a draft.")
    own = [p for p in game.undecided if p.author == who and p.motion and not p.motion.called_by_rule]
    if len(own) >= MOTIONS_OF_A_PLAYER:
        raise Refused(f"You have {len(own)} motions open. Withdraw one first, like “withdraw {own[0].id}”.")


def election_for(game: Game, office: str) -> Proposal | None:
    elections = (proposal for proposal in game.undecided if proposal.is_election)
    return next((each for each in elections if folded(each.change.text) == folded(office)), None)


def put(move: Move, mover: str, text: str, motion: Motion, share: Share | None = None) -> None:
    """`share` is what the motion's own rule asks for, if it has one."""
    game, law = move.game, move.law
    judge = motion.dispute.judge.id if motion.dispute else ""
    voters = tuple(player.id for player in game.active if player.id != judge)
    sources = {name: law.source(name) for name in _SHARED}
    sources["threshold"] = motion.rule if share else law.source("threshold_for_motions")
    share = share or law.settings.threshold_for_motions
    settings = Settings(**{name: getattr(law.settings, name) for name in _SHARED})
    settings = replace(
        settings,
        threshold=share,
        count_by="heads",
        majority_of="entitled" if motion.dispute else "cast",
        # Where everyone must agree, one “no” settles it.
        close_when_decided=motion.kind != "election"
        and (settings.close_when_decided or share.part == share.whole),
    )
    vote = Vote(move.now, voters, (), Terms(settings, sources, True), pools=dict.fromkeys(voters, Pool(1)))
    name, change = f"P{game.drafts + 1}", Change("motion", text=text)
    move.emit(e.Drafted(Proposal(name, mover, change, own_thread=True, drafted=move.now, motion=motion)))
    move.emit(e.VoteOpened(name, None, vote))
