"""The English for each setting, event and value that mechanics can name."""

from datetime import timedelta
from typing import Any

from engine.dice import Spec
from engine.nomic.mechanics.limits import LARGEST_NUMBER
from engine.nomic.mechanics.quantities import Share
from engine.nomic.mechanics.settings import MOVABLE
from engine.words import lasting

PEOPLE = {
    "player": "the player",
    "actor": "the acting player",
    "target": "the chosen player",
    "current": "the current player",
    "next_player": "the next player",
    "previous_player": "the previous player",
    "proposal.author": "the proposer",
}

VALUES = {
    "amount": "the chosen amount",
    "choice": "the choice",
    "dice": "the dice",
    "action.name": "the action",
    "change.before": "the old value",
    "change.after": "the new value",
    "change.amount": "the change",
    "roll.total": "the total rolled",
    "roll.least": "the lowest possible roll",
    "roll.most": "the highest possible roll",
    "rule.number": "that rule's number",
    "game.turn": "the turn number",
    "game.round": "the round number",
    "game.phase": "the turn's phase",
    "game.weekday": "the day",
    "game.hour": "the hour of the day",
    "game.day_of_month": "the day of the month",
    "game.month": "the month's number",
    "game.mutable_rules": "the number of mutable rules",
    "game.immutable_rules": "the number of immutable rules",
    "game.rules_enacted": "the number of rules enacted so far",
    "proposal.number": "the proposal's rule number",
    "proposal.kind": "the kind of proposal",
    "proposal.text": "the proposal's wording",
    "proposal.words": "the number of words in the proposal",
    "proposal.yes": "the yes vote",
    "proposal.no": "the no vote",
    "proposal.yes_heads": "the number of players who voted yes",
    "proposal.no_heads": "the number of players who voted no",
    "proposal.abstentions": "the number of abstentions",
}

# How each reads when true, and when false.
FLAGS = {
    "proposal.made": ("a proposal was made this turn", "no proposal was made this turn"),
    "proposal.adopted": ("the proposal was adopted", "no proposal was adopted this turn"),
    "rule.mutable": ("that rule is mutable", "that rule is immutable"),
}

# What a player is or did, and its denial.
ROLES = {
    **{
        f"is_{office}": (f"is the {office.title()}", f"is not the {office.title()}")
        for office in ("admin", "scribe", "judge")
    },
    "wrote_this_rule": ("first proposed this rule", "did not first propose this rule"),
    "wrote_old_rule": (
        "first proposed the rule that this turn's proposal is about",
        "did not first propose the rule that this turn's proposal is about",
    ),
}

# A player's own, after "their".
POSSESSIONS = {
    "points": "score",
    "votes": "number of unspent votes",
    "proposals": "number of proposals put to a vote",
    "adopted": "number of adopted proposals",
    "ballot_order": "place in the order of voting",
    "ballot_weight": "voting weight",
    "id": "account",
}

BALLOTS = {
    "yes": ("voted yes", "did not vote yes"),
    "no": ("voted no", "did not vote no"),
    "abstain": ("abstained", "did not abstain"),
    "": ("cast no ballot", "cast a ballot"),
}

# The opening words, and what the event's `player` is called after them.
EVENTS = {
    "took_effect": ("When this rule takes effect", "the proposer"),
    "rule_enacted": ("When a rule is enacted", "the proposer"),
    "rule_amended": ("When a rule is amended", "the proposer"),
    "rule_repealed": ("When a rule is repealed by a vote", "the proposer"),
    "rule_reinstated": ("When a rule is reinstated", "the proposer"),
    "rule_transmuted": ("When a rule is made mutable or immutable", "the proposer"),
    "player_joined": ("When a player joins", "the newcomer"),
    "player_forfeited": ("When a player forfeits", "the leaver"),
    "dispute_raised": ("When a player raises a dispute", "the player"),
    "dispute_ruled": ("When a Judge who is on the roster rules on a dispute", "that Judge"),
    "round_started": ("At the start of each round", ""),
    "round_ended": ("At the end of each round", ""),
    "turn_started": ("When a player's turn starts", "the player"),
    "turn_ended": ("When a player's turn ends", "the player"),
    "turn_expired": ("When a player's turn runs out of time", "the player"),
    "proposal_opened": ("When a vote opens", "the proposer"),
    "ballot_cast": ("When a player votes", "the voter"),
    "vote_counted": (
        "When a vote has been counted (unless it is on changing a rule that decides votes, as vetoes do)",
        "the proposer",
    ),
    "proposal_resolved": ("When a vote ends", "the proposer"),
    "points_rolled": ("When a player rolls for points", "the player"),
    "action_taken": ("When a player takes an action", "the player"),
    "value_changed": ("When {value} changes", "the player"),
    "player_posted": ("When a player posts anywhere in the Team", "the player"),
    "player_acted": ("When a player makes any move", "the player"),
    "player_idle": ("When a player has made no move for {wait}", "the player"),
    "player_late": ("When the game has waited {wait} for a player", "the player"),
    "daily": ("Every day at {at}", ""),
    "weekly": ("Every {weekday} at {at}", ""),
}

PHASES = {
    "proposing": "before the turn's proposal is made",
    "debating": "while the proposal is a draft",
    "voting": "while the vote is open",
    "declaring": "while an adopted change awaits its declaration",
    "rolling": "between the vote and the points roll",
}

_THRESHOLDS = {
    f"threshold_to_{kind}": {
        None: f"To {what}, the usual share of the vote is needed",
        "": f"To {what}, {{}} of the vote must be in favour",
    }
    for kind, what in {
        "enact": "enact or reinstate a rule",
        "amend": "amend a rule",
        "repeal": "repeal a rule",
        "transmute": "make a rule mutable or immutable",
    }.items()
}

# The sentence for each value of a setting. "" stands for any other value.
_SETTINGS: dict[str, dict[Any, str]] = {
    "win_points": {1: "The target score is 1 point", "": "The target score is {} points"},
    "win_when": {
        "at_least": "A player wins by reaching or passing the target score",
        "exact": "A player wins only by landing exactly on the target score",
    },
    "impossible_play_wins": {
        True: "If the Judge finds play impossible, the first player who cannot complete a turn wins",
        False: "Nobody wins by making play impossible",
    },
    "points_dice": {"": "The points roll is {}"},
    "score_floor": {None: "There is no limit to how low a score can go", "": "No score can go below {}"},
    "rule_cap": {
        None: "There can be any number of mutable rules",
        "": "The number of mutable rules can be at most {}",
    },
    "turn_order": {
        "alphabetical": "Turns go in alphabetical order",
        "reverse_alphabetical": "Turns go in reverse alphabetical order",
        "joined": "Turns go in the order in which the players joined",
    },
    "turn_deadline": {None: "A turn has no deadline", "": "A turn must be finished within {}"},
    "turn_expiry": {
        "skip": "A turn that runs out of time ends with no roll, and any open vote is closed",
        "away": "A turn that runs out of time ends with no roll, any open vote is closed, and its player is "
        "marked away",
        "nothing": "A turn that runs out of time carries on",
    },
    "vote_pool": {1: "Every player gets 1 vote each turn", "": "Every player gets {} votes each turn"},
    "carry_votes": {
        True: "Unspent votes are kept for later turns",
        False: "Unspent votes are lost when the turn ends",
    },
    "buy_votes": {
        0: "Votes cannot be bought with points",
        "": "A player who is above zero can buy votes at a point each, up to {} a turn",
    },
    "threshold": {"": "A change is adopted if {} of the vote is in favour"},
    **_THRESHOLDS,
    "count_by": {
        "weight": "A ballot counts for as many votes as the player puts into it",
        "heads": "Every ballot counts as one, however many votes the player has",
    },
    "majority_of": {
        "cast": "The share in favour is measured against the votes cast",
        "entitled": "The share in favour is measured against everyone entitled to vote, so abstaining or "
        "staying silent counts against",
    },
    "abstentions": {
        "ignored": "Abstaining counts as having voted, and is neither for nor against",
        "against": "Abstaining counts against the proposal",
        "forbidden": "Nobody can abstain",
    },
    "quorum": {
        None: "A vote stands however few take part",
        "": "A proposal fails unless {} of the players entitled to vote take part",
    },
    "author_vote": {
        "own": "The proposer votes like everyone else",
        "yes": "The proposer counts as a yes unless they vote otherwise, and the vote does not wait for them",
        "none": "The proposer does not vote",
    },
    "ballot_changes": {
        0: "A ballot is final once it is cast",
        1: "A player can change their ballot once while the vote is open",
        "": "A player can change their ballot up to {} times while the vote is open",
    },
    "secret_ballots": {
        True: "Ballots stay secret until the vote closes",
        False: "Ballots are public as soon as they are cast",
    },
    "min_vote_time": {
        None: "A vote closes as soon as everyone has voted",
        "": "A vote stays open for at least {}",
    },
    "close_when_agreed": {
        True: "A vote closes early if everyone has voted the same way",
        False: "A vote does not close early, even if everyone has voted the same way",
    },
    "close_when_decided": {
        True: "A vote stops waiting for ballots once those still missing could not change its result",
        False: "A vote waits for ballots even when they could not change its result",
    },
    "max_vote_time": {
        None: "A vote waits for everyone, however long that takes",
        "": "A vote closes after {} at the latest",
    },
    "vote_expiry": {
        "count": "When a vote runs out of time, the ballots cast so far are counted",
        "reject": "When a vote runs out of time before everyone has voted, the proposal fails",
    },
    "declaration": {
        "admin": "An adopted change takes effect when the Admin declares it",
        "automatic": "An adopted change takes effect at once",
    },
    "invitations": {
        True: "Before proposing, a player can call a vote to invite someone. It costs everyone a vote, and "
        "must be unanimous",
        False: "Nobody can be invited into the game",
    },
    "judge": {
        "previous_player": "The Judge is the player whose turn came before the current one",
        "admin": "The Admin is the Judge",
        "scribe": "The Scribe is the Judge",
    },
    "dice_room": {
        None: "The bot rolls the dice, and every roll can be verified",
        "": "Dice are rolled in the rolz.org room “{}”",
    },
}


def moving_setting_in_words(name: str, counter: str) -> str:
    least, most = MOVABLE[name]
    bounds = f"at least {least}" if most == LARGEST_NUMBER else f"from {least} to {most:,}"
    return f"{_SETTINGS[name][''].format('N')}, where N is the game's “{counter}” at the time (but {bounds})."


def setting_in_words(name: str, value: object) -> str:
    sentences = _SETTINGS[name]
    if name == "vote_pool" and isinstance(value, Spec):
        return f"Every player rolls {value} each turn for their number of votes."
    if name == "quorum" and isinstance(value, Share) and not value.whole:
        return f"{sentences[''].format(value)}, or all of them if there are fewer."
    if isinstance(value, int | str | None) and value in sentences:
        return f"{sentences[value]}."
    spelt = (
        lasting(value) if isinstance(value, timedelta) else f"{value:,}" if isinstance(value, int) else value
    )
    return f"{sentences[''].format(spelt)}."
