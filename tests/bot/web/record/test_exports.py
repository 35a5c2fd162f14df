import asyncio
import csv
import io
import json
import re
from html import unescape
from urllib.parse import urljoin

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cli import main
from bot.documents.findings import Unreadable
from bot.documents.rosters.reader import read_roster
from bot.documents.rulesets.reader import read_ruleset
from bot.handlers.andys import ANDYS
from bot.web.record.exports import FORMS
from tests.support.record import (
    NASTY,
    TALL_HATS,
    fetched,
    played,
    played_andys,
    record_address,
    started,
    take_turn,
    written,
)


async def pickaxe(*arguments):
    return await asyncio.to_thread(CliRunner().invoke, main, arguments, catch_exceptions=False)


async def exported(team, *options):
    return await pickaxe("export", "--store", team.store_spec, "--channel", team.general.id, *options)


def rows_of(result):
    return list(csv.DictReader(io.StringIO(result.stdout_bytes.decode("utf-8-sig"), newline="")))


def rules_in(markdown):
    return {(rule.number, rule.mutable, rule.text) for rule in read_ruleset(markdown).rules}


def in_force(export):
    return {(r["number"], r["mutable"], r["text"]) for r in export["nomic"]["rules"] if r["in_force"]}


async def test_the_page_and_the_command_give_the_same_files_and_the_json_verifies(team, tmp_path):
    team.dice = None
    await played(team)
    await played_andys(team)
    await team.say("Zoe", "#3d8+1 #for luck")
    address = await record_address(team)
    for form, (extension, _) in FORMS.items():
        path = tmp_path / f"record.{extension}"
        assert (await exported(team, "--format", form, "--out", str(path))).exit_code == 0
        assert await fetched(team, f"{address}/record.{extension}") == (200, path.read_bytes().decode())
        assert address.rsplit(".", 1)[1] not in path.read_text("utf-8")
    assert json.loads((tmp_path / "record.json").read_bytes()) == await team.export()
    verified = await pickaxe("verify", str(tmp_path / "record.json"))
    assert verified.exit_code == 0
    assert "Nomic: OK. 18 of 18 rolls proved." in verified.output
    assert "2 shown cups" in verified.output or "1 shown cup" in verified.output


async def test_exported_markdown_imports_to_the_same_rules(team):
    await played(team)
    await take_turn(team, "Ben", f"propose {NASTY}")
    markdown = (await exported(team, "--format", "markdown")).stdout_bytes
    assert rules_in(markdown) == in_force(await team.export())
    assert {("114", False, TALL_HATS), ("219", True, NASTY)} <= rules_in(markdown)
    assert b"<script>" not in markdown


async def test_exported_markdown_plays_on_in_another_channel_with_its_mechanics_and_repeals(team):
    def rulebook(export):
        kept = (rule for rule in export["nomic"]["rules"] if not rule["moved_to"])
        return [[rule[key] for key in ("number", "in_force", "text", "mechanics")] for rule in kept]

    await played(team)
    await take_turn(team, "Ben", "amend 206 One vote each, after all.")
    await team.say("Ben", "attach 203 triggers:\n  - when: turn_started\n\n    do:\n      - add: {points: 7}")
    markdown = (await exported(team, "--format", "markdown")).stdout
    await team.say("Cy", "new game", channel="Random")
    await team.say("Cy", "import", channel="Random")
    await team.click("Cy", "Preview", rules=markdown.replace("add: {points: 7}", "ad: 7"))
    assert "in rule 203" in team.cards[-1]["fallbackText"]
    await team.click("Cy", "Preview", rules=markdown, roster="Cy: 1\nDee: 2")
    offer = await team.say("Cy", "import mechanics", channel="Random")
    assert "exported with mechanics keep them" in offer
    for line in ("import confirm", "start"):
        await team.say("Cy", line, channel="Random")
    moved = await team.export("Random")
    assert rulebook(moved) == rulebook(await team.export())
    cy = next(player for player in moved["nomic"]["players"] if player["name"] == "Cy")
    assert cy["points"] == 1 + 7
    assert not moved["nomic"]["rolls"], "206a is newer than 211, so no votes are rolled"


async def test_an_export_that_cannot_be_imported_points_to_one_that_can(team):
    await played(team)
    export, address = await team.export(), await record_address(team)
    with pytest.raises(Unreadable, match="its Markdown export"):
        read_ruleset(written(export, "html"))
    with pytest.raises(Unreadable, match="the table “roster” alone"):
        read_roster(written(export, "csv"))
    link = re.search(r'href="([^"]+)">roster<', (await fetched(team, address))[1])[1]
    _, table = await fetched(team, urljoin(address, unescape(link)))
    scores = {player["name"]: player["points"] for player in export["nomic"]["players"]}
    assert {player.name: player.points for player in read_roster(table).players} == scores


async def test_no_wording_anywhere_in_the_record_upsets_the_round_trip(team):
    await played(team)
    export = await team.export()
    marks = (
        "<!-- pickaxe rulebook 1 -->",
        "<!-- end of the pickaxe rulebook -->",
        "### Rule 300",
        "```",
        "> ",
    )
    pieces = st.sampled_from([*marks, "\n", "\r", "\n\n", "101. ", "\\", "&#10;"]) | st.text(max_size=4)
    template = json.dumps(export)

    @settings(max_examples=40, deadline=None)
    @given(st.lists(pieces, min_size=1, max_size=8).map("".join).map(str.strip).filter(bool))
    def holds(wording):
        changed = template
        for original in (TALL_HATS, "Ana", "Only a paper one.", "win_points"):
            changed = changed.replace(original, json.dumps(wording)[1:-1])
        assert rules_in(written(json.loads(changed), "markdown")) == in_force(json.loads(changed))

    holds()


async def test_a_spreadsheet_gets_text_as_text_and_numbers_as_numbers(team):
    await played(team)
    await team.say("Ana", "/nick +Zoë")
    await team.say("Ben", "adjust @Ana -20 hats")
    rows = rows_of(await exported(team, "--format", "csv"))
    assert [row["text"] for row in rows if row["table"] == "proposals"][-1] == f"'{NASTY}"
    assert {cell for row in rows for cell in row.values() if cell.startswith(tuple("=+-@"))} == {"-12"}
    roster = rows_of(await exported(team, "--format", "csv", "--table", "roster"))
    assert {(row["player"], row["points"]) for row in roster} == {
        ("'+Zoë", "-12"),
        ("Ben", "10"),
        ("Scott Dendy", "12"),
    }


@pytest.mark.parametrize("form", FORMS)
async def test_a_game_that_has_not_started_exports(team, form):
    await team.say("Ana", "new game")
    await team.say("Ana", "andy new")
    result = await exported(team, "--format", form)
    assert (result.exit_code, "Ana" in result.output) == (0, True)


async def test_a_cup_that_was_not_shown_is_in_no_export(team):
    await played_andys(team)
    cups = (await team.runtime.runner.state(ANDYS, team.general.id)).table.cups.values()
    for form in FORMS:
        text = (await exported(team, "--format", form)).output
        assert cups and not [cup for cup in cups if cup.key in text]


async def test_mistakes_on_the_command_line_get_their_reason(team, tmp_path):
    await started(team)
    missing = tmp_path / "missing.db"
    kept = tmp_path / "kept.json"
    kept.write_text("as it was")
    for options, message in (
        (("--channel", "19:nowhere"), "has no game"),
        (("--nomic", "2"), "no game 2 of Nomic"),
        (("--table", "roster"), "needs --format csv"),
        (("--store", f"sqlite:{missing}"), "missing.db"),
        (("--out", str(tmp_path / "no" / "folder")), "No such file"),
    ):
        result = await exported(team, "--out", str(kept), *options)
        assert result.exit_code != 0
        assert message in result.output
    assert (missing.exists(), kept.read_text()) == (False, "as it was")
