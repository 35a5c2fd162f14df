"""Recognises the lines that might begin a rule: `101.`, `**101**`, `## 101`, `Rule 101 (IMMUTABLE)`."""

import re
from string import ascii_lowercase
from typing import Literal, NamedTuple

from bot.documents.findings import Line

Kind = Literal["heading", "word", "emphasis", "bullet", "bare"]

_LABEL = re.compile(
    r"""(?P<indent>\s*+)(?:\#{2,6}+\s*+|\#\s++|={2,6}+\s*+)?
    (?P<bullet>[-*+•·>]\s++)?
    (?P<open>[*_~'`\[]{0,5}+)
    (?P<word>(?i:rule)\s*+(?:(?i:no\.|number)\s*+|\#)?|[§\#]\s?|R(?=\d))?
    (?:\((?=\d{3,6}[a-z]?\)\s))?
    (?P<inner>[*_]{0,3}+)
    (?P<digits>[-−]?[0-9]{1,6}+)
    (?P<letter>[a-z]{1,2}+(?![\w'’])|[a-z](?=[A-Z_])|[A-Z](?=[.):*]|$))?
    (?P<revision>/\d{1,3}+(?![/\d]))?
    (?P<link>\]\([^()\s]*+\))?
    (?P<close>[*_'`\]]{0,5}+)
    (?P<stop>\\?[.):](?![0-9])|\s++[-–—:](?=\s|$)|[–—](?!\d)|\t|\s*+\|)?
    (?P<after>[*_'`]{1,5}+(?=\s|$))?
    """,
    re.X,
)
_STATE = r"(?P<state>immutable|mutable|repealed)"
_MARK = re.compile(
    rf"""[\s*_]*+(?:[(\[]\s*+{_STATE}\s*+[)\]]|(?P<plain>immutable|mutable|repealed)
    (?=[*_]++(?![\w\s]*+[*_])|[.:\t]|\s*+$|\s++[-–—|]\s))(?:[*_.:]++(?=\s|$))?(?:\s++[-–—|](?=\s))?""",
    re.I | re.X,
)
_MARK_AFTER_TITLE = re.compile(rf"(?:[(\[]|, |[-–—] ){_STATE}(?:[)\],]|$)", re.I)
_MARK_LINE = re.compile(
    rf"[\s*_(\[]*+(?:(?:type|status|mutability)[*_]*+:[\s*_]*+)?{_STATE}[\s*_.)\]]*+$", re.I
)
_ASIDES_ONLY = re.compile(r"(?:\s*+[(\[][^()\[\]]*+[)\]])*+\s*+$")
_NOT_A_NUMBER = re.compile(r"\d*00s|\d*(?:1st|2nd|3rd|\dth)|\d{1,2}[ap]m")
_COMPOUND = re.compile(r"[A-Za-z]{1,2}\d")  # the rest of "2K1"
_TABLE_HEAD = re.compile(r"[\s|*]*+(?:rule|rule number|number|no\.?|#|id)[ *]*+[|\t]", re.I)
YES, NO = ("y", "yes", "true"), ("n", "no", "false")


class Label(NamedTuple):
    value: int
    letter: str
    kind: Kind
    indent: int
    stop: str
    firm: bool  # set off from what follows, unlike "100 points" or "Rule 223b says"
    state: str  # "mutable", "immutable", "repealed" or nothing
    rest: str

    @property
    def number(self) -> str:
        return f"{self.value}{self.letter}"

    @property
    def runs_on(self) -> bool:
        """As in "**200** points win"."""
        return self.kind != "heading" and not self.stop and self.rest[:1].islower()

    @property
    def in_table(self) -> bool:
        return self.stop in ("\t", "|")

    @property
    def small(self) -> bool:
        """Low enough to be a step in a list."""
        return abs(self.value) < 100


def labels_of(lines: list[Line]) -> dict[int, Label]:
    """Each line that starts like a rule, by its index."""
    labels: dict[int, Label] = {}
    columns: list[str] = []
    for index, line in enumerate(lines):
        if _TABLE_HEAD.match(line.text):
            columns = [cell.strip("*?").lower() for cell in _cells(line.text)]
        elif label := _label(_as_prose(line, columns) if columns else line):
            labels[index] = label
        if not line.text:
            columns = []
    return labels


def given_label(number: str, state: str, title: str) -> Label:
    """For a rule whose number does not stand before its wording."""
    digits = number.rstrip(ascii_lowercase)
    return Label(int(digits), number[len(digits) :], "heading", 0, "", True, state, title)


def state_on(line: Line) -> str:
    """The state that a line of its own gives, such as `Type: Immutable`."""
    found = _MARK_LINE.match(line.text)
    return found["state"].lower() if found else ""


def _label(line: Line) -> Label | None:
    found = _LABEL.match(line.text)
    if not found or _NOT_A_NUMBER.fullmatch(found["digits"] + (found["letter"] or "")):
        return None
    opened = found["open"] + found["inner"]
    if not opened and found["close"]:  # 200's
        return None
    rest = line.text[found.end() :]
    if found.end() == found.end("digits") and _COMPOUND.match(rest):
        return None
    closed = bool(opened and (found["close"] or found["after"] or found["link"]))
    if not (found["stop"] or closed) and rest[:1].strip() and not (rest[0].isalpha() or rest[0] in '("“['):
        return None
    if line.heading and rest.endswith((" #", "##", "==")):
        rest = rest.rstrip("#=")
    if found["after"] and not opened:
        rest = found["after"] + rest
    state, rest = marked(rest, titled=bool(line.heading or found["word"]))
    alone = bool(_ASIDES_ONLY.match(rest))
    if not closed and opened.strip("[") and opened[::-1] in rest:  # **101. Title** text
        rest = "" if rest.strip() == opened[::-1] else opened + rest
    return Label(
        value=line.number or int(found["digits"].replace("−", "-")),
        letter=(found["letter"] or "").lower(),
        kind=_kind(line, found, opened),
        indent=len(found["indent"].expandtabs(4)),
        stop=(found["stop"] or "").strip(" \\"),
        firm=bool(found["stop"] or closed or line.heading or state or alone or opened.startswith("**")),
        state="repealed" if "~~" in opened or _is_struck(rest) else state,
        rest=rest,
    )


def _kind(line: Line, found: re.Match[str], opened: str) -> Kind:
    if line.heading:
        return "heading"
    if found["word"]:
        return "word"
    if opened.strip("~") not in ("", "*") or (opened == "*" and (found["close"] or found["after"])):
        return "emphasis"
    return "bullet" if found["bullet"] else "bare"


def _is_struck(text: str) -> bool:
    return text.startswith("~~") and text.endswith("~~") and text.count("~~") == 2


def marked(rest: str, titled: bool) -> tuple[str, str]:
    """The state that a mark such as "(immutable)" gives, and the words without it."""
    if found := _MARK.match(rest):
        return (found["state"] or found["plain"]).lower(), rest[found.end() :].strip()
    rest = rest.strip()
    # In a sentence, "(immutable)" describes some other rule.
    if titled and len(rest) <= 100 and not rest.endswith(".") and (found := _MARK_AFTER_TITLE.search(rest)):
        whole = found[0][0] in "([" and found[0][-1] in ")]" and not rest[found.end() :].strip("*_ ")
        kept = rest[: found.start()].rstrip() + rest[found.end() :] if whole else rest
        return found["state"].lower(), kept
    return "", rest


def _cells(text: str) -> list[str]:
    return [cell.strip() for cell in (text.split("\t") if "\t" in text else text.strip("| ").split("|"))]


def _as_prose(line: Line, columns: list[str]) -> Line:
    """A row of a table of rules, as if it were written `101. (immutable) Text`."""
    number, *cells = _cells(line.text)
    state, words = "", []
    for index, cell in enumerate(cells, 1):
        column, said = columns[index] if index < len(columns) else "", cell.lower()
        if column in ("mutable", "immutable") and said in (*YES, *NO):
            state = "(mutable)" if (column == "mutable") == (said in YES) else "(immutable)"
        elif said in ("mutable", "immutable", "repealed"):
            state = f"({said})"
        elif cell:
            words.append(cell)
    return Line(line.at, f"{number.rstrip('.')}\t{state} " + "\n".join(words)) if cells else line
