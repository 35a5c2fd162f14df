"""Wording and mechanics never part unseen, and one click brings them together."""

import pytest

from engine.nomic.authoring import drafting, templates
from engine.nomic.mechanics.figures import clash
from engine.nomic.model import commands as c
from engine.nomic.model.drift import drift_of
from engine.nomic.model.rulebook import Change
from engine.nomic.model.starting import NAMES
from engine.nomic.play.amending import changed_rule
from engine.nomic.views.consequences import consequences
from engine.nomic.views.drift import drift_view
from tests.support.controls import inputs_of
from tests.support.nomic import Table
from tests.support.playing import PLAYERS, adopt, begin, game, rule
from tests.support.record import written

FIFTY = "A player who reaches 50 (positive) points wins."
CLASH = "The wording says 50 where the mechanics say 100"


async def amend_form(team, number):
    await team.click("Ana", "Propose")
    await team.click("Ana", "Amend a rule")
    return await team.click("Ana", "Next", rule=number)


async def carry(team):
    for name in PLAYERS:
        await team.say(name, "vote yes")
    await team.say("Ana", "declare")


async def test_the_amendment_form_offers_its_new_number_to_the_mechanics(team):
    await begin(team)
    assert "The target score is 100 points." in (await amend_form(team, "207")).text
    await team.click("Ana", "Open the vote", text=FIFTY)
    assert CLASH in team.find("Ballot · P1").text
    assert "Ana's turn" in (await team.click("Ben", "Make the bot use 50, not 100")).text
    await team.click("Ana", "Make the bot use 50, not 100")
    ballot = team.find("Ballot · P1").text
    assert "The target score is 50 points." in ballot
    assert "⚠" not in ballot
    await carry(team)
    adopted = await rule(team, "207a")
    assert adopted["mechanics"] == "settings: {win_points: 50}"
    assert "caveat" not in adopted


@pytest.mark.parametrize("how", ["amend", "correct"])
async def test_everyone_sees_a_clash_and_the_scribe_mends_it_in_public(team, how):
    await begin(team)
    if how == "amend":
        await adopt(team, "Ana", f"amend 207 {FIFTY}")
    else:
        await team.say("Ana", f"correct 207 {FIFTY}")
    label = "207a" if how == "amend" else "207"
    shown = [team.find("Rule update").text, (await rule(team, label))["caveat"]]
    shown += [await team.say("Ben", "rule 207"), await team.say("Ben", "rules")]
    for words in shown:
        assert CLASH in words
        assert "The target score is 100 points." in words
    await team.say("Ana", "post rules here")
    assert CLASH in team.find("Mutable rules").text

    call = team.find("and the bot disagree")
    pressed = await team.button("Ben", "Make the bot use 50, not 100", on=call)
    assert "only the Scribe" in (await team.press("Ben", *pressed)).text
    await team.press("Ana", *pressed)
    assert "Ana, as Scribe, mended its mechanics." in team.find("are mended").text
    assert "settled" in call.text
    assert "changed since that card" in (await team.press("Ana", *pressed)).text
    await team.say("Ana", "adjust @Ben =50 a test")
    assert "Ben wins!" in team.find("🏆").text


async def test_editing_a_template_draft_is_noticed_until_it_is_put_back(team):
    await begin(team)
    await team.say("Ana", "template target points=50")
    await team.click("Ana", "Propose it")
    wording = (await game(team))["proposals"][0]["text"]
    await team.say("Ana", f"edit {wording.replace('50', 'sixty')}")
    assert "The wording says 60 where the mechanics say 50" in team.find("Draft · P1").text
    await team.say("Ana", "edit Whoever has the best hat wins.")
    assert "The wording has changed since the mechanics were written" in team.find("Draft · P1").text
    await team.say("Ana", f"edit {wording}")
    assert "⚠" not in team.find("Draft · P1").text


async def test_the_scribe_can_find_that_new_words_say_the_same(team):
    await begin(team)
    await adopt(team, "Ana", "amend 207 First to 100 wins.")
    assert "may differ" in await team.say("Ana", "rule 207")
    await team.click("Ana", "They agree as they are")
    assert "enforced by the bot." in await team.say("Ana", "rule 207")
    assert "only by amending it" in await team.say("Ana", "attach 207 settings: {win_points: 1}")


async def test_a_mended_stop_does_not_hand_the_mechanics_to_the_scribe(team):
    await begin(team)
    await team.say("Ana", "correct 207 A player who reaches 100 (positive) points wins!")
    assert "⚠" not in await team.say("Ben", "rule 207")
    assert "only by amending it" in await team.say("Ana", "attach 207 settings: {win_points: 1}")


@pytest.mark.parametrize("mechanics", ["none", "settings: {vote_pool: 1}"])
async def test_the_scribe_cannot_change_mechanics_without_showing_the_old_ones(team, mechanics):
    await begin(team)
    await team.say("Ana", "correct 207 Whoever reaches the target wins.")
    await team.say("Ana", f"attach 207 {mechanics}")
    assert "They were:\n• The target score is 100 points." in team.find("Rule update").text
    assert "its mechanics were:\nsettings: {win_points: 100}" in await team.say("Ben", "rule 207")


async def test_the_scribe_cannot_hide_figures_that_differ(team):
    await begin(team)
    await team.say("Ana", f"correct 207 {FIFTY}")
    await team.click("Ana", "They agree as they are")
    await team.say("Ana", "post rules here")
    shown = [team.find("Mutable rules").text, (await rule(team, "207"))["caveat"]]
    for words in (*shown, await team.say("Ben", "rules")):
        assert "though their figures differ" in words
        assert "The target score is 100 points." in words
    await team.say("Ana", "attach 207 settings: {win_points: 50}")
    assert "caveat" not in await rule(team, "207")


async def test_the_mark_goes_out_in_markdown_and_comes_back(team):
    await begin(team)
    await team.say("Ana", "correct 215 Farms are free, and yield nothing.")
    caveat = (await rule(team, "215"))["caveat"]
    markdown = written(await team.export(), "markdown").decode()
    assert "⚠ The wording has changed" in markdown
    for line in ("new game", f"import rules {markdown}", "import confirm"):
        await team.say("Ana", line, channel="Random")
    marked = {
        each["number"]: each["caveat"] for each in (await game(team, "Random"))["rules"] if "caveat" in each
    }
    assert marked == {"215": caveat}


async def test_the_rulebook_says_which_rule_gives_way(team):
    await begin(team)
    rulebook = await team.say("Ben", "rules")
    assert "206  enforced by the bot, except where rule 211 prevails" in rulebook
    assert rulebook.count("except where") == 1


async def test_the_picker_for_the_scribe_has_no_default(team):
    await begin(team)
    assert "value" not in inputs_of((await amend_form(team, "200")).card)["person"]
    await team.click("Ana", "Open the vote", text="The Scribe is Cy.")
    assert "The Admin would name the Scribe" in team.find("Ballot · P1").text
    await team.click("Ana", "Edit…")
    await team.click("Ana", "Save", person="Cy")
    ballot = team.find("Ballot · P1").text
    assert "Cy would be the Scribe." in ballot
    assert "⚠" not in ballot and "the old ones" not in ballot
    await carry(team)
    assert "caveat" not in await rule(team, "200a")


def test_an_imported_rule_is_compared_with_the_mechanics_that_it_is_given():
    table = Table(start=False)
    rules = (
        c.ImportedRule("207a", "The winner is the first to achieve 200 points.", True),
        c.ImportedRule("208", "At no time may there be more than twenty mutable rules.", True),
    )
    table.do("Ana", c.ImportGame(rules, take_mechanics=(207, 208)))
    assert drift_of(table.rule(208)) is None
    assert [*drift_view(table.game, table.rule(207)).mends.values()] == ["200, not 100"]


def test_taking_the_figure_out_of_a_wording_does_not_clear_its_mark():
    table = Table()
    table.do("Ana", c.Correct("203", "Each turn pays 7 points."))
    table.do("Ana", c.Attach("203", "triggers: [{when: turn_started, add: {points: 3}}]"))
    assert drift_of(table.rule(203)).clash
    table.do("Ana", c.Correct("203", "Each turn pays nothing."))
    assert drift_of(table.rule(203))


def test_new_words_with_no_figure_are_noted_once_on_the_ballot():
    table = Table()
    notes = consequences(table.game, Change("amend", 207, "The best hat wins."))
    assert "The wording changes but the mechanics do not" in notes[0]
    assert not consequences(table.game, Change("amend", 207, FIFTY))


def test_mechanics_attached_in_the_lobby_run_from_the_start():
    table = Table(start=False)
    gift = "triggers: [{when: took_effect, for: true, add: {points: 3}}]"
    table.do("Ana", c.Attach("203", gift))
    assert table["Ben"].points == 0
    table.start()
    assert table["Ben"].points == 3


@pytest.mark.parametrize(
    ("earlier", "wording", "mechanics", "mends"),
    [
        ("Win at 100.", "Win at 1,500.", "a: 100", ["a: 1500"]),
        ("Win at 100.", "Win at two hundred and fifty.", "a: 100", ["a: 250"]),
        ("One vote.", "Three votes.", "a: 1", ["a: 3"]),
        ("Roll a d6.", "Roll 2d8.", "a: 1d6", ["a: 2d8"]),
        ("Win 20, lose 30.", "Win 30, lose 40.", "a: 20, b: -30", ["a: 30, b: -40"]),
        ("Win 20, lose 30.", "Win 30, lose 20.", "a: 20, b: -30", ["a: 30, b: -20"]),
        ("Win 20, lose 30.", "Win 25, lose 10.", "a: 20, b: -30", ["a: 25, b: -10"]),
        ("Pay 5 for 5.", "Pay 4 for 5.", "a: 5, b: 5", ["a: 4, b: 4", "a: 4, b: 5", "a: 5, b: 4"]),
        ("More than 50%.", "More than 60%.", "threshold: majority", ["threshold: more than 60%"]),
        ("More than 50%.", "Two thirds.", "threshold: majority", ["threshold: at least 2/3"]),
        ("More than 50%.", "At least half.", "threshold: majority", ["threshold: at least 50%"]),
        ("More than 50%.", "It is unanimous.", "threshold: majority", ["threshold: unanimous"]),
        ("At least 3/4.", "At least 75 percent.", "threshold: at least 3/4", None),
        ("Pay 10%.", "Pay 20%.", "a: b * 10 / 100", ["a: b * 20 / 100"]),
        ("Within 2 days.", "Within 2 weeks.", "a: 2 days", ["a: 2 weeks"]),
        ("Within 2 days.", "Within a week.", "a: 2 days", ["a: 1 week"]),
        ("Within 2 days.", "Within 48 hours.", "a: 2 days", None),
        ("After 5 turns.", "After two rounds.", "after: 5 turns", ["after: 2 rounds"]),
        ("For 3 turns.", "For 4 turns.", "a: 3", ["a: 4"]),
        ("At 09:00.", "At 5pm.", "at: 09:00", ["at: 17:00"]),
        ("Once a turn.", "Twice a round.", "limit: 1 per turn, a: 1", ["limit: 2 per round, a: 1"]),
        ("Once a turn, for 1.", "Once a turn, for 2.", "limit: 1 per turn, farms: 1", []),
        ("Roll a d6.", "Roll two d6.", "a: 1d6", ["a: 2d6"]),
        ("Roll a d6.", "Roll three eight-sided dice.", "a: 1d6", ["a: 3d8"]),
        ("Roll a d6.", "Roll 1d6+2.", "a: 1d6", ["a: 1d6+2"]),
        ("Win at 100.", "Win at 1 000.", "a: 100", ["a: 1000"]),
        ("Yields 1.", "Yields 2.", "limit: 1, farms: 1", []),
        ("", "Win at 60.", "a: 50", ["a: 60"]),
        ("", "Win at 60 or 70.", "a: 50", ["a: 60", "a: 70"]),
        ("Win at 100.", "Under rule 202, win at a hundred.", "a: 100", None),
        ("Win 20, lose 30.", "Lose 30, win 20.", "a: 20, b: -30", None),
        ("", "It costs 5.", "overrides: [201]\ncost: 5\nif: dice[2]", None),
    ],
)
def test_what_is_offered(earlier, wording, mechanics, mends):
    found = clash(wording, mechanics, earlier)
    assert (found and [mend.mechanics for mend in found.mends]) == mends


def test_mechanics_that_come_with_a_wording_are_taken_to_match_it():
    table = Table()
    table.amend(207, "settings: {win_points: 50}", "First to fifty.")
    table.roll()
    table.amend(207, "settings: {win_points: 100}", "First to a hundred.")
    assert drift_of(table.rule(207)) is None


def test_a_mend_that_the_rules_forbid_is_not_offered():
    table = Table()
    new = changed_rule(table.game, Change("amend", 208, "There may never be more than 0 mutable rules."))[1]
    view = drift_view(table.game, new)
    assert (view.figures_clash, view.mends) == (True, {})


@pytest.mark.parametrize("ruleset", NAMES)
def test_no_starting_rule_or_template_is_in_doubt(ruleset):
    table = Table(ruleset=ruleset)
    assert not [rule.label for rule in table.game.rulebook.rules if drift_of(rule)]
    table.do("Ana", c.Enter(Change("repeal", 1 if ruleset == "open" else 105), "It would stand in the way."))
    priced = (
        "actions: {shop: {cost: {points: 2}, do: {add: {votes: 1}}}}"  # for the templates that change one
    )
    table.do("Ana", c.Enter(Change("enact", text="There is a shop.", mechanics=priced), "To have an action."))
    game = table.game
    for template in templates.templates():
        change = drafting.draft(game, template, {"room": "Den"} if "room" in template.blanks else {}).change
        assert drift_of(changed_rule(game, change)[1]) is None, template.name
