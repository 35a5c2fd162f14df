from datetime import time, timedelta

import pytest

from engine.basics import Refused
from engine.nomic.mechanics.document import Node
from engine.nomic.mechanics.quantities import duration, time_of_day

NINETY = ("1.5 hours", "1,5 h", "1h30m", "1h30", "1 hour 30 minutes", "1 hr, and 30 mins.", "1½ hours")
IN_WORDS = ("an hour and a half", "one and a half hours", "90\u00a0Minutes\u200b")


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [
        *[(typed, 90) for typed in (*NINETY, *IN_WORDS)],
        *[("half an hour", 30), ("two hours", 120), ("1,000 minutes", 1_000), ("1d 2h", 1_560)],
        *[("a day", 1_440), ("an  h", 60), ("30m", 30), ("007 mi", 7), ("1 w", 10_080)],
    ],
)
def test_a_length_of_time_is_read_as_people_write_it(typed, minutes):
    assert duration(Node("", typed)) == timedelta(minutes=minutes)


@pytest.mark.parametrize(
    "typed",
    ["1:30", "90", "1 month", "1.000 minutes", "1h 1h", "2-4 hours", "-2 hours", "5.5 minutes", "2 3 h"],
)
def test_a_doubtful_length_of_time_is_refused(typed):
    with pytest.raises(Refused, match="a length of time"):
        duration(Node("", typed))


@pytest.mark.parametrize(
    ("typed", "at"),
    [("9:05", (9, 5)), ("5:30 PM", (17, 30)), ("17.30", (17, 30)), ("12 a.m.", (0, 0)), ("noon", (12, 0))],
)
def test_a_time_of_day_is_read_on_either_clock(typed, at):
    assert time_of_day(Node("", typed)) == time(*at)


@pytest.mark.parametrize("typed", ["9", "24:00", "13am", "9:60"])
def test_a_doubtful_time_of_day_is_refused(typed):
    with pytest.raises(Refused, match="like 09:00"):
        time_of_day(Node("", typed))
