"""The actions and seats that a game's own rules grant."""

from collections.abc import Mapping
from functools import partial

from bot.chat.messages import Answer, Clicked, Done, Incoming, Said, Say, Secret, Show
from bot.chat.router import Typed, Words
from bot.handlers.nomic.arguments import (
    first_word,
    leading_name,
    player_named,
    unquoted,
    whole,
    with_mentions_in,
)
from bot.handlers.nomic.commands.lobby import bind_seat
from bot.handlers.nomic.forms import Form, Opening
from bot.handlers.nomic.game import NOMIC
from bot.handlers.nomic.part import Data, Part
from bot.handlers.nomic.playing import Games
from cards.elements import Card
from cards.nomic import forms
from cards.nomic.shared import form
from cards.nomic.world import in_private_card
from engine.basics import Refused
from engine.nomic.interpreter.language import law_of, mechanics_of
from engine.nomic.mechanics.english.nouns import noun
from engine.nomic.mechanics.inputs import Input
from engine.nomic.mechanics.structure import Action
from engine.nomic.model import commands as c
from engine.nomic.model.state import Game
from engine.nomic.play import actions
from engine.nomic.views.choices import action_form, names_for
from engine.nomic.views.moves import moves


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
        return await _show_form(games, said, {"action": name})
    answer = await games.play(said, _inputs(game, said, action, rest))
    if action.queue and not said.slash and isinstance(answer, Done):
        return Say(
            "Your order is in, but anyone here can read what you typed. Its button keeps it secret.", True
        )
    return answer


def _inputs(game: Game, said: Said, action: Action, rest: str) -> c.Act:
    """The target, and then the others as declared."""
    shapes = {"player": "@Name", "number": "NUMBER"}
    usage = " ".join([action.name, *(shapes.get(each.kind, each.kind.upper()) for each in action.inputs)])
    answers = {}
    for asked in action.inputs:
        if asked.kind == "player":
            answers[asked.name], rest = player_named(game, said, rest, usage)
            said = with_mentions_in(said, rest)
        elif asked.kind == "number":
            word, rest = first_word(rest)
            number = whole(word, f"In “{usage}”, the number")
            answers[asked.name] = "" if number is None else str(number)
        else:
            names = names_for(game, asked, said.sender.id)
            if asked is action.inputs[-1]:
                answers[asked.name], rest = _last_answer(asked, rest, names), ""
            else:
                articles = ("", "the ", "a ", "an ", "my ") if asked.is_a_thing else ("",)
                answers[asked.name], rest = leading_name(
                    rest, (a + name for name in {*names} for a in articles)
                )
    if rest.strip(".!"):
        raise Refused(f"Write it like “{usage}”.")
    return c.Act.giving(action.name, answers)


def _last_answer(asked: Input, words: str, names: list[str]) -> str:
    """A full stop ends the sentence, unless it ends a name or is part of some text."""
    if asked.kind != "text" and not any(words.casefold().endswith(name.casefold()) for name in names):
        words = words.rstrip(".!")
    return words if asked.kind == "choice" else unquoted(words)


def _answers(action: Action, data: Mapping[str, str]) -> dict[str, str]:
    answers = {}
    for asked in action.inputs:
        answer = data.get(forms.field_for(asked.name), "")
        if answer and asked.kind == "number":
            answer = str(whole(answer, f"The {noun(asked.name)}"))
        elif answer and asked.kind == "choice":  # sent by position
            answer = dict(enumerate(asked.choices)).get(whole(answer, "The choice") or 0, "")
        answers[asked.name] = answer
    return answers


async def _clicked(games: Games, click: Clicked, data: Data) -> c.Command:
    granted = law_of(await games.game(click)).actions.get(data["action"])
    return c.Act.giving(data["action"], _answers(granted[1], data) if granted else {})


async def _show_form(games: Games, incoming: Incoming, data: Mapping[str, str]) -> Answer:
    """Where there are secrets, even which choices a form offers can tell one."""
    game = await games.game(incoming)
    if not law_of(game).secrecy.exists:
        return await _ACTION.show(games, incoming, data)
    action = actions.find(game, data.get("action", ""))[1]
    if isinstance(incoming, Said) or (isinstance(incoming, Clicked) and incoming.via == "submit"):
        button = form(moves(game, ""), f"{action.label}…", "action", action=action.name)
        return Show(in_private_card("This opens for you alone.", button), private=True)
    shown = await _ACTION.show(games, incoming, data)
    assert isinstance(shown, Show)
    return Secret(
        shown.card, "That form is for your eyes alone, and this client cannot show it so.", shown.title
    )


def _form(asked: Opening) -> Card:
    action = actions.find(asked.game, asked.data.get("action", ""))[1]
    now, answers = asked.games.services.clock(), _answers(action, asked.data)
    view = action_form(asked.game, action.name, asked.viewer, now, answers)
    fields = (forms.field_for(each.name) for each in action.inputs[: len(view.chosen)])
    return forms.action_form(asked.about_turn | {field: asked.data[field] for field in fields}, view)


_ACTION = Form(c.Act, _form)

part = Part()

part.help("dunk · farm · do NAME", "Use an action that a rule grants.", "Voting and rolling", 40)
part.clicked("form.action", lambda games, click: _show_form(games, click, click.data), reads=True)
part.typed("do", _do)
part.button_with_lookup("act", _clicked)
