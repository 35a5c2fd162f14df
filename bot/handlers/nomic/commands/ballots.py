"""Voting on a proposal."""

import re
from functools import partial

from bot.chat.messages import QUOTED, Clicked, Said
from bot.handlers.nomic.arguments import player_named, proposal_named, whole
from bot.handlers.nomic.part import Data, Part, one_of
from bot.handlers.nomic.vote_words import ballot_in
from cards.nomic import forms
from engine.basics import Refused
from engine.nomic.model import commands as c
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Side


def _typed_vote(side: str, game: Game, said: Said, rest: str) -> c.Command:
    ballot = ballot_in(f"{side} {rest}".replace(", ", " "), said.message_id)
    if not ballot and not side and any(proposal.is_election for proposal in game.undecided):
        ballot = _for_a_candidate(game, said, rest)
    if not ballot or QUOTED in said.text:  # quoted words are someone else's
        raise Refused("Vote like “vote yes”, “vote no 3”, “vote yes 2 buy 5” or “abstain”.")
    return ballot


def _for_a_candidate(game: Game, said: Said, rest: str) -> c.CastVote | None:
    player, rest = player_named(game, said, re.sub(r"(?i)^for\s+", "", rest), "vote @Name")
    name, rest = proposal_named(rest)
    return (
        None
        if rest.strip(".!")
        else c.CastVote("yes", message_id=said.message_id, choice=player, proposal=name)
    )


def _clicked_vote(click: Clicked, data: Data) -> c.Command:
    side: Side = one_of(data["side"], Side)
    if not data["proposal"] or not data["version"]:
        raise Refused("That ballot does not say what it is for.")
    if side == "abstain":
        return c.CastVote(side)
    votes, buy = whole(data["votes"], "The votes to cast"), whole(data["buy"], "The votes to buy")
    return c.CastVote(side, votes, buy or None, choice=data["choice"])


part = Part()

part.help(
    "vote yes · vote no 3 · vote yes 2 buy 5 · abstain",
    "Or reply yes or no in the turn's thread.",
    "Voting and rolling",
    10,
)
_BALLOT = part.form(
    "ballot", c.CastVote, lambda asked: forms.ballot_form(asked.about_proposal, asked.proposal_view)
)
part.on_proposal("vote", partial(_typed_vote, ""), _BALLOT)
part.on_proposal("i vote", partial(_typed_vote, ""))
for side in ("yes", "no", "aye", "nay", "abstain"):
    part.on_proposal(side, partial(_typed_vote, side))
part.button("vote", _clicked_vote)
