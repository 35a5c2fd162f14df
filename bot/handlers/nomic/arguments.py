"""Reads what follows a typed command: words, numbers and people."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bot.chat.messages import Said
from bot.chat.router import trimmed
from engine.basics import Person, Refused
from engine.nomic.model.state import Game
from engine.words import clipped, folded, plain, visible

_ENDS = r"[:,.!]?(?:[^\S\n]++|(?=\n)|\Z)"
_PROPOSAL = re.compile(rf"(?i)(?:(?:on|to|in|of) )?(?:proposal )?[#(]?p-? ?([0-9]{{1,9}})\)?{_ENDS}")
_THING = re.compile(r"(#[0-9]{1,9})[:,.]?(?:\s++|\Z)")
_PART = re.compile(rf"(?i)part ([0-9]{{1,3}}){_ENDS}")
_WHOLE = re.compile(r"([-+]?(?:[0-9]{1,18}|[0-9]{1,3}(?:,[0-9]{3}){1,5}))(?:\.00?)?")


def first_word(text: str) -> tuple[str, str]:
    found = re.match(r"\s*(\S*?)[:,]?(?:[^\S\n]+|(?=\n)|$)", text)
    assert found
    return found[1], trimmed(text[found.end() :])


def leading_name(text: str, names: Iterable[str]) -> tuple[str, str]:
    """What opens this text, and the rest: a quotation, the longest of these names, or else one word."""
    if quoted := re.match(r'["“]([^"“”]++)["”][,.]?(?:\s++|\Z)', text):
        return quoted[1], text[quoted.end() :]
    typed = _words(text)
    fits = (len(words) for name in names if (words := _words(name)) == typed[: len(words)])
    pieces = text.split(None, length := max(fits, default=1) or 1)
    return " ".join(pieces[:length]).rstrip(","), "".join(pieces[length:])


def unquoted(words: str) -> str:
    inside, after = leading_name(words, ())
    return inside if words.startswith(('"', "“")) and not after else words


def thing_named(game: Game, text: str) -> tuple[str, str]:
    """The number or the public name of a thing that opens this text, and the rest."""
    if found := _THING.match(text):
        return found[1], text[found.end() :]
    return leading_name(text, {thing.called for thing in game.world.things.values()})


def proposal_named(text: str) -> tuple[str, str]:
    """The id that opens this text, if one does, and the rest."""
    found = _PROPOSAL.match(text)
    return (f"P{int(found[1])}", trimmed(text[found.end() :])) if found else ("", text)


def part_named(text: str) -> tuple[int, str]:
    found = _PART.match(text)
    return (int(found[1]) or -1, trimmed(text[found.end() :])) if found else (0, text)


def labelled_line(text: str, label: str) -> tuple[str, str]:
    """The text before a line that starts like “Reason:”, and all that follows that word."""
    before, *after = re.split(rf"(?i)\n[^\S\n]*+{label}:", text, maxsplit=1)
    return before, "".join(after)


def faces_in(text: str) -> tuple[int, ...]:
    return tuple(whole(word, "Each face") or 0 for word in text[:1_000].replace(",", " ").split())


def whole(words: str, what: str) -> int | None:
    if not words.strip():
        return None
    if not (found := _WHOLE.fullmatch(plain(words))):
        raise Refused(f"{what} must be a whole number, and “{clipped(words, 20)}” is not.")
    return int(found[1].replace(",", ""))


def mentioned(said: Said, rest: str, usage: str) -> tuple[Person, str]:
    """The first person mentioned, and the text after their name."""
    if not said.mentions:
        raise Refused(f"Mention the person by picking them after an @, like “{usage}”.")
    person = said.mentions[0]
    if not person.id:
        raise Refused(f"Teams did not tell me which account {person.name} is. Try again, or use the button.")
    return person, _without(rest, person.name)


def player_named(game: Game, said: Said, rest: str, usage: str) -> tuple[str, str]:
    """Someone on the roster, by mention or else by name, and the rest of the text."""
    players = game.players.values()
    first = said.mentions[0] if said.mentions else None
    if first and _opens_with(rest, first.name):
        known = (
            p.id for p in players if p.id == first.id or (first.chat_id and p.person.chat_id == first.chat_id)
        )
        return next(known, first.id or "unknown"), _without(rest, first.name)
    names = [
        (name, p.id) for p in players for name in (p.person.name, p.nick, p.seat, *p.person.name.split()[:1])
    ]
    fits = [(len(_words(name)), key) for name, key in names if name and _opens_with(rest, name)]
    best = {key for length, key in fits if length == max(fits)[0]}
    if len(best) != 1:
        raise Refused(f"Mention the player, like “{usage}”.")
    return best.pop(), "".join(rest.split(None, max(fits)[0])[max(fits)[0] :])


def with_mentions_in(said: Said, rest: str) -> Said:
    """With only the mentions that are left in this text, first that of whoever it opens with."""
    left = (person for person in said.mentions if person.name in rest)
    in_order = sorted(left, key=lambda person: (rest.index(person.name), -len(person.name)))
    return replace(said, mentions=tuple(in_order))


def _opens_with(text: str, name: str) -> bool:
    return _words(text)[: len(_words(name))] == _words(name)


def _words(text: str) -> Sequence[str]:
    return [word.strip("@,:") for word in folded(visible(text[:300])).split()]


def _without(text: str, name: str) -> str:
    return re.sub(r"@?" + r"\s+".join(map(re.escape, name.split())) + r"[,:]?\s*", "", text, count=1).strip()
