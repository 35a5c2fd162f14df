"""What hostile mechanics cost: `python -m tests.bench.limits`. It prints a Markdown table, and needs Linux.

Each case runs in a process of its own, on a game with a full roster, with nothing of the case cached.
"""

import multiprocessing
import resource
import sys
import time

from engine.basics import Refusal
from engine.nomic.mechanics import limits
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.model.rulebook import RULE_LENGTH, Change
from engine.nomic.play.decide import decide
from tests.support.manual import Kitchen
from tests.support.nomic import person

MOST_MILLISECONDS, MOST_MEGABYTES = 100, 50


def on_a_roll(steps):
    return f"triggers: {{when: points_rolled, do: [{steps}]}}"


def testing(condition):
    return on_a_roll(f'{{if: "{condition}", add: {{points: 1}}}}')


def filled(step, last=""):
    """As many steps as fit. Each gets its own number, so that no two share a compiled expression."""
    steps = [step.replace("#", str(number)) for number in range(400)]
    while len(source := on_a_roll(",".join([*steps, last]))) > limits.SOURCE_LENGTH:
        steps.pop()
    return source


REFUSED = {
    "A list doubled 24 times": testing("size([[1]]" + ".map(x,x+x)" * 24 + ") > 0"),
    "Text doubled": testing("size(['ab'].map(x,x+x).map(y,y+y)) > 0"),
    "Lists of lists": testing("size(players.map(p, players.map(q, everyone))) > 0"),
    "Loops three deep": testing("players.all(p, players.all(q, players.all(r, true)))"),
    "A megabyte of source": "# " + "x" * 1_000_000,
    "YAML aliases": "k0: &k0 [x]\n" + "".join(f"k{n + 1}: &k{n + 1} [*k{n}, *k{n}]\n" for n in range(40)),
    "YAML nested 2,000 deep": "[" * 2_000 + "]" * 2_000,
    "Brackets that never close": "{" + "a:(" * 1_300,
    "Brackets 140 deep": testing("(" * 140 + "true" + ")" * 140),
    "A number of 290 digits": testing("9" * 290 + " > 0"),
    "A million dice": on_a_roll("{roll: 1000000d6}"),
    "400 counters": "counters: {" + ",".join(f"c{n}: 0" for n in range(400)) + "}",
    "A misspelling after a full source": filled("{add: {farms: #+1}}", "{add: {frams: 1}}"),
}
STOPPED = {
    "Triggers that feed each other": "triggers: {when: value_changed, value: points, for: true, "
    "add: {points: -1}}",
    "A loop in a loop, for every player": on_a_roll(
        '{for: "players.all(p, players.all(q, p.farms + q.farms >= 0))", add: {farms: 1}}'
    ),
    "Steps for each player, three deep": on_a_roll(
        "{for: true, do: {for: true, do: {for: true, add: {farms: 1}}}}"
    ),
    "Everyone pays everyone": filled("{transfer: {votes: 1}, from: players, to: players}"),
    "A full source of effects": filled("{to: players, add: {farms: 1}}"),
    "A full source of expressions": filled("{for: true, add: {farms: player.votes+#}}"),
    "A full source of long expressions": filled('{let: {x: "' + "&&".join(["-#<-(1+1)"] * 24) + '"}}'),
    "A full source of totals": filled('{for: true, let: {x: "sum(players.map(p,p.ballot_weight+#))"}}'),
    "A full source of rolls": filled("{for: true, roll: 20d6}"),
    "A full source of announcements": filled("{for: true, announce: '{everyone}'}"),
    "A full source of reorderings": filled("{for: true, order: back}"),
    "A full source of shuffles": filled("{order: shuffle}"),
    "A full source of word searches": filled("{for: proposal.text.mentions('a#'), add: {farms: 1}}"),
    "A full source of delays": filled("{for: true, after: 1 hour, add: {farms: 1}}"),
    "Every turn ended at once": "triggers: {when: turn_started, if: game.turn > 2, end_turn: true}",
    "A number too large": on_a_roll("{add: {farms: 999999999999999 * 999999999999999}}"),
}


def measured(work):
    before, started = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time()
    outcome = work()
    grown = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
    return (time.process_time() - started) * 1_000, grown / 1_024, outcome


def full_table():
    table = Kitchen(*(f"Player {number:02}" for number in range(29)))
    table.play_turn()
    return table


def refusing(source):
    table = full_table()
    command = c.Propose(Change("enact", text="A rule.", mechanics=source), by=person(table.current))
    milliseconds, megabytes, outcome = measured(lambda: decide(table.game, command, table.dice, table.now))
    return milliseconds, megabytes, "refused" if isinstance(outcome, Refusal) else "ALLOWED"


def stopping(*sources):
    table = full_table()
    prose = [rule.number for rule in table.game.rulebook.rules if not rule.mechanics]
    for number, source in zip(prose, sources[1:], strict=False):
        table.do(table.admin, c.Attach(str(number), source))
    table.enact(sources[0], text="a " * (RULE_LENGTH // 2))
    command = c.Roll(by=person(table.current))
    milliseconds, megabytes, events = measured(lambda: decide(table.game, command, table.dice, table.now))
    failed = any(isinstance(event, e.RuleFailed) for event in events)
    return milliseconds, megabytes, "stopped" if failed else "ran"


def main():
    cases = [
        ("An ordinary points roll", stopping, [""]),
        *((name, refusing, [source]) for name, source in REFUSED.items()),
        *((name, stopping, [source]) for name, source in STOPPED.items()),
        ("Twelve of those rules at once", stopping, [*STOPPED.values()][:12]),
    ]
    print("| Case | Outcome | Processor time | Against an ordinary roll | Memory |\n|---|---|---|---|---|")
    ordinary, missed = None, False
    for name, run, sources in cases:
        with multiprocessing.get_context("fork").Pool(1) as pool:
            milliseconds, megabytes, outcome = pool.apply(run, sources)
        ordinary = ordinary or milliseconds
        missed |= milliseconds > MOST_MILLISECONDS or megabytes > MOST_MEGABYTES or outcome == "ALLOWED"
        took = f"{milliseconds:.1f} ms | {milliseconds / ordinary:.1f}×"
        print(f"| {name} | {outcome} | {took} | {megabytes:.1f} MB |")
    print(f"\nUnder {MOST_MILLISECONDS} ms and {MOST_MEGABYTES} MB: {'missed' if missed else 'met'}")
    return missed


if __name__ == "__main__":
    sys.exit(main())
