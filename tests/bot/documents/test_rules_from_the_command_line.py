"""`pickaxe rules check` and `pickaxe import --rules`, on files and on folders of them."""

import json

import pytest
from click.testing import CliRunner

from bot.cli import main


@pytest.fixture
def folder(tmp_path):
    def write(files):
        for name, text in files.items():
            (tmp_path / "game" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "game" / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return str(tmp_path / "game")

    return write


def check(*arguments, text=None):
    return CliRunner().invoke(main, ["rules", "check", *arguments], text)


def read(*arguments):
    result = check(*arguments, "--json")
    assert result.exit_code == 0, result.output
    return [tuple(rule.values()) for rule in json.loads(result.stdout)["rules"]]


def test_names_of_files_and_folders_give_numbers_and_mutability(folder):
    game = folder(
        {
            "README.md": "Welcome.",
            ".git/101": b"\x00",
            "logo.png": b"\x89PNG\x00",
            "immutable_rules/101_Obey.md": "Do:\r\n\r\n1. This.\r\n2. That.\r\n",
            "mutable_rules/1000-Late": "Be late.",
            "mutable_rules/201a. Nets": "Own one.".encode("utf-16"),
            "mutable_rules/202_A-title-alone.md": "",
            "mutable_rules/3xx_Idea.md": "Maybe.",
            "repealed/203.txt": "Sing.",
            "players/001-ana": "12 points",
        }
    )
    assert read(game) == [
        ("101", False, "Do:\n\n1. This.\n2. That."),
        ("201a", True, "Own one."),
        ("202", True, "A title alone"),
        ("1000", True, "Be late."),
    ]
    shown = check(game).stdout
    assert "In repealed/203.txt: rule 203 is shown as repealed" in shown
    assert "In mutable_rules/3xx_Idea.md: nothing gives a rule's number" in shown
    assert all(
        name in shown.partition("Left out:")[2] for name in ("README.md", "logo.png", "players/001-ana")
    )
    assert "4 rules: 1 immutable, 3 mutable" in CliRunner().invoke(main, ["import", "--rules", game]).stdout


def test_front_matter_or_a_first_line_gives_them_too(folder):
    game = folder(
        {
            "obey.md": "---\nRULE: 101\nType: Immutable\nStatus: Accepted\n---\n\nObey.",
            "rule102.md": "# Rule 102: Votes (immutable)\n\nVote.",
            "103.md": "## 103/2 (IMMUTABLE)\n\nRest.",
            "roll.html": "<p>201. Roll.</p>",
            "rule202.md": "---\nstatus: draft\n---\nSing.",
        }
    )
    assert read(game) == [
        ("101", False, "Obey."),
        ("102", False, "Votes\n\nVote."),
        ("103", False, "Rest."),
        ("201", True, "Roll."),
    ]


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"101_a.md": "Obey.", "101_b.md": "Vote."}, "Rule 101 is in both 101_a.md and 101_b.md"),
        ({"101.md": "102. Vote."}, "In 101.md: This is called rule 101, but it begins as rule 102"),
        ({"101.md": ""}, "In 101.md: Rule 101 has no text"),
        ({"101.md": "A\n\x01"}, "In 101.md: Line 2: there is a control character"),
        ({"all.md": "101. Obey.\n102. Vote."}, "In all.md: this holds several rules"),
        ({"101.md": "A.", "b.md": "B.", "c.md": "C."}, "Most of the files would be left out: b.md has no"),
        ({"101.md": "a" * 600_000, "102.md": "a" * 600_000}, "at most 1,000,000 characters"),
    ],
    ids=range(7),
)
def test_a_folder_that_cannot_be_read_gets_its_file_and_cause(folder, files, said):
    result = check(folder(files))
    assert (result.exit_code, result.stdout) == (1, "")
    assert said in result.stderr


def test_rules_with_only_names_are_numbered_on_request(folder):
    game = folder({"nets.md": "Own one.", "newts.md": "# Newts\nCatch ten."})
    assert "add --number-in-order" in check(game).stderr
    assert read(game, "--number-in-order") == [
        ("201", True, "nets\nOwn one."),
        ("202", True, "# Newts\nCatch ten."),
    ]
    named = "## Nets\nOwn one.\n## Newts\nCatch ten."
    assert "add --number-in-order" in check("-", text=named).stderr
    shown = CliRunner().invoke(main, ["import", "--rules", "-", "--number-in-order"], named).stdout
    assert "202 (mutable)\n    Newts\n    Catch ten." in shown


def test_the_preview_prints_joined_emoji_and_nothing_that_commands_the_terminal():
    assert "Ask 👩\u200d🔧 or ?x?." in check("-", text="101. Ask 👩\u200d🔧 or \u202ex\x9b.").stdout
