"""Wherever a player's choices lead, the rule passes the checker, and opens again as it was built."""

from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.basics import Refused
from engine.nomic.authoring.builder.building import Builder
from engine.nomic.authoring.builder.shapes import merged, shortened, spelt_out, split
from engine.nomic.authoring.sources import document_of
from engine.nomic.model.drift import drift_of
from engine.nomic.play.amending import changed_rule
from engine.nomic.play.drafts import checked_change
from engine.nomic.views.builder import ASK, NONE, TYPED, QuestionView, builder_view
from tests.support.procedure import Floor, new_rule
from tests.support.world import AUCTION, CARDS, GOODS, GUILDS, ITEMS

SEASONS = """
labels: {place: [Town, "King's Road"], game.season: [Dry, Wet]}
counters: {game.pot: 0}
links: {game.mayor: player}
formulas: {wealth: player.gold + player.points}
actions: {rest: {tags: idle, choice: [long, short], do: {add: {game.pot: 1}}}}
"""
ODD = (
    "0",
    "-3",
    "1,000",
    "It's 5: #1, “ok”?",
    "<step> [x]",
    "true",
    "player",
    "no",
    "a, b",
    "{x}",
    "9" * 20,
    "é",
)


@cache
def game(name):
    table = Floor(ruleset="classic" if name == "world" else name)
    table.impose("rule_cap: none")
    for mechanics in (GOODS, ITEMS, CARDS, AUCTION, GUILDS, SEASONS) if name == "world" else ():
        table.enter(new_rule(mechanics))
    return table.game


def wander(builder, random):
    """Answers at random, with some going back and some additions, until the rule is whole."""
    choices, additions = [], random.randrange(4)
    while isinstance(view := builder_view(builder, choices), QuestionView) or additions:
        if not isinstance(view, QuestionView):
            choices, additions = (
                builder.answered(choices, random.choice([*view.additions]), ASK),
                additions - 1,
            )
        elif choices and random.random() < 0.05:
            choices = choices[:-1]
        else:
            choices = answer(builder, choices, view, random)
    return choices, view


def answer(builder, choices, view, random):
    assert len({*view.options.values()}) == len(view.options), view
    if view.entry and random.random() < 0.3:
        try:
            return builder.answered(choices, view.place, TYPED + random.choice(ODD))
        except Refused as refused:
            assert "Mechanics" not in str(refused.refusal)
    if view.entry and (not view.options or random.random() < 0.5 + len(choices) / 100):
        return builder.answered(choices, view.place, TYPED + view.entry.example)
    keys = [*view.options][: 2 if len(choices) > 40 else None]  # the first are the shortest
    keys += keys[:2] * 3 * view.place.isdecimal()  # triggers and buttons have the most ways to go
    return builder.answered(choices, view.place, random.choice(keys))


@pytest.mark.parametrize("name", ["classic", "suber", "open", "world"])
@settings(max_examples=12, deadline=None)
@given(random=st.randoms(use_true_random=True))
def test_every_path_ends_in_mechanics_that_pass_the_checker(name, random):
    builder = Builder(game(name))
    choices, view = wander(builder, random)
    assert not view.fault and view.reading and "…" not in view.sentence, view
    rule = changed_rule(game(name), checked_change(game(name), builder.change(choices)))[1]
    assert rule.text == view.sentence and not drift_of(rule)

    assert Builder(game(name), rule).built([]).is_all_said, rule.mechanics
    parts = [*split(document_of(rule.mechanics))]
    respelt = merged(shortened(spelt_out(part)) for part in parts)
    assert respelt == merged(parts)

    # Any one answer can be changed or removed afterwards. If that breaks another, the card says so.
    choices = builder.answered(choices, random.choice([*view.answers]), ASK)
    if builder_view(builder, choices).may_be_removed:
        choices = builder.answered(choices, choices[-1][0], NONE)
    while isinstance(view := builder_view(builder, choices), QuestionView):
        choices = answer(builder, choices, view, random)
    assert view.fault or checked_change(game(name), builder.change(choices))
