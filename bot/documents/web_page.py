"""The lines of an HTML page or fragment, as a browser would show them."""

import re
from dataclasses import dataclass
from html import unescape

from bot.documents.counting import counted, whole
from bot.documents.files import check_lines, evenly_spaced
from bot.documents.findings import Line, Unreadable, quoted

# html.parser takes quadratic time on unclosed tags and comments in the Python versions that we support.
_TOKEN = re.compile(
    r"<!--.*?(?:-->|(?P<open_comment>\Z))|<[!?][^<>]*+>"
    r"|<(?P<unseen>script|style|title|xml|template)\b.*?(?:</(?P=unseen)\s*+>|(?P<open_element>\Z))"
    r"""|<(?P<end>/?)(?P<tag>[a-z][\w:-]*+)(?P<attributes>(?:[\s/](?:"[^"<]*+"|'[^'<]*+'|[^<>])*+)?)>"""
    r"|(?P<text>[^<]++|<)",
    re.I | re.S,
)
_ATTRIBUTE = re.compile(r"""([\w-]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|(\S*+)))?""")
_WHOLE_PAGE = re.compile(
    r"(?:\s|<\?xml[^<>]*+>|<!--[^<>]*+>|[A-Za-z]++:\S++)*+<(?:!doctype|html|head|body)", re.I
)
_LAYOUT_TAG = re.compile(r"<(?:p|div|br|li|tr|h[1-6]|pre|dt)[\s/>]", re.I)
_SPACES = re.compile(r"[ \t\n]+")
_LONG_REFERENCE = re.compile(r"&(?=#\d{10})")  # too long to be a character, and perhaps to be an int
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_PARAGRAPHS = {"p", "blockquote", "pre", "hr", "section", "article", "footer", "header", *_HEADINGS}
_BLOCKS = {"div", "li", "ol", "ul", "dl", "dt", "dd", "tr", "table", "caption", "center", "nav", "summary"}
_DEEPEST_INDENT = 8


def is_page(text: str) -> bool:
    return bool(_WHOLE_PAGE.match(text))


def has_layout(text: str) -> bool:
    return bool(_LAYOUT_TAG.search(text))


def lines_of(html: str) -> list[Line]:
    page = _Page()
    for token in _TOKEN.finditer(html):
        if token["open_comment"] is not None or token["open_element"] is not None:
            raise Unreadable(
                f"{quoted(token[0], 20)} is never closed, so it hides all that follows.", page.at
            )
        if token["text"]:
            page.write(token["text"])
            continue
        if token["tag"] and token["end"]:
            page.close(token["tag"].lower())
        elif token["tag"]:
            pairs = _ATTRIBUTE.findall(token["attributes"])
            page.open(token["tag"].lower(), {name.lower(): "".join(value) for name, *value in pairs})
        page.at += token[0].count("\n")
    page.end_line()
    check_lines(len(page.lines))
    return page.lines


@dataclass
class _List:
    style: str  # empty for bullets
    next: int


class _Page:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.at = 1
        self._parts: list[str] = []
        self._started = 0
        self._marker = ""  # waits for the item's first words, which may be inside a paragraph
        self._lists: list[_List] = []
        self._heading = 0
        self._in_pre = False
        self._begins_block = True
        self._cells = 0  # begun in this row
        self._cell_is_empty = False
        self._cell_break = False
        self._href = ""
        self._link_text: list[str] = []

    def open(self, tag: str, attributes: dict[str, str]) -> None:
        self._break_for(tag)
        if tag == "br":
            self.end_line(blank=not self._started)
        elif tag in ("ol", "ul"):
            style = attributes.get("type", "1") if tag == "ol" else ""
            self._lists.append(_List(style, whole(attributes.get("start"), 1)))
        elif tag == "li":
            self._marker = self._next_marker(attributes.get("value"))
        elif tag in ("td", "th"):
            self._parts += ["\t"] * bool(self._cells)
            self._cells += 1
            self._cell_is_empty, self._cell_break = True, False
        elif tag == "a":
            self._href, self._link_text = _unescaped(attributes.get("href", "")), []
        elif tag == "img":
            self.write(attributes.get("alt", "").replace("\n", " "))
        elif tag in ("s", "del", "strike"):
            self.write("~~")
        self._heading = _HEADINGS.get(tag, self._heading)
        self._in_pre |= tag == "pre"

    def close(self, tag: str) -> None:
        self._break_for(tag)
        if tag in ("ol", "ul"):
            del self._lists[-1:]
        elif tag == "a":
            # A link out of the page is part of what a rule says. One on a rule's number is not.
            words = "".join(self._link_text).strip()
            worded = any(map(str.isalpha, words.lower().removeprefix("rule"))) and not self._heading
            if self._href.startswith(("http://", "https://")) and worded and words not in self._href:
                self._parts.append(f" ({self._href})")
            self._href, self._link_text = "", []
        elif tag in ("s", "del", "strike"):
            self.write("~~")
        elif tag in _HEADINGS:
            self._heading = 0
        self._in_pre &= tag != "pre"

    def write(self, source: str) -> None:
        for index, piece in enumerate(source.split("\n")):
            if index:
                self.at += 1
                if self._in_pre:
                    self.end_line(blank=not self._started)
                else:
                    self._add(" ")
            self._add(_unescaped(piece))

    def end_line(self, blank: bool = False) -> None:
        if self._started:
            text = evenly_spaced("".join(self._parts).replace("~~~~", "")).rstrip()
            self.lines.append(Line(self._started, text, self._heading, self._in_pre, self._begins_block))
            self._begins_block = False
        self._parts, self._started = [], 0
        if blank and self.lines and self.lines[-1].text:
            self.lines.append(Line(self.at, "", code=self._in_pre))

    def _add(self, words: str) -> None:
        if not self._in_pre:
            words = _SPACES.sub(" ", words)
            if not self._started or self._parts[-1][-1] in " \t":
                words = words.lstrip(" ")
        if words.strip():
            if self._cell_break:
                self.end_line()
            if not self._started:
                self._started = self.at
                words, self._marker = self._marker + words, ""
            self._cell_is_empty = self._cell_break = False
        if words:
            self._parts.append(words)
            self._link_text += [words] * bool(self._href)

    def _break_for(self, tag: str) -> None:
        if tag in ("tr", "table"):
            self._cells, self._cell_is_empty, self._cell_break = 0, False, False
        if self._cells and (tag in _PARAGRAPHS or tag in _BLOCKS):
            # Word wraps each cell's text in a paragraph, which must not split the row.
            self._cell_break = not self._cell_is_empty
        elif tag in _PARAGRAPHS or tag in _BLOCKS:
            self.end_line(blank=tag in _PARAGRAPHS)
            self._begins_block = True

    def _next_marker(self, value: str | None) -> str:
        indent = "  " * min(max(len(self._lists) - 1, 0), _DEEPEST_INDENT)
        if not self._lists or not self._lists[-1].style:
            return f"{indent}- "
        current = self._lists[-1]
        number = whole(value, current.next)
        current.next = number + 1
        return f"{indent}{counted(number, current.style)}. "


def _unescaped(source: str) -> str:
    return unescape(_LONG_REFERENCE.sub("&amp;", source))
