"""The changes of round 6 of Infinite-Nomic that need software, made with no YAML and counted from 1."""

from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from tests.engine.nomic.authoring.real_rules.making import (
    AND,
    AT_LEAST,
    BUTTON,
    CHANGE,
    COMPARE,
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
from tests.engine.nomic.real_games.group import Renumbered
from tests.engine.nomic.real_games.test_game_e import DAYS, FRIDAY, MONDAY, SATURDAY, SUNDAY, WEDNESDAY, GameE
from tests.support.building import Building
from tests.support.procedure import new_rule

ADOPTED = f"{WHEN} > When a vote ends > The proposal was adopted > The proposer"
THE_DAY_IS = "The day, or something else > The day is"
WEEKEND = f"Either > {THE_DAY_IS} > Saturday > {THE_DAY_IS} > Sunday"

# The group's starting rules. Each of three groups has a proposing day, and votes end as the next one begins.
PROPOSING = f"""
{SETTING} > Proposals > How many can be open > Any number
{NEW} > A team, class or place > day > monday, wednesday, friday
{currencies("slips")}
{FIGURE} > quota > 1
{CHANGE} > Make it dearer > Proposing > No condition > Slips > 1
{WHEN} > Every day at > 00:00 > No condition > Each active player > Has their … reset > Slips
  {AND} to “Every > Each active player who > Their day > Has … as > The day
  Has their … set to > Slips > {HAS} > That player > Quota
"""
VOTING = f"""
{SETTING} > When a vote closes > The shortest > 3 days
{SETTING} > When a vote closes > The longest > 3 days
{WHEN} > Every week > Monday > 00:00 > No condition > {GAME} > Every open vote
{WHEN} > Every week > Wednesday > 00:00 > No condition > {GAME} > Every open vote
{WHEN} > Every week > Friday > 00:00 > No condition > {GAME} > Every open vote
"""

COINS = f"""
{currencies("coins")}
{ADOPTED} > Gains > Coins > 1
"""
# Whatever a later rule counts as a gift shares the wait.
GIFTS = f"""
{currencies("recent gifts")}
{BUTTON} > Give > {FREELY} > Another player > An amount > 1 > {HAS} > The player > Number of coins
  Nothing else > It is free > The player > Pays > Coins > The chosen amount > The chosen player
  Put it in a group > gift
{WHEN} > When a player takes an action > The action counts as “gift” > The player > Gains > Recent gifts > 1
  {AND} > Some time later > 1 day > The player > Loses > Recent gifts > 1
{CHANGE} > Forbid it > Any action that counts as “gift” > The player > {AT_LEAST} > Recent gifts > 1
  You may give once a day
"""
RUNS = f"""
{currencies("run")}
{ADOPTED} > Gains > Points > {HAS} > Run
  {AND} > The proposer > Gains > Run > 1
{WHEN} > When a vote ends > The proposal was rejected > The proposer > Has their … reset > Run
"""
EARNING = f"""
{currencies("credits")}
{ADOPTED} > Gains > Credits > 1
{WHEN} > Every day at > 23:59 > No condition
  Each active player who > Their day > Has … as > The day > Has their … reset > Credits
"""
EXTRA = (
    f"{EARNING}{CHANGE} > Add to a worked-out figure > No condition > {HAS} > The player > Number of credits"
)
ALONE = f"""
{currencies("successes")}
{ADOPTED} > Gains > Successes > 1
{WHEN} > Every day at > 00:01 > Someone else > Exactly one active player > {AT_LEAST} > Successes > 1
  Each active player who > {AT_LEAST} > Successes > 1 > Gains > Points > 3
{WHEN} > Every day at > 00:01 > No condition > Each active player > Has their … reset > Successes
"""
BONUS = f"""
{BUTTON} > Buy a proposal > Any active player > Once a day > Nothing > It has a price > Coins > 2
  The player > Gains > Slips > 1
  Add a condition > {THE_DAY_IS} > Sunday
  Add a condition > {COMPARE} > One is less than > {GAME_FIGURE} > The hour > 12
{WHEN} > Every week > Sunday > 12:00 > No condition > Each active player > Has their … reset > Slips
"""
IN_DEBT = "The player > Has so much of something > Has fewer than > Coins > 0"
DEBT = f"""
{CHANGE} > Forbid it > Any action that counts as “gift” > {IN_DEBT} > You are in debt
{CHANGE} > Change what a player gains > Points > {IN_DEBT} > 0
"""
CONTRACTS = f"""
{NEW} > A kind of item > contract
{NEW} > A leader, or the like > partner > A player
{BUTTON} > Sign > {FREELY} > Another player > Some words to type > Nothing else > It is free
  The player > Gets a new > The chosen wording
  {AND} > The new contract > Has its … set to > Partner > The chosen player
  Make someone agree > The chosen player
{BUTTON} > Sue > {FREELY} > A contract > Nothing else > It is free
  If > The chosen contract > Its owner > Belongs to > The player
  {ELSEWHERE} > The chosen contract's partner > Loses > Points > 20
  Say what happens if not > {ELSEWHERE} > The chosen contract's owner > Loses > Points > 20
  {AND} to “any > The player > Gains > Points > 15
  {AND} to “any > The chosen contract > Is destroyed
  Add a condition to “any > Either > The chosen contract > Its owner > Belongs to > The player
  The chosen contract > Its partner > Has … as > The player
  Make someone agree > The Judge
"""


def on_sale(name, price):
    cost = f"It has a price > Coins > {price}" if price else "It is free"
    return f"{BUTTON} > Buy {name} > {FREELY} > Nothing > {cost} > The player > Gets a new > {name}"


def fitted(name):
    return f"Someone else > The player's fitted module > Its name > Is called > {name}"


FACTORIES = f"""
{NEW} > A kind of item > module
{NEW} > A partner, guild or home > fitted module > A module
{currencies("growth")}
{on_sale("Basic", 0)}
{on_sale("Pointer", 1)}
{on_sale("Reactor", 1)}
{on_sale("Grower", 3)}
{BUTTON} > Fit > Any active player > Once a week > A module that > Its owner > Belongs to > The player
  Nothing else > It is free > The player > Has their … set to > Fitted module > The chosen module
{BUTTON} > Collect > Any active player > Once a week > Nothing > It is free
  If > {fitted("Basic")} > The player > Gains > Points > 5
  {AND} to “any > If > {fitted("Pointer")} > The player > Gains > Points > 10
  {AND} to “any > If > {fitted("Reactor")} > Dice are rolled > 1d3
  If > {COMPARE} > One is equal to > The total > 1 > The player > Loses > Points > 5
  Say what happens if not to “if the total > The player > Gains > Points > 10
  {AND} to “any > If > {fitted("Grower")} > The player > Gains > Growth > 2
  {AND} to “if the player's fitted module is called “Grower” > The player > Gains > Points
  {SUM} > The lesser > 20 > {HAS} > The player > Growth
  Add a condition to “any > The player > Their fitted module > Has a fitted module
  Add a condition to “any > Someone else > The player's fitted module > Its owner > Belongs to > The player
"""


def paying_coins(name, price, currency, fee, coins):
    return f"""
{on_sale(name, price)}
{CHANGE} > Make it dearer > Fit > The chosen module > Its name > Is called > {name} > {currency} > {fee}
{CHANGE} > Make it do something else > Collect > {fitted(name)} > The player > Gains > Coins > {coins}
"""


JOBS = f"""
{NEW} > A partner, guild or home > employer > A player
{BUTTON} > Hire > {FREELY} > Another player who > Their employer > Has no employer > Nothing else
  It is free > The chosen player > Has their … set to > Employer > The player
  Make someone agree > The chosen player
{WHEN} > When a player takes an action > The action is > Collect
  Each active player who > Their employer > Has … as > The acting player > Gains > Coins > 1
  {AND} to “each > The acting player > Gains > Points > 1
"""
TWO_OR_ONE = f"{EARNING}{CHANGE} > Add to a worked-out figure > The player > {AT_LEAST} > Credits > 1 > 1"
IN_ORDER = f"{SETTING} > Proposals > The order in which > A vote waits"
SATURDAY_ONLY = f"{WHEN} > Every week > Sunday > 00:00 > No condition > {GAME} > Every open vote"
TOP_BID = f"{HAS} > The chosen module"
AUCTIONS = f"""
{NEW} > Things that exist from the start > module > Dynamo, Loom
{NEW} > A count for each thing > top bid > 0
{BUTTON} > Bid on > {FREELY} > A module that > Its owner > Has no owner
  An amount > {SUM} > … plus > {TOP_BID} > 1 > {HAS} > The player > Number of coins > Nothing else
  It is free > The chosen module > Has its … set to > Top bid > The chosen amount
  {AND} > Some time later > 24 hours > If > {COMPARE} > One is equal to > {TOP_BID} > The chosen amount
  The chosen module > Goes to > The player
  {AND} to “if > The player > Loses > Coins > The chosen amount
"""
HAND_OVER = f"""
{BUTTON} > Hand over > {FREELY} > Another player > A module that > Its owner > Belongs to > The player
  Nothing else > It is free > The chosen module > Goes to > The chosen player
  Put it in a group > Gift
"""
WEEKENDS = f"{CHANGE} > Forbid it > Hire > {WEEKEND} > Nobody hires at the weekend"
UNFITTED = f"""
{CHANGE} > Forbid it > Hand over > The chosen module > Is > The player's fitted module > It is fitted
"""
JUDGE = f"""
{SETTING} > The Judge > Who is the Judge > The Judge is whoever
{SETTING} > The Judge > What it takes to overrule > at least 3/5
{SETTING} > The Judge > How long a ruling > 24 hours
{WHEN} > Every day at > 12:00 > No condition > {GAME} > An election > Judge
"""


class Round(Renumbered, GameE):
    draws = False

    def carry(self, change):
        """On Ana's day, if the timetable stands."""
        if self.settings.min_vote_time:
            return GameE.adopt(self, "Ana", change)
        return super().carry(change)

    def passes(self, *authors):
        assert self.counted(*map(self.moved, authors)) == ["adopted"] * len(authors)


def begin():
    """Most of the changes do not hang on the timetable, or on the points for an adoption."""
    table = Round(*DAYS, ruleset="open")
    table.carry(Change("repeal", 8))
    return table


def timetabled():
    table = after(begin, PROPOSING)
    for who, day in DAYS.items():
        table.set(who, day=["monday", "wednesday", "friday"][day // 2])
    table.set("Ana", slips=1)
    adopt(table, VOTING)
    table.wait(days=1)
    return table


def factories(*scripts):
    table = after(begin, COINS, GIFTS, FACTORIES, *scripts)
    for who in DAYS:
        table.set(who, coins=10)
    return table


def test_e_1():
    table = after(begin, COINS)
    with table.changing("coins", Cy=1):
        table.settle(table.put("Cy"))
        table.settle(table.put("Dee"), against=DAYS)


def test_e_4():
    # Only coins can be given, as there is nothing else yet.
    table = after(begin, COINS, GIFTS)
    table.set("Cy", coins=3)
    with table.changing("coins", Cy=-3, Dee=3):
        table.act("Cy", "give", target="Dee", amount=2)
        table.wait(hours=23)
        assert "once a day" in table.cannot("Cy", "give", target="Dee", amount=1)
        table.wait(hours=1)
        table.act("Cy", "give", target="Dee", amount=1)


def test_e_6():
    table, scores = after(begin, COINS, RUNS), []
    for against in ((), (), (), DAYS, (), ()):
        table.settle(table.put("Dee"), against)
        scores.append(table["Dee"].points)
    assert scores == [0, 1, 3, 3, 3, 4]


def test_e_7():
    table = after(timetabled, EXTRA)
    table.passes("Eve")
    table.until(FRIDAY)
    assert (table.room("Eve"), table.room("Fay"), table.room("Cy")) == (2, 1, 0)
    table.passes("Eve", "Eve")
    table.until(FRIDAY)
    assert table.room("Eve") == 3


def test_e_9():
    table = after(timetabled, ALONE)
    with table.changing("points"):
        table.passes("Eve", "Fay")
    with table.changing("points", Cy=3):
        table.passes("Cy")


def test_e_11():
    table = after(timetabled, COINS, BONUS)
    table.set("Dee", coins=5), table.set("Fay", coins=5)
    assert "allowed only if" in table.cannot("Dee", "buy_a_proposal")
    table.until(SUNDAY)
    with table.changing("coins", Dee=-2):
        table.act("Dee", "buy_a_proposal")
    assert (table.room("Dee"), table.room("Fay")) == (1, 0)
    table.settle(name := table.put("Dee"))
    table.wait(hours=13)
    assert table.undecided == [name] and table.cannot("Fay", "buy_a_proposal")
    table.wait(hours=1)
    assert table.recorded(name).outcome == "adopted"


def test_e_12():
    # A debtor cannot win because they cannot gain the points. Points that another player pays still arrive.
    table = after(begin, COINS, GIFTS, DEBT, RUNS)
    table.set("Fay", coins=-3, points=99, run=1)
    with table.changing("points"):
        table.settle(table.put("Fay"))
    assert table.game.playing and "in debt" in table.cannot("Fay", "give", target="Ana", amount=1)
    table.set("Fay", coins=0)
    table.settle(table.put("Fay"))
    assert table.game.ending.winners == ("Fay",)


def test_e_14():
    table = after(begin, CONTRACTS)
    for plaintiff, other in (("Cy", "Eve"), ("Eve", "Cy")):
        table.agreed("Cy", "sign", "Eve", target="Eve", chosen_wording="Neither proposes")
        assert table.cannot("Dee", "sue", chosen_contract="Neither proposes")
        with table.changing("points", **{plaintiff: 15, other: -20}):
            table.agreed(plaintiff, "sue", "Ana", chosen_contract="Neither proposes")
        assert table.cannot(plaintiff, "sue", chosen_contract="Neither proposes")


def test_e_15():
    table = factories()
    modules = {"Ana": "Basic", "Ben": "Pointer", "Cy": "Reactor", "Dee": "Reactor", "Eve": "Grower"}
    with table.changing("coins", Ben=-1, Cy=-1, Dee=-1, Eve=-3):
        for who, module in modules.items():
            table.act(who, f"buy_{module.lower()}")
            table.act(who, "fit", chosen_module=module)
    assert "once a week" in table.cannot("Ana", "fit", chosen_module="Basic")
    table.dice.load(1, 2)
    with table.changing("points", Ana=5, Ben=10, Cy=-5, Dee=10, Eve=2):
        table.collect(*modules)
    assert "once a week" in table.cannot("Ben", "collect")
    for points in (4, 6, 8, 10, 12, 14, 16, 18, 20, 20):
        table.set("Eve", points=0)
        table.wait(weeks=1)
        table.collect("Eve")
        assert table["Eve"].points == points


def test_e_17():
    table = factories(paying_coins("Mint", 3, "Coins", 1, 3))
    with table.changing("coins", Ana=-3):
        table.act("Ana", "buy_mint")
    with table.changing("coins", Ana=-1):
        table.act("Ana", "fit", chosen_module="Mint")
    with table.changing("coins", Ana=3):
        table.collect("Ana")


def test_e_18():
    table = factories(paying_coins("Drill", 1, "Points", 2, 2))
    table.set("Ben", points=5)
    with table.changing("coins", Ben=-1), table.changing("points", Ben=-2):
        table.act("Ben", "buy_drill")
        table.act("Ben", "fit", chosen_module="Drill")
    with table.changing("coins", Ben=2), table.changing("points"):
        table.collect("Ben")


def test_e_19():
    table = factories(JOBS)
    for worker in ("Cy", "Dee"):
        table.agreed("Ana", "hire", worker, target=worker)
    assert table.offered("Ben", "hire") == ["Ana", "Eve", "Fay"]
    table.act("Ana", "buy_basic")
    table.act("Ana", "fit", chosen_module="Basic")
    with table.changing("points", Ana=5 + 2), table.changing("coins", Cy=1, Dee=1):
        table.collect("Ana")


def test_e_20():
    # The repeal of the old rule is here a proposal of its own.
    table = after(timetabled, EXTRA)
    table.carry(Change("repeal", table.numbers[EXTRA]))
    adopt(table, TWO_OR_ONE)
    table.passes("Cy")
    table.passes("Cy", "Cy")
    table.until(WEDNESDAY)
    assert (table.room("Cy"), table.room("Dee")) == (2, 1)
    table.wait(weeks=1)
    assert table.room("Cy") == 1


def test_e_22():
    # The later proposal prevails, though its vote was won first.
    table = after(begin, IN_ORDER)
    targets = (
        Building(table.game).follow(f"{SETTING} > Points > The score > {n}").change for n in (500, 600)
    )
    first, second = map(table.put, ("Ben", "Ana"), [*targets])
    assert (table.settle(second), table.settle(first)) == ("open", "adopted")
    assert (table.recorded(second).outcome, table.settings.win_points) == ("adopted", 600)


def test_e_23():
    table = after(timetabled, SATURDAY_ONLY)
    name = table.moved("Eve", new_rule())
    table.wait(hours=37)
    assert table.undecided == [name] and table.now.weekday() == SATURDAY
    table.wait(hours=1)
    assert table.recorded(name).outcome == "adopted"


def test_e_24():
    # What the two modules yield is not written.
    table = factories(AUCTIONS)
    table.act("Ana", "bid_on", chosen_module="Dynamo", chosen_amount=2)
    table.act("Cy", "bid_on", chosen_module="Loom", chosen_amount=1)
    table.wait(hours=23)
    assert "from 3" in table.cannot("Ben", "bid_on", chosen_module="Dynamo", chosen_amount=2)
    table.act("Ben", "bid_on", chosen_module="Dynamo", chosen_amount=4)
    with table.changing("coins", Cy=-1):
        table.wait(hours=23)
    with table.changing("coins", Ben=-4):
        table.wait(hours=1)
    assert (table.owned("Ben", "module"), table.owned("Cy", "module")) == (["Dynamo"], ["Loom"])
    assert table.cannot("Ana", "bid_on", chosen_module="Dynamo", chosen_amount=9)


def test_e_25():
    table = factories(HAND_OVER)
    table.act("Ben", "buy_pointer")
    assert table.cannot("Ana", "hand_over", target="Fay", chosen_module="Pointer")
    table.act("Ben", "hand_over", target="Fay", chosen_module="Pointer")
    assert (table.owned("Ben", "module"), table.owned("Fay", "module")) == ([], ["Pointer"])
    assert "once a day" in table.cannot("Ben", "give", target="Fay", amount=1)


def test_e_26():
    table = factories(JOBS, WEEKENDS)
    for day in (SATURDAY, SUNDAY):
        table.until(day)
        assert "at the weekend" in table.cannot("Ben", "hire", target="Fay")
    table.until(MONDAY)
    table.agreed("Ben", "hire", "Fay", target="Fay")
    assert table.points_at("Fay", "employer") == "Ben"


def test_e_28():
    table = factories(HAND_OVER, UNFITTED)
    table.act("Ana", "buy_basic"), table.act("Ana", "buy_pointer")
    table.act("Ana", "fit", chosen_module="Pointer")
    assert "is fitted" in table.cannot("Ana", "hand_over", target="Fay", chosen_module="Pointer")
    table.act("Ana", "hand_over", target="Fay", chosen_module="Basic")
    assert table.owned("Ana", "module") == ["Pointer"]


def test_e_29():
    table = after(begin, JUDGE)
    table.elect("Cy")
    table.do("Ben", c.RaiseDispute("Is it so?")), table.do("Cy", c.Judge("It is."))
    table.do("Ben", c.Overrule())
    assert table.settle(table.newest, against=["Ana", "Dee", "Eve"]) == "rejected"
    table.wait(hours=1), table.elect("Dee")
    table.do("Ben", c.RaiseDispute("Is it still so?")), table.do("Dee", c.Judge("It is."))
    table.wait(hours=23)
    table.do("Ben", c.Overrule())
    assert table.settle(table.newest, against=["Ana", "Eve"]) == "adopted"
    table.do(table.game.dispute.judge.id, c.Judge("It is not."))
    table.wait(hours=24)
    assert "too late" in table.refused("Ben", c.Overrule())
