"""What a vote costs with many proposals open, against a vote with one."""

import asyncio
import random
from contextlib import AsyncExitStack
from statistics import median
from uuid import uuid4

from aiohttp import web
from msgspec.structs import replace

from bot.app import RUNTIME, build_app
from bot.handlers.nomic import NOMIC
from bot.runtime import Runner, utc_now
from bot.settings import Settings
from bot.store import open_store
from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from tests.bench.measures import at_most, ms
from tests.bench.servers import pickaxe
from tests.bench.stage import PLAYERS, Table

MANY = 50
_NO_QUOTA = Change("amend", 4, "Propose as much as you like.", mechanics="settings: {open_proposals: none}")
_VOTERS = range(PLAYERS - 1)  # the last would close the vote


async def open_votes(bench):
    """Each size has a bot of its own, so that neither waits while the other's cards are drawn."""
    specs = {count: bench.sqlite() for count in (1, MANY)}
    tables = {count: [Table(bench.teams) for _ in range(bench.size(30))] for count in specs}
    for count, spec in specs.items():
        await _stage(spec, tables[count], count)
    times = {count: [] for count in specs}
    async with AsyncExitStack() as stack:
        servers = {
            n: await stack.enter_async_context(pickaxe(bench.http, specs[n], bench.log)) for n in specs
        }
        for count, server in servers.items():
            for table in tables[count]:
                await server.time(table.refresh(0))  # it comes first in Teams too, and warms the game
        before = {count: server.cpu_seconds() for count, server in servers.items()}
        for game in range(len(tables[1])):
            for seat in _VOTERS:
                for count in random.sample([*servers], 2):
                    times[count].append((await servers[count].time(tables[count][game].vote(seat)))[0])
        await asyncio.sleep(4)  # for the last cards to be updated
        work = {n: (server.cpu_seconds() - before[n]) / len(times[n]) for n, server in servers.items()}
    for count, spec in specs.items():
        await _check_ballots(spec, tables[count])
    one, many = median(times[1]), median(times[MANY])
    yield "A vote with one proposal open", ms(one)
    yield at_most(f"A vote with {MANY} open", f"{ms(many)}, {many / one:.2f}x", many / one, 1.2)
    figure = f"{ms(work[1])} with one, and {ms(work[MANY])} with {MANY}: {work[MANY] / work[1]:.2f}x"
    yield "Processor time for a vote and its share of the cards' updates", figure


async def _stage(spec, tables, count):
    store = await open_store(spec)
    app = await build_app(Settings.local_mode(), store, paced=False)
    runner, publish = app[RUNTIME].runner, app[RUNTIME].runner.on_owed
    for table in tables:
        runner.on_owed = lambda log: None  # one merged round of posts at the end will do
        moves = [(0, c.NewGame("open")), *((seat, c.Join()) for seat in range(PLAYERS)), (0, c.Start())]
        moves.append((0, c.Enter(_NO_QUOTA, "To measure it.")))
        for n in range(count):
            draft = c.Propose(Change("enact", text=f"Proposal {n + 1} is special."))
            moves.append((n % PLAYERS, c.Together((draft, c.OpenVote()))))
        for left, (seat, command) in zip(reversed(range(len(moves))), moves, strict=True):
            runner.on_owed = runner.on_owed if left else publish
            outcome = await runner.run(
                NOMIC, table.place, str(uuid4()), replace(command, by=table.people[seat])
            )
        assert [each.stage for each in outcome.state.undecided] == ["open"] * count
        await app[RUNTIME].settle()
    server = web.AppRunner(app)
    await server.setup()
    await server.cleanup()
    await store.close()


async def _check_ballots(spec, tables):
    """A fast answer counts only if the vote was stored."""
    store = await open_store(spec)
    runner = Runner(store, [NOMIC], clock=utc_now, patience=60)
    for table in tables:
        game = await runner.state(NOMIC, table.channel)
        assert sum(len(each.vote.ballots) for each in game.undecided) == len(_VOTERS)
    await store.close()
