"""Recognises the headings that say what the lines under them are."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from bot.documents.findings import Line

Section = Literal["", "immutable", "mutable", "rules", "players", "repealed", "rejected", "contents", "other"]

VOID = ("repealed", "rejected")

_DECORATION = " \t#*_=-–—:[]~"
_ENUMERATOR = re.compile(
    r"(?:(?:part|section|article|chapter) \w{1,4}\W{1,3}|(?:\d{1,2}|[ivx]{1,4}|[a-z])[.)] )"
)
_RANGE = re.compile(r" ?(?:\([^()]*\)|[-–—:]? ?\d+['’]?s|[-–—:]? ?\d+ ?[-–] ?\d+)$")
_QUALIFIER = r"(?:(?:the|initial|current|our|game|nomic|new|set of) )*"
_MUTABLE = r"{0}s?(?: rules?| ?rule ?set| set)?(?: follow)?|rules (?:that|which) are {0}"
_GONE = "repealed|retired|former|dead|old|superseded|previous|past|obsolete|archived"
_AND = r"(?:,? and |,? or | & |, | ?/ ?)"
_TITLES: dict[Section, re.Pattern[str]] = {
    "immutable": re.compile(rf"{_QUALIFIER}(?:{_MUTABLE.format('(?:im+|non-?m|unm)utable')})"),
    "mutable": re.compile(rf"{_QUALIFIER}(?:{_MUTABLE.format('mutable')})"),
    "rules": re.compile(rf"{_QUALIFIER}(?:rules|rule ?set|rulebook)"),
    "players": re.compile(
        r"(?:current |active |list of )?players|players? (?:list|roster)|roster|scores?|scoreboard|standings"
    ),
    "repealed": re.compile(
        rf"(?:amended{_AND})?(?:{_GONE})(?:{_AND}(?:amended|{_GONE})){{0,2}}"
        r"(?: (?:im)?mutable)? (?:rules|versions(?: of rules)?)|repealed"
    ),
    "rejected": re.compile(r"(?:rejected|failed|defeated) (?:rules|proposals)"),
    "contents": re.compile(r"(?:table of )?contents|index(?: of (?:the )?rules)?|rules? index"),
    "other": re.compile(r"change ?log|(?:pending|open) proposals|proposed rules"),
}
_MUTABILITY = re.compile(r"\b(?:im)?mutable\b")
_RUN_IN = re.compile(
    r"(?<!\S)[*_]{0,3}+(?:(?:[IVX]{1,4}|[AB12])[.)] )?(?:Initial )?"
    r"(?:(?:Imm|M)utable [Rr]ules|(?:IM)?MUTABLE RULES)[*_:]{0,4}+"
    r"(?: {0,9}+(?=[*_]{0,2}(?:Rule )?\d{3,6}[a-z]?[.):][*_]{0,2} ?[A-Z“\"(])|$)"
)
_BESIDE_A_MENU = re.compile(r"[^\d\t:]++\t")  # an old page is laid out as one row of a table
_ENDS_A_PASSAGE = re.compile(r"(?:[.!?][)”\"]?|\b(?:Rules|Nomic|Set|RULES|NOMIC)) $")


def unjoined(lines: list[Line]) -> Iterator[Line]:
    """Gives "Mutable Rules" its own line, where a lost line break ran it into the rule before or after."""
    for line in lines:
        found = None if line.code or line.heading else _RUN_IN.search(line.text)
        before, after = (line.text[: found.start()], line.text[found.end() :]) if found else ("", "")
        ends = _ENDS_A_PASSAGE.search(before[-12:]) and any(map(str.isalpha, before))  # unlike "103. "
        ends = ends or bool(_BESIDE_A_MENU.fullmatch(before))
        if found and (ends if before.strip() else after):
            yield from [replace(line, text=before.rstrip())] if ends else []
            yield Line(line.at, "")
            yield Line(line.at, found[0].strip(), paragraph=True)
            yield from [Line(line.at, after, paragraph=True)] if after else []
        else:
            yield line


def section_of(line: Line, after_gap: bool) -> Section:
    """Without markup or a gap above, a hard wrap could have put such words on a line of their own."""
    is_item = not line.heading and line.text.lstrip().startswith(("- ", "* "))
    if line.code or len(line.text) > 100 or is_item:
        return ""
    title = " ".join(line.text.replace("[edit]", "").strip(_DECORATION).split())
    set_apart = bool(line.heading) or after_gap
    if not set_apart and not title[:1].isupper():
        return ""
    title = title.lower()
    numbered = title[:1].isdigit()
    if line.heading or (set_apart and not numbered and title.endswith("mutable rules.")):
        title = title.removesuffix(".")
    if found := _ENUMERATOR.match(title):
        title = title[found.end() :]
    title = _RANGE.sub("", title).strip(_DECORATION)
    section: Section = next((name for name, pattern in _TITLES.items() if pattern.fullmatch(title)), "")
    if section in ("immutable", "mutable"):
        return section
    if section:
        titles_a_rule = numbered and section not in VOID
        return section if (set_apart or " " in title) and not titles_a_rule else ""
    words = set(_MUTABILITY.findall(title))
    if line.heading and len(words) == 1 and "rules" in title and not re.match(r"rule\b|-?\d", title):
        return "immutable" if "immutable" in words else "mutable"
    return ""
