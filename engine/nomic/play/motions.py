"""Questions, elections and overruling the Judge; and what follows when any motion carries."""

import re
from datetime import datetime

from engine.basics import Refused, checked_text
from engine.nomic.interpreter import motions
from engine.nomic.interpreter.effects.votes import Election
from engine.nomic.interpreter.language import law_of
from engine.nomic.interpreter.move import Move
from engine.nomic.interpreter.roster import player_before
from engine.nomic.interpreter.triggers import fire
from engine.nomic.mechanics.limits import LABEL_LENGTH
from engine.nomic.mechanics.trigger_events import When
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Dispute, Motion, Proposal
from engine.nomic.play import actions, invitations, permissions
from engine.nomic.play.permissions import handles
from engine.words import folded

MOTION_LENGTH = 2_000


@handles(c.PutMotion, permissions.unpaused, permissions.active, motions.check_room)
def put_motion(move: Move, command: c.PutMotion) -> None:
    if not command.election:
        motions.put(
            move, command.by.id, checked_text(command.text, "the motion", MOTION_LENGTH), Motion("question")
        )
        return
    office = re.sub(r"(?i)^(?:(?:for|of) )?(?:(?:the|an?) )?", "", " ".join(command.text.split())).rstrip(
        ".!?"
    )
    office = checked_text(office, "the name of the office", LABEL_LENGTH)
    if under_way := motions.election_for(move.game, office):
        raise Refused(f"That election is under way already, as {under_way.id}.")
    for rule, mechanics in move.law.mechanics.items():
        if any(folded(each.office) == folded(office) for each in mechanics.effects(Election)):
            raise Refused("this rule says when that election is held.", rule.label)
    motions.put(move, command.by.id, office, Motion("election"))


def overrule_closes(game: Game) -> datetime | None:
    """When the latest ruling stands for good, unless the next turn settles that."""
    settings = law_of(game).settings
    window = settings.overrule_time or (None if game.has_turns else settings.round_time)
    return game.last_ruling.at + window if game.last_ruling and window else None


def _may_overrule(game: Game, who: str) -> None:
    law, last = law_of(game), game.last_ruling
    if not law.settings.overrule:
        raise Refused("the Judge's ruling is final.", law.source("overrule") or game.cite(209))
    rule = law.source("overrule")
    if not last or (not overrule_closes(game) and last.turn != game.turn.number):
        raise Refused(
            "there is no ruling of this turn to overrule." if game.has_turns else "nobody has ruled.", rule
        )
    if not (game.has_turns or law.settings.overrule_time) and game.turn.number > last.turn + 1:
        raise Refused("it is too late to overrule that ruling.", rule)
    if last.challenged:
        raise Refused("that ruling has been put to a vote already.", rule)
    if who == last.dispute.judge.id:
        raise Refused("it is for the other players to overrule you.", rule)


@handles(c.Overrule, permissions.unpaused, permissions.active, _may_overrule)
def overrule(move: Move, command: c.Overrule) -> None:
    last, rule = move.game.last_ruling, move.law.source("overrule")
    assert last
    too_late = (closes := overrule_closes(move.game)) and move.now >= closes
    if too_late or command.dispute not in (0, last.dispute.number):
        raise Refused("it is too late to overrule that ruling.", rule)
    motion = Motion("overrule", rule, dispute=last.dispute)
    motions.put(move, command.by.id, last.ruling, motion, move.law.settings.overrule)


def carry_out(move: Move, proposal: Proposal) -> None:
    motion, mark = proposal.motion, move.mark()
    assert motion and proposal.vote and proposal.vote.result
    try:
        move.emit(e.Declared(proposal.id, ""))
        if motion.person:
            invitations.welcome(move, motion.person)
        elif motion.dispute:
            _reopen(move, motion.dispute)
        elif motion.offer:
            actions.take_as_voted(move, motion.offer)
        elif proposal.is_election:
            _install(move, proposal, proposal.vote.result.elected)
    except Refused as refused:
        move.rewind(mark)
        move.emit(e.Declared(proposal.id, "", lapsed=str(refused.refusal)))


def _install(move: Move, election: Proposal, winner: str) -> None:
    game, office = move.game, election.change.text
    if not game.is_playing(winner):
        raise Refused(f"{game.name(winner)} is no longer playing.")
    if folded(office) == "judge" and move.law.settings.judge == "elected":
        person = game.players[winner].person
        move.emit(e.OfficerNamed("judge", person, f"by {election.id}", move.law.source("judge")))
    fire(move, When.PLAYER_ELECTED, winner, office=office)


def _reopen(move: Move, ruled: Dispute) -> None:
    game, overruled = move.game, (*ruled.overruled, ruled.judge.id)
    party = game.turn.player or ruled.by
    if all(player.id in (party, *overruled) for player in game.active):
        overruled = (ruled.judge.id,)  # everyone has had a go, so it goes round again
    judge = player_before(game, ruled.judge.id, {party, *overruled})
    again = Dispute(
        game.disputes + 1, ruled.by, ruled.text, judge, move.now, overruled=overruled, reopens=ruled.number
    )
    move.emit(
        e.Disputed(
            again, f"{ruled.judge.name} is overruled, so {judge.name} judges the question: {ruled.text}"
        )
    )
