"""The values that the kernel plays by. Each default is the fallback for when no rule sets it."""

import re
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine.dice import Spec
from engine.nomic.mechanics import quantities
from engine.nomic.mechanics.document import Node
from engine.nomic.mechanics.limits import LARGEST_NUMBER
from engine.nomic.mechanics.quantities import Share


class Settings(Struct, frozen=True):
    win_points: int = 100
    win_when: str = "at_least"
    impossible_play_wins: bool = False
    points_dice: Spec = Spec(1, 6)
    score_floor: int | None = None
    rule_cap: int | None = None
    turn_order: str = "alphabetical"
    turn_deadline: timedelta | None = None
    turn_expiry: str = "skip"
    vote_pool: Spec | int = 1
    carry_votes: bool = False
    buy_votes: int = 0
    threshold: Share = Share(1, 2, exceeded=True)
    count_by: str = "weight"
    majority_of: str = "cast"
    abstentions: str = "ignored"
    quorum: Share | None = None
    author_vote: str = "own"
    ballot_changes: int = 0
    secret_ballots: bool = False
    min_vote_time: timedelta | None = None
    close_when_agreed: bool = False
    max_vote_time: timedelta | None = None
    vote_expiry: str = "count"
    declaration: str = "admin"
    invitations: bool = False
    judge: str = "previous_player"
    dice_room: str | None = None
    threshold_to_enact: Share | None = None
    threshold_to_amend: Share | None = None
    threshold_to_repeal: Share | None = None
    threshold_to_transmute: Share | None = None
    close_when_decided: bool = False


# No game can be played without these, so their fallbacks are announced and labelled.
ESSENTIAL = {
    "turn_order": "the turn order",
    "points_dice": "the points roll",
    "threshold": "the majority",
    "win_points": "the target score",
}


# The settings that can follow a game counter, each kept to a range in which rules can be adopted (111).
MOVABLE = {
    "win_points": (1, LARGEST_NUMBER),
    "rule_cap": (1, 10_000),
    "vote_pool": (1, 1_000),
    "buy_votes": (0, 1_000_000),
    "ballot_changes": (0, 100),
}


def in_range(setting: str, number: int) -> int:
    least, most = MOVABLE[setting]
    return max(least, min(number, most))


def _or_none(read: Callable[[Node], Any]) -> Callable[[Node], Any]:
    return lambda node: None if node.text().lower() == "none" else read(node)


def _one_of(*words: str) -> Callable[[Node], str]:
    return lambda node: node.word(*words)


def _pool(node: Node) -> Spec | int:
    return quantities.dice(node) if "d" in node.text().lower() else node.number(0, 1_000)


def _room(node: Node) -> str:
    if not re.fullmatch(r"\w[\w -]{0,59}", node.text()):
        node.fail("a room's name is up to 60 letters, digits, spaces and dashes.")
    return node.text()


READERS: dict[str, Callable[[Node], Any]] = {
    "win_points": lambda node: node.number(1),
    "win_when": _one_of("at_least", "exact"),
    "impossible_play_wins": Node.flag,
    "points_dice": quantities.dice,
    "score_floor": _or_none(Node.number),
    "rule_cap": _or_none(lambda node: node.number(0, 10_000)),
    "turn_order": _one_of("alphabetical", "reverse_alphabetical", "joined"),
    "turn_deadline": _or_none(quantities.duration),
    "turn_expiry": _one_of("skip", "away", "nothing"),
    "vote_pool": _pool,
    "carry_votes": Node.flag,
    "buy_votes": lambda node: node.number(0, 1_000_000),
    "threshold": quantities.share,
    "threshold_to_enact": _or_none(quantities.share),
    "threshold_to_amend": _or_none(quantities.share),
    "threshold_to_repeal": _or_none(quantities.share),
    "threshold_to_transmute": _or_none(quantities.share),
    "count_by": _one_of("weight", "heads"),
    "majority_of": _one_of("cast", "entitled"),
    "abstentions": _one_of("ignored", "against", "forbidden"),
    "quorum": _or_none(quantities.share_or_number),
    "author_vote": _one_of("own", "yes", "none"),
    "ballot_changes": lambda node: node.number(0, 100),
    "secret_ballots": Node.flag,
    "min_vote_time": _or_none(quantities.duration),
    "close_when_agreed": Node.flag,
    "close_when_decided": Node.flag,
    "max_vote_time": _or_none(quantities.duration),
    "vote_expiry": _one_of("count", "reject"),
    "declaration": _one_of("admin", "automatic"),
    "invitations": Node.flag,
    "judge": _one_of("previous_player", "admin", "scribe"),
    "dice_room": _or_none(_room),
}


def for_change(kind: str, settings: Settings, sources: dict[str, str]) -> tuple[Settings, dict[str, str]]:
    """The settings, and the rules behind them, with the threshold that this kind of change needs."""
    name = f"threshold_to_{'enact' if kind == 'reinstate' else kind}"
    if share := getattr(settings, name):
        return replace(settings, threshold=share), sources | {"threshold": sources.get(name, "")}
    return settings, sources


def read_settings(node: Node) -> dict[str, Any]:
    return {name: READERS[name](value) for name, value in node.entries(READERS, "setting").items()}
