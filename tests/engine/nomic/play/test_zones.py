from datetime import datetime, timedelta
from zoneinfo import ZoneInfo, available_timezones

import pytest

from engine.basics import Refused
from engine.nomic.model import commands as c
from engine.nomic.play.zones import zone_called
from tests.support.nomic import Table


@pytest.mark.parametrize(
    ("typed", "hours"),
    [("GMT+2", 2), ("GMT-5", -5), ("utc – 05:00", -5), ("+0900", 9), ("UTC+0", 0), ("Etc/GMT+2", -2)],
)
def test_an_offset_is_taken_as_typed(typed, hours):
    assert datetime(2030, 7, 1, tzinfo=ZoneInfo(zone_called(typed, 2030))).utcoffset() == timedelta(
        hours=hours
    )


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        *[(name, "America/New_York") for name in ("EST", "edt", "Eastern Standard Time", "new york.")],
        *[(name, "America/Los_Angeles") for name in ("PST", "(UTC-08:00) Pacific Time (US & Canada)")],
        *[(name, "Europe/London") for name in ("BST", "British Summer Time", "GMT Standard Time")],
        ("São Paulo\u200b", "America/Sao_Paulo"),
        ("JST", "Asia/Tokyo"),
        ("CET", "CET"),
    ],
)
def test_a_name_gives_the_clock_that_its_people_keep(typed, zone):
    assert zone_called(typed, 2030) == zone


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("IST", "could be Asia/Kolkata, Europe/Dublin or Asia/Jerusalem"),
        ("CST", "could be America/Chicago, America/Mexico_City or Asia/Shanghai"),
        ("AEST", "could be .*Australia/Sydney"),
        ("GMT+5:30", "whole hours.*Name a city"),
        ("UTC+5.5", "whole hours"),
        ("UTC+15", "to UTC\\+14"),
        ("Pheonix", "Did you mean “America/Phoenix”"),
        ("XST", "no time zone called “XST”. Name a city"),
        ("time", "no time zone"),
    ],
)
def test_a_doubtful_name_is_refused_with_the_cause(typed, cause):
    with pytest.raises(Refused, match=cause):
        zone_called(typed, 2030)


def test_an_offset_is_announced_with_the_sign_that_was_typed_and_survives_the_form():
    table = Table()
    table.do("Ana", c.SetZone("GMT+2"))
    assert table.log[-1].endswith("time zone to UTC+2, with no daylight saving.")
    assert table.do("Ana", c.SetZone(table.game.zone)) == []


def test_every_name_in_the_database_is_taken():
    names = available_timezones() - {"localtime", "Factory"}
    assert {name for name in names if zone_called(name, 2030) not in names} == set()


def test_mst_is_announced_as_having_no_daylight_saving():
    table = Table()
    table.do("Ana", c.SetZone("MST"))
    assert table.log[-1].endswith("time zone to MST, with no daylight saving.")
