"""The marks that browsers and Word put before the items of a numbered list."""

_ROMAN = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"), (40, "xl")),
    *((10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)


def list_mark(number: int, style: str) -> str:
    """`style` is the first mark of the series: 1, 01, a, A, i or I."""
    if style in ("a", "A") and 0 < number <= 26 * 5:
        rounds, letter = divmod(number - 1, 26)
        return chr(ord(style) + letter) * (rounds + 1)
    if style in ("i", "I") and 0 < number < 4000:
        numeral = ""
        for value, letters in _ROMAN:
            times, number = divmod(number, value)
            numeral += letters * times
        return numeral.upper() if style == "I" else numeral
    return f"{number:02}" if style == "01" else str(number)


def number_or(text: str | None, otherwise: int) -> int:
    """An attribute's number, if it is a sensible one."""
    digits = (text or "").strip().removeprefix("-")
    return int(text or "") if digits.isdecimal() and len(digits) <= 9 else otherwise
