"""Putting a question or an election to the players."""

from bot.handlers.nomic.part import Part
from cards.nomic import forms
from engine.nomic.model import commands as c

part = Part()

part.help("motion TEXT · election OFFICE", "Put a question to a vote, or elect a player.", "More", 50)
_MOTION = part.form("motion", c.PutMotion, lambda asked: forms.motion_form(asked.about))
part.text("motion", lambda said, rest: c.PutMotion(rest), _MOTION)
part.text("election", lambda said, rest: c.PutMotion(rest, election=True), _MOTION)
part.button("motion", lambda click, data: c.PutMotion(data["text"], data["kind"] == "election"))
