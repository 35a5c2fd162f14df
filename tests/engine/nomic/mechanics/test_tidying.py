"""Mechanics typed as a person would type them mean what they would in strict YAML."""

import json

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.basics import Refused
from engine.nomic.mechanics.tidying import tidied
from engine.nomic.model.starting import starting_rules
from tests.support.manual import RECIPES, examples


def meaning(source):
    return yaml.load(source, yaml.BaseLoader)


@pytest.mark.parametrize(
    ("typed", "strict"),
    [
        ("`settings: {win_points: 5}`", "settings: {win_points: 5}"),
        ("settings: {win_points:5,rule_cap:9}", "settings: {win_points: 5, rule_cap: 9}"),
        ("a: {b: 1}, c: [d]; e: {f: 2} g: 3", "{a: {b: 1}, c: [d], e: {f: 2}, g: 3}"),
        ("if: !proposal.adopted  # why", "if: '!proposal.adopted'"),
        ("if: a ? 1 : 2", "if: 'a ? 1 : 2'"),
        ("{if: dice[0] <= 4, add: {points: max(1, 2)}}", "{if: 'dice[0] <= 4', add: {points: 'max(1, 2)'}}"),
        ("{if: a in ['x', ')'], b: 1}", """{if: "a in ['x', ')']", b: 1}"""),
        ("{announce: Ana's {player.name} wins, b: 1}", """{announce: "Ana's {player.name} wins", b: 1}"""),
    ],
)
def test_what_yaml_needs_is_added(typed, strict):
    assert meaning(tidied(typed)) == meaning(strict)


@pytest.mark.parametrize(
    "source",
    [
        "announce: 'a: !b, {c:d}'  # e: !f {\nif: g",
        'announce: "a \\" b: !c"',
        "announce: |\n  Note: !a {\nif: max(1, 2) > 1",
        "choice: [a:b, 12:00]\nat: 12:00",
    ],
)
def test_text_and_comments_are_left_alone(source):
    assert tidied(source) == source


@pytest.mark.parametrize(
    "source",
    [
        "counters: {gold: 0}  # money triggers:   - when: turn_started     add: {gold: 1}",
        "# Money counters: {gold: 0}",
        "settings: {win_points: 50} # shorter counters:{gold: 0}",
    ],
)
def test_a_comment_that_would_swallow_the_rest_of_a_flattened_rule_is_refused(source):
    with pytest.raises(Refused, match=f"column {source.index('#') + 1}: .* after the # would be ignored"):
        tidied(source)


def test_every_example_means_the_same_however_it_is_flattened():
    rules = [rule.mechanics for rule in starting_rules() if rule.mechanics]
    for source in (*RECIPES.values(), *examples("mechanics.md"), *rules):
        meant = meaning(source)
        flow = yaml.safe_dump(meant, default_flow_style=True, width=9_999).strip()
        forms = [source, flow, json.dumps(meant), yaml.safe_dump(meant, width=30)]
        forms += [yaml.safe_dump(meant, default_flow_style=True, width=30)]
        if "announce" not in source and '"{' not in source:
            forms += [flow[1:-1], json.dumps(meant).replace('"', "")]
        for form in forms:
            assert meaning(tidied(form)) == meant, form


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.recursive(
        st.text("ab !?:,[]{}()'\"#", max_size=8),
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("xyz"), inner),
        max_leaves=6,
    ),
    st.booleans(),
)
def test_what_a_dumper_writes_keeps_its_meaning(value, flow):
    source = yaml.safe_dump({"key": value}, default_flow_style=flow)
    assert meaning(tidied(source)) == {"key": value}
