"""The wordings in which groups hold a starting rule, and how far another text departs from one.

Our own are read from the rulesets. Other people's are in `rulesets/wordings`, as hashes.
"""

import re
import zlib
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from itertools import islice
from typing import NamedTuple

import msgspec
from msgspec import Struct

from engine.nomic.mechanics.figure_kinds import KINDS
from engine.nomic.model.starting import ruleset

_MOST_WORDS = 600  # far more than any starting rule has
_FIGURE = "#"
_FILLER = frozenset(
    "a an the of in on to by for at as and is are be shall will that which it its they their s".split()  # noqa: SIM905
)
_SPELLINGS = {"judgement": "judgment", "favourable": "favorable"}
_NO_WORDING = re.compile(
    r"~~[^~]{1,500}~~|(?<=\])\([^()\s]{1,300}\)|https?://\S+"  # struck words and addresses
    r"|(?<!\S)\(?[0-9a-z]\)|^[ >-]{0,9}[0-9]\. "  # list marks
    r"|\b(?:his or her|his/her)\b|[*_`]",
    re.MULTILINE,
)
_WORD = re.compile(
    rf"\b(?P<dice>{KINDS['dice'].in_wording})|\b(?P<number>{KINDS['number'].in_wording})|team-?mate|[^\W\d]+"
)
_TITLE = re.compile(r"\A\s*(?:\*\*[^*\n]{1,60}\*\*|[^\n]{0,59}[^\n.,;:]\n)")
_HISTORY = re.compile(
    r"^\W{0,9}(?:(?:last )?(?:proposed|enacted|adopted|amended|created|transmuted) (?:by|on|from)\b|history:"
    r"|initial (?:\w+ )?rule\b).{0,200}$",
    re.MULTILINE | re.IGNORECASE,
)


class Passage(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A run of words, whatever its figures."""

    length: int
    hash: str
    figures: tuple[str, ...] = ()
    part: str = ""  # an unchanged rule has a passage for each part. One with no part may be dropped
    option: str = ""  # of the rule's reading, which this passage states
    note: str = ""  # for the Scribe


class Wording(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    rule: int
    words: frozenset[str]
    optional_words: frozenset[str] = frozenset()
    passages: tuple[Passage, ...] = ()  # only a rule with mechanics needs them

    def likeness(self, words: frozenset[str]) -> float:
        """From 0 to 1: how much of this is in those words, and how little else."""
        shared = len(self.words & words)
        if not shared:
            return 0
        kept, familiar = shared / len(self.words), (shared + len(self.optional_words & words)) / len(words)
        return 2 * kept * familiar / (kept + familiar)


class Rewritten(Struct, frozen=True, forbid_unknown_fields=True):
    """Plainer mechanics, for a rule that has lost all of these words."""

    without: tuple[str, ...]
    meaning: str
    mechanics: str


class Lapse(Struct, frozen=True, forbid_unknown_fields=True):
    """Shared values that a rule changes by itself, which a game that is far enough on has already."""

    rounds: int
    values: dict[str, str]
    before: str
    after: str


class Known(Struct, frozen=True, forbid_unknown_fields=True):
    wordings: tuple[Wording, ...] = ()
    if_both: dict[str, str] = {}  # the option of each reading, for a document that states them all
    rewritten: dict[int, Rewritten] = {}
    lapse: Lapse | None = None


class Comparison(NamedTuple):
    same_words: bool
    passages: tuple[Passage, ...]
    text: str  # without its markup
    earlier: str  # the same, with the starting rule's figures
    changed_figures: frozenset[str]


class _Word(NamedTuple):
    stem: str
    figure: str
    span: tuple[int, int]


@cache
def known(name: str) -> Known:
    file = files(__package__).joinpath("rulesets", "wordings", f"{name}.yaml")
    theirs = msgspec.yaml.decode(file.read_bytes(), type=Known) if file.is_file() else Known()
    ours = (
        Wording(rule.number, words_of(rule.text), passages=(passage_of(rule.text, part="all"),))
        for rule in ruleset(name).rules
    )
    return msgspec.structs.replace(theirs, wordings=(*ours, *theirs.wordings))


def words_of(text: str) -> frozenset[str]:
    """Its telling words, cut short so that their endings do not count."""
    words = {*re.findall(r"[^\W\d]+", _bare(_HISTORY.sub("", text)))} - _FILLER
    return frozenset(_hash([_stem(word)[:5]])[:5] for word in words)


def passage_of(text: str, part: str = "", option: str = "", note: str = "") -> Passage:
    words = [*_words(_bare(text))]
    figures = tuple(word.figure for word in words if word.figure)
    return Passage(len(words), _hash(word.stem for word in words), figures, part, option, note)


def compare(text: str, wording: Wording) -> Comparison:
    """A title above the rule, or a line of history under it, is no change."""
    plain = _HISTORY.sub("", text)
    tries = [_compare(_bare(each), wording) for each in (text, plain, _TITLE.sub("", plain))]
    return next((each for each in tries if each.same_words), tries[1])


def _compare(text: str, wording: Wording) -> Comparison:
    words = [*islice(_words(text), _MOST_WORDS)]
    stems = [word.stem for word in words]
    longest_first = sorted(wording.passages, key=lambda passage: -passage.length)
    found: list[Passage] = []
    changed: list[tuple[_Word, str]] = []
    at = 0
    while at < len(words):
        passage = next((p for p in longest_first if _hash(stems[at : at + p.length]) == p.hash), None)
        if passage:
            found.append(passage)
            figures = (word for word in words[at : at + passage.length] if word.figure)
            changed += [(w, old) for w, old in zip(figures, passage.figures, strict=False) if w.figure != old]
        at += passage.length if passage else 1
    nothing_added = sum(passage.length for passage in found) == len(words) < _MOST_WORDS
    nothing_dropped = {p.part for p in wording.passages} - {p.part for p in found} <= {""}
    earlier = text
    for word, old in reversed(changed):
        earlier = earlier[: word.span[0]] + old + earlier[word.span[1] :]
    new = frozenset(word.figure for word, _ in changed)
    return Comparison(nothing_added and nothing_dropped, tuple(found), text, earlier, new)


def _bare(text: str) -> str:
    return _NO_WORDING.sub(" ", text.casefold())


def _words(bare: str) -> Iterator[_Word]:
    for found in _WORD.finditer(bare):
        if kind := found.lastgroup:
            yield _Word(_FIGURE, KINDS[kind].spelt(found[0]), found.span())
        elif found[0] not in _FILLER:
            yield _Word(_stem(found[0]), "", found.span())


def _stem(word: str) -> str:
    word = word.removesuffix("s").replace("-", "")
    return _SPELLINGS.get(word, word)


def _hash(stems: Iterable[str]) -> str:
    return f"{zlib.crc32(' '.join(stems).encode(errors='replace')):08x}"
