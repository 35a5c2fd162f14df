"""“Try it”: plays a few turns on two copies of a game, with a change and without, and compares them."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from math import ceil
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from engine.nomic.authoring.rehearsal import Rehearsal, idle_changes, rewound
from engine.nomic.authoring.support import supporting_actions
from engine.nomic.interpreter.language import law_of, mechanics_of
from engine.nomic.mechanics.english.nouns import noun
from engine.nomic.mechanics.structure import Mechanics, Step
from engine.nomic.mechanics.values import Link, Name, Value
from engine.nomic.model.rulebook import Change, Rule
from engine.nomic.model.state import Game
from engine.nomic.model.stored import DelayedStep, Part
from engine.nomic.play import permissions
from engine.nomic.play.amending import check_parts, staged
from engine.nomic.replay.narration import winners_line
from engine.words import count, lasting

FEWEST_TURNS, MOST_TURNS = 4, 7
MOST_TURNS_OF_WAITING = 60  # after those, for what the rule has put off

_NO_ROOM = Rule(-(10**9), "", mutable=False, mechanics="settings: {dice_room: none}", modified=10**9)


class Difference(NamedTuple):
    what: str
    without: str
    with_it: str


class Report(Struct, frozen=True):
    played: str
    warnings: list[str]
    differences: list[Difference]
    story: list[str]  # a paragraph a turn


class Trial:
    """`play` pauses after every move, so that its caller can share the processor or stop early."""

    def __init__(self, game: Game, changes: Sequence[Change], now: datetime, seed: str) -> None:
        permissions.playing(game)
        start = rewound(game)
        stages = [*staged(start, [*map(Part, changes)])]
        check_parts(stages)
        arriving = [stage.new for stage in stages if stage.new.in_force]
        leaving = [stage.old for stage in stages if stage.old and stage.old.in_force]
        self._numbers = {rule.number for rule in arriving + leaving}
        self._mechanics = [*map(mechanics_of, arriving + leaving)]
        if law_of(start).settings.dice_room or any(own.settings.get("dice_room") for own in self._mechanics):
            start = replace(start, rulebook=replace(start.rulebook, rules=(_NO_ROOM, *start.rulebook.rules)))
        # The other copy adopts something too, so that what other rules pay for that is no difference.
        idle = idle_changes(start, ())[0 if changes[0].kind == "enact" else -1]
        supporting = supporting_actions(law_of(start), self._mechanics)
        self._with = Rehearsal(start, now, seed, changes, {rule.label for rule in arriving}, supporting)
        self._without = Rehearsal(start, now, seed, [idle], set(), supporting)
        self._unit = "turn" if law_of(start).settings.turns else "round"
        self._turns = min(max(len(game.active) + 1, FEWEST_TURNS), MOST_TURNS)
        self.report = Report("The rules take too long to try.", [], [], [])

    def play(self) -> Iterator[None]:
        copies, played = (self._with, self._without), ""
        for turn in range(1, self._turns + 1):
            for copy in copies:
                yield from copy.play_turn()
            self.report = self._compared(played := count(turn, self._unit))
            if self._with.game.ending:
                return
        owed = [self._owed(copy) for copy in copies]
        for turn in range(1, MOST_TURNS_OF_WAITING + 1):
            owed = [_following(before, self._owed(copy)) for before, copy in zip(owed, copies, strict=True)]
            if not any(step.turn for steps in owed for step in steps):
                break
            for copy in copies:
                yield from copy.play_turn(with_buttons=False)  # or each use would put off more
            played = f"{count(self._turns, self._unit)}, and {turn} more for what was put off"
            self.report = self._compared(played)
            if self._with.game.ending:
                return
        if lull := max(map(_longest_wait, self._mechanics), default=None):
            for copy in copies:
                yield from copy.fall_silent(lull)
            self.report = self._compared(f"{played}, and then {lasting(lull)} of silence")

    def _owed(self, copy: Rehearsal) -> list[DelayedStep]:
        """What the tried rules have put off."""
        return [step for step in copy.game.delayed if step.rule in self._numbers and not copy.game.ending]

    def _still_owed(self, copy: Rehearsal, whose: str) -> list[str]:
        if not (owed := self._owed(copy)):
            return []
        turns = max((step.turn - copy.game.turn.number for step in owed if step.turn), default=0)
        hours = max((ceil((step.at - copy.now) / timedelta(hours=1)) for step in owed if step.at), default=0)
        waits = [count(turns, self._unit)] * (turns > 0) + [lasting(timedelta(hours=hours))] * (hours > 0)
        within = f", due within {' or '.join(waits)}" * bool(waits)
        what = count(len(owed), "delayed effect")
        return [f"When I stopped, {whose} still owed {what}{within}. The figures leave that out."]

    def _compared(self, played: str) -> Report:
        changed, plain = self._facts(self._with), self._facts(self._without)
        differences = [
            Difference(what, str(plain.get(what, "–")), str(changed.get(what, "–")))
            for what in changed | plain
            if changed.get(what) != plain.get(what) and (changed.get(what) or plain.get(what))
        ]
        warnings = [line for line in self._with.failures if line not in self._without.failures]
        warnings += [f"Nobody could use “{label}”. {why}" for label, why in self._with.unused.items() if why]
        warnings += self._still_owed(self._with, "the rule") + self._still_owed(self._without, "the old rule")
        if next(iter(self._with.outcomes.values()), "") == "rejected":
            warnings.append("The rules in force rejected it, although everyone voted for it.")
        if ending := self._with.game.ending:
            warnings.append(f"The game ended in turn {self._with.game.turn.number}. {ending.why}")
        story = [
            f"{self._unit.title()} {turn}: {' '.join(lines)}" for turn, lines in self._with.story.items()
        ]
        return Report(f"I played {played}.", warnings, differences, story)

    def _facts(self, copy: Rehearsal) -> dict[str, Value]:
        game, law = copy.game, law_of(copy.game)
        facts: dict[str, Value] = {}
        if game.ending:
            facts["The result"] = winners_line(game, game.ending.winners)
        for player in game.players.values():
            own = _kept(game, player.values, "player")
            for kind in (kind for kind in law.things.values() if not kind.is_queue):
                own[kind.plural] = len(game.world.owned_by(player.id, kind.name))
            for name, value in ({"points": player.points, "status": player.status} | own).items():
                facts[f"{player.name}: {noun(name)}"] = value
        facts |= {f"The game: {noun(n)}": v for n, v in _kept(game, game.values, "game").items()}
        return facts | copy.outcomes


def _kept(game: Game, values: Mapping[str, Value], owner: str) -> dict[str, Value]:
    """Those that a rule in force declares, with each link as the name of what it points at."""
    declared = law_of(game).values
    return {
        word: game.name(str(value)) if value and isinstance(declared[name], Link) else value
        for word, value in values.items()
        if (name := Name(word, owner)) in declared
    }


def _following(before: Sequence[DelayedStep], now: Sequence[DelayedStep]) -> list[DelayedStep]:
    """Those that still wait, and any that they have put off. A trigger's new ones might never end."""
    ids, inner = {step.id for step in before}, tuple(f"{step.step}." for step in before)
    return [step for step in now if step.id in ids or str(step.step).startswith(inner)]


def _time_put_off(step: Step) -> timedelta:
    own = step.after if isinstance(step.after, timedelta) else timedelta()
    return own + max(map(_time_put_off, (*step.do, *step.otherwise)), default=timedelta())


def _longest_wait(mechanics: Mechanics) -> timedelta:
    """How long it takes for every clock of these mechanics to strike."""
    waits = [*mechanics.settings.values(), *map(_time_put_off, mechanics.bodies)]
    waits += [trigger.wait or trigger.when.value.every for trigger in mechanics.triggers]
    return max((wait for wait in waits if isinstance(wait, timedelta)), default=timedelta())
