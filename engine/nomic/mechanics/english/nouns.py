"""Guesses at the grammar of the names that players give to counters."""

_PLAIN_QUOTES = str.maketrans("“”\n\r", '""  ')
_JUST_AN_S = ("axes", "pickaxes", "brownies", "cookies", "lies", "movies", "pies", "ties", "zombies")
_ODD_PLURALS = {
    **{word: f"{word}s" for word in ("tech", "mech", "monarch", "oligarch", "patriarch", "epoch")},
    **{word: f"{word[:-1]}ves" for word in ("wolf", "werewolf", "elf", "dwarf", "thief", "leaf", "loaf")},
    **{word: f"{word}es" for word in ("hero", "potato", "tomato", "torpedo", "volcano")},
    **{word: f"{word[:-2]}ves" for word in ("knife", "life", "wife")},
    "mouse": "mice",
    "child": "children",
}


def noun(name: str) -> str:
    return name.replace("_", " ")


def is_plural(name: str) -> bool:
    return name.endswith("s") and not name.endswith(("ss", "us", "is"))


def is_state(name: str) -> bool:
    """Like "shamed": something that a player is, and not something that they have."""
    return len(name) > 4 and name.endswith("ed") and not name.endswith("eed")


def amount_of(number: int, name: str) -> str:
    words = noun(name)
    return f"{number:,} {_singular(words) if abs(number) == 1 and is_plural(words) else words}"


def singular_of(words: str) -> str:
    return _singular(words) if is_plural(words) else words


def plural_of(name: str) -> str:
    first, joint, last = name.replace(" ", "_").rpartition("_")
    if last in _ODD_PLURALS:
        return name[: len(first + joint)] + _ODD_PLURALS[last]
    if name.endswith("y") and name[-2:-1] not in "aeiou":
        return name[:-1] + "ies"
    return name + ("es" if name.endswith(("s", "x", "ch", "sh")) else "s")


def a(words: str) -> str:
    return (
        f"{'an' if words[:1] in 'aeio' or words.startswith(('ul', 'um', 'unc', 'up', 'ur')) else 'a'} {words}"
    )


def how_often(times: int) -> str:
    return {1: "once", 2: "twice"}.get(times, f"{times:,} times")


def _singular(words: str) -> str:
    if words.split()[-1] in _JUST_AN_S:
        return words[:-1]
    if words.endswith("ies"):
        return words[:-3] + "y"
    if words.endswith(("vetoes", "heroes", "atoes", "echoes")):
        return words[:-2]
    return words[:-2] if words.endswith(("xes", "ches", "shes", "sses")) else words[:-1]


def possession(name: str) -> str:
    """A singular phrase that can follow "their"."""
    if is_state(name):
        return f"“{noun(name)}” count"
    return f"number of {noun(name)}" if is_plural(name) else noun(name)


def quoted(text: str) -> str:
    """A player's own words, which cannot close the quotes and pass for the bot's."""
    return f"“{text.translate(_PLAIN_QUOTES)}”"
