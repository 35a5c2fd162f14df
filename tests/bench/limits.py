"""What hostile mechanics cost: `python -m tests.bench.limits`. It prints a Markdown table, and needs Linux.

Each case runs in a process of its own, on a game with a full roster, with nothing of the case cached. Words
after the command pick the cases whose names have them.
"""

import multiprocessing
import resource
import sys
import time

from cards.nomic import forms
from cards.nomic.world import actions_card, world_card
from engine.basics import Refusal, Refused
from engine.nomic.mechanics import limits
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.model.rulebook import RULE_LENGTH, Change
from engine.nomic.play.decide import decide
from engine.nomic.views.choices import action_form
from engine.nomic.views.moves import moves
from engine.nomic.views.world import world_view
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


def with_pebbles(source, many=1_990, more=""):
    return f"things: {{pebble: {{start: {{Grey: {many}}}}}{more}}}\ncounters: {{pebble.size: 0}}\n{source}"


def over_pebbles(step):
    return with_pebbles(on_a_roll(step))


def formulas(each, depth):
    """Each is `each`, with # for the one before."""
    chain = (f"f{n}: '{each.replace('#', f'f{n - 1}')}'" for n in range(1, depth))
    return f"formulas: {{f0: player.farms, {', '.join(chain)}}}"


def repeated(step, times):
    return ",".join([step] * times)


def road(places):
    return f"things: {{town: {{paths: [[{','.join(f't{n}' for n in range(places))}]]}}}}"


_BLOW_UP = formulas("+".join(["player.#"] * 7), 8)
_GRIDS = "things: {square: {grid: 26x26}, tile: {grid: 26x26}}"
_BOXES = "things: {box: {}}\nlinks: {game.top: box}\n"
_NEST = "{create: {box: {owner: game.top}}}, {set: {game.top: created}}"
_MODIFIERS = "modifies: [" + repeated("{action: farm, cost: {plus: 0}}", 115) + "]"
_BONUSES = f"modifies: [{repeated('{gain: farms, plus: player.votes}', 100)}]\n"
_SLOW_TEST = "pebbles.exists(p, p.size > count(pebbles.filter(q, q.size > p.size)))"
_PICK = "actions: {pick: {inputs: {one: {pebble: '#'}}, do: {add: {one.size: 1}}}}"
_ORDERS = "actions: {plan: {sealed: plans, priority: player.votes, do: {#}}}\n" + on_a_roll(
    "{resolve: plans}"
)

REFUSED |= {
    "2,001 starting things": with_pebbles("", 2_001),
    "Three of the largest grids": "things: {a: {grid: 26x26}, b: {grid: 26x26}, c: {grid: 26x26}}",
    "A full source of the largest grids": "things: {"
    + ",".join(f"k{n}: {{grid: 26x26}}" for n in range(190))
    + "}",
    "A circle of 150 formulas": formulas("player.#", 150).replace("player.farms", "player.f149"),
}
STOPPED |= {
    "A million things made": "things: {box: {}}\n" + on_a_roll("{create: {box: {count: 1000000}}}"),
    "A change to each of 2,000 things": over_pebbles("{for: true, among: pebbles, add: {pebble.size: 1}}"),
    "A loop in a loop over 2,000 things": with_pebbles(testing(_SLOW_TEST)),
    "2,000 things for each player": over_pebbles(
        "{for: true, do: {for: pebble.size > 0, among: pebbles, destroy: pebble}}"
    ),
    "Lots drawn among 2,000 things": over_pebbles(
        repeated("{random: true, among: pebbles, add: {pebble.size: 1}}", 60)
    ),
    "2,000 things destroyed": over_pebbles("{destroy: pebbles}"),
    "Things made and destroyed without end": with_pebbles(
        on_a_roll("{for: true, among: pebbles, do: [{create: {box: {count: 9}}}, {destroy: boxes}]}"),
        more=", box: {}",
    ),
    "Things made a thousand at a time": "things: {box: {}}\n"
    + on_a_roll("{for: true, create: {box: {count: 1000}}}"),
    "A chain of owners without end": _BOXES + on_a_roll(f"{{for: true, do: {{for: true, do: [{_NEST}]}}}}"),
    "Things that change each other": with_pebbles(
        "triggers: [{when: points_rolled, random: true, among: pebbles, add: {pebble.size: 1}}, "
        "{when: value_changed, value: pebble.size, for: true, among: pebbles, add: {pebble.size: 1}}]"
    ),
    "2,000 secrets changed": over_pebbles("{for: true, among: pebbles, set: {pebble.owner: player}}")
    + "\nsecret: pebble.name",
    "Payments to everyone under 100 modifiers": _BONUSES
    + on_a_roll(repeated("{for: true, add: {farms: 1}}", 10)),
    "Formulas that each read another seven times": _BLOW_UP + "\n" + testing("player.f7 > 0"),
    "Neighbours of neighbours on two grids": _GRIDS
    + "\n"
    + on_a_roll(
        "{for: 'square.neighbours.all(a, a.neighbours.all(b, b.row > 0))', "
        "among: squares, set: {square.owner: player}}"
    ),
    "A road of 700 places, searched": road(700)
    + "\n"
    + testing("towns.all(a, towns.all(b, !(a in b.neighbours) || a != b))"),
}
# Rules that are within the limits, and costly to take in.
ADOPTED = {
    "2,000 secret things": with_pebbles("secret: [pebble.name, pebble.size]"),
    "two of the largest grids": _GRIDS,
    "a road of 700 places": road(700),
}
DRAWN = {
    "2,000 things with a costly formula": with_pebbles(
        "formulas: {pebble.rank: 'count(pebbles.filter(p, p.size > pebble.size))'}"
    ),
    "formulas that blow up": _BLOW_UP,
    "two of the largest grids": _GRIDS,
    "a road of 700 places": road(700),
}
PICKED = {
    "2,000 things": [with_pebbles(_PICK.replace("#", "one.size == 0"))],
    "2,000 things, each tested against all": [
        with_pebbles(_PICK.replace("#", "pebbles.all(p, p.size <= one.size)"))
    ],
    "2,000 things, under 85 modifiers": [
        with_pebbles(_PICK.replace("#", "one.size == 0")),
        "modifies: [" + repeated("{action: pick, if: one.size > 0, forbid: No}", 85) + "]",
    ],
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


def attach(table, sources):
    prose = [rule.number for rule in table.game.rulebook.rules if not rule.mechanics]
    for number, source in zip(prose, sources, strict=False):
        table.do(table.admin, c.Attach(str(number), source))


def moving(table, who, command):
    milliseconds, megabytes, events = measured(lambda: table.asked(who, command))
    failed = isinstance(events, Refusal) or any(isinstance(event, e.RuleFailed) for event in events)
    return milliseconds, megabytes, "stopped" if failed else "ran"


def stopping(*sources):
    table = full_table()
    attach(table, sources[1:])
    table.enact(sources[0], text="a " * (RULE_LENGTH // 2))
    return moving(table, table.current, c.Roll())


def adopting(source):
    table = full_table()
    table.open(Change("enact", text="A rule.", mechanics=source))
    table.vote("yes")
    return moving(table, table.admin, c.Declare())


def resolving(step):
    """Everyone has as many orders waiting as they may."""
    table = full_table()
    table.enact(_ORDERS.replace("#", step))
    for who in table.names * 10:
        table.do(who, c.Act("plan"))
    return moving(table, table.current, c.Roll())


def modifying(source):
    table = full_table()
    attach(table, [source] * 12)
    table.set(table.current, votes=5)
    return moving(table, table.current, c.Act("farm"))


def drawing(draw, *sources):
    table = full_table()
    table.enact(sources[0])
    attach(table, sources[1:])

    def outcome():
        try:
            return draw(table) and "drawn"
        except Refused:
            return "stopped"

    return measured(outcome)


def the_world(table):
    return world_card(world_view(table.game), 1)


def a_picker(table):
    return forms.action_form({}, action_form(table.game, "pick", table.current, table.now))


def the_buttons(table):
    return actions_card(moves(table.game, table.current, c.Act, now=table.now), 1)


def main():
    cases = [
        ("An ordinary points roll", stopping, [""]),
        *((name, refusing, [source]) for name, source in REFUSED.items()),
        *((name, stopping, [source]) for name, source in STOPPED.items()),
        ("Twelve of those rules at once", stopping, [*STOPPED.values()][:12]),
        ("300 sealed orders", resolving, ["add: {farms: 1}"]),
        ("300 sealed orders that each pay everyone", resolving, ["for: true, add: {farms: 1}"]),
        (
            "Sealed orders that make more",
            resolving,
            ["create: {plan: {owner: player, action: plan, count: 2}}"],
        ),
        ("An action under 1,380 modifiers", modifying, [_MODIFIERS]),
        *((f"Adopting {name}", adopting, [source]) for name, source in ADOPTED.items()),
        *((f"The world's card for {name}", drawing, [the_world, source]) for name, source in DRAWN.items()),
        *((f"A picker of {name}", drawing, [a_picker, *sources]) for name, sources in PICKED.items()),
        *((f"The buttons for {name}", drawing, [the_buttons, *sources]) for name, sources in PICKED.items()),
    ]
    print("| Case | Outcome | Processor time | Against an ordinary roll | Memory |\n|---|---|---|---|---|")
    ordinary, missed = None, False
    wanted = " ".join(sys.argv[1:]).casefold()
    for name, run, sources in (case for case in cases if case is cases[0] or wanted in case[0].casefold()):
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
