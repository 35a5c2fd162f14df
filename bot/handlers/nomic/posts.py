"""What each move asks the channel to show. A turn is one thread, whose cards are updated in place."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from typing import Any

from bot.handlers.nomic.clashes import clash_posts
from bot.handlers.nomic.keys import thread_key
from bot.handlers.nomic.proposal_posts import board_posts, proposal_posts, retired_board, update_posts
from cards.dice import casual_card
from cards.elements import Card, notice
from cards.nomic import notices, overview
from cards.nomic.chart import with_chart
from cards.post import Hindsight, Post
from engine.basics import Person
from engine.dice import Anchored, Rolled, Salted
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.model.reasons import Because, Why
from engine.nomic.model.state import Game
from engine.nomic.model.stored import CASUAL, Proposal
from engine.nomic.model.tally import awaited
from engine.nomic.replay.evolve import evolve, narrate
from engine.nomic.replay.history import History
from engine.nomic.replay.narration import aside
from engine.nomic.views import overview as views
from engine.nomic.views import waiting
from engine.nomic.views.moves import moves
from engine.nomic.views.scores import scores_view

# A vote is the busiest time in a channel, so these leave the turn's own card alone.
_BALLOT_ONLY = (e.BallotCast, e.VoteClosed, e.Acted, e.WaitingBegan)
_UNSEEN = (
    e.Acted,
    e.Introduced,
    e.WaitingBegan,
    e.Reminded,
    e.ReminderPutOff,
    e.ClockStruck,
    Salted,
    e.SecretsChanged,
)
_NOTICED = e.StatusChanged | e.OfficerNamed | e.Configured | e.SeatBound | e.TurnExpired
_SETTLES = e.VoteClosed | e.Withdrawn | e.Declared
_EDITS = e.Redrafted | e.Redrawn
_ADJUSTABLE = e.ValueChanged | e.ThingChanged | e.ThingsMade | e.ThingDestroyed
_FOR_THE_JUDGE = e.RuleFailed | e.FellBack
_NOW = {
    "active": "you are playing.",
    "away": "your turns and votes are skipped. Press the button, or say “back” to play again.",
    "inactive": "you are out of the game.",
}


def posts(before: Game, events: Sequence[e.NomicEvent], after: Game) -> Iterator[Post]:
    if after.ending and not before.ending:
        yield from _left_open(before)
    yield from retired_board(before, after)
    # A new turn or draft clears away the settled proposals, so what came before it is drawn as it stood.
    game, start = before, 0
    for index, event in enumerate(events):
        follows_a_vote = isinstance(event, e.Drafted) and any(
            isinstance(x, _SETTLES) for x in events[start:index]
        )
        if (isinstance(event, e.TurnStarted) and index > start) or follows_a_vote:
            game = reduce(evolve, events[start:index], game)
            yield from _Stretch(game, events[start:index]).posts()
            start = index
    yield from _Stretch(after, events[start:]).posts()
    yield from _overruling(before, after)
    yield from _claims(before, after)
    yield from clash_posts(before, after, thread_key(after))
    if before.ending and before.id != after.id:
        draw = partial(overview.ending_card, views.ending_view(before), latest=False)
        yield Post(f"{before.id}/end", draw, update_only=True)


class _Stretch:
    """Events within one thread, and the game as they leave it."""

    def __init__(self, game: Game, events: Sequence[e.NomicEvent]) -> None:
        self.game, self.events = game, events
        self.thread = thread_key(game)
        self.moves = moves(game, "")

    def posts(self) -> Iterator[Post]:
        game = self.game
        play = (event for event in self.events if not (isinstance(event, Rolled) and event.purpose == CASUAL))
        seen = [event for event in play if not isinstance(event, _UNSEEN)]
        if not game.turn.number:
            yield Post(self.thread, lambda: overview.lobby_card(views.lobby_view(game)))
        elif seen:
            if game.has_turns and not all(map(self._is_ballot_only, seen)):
                yield Post(self.thread, lambda: overview.turn_card(views.turn_view(game)), fleeting=True)
            yield from self._votes()
        yield from self._notice()
        for index, event in enumerate(self.events):
            yield from self._of_event(event, f"note {game.revision}.{index}")
        yield from self._resumption()
        if seen and game.turn.player and game.phase in ("rolling", "over"):
            key, idle = f"turn {game.turn.number} roll", not waiting.points_roll_due_or_made(game)
            manner = {"update_only": idle, "fleeting": True}
            yield self._reply(key, lambda: overview.roll_card(views.turn_view(game)), **manner)
        if any(isinstance(event, e.GameEnded) for event in self.events):
            chart = Hindsight(game.number, _charted)
            yield Post(
                f"{game.id}/end", lambda: overview.ending_card(views.ending_view(game)), hindsight=chart
            )

    def _is_ballot_only(self, event: e.NomicEvent) -> bool:
        frees_a_place = isinstance(event, e.VoteClosed) and self.game.proposals[event.id].own_thread
        return isinstance(event, _BALLOT_ONLY) and not frees_a_place

    def _reply(self, key: str, draw: Callable[[], Card], **manner: Any) -> Post:
        return Post(f"{self.game.id}/{key}", draw, self.thread, **manner)

    def _resumption(self) -> Iterator[Post]:
        """After an interruption, the card to act on is far up the thread, and an update may notify nobody."""
        game = self.game
        ruled = any(isinstance(event, e.Ruled) for event in self.events)
        settled = any(isinstance(event, e.InvitationSettled | e.WaitEnded) for event in self.events)
        freed = settled and not game.awaited_roll and game.phase == "proposing"
        ended = (game.proposals[event.id].motion for event in self.events if isinstance(event, e.VoteClosed))
        upheld = any(motion and motion.dispute for motion in ended) and game.has_turns and not game.dispute
        if (ruled or freed or upheld) and (awaiting := waiting.need_views(game)):
            draw = partial(notices.prompt_card, awaiting, "play goes on, and")
            yield self._reply(f"resume {game.revision}", draw, fleeting=True)

    def _votes(self) -> Iterator[Post]:
        game, reply = self.game, self._reply
        if game.turn.invitation:
            key = f"turn {game.turn.number} invitation"
            yield reply(key, lambda: notices.invitation_card(views.invitation_view(game)), fleeting=True)
        yield from board_posts(game)
        yield from proposal_posts(game, self.events)

    def _of_event(self, event: e.NomicEvent, unique: str) -> Iterator[Post]:
        game, reply, legal = self.game, self._reply, self.moves
        match event:
            case e.RuleChanged():
                yield from update_posts(game, self.events, f"{game.id}/{unique}", event)
            case e.Welcomed(person=person):
                yield reply(_invitee_key(game, person), partial(notices.invitee_card, person, legal))
            case e.InvitationSettled(passed=True, person=person) | e.InvitationDeclined(person=person):
                answer = "declined the invitation." if isinstance(event, e.InvitationDeclined) else ""
                key = _invitee_key(game, person, just_declined=bool(answer))
                yield reply(key, partial(notices.invitee_card, person, legal, answer))
            case e.StatusChanged(status="active", player=player) if game.players[player].seat:
                person = game.players[player].person
                draw = partial(notices.invitee_card, person, legal, "has joined.")
                yield reply(_invitee_key(game, person), draw, update_only=True)
            case e.Joined(person=person, status="active") if game.turn.number:
                joined = "has joined, and votes from the next ballot."
                yield reply(_invitee_key(game, person), partial(notices.invitee_card, person, legal, joined))
            case e.Offered(offer=offer) | e.OfferClosed(offer=offer):
                outcome = event.outcome if isinstance(event, e.OfferClosed) else ""
                asked = waiting.offer_view(game, offer)
                draw = partial(notices.offer_card, asked, legal, outcome)
                yield reply(f"offer {offer.id}", draw, update_only=bool(outcome))
                if outcome not in ("", "withdrawn") and game.is_playing(offer.player):
                    asker, effects = (
                        game.players[offer.player].person,
                        waiting.effects_of(game, self.events, offer),
                    )
                    yield reply(unique, partial(notices.offer_answer_card, asked, asker, outcome, effects))
            case e.Disputed(dispute=dispute) | e.Ruled(dispute=dispute):
                ruling = event.ruling if isinstance(event, e.Ruled) else ""
                view, pending = waiting.dispute_view(game, dispute), bool(dispute.stuck and not ruling)
                yield reply(f"dispute {view.number}", partial(notices.dispute_card, view, legal, ruling))
                draw = partial(notices.finding_card, view, game.scribe, legal, pending=pending)
                yield reply(f"finding {view.number}", draw, update_only=not pending)
            case e.RollAwaited(wait=wait) | e.WaitEnded(wait=wait):
                how = event.how if isinstance(event, e.WaitEnded) else ""
                draw = partial(notices.room_card, waiting.awaited_roll_view(game, wait), legal, how)
                yield reply(f"room {wait.code}", draw)
            case e.Reminded():
                yield reply(
                    unique,
                    lambda: notices.prompt_card(waiting.need_views(game), "a reminder:"),
                    fleeting=True,
                )
            case Rolled(action=c.ROLL_BY_BUTTON):
                yield reply(unique, partial(casual_card, event, game.name(event.player)))

    def _notice(self) -> Iterator[Post]:
        """One message for all else that people should see at once."""
        game, events = self.game, self.events
        # What rules announce as a turn starts or ends is on that turn's cards already.
        midturn = not any(isinstance(event, e.TurnOpened | e.TurnDone) for event in events)
        noticed = [
            event
            for event in events
            if (isinstance(event, _NOTICED | _FOR_THE_JUDGE) and game.turn.number)
            or (isinstance(event, _ADJUSTABLE) and event.by)
            or (isinstance(event, e.Announced) and midturn)
            or (isinstance(event, Anchored) and event.why != "start")
            or (isinstance(event, _EDITS) and game.proposals[event.id].stage == "open")
            or (isinstance(event, e.VoteCut) and not event.rule)
            or (
                isinstance(event, e.Withdrawn)
                and _is_voided(event)
                and not game.proposals[event.id].own_thread
            )
        ]
        threads: dict[str, list[e.NomicEvent]] = {}
        for event in noticed:
            about = game.proposals[event.id] if isinstance(event, _EDITS | e.VoteCut) else None
            threads.setdefault(about.id if about and about.own_thread else "", []).append(event)
        for name, told in threads.items():
            yield from self._notice_of(told, game.proposals.get(name))

    def _notice_of(self, noticed: list[e.NomicEvent], about: Proposal | None) -> Iterator[Post]:
        """What befalls a proposal with a thread of its own is told there, where a reply is a vote on it."""
        game, lines = self.game, []
        for event in noticed:
            if line := narrate(event, game):
                if isinstance(event, _EDITS):
                    line = line._replace(text=f"{event.id} was edited, so its ballots are void and refunded.")
                lines.append(line.text + aside(line.rule))
        calls: dict[str, Sequence[Person]] = {}
        away = [event for event in noticed if isinstance(event, e.StatusChanged) and event.status == "away"]
        for event in noticed:
            if isinstance(event, _FOR_THE_JUDGE):
                calls["as Judge, please look at this. Anyone may raise a dispute over it."] = [event.judge]
            elif isinstance(event, _EDITS):
                voters = awaited(game, game.proposals[event.id])
                calls["please vote on the new wording."] = game.people(voters)
            elif (
                isinstance(event, e.StatusChanged) and (event.rule or event in away) and event.status in _NOW
            ):
                words = _NOW[event.status]
                calls[words] = [*calls.get(words, ()), game.players[event.player].person]
            elif isinstance(event, e.OfficerNamed) and event.person:
                calls[f"you are now the {event.office.title()}."] = [event.person]
            elif isinstance(event, e.OfficerNamed) and event.office == "scribe":
                calls["please name the Scribe."] = [game.admin]
        if any(event.player == game.admin.id for event in away) and not game.standing_declaration:
            calls["declarations still wait for you, unless you say “declare always” or “admin @Name”."] = [
                game.admin
            ]
        if lines:
            called = [(people, words) for words, people in calls.items()]
            key = f"{game.id}/note {game.revision}" + (f" {about.id}" if about else "")
            draw = partial(notices.notice_card, lines, called, self.moves if away else None)
            yield Post(key, draw, thread_key(game, about))


def _is_voided(event: e.Withdrawn) -> bool:
    return isinstance(event.why, Because) and event.why.code == Why.SCRIBE_VOIDED_IT.name


def _overruling(before: Game, after: Game) -> Iterator[Post]:
    """A ruling's card loses its button when it can no longer be challenged."""
    if (last := before.last_ruling) and before.id == after.id:
        was, now = (waiting.dispute_view(game, last.dispute) for game in (before, after))
        if was.may_overrule != now.may_overrule:
            draw = partial(notices.dispute_card, now, moves(after, ""), last.ruling)
            yield Post(f"{after.id}/dispute {now.number}", draw, thread_key(after), update_only=True)


def _invitee_key(game: Game, person: Person, *, just_declined: bool = False) -> str:
    """Each invitation has a card of its own."""
    earlier = game.declined.get(person.id, 0) - just_declined
    return f"invitee {person.id}" + (f" {earlier}" if earlier else "")


def _claims(before: Game, after: Game) -> Iterator[Post]:
    """Asks the Admin whether a newcomer is the person that a seat is held for, until that is settled."""
    was, now = waiting.claim_views(before), waiting.claim_views(after)
    for claim in was:
        if claim not in now:
            settled = partial(notice, f"The question of {claim.player.name} and the held seat is closed.")
            yield Post(f"{before.id}/claim {claim.seat} {claim.player.id}", settled, thread_key(after), True)
    for claim in now:
        if claim not in was:
            draw = partial(notices.claim_card, claim, after.admin, moves(after, ""))
            yield Post(f"{after.id}/claim {claim.seat} {claim.player.id}", draw, thread_key(after))


def _left_open(game: Game) -> list[Post]:
    """Takes the buttons off whatever was still waiting when the game ended. The move's own posts prevail."""
    keys = [f"offer {offer.id}" for offer in game.offers]
    keys += [_invitee_key(game, person) for person in game.invited]
    keys += [f"room {game.awaited_roll.code}"] if game.awaited_roll else []
    keys += [f"{card} {game.dispute.number}" for card in ("dispute", "finding")] if game.dispute else []
    draw = partial(notice, "The game ended first.")
    return [Post(f"{game.id}/{key}", draw, thread_key(game), update_only=True) for key in keys]


def _charted(card: Card, history: History) -> Card:
    return with_chart(card, scores_view(history))
