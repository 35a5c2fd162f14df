"""Checks an exported game's rolls and cups from public data alone. The record page's checker mirrors it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from msgspec import Struct

from engine.basics import Refused
from engine.dice.beacon import KEY, is_signed
from engine.dice.export import Anchor, Cups, Roll, Rolls, Salt
from engine.dice.ledger import Anchored, Ask, Ledger, Rolled, Salted, chain_for, evolve, next_roll, receipt
from engine.dice.notation import parse_spec
from engine.dice.proof import beacon_faces, commitment_of, faces_of, link_before, spelt

_HASH_LENGTH = 64
_HEX = frozenset("0123456789abcdef")


class Named(Struct, frozen=True):
    id: str
    name: str


class ExportedGame(Rolls, frozen=True):
    """As much of either game's export as is read before it is rebuilt."""

    rounds: tuple[Cups, ...] = ()
    players: tuple[Named, ...] = ()
    zone: str = "UTC"


@dataclass
class Findings:
    """What held, up to the first fault."""

    proved: int = 0
    from_beacon: int = 0  # of those
    outside: list[Roll] = field(default_factory=list)
    restarts: list[int] = field(default_factory=list)  # rolls that begin a chain nobody had been promised
    cups: int = 0
    fault: str = ""


class _Fault(Exception):
    pass


def audit(game: ExportedGame) -> Findings:
    findings = Findings()
    try:
        for roll in _sound_rolls(game):
            if roll.source == "chain" or roll.round:
                findings.proved += 1
                findings.from_beacon += bool(roll.round)
            else:
                findings.outside.append(roll)
        for _ in _sound_cups(game):
            findings.cups += 1
    except _Fault as fault:
        findings.fault = str(fault)
    findings.restarts = [anchor.before for anchor in game.dice.anchors if anchor.why == "restored"]
    return findings


def late_salts(game: ExportedGame) -> list[int]:
    """The rolls that follow a salt added during play, which the bot never does."""
    first = next((roll.n for roll in game.rolls if chain_for(roll.purpose) == "play"), 0)
    return sorted({salt.before for salt in game.dice.salts if 0 < first < salt.before})


def key_of(roll: Roll) -> str:
    """The key that a roll from the beacon claims. Only `KEY` is the beacon's own."""
    return roll.beacon.key if roll.beacon else KEY


def _sound_rolls(game: ExportedGame) -> Iterator[Roll]:
    proof = game.dice
    due: defaultdict[int, list[Anchor | Salt]] = defaultdict(list)
    for entry in proof.anchors + proof.salts:
        due[entry.before].append(entry)
    ledger = Ledger(game=proof.game)
    for n, roll in enumerate(game.rolls, 1):
        if roll.n != n:
            raise _misplaced(n, roll, game.rolls)
        for entry in due[n]:
            ledger = evolve(ledger, _announced(ledger, entry))
        ledger = evolve(ledger, _checked(ledger, roll))
        yield roll
    if ledger.rolls < proof.count:
        raise _Fault(f"roll {ledger.rolls + 1} is missing: the game made {proof.count}.")
    if ledger.rolls > proof.count:
        raise _Fault(f"roll {proof.count + 1} was added: the game made {proof.count}.")
    if ledger.seal != proof.seal:
        raise _Fault(f"roll {ledger.rolls + 1} is missing: the game's last seal is not its last roll's.")


def _misplaced(n: int, found: Roll, rolls: Sequence[Roll]) -> _Fault:
    if any(roll.n == n for roll in rolls):
        return _Fault(f"roll {n} is out of order: roll {found.n} is in its place.")
    return _Fault(f"roll {n} is missing: roll {found.n} is in its place.")


def _announced(ledger: Ledger, entry: Anchor | Salt) -> Anchored | Salted:
    if isinstance(entry, Salt):
        return Salted("", entry.contribution)
    chain = ledger.chain(entry.chain)
    in_order = {
        "start": not chain.anchor,
        "spent": chain.step == chain.length and entry.anchor == chain.successor,
        "restored": bool(chain.anchor),
    }
    if not in_order[entry.why]:
        raise _Fault(f"roll {entry.before} follows a new anchor that was not the one promised.")
    return Anchored(ledger.game, entry.chain, entry.why, entry.anchor, entry.length, entry.successor)


def _checked(ledger: Ledger, roll: Roll) -> Rolled:
    def changed(how: str) -> _Fault:
        return _Fault(f"roll {roll.n} was changed: {how}.")

    try:
        dice = parse_spec(roll.dice)
    except Refused:
        dice = None
    if not dice or str(dice) != roll.dice or not dice.can_show(roll.faces):
        raise changed("its faces do not fit its dice")
    if roll.source == "chain":
        chain = ledger.chain(chain_for(roll.purpose))
        follows = _is_hash(roll.link) and link_before(roll.link) == chain.link
        if not follows or roll.step != chain.step + 1 or roll.step > chain.length:
            raise changed("its link is not the next one of the chain")
        faces = faces_of(roll.link, ledger.game, roll.step, ledger.salt, dice)
        if faces != roll.faces:
            raise changed(f"it shows {spelt(roll.faces)}, but its link gives {spelt(faces)}")
    elif roll.round:
        if roll.round < ledger.round or not is_signed(roll.round, roll.link, key_of(roll)):
            raise changed("it does not carry the signature of a new round of the beacon")
        faces = beacon_faces(roll.link, ledger.game, roll.round, ledger.next_draw(roll.round), dice)
        if faces != roll.faces:
            raise changed(f"it shows {spelt(roll.faces)}, but its round gives {spelt(faces)}")
    ask = Ask(roll.player, roll.purpose, roll.action, dice, roll.comment)
    rolled = next_roll(ledger, ask, roll.faces, roll.source, roll.step, roll.link)
    if (roll.seal, roll.receipt, roll.total) != (rolled.seal, receipt(rolled), rolled.total):
        raise changed("it no longer matches its receipt")
    return rolled


def _sound_cups(game: ExportedGame) -> Iterator[str]:
    for number, played in enumerate(game.rounds, 1):
        for player, faces in played.revealed.items():
            key = played.keys.get(player, "")
            sealed = _is_hash(key) and commitment_of(key, game.dice.game, played.deal, player, faces)
            if sealed != played.commitments.get(player):
                name = next((each.name for each in game.players if each.id == player), player)
                raise _Fault(f"round {number}: the cup of {name} is not the one committed at the deal.")
            yield player


def _is_hash(text: str) -> bool:
    return len(text) == _HASH_LENGTH and _HEX.issuperset(text)
