"""Each measure yields rows of the report: what was measured, the figure, and its target if it has one."""

import asyncio
import os
import random
import sqlite3
import time
from contextlib import AsyncExitStack, closing
from importlib.util import find_spec
from statistics import mean, median, quantiles

from aiohttp.test_utils import TestServer

from bot.handlers.nomic import NOMIC
from bot.runtime import Runner, utc_now
from bot.store import open_store
from tests.bench.servers import baseline, pickaxe
from tests.bench.stage import PLAYERS, stage
from tests.support.azurite import MISSING, find_azurite, new_table_spec, running_azurite
from tests.support.issuer import Issuer
from tests.support.storage_proxy import storage_proxy

NAMES = {
    "bare": "Bare aiohttp, doing nothing",
    "bare storing": "The limit: bare aiohttp, and one durable SQLite row",
    "stock": "Stock `CloudAdapter`, doing nothing",
    "agents": "Agents SDK, doing nothing",
    "agents storing": "Agents SDK, storing the vote as durably",
    "vote": "Pickaxe, a vote stored in SQLite",
    "signed": "The same with token checking",
}


def at_most(what, figure, value, limit, unit="x"):
    return what, figure, f"at most {limit:g}{unit}", value <= limit


def ms(seconds):
    return f"{seconds * 1000:,.2f} ms"


async def check_ballots(spec, tables, each=PLAYERS):
    """A fast answer counts only if the vote was stored."""
    store = await open_store(spec)
    runner = Runner(store, [NOMIC], clock=utc_now, patience=60)
    for table in tables:
        assert len((await runner.state(NOMIC, table.channel)).proposal().vote.ballots) == each
    await store.close()


async def click(bench):
    kinds = [
        "bare",
        "bare storing",
        "stock",
        *["agents", "agents storing"] * bool(find_spec("microsoft_agents")),
    ]
    files = {kind: bench.sqlite().removeprefix("sqlite:") for kind in kinds if "storing" in kind}
    specs = {name: bench.sqlite() for name in ("vote", "signed")}
    tables = {name: await stage(spec, bench.teams, bench.size(40)) for name, spec in specs.items()}
    async with AsyncExitStack() as stack:
        servers = {}
        for kind in kinds:
            server = baseline(bench.http, kind.split()[0], *[files[kind]] if kind in files else ())
            servers[kind] = await stack.enter_async_context(server)
        issuer = Issuer()
        issuer.url = f"http://127.0.0.1:{(await stack.enter_async_context(TestServer(issuer.app))).port}"
        signed = issuer.environment(PICKAXE_SERVICE_URLS=bench.teams.url)
        for name, environment in {"vote": None, "signed": signed}.items():
            server = pickaxe(bench.http, specs[name], bench.log, environment, local=not environment)
            servers[name] = await stack.enter_async_context(server)
        times = {name: [] for name in servers}
        for game in range(len(tables["vote"])):
            at = {name: tables.get(name, tables["vote"])[game] for name in servers}
            for seat in range(-1, PLAYERS):  # a refresh comes first, as in Teams, and warms the game
                # A new token each time, so that no check is saved by remembering one.
                token = issuer.token(bench.teams.url, jti=f"{game} {seat}")
                servers["signed"].headers["Authorization"] = f"Bearer {token}"
                for name in random.sample([*servers], len(servers)):
                    taken, _ = await servers[name].time(
                        at[name].vote(seat) if seat >= 0 else at[name].refresh(0)
                    )
                    times[name] += [taken] * (seat >= 0)
    for name, spec in specs.items():
        await check_ballots(spec, tables[name])
    for kind, file in files.items():
        with closing(sqlite3.connect(file)) as stored:
            assert stored.execute("SELECT count(*) FROM votes").fetchone()[0] > len(times[kind])
    for name, taken in times.items():
        ratio = median(taken) / median(times["stock"])
        figure = f"{ms(median(taken))}, {ratio:.2f}x stock (p99 {ms(quantiles(taken, n=100)[-1])})"
        yield at_most(NAMES[name], figure, ratio, 0.5) if name == "vote" else (NAMES[name], figure)
    for name, words, limit in (
        ("bare storing", "the limit", 1.5),
        ("agents storing", "the Agents SDK storing it", 1),
        ("agents", "the Agents SDK doing nothing", 1),
    ):
        if name in times:
            ratio = median(times["vote"]) / median(times[name])
            yield at_most(f"The vote against {words}", f"{ratio:.2f}x", ratio, limit)
    if "agents" not in times:
        yield NAMES["agents"], "left out: install the bench extra"


async def azure(bench):
    if not find_azurite():
        yield "Azurite", f"left out: {MISSING}"
        return
    with running_azurite() as azurite:
        os.environ["PICKAXE_TABLE_CONNECTION_STRING"] = azurite.connection_string()
        [table] = await stage(spec := new_table_spec(), bench.teams, 1)
        log = (store := await open_store(spec)).log_of("nomic", table.channel)
        async with storage_proxy(azurite) as proxy:
            environment = {"PICKAXE_TABLE_CONNECTION_STRING": proxy.connection_string}
            async with pickaxe(bench.http, spec, bench.log, environment) as server:
                calls, clicks = bench.teams.calls[table.channel], []
                await server.time(table.refresh(0))
                await asyncio.sleep(1)  # a Team's first activity has its games looked over in the background
                for seat in range(PLAYERS):
                    proxy.requests.clear()
                    calls.clear()
                    taken, _ = await server.time(table.vote(seat))
                    before = _not_the_agenda(proxy), len(calls)
                    while await log.owes_posts():
                        await asyncio.sleep(0.2)
                    clicks.append((taken, *before, _not_the_agenda(proxy) - before[0]))
                for _ in range(2):  # from these the bot learns that it can hear, and which games the Team has
                    await server.time(table.post(0, "Can you hear me?"))
                proxy.requests.clear()
                for n in range(20):
                    await server.time(table.post(n % PLAYERS, "Lunch, anyone?"))
                writes, reads = proxy.requests.count("write"), _not_the_agenda(proxy) / 20
        await store.close()
        await check_ballots(spec, [table])
    taken, requests, to_teams, later = zip(*clicks, strict=True)
    yield "A vote on Azurite, through a counting proxy", ms(median(taken))
    yield at_most("Storage requests before its answer", f"{max(requests)}", max(requests), 1, "")
    yield at_most("Calls to Teams before its answer", f"{max(to_teams)}", max(to_teams), 0, "")
    yield at_most(
        "Storage requests afterwards, to update the card", f"{median(later):g}", median(later), 3, ""
    )
    yield at_most("Storage requests for a post of talk", f"{reads:g}", reads, 1, "")
    yield at_most("Storage writes for 20 posts of talk", f"{writes}", writes, 0, "")


def _not_the_agenda(proxy):
    return sum(kind != "agenda" for kind in proxy.requests)


async def long_game(bench):
    specs = [bench.sqlite(), bench.sqlite()]
    sizes = [1_000, max(1_000, bench.size(100_000))]
    tables = [(await stage(spec, bench.teams, 1, size))[0] for spec, size in zip(specs, sizes, strict=True)]
    times = {what: ([], []) for what in ("first", "click", "refresh")}
    for seat in range(PLAYERS):
        for n in random.sample([0, 1], 2):
            async with pickaxe(bench.http, specs[n], bench.log) as server:
                times["first"][n].append((await server.time(tables[n].vote(seat)))[0])
    async with (
        pickaxe(bench.http, specs[0], bench.log) as small,
        pickaxe(bench.http, specs[1], bench.log) as large,
    ):
        for turn in range(bench.size(12)):
            pairs = [*zip(tables, (small, large), strict=True)]
            await asyncio.gather(*(table.next_ballot(server, table.turn + turn) for table, server in pairs))
            for seat in range(PLAYERS):
                for n in random.sample([0, 1], 2):
                    table, server = pairs[n]
                    times["refresh"][n].append((await server.time(table.refresh(seat)))[0])
                    times["click"][n].append((await server.time(table.vote(seat)))[0])
    for spec, table in zip(specs, tables, strict=True):
        await check_ballots(spec, [table])
    against = f"{tables[1].events:,} events against {tables[0].events:,}"
    for what, words, limit in (
        ("click", "A click", 1.2),
        ("refresh", "A refresh", 1.2),
        ("first", "The first click after a restart", 3),
    ):
        small, large = map(median, times[what])
        figure = f"{large / small:.2f}x ({ms(large)} against {ms(small)})"
        yield at_most(f"{words}, {against}", figure, large / small, limit)


async def crowd(bench):
    """The bot starts cold, so loading every game is part of the figure."""
    tables = await stage(spec := bench.sqlite(), bench.teams, games := bench.size(1_000))
    await stage(few := bench.sqlite(), bench.teams, 10)
    async with pickaxe(bench.http, few, bench.log) as small, pickaxe(bench.http, spec, bench.log) as large:
        await asyncio.sleep(1)
        before = small.cpu_seconds(), large.cpu_seconds()
        await asyncio.sleep(idle := bench.size(20))
        used = (small.cpu_seconds() - before[0]) / idle, (large.cpu_seconds() - before[1]) / idle
    yield f"Idle processor time, {games:,} games against 10", f"{ms(used[1])} against {ms(used[0])} a second"

    clicks = [table.vote(seat) for table in tables for seat in range(PLAYERS)]
    random.shuffle(clicks)
    async with baseline(bench.http, "stock") as stock:
        stock_rates = [(await _flood(stock, clicks[:games]))[0]]
        async with pickaxe(bench.http, spec, bench.log) as server:
            spent = server.cpu_seconds()
            rate, times = await _flood(server, clicks)
            memory, spent = server.peak_megabytes(), (server.cpu_seconds() - spent) / len(clicks)
        stock_spent = stock.cpu_seconds()
        stock_rates.append((await _flood(stock, clicks[:games]))[0])
        stock_spent = (stock.cpu_seconds() - stock_spent) / games
    await check_ballots(spec, tables)
    ratio, p99 = rate / mean(stock_rates), quantiles(times, n=100)[-1]
    figure = f"{rate:,.0f} a second, {ratio:.1f}x stock's {mean(stock_rates):,.0f}; every vote stored"
    yield f"{len(clicks):,} votes in {games:,} games, 100 at once", figure, "at least 3x", ratio >= 3
    yield (
        "Main-thread processor time a vote, with the posts sent meanwhile",
        f"{ms(spent)}, against stock's {ms(stock_spent)}",
    )
    yield at_most("Their 99th percentile", ms(p99), p99, 1, " s")
    yield at_most("Peak memory", f"{memory:,.0f} MB", memory, 300, " MB")


async def _flood(server, clicks):
    waiting, times = iter(clicks), []

    async def clicker():
        for activity in waiting:
            times.append((await server.time(activity))[0])

    started = time.perf_counter()
    await asyncio.gather(*(clicker() for _ in range(100)))
    return len(clicks) / (time.perf_counter() - started), times


async def updates(bench):
    tables = await stage(spec := bench.sqlite(), bench.teams, bench.size(20))

    async def vote(table, moments):
        await server.time(table.refresh(0))
        bench.teams.calls[table.channel].clear()
        started = time.perf_counter()
        for seat, moment in enumerate(moments):
            await asyncio.sleep(started + moment - time.perf_counter())
            await server.time(table.vote(seat))
        await asyncio.sleep(4)
        calls = bench.teams.calls[table.channel]
        edited = [id for _, method, id in calls if method == "PUT"]
        return edited.count(bench.teams.ballots[table.channel][0]), len(edited), calls[0][0] - started

    async with pickaxe(bench.http, spec, bench.log) as server:
        votes = []
        for table in tables:
            moments = [0, *sorted(random.uniform(0, 2) for _ in range(PLAYERS - 1))]
            votes.append(asyncio.create_task(vote(table, moments)))
            await asyncio.sleep(0.3)
        ballot, every, first = zip(*await asyncio.gather(*votes), strict=True)
    await check_ballots(spec, tables)
    figure = f"{max(every)} at most, of which the ballot {max(ballot)}; {mean(every):.1f} on average"
    yield at_most(
        f"Card updates for 12 votes at random within 2 s, {len(tables)} times", figure, max(every), 3, ""
    )
    yield "From the first vote to its card's update", ms(median(first))
