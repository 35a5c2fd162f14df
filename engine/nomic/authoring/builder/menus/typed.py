"""Blanks that are typed in: times, dice, names and words."""

import re
from collections.abc import Callable
from datetime import timedelta

from engine.basics import Refused
from engine.nomic.authoring.blanks import as_name, free_command, in_figures
from engine.nomic.authoring.builder.grammar import Context, Entry, Menu, Option, literal, menu
from engine.nomic.interpreter.writing import Wording
from engine.nomic.mechanics import inputs, limits, quantities
from engine.nomic.mechanics.document import Node
from engine.nomic.mechanics.english.nouns import noun, quoted, singular_of
from engine.nomic.mechanics.kinds import NUMBER, TEXT, list_of
from engine.nomic.mechanics.structure import WEEKDAYS
from engine.words import lasting, listed

_SPARE_NAMES = tuple(f"stock_{number}" for number in range(1, limits.VALUES_IN_A_GAME + 2))


def number_entry(example: str, least: int = -limits.LARGEST_NUMBER, unit: str = "") -> Entry:
    def read(node: Node) -> Option:
        number = in_figures(Node("", node.text().removesuffix(unit) or unit)).number(least)
        return literal(f"{number:,}", str(number))

    return Entry(read, (example,), is_number=True)


def text_entry(example: str, longest: int, written: Callable[[str], str] = str) -> Entry:
    def read(node: Node) -> Option:
        if set(text := node.text(longest)) & set("{}"):
            node.fail("Leave out the braces.")
        return literal(quoted(text), written(text))

    return Entry(read, (example,), longest=longest)


def as_constant(text: str) -> str:
    """Text as an expression has it."""
    if "\\" in text or {"'", '"'} <= set(text):
        Node("", text).fail("Leave out the backslash, or one of the two kinds of quotation mark.")
    return f'"{text}"' if "'" in text else f"'{text}'"


def name_entry(context: Context, *examples: str, is_free: Callable[[str], bool] = bool) -> Entry:
    def read(node: Node) -> Option:
        if not (name := as_name(re.sub(r"(?i)^(?:the|an?) +", "", node.text(limits.NAME_LENGTH)))):
            node.fail(f"Use the letters a to z, like “{noun(examples[0])}”.")
        if not is_free(name):
            node.fail(f"“{noun(name)}” is taken. Choose another.")
        return literal(noun(name), name, context.but(word=name))

    return Entry(read, (*examples, *_SPARE_NAMES), longest=limits.NAME_LENGTH)


def _new_name(context: Context, ask: str, *examples: str) -> Menu:
    known = context.known
    taken = {name.word for name in (*known.values, *known.formulas)} | {*known.kinds, *known.always}
    taken |= {each.words for each in context.speaker.vocabulary.player.values()}  # such as “score”
    return Menu(ask, entry=name_entry(context, *examples, is_free=lambda name: name not in taken))


@menu
def new_counter(context: Context) -> Menu:
    return _new_name(context, "What is it called?", "gold", "gems", "coins")


@menu
def new_count(context: Context) -> Menu:
    """A thing can keep what players keep, so that they can pay each other."""
    taken = {*(context.kinds["created"].fields or ()), *context.known.kinds, *context.known.always}
    entry = name_entry(context, "wear", "level", is_free=lambda name: name not in taken)
    return Menu("What is it called?", entry=entry)


@menu
def new_state(context: Context) -> Menu:
    return _new_name(context, "What are they said to be?", "rich", "famous", "lucky")


@menu
def new_label(context: Context) -> Menu:
    return _new_name(context, "What is it called?", "team", "season", "colour")


@menu
def new_office(context: Context) -> Menu:
    return _new_name(context, "What is it called?", "mayor", "banker", "herald")


@menu
def new_link(context: Context) -> Menu:
    return _new_name(context, "What is it called?", "partner", "leader", "home")


@menu
def new_kind(context: Context) -> Menu:
    """Another rule may have declared it, and this one then adds to it."""
    entry = name_entry(context, "tool")
    examples = [each for each in ("tool", "relic", *_SPARE_NAMES) if each not in context.known.things]

    def read(node: Node) -> Option:
        return entry.read(Node("", singular_of(node.text().lower())))

    return Menu("What is one of them called?", entry=Entry(read, tuple(examples), longest=entry.longest))


@menu
def new_queue(context: Context) -> Menu:
    entry, queues = name_entry(context, "bids", "plans"), context.menu("queue").options
    return Menu("What are such orders called?", queues, entry, more="Make it a sealed order")


@menu
def new_tag(context: Context) -> Menu:
    entry, more = name_entry(context, "trade"), "Put it in a group, for other rules to speak of"

    def read(node: Node) -> Option:
        return literal(quoted((option := entry.read(node)).words), option.mechanics)

    tags = [literal(quoted(each.words), each.mechanics) for each in context.menu("tag").options]
    return Menu("What is the group called?", tags, entry._replace(read=read), more=more)


@menu
def command(context: Context) -> Menu:
    taken = [action.name for action in context.known.actions]
    return Menu("", entry=name_entry(context, free_command(context.word, taken)), is_asked=False)


@menu
def caption(context: Context) -> Menu:
    return Menu("What is it called?", entry=text_entry("Judge", limits.LABEL_LENGTH))


@menu
def label(context: Context) -> Menu:
    def read(node: Node) -> Option:
        option = text_entry("", limits.LABEL_LENGTH).read(node)
        return literal(option.words, option.mechanics, context.but(word=option.mechanics))

    return Menu("What does the button say?", entry=Entry(read, ("Dig",), longest=limits.LABEL_LENGTH))


@menu
def reason(context: Context) -> Menu:
    return Menu("What is the player told?", entry=text_entry("Not now", limits.ANNOUNCEMENT_LENGTH))


@menu
def words(context: Context) -> Menu:
    return Menu("Which words?", entry=text_entry("please", limits.THING_NAME_LENGTH, as_constant))


@menu
def letters(context: Context) -> Menu:
    return Menu(
        "Which letter, or run of letters?", entry=text_entry("q", limits.THING_NAME_LENGTH, as_constant)
    )


@menu
def message(context: Context) -> Menu:
    def read(node: Node) -> Option:
        (wording := Wording.read(node)).check(context.kinds)
        return literal(wording.in_words(context.speaker), node.text())

    ask = "What does it say?" + " {player.name} is filled in." * ("player" in context.kinds)
    return Menu(ask, entry=Entry(read, ("Well played!",), longest=limits.ANNOUNCEMENT_LENGTH))


@menu
def title(context: Context) -> Menu:
    typed = [
        each.name for each in context.inputs if context.kinds[each.name] is TEXT or each.kind == "choice"
    ]
    options = [literal(context.called(name), f"{{{name}}}") for name in typed]
    return Menu("What is it called?", options, text_entry("Axe", limits.THING_NAME_LENGTH))


def list_entry(example: str, last: str, fewest: int) -> Entry:
    def read(node: Node) -> Option:
        typed = node.text(400)
        if "," in typed or fewest > 1:  # as in “Red, Blue and Green”
            typed = re.sub(r" (?:and|or) (?=[^,]*$)", ",", typed, count=1)
        items = [Node("", item) for item in typed.split(",") if item.strip()]
        if len(items) < fewest or set(node.text()) & set("{}"):
            node.fail(f"Give at least {fewest}, with commas between them and no braces.")
        found = inputs.choices(Node("", items))
        return literal(listed(map(quoted, found), last), [*found])

    return Entry(read, (example,), longest=400)


@menu
def choices(context: Context) -> Menu:
    return Menu("What can it be? Put commas between them.", entry=list_entry("Red, Blue", "or", 2))


@menu
def firsts(context: Context) -> Menu:
    return Menu("Which are there? Put commas between them.", entry=list_entry("Town, Forest", "and", 1))


@menu
def start(context: Context) -> Menu:
    return Menu("What does it start at?", entry=number_entry("0"))


@menu
def percent(context: Context) -> Menu:
    return Menu("How many percent?", entry=number_entry("50", 0, "%"))


@menu
def dice(context: Context) -> Menu:
    def read(node: Node) -> Option:
        spec = quantities.dice(node)
        return literal(str(spec), node.text(), context.given({"dice": list_of(NUMBER, spec.count)}))

    return Menu("Which dice? 2d6 is two dice of six sides.", entry=Entry(read, ("1d6",)))


@menu
def time(context: Context) -> Menu:
    entry = Entry(lambda node: literal(lasting(quantities.duration(node)), node.text()), ("2 days",))
    return Menu("How long?", entry=entry)


def _span(node: Node) -> Option:
    node = in_figures(Node("", re.sub(r"(?i)^(?:(?:the )?next|an?) (?=turn|round)", "1 ", node.text())))
    try:
        span = quantities.turns_or_duration(node)
    except Refused as refused:
        node.fail(f"Write it like “2 turns” or “1 round”. For a time, {refused.refusal.reason}")
    return literal(lasting(span) if isinstance(span, timedelta) else str(span), node.text())


@menu
def delay(context: Context) -> Menu:
    return Menu("How much later? Give turns, rounds or a time.", entry=Entry(_span, ("2 turns",)))


@menu
def cooldown(context: Context) -> Menu:
    ask = "How long is the wait? Give turns, rounds or a time."
    return Menu(ask, entry=Entry(_span, ("1 day",)), more="Make players wait between uses")


@menu
def clock(context: Context) -> Menu:
    def read(node: Node) -> Option:
        return literal(at := f"{quantities.time_of_day(node):%H:%M}", at)

    return Menu("At what time of day?", entry=Entry(read, ("09:00",)))


@menu
def weekday(context: Context) -> Menu:
    return Menu("On which day?", [literal(day.title(), day) for day in WEEKDAYS])
