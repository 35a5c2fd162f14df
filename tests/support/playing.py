"""A Nomic under way in the local Teams."""

PLAYERS = ("Ana", "Ben", "Cy")


async def begin(team, *names, pools=(), before_start=(), ruleset=""):
    """The first name is the Admin and Scribe."""
    admin, *_ = names = names or PLAYERS
    await team.say(admin, f"new game {ruleset}".strip())
    for name in names:
        await team.say(name, "join")
    for command in before_start:
        await team.say(admin, command)
    if pools:
        team.dice.load(*pools)
    await team.say(admin, "start")


async def game(team, channel=None):
    return (await team.export(channel))["nomic"]


async def player(team, name):
    return next(each for each in (await game(team))["players"] if each["name"] == name)


async def rule(team, number):
    return next((each for each in (await game(team))["rules"] if each["number"] == number), None)


async def open_vote(team, who, proposal="propose Hats are compulsory.", mechanics=""):
    await team.say(who, proposal)
    if mechanics:
        await team.say(who, f"mechanics {mechanics}")
    await team.say(who, "open vote")


async def adopt(team, who, proposal, mechanics="", voters=PLAYERS):
    await open_vote(team, who, proposal, mechanics)
    for name in voters:
        await team.say(name, "vote yes")
    await team.say(voters[0], "declare")
