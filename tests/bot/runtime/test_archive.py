"""A long game's history: kept in pages, read in part, and worked out again when it must be."""

import asyncio
import re

import msgspec
import pytest

from bot.handlers.nomic import NOMIC
from bot.runtime import Runner, StorageFailure, archive, errors
from bot.store import keys
from bot.store.copy_and_delete import copy_log, delete_log
from bot.store.errors import Unwritable
from bot.store.table import Change, pages
from engine.nomic.model import commands as c
from engine.nomic.replay.history import History, Record
from engine.nomic.views import books
from engine.nomic.views.books import log_view
from engine.nomic.views.export import export
from tests.support.long_game import long_game, long_rules, paying_rules
from tests.support.record import written
from tests.support.tally import Watched


def log_of(team):
    return team.store.log_of("nomic", team.general.id)


async def stored(team, prefix=keys.HISTORY):
    log = log_of(team)
    found = pages(log.table, log.partition, keys.body(log.name))
    return [item.key async for page in found for item in page if f".{prefix}" in item.key]


async def in_memory(team, number=None):
    """The history as a plain fold of every move gives it, with no page ever cut."""
    return (await Runner(team.store, [NOMIC], clock=team.clock).fold(NOMIC, team.general.id, Record)).game(
        number
    )


async def assert_whole(team):
    exported = (await team.export())["nomic"]
    del exported["moves"], exported["seal"]
    assert exported == msgspec.json.decode(msgspec.json.encode(export(await in_memory(team))))


async def restarted_and_watched(team, fault):
    await team.restart()
    team.store.table = Watched(team.store.table)
    team.store.table.fault = fault


async def test_after_a_restart_a_look_reads_a_few_moves_and_pages_and_all_is_as_a_plain_fold_gives(
    team_on_each_store,
):
    team, read = team_on_each_store, []
    await long_game(team, turns=24)

    async def note(name, arguments, request):
        found = await request()
        read.extend(
            item.key for item in (found if name == "scan" else [found] if name == "get" else []) if item
        )
        return found

    await restarted_and_watched(team, note)
    history = await in_memory(team)
    read.clear()
    assert history.log[-1].text in await team.say("Ana", "log all")
    moves, log_pages = ([key for key in read if re.search(part, key)] for part in (r"\.row\.", r"\.log\.\d"))
    assert len(history.log) > 5_000 and len(log_pages) <= 1 and len(moves) < history.moves / 2
    assert "Hats have 3 corners" in await team.say("Ana", "rule 300")
    await assert_whole(team)


async def test_every_page_of_the_log_is_the_right_stretch_of_it(team):
    await long_game(team, turns=14)
    plain, runner = await in_memory(team), team.runtime.runner
    paged = (await runner.history(NOMIC, team.general.id)).history
    for kind in ("", "all", "vote", "rule", "ruling"):
        newest = [e for e in plain.log[::-1] if kind in ("all", e.kind) or (not kind and e.kind != "vote")]
        last = max(1, -(-len(newest) // 25))
        for page in range(1, last + 1):
            view = await runner.right_of_way.aside(log_view, paged, kind, page)
            assert ([entry for entry, _ in view.entries], view.pages) == (
                newest[page * 25 - 25 : page * 25],
                last,
            )


@pytest.mark.parametrize(("part", "value"), [("log.1", None), ("changes.0", b"x\x01"), ("checkpoint", b"{}")])
async def test_what_is_lost_or_damaged_is_worked_out_again(team, part, value):
    await long_game(team, turns=14)
    [key], log = [key for key in await stored(team) if key.endswith(part)], log_of(team)
    await log.table.write(log.partition, [Change(key, value)])
    await team.restart()
    await assert_whole(team)
    assert (await team.store.table.get(log.partition, key)).value != value


async def test_another_release_keeps_its_own_pages_and_clears_the_old(team, monkeypatch):
    await long_game(team, turns=10)
    old = await stored(team)
    monkeypatch.setattr(archive, "_release", lambda: "later")
    await team.restart()
    await assert_whole(team)
    new = await stored(team)
    assert len(new) >= len(old) > 3 and all(".later-" in key for key in new)


async def test_a_store_that_takes_no_writes_still_gives_the_whole_history(team, monkeypatch):
    async def full(name, arguments, request):
        if name == "write":
            raise Unwritable("Full.")
        return await request()

    await long_game(team, turns=10)
    monkeypatch.setattr(archive, "_release", lambda: "later")
    await restarted_and_watched(team, full)
    await assert_whole(team)


async def test_a_player_is_not_kept_waiting_for_a_long_rebuild_which_goes_on_without_them(team, monkeypatch):
    await long_game(team, turns=2)
    may_read = asyncio.Event()

    async def slow(name, arguments, request):
        if name == "scan" and ".row." in arguments[1]:
            await may_read.wait()
        return await request()

    await restarted_and_watched(team, slow)
    runner = Runner(team.store, [NOMIC], clock=team.clock, patience=0.2)
    with pytest.raises(StorageFailure, match=errors.STILL_READING):
        await runner.history(NOMIC, team.general.id)
    may_read.set()
    await runner.background.settle()
    may_read.clear()
    assert (await runner.history(NOMIC, team.general.id)).history.game.turn.number == 3
    may_read.set()


async def test_a_finished_game_is_put_away_whole_and_found_by_number_or_id(team):
    game = await long_game(team, turns=6)
    before, first = (await team.export())["nomic"], game.game.id
    await game.do(game.admin, c.EndGame())
    await long_game(team, turns=6)
    await team.restart()
    for which in (1, first):
        book = await team.runtime.runner.history(NOMIC, team.general.id, which)
        log, moves = [
            await team.runtime.runner.right_of_way.aside(list, each)
            for each in (book.history.log, book.moves)
        ]
        assert log == (await in_memory(team, 1)).log
        assert [move.seal for move in moves] == [
            *(move["seal"] for move in before["moves"]),
            book.seal.digest,
        ]
    assert await team.runtime.runner.history(NOMIC, team.general.id, 3) is None
    await assert_whole(team)


async def test_a_seat_that_is_bound_late_takes_along_the_scores_on_pages_already_cut(team, monkeypatch):
    monkeypatch.setitem(History.PAGE_SIZES, "past_standings", 2)
    await long_game(team, turns=6)
    await team.say("Ana", "seat dendy @Zed")
    record, zed = await team.export(), team.person("Zed").id
    game = record["nomic"]
    assert game["dendy"] == zed and all(zed in standing["points"] for standing in game["scores"])
    owners = {change["player"] for change in game["score_changes"][:500]}
    assert zed in owners and "seat:dendy" not in owners
    assert b"Zed" in written(record, "csv")


async def test_deleting_a_game_leaves_none_of_its_history(team):
    await long_game(team, turns=6)
    assert await stored(team)
    await delete_log(log_of(team))
    assert not await stored(team)


async def test_a_snapshot_too_large_for_one_item_is_kept_in_parts_and_in_a_copy(team_on_each_store):
    team, moves_read = team_on_each_store, []
    game = await long_game(team, turns=0, rules=long_rules(340))
    await game.enact(long_rules(45))
    await team.settle()
    assert (
        2 <= len(await stored(team, keys.PARTS + "snapshot")) <= 6
    )  # however many snapshots there have been

    async def note(name, arguments, request):
        found = await request()
        moves_read.extend(found if name == "scan" and ".row." in arguments[1] else ())
        return found

    await copy_log(log_of(team), team.store.log_of("nomic", "another"), overwrite=False)
    await restarted_and_watched(team, note)
    for channel in (team.general.id, "another"):
        moves_read.clear()
        assert (
            await Runner(team.store, [NOMIC], clock=team.clock, patience=60).state(NOMIC, channel)
            == game.game
        )
        assert len(moves_read) < 50

    log = log_of(team)
    await log.table.write(log.partition, [Change(key, b"torn") for key in await stored(team, keys.PARTS)])
    assert (
        await Runner(team.store, [NOMIC], clock=team.clock, patience=60).state(NOMIC, team.general.id)
        == game.game
    )


async def test_a_rules_card_has_its_newest_versions_and_says_where_the_rest_are(team, monkeypatch):
    monkeypatch.setattr(books, "MOST_VERSIONS", 2)
    await long_game(team, turns=12, rules=paying_rules(1))
    card = await team.say("Ana", "rule 300")
    assert re.findall(r"have (\d+) corners", card) == ["12", "12", "9"]
    assert "The record has 3 earlier versions" in card
