"""From bytes to text or to a checked archive, within stated limits."""

import codecs
import io
import re
import zipfile
import zlib

from bot.documents.findings import Note, Unreadable

MOST_BYTES = 10_000_000
MOST_CHARACTERS = 1_000_000
MOST_LINES = 50_000
MOST_UNPACKED_BYTES = 20_000_000
MOST_PARTS = 2_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OTHER_FORMATS = {
    b"%PDF-": "a PDF",
    b"{\\rtf": "an RTF file",
    b"\xd0\xcf\x11\xe0": "an old Office file, or one with a password",
}
_DECLARED = re.compile(rb"""<(?:meta|\?xml)[^<>]{0,200}?(?:charset|encoding)=["']?([\w-]{1,30})""", re.I)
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
            return {part.filename: _unpacked(archive, part) for part in parts}
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise Unreadable("this zipped file is damaged or has a password. Save it again.") from error


def _unpacked(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
    # Only these two methods stop at the size asked for, and Office uses no other.
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile(part.filename)
    with archive.open(part) as opened:
        return opened.read(part.file_size + 1)


def decoded(data: bytes | str) -> tuple[str, list[Note]]:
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
    if encoding := _marked(data):
        try:
            return data.decode(encoding), []
        except UnicodeDecodeError as error:
            line = data[: error.start].decode(encoding, "replace").count("\n") + 1
            raise Unreadable("the text is damaged here. Save it again as UTF-8.", line) from error
    for encoding in ("utf-8", _declared(data)):
        try:
            return data.decode(encoding), []
        except (ValueError, LookupError):
            continue
    return _line_by_line(data)


def _marked(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:400]
    for offset, encoding in enumerate(("utf-16-be", "utf-16-le")):
        if start[offset::2].count(0) > len(start) / 4 > start[1 - offset :: 2].count(0):
            return encoding
    return ""


def _declared(data: bytes) -> str:
    found = _DECLARED.search(data[:4096])
    name = found[1].decode().lower() if found else ""
    if name in ("iso-8859-1", "latin1"):  # as browsers do
        return "cp1252"
    known = ("windows-", "cp", "iso-8859", "mac", "shift", "euc", "gb", "big5", "koi8")
    return name if name.startswith(known) else "utf-8"


def _line_by_line(data: bytes) -> tuple[str, list[Note]]:
    """A file that several programs wrote to can be UTF-8 in some lines only."""
    lines: list[str] = []
    notes: list[Note] = []
    for at, raw in enumerate(data.splitlines(), 1):
        check_lines(at)
        try:
            lines.append(raw.decode())
        except UnicodeDecodeError:
            try:
                lines.append(raw.decode("cp1252"))
            except UnicodeDecodeError as error:
                cause = "this is neither UTF-8 nor Windows-1252. Save the file as UTF-8."
                raise Unreadable(cause, at) from error
            notes = notes or [Note(at, "this is not UTF-8, so it was read as Windows-1252. Check accents.")]
    return "\n".join(lines), notes
