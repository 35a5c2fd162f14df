"""Whole numbers, as people and spreadsheets write them."""

import re
from decimal import Decimal

_UNIT = re.compile(r" ?(?:points?|pts?\.?)$", re.I)
_SIGNED = re.compile(r"\((?P<owed>[^()-]+)\)|(?P<trailing>[^-]+)-|(?P<sign>[-+]?) ?(?P<plain>.+)")
_GROUPED = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<mark>[,.' ’])\d{3}(?:(?P=mark)\d{3})*)(?P<zeros>(?!(?P=mark))[.,]0+)?"
)
_PLAIN = re.compile(r"(\d+)(?:[.,]0*)?")
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d+)?e\+?\d{1,2}", re.I)


def amount(cell: str) -> int:
    """Raises a ValueError that completes the sentence "This cell ..."."""
    text = _UNIT.sub("", cell[:80].replace("−", "-").replace("–", "-").lstrip("'"))
    if text.startswith('="') and text.endswith('"'):
        text = text[2:-1]
    found = _SIGNED.fullmatch(text)
    if not found or len(cell) > 80:
        raise ValueError("is not a whole number")
    size = _size(found["owed"] or found["trailing"] or found["plain"])
    return size if found["plain"] and found["sign"] != "-" else -size


def is_amount(cell: str) -> bool:
    try:
        amount(cell)
    except ValueError:
        return False
    return True


def _size(text: str) -> int:
    if found := _GROUPED.fullmatch(text):
        digits = found["whole"].replace(found["mark"], "")
        if found["mark"] == "." and text.count(".") == 1 and not found["zeros"]:
            raise ValueError(f"could be thousands or a fraction. Write {digits} or {text.partition('.')[0]}")
        return int(digits)
    if found := _PLAIN.fullmatch(text):
        return int(found[1])
    if _SCIENTIFIC.fullmatch(text) and (number := Decimal(text.replace(",", "."))) == int(number):
        return int(number)
    if text.startswith("="):
        raise ValueError("is a formula without a saved result. Open the file in Excel and save it")
    raise ValueError("is not a whole number")
