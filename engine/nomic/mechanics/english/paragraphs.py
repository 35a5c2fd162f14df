"""A rule's mechanics as paragraphs. Nothing that a rule does is left out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from functools import lru_cache
from itertools import groupby

from engine.nomic.mechanics.english import world
from engine.nomic.mechanics.english.clauses import Clause, amount, clauses_of, whose
from engine.nomic.mechanics.english.marks import UNKNOWN, Usage
from engine.nomic.mechanics.english.nouns import a, how_often, is_plural, noun, quoted
from engine.nomic.mechanics.english.phrases import Speaker
from engine.nomic.mechanics.expressions import Expression
from engine.nomic.mechanics.inputs import SHORT_FORMS
from engine.nomic.mechanics.quantities import Turns
from engine.nomic.mechanics.settings import SETTINGS
from engine.nomic.mechanics.structure import (
    PHASES,
    TOLLED,
    WEEKDAYS,
    Action,
    Mechanics,
    Modifier,
    Step,
    Trigger,
)
from engine.nomic.mechanics.syntax import Term
from engine.nomic.mechanics.values import TEXT_LABEL, Label, Link, Name
from engine.nomic.mechanics.vocabulary import Vocabulary
from engine.words import lasting, listed

NEXT_STEP = "\n\xa0\xa0\xa0– "  # a card would collapse ordinary spaces

_TRUE = Term("const", value=True)
_EACH = "that player"
_SO_MANY = re.compile(r"(gains|loses) ([0-9,]+ (?:(?! for | of )[\w ])+)")
_PROTECTS = {
    "winning_by_points": "While this rule is immutable, the game can be won only by points.",
    "adoption": "While this rule is immutable, settings that would stop all rule changes are refused.",
}
_WHO = {
    "anyone": "Any active player",
    "current": "On their own turn, a player",
    "others": "Any active player, except on their own turn,",
    **{office: f"The {office.title()}, if an active player," for office in ("admin", "scribe", "judge")},
}
_PER = {"turn": "a turn", "round": "a round", "day": "a day", "week": "a week", "game": "in the game"}


def read_aloud(mechanics: Mechanics, vocabulary: Vocabulary, usage: Usage = UNKNOWN) -> list[str]:
    """`usage` is that of the game's other rules."""
    return [*_lines(mechanics, vocabulary, usage)]


def speaker_for(mechanics: Mechanics, vocabulary: Vocabulary, usage: Usage) -> Speaker:
    """One that knows this rule's words, as well as the game's."""
    kinds = {**vocabulary.kinds, **{kind.plural: name for name, kind in mechanics.things.items()}}
    own = vocabulary.own.including([mechanics])
    speaker = Speaker.of(
        replace(vocabulary.without(mechanics.values, mechanics.lets()), kinds=kinds, own=own),
        usage.including([mechanics]),
    )
    return speaker.calling(**{f"seats.{seat}": _name(who) for seat, who in mechanics.seats.items()})


@lru_cache(maxsize=512)
def _lines(mechanics: Mechanics, vocabulary: Vocabulary, usage: Usage) -> tuple[str, ...]:
    if mechanics.unreadable:
        return (f"These mechanics do nothing, because the bot cannot read them: {mechanics.unreadable}.",)
    speaker = speaker_for(mechanics, vocabulary, usage)
    return (
        *_settings(mechanics),
        *world.kinds(mechanics),
        *_declarations(mechanics, speaker),
        *world.formulas(mechanics, speaker),
        *world.visibility(mechanics, speaker),
        *(_action(action, speaker) for action in mechanics.actions.values()),
        *(_trigger(trigger, speaker) for trigger in mechanics.triggers),
        *(_modifier(modifier, speaker) for modifier in mechanics.modifiers),
        *_standing(mechanics),
    )


def _settings(mechanics: Mechanics) -> Iterator[str]:
    for name, value in mechanics.settings.items():
        setting, followed = SETTINGS[name], mechanics.following.get(name)
        if not followed:
            yield setting.in_words(value)
        elif isinstance(label := mechanics.values[followed], Label):
            for choice in label.choices:
                sentence = setting.in_words(setting.spelt(choice))
                yield f"While the game's {noun(followed.word)} is {quoted(choice)}: {sentence}"
        else:
            yield setting.following_in_words(noun(followed.word))


def _declarations(mechanics: Mechanics, speaker: Speaker) -> Iterator[str]:
    for who in mechanics.seats.values():
        yield f"{_name(who)} has a place on the roster, and starts out inactive."
    for name, declared in (mechanics.values | mechanics.of_things).items():
        word, start = name.word, declared.start
        if speaker.is_mark(word) and name in mechanics.places:
            yield world.mark(name, declared)
        elif name.of_a_thing or isinstance(declared, Link) or declared == TEXT_LABEL:
            yield from world.declaration(mechanics, name, declared)
        elif isinstance(declared, Label):
            whose, either = "The game's" if name.shared else "Each player's", map(quoted, declared.choices)
            yield f"{whose} {noun(word)} is {listed(either, 'or')}, and starts as {quoted(declared.start)}."
        elif name.shared:
            yield f"The game has a shared count called “{noun(word)}”, which starts at {start:,}."
        elif is_plural(word):
            yield f"Each player can have {noun(word)}, and starts with {f'{start:,}' if start else 'none'}."
        else:
            yield f"Each player has a count called “{noun(word)}”, which starts at {start:,}."


def _name(who: str) -> str:
    """A seat's name is quoted unless it looks like a name, so that it cannot pass for part of the reading."""
    return who if who.istitle() and who.replace(" ", "").isalpha() and who.count(" ") < 3 else quoted(who)


def _standing(mechanics: Mechanics) -> Iterator[str]:
    if mechanics.overrides:
        rules = listed(map(str, mechanics.overrides), "or")
        yield f"Where this rule conflicts with rule {rules}, it prevails, unless the other is immutable."
    if mechanics.yields:
        rules = listed(map(str, mechanics.yields), "or")
        yield f"Where this rule conflicts with rule {rules}, it gives way, unless it alone is immutable."
    if mechanics.protects:
        yield _PROTECTS[mechanics.protects]
    if mechanics.appoints:
        yield "Whoever is mentioned when this rule is enacted or amended becomes the Scribe."


def _action(action: Action, speaker: Speaker) -> str:
    replaced = {"points_roll": "their points roll", "proposal": "making their proposal"}
    terms = [f"instead of {replaced[action.instead_of]}"] if action.instead_of else []
    speaker = speaker.asking(action.inputs)
    if isinstance(action.who, Expression):
        who = f"{speaker.thing(action.who.tree)}, if an active player,"
    else:
        who = "A player" if terms and action.who in ("anyone", "current") else _WHO[action.who]
    terms += [listed((PHASES[phase] for phase in action.during), "or")] * bool(action.during)
    if action.limit:
        times, per, shared = action.limit
        often = f"{'up to ' * (times > 2)}{how_often(times)} {_PER[per]}"
        terms.append(often + " among all the players" * shared)
    button = f"the button {quoted(action.label)} (or type “do {action.name}”)"
    said = [f"{who} can use {button} {', '.join(terms)}".strip()]
    if action.cooldown:
        said.append(f"They must wait {_span(action.cooldown)} to use it again")
    if choices := [*_inputs(action, speaker)]:
        said.append(f"They choose {', and '.join(choices)}")
    if action.condition:
        said.append(f"It is allowed only if {speaker.clause(action.condition.tree)}")
    if action.share:
        said.append(f"It is put to a vote, and {action.share} of the players who take a side must agree")
    elif isinstance(action.approval, Expression):
        said.append(f"{speaker.thing(action.approval.tree)} must agree to it")
    elif action.approval:
        approver = "chosen player" if action.approval == "target" else action.approval.title()
        said.append(f"The {approver} must agree to it")
    if action.cost:
        prices = (
            amount(name, cost.tree, speaker, "the player")
            + ("" if name.personal else f" from {whose(name, action.body, speaker)}")
            for name, cost in action.cost.items()
        )
        said.append(f"It costs {listed(prices)}")
    if action.tags:
        said.append(f"It counts as {listed(quoted(noun(tag)) for tag in action.tags)}")
    if action.queue:
        later = "and is checked again and paid for when they are revealed"
        said.append(f"It waits unseen among the sealed {noun(action.queue.plural)}, {later}")
    if action.priority:
        said.append(f"Its priority is {speaker.thing(action.priority.tree)}")
    if action.roll:
        said.append(f"They roll {action.roll}")
    if action.queue and action.body.do:
        said.append("When it is carried out:")
    return _paragraph(said, [_step(step, speaker) for step in action.body.do])


def _inputs(action: Action, speaker: Speaker) -> Iterator[str]:
    for asked in action.inputs:
        called, test = speaker.names.get(asked.name, ""), asked.condition.tree if asked.condition else _TRUE
        named = f" as {called.removeprefix('the chosen ')}" if called.endswith("”") else ""
        if asked.name == "target":
            yield f"another active player{_who(test, 'target', speaker)}"
            continue
        if asked.bounds:
            least, most = (speaker.whole(bound.tree) for bound in asked.bounds)
            what = f"an amount from {least} up to {most}"
        elif asked.choices:
            what = listed(
                (quoted(noun(each) if asked.kind == "counter" else each) for each in asked.choices), "or"
            )
        else:
            what = {"player": "an active player", "text": "some words", "proposal": "an open proposal"}.get(
                asked.kind
            ) or a(noun(asked.kind))
        which = _which(test, asked.name, speaker)
        which = re.sub(r"^ that is owned by the player(?=$| and | or )", " that the player owns", which)
        yield what + named + re.sub(rf"^ for which the (\w+) of {re.escape(called)} ", r" whose \1 ", which)


def _which(test: Term, name: str, speaker: Speaker) -> str:
    return "" if test == _TRUE else f" {speaker.which(test, name)}"


def _modifier(modifier: Modifier, speaker: Speaker) -> str:
    if modifier.actions:
        asked = speaker.vocabulary.own.inputs.difference(SHORT_FORMS)
        speaker = speaker.calling(**{name: f"the chosen “{noun(name)}”" for name in sorted(asked)})
    test = f"if {speaker.clause(modifier.condition.tree)}, " if modifier.condition else ""
    changes = [
        f"is {speaker.part(plus.size)} {'less' if plus.is_negated else 'more'} than it would be"
        if modifier.value
        else f"goes {'down' if plus.is_negated else 'up'} by {speaker.whole(plus.size)}"
        for plus in filter(None, [modifier.plus])
    ]
    for percent in filter(None, [modifier.percent]):
        share = (
            f"{percent.tree.number}%"
            if percent.tree.number is not None
            else f"{speaker.part(percent.tree)} percent"
        )
        share = f"{share} of {'that' if changes else 'what it would be'}, rounded up"
        changes.append(f"becomes {0 if percent.tree.number == 0 else share}")
    if name := modifier.value:
        holder = "the game" if name.shared else speaker.names.get(name.owner, f"that {noun(name.owner)}")
        each = "" if name.shared else f"for each {noun(name.owner)}, "
        # A formula is worked out anew at each reading, so nothing builds up.
        lasts = f"while {test.removeprefix('if ')}" if test else ""
        changed = " and then ".join(changes)
        return _paragraph([f"{each}{lasts}{holder}'s {noun(name.word)} {changed}"])
    what = listed((_modified(each, speaker) for each in modifier.actions), "or")
    if modifier.gain:
        gained = f"whatever {noun(modifier.gain.word)} the player gains, other than by a transfer,"
        return _paragraph([f"for each player, {test}{gained} {' and then '.join(changes)}"])
    exempt = " (except for a change to a rule that forbids or prices this)" * any(
        each in TOLLED for each in modifier.actions
    )
    if modifier.forbid:
        return _paragraph([f"{test}{what} is forbidden{exempt}: {quoted(modifier.forbid)}"])
    if modifier.instead:
        steps = [_step(step, speaker) for step in modifier.instead.do]
        return _paragraph([f"{test}{what} is paid for as usual, but does this instead:"], steps)
    part = f"the cost in {noun(modifier.of.word)}" if modifier.of else "each part of the cost"
    return _paragraph([f"{test}{part} of {what} {' and then '.join(changes)}{exempt}"])


def _modified(word: str, speaker: Speaker) -> str:
    own = speaker.vocabulary.own
    labels = [label for name, label in own.buttons if name == word]
    if word in TOLLED:
        return TOLLED[word].lower()
    if word in own.tags:
        return f"any action that {'is or ' * bool(labels)}counts as {quoted(noun(word))}"
    return quoted(labels[0] if len(labels) == 1 else noun(word))


def _trigger(trigger: Trigger, speaker: Speaker) -> str:
    called, value = trigger.when.value.player, trigger.value or Name("")
    owner = "the game's" if value.shared else f"{a(noun(value.owner))}'s"
    opening = trigger.when.value.opening.format(
        value=f"{owner} {speaker.possession(value)}",
        wait=lasting(trigger.wait or timedelta()),
        at=f"{trigger.at:%H:%M}",
        weekday=WEEKDAYS[trigger.weekday or 0].title(),
    )
    speaker = speaker.calling(player=called, actor=called) if called else speaker
    speaker = replace(speaker, event=trigger.when)
    body, steps = trigger.body, _unfolded(trigger.body, speaker)
    if body.otherwise or not steps[1:] or not (body.let or body.do):
        return _paragraph([f"{opening}, {_step(body, speaker)}"])
    test, group, speaker = _covered(body, speaker)
    heading = [opening, f"if {speaker.clause(test)}" if test else "", group and f"for {group.rstrip(',')}"]
    heading += [f"{_span(body.after)} later"] if body.after else []
    return _paragraph([", ".join(filter(None, heading)) + ":"], [_step(step, speaker) for step in steps])


def _unfolded(step: Step, speaker: Speaker) -> list[Step]:
    """The step's roll, each of its `let`s, its effects and its `do` list, as steps in a row."""
    effects = replace(step, each=None, among=None, condition=None, after=None, roll=None, let={}, do=())
    lets = (Step(step.place, let={name: expression}) for name, expression in step.let.items())
    own = (Step(step.place, roll=step.roll, secretly=step.secretly), *lets, effects)
    return [*(part for part in own if clauses_of(part, speaker)), *step.do]


def _paragraph(sentences: Sequence[str], steps: Sequence[str] = ()) -> str:
    """Where there are several steps, each is indented on a line of its own."""

    def finished(words: str) -> str:
        return words[0].upper() + words[1:] + "." * (not words.endswith((":", ".”", "!”", "?”")))

    if len(steps) == 1 and sentences[-1].endswith(":"):
        sentences, steps = [*sentences[:-1], f"{sentences[-1]} {steps[0]}"], []
    return (NEXT_STEP if steps[1:] else " ").join([" ".join(map(finished, sentences)), *map(finished, steps)])


def _covered(step: Step, speaker: Speaker) -> tuple[Term | None, str, Speaker]:
    """The condition still to be stated, the players whom the step covers, and what they are called in it."""
    test = step.condition.tree if step.condition else None
    if not step.each:
        return test, "", speaker
    if step.among and (kind := speaker.kind_in(step.among.tree)):
        return test, _of_things(step, kind, speaker), speaker
    actor = speaker.names["actor"].replace("the player", "the acting player")
    speaker = speaker.calling(player=_EACH, actor=actor)
    tests = [] if step.each.tree == _TRUE else [step.each.tree]
    if test and test.mentions("player") and not step.otherwise:
        tests, test = [*tests, test], None
    pool = "person on the roster" if step.among_everyone else "active player"
    pool = speaker.each(step.among.tree).removeprefix("each ") if step.among else pool
    matching = _who(Term("&&", tuple(tests)) if tests[1:] else [*tests, _TRUE][0], "player", speaker)
    return test, _group(step, pool + matching), speaker


def _of_things(step: Step, kind: str, speaker: Speaker) -> str:
    assert step.among and step.each
    pool, test = speaker.each(step.among.tree).removeprefix("each "), step.each.tree
    name = next((each for each in speaker.vocabulary.kinds.values() if test.mentions(each)), kind)
    speaker = speaker.calling(**{name: f"that {noun(name)}"})
    return _group(step, pool + _which(test, name, speaker))


def _group(step: Step, pool: str) -> str:
    return f"one {pool}, picked at random{' in secret' * step.secretly}," if step.pick_one else f"each {pool}"


def _step(step: Step, speaker: Speaker) -> str:
    test, group, speaker = _covered(step, speaker)
    clauses = _joined(clauses_of(step, speaker), step.do, speaker, bracketed=bool(step.otherwise))
    later, body = f"{_span(step.after)} later, " if step.after else "", _series(clauses)
    if step.otherwise and test:
        otherwise = _series(_joined([], step.otherwise, speaker, bracketed=True))
        body, later, test = f"if {speaker.clause(test)}, {later}{body}; if not, {otherwise}", "", None
    if group and len(clauses) == 1 and not later and (does := _done_by_each(body, step, speaker)):
        body = f"{group} {does}"
    elif group:
        body, later = f"for {group.rstrip(',')}: {later}{body}", ""
    return f"if {speaker.clause(test)}, {later}{body}" if test else later + body


def _done_by_each(body: str, step: Step, speaker: Speaker) -> str:
    """What each one that the step covers does, if that can be said without naming them again."""
    kind = speaker.kind_in(step.among.tree) if step.among else ""
    each = f"that {noun(kind)}" if kind else _EACH
    if not body.startswith(f"{each} "):
        return ""
    does = body.removeprefix(f"{each} ")
    others = (name for name in speaker.names.values() if name != each)
    if (
        not kind
        and not re.search(r"“|who|player(?!'s)|person", does)
        and not any(name in does for name in others)
    ):
        does = does.replace(f"{each}'s ", "their ")
    return "" if each in does else does


def _doings(run: list[str]) -> str:
    """Says a verb once: "gains 3 wood and 2 ore"."""
    found = [each for each in map(_SO_MANY.fullmatch, run) if each]
    if len(found) == len(run) and len({each[1] for each in found}) == 1:
        return f"{found[0][1]} {listed(each[2] for each in found)}"
    return listed(run)


def _joined(own: list[Clause], steps: Sequence[Step], speaker: Speaker, *, bracketed: bool) -> list[str]:
    """An inner step with conditions of its own is bracketed, to show where they end."""
    runs = groupby(own, lambda clause: clause.subject)
    said = [f"{subject} {_doings([clause.does for clause in run])}" for subject, run in runs]
    clauses = [_series(said)] * bool(said)
    for step in steps:
        certain = all(inner.certain for inner in step.walk())
        plain = certain or not (bracketed or own or steps[1:] or step.otherwise)
        clauses.append(_step(step, speaker) if plain else f"({_step(step, speaker)})")
    if said and not steps:
        return said
    return [*clauses[:-1], f"then {clauses[-1]}"] if clauses[1:] else clauses


def _series(clauses: list[str]) -> str:
    *rest, final = clauses or ["nothing happens"]
    return f"{', '.join(rest)}, and {final}" if rest else final


def _who(test: Term, name: str, speaker: Speaker) -> str:
    return "" if test == _TRUE else f" {speaker.relative(test, name)}"


def _span(span: Turns | timedelta) -> str:
    return str(span) if isinstance(span, Turns) else lasting(span)
