"""A new button: who may press it, what it asks for and costs, and what it does."""

from dataclasses import replace

from engine.nomic.authoring.builder.grammar import Context, Entry, Menu, Option, literal, menu
from engine.nomic.authoring.builder.menus.typed import list_entry, name_entry
from engine.nomic.authoring.builder.menus.values import named, offices
from engine.nomic.interpreter.language import law_of
from engine.nomic.mechanics import limits, quantities
from engine.nomic.mechanics.document import Node
from engine.nomic.mechanics.english.nouns import a, how_often, noun
from engine.nomic.mechanics.inputs import Input
from engine.nomic.mechanics.reader import OFFICERS
from engine.nomic.mechanics.structure import PHASES
from engine.nomic.mechanics.things import OWNER

_WORDS = (
    "<who> may use <label>[ <limit>][ in place of <replaced>][, <phase>][, choosing <asked>]"
    "[, if <condition>][, at a cost of <cost>][, once <approval> agrees], and then <step>"
    "[. They must wait <cooldown> to use it again][. It counts as <new_tag>]"
    "[. It waits unseen among the sealed <new_queue>]"
)
_MECHANICS = {
    "label": "<label>",
    "name": "<command>",
    "who": "<who>",
    "limit": "<limit?>",
    "instead_of": "<replaced?>",
    "during": ["<phase*>"],
    "asks": ["<asked*>"],
    "if": "<condition*>",
    "cost": ["<cost*>"],
    "approval": "<approval?>",
    "do": ["<step+>"],
    "cooldown": "<cooldown?>",
    "tags": ["<new_tag*>"],
    "sealed": "<new_queue?>",
}
_PERIODS = ("turn", "round", "day", "week", "game")


def button(context: Context) -> Option:
    inner = context.given(context.known.giving("player"), player="the player", actor="the player")
    return Option(_WORDS, {"button": _MECHANICS}, inner, "A new button", encloses=True)


def _officers() -> list[Option]:
    return [literal(f"the {office.title()}", office) for office in OFFICERS]


@menu
def who(context: Context) -> Menu:
    by_turn = [
        literal("the player whose turn it is", "current"),
        literal("any player whose turn it is not", "others"),
    ]
    options = [literal("any active player", "anyone"), *by_turn * law_of(context.game).settings.turns]
    return Menu("Who may use it?", [*options, *_officers(), *offices(context)])


def _limit(node: Node) -> Option:
    times, per, is_shared = quantities.limit(node)
    period = "in the game" if per == "game" else f"a {per}"
    return literal(f"{how_often(times)} {period}{' among them all' * is_shared}", node.text())


@menu
def limit(context: Context) -> Menu:
    options = [_limit(Node("", f"1 per {period}")) for period in _PERIODS]
    entry = Entry(_limit, ("2 per turn",))
    return Menu("How often?", options, entry, none="As often as they like", more="Limit how often it is used")


@menu
def replaced(context: Context) -> Menu:
    options = [literal("their points roll", "points_roll"), literal("making their proposal", "proposal")]
    more = "Let it take the place of part of a turn"
    return Menu("In place of what?", options * law_of(context.game).settings.turns, more=more)


@menu
def phase(context: Context) -> Menu:
    options = [literal(words, name) for name, words in PHASES.items()] * law_of(context.game).settings.turns
    return Menu("In which part of a turn?", options, more="Keep it to part of a turn", joint=" or ")


@menu
def cost(context: Context) -> Menu:
    price = Option(
        "<amount:counter>", {"<counter>": "<amount>"}, context.but(subject="player"), "It has a price…"
    )
    return Menu("What does it cost?", [price], none="It is free", more="Add a cost")


@menu
def approval(context: Context) -> Menu:
    target = [literal("the chosen player", "target")] * ("target" in context.kinds)
    owners = named(context, (f"{each.name}.{OWNER}" for each in context.inputs if each.is_a_thing))
    options = [*target, *owners, *_officers(), *offices(context), literal("a majority", "vote")]
    return Menu("Who must agree?", options, more="Make someone agree to it first")


def _asking(context: Context, asked: Input) -> Context:
    inputs = (*context.inputs, asked)
    inner = context.given({asked.name: context.known.input(asked)})
    return inner.but(inputs=inputs, speaker=context.speaker.asking(inputs))


@menu
def asked(context: Context) -> Menu:
    options: list[Option] = []
    if "target" not in context.kinds:
        inner = _asking(context, Input("target", "player", ""))
        options += [
            Option("another player", {"target": "true"}, inner),
            Option("another player who <test>", {"target": "<test+>"}, inner.but(subject="target")),
        ]
    if "amount" not in context.kinds:
        bounds = {"amount": {"min": "<smallest>", "max": "<largest>"}}
        inner = _asking(context, Input("amount", "number", ""))
        options.append(Option("an amount from <smallest> to <largest>", bounds, inner, "an amount…"))
    if "choice" not in context.kinds:
        options.append(Option("<listed>", {"choice": "<listed>"}, title="one of a list…"))
    plain = {"text": "some words", "player": "any player", "counter": "a currency"}
    for kind, words in (plain | {name: a(noun(name)) for name in sorted(context.known.plain_kinds)}).items():
        inner = context.but(word=kind)
        options.append(Option(words, {"inputs": {"<input>": kind}}, inner))
        if kind not in plain:
            options.append(
                Option(
                    f"{words} that <test>",
                    {"inputs": {"<input>": {kind: "<test+>"}}},
                    inner,
                    is_compound=True,
                )
            )
    options *= len(context.inputs) < limits.INPUTS
    return Menu(
        "Does the player choose anything?", options, none="Nothing", more="Let the player choose something"
    )


@menu
def smallest(context: Context) -> Menu:
    return replace(context.menu("amount"), ask="At least how many?")


@menu
def largest(context: Context) -> Menu:
    return replace(context.menu("amount"), ask="And at most?")


@menu
def listed(context: Context) -> Menu:
    entry = list_entry("Odd, Even", "or", 2)

    def read(node: Node) -> Option:
        option = entry.read(node)
        return replace(
            option, context=_asking(context, Input("choice", "choice", "", choices=tuple(option.mechanics)))
        )

    return Menu("What can they choose from? Put commas between them.", entry=entry._replace(read=read))


@menu
def input_(context: Context) -> Menu:
    kind = context.word
    stem = {"text": "words", "player": "person", "counter": "currency"}.get(kind, "pick")
    examples = (stem, *(f"{stem}_{number}" for number in range(2, limits.INPUTS + 2)))
    entry = name_entry(context, *examples, is_free=lambda name: name not in context.kinds)

    def read(node: Node) -> Option:
        option = entry.read(node)
        inner = _asking(context, Input(option.mechanics, kind, ""))
        return replace(
            option, context=inner.but(subject=option.mechanics) if kind in context.known.things else inner
        )

    return Menu("", entry=entry._replace(read=read), is_asked=False)
