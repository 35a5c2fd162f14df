"""Takes each post and click to its handler."""

import re
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from textwrap import dedent
from typing import NamedTuple

from bot.chat.commands import Commands, T
from bot.chat.messages import QUOTED, Answer, Clicked, Incoming, Said, Say
from bot.chat.reserved import RESERVED
from engine.basics import Refused
from engine.words import clipped, nearest

Typed = Callable[[Said, str], Awaitable[Answer]]
Click = Callable[[Clicked], Awaitable[Answer]]
Listener = Callable[[Incoming], Awaitable[Answer]]

_WORD = re.compile(r"\s*(#|[^\s:]+):?")
_LONGEST_COMMAND = 3


class Words(NamedTuple):
    """The commands that one game's rules grant, and those that its repealed rules did."""

    granted: dict[str, Typed]
    repealed: dict[str, Typed]


class Router:
    """A handler may raise `Refused` for input that it cannot read."""

    def __init__(self) -> None:
        # By lower-case command of up to three words; the longest wins. The handler gets the rest, as typed.
        self.typed: dict[str, Typed] = {}
        self.personal: dict[str, Typed] = {}  # those that mean something else in a personal chat
        self.clicks: dict[str, Click] = {}
        self.reads: set[str] = set()  # the verbs that save nothing
        # Each hears every post (before any command in it runs), edit, reaction, install and departure.
        # A slash command is no post, since nobody else saw it.
        self.listeners: list[Listener] = []
        self.own_words: Callable[[Said], Awaitable[Words]] | None = None

    def add(self, commands: Commands[T], context: T) -> None:
        twice = (commands.by_name.keys() & self.typed) | (commands.by_verb.keys() & self.clicks)
        assert not twice, f"Declared twice: {twice}"
        self.typed |= {name: partial(handler, context) for name, handler in commands.by_name.items()}
        self.clicks |= {verb: partial(handler, context) for verb, handler in commands.by_verb.items()}
        self.reads |= commands.reads

    async def handle(self, incoming: Incoming) -> Answer:
        try:
            if isinstance(incoming, Clicked):
                handler = self.clicks.get(incoming.verb)
                return await handler(incoming) if handler else Say("That button no longer does anything.")
            if isinstance(incoming, Said) and incoming.slash:
                return await self._obey(incoming)
            answers = [await listener(incoming) for listener in self.listeners]
            heard = next(filter(None, answers), None)
            if heard is None and isinstance(incoming, Said) and incoming.addressed:
                return await self._obey(incoming)
            return heard
        except Refused as refused:
            return Say(str(refused.refusal), private=True)

    async def _obey(self, said: Said) -> Answer:
        line = said.text.strip().removeprefix("/") or "help"
        readings, tables = _readings(line), [self.typed]
        if self.own_words and not any(name in RESERVED for name, _ in readings):
            own = await self.own_words(said)
            tables = [own.granted, self.typed, own.repealed]
        if said.place.scope == "personal":
            tables.insert(0, self.personal)
        for table in tables:
            for name, rest in readings:
                if name in table:
                    return await table[name](said, rest)
        if said.slash:  # others may see the answer, and the word could be a secret ballot's “nope”
            return Say("I don't know that command. Say “help” for the list.", private=True)
        return Say(_unknown(line, {name for table in tables for name in table}), private=True)


def _readings(line: str) -> list[tuple[str, str]]:
    """Each way to cut a line into a command and the rest, longest command first."""
    words: list[str] = []
    readings: list[tuple[str, str]] = []
    position = 0
    while len(words) < _LONGEST_COMMAND and (found := _WORD.match(line, position)):
        words.append(found[1].lower().rstrip(".!?,") or found[1])
        position = found.end()
        readings.insert(0, (" ".join(words), trimmed(line[position:])))
    return readings


def trimmed(rest: str) -> str:
    """Text that starts on a line of its own keeps its lines' indentation relative to one another.

    If all of it is set as a quotation, that only sets it off from the command.
    """
    first, _, others = rest.partition("\n")
    if first.strip():
        return rest.strip()
    lines = others.split("\n")
    if all(line.startswith(QUOTED) for line in lines if line.strip()):
        others = "\n".join(line.removeprefix(QUOTED) for line in lines)
    return dedent(others).strip()


def _unknown(line: str, commands: Iterable[str]) -> str:
    if line.startswith(("~~", ">")):
        return "Struck or quoted words are not a command, so nothing was done."
    known = [name for name in commands if name != "#"]
    guesses = (nearest(name, known, cutoff) for cutoff in (0.8, 0.65) for name, _ in _readings(line))
    guess = next(filter(None, guesses), "")
    hint = f"Did you mean “{guess}”? " if guess else ""
    return f"I don't know the command “{clipped(line.split()[0], 40)}”. {hint}Say “help” for the list."
