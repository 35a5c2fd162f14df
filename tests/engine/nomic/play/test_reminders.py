"""Reminders back off, keep to working hours, and are never sent twice."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from engine.basics import Refused
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.play.alarms import due
from engine.nomic.play.reminders import read_reminders, spelt
from tests.support.nomic import Table, person
from tests.support.procedure import Floor


def reminders(table, most=10):
    """When each would be sent, in the game's own time, if nobody moved."""
    sent = []
    while len(sent) < most and (at := due(table.game)):
        table.now = max(table.now, at)
        if any(isinstance(event, e.Reminded) for event in table.do("", c.Tick())):
            sent.append(f"{table.now.astimezone(ZoneInfo(table.game.zone)):%a %d %H:%M}")
    return sent


def test_they_back_off_keep_to_working_hours_and_stop_after_six():
    assert reminders(Table()) == [
        "Mon 04 14:00", "Tue 05 09:00", "Wed 06 09:00", "Fri 08 09:00", "Mon 11 09:00", "Mon 18 09:00",
    ]  # fmt: skip


def test_working_hours_are_the_games_own():
    table = Table()
    table.do("Ana", c.SetZone("Asia/Kolkata"))
    assert due(table.game) == datetime(2027, 1, 5, 3, 30, tzinfo=UTC)


def test_working_hours_follow_daylight_saving():
    table = Table(start=False)
    table.do("Ana", c.SetZone("America/New_York"))
    table.now = datetime(2027, 3, 12, 20, tzinfo=UTC)  # 15:00 on the Friday before the clocks go forward
    table.start()
    assert due(table.game) == datetime(2027, 3, 15, 13, tzinfo=UTC)


@pytest.mark.parametrize(
    ("phase", "awaited"),
    [
        ("proposing", ["Ben"]),
        ("debating", ["Ben"]),
        ("voting", ["Ben", "Cy", "Dee", "Ana"]),
        ("declaring", ["Ana"]),
        ("rolling", ["Ben"]),
    ],
)
def test_they_are_for_those_who_are_awaited(phase, awaited):
    table = Table.at(phase)
    assert (table.awaited, reminders(table, 1)) == (awaited, ["Mon 04 14:00"])


def test_a_new_stage_starts_them_over_but_a_ballot_does_not():
    table = Table()
    reminders(table, 2)
    table.open()
    table.wait(hours=3)
    table.vote("yes", "Ben")
    assert (reminders(table, 1), table.awaited) == (["Tue 05 13:00"], ["Ana", "Cy"])


def test_a_judge_or_admin_who_takes_over_is_reminded_afresh():
    declaring, disputed = Table.at("declaring"), Table()
    disputed.do("Ben", c.RaiseDispute("Is it?"))
    for table, handover in (
        (declaring, c.NameOfficer("admin", person("Ben"))),
        (disputed, c.SetAway("Cy", True)),
    ):
        reminders(table)
        table.do("Ana", handover)
        assert (table.awaited, reminders(table, 1)) == (["Ben"], ["Mon 18 13:00"])


def test_waking_twice_reminds_once():
    table = Table()
    reminders(table, 1)
    assert table.do("", c.Tick()) == []


def test_after_downtime_there_is_one_reminder_and_not_at_night():
    table = Table()
    table.now += timedelta(days=8, hours=13)
    assert reminders(table, 2) == ["Wed 13 09:00", "Thu 14 09:00"]


def test_they_can_be_tuned_or_turned_off():
    table = Table()
    table.do("Ana", c.SetReminders(read_reminders("5 days, 0-24, weekends")))
    assert reminders(table, 1) == ["Sat 09 10:00"]
    table.do("Ana", c.SetReminders(read_reminders("off")))
    assert due(table.game) is None


@pytest.mark.parametrize("words", ["off", "4 hours, 9-17", "90 minutes, 0-24, weekends"])
def test_the_setting_reads_back_as_it_is_spelt(words):
    assert spelt(read_reminders(words)) == words


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("every 30 minutes", "30 minutes, 9-17"),
        ("2 hours, 1-5pm", "2 hours, 13-17"),
        ("9—5 p.m.", "4 hours, 9-17"),
        ("12-5pm", "4 hours, 12-17"),
        ("1pm to 5", "4 hours, 13-17"),
        ("9-5, Mon–Fri", "4 hours, 9-17"),
        ("1-5", "4 hours, 1-5"),
        ("9-midnight", "4 hours, 9-24"),
        ("between 08.00 and noon, no weekends", "4 hours, 8-12"),
        ("1,5 hours", "90 minutes, 9-17"),
        ("Off.", "off"),
        ("8am-5pm", "4 hours, 8-17"),
        ("after 1 day, from 12pm to 12am on weekends", "1 day, 12-24, weekends"),
        ("9:00-18:00 weekdays", "4 hours, 9-18"),
    ],
)
def test_the_setting_is_read_as_people_write_it(typed, meant):
    assert spelt(read_reminders(typed)) == meant


def test_a_bad_setting_is_refused():
    assert "like 9-17" in Table().refused("Ana", c.SetReminders(read_reminders("17-9")))
    for words in ("often", "9:30-17:30", "9-25", "2-4 hours"):
        with pytest.raises(Refused, match="2 hours, 8-20, weekends"):
            read_reminders(words)


def test_a_lobby_and_a_finished_game_remind_nobody():
    table = Table(start=False)
    assert due(table.game) is None
    table.start()
    table.do("Ana", c.EndGame())
    assert due(table.game) is None


def test_new_votes_do_not_put_off_the_reminder_of_an_older_one():
    table = Floor("Ana", "Ben", "Cy", ruleset="open")
    first = table.now
    table.put("Ana")
    for name in ("Ben", "Cy", "Ben"):
        table.wait(hours=1)
        table.put(name)
    assert due(table.game) == first + timedelta(hours=4)
    assert reminders(table, 2) == ["Mon 04 14:00", "Tue 05 09:00"]
