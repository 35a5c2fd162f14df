"""Blanks for what happens. The effects say for themselves how they are offered."""

from collections.abc import Iterator
from dataclasses import replace

from engine.nomic.authoring.builder.grammar import THEN, Context, Menu, Option, heading, menu
from engine.nomic.authoring.builder.menus.conditions import about_each
from engine.nomic.authoring.builder.menus.typed import number_entry
from engine.nomic.authoring.builder.menus.values import near
from engine.nomic.interpreter.effects import EFFECTS
from engine.nomic.interpreter.language import law_of
from engine.nomic.mechanics.english.nouns import noun
from engine.nomic.mechanics.kinds import HOLDERS
from engine.nomic.mechanics.structure import Step
from engine.nomic.mechanics.vocabulary import Effect, Phrase, Reach

_DEEPEST = 4  # steps inside one another, which is as deep as mechanics may be nested


def _phrases(context: Context, *, of_a_subject: bool) -> Iterator[Phrase]:
    """Those that change values come first, since most rules do."""
    has_turns = law_of(context.game).settings.turns
    effects = (effect for effect in EFFECTS.values() if has_turns or not effect.needs_turns)
    for effect in sorted(effects, key=lambda effect: effect.key not in ("add", "transfer")):
        if effect.does or effect.happens:
            yield from effect.does if of_a_subject else effect.happens
        elif "read" not in vars(effect) and (effect.reach == Reach.PLAYERS) == of_a_subject:
            yield _as_read_aloud(effect, context)


def _as_read_aloud(effect: type[Effect], context: Context) -> Phrase:
    clause = next(iter(effect().in_words(Step(""), context.speaker)))
    does = clause.does.partition(" (")[0]
    if effect.reach == Reach.PLAYERS:
        return Phrase(does, {"to": "<subject>", effect.key: "true"})
    return Phrase(f"{clause.subject} {does}", {effect.key: "true"})


def _wrapper(words: str, keys: dict[str, object], context: Context, title: str = "") -> Option:
    return Option(
        f"{words} <step>", {**keys, "do": ["<step+>"]}, context, title, encloses=True, is_compound=True
    )


def _each(context: Context, pool: str, who: str, keys: dict[str, str]) -> Iterator[Option]:
    for words, key in ((f"each {pool}", "for"), (f"one random {pool}", "random")):
        for which, test in (("", "true"), (f" {who} <test>", "<test+>")):
            mechanics = {key: test, **keys, "do": ["<first_step>", "<step*>"]}
            said, title = (
                f"for {words}{which}, <first_step>[{THEN}<step>]",
                f"{words}{f' {who}' * bool(which)}…",
            )
            yield Option(said, mechanics, context, title, encloses=True, is_compound=True)


def _each_player(context: Context) -> Context:
    actor = context.speaker.names["actor"].replace("the player", "the acting player")
    return context.given({"player": context.known.player}, player="that player", actor=actor).deeper(
        subject="player"
    )


def _steps(context: Context) -> list[Option]:
    options = [*about_each(context, near(context, *HOLDERS), "does", encloses=False)]
    if is_shallow := context.depth < _DEEPEST:
        options += _each(_each_player(context), "active player", "who", {})
    options += [
        heading("someone or something else…", "someones_step"),
        heading("the game, the turn or the bot…", "happens"),
    ]
    if is_shallow:
        inner, rolled = context.deeper(), {name: context.known.kinds[name] for name in ("roll", "dice")}
        branches = {"if": "<condition+>", "do": ["<step+>"], "else": ["<otherwise*>"]}
        options += [
            _wrapper(
                "<dice> is rolled, and then",
                {"roll": "<dice>"},
                inner.given(rolled),
                "dice are rolled, and then…",
            ),
            _wrapper(
                "dice are rolled (how many: <how_many>; sides on each: <sides>), and then",
                {"roll": {"count": "<how_many>", "sides": "<sides>"}},
                inner.given(rolled),
                "dice that depend on the game are rolled…",
            ),
            Option(
                "if <condition>, <step>[; if not, <otherwise>]",
                branches,
                inner,
                "if…",
                encloses=True,
                is_compound=True,
            ),
            _wrapper("<delay> later,", {"after": "<delay>"}, inner, "some time later…"),
        ]
    return options


@menu
def step(context: Context) -> Menu:
    return Menu("Who or what does it act on?", _steps(context), more="Add another effect", joint=THEN)


@menu
def how_many(context: Context) -> Menu:
    return _before_the_roll(context, "How many dice?", "1")


@menu
def sides(context: Context) -> Menu:
    return _before_the_roll(context, "How many sides has each?", "6")


def _before_the_roll(context: Context, ask: str, example: str) -> Menu:
    kinds = {name: kind for name, kind in context.kinds.items() if name not in ("roll", "dice")}
    return Menu(ask, context.but(kinds=kinds).menu("amount").options, number_entry(example, least=1))


@menu
def otherwise(context: Context) -> Menu:
    return Menu("And if not?", _steps(context), more="Say what happens if not", joint=THEN)


@menu
def someones_step(context: Context) -> Menu:
    close, known = near(context, *HOLDERS), context.known
    others = [each.mechanics for each in context.menu("someone").options if each.mechanics not in close]
    options = [*about_each(context, others, "does", encloses=False)]
    if context.depth < _DEEPEST:
        options += _each(_each_player(context), "person on the roster", "who", {"among": "everyone"})
        for name, kind in known.things.items():
            inner = context.given({name: known.holders[name]}, **{name: f"that {noun(name)}"}).deeper(
                subject=name
            )
            options += _each(inner, noun(name), "that", {"among": kind.plural})
    return Menu("Who or what?", options)


@menu
def does(context: Context) -> Menu:
    return Menu(
        "Then what?", [context.said_of_subject(*each) for each in _phrases(context, of_a_subject=True)]
    )


@menu
def first_step(context: Context) -> Menu:
    """Of a loop. It is nearly always about the one whom the loop has come to."""
    subject = context.called(context.subject)
    options = [
        replace(each, words=f"{subject} {each.words}", title=each.shown)
        for each in context.menu("does").options
    ]
    return Menu("Then what?", [*options, heading("something else happens for each…", "step")], joint=THEN)


@menu
def happens(context: Context) -> Menu:
    return Menu("What happens?", [Option(*each) for each in _phrases(context, of_a_subject=False)])
