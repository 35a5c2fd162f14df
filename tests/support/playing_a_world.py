"""A Nomic in the local Teams whose rules build a world, and the ways to look at it."""

from bot.handlers.nomic import NOMIC
from tests.support.controls import buttons_of, inputs_of
from tests.support.playing import begin, player


def entry(mechanics):
    return f"enter propose So be it.\nReason: We agreed.\nMechanics:\n{mechanics.strip()}"


async def build(team, *rules):
    """Ana, as Scribe, enters these. They are numbered from 217."""
    team.dice = None
    await begin(team)
    for mechanics in rules:
        refusal = await team.say("Ana", entry(mechanics))
        assert not refusal, refusal


def chores(start, stop):
    """Actions under three tags, each of which pays its number in gold."""
    tags = ("farming", "trade", "war")
    lines = (f"  chore{n}: {{tags: [{tags[n % 3]}], do: {{add: {{gold: {n}}}}}}}" for n in range(start, stop))
    return "actions:\n" + "\n".join(lines)


async def state(team):
    return await team.runtime.runner.state(NOMIC, team.general.id)


async def owned(team, name):
    """The names, secret or not, of what this player owns. Nobody's things are those of None."""
    now, owner = await state(team), team.person(name).id if name else ""
    own = (thing for thing in now.world.things.values() if thing.owner == owner)
    return [now.secrets.name_of(thing.id) or thing.called for thing in own]


async def held(team, name, counter):
    return (await player(team, name))["counters"][counter]


def titles(card):
    return [button["title"] for button in buttons_of(card)]


def choices(card, field):
    return [choice["title"] for choice in inputs_of(card)[field]["choices"]]
