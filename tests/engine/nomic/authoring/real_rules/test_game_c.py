"""The rules of dmouscher/nomic that need software, made with no YAML.

Not made: 377, which counts what was said before it was adopted.
"""

from engine.nomic.model import commands as c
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
    SETTING,
    SUM,
    WHEN,
    adopt,
    after,
    currencies,
)
from tests.engine.nomic.real_games.test_game_c import ITEMS, GameC
from tests.support.building import Building
from tests.support.procedure import new_rule

GOODS = {"Forest": "wood", "Mine": "ore", "Farm": "corn", "Lake": "fish"}
GOOD = f"One of certain currencies > {', '.join(GOODS.values())}"
IS_AT = "Their location > Has … as"
IS_HERE = f"{IS_AT} > The player's location"
GOES_TO = "Has their … set to > Location"
MINE = "Its owner > Belongs to > The player"
TURN_ENDS = f"{WHEN} > When a player's turn ends"
TAKES_EFFECT = f"{WHEN} > When this rule takes effect > No condition"
TURN = f"{GAME_FIGURE} > The turn number"
A_ROUND_ON = f"{SUM} > … plus > {TURN} > {COUNT} > The number of active players"
NO_TARGET = (
    f"{SETTING} > Points and winning > The score that wins > No\nPrecedence over another rule > Rule 208"
)

PLACES = f"""
{NEW} > Things that exist from the start > place > Town, Forest, Mine, Farm, Lake, Volcano
{NEW} > A partner, guild or home > location > A place
{BUTTON} > Move > The player whose turn it is > Once a turn > A place that > Is not > The place Volcano
  Nothing else > It is free > The player > {GOES_TO} > The chosen place
{TAKES_EFFECT} > Each active player > {GOES_TO} > The place Town
{WHEN} > When a player joins > No condition > The newcomer > {GOES_TO} > The place Town
"""
# Later rules add to the harvest, or stop it, without knowing which resource it comes in.
GATHERING = "\n".join(
    [
        currencies("harvest", *GOODS.values()),
        f"{FIGURE} > rivals > {SUM} > … minus > {COUNT} > The number of active players (counting",
        f"  {IS_AT} > That player's location > 1",
        f"{TURN_ENDS} > The player > Their location > Does not have > The place Town > Dice are rolled > 2d6",
        f"  The player > Gains > Harvest > {SUM} > The greater > 2",
        f"  {SUM} > … minus > The total > {HAS} > The player > Number of rivals",
        *(
            f"{WHEN} > When … changes > Any player's harvest > The player > {IS_AT} > The place {place}\n"
            f"  The player > Gains > {good} > {SUM} > The greater > 0 > The change"
            for place, good in GOODS.items()
        ),
    ]
)
BARTER = f"""
{BUTTON} > Barter > {FREELY} > Another player who > {IS_HERE}
  {GOOD} > An amount > 1 > 1000 > {GOOD} > A second amount > 1 > 1000 > It has a price
  The chosen currency > The chosen amount
  The chosen player > Gains > The chosen currency > The chosen amount
  {AND} > The player > Takes > The second currency > The second amount > The chosen player
  Add a condition to “any > {COMPARE} > One is at least
  …'s amount of the second currency > The chosen player > The second amount
  Make someone agree > The chosen player
"""
USES = {"Boots": "ride", "Cart": "ride", "Sling": "swap", "Charm": "swap"}


def craft(name, trade, price):
    first, *further = (cost.replace(":", " >") for cost in price.split(", "))
    return "\n  ".join(
        [
            f"{BUTTON} > {name} > {FREELY} > Nothing > It has a price > {first}",
            f"The player > Gets a new > Item > {name}",
            f"{AND} > The new item > Has its … set to > Use > {USES.get(name, 'boost')}",
            *(f"Add a cost > It has a price > {cost}" for cost in further),
            f"Add a condition > The player > Their trade > Has … as > {trade}",
            "Put it in a group > craft",
        ]
    )


def using(which, name):
    return f"""{AND} > The chosen item > Is destroyed
  Add a condition to “an item > {which} > {name}"""


OWN_ITEM = f"An item that > {MINE}"
USE = "Its use > Has … as"
CRAFTING = "\n".join(craft(name, *terms) for name, terms in ITEMS.items())
CRAFTS = f"""
{NEW} > A kind of item > item
{NEW} > A type or colour > Item > use > nothing, boost, ride, swap
{NEW} > A team, class or place > trade > idler, smith, weaver, joiner, cook
{NEW} > A partner, guild or home > origin > A place
{currencies("boosts")}
{BUTTON} > Train > Any active player > Once in the game > One of a list > smith, weaver, joiner, cook
  Nothing else > It is free > The player > Has their … set to > Trade > The choice
{CRAFTING}
{BUTTON} > Hand over > {FREELY} > Another player > {OWN_ITEM} > Nothing else > It is free
  The chosen item > Goes to > The chosen player
{BUTTON} > Wield > {FREELY} > {OWN_ITEM} > Nothing else > It is free > The player > Gains > Boosts > 1
  {using(USE, "boost")}
{BUTTON} > Ride > {FREELY} > {OWN_ITEM} > A place that > Is not > The place Volcano > Nothing else
  It is free > The player > {GOES_TO} > The chosen place
  {using(USE, "ride")}
{BUTTON} > Swap > {FREELY} > Another player > {OWN_ITEM} > Nothing else > It is free
  The player > Has their … set to > Origin > The player's location
  {AND} > The player > {GOES_TO} > The chosen player's location
  {AND} > The chosen player > {GOES_TO} > The player's origin
  {using(USE, "swap")}
  Put it in a group > attack
{TURN_ENDS} > The player > {AT_LEAST} > Boosts > 1 > Dice that depend on the game
  {HAS} > The player > Number of boosts > 3 > The player > Gains > Harvest > The total
  {AND} to “When > The player > Has their … reset > Boosts
"""
SITED_HERE = "Its site > Has … as > The player's location"
LEVEL = f"{HAS} > The chosen claim"
CLAIMS = f"""
{NEW} > A kind of item > claim
{NEW} > A leader, or the like > Claim > site > A place
{NEW} > A count for each thing > Claim > level > 1
{currencies("stay")}
{BUTTON} > Upgrade > {FREELY} > A claim that > {MINE} > Nothing else
  It has a price > Wood > {SUM} > … times > 20 > {LEVEL} > The chosen claim > Gains > 1
  Add a cost > It has a price > Ore > {SUM} > … times > 15 > {LEVEL}
  Add a cost > It has a price > Corn > {SUM} > … times > 15 > {LEVEL}
  Add a condition to “a claim > Has so much of something > Has at most > 8
{WHEN} > When … changes > Any player's location > No condition > The player > Has their … reset > Stay
{TURN_ENDS} > No condition > {ELSEWHERE} > Each claim that > {MINE} > Something else happens
  Dice that depend on the game > {HAS} > That claim > 3 > The player > Gains > Harvest > The total
  Add a condition to “for each > {SITED_HERE}
  {AND} to “When > The player > Gains > Stay > 1
{TURN_ENDS} > The player > {AT_LEAST} > Stay > 3 > The player > Gets a new > Claim > Claim
  {AND} > The new claim > Has its … set to > Site > The player's location
  Add a condition > The player > Owns, or does not own > Owns no claim that > {SITED_HERE}
  Add a condition to “When > {COMPARE} > One is less than > {COUNT} > The number of claims > {SITED_HERE} > 5
"""
FOLLOWERS = f"{COUNT} > The number of active players (counting > Their creed > Has … as"
RELIGIONS = f"""
{NEW} > A kind of item > religion
{NEW} > A count for each thing > Religion > faith > 0
{NEW} > A partner, guild or home > creed > A religion
{BUTTON} > Found > {FREELY} > Some words to type > Nothing else > It is free
  The player > Gets a new > Religion > The chosen wording
  {AND} > The player > Has their … set to > Creed > The new religion
{BUTTON} > Convert > {FREELY} > A religion > Nothing else > It is free
  The player > Has their … set to > Creed > The chosen religion
{BUTTON} > Lapse > {FREELY} > Nothing > It is free > The player > Has their … reset > Creed
{TURN_ENDS} > No condition > {ELSEWHERE} > Each religion > Gains
  {SUM} > … minus > {SUM} > … to the power > 2 > {SUM} > … plus > {FOLLOWERS} > That religion > 1 > 1
"""
SHARES = f"""
{currencies("shares", start=1000)}
{WHEN} > Every day at > 23:00 > No condition > Dice are rolled > 1d4 > Each active player > Gains > Shares
  {SUM} > … divided by > {SUM} > … times > {HAS} > That player > Number of shares
  {SUM} > … minus > The total > 2 > 100
"""
WARES = (*GOODS.values(), "gems")


def counter_for(ware):
    worth = f"{SUM} > … times > The chosen amount > {GAME_FIGURE} > The game's {ware} price"
    return f"""{NEW} > A pot > {ware} price > 1
{BUTTON} > Buy {ware} > {FREELY} > An amount > 1 > 100 > Nothing else > It has a price > Cash > {worth}
  The player > Gains > {ware} > The chosen amount
  {AND} > {GAME} > … goes up by > The game's bank > {worth}
  Put it in a group > banking
{BUTTON} > Sell {ware} > {FREELY} > An amount > 1 > 100 > Nothing else
  It has a price > {ware} > The chosen amount
  The player > Takes > Cash > {SUM} > …% of > {worth} > 70 > The game's bank
  Put it in a group > banking
{WHEN} > Every day at > 23:30 > No condition > Dice are rolled > 1d4
  {GAME} > … is set to > The game's {ware} price > The total"""


COUNTERS = "\n".join(map(counter_for, WARES))
BOOM = f"\n  {AND} > ".join(f"{GAME} > … is set to > The game's {ware} price > 4" for ware in WARES)
BANK = f"""
{currencies("cash", "gems", "licences")}
{NEW} > A pot > bank > 100
{NEW} > A pot > thaw > 0
{COUNTERS}
{BUTTON} > Boom > {FREELY} > Nothing > It has a price > Cash > 13 > {BOOM}
  Add a condition > The player > {AT_LEAST} > Licences > 1
{BUTTON} > Freeze > {FREELY} > Nothing > It has a price > Cash > 40
  {GAME} > … is set to > The game's thaw > {SUM} > … plus > {TURN} > 5
  Add a condition > The player > {AT_LEAST} > Licences > 1
{CHANGE} > Forbid it > Any action that counts as “banking”
  {COMPARE} > One is less than > {TURN} > {GAME_FIGURE} > The game's thaw > The bank is frozen
"""
CREED = "The player's creed"
IS_DEVOUT = "The player > Their creed > Has a creed"
NO_HARVEST = f"{CHANGE} > Change what a player gains > Harvest"
BLIGHT = f"""
{NEW} > A count for each thing > Place > blight > 0
{BUTTON} > Blight > {FREELY} > A place > Nothing else > It is free
  {ELSEWHERE} > {CREED} > Loses > 500
  {AND} > Dice that depend on the game > 1 > {COUNT} > The number of active players
  If > {COMPARE} > One is at most > The total > {FOLLOWERS} > {CREED}
  The chosen place > Has its … set to > Blight > {A_ROUND_ON}
  Add a condition to “any > {IS_DEVOUT}
  Add a condition to “any > Someone else > {CREED} > {AT_LEAST} > 500
{NO_HARVEST} > Someone else > The player's location > Has so much of something > Has more than > {TURN} > 0
"""


def indivisible(who, *primes):
    tests = (f"{COMPARE} > One is not a multiple > {HAS} > {who} > Score > {prime}" for prime in primes)
    return "\n  Add a condition > ".join(tests)


PRIME = f"""
{NEW} > A name for players > promising > {indivisible("That player", 2, 3, 5, 7, 11, 13, 17, 19)}
{WHEN} > When … changes > Any player's score > The player > Has so much of something > Has more than
  Points > 250 > The player > Wins
  Add a condition > The player > Is the Judge, is away > Counts as “promising”
  Add a condition > {indivisible("The player", 23, 29, 31, 37, 41, 43, 47)}
"""
RHYME = f"""
{currencies("verses")}
{WHEN} > When a vote ends > The proposal was adopted > The proposer > Has their … set to > Verses > 1
{BUTTON} > Rhyme > {FREELY} > An amount > 8 > 200 > Nothing else > It has a price > Verses > 1
  The player > Gains > Points > {SUM} > … times > {SUM} > … divided by > The chosen amount > 8 > 9
  Make someone agree > The Judge
"""
EXILE = f"""
{WHEN} > When … changes > Any player's creed > The old value > Exists
  {ELSEWHERE} > One random place that > Is not > The player's location
  Something else happens > The player > {GOES_TO} > That place
  Add a condition to “for one > Is not > The place Volcano
"""
CALLED = "Its name > Is called"
WEAPON = f"""
{TAKES_EFFECT} > One random active player > Gets a new > Item > Hammer
{BUTTON} > Banish > {FREELY} > Another player > {OWN_ITEM} > Nothing else > It is free
  The player > Takes > Points > {SUM} > …% of > {HAS} > The chosen player > Score > 15 > The chosen player
  {AND} > The chosen player > {GOES_TO} > The place Volcano
  {using(CALLED, "Hammer")}
"""
BLOBS = f"""
{NEW} > A kind of item > blob
{NEW} > A count for each thing > doublings > 0
{TAKES_EFFECT} > One random active player > Gets a new > Blobs
{TURN_ENDS} > No condition > {ELSEWHERE} > Each blob > Gains > 1
"""
PRAISE = f"""
{currencies("immunity")}
{BUTTON} > Praise > Any active player > Once a turn > Nothing > It is free
  {ELSEWHERE} > {CREED} > Gains > 10
  Add a condition > {IS_DEVOUT}
{BUTTON} > Pray > {FREELY} > One of a list > plenty, safety > Nothing else > It is free
  {ELSEWHERE} > {CREED} > Loses > 30
  {AND} > If > The choice is > plenty > The player > Gains > Boosts > 1
  Say what happens if not > The player > Has their … set to > Immunity > {A_ROUND_ON}
  Add a condition to “any > {IS_DEVOUT}
  Add a condition to “any > Someone else > {CREED} > {AT_LEAST} > 30
{CHANGE} > Forbid it > Any action that counts as “attack”
  The chosen player > Has so much of something > Has more than > Immunity > {TURN} > Their god protects them
"""
GIFTS = f"""
{BUTTON} > Give > {FREELY} > Another player > An amount > 1 > {HAS} > The player > Score > Nothing else
  It is free > The player > Pays > Points > The chosen amount > The chosen player
"""
QUESTS = f"""
{NEW} > A kind of item > quest
{NEW} > A count for each thing > reward > 0
{BUTTON} > Post a quest > {FREELY} > Some words to type > An amount > 1 > 20 > Nothing else > It is free
  {GAME} > There is a new > The chosen wording
  {AND} > The new quest > Has its … set to > Reward > The chosen amount
  {AND} > Some time later > 1 round > The new quest > Is destroyed
  Make someone agree > A majority
{BUTTON} > Complete > {FREELY} > A quest > Nothing else > It is free
  The player > Gains > Points > {HAS} > The chosen quest
  {AND} > The chosen quest > Is destroyed
  Make someone agree > The Judge
"""
CRAFT_PAYS = f"""
{WHEN} > When a player takes an action > The action counts as “craft” > The player > Gains > Points > 2
"""
TITLE = f"""
{NEW} > A leader, or the like > Religion > prophet > A player
{TURN_ENDS} > No condition > {ELSEWHERE} > Each religion that > Its prophet > Has no prophet
  Something else happens > If > {COMPARE} > One is at least > {FOLLOWERS} > That religion > 5
  One random active player who > Their creed > Has … as > That religion
  Something else happens > That religion > Has its … set to > Prophet > That player
"""
IDLE = f"""
{WHEN} > When a player has made no move > 2 weeks > No condition > The player > Starts afresh
  {AND} > The player > Loses all their > Items
  {AND} > The player > {GOES_TO} > The place Town
"""
RING = f"""
{TAKES_EFFECT} > One random active player > Gets a new > Item > Ring
{BUTTON} > Melt > {FREELY} > {OWN_ITEM} > Nothing else > It is free > The player > Gains > Points > 10
  {using(CALLED, "Ring")}
  Add a condition to “any > The player > {IS_AT} > The place Volcano
"""
DOOM = f"""
{WHEN} > When … changes > Any blob's number of doublings > {COMPARE} > One is at least > The new value > 169
  Each active player who > Has so much of something > Has the most > Points > Wins
"""


def spoils(winner, loser):
    share = f"{SUM} > …% of > …'s amount of the chosen currency > {loser} > 7"
    return f"{winner} > Takes > The chosen currency > {share} > {loser}"


DUELS = f"""
{NEW} > Things that exist from the start > place > Corral
{BUTTON} > Duel > {FREELY} > Another player who > {IS_AT} > The place Corral > {GOOD} > Nothing else
  It is free > Dice are rolled > 1d2 > If > {COMPARE} > One is equal to > The total > 1
  {spoils("The player", "The chosen player")}
  Say what happens if not > {spoils("The chosen player", "The player")}
  Add a condition to “any > The player > {IS_AT} > The place Corral
  Make someone agree > The chosen player
"""
ROBBER_GOES = f"{GAME} > … is set to > The game's robber"
ROBBER = f"""
{NEW} > A thing that the game singles out > robber > Place
{NO_HARVEST} > The player > {IS_AT} > The game's robber > 0
{WHEN} > When a player's turn starts > No condition > Dice are rolled > 2d6
  If > {COMPARE} > One is equal to > The total > 7 > {ROBBER_GOES} > The player's location
"""
WASTE = f"""
{currencies("waste")}
{BUTTON} > Eat > {FREELY} > {OWN_ITEM} > Nothing else > It is free > The chosen item > Is destroyed
  {AND} > The player > Gains > Waste > 1
{BUTTON} > Nibble > {FREELY} > {GOOD} > Nothing else > It has a price > The chosen currency > 1
  The player > Gains > Waste > 1
{BUTTON} > Throw > {FREELY} > Another player who > {IS_HERE} > Nothing else > It has a price > Waste > 1
  The chosen player > Gains > Waste > 1
"""
PELT = f"""
{BUTTON} > Pelt > {FREELY} > Nothing > It has a price > Waste > 5 > {ROBBER_GOES} > The place Town
  Add a condition > The player > {IS_AT} > The game's robber
{BUTTON} > Eat waste > {FREELY} > Nothing > It has a price > Waste > 1 > The player > Is put out
"""


class Settlers(GameC):
    def harvest(self, who, place, good, *rolls):
        self.turn_of(who)
        self.set(who, location=place)
        before = self.value(who, good)
        self.turn(*rolls)
        self.dice.faces.clear()
        return self.value(who, good) - before

    def place(self, who):
        return self.points_at(who, "location")

    def faith(self, religion, becomes=None):
        if becomes is not None:
            self.do(self.admin, c.Adjust(self.thing(religion).id, "faith", f"={becomes}", "for the test"))
        return self.thing(religion).values.get("faith", 0)

    def crafts(self, who, item):
        trade, price = ITEMS[item]
        self.set(who, trade=trade, **dict(cost.split(": ") for cost in price.split(", ")))
        self.act(who, item.lower())


def begin():
    table = Settlers("Ana", "Ben", "Cy", "Dee", "Eve", ruleset="suber")
    table.carry(Change("repeal", 209))  # it has no cap, and other ways to win
    table.carry(Change("repeal", table.carry(Change("transmute", 112))))
    adopt(table, NO_TARGET)
    return table


def settled(*scripts):
    return after(begin, PLACES, GATHERING, *scripts)


def believers(*scripts):
    table = settled(*scripts)
    table.act("Ana", "found", chosen_wording="The Owl")
    table.act("Ben", "convert", chosen_religion="The Owl")
    return table


def test_c_302():
    table = after(begin, PLACES)
    who = table.current
    assert table.offered(who, "move") == ["Town", *GOODS]
    table.act(who, "move", chosen_place="Forest")
    assert table.place(who) == "Forest" and "once a turn" in table.cannot(who, "move", chosen_place="Mine")
    assert table.cannot(table.order[1], "move", chosen_place="Mine")


def test_c_305():
    table = settled()
    table.everyone(location="Mine")
    assert table.harvest("Ana", "Forest", "wood", 5, 4) == 9
    assert table.harvest("Ben", "Mine", "ore", 5, 4) == 9 - 3
    assert table.harvest("Cy", "Mine", "ore", 1, 2) == 2


def test_c_306():
    # A barter is of one resource each way. The wait is a second change, to 302.
    table = settled(BARTER)
    table.carry(Building(table.game, table.numbers[PLACES]).pick("Make players wait", "3 rounds").change)
    table.set("Ben", ore=6), table.set("Cy", fish=10), table.set("Dee", fish=10, location="Lake")
    terms = {"chosen_currency": "ore", "chosen_amount": 4, "second_currency": "fish", "second_amount": 7}
    assert table.cannot("Ben", "barter", target="Dee", **terms)
    table.agreed("Ben", "barter", target="Cy", **terms)
    assert (table.values("Ben", "ore", "fish"), table.values("Cy", "ore", "fish")) == ([2, 7], [4, 3])
    table.act(who := table.current, "move", chosen_place="Farm")
    for _ in range(3):
        assert table.cannot(who, "move", chosen_place="Town")
        table.turn(), table.turn_of(who)
    table.act(who, "move", chosen_place="Town")


def test_c_307():
    table = settled(CRAFTS)
    table.act("Ana", "train", choice="smith")
    table.set("Ana", ore=14, fish=4)
    table.act("Ana", "pick")
    assert "allowed only if" in table.cannot("Ana", "stew") and table.value("Ana", "ore") == 2
    table.act("Ana", "hand_over", target="Ben", chosen_item="Pick")
    table.turn_of("Ben")
    table.act("Ben", "wield", chosen_item="Pick")
    assert table.harvest("Ben", "Mine", "ore", 3, 3, 2) == 6 + 2 and not table.owned("Ben", "item")
    table.crafts("Cy", "Cart"), table.crafts("Cy", "Sling")
    table.act("Cy", "ride", chosen_item="Cart", chosen_place="Farm")
    table.act("Cy", "swap", target="Ben", chosen_item="Sling")
    assert (table.place("Cy"), table.place("Ben")) == ("Mine", "Farm")


def test_c_308():
    # Nobody ever loses a claim.
    table = settled(CLAIMS)
    for _ in range(3):
        assert not table.owned("Ana", "claim")
        table.harvest("Ana", "Forest", "wood")
    assert table.harvest("Ana", "Forest", "wood", 2, 2, 3) == 4 + 3
    table.set("Ana", wood=20 * 36 + 999, ore=15 * 36 + 999, corn=15 * 36 + 999)
    for _ in range(8):
        table.act("Ana", "upgrade", chosen_claim="Claim")
    assert table.values("Ana", "wood", "ore", "corn") == [999] * 3
    assert table.cannot("Ana", "upgrade", chosen_claim="Claim")
    assert table.harvest("Ana", "Forest", "wood", 2, 2, *[3] * 9) == 4 + 27
    for _ in range(4):
        table.do(table.admin, c.MakeThing("claim", "Old", "Cy", "for the test"))
        table.do(
            table.admin, c.Adjust(table.game.world.of_kind["claim"][-1], "site", "=Forest", "for the test")
        )
    for _ in range(3):
        table.harvest("Ben", "Forest", "wood")
    sites = [thing.values.get("site") for thing in table.game.world.things.values()]
    assert sites.count(table.thing("Forest").id) == 5


def test_c_313():
    table = believers(RELIGIONS)
    table.act("Cy", "found", chosen_wording="Dust")
    table.turn()
    assert (table.faith("The Owl"), table.faith("Dust")) == (7, 3)


def test_c_318():
    table = after(begin, SHARES)
    for face, shares in ((4, 1020), (1, 1010)):
        table.dice.load(face)
        table.wait(days=1)
        assert table.value("Dee", "shares") == shares


def test_c_319():
    # A banker is whoever the Scribe has given a licence, and the boom and the freeze are not kept as items.
    table = settled(BANK)
    table.dice.load(3, 1, 1, 1, 2)
    table.wait(days=1)
    table.set("Dee", cash=90)
    table.act("Dee", "buy_wood", amount=10), table.act("Dee", "sell_wood", amount=5)
    assert (table.values("Dee", "wood", "cash"), table.game.values["bank"]) == ([5, 70], 120)
    assert "allowed only if" in table.cannot("Dee", "boom")
    table.set("Dee", licences=1)
    table.act("Dee", "boom"), table.act("Dee", "buy_gems", amount=1), table.act("Dee", "freeze")
    assert table.value("Dee", "cash") == 70 - 13 - 4 - 40
    for _ in range(5):
        assert "frozen" in table.cannot("Dee", "sell_wood", amount=1)
        table.turn()
    table.act("Dee", "sell_wood", amount=1)


def test_c_321():
    table = believers(RELIGIONS, BLIGHT)
    table.faith("The Owl", 1001)
    for face, place in ((3, "Farm"), (2, "Lake")):
        table.dice.load(face)
        table.act("Ana", "blight", chosen_place=place)
    assert table.faith("The Owl") == 1 and table.cannot("Ana", "blight", chosen_place="Mine")
    assert table.harvest(table.current, "Lake", "fish", 4, 4) == 0
    assert table.harvest(table.current, "Farm", "corn", 4, 4) == 8


def test_c_327():
    # It tries the primes to 47, so it is right up to 2,808.
    for score, wins in ((241, False), (253, False), (257, True), (47 * 53, False)):
        table = after(begin, PRIME)
        table.settle(table.put(who := table.current), against=table.order)
        table.set(who, points=score - 1)
        table.roll(1)
        assert table[who].points == score and bool(table.game.ending) == wins


def test_c_330():
    table = after(begin)
    table.carry(table.template("claim", deed="shows a new dog", button="Dog", amount="2"))
    with table.changing("points", **{(other := table.order[1]): 2}):
        table.agreed(other, "dog")
    assert "only once a turn" in table.cannot(other, "dog")


def test_c_331():
    table = after(begin, RHYME)
    author = table.current
    table.carry(new_rule(text="A rule in rhyme, to pass the time."))
    with table.changing("points", **{author: 18}):
        table.agreed(author, "rhyme", amount=17)
    assert table.cannot(author, "rhyme", amount=8) and table.cannot(table.current, "rhyme", amount=8)


def test_c_332():
    table = believers(RELIGIONS, EXILE)
    assert table.place("Ben") == "Town"
    table.dice.load(3)
    table.act("Ben", "lapse")
    assert table.place("Ben") == "Farm"


def test_c_334():
    table = settled(CRAFTS)
    victim, holder = table.order[:2]
    adopt(table, WEAPON, 2)
    table.set(victim, points=100)
    with table.changing("points", **{holder: 15, victim: -15}):
        table.act(holder, "banish", target=victim, chosen_item="Hammer")
    assert table.place(victim) == "Volcano" and not table.owned(holder, "item")


def test_c_337():
    # 2 to the 169th is past the largest number, so the count is kept as its power of two.
    table = after(begin)
    holder = table.order[1]
    adopt(table, BLOBS, 2)
    table.turn()
    assert (table.thing("Blobs").owner, table.thing("Blobs").values["doublings"]) == (holder, 2)


def test_c_338():
    table = believers(CRAFTS, RELIGIONS, PRAISE)
    table.turn_of("Ana")
    table.faith("The Owl", 50)
    table.act("Ana", "praise")
    table.act("Ana", "pray", choice="safety"), table.act("Ana", "pray", choice="plenty")
    assert table.faith("The Owl") == 0 and table.cannot("Ana", "pray", choice="plenty")
    table.crafts("Cy", "Charm")
    assert "protects them" in table.cannot("Cy", "swap", target="Ana", chosen_item="Charm")
    assert table.harvest("Ana", "Mine", "ore", 1, 1, 3) == 2 + 3
    table.turn_of("Ana")
    table.act("Cy", "swap", target="Ana", chosen_item="Charm")


def test_c_345():
    table = after(begin, GIFTS)
    table.set("Ana", points=5)
    assert "from 1 to 5" in table.cannot("Ana", "give", target="Ben", amount=6)
    with table.changing("points", Ana=-5, Ben=5):
        table.act("Ana", "give", target="Ben", amount=5)


def test_c_349():
    # A quest is posted by a side vote, and not in the turn's proposal.
    table = after(begin, QUESTS)
    for task in ("Bake a pie", "Climb a tree"):
        table.voted_on("Ana", "post_a_quest", chosen_wording=task, chosen_amount=12)
    with table.changing("points", Eve=12):
        table.agreed("Eve", "complete", chosen_quest="Bake a pie")
    for _ in range(5):
        assert table.owned("", "quest") == ["Climb a tree"]
        table.turn()
    assert table.owned("", "quest") == [] and not table.game.faults


def test_c_350():
    table = settled(CRAFTS, CRAFT_PAYS)
    with table.changing("points", Ana=2):
        table.crafts("Ana", "Axe")
        table.act("Ana", "wield", chosen_item="Axe")


def test_c_358():
    table = believers(RELIGIONS, TITLE)
    for who in ("Cy", "Dee", "Eve"):
        table.turn()
        assert not table.thing("The Owl").values.get("prophet")
        table.act(who, "convert", chosen_religion="The Owl")
    table.turn()
    assert table.thing("The Owl").values["prophet"] in table.order


def test_c_359():
    # Each later kind of thing needs an effect of its own, as the items have here.
    table = believers(CRAFTS, RELIGIONS, IDLE)
    table.set("Ana", points=40, wood=9)
    table.crafts("Ana", "Axe")
    table.wait(days=13)
    assert table.owned("Ana", "item") == ["Axe"]
    table.wait(days=1)
    assert table.values("Ana", "points", "wood", "creed") == [40, 0, ""] and not table.owned("Ana", "item")


def test_c_363():
    table = settled(CRAFTS)
    holder = table.order[2]
    adopt(table, RING, 3)
    assert "allowed only if" in table.cannot(holder, "melt", chosen_item="Ring")
    table.set(holder, location="Volcano")
    with table.changing("points", **{holder: 10}):
        table.act(holder, "melt", chosen_item="Ring")


def test_c_367():
    table = after(begin, BLOBS, DOOM)
    table.set("Dee", points=200)
    table.do(table.admin, c.Adjust(table.thing("Blobs").id, "doublings", "=167", "for the test"))
    table.turn()
    assert table.game.playing
    table.turn()
    assert table.game.ending.winners == ("Dee",)


def test_c_368():
    # A die stands for the quick draw, and the stake is a resource that is named beforehand.
    table = settled(DUELS)
    table.set("Ben", location="Corral", fish=200)
    assert table.cannot("Ana", "duel", target="Ben", chosen_currency="fish")
    table.set("Ana", location="Corral")
    with table.changing("fish", Ana=14, Ben=-14):
        table.agreed("Ana", "duel", 1, target="Ben", chosen_currency="fish")
    with table.changing("fish", Ana=13, Ben=-13):
        table.agreed("Ben", "duel", 2, target="Ana", chosen_currency="fish")


def test_c_373():
    # The 7 comes from 2d6 that are rolled for him as each turn starts.
    table = settled(CRAFTS, WASTE, ROBBER)
    table.set(victim := table.order[1], location="Farm")
    table.turn(3, 4)
    assert table.game.name(table.game.values["robber"]) == "Farm"
    assert table.harvest(victim, "Farm", "corn", 2, 2, 1, 1) == 0
    assert table.harvest(table.current, "Lake", "fish", 2, 2) == 4


def test_c_379():
    table = settled(CRAFTS, WASTE)
    table.crafts("Eve", "Stew")
    table.set("Eve", fish=1), table.set("Cy", location="Lake")
    with table.changing("waste", Eve=1, Dee=1), table.changing("fish", Eve=-1):
        table.act("Eve", "eat", chosen_item="Stew")
        table.act("Eve", "nibble", chosen_currency="fish")
        table.act("Eve", "throw", target="Dee")
    assert table.cannot("Eve", "throw", target="Cy") and not table.owned("Eve", "item")


def test_c_380():
    table = settled(CRAFTS, WASTE, ROBBER, PELT)
    table.set_game(robber="Lake")
    table.set("Eve", location="Lake", waste=6)
    table.act("Eve", "pelt")
    assert (table.game.name(table.game.values["robber"]), table.value("Eve", "waste")) == ("Town", 1)
    table.act("Eve", "eat_waste")
    assert table["Eve"].status == "inactive"
