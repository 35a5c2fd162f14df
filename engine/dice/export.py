"""A game's dice as they appear in its JSON export."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import asdict

from engine.dice.ledger import Anchored, DiceEvent, Ledger, Rolled, Salted, evolve, receipt

PROOF_VERSION = 1


def exported(events: Iterable[DiceEvent]) -> dict[str, Any]:
    """Takes all of one game's events, in order. `before` is the first roll that an anchor or salt affects."""
    ledger = Ledger()
    rolls: list[dict[str, Any]] = []
    anchors: list[dict[str, Any]] = []
    salts: list[dict[str, Any]] = []
    for event in events:
        match event:
            case Rolled():
                shown = {"dice": str(event.dice), "faces": [*event.faces], "total": event.total}
                rolls.append(asdict(event) | shown | {"receipt": receipt(event)})
            case Anchored():
                anchor = {"before": ledger.rolls + 1} | asdict(event)
                del anchor["game"]
                anchors.append(anchor)
            case Salted():
                salts.append({"before": ledger.rolls + 1} | asdict(event))
        ledger = evolve(ledger, event)
    totals = {"version": PROOF_VERSION, "game": ledger.game, "count": ledger.rolls, "seal": ledger.seal}
    return {"rolls": rolls, "dice": totals | {"anchors": anchors, "salts": salts}}
