"""What the seal and the export leave out of a Nomic's events. Sealed games rely on it: only ever add."""

from engine.seal import Plain, Sealing

WITHHELD = "withheld"


def _public(event: Plain) -> Plain:
    """A secret ballot's side is first sealed with the count, so until then there is nothing to guess at."""
    match event:
        case {"event": "BallotCast", "secret": True, "ballot": ballot}:
            _withhold(ballot)
        case {"wait": {"command": {"command": "CastVote"} as vote}}:
            _withhold(vote)
        case {"wait": {"command": {"command": "Act", "sealed": True} as order}}:
            order |= {"action": WITHHELD} | _no_answers()
        case {"offer": {"hushed": True} as offer} | {
            "proposal": {"motion": {"offer": {"hushed": True} as offer}}
        }:
            offer |= _no_answers()
        case {"wait": {"command": {"command": "Act", "inputs": inputs} as move}}:
            move["inputs"] = dict.fromkeys(inputs, WITHHELD)  # a secret thing may go by its name there
        case {"event": "SecretsChanged"}:
            return {"event": "SecretsChanged"}
    return event


def _no_answers() -> Plain:
    return {"target": "", "amount": None, "choice": "", "inputs": {}}


def _withhold(ballot: Plain) -> None:
    ballot["side"] = WITHHELD
    if "choice" in ballot:  # those stored before elections have none
        ballot["choice"] = ""


SEALING = Sealing("GameCreated", _public)
