"""Keeps a store as this release writes it: `python -m tests.faults.make_fixtures`.

It plays both games through the route, to their ends and then into the middle of others. Give a new kind of
event a line here.
"""

import asyncio
import json
import shutil
import sqlite3
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import click
from msgspec import inspect

from bot.handlers.andys import ANDYS
from bot.handlers.nomic import NOMIC
from tests.support.team import open_team

FIXTURES = Path(__file__).with_name("fixtures")

_MECHANICS = """{settings: {turn_deadline: 20 days}, counters: {gold: 0}, actions: {
  gift: {approval: scribe, do: [{add: {gold: 1}}]},
  save: {do: [{after: 1 hour, add: {gold: 2}}, {announce: Saved.}]},
  cheer: {do: [{weight: {plus: 1}}]},
  hide: {do: [{order: back}]},
  pass: {instead_of: proposal, do: [{add: {gold: 1}}]},
  slip: {do: [{add: {gold: 1 / (player.gold - player.gold)}}]}},
  triggers: [{when: daily, at: "09:00", for: true, add: {gold: 1}}]}"""

# "Turn" is whoever's turn it is, and "Clock" lets so many hours pass.
NOMIC_SCRIPT = [
    "Ana: new game",
    "Ana Ben Cy Zoe Jacob: join",
    "Jacob: forfeit confirm",
    "Ana: scribe @Ben",
    "Ana: dendy @Scott Dendy",
    "Ana: reading farms every",
    "Ana: timezone Europe/London",
    "Cy: salt pepper",
    "Ana: start",
    "Ana: invite @Dee She argues well.",
    "Ana Ben Cy Zoe: invite yes",
    "Dee: accept",
    "Ana: propose Gold is “money” ⛏, <at>and</at> {{DATE()}} is text.",
    f"Ana: mechanics {_MECHANICS}",
    "Ana: open vote in 1 hour",
    "Clock: 2",
    "Ben: vote no",
    "Ana: edit Gold is money ⛏.",
    "Clock: 24",
    "Ana Ben Cy Dee Zoe: vote yes",
    "Ana: declare",
    "Cy: gift",
    "Ben: approve",
    "Cy: save",
    "Cy: cheer",
    "Cy: /nick Cyclone",
    "Zoe: #3d6+1 #for luck",
    "Clock: 30",
    "Ana: dunk",
    "Ben: invite @Jacob He asked.",
    "Ana Ben Cy Dee Zoe: invite yes",
    "Jacob: decline",
    "Ben: adjust @Cy +9 A prize.",
    "Ben: repeal 215",
    "Ben: withdraw",
    "Ben: transmute 215",
    "Ben: open vote",
    "Dee: dispute Is this in order?",
    "Ana: judge It is.",
    "Ben: correct 217 Gold is money.",
    "Ana: away @Zoe",
    "Ana Ben Dee: vote no",
    "Cy: vote no 0 buy 2",
    "Ben: roll",
    "Ana: declare always",
    "Cy: repeal 204",
    "Cy: open vote",
    "Ana Ben Cy Dee: vote yes",
    "Cy: roll",
    "Ben: posted @Scott Dendy",
    "Dee: slip",
    "Ana: hide",
    "Dee: pass",
    "Clock: 500",
    "Ben: adjust @Dee +150 A windfall.",
    "Ana: new game",
    "Ana Ben: join",
    "Ana: dice room club",
    "Ana: start",
    "Clock: 25",
    "Ana: outside roll 3 4",
    "Ana: end game confirm",
    "Ana: new game",
    "Ana Ben Cy: join",
    "Ana: start",
    "Ana: amend 207 Fifty points win.",
    "Ana: open vote",
    "Ana: vote yes",
]
ANDYS_SCRIPT = [
    "Ana: andy new weighted Lunch",
    "Ben Cy Zoe: andy join",
    "Zoe: andy leave",
    "Ben: andy parameter Within a mile",
    "Cy: andy agree",
    "Cy: andy parameter No soup",
    "Ana Ben: andy disagree 2",
    "Ana: andy sitches",
    "Ana: sitch Pho",
    "Ben: sitch Tacos",
    "Cy: andy challenge @Ana",
    "Ben: andy reject",
    "Ana: sitch Soup",
    "Cy: sitch Pizza",
    "Ana Cy: buyte @Ben",
    "Ben Cy: buyte @Ana",
    "Ana: buyte @Cy",
    "Ben: nut @Cy",
    "Ana: andy start",
    "Ana: andy deal",
    "Ana: andy host @Ben",
    "Ana: andy table",
    "Clock: 30",
    "Turn: bid 1 2",
    "Turn: andy",
    "Turn: recount",
    "Ben: andy end",
    "Ana: andy new",
    "Ben Cy Dee Zoe Jacob Eli: andy join",  # seven dice are sure to tie
    "Ana: andy set ties judgment",
    "Ana: andy start",
    "Ana: andy roll off",
    "Ana: andy end",
    "Ana: andy new",
    "Ben: andy join",
    "Ana: andy start",
    "Ana: andy deal",
    "Ben: andy leave",
    "Ana: andy new",
    "Ben Cy: andy join",
    "Ana: andy start",
    "Ana: andy deal",
    "Turn: bid 15 6",
    "Turn: andy",
    "Turn: andy reveal",
    "Turn: bid 1 5",
]
# What every later release must then be able to do, each in one move.
NEXT_MOVES = [["nomic", "Ben", "vote no"], ["nomic", "Cy", "#2d6"], ["andys", "Turn", "andy"]]


async def play(team, kind, who, text):
    """Makes one move, which must be stored."""
    if who == "Turn":
        who = team.workspace.member((await team.export())[kind]["current"])
    log = team.store.log_of(kind, team.general.id)
    before = await log.tip()
    reply = await team.say(who, text)
    assert (await log.tip()).head.moves > (before.head.moves if before else 0), f"{who}: {text}: {reply}"


class _Kinds(set):
    def add(self, at, events, state):
        self.update(type(event) for event in events)


async def make(folder):
    """Returns the kinds of event that the fixture lacks."""
    with tempfile.TemporaryDirectory() as scratch:
        async with open_team(f"sqlite:{scratch}/games.db") as team:
            team.dice, missing = None, []
            for game, script in ((NOMIC, NOMIC_SCRIPT), (ANDYS, ANDYS_SCRIPT)):
                for line in script:
                    names, _, text = line.partition(": ")
                    for who in names.split():
                        await (
                            team.wait(hours=int(text)) if who == "Clock" else play(team, game.kind, who, text)
                        )
                made = await team.services.runner.fold(game, team.general.id, _Kinds)
                missing += [t.cls.__name__ for t in inspect.type_info(game.events).types if t.cls not in made]
            facts = {
                "channel": team.general.id,
                "people": [vars(member) for member in team.workspace.members],
                "now": team.now.isoformat(),
                "next": NEXT_MOVES,
                "export": await team.export(),
            }
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        with closing(sqlite3.connect(f"{scratch}/games.db")) as database:
            database.execute("VACUUM INTO ?", (str(folder / "games.db"),))
    (folder / "facts.json").write_text(json.dumps(facts, ensure_ascii=False) + "\n", encoding="utf-8")
    return missing


@click.command()
@click.option(
    "--replace", is_flag=True, help="Replace this version's fixture. Never do so once it is released."
)
def main(replace):
    folder = FIXTURES / version("nomic-pickaxe")
    if folder.exists() and not replace:
        raise click.ClickException(
            f"{folder} exists. Raise the version, or add --replace if it is unreleased."
        )
    missing = asyncio.run(make(folder))
    click.echo(f"Wrote {folder}. Events not in it: {', '.join(missing) or 'none'}.")


if __name__ == "__main__":
    main()
