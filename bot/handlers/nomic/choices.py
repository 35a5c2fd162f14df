"""The builder's choices so far, as its buttons carry them."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import msgspec

from engine.basics import Refused
from engine.nomic.authoring.builder.building import Choice

_MOST_CHOICES = 400
_MOST_UNPACKED = 60_000  # bytes
_MOST_PACKED = 1_600  # characters, since each button of a card carries them twice


class Unfinished(NamedTuple):
    """Where someone had got to. It is kept in memory alone, in case they close the dialog."""

    data: Mapping[str, str | int]  # of the button that leads there
    wording: str = ""


def fit_a_card(choices: Sequence[Choice]) -> bool:
    is_short = len(choices) <= _MOST_CHOICES and len(msgspec.json.encode(choices)) <= _MOST_UNPACKED
    return is_short and len(packed(choices)) <= _MOST_PACKED


def packed(choices: Sequence[Choice]) -> str:
    return urlsafe_b64encode(zlib.compress(msgspec.json.encode(choices), 9)).decode()


def unpacked(carried: str) -> list[Choice]:
    try:
        text = zlib.decompressobj().decompress(urlsafe_b64decode(carried[:_MOST_PACKED]), _MOST_UNPACKED)
        return msgspec.json.decode(text or b"[]", type=list[Choice])[:_MOST_CHOICES]
    except (ValueError, zlib.error):
        raise Refused("That button is not one of mine.") from None
