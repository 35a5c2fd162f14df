"""What people often write, where the nearest spelling would lead them astray."""

_IF_ADOPTED = "Write “when: proposal_resolved”, with “if: proposal.adopted”."
_IF_REJECTED = 'Write “when: proposal_resolved”, with “if: "!proposal.adopted"”.'
_CREATED = "It is known only in the steps after a “create”, so put this in a step of its own."
_KEYS = {
    **dict.fromkeys(("then", "effects", "steps"), "Steps go under “do”."),
    **dict.fromkeys(("subtract", "remove", "lose", "deduct"), "Add a negative number: add: {points: -5}."),
    **dict.fromkeys(("give", "gain", "award"), "Write add: {points: 5}."),
    **dict.fromkeys(("condition", "unless", "only_if"), "A condition goes under “if”."),
    **dict.fromkeys(("say", "message", "post"), "Text for everyone goes under “announce”."),
}

# By what was looked for, and then by what was written.
INSTEAD = {
    "event": {
        **dict.fromkeys(("proposal_adopted", "proposal_passed", "proposal_accepted"), _IF_ADOPTED),
        **dict.fromkeys(("proposal_rejected", "proposal_failed", "proposal_defeated"), _IF_REJECTED),
    },
    "key": _KEYS,
    "effect": _KEYS,
    "name": dict.fromkeys(("all", "each", "everybody"), "For every player, write “for: true”.")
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
