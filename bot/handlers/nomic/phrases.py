"""Reads the short phrases inside typed commands."""

import re

from bot.chat.messages import Said
from bot.chat.router import trimmed
from bot.handlers.nomic.desk import player_named, whole
from engine.basics import Refused
from engine.nomic.mechanics.model import Action
from engine.nomic.model import commands as c
from engine.nomic.model.state import Game, Side

_SIDES: dict[str, Side] = {
    "yes": "yes",
    "aye": "yes",
    "yea": "yes",
    "no": "no",
    "nay": "no",
    "abstain": "abstain",
}
_BALLOT = re.compile(
    rf"(?:vote )?({'|'.join(_SIDES)})(?: (-?[0-9]{{1,18}})(?: votes?)?)?(?: buy (-?[0-9]{{1,18}}))?[.!]*"
)


def first_word(text: str) -> tuple[str, str]:
    found = re.match(r"\s*(\S*?)[:,]?(?:[^\S\n]+|(?=\n)|$)", text)
    assert found
    return found[1], trimmed(text[found.end() :])


def ballot_in(text: str, message_id: str) -> c.CastVote | None:
    """The ballot that this text is, if it is nothing else: “no 3” is one, and “no way” is talk."""
    found = _BALLOT.fullmatch(" ".join(text.lower().split())) if len(text) < 200 else None
    if not found:
        return None
    return c.CastVote(
        _SIDES[found[1]], whole(found[2] or "", "Votes"), whole(found[3] or "", "Votes"), message_id
    )


def faces_in(text: str) -> tuple[int, ...]:
    return tuple(whole(word, "Each face") or 0 for word in text[:1_000].replace(",", " ").split())


def action_inputs(game: Game, said: Said, action: Action, rest: str) -> c.Act:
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
