"""What happens because time passes: deadlines, timed rules, daylight saving and downtime."""

from datetime import UTC, datetime, timedelta

import pytest

from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from engine.nomic.model.stored import Reminders
from engine.nomic.play.alarms import due
from tests.support.nomic import Table


def under(mechanics, zone="UTC"):
    """Ben's turn has just begun, with this rule in force. Ana has 6 points."""
    table = Table()
    table.do("Ana", c.SetZone(zone))
    table.do("Ana", c.SetReminders(Reminders(first_after=None)))
    table.enact(mechanics)
    table.roll()
    return table


def down(table, **span):
    table.now += timedelta(**span)


def daily(points=1, at="09:00"):
    return f"triggers: [{{when: daily, at: '{at}', for: true, do: [{{add: {{points: {points}}}}}]}}]"


LATE = "triggers: [{when: player_late, time: 1 day, do: [{add: {points: -1}}]}]"
IDLE = "triggers: [{when: player_idle, time: 2 days, do: [{add: {points: -1}}]}]"


@pytest.mark.parametrize("phase", ["proposing", "debating", "voting", "declaring", "rolling"])
def test_a_turns_deadline_ends_it_in_any_phase_but_loses_no_adopted_change(phase):
    table = Table.at(phase)
    if phase == "voting":
        table.vote("yes", "Cy")
    table.do("Ana", c.Attach("100", "settings: {turn_deadline: 1 day}"))
    table.wait(hours=23)
    assert table.game.phase == phase
    table.wait(hours=1)
    if phase in ("voting", "declaring"):
        table.do("Ana", c.Declare())
    assert (table.current, table["Ben"].points) == ("Cy", 0)
    assert table.rule(216).in_force == (phase in ("proposing", "debating"))


@pytest.mark.parametrize(("expiry", "outcome"), [("count", "adopted"), ("reject", "rejected")])
def test_a_vote_closes_at_its_deadline(expiry, outcome):
    table = under(f"settings: {{max_vote_time: 1 day, vote_expiry: {expiry}}}")
    table.open()
    table.vote("yes", "Ben")
    table.wait(days=1)
    assert table.proposal.outcome == outcome


def test_a_late_ballot_is_refused_even_if_the_bot_has_not_woken():
    table = under("settings: {max_vote_time: 1 day}")
    table.open()
    down(table, days=1)
    table.refused("Cy", c.CastVote("yes"))


def test_a_full_vote_waits_out_its_least_time():
    table = under("settings: {min_vote_time: 6 hours}")
    table.reject()
    assert due(table.game) == table.now + timedelta(hours=6)
    table.wait(hours=6)
    assert table.proposal.outcome == "rejected"


def test_after_downtime_only_one_turn_expires_and_the_next_gets_its_whole_time():
    table = under("settings: {turn_deadline: 1 day}")
    down(table, days=10)
    table.do("", c.Tick())
    assert (table.current, due(table.game)) == ("Cy", table.now + timedelta(days=1))


def test_after_downtime_a_vote_that_was_to_open_gets_its_whole_time():
    table = under("settings: {max_vote_time: 1 day}")
    table.do("Ben", c.Propose(Change("repeal", 216)))
    table.do("Ben", c.OpenVote("1 hour"))
    down(table, days=10)
    table.vote("yes", "Cy")
    assert due(table.game) == table.now + timedelta(days=1)


def test_a_daily_rule_fires_each_day_and_once_for_all_the_days_of_a_downtime():
    table = under(daily())
    table.wait(days=3)
    assert table["Cy"].points == 3
    down(table, days=3)
    table.do("", c.Tick())
    assert (table["Cy"].points, table.do("", c.Tick())) == (4, [])


def test_the_clock_can_win_the_game():
    table = under(daily(95))
    table.wait(days=1)
    assert (table.game.ending.winners, due(table.game)) == (("Ana",), None)


def test_a_win_that_is_overdue_is_not_swallowed_by_a_new_game():
    table = under(daily(95))
    down(table, days=1)
    assert "already has a Nomic" in table.refused("Ben", c.NewGame())


@pytest.mark.parametrize(
    ("start", "at", "hours_utc"),
    [
        (datetime(2027, 3, 13, tzinfo=UTC), "09:00", [14, 13, 13]),
        (datetime(2027, 3, 13, tzinfo=UTC), "02:30", [7, 7, 6]),  # there is no 02:30 on the 14th
        (datetime(2027, 11, 6, tzinfo=UTC), "01:30", [5, 5, 6]),  # there are two on the 7th
    ],
)
def test_a_daily_rule_keeps_local_time_through_daylight_saving(start, at, hours_utc):
    table = under(daily(at=at), "America/New_York")
    table.now, strikes = start, []
    for _ in range(3):
        table.do("", c.Tick())
        table.now = due(table.game)
        strikes.append((table.now.day - start.day, table.now.hour))
    assert strikes == list(enumerate(hours_utc))


def test_nobody_is_late_for_a_vote_that_has_only_just_opened():
    table = under(LATE)
    table.do("Ben", c.Propose(Change("repeal", 216)))
    table.do("Ben", c.OpenVote("2 days"))
    table.wait(days=2)
    assert table["Cy"].points == 0
    table.vote("yes", "Ben")
    table.wait(days=5)
    assert (table["Ben"].points, table["Cy"].points) == (0, -1)


@pytest.mark.parametrize(
    ("mechanics", "steps"),
    [
        ("settings: {turn_deadline: 2 days}", []),
        ("settings: {max_vote_time: 2 days}", [c.Propose(Change("repeal", 216)), c.OpenVote()]),
        ("", [c.Propose(Change("repeal", 216)), c.OpenVote("2 days")]),
        (IDLE, []),
    ],
)
def test_clocks_stand_still_during_a_dispute(mechanics, steps):
    table = under(mechanics)
    for step in steps:
        table.do("Ben", step)
    table.wait(days=1)
    table.do("Cy", c.RaiseDispute("AwaitedRoll."))
    table.wait(days=30)
    table.do("Ana", c.Judge("Go on."))
    assert due(table.game) == table.now + timedelta(days=1)


def test_a_deadline_that_began_during_the_turn_stands_still_too():
    table = Table()
    table.do("Ana", c.SetReminders(Reminders(first_after=None)))
    table.wait(days=5)
    table.enact("settings: {turn_deadline: 1 day}")
    table.do("Ben", c.RaiseDispute("AwaitedRoll."))
    table.wait(days=3)
    table.do("Cy", c.Judge("Go on."))
    assert due(table.game) == table.now + timedelta(days=1)


def test_a_dispute_does_not_make_one_spell_of_idleness_count_twice():
    table = under(IDLE)
    table.wait(days=3)
    table.do("Ben", c.RaiseDispute("AwaitedRoll."))
    table.wait(days=30)
    table.do("Ana", c.Judge("Go on."))
    table.wait(days=30)
    assert table["Cy"].points == -1


@pytest.mark.parametrize(
    ("typed", "zone"), [("america/phoenix", "America/Phoenix"), ("New York", "America/New_York")]
)
def test_a_time_zone_is_found_by_its_name_or_its_city(typed, zone):
    assert under("", typed).game.zone == zone


def test_an_unknown_time_zone_is_refused():
    assert "time zone" in Table().refused("Ana", c.SetZone("../../Mars"))
