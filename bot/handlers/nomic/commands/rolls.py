"""The roll for points, rolls in the dice room, and rolls for fun."""

import re

from bot.chat.messages import Answer, Clicked, Done, Said, Say, Show
from bot.handlers.nomic.game import NOMIC, read_room
from bot.handlers.nomic.part import Part, alone
from bot.handlers.nomic.playing import Games
from cards.dice import casual_card
from cards.nomic import forms
from engine.dice import Rolled
from engine.nomic.model import commands as c


async def _casual(games: Games, said: Said, rest: str) -> Answer:
    outcome = await games.run(said, c.CasualRoll(rest))
    rolled = next(event for event in outcome.events if isinstance(event, Rolled))
    player = outcome.state.players.get(said.sender.id)
    return Show(casual_card(rolled, player.name if player else said.sender.name))


async def _roll(games: Games, said: Said, rest: str) -> Answer:
    if dice := re.match(r"(?i)(?:an? )?(?=#?\s*+\d*+\s*+d\s*+[\d%])", rest):
        return await _casual(games, said, rest[dice.end() :])
    return await games.play(said, alone(c.Roll(), rest))


async def _read_room(games: Games, click: Clicked) -> Answer:
    game = await games.game(click)
    if not game.awaited_roll or game.awaited_roll.round or click.data.get("game") != game.id:
        return Say("The game is not waiting for that roll.")
    command = await read_room(games.services.rolz_url, game.awaited_roll)
    outcome = await games.services.runner.run(NOMIC, click.place, click.id, command)
    if outcome.refusal:
        return Say(str(outcome.refusal))
    wait = outcome.state.awaited_roll
    if wait and wait.code == game.awaited_roll.code:
        return Say(wait.trouble or "That roll is not in the room's log yet. I will keep looking.")
    return Done("I found your roll.")


part = Part()

part.help("roll", "Roll for points, and end your turn.", "Voting and rolling", 30)
part.typed("roll", _roll)
part.button("roll", lambda click, data: c.Roll())
part.clicked("room", _read_room)

part.help("#2d6 #comment · /nick NAME", "Roll any dice. Choose your display name.", "At any time", 40)
part.form("dice", c.CasualRoll, lambda asked: forms.dice_form(asked.about))
part.form("nick", c.Nick, lambda asked: forms.nick_form(asked.about))
part.typed("#", _casual)
part.text("nick", lambda said, rest: c.Nick(rest))
part.button("dice", lambda click, data: c.CasualRoll(data["text"], by_button=True))
part.button("nick", lambda click, data: c.Nick(data["text"]))
