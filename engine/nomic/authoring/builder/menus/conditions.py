"""Blanks for what must hold: a condition is a whole clause, and a test is said of a subject."""

from collections.abc import Iterable, Iterator

from engine.nomic.authoring.builder.grammar import Context, Menu, Option, heading, literal, menu
from engine.nomic.authoring.builder.menus.numbers import DEEPEST, going_through
from engine.nomic.authoring.builder.menus.values import far, fields, marks, named, near
from engine.nomic.mechanics.document import Node
from engine.nomic.mechanics.english.nouns import a, noun, quoted
from engine.nomic.mechanics.expressions import expression
from engine.nomic.mechanics.kinds import FLAG, HOLDERS, POST, TEXT, THING
from engine.nomic.mechanics.things import NAME, OWNER

_DEGREES = {">=": "at least", ">": "more than", "<=": "at most", "<": "fewer than", "==": "exactly"}
_QUANTIFIERS = {
    "every": "players.all",
    "some": "players.exists",
    "no": "!players.exists",
    "exactly one": "players.exists_one",
}
_OF_A_THING = {
    NAME: ("is called <match>", "is not called <match>"),
    OWNER: ("belongs to <match>", "does not belong to <match>"),
}


def about_each(context: Context, names: Iterable[str], blank: str, *, encloses: bool) -> Iterator[Option]:
    """A sentence's subject, with a blank for the rest."""
    for each in named(context, names):
        yield Option(
            f"{each.words} <{blank}>",
            f"<{blank}>",
            context.but(subject=each.mechanics),
            encloses=encloses,
            known_by=each.mechanics,
        )


def _clause(context: Context, source: str) -> Option:
    return literal(context.speaker.clause(expression(Node("", source)).tree), source)


def _of_the_subject(context: Context, sources: Iterable[str]) -> list[Option]:
    """As the reading has them, without their subject."""
    inner = context.given({}, **{context.subject: "X"})
    clauses = (_clause(inner, source.replace("<subject>", context.subject)) for source in sources)
    return [literal(each.words.removeprefix("X "), each.mechanics) for each in clauses]


def _both_ways(flags: Iterable[str]) -> Iterator[str]:
    return (sign + flag for flag in flags for sign in ("", "!"))


def _facts(context: Context, names: Iterable[str]) -> Iterator[Option]:
    for name in names:
        inner = context.but(held=context.kind_of(name), word=name)
        for words, sign in (("is", "=="), ("is not", "!=")):
            yield Option(
                f"{context.called(name)} {words} <match>", f"{name} {sign} <match>", inner, encloses=True
            )
        if inner.held.name in HOLDERS:
            one = noun(name.rpartition(".")[2])
            yield literal(f"there is no {one}", f"{name} == none")
            yield literal(f"there is {a(one)}", f"{name} != none")


def _labels(context: Context) -> Iterator[Option]:
    """Leads to the tests of each of the subject's labels and links."""
    held = fields(context, context.subject, TEXT.name, *HOLDERS)
    built_in = () if context.kind_of(context.subject).name == THING else context.speaker.vocabulary.player
    for word in (word for word in held if word not in built_in):
        title = context.said_of_subject(f"<their> {noun(word)}…", word).words
        inner = context.but(held=held[word], word=word)
        yield Option("<holding>", "<holding>", inner, title, encloses=True, known_by=word)


@menu
def holding(context: Context) -> Menu:
    word, one = context.word, noun(context.word)
    usual = f"has <match> as <their> {one}", f"does not have <match> as <their> {one}"
    same, different = (
        _OF_A_THING.get(word, usual) if context.kind_of(context.subject).name == THING else usual
    )
    phrases = {same: "== <match>", different: "!= <match>"}
    if context.held.name in HOLDERS:
        phrases |= {f"has no {one}": "== none", f"has {a(one)}": "!= none"}
    options = [context.said_of_subject(words, f"<subject>.{word} {rest}") for words, rest in phrases.items()]
    return Menu("What must be true of it?", options)


def _conditions(context: Context) -> list[Option]:
    flags = [
        name for name in (*near(context, FLAG.name), *far(context, FLAG.name)) if name != "this.original"
    ]
    options = [
        *about_each(context, near(context, *HOLDERS), "test", encloses=True),
        heading("someone else, or all or any of the players…", "someones_test"),
        *(_clause(context, source) for source in _both_ways(flags)),
        *_facts(context, near(context, TEXT.name)),
        heading("the day, or something else about the game…", "fact"),
        heading("a comparison of two numbers…", "comparison"),
        *(
            Option(f"{context.called(name)} mentions <words>", f"{name}.mentions(<words>)")
            for name in (*near(context, POST.name), "proposal.text")
        ),
    ]
    if "action" in context.kinds:
        tags = [each.mechanics for each in context.menu("tag").options]
        options += [
            literal(f"the action counts as {quoted(noun(tag))}", f"'{tag}' in action.tags") for tag in tags
        ]
    if context.depth < DEEPEST:
        either = "either <condition> or <condition2>", "<condition> || <condition2>"
        options.append(Option(*either, context.deeper(), encloses=True, is_compound=True))
    return options


@menu
def condition(context: Context) -> Menu:
    return Menu("If what?", _conditions(context), more="Add a condition")


@menu
def proviso(context: Context) -> Menu:
    """A condition that a player is asked about, since most rules of its kind have one."""
    return Menu("Only if…?", _conditions(context), none="No condition", more="Add a condition")


@menu
def someones_test(context: Context) -> Menu:
    close = near(context, *HOLDERS)
    others = [each.mechanics for each in context.menu("someone").options if each.mechanics not in close]
    options = [*about_each(context, others, "test", encloses=True)]
    inner = going_through(context, context.known.player)
    for words, loop in () if context.in_loop else _QUANTIFIERS.items():
        said = f"{words} active player <test>", f"{loop}(p, <test+>)"
        options.append(Option(*said, inner, encloses=True, is_compound=True))
    return Menu("Who?", options)


@menu
def fact(context: Context) -> Menu:
    names = far(context, TEXT.name, *HOLDERS)
    return Menu(
        "Which?",
        [*_facts(context, (n for n in names if context.kind_of(n).choices or n.startswith("game.")))],
    )


@menu
def comparison(context: Context) -> Menu:
    degrees = _DEGREES | {"<": "less than", "==": "equal to", "!=": "different from"}
    options = [
        Option(
            f"<number> is {words} <number2>",
            f"<number> {sign} <number2>",
            context.deeper(),
            f"one is {words} the other",
            encloses=True,
        )
        for sign, words in degrees.items()
    ]
    options += [
        Option(
            f"<number> is {words} <number2>",
            f"<number> % <number2> {sign} 0",
            context.deeper(),
            f"one is {words} the other",
            encloses=True,
        )
        for sign, words in (("==", "a multiple of"), ("!=", "not a multiple of"))
    ]
    return Menu("How do they compare?", options)


@menu
def test(context: Context) -> Menu:
    said, is_a_thing = context.said_of_subject, context.kind_of(context.subject).name == THING
    options = [
        heading("has so much of something…", "wealth"),
        *[heading("voted, or did not…", "ballot")] * (not is_a_thing),
        heading("is in a certain state…" if is_a_thing else "is the Judge, is away, or the like…", "role"),
        said("is <other>", "<subject> == <other>"),
        said("is not <other>", "<subject> != <other>"),
        *[said("exists", "<subject> != none"), said("does not exist", "<subject> == none")]
        * ("." in context.subject),
        *_labels(context),
        heading("owns, or does not own…", "owning"),
    ]
    return Menu("What must be true of them?", options, more="Add a condition")


@menu
def wealth(context: Context) -> Menu:
    is_ranked = not context.in_loop and context.kind_of(context.subject).name != THING
    phrases = {
        f"has the {words} <figure>": f"<subject>.<figure> == {words}(players.map(p, p.<figure>))"
        for words in ("most", "least") * is_ranked
    }
    for sign, words in _DEGREES.items():
        phrases[f"has {words} <number:figure>"] = f"<subject>.<figure> {sign} <number>"
    return Menu("How much?", [context.said_of_subject(*each) for each in phrases.items()])


@menu
def ballot(context: Context) -> Menu:
    sides = context.kind_of(f"{context.subject}.ballot").choices
    sources = (f"<subject>.ballot {sign} '{side}'" for sign in ("==", "!=") for side in sides)
    return Menu("How did they vote?", _of_the_subject(context, sources))


@menu
def role(context: Context) -> Menu:
    sources = [*_both_ways(f"<subject>.{word}" for word in fields(context, context.subject, FLAG.name))]
    sources += [f"<subject>.{word} == {state}" for word in marks(context) for state in (1, 0)]
    if context.kind_of(context.subject).name != THING:
        sources += [
            f"<subject>.status {sign} '{status}'" for status in ("away", "active") for sign in ("==", "!=")
        ]
    return Menu("Which?", _of_the_subject(context, sources))


@menu
def owning(context: Context) -> Menu:
    options = []
    for name, kind in context.known.things.items():
        owned, one = f"{context.subject}.{kind.plural}", noun(name)
        options += [
            Option(f"owns {a(one)}", f"count({owned}) > 0"),
            Option(f"owns no {one}", f"count({owned}) == 0"),
        ]
        inner = going_through(context, context.known.holders[name])
        for words, sign in () if context.in_loop else ((a(one), ""), (f"no {one}", "!")):
            said = f"owns {words} that <test>", f"{sign}{owned}.exists(p, <test+>)"
            options.append(Option(*said, inner, encloses=True, is_compound=True))
    return Menu("What?", options)
