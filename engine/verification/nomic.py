"""Plays a Nomic's sealed moves again, and holds each event to those before it."""

from collections.abc import Sequence
from datetime import datetime
from types import GenericAlias

import msgspec

from engine.basics import Person, concrete
from engine.dice import Rolled
from engine.dice.audit import ExportedGame
from engine.dice.beacon import BEACON, published_at
from engine.nomic.interpreter.awaited_rolls import awaited_round, may_give_up
from engine.nomic.interpreter.language import law_of
from engine.nomic.mechanics.limits import LARGEST_NUMBER
from engine.nomic.mechanics.values import POINTS, Name
from engine.nomic.model import events as e
from engine.nomic.model.reasons import Because, Why
from engine.nomic.model.rulebook import Change
from engine.nomic.model.state import Game
from engine.nomic.model.stored import CASUAL, FOR_POINTS, Counted, Ending, Vote
from engine.nomic.model.tally import boosts_of, elected
from engine.nomic.replay.history import History
from engine.nomic.replay.secrets import SEALING, WITHHELD
from engine.nomic.replay.upcasts import upcast
from engine.nomic.views.export import Nomic, export
from engine.paged import Shelf
from engine.seal import SealedMove
from engine.verification.draws import Draws
from engine.verification.findings import Fault, Report

_EVENTS = msgspec.json.Decoder(GenericAlias(list, (concrete(e.NomicEvent),)))


class NomicReplay:
    opening = SEALING.opening

    def __init__(self, game: ExportedGame, report: Report, shelf: Shelf) -> None:
        self._report, self._shelf = report, shelf
        self._history = History(Game(zone=game.zone))
        self._names: dict[str, str] = {}
        self._draws = Draws(game.moves if isinstance(game.moves, Sequence) else ())
        self._heard = 0  # the beacon's round, in the move that it came in

    def play(self, move: SealedMove, at: datetime) -> None:
        self._history.begin_move()
        self._heard, last = 0, None
        events = _events(move)
        rolls = [event for event in events if isinstance(event, Rolled)]
        for event in events:
            game = self._history.game
            _check(game, event, last, rolls)
            self._follow_beacon(game, event, at)
            self._draws.follow(game, event)
            self._history.add(at, event)
            if isinstance(person := getattr(event, "person", None) or getattr(event, "admin", None), Person):
                self._names[person.id] = person.name
            if isinstance(event, e.GameCreated) and not event.zone:
                if event.number == 1:
                    self._history.game = msgspec.structs.replace(self._history.game, zone=Game().zone)
                else:
                    self._report.unchecked.append("the time zone that it took over from the game before")
            last = event
        if self._heard and self._history.game.ledger.round != self._heard:
            self._report.warnings.append(f"round {self._heard} of the beacon came in, but made no roll.")
        for name, page in self._history.cut():
            self._shelf[name] = page

    def finish(self) -> tuple[Nomic, dict[str, str]]:
        history = self._history.whole(self._shelf.__getitem__)
        game, report = history.game, self._report
        report.checked.append("that the names, scores, values, ballots, outcomes and rules follow from them")
        report.unchecked[:0] = [
            "whether each move was allowed, and whether the rules' mechanics were run rightly",
            "the sentences of the log",
        ]
        if any(p.vote and p.vote.terms.settings.secret_ballots for p in history.proposals()):
            report.unchecked.append(
                "whether secret ballots were counted as cast, which only each voter knows"
            )
        self._draws.finish(game, report)
        if number := awaited_round(game):
            report.warnings.append(f"the game is still waiting for round {number} of the beacon.")
        return export(history), self._names | {key: p.name for key, p in game.players.items()}

    def _follow_beacon(self, game: Game, event: e.NomicEvent, at: datetime) -> None:
        awaited, warn = awaited_round(game), self._report.warnings.append
        match event:
            case e.RollAwaited(wait=wait) if awaited and wait.round != awaited:
                raise Fault(f"round {awaited} of the beacon was given up for another.")
            case e.RollAwaited(wait=wait) if wait.round and not awaited and published_at(wait.round) <= at:
                raise Fault(f"round {wait.round} of the beacon was chosen when it was already out.")
            case e.WaitEnded():
                self._heard = awaited
                if event.early:
                    warn(f"the bot's clock was behind, so round {awaited} may have been out already.")
            case e.GameEnded(ending) if awaited:
                if ending.winners or not may_give_up(game, at):
                    raise Fault(f"the game is ended to get out of round {awaited} of the beacon.")
                warn(f"the game was ended while it waited for round {awaited} of the beacon.")
            case Rolled() if event.purpose != CASUAL:
                if awaited or (event.round and event.round != self._heard):
                    raise Fault(
                        f"roll {event.n} is not from the round of the beacon that the game waited for."
                    )
                if not event.round and law_of(game).settings.dice_room == BEACON:
                    warn(f"roll {event.n} is not the beacon's, though the rules asked for the beacon.")


def _events(move: SealedMove) -> list[e.NomicEvent]:
    plain = [upcast(move.format, dict(event)) for event in move.events]
    for event in plain:
        if event["event"] == "BallotCast" and event.get("secret") and event["ballot"]["side"] == WITHHELD:
            event["ballot"] = event["ballot"] | {"side": "abstain"}  # nothing reads it before the count
    events: list[e.NomicEvent] = _EVENTS.decode(msgspec.json.encode(plain))
    return events


def _check(game: Game, event: e.NomicEvent, last: e.NomicEvent | None, rolls: list[Rolled]) -> None:
    """`rolls` are those of this move."""
    match event:
        case e.ValueChanged():
            _check_value(game, event, last)
        case e.ThingsMade() | e.ThingChanged() | e.ThingDestroyed():
            _check_thing(game, event)
        case e.PoolFilled(rolled=True, kept_under=None):
            own = [roll.total for roll in game.turn.pool_rolls if roll.player == event.player]
            if not own or event.votes != max(0, own[-1]):
                raise Fault(
                    f"{game.name(event.player)} gets {event.votes:,} votes, which is not what they rolled."
                )
        case e.VoteOpened(vote=Vote(pools=dict(pools))):
            totals = {roll.player: roll.total for roll in rolls if roll.action.endswith(f" {event.id}")}
            for voter, pool in pools.items():
                if pool.rolled and pool.size != max(0, totals.get(voter, 0)):
                    raise Fault(f"{game.name(voter)}'s pool on {event.id} is not what they rolled.")
        case e.VoteClosed():
            _check_count(game, event)
        case e.RuleChanged():
            _check_rule(game, event)
        case e.GameEnded(Ending(winners, Because(Why.REACHED_THE_TARGET.name, (int(points), int(target))))):
            for winner in winners:
                if not game.players[winner].points == points >= target:
                    raise Fault(f"{game.name(winner)} wins on points without having reached {target:,}.")


def _check_value(game: Game, event: e.ValueChanged, last: e.NomicEvent | None) -> None:
    whose, held = (
        game.name(event.player) if event.player else "the game",
        game.held(event.player, event.value),
    )
    if event.before != held and (game.started or event.before is not None):  # an import sets values outright
        raise Fault(f"{whose}'s {event.value.word} changes from {event.before}, but stood at {held}.")
    if not (isinstance(last, Rolled) and last.purpose == FOR_POINTS and FOR_POINTS not in game.uses):
        return
    # A change that a floor has cut short says so.
    is_the_gain = (event.player, event.value) == (last.player, POINTS) and last.total > 0 and not event.why
    if is_the_gain and isinstance(held, int) and event.after != min(held + last.total, LARGEST_NUMBER):
        raise Fault(f"{whose} rolled {last.total:,}, but goes from {held:,} points to {event.after}.")


def _check_thing(game: Game, event: e.ThingsMade | e.ThingChanged | e.ThingDestroyed) -> None:
    things = game.world.things
    if isinstance(event, e.ThingsMade):
        for number, thing in enumerate(event.things, game.world.made + 1):
            if thing.id != f"#{number}":
                raise Fault(f"thing {thing.id} is made, but the next is #{number}.")
    elif isinstance(event, e.ThingDestroyed):
        if event.thing != things.get(event.thing.id):
            raise Fault(f"thing {event.thing.id} is destroyed, but not as it stood.")
    elif event.before != (held := game.shown(event.thing, Name(event.word, things[event.thing].kind))):
        was, stood = (game.pointed_at(each) if event.link else each for each in (event.before, held))
        raise Fault(f"the {event.word} of thing {event.thing} changes from {was}, but stood at {stood}.")


def _check_count(game: Game, event: e.VoteClosed) -> None:
    vote, count = game.proposals[event.id].vote, event.tally
    assert vote
    if sorted(each.player for each in count.ballots) != sorted(vote.ballots):
        raise Fault(f"the ballots counted on {event.id} are not those that were cast.")
    for counted in count.ballots:
        if not _is_as_cast(game, vote, counted):
            raise Fault(f"{game.name(counted.player)}'s ballot on {event.id} is not counted as it was cast.")
    yes, no = (sum(each.weight for each in count.ballots if each.side == side) for side in ("yes", "no"))
    if (count.yes, count.no) != (yes, no):
        raise Fault(f"the ballots on {event.id} come to {yes:,}–{no:,}, not {count.yes:,}–{count.no:,}.")
    if game.proposals[event.id].is_election:
        if (count.elected, count.adopted) != (winner := elected(count.ballots), bool(winner)):
            raise Fault(f"the result of {event.id} does not follow from its ballots.")
        return
    if count.why or count.overturned_by:  # format 1 has no total, and a rule may overrule the count
        return
    settings = vote.terms.settings
    quorate = not settings.quorum or settings.quorum.met(len(count.ballots), count.entitled)
    of_those_cast = settings.majority_of != "entitled" and settings.abstentions != "against"
    total = yes + no if of_those_cast else max(count.total, yes + no)
    if count.adopted != (quorate and not count.expired and settings.threshold.met(yes, total)):
        outcome = "adopted" if count.adopted else "rejected"
        raise Fault(f"{event.id} is {outcome}, which does not follow from {yes:,} of {total:,} in favour.")


def _is_as_cast(game: Game, vote: Vote, counted: Counted) -> bool:
    cast, settings = vote.ballots[counted.player], vote.terms.settings
    if not settings.secret_ballots and (counted.side, counted.choice) != (cast.side, cast.choice):
        return False
    if counted.side == "abstain" or boosts_of(vote, game.players[counted.player]):
        return True
    weight = min(cast.votes + cast.bought, LARGEST_NUMBER)
    # Heads are also counted when the rules have left nobody a vote.
    return counted.weight == (1 if settings.count_by == "heads" else weight) or (weight, counted.weight) == (
        0,
        1,
    )


def _check_rule(game: Game, event: e.RuleChanged) -> None:
    rule, before = event.rule, event.before
    if before and before != game.rulebook.get(before.number):
        raise Fault(f"rule {before.label} is changed from a wording that it did not have.")
    if not event.proposal:
        return
    proposal = game.proposals[event.proposal]
    if proposal.outcome != "adopted":
        raise Fault(f"rule {rule.label} is changed by {proposal.id}, which was not adopted.")
    if not any(_gives(game, part.change, event) for part in proposal.parts):
        raise Fault(f"rule {rule.label} does not read as {proposal.id} was adopted.")


def _gives(game: Game, change: Change, event: e.RuleChanged) -> bool:
    rule, before = event.rule, event.before
    if change.kind != event.how or (before and game.rulebook.successor(change.target) != before):
        return False
    text, mechanics = (before.text, before.mechanics) if before else ("", "")
    if change.kind not in ("repeal", "transmute"):
        text, mechanics = change.text or text, mechanics if change.mechanics is None else change.mechanics
    return (rule.text, rule.mechanics) == (text, mechanics)
