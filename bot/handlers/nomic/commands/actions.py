"""The actions and seats that a game's own rules grant."""

from functools import partial

from bot.chat.messages import Answer, Clicked, Said
from bot.chat.router import Typed, Words
from bot.handlers.nomic.arguments import first_word, player_named, whole
from bot.handlers.nomic.commands.lobby import bind_seat
from bot.handlers.nomic.forms import Opening
from bot.handlers.nomic.game import NOMIC
from bot.handlers.nomic.part import Data, Part
from bot.handlers.nomic.playing import Games
from cards.elements import Card
from cards.nomic import forms
from engine.basics import Refused
from engine.nomic.interpreter.language import law_of, mechanics_of
from engine.nomic.mechanics.structure import Action
from engine.nomic.model import commands as c
from engine.nomic.model.state import Game
from engine.nomic.play import actions
from engine.nomic.views.moves import action_form


async def own_words(games: Games, said: Said) -> Words:
    game = await games.services.runner.state(NOMIC, said.place.channel)
    law = law_of(game)
    seats: dict[str, Typed] = {seat: partial(_bind, seat, games) for seat in law.seats}
    labels = {}
    for name, (_, action) in law.actions.items():
        labels[action.label.lower()] = labels[name.replace("_", " ")] = name
    spellings = labels | {name: name for name in law.actions}
    repealed: dict[str, Typed] = {
        name: partial(_repealed, rule.label)
        for rule in game.rulebook.retired.values()
        if rule.mechanics and rule.moved_to is None
        for name in (*mechanics_of(rule).actions, *mechanics_of(rule).seats)
    }
    return Words(seats | {word: partial(_typed, name, games) for word, name in spellings.items()}, repealed)


async def _bind(seat: str, games: Games, said: Said, rest: str) -> Answer:
    return await games.play(said, bind_seat(seat, said, rest))


async def _repealed(rule: str, said: Said, rest: str) -> Answer:
    raise Refused("this rule has been repealed, and that command with it.", rule)


async def _do(games: Games, said: Said, rest: str) -> Answer:
    name, inputs = first_word(rest)
    return await _typed(name.lower(), games, said, inputs)


async def _typed(name: str, games: Games, said: Said, rest: str) -> Answer:
    game = await games.game(said)
    action = actions.find(game, name)[1]
    if action.inputs and not rest:
        return await _ACTION.show(games, said, {"action": name})
    return await games.play(said, _inputs(game, said, action, rest))


def _inputs(game: Game, said: Said, action: Action, rest: str) -> c.Act:
    """The player, then the number, then the choice: whichever of them the action asks for."""
    shapes = {"target": "@Name", "amount": "NUMBER", "choice": "CHOICE"}
    usage = " ".join([action.name, *(shapes[name] for name in action.inputs)])
    target, amount = "", None
    if action.target:
        target, rest = player_named(game, said, rest, usage)
    if action.amount:
        word, rest = first_word(rest)
        amount = whole(word, f"In “{usage}”, the number")
    if rest.strip(".!") and not action.choices:
        raise Refused(f"Write it like “{usage}”.")
    return c.Act(action.name, target, amount, rest)


async def _clicked(games: Games, click: Clicked, data: Data) -> c.Command:
    choice = ""
    if data["choice"]:  # sent by position, since a client may split a choice's value at its commas
        choices = dict(enumerate(actions.find(await games.game(click), data["action"])[1].choices))
        choice = choices.get(whole(data["choice"], "The choice") or 0, "")
    return c.Act(data["action"], data["target"], whole(data["amount"], "The amount"), choice)


def _form(asked: Opening) -> Card:
    view = action_form(asked.game, asked.data.get("action", ""), asked.viewer, asked.games.services.clock())
    return forms.action_form(asked.about_turn, view)


part = Part()

part.help("dunk · farm · do NAME", "Use an action that a rule grants.", "Voting and rolling", 40)
_ACTION = part.form("action", c.Act, _form)
part.typed("do", _do)
part.button_with_lookup("act", _clicked)
