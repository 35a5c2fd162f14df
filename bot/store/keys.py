"""Where things are in a table. Stored games depend on every detail here.

A log shares its partition with its marks on the agenda, so that one atomic write holds a move and the work
that it leaves. There are few partitions, so that finding that work takes few queries.
"""

from datetime import UTC, datetime, timedelta
from functools import lru_cache
from hashlib import sha256

PARTITIONS = ("p0", "p1", "p2", "p3")
HEADS, NOTES, AGENDA = "head.", "note.", "agenda."
CURSOR, POSTS, HISTORY, PARTS = "cursor", "post.", "history.", "part."

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def digest(text: str) -> str:
    """Teams' ids hold characters that Azure's keys may not."""
    return sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:32]


@lru_cache(maxsize=4096)
def log_name(kind: str, channel: str) -> str:
    return f"{kind}-{digest(channel)}"


def kind_of(log: str) -> str:
    return log.rpartition("-")[0]


def partition_of(name: str) -> str:
    """For anything that ends in a digest."""
    return PARTITIONS[int(name[-1], 16) % len(PARTITIONS)]


def moment(at: datetime | None) -> str:
    """Sorts by time. No time sorts first, and marks posts that are owed."""
    return f"{max(1, (at - _EPOCH) // timedelta(milliseconds=1)) if at else 0:015}"


def mark(log: str, at: datetime | None = None) -> str:
    return f"{AGENDA}{moment(at)}.{log}"


def body(log: str, life: str = "") -> str:
    """The start of every key of one life of a log, or of all its lives."""
    return f"log.{log}.{life}." if life else f"log.{log}."


def row(n: int) -> str:
    return f"row.{n:010}"


def snapshot(n: int) -> str:
    """Newest first, since a scan only goes forwards."""
    return f"snapshot.{9_999_999_999 - n:010}"


def team(kind: str, team_id: str) -> str:
    return f"team.{log_name(kind, team_id)}"
