"""The events that a trigger can wait for."""

from datetime import timedelta
from enum import Enum
from typing import NamedTuple


class About(NamedTuple):
    opening: str  # of its English
    player: str = ""  # what `player` is called after that, if the event is about one
    gives: tuple[str, ...] = ()  # other names for expressions
    needs: tuple[str, ...] = ()  # keys that its triggers must have
    takes: tuple[str, ...] = ()  # and those that they may
    every: timedelta | None = None  # set if it goes by the calendar
    urgent: bool = False  # always open to a player (110, 209), so it cannot wait for a roll


class When(Enum):
    """Mechanics spell these in small letters."""

    TOOK_EFFECT = About("When this rule takes effect", "the proposer")
    RULE_ENACTED = About("When a rule is enacted", "the proposer", ("rule",))
    RULE_AMENDED = About("When a rule is amended", "the proposer", ("rule",))
    RULE_REPEALED = About("When a rule is repealed by a vote", "the proposer", ("rule",))
    RULE_REINSTATED = About("When a rule is reinstated", "the proposer", ("rule",))
    RULE_TRANSMUTED = About("When a rule is made mutable or immutable", "the proposer", ("rule",))
    PLAYER_JOINED = About("When a player joins", "the newcomer")
    PLAYER_FORFEITED = About("When a player forfeits", "the leaver", urgent=True)
    DISPUTE_RAISED = About("When a player raises a dispute", "the player", urgent=True)
    DISPUTE_RULED = About("When a Judge who is on the roster rules on a dispute", "that Judge", urgent=True)
    ROUND_STARTED = About("At the start of each round")
    ROUND_ENDED = About("At the end of each round")
    TURN_STARTED = About("When a player's turn starts", "the player")
    TURN_ENDED = About("When a player's turn ends", "the player")
    TURN_EXPIRED = About("When a player's turn runs out of time", "the player")
    PROPOSAL_OPENED = About("When a vote opens", "the proposer")
    BALLOT_CAST = About("When a player first votes or abstains on a proposal", "the voter")
    VOTE_COUNTED = About(
        "When a vote has been counted (unless it is on changing a rule that decides votes, as vetoes do)",
        "the proposer",
    )
    PROPOSAL_RESOLVED = About("When a vote ends", "the proposer")
    PLAYER_ELECTED = About("When a player wins an election", "the winner", ("office",))
    POINTS_ROLLED = About("When a player rolls for points", "the player", ("roll", "dice"))
    ACTION_TAKEN = About("When a player takes an action", "the player", ("action",))
    VALUE_CHANGED = About("When {value} changes", "the player", ("change",), needs=("value",))
    PLAYER_POSTED = About("When a player posts anywhere in the Team", "the player", ("post",))
    PLAYER_ACTED = About("When a player makes any move", "the player")
    DAILY = About("Every day at {at}", takes=("at",), every=timedelta(days=1))
    WEEKLY = About("Every {weekday} at {at}", needs=("on",), takes=("at",), every=timedelta(weeks=1))
    PLAYER_IDLE = About("When a player has made no move for {wait}", "the player", needs=("time",))
    PLAYER_LATE = About("When the game has waited {wait} for a player", "the player", needs=("time",))

    def __str__(self) -> str:
        return self.name.lower()


EVENTS = {str(when): when for when in When}
OF_A_TURN = (When.TURN_STARTED, When.TURN_ENDED, When.TURN_EXPIRED, When.POINTS_ROLLED)
