"""A rule acts whole or not at all, its player is told which, and a die that was shown is spent."""

import pytest

from engine.nomic.authoring import drafting, templates
from engine.nomic.authoring.blanks import options_of
from engine.nomic.interpreter.language import mechanics_of, reading
from engine.nomic.mechanics.tidying import tidied
from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from engine.nomic.views.acknowledgement import acknowledged
from engine.nomic.views.proposal import proposal_view
from tests.support.manual import RECIPES, Kitchen, in_english

BROKEN = "{add: {points: 1 / (player.points - player.points)}}"


def template(table, which, **answers):
    return drafting.draft(table.game, templates.template(which), answers).change.mechanics


def told(table, who, command):
    return acknowledged(table.do(who, command), who)


def test_each_player_is_told_of_a_failure_and_keeps_the_use():
    table = Kitchen()
    table.adopt(f"actions: {{wish: {{limit: 1 per game, cost: {{votes: 1}}, do: [{BROKEN}]}}}}")
    votes = table.each("votes")
    for name in ("Ben", "Cy", "Cy"):
        assert f"“Wish” failed for {name}" in told(table, name, c.Act("wish"))
    assert (table.game.uses, table.each("votes")) == ({}, votes)
    assert len(table.logged("Rule 217 failed")) == 1


def test_a_request_whose_rule_fails_is_not_called_approved():
    table = Kitchen()
    table.adopt(f"actions: {{wish: {{approval: admin, do: [{BROKEN}]}}}}")
    table.do("Cy", c.Act("wish"))
    assert "failed for Cy" in told(table, "Ana", c.AnswerOffer(True))
    assert (table.game.offers, table.logged("approved")) == ((), [])


@pytest.mark.parametrize("shape", ["roll: 1d6, do: [{%s}]", "do: [{roll: 1d6, do: [{%s}]}]"])
def test_a_gamble_that_fails_is_spent(shape):
    table = Kitchen()
    steps = shape % f"if: roll.total == 6, add: {{points: 20}}, else: [{BROKEN}]"
    table.adopt(f"actions: {{bet: {{instead_of: points_roll, cost: {{points: 2}}, {steps}}}}}")
    table.set("Ben", points=10)
    table.reject()
    table.dice.load(1)
    assert "the attempt and any cost are spent" in told(table, "Ben", c.Act("bet"))
    assert (table.current, table["Ben"].points) == ("Cy", 8)


def test_a_refund_sets_off_what_the_purchase_did():
    table = Kitchen()
    mirror = "{when: value_changed, value: points, add: {game.pot: -change.amount}}"
    table.adopt(f"counters: {{game.pot: 0}}\ntriggers: [{mirror}]")
    table.set("Ben", points=20)
    pot = table.game.values["pot"]
    table.open()
    for edit in range(3):
        table.do("Ben", c.CastVote("yes", buy=10))
        assert table.game.values["pot"] == pot + 10
        table.do("Ben", c.Edit(f"Wording number {edit}."))
        assert (table.game.values["pot"], table["Ben"].points) == (pot, 20)


def test_a_ballot_pays_once_however_often_the_proposal_is_edited():
    table, source = Kitchen(), "triggers: [{when: ballot_cast, add: {points: 1}}]"
    assert in_english(source)[0].startswith("When a player first votes or abstains on a proposal,")
    table.adopt(source)
    table.open()
    for edit in range(3):
        table.vote("abstain", "Cy")
        table.do("Ben", c.Edit(f"Wording number {edit}."))
    assert table["Cy"].points == 1


@pytest.mark.parametrize(
    "part",
    [
        "cost: {points: -5}, do: [{add: {points: 1}}]",
        "cost: {points: 2 - 7}, do: [{add: {points: 1}}]",
        "target: true, do: [{transfer: {points: -5}, to: target}]",
    ],
)
def test_a_price_below_zero_is_refused_but_an_adopted_one_is_still_read(part):
    source = f"actions: {{pay: {{{part}}}}}"
    assert "cannot be below zero" in Kitchen().refusal_of(source)
    assert "pay" in mechanics_of(Change("enact", mechanics=source)).actions


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("triggers:\n- when: turn_started\n  announce: You are #1 today", "“You are #1 today”"),
        ("triggers: [{when: turn_started, announce: You are # 1}]", "“You are # 1”"),
        ("triggers:\n- when: turn_started\n  announce: Hello  # a greeting", "“Hello”"),
        ("actions:\n  go:\n    label: Door #2\n    do: [{add: {points: 1}}]", "“Door #2”"),
    ],
)
def test_a_number_sign_in_prose_is_kept(source, words):
    assert words in in_english(tidied(source))[0]
    assert tidied(tidied(source)) == tidied(source)


def test_votes_are_not_sold_to_someone_with_no_ballot_left():
    table = Kitchen()
    table.adopt(template(table, "shop"))
    for name in table.names:
        table.set(name, points=5)
    table.open()
    table.do("Ana", c.Act("go_shopping"))
    table.vote("no", "Cy")
    assert "the votes would be wasted" in table.refused("Cy", c.Act("go_shopping"))
    table.vote("no")
    assert "the votes would be wasted" in table.refused("Ben", c.Act("go_shopping"))
    assert table.each("points") == [4, 5, 5]


@pytest.mark.parametrize("recipe", [11, "absence"])
def test_a_vote_that_comes_too_late_still_brings_its_player_back(recipe):
    table = Kitchen()
    table.adopt(RECIPES.get(recipe) or template(table, recipe))
    table.do("Ana", c.SetAway("Cy", True))
    table.open()
    answer = told(table, "Cy", c.CastVote("yes"))
    assert "Cy is back" in answer
    assert "they vote from the next." in answer
    assert (table["Cy"].status, table.proposal.vote.ballots) == ("active", {})


@pytest.mark.parametrize("when", ["any", "own"])
def test_a_claim_waits_for_its_judge(when):
    table = Kitchen()
    table.adopt(template(table, "claim", when=when))
    assert "It lapses only if rule 217 changes" in told(table, "Ben", c.Act("claim_the_bonus"))
    table.play_turn()
    table.do("Ana", c.AnswerOffer(True))
    assert table["Ben"].points == 6 + 5


def test_a_claim_can_be_made_in_any_turn_and_nobody_judges_their_own():
    table = Kitchen()
    table.adopt(template(table, "claim"))
    assert "You have asked Cy." in told(table, "Ana", c.Act("claim_the_bonus"))


def test_a_counter_that_returns_says_what_it_will_hold():
    table = Kitchen()
    table.drop(table.adopt("counters: {gold: 7}"))
    table.do(table.current, c.Propose(Change("enact", text="Gold.", mechanics="counters: {gold: 100}")))
    assert "what was held before is kept (" in proposal_view(table.game, table.proposal).parts[0].reading[-1]
    assert "Ana 7, Ben 7 and Cy 7" in proposal_view(table.game, table.proposal).parts[0].reading[-1]
    table.do(table.current, c.Withdraw())
    number = table.adopt(template(table, "currency", name="gold", start="100", income="0"))
    assert table.each("gold") == [100, 100, 100]
    assert "goes back to its starting value" in " ".join(reading(table.game, table.rule(number)))


def test_an_answer_has_the_result_and_one_total():
    table = Kitchen()
    table.reject()
    table.dice.load(5, 6)
    assert told(table, "Ana", c.Act("dunk")) == (
        "Dunk the Runk. You rolled 5 and 6. Runk, Dunk. Ana has Runked the Dunk, and may never try again. "
        "You now have -30 points."
    )
    assert table.logged("shamed") == ["Ana is now shamed."]
    table.set("bank", points=99)
    table.reject()
    table.dice.load(1)
    assert told(table, "Ben", c.Roll()) == "You rolled 1. You now have 26 points."


def test_a_mark_is_not_a_currency():
    table = Kitchen()
    table.adopt("counters: {crown: 0, gold: 0}\ntriggers: [{when: turn_started, set: {crown: 1}}]")
    assert {*options_of(templates.template("pay").blanks["currency"], table.game)} == {
        "points",
        "farms",
        "gold",
    }


def test_a_draw_says_which_face_is_whom():
    table = Kitchen()
    table.adopt(template(table, "lottery"))
    table.play_turn()
    table.reject()
    table.dice.load(6, 2)
    assert told(table, "Cy", c.Roll()) == "You rolled 6. You now have 6 points."
    assert table.logged("A die picks") == ["A die picks one: 1 is Cy, 2 is Ana and 3 is Ben."]
    assert table.logged("wins the lottery") == ["Ana wins the lottery!"]
