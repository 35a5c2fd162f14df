"""Writing a proposal: its draft, its parts, edits in its grace period (108), and withdrawing it."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.basics import Refused, checked_text
from engine.nomic.interpreter.language import law_of, mechanics_of
from engine.nomic.interpreter.move import Move
from engine.nomic.mechanics.tidying import placed_as_typed
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.model.reasons import Why
from engine.nomic.model.rulebook import RULE_LENGTH, Change
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Part, Proposal
from engine.nomic.model.tally import awaited
from engine.nomic.play import agenda, ballots, permissions, tolls
from engine.nomic.play.amending import (
    as_proposed,
    changed_rule,
    check_change,
    check_parts,
    is_overtaken,
    staged,
)
from engine.nomic.play.permissions import handles
from engine.words import count

PROPOSAL_LENGTH = 20_000  # of all its parts' wording and mechanics


@handles(c.Propose, permissions.unpaused, agenda.may_draft)
def propose(move: Move, command: c.Propose) -> None:
    game = move.game
    agenda.check_subject(game, command.by.id, command.change)
    change = checked_change(game, command.change)
    tolls.take(move, "propose", command.by.id, [change])
    name, before = f"P{game.drafts + 1}", changed_rule(game, change)[0]
    draft = Proposal(
        name, command.by.id, change, before, command.message_id, command.thread, drafted=move.now
    )
    move.emit(e.Drafted(replace(draft, own_thread=move.law.settings.concurrent)))


def checked_change(
    game: Game, change: Change, draft: Change | None = None, *, departs: bool = False
) -> Change:
    if change.kind == "motion":
        raise Refused("A motion is not a rule change. Say “motion” and its words.")
    if change.kind in ("repeal", "transmute"):
        change = Change(change.kind, change.target)
    elif change.text or change.kind != "reinstate":
        change = replace(change, text=checked_text(change.text, "a rule's wording", RULE_LENGTH))
    with placed_as_typed(change.mechanics or ""):
        if change.mechanics:
            # A change that cannot be made at all says so first.
            check_change(game, replace(change, mechanics=""), departs=departs)
            source, language = as_proposed(change.mechanics, draft, changed_rule(game, change)[0])
            change = replace(change, mechanics=source, language=language)
        check_change(game, change, departs=departs)
    appoints = mechanics_of(changed_rule(game, change)[1]).appoints
    return change if appoints else replace(change, names=None)


def _may_edit(game: Game, who: str, proposal: Proposal | None) -> None:
    permissions.proposer(game, who, proposal)
    permissions.in_phase(game, proposal, "debating", "voting", rule=game.cite(108))
    if proposal and proposal.motion:
        raise Refused(f"A motion cannot be edited. Say “withdraw {proposal.id}”, and put another.")
    if proposal and proposal.stage == "open" and not awaited(game, proposal):
        raise Refused("every ballot is in, so the proposal can no longer be edited.", game.cite(108))


@handles(c.Edit, permissions.unpaused, about=_may_edit)
def edit(move: Move, command: c.Edit) -> None:
    game, proposal = move.game, move.game.proposals[command.proposal]
    parts, place = [*proposal.parts], place_of(proposal, command.part)
    old = parts[place]
    change = old.change
    if change.kind in ("repeal", "transmute"):
        raise Refused(
            f"a proposal to {change.kind} a rule has no wording or mechanics to edit.", game.cite(108)
        )
    if command.text is not None:
        text = checked_text(command.text, "the new wording", RULE_LENGTH)
        change = replace(change, text=text, names=command.names)
    if command.mechanics is not None or command.keep_mechanics:
        change = replace(change, mechanics=command.mechanics)
    if is_overtaken(game, old):  # the edit is made in sight of the rule as it now is
        rule = game.rulebook.successor(change.target)
        change, parts[place] = replace(change, target=rule.number), replace(old, before=rule)
    change = _with_its_wording(_checked_after(game, parts[:place], change, old.change), old.change)
    parts[place] = replace(parts[place], change=change)
    if parts[place] == old:
        return
    _check_whole(game, parts)
    ballots.void_ballots(move, proposal, "the proposal was edited")
    if proposal.further or parts[0].before != old.before:
        move.emit(e.Redrawn(proposal.id, tuple(parts), move.now))
    else:
        move.emit(e.Redrafted(proposal.id, change, move.now))


def place_of(proposal: Proposal, part: int) -> int:
    """From 0. A part that is not named must be the only one with words to edit."""
    parts = proposal.parts
    if part and not 0 < part <= len(parts):
        raise Refused(f"{proposal.id} has {count(len(parts), 'part')}.")
    worded = [place for place, each in enumerate(parts) if each.change.kind not in ("repeal", "transmute")]
    if not part and len(worded) > 1:
        why = f"{proposal.id} has {len(parts)} parts, so nothing was done."
        raise Refused(f"{why} Say which, like “edit {proposal.id} part 2 TEXT” or “mechanics part 2 YAML”.")
    return part - 1 if part else next(iter(worded), 0)


def _with_its_wording(change: Change, draft: Change) -> Change:
    """Mechanics that an edit leaves alone were written for the wording before it."""
    kept = change.mechanics and change.mechanics == draft.mechanics
    matched = (draft.written_for or draft.text) if kept else ""
    return replace(change, written_for="" if matched == change.text else matched)


def _checked_after(
    game: Game, earlier: Sequence[Part], change: Change, draft: Change | None = None
) -> Change:
    """A part is checked against the rules as the parts before it would leave them."""
    *_, last = staged(game, [*earlier, Part(change)])
    return replace(checked_change(last.game, last.change, draft), target=change.target)


def _check_whole(game: Game, parts: Sequence[Part]) -> None:
    if len(parts) == 1:
        return
    length = sum(len(part.change.text) + len(part.change.mechanics or "") for part in parts)
    if length > PROPOSAL_LENGTH:
        raise Refused(
            f"A proposal can hold {PROPOSAL_LENGTH:,} characters in all, and this would have {length:,}."
        )
    amended = [part.change.target for part in parts if part.change.kind == "amend"]
    if twice := next((number for number in amended if amended.count(number) > 1), None):
        raise Refused(f"Another part amends rule {twice} already. Edit that part.")
    check_parts([*staged(game, parts)])


def is_a_draft(game: Game, who: str, proposal: Proposal | None) -> None:
    permissions.proposer(game, who, proposal)
    permissions.in_phase(game, proposal, "debating", rule=game.cite(108))


def check_part_count(game: Game, parts: int) -> None:
    law = law_of(game)
    if parts > (most := law.settings.proposal_parts):
        why = f"a proposal can hold {'only one change' if most == 1 else f'at most {most} changes'}."
        raise Refused(
            f"{why} To allow more, adopt “template parts”.", law.source("proposal_parts") or game.cite(202)
        )


def _may_add(game: Game, who: str, proposal: Proposal | None) -> None:
    is_a_draft(game, who, proposal)
    check_part_count(game, len(proposal.parts) + 1 if proposal else 0)


@handles(c.AddPart, permissions.unpaused, about=_may_add)
def add_part(move: Move, command: c.AddPart) -> None:
    game, proposal = move.game, move.game.proposals[command.proposal]
    before = None if command.change.kind == "enact" else game.rulebook[command.change.target]
    parts = (*proposal.parts, Part(_checked_after(game, proposal.parts, command.change), before))
    _check_whole(game, parts)
    if tolls.is_exempt(move, [part.change for part in proposal.parts]):
        tolls.take(move, "propose", command.by.id, [command.change])
    move.emit(e.Redrawn(proposal.id, parts, move.now))


def _may_drop(game: Game, who: str, proposal: Proposal | None) -> None:
    is_a_draft(game, who, proposal)
    if proposal and not proposal.further:
        raise Refused(f"{proposal.id} has only one part. Say “withdraw {proposal.id}” to be rid of it.")


@handles(c.DropPart, permissions.unpaused, about=_may_drop)
def drop_part(move: Move, command: c.DropPart) -> None:
    proposal = move.game.proposals[command.proposal]
    place = place_of(proposal, command.part or -1)
    left = proposal.parts[:place] + proposal.parts[place + 1 :]
    # A draft that the rules have already spoilt may take several drops to mend.
    if not _fault_in(move.game, proposal.parts) and (fault := _fault_in(move.game, left)):
        raise Refused(f"A later part needs that one, so nothing was dropped. {fault}")
    move.emit(e.Redrawn(proposal.id, left, move.now))


def _fault_in(game: Game, parts: Sequence[Part]) -> str:
    try:
        check_parts([*staged(game, parts)])
    except Refused as refused:
        return str(refused.refusal)
    return ""


def _may_withdraw(game: Game, who: str, proposal: Proposal | None) -> None:
    permissions.proposer(game, who, proposal)
    if proposal and proposal.stage == "open":
        # Withdrawing a vote to overrule would use up everyone's one chance of it.
        if not proposal.motion or proposal.motion.dispute:
            raise Refused(
                "a proposal cannot be withdrawn once its vote opens. Vote no instead.", game.cite(105)
            )
    else:
        is_a_draft(game, who, proposal)


@handles(c.Withdraw, permissions.unpaused, about=_may_withdraw)
def withdraw(move: Move, command: c.Withdraw) -> None:
    ballots.withdraw(move, move.game.proposals[command.proposal], Why.WITHDREW(move.game.name(command.by.id)))
