"""What somebody probably meant: the name that they misspelt, or what to write for a common mistake."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

_LIKELY = 0.75  # how alike two words must be for one to be a slip for the other
_MOST_GUESSES = 3
_IF_ADOPTED = "Write “when: proposal_resolved”, with “if: proposal.adopted”."
_IF_REJECTED = 'Write “when: proposal_resolved”, with “if: "!proposal.adopted"”.'
_CREATED = "It is known only in the steps after a “create”, so put this in a step of its own."
_KEYS = {
    **dict.fromkeys(("then", "effects", "steps"), "Steps go under “do”."),
    **dict.fromkeys(("subtract", "remove", "lose", "deduct"), "Add a negative number: add: {points: -5}."),
    **dict.fromkeys(("give", "gain", "award"), "Write add: {points: 5}."),
    **dict.fromkeys(("condition", "unless", "only_if"), "A condition goes under “if”."),
    **dict.fromkeys(("say", "message", "post"), "Text for everyone goes under “announce”."),
    **dict.fromkeys(("delay", "later", "wait"), "Write “after: 2 turns”."),
    **dict.fromkeys(("skip", "lose_turn", "miss_turn"), "Write “skip_turn: true”."),
    "dice": "Write “roll: 1d6”.",
}
_EVENTS = {
    "proposal_opened": (
        "proposal_made",
        "proposal_submitted",
        "rule_proposed",
        "vote_opened",
        "vote_started",
    ),
    "proposal_resolved": ("proposal_closed", "proposal_ended", "vote_closed", "vote_ended"),
    "ballot_cast": ("vote_cast", "player_voted"),
    "player_forfeited": ("player_left", "player_quit"),
    "points_rolled": ("dice_rolled", "player_rolled"),
    "rule_enacted": ("rule_adopted", "rule_passed", "rule_added"),
}
_NAMES = {
    "player.points": ("player.score",),
    "player.ballot": ("player.vote", "player.voted"),
    "player.status == 'active'": ("player.active", "player.is_active"),
    "proposal.adopted": ("proposal.passed", "proposal.accepted"),
    "!proposal.adopted": ("proposal.rejected", "proposal.failed"),
    "proposal.author": ("proposer", "proposal.proposer"),
    "game.weekday": ("game.day",),
    "count(players)": ("game.players",),
}

# By what was looked for, and then by what was written.
INSTEAD = {
    "event": {
        **dict.fromkeys(
            ("proposal_adopted", "proposal_passed", "proposal_accepted", "vote_passed"), _IF_ADOPTED
        ),
        **dict.fromkeys(("proposal_rejected", "proposal_failed", "proposal_defeated"), _IF_REJECTED),
        **{written: f"Write “when: {event}”." for event, each in _EVENTS.items() for written in each},
        "points_changed": "Write “when: value_changed”, with “value: points”.",
    },
    "counter": {"score": "A player's score is “points”."},
    "key": _KEYS,
    "effect": _KEYS,
    "name": dict.fromkeys(("all", "each", "everybody"), "For every player, write “for: true”.")
    | {written: f"Write “{name}”." for name, each in _NAMES.items() for written in each}
    | {"created": _CREATED},
    "player or thing called": {"created": _CREATED},
}

# For a key that takes names with values.
EXAMPLES = {
    "cost": "{points: 5}",
    "add": "{points: 5}",
    "transfer": "{points: 5}",
    "set": "{gold: 0}",
    "let": "{bonus: 2}",
    "counters": "{gold: 0}",
    "labels": "{place: [Town, Forest]}",
    "links": "{game.mayor: player}",
    "things": "{item: {}}",
    "formulas": "{wealth: player.points * 2}",
    "inputs": "{title: text}",
    "amount": "{max: 10}",
    "weight": "{plus: 1}",
    "settings": "{win_points: 50}",
    "actions": "{rest: {do: {add: {points: 1}}}}",
}


def misspelt(name: str, known: Sequence[str]) -> list[str]:
    """The known names that this is most likely a slip for, if any."""
    likeness = {each: _likeness(name[:60].lower(), each.lower()) for each in known}
    best = max([_LIKELY, *likeness.values()])
    found = [each for each in known if likeness[each] == best]
    return found if len(found) <= _MOST_GUESSES else []


def _likeness(written: str, known: str) -> float:
    """Of the words that differ, or what they share would make “proposal_closed” like “proposal_opened”."""
    ours, theirs = re.split(r"[._ ]", written), re.split(r"[._ ]", known)
    typed, meant = (
        "".join(w for w in one if w not in other) for one, other in ((ours, theirs), (theirs, ours))
    )
    if meant and not typed:  # a word was left out
        return _LIKELY
    shuffled = sorted(typed) == sorted(meant)
    return max(SequenceMatcher(None, typed, meant).ratio(), _LIKELY * shuffled)
