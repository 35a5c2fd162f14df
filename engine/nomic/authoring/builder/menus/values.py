"""Blanks for whoever or whatever a phrase is about, and for the values that the game's rules keep."""

import re
from collections.abc import Iterable, Iterator

from engine.nomic.authoring.builder.grammar import Context, Menu, Option, literal, menu
from engine.nomic.authoring.builder.menus.typed import as_constant, text_entry
from engine.nomic.interpreter.language import law_of
from engine.nomic.mechanics import limits
from engine.nomic.mechanics.english.nouns import marked, noun, quoted
from engine.nomic.mechanics.kinds import HOLDER, HOLDERS, NUMBER, PLAYER, TEXT, THING, Kind, one_of
from engine.nomic.mechanics.reader import POINTER_WORDS
from engine.nomic.mechanics.things import NAME, OWNER
from engine.nomic.mechanics.values import ALWAYS_KEPT, VOTES, Name

_OF_TURNS = ("current", "next_player", "previous_player")


def near(context: Context, *kinds: str) -> list[str]:
    """The names of these kinds that the event, the button or a loop has given, the latest first."""
    names = [name for name in context.kinds if name not in context.known.always and name != "p"]
    if context.speaker.names.get("actor") == context.speaker.names.get("player"):
        names = [name for name in names if name != "actor"]
    return sorted(_of(context, names, kinds), key=lambda name: name != context.subject)


def far(context: Context, *kinds: str) -> list[str]:
    """Those that every rule can speak of."""
    has_turns = law_of(context.game).settings.turns
    return [*_of(context, [n for n in context.known.always if has_turns or n not in _OF_TURNS], kinds)]


def _of(context: Context, names: Iterable[str], kinds: tuple[str, ...]) -> Iterator[str]:
    for name in names:
        kind = context.kinds[name]
        if kind.name in kinds:
            yield name
        elif kind.name not in HOLDERS and not kind.item:
            yield from (f"{name}.{word}" for word, each in (kind.fields or {}).items() if each.name in kinds)


def fields(context: Context, holder: str, *kinds: str, kept: bool = False) -> dict[str, Kind]:
    """With points and votes first, and then the game's own words before the built-in ones."""
    kind = context.kind_of(holder)
    held = (kind.kept if kept else kind.fields) or {}
    built_in = context.speaker.vocabulary.player if kind.name != THING else {}
    order = sorted(held, key=lambda word: (Name(word) not in ALWAYS_KEPT, word in built_in, word))
    return {word: held[word] for word in order if word != "id" and (not kinds or held[word].name in kinds)}


def holders(context: Context) -> list[str]:
    close = near(context, *HOLDERS)
    linked = [f"{name}.{word}" for name in close for word in fields(context, name, *HOLDERS)]
    return [*close, *linked, *far(context, *HOLDERS)]


def named(context: Context, names: Iterable[str]) -> list[Option]:
    """Two names for one person are offered once."""
    titles = {name: context.called(name) for name in names}
    first = {words: name for name, words in reversed(titles.items())}
    return [literal(words, name) for name, words in titles.items() if first[words] == name]


def _words(context: Context, held: dict[str, Kind]) -> list[Option]:
    return [literal(noun(word), word, context.but(held=kind, word=word)) for word, kind in held.items()]


def marks(context: Context) -> list[str]:
    """The subject's counters that are only switched on and off, like “shamed”."""
    return [*filter(context.speaker.is_mark, fields(context, context.subject, NUMBER.name, kept=True))]


def _counted(context: Context, held: dict[str, Kind]) -> dict[str, Kind]:
    """A new counter may sound like a mark, but is none until a rule has switched it."""
    switched = context.speaker.usage.switched.intersection(marks(context))
    return {word: kind for word, kind in held.items() if word not in switched}


def _pointers(context: Context, held: Kind) -> list[Option]:
    def fits(kind: Kind) -> bool:
        return HOLDER in (held.name, kind.name) or kind.of == held.of

    firsts = [
        f"{kind.plural}.{key}"
        for kind in context.known.things.values()
        if kind.name == held.of
        for key in context.kinds[kind.plural].fields or ()
        if key.isascii() and key.isidentifier()
    ]
    return named(context, (name for name in (*holders(context), *firsts) if fits(context.kind_of(name))))


def _texts(context: Context, held: Kind) -> list[Option]:
    """Text that a player has chosen, or that someone else holds, if it could be the same."""
    theirs = [
        f"{name}.{word}" for name in near(context, *HOLDERS) for word in fields(context, name, TEXT.name)
    ]
    names = (*near(context, TEXT.name), *theirs, *far(context, TEXT.name))
    alike = [name for name in names if set(context.kind_of(name).choices) & set(held.choices)]
    return named(
        context, alike if held.choices else (each.name for each in context.inputs if each.kind == "text")
    )


def _constants(held: Kind) -> Iterator[str]:
    return (each for each in dict.fromkeys(held.choices) if each and "\\" not in each and '"' not in each)


@menu
def someone(context: Context) -> Menu:
    options = [
        literal(each.words, each.mechanics, context.but(subject=each.mechanics))
        for each in named(context, holders(context))
    ]
    return Menu("Who?", options)


@menu
def party(context: Context) -> Menu:
    """Only those who keep what is paid. A currency that is still to be chosen is a player's."""
    paid = context.word if context.word in fields(context, context.subject, kept=True) else "points"
    others = [
        name
        for name in holders(context)
        if name != context.subject and paid in (context.kind_of(name).kept or ())
    ]
    return Menu("Who is the other?", [*named(context, others), *context.menu("pot").options])


@menu
def other(context: Context) -> Menu:
    options = _pointers(context, context.kind_of(context.subject))
    return Menu("Who?", [each for each in options if each.mechanics != context.subject])


@menu
def counter(context: Context) -> Menu:
    chosen = [each.name for each in context.inputs if each.kind == "counter"]
    held = _counted(context, fields(context, context.subject, NUMBER.name, kept=True))
    picked = [literal(context.called(name), name, context.but(word=name)) for name in chosen]
    return Menu("Of what?", [*_words(context, held), *picked])


@menu
def figure(context: Context) -> Menu:
    """A counter or a formula: something that one can have so many of."""
    built_in = {*context.speaker.vocabulary.player} - {name.word for name in ALWAYS_KEPT}
    held = _counted(context, fields(context, context.subject, NUMBER.name))
    return Menu(
        "Of what?", _words(context, {word: kind for word, kind in held.items() if word not in built_in})
    )


@menu
def mark(context: Context) -> Menu:
    return Menu("Which?", [literal(marked(word), word) for word in marks(context)])


@menu
def score(context: Context) -> Menu:
    return context.given({"player": context.known.player}).but(subject="player").menu("measure")


@menu
def measure(context: Context) -> Menu:
    held = fields(context, context.subject, NUMBER.name)
    return Menu("Which?", [literal(context.speaker.possession(Name(word)), word) for word in held])


@menu
def value(context: Context) -> Menu:
    held = fields(context, context.subject, kept=True)
    return Menu("Which?", _words(context, {word: kind for word, kind in held.items() if word != OWNER}))


@menu
def declared(context: Context) -> Menu:
    """A value that has a start to go back to."""
    built_in = {NAME, *(name.word for name in ALWAYS_KEPT)}
    return Menu("Which?", [each for each in context.menu("value").options if each.mechanics not in built_in])


@menu
def owner(context: Context) -> Menu:
    held = fields(context, context.subject, kept=True).get(OWNER)
    others = [*_pointers(context, held), literal("nobody", "none")] if held else []
    return Menu("To whom?", [each for each in others if each.mechanics != context.subject])


def _of_the_game(context: Context, *kinds: str) -> list[Option]:
    held = fields(context, "game", *kinds, kept=True).items()
    return [
        literal(context.called(f"game.{word}"), f"game.{word}", context.but(held=kind)) for word, kind in held
    ]


@menu
def pot(context: Context) -> Menu:
    return Menu("Which of the game's counts?", _of_the_game(context, NUMBER.name))


@menu
def shared(context: Context) -> Menu:
    return Menu("Which of the game's values?", _of_the_game(context))


def offices(context: Context) -> list[Option]:
    return [
        literal(f"the {noun(each.mechanics[5:])}", each.mechanics) for each in _of_the_game(context, PLAYER)
    ]


@menu
def office(context: Context) -> Menu:
    return Menu("Which office?", offices(context) if context.kind_of(context.subject).name != THING else ())


@menu
def officer(context: Context) -> Menu:
    return Menu("Who?", offices(context))


@menu
def new(context: Context) -> Menu:
    held = context.held
    if held.name == NUMBER.name:
        return context.menu("number")
    if held.name != TEXT.name:
        none = literal("nobody" if held.name == PLAYER else "nothing", "none")
        return Menu("To what?", [*_pointers(context, held), none])

    def written(text: str) -> str:
        is_plain = re.fullmatch(r"[^\W\d][\w' -]*", text) and text.split()[0] not in (
            *context.kinds,
            *POINTER_WORDS,
        )
        return text if is_plain and text.split()[0] not in ("amount", "choice") else as_constant(text)

    options = [literal(quoted(each), written(each)) for each in _constants(held)]
    texts = [
        each
        for each in _texts(context, held)
        if {*context.kind_of(each.mechanics).choices} <= {*held.choices}
    ]
    entry = None if held.choices else text_entry("Axe", limits.THING_NAME_LENGTH, written)
    return Menu("To what?", [*options, *texts], entry)


@menu
def match(context: Context) -> Menu:
    held = context.held
    if held.name != TEXT.name:
        return Menu("Who or what?", _pointers(context, held))
    if context.word == "action" and context.kind_of(context.subject).of in context.known.queues:
        held = one_of(*(each.name for each in context.known.actions if each.queue))
    said = {each: quoted(each) for each in _constants(held)}
    if context.word in ("action.name", "action"):
        said |= {each.name: quoted(each.label) for each in context.known.actions if each.name in said}
    elif context.word == "game.weekday":
        said = {each: each.title() for each in said}
    options = [literal(words, as_constant(each)) for each, words in said.items()]
    entry = None if held.choices else text_entry("Axe", limits.THING_NAME_LENGTH, as_constant)
    return Menu("What?", [*options, *_texts(context, held)], entry)


@menu
def watched(context: Context) -> Menu:
    def option(name: Name) -> Option:
        owner = "the game's" if name.shared else f"any {noun(name.owner)}'s"
        given = context.known.giving("player") if name.personal else {}
        inner = context.given(given | context.known.watching(name), player="the player", actor="the player")
        return literal(f"{owner} {context.speaker.possession(name)}", str(name), inner)

    names = [
        name for name in context.known.values if name != VOTES and name.owner not in context.known.queues
    ]
    return Menu("Which value?", [option(name) for name in sorted(names) if name.word != NAME])


@menu
def kind(context: Context) -> Menu:
    """The kind that a step makes, which later steps call the new one."""
    known = context.known
    options = [
        literal(
            noun(name), name, context.given({"created": known.holders[name]}, created=f"the new {noun(name)}")
        )
        for name in sorted(known.plain_kinds)
    ]
    return Menu("Of which kind?", options)


@menu
def kinds(context: Context) -> Menu:
    return Menu("Which?", [literal(noun(each.plural), each.plural) for each in context.known.things.values()])


@menu
def queue(context: Context) -> Menu:
    plurals = [each.plural for each in context.known.things.values() if each.is_queue]
    return Menu("Which orders?", [literal(noun(plural), plural) for plural in plurals])


@menu
def tag(context: Context) -> Menu:
    tags = sorted({tag for action in context.known.actions for tag in action.tags})
    return Menu("Which group?", [literal(noun(each), each) for each in tags])
