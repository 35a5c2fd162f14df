"""The rules of wumpusland/nomic that need software, made with no YAML.

Not made: 313, whose fare takes a root, a logarithm and the gamma function.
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
    FREELY,
    GAME,
    NEW,
    SETTING,
    SUM,
    WHEN,
    TakingTurns,
    adopt,
    after,
    currencies,
)
from tests.support.nomic import person
from tests.support.procedure import new_rule

PLAYERS = ("Ana", "Ben", "Cy", "Dee", "Eve", "Fay")
AXES = ("north", "east", "up", "future", "wump")

# The bot needs leave for a proposal in parts, and keeps the cap of 25 that the group overlooked until 304.
ROOM = f"""
{SETTING} > Proposals > How many changes > 20
{SETTING} > The rulebook > The most mutable rules > 31
Precedence over another rule > Rule 209
"""
SLOW = f"""
{WHEN} > When the game has waited > 48 hours > The player > Is > The current player
  The player > Loses > Points > 5
  Add a condition > No proposal was made
  {AND} > {GAME} > The turn ends
"""
# The 10 points are those that rule 206 takes for a defeat.
QUORUM = f"""
{SETTING} > What it takes to pass > How many must take part > at least 2/3
{SETTING} > What it takes to pass > Whether those who do not vote count
  The share in favour is measured against the votes cast
{SETTING} > When a vote closes > The longest > 36 hours
Precedence over another rule > Rule 203
{WHEN} > When a vote ends > No condition > If > {COMPARE} > One is at least
  {SUM} > … times > 3 > {COUNT} > The number of active players (counting > Voted, or did not > Cast a ballot
  {SUM} > … times > 2 > {COUNT} > The number of active players
  Each active player who > Voted, or did not > Cast no ballot > Loses > Points > 2
  Say what happens if not > The proposer > Gains > Points > 10
  Say what happens if not > {GAME} > The turn ends
"""
NO_CAP = f"""
{SETTING} > The rulebook > The most mutable rules > There can be any
Precedence over another rule > Rule 209
Precedence over another rule > Rule 301
{WHEN} > When a rule is repealed > {COMPARE} > One is equal to > That rule's number > 302
  {GAME} > This rule repeals itself
"""
BOARD = f"""
{NEW} > Things that exist from the start > space > Start, Finish
{NEW} > A partner, guild or home > position > A space
{WHEN} > When … changes > Any player's position > The player > Their position > Has … as > The space Finish
  {GAME} > The game ends
"""
PIECES = f"""
{NEW} > A kind of item > piece
{BUTTON} > Show a piece > {FREELY} > Some words to type > Nothing else > It is free
  The player > Gets a new > Piece > The chosen wording
  {AND} > The player > Has their … set to > Position > The space Start
  Add a condition > The player > Owns, or does not own > Owns no piece
  Make someone agree > A majority
"""
ON_EACH_AXIS = "\n".join(f"{NEW} > A count for each thing > Space > {axis} > 0" for axis in AXES)
POSITIONS = f"""
{currencies(*AXES)}
{NEW} > Things that exist from the start > space > Shop
{ON_EACH_AXIS}
{WHEN} > When this rule takes effect > No condition
  {ELSEWHERE} > Each space that > Is > The space Shop > Has its … set to > North > 2
  {AND} to “for each > That space > Has its … set to > East > 10
{WHEN} > When … changes > Any player's wump > No condition > The player > Has their … set to > Wump
  {SUM} > The remainder > {SUM} > … plus > {SUM} > The remainder > The new value > 3 > 3 > 3
"""
ROADS = f"""
{currencies("steps")}
{NEW} > A kind of item > design
{NEW} > A kind of item > road
{NEW} > A type or colour > Design > stage > open, closed
{NEW} > A leader, or the like > Road > near end > A space
{NEW} > A leader, or the like > Road > far end > A space
{NEW} > A thing that the game singles out > board > Design
{BUTTON} > Sketch > {FREELY} > Some words to type > Nothing else > It is free
  The player > Gets a new > Design > The chosen wording
{BUTTON} > Mark > {FREELY} > Some words to type > Nothing else > It is free
  {GAME} > There is a new > Space > The chosen wording
{BUTTON} > Pave > {FREELY} > A design that > Its owner > Belongs to > The player
  A space > A second space > Some words to type > Nothing else > It is free
  The chosen design > Gets a new > Road > The chosen wording
  {AND} > The new road > Has its … set to > Near end > The chosen space
  {AND} > The new road > Has its … set to > Far end > The second space
  Add a condition to “a design > Its stage > Has … as > open
{BUTTON} > Finish a design > {FREELY} > A design that > Its owner > Belongs to > The player
  Nothing else > It is free > The chosen design > Has its … set to > Stage > closed
{BUTTON} > Submit > {FREELY} > A design that > Its stage > Has … as > closed > Nothing else > It is free
  {GAME} > … is set to > The game's board > The chosen design
  Make someone agree > A majority
{BUTTON} > Stride > The player whose turn it is > Once a turn > Nothing > It is free
  Dice are rolled > 1d6 > The player > Has their … set to > Steps > The total
{BUTTON} > Step > {FREELY} > A road that > Its near end > Has … as > The player's position > Nothing else
  It has a price > Steps > 1 > The player > Has their … set to > Position > The chosen road's far end
  Add a condition to “a road > Its owner > Belongs to > The game's board
{WHEN} > When a player's turn ends > No condition > The player > Has their … reset > Steps
"""
NEEDS = ("hats", "cloaks", "boots", "pies", "plums", "leave")
GATE = f"""
{currencies(*NEEDS)}
{NEW} > A name for players > welcome > That player > {AT_LEAST} > Hats > 1
  Add a condition > That player > {AT_LEAST} > Cloaks > 1
  Add a condition > That player > {AT_LEAST} > Boots > 1
  Add a condition > That player > {AT_LEAST} > Leave > 1
  Add a condition > Either
  That player > {AT_LEAST} > Pies > 1 > That player > {AT_LEAST} > Plums > 1
{WHEN} > When this rule takes effect > No condition
  {ELSEWHERE} > Each space that > Is > The space Finish > Has its … set to > The Ball
{CHANGE} > Forbid it > Step > The chosen road > Its far end > Has … as > The space Finish > You are not ready
  Add a condition to “if > The player > Is the Judge, is away > Does not count as
"""


def begin():
    return TakingTurns(*PLAYERS, ruleset="suber")


def freed():
    """With 301, which here has the number 302."""
    table = after(begin, ROOM)
    transmutations = (Change("transmute", number) for number in range(102, 117))
    table.settle(table.put(table.current, new_rule(text="Every rule but 101 is mutable."), *transmutations))
    table.roll(6)
    return table


def on_the_board(*scripts):
    """It is Dee's turn. She is at the start of a board that forks, to a bog and to the finish."""
    table = after(begin, BOARD, PIECES, ROADS, *scripts)
    table.voted_on("Dee", "show_a_piece", chosen_wording="A griffin")
    table.act("Ben", "sketch", chosen_wording="Loop")
    for name in ("Fork", "Bog"):
        table.act("Ben", "mark", chosen_wording=name)
    for here, there in (("Start", "Fork"), ("Fork", "Bog"), ("Fork", table.game.name(finish(table)))):
        ends = {"chosen_space": here, "second_space": there}
        table.act("Ben", "pave", chosen_design="Loop", chosen_wording=f"To {there}", **ends)
    table.act("Ben", "finish_a_design", chosen_design="Loop")
    while table.current != "Dee":
        table.carry(new_rule())
    return table


def finish(table):
    return table.game.world.of_kind["space"][1]


def test_d_301():
    # Its parts are plain transmutations. The builder makes only the rule that lets a proposal hold them.
    assert [rule.number for rule in after(freed).game.rulebook.rules if not rule.mutable] == [101]


def test_d_302():
    table = after(begin, SLOW)
    with table.changing("points"):
        table.wait(hours=47)
    with table.changing("points", Ben=-5):
        table.wait(hours=1)
    assert table.current == "Cy"


def test_d_303():
    table = after(begin, QUORUM)
    with table.changing("points"):
        table.cast(name := table.put("Ben"), "yes", *PLAYERS[:3])
        table.wait(hours=36)
    assert (table.recorded(name).outcome, table.current) == ("rejected", "Cy")
    table.cast(name := table.put("Cy"), "yes", *PLAYERS[:4])
    with table.changing("points", Eve=-2, Fay=-2):
        table.wait(hours=36)
    assert table.recorded(name).outcome == "adopted"


def test_d_304():
    table = after(freed, NO_CAP)
    table.carry(new_rule())
    assert (table.settings.rule_cap, table.game.rulebook.count(mutable=True)) == (None, 32)
    table.carry(Change("repeal", 302))
    assert table.settings.rule_cap == 31


def test_d_306():
    table = after(begin)
    table.carry(table.template("gifts"))
    with table.changing("points"):
        table.act("Ana", "give", target="Fay", amount=4)
    with table.changing("points", Ana=-4, Fay=4):
        table.do("Fay", c.AnswerOffer(True))


def test_d_307():
    table = after(begin, BOARD)
    assert not table.law.actions and table.points_at("Dee", "position") is None
    table = on_the_board()
    table.voted_on("Ben", "submit", chosen_design="Loop")
    table.set("Dee", steps=2)
    table.act("Dee", "step", chosen_road="To Fork")
    assert table.game.playing
    table.act("Dee", "step", chosen_road="To Finish")
    assert table.game.ending.winners == ()


def test_d_309():
    table = after(begin, BOARD, PIECES)
    assert table.voted_on("Dee", "show_a_piece", PLAYERS[:2], chosen_wording="A griffin") == "adopted"
    assert table.voted_on("Eve", "show_a_piece", PLAYERS[:3], chosen_wording="A thimble") == "rejected"
    assert [table.points_at(who, "position") for who in ("Dee", "Eve")] == ["Start", None]
    assert table.owned("Dee", "piece") == ["A griffin"]


def test_d_311():
    table = after(begin, BOARD, PIECES, POSITIONS)
    assert [table.thing("Shop").values.get(axis, 0) for axis in AXES] == [2, 10, 0, 0, 0]
    adopt(table, f"{BUTTON} > Slip > {FREELY} > Nothing > It is free > The player > Loses > Wump > 4")
    table.act("Dee", "slip")
    assert table.values("Dee", *AXES) == [0, 0, 0, 0, 2]


def test_d_314():
    # The joke exceptions stay prose.
    table = after(begin)
    table.carry(table.template("newcomers", how="majority"))
    for name, against, outcome in (("Hal", PLAYERS[:3], "rejected"), ("Gus", PLAYERS[:2], "adopted")):
        table.do("Fay", c.Invite(person(name), "He has a good joke."))
        assert table.settle(table.newest, against) == outcome
    table.do("Gus", c.Accept())
    assert table.refused("Hal", c.Accept()) and len(table.order) == 7


def test_d_315():
    table = on_the_board()
    table.dice.load(2)
    table.act("Dee", "stride")
    assert table.voted_on("Ben", "submit", PLAYERS[:3], chosen_design="Loop") == "rejected"
    assert table.cannot("Dee", "step", chosen_road="To Fork")
    assert table.voted_on("Ben", "submit", PLAYERS[:2], chosen_design="Loop") == "adopted"
    table.act("Dee", "step", chosen_road="To Fork")
    assert table.offered("Dee", "step") == ["To Bog", "To Finish"]
    table.act("Dee", "step", chosen_road="To Bog")
    assert (table.points_at("Dee", "position"), table.value("Dee", "steps")) == ("Bog", 0)
    assert "only once a turn" in table.cannot("Dee", "stride")


def test_d_317():
    # How the garments, the food and the leave are come by is left to the Scribe.
    table = on_the_board(GATE)
    table.voted_on("Ben", "submit", chosen_design="Loop")
    table.set("Dee", steps=2)
    table.act("Dee", "step", chosen_road="To Fork")
    enough = dict.fromkeys(NEEDS, 1) | {"pies": 0}
    for lacking in ("hats", "cloaks", "boots", "plums", "leave"):
        table.set("Dee", **enough | {lacking: 0})
        assert "not ready" in table.cannot("Dee", "step", chosen_road="To The Ball")
    table.set("Dee", **enough)
    table.act("Dee", "step", chosen_road="To The Ball")
    assert table.points_at("Dee", "position") == "The Ball"
