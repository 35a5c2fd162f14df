"""Inputs that once held the whole bot up, each at two sizes. Even growth is a ratio of at most 10."""

import asyncio
import random
import zipfile
from statistics import median

from bot.demo.workspace import BOT
from bot.handlers.nomic import NOMIC
from bot.runtime import Runner, utc_now
from bot.store import opened
from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from tests.bench.history import CROWD
from tests.bench.measures import at_most, ms
from tests.bench.servers import capped, pickaxe
from tests.bench.stage import Table, stage
from tests.support.long_game import AMENDED, BEHIND, LongGame

MOST_SECONDS = 300
_EVEN = 12  # ten, and room for noise
_POSTS = {
    "tags that never close": lambda size: "<a " * (size // 3),
    "`correct` and blank lines": lambda size: "correct 201" + "\n" * size + "x",
    "`propose` and spaces": lambda size: "propose x" + " " * size + "x",
    "`import roster` and accents": lambda size: "import roster a" + "\u0301\u0323" * (size // 4),
    "`vote` and emphasis marks": lambda size: "vote " + "*_~" * (size // 3),
}


async def growth(bench):
    for measure in (_posts, _empty_runs, _plain_rules):
        async with asyncio.timeout(MOST_SECONDS):
            async for row in measure(bench):
                yield row


def _row(what, small, large):
    return at_most(what, f"{large / small:.1f}x ({ms(large)} against {ms(small)})", large / small, _EVEN)


async def _posts(bench):
    """From someone who is not playing. The figure is the bot's processor time."""
    (table,) = await stage(spec := bench.sqlite(), bench.teams, 1)
    async with pickaxe(bench.http, spec, bench.log) as server:
        for what, typed in _POSTS.items():
            times = {9_000: [], 90_000: []}
            for size in [*times] * 5:
                table.players.append(table.workspace.add_member(f"Onlooker {len(table.players)}"))
                post = table.post(-1, f"@{BOT.name} {typed(size)}")
                if "tags" in what:  # the HTML of a post, which the demo would have escaped
                    post["attachments"] = [{"contentType": "text/html", "content": typed(size)}]
                before = server.cpu_seconds()
                await server.time(post)
                times[size].append(server.cpu_seconds() - before)
            yield _row(f"A post of {what}, 90 KB against 9", *map(median, times.values()))


async def _empty_runs(bench):
    """The larger is the size of a 27 KB file."""
    ran = {}
    for runs in (300_000, 3_000_000):
        with zipfile.ZipFile(path := bench.folder / "empty.docx", "w", zipfile.ZIP_DEFLATED) as file:
            body = f"<w:body><w:p>{'<w:r/>' * runs}</w:p></w:body>"
            file.writestr("word/document.xml", f'<w:document xmlns:w="w">{body}</w:document>')
        ran[runs] = await capped("-m", "bot", "rules", "check", path, refused=True)
    small, large = ran.values()
    assert "at most 500,000 tags" in large.output, large.output
    yield _row(
        "`pickaxe rules check` on a .docx of empty runs, 3,000,000 against 300,000",
        small.seconds,
        large.seconds,
    )
    yield at_most(
        "Its peak memory, refusing the larger", f"{large.megabytes:,.0f} MB", large.megabytes, 300, " MB"
    )


async def _plain_rules(bench):
    """Every rule must pay everyone but the leader, at every roll."""
    games, times = {}, {10: [], 100: []}
    async with opened(bench.sqlite(), create=True) as store:
        runner = Runner(store, [NOMIC], clock=utc_now, patience=60)
        for rules in times:
            table = Table(bench.teams, CROWD)
            game = games[rules] = LongGame(runner, table.place, table.people)
            await game.begin([(f"Everyone behind the leader gains 1 ({n}).", BEHIND) for n in range(rules)])
            await game.do(game.admin, c.Adjust(game.admin.id, "points", "=50000", "So that the leader stays"))
        for rules in random.sample([*times] * 9, 18):
            game, last = games[rules], [*games[rules].people][-1]
            await game.up_to_the_roll(Change("amend", AMENDED, "Hats."), adopted=False)
            before, started = game.game.players[last].points, asyncio.get_running_loop().time()
            await game.do(game.player, c.Roll())
            times[rules].append(asyncio.get_running_loop().time() - started)
            assert game.game.players[last].points == before + rules
    what = f"A roll after which each of 100 rules pays {CROWD - 1} players, against 10 rules"
    yield _row(what, *map(median, times.values()))
