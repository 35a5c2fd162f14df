"""A long, crowded game: what a look at its history costs, and what that does to another game."""

import asyncio
import random
import shutil
from contextlib import AsyncExitStack
from datetime import timedelta
from itertools import cycle
from statistics import median
from typing import NamedTuple

from bot.handlers.nomic import NOMIC
from bot.runtime import Runner, utc_now
from bot.store import keys, opened
from bot.store.log import Hold
from bot.store.records import Cursor
from bot.web.record import links
from tests.bench.measures import at_most, ms
from tests.bench.servers import capped, pickaxe
from tests.bench.stage import PLAYERS, Table, stage
from tests.support.long_game import AMENDED, LongGame, long_rules, paying_rules

CROWD, SHORT = 29, 30
LOOKS = {"log": "`log`", "rule": "A rule's history", "page": "The record page"}
RESTARTS = 3
MOST_SECONDS = 3_600  # for any one measure
# It keeps nothing, since whoever downloads a record does not save it to the disk that votes wait for.
_FETCH = """import sys, urllib.request
answer = urllib.request.urlopen(sys.argv[1])
print(sum(map(len, iter(lambda: answer.read(65_536), b""))))"""


class Stored(NamedTuple):
    spec: str
    turns: int
    entries: int
    token: str
    channel: str


async def stored_after(bench, table, lengths):
    """One game, and a copy of its store after each of these numbers of turns."""
    spec, found, game = bench.sqlite(), [], LongGame(None, table.place, table.people)
    for turns in lengths:
        async with opened(spec, create=True) as store:
            runner = game.runner = Runner(store, [NOMIC], clock=utc_now, patience=60, keeps_history=True)
            if not found:
                await game.begin(paying_rules(100))
            while game.turns < turns:
                await game.play(1)
                await runner.background.settle()
            entries = len((await runner.history(NOMIC, table.channel)).history.log)
            token = await links.issue(store, table.channel, utc_now() + timedelta(days=1))
            await _as_if_published(store, table)
        copy = bench.sqlite()
        shutil.copy(spec.removeprefix("sqlite:"), copy.removeprefix("sqlite:"))
        found.append(Stored(copy, turns, entries, token, table.channel))
    return found


async def _as_if_published(store, table):
    """Or the bot would begin by posting the whole game."""
    log = store.log_of("nomic", table.channel)
    tip = await log.tip()
    cursor = Cursor(tip.head.moves)
    hold = await log.hold(tip.head, Hold((await log.cursor(tip.head))[1], ""), cursor, {}, mark=True)
    await log.let_go(tip, hold, cursor)


async def history(bench):
    table, longest = Table(bench.teams, CROWD), max(SHORT + 10, bench.size(1_000))
    games = {
        each.turns: each for each in await stored_after(bench, table, sorted({SHORT, longest // 10, longest}))
    }
    async with asyncio.timeout(MOST_SECONDS):
        async for row in looks(bench, table, games[SHORT], games[longest]):
            yield row
    for game in (games[longest // 10], games[longest]):
        async with asyncio.timeout(MOST_SECONDS):
            async for row in exports(bench, game):
                yield row


async def _look(server, table, game, what):
    if what == "page":
        taken, page = await server.get(f"/record/{game.token}")
        assert f"Hats have {game.turns // 3 * 3} corners" in page
        return taken
    taken, card = await server.time(table.press(f"nomic.{what}", rule=str(AMENDED)))
    assert (f"Turn {game.turns // 3 * 3}," if what == "rule" else "Change log") in str(card), card
    return taken


async def looks(bench, table, short, long):
    times = {(what, when): {short: [], long: []} for when in (", after a restart", "") for what in LOOKS}
    for what in [*LOOKS] * RESTARTS:
        for game in random.sample([short, long], 2):
            async with pickaxe(bench.http, game.spec, bench.log) as server:
                times[what, ", after a restart"][game].append(await _look(server, table, game, what))
    async with AsyncExitStack() as stack:
        servers = {
            g: await stack.enter_async_context(pickaxe(bench.http, g.spec, bench.log)) for g in (short, long)
        }
        for what in [*LOOKS] * 11:
            for game in random.sample([short, long], 2):
                times[what, ""][game].append(await _look(servers[game], table, game, what))
    yield (
        f"A game of {long.turns:,} turns against one of {SHORT}",
        f"{long.entries:,} log entries against {short.entries:,}",
    )
    for (what, when), taken in times.items():
        small, large = median(taken[short]), median(taken[long])
        yield at_most(
            LOOKS[what] + when, f"{large / small:.2f}x ({ms(large)} against {ms(small)})", large / small, 3
        )


async def exports(bench, game):
    """While each is being sent, twelve-player games in the same bot go on voting."""
    others, size = await stage(game.spec, bench.teams, bench.size(100)), f"{game.turns:,} turns"
    votes = [table.vote(seat) for seat in range(PLAYERS) for table in others]
    fetches = {"a rebuild of the history": "", "a search of the log": "/older/log?words=nowhere"}
    fetches |= {
        f"the {extension} download": f"/record.{extension}" for extension in ("md", "csv", "html", "json")
    }
    shares, path = [votes[n :: len(fetches) + 1] for n in range(len(fetches) + 1)], bench.folder / "exported"
    async with opened(game.spec) as store:  # as an upgrade leaves it
        log = store.log_of("nomic", game.channel)
        await log.drop_derived((await log.tip()).head, keys.HISTORY, keys.HISTORY + "none")
    ran = await capped("-m", "bot", "export", "--store", game.spec, "--channel", game.channel, "--out", path)
    figure = f"{ran.megabytes:,.0f} MB, in {ran.seconds:,.1f} s"
    yield at_most(f"`pickaxe export` with no history kept, {size}", figure, ran.megabytes, 300, " MB")
    async with pickaxe(bench.http, game.spec, bench.log) as server:
        for table in others:
            await server.time(table.refresh(0))
        usual = await _clicking(
            server, shares.pop(), others, asyncio.create_task(asyncio.sleep(bench.size(10)))
        )
        yield "Another game's click, as usual", f"{ms(median(usual))}, and {ms(max(usual))} at the slowest"
        for (name, tail), share in zip(fetches.items(), shares, strict=True):
            fetching = asyncio.create_task(capped("-c", _FETCH, f"{server.url}/record/{game.token}{tail}"))
            times = await _clicking(server, share, others, fetching)
            ratio, sent = (
                max(times) / median(usual),
                f"{int(fetching.result().output) / 1e6:,.0f} MB in {fetching.result().seconds:,.1f} s",
            )
            figure = (
                f"{ratio:.1f}x usual ({ms(max(times))}; the median of {len(times):,} is {ms(median(times))})"
            )
            yield at_most(f"Its slowest during {name}, {size}: {sent}", figure, ratio, 10)
        memory = server.peak_megabytes()
    yield at_most(f"The bot's peak memory over those, {size}", f"{memory:,.0f} MB", memory, 300, " MB")
    ran = await capped("-m", "bot", "verify", path)
    assert "Nomic: OK." in ran.output
    yield at_most(
        f"`pickaxe verify`, {size}",
        f"{ran.megabytes:,.0f} MB, in {ran.seconds:,.1f} s",
        ran.megabytes,
        300,
        " MB",
    )


async def _clicking(server, votes, tables, until):
    """One click in five is a vote, for as long as there are any. The others are refreshes."""
    times, table = [], cycle(tables)
    while not (times and until.done()):
        await asyncio.sleep(0.05)
        click = votes.pop() if votes and len(times) % 5 == 0 else next(table).refresh(0)
        times.append((await server.time(click))[0])
    return times


async def rulebook(bench):
    """Past about 400 long rules, a snapshot is too large for one item."""
    for most in (500, 960):
        yield await _first_clicks(bench, bench.size(most))


async def _first_clicks(bench, most):
    times, games = {}, {}
    for rules in (most // 10, most):
        table, spec = Table(bench.teams), bench.sqlite()
        async with opened(spec, create=True) as store:
            runner = Runner(store, [NOMIC], clock=utc_now, patience=60, keeps_history=True)
            game = LongGame(runner, table.place, table.people)
            await game.begin([])
            await game.enact(long_rules(rules))
            await runner.background.settle()
            await _as_if_published(store, table)
        games[rules], times[rules] = (table, spec, game), []
    for _ in range(2 * RESTARTS):
        for rules, (table, spec, game) in random.sample([*games.items()], 2):
            async with asyncio.timeout(MOST_SECONDS), pickaxe(bench.http, spec, bench.log) as server:
                taken, card = await server.time(table.press("nomic.status"))
                assert f"Turn {game.game.turn.number}" in str(card), card
                times[rules].append(taken)
    small, large = map(median, times.values())
    figure = f"{large / small:.2f}x ({ms(large)} against {ms(small)})"
    return at_most(
        f"The first click after a restart, {most:,} long rules against {most // 10}", figure, large / small, 3
    )
