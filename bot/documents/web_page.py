"""The lines of an HTML page or fragment, as a browser would show them."""

import re
from collections.abc import Iterator

from bot.documents.files import check_lines, evenly_spaced
from bot.documents.findings import Line
from bot.documents.html import HEADINGS, PARAGRAPHS, Attributes, Reader
from bot.documents.shifted import spelled_in_document

_WHOLE_PAGE = re.compile(
    r"(?:\s|<\?xml[^<>]*+>|<!--[^<>]*+>|[A-Za-z]++:\S++)*+<(?:!doctype|html|head|body)", re.I
)
_LAYOUT_TAG = re.compile(r"<(?:p|div|br|li|tr|h[1-6]|pre|dt)[\s/>]", re.I)
# How sites, wikis and Google Docs name what they add under a page.
_FOOTERS = {"footer", "site-footer", "printfooter", "cmnt1"}
_PASSAGES = {"article", "aside", "blockquote", "figure", "li", "section"}  # may have footers of their own
_SPACES = re.compile(r"[ \t\n]+")


def is_page(text: str) -> bool:
    return bool(_WHOLE_PAGE.match(text))


def has_layout(text: str) -> bool:
    return bool(_LAYOUT_TAG.search(text))


def lines_of(html: str, addresses: bool = True) -> list[Line]:
    """`addresses` says whether a link's address follows its words."""
    page = _Page(addresses, one_footer=html.lower().count("<footer") < 2)
    page.read(html)
    check_lines(len(page.lines))
    return page.lines


class _Page(Reader):
    def __init__(self, addresses: bool, one_footer: bool) -> None:
        super().__init__()
        self._addresses = addresses
        self._footers = _FOOTERS if one_footer else _FOOTERS - {"footer"}  # or each rule may have one
        self._struck = 0  # how many open elements strike their text
        self._passages = 0
        self._in_strike = self._heading_waits = False
        self.lines: list[Line] = []
        self._started = self._heading = 0
        self._begins_block = True
        self._cell_is_empty = self._cell_break = False

    def hides(self, tag: str, attributes: Attributes) -> bool:
        return super().hides(tag, attributes) or attributes.get("class") == "mw-editsection"

    def element(self, tag: str, attributes: Attributes) -> Iterator[None]:
        names = (tag, attributes.get("id"), attributes.get("class"))
        if not (self._passages or self.cells or self._footers.isdisjoint(names)):
            self._finish(blank=True)
            self._divide()
        if tag in ("td", "th"):
            self._cell_is_empty, self._cell_break = True, False
        elif tag == "img":
            self.data(attributes.get("alt", "").replace("\n", " "))
        strikes = "del" in self.looks(tag, attributes)
        written = len(self.lines)
        for _ in super().element(tag, attributes):
            self._heading = HEADINGS.get(tag, self._heading)
            self._struck += strikes
            self._passages += tag in _PASSAGES
            yield
            self._passages -= tag in _PASSAGES
            self._struck -= strikes
            if not self._struck:
                self._end_strike()
        if tag in HEADINGS:
            # lxml ends a heading where a paragraph begins in it, so that paragraph is the heading.
            empty = not any(line.text for line in self.lines[written : written + 3])
            self._heading_waits = empty and f"</{tag}" not in self._piece.lower()
            self._heading *= self._heading_waits
        elif tag == "hr" and not self.cells:
            self._divide()

    def _divide(self) -> None:
        self.lines += [Line(self.at, "---", paragraph=True), Line(self.at, "")]

    def write(self, text: str) -> None:
        for index, words in enumerate(text.split("\n")):
            if index:
                self.at += 1
                if self.in_code:
                    self.end_line("br")
                else:
                    self._add(" ")
            self._add(words)

    def end_line(self, tag: str) -> None:
        if tag in ("tr", "table"):
            self.cells, self._cell_break = 0, False
        if tag == "br":
            self._finish(blank=not self._started)
        elif self.cells:  # Word wraps each cell's text in a paragraph, which must not split the row
            self._cell_break = not self._cell_is_empty
        else:
            self._finish(blank=tag in PARAGRAPHS)
            self._begins_block = True

    def end_link(self, address: str, words: str) -> None:
        """A link out of the page is part of what a rule says. One on a rule's number is not."""
        worded = any(map(str.isalpha, words.lower().removeprefix("rule"))) and not self._heading
        if (
            self._addresses
            and address.startswith(("http://", "https://"))
            and worded
            and words not in address
        ):
            self.parts.append(f" ({address})")

    def _add(self, words: str) -> None:
        if not self.in_code:
            words = _SPACES.sub(" ", words)
            if not self._started or self.parts[-1][-1] in " \t":
                words = words.lstrip(" ")
        if words.strip():
            if self._cell_break:
                self._finish()
            if self._struck and not self._in_strike:
                words, self._in_strike = f"~~{words}", True
            if not self._started:
                self._started = self.at
                words, self.marker = self.marker + words, ""
            self._cell_is_empty = self._cell_break = False
        if words:
            self.parts.append(words)

    def _end_strike(self) -> None:
        if self._in_strike:
            words = self.parts.pop()
            self.parts.append(f"{words.rstrip()}~~{words[len(words.rstrip()) :]}")
            self._in_strike = False

    def _finish(self, blank: bool = False) -> None:
        self._end_strike()
        if self._started:
            text = evenly_spaced(spelled_in_document("".join(self.parts).replace("~~~~", ""))).rstrip()
            self.lines.append(Line(self._started, text, self._heading, self.in_code > 0, self._begins_block))
            self._begins_block = False
            if self._heading_waits:
                self._heading, self._heading_waits = 0, False
        self.parts, self._started = [], 0
        if blank and self.lines and self.lines[-1].text:
            self.lines.append(Line(self.at, "", code=self.in_code > 0))
