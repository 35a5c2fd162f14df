"""`pickaxe backup`, `restore`, and `games list` and `delete`."""

import asyncio
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from click.testing import CliRunner
from msgspec import json
from msgspec.structs import replace

from bot.cli import main
from bot.handlers.hearing import has_heard, note_heard
from bot.handlers.importing import draft
from bot.handlers.record import sharing
from bot.store import keys, open_store
from bot.store.copy_and_delete import copy_log
from bot.store.errors import Unavailable
from bot.store.table import Change
from bot.web.record import links
from tests.support.tally import HERE, TALLY, Added, AlarmSet, Rig

THERE = replace(HERE, channel="19:there@thread.tacv2")


async def pickaxe(*arguments, typed=None):
    return await asyncio.to_thread(CliRunner().invoke, main, arguments, typed, catch_exceptions=False)


@pytest.fixture
def backup(tmp_path):
    return f"sqlite:{tmp_path / 'backup.db'}"


async def two_games(rig):
    bot = await rig.instance()
    await bot.do(Added(1))
    await bot.do(Added(2), THERE)
    await bot.settle()
    return bot


async def everything(store):
    return [item for part in keys.PARTITIONS for item in await store.table.scan(part, "", "~", 999)]


async def test_games_move_to_azure_and_back_with_their_cards_reminders_and_notes(rig, azure_spec, backup):
    bot = await two_games(rig)
    bot.runner.on_owed = lambda log: None
    for command in [*[Added(1)] * 120, AlarmSet(rig.now + timedelta(hours=1))]:
        await bot.do(command)
    await bot.store.put_note("group", "key", b"value")
    assert "Copied 2 games" in (await pickaxe("backup", "--store", rig.spec, "--to", azure_spec)).output
    assert "Copied 2 games" in (await pickaxe("restore", "--from", azure_spec, "--store", backup)).output

    moved = Rig(backup)
    moved.chat = rig.chat
    restored = await moved.instance()
    assert await restored.state() == await bot.state()
    assert await restored.store.note("group", "key") == b"value"
    assert {*await restored.runner.channels_of(TALLY, HERE.team)} == {HERE, THERE}
    moved.pass_time(hours=1)
    await restored.wake_due()
    await restored.settle()
    assert sorted(rig.chat.texts) == ["Ring", "Total 121", "Total 2"]
    await moved.close()


async def test_a_backup_holds_no_dice_secret_and_each_restore_makes_a_new_one(rig, backup):
    log = (await two_games(rig)).store.log_of("tally", HERE.channel)
    secrets = [(await log.tip()).head.secret]
    await pickaxe("backup", "--store", rig.spec, "--to", backup)
    for _ in range(2):
        await pickaxe("restore", "--from", backup, "--store", rig.spec, "--overwrite")
        secrets.append((await log.tip()).head.secret)
    copy = await open_store(backup)
    stored = b"".join(item.value for item in await everything(copy))
    await copy.close()
    assert len(set(secrets)) == 3
    assert b'"secret"' in stored and not any(json.encode(secret) in stored for secret in secrets)


async def test_nothing_is_overwritten_unasked_and_a_running_bot_follows_a_restore(rig_on_each_store, backup):
    rig, bot = rig_on_each_store, await two_games(rig_on_each_store)
    await pickaxe("backup", "--store", rig.spec, "--to", backup)
    for place in (HERE, THERE):
        await bot.do(Added(10), place)
    await bot.settle()
    restore = ("restore", "--from", backup, "--store", rig.spec)
    for refused in (await pickaxe(*restore), await pickaxe("backup", "--store", rig.spec, "--to", backup)):
        assert refused.exit_code == 1 and HERE.channel in refused.output and "--overwrite" in refused.output
    assert "skipped 2" in (await pickaxe(*restore, "--skip-existing")).output
    assert (await bot.state()).total == 11
    assert "in place of" in (await pickaxe(*restore, "--overwrite", "--channel", HERE.channel)).output
    await bot.do(Added(3))
    await bot.settle()
    assert sorted(rig.chat.texts) == ["Total 12", "Total 4"]


async def test_a_restore_does_not_reopen_a_revoked_link(rig, backup):
    store = (await two_games(rig)).store
    token = await links.issue(store, HERE.channel, rig.now + timedelta(days=1))
    await pickaxe("backup", "--store", rig.spec, "--to", backup)
    await links.revoke(store, HERE.channel)
    await pickaxe("restore", "--from", backup, "--store", rig.spec, "--overwrite")
    assert await links.channel_of(store, token, rig.now) is None


async def test_a_restore_that_is_cut_short_leaves_the_game_as_it_was(rig, backup):
    bot = await two_games(rig)
    await pickaxe("backup", "--store", rig.spec, "--to", backup)
    before = await everything(bot.store)

    async def fault(name, arguments, request):
        if name == "write" and arguments[1][0].key.startswith(keys.HEADS):
            raise Unavailable("down")
        return await request()

    bot.table.fault, source = fault, await open_store(backup)
    with pytest.raises(Unavailable):
        await copy_log(
            *(store.log_of("tally", HERE.channel) for store in (source, bot.store)), overwrite=True
        )
    await source.close()
    assert [item[:2] for item in await everything(bot.store)] == [item[:2] for item in before]


async def test_a_damaged_game_is_reported_spares_the_rest_and_can_be_restored(rig, backup, tmp_path):
    bot = await two_games(rig)
    await pickaxe("backup", "--store", rig.spec, "--to", backup)
    log = bot.store.log_of("tally", HERE.channel)
    await log.table.write(log.partition, [Change(log.head_key, b"junk")])
    assert "is damaged" in (await pickaxe("games", "list", "--store", rig.spec)).output
    result = await pickaxe("backup", "--store", rig.spec, "--to", f"sqlite:{tmp_path / 'second.db'}")
    assert result.exit_code == 1 and "Copied 1 game " in result.output and "is damaged" in result.output
    await pickaxe("restore", "--from", backup, "--store", rig.spec, "--channel", HERE.channel, "--overwrite")
    assert (await bot.do(Added(1))).state.total == 2


async def test_a_mistyped_store_is_an_error_and_makes_no_file(tmp_path, backup):
    missing = f"sqlite:{tmp_path / 'missing.db'}"
    for command in (("backup", "--to", backup), ("restore", "--from", backup), ("games", "list")):
        result = await pickaxe(*command, "--store", missing)
        assert result.exit_code == 1 and "There is no store at" in result.output
    assert [*tmp_path.iterdir()] == []


async def test_deleting_asks_first_and_leaves_no_trace_of_that_channel(rig_on_each_store):
    rig, bot = rig_on_each_store, await two_games(rig_on_each_store)
    await bot.do(AlarmSet(rig.now + timedelta(hours=1)))
    await bot.settle()
    token = await links.issue(bot.store, HERE.channel, rig.now + timedelta(days=1))
    await note_heard(bot.store, HERE.channel)  # as when the game is in General
    delete = ("games", "delete", "--store", rig.spec, "--channel", HERE.channel)
    assert (await pickaxe(*delete, typed="n\n")).exit_code == 1
    assert HERE.channel in (await pickaxe("games", "list", "--store", rig.spec)).output
    assert "Deleted tally" in (await pickaxe(*delete, typed="y\n")).output
    listing = (await pickaxe("games", "list", "--store", rig.spec)).output
    assert HERE.channel not in listing and THERE.channel in listing
    assert not [
        item for item in await everything(bot.store) if keys.log_name("tally", HERE.channel) in item.key
    ]
    assert await links.channel_of(bot.store, token, rig.now) is None
    assert await has_heard(bot.store, HERE.channel)
    assert "There is no game" in (await pickaxe(*delete, "--yes")).output
    assert (await bot.do(Added(7))).state.total == 7


async def test_a_restored_game_repeats_no_lost_roll_and_still_verifies(team, backup, tmp_path):
    team.dice = None
    for who, text in [
        ("Ana", "new game"),
        ("Ana", "join"),
        ("Ben", "join"),
        ("Ana", "start"),
        ("Ana", "#1d6"),
    ]:
        await team.say(who, text)
    await pickaxe("backup", "--store", team.store_spec, "--to", backup)
    rolls = []
    for _ in range(2):
        await team.say("Ana", "#20d100")
        export = await team.export()
        rolls.append(export["nomic"]["rolls"][-1])
        await pickaxe("restore", "--from", backup, "--store", team.store_spec, "--overwrite")
    assert rolls[0]["faces"] != rolls[1]["faces"]
    (tmp_path / "export.json").write_bytes(json.encode(export))
    assert (await pickaxe("verify", str(tmp_path / "export.json"))).exit_code == 0


async def test_a_game_that_cannot_be_replayed_never_replaces_one_that_can(team, backup):
    await team.say("Ana", "new game")
    await pickaxe("backup", "--store", team.store_spec, "--to", backup)
    with closing(sqlite3.connect(backup.removeprefix("sqlite:"), isolation_level=None)) as database:
        novel = b'{"format":1,"n":1,"id":"x","at":"2030-01-01T00:00:00Z","events":[{"event":"Novel"}]}'
        database.execute("UPDATE items SET value = ? WHERE key LIKE '%.row.%'", (novel,))
    assert "Stopped: Move 1" in (await pickaxe("games", "list", "--store", backup)).output
    before = await team.export()
    result = await pickaxe("restore", "--from", backup, "--store", team.store_spec, "--overwrite")
    assert result.exit_code == 1 and "Move 1 is damaged" in result.output
    assert await team.export() == before


async def test_an_empty_file_or_the_store_itself_is_no_backup(rig, backup, tmp_path):
    await two_games(rig)
    (tmp_path / "backup.db").touch()
    result = await pickaxe("restore", "--from", backup, "--store", rig.spec)
    assert (result.exit_code, (tmp_path / "backup.db").read_bytes()) == (1, b"")
    await (await open_store(backup)).close()
    assert "has no games" in (await pickaxe("restore", "--from", backup, "--store", rig.spec)).output
    result = await pickaxe(
        "backup", "--store", rig.spec, "--to", f"sqlite:{tmp_path}/./games.db", "--overwrite"
    )
    assert "the same one" in result.output


async def test_a_damaged_note_is_named_and_holds_up_nothing(rig, backup):
    store = (await two_games(rig)).store
    await store.put_note("group", "key", b"value")
    await store.table.write("p0", [Change("note.0", b"junk")])
    result = await pickaxe("backup", "--store", rig.spec, "--to", backup)
    assert result.exit_code == 1 and "note.0" in result.output
    copy = await open_store(backup)
    assert await copy.note("group", "key") == b"value"
    await copy.close()
    assert (
        await pickaxe("games", "delete", "--store", rig.spec, "--channel", HERE.channel, "--yes")
    ).exit_code == 0


async def test_deleting_only_the_nomic_takes_its_notes_and_leaves_the_table(team):
    for text in ("new game", "andy new"):
        await team.say("Ana", text)
    for group in (draft._GROUP, sharing._NOTES):
        await team.store.put_note(group, team.general.id, b"{}")
    await pickaxe(
        "games",
        "delete",
        "--store",
        team.store_spec,
        "--channel",
        team.general.id,
        "--kind",
        "nomic",
        "--yes",
    )
    export = await team.export()
    assert export["nomic"] is None and export["andys"]
    assert not {draft._GROUP, sharing._NOTES} & {note.group for note in await team.store.all_notes()}
