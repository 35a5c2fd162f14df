"""Every release's stored games open, say what they said then, and play on. Never edit a fixture to pass."""

import json
import shutil
import sqlite3
import zlib
from contextlib import asynccontextmanager, closing
from datetime import datetime, timedelta
from importlib.metadata import version

import pytest

from bot.demo.workspace import BOT, Member, Message, Room
from tests.faults import audit
from tests.faults.make_fixtures import FIXTURES, outcome_of, play
from tests.faults.old_stores import as_far_as, install
from tests.releases.replay import load, require_same
from tests.releases.stage import open_stage
from tests.support.record import fetched

RELEASES = sorted(path.parent.name for path in FIXTURES.glob("*/games.db"))
LEFT_IN_MID_MOVE = sorted(path.parent.name for path in FIXTURES.glob("*/mid-move.json.xz"))
FORMAT_1_TAGS = {
    "nomic": """
        Acted ActionTaken Anchored Announced BallotCast BallotDropped Boosted CameDue ClockStruck Configured
        Declared Disputed Drafted FellBack GameCreated GameEnded GameStarted GraceSet InvitationAgreed
        InvitationDeclined InvitationSettled Invited Joined OfferClosed Offered OfficerNamed PoolFilled
        ProposalWaived PutOff ReadingChosen Redrafted Reminded ReminderPutOff Renamed Reordered RollAwaited
        Rolled RuleChanged RuleFailed Ruled RulesLoaded Salted SeatBound StatusChanged TurnDone TurnEnded
        TurnExpired TurnOpened TurnStarted Unseated ValueChanged VoteClosed VoteOpened WaitEnded WaitingBegan
        WinClaimed Withdrawn""",
    "andys": """
        Anchored AndyCalled BidMade CardReposted CaseDropped CaseOpened ColourTaken CupRevealed Dealt Departed
        HostChanged Joined OpinionGiven ParameterDropped ParameterProposed ParameterVoted Reacted Recounted
        Reminded Rolled RulesChosen Salted SeatingBegan SitchDeclared SitchJudged SitchesCalled TableClosed
        TableOpened TieJudged WaitBegan""",
}

on_each_store = pytest.mark.parametrize(
    ("store_spec", "snapshots"),
    [("sqlite", True), ("sqlite", False), ("azure", True)],
    indirect=["store_spec"],
)


def test_this_release_has_a_fixture():
    assert version("nomic-pickaxe") in RELEASES, "Run `python -m tests.faults.make_fixtures`."


@pytest.mark.parametrize("kind", FORMAT_1_TAGS)
def test_a_fixture_holds_every_event_of_format_1(kind, tmp_path):
    with closing(sqlite3.connect(shutil.copy(FIXTURES / "8c7fe34/games.db", tmp_path))) as database:
        values = database.execute("SELECT value FROM items WHERE key LIKE ?", (f"log.{kind}-%.row.%",))
        rows = [
            json.loads(value if value.startswith(b"{") else zlib.decompress(value)) for (value,) in values
        ]
    assert {event["event"] for row in rows for event in row["events"]} == set(FORMAT_1_TAGS[kind].split())


@asynccontextmanager
async def reopened(release, spec, snapshots, scratch):
    facts = json.loads((FIXTURES / release / "facts.json").read_text(encoding="utf-8"))
    await install(FIXTURES / release, spec, snapshots, scratch)
    async with open_stage(spec) as stage:
        stage.team.now = datetime.fromisoformat(facts["now"])
        stage.team.workspace.members = [Member(**person) for person in facts["people"]]
        yield stage, facts


@on_each_store
@pytest.mark.parametrize("release", RELEASES)
async def test_a_stored_game_opens_and_plays_on(release, store_spec, snapshots, tmp_path):
    async with reopened(release, store_spec, snapshots, tmp_path) as (stage, facts):
        team = stage.team
        team.now += timedelta(minutes=1)  # or new posts would take the ids of old ones, and count as repeats
        team.general = team.workspace.rooms.setdefault(
            facts["channel"], Room(facts["channel"], "Old", "channel")
        )
        assert as_far_as(facts["export"], await team.export()) == facts["export"]
        for move in facts["next"]:
            await play(team, *move)
        audit.verify(await team.export(), tmp_path)
        assert team.messages


def put_back(team, messages):
    """Teams still shows what was posted."""
    for old in messages:
        author = BOT if old["by"] == BOT.name else team.person(old["by"])
        message = Message(old["id"], team.channel(old["in"]), old["thread"], author, team.now)
        setattr(message, "card" if isinstance(old["shows"], dict) else "typed", old["shows"])
        message.only_for = team.person(old["for"]) if old.get("for") else None
        team.workspace.messages[message.id] = message


@on_each_store
@pytest.mark.parametrize("release", LEFT_IN_MID_MOVE)
async def test_games_left_in_mid_move_end_it_as_the_release_did(release, store_spec, snapshots, tmp_path):
    left = load(FIXTURES / release, "mid-move")
    async with reopened(release, store_spec, snapshots, tmp_path) as (stage, _):
        team = stage.team
        put_back(team, left["messages"])
        for channel, export in left["exports"].items():
            require_same(export, as_far_as(export, await team.export(channel)), f"The export of {channel}")

        status, linked = await fetched(team, f"{team.url}{left['link']}/record.json")
        assert status == 200
        assert json.loads(linked) == await team.export("Delays")
        assert (await fetched(team, f"{team.url}{left['link']}"))[0] == 200

        for move, outcome in zip(left["moves"], left["outcomes"], strict=True):
            seen = await stage.make(move)
            require_same(outcome, as_far_as(outcome, await outcome_of(stage, move)), f"The outcome of {move}")
            assert "no longer does anything" not in str(seen), move

        # Posts go on in the old threads, and the old cards are kept up to date.
        assert not team.connector.rejections
        updated = {team.workspace.messages[old["id"]] for old in left["messages"] if old["by"] == BOT.name}
        assert {message.room.name for message in updated if message.updates} == {*left["exports"]}
