import io

import pytest
from openpyxl import Workbook

from bot.documents.files import MOST_BYTES
from tests.support.playing import begin, game

RULES = (
    b"Immutable Rules\n101. Obey the rules.\n\nMutable Rules\n201. Take turns.\n202. Hats are compulsory.\n"
)
ROSTER = b"Name,Points\nAna,42\nBen,7\n"


async def drafts(team):
    return [*await team.store.notes("import-draft")]


def workbook():
    book, saved = Workbook(), io.BytesIO()
    for row in (["Name", "Points"], ["Ana", 42], ["Ben", 7]):
        book.active.append(row)
    book.save(saved)
    return saved.getvalue()


async def test_an_officers_files_become_the_draft_and_are_confirmed_in_the_channel(team):
    await team.say("Ana", "new game")
    await team.say("Ana", "scribe @Jacob")
    answer = await team.send_files("Jacob", {"Our book.txt": RULES, "Book1.xlsx": workbook()})
    assert ("3 rules" in answer, "2 players" in answer, "Games Club › General" in answer) == (
        True,
        True,
        True,
    )
    assert len((await game(team))["rules"]) > 3
    await team.say("Ana", "import confirm")
    imported = await game(team)
    assert [rule["number"] for rule in imported["rules"]] == ["101", "201", "202"]
    assert {p["name"]: p["points"] for p in imported["players"] if p["status"] == "active"} == {
        "Ana": 42,
        "Ben": 7,
    }


@pytest.mark.parametrize(("name", "text"), [("a.CSV", ""), ("Roster.txt", ""), ("a.txt", "the roster")])
async def test_a_roster_is_known_by_its_name_or_by_a_word(team, name, text):
    await team.say("Ana", "new game")
    assert "replaces" not in await team.send_files("Ana", {name: ROSTER}, text)
    assert "2 players. It replaces" in await team.send_files("Ana", {name: ROSTER}, text)


async def test_rules_with_only_names_are_numbered_once_the_sender_agrees(team):
    named = {"book.md": b"# Hats\nHats are compulsory.\n\n# Turns\nTake turns.\n\n# Tea\nTea is at four.\n"}
    await team.say("Ana", "new game")
    assert "with the words “named rules”" in await team.send_files("Ana", named)
    assert "3 rules" in await team.send_files("Ana", named, "Named rules")


async def test_nothing_is_fetched_for_someone_with_no_lobby_of_their_own(team, monkeypatch):
    monkeypatch.setattr(team.services.connector, "download", None)
    await begin(team)
    await team.say("Cy", "new game", channel="Random")
    await team.say("Ben", "join", channel="Random")
    for who in ("Ana", "Ben", "Zoe"):
        assert "where you are the Admin or the Scribe" in await team.send_files(who, {"rules.txt": RULES})


async def test_an_officer_of_two_lobbies_is_asked_which(team):
    for channel, who in (("General", "Ana"), ("Random", "Ana"), ("Side", "Ben")):
        await team.say(who, "new game", channel=channel)
    assert "Which game" in await team.send_files("Ana", {"rules.txt": RULES})
    assert (
        "Choose a lobby" in (await team.click("Ana", "Add to its draft", lobby=team.channel("Side").id)).text
    )
    await team.restart()
    await team.click("Ana", "Add to its draft", lobby="Games Club › Random")
    assert await drafts(team) == [team.channel("Random").id]
    assert "3 rules" in team.messages[-1].text


@pytest.mark.parametrize(
    ("files", "why"),
    [
        (
            {"rules.pdf": b"%PDF-1.7", "roster.csv": ROSTER},
            "could not read “rules.pdf” as the rules. This is a PDF",
        ),
        ({"rules.txt": bytes(MOST_BYTES + 1)}, "at most 10 MB"),
        ({"a.txt": RULES, "b.txt": RULES}, "of one kind"),
        ({"a.txt": RULES, "b.txt": RULES, "c.csv": ROSTER}, "at most two"),
    ],
    ids=["unreadable", "large", "alike", "many"],
)
async def test_a_bad_file_is_refused_with_its_cause_and_nothing_is_kept(team, files, why):
    await team.say("Ana", "new game")
    assert why in await team.send_files("Ana", files)
    assert await drafts(team) == []
