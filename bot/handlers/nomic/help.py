"""The Nomic's typed commands, for the help card."""

HELP: dict[str, list[tuple[str, str]]] = {
    "Setting up": [
        ("new game", "Make a Nomic in this channel. You are its Admin."),
        ("join", "Join it."),
        ("scribe @X · dendy @X", "Name the Scribe, and bind Scott Dendy to his account."),
        ("settings", "Readings, time zone, reminders and the dice room."),
        ("start", "Start play."),
    ],
    "Proposing": [
        ("propose TEXT · propose immutable TEXT", "Draft a new rule."),
        ("amend 207 TEXT", "Draft new wording for a rule."),
        ("repeal 215 · reinstate 215 · transmute 215", "Draft one of the other changes."),
        ("templates · template NAME blank=value", "Fill in the blanks of a rule that the bot enforces."),
        (
            "edit TEXT · mechanics YAML · withdraw",
            "Change your draft. Also mechanics keep, and mechanics drop.",
        ),
        ("try", "See privately what your draft would do."),
        ("open vote · open vote in 2 hours", "Put it to the vote, now or after a grace period."),
        ("invite @X WHY", "Before you propose, call a vote on a new player."),
    ],
    "Voting and rolling": [
        ("vote yes · vote no 3 · vote yes 2 buy 5 · abstain", "Or reply yes or no in the turn's thread."),
        ("invite yes · invite no", "Vote on an invitation."),
        ("roll", "Roll for points, and end your turn."),
        ("dunk · farm · do NAME", "Use an action that a rule grants."),
        ("accept · decline", "Answer an invitation to play, or another player's request."),
    ],
    "At any time": [
        ("status", "What the game is waiting for, and what you can do."),
        ("rules · rule 212 · roster · log · proposal", "Read the game."),
        ("dispute TEXT", "Pause play and call the Judge."),
        ("#2d6 #comment · /nick NAME", "Roll any dice. Choose your display name."),
        ("back · forfeit", "Return from being away. Leave the game."),
    ],
    "Officers": [
        ("declare · declare always · declare each", "Admin: put an adopted change in effect."),
        ("away @X · back @X", "Admin: skip an absent player, or stop skipping them."),
        ("admin @X · deputy @X · end game", "Admin: hand on the role, name a deputy Scribe, or stop."),
        ("judge TEXT · impossible @X WHY", "Judge: rule, or find that play cannot go on."),
        ("impossible confirm · impossible decline", "Scribe: answer that finding."),
        ("adjust @X +5 WHY · adjust @X farms -1 WHY", "Scribe: change any value, in public."),
        ("correct 217 TEXT · attach 217 YAML", "Scribe: mend a rule's wording, or give it mechanics."),
        ("admit @X 223 · posted @X · outside roll 3 5", "Scribe: record what the bot could not see."),
    ],
}
