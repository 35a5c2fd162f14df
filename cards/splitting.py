"""Long text in pieces that each fit on a card."""

from collections.abc import Callable, Iterator


def split(words: str, fits: Callable[[str], bool], gaps: str = "\n ") -> Iterator[str]:
    """Halves the text until each piece fits, after one of `gaps` where it has any. Nothing is dropped."""
    if fits(words):
        yield words
        return
    half = len(words) // 2
    cut = max(words.rfind(gap, half // 2, half) for gap in gaps) + 1 or half
    yield from split(words[:cut], fits, gaps)
    yield from split(words[cut:], fits, gaps)
