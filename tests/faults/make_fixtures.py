"""Keeps a store as this release writes it: `python -m tests.faults.make_fixtures`.

It plays both games through the route, to their ends and then into the middle of others, and notes how those
play on. Give a new kind of event a line here or in `mid_move.py`. To have an earlier commit write the store:

    PYTHONPATH=CHECKOUT:. python -P tests/faults/make_fixtures.py --checkout CHECKOUT
"""

import asyncio
import json
import shutil
import sqlite3
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlsplit

import click

from bot.demo.reading import opens_dialog
from tests.faults.mid_move import LEFT, NEXT, TIMED
from tests.releases.player import Player, verb_of
from tests.releases.record import commit_of
from tests.releases.replay import save
from tests.releases.stage import open_stage, shown
from tests.support.controls import buttons_of
from tests.support.record import record_address
from tests.support.screens import Surface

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
    "Omar: #1d6 #from the sidelines",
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


async def outcome_of(stage, move):
    """What a move comes to, however cards look: its sort of answer, and the games that it can reach."""
    channels = {move.get("in"), *(TIMED if "hours" in move else ())} - {None}
    return {
        "answer": stage.answer and stage.answer.kind,
        "exports": {name: await stage.team.export(name) for name in sorted(channels)},
    }


class _Watched(Player):
    outcomes = None  # a list, once the store is copied

    async def make(self, **move):
        before = await self._moves_stored()
        await super().make(**move)
        if self.outcomes is not None:
            self.outcomes.append(await outcome_of(self.stage, self.moves[-1]))
        elif "say" in move and not move["say"].startswith("import"):
            reply = self.team.last_reply
            assert not reply or await self._moves_stored() > before, f"{self.moves[-1]}: {reply.text}"

    async def _moves_stored(self):
        return sum([(await log.tip()).head.moves for log in await self.team.store.logs()])


async def _play_on(player):
    """Opens each kind of dialog and view that the posted cards offer, and then finishes the moves."""
    player.moves, player.outcomes, player.channel = [], [], None
    await player.make(who="Ana", install=True)  # tells every game where Teams is
    offered = {}
    for message in player.team.messages:
        if message.card and message.room.name in LEFT:
            refresh = [message.card["refresh"]["action"]] if "refresh" in message.card else []
            for button in [*filter(opens_dialog, buttons_of(message.card)), *refresh]:
                offered[verb_of(button)] = message, button
    for message, button in offered.values():
        player.channel = message.room.name
        await player.press("Ana", Surface(message, {}), button, {})
    for player.channel, script in NEXT:
        await player.follow(script)
    return {"moves": player.moves, "outcomes": player.outcomes}


async def make(folder):
    with tempfile.TemporaryDirectory() as scratch:
        async with open_stage(f"sqlite:{scratch}/games.db") as stage:
            team, player = stage.team, _Watched(stage, 0)
            for kind, script in (("nomic", NOMIC_SCRIPT), ("andys", ANDYS_SCRIPT)):
                for line in script:
                    names, _, text = line.partition(": ")
                    for who in names.split():
                        await (team.wait(hours=int(text)) if who == "Clock" else play(team, kind, who, text))
            player.cast = ["Ana", "Ben", "Cy"]
            for player.channel, script in LEFT.items():
                await player.follow(script)
            left = {
                "link": urlsplit(await record_address(team, channel="Delays")).path,
                "exports": {name: await team.export(name) for name in LEFT},
                "messages": [
                    shown(m) | {"by": m.author.name, "for": m.only_for and m.only_for.name}
                    for m in team.workspace.messages.values()
                ],
            }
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
            await team.restart()
            save(folder, "mid-move", left | await _play_on(player))
    (folder / "facts.json").write_text(json.dumps(facts, ensure_ascii=False) + "\n", encoding="utf-8")


@click.command()
@click.option(
    "--replace", is_flag=True, help="Replace this version's fixture. Never do so once it is released."
)
@click.option(
    "--checkout", type=click.Path(exists=True, path_type=Path), help="Name the fixture for this commit."
)
def main(replace, checkout):
    folder = FIXTURES / (commit_of(checkout) if checkout else version("nomic-pickaxe"))
    if folder.exists() and not replace:
        raise click.ClickException(
            f"{folder} exists. Raise the version, or add --replace if it is unreleased."
        )
    asyncio.run(make(folder))
    click.echo(f"Wrote {folder}.")


if __name__ == "__main__":
    main()
