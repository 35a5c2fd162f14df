"""Ties every button to the channel that its card was drawn for, so a copy can't act on another game.

The mark is no secret and needs no signature: a click without one can do only what a typed command could.
"""

from functools import lru_cache
from hashlib import blake2b

from bot.teams.activity import encode

KEY = "drawnFor"  # cards in channels carry this for good

# In encoded JSON a player's quotation marks are escaped, so only a button's own data can match.
_DATA = b'"data":{"'


@lru_cache(4096)
def mark_of(channel: str) -> str:
    return blake2b(channel.encode(), digest_size=5).hexdigest()


def encode_marked(body: object, channel: str) -> bytes:
    return encode(body).replace(_DATA, _DATA + f'{KEY}":"{mark_of(channel)}","'.encode())
