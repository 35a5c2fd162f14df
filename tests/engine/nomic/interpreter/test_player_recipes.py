"""The cookbook from recipe 47 on. Each is adopted in Ana's turn, in which she rolls a six."""

import pytest

from engine.nomic.interpreter.language import law_of
from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from tests.support.manual import RECIPES, Kitchen, in_english
from tests.support.nomic import person


@pytest.fixture
def table():
    return Kitchen("Ana", "Ben", "Cy", "Dee")


def test_a_bankrupt_is_out_until_a_newer_rule_lets_them_back(table):
    rule = table.adopt(47)
    table.set("Cy", points=-1)
    table.play_turn()
    assert table.order == ["Dee", "Ana", "Ben"]
    assert table.logged("Cy is now inactive (put out of the game).")
    assert "inactive" in table.refused("Cy", c.SetAway("Cy", False))
    assert "since they were put out" in table.refused("Ana", c.Admit(person("Cy"), str(rule)))
    table.set("Cy", points=100)
    table.set("Ben", points=-50)
    table.drop(rule)
    assert table.game.playing and table.each("status") == ["active", "active", "inactive", "active"]
    table.set("Cy", points=0)
    table.do("Ana", c.Admit(person("Cy"), str(table.enact())))
    assert table["Cy"].status == "active"


def test_one_player_is_always_left(table):
    table.adopt("triggers: {when: turn_ended, for: true, among: everyone, status: inactive}")
    table.play_turn()
    assert table.order == ["Dee"] and table.game.playing


def test_such_rules_cannot_pick_who_votes_on_the_repeal_of_any_of_them(table):
    purge = "triggers: {when: proposal_opened, if: proposal.kind == 'repeal', for: true, status: inactive}"
    rule, _ = table.adopt(purge), table.adopt(purge)
    table.open(Change("repeal", rule))
    assert sorted(table.awaited) == ["Ana", "Ben", "Cy", "Dee"]


def test_the_seat_of_someone_who_has_played_is_not_bound_again(table):
    table.do("Ana", c.BindSeat("dendy", person("Scott")))
    table.do("Scott", c.Posted())
    table.adopt("triggers: {when: ballot_cast, if: player.id == 'Scott', status: inactive}")
    table.open()
    table.vote("yes", "Scott")
    assert "No inactive seat" in table.refused("Ana", c.BindSeat("dendy", person("Eve")))


def test_authors_are_paid_later(table):
    rule, bens = table.adopt(48), table.adopt("")
    for number in (bens, 203):  # a starting rule has no author
        table.amend(number)
        table.roll()
    assert table.each("points") == [7, 11, 6, 6]
    table.drop(bens)
    table.drop(rule)
    assert table.each("points") == [18, 22, 6, 6]
    table.play_turn()
    table.play_turn()
    assert table.each("points") == [18, 22, 12, 12]


def turns(table, *faces):
    """Plays a turn for each face, and gives each one's player and round."""
    played = []
    for face in faces:
        played.append(f"{table.current}{table.game.turn.round}")
        table.play_turn(face)
    return " ".join(played)


def test_each_round_goes_from_the_lowest_score_up(table):
    rule = table.adopt(49)
    assert turns(table, 3, 1, 3, 6, 1, 1) == "Ben1 Cy1 Dee1 Cy2 Ben2 Dee2"
    table.drop(rule)
    assert turns(table, 1, 1, 1, 1) == "Cy3 Ben3 Dee3 Ana3"


def test_a_sort_says_when_it_goes_by_older_values():
    source = "triggers: {when: turn_ended, add: {points: 3}, order: {highest: player.points}}"
    assert "score as it was before these changes, highest first" in in_english(source)[0]


def test_the_highest_can_go_first(table):
    table.set("Cy", points=9)
    table.adopt("triggers: {when: took_effect, order: {highest: player.points}}")
    assert table.order == ["Cy", "Ben", "Dee", "Ana"]


@pytest.mark.parametrize(
    ("faces", "expected"),
    [
        ((1, 6, 6, 6), "Cy2 Dee2 Ana3 Ben3 Cy3"),
        ((6, 6, 1, 6), "Ben2 Cy2 Ana3 Ben3 Cy3"),
        ((6, 6, 6, 1), "Ben2 Cy2 Dee2 Ben3 Cy3"),
        ((1, 1, 1, 1), "Ben3 Cy3 Dee3 Ana4 Ben4"),
    ],
    ids=["mid-round", "last in the round", "first in the round", "everyone"],
)
def test_a_one_costs_one_turn_and_rounds_keep_count(table, faces, expected):
    table.adopt(50)
    turns(table, *faces)
    assert turns(table, 6, 6, 6, 6, 6) == expected


def test_a_missed_turn_ends_its_round_and_stops_with_its_rule(table):
    rule = table.adopt(50)
    table.adopt("triggers: {when: round_ended, announce: 'Round {game.round} is over.'}")
    turns(table, 6, 1, 6, 6, 6)
    assert table.logged("Dee misses a turn.") and table.logged("Round 2 is over.")
    table.drop(rule)
    assert turns(table, 1, 1, 1, 1, 1) == "Ben3 Cy3 Dee3 Ana4 Ben4"


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("order: {highest: player.pionts}", "Did you mean “player.points”?"),
        ("order: {highest: player.name}", "must be a number"),
        ("order: {}", "say who goes first"),
        ("skip_turn: true", "not about one player"),
    ],
)
def test_a_mistake_about_turns_is_refused(table, step, cause):
    assert cause in table.refusal_of(f"triggers: {{when: round_ended, {step}}}")


def test_the_target_comes_down_to_meet_the_leader(table):
    rule = table.adopt(51)
    table.set("Ana", points=140)
    turns(table, 6, 6)
    assert table.game.playing
    turns(table, 6)
    ending = table.game.ending
    assert (ending.winners, ending.rule) == (("Ana",), str(rule))
    assert str(ending.why) == "With 140 points; the target was 140."


def test_the_target_stands_still_once_overridden_or_repealed(table):
    moving, fixed = table.adopt(51), table.adopt("settings: {win_points: 70}")
    assert law_of(table.game).settings.win_points == 70
    table.drop(fixed)
    assert law_of(table.game).settings.win_points == 150
    table.drop(moving)
    assert law_of(table.game).settings.win_points == 100


def test_a_moving_setting_never_leaves_the_players_without_votes(table):
    table.adopt(
        "settings: {vote_pool: game.ration}\ncounters: {game.ration: 3}\n"
        "triggers: {when: turn_started, add: {game.ration: -50}}"
    )
    assert table.each("votes") == [3] * 4
    table.play_turn()
    assert table.each("votes") == [1] * 4


@pytest.mark.parametrize(
    ("setting", "cause"),
    [("win_points: game.turn", "that its own rule declares"), ("quorum: game.n", "can follow a counter")],
)
def test_a_setting_follows_only_a_counter_of_its_own_rule(table, setting, cause):
    assert cause in table.refusal_of(f"settings: {{{setting}}}\ncounters: {{game.n: 3}}")


@pytest.mark.parametrize(
    ("recipe", "words"),
    [
        (45, "It costs 1 veto."),
        (47, "is put out of the game (unless no other player is active"),
        (48, "each active player who first proposed this rule gains 1 point"),
        (48, "who first proposed the rule that this turn's proposal is about gains 5 points"),
        (49, "the turn order is sorted by each active player's score, lowest first"),
        (50, "the player misses their next turn"),
        (51, "The target score is N points, where N is the game's “target” at the time (but at least 1)."),
    ],
)
def test_the_ballot_says_what_each_does(recipe, words):
    assert words in " ".join(in_english(RECIPES[recipe]))
