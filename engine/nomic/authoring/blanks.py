"""The kinds of blank, and how an answer to each is checked and spelt."""

import re
from collections.abc import Collection
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from engine.nomic.interpreter.language import law_of, vocabulary_of
from engine.nomic.mechanics import limits, quantities
from engine.nomic.mechanics.declarations import is_taken
from engine.nomic.mechanics.document import Node, unknown
from engine.nomic.mechanics.english.nouns import noun, plural_of
from engine.nomic.mechanics.inputs import PLAIN_INPUTS
from engine.nomic.mechanics.tidying import plain_typing
from engine.nomic.mechanics.values import Counter, Name
from engine.nomic.model.state import Game
from engine.words import folded, keyed, lasting, listed

_LONGEST_NOUN = 14  # which leaves room for the names that templates make of it


class Option(Struct, frozen=True, forbid_unknown_fields=True):
    words: str  # on the form and in the prose
    value: Any = None  # in the mechanics, if it is not the option's own name


class Blank(Struct, frozen=True, forbid_unknown_fields=True):
    ask: str
    kind: Literal[
        "number",
        "choice",
        "counter",
        "action",
        "priced_action",
        "name",
        "noun",
        "text",
        "list",
        "time",
        "dice",
    ] = "number"
    default: str = ""
    formerly: str = ""  # its answer on buttons that were posted before the template had this blank
    least: int = 1
    most: int = 1_000_000
    longest: int = limits.LABEL_LENGTH  # of a text
    total_of: str = ""  # a blank for dice, whose range bounds this number
    options: dict[str, Option] = {}

    @property
    def asks_for_an_action(self) -> bool:
        return self.kind in ("action", "priced_action")


class Answer(NamedTuple):
    words: str
    value: Any


def options_of(blank: Blank, game: Game) -> dict[str, Option]:
    if blank.asks_for_an_action:
        granted = (action for rule, action in law_of(game).actions.values() if rule.mutable)
        return {each.name: Option(each.label) for each in granted if each.cost or blank.kind == "action"}
    if blank.kind != "counter":
        return blank.options
    law = law_of(game)
    counters = [name for name, declared in law.values.items() if isinstance(declared, Counter)]
    held = [name.word for name in counters if name.personal and not law.usage.is_mark(name.word)]
    return {name: Option(noun(name)) for name in ("points", *held)}


def default_of(blank: Blank, game: Game) -> str:
    """Games differ in their actions, so no template can name one."""
    return next(iter(options_of(blank, game)), "") if blank.asks_for_an_action else blank.default


def answered(blank: Blank, typed: str, game: Game) -> Answer:
    node = Node(blank.ask, " ".join(plain_typing(typed).split()))
    if options := options_of(blank, game):
        key = node.text().lower()
        key = next((name for name, o in options.items() if key in (name, o.words.lower())), key)
        if key not in options:
            unknown(blank.ask, "choice", key, options)
        return Answer(options[key].words, key if options[key].value is None else options[key].value)
    match blank.kind:
        case "number":
            number = in_figures(node).number(blank.least, blank.most)
            return Answer(f"{number:,}", str(number))
        case "time":
            return Answer(span := lasting(quantities.duration(node)), span.replace(",", ""))
        case "dice":
            return Answer(dice := str(quantities.dice(node)), dice)
        case "name":
            if not (name := as_name(node.text(limits.NAME_LENGTH))):
                node.fail("use the letters a to z, like “gold”.")
            if is_taken(Name(name), vocabulary_of(game)) or Name(name) in law_of(game).values:
                node.fail(f"“{noun(name)}” is taken. Choose another.")
            return Answer(noun(name), name)
        case "noun":
            if not (name := as_name(node.text(_LONGEST_NOUN))):
                node.fail("use the letters a to z, like “tool”.")
            if not all(_is_free(word, game) for word in (name, plural_of(name))):
                node.fail(f"“{noun(name)}” is taken. Choose another.")
            return Answer(noun(name), name)
        case "list":
            items = [item.strip() for item in node.text(400).split(",") if item.strip()]
            if len(items) < 2:
                node.fail("give at least two, with commas between them.")
            return Answer(listed(items, "or"), items)
    if set(text := node.text(blank.longest)) & set("{}"):
        node.fail("leave out the braces.")
    return Answer(text, text)


def in_figures(node: Node) -> Node:
    """With “five” as 5 and “1,000” as 1000. A comma that marks no thousands stays, and is refused."""
    text = re.sub(r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))", "", keyed(node.text()))
    figures = {word: str(number) for number, word in enumerate(quantities.NUMBER_WORDS)}
    return Node(node.place, re.sub(r"[A-Za-z]+", lambda word: figures.get(word[0].lower(), word[0]), text))


def _is_free(word: str, game: Game) -> bool:
    """Dormant things and offices count, since they would come back under a wording that starts afresh."""
    law, vocabulary = law_of(game), vocabulary_of(game)
    if word in (
        *vocabulary.names,
        *PLAIN_INPUTS,
        *law.things,
        *law.plurals,
        *game.world.of_kind,
        *game.values,
    ):
        return False
    return not any(
        is_taken(name, vocabulary) or name in law.values for name in (Name(word), Name(word, "game"))
    )


def as_name(words: str) -> str:
    """The nearest thing to these words that mechanics take as a name, or nothing."""
    name = "_".join(re.findall(r"[a-z0-9]+", folded(words).replace("'", "")))
    return name.lstrip("0123456789_")[: limits.NAME_LENGTH].rstrip("_")


def free_command(button: str, taken: Collection[str]) -> str:
    """A name for the button's action that takes the place of no other."""
    wanted = as_name(button) or "act"
    names = (wanted, *(f"{wanted[:20]}_{number}" for number in range(2, len(taken) + 2)))
    return next(name for name in names if name not in taken)
