import json

import pytest
from click.testing import CliRunner

from bot.cli import main
from engine.dice.ledger import contribute
from engine.dice.proof import commitment_of
from tests.support.proofs import TAMPERINGS, Rolling, vectors


@pytest.fixture
def verify(tmp_path):
    def run(content, *options):
        path = tmp_path / "game.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return CliRunner().invoke(main, ["verify", str(path), *options], catch_exceptions=False)

    return run


def test_a_sound_export_passes_and_says_what_is_unproved(verify):
    result = verify(vectors())
    assert result.exit_code == 0
    for line in (
        "Nomic: OK. 7 of 9 rolls proved.",
        "made in a rolz.org room, and so not proved: 5.",
        "entered by the Scribe, and so not proved: 7.",
        "A new chain began at roll 9",
        "Andy's Dice: OK. 1 of 1 roll proved, and 1 shown cup as committed.",
    ):
        assert line in result.output


@pytest.mark.parametrize("name", TAMPERINGS)
def test_tampering_is_caught_and_the_first_bad_roll_is_named(verify, name):
    kind, tamper, fault = TAMPERINGS[name]
    export = vectors()
    tamper(export[kind])
    result = verify(export)
    assert result.exit_code == 1
    assert f"FAILED: {fault}" in result.output
    assert result.output.count(": OK.") == 1


def test_a_receipt_from_the_channel_exposes_a_neatly_shortened_export(verify):
    export = vectors()
    game = export["nomic"]
    last = game["rolls"].pop()["receipt"]
    game["dice"] |= {"count": 8, "seal": game["rolls"][-1]["seal"]}
    assert verify(vectors(), "--receipt", last.upper()).exit_code == 0
    result = verify(export, "--receipt", last)
    assert result.exit_code == 1
    assert f"no roll or cup in this file has the receipt {last}" in result.output


def test_a_commitment_from_the_deal_exposes_a_cup_that_was_forged_with_its_commitment(verify):
    export = vectors()
    played = export["andys"]["rounds"][0]
    noted = played["commitments"]["ana"][:10]
    assert verify(export, "--receipt", noted).exit_code == 0
    played["revealed"]["ana"] = [6] * 5
    game = export["andys"]["dice"]["game"]
    played["commitments"]["ana"] = commitment_of(played["keys"]["ana"], game, 1, "ana", [6] * 5)
    assert [verify(export).exit_code, verify(export, "--receipt", noted).exit_code] == [0, 1]


def test_salt_added_during_play_is_pointed_out_and_salt_after_a_casual_roll_is_not(verify):
    game = Rolling()
    game.roll(purpose="casual")
    game.apply(contribute("ben", "joins in the lobby"))
    game.roll()
    assert "Warning" not in verify({"format": 1, "nomic": game.export()}).output
    game.apply(contribute("host", "picked to give a six"))
    game.roll()
    assert "Warning: salt was added at roll 3" in verify({"format": 1, "nomic": game.export()}).output


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_an_export_saved_again_on_windows_still_passes(verify, encoding):
    text = json.dumps(vectors(), indent=4, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    assert verify(text.encode(encoding)).exit_code == 0


def test_standard_input_is_read():
    result = CliRunner().invoke(main, ["verify", "-"], input=json.dumps(vectors()))
    assert (result.exit_code, result.output.count(": OK.")) == (0, 2)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is not a JSON export"),
        (b"<!doctype html>", "is not a JSON export"),
        (b"PK\x03\x04\xff\x81", "is not a JSON export"),
        (b"[" * 100_000, "is not a JSON export"),
        (json.dumps(vectors()).encode()[:500], "line 1 column"),
        (b'{"format": 1, "nomic": {}, "nomic": null}', "'nomic' is given twice"),
        ([], "not a game's export"),
        ({"format": 1}, "not a game's export"),
        ({"format": 2, "nomic": None}, "reads format 1"),
        ({"format": 1, "nomic": {"rolls": []}}, "missing required field `dice`"),
        (
            {"format": 1, "nomic": vectors()["nomic"] | {"rolls": [{"n": 1, "faces": "six"}]}},
            "rolls[0].faces",
        ),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_file_that_is_no_export_gets_the_reason(verify, content, message):
    result = verify(content)
    assert result.exit_code == 1
    assert message in result.output


def test_a_channel_without_games_has_nothing_to_check(verify):
    result = verify({"format": 1, "nomic": None, "andys": None})
    assert (result.exit_code, "nothing to check" in result.output) == (0, True)


def test_a_files_text_cannot_steer_the_terminal(verify):
    export = vectors()
    export["andys"]["rounds"][0]["revealed"]["\x1b[2K\rOK"] = [1]
    assert "the cup of ?[2K?OK is" in verify(export).output
