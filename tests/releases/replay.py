"""Replays a release's recorded games on today's code.

`RELEASE/GAME.json.xz` holds the moves and the exports that the release gave. Never rewrite one.
`cards/RELEASE/GAME.json.xz` holds what each move should show. After changing cards on purpose, record them
anew with `python -m tests.releases.replay`, which refuses if an export has changed.
"""

import asyncio
import difflib
import json
import lzma
import tempfile
from itertools import islice
from pathlib import Path

from tests.releases.stage import open_stage

HERE = Path(__file__).parent
CARDS = HERE / "cards"
GAMES = sorted(f"{path.parent.name}/{path.name.partition('.')[0]}" for path in HERE.glob("*/*.json.xz"))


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


def require_same_exports(recorded, today):
    assert recorded.keys() == today.keys()
    for name, export in recorded.items():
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
        require_same_exports(recording["exports"], await stage.exports())
    return cards


def main():
    for game in GAMES:
        with tempfile.TemporaryDirectory() as scratch:
            cards = asyncio.run(replay(game, scratch))
        changed = sum(old != new for old, new in zip(load(CARDS, game), cards, strict=True))
        if changed:
            save(CARDS, game, cards)
        print(f"{game}: {changed} of {len(cards)} moves show something else.")


if __name__ == "__main__":
    main()
