"""A short game with a history, and the way to its record."""

import msgspec

from bot.web.record.exports import pieces
from engine.export import Export
from tests.support.controls import buttons_of

NASTY = '=1+1 <script>alert("x")</script> *a* [b](//c) | {{d}}'
HATS = "Players wear hats on Fridays."
TALL_HATS = "Players wear tall paper hats on Mondays."


def address_on(card):
    return next(button["url"] for button in buttons_of(card) if "url" in button)


async def record_address(team, who="Ana", **where):
    await team.say(who, "record", **where)
    return address_on(team.last_reply.card)


async def fetched(team, address):
    async with team.http.get(address) as response:
        return response.status, (await response.read()).decode()


def written(export, form):
    """The file of that form, for an export in plain JSON values."""
    record = msgspec.convert({"nomic": None, "andys": None} | export, Export)
    return b"".join(piece.encode() if isinstance(piece, str) else piece for piece in pieces(record, form))


async def started(team):
    """Ana is the Admin, Ben the Scribe."""
    for who, line in (("Ana", "new game"), ("Ana", "join"), ("Ben", "join"), ("Ana", "scribe @Ben")):
        await team.say(who, line)
    await team.say("Ana", "declare always")
    await team.say("Ana", "start")


async def take_turn(team, who, change, side="yes", points=3):
    await team.say(who, change)
    await team.say(who, "open vote")
    for voter in ("Ana", "Ben"):
        await team.say(voter, f"vote {side}")
    if team.dice:
        team.dice.load(points)
    assert not await team.say(who, "roll")


async def played(team):
    """217 is enacted, amended and transmuted to 114; 215 is repealed; P5 fails; turn 6 is Ben's."""
    await started(team)
    await take_turn(team, "Ana", f"propose {HATS}", points=2)
    await take_turn(team, "Ben", f"amend 217 {TALL_HATS}", points=6)
    await team.say("Ben", "dispute Is a crown a hat?")
    await team.say("Ben", "judge Only a paper one.")
    await take_turn(team, "Ana", "transmute 217", points=1)
    await take_turn(team, "Ben", "repeal 215", points=4)
    await take_turn(team, "Ana", f"propose {NASTY}", "no", points=5)


async def played_andys(team):
    """One round, ended by a call on a hopeless bid."""
    for who, line in (("Ana", "andy new"), ("Ben", "andy join"), ("Ana", "andy start"), ("Ana", "andy deal")):
        await team.say(who, line)
    seats = [player["name"] for player in (await team.export())["andys"]["players"]]
    await team.say(seats[0], "bid 10 6")
    await team.say(seats[1], "andy")
