"""Turns the HTML of a post back into the text that was typed."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from bot.documents.html import Attributes, Reader

# A mention's name stands between two NULs, which no decoded activity can hold.
MARK = "\0"

_LEADING_LAYOUT = re.compile(r"\A[ \t]*\n(?:[ \t\n]*\Z|\n*)")
_WEB = re.compile(r"\Ahttps?://", re.IGNORECASE)


def typed_text(html: str) -> str:
    post = _Post()
    post.read(html)
    return "\n".join(post.lines).replace("\xa0", " ")


class _Post(Reader):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._in_mention = False

    def hides(self, tag: str, attributes: Attributes) -> bool:
        """A quoted reply is someone else's words, and the editor's stub before a code block is no one's."""
        return tag in ("script", "style") or _kind(attributes) in ("Reply", "CodeBlockEditor")

    def element(self, tag: str, attributes: Attributes) -> Iterator[None]:
        if not self._in_mention and (tag == "at" or _kind(attributes) == "Mention"):
            self.parts.append(MARK)
            self._in_mention = True
            yield
            self.parts.append(MARK)
            self._in_mention = False
            return
        if tag == "emoji" or (tag == "img" and _kind(attributes) == "Emoji"):
            self.parts.append(attributes.get("alt", ""))
        yield from super().element(tag, attributes)

    def write(self, text: str) -> None:
        if self.cells:
            text = text.replace("\t", " ")
        elif not self.in_code and not self.parts:  # line breaks between tags only lay out the HTML
            text = _LEADING_LAYOUT.sub("", text)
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
            self.lines.append(self.marker + line if line.strip() else "")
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
