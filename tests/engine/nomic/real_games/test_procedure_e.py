"""The procedural rules of round 6 of Infinite-Nomic, paraphrased. The players and moves are made up."""

import pytest

from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from tests.support.procedure import Floor, new_rule

# Each of three groups has one proposing day a week, on which its members get their quota.
TIMETABLE = """
counters: {quota: 0, allowance: 1, group: 0}
settings: {open_proposals: player.quota, min_vote_time: 48 hours, resolve_order: oldest_first}
triggers:
  - when: daily
    at: "00:00"
    for: true
    let: {day: "['monday', 'wednesday', 'friday'][player.group]"}
    set: {quota: "game.weekday == day ? player.allowance : 0"}
"""


@pytest.fixture
def table():
    """It is Monday, the day of Ana's and Ben's group. Cy's is Wednesday, and Dee's Friday."""
    table = Floor("Ana", "Ben", "Cy", "Dee", ruleset="open")
    table.all_agree(Change("amend", 4, "Each group has its day.", mechanics=TIMETABLE))
    table.set("Cy", group=1), table.set("Dee", group=2)
    table.wait(weeks=1)
    return table


def until(table, weekday):
    table.wait(days=(weekday - table.now.weekday()) % 7 or 7)


def places(table, who):
    """How many proposals this player can make now."""
    made = 0
    while isinstance(table.attempt(who, c.Propose(new_rule())), list):
        made += 1
    for name in table.undecided[::-1][:made]:
        table.do(who, c.Withdraw(proposal=name))
    return made


def test_each_group_proposes_on_its_own_day(table):
    assert [places(table, who) for who in table.order] == [1, 1, 0, 0]
    until(table, 2)
    assert [places(table, who) for who in table.order] == [0, 0, 1, 0]


def test_nobody_proposes_on_a_day_that_is_no_groups(table):
    until(table, 1)
    assert "Rule 4a" in table.refused("Ana", c.Propose(new_rule()))


def test_rows_7_and_20_an_adoption_earns_a_second_proposal_next_time(table):
    earn = "triggers: [{when: proposal_resolved, set: {allowance: 'proposal.adopted ? 2 : 1'}}]"
    table.enter(new_rule(earn))
    table.settle(table.put("Ana")), table.settle(table.put("Ben"), against=table.order)
    until(table, 0)
    assert (places(table, "Ana"), places(table, "Ben")) == (2, 1)


def test_row_20_replaces_one_rule_and_amends_another_in_one_proposal(table):
    old = table.enter(new_rule(text="An adoption earns an extra proposal."))
    table.impose("proposal_parts: 2")
    table.settle(table.put("Ana", Change("amend", 4, "Your quota is 1 or 2."), Change("repeal", old)))
    table.wait(hours=48)
    assert (table.rule(4).label, table.game.rulebook[old].in_force) == ("4b", False)


SUNDAY = """
counters: {coins: 3}
actions:
  extra: {if: game.weekday == 'sunday' && game.hour < 12, cost: {coins: 2}, do: {add: {quota: 1}}}
triggers: [{when: weekly, "on": sunday, at: "23:59", close_votes: true}]
"""


def test_row_11_two_coins_buy_a_proposal_on_sunday_morning_which_is_voted_on_that_day(table):
    table.enter(new_rule(SUNDAY))
    assert table.refused("Cy", c.Act("extra"))
    until(table, 6)
    table.do("Cy", c.Act("extra"))
    assert (places(table, "Cy"), places(table, "Dee"), table["Cy"].values["coins"]) == (1, 0, 1)
    table.cast(name := table.put("Cy"), "yes", "Cy", "Dee")
    table.wait(hours=14)
    assert table.recorded(name).outcome == "adopted"


def test_row_22_a_days_winners_take_effect_in_the_order_proposed(table):
    first, second = (
        table.put(who, new_rule(f"settings: {{win_points: {n}}}")) for who, n in (("Ben", 500), ("Ana", 600))
    )
    table.settle(second), table.settle(first)
    table.wait(hours=48)
    assert (table.undecided, table.settings.win_points) == ([], 600)


def test_row_23_the_third_groups_vote_is_cut_to_saturday(table):
    table.enter(new_rule('triggers: [{when: weekly, "on": sunday, at: "00:00", close_votes: true}]'))
    until(table, 4)
    table.cast(name := table.put("Dee"), "yes", "Dee")
    table.wait(hours=37)
    assert table.undecided == [name]
    table.wait(hours=1)
    assert table.recorded(name).outcome == "adopted"


JUDGE = """
settings: {judge: elected, overrule: at least 3/5, overrule_time: 24 hours}
triggers: [{when: daily, at: "12:00", election: Judge}]
"""


def test_row_29_a_judge_is_elected_daily_and_a_ruling_stands_after_a_day_unless_opposed(table):
    table.enter(Change("amend", 11, "A Judge is elected daily.", mechanics=JUDGE))
    for judge in ("Cy", "Dee"):
        table.wait(hours=2)
        for voter in table.order:
            table.do(voter, c.CastVote("yes", choice=judge))
        table.do("Ben", c.RaiseDispute("Is it so?"))
        table.do(judge, c.Judge("It is."))
        table.wait(hours=22)
    table.do("Ben", c.Overrule())
    assert table.settle(table.newest, against=["Ana"]) == "adopted"
    table.do("Cy", c.Judge("It is not."))
    table.wait(hours=24)
    assert "too late" in table.refused("Ben", c.Overrule())
