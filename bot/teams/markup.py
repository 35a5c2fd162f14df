"""Turns the HTML of a post back into the text that was typed."""

import re
from html.parser import HTMLParser
from urllib.parse import unquote

# A mention's name stands between two NULs, which no decoded activity can hold.
MARK = "\0"

_CODE = {"pre", "codeblock"}
_BLOCKS = {"p", "div", "blockquote", "table", "tr", "ul", "ol", "li", "hr", *_CODE} | {
    f"h{level}" for level in range(1, 7)
}
_DEEPEST_LIST = 20
_CELLS = {"td", "th"}
_LEADING_LAYOUT = re.compile(r"\A[ \t]*\n+")
_WEB = re.compile(r"\Ahttps?://", re.IGNORECASE)


def typed_text(html: str) -> str:
    reader = _Reader()
    reader.feed(html.replace("\r\n", "\n"))
    reader.close()
    reader.end_line()
    return "\n".join(reader.lines).replace("\xa0", " ")


def _bare(address: str) -> str:
    """Teams makes a link of any typed address, and adds the scheme and last slash itself."""
    return unquote(_WEB.sub("", address.strip())).rstrip("/").casefold()


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._line: list[str] = []
        self._bullet = ""
        self._lists: list[int | None] = []  # for each open list, its next number if it has numbers
        self._cells: list[str] | None = None
        self._in_cell = False
        self._in_code = 0
        self._link = ""  # where the open link leads
        self._link_text = ""
        self._mention = _Span()
        self._hidden = _Span()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        kind = attributes.get("itemtype", "").rpartition("/")[2]
        # A quoted reply is someone else's words, and the editor's stub before a code block is no one's.
        self._hidden.enter(tag, begins=tag in ("style", "script") or kind in ("Reply", "CodeBlockEditor"))
        if self._hidden.depth:
            return
        if self._mention.enter(tag, begins=tag == "at" or kind == "Mention"):
            self._line.append(MARK)
        elif tag == "emoji" or (tag == "img" and kind == "Emoji"):
            self._line.append(attributes.get("alt", ""))
        elif tag == "a":
            self._link, self._link_text = attributes.get("href", "").strip(), ""
        elif tag == "br":
            self.end_line(even_if_empty=True)
        elif tag in _CELLS and self._cells is not None:
            self._end_cell()
            self._in_cell = True
        elif tag in _BLOCKS:
            self._start_block(tag, attributes)

    def handle_endtag(self, tag: str) -> None:
        if self._hidden.depth:
            self._hidden.leave(tag)
        elif self._mention.leave(tag):
            self._line.append(MARK)
        elif tag == "a":
            self._end_link()
        elif tag in _CELLS:
            self._end_cell()
        elif tag in _BLOCKS:
            if tag in ("tr", "table"):
                self._end_row()
            self.end_line()
            if tag in _CODE:
                self._in_code = max(0, self._in_code - 1)
            elif tag in ("ul", "ol") and self._lists:
                self._lists.pop()

    def handle_data(self, data: str) -> None:
        if self._hidden.depth or (self._cells is not None and not self._in_cell):
            return
        if not self._in_code and not self._line:  # line breaks between tags only lay out the HTML
            data = _LEADING_LAYOUT.sub("", data) if data.strip(" \t\n") or "\n" not in data else ""
        if data:
            self._line.append(data)
            self._link_text += data if self._link else ""

    def end_line(self, even_if_empty: bool = False) -> None:
        if self._in_cell:  # a row stays on one line
            self._line.append(" ")
        elif self._line or even_if_empty:
            line = "".join(self._line)
            line = line.removesuffix("\n") if self._in_code else line.rstrip("\n")
            self.lines.append(self._bullet + line if line.strip() else "")
            self._line, self._bullet = [], ""

    def _start_block(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "tr":
            self._end_row()
        self.end_line()
        if tag == "tr":
            self._cells = []
        elif tag in _CODE:
            self._in_code += 1
        elif tag in ("ul", "ol"):
            start = attributes.get("start", "")
            self._lists.append(None if tag == "ul" else int(start) if start.isdecimal() else 1)
        elif tag == "li" and self._lists and not self._in_cell:
            # The editor made this list out of a typed "- " or "1. ".
            number = self._lists[-1]
            self._bullet = "  " * min(len(self._lists) - 1, _DEEPEST_LIST) + (
                "- " if number is None else f"{number}. "
            )
            self._lists[-1] = None if number is None else number + 1

    def _end_link(self) -> None:
        """Code and cells are read by programs, which an added address would mislead."""
        hidden = _WEB.match(self._link) and _bare(self._link) != _bare(self._link_text)
        if hidden and not (self._in_code or self._in_cell):
            self._line.append(f" ({self._link})" if self._link_text.strip() else self._link)
        self._link = ""

    def _end_cell(self) -> None:
        if self._in_cell and self._cells is not None:
            self._cells.append(" ".join("".join(self._line).split()))
            self._line, self._in_cell = [], False

    def _end_row(self) -> None:
        self._end_cell()
        if self._cells is not None:
            self.lines.append("\t".join(self._cells))
            self._cells = None


class _Span:
    """Follows one element to its own closing tag, past any of the same name inside it."""

    def __init__(self) -> None:
        self.depth = 0
        self._tag = ""

    def enter(self, tag: str, begins: bool) -> bool:
        if self.depth:
            self.depth += tag == self._tag
            return False
        self._tag, self.depth = tag, int(begins)
        return begins

    def leave(self, tag: str) -> bool:
        if not self.depth or tag != self._tag:
            return False
        self.depth -= 1
        return not self.depth
