"""What changed between two wordings, word by word."""

import re
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Literal

Piece = tuple[Literal["same", "del", "ins"], str]

_WORD = re.compile(r"\s+|\w+|.", re.DOTALL)


@lru_cache(maxsize=512)
def differences(old: str, new: str) -> tuple[Piece, ...]:
    """Without its "ins" pieces this spells `old`, and without its "del" pieces `new`."""
    before, after = _WORD.findall(old), _WORD.findall(new)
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
