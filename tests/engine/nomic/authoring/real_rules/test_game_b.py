"""The rules of AnthonyW2/Nomic that need software, made with no YAML.

Not made: 16, one of whose spells copies another's sealed order.
"""

from engine.nomic.model.rulebook import Change
from tests.engine.nomic.authoring.real_rules.making import (
    AND,
    AT_LEAST,
    BUTTON,
    CHANGE,
    COMPARE,
    COUNT,
    ELSEWHERE,
    FIGURE,
    FREELY,
    GAME,
    GAME_FIGURE,
    HAS,
    NEW,
    SUM,
    WHEN,
    adopt,
    after,
    currencies,
)
from tests.engine.nomic.real_games.test_game_b import COLOURS, GameB
from tests.support.building import Building

VICTIM = "Any player, even themselves"
STAT = f"One of certain currencies > {', '.join(COLOURS)}"
THEM = "The chosen person"


def spell(name, asks, price, effects, *groups):
    """`effects` may run to several lines."""
    costs = [f"{colour} > {amount}" for colour, amount in price.items()]
    return "\n  ".join(
        [
            f"{BUTTON} > {name} > {FREELY} > {f'{asks} > Nothing else' if asks else 'Nothing'}",
            f"It has a price > {costs[0]}" if costs else "It is free",
            effects.strip(),
            *(f"Add a cost > It has a price > {cost}" for cost in costs[1:]),
            *(f"Put it in a group > {group}" for group in ("spell", *groups)),
            "Make it a sealed order > spells",
        ]
    )


def lasting(name):
    return f"{THEM} > Gets a new > {name}\n  {AND} > The new effect > Has its … set to > Caster > The player"


def extreme(which):
    stats = [f"{HAS} > That player > {colour}" for colour in COLOURS]
    pair = f"{SUM} > The {which}"
    return f"{pair} > {pair} > {stats[0]} > {stats[1]} > {pair} > {stats[2]} > {stats[3]}"


SPREAD = "Has so much of something > Has at most > Spread"
GOLD_MADE = f"""{WHEN} > When … changes > Any player's gold > {COMPARE} > One is more than > The change > 0
  The player > Wins"""
WINNING = f"""
{currencies(*COLOURS, "gold", "leaden")}
{FIGURE} > top > {extreme("greater")}
{FIGURE} > spread > {SUM} > … minus > {HAS} > That player > Top > {extreme("lesser")}
{GOLD_MADE}
  Add a condition > The player > {SPREAD} > 0
{GOLD_MADE}
  Add a condition > The player > {SPREAD} > 5
  Add a condition to “When > The player > {AT_LEAST} > Leaden > 1
"""


def rolled(who, colour):
    return f"Dice are rolled > 1d4+29 > {who} > Has their … set to > {colour} > The total"


STATS = "\n".join(
    [
        f"{NEW} > A name for players > unsteady > That player > {AT_LEAST} > Spread > 10",
        f"{NEW} > A name for players > chaotic > That player > {AT_LEAST} > Spread > 20",
        f"{WHEN} > When this rule takes effect > No condition > Each active player > Something else happens",
        f"  {rolled('That player', 'red')}",
        *(f"  {AND} to “for each > {rolled('That player', colour)}" for colour in COLOURS[1:]),
        f"{WHEN} > When a player joins > No condition > {rolled('The newcomer', 'red')}",
        *(f"  {AND} to “When > {rolled('The newcomer', colour)}" for colour in COLOURS[1:]),
    ]
)
PUSH = f"""If > The choice is > up > {THEM} > Gains > The chosen currency > 7
  Say what happens if not > {THEM} > Loses > The chosen currency > 7"""
PUSHED = f"{VICTIM} > {STAT} > One of a list > up, down"
BASIC = "\n".join(
    [
        *(spell(f"Push {each}", PUSHED, {each: 5}, PUSH, "basic", each) for each in COLOURS),
        *(
            spell(f"Grow {each}", VICTIM, {}, f"{THEM} > Gains > {each} > 3", "basic", each)
            for each in COLOURS
        ),
        f"{CHANGE} > Forbid it > Any action that counts as “spell” > {COMPARE} > One is at least",
        f"  {COUNT} > The number of … owned by > The player > 3 > You have three spells a week",
        f"{WHEN} > At the end of each round > No condition > {GAME} > The sealed",
    ]
)
ON_YOURSELF = "\n".join(
    f"{CHANGE} > Forbid it > Grow {colour} > {THEM} > Is not > The player > Only on yourself"
    for colour in COLOURS[:3]
)
OFFICE = f"""
{NEW} > An office > officer
{currencies("enrolled")}
{BUTTON} > Volunteer > {FREELY} > Nothing > It is free > The player > Becomes …
{BUTTON} > Work > The officer > Once a round > Nothing > It is free > {GAME} > The sealed
{BUTTON} > Resign > The officer > As often as they like > Nothing > It is free > {GAME} > … leaves office
{CHANGE} > Forbid it > Any action that counts as “spell” > {THEM} > Is > The game's officer
  The officer cannot be targeted
{WHEN} > At the start of each round > No condition
  One random active player who > Is the Judge, is away > Is enrolled > Takes office
  Add a condition to “one random > Is not > The game's officer
"""
FIRST_VOLUNTEER = f"""
{WHEN} > When a player takes an action > The action is > Volunteer > The player > Takes office
  Add a condition > The day, or something else > There is no officer
"""
EACH_EFFECT = f"{ELSEWHERE} > Each effect that > Its name > Is called"
EXPLODE = f"""Dice that depend on the game > {SUM} > … plus > 1 > {COUNT} > The number of … owned by
  {THEM} > Effects > 8 > {THEM} > Loses > Red > The total"""
RED = f"""
{NEW} > A kind of item > effect
{NEW} > A leader, or the like > caster > A player
{spell("Ignite", VICTIM, {"red": 10}, lasting("Burning"), "red", "low")}
{spell("Douse", VICTIM, {"red": 18}, f"{THEM} > Loses all their > Effects", "red", "middle")}
{spell("Explode", VICTIM, {"red": 25}, EXPLODE, "red", "high")}
{WHEN} > At the start of each round > No condition > {EACH_EFFECT} > Burning
  Something else happens > {ELSEWHERE} > That effect's owner > Loses > Red > 5
"""
SHIFT = f"{THEM} > Pays > The chosen currency > 10 > The second person"
BLACK = f"""
{NEW} > A count for each thing > weeks > 0
{spell("Shift", f"{VICTIM} > {VICTIM} > {STAT}", {"black": 10}, SHIFT, "black", "low")}
{spell("Sedate", VICTIM, {"black": 18}, lasting("Sedated"), "black", "middle")}
{spell("Curse", VICTIM, {"black": 25}, lasting("Curse"), "black", "high")}
{WHEN} > At the start of each round > No condition > {EACH_EFFECT} > Curse > Gains > 1
  {AND} to “for each > {ELSEWHERE} > That effect's owner > Loses > Black
  {SUM} > … to the power > 2 > {HAS} > That effect
"""
LEECH = f"""{THEM} > Loses > The chosen currency > 20
  {AND} > The player > Gains > The chosen currency > 15"""
FLIP = f"\n  {AND} > ".join(
    f"{THEM} > Has their … set to > {colour} > {SUM} > The greater > {HAS} > {THEM} > {colour}"
    f" > {SUM} > … minus > 0 > {HAS} > {THEM} > {colour}"
    for colour in COLOURS
)
YELLOW = f"""
{spell("Cheer", VICTIM, {"yellow": 10}, f"{THEM} > Gains > Red > 3", "yellow", "low")}
{spell("Leech", f"{VICTIM} > {STAT}", {"yellow": 18}, LEECH, "yellow", "middle")}
{spell("Flip", VICTIM, {"yellow": 25}, FLIP, "yellow", "high")}
"""
SILENCE = f"""
{currencies("silent")}
{WHEN} > When a player makes any move > No condition > The player > Is no longer
{WHEN} > When a player has made no move > 240 hours > No condition > The player > Becomes …
  {AND} > If > Someone else > Every active player > Is the Judge, is away > Is silent > {GAME} > The game ends
"""
SMITING = f"""If > {COMPARE} > One is equal to > …'s amount of the chosen currency > {THEM}
  {HAS} > {THEM} > Top > Dice are rolled > 2d10+20 > {THEM} > Loses > The chosen currency > The total
  Say what happens if not > Dice are rolled > 2d10+10 > {THEM} > Loses > The chosen currency > The total"""
SMITE = spell("Smite", f"{VICTIM} > {STAT}", {"red": 20, "black": 15}, SMITING, "high")
SIPHON = "\n".join(
    f"""{WHEN} > When a player takes an action > The action counts as “{group}” > {EACH_EFFECT} > Sedated
  Something else happens > The player > Pays > Black > {toll} > That effect's caster
  Add a condition to “for each > Its owner > Belongs to > The player"""
    for group, toll in (("basic", 2), ("low", 2), ("middle", 5), ("high", 10))
)
FREE_THIRD = f"""
{currencies("streak")}
{spell("Void", VICTIM, {"yellow": 10}, lasting("Void"), "yellow", "low")}
{CHANGE} > Change its price by a share > Any action that counts as “spell”
  The player > {AT_LEAST} > Streak > 2 > 0
{CHANGE} > Make it do something else > Any action that counts as “basic”
  The player > Owns, or does not own > Owns an effect that > Its name > Is called > Void
  {EACH_EFFECT} > Void > Is destroyed
  Add a condition to “for each > Its owner > Belongs to > The player
{WHEN} > When a player takes an action > The action counts as “spell” > If > The action counts as “high”
  The player > Gains > Streak > 1
  Say what happens if not > The player > Has their … reset > Streak
{WHEN} > At the start of each round > No condition > Each active player > Has their … reset > Streak
"""
BALANCE = f"""The player > Loses > The chosen currency > The chosen amount
  {AND} > The player > Gains > The second currency > The chosen amount"""
BLOCK = f"""{ELSEWHERE} > Each spell that > Its chosen person > Has … as > The player > Something else happens
  If > That spell > Its action > Has … as > Push red > That spell > Is destroyed
  Say what happens if not > Dice are rolled > 1d2
  If > {COMPARE} > One is equal to > The total > 1 > That spell > Is destroyed"""
SHIELD = f"""
{spell("Balance", f"{STAT} > {STAT} > An amount > 1 > 10", {}, BALANCE, "basic")}
{spell("Shield", "", {"blue": 3}, BLOCK, "blue")}
  Put it ahead > 1
"""
PRICED = f"{CHANGE} > Change its price by a share > Any action that counts as"
THE_WEATHER_IS = f"{COMPARE} > One is equal to > {GAME_FIGURE} > The game's weather"
WEATHER = "\n".join(
    [
        f"{NEW} > A pot > weather > 0",
        f"{WHEN} > At the start of each round > No condition > Dice are rolled > 1d4",
        f"  {GAME} > … is set to > The total",
        *(
            f"{PRICED} “{COLOURS[(face + shift) % 4]}” > {THE_WEATHER_IS} > {face + 1} > {percent}"
            for face in range(4)
            for shift, percent in ((0, 66), (1, 150))
        ),
    ]
)
RECIPES = {
    "salt": {"red": 5},
    "sulphur": {"yellow": 5},
    "mercury": {"blue": 50},
    "lead": {"black": 100},
    "tin": {"salt": 1, "sulphur": 1},
    "copper": {"sulphur": 1, "mercury": 1},
    "silver": {"tin": 1, "mercury": 1},
    "gold": {"silver": 1, "copper": 1},
}
MATERIALS = "\n".join(
    [
        currencies(*[*RECIPES][:-1]),
        *(
            spell(f"Make {each}", "", cost, f"The player > Gains > {each} > 1")
            for each, cost in RECIPES.items()
        ),
    ]
)
LOTTERY = f"{WHEN} > When this rule takes effect > No condition > One random active player > Wins"


class Alchemists(GameB):
    draws = False


def begin():
    table = Alchemists("Ana", "Ben", "Cy", ruleset="open")
    for number in (8, 9):  # it has no points
        table.carry(Change("repeal", number))
    return table


def casting(*scripts):
    table = after(begin, WINNING, BASIC, *scripts)
    table.afresh()
    return table


def amended(table, *removed):
    building = Building(table.game, amending=table.numbers[OFFICE])
    for words in removed:
        building.remove(words)
    table.carry(building.change)
    return table


def test_b_1():
    # No rule makes gold yet, so a button stands in. “Leaden” marks whoever has made it from lead.
    mint = f"{BUTTON} > Mint > {FREELY} > Nothing > It is free > The player > Gains > Gold > 1"
    for red, leaden, wins in ((0, 0, True), (1, 0, False), (5, 1, True), (6, 1, False)):
        table = after(begin, WINNING, mint)
        table.set("Cy", red=red, leaden=leaden)
        table.act("Cy", "mint")
        assert bool(table.game.ending) == wins


def test_b_2():
    table = after(begin, WINNING)
    adopt(table, STATS, *(1, 4, 1), *(2, 4, 1), *(3, 4, 1), *(4, 4, 2))  # a colour at a time
    assert table.values("Ana", *COLOURS) == [30, 31, 32, 33]
    table.set("Ben", red=43), table.set("Cy", red=50)
    seen = table.seen("Players")
    states = [[each for each in seen[who] if each.endswith(" yes")] for who in table.order]
    assert states == [[], ["unsteady yes"], ["unsteady yes", "chaotic yes"]]


def test_b_5():
    table = casting(OFFICE)
    table.act("Ben", "volunteer")
    table.week()
    table.act("Cy", "volunteer")
    assert table.game.values["officer"] == "Ben"
    table.week()
    assert table.game.values["officer"] == "Cy" and table.cannot("Ben", "work")
    table.queue("Ana grow_red Ben")
    table.act("Cy", "work")
    assert table.stats == {"Ben red": 53}


def test_b_6():
    table = casting()
    table.queue("Ana push_red down Ben blue", "Ana push_black up Cy red", "Ana grow_red Ben")
    assert "three spells a week" in table.cannot("Ana", "grow_blue", chosen_person="Ana")
    assert table.stats == {} and not table.logged("Push red (")
    table.week()
    assert table.stats == {"Ana red": 45, "Ana black": 45, "Ben red": 53, "Ben blue": 43, "Cy red": 57}


def test_b_7():
    table = casting(ON_YOURSELF)
    for colour in COLOURS[:3]:
        assert "Only on yourself" in table.cannot("Ana", f"grow_{colour}", chosen_person="Ben")
    assert table.cast_all("Ana grow_red Ana", "Ana grow_yellow Ben") == {"Ana red": 53, "Ben yellow": 53}


def test_b_10():
    # The bot publishes the results, whoever is the officer.
    table = casting(OFFICE)
    table.set_game(officer="Cy")
    assert "cannot be targeted" in table.cannot("Ana", "grow_yellow", chosen_person="Cy")
    amended(table, "if the chosen person is")
    table.queue("Ana grow_yellow Cy")
    table.act("Cy", "work")
    assert table.stats == {"Cy yellow": 53} and table.logged("Grow yellow (Cy)")


def test_b_12():
    table = casting(OFFICE, FIRST_VOLUNTEER)
    table.act("Ana", "volunteer"), table.act("Ben", "volunteer")
    assert table.game.values["officer"] == "Ana"
    table.act("Ana", "resign"), table.act("Ben", "volunteer")
    assert table.game.values["officer"] == "Ben"


def test_b_15():
    table = casting(RED)
    stats = table.cast_all("Ana ignite Ben", "Cy explode Ben", rolls=[3, 8])
    assert stats == {"Ana red": 40, "Cy red": 25, "Ben red": 50 - 11 - 5}
    table.queue("Ana douse Ben")
    table.week()
    assert (table.stats["Ana red"], table.stats["Ben red"]) == (22, 34)


def test_b_17():
    table = amended(casting(OFFICE), "the officer may use “Resign”", "is not the game's officer")
    table.act("Ana", "volunteer"), table.act("Ben", "volunteer")
    table.set_game(officer="Ana")
    assert "No rule in force grants" in table.cannot("Ana", "resign")
    for face, officer in ((1, "Ana"), (2, "Ben")):
        table.week(face)
        assert table.game.values["officer"] == officer


def test_b_18():
    table = casting(YELLOW)
    assert table.cast_all("Ana leech Ben red") == {"Ana red": 65, "Ana yellow": 32, "Ben red": 30}
    table.set("Ben", red=-12)
    table.queue("Cy flip Ben", "Cy cheer Cy")
    table.week()
    assert table.values("Ben", "red", "blue") == [12, 50] and table.value("Cy", "yellow") == 50 - 25 - 10


def test_b_19():
    table = casting(RED, BLACK)
    assert table.cast_all("Ana shift Ben Cy red") == {"Ana black": 40, "Ben red": 40, "Cy red": 60}
    assert table.cast_all("Ana curse Ben") == {"Ana black": 25, "Ben black": 48}
    table.week(), table.week()
    assert table.stats["Ben black"] == 50 - 2 - 4 - 8


def test_b_23():
    table = after(begin, SILENCE)
    table.wait(hours=100)
    table.put("Ben")
    table.wait(hours=239)
    assert table.game.playing
    table.wait(hours=1)
    assert table.game.ending.winners == ()


def test_b_24():
    table = casting(SMITE)
    table.set("Ben", blue=90)
    table.queue("Ana smite Ben blue", "Cy smite Ben red")
    table.week(1, 2, 3, 4)
    assert table.values("Ben", "blue", "red") == [90 - 23, 50 - 17]
    assert table.values("Ana", "red", "black") == [30, 35]


def test_b_26():
    table = casting(RED, BLACK, SIPHON)
    stats = table.cast_all("Ana sedate Ben", "Ben grow_red Ben", "Ben douse Cy", "Ben explode Cy")
    assert (stats["Ana black"], stats["Ben black"]) == (32 + 2 + 5 + 10, 50 - 17)


def test_b_27():
    table = casting(RED, FREE_THIRD)
    stats = table.cast_all("Ana explode Ben", "Ana explode Ben", "Ana void Cy", rolls=[1, 1])
    assert stats == {"Ana red": 0, "Ben red": 48} and table.owned("Cy", "effect") == ["Void"]
    push = "Ana push_red down Ben black"
    assert table.cast_all("Ben void Ana", push, push) == {"Ana red": 40, "Ben yellow": 40, "Ben black": 43}


def test_b_28():
    table = casting(SHIELD)
    assert table.cast_all("Ana balance red blue 10") == {"Ana red": 40, "Ana blue": 60}
    assert "from 1 to 10" in table.cannot(
        "Ana", "balance", chosen_currency="red", second_currency="blue", chosen_amount=11
    )
    spells = "Ana push_red down Ben red", "Ana grow_black Ben", "Cy grow_yellow Ben", "Ben shield"
    assert table.cast_all(*spells, rolls=[1, 2]) == {"Ben blue": 47, "Ben yellow": 53}


def test_b_30():
    # One die picks both colours, so the dear one always follows the cheap one.
    table = casting(RED, WEATHER)
    table.week(1)
    assert table.cast_all("Ana douse Ben", "Cy push_blue up Ben red", rolls=[4]) == {
        "Ana red": 50 - 12,
        "Cy blue": 50 - 8,
        "Ben red": 57,
    }
    assert table.cast_all("Ana douse Ben") == {"Ana red": 50 - 27}


def test_b_31():
    table = casting(MATERIALS)
    table.queue("Ana make_salt", "Ana make_sulphur")
    assert "you have 0" in table.cannot("Ana", "make_tin")
    table.queue("Ana make_mercury")
    assert "three spells a week" in table.cannot("Ana", "grow_red", chosen_person="Ana")
    table.week()
    table.queue("Ana make_tin")
    table.week()
    assert table.values("Ana", "salt", "sulphur", "tin", "mercury", "red", "blue") == [0, 0, 1, 1, 45, 0]


def test_b_35():
    table = after(begin)
    adopt(table, LOTTERY, 2)
    assert table.game.ending.winners == ("Ben",)
