"""What was ever stored fits today's classes."""

from inspect import getsource

import pytest

from bot.store.records import FORMAT
from engine.nomic.model import events as e
from engine.nomic.replay.evolve import PARTS
from tests.stored import schema
from tests.stored.outline import misfits, parsed, written

EVENT = 'nomic Moved: event:Moved\nnomic Moved.to: int | none\nnomic Moved.why: str = ""\n'


@pytest.mark.parametrize("stored_format", range(1, FORMAT + 1))
def test_what_a_format_stored_still_fits(stored_format):
    broken = schema.breaks(stored_format, schema.today())
    assert not broken, "\n".join([*broken, schema.ADVICE])


def test_the_pin_is_up_to_date():
    same = schema.pin(FORMAT).read_text(encoding="utf-8") == written(schema.today())
    assert same, "Run `python -m tests.stored.schema`, and commit what it writes."


@pytest.mark.parametrize(
    ("old", "new", "faults"),
    [
        (".why", ".reason", ["is gone"]),
        ("int | none", "int", ["cannot hold none"]),
        ('= ""', '= "x"', ['has lost its default of ""']),
        (' = ""', "", ['has lost its default of ""']),
        ('""\n', '""\nnomic Moved.far: bool\n', ["is new, and has no default"]),
        ('""\n', '""\nnomic Moved.far: bool = false\n', []),
        ('""\n', '""\nnomic Sat: event:Sat\nnomic Sat.on: str\n', []),
        ("int | none", "int | none | str", []),
    ],
)
def test_a_change_that_breaks_is_told_from_one_that_adds(old, new, faults):
    assert [*misfits(parsed(EVENT), parsed(EVENT.replace(old, new))).values()] == faults


def test_every_event_has_a_part_that_folds_it():
    assert [event for event in schema.EVENTS["nomic"] if event.__base__ not in PARTS] == []


def test_every_event_has_a_case_in_its_part():
    """One with none would be stored, change nothing, and be left out of the log."""
    own = [event for event in schema.EVENTS["nomic"] if event.__module__ == e.__name__]
    assert [each for each in own if f"e.{each.__name__}(" not in getsource(PARTS[each.__base__])] == []
