"""A proposal's life: drafted, edited in its grace period (108), opened, and declared in effect (205)."""

from msgspec.structs import replace

from engine.basics import Refused, checked_text
from engine.nomic.interpreter.language import mechanics_of
from engine.nomic.interpreter.move import Move
from engine.nomic.interpreter.roster import follow_the_law
from engine.nomic.interpreter.triggers import fire
from engine.nomic.mechanics import quantities
from engine.nomic.mechanics.document import Node
from engine.nomic.mechanics.settings import for_change
from engine.nomic.mechanics.trigger_events import When
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.model.reasons import Why
from engine.nomic.model.rulebook import RULE_LENGTH, Change
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Proposal, Terms, Vote
from engine.nomic.model.tally import awaited
from engine.nomic.play import permissions
from engine.nomic.play.amending import as_proposed, changed_rule, check_change, starts_running
from engine.nomic.play.ballots import fill_pools, void_ballots
from engine.nomic.play.permissions import handles

_ANNOUNCED_AS = {
    "enact": When.RULE_ENACTED,
    "amend": When.RULE_AMENDED,
    "repeal": When.RULE_REPEALED,
    "reinstate": When.RULE_REINSTATED,
    "transmute": When.RULE_TRANSMUTED,
}


@handles(c.Propose, permissions.unpaused, permissions.has_turn, permissions.may_propose)
def propose(move: Move, command: c.Propose) -> None:
    game = move.game
    change = checked_change(game, command.change)
    name, before = f"P{game.drafts + 1}", changed_rule(game, change)[0]
    move.emit(e.Drafted(Proposal(name, command.by.id, change, before, command.message_id, command.thread)))


def _may_edit(game: Game, who: str, proposal: Proposal | None) -> None:
    permissions.in_phase(game, proposal, "debating", "voting", rule=game.cite(108))
    if proposal and proposal.stage == "open" and not awaited(game, proposal):
        raise Refused("every ballot is in, so the proposal can no longer be edited.", game.cite(108))


@handles(c.Edit, permissions.unpaused, permissions.has_turn, about=_may_edit)
def edit(move: Move, command: c.Edit) -> None:
    proposal = meant(move.game, command)
    change = proposal.change
    if change.kind in ("repeal", "transmute"):
        why = f"a proposal to {change.kind} a rule has no wording or mechanics to edit."
        raise Refused(why, move.game.cite(108))
    if command.text is not None:
        text = checked_text(command.text, "the new wording", RULE_LENGTH)
        change = replace(change, text=text, names=command.names)
    if command.mechanics is not None or command.keep_mechanics:
        change = replace(change, mechanics=command.mechanics)
    change = _with_its_wording(checked_change(move.game, change, proposal.change), proposal.change)
    if change != proposal.change:
        void_ballots(move, proposal, "the proposal was edited")
        move.emit(e.Redrafted(proposal.id, change, move.now))


def _with_its_wording(change: Change, draft: Change) -> Change:
    """Mechanics that an edit leaves alone were written for the wording before it."""
    kept = change.mechanics and change.mechanics == draft.mechanics
    matched = (draft.written_for or draft.text) if kept else ""
    return replace(change, written_for="" if matched == change.text else matched)


def checked_change(game: Game, change: Change, draft: Change | None = None) -> Change:
    if change.kind in ("repeal", "transmute"):
        change = Change(change.kind, change.target)
    elif change.text or change.kind != "reinstate":
        change = replace(change, text=checked_text(change.text, "a rule's wording", RULE_LENGTH))
    if change.mechanics:
        check_change(game, replace(change, mechanics=""))  # a change that cannot be made at all says so first
        source, language = as_proposed(change.mechanics, draft, changed_rule(game, change)[0])
        change = replace(change, mechanics=source, language=language)
    check_change(game, change)
    appoints = mechanics_of(changed_rule(game, change)[1]).appoints
    return change if appoints else replace(change, names=None)


def _is_a_draft(game: Game, who: str, proposal: Proposal | None) -> None:
    permissions.in_phase(game, proposal, "debating", rule=game.cite(108))


def _may_withdraw(game: Game, who: str, proposal: Proposal | None) -> None:
    if proposal and proposal.stage == "open":
        raise Refused("a proposal cannot be withdrawn once its vote opens. Vote no instead.", game.cite(105))
    _is_a_draft(game, who, proposal)


@handles(c.Withdraw, permissions.unpaused, permissions.has_turn, about=_may_withdraw)
def withdraw(move: Move, command: c.Withdraw) -> None:
    move.emit(e.Withdrawn(meant(move.game, command).id, Why.WITHDREW(move.game.name(command.by.id))))


@handles(c.OpenVote, permissions.unpaused, permissions.has_turn, about=_is_a_draft)
def call_vote(move: Move, command: c.OpenVote) -> None:
    if command.after:
        opens = move.now + quantities.duration(Node("", command.after))
        move.emit(e.GraceSet(meant(move.game, command).id, opens))
    else:
        open_vote(move, meant(move.game, command))


def open_vote(move: Move, proposal: Proposal) -> None:
    check_change(move.game, proposal.change)
    fill_pools(move)
    game, law = move.game, move.law
    voters = [p for p in game.active if p.id != proposal.author or law.settings.author_vote != "none"]
    voters = voters or game.active  # the last player left must still be able to change the rules
    sources = {name: rules[0].label for (kind, name), rules in law.claims.items() if kind == "setting"}
    terms = Terms(*for_change(proposal.change.kind, law.settings, sources))
    vote = Vote(move.now, tuple(p.id for p in voters), tuple(p.id for p in voters if p.points > 0), terms)
    old, new = changed_rule(game, proposal.change)
    move.emit(e.VoteOpened(proposal.id, None if old and old.number == new.number else new.number, vote))
    fire(move, When.PROPOSAL_OPENED, proposal.author)


def _may_declare(game: Game, who: str, proposal: Proposal | None) -> None:
    if who != game.admin.id:
        raise Refused(f"only the Admin, {game.admin.name}, declares a change in effect.", game.cite(205))
    permissions.in_phase(game, proposal, "declaring", rule=game.cite(205))


@handles(c.Declare, permissions.unpaused, about=_may_declare)
def declare(move: Move, command: c.Declare) -> None:
    proposal = meant(move.game, command)
    change = proposal.change
    try:
        check_change(move.game, change)
    except Refused as refused:
        move.emit(e.Declared(proposal.id, command.by.id, lapsed=str(refused.refusal)))
        return
    old, new = changed_rule(move.game, change, proposal.number)
    new = new if old else replace(new, author=proposal.author)
    move.emit(e.Declared(proposal.id, command.by.id))
    put_in_effect(move, e.RuleChanged(change.kind, new, old, move.now, proposal.id), proposal.author)
    if mechanics_of(new).appoints and (change.names or change.kind in ("enact", "amend")):
        move.emit(e.OfficerNamed("scribe", change.names, f"by {proposal.id}", new.label))
    rule = {"number": new.number, "mutable": new.mutable}
    fire(move, _ANNOUNCED_AS[change.kind], proposal.author, rule=rule)


def put_in_effect(move: Move, changed: e.RuleChanged, author: str) -> None:
    order = move.law.settings.turn_order
    move.emit(changed)
    follow_the_law(move, order)
    if starts_running(changed.before, changed.rule):
        fire(move, When.TOOK_EFFECT, author, only=changed.rule)


def meant(game: Game, command: c.Command) -> Proposal:
    """The proposal that a command is about. Its checks have made sure that there is one."""
    return game.proposals[command.proposal or game.turn.proposal]
