"""A proposal's vote is opened, and an adopted change is declared in effect (205)."""

from datetime import datetime

from msgspec.structs import replace

from engine.basics import Refused
from engine.nomic.interpreter.effects.turns import EndTurn
from engine.nomic.interpreter.language import law_of, mechanics_of
from engine.nomic.interpreter.move import Move
from engine.nomic.interpreter.roster import follow_the_law
from engine.nomic.interpreter.triggers import fire, heard_of
from engine.nomic.mechanics import quantities
from engine.nomic.mechanics.document import Node
from engine.nomic.mechanics.settings import threshold_name
from engine.nomic.mechanics.trigger_events import When
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.model.precedence import Law
from engine.nomic.model.reasons import Why
from engine.nomic.model.rulebook import Change
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Proposal, Terms, Vote
from engine.nomic.play import ballots, permissions, tolls
from engine.nomic.play.amending import Staged, check_parts, is_overtaken, stages_of, starts_running
from engine.nomic.play.drafts import check_part_count, is_a_draft
from engine.nomic.play.permissions import handles
from engine.nomic.replay.narration import moment

_ANNOUNCED_AS = {
    "enact": When.RULE_ENACTED,
    "amend": When.RULE_AMENDED,
    "repeal": When.RULE_REPEALED,
    "reinstate": When.RULE_REINSTATED,
    "transmute": When.RULE_TRANSMUTED,
}


@handles(c.OpenVote, permissions.unpaused, about=is_a_draft)
def call_vote(move: Move, command: c.OpenVote) -> None:
    proposal = move.game.proposals[command.proposal]
    wanted = move.now + quantities.duration(Node("", command.after)) if command.after else move.now
    if proposal.opens and wanted <= proposal.opens == debate_ends(move.game, proposal):
        why = f"{proposal.id} is debated until {moment(proposal.opens, move.game)}, and then opens by itself."
        raise Refused(why, move.law.source("debate_time"))
    _check_current(move.game, proposal)
    open_when_debated(move, proposal, wanted)


def debate_ends(game: Game, proposal: Proposal) -> datetime | None:
    """Where a rule can end turns, and their drafts with them, the debate could never be repealed (111)."""
    law = law_of(game)
    if not (proposal.drafted and law.settings.debate_time):
        return None
    rule = law.rule_for("debate_time")
    at_stake = rule and any(part.before and part.before.number == rule.number for part in proposal.parts)
    if at_stake and not proposal.own_thread and any(own.effects(EndTurn) for own in law.mechanics.values()):
        return None
    return proposal.drafted + law.settings.debate_time


def open_when_debated(move: Move, proposal: Proposal, wanted: datetime) -> None:
    if (earliest := debate_ends(move.game, proposal)) and earliest > wanted:
        move.emit(e.GraceSet(proposal.id, earliest, move.law.source("debate_time")))
    elif wanted > move.now:
        move.emit(e.GraceSet(proposal.id, wanted))
    else:
        _open_vote(move, proposal)


def _check_current(game: Game, proposal: Proposal) -> None:
    """A draft must not undo a change that its author never saw."""
    for part in proposal.parts:
        if part.before and is_overtaken(game, part):
            now = game.rulebook.successor(part.before.number).label
            way = (
                "Edit it to suit, or withdraw it."
                if part.change.text
                else "Withdraw it, and propose it anew."
            )
            raise Refused(f"Rule {part.before.label} has become {now} since {proposal.id} was drafted. {way}")


def _open_vote(move: Move, proposal: Proposal) -> None:
    _check_current(move.game, proposal)
    check_part_count(move.game, len(proposal.parts))
    stages = stages_of(move.game, proposal)
    check_parts(stages)
    tolls.take(move, "open_vote", proposal.author, [part.change for part in proposal.parts])
    ballots.fill_pools(move)
    game, law = move.game, move.law
    voters = [p for p in game.active if p.id != proposal.author or law.settings.author_vote != "none"]
    voters = voters or game.active  # the last player left must still be able to change the rules
    entitled, solvent = [p.id for p in voters], tuple(p.id for p in voters if p.points > 0)
    pools = ballots.own_pools(move, proposal, entitled) if proposal.own_thread else None
    vote = Vote(move.now, tuple(entitled), solvent, _terms(law, stages), pools=pools)
    first, *further = (stage.number for stage in stages)
    move.emit(e.VoteOpened(proposal.id, first, vote, tuple(further)))
    with heard_of(move, proposal):
        fire(move, When.PROPOSAL_OPENED, proposal.author)


def _terms(law: Law, stages: list[Staged]) -> Terms:
    """The rules in force, with the highest threshold that any part needs."""
    settings, sources = law.settings, law.sources
    names = [
        threshold_name(
            settings, each.change.kind, of_an_immutable_rule=bool(each.old and not each.old.mutable)
        )
        for each in stages
    ]
    name = max(names, key=lambda each: getattr(settings, each).height)
    if name != "threshold":
        settings = replace(settings, threshold=getattr(settings, name))
        sources["threshold"] = sources.get(name, "")
    if "threshold_to_make_mutable" in names:
        settings = replace(settings, majority_of="entitled")
    return Terms(settings, sources)


def _may_declare(game: Game, who: str, proposal: Proposal | None) -> None:
    if who != game.admin.id:
        raise Refused(f"only the Admin, {game.admin.name}, declares a change in effect.", game.cite(205))
    permissions.in_phase(game, proposal, "declaring", rule=game.cite(205))


@handles(c.Declare, permissions.unpaused, about=_may_declare)
def declare(move: Move, command: c.Declare) -> None:
    proposal = move.game.proposals[command.proposal]
    try:
        stages = stages_of(move.game, proposal)
        check_parts(stages)
    except Refused as refused:
        move.emit(e.Declared(proposal.id, command.by.id, lapsed=str(refused.refusal)))
        return
    move.emit(e.Declared(proposal.id, command.by.id))
    changes = []
    for stage in stages:
        assert stage.change.kind != "motion"
        new = stage.new if stage.old else replace(stage.new, author=proposal.author)
        changes.append(e.RuleChanged(stage.change.kind, new, stage.old, move.now, proposal.id))
    with heard_of(move, move.game.proposals[proposal.id]):
        put_in_effect(move, proposal.author, *changes)
        for stage, changed in zip(stages, changes, strict=True):
            appoint(move, stage.change, changed, f"by {proposal.id}")
            rule = {"number": changed.rule.number, "mutable": changed.rule.mutable}
            fire(move, _ANNOUNCED_AS[changed.how], proposal.author, rule=rule)
    lapse_rivals(move)


def put_in_effect(move: Move, author: str, *changes: e.RuleChanged) -> None:
    """Every change is made before any rule hears of one, so that none can come between two parts."""
    order = move.law.settings.turn_order
    move.emit(*changes)
    follow_the_law(move, order)
    for changed in changes:
        if starts_running(changed.before, changed.rule):
            fire(move, When.TOOK_EFFECT, author, only=move.game.rulebook.successor(changed.rule.number))


def appoint(move: Move, change: Change, changed: e.RuleChanged, how: str) -> None:
    if mechanics_of(changed.rule).appoints and (change.names or change.kind in ("enact", "amend")):
        move.emit(e.OfficerNamed("scribe", change.names, how, changed.rule.label))


def lapse_rivals(move: Move) -> None:
    """Two changes to one rule never overwrite each other, and nobody votes on for nothing."""
    for name in [proposal.id for proposal in move.game.undecided if proposal.vote]:
        game, proposal = move.game, move.game.proposals[name]
        for part in proposal.parts:
            rule = part.before
            if rule and (is_overtaken(game, part) or game.rulebook[rule.number].in_force != rule.in_force):
                if proposal.stage == "open":
                    ballots.withdraw(move, proposal, Why.OVERTAKEN(rule.label))
                else:
                    move.emit(e.Declared(name, "", lapsed=str(Why.OVERTAKEN(rule.label))))
                break
