"""A proposal or a motion."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from engine.basics import Person
from engine.nomic.interpreter.language import law_of, reading, vocabulary_of
from engine.nomic.mechanics.english.paragraphs import read_aloud
from engine.nomic.mechanics.structure import Mechanics
from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Rule
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Motion, Part, Proposal
from engine.nomic.play.amending import Staged, is_overtaken, stages_of
from engine.nomic.play.proposals import debate_ends
from engine.nomic.replay.narration import (
    moment,
    title_of,
    title_of_part,
    verdict,
)
from engine.nomic.views.ballot import Count, count_view, source_of
from engine.nomic.views.consequences import consequences, reading_on_arrival
from engine.nomic.views.drift import DriftView, drift_view
from engine.nomic.views.moves import ON_A_PROPOSAL, Moves, moves
from engine.words import clipped, folded, listed


class PartView(Struct, frozen=True):
    """One change."""

    place: int  # from 1
    title: str
    kind: str
    before: str  # the wording that would go
    after: str  # the wording that would stand
    mechanics_change: str
    mechanics: str  # their source, if this gives any
    keeps_mechanics: bool
    has_mechanics: bool  # before or after
    reading: list[str]
    notes: list[str]
    drift: DriftView | None  # of the rule as it would stand

    @property
    def has_words(self) -> bool:
        return self.kind not in ("repeal", "transmute")


class MotionView(Struct, frozen=True):
    kind: str
    text: str
    means: list[str]  # what follows if it carries
    candidates: dict[str, str]


class ProposalView(Struct, frozen=True):
    id: str
    version: int
    title: str
    author: Person
    author_name: str
    stage: str
    outcome: str
    ending: str
    verdict: str  # once it has been counted
    parts: list[PartView]
    motion: MotionView | None
    own_thread: bool
    notes: list[str]  # on the whole of it
    opens: str
    debate: str  # how long the rules keep it from its vote
    count: Count | None
    moves: Moves
    game_over: bool


def proposal_view(game: Game, proposal: Proposal, viewer: str = "") -> ProposalView:
    undecided, motion = proposal.stage != "settled", proposal.motion
    # The turn's card is left alone during a vote, so from then on the ballot has the rules' actions.
    live = game.playing and not game.turn.ended and proposal is game.bound and proposal.outcome != "withdrawn"
    asked = [*ON_A_PROPOSAL * undecided, *[c.Act] * bool(live and proposal.vote)]
    stages: Sequence[Staged | None] = stages_of(game, proposal) if undecided else [None] * len(proposal.parts)
    counted = proposal.vote and proposal.vote.result
    ends = debate_ends(game, proposal) if proposal.stage == "draft" else None
    return ProposalView(
        proposal.id,
        proposal.version,
        title_of(proposal),
        game.players[proposal.author].person,
        f"rule {motion.rule}" if motion and motion.called_by_rule else game.name(proposal.author),
        proposal.stage,
        proposal.outcome,
        str(proposal.ending),
        f"{proposal.id} {verdict(game, proposal)}. {proposal.ending}".strip() if counted else "",
        [_part(game, n, *pair) for n, pair in enumerate(zip(proposal.parts, stages, strict=True), 1)],
        _motion(game, proposal, motion) if motion else None,
        proposal.own_thread,
        notes=[*_notes(game, proposal)] if undecided else [],
        opens=moment(proposal.opens, game) if proposal.opens else "",
        debate=f"Its vote cannot open before {moment(ends, game)}{source_of(game, 'debate_time')}."
        if ends
        else "",
        count=count_view(game, proposal, proposal.vote, viewer) if proposal.vote else None,
        moves=moves(game, viewer, *asked, proposal=proposal.id),
        game_over=not game.playing,
    )


def _part(game: Game, place: int, part: Part, stage: Staged | None) -> PartView:
    change, old = part.change, part.before
    if old and is_overtaken(game, part):
        stage, old = None, game.rulebook.successor(old.number) if stage else old
    mechanics = old.mechanics if old and change.mechanics is None else change.mechanics or ""
    arrives = stage if change.kind != "repeal" else None
    return PartView(
        place,
        title_of_part(part),
        change.kind,
        before=old.text if old and (change.kind == "repeal" or change.text) else "",
        after="" if change.kind == "repeal" else change.text or (old.text if old else ""),
        mechanics_change=_mechanics_change(old, change.kind, mechanics),
        mechanics=change.mechanics or "",
        keeps_mechanics=change.mechanics is None,
        has_mechanics=bool(mechanics or (old and old.mechanics)),
        reading=reading_on_arrival(arrives.game, old, arrives.new)
        if arrives
        else reading(game, old if old and change.mechanics is None else change),
        notes=consequences(stage.game, stage.change, stage.new.number) if stage else [],
        drift=drift_view(arrives.game, arrives.new) if arrives else None,
    )


def _notes(game: Game, proposal: Proposal) -> Iterator[str]:
    for part in proposal.parts:
        if part.before and is_overtaken(game, part):
            yield f"Rule {part.before.label} has changed since this was drafted, so its vote cannot open."
    if others := [other.id for other in rivals(game, proposal)]:
        names = clipped(listed(others), 200)
        yield f"{names} would change the same rule. Whichever takes effect first makes the rest lapse."


def rivals(game: Game, proposal: Proposal) -> list[Proposal]:
    targets = {part.before.number for part in proposal.parts if part.before}
    others = (other for other in game.undecided if other.id != proposal.id) if targets else ()
    return [other for other in others if any(p.before and p.before.number in targets for p in other.parts)]


def _motion(game: Game, proposal: Proposal, motion: Motion) -> MotionView:
    text, follows = proposal.change.text, ["It changes no rule. The result goes into the record."]
    if motion.person:
        follows = [f"{motion.person.name} would be invited, and would start on 0 points."]
    elif motion.dispute:
        text = f"The question: {motion.dispute.text}\nThe ruling: {text}"
        follows = ["The ruling would fall, and the player before that Judge would judge the question anew."]
    elif motion.offer:
        granted = law_of(game).actions.get(motion.offer.action)
        own = Mechanics(actions={motion.offer.action: granted[1]} if granted else {})
        text = f"{game.name(motion.offer.player)} asks, under rule {motion.rule}: {motion.offer.label}."
        follows = read_aloud(own, vocabulary_of(game), law_of(game).usage)
    elif proposal.is_election:
        text, follows = "", ["Whoever gets the most ballots is elected. A tie elects nobody."]
    standing = sorted(game.active, key=lambda player: folded(player.name)) if proposal.is_election else []
    candidates = {player.id: player.name for player in standing}
    return MotionView(motion.kind, text, follows, candidates)


def _mechanics_change(old: Rule | None, kind: str, mechanics: str) -> str:
    had = old.mechanics if old else ""
    if not mechanics and kind == "repeal":
        return "The bot does not enforce this rule."
    if not mechanics and had:
        return "Drops the mechanics, so the players would enforce it."
    if not mechanics:
        return "This rule is for the players to enforce."
    if kind == "repeal":
        return "The bot would stop enforcing this:"
    if kind == "amend" and had == mechanics:
        return "Keeps the mechanics:"
    return "Replaces the mechanics. " * bool(kind == "amend" and had) + "The bot would enforce this:"
