"""Fills phrases with a player's answers. Where there is none yet, the mechanics get a stand-in."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple

from engine.basics import Refused
from engine.nomic.authoring.builder.grammar import (
    BLANK,
    GAP,
    IF_GIVEN,
    SPOKEN,
    THEN,
    Blank,
    Context,
    Menu,
    Option,
)
from engine.nomic.mechanics.document import Node
from engine.nomic.mechanics.english.nouns import amount_of, is_plural, noun
from engine.nomic.mechanics.syntax import Term, parse

Answers = Mapping[str, str]  # by each blank's place in the rule
ASK, NONE = "?", "-"  # answers that leave a blank open, and empty

_ALONE = re.compile(r"^for ((?:each|one) [^,]*), that player ((?:(?!that player|, and then ).)*)$")
_AN_AMOUNT = re.compile(r"the \w+ amount")
_COMPARED = re.compile(r"\b(more|fewer) than as (many|much) ([a-z0-9 ]+?) as ")


class Spot(NamedTuple):
    """A blank, and where it stands."""

    place: str
    menu: Menu
    words: str = ""  # of its answer, if it has one
    is_open: bool = False  # it must be answered before the rule is whole
    may_be_empty: bool = False
    within: str = ""  # the words of the phrase that has it


class Filled(NamedTuple):
    words: str
    mechanics: Any
    context: Context  # for what follows it
    spots: tuple[Spot, ...] = ()
    is_compound: bool = False
    subject: str = ""  # the words for whoever a plain step acts on


class DeadEnd(Exception):
    """A blank has nothing on its menu, so the phrase that holds it cannot be finished."""


def fill(option: Option, place: str, context: Context, answers: Answers) -> Filled:
    inner, given, joints = option.context or context, {}, {}
    spots: list[Spot] = []
    for index, blank in enumerate(option.blanks):
        is_past = any(f"{place}.{later.name}" in answers for later in option.blanks[index + 1 :])
        joints[blank.name] = inner.menu(blank.menu).joint
        given[blank.name], inner, found = _items(
            blank, f"{place}.{blank.name}", inner, answers, is_past=is_past
        )
        spots += found
    after = context if option.encloses else inner
    if not option.blanks:
        return Filled(option.words, option.mechanics, after)
    passed_on = given[only[1]] if (only := SPOKEN.fullmatch(option.words)) else []
    is_compound = option.is_compound or any(each.is_compound for each in passed_on)
    subject = "".join(each.subject for each in passed_on) or option.words.rpartition(" <does>")[0]
    words, mechanics = _words(option, given, joints), _mechanics(option.mechanics, given)
    spots = [spot if spot.within else spot._replace(within=words) for spot in spots]
    return Filled(words, mechanics, after, tuple(spots), is_compound, subject)


def fill_blank(name: str, place: str, context: Context, answers: Answers, *, may_be_empty: bool) -> Filled:
    """The whole rule is filled again for each option that is tried, though only one sentence differs."""
    under = f"{place}."
    own = tuple((key, answer) for key, answer in answers.items() if key == place or key.startswith(under))
    return _remembered(name, place, context, own, may_be_empty)


@lru_cache(maxsize=128)
def _remembered(
    name: str, place: str, context: Context, answers: tuple[tuple[str, str], ...], may_be_empty: bool
) -> Filled:
    return _fill_blank(name, place, context, dict(answers), may_be_empty=may_be_empty)


def _fill_blank(name: str, place: str, context: Context, answers: Answers, *, may_be_empty: bool) -> Filled:
    menu = context.menu(name)
    has_no_choice = len(menu.by_key) == 1 and not menu.entry and not may_be_empty
    chosen = menu.option(answers.get(place, ""))
    if has_no_choice or not menu.is_asked:
        return fill(chosen or next(menu.stand_ins()), place, context, answers)
    if chosen:
        with suppress(DeadEnd):
            filled = fill(chosen, place, context, answers)
            return filled._replace(
                spots=(Spot(place, menu, filled.words, False, may_be_empty), *filled.spots)
            )
    for option in menu.stand_ins():
        with suppress(DeadEnd):
            filled = fill(option, place, context, {})
            return Filled(GAP, filled.mechanics, filled.context, (Spot(place, menu, "", True, may_be_empty),))
    raise DeadEnd


def _items(
    blank: Blank, place: str, context: Context, answers: Answers, *, is_past: bool
) -> tuple[list[Filled], Context, list[Spot]]:
    """All that fills one blank of a phrase, the context after it, and its spots."""
    items: list[Filled] = []
    spots: list[Spot] = []
    inputs = len(context.inputs)
    for index in count() if blank.repeats else [0]:
        here, menu = f"{place}{index or ''}", context.menu(blank.menu)
        answer, is_needed = answers.get(here), blank.mark in ("", "+") and not items
        if answer == NONE and (blank.repeats or not is_needed):
            spots += [] if blank.repeats else [Spot(here, menu, may_be_empty=True)]
            continue
        if answer is None and not is_needed:
            # A button's effects speak of its inputs, so another input cannot wait until the rule is whole.
            is_due = not index or (len(context.inputs) == inputs + index and not is_past)
            is_asked = bool(menu.none and is_due and next(menu.stand_ins(), None))
            spots.append(Spot(here, menu, is_open=is_asked, may_be_empty=True))
            break
        is_spare = blank.mark in ("?", "*") or bool(items) or answers.get(f"{place}{index + 1}", NONE) != NONE
        items.append(_fill_blank(blank.menu, here, context, answers, may_be_empty=is_spare))
        context = items[-1].context
        spots += items[-1].spots
    return items, context, spots


def _words(option: Option, given: dict[str, list[Filled]], joints: dict[str, str]) -> str:
    def if_given(found: re.Match[str]) -> str:
        return found[1] if all(given[name] for name, _ in SPOKEN.findall(found[1])) else ""

    def said(found: re.Match[str]) -> str:
        items, joint = given[found[1]], joints[found[1]]
        if found[2]:
            return _so_much(items[0], given[found[2]][0])
        if joint == THEN:
            return _in_turn(items, found.string[: found.start()], found.string[found.end() :])
        is_crowded = len(items) > 1 or (option.is_compound and THEN not in joints.values())
        return joint.join(
            f"({each.words})" if each.is_compound and is_crowded else each.words for each in items
        )

    words = _ALONE.sub(r"\1 \2", SPOKEN.sub(said, IF_GIVEN.sub(if_given, option.words)))
    return _COMPARED.sub(lambda found: f"{_less(found[1], found[2])} {found[3]} than ", words)


def _in_turn(steps: list[Filled], before: str, after: str) -> str:
    """A step that holds others runs to the end of the sentence, unless brackets close it."""
    is_under_an_if = "if <" in before.rpartition(". ")[2]  # to which an "if not" could seem to belong
    said = []
    for index, step in enumerate(steps):
        is_followed = index < len(steps) - 1 or after.startswith((";", THEN))
        if step.is_compound and (is_followed or (is_under_an_if and "; if not, " in step.words)):
            said.append(f"({step.words})")
        elif index and step.subject and step.subject == steps[index - 1].subject:
            said.append(step.words.removeprefix(f"{step.subject} "))
        else:
            said.append(step.words)
    return THEN.join(said)


def _less(degree: str, how: str) -> str:
    return "less" if (degree, how) == ("fewer", "much") else degree


def _so_much(amount: Filled, counter: Filled) -> str:
    if counter.words == GAP:
        return GAP
    is_named = counter.words == noun(counter.mechanics)  # or else the player who acts will choose it
    what = counter.words if is_named else f"of {counter.words}"
    if amount.words == GAP:
        return f"{GAP} {what}"
    if amount.mechanics.removeprefix("-").isdecimal():
        return amount_of(int(amount.mechanics), counter.mechanics) if is_named else f"{amount.words} {what}"
    if _AN_AMOUNT.fullmatch(amount.words):
        return f"{amount.words} of {counter.words}"
    return f"as {'many' if is_plural(counter.mechanics) else 'much'} {what} as {amount.words}"


def _mechanics(template: Any, given: dict[str, list[Filled]]) -> Any:
    """A blank that is left empty takes its key away."""
    if isinstance(template, dict):
        pairs = ((_mechanics(key, given), _mechanics(value, given)) for key, value in template.items())
        return {key: value for key, value in pairs if value not in (None, [])}
    if isinstance(template, list):
        return [each.mechanics for name, _ in BLANK.findall(" ".join(template)) for each in given[name]]
    if (whole := BLANK.fullmatch(template)) and len(items := given[whole[1]]) < 2:
        return items[0].mechanics if items else None
    parts = {name: tuple(each.mechanics for each in given[name]) for name, _ in BLANK.findall(template)}
    return _expression(template, tuple(parts.items()))


@lru_cache(maxsize=4096)
def _expression(template: str, parts: tuple[tuple[str, tuple[str, ...]], ...]) -> str:
    """With only the brackets that it needs. Several conditions in one blank must all hold."""

    def written(bare: set[tuple[str, int]]) -> str:
        def inside(name: str, index: int, part: str) -> str:
            return part if (name, index) in bare or re.fullmatch(r"[\w.]+", part) else f"({part})"

        joined = {
            name: " && ".join(inside(name, *each) for each in enumerate(items)) for name, items in parts
        }
        return BLANK.sub(lambda found: joined[found[1]], template)

    bare: set[tuple[str, int]] = set()
    meant = tree_of(written(bare))
    for each in ((name, index) for name, items in parts for index in range(len(items))):
        bare |= {each} if tree_of(written(bare | {each})) == meant else set()
    return written(bare)


@lru_cache(maxsize=4096)
def tree_of(source: str) -> Term | None:
    try:
        return parse(source, Node("", source, limited=False))
    except Refused:
        return None
