"""What an action costs in a game of many things, against one in a game of few. All in processor time."""

import asyncio
import random
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from functools import reduce
from statistics import median
from uuid import uuid4

from aiohttp import web
from msgspec.structs import replace

from bot.app import RUNTIME, build_app
from bot.demo.workspace import BOT
from bot.handlers.nomic import NOMIC
from bot.runtime import Runner, utc_now
from bot.settings import Settings
from bot.store import open_store
from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from engine.nomic.replay.evolve import evolve
from tests.bench.measures import at_most, ms
from tests.bench.servers import pickaxe
from tests.bench.stage import PLAYERS, Table
from tests.support.nomic import Table as EngineTable

FEW, MANY = 10, 1_000
_ROUNDS = 5  # of each action in each game, through the route. The game of few has the things for no more
_RULE = """
things: {item: {start: {Axe: HALF}}, card: {start: {Ace: HALF}}}
counters: {wood: 100, item.wear: 0}
secret: card.name
actions:
  gather: {do: {add: {wood: 1}}}
  craft: {cost: {wood: 1}, do: {create: {item: {name: Saw, owner: player}}}}
  take: {inputs: {pick: {item: pick.owner == none}}, do: {set: {pick.owner: player}}}
  use: {inputs: {pick: {item: pick.owner == player}}, do: {add: {pick.wear: 1}}}
  scrap: {inputs: {pick: {item: pick.owner == player}}, do: {destroy: pick}}
  draw: {do: {random: card.owner == none, among: cards, set: {card.owner: player}}}
  plan: {sealed: plans, do: {add: {wood: 1}}}
modifies: {action: craft, if: count(player.items) > 0, cost: {percent: 50}}
"""
# Each can follow the one before. A thing is picked by its number, as a form does, or typed by its name.
_ACTIONS = {
    "Changing a counter": ("gather", ""),
    "Taking a thing": ("take", "#"),
    "Making a thing, at a modified price": ("craft", ""),
    "Changing a thing that is typed by name": ("use", "Saw"),
    "Destroying a thing": ("scrap", "#"),
    "Drawing a secret card": ("draw", ""),
    "Placing a sealed order": ("plan", ""),
}


def _setting_up(count):
    rule = Change("enact", text="There are things.", mechanics=_RULE.replace("HALF", str(count // 2)))
    return c.Enter(rule, "To measure it.")


def _ratio(what, few, many):
    return at_most(
        what, f"{ms(few)} with {FEW}, and {ms(many)} with {MANY:,}: {many / few:.2f}x", many / few, 2
    )


async def things(bench):
    for what, times in _in_the_engine(bench.size(300)).items():
        yield _ratio(f"{what}, in the engine", median(times[FEW]), median(times[MANY]))
    async for what, work in _through_the_route(bench):
        yield _ratio(f"{what}, through the route", work[FEW], work[MANY])


def _in_the_engine(repeats):
    """Deciding a move, and applying its events."""
    tables = {count: EngineTable(*(f"Player {n:02}" for n in range(PLAYERS))) for count in (FEW, MANY)}
    for count, table in tables.items():
        table.do(table.admin, _setting_up(count))
    starts, times = {n: table.game for n, table in tables.items()}, defaultdict(lambda: defaultdict(list))
    for _ in range(repeats):
        for count, table in random.sample([*tables.items()], 2):
            table.game = starts[count]
            for what, (action, pick) in _ACTIONS.items():
                command = c.Act(action, inputs={"pick": pick.replace("#", "#1")} if pick else {})
                started = time.process_time()
                events = table.asked(table.admin, command)
                table.game = reduce(evolve, events, table.game)
                times[what][count].append(time.process_time() - started)
            _check(table.game, count, 1)
    return times


async def _through_the_route(bench):
    """Each size has a bot of its own, whose work includes updating the cards."""
    specs = {count: bench.sqlite() for count in (FEW, MANY)}
    tables = {count: [Table(bench.teams) for _ in range(bench.size(12))] for count in specs}
    for count, spec in specs.items():
        await _stage(spec, tables[count], count)
    async with AsyncExitStack() as stack:
        servers = {
            n: await stack.enter_async_context(pickaxe(bench.http, specs[n], bench.log)) for n in specs
        }

        async def work(action, pick):
            before = {count: server.cpu_seconds() for count, server in servers.items()}
            for seat in range(_ROUNDS):
                typed = f"@{BOT.name} do {action} {pick.replace('#', f'#{seat + 1}')}"
                for count in random.sample([*servers], 2):
                    for table in tables[count]:
                        await servers[count].time(table.post(seat, typed))
            await asyncio.sleep(4)  # for the last cards to be updated
            return {n: (servers[n].cpu_seconds() - before[n]) / _ROUNDS / len(tables[n]) for n in servers}

        await work("gather", "")  # which warms the games
        for what, typed in _ACTIONS.items():
            yield what, await work(*typed)
    for count, spec in specs.items():
        store = await open_store(spec)
        runner = Runner(store, [NOMIC], clock=utc_now, patience=60)
        for table in tables[count]:
            _check(await runner.state(NOMIC, table.channel), count, _ROUNDS)
        await store.close()


async def _stage(spec, tables, count):
    store = await open_store(spec)
    app = await build_app(Settings.local_mode(), store, paced=False)
    moves = [(0, c.NewGame()), *((seat, c.Join()) for seat in range(PLAYERS)), (0, c.Start())]
    for table in tables:
        for seat, command in (*moves, (0, _setting_up(count))):
            command = replace(command, by=table.people[seat])
            await app[RUNTIME].runner.run(NOMIC, table.place, str(uuid4()), command)
        await app[RUNTIME].settle()
    server = web.AppRunner(app)
    await server.setup()
    await server.cleanup()
    await store.close()


def _check(game, count, rounds):
    """A fast action counts only if it was carried out."""
    kept = game.world.things.values()
    assert len(kept) == count + rounds and not game.faults
    for kind in ("item", "card", "plan"):
        assert sum(bool(thing.owner) for thing in kept if thing.kind == kind) == rounds
    assert sum(thing.values.get("wear", 0) for thing in kept) == rounds
