"""Replays a release's recorded games on today's code.

`RELEASE/GAME.json.xz` holds the moves and the exports that the release gave. Never rewrite one.
`cards/RELEASE/GAME.json.xz` holds what each move should show, and then the Markdown and CSV exports. After
changing those on purpose, record them anew with `python -m tests.releases.replay`. It refuses if a JSON
export differs from the release's, other than by new keys or as `CORRECTED` allows.
"""

import asyncio
import difflib
import json
import lzma
import tempfile
from itertools import islice, zip_longest
from pathlib import Path

from tests.releases.stage import open_stage

HERE = Path(__file__).parent
CARDS = HERE / "cards"
GAMES = sorted(f"{path.parent.name}/{path.name.partition('.')[0]}" for path in HERE.glob("*/*.json.xz"))

# Where a release's result was wrong: the keys of its Nomic export that differ, and why.
CORRECTED = {
    # The log gives the key to a lottery's roll, and says "is now shamed".
    "8c7fe34/cookbook-economy": {"log"},
    # A move brings an absent player back, as the rule says, even if the move is refused. They roll a pool.
    "8c7fe34/cookbook-voting": {"log", "players", "rolls", "dice"},
    # An action that fails is logged as having failed.
    "8c7fe34/typed": {"log"},
}


def load(folder, game):
    return json.loads(lzma.decompress((folder / f"{game}.json.xz").read_bytes()))


def save(folder, game, data):
    path = folder / f"{game}.json.xz"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(lzma.compress(json.dumps(data, ensure_ascii=False).encode()))


def without_new_keys(old, new):
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: without_new_keys(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [*map(without_new_keys, old, new)]
    return new


def require_same(recorded, today, what):
    # As text, since Python holds that true is 1.
    if json.dumps(recorded, sort_keys=True) != json.dumps(today, sort_keys=True):
        lines = difflib.unified_diff(_lines(recorded), _lines(today), "recorded", "today", n=6, lineterm="")
        raise AssertionError(f"{what} differs:\n" + "\n".join(islice(lines, 120)))


def require_same_exports(recorded, today, corrected=()):
    assert recorded.keys() == today.keys()
    for name, export in recorded.items():
        if not isinstance(export, dict):
            continue
        if export.get("nomic"):
            export = export | {"nomic": {k: v for k, v in export["nomic"].items() if k not in corrected}}
        require_same(export, without_new_keys(export, today[name]), name)


def _lines(value):
    text = (
        value if isinstance(value, str) else json.dumps(value, indent=1, sort_keys=True, ensure_ascii=False)
    )
    return text.split("\n")


async def replay(game, scratch, expected=None):
    """Checks the exports, and each move's cards if they are given. Returns today's cards."""
    recording, cards = load(HERE, game), []
    async with open_stage(f"sqlite:{scratch}/games.db", recording["seed"]) as stage:
        for number, move in enumerate(recording["moves"]):
            cards.append(await stage.make(move))
            if expected is not None:
                require_same(expected[number], cards[-1], f"Move {number} of {game}, {move},")
        exports = await stage.exports()
    require_same_exports(recording["exports"], exports, CORRECTED.get(game, ()))
    cards.append({name: text for name, text in exports.items() if isinstance(text, str)})
    for name, text in cards[-1].items() if expected is not None else ():
        require_same(expected[-1][name], text, name)
    return cards


def main():
    for game in GAMES:
        with tempfile.TemporaryDirectory() as scratch:
            cards = asyncio.run(replay(game, scratch))
        changed = sum(old != new for old, new in zip_longest(load(CARDS, game), cards))
        if changed:
            save(CARDS, game, cards)
        print(f"{game}: {changed} of {len(cards)} moves show something else.")


if __name__ == "__main__":
    main()
