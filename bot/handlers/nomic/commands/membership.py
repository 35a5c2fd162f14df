"""Inviting, accepting, being away, and leaving."""

from functools import partial

from bot.chat.messages import Clicked, Said
from bot.handlers.nomic.arguments import mentioned, player_named, whole
from bot.handlers.nomic.forms import Opening
from bot.handlers.nomic.part import Data, Part, chosen_player
from cards.elements import Card
from cards.nomic import forms, officers
from engine.nomic.model import commands as c
from engine.nomic.model.state import Game
from engine.nomic.views import forms as views


def _typed_away(away: bool, game: Game, said: Said, rest: str) -> c.Command:
    usage = f"{'away' if away else 'back'} @Name"
    return c.SetAway(player_named(game, said, rest, usage)[0] if rest else said.sender.id, away)


def _clicked_away(click: Clicked, data: Data) -> c.Command:
    state, _, player = chosen_player(data).partition(" ")
    return c.SetAway(player, state == "away")


async def _invite_form(asked: Opening) -> Card:
    return forms.invite_form(asked.about_turn, await asked.outsiders(), views.invitation_terms(asked.game))


part = Part()

part.help("invite @X WHY", "Before you propose, call a vote on a new player.", "Proposing", 80)
part.form("invite", c.Invite, _invite_form)
part.text("invite", lambda said, rest: c.Invite(*mentioned(said, rest, "invite @Name WHY")))
part.button_on_member("invite", lambda person, data: c.Invite(person, data["reason"]))

part.help("invite yes · invite no", "Vote on an invitation.", "Voting and rolling", 20)
part.bare("invite yes", c.AnswerInvitation(True))
part.bare("invite no", c.AnswerInvitation(False))
part.button("invitation", lambda click, data: c.AnswerInvitation(bool(data["agreed"])))

part.help(
    "accept · decline", "Answer an invitation to play, or another player's request.", "Voting and rolling", 50
)
part.text("accept", lambda said, rest: c.Accept(contribution=said.id))
part.bare("approve", c.AnswerOffer(True))
part.bare("decline", c.Accept(False))
part.button("accept", lambda click, data: c.Accept(bool(data["agreed"]), click.id))
part.button(
    "offer", lambda click, data: c.AnswerOffer(bool(data["agreed"]), whole(data["offer"], "The request"))
)

part.help("back · forfeit", "Return from being away. Leave the game.", "At any time", 50)
_FORFEIT = part.form(
    "forfeit", c.Forfeit, lambda asked: forms.forfeit_form(asked.about | {"who": asked.viewer})
)
part.text_on_game("back", partial(_typed_away, False))
part.typed(("forfeit", "leave"), _FORFEIT.typed)
part.bare("forfeit confirm", c.Forfeit(), button="forfeit")
part.button("back", lambda click, data: c.SetAway(click.sender.id, False))

part.help("away @X · back @X", "Admin: skip an absent player, or stop skipping them.", "Officers", 20)
part.form("away", c.NameOfficer, lambda asked: officers.away_form(asked.about, views.away_marks(asked.game)))
part.text_on_game("away", partial(_typed_away, True))
part.button("away", _clicked_away)
