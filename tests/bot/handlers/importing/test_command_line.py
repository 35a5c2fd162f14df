import asyncio
import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.documents.rosters.reader import read_roster
from bot.documents.rulesets.reader import read_ruleset
from tests.support.running_game import ROSTER, RULES, lobby, nomic, standings


@pytest.fixture
def files(tmp_path):
    (tmp_path / "rules.txt").write_text(RULES, "utf-16")
    (tmp_path / "roster.tsv").write_text(ROSTER, "utf-8")
    return ["--rules", str(tmp_path / "rules.txt"), "--roster", str(tmp_path / "roster.tsv")]


@pytest.fixture
async def pickaxe_import(team, files):
    await lobby(team)
    await team.say("Cy", "join")

    async def run(*options, answer=None):
        where = ["--store", team.store_spec, "--channel", team.general.id]
        return await asyncio.to_thread(CliRunner().invoke, main, ["import", *files, *where, *options], answer)

    return run


def test_rules_check_prints_json_in_any_locale():
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}

    def check(*options):
        command = [sys.executable, "-m", "bot", "rules", "check", "-", *options]
        source = "Immutable Rules\n101a. Zoë™ wins.".encode()
        return subprocess.run(command, input=source, env=ascii_only, capture_output=True, check=True).stdout

    assert json.loads(check("--json"))["rules"] == [
        {"number": "101a", "mutable": False, "text": "Zoë™ wins."}
    ]
    assert b"1 rule: 1 immutable, 0 mutable" in check()


def test_rules_check_fails_with_the_line_and_the_cause():
    result = CliRunner().invoke(main, ["rules", "check", "-", "--json"], "101. A.\n101. B.")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "Line 2: rule 101 is also on line 1" in result.stderr


def test_without_a_channel_the_files_are_only_shown(files):
    shown = CliRunner().invoke(main, ["import", *files]).stdout
    assert "7 rules: 1 immutable, 6 mutable" in shown
    assert "Benjamin: -8 points, farms 2, has the turn" in shown
    assert "Nothing was imported" in shown


async def test_files_are_imported_into_a_running_bot_once_confirmed(team, pickaxe_import):
    options = [
        "--match",
        f"Benjamin={team.person('Ben').id}",
        "--mechanics",
        "214",
        "--set",
        "win_points=200",
    ]
    before = await nomic(team)
    declined = await pickaxe_import(*options, answer="n\n")
    assert "Next turn: turn 1, Benjamin" in declined.stdout
    assert (declined.exit_code, await nomic(team)) == (1, before)

    assert (await pickaxe_import(*options, answer="y\n")).exit_code == 0
    await team.say("Ana", "start")
    game = await nomic(team)
    assert game["current"] == team.person("Ben").id
    assert standings(game) == {
        "Ana": (12, "active"),
        "Benjamin": (-8, "active"),
        "Cy": (30, "active"),
        "Scott Dendy": (41, "inactive"),
    }


async def test_a_games_own_exports_read_back_as_its_rules_and_roster(team):
    await lobby(team)
    for command in (f"rules {RULES}", f"roster {ROSTER}", "match Benjamin @Ben", "mechanics 215", "confirm"):
        await team.say("Jacob", f"import {command}")

    async def exported(*options):
        command = ["export", "--store", team.store_spec, "--channel", team.general.id, "--format", *options]
        return (await asyncio.to_thread(CliRunner().invoke, main, command)).stdout_bytes

    def wording(ruleset):
        return [(rule.number, rule.mutable, rule.text) for rule in read_ruleset(ruleset).rules]

    assert wording(await exported("markdown")) == wording(RULES)
    players = read_roster(await exported("csv", "--table", "roster")).players
    assert {p.name: (p.points, p.status) for p in players} == standings(await nomic(team))


async def test_a_draft_from_files_is_finished_in_teams(team, pickaxe_import):
    refused = await pickaxe_import("--yes")
    assert (refused.exit_code, "--draft" in refused.stderr) == (1, True)
    assert (await pickaxe_import("--draft", "--turn-number", "14")).exit_code == 0
    assert "turn 14, Ben" in await team.say("Jacob", "import match Benjamin @Ben")
    assert "7 rules and 4 players" in await team.say("Jacob", "import confirm")
