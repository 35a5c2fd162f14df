"""“Try it” on every recipe, and on rules that work only through other rules."""

import pytest

from engine.nomic.authoring.trial import Trial
from engine.nomic.interpreter.language import read
from engine.nomic.model.rulebook import Change
from engine.nomic.play.drafts import checked_change
from tests.support.manual import RECIPES
from tests.support.recipes import Cooking, needed_by

_OUT_OF_REACH = {  # in four turns, and the report says why
    25: ["Swap wood for ore"],  # two players must harvest apart, and then meet
    28: ["Triple my vote"],  # its tokens come with rule 220
}


def tried(realm, change):
    change = change if isinstance(change, Change) else Change("enact", text="A rule.", mechanics=change)
    trial = Trial(realm.game, [checked_change(realm.game, change)], realm.now, "a seed")
    for _ in trial.play():
        pass
    return trial.report


def differences(report):
    return {each.what: (each.without, each.with_it) for each in report.differences}


@pytest.mark.parametrize("recipe", RECIPES)
def test_every_recipe_is_played_and_its_buttons_are_used(recipe):
    realm = Cooking(*needed_by(recipe))
    if recipe == 32:
        realm.transmute(109)
    report = tried(realm, RECIPES[recipe])
    story = " ".join(report.story)
    unused = [each.label for each in read(RECIPES[recipe]).actions.values() if f": {each.label}" not in story]
    assert report.played.startswith("I played")
    assert unused == _OUT_OF_REACH.get(recipe, []), report.warnings
    assert len(report.warnings) == len(unused), report.warnings


def test_a_discount_and_its_repeal_show_in_what_is_paid():
    realm = Cooking(52)
    assert differences(tried(realm, RECIPES[63])) == {"Cy: timber": ("4", "6")}
    repeal = Change("repeal", realm.adopt(63))
    ((without, with_it),) = differences(tried(realm, repeal)).values()
    assert int(without) - int(with_it) == 2


def test_a_ban_is_told_with_its_reason():
    report = tried(Cooking(52), "modifies: {action: work, forbid: On strike}")
    assert "Ana may not use “Craft an axe”: On strike." in report.story[0]
    assert differences(report)["Cy: tools"] == ("2", "0")


def test_links_are_given_by_name_and_things_are_counted():
    assert differences(tried(Cooking(), RECIPES[56]))["Ben: town"] == ("–", "Birch")
    assert differences(tried(Cooking(), RECIPES[55]))["Cy: squares"] == ("–", "1")


def test_a_deck_keeps_the_worth_of_its_cards_in_a_trial():
    rule = "triggers: {when: took_effect, add: {points: 'sum(cards.map(c, c.worth))'}}"
    without, with_it = differences(tried(Cooking(69), rule))["Ana: points"]
    assert int(with_it) - int(without) == 14
