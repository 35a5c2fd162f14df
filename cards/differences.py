"""What changed between two wordings, word by word."""

import re
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import groupby
from typing import Literal

Piece = tuple[Literal["same", "del", "ins"], str]

_WORD = re.compile(r"\s+|\w+|.", re.DOTALL)
_SPACED_WORD = re.compile(r"\S+ ")


@lru_cache(maxsize=512)
def differences(old: str, new: str, word: re.Pattern[str] = _WORD) -> tuple[Piece, ...]:
    """Without its "ins" pieces this spells `old`, and without its "del" pieces `new`."""
    before, after = word.findall(old), word.findall(new)
    pieces: list[Piece] = []
    gone = added = ""
    for tag, i, j, k, m in SequenceMatcher(str.isspace, before, after).get_opcodes():
        was, now = "".join(before[i:j]), "".join(after[k:m])
        # A lone space that survives between two changes would cut one new phrase into confetti.
        if tag != "equal" or (gone and added and was.isspace()):
            gone, added = gone + was, added + now
        else:
            pieces += [("del", gone), ("ins", added), ("same", was)]
            gone = added = ""
    pieces += [("del", gone), ("ins", added)]
    return tuple(piece for piece in pieces if piece[1])


def edits(old: str, new: str) -> list[tuple[str, str]]:
    """What each change took out and put in. Spacing is ignored, and punctuation stays with its word."""
    old, new = ("".join(f"{word} " for word in wording.split()) for wording in (old, new))
    runs = groupby(differences(old, new, _SPACED_WORD), lambda piece: piece[0] == "same")
    changes = (dict(run) for same, run in runs if not same)
    return [(change.get("del", "").strip(), change.get("ins", "").strip()) for change in changes]
