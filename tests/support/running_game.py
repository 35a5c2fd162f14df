"""A group's game in the middle of play, as its Scribe would paste it."""

from engine.nomic.model.starting import ruleset

RULES = """Biscuit Nomic

Immutable Rules

101. Everyone follows the rules.

Mutable Rules

202. After your proposal, roll a d6 for points.
206a. Each player has one vote.
207. Whoever brings biscuits picks the music.
211The dice give you 1d6 votes each turn.
214. "The Bank"
Scott Dendy banks whatever your roll falls short by.
215. Five votes buy a farm, which pays a point a turn.
"""

ROSTER = """Scores at turn 13
Player\tScore\tFarms\tTurn
Ana\t12\t0\t
Benjamin\t-8\t2\tx
cy\t30\t0\t
Dendy\t41\t0\t
"""


def starting_text(number):
    return next(rule.text for rule in ruleset("suber").rules if rule.number == number)


def document(changes=None, name="suber"):
    """A starting ruleset as a group keeps it. A change gives a number a new wording, or None to drop it."""
    texts = {rule.number: rule.text for rule in ruleset(name).rules} | (changes or {})
    fixed = {rule.number for rule in ruleset(name).rules if not rule.mutable}
    parts = []
    for title, mutable in (("Immutable Rules", False), ("Mutable Rules", True)):
        numbers = [n for n in sorted(texts) if texts[n] and (n not in fixed) == mutable]
        parts += [title, *(f"Rule {number}. {texts[number]}" for number in numbers)]
    return "\n\n".join(parts)


async def lobby(team):
    """Ana is Admin, and Jacob is Scribe."""
    await team.say("Ana", "new game")
    await team.say("Ana", "scribe @Jacob")


async def nomic(team):
    return (await team.export())["nomic"]


def standings(game):
    return {player["name"]: (player["points"], player["status"]) for player in game["players"]}
