"""The public side of a game's dice: what was promised, and what has been rolled."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.basics import Event, Refused
from engine.dice.beacon import Round
from engine.dice.notation import Spec
from engine.dice.proof import beacon_faces, digest, salted, spelt
from engine.words import count

ChainName = Literal["play", "casual"]
Source = Literal["chain", "room", "scribe"]

RECEIPT_LENGTH = 10


class Ask(Struct, frozen=True):
    player: str
    purpose: str
    action: str  # the one thing the roll is for, like "turn 3 pool"
    dice: Spec
    comment: str = ""


class Anchored(Event, frozen=True):
    game: str
    chain: ChainName
    why: Literal["start", "spent", "restored"]
    anchor: str
    length: int
    successor: str  # the next chain's anchor, promised now so that it can't be picked to suit the salt


class Salted(Event, frozen=True):
    player: str
    contribution: str  # a hash


class Rolled(Event, frozen=True):
    n: int
    player: str
    purpose: str
    action: str
    dice: Spec
    faces: tuple[int, ...]
    comment: str = ""
    source: Source = "chain"
    # Which link of its chain, or the beacon's round and its signature. Other outside rolls have neither.
    step: int = 0
    link: str = ""
    seal: str = ""
    test_key: str = ""  # of a stand-in for the beacon

    @property
    def round(self) -> int:
        return self.step if self.source == "room" else 0

    @property
    def total(self) -> int:
        return sum(self.faces) + self.dice.plus


DiceEvent = Anchored | Salted | Rolled


class Chain(Struct, frozen=True):
    generation: int = 0
    anchor: str = ""
    successor: str = ""
    length: int = 0
    step: int = 0
    link: str = ""  # the last one revealed, or the anchor


class Ledger(Struct, frozen=True):
    game: str = ""
    salt: str = ""
    rolls: int = 0
    seal: str = ""
    play: Chain = Chain()
    casual: Chain = Chain()
    round: int = 0  # the last of the beacon's to be used
    draws: int = 0  # how many rolls it has served

    @property
    def anchor(self) -> str:
        return self.play.anchor

    @property
    def receipt(self) -> str:
        """The last roll's, which vouches for all before it."""
        return _receipt(self.rolls, self.seal) if self.rolls else ""

    def next_draw(self, number: int) -> int:
        return self.draws + 1 if number == self.round else 1

    def chain(self, name: ChainName) -> Chain:
        return self.casual if name == "casual" else self.play


def chain_for(purpose: str) -> ChainName:
    """Casual rolls have a chain of their own, so that nobody can use them to skip a bad roll."""
    return "casual" if purpose == "casual" else "play"


def evolve(ledger: Ledger, event: DiceEvent) -> Ledger:
    match event:
        case Anchored():
            generation = ledger.chain(event.chain).generation + 1
            chain = Chain(generation, event.anchor, event.successor, event.length, link=event.anchor)
            return replace(ledger, game=event.game, **{event.chain: chain})
        case Salted():
            return replace(ledger, salt=salted(ledger.salt, event.contribution))
        case Rolled(source="chain"):
            name = chain_for(event.purpose)
            chain = replace(ledger.chain(name), step=event.step, link=event.link)
            return replace(ledger, rolls=event.n, seal=event.seal, **{name: chain})
        case Rolled(round=number) if number:
            return replace(
                ledger, rolls=event.n, seal=event.seal, round=number, draws=ledger.next_draw(number)
            )
        case Rolled():
            return replace(ledger, rolls=event.n, seal=event.seal)


def contribute(player: str, contribution: str) -> DiceEvent:
    return Salted(player, digest("contribution", contribution))


def next_roll(
    ledger: Ledger, ask: Ask, faces: tuple[int, ...], source: Source, step: int = 0, link: str = ""
) -> Rolled:
    """Numbers and seals a roll. The seal binds it to its player and action, and to every roll before it."""
    n = ledger.rolls + 1
    before = (ledger.seal, ledger.game, ledger.salt)
    asked = (ask.player, ask.purpose, ask.action, str(ask.dice), ask.comment)
    seal = digest("seal", *before, n, *asked, spelt(faces), source, step, link)
    return Rolled(
        n, ask.player, ask.purpose, ask.action, ask.dice, faces, ask.comment, source, step, link, seal
    )


def outside_roll(
    ledger: Ledger, ask: Ask, faces: tuple[int, ...], source: Literal["room", "scribe"]
) -> Rolled:
    dice = ask.dice
    if not dice.can_show(faces):
        raise Refused(f"{dice} needs {count(dice.count, 'number')} from 1 to {dice.sides:,}.")
    return next_roll(ledger, ask, tuple(faces), source)


def beacon_roll(ledger: Ledger, ask: Ask, heard: Round) -> Rolled:
    """Its source is "room", which every reader of an export knows as a roll made outside the bot."""
    faces = beacon_faces(heard.signature, ledger.game, heard.number, ledger.next_draw(heard.number), ask.dice)
    return replace(
        next_roll(ledger, ask, faces, "room", heard.number, heard.signature), test_key=heard.test_key
    )


def receipt(rolled: Rolled) -> str:
    return _receipt(rolled.n, rolled.seal)


def _receipt(n: int, seal: str) -> str:
    return f"{n}-{seal[:RECEIPT_LENGTH]}"


def describe(event: DiceEvent) -> str:
    if isinstance(event, Salted):
        return f"A player's contribution ({event.contribution[:RECEIPT_LENGTH]}) was mixed into the dice."
    if isinstance(event, Rolled):
        return ""
    rolls = "casual rolls" if event.chain == "casual" else "the game's rolls"
    return {
        "start": f"The anchor for {rolls} is {event.anchor}.",
        "spent": f"The chain for {rolls} was used up. As promised, the next anchor is {event.anchor}.",
        "restored": (
            f"The bot's dice secret changed, as it does when a backup is restored, so {rolls} start "
            f"a new chain. Its anchor is {event.anchor}."
        ),
    }[event.why]
