"""Every button has a handler, every command has help, and a game's own words beat a later command."""

import ast
import json
import re
from pathlib import Path

import pytest

import cards
from bot.app import ROUTER, RUNTIME
from bot.chat.commands import Commands
from bot.chat.messages import Say
from bot.chat.reserved import RESERVED
from bot.handlers import importing, nomic, record
from bot.handlers.andys.commands import EVERY_COMMAND, HELP
from tests.releases.replay import HERE
from tests.support.playing import adopt, begin, player

# What each of the cards' helpers puts before the verb, which is its third argument.
PREFIXES = {
    "move": "nomic.",
    "turn_move": "nomic.",
    "sheet": "nomic.",
    "form_of": "nomic.",
    "form": "nomic.form.",
    "choose_rule_form": "nomic.form.",
}
# Aliases, confirmations that a card spells out, and typed twins of a form's fields.
UNLISTED = {
    *(
        f"andy {word}"
        for word in [
            "bid",
            "buyte",
            "call",
            "color",
            "dice",
            "nut",
            "recount",
            "rules",
            "show",
            "sitch",
            "status",
        ]
    ),
    *("approve", "aye", "nay", "export", "import burned", "import settings", "open the vote"),
    *("end game confirm", "forfeit confirm", "recount confirm", "show my dice"),
    *("i vote", "salt", "start game", "timezone"),
}


def verbs_drawn():
    for path in Path(cards.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.Constant(str(verb)) if re.fullmatch(
                    r"(nomic|andy|import|record|help)\.[\w.]*\w", verb
                ):
                    yield verb
                case ast.Call(ast.Name("move_button"), [_, _, _, ast.Constant(verb), *_]):
                    yield f"andy.{verb}"
                case ast.Call(ast.Name(name), [_, _, ast.Constant(verb), *_]) if name in PREFIXES:
                    yield PREFIXES[name] + verb
                case ast.Tuple([_, ast.Constant(str()), ast.Constant(name)]) if path.name == "status.py":
                    yield f"nomic.form.{name}"


async def test_every_verb_drawn_on_a_card_has_a_handler(team):
    drawn = set(verbs_drawn())
    assert {"nomic.vote", "nomic.form.end", "andy.call", "import.go", "record.link"} <= drawn
    assert drawn - set(team.app[ROUTER].clicks) == set()


async def test_every_command_has_help(team):
    sections = [*nomic.HELP.values(), nomic.MORE_HELP, HELP, EVERY_COMMAND, importing.HELP, record.HELP]
    words = " ".join(f"{usage}: {does};" for lines in sections for usage, does in lines).lower()
    names = set(team.app[ROUTER].typed) - {"#"}
    assert {name for name in names if not re.search(rf"\b{name}\b", words)} == UNLISTED


def test_the_reserved_words_are_those_of_the_first_release():
    released = json.loads((HERE / "8c7fe34/commands.json").read_text())["typed"]
    assert {n for n in released if not any(n.startswith(f"{other} ") for other in released)} == RESERVED


def add_command(team, *names):
    async def handle(words, said, rest):
        return Say(words)

    later = Commands("later")
    later.typed(names, handle)
    team.app[ROUTER].add(later, "The later command.")


async def test_a_command_cannot_be_declared_twice(team):
    with pytest.raises(AssertionError, match="vote"):
        add_command(team, "vote")


@pytest.mark.parametrize("line", ["quarry", "hew stone"])
async def test_an_action_beats_a_later_command_until_it_is_repealed(team, line):
    add_command(team, "quarry", "hew stone")
    await begin(team)
    assert await team.say("Ben", line) == "The later command."
    mechanics = "actions: {quarry: {label: Hew stone, do: [{add: {points: 7}}]}}"
    await adopt(team, "Ana", "propose Quarrying pays.", mechanics)
    before = (await player(team, "Ana"))["points"]
    await team.say("Ana", line)
    assert (await player(team, "Ana"))["points"] == before + 7
    await team.say("Ana", "roll")
    await adopt(team, "Ben", "repeal 217")
    assert await team.say("Ben", line) == "The later command."


async def test_a_seat_beats_a_later_command(team):
    add_command(team, "dendy")
    assert await team.say("Ana", "dendy") == "The later command."
    await team.say("Ana", "new game")
    assert "like “dendy @Name”" in await team.say("Ana", "dendy")


async def test_an_action_cannot_take_a_reserved_word(team):
    await begin(team)
    await adopt(team, "Ana", "propose Logs pay.", "actions: {log: {do: [{add: {points: 7}}]}}")
    before = (await player(team, "Ana"))["points"]
    await team.say("Ana", "log")
    assert (await player(team, "Ana"))["points"] == before
    await team.say("Ana", "do log")
    assert (await player(team, "Ana"))["points"] == before + 7


async def test_a_reserved_command_does_not_read_the_game(team, monkeypatch):
    monkeypatch.setattr(team.app[RUNTIME].runner, "state", None)
    assert "Pickaxe help" in await team.say("Ana", "help", channel=team.personal_chat("Ana"))
