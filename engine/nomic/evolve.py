"""Folds events into a game. It never consults a rule, the dice or the clock, so old games replay the same."""

from collections.abc import Callable
from typing import Any, TypeVar, get_args, get_type_hints

from msgspec.structs import replace

from engine import dice
from engine.basics import Person
from engine.nomic import events as e
from engine.nomic.narration import happening
from engine.nomic.rulebook import Rulebook
from engine.nomic.state import Game, Player, Turn, Waiting

LINES_OF_A_STORY = 20

_TURN_FLAGS = {
    e.TurnOpened: "opened",
    e.ProposalWaived: "waived",
    e.TurnExpired: "expired",
    e.TurnDone: "done",
    e.TurnEnded: "ended",
}

Fold = TypeVar("Fold", bound=Callable[[Game, Any], Game])
_FOLDS: dict[type, Callable[[Game, Any], Game]] = {}


def evolve(game: Game, event: e.NomicEvent) -> Game:
    after = _FOLDS[type(event)](game, event)
    if line := happening(event, after):
        after = _turn(after, story=(*after.turn.story[1 - LINES_OF_A_STORY :], line))
    return replace(after, revision=game.revision + 1)


def _folds(fold: Fold) -> Fold:
    """Registers a fold for the event types in its signature."""
    hint = get_type_hints(fold)["event"]
    _FOLDS.update(dict.fromkeys(get_args(hint) or [hint], fold))
    return fold


def _player(game: Game, key: str, **fields: Any) -> Game:
    return replace(game, players=game.players | {key: replace(game.players[key], **fields)})


def _turn(game: Game, **fields: Any) -> Game:
    return replace(game, turn=replace(game.turn, **fields))


def _proposal(game: Game, **fields: Any) -> Game:
    assert game.turn.proposal
    return _turn(game, proposal=replace(game.turn.proposal, **fields))


def _vote(game: Game, **fields: Any) -> Game:
    proposal = game.turn.proposal
    return _proposal(game, vote=replace(proposal.vote, **fields)) if proposal and proposal.vote else game


def _uninvited(game: Game, person: Person) -> Game:
    return replace(game, invited=tuple(other for other in game.invited if other.id != person.id))


@_folds
def _dice(game: Game, event: dice.DiceEvent) -> Game:
    if isinstance(event, dice.Rolled) and event.purpose == "votes":
        game = _turn(game, pool_rolls=(*game.turn.pool_rolls, event))
    return replace(game, ledger=dice.evolve(game.ledger, event))


@_folds
def _only_told(game: Game, event: e.Announced | e.FellBack) -> Game:
    return game


@_folds
def _set_up(game: Game, event: e.GameCreated | e.RulesLoaded | e.ReadingChosen | e.GameStarted) -> Game:
    match event:
        case e.GameCreated():
            officers: Any = {"admin": event.admin}
            return Game(event.id, event.number, officers=officers, zone=game.zone, reminders=game.reminders)
        case e.RulesLoaded():
            rules = sorted(event.rules, key=lambda rule: rule.number)
            book = Rulebook(
                tuple(rule for rule in rules if rule.in_force),
                {rule.number: rule for rule in rules if not rule.in_force},
                event.numbers,
                edition=max((rule.modified for rule in rules), default=0),
            )
            imported = bool(event.imported_by)
            return replace(game, rulebook=book, imported=imported, first_turn=event.first_turn, values={})
        case e.ReadingChosen():
            return replace(game, rulebook=game.rulebook.with_rule(event.rule))
        case e.GameStarted():
            return replace(game, started=event.at, first_edition=game.rulebook.edition)


@_folds
def _offices(game: Game, event: e.OfficerNamed | e.Configured) -> Game:
    if isinstance(event, e.Configured):
        fields = ("standing_declaration", "zone", "reminders", "fallbacks")
        return replace(game, **{name: new for name in fields if (new := getattr(event, name)) is not None})
    officers = dict(game.officers)
    if event.office == "admin" and game.started:
        officers.setdefault("scribe", game.admin)  # handing on one office does not hand on the other
    if event.person:
        officers[event.office] = event.person
    elif event.office == "deputy":
        officers.pop("deputy", None)
    vacant = event.person is None if event.office == "scribe" else game.scribe_vacant
    return replace(game, officers=officers, scribe_vacant=vacant)


@_folds
def _roster(game: Game, event: e.Joined | e.Unseated | e.SeatBound | e.Reordered) -> Game:
    match event:
        case e.Joined(person=person):
            player = Player(person, event.status, event.seat, acted=event.at)
            players = game.players | {person.id: player}
            return replace(_uninvited(game, person), players=players, queue=(*game.queue, person.id))
        case e.Unseated():
            players = {key: player for key, player in game.players.items() if key != event.player}
            return replace(game, players=players, queue=tuple(key for key in game.queue if key in players))
        case e.SeatBound(person=person):
            bound = _player(game, event.player, person=person).players.values()
            queue = tuple(person.id if key == event.player else key for key in game.queue)
            return replace(
                _uninvited(game, person), players={player.id: player for player in bound}, queue=queue
            )
        case e.Reordered():
            return replace(game, queue=event.queue)


@_folds
def _people(game: Game, event: e.Renamed | e.StatusChanged | e.Acted | e.PoolFilled | e.Boosted) -> Game:
    match event:
        case e.Renamed():
            return _player(game, event.player, nick=event.nick)
        case e.StatusChanged():
            return _player(game, event.player, status=event.status, since_edition=game.rulebook.edition)
        case e.Acted():
            return _player(game, event.player, acted=event.at)
        case e.PoolFilled(votes=votes):
            source, turn = event.source, game.turn.number
            return _player(game, event.player, votes=votes, pool=votes, pool_source=source, pool_turn=turn)
        case e.Boosted():
            return _player(game, event.player, boosts=(*game.players[event.player].boosts, event.boost))


@_folds
def _value(game: Game, event: e.ValueChanged) -> Game:
    if not event.player:
        return replace(game, values=game.values | {event.name: event.after})
    if event.name in ("points", "votes"):
        return _player(game, event.player, **{event.name: event.after})
    return _player(game, event.player, values=game.players[event.player].values | {event.name: event.after})


@_folds
def _turns(
    game: Game, event: e.TurnOpened | e.ProposalWaived | e.TurnExpired | e.TurnDone | e.TurnEnded
) -> Game:
    return _turn(game, **{_TURN_FLAGS[type(event)]: True})


@_folds
def _turn_started(game: Game, event: e.TurnStarted) -> Game:
    had = game.turn.had_turn if event.round == game.turn.round else ()
    had_turn = tuple(dict.fromkeys((*had, event.player)))
    past = game.queue.index(event.player) + 1
    return replace(
        game,
        turn=Turn(
            event.number, event.round, event.player, event.at, had_turn, starts_round=not had, ended=False
        ),
        queue=game.queue[past:] + game.queue[:past],
        players={key: replace(player, bought=0) for key, player in game.players.items()},
    )


@_folds
def _drafts(game: Game, event: e.Drafted | e.Redrafted | e.GraceSet | e.Withdrawn | e.Declared) -> Game:
    match event:
        case e.Drafted():
            return _turn(replace(game, proposals=game.proposals + 1), proposal=event.proposal, drafted=True)
        case e.Redrafted():
            assert game.turn.proposal
            version = game.turn.proposal.version + 1
            return _vote(_proposal(game, change=event.change, version=version), opened=event.at)
        case e.GraceSet():
            return _proposal(game, opens=event.until)
        case e.Withdrawn():
            return _proposal(game, stage="settled", outcome="withdrawn", ending=event.why, opens=None)
        case e.Declared():
            return _proposal(game, stage="settled", ending=event.lapsed)


@_folds
def _votes(game: Game, event: e.VoteOpened | e.BallotCast | e.BallotDropped | e.VoteClosed) -> Game:
    proposal = game.turn.proposal
    assert proposal
    author = game.players[proposal.author]
    if isinstance(event, e.VoteOpened):
        if event.number is not None:
            game = replace(
                game, rulebook=replace(game.rulebook, numbers=game.rulebook.numbers.using(event.number))
            )
        game = _player(game, author.id, proposals=author.proposals + 1)
        return _proposal(game, stage="open", number=event.number, opens=None, vote=event.vote)
    if isinstance(event, e.VoteClosed):
        adopted = event.tally.adopted
        game = _player(_vote(game, result=event.tally), author.id, adopted=author.adopted + adopted)
        game = replace(
            game, players={key: replace(player, boosts=()) for key, player in game.players.items()}
        )
        if adopted:
            return _proposal(game, stage="adopted", outcome="adopted")
        return _proposal(game, stage="settled", outcome="rejected")
    assert proposal.vote
    ballots = dict(proposal.vote.ballots)
    player = game.players[event.ballot.player if isinstance(event, e.BallotCast) else event.player]
    votes, bought = player.votes, player.bought
    if old := ballots.pop(player.id, None):
        votes, bought = votes + old.votes, bought - old.bought
    if isinstance(event, e.BallotCast):
        ballots[player.id] = event.ballot
        votes, bought = votes - event.ballot.votes, bought + event.ballot.bought
    return _player(_vote(game, ballots=ballots), player.id, votes=votes, bought=bought)


@_folds
def _rule(game: Game, event: e.RuleChanged) -> Game:
    book, rule, before = game.rulebook, event.rule, event.before
    if before and before.number != rule.number:
        book = book.with_rule(replace(before, in_force=False, moved_to=rule.number))
    book = replace(book.with_rule(rule), enacted=book.enacted + (event.how == "enact"))
    if before and before.in_force == rule.in_force and before.mechanics == rule.mechanics:
        # The same mechanics run on, perhaps under a new number.
        old, new = f"{before.number}/", f"{rule.number}/"
        clocks = {
            new + key.removeprefix(old) if key.startswith(old) else key: at for key, at in game.clocks.items()
        }
        pending = tuple(replace(p, rule=rule.number) if p.rule == before.number else p for p in game.pending)
        return replace(game, rulebook=book, clocks=clocks, pending=pending)
    clocks = {key: at for key, at in game.clocks.items() if not key.startswith(f"{rule.number}/")}
    if rule.in_force and rule.mechanics:
        clocks[f"{rule.number}/"] = event.at
    faults = {label: why for label, why in game.faults.items() if not before or label != before.label}
    pending = tuple(p for p in game.pending if p.rule != rule.number)
    return replace(game, rulebook=book, clocks=clocks, pending=pending, faults=faults)


@_folds
def _mechanics(game: Game, event: e.PutOff | e.CameDue | e.ClockStruck | e.RuleFailed | e.WinClaimed) -> Game:
    match event:
        case e.PutOff():
            return replace(game, pending=(*game.pending, event.pending))
        case e.CameDue():
            return replace(game, pending=tuple(p for p in game.pending if p.id != event.id))
        case e.ClockStruck():
            return replace(game, clocks=game.clocks | {event.key: event.at})
        case e.RuleFailed():
            return replace(game, faults=game.faults | {event.rule: event.why})
        case e.WinClaimed():
            return replace(game, claim=event.ending)


@_folds
def _actions(game: Game, event: e.ActionTaken | e.Offered | e.OfferClosed) -> Game:
    match event:
        case e.ActionTaken():
            return replace(game, uses=game.uses | {f"{event.action}/{event.player}": event.use})
        case e.Offered():
            return replace(game, offers=(*game.offers, event.offer))
        case e.OfferClosed():
            return replace(game, offers=tuple(offer for offer in game.offers if offer.id != event.offer.id))


@_folds
def _invitations(game: Game, event: e.Invited | e.InvitationAgreed | e.InvitationSettled) -> Game:
    if isinstance(event, e.Invited):
        return _turn(game, invitation=event.invitation)
    invitation = game.turn.invitation
    assert invitation
    if isinstance(event, e.InvitationAgreed):
        return _turn(game, invitation=replace(invitation, agreed=(*invitation.agreed, event.player)))
    if event.passed and event.person.id not in game.players:
        game = replace(game, invited=(*game.invited, event.person))
    return _turn(game, invitation=replace(invitation, passed=event.passed, ending=event.why))


@_folds
def _declined(game: Game, event: e.InvitationDeclined) -> Game:
    return _uninvited(game, event.person)


@_folds
def _disputes(game: Game, event: e.Disputed | e.Ruled) -> Game:
    if isinstance(event, e.Disputed):
        return replace(game, dispute=event.dispute, disputes=event.dispute.number)
    # The turn's clocks stood still while it was paused, and nobody was idle for want of a move.
    raised, paused = event.dispute.raised, event.paused
    players = {key: replace(p, acted=min(p.acted, raised) + paused) for key, p in game.players.items()}
    clocks = {key: at + paused if key.count("/") > 1 else at for key, at in game.clocks.items()}
    game = replace(game, players=players, clocks=clocks)
    game = _turn(replace(game, dispute=None), started=game.turn.started + event.paused)
    proposal = game.turn.proposal
    if proposal and proposal.opens:
        return _proposal(game, opens=proposal.opens + event.paused)
    return _vote(game, opened=proposal.vote.opened + event.paused) if proposal and proposal.vote else game


@_folds
def _waits(
    game: Game,
    event: e.WaitingBegan | e.Reminded | e.ReminderPutOff | e.RollAwaited | e.WaitEnded | e.GameEnded,
) -> Game:
    match event:
        case e.WaitingBegan():
            return replace(game, waiting=Waiting(event.stage, event.at, last=event.at))
        case e.Reminded():
            return replace(
                game, waiting=replace(game.waiting, reminded=game.waiting.reminded + 1, last=event.at)
            )
        case e.ReminderPutOff():
            return replace(game, waiting=replace(game.waiting, not_before=event.until))
        case e.RollAwaited():
            return replace(game, wait=event.wait)
        case e.WaitEnded():
            return replace(game, wait=None)
        case e.GameEnded():
            return replace(game, ending=event.ending, dispute=None, wait=None)
