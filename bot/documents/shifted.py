"""Raised and lowered text, written as 10^2 so that it never reads as 102."""

import re

# Characters that no post or document holds stand at each edge until the text is whole.
MARKS = {"sup": ("\3", "\4"), "sub": ("\5", "\7")}
ALL_MARKS = "\3\4\5\7"

_WRITTEN = str.maketrans({"\3": "^(", "\5": "_(", "\4": ")", "\7": ")"})
_SAME_IF_LEVEL = re.compile(r"[\3\5](st|nd|rd|th|\[\w{1,3}\]|[\s™®*†]*+)[\4\7]")
_ONE_WORD = re.compile(r"([\3\5])(-?\w++)[\4\7](?!\w)")
_OPENS_A_LINE = re.compile(r"^(?:[\4\7]|\x03(\w++\.?)\x04|((?:Rule )?\d++)\x03([a-z])\x04)", re.M)


def spelled(text: str) -> str:
    text = _SAME_IF_LEVEL.sub(r"\1", text.replace("\4\3", "").replace("\7\5", ""))
    text = _ONE_WORD.sub(lambda found: ("^" if found[1] == "\3" else "_") + found[2], text)
    return text.translate(_WRITTEN)


def spelled_in_document(text: str) -> str:
    """At the start of a line, a raised number or a number's raised letter labels a rule or a footnote."""
    return spelled(_OPENS_A_LINE.sub(r"\1\2\3", text))
