"""The drand beacon: when its rounds come out, and whether a signature is a round's."""

from datetime import UTC, datetime, timedelta
from functools import lru_cache
from hashlib import sha256

from msgspec import Struct
from py_arkworks_bls12381 import GT, G1Point, G2Point

# The quicknet chain. Its key is pinned here, and never fetched.
CHAIN = "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971"
KEY = (
    "83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c8c4b450b6a0a6c3ac6a5776a2d1064510d1fec75"
    "8c921cc22b0e17e63aaf4bcb5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a"
)
RELAYS = (
    "https://api.drand.sh",
    "https://api2.drand.sh",
    "https://api3.drand.sh",
    "https://drand.cloudflare.com",
)
BEACON = "drand.love"  # the `dice_room` that means the beacon. No rolz.org room may have a dot in its name

_FIRST_ROUND = datetime.fromtimestamp(1692803367, UTC)
_PERIOD = timedelta(seconds=3)
_LEAD = timedelta(seconds=4)  # longer than the runner takes to store a move
_TAG = b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_"


class Round(Struct, frozen=True):
    """A round that has been published."""

    number: int
    signature: str
    test_key: str = ""  # set only if a stand-in signed it
    early: bool = False  # the bot's clock was behind, so it may have been out when it was chosen


def published_at(number: int) -> datetime:
    return _FIRST_ROUND + (number - 1) * _PERIOD


def round_to_await(now: datetime) -> int:
    return (now + _LEAD - _FIRST_ROUND) // _PERIOD + 2


def address(number: int, relay: str = RELAYS[0]) -> str:
    return f"{relay}/{CHAIN}/public/{number}"


def message(number: int) -> G1Point:
    return G1Point.hash_to_curve(sha256(number.to_bytes(8, "big")).digest(), _TAG)


@lru_cache(maxsize=8)  # the rolls of one move share a round
def is_signed(number: int, signature: str, key: str = KEY) -> bool:
    try:
        point = G1Point.from_compressed_bytes(bytes.fromhex(signature))
        signer, signed = G2Point.from_compressed_bytes(bytes.fromhex(key)), message(number)
    except (ValueError, OverflowError):
        return False
    # A second spelling of the same point would give other faces.
    if bytes(point.to_compressed_bytes()).hex() != signature:
        return False
    return GT.pairing_check([signed, -point], [signer, G2Point()])
