"""How much each input on a form may hold."""

from engine.nomic.mechanics.limits import SOURCE_LENGTH, TEXT_LENGTH, THING_NAME_LENGTH
from engine.nomic.model.rulebook import RULE_LENGTH
from engine.nomic.play.disputes import DISPUTE_LENGTH
from engine.nomic.play.membership import REASON_LENGTH
from engine.nomic.play.motions import MOTION_LENGTH
from engine.nomic.play.names import NICK_LENGTH

__all__ = [
    "DISPUTE_LENGTH",
    "MOTION_LENGTH",
    "NICK_LENGTH",
    "REASON_LENGTH",
    "RULE_LENGTH",
    "SOURCE_LENGTH",
    "TEXT_LENGTH",
    "THING_NAME_LENGTH",
]
