import asyncio

from bot.demo.reading import elements_of, words_of
from bot.handlers.nomic import NOMIC, charts
from bot.runtime import StorageFailure
from cards.elements import SIZE_LIMIT, code, notice, size
from cards.nomic.chart import with_chart
from engine.nomic.replay.history import History
from engine.nomic.views.scores import MOST_LINES, MOST_TURNS, scores_view
from tests.support.card_checks import card_problems, check_card
from tests.support.playing import begin, open_vote


def found(card, kind):
    return [element for element in elements_of(card) if element["type"] == kind]


def lines(card):
    (chart,) = found(card, "Chart.Line")
    return {line["legend"]: [(point["x"], point["y"]) for point in line["values"]] for line in chart["data"]}


async def scored(team):
    await begin(team, "Ana", "Ben")
    await team.say("Ana", "adjust @Ben +7 a prize")


async def test_the_roster_and_the_final_card_chart_the_scores(team):
    await scored(team)
    await team.say("Ben", "roster")
    roster = team.last_reply.card
    await team.say("Ana", "end game confirm")
    assert (
        lines(roster) == lines(team.messages[-1].card) == {"Ben": [(0, 0), (1, 7)], "Ana": [(0, 0), (1, 0)]}
    )
    assert words_of(found(roster, "Chart.Line")[0]["fallback"]) == "Points by turn\n▁█ Ben\n▁▁ Ana"


async def test_both_cards_go_without_if_the_log_cannot_be_read_in_time(team, monkeypatch):
    async def never(*args):
        await asyncio.Event().wait()

    async def fail(*args):
        raise StorageFailure("The store is down.")

    await scored(team)
    monkeypatch.setattr(charts, "SECONDS", 0.01)
    monkeypatch.setattr(team.runtime.runner, "history", never)
    assert "7 points" in await team.say("Ben", "roster")
    monkeypatch.setattr(team.runtime.runner, "history", fail)
    await team.say("Ana", "end game confirm")
    assert [found(card, "Chart.Line") for card in team.cards if found(card, "Chart.Line")] == []
    assert "New game" in str(team.messages[-1].card)


async def test_a_vote_reads_no_history(team, monkeypatch):
    await begin(team)
    await open_vote(team, "Ana")
    monkeypatch.setattr(team.runtime.runner, "history", lambda *args: 1 / 0)
    ballot = team.messages[-1]
    await team.say("Ben", "vote yes")
    assert ballot.updates == 1


async def test_the_chart_of_a_long_crowded_game_is_small_and_ends_at_the_last_turn(team):
    await begin(team, *(f"Player {n}" for n in range(10)))
    game = await team.runtime.runner.state(NOMIC, team.general.id)
    scores = {turn: {key: -turn * n * 10**9 for n, key in enumerate(game.players)} for turn in range(2_000)}
    view = scores_view(History(game, scores=scores))
    card = with_chart(notice("Scores"), view)
    check_card(card)
    assert [(len(line), line[0][0], line[-1][0]) for line in lines(card).values()] == [
        (MOST_TURNS, 0, 1999)
    ] * MOST_LINES
    assert size(card) < SIZE_LIMIT / 4
    full = notice("a" * (SIZE_LIMIT - 3_000))
    assert with_chart(full, view) == full


async def test_mechanics_are_a_code_block_with_the_same_text_to_fall_back_on(team):
    await begin(team)
    await team.say("Ben", "rule 214")
    (block,) = found(team.last_reply.card, "CodeBlock")
    assert "\n  " in block["codeSnippet"]
    assert words_of(block["fallback"]).replace("\xa0", " ") == block["codeSnippet"]


def test_a_card_is_faulty_if_a_teams_element_has_no_fallback():
    bare = {key: value for key, value in code("a: 1").items() if key != "fallback"}
    assert "'fallback' is a required" in card_problems(notice("") | {"body": [bare]})[0]
