"""The benchmark: `python -m tests.bench [MEASURE ...]`. It prints a Markdown table, and needs Linux."""

import asyncio
import os
import platform
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

import aiohttp
import click

from tests.bench import growth, history, measures, open_votes, things
from tests.bench.stage import Teams, open_teams

_ALL = measures.click, measures.azure, measures.long_game, measures.crowd, measures.updates
MEASURES = {
    measure.__name__: measure
    for measure in (
        *_ALL,
        history.history,
        history.rulebook,
        growth.growth,
        open_votes.open_votes,
        things.things,
    )
}


@dataclass
class Bench:
    http: aiohttp.ClientSession
    teams: Teams
    folder: Path
    scale: float

    @property
    def log(self):
        return self.folder / "bot.log"

    def sqlite(self):
        return f"sqlite:{self.folder / uuid4().hex}.db"

    def size(self, full):
        return max(2, round(full * self.scale))


async def run(names, scale):
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    machine = f"{os.cpu_count()} cores of {processor[1] if processor else platform.machine()}"
    print(f"{machine}, Python {platform.python_version()}, load {os.getloadavg()[0]:.1f} at the start\n")
    print("| Measure | Figure | Target |\n|---|---|---|")
    # Not the system's temporary folder, which may be in memory and so make a durable write look free.
    Path("build").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir="build") as folder:
        connector = aiohttp.TCPConnector(limit=0)
        async with aiohttp.ClientSession(connector=connector) as http, open_teams() as teams:
            bench = Bench(http, teams, Path(folder).absolute(), scale)
            for name in names:
                async for what, figure, *target in MEASURES[name](bench):
                    verdict = f"{target[0]}: {'met' if target[1] else '**missed**'}" if target else ""
                    print(f"| {what} | {figure} | {verdict} |", flush=True)


@click.command()
@click.argument("names", nargs=-1, type=click.Choice([*MEASURES]))
@click.option("--scale", default=1.0, help="A share of the full size, for a quick look.")
def main(names, scale):
    asyncio.run(run(names or MEASURES, scale))


if __name__ == "__main__":
    main()
