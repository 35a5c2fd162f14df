"""From bytes to text or to a checked archive, within stated limits."""

import io
import math
import re
import zipfile
import zlib

from charset_normalizer import from_bytes
from charset_normalizer.utils import any_specified_encoding

from bot.documents.findings import Note, Unreadable

MOST_BYTES = 10_000_000
MOST_CHARACTERS = 1_000_000
MOST_LINES = 50_000
MOST_UNPACKED_BYTES = 20_000_000
MOST_PARTS = 2_000
# Each costs far more to parse than its few bytes. A workbook's are read a row at a time.
MOST_TAGS, MOST_WORKBOOK_TAGS, MOST_ATTRIBUTES = 500_000, 1_500_000, 2_000_000
LONGEST_NAMESPACE = 200
_LONG_NAMESPACE = re.compile(
    rb"""\sxmlns[^\s=]*+\s*+=\s*+(["'])(?:(?!\1)[^<]){%d}""" % (LONGEST_NAMESPACE + 1)
)

_OTHER_FORMATS = {
    b"%PDF-": "a PDF",
    b"{\\rtf": "an RTF file",
    b"\xd0\xcf\x11\xe0": "an old Office file, or one with a password",
}
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\ud800-\udfff]")
_LINE_END = re.compile(r"\r\r\n|\r\n|[\r\x0b\x85\u2028\u2029]")
_ODD_SPACE = re.compile(r"[\xa0\u2000-\u200a\u202f\u3000\f]")
_UNSEEN_AT_START = re.compile(r"^[\ufeff\u200b\u200e\u200f\u2060]+", re.M)


def is_zipped(data: bytes | str) -> bool:
    return isinstance(data, bytes) and data.startswith(b"PK\x03\x04")


def unzipped(data: bytes) -> dict[str, bytes]:
    """The XML parts of an Office file. Pictures are never unpacked."""
    _check_size(data)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if len(archive.infolist()) > MOST_PARTS:
                raise Unreadable(f"a zipped file can have at most {MOST_PARTS:,} parts.")
            parts = [part for part in archive.infolist() if part.filename.endswith((".xml", ".rels"))]
            if sum(part.file_size for part in parts) > MOST_UNPACKED_BYTES:
                raise Unreadable(f"this file unpacks to more than {MOST_UNPACKED_BYTES // 10**6} MB.")
            unpacked = {part.filename: _unpacked(archive, part) for part in parts}
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise Unreadable("this zipped file is damaged or has a password. Save it again.") from error
    _check_markup(unpacked)
    return unpacked


def _check_markup(parts: dict[str, bytes]) -> None:
    most = MOST_TAGS if any(name.startswith("word/") for name in parts) else MOST_WORKBOOK_TAGS
    tags = sum(xml.count(b"<") - xml.count(b"</") for xml in parts.values())
    if tags > most or sum(xml.count(b"=") for xml in parts.values()) > MOST_ATTRIBUTES:
        limit = f"such a file can have at most {most:,} tags and {MOST_ATTRIBUTES:,} attributes."
        raise Unreadable(f"{limit} Copy what it says to a new file, or save it as text.")
    # A parser spells the namespace out in every tag. Without its NULs, UTF-16 is searched too.
    if any(_LONG_NAMESPACE.search(xml.replace(b"\0", b"")) for xml in parts.values()):
        raise Unreadable(f"such a file's XML namespaces can have at most {LONGEST_NAMESPACE} characters.")


def _unpacked(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
    # Only these two methods stop at the size asked for, and Office uses no other.
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile(part.filename)
    with archive.open(part) as opened:
        return opened.read(part.file_size + 1)


def text_of(data: bytes) -> tuple[str, list[Note]]:
    """The text, and a note if it is not Unicode and does not say what it is, as a web page may."""
    declared = (any_specified_encoding(data) or "utf_8").replace("latin_1", "cp1252")  # as browsers do
    # Left to choose freely, the library takes many a short roster in UTF-8 for one of the others.
    unmarked = ["utf_16_le", "utf_16_be"] if data.count(0) > len(data) / 4 else ["utf_8", declared, "cp1252"]
    encodings = ["utf_16", "utf_32", *unmarked]
    readings = from_bytes(data, cp_isolation=encodings, threshold=math.inf, preemptive_behaviour=False)
    line = data.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1  # the first that is not UTF-8
    if not readings:
        raise Unreadable("this is neither UTF-8 nor Windows-1252. Save the file as UTF-8.", line)
    best = min(readings, key=lambda reading: (reading.encoding != "utf_8", reading.encoding != declared))
    guess = Note(line, "this is not UTF-8, so it was read as Windows-1252. Check accents.")
    return str(best).lstrip("\ufeff"), [guess] if best.encoding == "cp1252" != declared else []


def checked_text(data: bytes | str) -> tuple[str, list[Note]]:
    """The text, with one kind of line end, and a note if its encoding had to be guessed."""
    text, notes = (data, []) if isinstance(data, str) else _decode(data)
    check_length(len(text))
    text = _LINE_END.sub("\n", _COLOUR_CODE.sub("", text).lstrip("\ufeff").rstrip("\x1a"))
    check_lines(text.count("\n"))
    if found := _CONTROL.search(text):
        cause = f"there is a control character (U+{ord(found[0]):04X}) here. Is this a text file?"
        raise Unreadable(cause, text.count("\n", 0, found.start()) + 1)
    return text, notes


def evenly_spaced(text: str) -> str:
    """Word and Teams scatter non-breaking and zero-width spaces that nobody typed."""
    return _ODD_SPACE.sub(" ", _UNSEEN_AT_START.sub("", text))


def check_length(characters: int) -> None:
    if characters > MOST_CHARACTERS:
        raise Unreadable(f"the text can be at most {MOST_CHARACTERS:,} characters long.")


def check_lines(lines: int) -> None:
    if lines > MOST_LINES:
        raise Unreadable(f"the text can have at most {MOST_LINES:,} lines.")


def _check_size(data: bytes) -> None:
    if len(data) > MOST_BYTES:
        raise Unreadable(f"a file can be at most {MOST_BYTES // 10**6} MB.")


def _decode(data: bytes) -> tuple[str, list[Note]]:
    _check_size(data)
    for start, kind in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise Unreadable(f"this is {kind}. Save it as .docx, .xlsx or text, or paste what it says.")
    return text_of(data)
