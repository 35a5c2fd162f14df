"""Where faces come from: the one part of the dice that knows a secret."""

from functools import cached_property, lru_cache
from hashlib import sha256
from typing import Literal, Protocol

from msgspec import Struct

from engine.dice.ledger import Anchored, Ask, ChainName, DiceEvent, Ledger, chain_for, evolve, next_roll
from engine.dice.notation import Spec
from engine.dice.proof import commitment_of, drawn, faces_of, keyed, link_before

CHAIN_LENGTH = 1024

_STRIDE = 32
_LINK_BYTES = 32
_CODE_LETTERS = "BCFGHJKLMNPQRSTVWXZ"  # no digits, vowels or D: a code is never dice and never a word
_CODE = Spec(10, len(_CODE_LETTERS))


class Cup(Struct, frozen=True):
    faces: tuple[int, ...]  # lowest first
    key: str  # as secret as the faces, until the cup is shown
    commitment: str


class Dice(Protocol):
    def start(self, number: int) -> list[DiceEvent]:
        """The anchors for the log's `number`-th game, to be evolved onto an empty ledger."""

    def roll(self, ledger: Ledger, ask: Ask) -> list[DiceEvent]:
        """Any renewal, and last the roll."""

    def deal(self, ledger: Ledger, deal: int, player: str, count: int) -> Cup: ...

    def code(self, ledger: Ledger, about: str) -> str:
        """An unguessable tag for a roll in a room."""


class ChainDice:
    """Everything is derived from the secret and the ledger, so asking twice gives the same answer."""

    def __init__(self, secret: bytes, log: str, length: int = CHAIN_LENGTH) -> None:
        self._secret, self._log, self._length = secret, log, length

    @cached_property  # most moves roll nothing
    def _key(self) -> bytes:
        return keyed(self._secret, "log", self._log)

    def start(self, number: int) -> list[DiceEvent]:
        ledger = Ledger(game=self._game(number))
        return [self._anchored(ledger, "play", "start"), self._anchored(ledger, "casual", "start")]

    def roll(self, ledger: Ledger, ask: Ask) -> list[DiceEvent]:
        name = chain_for(ask.purpose)
        chain = ledger.chain(name)
        if chain.step < chain.length:
            step = chain.step + 1
            link = self._link(ledger.game, name, chain.generation, chain.length - step)
            if link_before(link) == chain.link:
                faces = faces_of(link, ledger.game, step, ledger.salt, ask.dice)
                return [next_roll(ledger, ask, faces, "chain", step, link)]
        renewal = self._renewal(ledger, name)
        return [renewal, *self.roll(evolve(ledger, renewal), ask)]

    def deal(self, ledger: Ledger, deal: int, player: str, count: int) -> Cup:
        about = (ledger.game, ledger.salt, deal, player)
        faces = tuple(sorted(drawn(self._key, Spec(count, 6), "cup faces", *about)))
        key = keyed(self._key, "cup key", *about).hex()
        return Cup(faces, key, commitment_of(key, ledger.game, deal, player, faces))

    def code(self, ledger: Ledger, about: str) -> str:
        letters = drawn(self._key, _CODE, "code", ledger.game, ledger.seal, about)
        return "".join(_CODE_LETTERS[letter - 1] for letter in letters)

    def _game(self, number: int) -> str:
        return keyed(self._key, "game", number).hex()[:12]

    def _renewal(self, ledger: Ledger, name: ChainName) -> Anchored:
        chain = ledger.chain(name)
        if not chain.anchor:
            return self._anchored(Ledger(game=ledger.game or self._game(0)), name, "start")
        spent = self._anchored(ledger, name, "spent")
        as_promised = chain.step == chain.length and spent.anchor == chain.successor
        return spent if as_promised else self._anchored(ledger, name, "restored")

    def _anchored(
        self, ledger: Ledger, name: ChainName, why: Literal["start", "spent", "restored"]
    ) -> Anchored:
        last = ledger.chain(name).generation
        anchor, successor = (self._link(ledger.game, name, last + ahead, self._length) for ahead in (1, 2))
        return Anchored(ledger.game, name, why, anchor, self._length, successor)

    def _link(self, game: str, name: ChainName, generation: int, depth: int) -> str:
        """The chain's seed, hashed once more than `depth` times: not even the last link is the seed."""
        seed = keyed(self._key, "chain", game, name, generation)
        mark, further = divmod(depth + 1, _STRIDE)
        marks = _marks(seed, max(mark, (self._length + 1) // _STRIDE))
        return _hashed(marks[mark * _LINK_BYTES : (mark + 1) * _LINK_BYTES], further).hex()


@lru_cache(maxsize=4096)
def _marks(seed: bytes, last: int) -> bytes:
    """Every 32nd link. A kilobyte a chain saves walking all of it for each roll."""
    marks = [seed]
    for _ in range(last):
        marks.append(_hashed(marks[-1], _STRIDE))
    return b"".join(marks)


def _hashed(link: bytes, times: int) -> bytes:
    for _ in range(times):
        link = sha256(link).digest()
    return link
