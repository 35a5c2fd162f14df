import pytest

from engine.andys import commands as c
from engine.andys.weighting import dice_for
from tests.support.andys import DOGS, Club


def weighted(players=4):
    return Club(*DOGS[:players], topic="Food")


def sitches(club):
    return {seat.id: seat.sitch.text for seat in club.table.seats if seat.sitch}


def test_the_food_example_gives_sonic_three_dice_and_dewars_one():
    club = weighted().declare_all()
    club.play("Pickle", c.Declare("Sonic Tehs"))
    club.play("Pepto", c.Declare("Dewars"))
    for dog, buyte in (("Pepto", True), ("Bowey", True), ("Chief", False)):
        club.play(dog, c.React(club.sitch_of("Pickle"), buyte))
    for dog in ("Pickle", "Bowey", "Chief"):
        club.play(dog, c.React(club.sitch_of("Pepto"), False))
    players = club.deal().export()["players"]
    assert [(p["sitch"], p["dice"]) for p in players[:2]] == [("Sonic Tehs", 3), ("Dewars", 1)]


@pytest.mark.parametrize(
    ("players", "buytes", "dice"),
    [
        *((6, buytes, dice) for buytes, dice in enumerate([1, 2, 3, 4, 5, 5])),
        *((7, buytes, dice) for buytes, dice in enumerate([1, 1, 2, 2, 3, 3, 4])),
        *((12, buytes, dice) for buytes, dice in enumerate([1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 5, 5])),
    ],
)
def test_buytes_earn_dice_below_and_above_the_septum_line(players, buytes, dice):
    club = weighted(players).declare_all()
    for dog in DOGS[1 : 1 + buytes]:
        club.play(dog, c.React(club.sitch_of("Pickle"), True))
    assert club.view().seat("Pickle").dice == dice
    assert club.deal().held["Pickle"] == dice


def test_the_plain_rule_never_gives_more_than_five_dice():
    assert [dice_for(buytes, 6) for buytes in range(9)] == [1, 2, 3, 4, 5, 5, 5, 5, 5]


def test_a_dog_has_one_reaction_to_each_other_sitch_and_may_change_it():
    club = weighted().declare_all()
    sitch = club.sitch_of("Pickle")
    assert "your own sitch" in club.refusal("Pickle", c.React(sitch, True))
    assert "not at this table" in club.refusal("Zoe", c.React(sitch, True))
    club.play("Pepto", c.React(sitch, True))
    assert "already" in club.refusal("Pepto", c.React(sitch, True))
    club.play("Pepto", c.React(sitch, False))
    assert club.view().seat("Pickle").dice == 1


def test_a_new_sitch_does_not_inherit_the_old_ones_buytes():
    club = weighted().declare_all()
    old = club.sitch_of("Pickle")
    club.play("Pepto", c.React(old, True))
    club.play("Pickle", c.Declare("Dewars"))
    assert "no longer on the table" in club.refusal("Bowey", c.React(old, True))
    assert club.view().seat("Pickle").dice == 1


def test_someone_who_leaves_takes_their_buytes_and_the_septum_with_them():
    club = weighted(7).declare_all()
    for dog in ("Pepto", "Bowey", "Chief"):
        club.play(dog, c.React(club.sitch_of("Pickle"), True))
    assert club.view().seat("Pickle").dice == 2
    club.play("Chief", c.Leave())
    assert club.view().seat("Pickle").dice == 3


def test_the_table_waits_for_sitches_then_reactions_then_the_host():
    club = weighted(2)
    assert "yet to call for sitches" in club.refusal("Pickle", c.HighRoll())
    assert "yet to call for sitches" in club.refusal("Pickle", c.Declare("Sonic"))
    club.play("Pickle", c.CallSitches())
    club.play("Pickle", c.Declare("Sonic"))
    assert "Waiting for Pepto" in club.refusal("Pickle", c.HighRoll())
    club.play("Pepto", c.Declare("Dewars"))
    club.play("Pickle", c.React(club.sitch_of("Pepto"), False))
    assert club.awaited == ["Pepto"]
    club.play("Pepto", c.React(club.sitch_of("Pickle"), True))
    assert club.awaited == ["Pickle"]


@pytest.mark.parametrize(("players", "agreeing", "in_effect"), [(4, 2, False), (4, 3, True), (3, 2, True)])
def test_a_parameter_needs_more_than_half_of_the_dogs_present(players, agreeing, in_effect):
    club = weighted(players)
    club.play("Pickle", c.ProposeParameter("Only close sitches"))
    for dog in DOGS[1:agreeing]:
        club.play(dog, c.VoteParameter(1, True))
    club.play("Pickle", c.CallSitches())
    assert club.export()["parameters"] == ["Only close sitches"] * in_effect


def test_parameters_are_settled_before_declarations():
    club = weighted(2)
    club.play("Pickle", c.ProposeParameter("Only close sitches"))
    club.play("Pepto", c.VoteParameter(1, True))
    club.play("Pickle", c.CallSitches())
    club.play("Bowey", c.Join())
    club.play("Chief", c.Join())
    assert "Not now" in club.refusal("Pepto", c.VoteParameter(1, False))
    assert "Not now" in club.refusal("Pepto", c.ProposeParameter("Cheap"))
    assert club.export()["parameters"] == ["Only close sitches"]


def test_a_parameter_that_nobody_backs_makes_room_for_another():
    club = weighted()
    for number in range(5):
        club.play("Pickle", c.ProposeParameter(f"Limit {number}"))
    assert "5 parameters at most" in club.refusal("Pepto", c.ProposeParameter("Cheap"))
    club.play("Pickle", c.VoteParameter(5, False))
    club.play("Pepto", c.ProposeParameter("Cheap"))
    assert "no parameter 5" in club.refusal("Bowey", c.VoteParameter(5, True))


@pytest.mark.parametrize("move", [c.Open, c.ProposeParameter])
@pytest.mark.parametrize(("text", "problem"), [(" \n", "is missing"), ("x" * 81, "at most 80")])
def test_empty_and_overlong_text_is_refused(move, text, problem):
    assert problem in weighted().refusal("Pickle", move(text))


def test_the_host_judges_a_challenge_and_a_rejected_sitch_is_declared_anew():
    club = weighted().declare_all()
    club.play("Bowey", c.Challenge(club.sitch_of("Pepto")))
    assert club.awaited == ["Pickle"]
    assert "for Pickle to judge" in club.refusal("Chief", c.Judge("reject"))
    assert "Judgment" in club.refusal("Pickle", c.HighRoll())
    club.play("Pickle", c.Judge("reject"))
    assert "Pepto" not in sitches(club)
    club.play("Pepto", c.Declare("Somewhere close"))
    assert club.deal().table.phase == "bidding"


def test_an_allowed_sitch_keeps_its_buytes_and_is_not_challenged_twice():
    club = weighted().declare_all()
    sitch = club.sitch_of("Pepto")
    club.play("Chief", c.React(sitch, True))
    club.play("Bowey", c.Challenge(sitch))
    club.play("Pickle", c.Judge("allow"))
    assert club.view().seat("Pepto").dice == 2
    assert "already allowed" in club.refusal("Chief", c.Challenge(sitch))


@pytest.mark.parametrize(("challenger", "champion"), [("Pickle", "Pepto"), ("Pepto", "Pickle")])
def test_most_of_the_others_judge_when_the_host_is_involved(challenger, champion):
    club = weighted(5).declare_all()
    club.play(challenger, c.Challenge(club.sitch_of(champion)))
    assert club.awaited == ["Bowey", "Chief", "Ana"]
    assert "to judge" in club.refusal("Pickle", c.Judge("allow"))
    club.play("Bowey", c.Judge("reject"))
    assert champion in sitches(club)
    club.play("Ana", c.Judge("reject"))
    assert champion not in sitches(club)


def test_a_sitch_stands_when_its_judges_split():
    club = weighted().declare_all()
    club.play("Pepto", c.Challenge(club.sitch_of("Pickle")))
    club.play("Bowey", c.Judge("reject"))
    club.play("Chief", c.Judge("allow"))
    assert club.table.seat("Pickle").sitch.upheld


@pytest.mark.parametrize(("dog", "move"), [("Pepto", c.Declare("Elsewhere")), ("Bowey", c.Leave())])
def test_a_challenge_lapses_with_its_sitch_or_its_challenger(dog, move):
    club = weighted().declare_all()
    club.play("Bowey", c.Challenge(club.sitch_of("Pepto")))
    case = club.table.case.number
    club.play(dog, move)
    assert "settled" in club.refusal("Pickle", c.Judge("reject"), case=case)


def test_two_dogs_have_nobody_to_judge_them():
    club = weighted(2).declare_all()
    assert "third dog" in club.refusal("Pickle", c.Challenge(club.sitch_of("Pepto")))


def test_the_plain_game_has_no_sitches():
    assert "weighted game" in Club("Pickle", "Pepto").refusal("Pickle", c.CallSitches())
