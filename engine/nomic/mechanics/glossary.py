"""The English for each setting, event and value that mechanics can name."""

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
