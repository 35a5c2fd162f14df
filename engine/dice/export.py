"""A game's dice as they appear in its JSON export. Fields are written in the order declared."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict

from engine.dice.beacon import KEY, address
from engine.dice.ledger import Anchored, ChainName, DiceEvent, Ledger, Rolled, Salted, Source, evolve, receipt
from engine.seal import Ending, SealedMove

PROOF_VERSION = 1


class Anchor(Struct, frozen=True):
    before: int  # the first roll that it affects
    chain: ChainName
    why: Literal["start", "spent", "restored"]
    anchor: str
    length: Annotated[int, Meta(gt=0)]
    successor: str


class Salt(Struct, frozen=True, kw_only=True):
    before: int
    player: str = ""
    contribution: str


class Proof(Struct, frozen=True):
    version: int
    game: str
    count: int
    seal: str
    anchors: list[Anchor]
    salts: list[Salt]


class Beacon(Struct, frozen=True):
    round: int
    key: str
    url: str


class Roll(Struct, frozen=True):
    """Fields that are absent read as empty, so that the audit can name the roll that lacks them."""

    n: int
    player: str = ""
    purpose: str = ""
    action: str = ""
    dice: str = ""
    faces: tuple[int, ...] = ()
    comment: str = ""
    source: Source = "chain"
    step: int = 0
    link: str = ""
    seal: str = ""
    total: int = 0
    receipt: str = ""
    beacon: Beacon | UnsetType = UNSET

    @property
    def round(self) -> int:
        return self.step if self.source == "room" else 0


class Cups(Struct, frozen=True, kw_only=True):
    """What proves one deal's shown cups. Being keyword-only, these fields follow a subclass's own."""

    revealed: dict[str, list[int]]
    deal: int
    commitments: dict[str, str]
    keys: dict[str, str]


class Rolls(Struct, frozen=True, kw_only=True):
    """The keys that end each game's export."""

    rolls: Sequence[Roll]
    dice: Proof
    # An export of the first release has neither.
    seal: Ending | UnsetType = UNSET
    moves: Sequence[SealedMove] | UnsetType = UNSET


def exported(events: Iterable[DiceEvent]) -> Rolls:
    """Takes all of one game's events, in order."""
    ledger = Ledger()
    rolls, anchors, salts = [], [], []
    for event in events:
        match event:
            case Rolled():
                rolls.append(roll_of(event))
            case Anchored():
                anchors.append(anchor_of(ledger, event))
            case Salted():
                salts.append(salt_of(ledger, event))
        ledger = evolve(ledger, event)
    return Rolls(rolls=rolls, dice=proof_of(ledger, anchors, salts))


def roll_of(event: Rolled) -> Roll:
    fields: dict[str, Any] = asdict(event) | {"dice": str(event.dice)}
    key = fields.pop("test_key") or KEY
    fields["beacon"] = Beacon(event.round, key, address(event.round)) if event.round else UNSET
    return Roll(**fields, total=event.total, receipt=receipt(event))


def anchor_of(before: Ledger, event: Anchored) -> Anchor:
    return Anchor(before.rolls + 1, event.chain, event.why, event.anchor, event.length, event.successor)


def salt_of(before: Ledger, event: Salted) -> Salt:
    return Salt(before=before.rolls + 1, player=event.player, contribution=event.contribution)


def proof_of(ledger: Ledger, anchors: list[Anchor], salts: list[Salt]) -> Proof:
    return Proof(PROOF_VERSION, ledger.game, ledger.rolls, ledger.seal, anchors, salts)
