"""Random games on the engine, stored and exported as the bot would, and ways to forge their exports."""

import json
import random
from datetime import timedelta

import msgspec
from click.testing import CliRunner

from bot.cli import main
from bot.demo.beacon import LocalBeacon
from bot.handlers.andys import ANDYS
from bot.handlers.nomic import NOMIC
from bot.runtime.codec import Codec
from bot.runtime.transcript import Transcript
from engine.andys.export import History
from engine.basics import Refusal
from engine.dice.beacon import BEACON, Round, published_at
from engine.nomic.interpreter.awaited_rolls import awaited_round
from engine.nomic.model import commands as c
from engine.nomic.replay.history import Record
from engine.nomic.views.export import export
from engine.seal import Seal
from tests.support.andys import DOGS, Club, random_match
from tests.support.nomic_chaos import Chaos

SIGNER = LocalBeacon(None)


def verified(record, *options):
    return CliRunner().invoke(
        main, ["verify", "-", *options], input=json.dumps(record), catch_exceptions=False
    )


def exports_of(kind, log):
    """Each game of a log of `(time, events)`, as the JSON of a whole export."""
    codec, transcript, state = Codec(kind), Transcript(kind.sealing), kind.initial
    history = Record() if kind is NOMIC else History()
    for n, (at, events) in enumerate(log, 1):
        move = codec.play(state, codec.row(state, n, str(n), at, events))
        transcript.add(move)
        history.add(at, move.events, state := move.after)
    if kind is NOMIC:
        games = [(export(each), each.moves) for each in history.games]
    else:
        games = [(history.export(n), history.moves(n)) for n in range(1, state.table.number + 1)]
    for game, count in games:
        moves = transcript.moves(game.number, count)
        sealed = {"seal": {"version": 1, "count": count, "seal": moves[-1].seal}, "moves": moves}
        yield json.loads(msgspec.json.encode({"format": 1, kind.kind: msgspec.to_builtins(game) | sealed}))


class Logged(Chaos):
    def __init__(self, seed, dice="", ruleset=""):
        self.stored_moves, self.source = [], dice
        super().__init__(seed, draws=0.1, ruleset=ruleset)

    def attempt(self, who, command):
        outcome = super().attempt(who, command)
        if outcome and not isinstance(outcome, Refusal):
            self.stored_moves.append((self.now, outcome))
            if isinstance(command, c.NewGame) and self.source:
                self.do(who, c.SetFallback("dice_room", self.source))
        return outcome

    def hear(self):
        number = awaited_round(self.game)
        self.now = max(self.now, published_at(number))
        return self.do("", c.SupplyRoll((), heard=Round(number, SIGNER.signature(number), SIGNER.key)))

    def _make_progress(self):
        return self.hear() if awaited_round(self.game) else super()._make_progress()


def random_nomics(seed, moves=250, ruleset=""):
    table = Logged(seed, ("", BEACON, "Den")[seed % 3], ruleset)
    table.play(moves)
    return [*exports_of(NOMIC, table.stored_moves)]


def random_tables(seed):
    club = Club(*DOGS[: 2 + seed % 3], topic="Lunch" if seed % 2 else None, seed=seed)
    for _ in random_match(club, random.Random(seed)):
        pass
    return [*exports_of(ANDYS, [(club.now + timedelta(seconds=n), each) for n, each in enumerate(club.log)])]


def events_of(game, name):
    return [event for move in game["moves"] for event in move["events"] if event["event"] == name]


def reseal(game):
    """What a host who knows the format would do after changing a move."""
    seal = Seal()
    for move in game["moves"]:
        seal = seal.extended(move["at"], move["format"], move["events"])
        move |= {"n": seal.count, "seal": seal.digest}
    game["seal"] |= {"count": seal.count, "seal": seal.digest}
