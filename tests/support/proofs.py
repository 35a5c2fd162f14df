"""The published test vectors, how they were made, and ways to tamper with them."""

import json
from pathlib import Path

import msgspec

from engine.dice import ChainDice
from engine.dice.export import exported
from engine.dice.ledger import Ask, Ledger, contribute, evolve, outside_roll
from engine.dice.notation import parse_spec

VECTORS = Path(__file__).parents[2] / "docs" / "dice-vectors.json"


class Rolling:
    """One game's dice, with no game around them."""

    def __init__(self, secret=b"not a secret", **options):
        self.dice = ChainDice(secret, "vectors", **options)
        self.ledger = Ledger()
        self.events = []
        self.apply(*self.dice.start(1))

    def apply(self, *events):
        for event in events:
            self.ledger = evolve(self.ledger, event)
        self.events += events
        return events[-1]

    def roll(self, dice="1d6", player="ana", purpose="points", action="turn 1 points", comment=""):
        return self.apply(
            *self.dice.roll(self.ledger, Ask(player, purpose, action, parse_spec(dice), comment))
        )

    def enter(self, source, *faces):
        ask = Ask("ben", "points", "turn 2 points", parse_spec(f"{len(faces)}d6"))
        return self.apply(outside_roll(self.ledger, ask, faces, source))

    def export(self):
        return json.loads(msgspec.json.encode(exported(self.events)))


def made_vectors():
    nomic = Rolling(length=4)
    nomic.apply(contribute("ana", "ana joins"), contribute("ben", "ben joins"))
    nomic.roll("1d6", "ana", "votes", "turn 1 pool")
    nomic.roll("1d6", "ben", "votes", "turn 1 pool")
    nomic.roll("3d10-2", "ben", "casual", "casual", comment="Zoë's 🎲, for luck")
    nomic.roll("2d6", "ana", "dunk", "turn 1 dunk")
    nomic.enter("room", 4)
    nomic.apply(contribute("cy", "cy joins"))
    nomic.roll("20d10000", "cy", "lottery", "turn 3 lottery")
    nomic.enter("scribe", 2, 5)
    nomic.roll("1d6+1", "cy", "points", "turn 3 points")
    nomic.dice = ChainDice(b"another secret", "vectors", length=4)
    nomic.roll("1d6", "ana", "votes", "turn 4 pool")

    andys = Rolling(b"nor is this", length=4)
    andys.roll("1d6", "ana", "seat", "high roll 1")
    cups = {player: andys.dice.deal(andys.ledger, 1, player, 5) for player in ("ana", "ben")}
    shown = {
        "deal": 1,
        "commitments": {player: cup.commitment for player, cup in cups.items()},
        "revealed": {"ana": list(cups["ana"].faces)},
        "keys": {"ana": cups["ana"].key},
    }
    return {"format": 1, "nomic": nomic.export(), "andys": andys.export() | {"rounds": [shown]}}


def vectors():
    return json.loads(VECTORS.read_text(encoding="utf-8"))


def _set(*path, to):
    def tamper(game):
        *parents, last = path
        for step in parents:
            game = game[step]
        game[last] = to(game[last]) if callable(to) else to

    return tamper


def _another_face(faces):
    return [faces[0] % 6 + 1, *faces[1:]]


def _swap(game):
    game["rolls"][0:2] = game["rolls"][1::-1]


def _renumbered(tamper):
    def and_renumber(game):
        tamper(game)
        for n, roll in enumerate(game["rolls"], 1):
            roll["n"] = n

    return and_renumber


def _drop_last_and_recount(game):
    game["rolls"].pop()
    game["dice"]["count"] -= 1


_NOT_NEXT = "was changed: its link is not the next one of the chain"
_RECEIPT = "was changed: it no longer matches its receipt"
_NOT_THE_CUP = "round 1: the cup of {} is not the one committed"

# Each is: the game, what is done to its export, and how the fault must begin.
TAMPERINGS = {
    "a face": ("nomic", _set("rolls", 3, "faces", to=_another_face), "roll 4 was changed: it shows"),
    "an impossible face": ("nomic", _set("rolls", 0, "faces", to=[7]), "roll 1 was changed: its faces"),
    "an outside face": ("nomic", _set("rolls", 4, "faces", to=_another_face), f"roll 5 {_RECEIPT}"),
    "a total": ("nomic", _set("rolls", 1, "total", to=60), f"roll 2 {_RECEIPT}"),
    "the dice": ("nomic", _set("rolls", 1, "dice", to="many"), "roll 2 was changed: its faces"),
    "the player": ("nomic", _set("rolls", 0, "player", to="ben"), f"roll 1 {_RECEIPT}"),
    "the action": ("nomic", _set("rolls", 0, "action", to="turn 9 pool"), f"roll 1 {_RECEIPT}"),
    "the comment": ("nomic", _set("rolls", 2, "comment", to="I win"), f"roll 3 {_RECEIPT}"),
    "the source": ("nomic", _set("rolls", 1, "source", to="scribe"), f"roll 2 {_RECEIPT}"),
    "a casual roll made to count": ("nomic", _set("rolls", 2, "purpose", to="points"), f"roll 3 {_NOT_NEXT}"),
    "a forged link": ("nomic", _set("rolls", 1, "link", to="ab" * 32), f"roll 2 {_NOT_NEXT}"),
    "a link that is no hash": ("nomic", _set("rolls", 1, "link", to="xyz"), f"roll 2 {_NOT_NEXT}"),
    "a dropped roll": ("nomic", lambda game: game["rolls"].pop(1), "roll 2 is missing"),
    "a hidden drop": ("nomic", _renumbered(lambda game: game["rolls"].pop(0)), f"roll 1 {_NOT_NEXT}"),
    "the last dropped": ("nomic", lambda game: game["rolls"].pop(), "roll 9 is missing"),
    "the last dropped and uncounted": ("nomic", _drop_last_and_recount, "roll 9 is missing"),
    "all dropped": ("nomic", lambda game: game["rolls"].clear(), "roll 1 is missing"),
    "a repeat": ("nomic", lambda game: game["rolls"].append(game["rolls"][0]), "roll 10 is missing"),
    "a lower count": ("nomic", _set("dice", "count", to=8), "roll 9 was added"),
    "a swap": ("nomic", _swap, "roll 1 is out of order"),
    "a hidden swap": ("nomic", _renumbered(_swap), f"roll 1 {_NOT_NEXT}"),
    "a salt": ("nomic", _set("dice", "salts", 2, "contribution", to="00"), "roll 6 was changed"),
    "the anchor": ("nomic", _set("dice", "anchors", 0, "anchor", to="ab" * 32), f"roll 1 {_NOT_NEXT}"),
    "a broken promise": ("nomic", _set("dice", "anchors", 0, "successor", to="ab"), "roll 8 follows a new"),
    "a second start": ("nomic", _set("dice", "anchors", 3, "why", to="start"), "roll 9 follows a new"),
    "a seat roll": ("andys", _set("rolls", 0, "faces", to=_another_face), "roll 1 was changed: it shows"),
    "a cup": ("andys", _set("rounds", 0, "revealed", "ana", to=_another_face), _NOT_THE_CUP.format("ana")),
    "a cup's deal": ("andys", _set("rounds", 0, "deal", to=2), _NOT_THE_CUP.format("ana")),
    "a cup with no key": (
        "andys",
        _set("rounds", 0, "revealed", to=lambda shown: shown | {"ben": [6] * 5}),
        _NOT_THE_CUP.format("ben"),
    ),
}
