"""The rules of audiodude/tiny-nomic that need software, made with no YAML."""

from engine.nomic.model import commands as c
from tests.engine.nomic.authoring.real_rules.making import (
    AND,
    AT_LEAST,
    BUTTON,
    FREELY,
    GAME,
    HAS,
    NEW,
    SETTING,
    WHEN,
    TakingTurns,
    after,
    currencies,
)
from tests.support.nomic import person

DEADLINES = f"""
{SETTING} > Proposals > How long one must be debated > 24 hours
{SETTING} > When a vote closes > The longest > 24 hours
{SETTING} > What it takes to pass > Whether those who do not vote count
  The share in favour is measured against the votes cast
Precedence over another rule > Rule 203
{WHEN} > When the game has waited > 48 hours > The player > Is > The current player
  The player > Loses > Points > 10
  Add a condition > No proposal was made
  {AND} > {GAME} > The turn ends
"""
JOINING_ORDER = f"""
{SETTING} > Turns > The order of turns > Turns go in the order
Precedence over another rule > Rule 201
"""
DEALS = f"""
{currencies("bribe")}
{NEW} > A team, class or place > promise > nothing, yes, no
{BUTTON} > Buy a vote > The player whose turn it is > As often as they like
  Another player > An amount > 1 > {HAS} > The player > Score > One of a list > yes, no > Nothing else
  It is free > The chosen player > Has their … set to > Bribe > The chosen amount
  {AND} > The chosen player > Has their … set to > Promise > The choice
  Make someone agree > The chosen player
{WHEN} > When a vote ends > No condition > Each active player who > Voted, or did not > Voted yes
  Takes > Points > {HAS} > That player > Bribe > The proposer
  Add a condition to “for each > Their promise > Has … as > yes
  {AND} to “When > Each active player who > Voted, or did not > Voted no
  Takes > Points > {HAS} > That player > Bribe > The proposer
  Add a condition to “for each active player who voted no > Their promise > Has … as > no
  {AND} to “When > Each active player > Has their … reset > Promise
"""
BANNED_LETTER = f"""
{currencies("slips")}
{WHEN} > When a player posts > No condition > The player > Gains > Slips > The number of times > q
{BUTTON} > Report the letter > {FREELY} > Another player who > {AT_LEAST} > Slips > 1 > Nothing else
  It is free > The chosen player > Loses > Points > 2
  {AND} > The chosen player > Loses > Slips > 1
"""
ANY_NUMBER = f"""
{SETTING} > Proposals > Who may propose > Any
{SETTING} > Proposals > How many can be open > Any number
{SETTING} > Proposals > The order in which > While there are turns
{SETTING} > Turns > The time allowed > 48 hours
{WHEN} > When a player's turn runs out > No proposal was adopted
  The player > Loses > Points > 10
"""


def begin():
    return TakingTurns("Cy", "Ana", "Ben", ruleset="suber")


def test_a_307():
    table = after(begin, DEADLINES)
    with table.changing("points"):
        table.wait(hours=47)
    with table.changing("points", Ben=-10):
        table.wait(hours=1)
    name = table.put("Cy")
    table.wait(hours=23)
    assert table.refused("Ana", c.CastVote("yes"))
    table.wait(hours=1)
    table.cast(name, "yes", "Cy")
    table.wait(hours=23)
    assert table.undecided == [name]
    table.wait(hours=1)
    assert table.recorded(name).outcome == "adopted"


def test_a_308():
    table = after(begin, JOINING_ORDER)
    table.do("Ana", c.Invite(person("Abe"), "He asked."))
    table.settle(table.newest)
    table.do("Abe", c.Accept())
    assert table.order == ["Ben", "Abe", "Cy", "Ana"]


def test_a_309():
    # A deal is for the next vote to end, so it suits one proposal at a time.
    table = after(begin, DEALS)
    table.set("Ben", points=20)
    name = table.put("Ben")
    table.agreed("Ben", "buy_a_vote", "Ana", target="Ana", amount=3, choice="yes")
    table.agreed("Ben", "buy_a_vote", "Cy", target="Cy", amount=2, choice="no")
    with table.changing("points", Ben=-3, Ana=3):
        table.settle(name)
    table.roll(6)
    with table.changing("points"):
        table.settle(table.put("Cy"))


def test_a_314():
    table = after(begin, BANNED_LETTER)
    with table.changing("points"):
        table.attempt("Ben", c.Posted(text="Quite quaint."))
    assert table.offered("Ana", "report_the_letter") == ["Ben"]
    with table.changing("points", Ben=-4):
        for witness in ("Ana", "Cy"):
            table.act(witness, "report_the_letter", target="Ben")
    assert table.cannot("Ana", "report_the_letter", target="Ben")


def test_a_317():
    table = after(begin, ANY_NUMBER)
    first, second, third = (table.put("Cy") for _ in range(3))
    assert [table.settle(name) for name in (first, second, third)] == ["open"] * 3
    with table.changing("points"):
        table.wait(hours=47)
    with table.changing("points", Ben=-10):
        table.wait(hours=1)
    assert (table.current, table.recorded(first).outcome) == ("Cy", "adopted")
    assert table.undecided == [second, third]
