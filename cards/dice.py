"""How a roll looks on a card, in either game."""

from cards.elements import Card, Element, aside, buttons, card, faint, opener, rich, runs, text
from engine.dice.beacon import address, published_at
from engine.dice.ledger import Ledger, Rolled, receipt
from engine.dice.notation import Spec, room_line

_UNPROVED = {"room": "rolled in the room", "scribe": "outside roll, entered by the Scribe"}


def working(rolled: Rolled) -> str:
    """The sum as a player would say it: "4", or "2 + 5 − 1 = 6"."""
    plus = rolled.dice.plus
    terms = " + ".join(map(str, rolled.faces)) + (f" {'+' if plus > 0 else '−'} {abs(plus)}" if plus else "")
    return terms if len(rolled.faces) == 1 and not plus else f"{terms} = {rolled.total}"


def provenance(rolled: Rolled) -> str:
    return " · ".join(filter(None, (receipt(rolled), "" if rolled.round else _UNPROVED.get(rolled.source))))


def round_link(number: int) -> list[Element]:
    opens = {"type": "Action.OpenUrl", "url": address(number)}
    return runs(f"drand round {number}", size="Small", color="Accent", selectAction=opens)


def with_receipt(drawn: Card, receipt: str) -> Card:
    """The receipt of the game's seal, which vouches for every move so far."""
    return drawn | {"body": [*drawn["body"], aside(f"Seal {receipt}")]} if receipt else drawn


def roll_line(rolled: Rolled, name: str) -> Element:
    receipt = faint(f"  receipt {provenance(rolled)}")
    if rolled.round:
        receipt += faint(" · ") + round_link(rolled.round) + faint(" (a stand-in's)" * bool(rolled.test_key))
    lead = runs(f"🎲 {name} rolled {rolled.dice}: ")
    return rich(lead, runs(working(rolled), weight="Bolder"), receipt, spacing="Small")


def verify_button(kind: str, rolled: Rolled) -> Element:
    """The receipt lets an old card find its roll once a later game has begun."""
    return opener("Verify", "record.link", kind=kind, roll=rolled.n, receipt=receipt(rolled))


def casual_card(rolled: Rolled, name: str) -> Card:
    return card(
        roll_line(rolled, name),
        text(rolled.comment, italic=True) if rolled.comment else None,
        buttons(verify_button("nomic", rolled)),
        summary=f"{name} rolled {rolled.dice}: {rolled.total}",
    )


def anchor_note(ledger: Ledger) -> Element:
    return aside(f"Every roll can be checked against this anchor, fixed before play: {ledger.anchor}")


def beacon_card(number: int, purpose: str, trouble: str, how: str) -> Card:
    """`how` is set once the round is in."""
    words = how or f"The roll for {purpose} waits for round {number} of the drand beacon."
    if not how and not trouble:
        words += " That round is yet to be published, and play goes on by itself in a few seconds."
    stuck = f"{trouble} The game waits, and takes no other round."
    return card(
        text(f"🎲 {words}"),
        text(stuck, color="Warning") if trouble and not how else None,
        rich(round_link(number), faint(f" · due at {published_at(number):%H:%M:%S} UTC"), spacing="Small"),
        summary=how or "Waiting for the beacon",
    )


def room_request(room: str, dice: Spec, code: str) -> list[Element]:
    return [
        text(f"Paste this line into the rolz.org room “{room}”. The first roll with this code counts."),
        text(room_line(dice, code), fontType="Monospace", size="Large", weight="Bolder"),
    ]
