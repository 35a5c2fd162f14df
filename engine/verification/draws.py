"""Plays a finished Nomic's secret shuffles again, with the key that its end gave out."""

from collections.abc import Sequence

from engine.nomic.mechanics.limits import THINGS_IN_A_GAME
from engine.nomic.mechanics.things import NAME
from engine.nomic.mechanics.values import Name
from engine.nomic.model import events as e
from engine.nomic.model.draws import promise_of, swaps
from engine.nomic.model.state import Game
from engine.seal import SealedMove
from engine.verification.findings import Fault, Report
from engine.words import count


class Draws:
    def __init__(self, moves: Sequence[SealedMove]) -> None:
        self._moves = moves
        self._key: str | None = None  # while the game goes on
        self._names: dict[str, str] = {}  # where the key puts each name that was once in view
        self._opened = False
        self._untraced = 0

    def follow(self, game: Game, event: e.NomicEvent) -> None:
        """`game` is as it stood before the event."""
        match event:
            case e.DrawsPromised():
                self._promised(game, event)
            case e.Concealed() if (name := Name.written(event.name)).of_a_thing and name.word == NAME:
                shown = ((key, game.shown(key, name)) for key in game.holders(name))
                self._names |= {key: str(called) for key, called in shown if called is not None}
            case e.Shuffled():
                self._shuffle(game, event)
            case e.ThingsGiven() if event.word == NAME:  # the names are no longer secret
                for thing in event.things:
                    self._compare(thing, str(event.value))
                    self._names.pop(thing, None)
            case e.DrawsOpened():
                self._open(game, event)

    def finish(self, game: Game, report: Report) -> None:
        shuffles = count(game.world.shuffles, "secret shuffle")
        if game.ending and game.world.shuffles and not self._opened:
            raise Fault("the game is over, but the key to its secret draws was never given.")
        if self._opened:
            report.checked.append(f"the key to the secret draws, and where {shuffles} left each name")
        elif game.world.shuffles:
            report.unchecked.append(f"{shuffles}, whose key is given once the game is over")
        if self._untraced:
            report.unchecked.append(f"the names of {count(self._untraced, 'thing')} made in secret")
        if game.world.promise:
            report.unchecked.append("secret values, rolls and orders, which the record leaves out")

    def _promised(self, game: Game, event: e.DrawsPromised) -> None:
        if game.world.promise:
            raise Fault("a second key to the secret draws is promised.")
        # The key is fetched from the end, so that no shuffle need be kept until then.
        events = (each for move in reversed(self._moves) for each in move.events)
        self._key = next((str(each["key"]) for each in events if each["event"] == "DrawsOpened"), None)
        if self._key is not None and promise_of(self._key) != event.promise:
            raise Fault("a key to the secret draws is promised that is not the one given at the end.")

    def _shuffle(self, game: Game, event: e.Shuffled) -> None:
        if not game.world.promise:
            raise Fault("things are shuffled before the key to the secret draws is promised.")
        if self._key is None:
            return
        alike = game.world.look_alikes(game.world.things[event.thing])
        for pair in swaps(self._key, game.world.shuffles, game.ledger.seal, event, alike):
            held = [self._names.pop(thing, None) for thing in pair]
            swapped = zip(pair, reversed(held), strict=True)
            self._names.update((thing, name) for thing, name in swapped if name is not None)

    def _open(self, game: Game, event: e.DrawsOpened) -> None:
        if promise_of(event.key) != game.world.promise:
            raise Fault("the key to the secret draws is not the one that was promised.")
        things = game.world.things
        # The bot remembers the names of only so many things that are gone.
        forgets = sum(thing not in things for thing in event.names) >= THINGS_IN_A_GAME
        for thing in self._names:
            if thing in things or thing in event.names or not forgets:
                self._compare(thing, event.names.get(thing, ""))
        self._opened, self._untraced = True, len(event.names.keys() - self._names.keys())

    def _compare(self, thing: str, name: str) -> None:
        if self._key is not None and (due := self._names.get(thing, name)) != name:
            raise Fault(f"thing {thing} is shown as “{name}”, but the secret draws make it “{due}”.")
