"""A new button: who may press it, what it asks for and costs, and what it does."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.nomic.authoring.blanks import as_name, in_figures
from engine.nomic.authoring.builder.grammar import Context, Entry, Menu, Option, literal, menu
from engine.nomic.authoring.builder.menus.typed import list_entry, name_entry, number_entry
from engine.nomic.authoring.builder.menus.values import named, offices
from engine.nomic.interpreter.language import law_of
from engine.nomic.mechanics import limits, quantities
from engine.nomic.mechanics.document import Node
from engine.nomic.mechanics.english.nouns import a, how_often, noun
from engine.nomic.mechanics.inputs import SHORT_FORMS, Input
from engine.nomic.mechanics.reader import OFFICERS
from engine.nomic.mechanics.structure import PHASES
from engine.nomic.mechanics.things import OWNER
from engine.words import listed

_WORDS = (
    "<who> may use <label>[ <limit>][ in place of <replaced>][, <phase>][, choosing <asked>]"
    "[, if <condition>][, at a cost of <cost>][, once <approval> agrees]. When they do, <step>"
    "[. They must wait <cooldown> to use it again][. The action counts as <new_tag>]"
    "[. The action waits unseen among the sealed <new_queue>, and is paid for when they are revealed]"
    "[. Its priority there is <priority>, and the highest goes first]"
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
    "priority": "<priority?>",
}
_PERIODS = ("turn", "round", "day", "week", "game")
_RANKS = ("chosen", "second", "third", "fourth", "fifth", "sixth")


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
    times, per, is_shared = quantities.limit(node := in_figures(node))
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


@menu
def priority(context: Context) -> Menu:
    more = "Put it ahead of other sealed orders"
    return replace(context.menu("number"), ask="What is its priority? The usual is 0.", more=more)


def _sort(kind: str) -> str:
    return {"player": "person", "counter": "currency", "text": "wording", "number": "amount"}.get(kind, kind)


def _rank(kind: str, earlier: Sequence[Input]) -> str:
    """Tells an input from the earlier ones of its kind."""
    return _RANKS[sum(each.kind == kind and each.name != "target" for each in earlier)]


def _one_more(kind: str, earlier: Sequence[Input]) -> str:
    rank, sort = _rank(kind, earlier), noun(_sort(kind))
    return a(sort) if rank == _RANKS[0] else f"a {rank} {sort}"


def as_chosen(inputs: Sequence[Input]) -> dict[str, str]:
    """What a sentence calls each input. One that was named by hand goes by that name."""
    called = {}
    for each in (each for each in inputs if each.name not in SHORT_FORMS):
        rank, _, sort = noun(each.name).partition(" ")
        is_ours = rank in _RANKS and sort == noun(_sort(each.kind))
        called[each.name] = f"the {rank} {sort}" if is_ours else f"the chosen “{noun(each.name)}”"
    return called


def _asking(context: Context, asked: Input) -> Context:
    inputs = (*(each for each in context.inputs if each.name != asked.name), asked)
    inner = context.given({asked.name: context.known.input(asked)})
    return inner.but(inputs=inputs, speaker=context.speaker.asking(inputs).calling(**as_chosen(inputs)))


@menu
def asked(context: Context) -> Menu:
    options: list[Option] = []
    if "target" not in context.kinds:
        inner = _asking(context, Input("target", "player", ""))
        options += [
            Option("another player", {"target": "true"}, inner),
            Option("another player who <test>", {"target": "<test+>"}, inner.but(subject="target")),
        ]
    # A plain amount is asked for before any named input, so its bounds could not speak of one.
    if all(each.name in ("target", "choice") for each in context.inputs):
        bounds = {"amount": {"min": "<smallest>", "max": "<largest>"}}
        inner = _asking(context, Input("amount", "number", ""))
        options.append(Option("an amount from <smallest> to <largest>", bounds, inner, "an amount…"))
    else:
        further = {"inputs": {"<input>": {"number": {"min": "<smallest>", "max": "<largest>"}}}}
        words = _one_more("number", context.inputs)
        options.append(
            Option(f"{words} from <smallest> to <largest>", further, context.but(word="number"), f"{words}…")
        )
    if "choice" not in context.kinds:
        options.append(Option("<listed>", {"choice": "<listed>"}, title="one of a list…"))
    for kind in ("text", "player", "counter", *sorted(context.known.plain_kinds)):
        options += _of_a_kind(context, kind)
    options *= len(context.inputs) < limits.INPUTS
    other = " else" * bool(context.inputs)
    ask, more = f"Does the player choose anything{other}?", "Let the player choose something"
    return Menu(ask, options, none=f"Nothing{other}", more=more, joint=", and ")


def _of_a_kind(context: Context, kind: str) -> Iterator[Option]:
    inner, words = context.but(word=kind), _one_more(kind, context.inputs)
    whom = " (who may be themselves)" * (kind == "player")
    title = {"text": "some words to type", "player": "any player, even themselves"}.get(kind, "")
    words = words.replace("a wording", "some wording") if kind == "text" else words
    yield Option(words + whom, {"inputs": {"<input>": kind}}, inner, title)
    if kind == "counter":
        among = {"inputs": {"<input>": {kind: "<currencies>"}}}
        yield Option(f"{words} (<currencies>)", among, inner, "one of certain currencies…")
    elif kind in context.known.things:
        yield Option(f"{words} that <test>", {"inputs": {"<input>": {kind: "<test+>"}}}, inner)


@menu
def currencies(context: Context) -> Menu:
    held = [each.mechanics for each in context.but(subject="player", inputs=()).menu("counter").options]

    def read(node: Node) -> Option:
        names = [*dict.fromkeys(as_name(each) for each in node.text(400).split(","))]
        if len(names) < 2 or not {*names} <= {*held}:
            node.fail(f"Give at least 2 of these, with commas between them: {', '.join(map(noun, held))}.")
        asked = Input(context.inputs[-1].name, "counter", "", choices=tuple(names))
        return literal(listed(map(noun, names), "or"), names, _asking(context, asked))

    example = ", ".join(map(noun, held[-2:]))
    return Menu("Which currencies? Put commas between them.", entry=Entry(read, (example,), longest=400))


@menu
def smallest(context: Context) -> Menu:
    return replace(context.menu("amount"), ask="At least how many?")


@menu
def largest(context: Context) -> Menu:
    # The example stands in while the least is chosen, so it must leave room below it.
    return Menu("And at most?", context.menu("amount").options, number_entry("1,000", least=0))


@menu
def listed_(context: Context) -> Menu:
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
    usual = f"{_rank(kind, context.inputs)}_{_sort(kind)}"
    entry = name_entry(context, usual, is_free=lambda name: name not in context.kinds)

    def read(node: Node) -> Option:
        option = entry.read(node)
        inner = _asking(context, Input(option.mechanics, kind, ""))
        return replace(
            option, context=inner.but(subject=option.mechanics) if kind in context.known.things else inner
        )

    return Menu("", entry=entry._replace(read=read), is_asked=False)
