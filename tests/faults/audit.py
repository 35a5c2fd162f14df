"""What the store and the channel should hold, worked out from the log alone."""

import json
import re

from click.testing import CliRunner

from bot.cli import main
from bot.handlers.nomic import NOMIC
from bot.runtime.codec import Codec
from bot.teams.activity import decode
from bot.teams.channel_mark import encode_marked
from bot.teams.incoming import read_incoming
from bot.teams.people import People


def command_id(activity):
    return read_incoming(decode(json.dumps(activity).encode()), People(None)).id


async def rows(cluster, room, game=NOMIC, after=0):
    log = cluster.store.log_of(game.kind, room.id)
    tip = await log.tip()
    return [row async for page in log.rows(tip.head, after) for row in page] if tip else []


async def replay(cluster, room, game=NOMIC):
    """Every move from the first, with no snapshot."""
    codec, moves = Codec(game), []
    for row in await rows(cluster, room, game):
        moves.append(codec.play(moves[-1].after if moves else game.initial, row))
    return moves


async def events(cluster, room, kind):
    return [event for move in await replay(cluster, room) for event in move.events if isinstance(event, kind)]


async def spare_cards(cluster, room, game=NOMIC, *, far_behind=False):
    """Checks that the channel shows the last state of every post. Returns how many cards it has besides."""
    last = {}
    for move in await replay(cluster, room, game):
        for post in game.posts(move.before, move.events, move.after):
            if post.key in last or not post.update_only:
                last[post.key] = post
    shown = [_unsealed(message.card) for message in cluster.messages(room) if not message.reply_to]
    for key, post in last.items():
        card = json.loads(encode_marked(post.draw(), room.id))
        if card in shown:
            shown.remove(card)
        else:  # a stale copy of it would be left over, and counted
            excused = post.moot or (far_behind and post.fleeting and key not in [*last][-1:])
            assert excused, f"{room.name} does not show the last state of {key}"
    return len(shown)


def _unsealed(card):
    """A receipt is added as a card is sent, and a newer one is no reason for an update."""
    sealed = re.search(r'"Seal [^"]+"', json.dumps(card["body"][-1]))
    return card | {"body": card["body"][:-1]} if sealed else card


def verify(export, folder, *options):
    (folder / "export.json").write_text(json.dumps(export))
    result = CliRunner().invoke(main, ["verify", str(folder / "export.json"), *options])
    assert result.exit_code == 0, result.output
