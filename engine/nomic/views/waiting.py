"""What a game can be waiting on: a player's move, a request, a dispute, or a roll in the dice room."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec import Struct

from engine.basics import Person, Refusal
from engine.dice import ChainDice, Rolled, Spec
from engine.nomic.interpreter.language import law_of, vocabulary_of
from engine.nomic.mechanics.english.nouns import amount_of, noun
from engine.nomic.mechanics.english.paragraphs import read_aloud
from engine.nomic.mechanics.structure import Mechanics
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.model.state import Game
from engine.nomic.model.stored import AwaitedRoll, Dispute, Offer
from engine.nomic.play import permissions
from engine.nomic.play.actions import when_it_lapses
from engine.nomic.play.decide import decide
from engine.nomic.play.names import claimants, held_for
from engine.nomic.play.waiting import Need, needs
from engine.nomic.replay.evolve import narrate
from engine.words import listed

NeedView = Need  # already in words

_VOTES_NAMED = 8
_ALSO_TOLD = e.Boosted | e.StatusChanged | e.Reordered | e.RuleChanged | e.ProposalWaived
_OF_THINGS = e.ThingsMade | e.ThingChanged | e.ThingDestroyed


class OfferView(Struct, frozen=True):
    id: int
    label: str
    rule: str
    asker: str
    approver: Person
    effects: list[str]  # what approving it would do; empty once it is closed
    lapses: str


class ClaimView(Struct, frozen=True):
    """A newcomer who may be the person that a seat is held for."""

    player: Person
    seat: str
    held_for: str


class DisputeView(Struct, frozen=True):
    number: int
    text: str
    raiser: str
    judge: Person
    stuck: str  # the name of the player who, the Judge finds, cannot complete a turn
    finding: str
    is_final: bool
    may_overrule: bool
    overruled: list[str]  # the Judges before this one


class AwaitedRollView(Struct, frozen=True):
    code: str
    room: str
    dice: Spec
    purpose: str
    trouble: str
    rollers: list[Person]
    round: int


def need_views(game: Game) -> list[NeedView]:
    """With several votes open, each person is told once of all that they owe."""
    found = needs(game)
    if not any(need.proposal for need in found):
        return found
    owed: dict[Person, list[Need]] = {}
    for need in found:
        for person in need.people:
            owed.setdefault(person, []).append(need)
    alike: dict[str, list[Person]] = {}
    for person, own in owed.items():
        votes = [need.proposal.id for need in own if need.proposal]
        votes[_VOTES_NAMED:] = [f"{len(votes) - _VOTES_NAMED} more"] * (len(votes) > _VOTES_NAMED)
        errands = [f"vote on {listed(votes)}"] * bool(votes) + [
            need.what for need in own if not need.proposal
        ]
        alike.setdefault(", and to ".join(errands[:_VOTES_NAMED]), []).append(person)
    return [Need(found[-1].stage, tuple(people), what) for what, people in alike.items()]


def points_roll_due_or_made(game: Game) -> bool:
    due = any(need.stage.what == "roll" for need in needs(game))
    return due or any(isinstance(told.event, Rolled) and told.while_rolling for told in game.turn.story)


def offer_view(game: Game, offer: Offer) -> OfferView:
    lapses = when_it_lapses(offer, f"turn {game.turn.number}")
    effects = _foreseen(game, offer) if offer in game.offers else []
    asker = game.name(offer.player)
    return OfferView(offer.id, offer.label, offer.rule, asker, offer.approver, effects, lapses)


def _foreseen(game: Game, offer: Offer) -> list[str]:
    """Tries the approval on a copy. Where dice would decide, only the rule's terms can be given."""
    approval = c.AnswerOffer(True, offer.id, by=offer.approver)
    events = decide(game, approval, ChainDice(bytes(32), "foresight"), game.players[offer.player].acted)
    events = [] if isinstance(events, Refusal) else _of_approval(events, offer)
    certain = not any(isinstance(event, Rolled | e.RollAwaited | e.RuleFailed) for event in events)
    certain &= not law_of(game).secrecy.exists  # what would happen may hang on a secret
    effects = effects_of(game, events, offer) if certain else []
    later = any(isinstance(event, e.PutOff) for event in events)
    if (later or not effects) and (granted := law_of(game).actions.get(offer.action)):
        effects += read_aloud(
            Mechanics(actions={offer.action: granted[1]}), vocabulary_of(game), law_of(game).usage
        )
    return effects


def effects_of(game: Game, events: Sequence[e.NomicEvent], offer: Offer) -> list[str]:
    """Who gains and who loses by an approval, and what else it does to a player."""
    lines = []
    for event in _of_approval(events, offer):
        if isinstance(event, e.ValueChanged) and event.before is not None and not event.quiet:
            who = game.name(event.player) if event.player else "The game"
            if isinstance(event.before, int) and isinstance(event.after, int):
                change = event.after - event.before
                amount = amount_of(abs(change), event.value.word)
                lines.append(f"{who} {'gains' if change > 0 else 'loses'} {amount}.")
            else:
                after = game.pointed_at(event.after) if event.link else event.after
                lines.append(f"{who}'s {noun(event.value.word)} becomes “{after}”.")
        elif isinstance(event, _ALSO_TOLD | _OF_THINGS) and (line := narrate(event, game)):
            lines.append(line.text)
    return lines


def _of_approval(events: Sequence[e.NomicEvent], offer: Offer) -> list[e.NomicEvent]:
    closing = e.OfferClosed(offer, "approved")
    following = events[events.index(closing) :] if closing in events else []
    return [*takewhile(lambda event: not isinstance(event, e.TurnDone | e.TurnEnded), following)]


def claim_views(game: Game) -> list[ClaimView]:
    found = [] if game.ending else claimants(game)
    return [ClaimView(player.person, seat.seat, held_for(game, seat)) for player, seat in found]


def dispute_view(game: Game, dispute: Dispute) -> DisputeView:
    raiser, stuck = game.name(dispute.by), dispute.stuck and game.name(dispute.stuck)
    latest = game.last_ruling and game.last_ruling.dispute.number == dispute.number
    may_overrule = bool(latest) and any(permissions.may(game, c.Overrule, key) for key in game.players)
    appeal = not law_of(game).settings.overrule, may_overrule, [*map(game.name, dispute.overruled)]
    return DisputeView(dispute.number, dispute.text, raiser, dispute.judge, stuck, dispute.finding, *appeal)


def awaited_roll_view(game: Game, wait: AwaitedRoll) -> AwaitedRollView:
    rollers = [game.players[wait.player].person] if game.is_active(wait.player) else []
    return AwaitedRollView(wait.code, wait.room, wait.dice, wait.purpose, wait.trouble, rollers, wait.round)
