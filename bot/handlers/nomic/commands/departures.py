"""The Scribe enters a change that was decided elsewhere, or ends a vote."""

import re
from functools import partial

from bot.chat.messages import Clicked, Said
from bot.handlers.nomic import changes
from bot.handlers.nomic.arguments import labelled_line, proposal_named
from bot.handlers.nomic.part import Data, Part
from bot.handlers.nomic.playing import Games
from cards.nomic import officers
from engine.basics import Refused
from engine.nomic.model import commands as c
from engine.nomic.model.state import Game
from engine.nomic.play import permissions
from engine.nomic.views.forms import votes_to_end


def _typed_entry(game: Game, said: Said, rest: str) -> c.Command:
    permissions.check(game, c.Enter, said.sender.id)
    line, reason = labelled_line(rest, "reason")
    reason, mechanics = labelled_line(reason, "mechanics")  # whichever comes first
    line += f"\nMechanics:{mechanics}" if mechanics else ""
    return c.Enter(changes.any_change(game, said, line, "enter"), reason)


async def _entry(games: Games, click: Clicked, data: Data) -> c.Command:
    return c.Enter(await changes.submitted(games, click, data), data["reason"])


def _typed_end(kind: type[c.CloseVote | c.VoidVote], game: Game, said: Said, rest: str) -> c.Command:
    name, rest = proposal_named(re.sub(r"(?i)^(?:the )?vote\b\s*", "", rest))
    return kind(re.sub(r"(?i)^reason:", "", rest), proposal=name)


def _end(click: Clicked, data: Data) -> c.Command:
    if not data["proposal"] or data["how"] not in ("close", "void"):
        raise Refused("Choose which vote, and what to do with it.")
    return c.VoidVote(data["reason"]) if data["how"] == "void" else c.CloseVote(data["reason"])


part = Part()

part.help("enter repeal 216", "Scribe: record any change with no vote. Add a line, “Reason: …”.", "More", 70)
_ENTER = part.form(
    "enter", c.Enter, lambda asked: changes.change_form(asked, asked.about | {"purpose": "enter"})
)
part.text_on_game("enter", _typed_entry, _ENTER)
part.button_with_lookup("enter", _entry)

part.help("close vote P3 · void vote P3", "Scribe: count a vote now, or call it off.", "More", 80)
part.form("cut", c.Enter, lambda asked: officers.cut_form(asked.about, votes_to_end(asked.game)))
part.on_proposal(("close vote", "close"), partial(_typed_end, c.CloseVote))
part.on_proposal(("void vote", "void"), partial(_typed_end, c.VoidVote))
part.button("cut", _end)
