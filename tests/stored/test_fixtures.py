"""The rows that earlier releases wrote, read one by one."""

import asyncio
import json
import shutil
from collections import Counter
from dataclasses import replace
from hashlib import sha256

import msgspec
import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.handlers.andys.game import ANDYS
from bot.handlers.nomic.game import NOMIC
from bot.runtime.codec import Codec
from bot.store import open_store
from engine.dice import Spec
from engine.nomic.interpreter.language import law_of
from engine.nomic.model import events as e
from engine.nomic.model.events import WorldEvent
from engine.nomic.model.stored import Awaited
from engine.nomic.play.waiting import stage
from engine.nomic.replay.upcasts import upcast
from tests.faults.make_fixtures import FIXTURES
from tests.stored import schema

RELEASES = ("0.1.0", "8c7fe34")  # those of format 1
CODECS = {game.kind: Codec(game) for game in (NOMIC, ANDYS)}
NEWER_THAN_THE_FIXTURES = {
    "nomic": {
        *("DroppedAgain", "Introduced", "Redrawn", "VoteCut", "Welcomed"),
        *(each.__name__ for each in WorldEvent.__subclasses__()),
    },
    "andys": set(),
}
# By fold version, a digest of every state that the fixtures pass through. Add to these, and change none.
FOLDS = {
    "nomic": {2: "f514292b81f79e84", 3: "a9890bdb6a5c3964"},
    "andys": {1: "fba0370cd91a4d87", 2: "c1181724c4b67158"},
}


async def logs_in(path):
    """Each log's kind and rows, by its name."""
    store, found = await open_store(f"sqlite:{path}"), {}
    for log in await store.logs():
        head = (await log.tip()).head
        found[log.name] = head.kind, [row async for rows in log.rows(head, 0) for row in rows]
    await store.close()
    return dict(sorted(found.items()))


def copied(release, folder):
    return shutil.copy(FIXTURES / release / "games.db", folder / f"{release}.db")


@pytest.fixture(scope="module")
def moves(tmp_path_factory):
    """By kind of game, every row with what it comes to."""
    found = {kind: [] for kind in CODECS}
    for release in RELEASES:
        for kind, rows in asyncio.run(logs_in(copied(release, tmp_path_factory.mktemp("fixture")))).values():
            state = CODECS[kind].game.initial
            for row in rows:
                found[kind].append((row, move := CODECS[kind].replay(state, row)))
                state = move.after
    return found


def lost(old, new, path):
    if isinstance(old, dict) and isinstance(new, dict):
        return [p for key in old for p in lost(old[key], new.get(key, KeyError), f"{path}.{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [p for pair in zip(old, new, strict=True) for p in lost(*pair, path)]
    return [] if old == new else [path]


@pytest.mark.parametrize("kind", CODECS)
def test_every_stored_value_is_read_as_it_was_written(moves, kind):
    changed = {
        path
        for row, move in moves[kind]
        for old, new in zip(json.loads(bytes(row.events)), move.events, strict=True)
        for path in lost(old, json.loads(msgspec.json.encode(new)), f"{kind} {old['event']}")
    }
    assert changed <= set().union(*schema.UPCAST.values())


@pytest.mark.parametrize("kind", CODECS)
def test_every_kind_of_event_is_in_a_fixture_or_known_to_be_newer(moves, kind):
    held = {type(event) for _, move in moves[kind] for event in move.events}
    missing = {event.__name__ for event in set(schema.EVENTS[kind]) - held}
    assert missing == NEWER_THAN_THE_FIXTURES[kind], "List it here until a release's fixture holds it."


def test_an_upgrade_restarts_no_wait(moves):
    assert sum(bool(move.after.reminder_clock.stage) for _, move in moves["nomic"]) > 100
    for _, move in moves["nomic"]:
        assert move.after.reminder_clock.stage == stage(move.after)


def test_pools_and_clocks_are_as_todays_code_would_write_them(moves):
    seen = Counter()
    for _, move in moves["nomic"]:
        game = move.before
        for event in move.events:
            if isinstance(event, e.PoolFilled):
                law = law_of(game)
                kept = law.settings.carry_votes and game.players[event.player].votes
                assert event.rolled == isinstance(law.settings.vote_pool, Spec)
                assert event.kept_under == (law.source("carry_votes") if kept else None)
                seen["pool"] += 1
            elif isinstance(event, e.ClockStruck):
                trigger = law_of(game).mechanics[game.rulebook[event.rule]].triggers[event.trigger]
                assert event.player in (game.players if trigger.wait else [""])
                seen["clock"] += 1
            game = NOMIC.evolve(game, event)
    assert seen["pool"] and seen["clock"]


@pytest.mark.parametrize(
    ("old", "what", "which"),
    [
        ("finding 2 id", "finding", "2 id"),
        ("dispute 2 id", "dispute", "2 id"),
        ("KQXMBCFGHP", "room", "KQXMBCFGHP"),
        ("PQXMBCFGHP id", "room", "PQXMBCFGHP id"),
        ("away", "away", ""),
        ("invitation", "invitation", ""),
        ("P12", "opening", "P12"),
        ("vote 2", "vote", "2"),
        ("declaration id", "declaration", "id"),
    ],
)
def test_each_wait_of_format_1(old, what, which):
    new = upcast(1, {"event": "WaitingBegan", "stage": f"3 {old}"})
    assert msgspec.convert(new["stage"], Awaited) == Awaited(3, what, which)


@pytest.mark.parametrize(
    ("source", "rolled", "kept_under"),
    [
        ("given (fallback)", False, None),
        ("rolled (211a) and kept (220b)", True, "220b"),
        ("given (211) and kept (fallback)", False, ""),
    ],
)
def test_each_pool_of_format_1(source, rolled, kept_under):
    new = upcast(1, {"event": "PoolFilled", "source": source})
    assert (new["rolled"], new["kept_under"]) == (rolled, kept_under)


async def test_a_backup_and_restore_keeps_old_rows_in_their_format(tmp_path):
    old, backup, new = copied("8c7fe34", tmp_path), tmp_path / "backup.db", tmp_path / "new.db"
    for arguments in (
        ["backup", "--store", f"sqlite:{old}", "--to", f"sqlite:{backup}"],
        ["restore", "--from", f"sqlite:{backup}", "--store", f"sqlite:{new}"],
    ):
        result = await asyncio.to_thread(CliRunner().invoke, main, arguments)
        assert result.exit_code == 0, result.output
    restored = await logs_in(new)
    assert restored == await logs_in(old)
    assert {row.format for kind, rows in restored.values() for row in rows if CODECS[kind].events(row)} == {1}


@pytest.mark.parametrize("kind", CODECS)
def test_a_snapshot_of_another_fold_is_ignored(moves, kind):
    game, state = CODECS[kind].game, moves[kind][-1][1].after
    snapshot = CODECS[kind].snapshot(1, state, b"")
    assert Codec(game).state(snapshot) == state
    assert Codec(replace(game, fold_version=game.fold_version + 1)).state(snapshot) is None


@pytest.mark.parametrize("kind", CODECS)
def test_a_fold_changes_only_with_its_version(moves, kind):
    digest = sha256()
    for _, move in moves[kind]:
        digest.update(msgspec.json.encode(move.after))
    found = digest.hexdigest()[:16]
    assert FOLDS[kind].get(CODECS[kind].game.fold_version) == found, (
        f"The same events come to another state. Raise the game's fold version, and add {found} to FOLDS."
    )
