import pytest

from engine.basics import Refused
from engine.nomic.authoring.blanks import default_of, options_of
from engine.nomic.authoring.drafting import draft
from engine.nomic.authoring.templates import template, templates
from engine.nomic.interpreter.language import law_of, read
from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from engine.nomic.model.starting import starting_rules
from tests.support.manual import Kitchen


@pytest.fixture
def table():
    return Kitchen()


def drafted(table, which, **answers):
    return draft(table.game, template(which), answers).change


def adopt(table, which, **answers):
    table.carry(drafted(table, which, **answers))
    table.roll()


@pytest.mark.parametrize("each", templates(), ids=lambda each: each.name)
def test_every_template_can_be_drafted_with_every_option_and_adopted(table, each):
    table.do("Ana", c.Enter(Change("repeal", 105), "It keeps proposing to the turn."))
    given = {name: "ours" for name, blank in each.blanks.items() if not default_of(blank, table.game)}
    drafts = [
        draft(table.game, each, given | {name: option}).change
        for name, blank in each.blanks.items()
        for option in options_of(blank, table.game)
    ]
    for change in drafts:
        assert "<" not in change.text and change.text.count(" 1 1") == 0
    assert len({change.text for change in drafts}) == len({change.mechanics for change in drafts})
    table.carry(change := draft(table.game, each, given).change)
    assert table.rule(change.target or 217).mechanics == change.mechanics
    if not (law_of(table.game).settings.dice_room or each.name in ("debate", "no-turns")):
        table.roll(1)
        table.outcome(yes=3)
    assert not table.game.faults


def test_a_gamble_pays_as_its_prose_says(table):
    adopt(table, "gamble", button="Double or quits!", dice="2d6+1", needs="9", prize="20", loss="1")
    assert table.rule(217).text == (
        "Once on their own turn, a player may choose “Double or quits!” and roll 2d6+1. "
        "A total of 9 or more wins 20 points, and anything less loses 1 point."
    )
    for name, faces, points in (("Ben", (4, 4), 20), ("Cy", (4, 3), -1)):
        table.dice.load(*faces)
        table.do(name, c.Act("double_or_quits"))
        assert table[name].points == points
        table.play_turn()


def test_a_second_button_of_the_same_words_does_not_replace_the_first(table):
    adopt(table, "gamble")
    adopt(table, "gamble", prize="50")
    assert {"take_a_chance", "take_a_chance_2"} <= law_of(table.game).actions.keys()


def test_a_new_currency_can_be_used_by_the_next_template(table):
    adopt(table, "currency", name="Gold Doubloons", start="1", income="0")
    adopt(table, "pay", when="opposed", amount="1", currency="gold doubloons")
    assert table.rule(218).text == "A player who votes against an adopted proposal gains 1 gold doubloon."
    table.outcome(yes=2, no=1)
    assert table.each("gold_doubloons") == [1, 1, 2]


def test_a_setting_is_changed_by_amending_its_rule_and_keeping_the_rest(table):
    adopt(table, "heads")
    adopt(table, "majority", share="3/4")
    adopt(table, "heads", count="weight")
    rule = table.rule(204)
    assert (rule.label, rule.mechanics) == ("204c", "settings: {threshold: at least 3/4, count_by: weight}")
    assert rule.text == (
        "A rule change needs at least three quarters of the vote.\n"
        "Whatever is said above: Each ballot counts for the votes put into it."
    )


def test_an_amendment_replaces_only_the_sentence_that_it_speaks_for(table):
    was = next(rule.text for rule in starting_rules() if rule.number == 202)
    assert drafted(table, "points-dice", dice="3d4").text == was.replace("a d6", "3d4")
    assert (
        drafted(table, "target", points="1,000").text
        == "A player who reaches at least 1,000 (positive) points wins."
    )


def test_a_players_own_rule_keeps_its_triggers_when_its_setting_is_amended(table):
    rule = table.adopt(10)
    adopt(table, "vote-deadline", time="6 hours")
    assert len(read(table.rule(rule).mechanics).triggers) == 1
    before = table["Cy"].points
    assert table.outcome(no=1, hours=6) == "rejected"
    assert table["Cy"].points == before + 6 - 10


def test_a_setting_held_by_an_immutable_rule_is_refused(table):
    table.transmute(207)
    with pytest.raises(Refused, match="rule 114 settles this, and is immutable"):
        drafted(table, "target")


def test_rule_203_is_amended_to_a_room_and_back_to_the_bots_dice(table):
    table.carry(drafted(table, "dice-room", room="Yavapai Nomic"))
    assert (table.rule(203).label, law_of(table.game).settings.dice_room) == ("203a", "Yavapai Nomic")
    back = drafted(table, "bot-dice")
    assert (back.kind, back.target, back.mechanics) == ("amend", 203, "settings: {dice_room: none}")
    assert "rolz" not in back.text


@pytest.mark.parametrize(
    "words", ["a: b, do: [win]", '"quoted" #1', "it's <prize> & *x", "!tag", "Кости", "- 5"]
)
def test_whatever_is_typed_into_a_blank_stays_text(table, words):
    (action,) = read(drafted(table, "gamble", button=words).mechanics).actions.values()
    assert action.label == words


@pytest.mark.parametrize(
    ("which", "answers", "refusal"),
    [
        ("gambel", {}, "Did you mean “gamble”?"),
        ("gamble", {"prise": "5"}, "Did you mean “prize”?"),
        ("gamble", {"prize": "lots"}, "A win gains: “lots” is not a whole number."),
        ("gamble", {"dice": "six"}, "or 2d10: “six” is not dice."),
        ("gamble", {"needs": "7"}, "The lowest total that wins: the number must be from 1 to 6."),
        ("gamble", {"button": ""}, "What the button says: the value is missing."),
        ("gamble", {"currency": "frams"}, "Did you mean “farms”?"),
        ("deadline", {"time": "soon"}, "Time for a turn: write a length of time"),
        ("currency", {"name": "points"}, "Its name: “points” is taken"),
        ("currency", {"name": "farms"}, "Its name: “farms” is taken"),
        ("places", {"choices": "Town"}, "give at least two"),
        ("dice-room", {"room": "a/b"}, "a room's name is"),
    ],
)
def test_a_bad_answer_is_refused_by_the_name_of_its_blank(table, which, answers, refusal):
    with pytest.raises(Refused) as refused:
        drafted(table, which, **answers)
    assert refusal in str(refused.value)
