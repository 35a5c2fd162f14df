"""Which posts a stretch of a log leaves owed, and which of them go first."""

import logging
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from dataclasses import dataclass, replace
from typing import Any

from bot.runtime.codec import Move
from bot.runtime.game_kind import Game
from bot.store.records import SetAside
from cards.post import Post

logger = logging.getLogger(__name__)

_MOST_MOVES = 3_000  # in one round, since each unsent post keeps a state in memory
_LATEST = 2


@dataclass(frozen=True, eq=False)
class Owed:
    post: Post
    since: int  # the first move that asked for it
    n: int  # the last


async def gather(
    game: Game[Any, Any, Any], moves: AsyncGenerator[Move, None], after: int
) -> tuple[int, list[Owed]]:
    """The last move read, and the newest post of each key, in the order that the keys came up."""
    last = after
    owed: dict[str, Owed] = {}
    async with aclosing(moves):
        async for move in moves:
            last = move.n
            try:
                for post in game.posts(move.before, move.events, move.after):
                    _merge(owed, _receipted(post, move), move.n)
            except Exception:
                logger.exception("The posts of move %d of a %s log cannot be listed", move.n, game.kind)
            if last - after == _MOST_MOVES:
                break
    return last, [*owed.values()]


def inherit(owed: list[Owed], aside: Sequence[SetAside]) -> list[Owed]:
    """A post whose key was refused earlier is as much wanted as that one was, unless it is moot."""
    threads = {each.key: each.under for each in aside}
    return [
        replace(each, post=replace(post, update_only=False, under=post.under or threads[post.key]))
        if (post := each.post).key in threads and not post.moot
        else each
        for each in owed
    ]


def triage(owed: list[Owed]) -> tuple[list[Owed], list[Owed]]:
    """For a channel that is far behind: what people must act on now, and what can follow it.

    Of the rest, a fleeting post is no longer worth a new message.
    """
    wanted = sorted((each for each in owed if not each.post.update_only), key=lambda each: each.n)
    fleeting = [each for each in wanted if each.post.fleeting]
    threads = {_thread(each.post) for each in (*wanted[-1:], *fleeting[-1:])}
    here = [each for each in wanted if _thread(each.post) in threads]
    now = {*here[-_LATEST:], *(each for each in here if each.post.fleeting or not each.post.under)}
    later = [
        replace(each, post=replace(each.post, update_only=True)) if each.post.fleeting else each
        for each in owed
        if each not in now
    ]
    return [each for each in owed if each in now], later


def _receipted(post: Post, move: Move) -> Post:
    """The move that opens a game also retires the last one's cards, which keep their own game's receipt."""
    if not (seal := getattr(move.after, "seal", None)):
        return post
    return replace(post, receipt=(move.before.seal if seal.count == 1 and post.update_only else seal).receipt)


def _merge(owed: dict[str, Owed], post: Post, n: int) -> None:
    earlier = owed.get(post.key)
    if post.moot:
        post = replace(post, update_only=True)
    elif earlier and post.update_only:
        post = replace(post, update_only=earlier.post.update_only, under=post.under or earlier.post.under)
    elif earlier and earlier.post.update_only:
        del owed[post.key]  # it takes its place from the move that makes it worth sending
    owed[post.key] = Owed(post, earlier.since if earlier else n, n)


def _thread(post: Post) -> str:
    return post.under or post.key
