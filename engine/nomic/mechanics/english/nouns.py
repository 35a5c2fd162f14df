"""Guesses at the grammar of the names that players give to counters."""

import re

_PLAIN_QUOTES = str.maketrans("“”\n\r", '""  ')
_JUST_AN_S = ("axes", "pickaxes", "brownies", "cookies", "lies", "movies", "pies", "ties", "zombies")
# Stored mechanics name things by `plural_of` and `singular_of`, so neither may ever give another answer.
_ODD_PLURALS = {
    **{word: f"{word}s" for word in ("tech", "mech", "monarch", "oligarch", "patriarch", "epoch")},
    **{word: f"{word[:-1]}ves" for word in ("wolf", "werewolf", "elf", "dwarf", "thief", "leaf", "loaf")},
    **{word: f"{word}es" for word in ("hero", "potato", "tomato", "torpedo", "volcano")},
    **{word: f"{word[:-2]}ves" for word in ("knife", "life", "wife")},
    "mouse": "mice",
    "child": "children",
}
# For words that are only read: the nouns that are known to be counted, each with its plural.
_PLURALS = {
    **_ODD_PLURALS,
    **{word[:-1]: word for word in _JUST_AN_S},
    **{word: f"{word[:-1]}ves" for word in ("calf", "half", "hoof", "scarf", "sheaf", "shelf")},
    **{word: f"{word}es" for word in ("veto", "echo", "mango", "domino", "bonus", "bus", "virus", "octopus")},
    **{word: f"{word}s" for word in ("cache", "niche", "calorie", "smoothie", "selfie", "pixie", "genie")},
    **{
        word: f"{word}s"
        for word in ("coin", "token", "ticket", "card", "gem", "star", "badge", "medal", "key")
    },
    **{word: f"{word}s" for word in ("farm", "house", "ship", "sword", "apple", "dollar", "chip", "strike")},
    "person": "people",
    "man": "men",
    "woman": "women",
    "ox": "oxen",
    "goose": "geese",
    "tooth": "teeth",
    "foot": "feet",
    "die": "dice",
    "cactus": "cacti",
    "quiz": "quizzes",
    "trophy": "trophies",
}
_SINGULARS = {many: one for one, many in _PLURALS.items()}
_NOT_PLURAL = ("chaos", "news", "gas", "kudos", "series", "species", "canvas", "lens", "ethos")
_STATES = re.compile(
    "paid|sold|bought|spent|fed|used|won|lost|done|caught|built|sent|held|hurt|dead|alive|asleep|awake|ready|"
    "taken|given|chosen|stolen|broken|frozen|hidden|known|grown|sworn|drunk|immune|silent|sick|busy|"
    r"absent|bankrupt|guilty|eligible|exempt|(?!hundred|hatred|kindred|.*[^b]bed$)\w{2,}[^e]ed"
)


def noun(name: str) -> str:
    return name.replace("_", " ")


def is_plural(name: str) -> bool:
    head = _around_the_head(name)[1]
    return head in _SINGULARS or (_ends_like_a_plural(head) and head not in _NOT_PLURAL)


def is_state(name: str) -> bool:
    """Like "shamed": something that a player is, and not something that they have."""
    return bool(_STATES.fullmatch(noun(name).rpartition(" ")[2]))


def marked(name: str) -> str:
    """What somebody is while this mark is on."""
    return name if is_state(name) and name.isalpha() else f"marked “{noun(name)}”"


def amount_of(number: int, name: str) -> str:
    """A name that is not known to be counted stays as it is, like “3 gold”."""
    before, head, after = _around_the_head(name)
    if abs(number) != 1:
        head = _PLURALS.get(head, head)
    elif is_plural(head):
        head = _SINGULARS.get(head) or _singular(head)
    return f"{number:,} {before}{head}{after}"


def _around_the_head(name: str) -> tuple[str, str, str]:
    """Cut round the word that takes the plural: “gold”, “pieces”, “of eight”."""
    first, of, rest = noun(name).partition(" of ")
    before, gap, head = first.rpartition(" ")
    return before + gap, head, of + rest


def _ends_like_a_plural(word: str) -> bool:
    return word.endswith("s") and not word.endswith(("ss", "us", "is"))


def singular_of(words: str) -> str:
    return _singular(words) if _ends_like_a_plural(words) else words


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
