"""A Nomic whose rules pay everyone each turn, played straight on a runner, since it is long."""

import random
from uuid import uuid4

from msgspec.structs import replace

from bot.chat.messages import Place
from bot.demo.connector_api import PREFIX
from bot.demo.workspace import BOT, TENANT
from bot.handlers.nomic import NOMIC
from engine.basics import Person
from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from engine.nomic.model.starting import starting_rules

PAYS = "triggers: [{when: turn_ended, for: true, add: {points: 1}}]"
BEHIND = """
triggers: [{when: turn_ended, for: "player.points < most(players.map(p, p.points))", add: {points: 1}}]
"""
AMENDED = 300  # the rule that every proposal rewords
_ENDLESS = {207: "settings: {win_points: 1000000000}", 208: ""}


def long_rules(count):
    """Rules of nearly the greatest length, in words that compress as prose does."""
    luck = random.Random(count)
    words = ["".join(luck.choices("etaoinshrdlucmfwyp", k=luck.randint(2, 9))) for _ in range(5_000)]
    return [(" ".join(luck.choices(words, k=700))[:3_900] + ".", "") for _ in range(count)]


def paying_rules(count):
    return [(f"Everyone gains a point at the end of each turn ({n}).", PAYS) for n in range(count)]


class LongGame:
    def __init__(self, runner, place, people):
        self.runner, self.place, self.people = runner, place, {person.id: person for person in people}
        self.admin = people[0]
        self.turns = 0

    async def do(self, who, command):
        outcome = await self.runner.run(NOMIC, self.place, str(uuid4()), replace(command, by=who))
        assert not outcome.refusal, (command, outcome.refusal)
        self.game = outcome.state

    async def begin(self, more_rules):
        """With the starting rules, and these as `(text, mechanics)`."""
        rules = [
            c.ImportedRule(r.label, r.text, r.mutable, mechanics=_ENDLESS.get(r.number, r.mechanics))
            for r in starting_rules()
        ]
        for number, (text, mechanics) in enumerate([("Hats are optional.", ""), *more_rules], AMENDED):
            rules.append(c.ImportedRule(str(number), text, True, mechanics=mechanics))
        await self.do(self.admin, c.NewGame())
        for person in self.people.values():
            await self.do(person, c.Join())
        await self.do(self.admin, c.ImportGame(rules=tuple(rules)))
        await self.do(self.admin, c.Start())

    @property
    def player(self):
        return self.people[self.game.turn.player]

    async def turn(self, change, *, adopted):
        await self.up_to_the_roll(change, adopted=adopted)
        await self.do(self.player, c.Roll())

    async def up_to_the_roll(self, change, *, adopted):
        self.turns += 1
        await self.do(self.player, c.Propose(change))
        await self.do(self.player, c.OpenVote())
        for person in self.people.values():
            await self.do(person, c.CastVote("yes" if adopted else "no"))
        if adopted:
            await self.do(self.admin, c.Declare())

    async def play(self, turns):
        """Every third proposal is adopted."""
        for turn in range(self.turns + 1, self.turns + turns + 1):
            await self.turn(Change("amend", AMENDED, f"Hats have {turn} corners."), adopted=turn % 3 == 0)

    async def enact(self, rules):
        for text, mechanics in rules:
            await self.turn(Change("enact", text=text, mechanics=mechanics), adopted=True)


async def long_game(team, turns, rules=None):
    """In a test Team's General channel, with about 250 log entries a turn. Ana is the Admin."""
    members = map(team.person, ("Ana", "Ben", "Cy", "Dee", "Eve", "Flo", "Gus", "Zoë"))
    place = Place(
        team.general.id, "channel", f"{team.client.own_url}{PREFIX}/", team.general.id, TENANT, BOT.chat_id
    )
    runner = team.runtime.runner
    game = LongGame(runner, place, [Person(member.id, member.name, member.chat_id) for member in members])
    on_owed, runner.on_owed = runner.on_owed, lambda log: None  # one merged round of posts will do
    await game.begin(rules or paying_rules(27))
    await game.play(turns)
    runner.on_owed = on_owed
    await team.settle()
    return game
