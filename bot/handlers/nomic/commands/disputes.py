"""Calling the Judge, and what the Judge and the Scribe do then."""

from bot.chat.messages import Clicked, Said
from bot.handlers.nomic.arguments import player_named, whole
from bot.handlers.nomic.forms import Opening
from bot.handlers.nomic.part import Data, Part
from cards.elements import Card
from cards.nomic import forms
from engine.nomic.model import commands as c
from engine.nomic.model.state import Game
from engine.nomic.views import forms as views
from engine.nomic.views.waiting import dispute_view


def _impossible(game: Game, said: Said, rest: str) -> c.Command:
    player, why = player_named(game, said, rest, "impossible @Name WHY")
    return c.Judge(why, player)


def _ruling_form(asked: Opening) -> Card:
    dispute = asked.game.dispute
    assert dispute
    about = asked.about | {"dispute": dispute.number}
    is_final = dispute_view(asked.game, dispute).is_final
    return forms.ruling_form(about, dispute.text, views.could_be_stuck(asked.game), is_final=is_final)


def _ruling(click: Clicked, data: Data) -> c.Command:
    return c.Judge(data["text"], "" if data["stuck"] == "none" else data["stuck"], _number(data))


def _number(data: Data) -> int:
    return whole(data["dispute"], "The dispute") or 0


part = Part()

part.help("dispute TEXT", "Pause play and call the Judge.", "At any time", 30)
_DISPUTE = part.form("dispute", c.RaiseDispute, lambda asked: forms.dispute_form(asked.about))
part.text("dispute", lambda said, rest: c.RaiseDispute(rest), _DISPUTE)
part.button("dispute", lambda click, data: c.RaiseDispute(data["text"]))

part.help("judge TEXT · impossible @X WHY", "Judge: rule, or find that play cannot go on.", "Officers", 40)
_RULING = part.form("ruling", c.Judge, _ruling_form)
part.text("judge", lambda said, rest: c.Judge(rest), _RULING)
part.text_on_game("impossible", _impossible)
part.button("judge", _ruling)

part.help("impossible confirm · impossible decline", "Scribe: answer that finding.", "Officers", 50)
part.bare("impossible confirm", c.ConfirmImpossible(True))
part.bare("impossible decline", c.ConfirmImpossible(False))
part.button("finding", lambda click, data: c.ConfirmImpossible(bool(data["agreed"]), _number(data)))

part.help("overrule", "Call a vote to overrule the Judge, where the rules allow one.", "More", 60)
part.bare(("overrule", "overrule the judge"), c.Overrule())
part.button("overrule", lambda click, data: c.Overrule(_number(data)))
