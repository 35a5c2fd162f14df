"""The arithmetic behind every roll and cup. It is a published format (docs/dice.md) and never changes."""

import hmac
from collections.abc import Iterable
from hashlib import sha256
from itertools import count, islice
from struct import unpack

from engine.dice.notation import Spec

_WORDS = 1 << 16


def framed(*fields: str | int) -> bytes:
    """Fields as netstrings, so that no two lists of fields give the same bytes."""
    encoded = (str(field).encode(errors="replace") for field in fields)
    return b"".join(b"%d:%s," % (len(field), field) for field in encoded)


def digest(*fields: str | int) -> str:
    return sha256(framed(*fields)).hexdigest()


def keyed(key: bytes, *fields: str | int) -> bytes:
    return hmac.digest(key, framed(*fields), "sha256")


def link_before(link: str) -> str:
    return sha256(bytes.fromhex(link)).hexdigest()


def drawn(key: bytes, dice: Spec, *about: str | int) -> tuple[int, ...]:
    """Uniform faces: the 16-bit words that would favour low faces are thrown away."""
    limit = _WORDS - _WORDS % dice.sides
    words = (word for block in count() for word in unpack(">16H", keyed(key, *about, block)))
    return tuple(islice((word % dice.sides + 1 for word in words if word < limit), dice.count))


def faces_of(link: str, game: str, step: int, salt: str, dice: Spec) -> tuple[int, ...]:
    return drawn(bytes.fromhex(link), dice, "roll", game, step, salt, str(dice))


def beacon_faces(signature: str, game: str, number: int, draw: int, dice: Spec) -> tuple[int, ...]:
    """`draw` counts the rolls that this round has served, this one included."""
    return drawn(sha256(bytes.fromhex(signature)).digest(), dice, "beacon", game, number, draw, str(dice))


def salted(salt: str, contribution: str) -> str:
    return digest("salt", salt, contribution)


def commitment_of(key: str, game: str, deal: int, player: str, faces: Iterable[int]) -> str:
    """Keyed, because a plain hash of one of 7,776 cups would be looked up in an instant."""
    return keyed(bytes.fromhex(key), "cup", game, deal, player, spelt(sorted(faces))).hex()


def spelt(faces: Iterable[int]) -> str:
    return " ".join(map(str, faces))
