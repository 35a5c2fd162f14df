"""The lines of a Word document: one for each paragraph or table row."""

from collections.abc import Iterator, Mapping
from itertools import islice
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring

from bot.documents import shifted
from bot.documents.files import MOST_LINES, check_length, check_lines, evenly_spaced
from bot.documents.findings import Line, Note, Unreadable
from bot.documents.word_numbering import Numbering

Format = dict[str, str]  # of a run or a style, such as {"strike": "1"}

_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_ON = ("", "1", "true", "on")
_SHIFTS = {"superscript": shifted.MARKS["sup"], "subscript": shifted.MARKS["sub"]}
_UNSHOWN = {"del", "moveFrom", "Fallback", "pPr", "rPr"}
_NOT_READ = {
    "footnoteReference": "a footnote",
    "endnoteReference": "an endnote",
    "drawing": "a picture or text box",
    "pict": "a picture or text box",
    "object": "an embedded object",
    "altChunk": "an embedded document",
    "sym": "a character from a symbol font",
}


def lines_of(parts: Mapping[str, bytes]) -> tuple[list[Line], list[Note]]:
    main = next((name for name in sorted(parts) if name.startswith("word/document")), "")
    if not main:
        raise Unreadable("this zipped file is not a Word document. Save the rules as .docx or text.")
    links = _parsed(parts, f"word/_rels/{main.removeprefix('word/')}.rels")
    styles = _parsed(parts, "word/styles.xml")
    document = _Document(
        Numbering(_parsed(parts, "word/numbering.xml"), styles),
        {style.get("styleId", ""): _format(style) for style in styles.iterfind("style")},
        {link.get("Id", ""): link.get("Target", "") for link in links},
    )
    body = _parsed(parts, main)
    try:
        lines = list(islice(document.blocks(body), MOST_LINES + 1))
    except RecursionError as error:
        raise Unreadable("this document is nested too deeply to read.") from error
    check_lines(len(lines))
    if any(element.tag in ("ins", "del", "moveFrom") for element in body.iter()):
        document.notes.append(Note(0, "the document has tracked changes. They were read as if accepted."))
    return lines, list(dict.fromkeys(document.notes))


def _parsed(parts: Mapping[str, bytes], name: str) -> Element:
    """A part without its namespaces, which differ between Word's two dialects."""
    try:
        root: Element = fromstring(parts.get(name, b"<missing/>"), forbid_dtd=True)
    except (ParseError, ValueError, LookupError) as error:
        raise Unreadable(f"this document is damaged, in {name}. Save it again from Word.") from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {key.rpartition("}")[2]: setting for key, setting in element.items()}
    return root


def _format(element: Element) -> Format:
    return {setting.tag: setting.get("val", "") for setting in element.iterfind("rPr/*")}


class _Document:
    def __init__(self, numbering: Numbering, styles: Mapping[str, Format], links: Mapping[str, str]) -> None:
        self.notes: list[Note] = []
        self._numbering = numbering
        self._styles = styles
        self._links = links
        self._at = 0
        self._length = 0

    def blocks(self, parent: Element) -> Iterator[Line]:
        for child in parent:
            if child.tag == "p":
                yield from self._paragraph(child)
            elif child.tag == "tr":
                yield from self._row(child)
            elif not self._skips(child):
                yield from self.blocks(child)

    def _paragraph(self, paragraph: Element) -> Iterator[Line]:
        self._at += 1
        properties = paragraph.find("pPr")
        text = shifted.spelled_in_document("".join(self._words(paragraph)).replace("~~~~", ""))
        if not text and any(paragraph.find(f"pPr/rPr/{gone}") is not None for gone in ("del", "moveFrom")):
            return
        text = self._measured(self._numbering.mark(properties)) + text
        heading = self._numbering.heading(properties)
        for index, words in enumerate(evenly_spaced(text).split("\n")):
            yield Line(self._at, words.rstrip(), heading if words.strip() else 0, paragraph=not index)

    def _row(self, row: Element) -> Iterator[Line]:
        """Cells side by side, with a tab between. A cell's later paragraphs go on lines of their own."""
        if row.find("trPr/del") is not None:
            return
        lines: list[tuple[int, list[str]]] = []
        for cell in row:
            for index, line in enumerate(self.blocks(cell)):
                if index or not lines:
                    lines.append((line.at, []))
                lines[-1][1].append(line.text)
        yield from (Line(at, "\t".join(cells).rstrip()) for at, cells in lines)

    def _words(self, parent: Element) -> Iterator[str]:
        for child in parent:
            if child.tag == "t" or child.tag in _CHARACTERS:
                yield self._measured(_CHARACTERS.get(child.tag) or child.text or "")
            elif child.tag == "r":
                yield self._run(child)
            elif child.tag == "hyperlink":
                words, address = "".join(self._words(child)), self._links.get(child.get("id", ""), "")
                yield words + (self._measured(f" ({address})") if address and words not in address else "")
            elif not self._skips(child):
                yield from self._words(child)

    def _run(self, run: Element) -> str:
        words, own = "".join(self._words(run)), _format(run)
        style = self._styles.get(own.get("rStyle", ""), {})
        strike, double, hidden, shift = (
            own.get(name, style.get(name)) for name in ("strike", "dstrike", "vanish", "vertAlign")
        )
        if hidden in _ON and words.strip():
            self.notes.append(Note(self._at, "there is hidden text here, which was not read."))
            return ""
        before, after = _SHIFTS.get(shift or "", ("", ""))
        words = before + words + after if words else ""
        return f"~~{words}~~" if strike in _ON or double in _ON else words

    def _skips(self, element: Element) -> bool:
        if element.tag in _NOT_READ:
            self.notes.append(Note(self._at, f"there is {_NOT_READ[element.tag]} here, which was not read."))
        return element.tag in _NOT_READ or element.tag in _UNSHOWN

    def _measured(self, words: str) -> str:
        self._length += len(words)
        check_length(self._length)
        return words
