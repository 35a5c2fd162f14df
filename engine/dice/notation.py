"""Dice as players write them: `2d6+1`, and rule 203's `#2d6 #comment`."""

import re

from msgspec import Struct

from engine.basics import Refused, checked_text
from engine.words import clipped, visible

MOST_DICE = 100
MOST_SIDES = 10_000
MOST_PLUS = 10_000
LONGEST_COMMENT = 200

_DICE = r"\s*+([0-9]*+)\s*+d\s*+([0-9]++)(?:\s*+([-+−–‐‑])\s*+([0-9]++))?\s*+"
_SPEC = re.compile(_DICE, re.IGNORECASE)
# What other dice rollers would take as part of the roll: "+ 1d4", "(×2)", "kh3", "drop lowest".
_MORE_DICE = re.compile(
    r"[-+−–*/.,!%<>=×÷^]|\W*+(?:[a-z]{0,3}[<>=]?[\d²³½]|(?:with )?(?:[kd][hl]?|x|adv|dis|(?:dis)?advantage"
    r"|(?:keep|drop)(?:ping|ing)?(?=\W*+(?:\Z|\d|(?:the|a|high|low|best|worst|top|bottom|one|two|three)\b"
    r"|\w+est\b|higher|lower))"
    r"|re-?roll|explod(?:e|ing)|plus|minus|times|twice|doubled?|halved)\b)",
    re.IGNORECASE,
)


class Spec(Struct, frozen=True):
    count: int
    sides: int
    plus: int = 0

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}" + (f"{self.plus:+}" if self.plus else "")

    @property
    def least(self) -> int:
        return self.count + self.plus

    @property
    def most(self) -> int:
        return self.count * self.sides + self.plus

    def can_show(self, faces: tuple[int, ...]) -> bool:
        return len(faces) == self.count and all(1 <= face <= self.sides for face in faces)


def parse_spec(text: str) -> Spec:
    if not (found := _SPEC.fullmatch(visible(text).rstrip().removesuffix("."))):
        what = f"“{clipped(text.strip(), 40)}” is not dice" if text.strip() else "the dice are missing"
        raise Refused(f"{what}. Write them like 1d6, 2d6+1 or 3d10-2.")
    count = _within(found[1] or "1", 1, MOST_DICE, f"a roll has from 1 to {MOST_DICE} dice.")
    sides = _within(found[2], 1, MOST_SIDES, f"a die has from 1 to {MOST_SIDES:,} sides.")
    plus = _within(found[4] or "0", 0, MOST_PLUS, f"a roll can add or take away at most {MOST_PLUS:,}.")
    return Spec(count, sides, plus if found[3] == "+" else -plus)


def parse_casual(text: str) -> tuple[Spec, str]:
    """The dice and the comment. Whatever follows the comment's `#` is only ever text."""
    line = text.strip().removeprefix("#")
    dice, mark, comment = line.partition("#")
    line = (dice := visible(dice)) + mark + comment
    found = _SPEC.match(dice)
    # People forget the second #. Plain words are still a comment; "2d6+1d4" is not half a roll.
    if found and found[0][-1].isspace() and (rest := dice[found.end() :]) and not _MORE_DICE.match(rest):
        dice, comment = found[0], line[found.end() :]
    spec = parse_spec(dice)
    return spec, checked_text(comment, "a roll's comment", LONGEST_COMMENT) if comment.strip() else ""


def room_line(dice: Spec, code: str) -> str:
    """What a player pastes into a rolz.org room."""
    return f"#{dice} #{code}"


def _within(digits: str, least: int, most: int, limit: str) -> int:
    digits = digits.lstrip("0") or "0"
    if len(digits) > len(str(most)) or not least <= int(digits) <= most:
        raise Refused(limit)
    return int(digits)
