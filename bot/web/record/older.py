"""What a served page leaves out, and fetches as it is wanted: `/record/TOKEN/older/PART`.

A list comes newest first, from the item before `before`, and says where to go on from.
"""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from operator import attrgetter
from typing import Any, TypeVar

import msgspec

from bot.web.record.as_json import compact
from bot.web.record.editions import shelves
from bot.web.record.exports import Opened
from bot.web.record.html import SERVED, dice_proofs, drawn, macros
from engine.nomic.replay.history import LOG_PAGE, Entry, History
from engine.nomic.views.export import Nomic, entry_of
from engine.paged import pages_before

Item = TypeVar("Item")
_Body = Iterator[str | bytes]

_ENOUGH = 200  # items for one answer
_MOST_PAGES = 100  # that one answer looks through, so that a search shows its progress and can be given up
_MOST_WORDS = 20
_TURN = attrgetter("turn")
_NOT_ASCII = re.compile(r"[^\0-\x7f]")


class _Asked(msgspec.Struct):
    before: int | None = None
    words: str = ""
    kind: str = ""
    rule: str = ""
    player: str = ""
    turn: int | None = None

    def stop(self, items: Sequence[Any]) -> int:
        return len(items) if self.before is None else max(0, min(self.before, len(items)))


def part(record: Opened, name: str, query: Mapping[str, str]) -> _Body | None:
    """None if the record has no such part, or the query is not one that the page would send."""
    try:
        asked = msgspec.convert(dict(query), _Asked, strict=False)
    except (msgspec.ValidationError, UnicodeError):
        return None
    if name.endswith("-moves"):
        game = record.export.games().get(name.removesuffix("-moves"))
        return _moves(game.moves or [], asked) if game else None
    nomic, history = record.export.nomic, record.history
    return _OF_A_NOMIC[name](nomic, history, asked) if nomic and history else None


def _moves(moves: Sequence[Any], asked: _Asked) -> _Body:
    """Oldest first, one to a line."""
    return (msgspec.json.encode(move) + b"\n" for move in islice(moves, asked.stop(moves)))


def _rolls(game: Nomic, history: History, asked: _Asked) -> _Body:
    yield from compact({"rolls": game.rolls, "dice": game.dice} | dice_proofs(game))


def _rules(game: Nomic, history: History, asked: _Asked) -> _Body:
    yield from _markup(drawn("shelves.html", nomic=game, shelves=shelves(game), past=True), 0)


def _list(name: str, game: Nomic, history: History, asked: _Asked) -> _Body:
    items = getattr(game, name)
    stop = asked.stop(items)
    start, draw = max(0, stop - _ENOUGH), getattr(macros("items.html"), name)
    yield from _markup((draw(game, item) for item in reversed(items[start:stop])), start)


def _log(game: Nomic, history: History, asked: _Asked) -> _Body:
    """The page filters what it gets, so this only has to leave out most of what it would."""
    log, first, stop = history.log, 0, asked.stop(history.log)
    if asked.turn is not None:
        first, stop = (
            bisect_left(log, asked.turn, 0, stop, key=_TURN),
            bisect_right(log, asked.turn, 0, stop, key=_TURN),
        )
    if asked.kind:
        kinds = history.kinds_by_page()
        while stop > first and asked.kind not in kinds[(stop - 1) // LOG_PAGE]:
            stop = (stop - 1) // LOG_PAGE * LOG_PAGE
    words = asked.words.split()[:_MOST_WORDS]

    def says_them(text: str) -> bool:
        return all(map(_plain(text).__contains__, words))

    def matching(page: Sequence[Entry]) -> Sequence[Entry]:
        entries = [e for e in page if asked.kind in ("", e.kind) and asked.rule in ("", e.rule)]
        if not words or not says_them(" ".join([f"{e.text} {e.rule}" for e in entries])):
            return [] if words else entries
        return [entry for entry in entries if says_them(f"{entry.text} {entry.rule}")]

    found, before = _search(log, first, stop, matching)
    draw = macros("items.html").log
    yield from _markup((draw(game, entry_of(entry)) for entry in found), before)


def _score_changes(game: Nomic, history: History, asked: _Asked) -> _Body:
    changes = game.score_changes or []
    stop = asked.stop(changes)
    if asked.turn is not None:
        stop = bisect_right(changes, asked.turn, 0, stop, key=_TURN)
    found, before = _search(changes, 0, stop, lambda page: [c for c in page if c.player == asked.player])
    rolls = {change.roll - 1: game.rolls[change.roll - 1] for change in found if change.roll}
    names = {roll.player: game.name(roll.player) for roll in rolls.values()}
    yield msgspec.json.encode({"changes": found, "rolls": rolls, "names": names, "before": before})


def _search(
    items: Sequence[Item], first: int, stop: int, matching: Callable[[Sequence[Item]], Sequence[Item]]
) -> tuple[list[Item], int]:
    """Some of the matches, and where to go on from. That is 0 if there is nothing more to look at."""
    found: list[Item] = []
    for start, page in islice(pages_before(items, stop, first), _MOST_PAGES):
        found += reversed(matching(page))
        stop = start
        if len(found) >= _ENOUGH:
            break
    return found, stop if stop > first else 0


def _markup(pieces: Iterator[str], before: int) -> _Body:
    yield f'{{"before":{before},"html":"'
    yield from (msgspec.json.encode(str.__str__(piece))[1:-1] for piece in pieces)
    yield '"}'


def _plain(text: str) -> str:
    """As `plain` in lists.js: with no accents, capitals or curly apostrophes."""
    if not text.isascii():
        text = _NOT_ASCII.sub(lambda found: _plain_letter(found[0]), text)
    return text.lower()


def _plain_letter(letter: str) -> str:
    parts = unicodedata.normalize("NFD", "'" if letter in "‘’" else letter)
    return "".join(each for each in parts if not unicodedata.category(each).startswith("M"))


_OF_A_NOMIC: dict[str, Callable[[Nomic, History, _Asked], _Body]] = {
    **{name: partial(_list, name) for name in SERVED},
    "log": _log,
    "rules": _rules,
    "rolls": _rolls,
    "score_changes": _score_changes,
}
PARTS = (*_OF_A_NOMIC, "nomic-moves", "andys-moves")
