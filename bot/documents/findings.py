"""What a reader says about a file, besides what it read."""

from collections.abc import Iterable

from msgspec import Struct

from engine.basics import Refused
from engine.words import clipped


class Unreadable(Refused):
    """The file is damaged, too large or ambiguous. The message says where and why."""

    def __init__(self, cause: str, line: int = 0) -> None:
        super().__init__(str(Note(line, cause)))


class Unnumbered(Unreadable):
    """The rules have no numbers that a game can use, and could be numbered in order."""


class Note(Struct, frozen=True):
    """A reading that the Scribe should check. Line 0 stands for the whole file."""

    line: int
    text: str

    def __str__(self) -> str:
        return f"Line {self.line}: {self.text}" if self.line else self.text[:1].upper() + self.text[1:]


class LeftOut(Struct, frozen=True, omit_defaults=True):
    """Lines that were not imported."""

    line: int
    last_line: int
    text: str
    file: str = ""  # in a folder, whose passages have no lines

    def __str__(self) -> str:
        if self.file:
            return f"{self.file}: {quoted(self.text, 160)}" if self.text else self.file
        place = f"Line {self.line}" if self.line == self.last_line else f"Lines {self.line}-{self.last_line}"
        return f"{place}: {quoted(self.text, 160)}"


class Line(Struct):
    at: int  # a Word document's lines are its paragraphs
    text: str
    heading: int = 0  # the level, if it is one
    code: bool = False
    paragraph: bool = False  # known to begin one, so no hard wrap put it here
    number: int = 0  # what Markdown shows for this item of a list, where "1." is written


def quoted(text: str, limit: int = 50) -> str:
    return f"“{clipped(' '.join(text[: limit * 4].split()), limit)}”"


def left_out(lines: Iterable[Line]) -> list[LeftOut]:
    """One passage for these lines, or none if they say nothing."""
    said = [line for line in lines if any(character.isalnum() for character in line.text)]
    return [LeftOut(said[0].at, said[-1].at, "\n".join(line.text for line in said))] if said else []
