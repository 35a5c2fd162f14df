import shutil

from bot.handlers.personal.awaiting import READERS
from bot.store import keys
from tests.faults.make_fixtures import FIXTURES
from tests.support.andys import dealt
from tests.support.playing import begin, open_vote
from tests.support.team import open_team

CUPS = {"Ben": [3, 3, 3, 4, 4], "Zoe": [5, 5, 5, 6, 6]}


async def status(team, who):
    return (await team.say(who, "status", channel=team.personal_chat(who))).splitlines()


async def test_it_lists_what_awaits_you_in_games_of_both_kinds(team_on_each_store):
    team = team_on_each_store
    assert (await status(team, "Ben"))[0] == "Nothing awaits you"
    await begin(team)
    await open_vote(team, "Ana")
    await dealt(team, CUPS, channel="Random")
    await team.say("Ben", "new game", channel=team.group_chat())
    assert await status(team, "Ben") == [
        "You are awaited in 3 games",
        "Andy's Dice in Games Club › Random",
        "Open the bidding.",
        "Nomic in Games Club › General",
        "Vote on P1.",
        "Nomic in the chat of Ana, Ben, Cy and 4 others",
        "Start the game once everyone has joined.",
    ]
    assert await status(team, "Zoe") == [
        "Nothing awaits you",
        "Andy's Dice in Games Club › Random",
        "Waiting for Ben.",
    ]
    await team.say("Ben", "andy end", channel="Random")
    assert "You are in no game" in (await status(team, "Zoe"))[1]


async def test_an_invitation_awaits_someone_who_is_not_yet_a_player(team):
    await begin(team)
    await status(team, "Zoe")
    await team.say("Ana", "invite @Zoe She plays well.")
    for voter in ("Ana", "Ben", "Cy"):
        await team.say(voter, "vote yes")
    assert "Accept or decline your invitation." in await status(team, "Zoe")


async def test_it_is_answered_when_teams_will_not_name_the_channel(team):
    await begin(team)
    team.fail_next(500)
    assert (await status(team, "Ana"))[1:] == ["Nomic in a channel", "Propose a rule change."]


async def test_other_peoples_games_add_nothing_to_its_cost(team, monkeypatch):
    async def rows_read():
        read = []
        table = team.store.table
        get, scan = table.get, table.scan

        async def counted_get(*args):
            read.append(args)
            return await get(*args)

        async def counted_scan(partition, start, *args):
            found = await scan(partition, start, *args)
            read.extend([] if start.startswith(keys.AGENDA) else [start, *found])
            return found

        await status(team, "Ana")
        with monkeypatch.context() as patch:
            patch.setattr(table, "get", counted_get)
            patch.setattr(table, "scan", counted_scan)
            await status(team, "Ana")
        return len(read)

    await begin(team)
    alone = await rows_read()
    for n in range(5):
        await team.say("Zoe", "new game", channel=f"Side {n}")
    await team.restart()
    assert await rows_read() == alone > 0


async def test_a_vote_writes_no_note(team, monkeypatch):
    await begin(team)
    await open_vote(team, "Ana")
    monkeypatch.setattr(team.store, "put_note", None)
    await team.say("Ben", "vote yes")
    assert ["Vote on P1." in await status(team, who) for who in ("Ben", "Cy")] == [False, True]


async def test_games_that_the_first_release_stored_are_found(tmp_path):
    async with open_team(f"sqlite:{shutil.copy(FIXTURES / '8c7fe34/games.db', tmp_path)}") as team:
        awaited = {}
        for log in await team.store.logs():
            replica = team.runtime.runner.replica(log.name)
            reader = READERS[(await replica.refresh()).head.kind]
            awaited |= {(e.person.id, reader.name): e for e in reader.errands(replica.state)}
        assert {name for _, name in awaited} == {"Nomic", "Andy's Dice"}
        for (_, name), errand in awaited.items():
            member = team.workspace.member(errand.person.id) or team.add_person(errand.person.name)
            member.id = errand.person.id
            answer = "\n".join(await status(team, member))
            assert (name in answer, errand.what[1:] in answer) == (True, True)
