"""Recognises the headings that say what the lines under them are."""

import re
from typing import Literal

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
_TITLES: dict[Section, re.Pattern[str]] = {
    "immutable": re.compile(rf"{_QUALIFIER}(?:{_MUTABLE.format('(?:im+|non-?m|unm)utable')})"),
    "mutable": re.compile(rf"{_QUALIFIER}(?:{_MUTABLE.format('mutable')})"),
    "rules": re.compile(rf"{_QUALIFIER}(?:rules|rule ?set|rulebook)"),
    "players": re.compile(
        r"(?:current |active |list of )?players|players? (?:list|roster)|roster|scores?|scoreboard|standings"
    ),
    "repealed": re.compile(r"(?:repealed|retired|former|dead)(?: (?:im)?mutable)? rules|repealed"),
    "rejected": re.compile(r"(?:rejected|failed|defeated) (?:rules|proposals)"),
    "contents": re.compile(r"(?:table of )?contents"),
    "other": re.compile(r"change ?log|(?:pending|open) proposals|proposed rules"),
}
_MUTABILITY = re.compile(r"\b(?:im)?mutable\b")


def section_of(line: Line, after_gap: bool) -> Section:
    """Without markup or a gap above, a hard wrap could have put such words on a line of their own."""
    is_item = not line.heading and line.text.lstrip().startswith(("- ", "* "))
    if line.code or len(line.text) > 100 or is_item:
        return ""
    title = " ".join(line.text.strip(_DECORATION).split())
    set_apart = bool(line.heading) or after_gap
    if not set_apart and not title[:1].isupper():
        return ""
    title = title.lower().removesuffix("." if line.heading else "")
    numbered = title[:1].isdigit()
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
