"""The games to record. Most of their lines are in `scripts/`, in the form that `Player.follow` reads."""

import re
from functools import partial
from pathlib import Path

import bot
from tests.support.controls import buttons_of
from tests.support.running_game import ROSTER, RULES

_START = "Ana: new game\nAll: join\nAna: start"


def _script(name):
    text = (Path(__file__).with_name("scripts") / f"{name}.txt").read_text(encoding="utf-8")
    text = text.replace("$LONG", "Ninety points win. ⛏⏎" * 170)
    return text.replace("$RULES", RULES.replace("\n", "⏎")).replace("$ROSTER", ROSTER.replace("\n", "⏎"))


async def _follow(name, cast, player):
    player.cast = cast.split()
    await player.follow(_script(name))


async def _typed(player):
    await player.make(who="Ana", install=True)
    await _follow("typed", "Ana Ben Cy Zoe", player)
    await player.follow("Ana: new game\nAll: join\nAna: start\nAna: propose Hats.")
    await player.make(edit="@Pickaxe propose Caps.", on=player.team.last_post.id)
    await player.make(restart=True)
    await player.make(who="Ana", leave=True)
    await player.make(who="Ben", say="new game", **{"in": "private"})
    await player.follow("Ben: status\nBen: away @Ana\nPlay: 4")


async def _long_game(player):
    player.cast = ["Ana", "Ben", "Cy"]
    await player.follow(_START)
    await player.take_turn("repeal 208")
    await player.take_turn("amend 207 It takes 5,000.", "mechanics settings: {win_points: 5000}")


async def _cookbook(numbers, player):
    page = (Path(bot.__file__).parents[1] / "docs/cookbook.md").read_text(encoding="utf-8")
    recipes = re.findall(r"^### \d+\. (.*?)\n.*?```yaml\n(.*?)```", page, re.DOTALL | re.MULTILINE)
    await _long_game(player)
    await player.follow("Ana: declare always\nAna: adjust @Ben +30 A start.\nAna: adjust @Cy +12 A start.")
    for number in numbers:
        title, mechanics = recipes[number - 1]
        if number == 32:
            await player.take_turn("transmute 109")
        await player.take_turn(
            f"propose {title}.", f"mechanics\n{mechanics}", using=2 * ("actions" in mechanics)
        )
        if "when: weekly" in mechanics or "time:" in mechanics:
            await player.follow("Clock: 170")
    for _ in range(3):
        await player.finish_turn(using=2)
    await player.follow(
        "Cy: dispute Is it over?\nAll: judge No.\nClock: 400\nAll: status\nCy: forfeit confirm"
    )
    await player.follow("Ana: roster\nAna: rules 3\nAna: rule 220\nAna: log all\nAna: post digest")


async def _templates(player):
    await _long_game(player)
    await player.follow("Ana: declare always\nAna: templates")
    gallery = player.team.last_reply.card
    names = [button["data"]["template"] for button in buttons_of(gallery) if "template" in button["data"]]
    names += [choice for choice in re.findall(r"'value': '([\w-]+)'", str(gallery)) if choice not in names]
    for count, name in enumerate(names):
        await player.follow(f"Turn: template {name}\nTurn> nomic.template.fill\nTurn> nomic.try")
        if count % 3 == 0:
            await player.follow("Turn> nomic.template.propose\nBen: try\nBen> nomic.try")
            await player.finish_turn(side="yes", using=1)
    await player.follow("Turn: templates\nTurn> nomic.template\nWander: 6")


async def _wandering(player):
    player.cast = ["Ana", "Ben", "Cy", "Zoe"]
    await player.follow("Ana: new game\nAll: join\nWander: 5\nAna: start")
    await player.follow("Wander: 3\nPlay: 1\n" * 26)


async def _andys(name, cast, player):
    await _follow(name, cast, player)
    for text in ("my dice", "show my dice", "andy dice", "andy show", "andy help", "andy new"):
        await player.make(who="Ben", say=text, **{"in": "private"})
    cups = next(m for m in player.team.messages if m.room.scope == "personal" and "andy.cups" in str(m.card))
    button = next(b for b in buttons_of(cups.card) if b.get("verb") == "andy.cups")
    await player.make(who="Ben", press=button, on=cups.id, **{"in": "private"})


SCRIPTS = {
    "typed": _typed,
    "buttons": partial(_follow, "buttons", "Ana Ben Cy"),
    "wandering": _wandering,
    "templates": _templates,
    "cookbook-voting": partial(_cookbook, [*range(1, 18), 33, 42]),
    "cookbook-economy": partial(_cookbook, range(18, 32)),
    "cookbook-power": partial(_cookbook, [34, 35, *range(37, 42), *range(43, 52), 36, 32]),
    "cookbook-trade": partial(_cookbook, [21, 22, 25]),
    "room": partial(_follow, "room", "Ana Ben"),
    "import": partial(_follow, "import", "Ana Ben Cy"),
    "andys-plain": partial(_andys, "andys-plain", "Ana Ben Cy"),
    "andys-weighted": partial(_andys, "andys-weighted", "Ana Ben Cy"),
}
