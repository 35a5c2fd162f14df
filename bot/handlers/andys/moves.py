"""Declares a move of Andy's Dice by a function that reads it from a post or a click."""

from collections.abc import Callable
from functools import partial

from bot.chat.commands import Commands, Names
from bot.chat.messages import Answer, Done, Said
from bot.handlers.andys.clicks import Reader, play_clicked
from bot.handlers.andys.playing import Tables
from engine.andys import commands as c
from engine.andys.state import Table
from engine.basics import Refused


class Moves(Commands[Tables]):
    def __init__(self) -> None:
        super().__init__("andy")

    def bare(self, name: str, move: c.Move, verb: str = "", done: str = "", *, called: str = "") -> None:
        """A move that takes no arguments, and its button if it has one."""

        async def handle(tables: Tables, said: Said, rest: str) -> Answer:
            if rest.strip(".! "):
                weighted = " To settle a question, say “andy new weighted TOPIC”."
                hint = weighted if isinstance(move, c.Open) else ""
                raise Refused(f"“{called or name}” takes nothing after it.{hint}")
            return await play_typed(tables, said, move, c.Seen())

        self.typed(name, handle)
        if verb:
            self.button(verb, lambda _: move, done)

    def text(self, names: Names, reader: Callable[[Table, Said, str], c.Move]) -> None:
        async def handle(tables: Tables, said: Said, rest: str) -> Answer:
            table = await tables.table(said)
            return await play_typed(tables, said, reader(table, said, rest), c.Seen(table=table.number))

        self.typed(names, handle)

    def button(self, verb: str, reader: Reader, done: str) -> None:
        """`done` is what to say when the answer can't be the table's card."""
        self.clicked(verb, partial(play_clicked, reader, done))


async def play_typed(tables: Tables, said: Said, move: c.Move, seen: c.Seen) -> Answer:
    await tables.play(said, move, seen)
    return Done("Done.")
