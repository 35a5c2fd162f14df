"""Games recorded on a release give the same cards and exports today, move for move. See `replay.py`."""

import json

import pytest

from tests.releases.player import verb_of
from tests.releases.replay import CARDS, GAMES, HERE, load, replay, require_same_exports


@pytest.mark.parametrize("game", GAMES)
async def test_a_recorded_game_plays_the_same(game, tmp_path):
    await replay(game, tmp_path, load(CARDS, game))


def test_the_games_use_every_command_and_button_of_the_first_release():
    known = json.loads((HERE / "8c7fe34/commands.json").read_text())
    moves = [move for game in GAMES if game.startswith("8c7fe34/") for move in load(HERE, game)["moves"]]
    lines = [
        move["say"].lower().removeprefix("/").replace("#", "# ").split() for move in moves if "say" in move
    ]
    readings = ([" ".join(words[:length]) for length in (3, 2, 1)] for words in lines)
    typed = {next((name for name in names if name in known["typed"]), "") for names in readings}
    assert set(known["typed"]) - typed == set()
    assert set(known["verbs"]) - {verb_of(move["press"]) for move in moves if "press" in move} == set()


def test_an_export_may_gain_keys():
    require_same_exports({"json": {"rules": [{"a": 1}]}}, {"json": {"rules": [{"a": 1, "b": 2}], "c": 3}})


@pytest.mark.parametrize("rules", [[{"a": 2}], [{"a": True}], [{"b": 1}], [{"a": 1}, {"a": 1}], [], None])
def test_an_export_may_not_change_otherwise(rules):
    with pytest.raises(AssertionError, match="json differs"):
        require_same_exports({"json": {"rules": [{"a": 1}]}}, {"json": {"rules": rules}})
