"""A rule's mechanics as paragraphs. Nothing that a rule does is left out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from functools import lru_cache
from itertools import groupby

from engine.nomic.mechanics.english.clauses import Clause, amount, clauses_of
from engine.nomic.mechanics.english.nouns import how_often, is_plural, is_state, noun, quoted
from engine.nomic.mechanics.english.phrases import Speaker
from engine.nomic.mechanics.quantities import Turns
from engine.nomic.mechanics.settings import SETTINGS
from engine.nomic.mechanics.structure import PHASES, WEEKDAYS, Action, Mechanics, Step, Trigger
from engine.nomic.mechanics.syntax import Term
from engine.nomic.mechanics.values import Label, Name
from engine.nomic.mechanics.vocabulary import Vocabulary
from engine.words import lasting, listed

NEXT_STEP = "\n\xa0\xa0\xa0– "  # a card would collapse ordinary spaces

_TRUE = Term("const", value=True)
_EACH = "that player"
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


def read_aloud(mechanics: Mechanics, vocabulary: Vocabulary) -> list[str]:
    return [*_lines(mechanics, vocabulary)]


@lru_cache(maxsize=512)
def _lines(mechanics: Mechanics, vocabulary: Vocabulary) -> tuple[str, ...]:
    if mechanics.unreadable:
        return (f"These mechanics do nothing, because the bot cannot read them: {mechanics.unreadable}.",)
    speaker = Speaker.of(vocabulary.without(mechanics.values, mechanics.lets()))
    speaker = speaker.calling(**{f"seats.{seat}": _name(who) for seat, who in mechanics.seats.items()})
    return (
        *_settings(mechanics),
        *_declarations(mechanics),
        *(_action(action, speaker) for action in mechanics.actions.values()),
        *(_trigger(trigger, speaker) for trigger in mechanics.triggers),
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


def _declarations(mechanics: Mechanics) -> Iterator[str]:
    for who in mechanics.seats.values():
        yield f"{_name(who)} has a place on the roster, and starts out inactive."
    for name, declared in mechanics.values.items():
        word, start = name.word, declared.start
        if isinstance(declared, Label):
            whose, either = "The game's" if name.shared else "Each player's", map(quoted, declared.choices)
            yield f"{whose} {noun(word)} is {listed(either, 'or')}, and starts as {quoted(declared.start)}."
        elif name.shared:
            yield f"The game has a shared count called “{noun(word)}”, which starts at {start:,}."
        elif is_state(word) and not start:
            yield f"A player can be marked as {noun(word)}. Nobody starts out that way."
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
    elif action.approval:
        approver = "chosen player" if action.approval == "target" else action.approval.title()
        said.append(f"The {approver} must agree to it")
    if action.cost:
        prices = (amount(name, cost.tree, speaker, "the player") for name, cost in action.cost.items())
        said.append(f"It costs {listed(prices)}")
    if action.roll:
        said.append(f"They roll {action.roll}")
    return _paragraph(said, [_step(step, speaker) for step in action.body.do])


def _inputs(action: Action, speaker: Speaker) -> Iterator[str]:
    if action.target:
        yield f"another active player{_who(action.target.tree, 'target', speaker)}"
    if action.amount:
        least, most = (speaker.part(bound.tree) for bound in action.amount)
        yield f"an amount from {least} up to {most}"
    if action.choices:
        yield listed(map(quoted, action.choices), "or")


def _trigger(trigger: Trigger, speaker: Speaker) -> str:
    called, value = trigger.when.value.player, trigger.value or Name("")
    owner = "the game's" if value.shared else "a player's"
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
    effects = replace(step, each=None, condition=None, after=None, roll=None, let={}, do=())
    lets = (Step(step.place, let={name: expression}) for name, expression in step.let.items())
    own = (Step(step.place, roll=step.roll), *lets, effects)
    return [*(part for part in own if clauses_of(part, speaker)), *step.do]


def _paragraph(sentences: Sequence[str], steps: Sequence[str] = ()) -> str:
    """Where there are several steps, each is indented on a line of its own."""

    def finished(words: str) -> str:
        return words[0].upper() + words[1:] + "." * (not words.endswith((":", ".”", "!”", "?”")))

    return (NEXT_STEP if steps[1:] else " ").join([" ".join(map(finished, sentences)), *map(finished, steps)])


def _covered(step: Step, speaker: Speaker) -> tuple[Term | None, str, Speaker]:
    """The condition still to be stated, the players whom the step covers, and what they are called in it."""
    test = step.condition.tree if step.condition else None
    if not step.each:
        return test, "", speaker
    actor = speaker.names["actor"].replace("the player", "the acting player")
    speaker = speaker.calling(player=_EACH, actor=actor)
    tests = [] if step.each.tree == _TRUE else [step.each.tree]
    if test and test.mentions("player") and not step.otherwise:
        tests, test = [*tests, test], None
    pool = "person on the roster" if step.among_everyone else "active player"
    matching = _who(Term("&&", tuple(tests)) if tests[1:] else [*tests, _TRUE][0], "player", speaker)
    group = f"one {pool}{matching}, picked at random," if step.pick_one else f"each {pool}{matching}"
    return test, group, speaker


def _step(step: Step, speaker: Speaker) -> str:
    test, group, speaker = _covered(step, speaker)
    clauses = _joined(clauses_of(step, speaker), step.do, speaker, bracketed=bool(step.otherwise))
    later, body = f"{_span(step.after)} later, " if step.after else "", _series(clauses)
    if step.otherwise and test:
        otherwise = _series(_joined([], step.otherwise, speaker, bracketed=True))
        body, later, test = f"if {speaker.clause(test)}, {later}{body}; if not, {otherwise}", "", None
    if group and len(clauses) == 1 and body.startswith(f"{_EACH} ") and body.count(_EACH) == 1 and not later:
        body = group + body.removeprefix(_EACH)
    elif group:
        body, later = f"for {group.rstrip(',')}: {later}{body}", ""
    return f"if {speaker.clause(test)}, {later}{body}" if test else later + body


def _joined(own: list[Clause], steps: Sequence[Step], speaker: Speaker, *, bracketed: bool) -> list[str]:
    """An inner step with conditions of its own is bracketed, to show where they end."""
    runs = groupby(own, lambda clause: clause.subject)
    said = [f"{subject} {listed(clause.does for clause in run)}" for subject, run in runs]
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
