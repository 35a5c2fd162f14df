"""The manual's page on the rules agrees with the starting ruleset."""

import re

import pytest

from engine.nomic.interpreter.language import law_from, read
from engine.nomic.mechanics.settings import read_settings
from engine.nomic.model.starting import starting_rules
from tests.support.manual import page

ROWS = {
    label: cells.split("|")
    for label, cells in re.findall(r"^\| ([0-9]+[a-z]?) \|(.*)\|$", page("rules.md"), re.MULTILINE)
}


def test_it_has_a_line_for_every_rule():
    assert list(ROWS) == [rule.label for rule in starting_rules()]
    assert all(len(cells) == 3 and cells[0].strip() for cells in ROWS.values())


@pytest.mark.parametrize("rule", starting_rules(), ids=lambda rule: rule.label)
def test_the_settings_that_it_gives_are_the_real_ones(rule):
    given = read_settings(dict(re.findall(r"`(\w+): ([^`]+)`", ROWS[rule.label][1])))
    own, in_force = read(rule.mechanics).settings, law_from(starting_rules()).settings
    assert given == {name: getattr(in_force, name) for name in given} | own
