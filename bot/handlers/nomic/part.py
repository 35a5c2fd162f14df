"""Declares the commands of one part of the Nomic, each by a function that builds its engine command."""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import Any, get_args

from msgspec.structs import replace

from bot.chat.commands import Commands, Names, TypedHandler
from bot.chat.messages import Answer, Clicked, Said
from bot.handlers.nomic.arguments import proposal_named
from bot.handlers.nomic.forms import Draw, Form
from bot.handlers.nomic.playing import Games
from engine.basics import Person, Refused
from engine.nomic.model import commands as c
from engine.nomic.model.state import Game

Data = defaultdict[str, str]  # a client leaves out an input that is empty
_OnGame = Callable[[Game, Said, str], c.Command]
_Lookup = Callable[[Games, Clicked, Data], Awaitable[c.Command]]


class Part(Commands[Games]):
    def __init__(self) -> None:
        super().__init__("nomic")

    def form(self, name: str, command: type[c.Command], draw: Draw) -> Form:
        form = Form(command, draw)
        self.clicked(f"form.{name}", lambda games, click: form.show(games, click, click.data), reads=True)
        return form

    def bare(self, names: Names, command: c.Command, *, button: str = "") -> None:
        self.text(names, lambda said, rest: alone(command, rest))
        if button:
            self.button(button, lambda click, data: command)

    def text(self, names: Names, build: Callable[[Said, str], c.Command], form: Form | None = None) -> None:
        self._or_form(names, lambda games, said, rest: games.play(said, build(said, rest)), form)

    def text_on_game(self, names: Names, build: _OnGame, form: Form | None = None) -> None:
        async def handle(games: Games, said: Said, rest: str) -> Answer:
            return await games.play(said, build(await games.game(said), said, rest))

        self._or_form(names, handle, form)

    def on_proposal(self, names: Names, build: _OnGame, form: Form | None = None) -> None:
        """A command that may name its proposal first, like “edit P3 TEXT”."""

        async def handle(games: Games, said: Said, rest: str) -> Answer:
            name, rest = proposal_named(rest)
            if form and not rest:
                return await form.show(games, said, {"proposal": name})
            command = build(await games.game(said), said, rest)
            if name and command.proposal not in ("", name):
                raise Refused(f"That names both {name} and {command.proposal}, so nothing was done.")
            return await games.play(said, replace(command, proposal=name or command.proposal))

        self.typed(names, handle)

    def button(self, verb: str, build: Callable[[Clicked, Data], c.Command]) -> None:
        async def handle(games: Games, click: Clicked) -> Answer:
            if click.data.get("who", click.sender.id) != click.sender.id:
                raise Refused("That button is for someone else.")
            return await games.play(click, build(click, defaultdict(str, click.data)))

        self.clicked(verb, handle)

    def button_with_lookup(self, verb: str, build: _Lookup) -> None:
        async def handle(games: Games, click: Clicked) -> Answer:
            return await games.play(click, await build(games, click, defaultdict(str, click.data)))

        self.clicked(verb, handle)

    def button_on_member(self, verb: str, build: Callable[[Person, Data], c.Command]) -> None:
        async def look_up(games: Games, click: Clicked, data: Data) -> c.Command:
            return build(await games.member(click), data)

        self.button_with_lookup(verb, look_up)

    def _or_form(self, names: Names, handler: TypedHandler[Games], form: Form | None) -> None:
        """A command that is given nothing answers with its form, for clients that have no dialogs."""
        empty = form.typed if form else handler
        self.typed(names, lambda games, said, rest: (handler if rest else empty)(games, said, rest))


def alone(command: c.Command, rest: str) -> c.Command:
    if rest.strip(".!"):
        raise Refused("That command takes nothing after it. Say “help” for the list.")
    return command


def one_of(word: str, known: object) -> Any:
    if word not in get_args(known):
        raise Refused("That button is not one of mine.")
    return word


def chosen_player(data: Data) -> str:
    if not data["player"]:
        raise Refused("Choose who this is about.")
    return data["player"]
