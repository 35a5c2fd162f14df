"""What every Nomic command does: name its sender, run, and answer."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from hashlib import blake2b

from cachetools import LRUCache
from msgspec.structs import replace

from bot.chat.connector import SendError
from bot.chat.messages import Answer, Clicked, Done, Incoming, Said, Say, Show
from bot.handlers.nomic.arguments import whole
from bot.handlers.nomic.choices import Unfinished
from bot.handlers.nomic.game import NOMIC
from bot.handlers.nomic.keys import thread_key
from bot.handlers.nomic.threads import Threads
from bot.handlers.services import Services
from bot.runtime import StorageFailure
from bot.runtime.runner import Outcome
from cards.elements import aside, buttons, card, opener
from engine.basics import Person, Refused
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.model.state import Game
from engine.nomic.play import permissions
from engine.nomic.replay.history import History
from engine.nomic.views.acknowledgement import acknowledged, fell_short
from engine.words import folded

_CAUSE_WITHHELD = (
    "That was not cast. Ballots are secret and others may see this, so I won't say why here. "
    "The ballot's buttons answer you alone."
)
_ON_A_DRAFT = c.OpenVote | c.Edit | c.AddPart | c.DropPart | c.Withdraw
_QUIET = e.GraceSet | e.Withdrawn | e.Redrafted | e.Redrawn


class Games:
    """The Nomic of each channel, found by where a post or click came from."""

    def __init__(self, services: Services) -> None:
        self.services = services
        self.threads = Threads(services.publisher)
        self.unfinished: LRUCache[tuple[str, str], Unfinished] = LRUCache(1_000)  # by channel and person

    async def play(self, incoming: Incoming, command: c.Command) -> Answer:
        outcome = await self.run(incoming, command)
        if isinstance(command, c.CastVote) and outcome.state.proposals and _is_on_invitation(outcome.events):
            return Say("No rule is being voted on, so that was your vote on the invitation.", private=True)
        if outcome.repeated and _command_id(incoming) != incoming.id:
            again = " To do it once more, say “status” for a fresh button." * isinstance(command, c.Act)
            return Say(f"You have already done that, so it was not done again.{again}", private=True)
        several = bool(outcome.state.threads)
        unseen = isinstance(incoming, Clicked) and incoming.via != "submit"
        done = acknowledged(outcome.events, incoming.sender.id, among_several=several, unseen=unseen)
        if isinstance(incoming, Said) and (where := await self._out_of_sight(incoming, outcome)):
            return Say(where if isinstance(command, c.CastVote) else f"{done} {where}", private=True)
        if isinstance(incoming, Said) and await self._changes_a_far_card(incoming, command, outcome):
            return Say(done, private=True)
        if isinstance(command, c.Propose) and await self._is_elsewhere(incoming, outcome.state):
            return Say(f"{done} Its card is in the thread of turn {outcome.state.turn.number}.")
        return Say(done) if fell_short(outcome.events) else Done(done)

    async def _out_of_sight(self, said: Said, outcome: Outcome[Game, e.NomicEvent]) -> str:
        """Where a typed move went, if it went to a thread other than the one that it was typed in."""
        for event in outcome.events if outcome.state.threads else ():
            if isinstance(event, e.Drafted) and event.proposal.own_thread:
                by_a_rule = event.proposal.motion and event.proposal.motion.called_by_rule
                if not by_a_rule and said.place.scope == "channel":
                    return "It has a thread of its own."
            elif isinstance(event, e.BallotCast) and event.ballot.message_id == said.message_id:
                with suppress(StorageFailure):  # the vote is stored, so this must not say otherwise
                    if event.id == await self.threads.proposal_at(said, outcome.state):
                        return ""
                return f"Your vote on {event.id} is counted." * (event.id in outcome.state.threads)
        return ""

    async def _changes_a_far_card(
        self, said: Said, command: c.Command, outcome: Outcome[Game, e.NomicEvent]
    ) -> bool:
        """Whether all that shows of this is a proposal's card, in a thread other than this one."""
        if said.place.scope != "channel" or not isinstance(command, _ON_A_DRAFT):
            return False
        name = next((event.id for event in outcome.events if isinstance(event, _QUIET)), "")
        with suppress(StorageFailure):  # the move is stored, so this must not say otherwise
            return name in outcome.state.threads and name != await self.threads.proposal_at(
                said, outcome.state
            )
        return True

    async def _is_elsewhere(self, incoming: Incoming, game: Game) -> bool:
        """Whether this was typed outside the turn's thread, where no card would show that it was heard."""
        if isinstance(incoming, Clicked) or incoming.place.scope != "channel" or not game.bound:
            return False
        thread = await self.services.publisher.conversation_of(
            NOMIC, incoming.place.channel, thread_key(game)
        )
        return incoming.conversation != thread

    async def run(self, incoming: Incoming, command: c.Command) -> Outcome[Game, e.NomicEvent]:
        """Raises `Refused`, which the router turns into the answer."""
        if incoming.place.scope == "personal":
            raise Refused("Nomic is played in a Team's channel. Add me there, and say “new game”.")
        command = replace(command, by=incoming.sender)
        if isinstance(incoming, Clicked) and not isinstance(command, c.NewGame):
            command = on_card(command, incoming.data)
        elif not command.proposal and permissions.is_about_a_proposal(type(command)):
            game = await self.services.runner.state(NOMIC, incoming.place.channel)
            command = replace(command, proposal=await self.threads.meant(incoming, game, type(command)))
        outcome = await self.services.runner.run(NOMIC, incoming.place, _command_id(incoming), command)
        if outcome.refusal and _would_betray_a_ballot(incoming, command, outcome.state):
            raise Refused(_CAUSE_WITHHELD)
        if outcome.refusal:
            raise Refused(outcome.refusal.reason, outcome.refusal.rule)
        return outcome

    async def game(self, incoming: Incoming) -> Game:
        game = await self.services.runner.state(NOMIC, incoming.place.channel)
        permissions.exists(game)
        return game

    async def shown(self, incoming: Incoming) -> Game:
        """The game of the card that was clicked, which may be over. For reading only."""
        game = await self.game(incoming)
        return game if _named_game(incoming) in ("", game.id) else (await self.history(incoming)).game

    async def history(self, incoming: Incoming) -> History:
        """Its long lists, such as the log, may be read only in `runner.right_of_way.aside`."""
        book = await self.services.runner.history(
            NOMIC, incoming.place.channel, _named_game(incoming) or None
        )
        if not book and _named_game(incoming) and await self.game(incoming):
            raise Refused("That card belongs to another game.")
        history: History = book.history if book else History()
        permissions.exists(history.game)
        return history

    async def members(self, incoming: Incoming) -> list[Person]:
        try:
            members = await self.services.connector.members(incoming.place)
        except SendError as error:
            why = "Teams did not give me the list of members. Try again, or type the command."
            raise Refused(why) from error
        return sorted((person for person in members if person.id), key=lambda person: folded(person.name))

    async def member(self, click: Clicked) -> Person:
        """The person picked on a form. Only the id comes from the card; Teams says who that is."""
        person = next((p for p in await self.members(click) if p.id == click.data.get("person")), None)
        if not person:
            raise Refused("Choose a member of this Team.")
        return person


def stand_in(words: str, click: Clicked) -> Answer:
    """Stands in for a shared card whose last update is still on its way."""
    if click.via != "execute":
        return Say(words)
    log = opener("Log", "nomic.log", game=click.data.get("game", ""))
    return Show(card(aside(words), buttons(log), summary=words))


def _named_game(incoming: Incoming) -> str:
    return incoming.data.get("game", "") if isinstance(incoming, Clicked) else ""


def _would_betray_a_ballot(incoming: Incoming, command: c.Command, game: Game) -> bool:
    """Nobody saw a slash command, but they may see its answer. Why a voter is refused tells how they vote."""
    if not (isinstance(incoming, Said) and incoming.slash and isinstance(command, c.CastVote)):
        return False
    votable = [
        each for each in game.undecided if permissions.may(game, c.CastVote, incoming.sender.id, each.id)
    ]
    meant = [each.vote for each in votable if command.proposal in ("", each.id) and not each.is_election]
    return len(meant) == 1 and bool(meant[0] and meant[0].terms.settings.secret_ballots)


def _is_on_invitation(events: Sequence[e.NomicEvent]) -> bool:
    kinds = {type(event) for event in events}
    return e.BallotCast not in kinds and bool(kinds & {e.InvitationAgreed, e.InvitationSettled})


def _command_id(incoming: Incoming) -> str:
    """A double tap is two activities. On a button marked `once`, one person's same answers are one move."""
    if isinstance(incoming, Clicked) and "once" in incoming.data:
        pressed = repr((incoming.sender.id, incoming.verb, sorted(incoming.data.items())))
        return blake2b(pressed.encode(), digest_size=16).hexdigest()
    return incoming.id


def on_card(command: c.Command, data: Mapping[str, str]) -> c.Command:
    """Ties a command to what its card showed, so that a stale or foreign click is refused."""
    game, proposal = data.get("game") or "unnamed", data.get("proposal", "")
    turn, version = whole(data.get("turn", ""), "The turn"), whole(data.get("version", ""), "The wording")
    shown = data.get("shown") or command.shown
    return replace(command, game=game, turn=turn or 0, proposal=proposal, version=version or 0, shown=shown)
