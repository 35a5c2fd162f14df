"""Takes each post and click to the desk that handles it."""

import re
from collections.abc import Awaitable, Callable, Iterable
from textwrap import dedent

from bot.chat.messages import Answer, Clicked, Edited, Incoming, Installed, Left, Said, Say
from engine.basics import Refused
from engine.words import clipped, nearest

Typed = Callable[[Said, str], Awaitable[Answer]]
Click = Callable[[Clicked], Awaitable[Answer]]
Listener = Callable[[Incoming], Awaitable[Answer]]

_WORD = re.compile(r"\s*(#|[^\s:]+):?")
_LONGEST_COMMAND = 3


class Router:
    """Desks fill these tables. A handler may raise `Refused` for input that it cannot read."""

    def __init__(self) -> None:
        # By lower-case command of up to three words; the longest wins. The handler gets the rest, as typed.
        self.typed: dict[str, Typed] = {}
        self.clicks: dict[str, Click] = {}
        # Each hears every post (before any command in it runs), edit, install and departure.
        self.listeners: list[Listener] = []
        # Commands that exist in one channel only, such as the actions that its rules grant.
        self.local_commands: list[Callable[[Said], Awaitable[dict[str, Typed]]]] = []

    async def handle(self, incoming: Incoming) -> Answer:
        try:
            if isinstance(incoming, Clicked):
                handler = self.clicks.get(incoming.verb)
                return await handler(incoming) if handler else Say("That button no longer does anything.")
            heard = await self._hear(incoming)
            if heard is None and isinstance(incoming, Said) and incoming.addressed:
                return await self._obey(incoming)
            return heard
        except Refused as refused:
            return Say(str(refused.refusal))

    async def _hear(self, incoming: Incoming) -> Answer:
        assert isinstance(incoming, Said | Edited | Installed | Left)
        answers = [await listener(incoming) for listener in self.listeners]
        return next((answer for answer in answers if answer), None)

    async def _obey(self, said: Said) -> Answer:
        line = said.text.strip().removeprefix("/") or "help"
        commands = self.typed
        if not any(name in commands for name, _ in _readings(line)):
            for source in self.local_commands:
                commands = await source(said) | commands
        for name, rest in _readings(line):
            if name in commands:
                return await commands[name](said, rest)
        return Say(_unknown(line, commands))


def _readings(line: str) -> list[tuple[str, str]]:
    """Each way to cut a line into a command and the rest, longest command first."""
    words: list[str] = []
    readings: list[tuple[str, str]] = []
    position = 0
    while len(words) < _LONGEST_COMMAND and (found := _WORD.match(line, position)):
        words.append(found[1].lower().rstrip(".!?") or found[1])
        position = found.end()
        readings.insert(0, (" ".join(words), trimmed(line[position:])))
    return readings


def trimmed(rest: str) -> str:
    """Text that starts on a line of its own keeps its lines' indentation relative to one another."""
    first, _, others = rest.partition("\n")
    return rest.strip() if first.strip() else dedent(others).strip()


def _unknown(line: str, commands: Iterable[str]) -> str:
    known = [name for name in commands if name != "#"]
    guesses = (nearest(name, known, cutoff) for cutoff in (0.8, 0.65) for name, _ in _readings(line))
    guess = next(filter(None, guesses), "")
    hint = f"Did you mean “{guess}”? " if guess else ""
    return f"I don't know the command “{clipped(line.split()[0], 40)}”. {hint}Say “help” for the list."
