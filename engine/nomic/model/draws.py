"""The arithmetic of secret draws. It is a published format (docs/dice.md) and never changes."""

from collections.abc import Iterator, Sequence

from engine.dice import Spec
from engine.dice.proof import digest, drawn
from engine.nomic.model.events import Shuffled


def promise_of(key: str) -> str:
    return digest("secret draws", key)


def secret_faces(key: str, purpose: str, number: int, seal: str, dice: Spec) -> tuple[int, ...]:
    """`seal` is that of the game's last public roll, so the key alone does not foretell these."""
    return drawn(key.encode(), dice, purpose, number, seal, str(dice))


def swaps(
    key: str, number: int, seal: str, event: Shuffled, alike: Sequence[str]
) -> Iterator[tuple[str, str]]:
    """The pairs of things that swap their secrets, in order. `number` counts the shuffles before this one."""
    places = range(len(alike), 1, -1) if event.whole else [len(alike)]
    for size in places:
        (face,) = secret_faces(key, "shuffle", number, seal, Spec(1, size))
        one, other = alike[size - 1] if event.whole else event.thing, alike[face - 1]
        if one != other:
            yield one, other
