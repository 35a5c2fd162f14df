"""A Nomic played straight on the engine, in words that read like play. A person's id is their name."""

from datetime import UTC, datetime, timedelta
from functools import reduce

import msgspec

from engine.basics import Person, Refusal, concrete
from engine.nomic.model import commands as c
from engine.nomic.model.events import NomicEvent
from engine.nomic.model.rulebook import Change
from engine.nomic.model.state import Game
from engine.nomic.model.tally import awaited
from engine.nomic.play.alarms import due
from engine.nomic.play.decide import decide
from engine.nomic.play.waiting import needs
from engine.nomic.replay.evolve import evolve
from engine.nomic.replay.history import Record
from tests.support.dice import LoadedDice

MONDAY_MORNING = datetime(2027, 1, 4, 10, tzinfo=UTC)
_STORED = msgspec.json.Decoder(list[concrete(NomicEvent)])


def person(name):
    return Person(name, name, f"29:{name}")


class Table:
    """The first name is the Admin and Scribe."""

    def __init__(self, *names, start=True, seed=0, pools=(), room=False, ruleset="classic"):
        self.game, self.record = Game(), Record()
        self.dice, self.now = LoadedDice(seed), MONDAY_MORNING
        self.admin, *_ = names = names or ("Ana", "Ben", "Cy")
        self.do(self.admin, c.NewGame(ruleset))
        for name in names:
            self.do(name, c.Join())
        if room:
            self.do(self.admin, c.SetFallback("dice_room", "Our room"))
        if start:
            self.start(*pools)

    @classmethod
    def at(cls, phase):
        """Ben's turn, of four players, with his repeal of rule 216 brought as far as this phase."""
        table = cls("Ana", "Ben", "Cy", "Dee")
        table.play_turn()
        while table.game.phase != phase:
            table._go_on()
        return table

    def finish_turn(self, face=6):
        turn = self.game.turn.number
        while self.game.turn.number == turn:
            self._go_on(face)

    def _go_on(self, face=6):
        {
            "proposing": lambda: self.do(self.current, c.Propose(Change("repeal", 216))),
            "debating": lambda: self.do(self.current, c.OpenVote()),
            "voting": lambda: self.vote("yes"),
            "declaring": lambda: self.do(self.admin, c.Declare()),
            "rolling": lambda: self.roll(face),
        }[self.game.phase]()

    def start(self, *pools):
        self.dice.load(*pools)
        self.do(self.admin, c.Start())

    def asked(self, who, command):
        """What the command would do. Nothing is kept."""
        command = msgspec.structs.replace(command, by=person(who)) if who else command
        return decide(self.game, command, self.dice, self.now)

    def attempt(self, who, command):
        outcome = self.asked(who, command)
        if not isinstance(outcome, Refusal):
            events = _STORED.decode(msgspec.json.encode(outcome))
            self.game = reduce(evolve, events, self.game)
            self.record.add(self.now, events, self.game)
        return outcome

    def do(self, who, command):
        outcome = self.attempt(who, command)
        assert not isinstance(outcome, Refusal), f"{who} was refused: {outcome}"
        return outcome

    def refused(self, who, command):
        outcome = self.attempt(who, command)
        assert isinstance(outcome, Refusal), f"{who} was allowed {command}"
        return str(outcome)

    def __getitem__(self, name):
        return self.game.players["seat:dendy" if name == "bank" else name]

    @property
    def current(self):
        return self.game.turn.player

    @property
    def proposal(self):
        return self.game.proposal()

    @property
    def log(self):
        return [entry.text for entry in self.record.game().log]

    @property
    def order(self):
        return [player.id for player in self.game.active]

    @property
    def awaited(self):
        return [person.id for need in needs(self.game) for person in need.people]

    def logged(self, words):
        return [line for line in self.log if words in line]

    def rule(self, label):
        return self.game.rulebook.find(str(label))

    def open(self, change=None):
        """Opens a vote, by default on rewording the game's prose rule 203, which never runs into the cap."""
        self.do(self.current, c.Propose(change or Change("amend", 203, f"Wording {self.game.turn.number}.")))
        self.do(self.current, c.OpenVote())

    def vote(self, side, *names):
        """Those named, or all who are awaited."""
        for name in names or awaited(self.game, self.proposal):
            self.do(name, c.CastVote(side))

    def carry(self, change):
        """Adopts a change and declares it. The turn's roll is still to come."""
        self.open(change)
        self.vote("yes")
        if self.game.phase == "declaring":
            self.do(self.admin, c.Declare())

    def enact(self, mechanics="", text="A new rule.", mutable=True):
        self.carry(Change("enact", text=text, mutable=mutable, mechanics=mechanics))
        return self.proposal.number

    def amend(self, number, mechanics=None, text="New wording."):
        self.carry(Change("amend", number, text, mechanics=mechanics))

    def repeal(self, number):
        self.carry(Change("repeal", number))

    def transmute(self, number):
        self.carry(Change("transmute", number))

    def reinstate(self, number):
        self.carry(Change("reinstate", number))

    def invite(self, name):
        """Holds the vote, and everyone agrees. The invitee has yet to accept."""
        self.do(self.current, c.Invite(person(name), "They would enjoy it."))
        for voter in self.order:
            self.do(voter, c.AnswerInvitation(True))

    def reject(self):
        self.open()
        self.vote("no")

    def roll(self, face=6, pools=()):
        """The points roll, and optionally the next turn's pools. A six leaves the bank alone."""
        self.dice.load(face, *pools)
        self.do(self.current, c.Roll())

    def play_turn(self, face=6, pools=()):
        self.reject()
        self.roll(face, pools)

    def set(self, name, **values):
        """The Scribe sets a player's values."""
        for value, amount in values.items():
            self.attempt(self.game.scribe.id, c.Adjust(self[name].id, value, f"={amount}", "for the test"))

    def wait(self, **span):
        """Lets time pass, waking the game whenever it is due."""
        until = self.now + timedelta(**span)
        while (at := due(self.game)) and at <= until and not self.game.awaited_roll:
            self.now = max(self.now, at)
            assert self.do("", c.Tick()), "the game was due, but waking it did nothing"
        self.now = until
