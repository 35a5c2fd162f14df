"""Rules 107, 113 and 200: the officers, the change log, and corrections."""

import pytest

from engine.nomic.interpreter.language import law_of
from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from tests.support.nomic import Table, person


def test_the_scribe_is_the_admin_until_someone_is_named():
    table = Table(start=False)
    assert table.game.scribe.id == "Ana"
    table.do("Ana", c.NameOfficer("scribe", person("Jacob")))
    assert table.game.scribe.id == "Jacob"


def test_handing_on_the_admins_office_does_not_hand_on_the_scribes():
    table = Table()
    table.do("Ana", c.NameOfficer("admin", person("Ben")))
    assert (table.game.admin.id, table.game.scribe.id) == ("Ben", "Ana")


@pytest.mark.parametrize("started", [False, True])
def test_the_admins_office_can_be_reclaimed_with_a_reason(started):
    table = Table(start=started)
    table.do("Ben", c.Reclaim("since Ana left the Team"))
    assert table.log[-1] == "Ben is now the Admin, named since Ana left the Team."


def test_a_counter_of_the_games_own_can_be_adjusted():
    table = Table()
    table.enact("counters: {game.prize_pot: 0}")
    table.do("Ana", c.Adjust("", "prize_pot", "+60", "a gift"))
    assert table.log[-1].startswith("The game's prize pot goes up by 60, to 60.")


def test_in_play_the_scribe_changes_by_amending_200():
    table = Table()
    assert table.refused("Ana", c.NameOfficer("scribe", person("Cy"))).startswith("Rule 200:")
    table.carry(Change("amend", 200, "The Scribe is Cy.", names=person("Cy")))
    assert table.game.scribe.id == "Cy"


def test_an_amendment_that_names_nobody_lets_the_admin_choose_once_even_the_same_scribe():
    table = Table(start=False)
    table.do("Ana", c.NameOfficer("scribe", person("Cy")))
    table.start()
    table.amend(200)
    table.do("Ana", c.NameOfficer("scribe", person("Cy")))
    assert table.refused("Ana", c.NameOfficer("scribe", person("Ben"))).startswith("Rule 200a:")


def test_without_200_the_admin_names_the_scribe_until_it_is_reinstated():
    table = Table()
    table.repeal(200)
    table.do("Ana", c.NameOfficer("scribe", person("Ben")))
    table.roll()
    table.carry(Change("reinstate", 200, "The Scribe is Cy.", names=person("Cy")))
    assert table.game.scribe.id == "Cy"


def test_a_deputy_is_a_logged_departure_and_can_be_dismissed():
    table = Table()
    table.do("Ana", c.NameOfficer("deputy", person("Ben")))
    assert table.logged("a departure from the rules as written")
    table.do("Ben", c.Correct("203", "Roll somewhere."))
    table.do("Ana", c.NameOfficer("deputy", None))
    assert table.refused("Ben", c.Correct("203", "Roll anywhere.")).startswith("Rule 107:")


def test_the_rule_is_exactly_the_text_that_was_voted_on():
    table, text = Table(), "**Bold** <at>Pickaxe</at> {{DATE()}} &amp; 🎲\n  - indented"
    assert table.rule(table.enact(text=text)).text == text


def test_a_correction_is_public_adds_no_letter_and_does_not_change_recency():
    table = Table()
    table.do("Ana", c.Correct("206", "Each player has exactly one vote.", "a typo"))
    assert (table.rule(206).label, law_of(table.game).source("vote_pool")) == ("206", "211")
    assert table.log[-1] == "The wording of rule 206 is corrected. Corrected by Ana, as Scribe: a typo"


def test_a_number_that_has_moved_cannot_be_corrected():
    table = Table()
    table.transmute(203)
    assert "became rule 114" in table.refused("Ana", c.Correct("203", "Old."))


def test_the_scribe_may_attach_mechanics_to_prose_but_not_replace_voted_ones():
    table = Table()
    assert table.refused("Ana", c.Attach("207", "settings: {win_points: 1}")).startswith("Rule 113:")
    table.enact(text="The target is 50.")
    table.do("Ana", c.Attach("217", "settings: {win_points: 50}"))
    assert (law_of(table.game).settings.win_points, table.rule(217).label) == (50, "217")
    table.do("Ana", c.Attach("217", ""))
    assert law_of(table.game).settings.win_points == 100


@pytest.mark.parametrize(("amount", "points"), [("+5", 15), ("-15", -5), ("−1", 9), ("=3", 3), ("=-3", -3)])
def test_an_adjustment_is_logged_with_its_reason(amount, points):
    table = Table()
    table.set("Ben", points=10)
    table.do("Ana", c.Adjust("Ben", "points", amount, "miscounted"))
    assert table["Ben"].points == points
    assert table.log[-1].endswith(f"and has {points}. Adjusted by Ana, as Scribe: miscounted")


@pytest.mark.parametrize(
    ("adjustment", "refusal"),
    [
        (c.Adjust("Ben", "points", "+5", ""), "reason"),
        (c.Adjust("Ben", "points", "five", "Why."), "+5, -5 or =5"),
        (c.Adjust("Ben", "points", "+0", "Why."), "change nothing"),
        (c.Adjust("Ben", "points", "+" + "9" * 18, "Why."), "largest number"),
        (c.Adjust("Ben", "frams", "+1", "Why."), "farms"),
        (c.Adjust("", "pot", "+1", "Why."), "pot"),
        (c.Adjust("Dee", "points", "+1", "Why."), "not on the roster"),
    ],
)
def test_a_bad_adjustment_is_explained(adjustment, refusal):
    assert refusal in Table().refused("Ana", adjustment)


def test_the_record_keeps_every_change_of_rule_points_and_status():
    table = Table()
    table.amend(203)
    table.roll(2)
    table.transmute(203)
    table.do("Cy", c.Forfeit())
    history = table.record.game()
    assert [(each.rule.label, each.turn) for each in history.versions[114]] == [
        ("203", 0),
        ("203a", 1),
        ("114", 2),
    ]
    assert history.scores[1] == {"seat:dendy": 4, "Ana": 2, "Ben": 0, "Cy": 0}
    assert {
        ("Rule 203 is amended, and is now 203a (P1).", "203a"),
        ("Ana gains 2 points, and has 2.", "202"),
        ("Scott Dendy gains 4 points, and has 4.", "214"),
        ("Cy forfeited.", "110"),
    } <= {(entry.text, entry.rule) for entry in history.log}
