"""Several proposals at once, in order or not, with turns or none."""

import pytest

from engine.nomic.mechanics.limits import OPEN_PROPOSALS
from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from engine.nomic.views.proposal import proposal_view
from engine.nomic.views.waiting import need_views
from tests.support.nomic import person
from tests.support.procedure import RULESETS, Floor, new_rule


@pytest.fixture
def table():
    return Floor("Ana", "Ben", "Cy", ruleset="open")


def test_each_player_has_two_places_and_a_vote_closes_whatever_else_is_open(table):
    first, second, third = table.put("Ana"), table.draft("Ana"), table.put("Ben")
    assert "Rule 4: you can have 2 proposals open at once" in table.refused("Ana", c.Propose(new_rule()))
    assert table.settle(third, against=["Cy"]) == "adopted"
    assert (table.undecided, table.scores) == ([first, second], {"Ana": 0, "Ben": 10, "Cy": 0})
    table.do("Ana", c.Withdraw(proposal=second))
    assert table.draft("Ana") == "P4"


def test_a_vote_closes_after_48_hours_on_the_ballots_in_hand(table):
    table.cast(table.put("Ana"), "yes", "Ana")
    table.wait(hours=1)
    table.put("Ben")
    table.wait(hours=47)
    assert (table.recorded("P1").outcome, table.undecided) == ("adopted", ["P2"])
    table.wait(hours=1)
    assert table.recorded("P2").outcome == "rejected"


def test_a_newcomer_joins_at_once_and_votes_from_the_next_ballot(table):
    table.put("Ana")
    table.do("Dee", c.Join())
    assert "not active when this vote opened" in table.refused("Dee", c.CastVote("no", proposal="P1"))
    table.cast(table.put("Dee"), "yes", "Dee")


def test_with_no_turns_a_round_is_a_week_and_turn_events_do_not_fire(table):
    table.enter(
        new_rule(
            "triggers: [{when: turn_started, add: {points: 50}}, "
            "{when: round_ended, for: true, add: {points: 1}}]"
        )
    )
    draft = table.draft("Ana")
    table.wait(days=15)
    assert (table.game.turn.round, table["Ben"].points, table.undecided) == (3, 2, [draft])
    assert "no turns" in table.refused("Ana", c.Roll())


def test_the_ballot_that_ends_turns_lists_the_rules_that_it_would_silence():
    table = Floor()
    table.enter(Change("transmute", 105))
    table.draft("Ana", table.template("no-turns"))
    notes = " ".join(proposal_view(table.game, table.proposal).parts[0].notes)
    assert all(number in notes for number in ("214", "215", "216")), notes


def test_each_vote_has_pools_of_its_own():
    table = Floor()
    table.impose("proposers: anyone, open_proposals: 2 each")
    table.dice.load(6, 1, 1, 1, 2, 2)
    table.put("Ben"), table.put("Cy")
    assert [table.settle(name, against=["Ben", "Cy"]) for name in ("P1", "P2")] == ["adopted", "rejected"]


def test_a_command_that_could_mean_several_asks_which_and_casts_nothing(table):
    table.put("Ana"), table.put("Ben")
    refusal = table.refused("Cy", c.CastVote("yes"))
    assert all(words in refusal for words in ("P1", "P2", "Which one?"))
    table.cast("P1", "no", "Cy")
    table.do("Cy", c.CastVote("yes"))  # only one is left for it to mean
    assert [each.vote.ballots["Cy"].side for each in table.game.undecided] == ["no", "yes"]
    assert "There is no P9" in table.refused("Ana", c.CastVote("yes", proposal="P9"))


def test_only_its_proposer_handles_a_draft(table):
    name = table.draft("Ana")
    for kind in (c.OpenVote, c.Withdraw, c.Edit):
        assert "Only its proposer, Ana" in table.refused("Ben", kind(proposal=name))


def test_an_edit_voids_the_ballots_of_that_proposal_alone(table):
    for who in ("Ana", "Ben"):
        table.cast(table.put(who), "yes", "Cy")
    table.do("Ana", c.Edit("Other words."))
    assert [[*each.vote.ballots] for each in table.game.undecided] == [[], ["Cy"]]


def test_a_forfeit_takes_its_players_proposals_and_ballots_along(table):
    table.put("Cy"), table.draft("Cy")
    table.cast(table.put("Ana"), "no", "Cy")
    table.do("Cy", c.Forfeit())
    assert table.undecided == ["P3"]
    assert table.settle("P3", against=["Ben"]) == "rejected"  # a tie, with Cy's ballot gone


def test_oldest_first_holds_a_finished_vote_back(table):
    table.impose("resolve_order: oldest_first")
    table.put("Ana"), table.put("Ben")
    assert table.settle("P2") == "open"
    table.settle("P1", against=["Ben", "Cy"])
    assert (table.undecided, table.recorded("P2").outcome) == ([], "adopted")


def test_highest_first_goes_by_the_proposers_value(table):
    table.impose("resolve_order: player.points")
    table.set("Ben", points=5)
    table.put("Ana"), table.put("Ben")
    assert table.settle("P1") == "open"
    table.settle("P2")
    assert [line.split()[0] for line in table.logged("took effect")] == ["P2", "P1"]


def test_a_debate_cannot_be_cut_short_and_then_opens_by_itself(table):
    table.impose("debate_time: 1 day")
    name = table.put("Ana")
    assert "still a draft" in table.refused("Ben", c.CastVote("yes"))
    assert "debated until" in table.refused("Ana", c.OpenVote())
    table.wait(hours=24)
    assert table.settle(name) == "adopted"


@pytest.mark.parametrize(
    "rival", [Change("amend", 8, "Ben's words."), Change("repeal", 8), Change("transmute", 8)]
)
@pytest.mark.parametrize("ruleset_numbers", ["numbering: letters", "numbering: proposals"])
def test_two_changes_to_one_rule_never_overwrite_each_other(table, rival, ruleset_numbers):
    table.impose(ruleset_numbers)
    first, second = table.put("Ana", Change("amend", 8, "Ana's words.")), table.put("Ben", rival)
    third = table.draft("Cy", Change("amend", 8, "Cy's words."))
    table.cast(second, "yes", "Ana", "Ben")
    table.settle(first)
    assert table.recorded(second).outcome == "withdrawn"
    assert "since P3 was drafted" in table.refused("Cy", c.OpenVote(proposal=third))
    assert table.game.rulebook.successor(8).text == "Ana's words."
    table.do("Cy", c.Edit("Ana's words, and Cy's."))
    table.do("Cy", c.OpenVote())
    table.settle(third)
    assert table.game.rulebook.successor(8).text == "Ana's words, and Cy's."


def test_nor_do_two_that_both_wait_to_be_declared(table):
    table.impose("declaration: admin")
    for who in ("Ana", "Ben"):
        table.put(who, Change("amend", 2, f"{who}'s words."))
    for name in ("P1", "P2"):
        table.cast(name, "yes")
    assert "Which one?" in table.refused("Ana", c.Declare())
    table.do("Ana", c.Declare(proposal="P2"))
    assert (table.rule(2).label, table.rule(2).text, table.undecided) == ("2a", "Ben's words.", [])


def test_the_bot_has_a_limit_and_says_it(table):
    table.impose("open_proposals: none")
    for _ in range(OPEN_PROPOSALS):
        table.put("Ana")
    assert OPEN_PROPOSALS >= 50
    for command in (c.Propose(new_rule()), c.PutMotion("Lunch?")):
        assert f"at most {OPEN_PROPOSALS}" in table.refused("Ben", command)
    table.all_agree(Change("repeal", 8))
    assert not table.game.rulebook[8].in_force


def test_a_quota_of_nothing_for_everyone_still_lets_them_change_it(table):
    table.enter(
        Change("amend", 4, "So.", mechanics="counters: {quota: 0}\nsettings: {open_proposals: player.quota}")
    )
    table.set("Ana", quota=1)
    assert "no proposal" in table.refused("Ben", c.Propose(new_rule()))
    table.set("Ana", quota=0)
    assert "other than to change this rule" in table.refused("Ben", c.Propose(new_rule()))
    assert table.settle(table.put("Ben", Change("repeal", 4))) == "adopted"


def test_a_change_takes_effect_before_its_points_can_win(table):
    table.set("Ana", points=90)
    table.settle(table.put("Ana", Change("amend", 9, "200 win.", mechanics="settings: {win_points: 200}")))
    assert (table["Ana"].points, table.game.playing) == (100, True)


def test_one_reminder_names_all_that_each_person_owes(table):
    table.put("Ana"), table.put("Ben")
    table.do("Ana", c.PutMotion("Lunch?"))
    table.cast("P2", "yes", "Ana")
    owed = {need.what: [each.id for each in need.people] for need in need_views(table.game)}
    assert owed == {"vote on P1 and P3": ["Ana"], "vote on P1, P2 and P3": ["Ben", "Cy"]}


@pytest.mark.parametrize(
    ("settings", "rule"),
    [
        ("proposers: anyone", 105),
        ("turns: false", 105),
        ("numbering: proposals", 106),
        ("precedence: lowest_number", 112),
    ],
)
def test_an_immutable_rule_keeps_the_procedure_that_it_lays_down(settings, rule):
    table, change = Floor(), new_rule(f"settings: {{{settings}}}")
    assert f"transmute {rule}" in table.refused("Ana", c.Propose(change))
    table.all_agree(Change("transmute", rule))
    table.all_agree(change)
    assert table.game.rulebook.rules[-1].mechanics == change.mechanics


# Each template's answers, the settings that they give, and the template that undoes them.
TEMPLATES = {
    "proposers": (
        {"number": "3"},
        lambda s: s.proposers == "anyone" and s.open_proposals.number == 3,
        ("proposers", {"who": "current"}),
    ),
    "open-proposals": (
        {"number": "4"},
        lambda s: s.open_proposals.number == 4,
        ("open-proposals", {"number": "1"}),
    ),
    "order": ({}, lambda s: s.resolve_order.way == "oldest_first", ("order", {"order": "any"})),
    "no-turns": ({"time": "3 days"}, lambda s: not s.turns and s.round_time.days == 3, ("turns", {})),
    "turns": ({}, lambda s: not s.concurrent, ("no-turns", {})),
    "debate": ({}, lambda s: s.debate_time, None),
    "parts": ({}, lambda s: s.proposal_parts == 5, ("parts", {"changes": "1"})),
    "newcomers": ({}, lambda s: str(s.newcomers) == "more than half", ("newcomers", {"how": "anyone"})),
    "overrule": (
        {"share": "2/3"},
        lambda s: s.overrule and s.overrule.whole == 3,
        ("overrule", {"share": "majority"}),
    ),
}


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("name", TEMPLATES)
def test_each_template_is_voted_in_and_out_in_mid_game(name, ruleset):
    (answers, holds, undoing), table = TEMPLATES[name], Floor("Ana", "Ben", "Cy", ruleset=ruleset)
    table.all_agree(Change("transmute", 105) if ruleset == "classic" else new_rule())
    table.all_agree(table.template(name, **answers))
    rule = max(table.game.rulebook.rules, key=lambda each: each.modified)
    assert holds(table.settings)
    table.all_agree(Change("repeal", 2 if ruleset == "open" else 210))
    table.all_agree(table.template(undoing[0], **undoing[1]) if undoing else Change("repeal", rule.number))
    assert not holds(table.settings)
    table.all_agree(new_rule(text="Play goes on."))
    assert table.logged("Play goes on.")
    assert table.game.playing
    assert table.game.has_turns == table.settings.turns or table.game.phase == "rolling"
    assert not table.logged("fallback")


def test_votes_that_are_open_outlive_a_return_to_turns(table):
    open_vote, draft = table.put("Ben"), table.draft("Cy")
    table.settle(table.put("Ana", table.template("turns")))
    assert (table.current, table.undecided) == ("Ana", [open_vote])
    assert "no longer allow" in str(table.recorded(draft).ending)
    assert table.settle(open_vote) == "adopted"
    assert "Ana's turn" in table.refused("Ben", c.Propose(new_rule()))


def test_nobody_needs_an_invitation_where_anyone_may_join(table):
    assert "without an invitation" in table.refused("Ana", c.Invite(person("Dee"), "Why not?"))
