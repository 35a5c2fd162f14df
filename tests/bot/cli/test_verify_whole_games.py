"""Games played through the route, and what `verify` says once their exports or stores have been changed."""

import json
import re
import sqlite3
from contextlib import closing
from copy import deepcopy
from pathlib import Path

import pytest

from engine.nomic.replay import history
from tests.faults.make_fixtures import FIXTURES
from tests.faults.test_stored_games import reopened
from tests.releases.replay import load
from tests.support.record import played, played_andys, started
from tests.support.sealed import events_of, reseal, verified


def seal_on(shown):
    return re.search(r"Seal (m\d+-[0-9a-f]{16})", shown.text)[1]


def put(where, **values):
    return lambda game: where(game).update(values)


def swap_names(game):
    ana, ben = game["players"][:2]
    ana["name"], ben["name"] = ben["name"], ana["name"]


def event(name, index=0, *inside):
    def find(game):
        found = events_of(game, name)[index]
        for key in inside:
            found = found[key]
        return found

    return find


def gain(game):
    return next(each for each in events_of(game, "ValueChanged") if each["name"] == "points")


def drop_the_seal(game):
    del game["seal"], game["moves"]


def blame_the_caller(find):
    return lambda game: find(game).update(loser=find(game)["caller"])


# What is done, and what must be said of it.
CHANGED = {
    "nomic": [
        (
            put(lambda game: game["players"][0], points=99),
            r"Ana, points: the file says 99, but the moves give \d+",
        ),
        (swap_names, "Ana, name: the file says “Ben”, but the moves give “Ana”"),
        (put(lambda game: game["players"][1]["counters"], farms=3), "Ben, counters, farms: the file says 3"),
        (put(lambda game: game["proposals"][0]["ballots"][1], side="no"), "P1, Ben's ballot, side: the file"),
        (put(lambda game: game["proposals"][4], outcome="adopted"), "P5, outcome: the file says “adopted”"),
        (put(lambda game: game["rules"][0], text="I win."), r"rule 100, text: the file says “I win\.”"),
        (
            lambda game: game.update(current=game["admin"]),
            "current: the file says Ana, but the moves give Ben",
        ),
        (lambda game: game["proposals"].pop(), "P5 is missing from the file"),
        (lambda game: game["players"][0].pop("points"), "Ana, points: the file says nothing"),
        (put(gain, after=99), r"move \d+ was changed: it no longer matches its seal"),
        (lambda game: game["moves"].pop(3), "move 4 is missing"),
        (lambda game: game["moves"].reverse(), "move 1 is missing or out of order"),
        (put(lambda game: game["proposals"][3], title="Repeal rule 101"), "P4, title: the file says"),
        (lambda game: game["moves"].pop(), r"the moves stop at \d+"),
        (drop_the_seal, "its seal or its moves have been taken out"),
    ],
    "andys": [
        (blame_the_caller(lambda game: game["rounds"][0]), r"round 1, loser: the file says (Ana|Ben), but"),
        (lambda game: game.update(winner=game["rounds"][0]["loser"]), "winner: the file says (Ana|Ben), but"),
        (put(lambda game: game["rounds"][0], revealed={}), r"in move \d+, the cup that (Ana|Ben) showed"),
    ],
}
RESEALED = {
    "nomic": [
        (put(gain, after=99), r"Ana rolled \d, but goes from 0 points to 99"),
        (put(gain, before=50), "Ana's points changes from 50, but stood at 0"),
        (put(event("PoolFilled"), votes=9), "Ana gets 9 votes, which is not what they rolled"),
        (
            put(event("VoteClosed", 0, "tally", "ballots", 1), side="no"),
            "Ben's ballot on P1 is not counted as",
        ),
        (
            put(event("VoteClosed", 0, "tally", "ballots", 1), weight=70),
            "Ben's ballot on P1 is not counted as",
        ),
        (lambda game: event("VoteClosed", 0, "tally", "ballots")(game).pop(), "not those that were cast"),
        (put(event("VoteClosed", 4, "tally"), yes=70), "the ballots on P5 come to 0–"),
        (
            put(event("VoteClosed", 4, "tally"), adopted=True),
            "P5 is adopted, which does not follow from 0 of",
        ),
        (put(event("RuleChanged", 0, "rule"), text="I win."), "rule 217 does not read as P1 was adopted"),
        (put(event("RuleChanged", 1, "before"), text="I won."), "from a wording that it did not have"),
        (put(event("BallotCast"), id="P9"), r"move \d+ cannot be played"),
    ],
    "andys": [(blame_the_caller(event("AndyCalled")), r"(Ana|Ben) loses round 1 .* the bid was ten 6s")],
}


@pytest.fixture
async def record(team):
    team.dice = None
    await played(team)
    await played_andys(team)
    return await team.export()


async def test_the_first_thing_that_does_not_follow_is_named_and_so_are_the_people(record):
    honest = verified(record)
    assert honest.exit_code == 0
    assert "Not checked: whether each move was allowed, and whether the rules' mechanics" in honest.output
    assert "Warning" not in honest.output
    for forgeries in (CHANGED, RESEALED):
        for kind, cases in forgeries.items():
            for change, words in cases:
                forged = deepcopy(record[kind])
                change(forged)
                if forgeries is RESEALED:
                    reseal(forged)
                result = verified({"format": 1, kind: forged})
                assert (result.exit_code, bool(re.search(words, result.output))) == (1, True), result.output
                assert not any(player["id"] in result.output for player in forged["players"])


async def test_the_cards_carry_a_seal_that_exposes_a_game_forged_whole(team, record):
    receipts = {seal_on(message) for message in team.messages if "Seal m" in message.text}
    assert len(receipts) > 15
    assert verified(record, *(f"--receipt=Seal {receipt}" for receipt in receipts)).exit_code == 0
    for words, kind in (("Turn 6 ·", "nomic"), ("Round 2", "andys")):
        own = await team.refresh("Ben", team.find(words))
        assert f"Seal m{record[kind]['seal']['count']}-" in json.dumps(own.card)

    forged = json.loads(json.dumps(record).replace("Only a paper one.", "Any crown is."))
    reseal(forged["nomic"])
    assert verified(forged).exit_code == 0
    assert verified(forged, "--receipt", seal_on(team.find("Adopted · P1"))).exit_code == 0
    result = verified(forged, "--receipt", seal_on(team.find("Turn 6 ·")))
    assert (result.exit_code, "no move in this file has the receipt" in result.output) == (1, True)


async def test_a_win_on_points_must_be_by_the_player_who_has_them(team):
    team.dice = None
    await started(team)
    await team.say("Ben", "adjust @Ana +100 for the hat")
    record = await team.export()
    game, ben = record["nomic"], team.person("Ben").id
    assert verified(record).exit_code == 0
    game["winners"] = events_of(game, "GameEnded")[0]["ending"]["winners"] = [ben]
    reseal(game)
    assert "Ben wins on points without having reached 100" in verified(record).output


def test_an_export_that_was_sealed_when_the_format_was_published_still_passes():
    """Never write this file anew: players hold exports and receipts like it."""
    record = load(Path(__file__).parent, "sealed-export")
    key = record["nomic"]["rolls"][-1]["beacon"]["key"]
    result = verified(record, "--beacon-test-key", key, "--receipt", "m41-2dfac355e76b08c9")
    assert (result.exit_code, result.output.count("Checked: the seal over")) == (0, 2), result.output
    saved_again = json.loads(json.dumps(record, sort_keys=True), parse_int=float)
    assert verified(saved_again, "--beacon-test-key", key).exit_code == 0


async def test_a_new_seal_is_no_reason_to_update_a_card(team):
    await team.say("Ana", "new game")
    await team.say("Ana", "join")
    lobby = team.find("A new Nomic")
    before = lobby.updates, seal_on(lobby)
    await team.say("Ana", "salt pepper")
    assert (await team.export())["nomic"]["seal"]["count"] == 3
    assert (lobby.updates, seal_on(lobby)) == before


async def test_a_row_changed_in_the_store_does_not_fit_its_seal(team, tmp_path):
    team.dice = None
    await started(team)
    await team.say("Ben", "adjust @Ana +7 for the hat")
    await team.stop()
    with closing(sqlite3.connect(tmp_path / "games.db")) as database, database:
        changed = "CAST(replace(CAST(value AS TEXT), '\"after\":7,', '\"after\":70,') AS BLOB)"
        database.execute(f"UPDATE items SET value = {changed} WHERE instr(value, CAST('the hat' AS BLOB))")
    await team.start()
    record = await team.export()
    assert record["nomic"]["players"][0]["points"] == 70
    assert f"move {record['nomic']['seal']['count']} was changed" in verified(record).output


async def test_the_export_has_no_cup_that_was_not_shown_and_none_of_teams_own_ids(team, record):
    for dealt in events_of(record["andys"], "Dealt"):
        assert [[*cup] for cup in dealt["cups"].values()] == [["commitment"]] * 2
    for private in (team.person("Ana").chat_id, team.general.id):
        assert private not in json.dumps(record)


async def test_a_release_that_words_the_log_otherwise_passes_the_export_and_says_so(record, monkeypatch):
    narrate = history.narrate
    monkeypatch.setattr(
        history, "narrate", lambda *args: (line := narrate(*args)) and line._replace(text="So.")
    )
    monkeypatch.setattr(history, "rule_update", lambda event: "It changed")
    result = verified(record)
    assert result.exit_code == 0
    assert "Warning: log entry 1, text: the file says “Ana made the game" in result.output


async def test_games_of_the_first_release_are_sealed_from_the_upgrade_on(tmp_path):
    left = load(FIXTURES / "8c7fe34", "mid-move")
    async with reopened("8c7fe34", f"sqlite:{tmp_path / 'old.db'}", True, tmp_path) as (stage, _):
        for channel in left["exports"]:
            record = await stage.team.export(channel)
            result = verified(record)
            assert result.exit_code == 0, result.output
            count = (record["nomic"] or record["andys"])["seal"]["count"]
            assert f"moves up to {count} were changed before the bot was upgraded" in result.output


def test_an_export_of_the_first_release_is_checked_as_far_as_it_can_be():
    old = json.loads((FIXTURES / "8c7fe34" / "facts.json").read_text(encoding="utf-8"))["export"]
    for record in (old, *load(FIXTURES / "8c7fe34", "mid-move")["exports"].values()):
        result = verified(record)
        assert (result.exit_code, "THIS EXPORT HAS NO SEAL" in result.output) == (0, True), result.output
        assert "WARNING: with no seal" in result.output.splitlines()[1]
    played = old["andys"]["rounds"][0]
    played["loser"] = next(
        key for key in (played["caller"], played["bid"]["player"]) if key != played["loser"]
    )
    old["nomic"]["players"][0]["points"] = 99
    output = verified(old).output
    assert "has 99 points, but the scores by turn end on" in output
    assert "loses round 1, but the cups say" in output
