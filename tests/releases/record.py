"""Records the games of `games.py` on a release. From this checkout, with the release's in RELEASE:

PYTHONPATH=RELEASE:. python -P -m tests.releases.record RELEASE
"""

import asyncio
import json
import subprocess
import tempfile
from pathlib import Path

import click

import bot
from bot.app import ROUTER
from tests.releases.games import SCRIPTS
from tests.releases.player import Player
from tests.releases.replay import CARDS, HERE, save
from tests.releases.stage import open_stage


def commit_of(checkout):
    """The commit that is checked out there, which must be the code that is running."""
    if Path(bot.__file__).parents[1].resolve() != checkout.resolve():
        raise click.ClickException(f"The bot was imported from {bot.__file__}. Put {checkout} first.")
    return subprocess.check_output(
        ["git", "-C", checkout, "describe", "--always", "--dirty"], text=True
    ).strip()


async def record(release, name, script):
    with tempfile.TemporaryDirectory() as scratch:
        async with open_stage(f"sqlite:{scratch}/games.db", name) as stage:
            player = Player(stage, name)
            await script(player)
            recording = {"seed": name, "moves": player.moves, "exports": await stage.exports()}
            router = stage.team.app[ROUTER]
    save(HERE, f"{release}/{name}", recording)
    save(CARDS, f"{release}/{name}", player.cards)
    known = {"typed": sorted(router.typed), "verbs": sorted(router.clicks)}
    (HERE / release / "commands.json").write_text(json.dumps(known) + "\n")
    click.echo(f"{name}: {len(player.moves)} moves")


@click.command()
@click.argument("checkout", type=click.Path(exists=True, path_type=Path))
@click.argument("names", nargs=-1)
def main(checkout, names):
    """Leaves alone any game that is recorded already."""
    release = commit_of(checkout)
    for name in names or SCRIPTS:
        if not (HERE / release / f"{name}.json.xz").exists():
            asyncio.run(record(release, name, SCRIPTS[name]))


if __name__ == "__main__":
    main()
