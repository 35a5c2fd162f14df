"""Turns the HTML of a post back into the text that was typed."""

import re
from collections.abc import Iterator
from typing import ClassVar, NamedTuple
from urllib.parse import unquote

from bot.chat.messages import QUOTED
from bot.documents import shifted
from bot.documents.html import Attributes, Reader

# A mention's name stands between two NULs, which no decoded activity can hold.
MARK = "\0"

# These stand for formatting until the text is whole. The reader takes all such characters out of the post.
_STRUCK, _END_STRUCK, _QUOTED = "\1\2\6"
_WRITTEN = str.maketrans({_STRUCK: "~~", _END_STRUCK: "~~", "\xa0": " "})
_LEADING_LAYOUT = re.compile(r"\A[ \t]*+\n(?:[ \t\n]*+\Z|\n*)")
_WEB = re.compile(r"\Ahttps?://", re.IGNORECASE)


class Typed(NamedTuple):
    text: str  # with ~~struck~~ words, QUOTED before quoted lines, and 10^2
    set_aside: frozenset[str] = frozenset()  # names whose mention is struck or quoted
    replies: bool = False  # it quotes another post, which is left out


def typed_text(html: str) -> Typed:
    post = _Post()
    post.read(html)
    text = shifted.spelled("\n".join(post.lines).replace(_END_STRUCK + _STRUCK, ""))
    return Typed(text.translate(_WRITTEN).replace(_QUOTED, QUOTED), frozenset(post.set_aside), post.replies)


class _Post(Reader):
    MARKS: ClassVar = {"q": ("“", "”")}

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self.set_aside: set[str] = set()
        self.replies = False
        self._name: list[str] | None = None  # of the mention being read
        self._struck = self._quoted = 0

    def hides(self, tag: str, attributes: Attributes) -> bool:
        """A quoted reply is someone else's words, and the editor's stub before a code block is no one's."""
        self.replies |= _kind(attributes) == "Reply"
        return tag in ("script", "style") or _kind(attributes) in ("Reply", "CodeBlockEditor")

    def element(self, tag: str, attributes: Attributes) -> Iterator[None]:
        if self._name is None and (tag == "at" or _kind(attributes) == "Mention"):
            yield from self._mention()
            return
        if tag == "emoji" or (tag == "img" and _kind(attributes) == "Emoji"):
            self.parts.append(attributes.get("alt", ""))
        struck = "del" in self.looks(tag, attributes)
        if quoted := tag == "blockquote":
            self.end_line(tag)
        self._struck, self._quoted = self._struck + struck, self._quoted + quoted
        yield from super().element(tag, attributes)
        self._struck, self._quoted = self._struck - struck, self._quoted - quoted

    def _mention(self) -> Iterator[None]:
        """One that is struck or quoted is left as words, beside an empty pair of marks."""
        meant = not (self._struck or self._quoted)
        self.parts.append(MARK if meant else MARK * 2)
        name: list[str] = []
        self._name = name
        yield
        self._name = None
        if meant:
            self.parts.append(MARK)
        else:
            self.set_aside.add(" ".join("".join(name).split()))

    def write(self, text: str) -> None:
        if self.cells:
            text = text.replace("\t", " ")
        elif not self.in_code and not self.parts:  # line breaks between tags only lay out the HTML
            text = _LEADING_LAYOUT.sub("", text)
        if self._name is not None:
            self._name.append(text)
        if self._struck and text.strip(shifted.ALL_MARKS):
            text = "\n".join(
                _STRUCK + line + _END_STRUCK if line.strip() else line for line in text.split("\n")
            )
        if text:
            self.parts.append(text)

    def end_line(self, tag: str) -> None:
        if self.cells and tag not in ("tr", "table"):  # a row stays on one line
            self.parts.append(" ")
        elif self.cells:
            self.lines.append("\t".join(" ".join(cell.split()) for cell in "".join(self.parts).split("\t")))
            self.parts, self.cells = [], 0
        elif self.parts or tag == "br":
            line = "".join(self.parts)
            line = line.removesuffix("\n") if self.in_code else line.rstrip("\n")
            line = self.marker + line if line.strip() else ""
            self.lines.append(_QUOTED + line.replace("\n", "\n" + _QUOTED) if self._quoted and line else line)
            self.parts, self.marker = [], ""

    def end_link(self, address: str, words: str) -> None:
        """Code and cells are read by programs, which an added address would mislead."""
        if _WEB.match(address) and _bare(address) != _bare(words) and not (self.in_code or self.cells):
            self.parts.append(f" ({address})" if words else address)


def _kind(attributes: Attributes) -> str:
    return attributes.get("itemtype", "").rpartition("/")[2]


def _bare(address: str) -> str:
    """Teams makes a link of any typed address, and adds the scheme and last slash itself."""
    return unquote(_WEB.sub("", address)).rstrip("/").casefold()
