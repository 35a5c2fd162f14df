"""The one reader of HTML. A file and a post each add how their spaces, links and blank lines are kept."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from lxml.etree import HTMLParser
from msgspec import Struct

from bot.documents import shifted
from bot.documents.findings import Unreadable, quoted
from bot.documents.list_marks import list_mark, number_or

Attributes = Mapping[str, str]

HEADINGS = {f"h{level}": level for level in range(1, 7)}
PARAGRAPHS = {"p", "blockquote", "pre", "hr", "section", "article", "footer", "header", *HEADINGS}
_CODE = {"pre", "codeblock"}
_BLOCKS = {"div", "li", "ol", "ul", "dl", "dt", "dd", "tr", "table", "caption", "center", "nav", "summary"}
_BLOCKS |= PARAGRAPHS | _CODE
# A browser would drop "<ana@example.org>", the end of "if a<b then", and what follows a lone quotation mark.
_ATTRIBUTES = r"""(?:="[^"]*+"(?=[\s/>])|="[^"<>]*+"|='[^'<]*+'|(?!=["'])[^<>])*+"""
_NOT_A_TAG = re.compile(rf"<(?!/?[a-z][\w:-]*+(?=[\s/>]){_ATTRIBUTES}>|!--|[!?][^<>]*+>)", re.I)
_PARAGRAPH_END = re.compile(r"</(?:p|h[1-6])>", re.I)  # lxml ignores one that nothing opened
_UP_TO_A_TAGS_END = re.compile(r"[^>]*>")
_OPENING = re.compile(r"<[a-z!?][^<]*", re.I)
_CONTROL = re.compile(r"[\x01-\x08\x0b\x0e-\x1f\x7f]")
_STRIKE = re.compile(r"(</?)(?:s|strike)(?=[\s>])(?=[^<>]*+>)", re.I)  # lxml ends these at a paragraph
# A word processor's HTML has styles where an editor's has tags, and Google Docs keeps them in classes.
_STYLE = re.compile(r"(?:text-decoration[\w-]{0,9}|vertical-align) ?:[^;]{0,40}?(line-through|super|sub)\b")
_STYLE_TAGS = {"line-through": "del", "super": "sup", "sub": "sub"}
_CLASS = re.compile(r"(?<=[>}])\s*+\.([\w-]++)\s*+\{([^{}]*+)\}")
_DEEPEST = 2_000
_DEEPEST_INDENT = 20


def _styled(style: str) -> set[str]:
    return {_STYLE_TAGS[word] for word in _STYLE.findall(style.lower())}


class _List(Struct):
    style: str  # empty for bullets
    next: int


class Reader(ABC):
    """Takes lxml's events and builds no tree, since lxml's trees drop what is nested deeply."""

    # What is written before and after an element's text, so that its meaning outlives its formatting.
    MARKS: ClassVar[Mapping[str, tuple[str, str]]] = {}

    def __init__(self) -> None:
        self.at = 1  # the line of the source
        self.parts: list[str] = []  # of the line being written
        self.marker = ""  # waits for a list item's first words, which may be inside a paragraph
        self.cells = 0  # begun in this row
        self.in_code = 0
        self._lists: list[_List] = []
        self._link_words: list[str] = []
        self._open: list[Iterator[None]] = []
        self._hidden = 0
        self._classes: dict[str, set[str]] = {}
        self._text: list[str] = []  # since the last tag
        self._piece = ""
        self._at_tag = False

    @abstractmethod
    def write(self, text: str) -> None: ...

    @abstractmethod
    def end_line(self, tag: str) -> None:
        """At a `br`, and at both edges of a block."""

    @abstractmethod
    def end_link(self, address: str, words: str) -> None: ...

    def hides(self, tag: str, attributes: Attributes) -> bool:
        return tag in ("script", "style", "title", "xml", "template")

    def looks(self, tag: str, attributes: Attributes) -> set[str]:
        """The element's tag, with `del`, `sup` or `sub` if it is styled like one."""
        classes = (self._classes.get(name, ()) for name in attributes.get("class", "").split())
        return {tag}.union(_styled(attributes.get("style", "")), *classes) if attributes else {tag}

    def element(self, tag: str, attributes: Attributes) -> Iterator[None]:
        """What an element does before its content, which is read at the `yield`, and after it."""
        before, after = self.MARKS.get(tag, ("", ""))
        if tag in ("span", "sup", "sub") and (shifts := self.looks(tag, attributes) & shifted.MARKS.keys()):
            before, after = shifted.MARKS[max(shifts)]
        words: list[str] = []
        if tag in _BLOCKS or tag == "br":
            self.end_line(tag)
        if tag in ("ol", "ul"):
            style = attributes.get("type", "1") if tag == "ol" else ""
            self._lists.append(_List(style, number_or(attributes.get("start"), 1)))
        elif tag == "li":
            self.marker = self._next_marker(attributes.get("value"))
        elif tag in ("td", "th"):
            self.parts += ["\t"] * bool(self.cells)
            self.cells += 1
        elif tag == "a":
            self._link_words = words
        self.in_code += tag in _CODE
        self.write(before)
        yield
        self.write(after)
        if tag in _BLOCKS:
            self.end_line(tag)
        self.in_code -= tag in _CODE
        if tag in ("ol", "ul"):
            self._lists.pop()
        elif tag == "a" and words is self._link_words:
            self.end_link(attributes.get("href", "").strip(), "".join(words).strip())

    def read(self, html: str) -> None:
        """Raises `Unreadable` if something that is never closed hides the rest."""
        self._classes = {name: _styled(style) for name, style in _CLASS.findall(html)}
        html = _STRIKE.sub(r"\1del", html)
        html = _PARAGRAPH_END.sub(r"\g<0><p/>", _NOT_A_TAG.sub("&lt;", html)) + "<end>"
        target: Any = self
        parser = HTMLParser(target=target, huge_tree=True)
        parser.feed("<body>")
        line, shown = 1, 0
        # lxml gives its events no line numbers, so it is fed a tag at a time.
        for piece in _UP_TO_A_TAGS_END.finditer(html):
            self._piece, self._at_tag = piece[0], False
            parser.feed(piece[0])
            line += piece[0].count("\n")
            if self._at_tag and not self._hidden:
                self.at, shown = line, piece.end()
            # Each end tag searches all that is open. To keep that cheap, close it all and read on.
            if len(self._open) > _DEEPEST * (2 if self._hidden else 1):
                parser.close()
                parser.feed("<body>")
        if found := _OPENING.search(html, shown):
            cause = f"{quoted(found[0], 20)} is never closed, so it hides all that follows."
            raise Unreadable(cause, html.count("\n", 0, found.start()) + 1)
        parser.close()
        self.end_line("table")

    # lxml calls the next five.

    def start(self, tag: str, attributes: Attributes) -> None:
        self._end_text()
        hidden = self._hidden or self.hides(tag, attributes)
        self._open.append(self._hide(tag) if hidden else self.element(tag, attributes))
        next(self._open[-1])

    def end(self, tag: str) -> None:
        self._end_text()
        next(self._open.pop(), None)

    def data(self, text: str) -> None:
        self._at_tag = False
        if not self._hidden:
            self._text.append(text)

    def comment(self, _text: str) -> None:
        self._end_text()

    def close(self) -> None:
        self._end_text()

    def _end_text(self) -> None:
        self._at_tag = True
        if self._text:
            text, self._text = _CONTROL.sub("", "".join(self._text)), []
            self._link_words.append(text)
            self.write(text)

    def _hide(self, tag: str) -> Iterator[None]:
        self._hidden += 1
        yield
        # Without an end tag of its own, nothing says how much was meant to be hidden.
        if self._hidden > 1 or f"</{tag}" in self._piece.lower() or self._piece.endswith("/>"):
            self._hidden -= 1

    def _next_marker(self, value: str | None) -> str:
        indent = "  " * min(len(self._lists) - 1, _DEEPEST_INDENT)
        if not self._lists or not self._lists[-1].style:
            return f"{indent}- "
        current = self._lists[-1]
        number = number_or(value, current.next)
        current.next = number + 1
        return f"{indent}{list_mark(number, current.style)}. "
