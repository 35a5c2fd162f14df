"""A table of Andy's Dice with no bot around it, so that a test of the rules reads like play."""

from datetime import UTC, datetime, timedelta
from functools import reduce

import msgspec

from engine.andys import commands as c
from engine.andys.decide import decide, legal_moves
from engine.andys.evolve import evolve
from engine.andys.export import History
from engine.andys.reminders import awaited
from engine.andys.state import State
from engine.andys.views import view
from engine.basics import Person, Refusal
from tests.support.dice import LoadedDice

DOGS = ("Pickle", "Pepto", "Bowey", "Chief", "Ana", "Ben", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal")


class Club:
    """Players' ids are their names, unless `names` gives them others."""

    def __init__(self, *dogs, topic=None, seed=0, names=None):
        self.state = State()
        self.dice = LoadedDice(seed)
        self.now = datetime(2030, 1, 7, 12, tzinfo=UTC)
        self.names = names or {}
        self.log = []
        self.play(dogs[0], c.Open(topic))
        for dog in dogs[1:]:
            self.play(dog, c.Join())

    @property
    def table(self):
        return self.state.table

    @property
    def awaited(self):
        return awaited(self.table)

    @property
    def held(self):
        return {seat.id: seat.dice for seat in self.table.seats}

    def view(self, dog=""):
        return view(self.state, dog)

    def attempt(self, dog, move, **seen):
        person = Person(dog, self.names.get(dog, dog), f"29:{dog}")
        return self.run(c.Play(person, move, c.Seen(**seen), f"{len(self.log)}"))

    def run(self, command):
        outcome = decide(self.state, command, self.dice, self.now)
        if outcome and not isinstance(outcome, Refusal):
            self.log.append(outcome)
            self.state = reduce(evolve, outcome, self.state)
        return outcome

    def play(self, dog, move, **seen):
        outcome = self.attempt(dog, move, **seen)
        assert not isinstance(outcome, Refusal), outcome

    def refusal(self, dog, move, **seen):
        outcome = self.attempt(dog, move, **seen)
        assert isinstance(outcome, Refusal), f"{dog} was allowed to {move}"
        return str(outcome)

    def wait(self, **span):
        """Lets time pass, and says whether a reminder went out."""
        self.now += timedelta(**span)
        return bool(self.run(c.Remind()))

    def sitch_of(self, dog):
        return self.table.seat(dog).sitch.number

    def declare_all(self):
        self.play(self.table.host, c.CallSitches())
        for dog in self.table.present:
            self.play(dog, c.Declare(f"{dog}'s place"))
        return self

    def deal(self, *cups):
        """Seats up to six dogs in the order that they joined, and deals these cups."""
        self.dice.load(*range(6, 0, -1)[: len(self.table.seats)])
        self.play(self.table.host, c.HighRoll())
        self.dice.load_cups(*cups)
        self.play(self.table.host, c.Deal())
        return self

    def export(self, number=None):
        return export_of(self.log, number)


def export_of(log, number=None):
    history = History()
    for events in log:
        history.add(datetime(2030, 1, 7, tzinfo=UTC), events, None)
    return msgspec.json.decode(msgspec.json.encode(history.export(number)))


def holding(*cups):
    """A match in its first round, at which the dogs have earned just the dice of these cups."""
    dogs = DOGS[: len(cups)]
    club = Club(*dogs, topic="Lunch").declare_all()
    for dog, cup in zip(dogs, cups, strict=True):
        for fan in [other for other in dogs if other != dog][: len(cup) - 1]:
            club.play(fan, c.React(club.sitch_of(dog), True))
    return club.deal(*cups)


def random_move(club, rng):
    """A player, and a move of a kind that they may make. Its details may still be refused."""
    table = club.table
    eager = rng.random() < 0.7
    dog = rng.choice(club.awaited if eager else table.present)
    seen = club.view(dog)
    number, face = rng.choice(seen.raises or [(1, 1)])
    sitch = rng.choice([seat.sitch.number for seat in table.seats if seat.sitch] or [0])
    opinions = table.case.parties if table.case and not table.case.sitch else ("allow", "reject")
    weights = {
        c.Raise(number + rng.randrange(3), face): 30,
        c.CallAndy(): 20,
        c.Reveal(): 10,
        c.Recount(): 1,
        c.ProposeParameter(f"Limit {rng.randrange(9)}"): 5,
        c.VoteParameter(rng.randint(1, 3), rng.random() < 0.7): 5,
        c.CallSitches(): 5,
        c.Declare(f"Place {rng.randrange(99)}"): 0.2 if table.seat(dog).sitch else 30,
        c.React(sitch, rng.random() < 0.6): 20,
        c.Challenge(sitch): 0.5,
        c.Judge(rng.choice(opinions)): 30,
        c.SetRules(rng.choice(["either", "dice"]), rng.choice(["roll", "judgment"])): 5,
        c.HighRoll(): 10,
        c.RollOff(): 5,
        c.PickColour(rng.choice(seen.free_colours or ["red"])): 30,
        c.Deal(): 3,
        c.HandOver(rng.choice(table.present)): 0.2,
        c.Repost(): 0.2,
    }
    if len(table.present) > 2:
        weights |= {c.Leave(): 0.005, c.Remove(rng.choice(table.present)): 0.02}
    legal = [move for move in weights if type(move) in legal_moves(table, dog)]
    return dog, rng.choices(legal, [weights[move] for move in legal])[0]


def random_match(club, rng):
    """Plays to the end, pausing after each move that was made."""
    for _ in range(20_000):
        if club.table.phase == "over":
            return
        if rng.random() < 0.05:
            club.wait(hours=1)
        if not isinstance(club.attempt(*random_move(club, rng)), Refusal):
            yield
    raise AssertionError("The match did not end.")


async def gather(team, *people, topic="", **where):
    """Opens a table through the bot, and returns its card's message."""
    assert await team.say(people[0], f"andy new weighted {topic}" if topic else "andy new", **where) == ""
    for person in people[1:]:
        assert await team.say(person, "andy join", **where) == ""
    return team.find("At the table")


async def dealt(team, cups, **where):
    """A plain match through the bot, with each person seated in order and holding their cup."""
    table = await gather(team, *cups, **where)
    team.dice.load(*range(len(cups), 0, -1))
    team.dice.load_cups(*cups.values())
    for command in ("andy start", "andy deal"):
        assert await team.say(next(iter(cups)), command, **where) == ""
    return table
