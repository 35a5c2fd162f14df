"""The sentences that a rule is made of: triggers, declarations, and changes to other rules and settings."""

from dataclasses import replace

from engine.nomic.authoring.builder.grammar import (
    GAP,
    SPOKEN,
    Context,
    Menu,
    Option,
    heading,
    literal,
    menu,
)
from engine.nomic.authoring.builder.menus.buttons import as_chosen, button
from engine.nomic.authoring.builder.menus.values import fields
from engine.nomic.interpreter.language import law_of
from engine.nomic.mechanics.english.nouns import a, noun, quoted
from engine.nomic.mechanics.kinds import NUMBER, list_of
from engine.nomic.mechanics.structure import TOLLED, Modifier
from engine.nomic.mechanics.trigger_events import OF_A_TURN, When
from engine.nomic.mechanics.values import ALWAYS_KEPT, Name

_TIMING = {"value": "<watched>", "time": "<time>", "on": "<weekday>", "at": "<clock>"}
_COMMONEST = ("turn", "points", "proposal", "ballot", "round", "daily", "weekly", "took")
_DECLARATIONS: tuple[tuple[str, str, object], ...] = (
    (
        "A currency, or another count for each player",
        "each player has a count called “<new_counter>”, starting at <start>",
        {"counters": {"<new_counter>": "<start>"}},
    ),
    (
        "A kind of item",
        "there are things of the kind “<new_kind>”, which players can own",
        {"things": {"<new_kind>": {}}},
    ),
    (
        "An office",
        "there is an office of <new_office>, which starts vacant",
        {"links": {"game.<new_office>": "player"}},
    ),
    (
        "A pot, or another count for the game",
        "the game has a count called “<new_counter>”, starting at <start>",
        {"counters": {"game.<new_counter>": "<start>"}},
    ),
    (
        "A team, class or place for each player",
        "each player's <new_label> is <choices>, and starts as the first",
        {"labels": {"<new_label>": "<choices>"}},
    ),
    (
        "A season, or the like, for the game",
        "the game's <new_label> is <choices>, and starts as the first",
        {"labels": {"game.<new_label>": "<choices>"}},
    ),
    (
        "Things that exist from the start",
        "things of the kind “<new_kind>” include <firsts> from the start",
        {"things": {"<new_kind>": {"start": "<firsts>"}}},
    ),
    (
        "A count for each thing of a kind",
        "each <kind> has a count called “<new_count>”, starting at <start>",
        {"counters": {"<kind>.<new_count>": "<start>"}},
    ),
    (
        "A type or colour for each thing",
        "each <kind>'s <new_label> is <choices>, and starts as the first",
        {"labels": {"<kind>.<new_label>": "<choices>"}},
    ),
    (
        "A partner, guild or home for each player",
        "each player can have <pointed> as their <new_link>",
        {"links": {"<new_link>": "<pointed>"}},
    ),
    (
        "A leader, or the like, for each thing",
        "each <kind> can have <pointed> as its <new_link>",
        {"links": {"<kind>.<new_link>": "<pointed>"}},
    ),
    (
        "A thing that the game singles out",
        "one <kind> can be the game's <new_link>",
        {"links": {"game.<new_link>": "<kind>"}},
    ),
    ("A secret", "<hidden> is secret", {"secret": ["<hidden>"]}),
)


@menu
def sentence(context: Context) -> Menu:
    inner = context.given({"player": context.known.player}, player="that player")
    formula = "each player's “<new_counter>” is always <number>", {"formulas": {"<new_counter>": "<number>"}}
    options = [
        heading("Something happens when…", "trigger"),
        button(context),
        heading("A new currency, item or office", "declaration"),
        heading("A change to another rule's action", "modifier"),
        heading("A change to voting, turns or winning", "topic"),
        Option(*formula, inner, "A figure that is worked out for each player"),
        Option(
            "this rule prevails over <rival>",
            {"overrides": ["<rival>"]},
            title="Precedence over another rule",
        ),
    ]
    return Menu("What do you want to make?", [*options, *context.kept], more="Add another sentence")


@menu
def trigger(context: Context) -> Menu:
    def option(when: When) -> Option:
        about = when.value
        opening = about.opening.partition(" (")[0].format(
            value="<watched>", wait="<time>", at="<clock>", weekday="<weekday>"
        )
        given = context.known.giving(
            *["player"] * (bool(about.player) and "value" not in about.needs), *about.gives
        )
        if "dice" in given and (rolled := law_of(context.game).settings.points_dice):
            given["dice"] = list_of(NUMBER, rolled.count)
        inner = context.given(given, **dict.fromkeys(("player", "actor") * bool(about.player), about.player))
        timing = {key: _TIMING[key] for key in (*about.needs, *about.takes)}
        mechanics = {"when": str(when), **timing, "if": "<proviso*>", "do": ["<step+>"]}
        inner = inner.but(speaker=replace(inner.speaker, event=when))
        title = SPOKEN.sub(GAP, opening.replace("<weekday>", "week on <weekday>"))
        return Option(f"{opening}[, if <proviso>], <step>", {"trigger": mechanics}, inner, title)

    has_turns = law_of(context.game).settings.turns
    events = sorted((each for each in When if has_turns or each not in OF_A_TURN), key=_rarity)
    return Menu("When?", [*map(option, events)])


def _rarity(when: When) -> int:
    return next((rank for rank, word in enumerate(_COMMONEST) if str(when).startswith(word)), len(_COMMONEST))


@menu
def declaration(context: Context) -> Menu:
    state = Option(
        "a player counts as “<new_state>” whenever <condition>",
        {"formulas": {"<new_state>": "<condition+>"}},
        context.given({"player": context.known.player}, player="that player"),
        "A name for players who meet a condition",
    )
    options = [Option(words, mechanics, title=title) for title, words, mechanics in _DECLARATIONS]
    return Menu("What is new?", [*options, state])


@menu
def pointed(context: Context) -> Menu:
    return Menu(
        "What is it?",
        [literal(a(noun(kind)), kind) for kind in ("player", *sorted(context.known.plain_kinds))],
    )


@menu
def hidden(context: Context) -> Menu:
    known = context.known
    names = sorted(name for name in known.values if name not in (*ALWAYS_KEPT, *known.secrets))
    whose = {name: "the game" if name.shared else f"each {noun(name.owner)}" for name in names}
    return Menu(
        "What is secret?", [literal(f"{who}'s {noun(name.word)}", str(name)) for name, who in whose.items()]
    )


@menu
def rival(context: Context) -> Menu:
    rules = [rule for rule in law_of(context.game).mechanics if rule.mutable]
    return Menu("Over which rule?", [literal(f"rule {rule.label}", str(rule.number)) for rule in rules])


@menu
def modifier(context: Context) -> Menu:
    def option(title: str, words: str, **keys: object) -> Option:
        changed = next(key for key in ("action", "gain", "value") if key in keys)
        mechanics = {changed: keys[changed], "if": "<proviso*>", **keys}
        return Option(f"[if <proviso>, ]{words}", {"modifier": mechanics}, inner, title)

    inner = context.given(context.known.giving("player"), player="the player", actor="the player")
    action, of = "<action>", "<counter>"
    options = [
        option(
            "Forbid it", "<action> is forbidden, with the message <reason>", action=action, forbid="<reason>"
        ),
        option(
            "Change its price by a share",
            "<priced> costs <percent>% of its usual price, rounded up",
            action="<priced>",
            cost={"percent": "<percent>"},
        ),
        option(
            "Make it dearer",
            "<action> costs an extra <amount:counter>",
            action=action,
            cost={"of": of, "plus": "<amount>"},
        ),
        option(
            "Make it cheaper",
            "the price of <priced> is cut by <amount:price>",
            action="<priced>",
            cost={"of": "<price>", "plus": "-<amount>"},
        ),
        option(
            "Make it do something else",
            "<action> is paid for as usual, but all that happens is that <step>",
            action=action,
            instead=["<step+>"],
        ),
        option(
            "Change what a player gains",
            "any gain of <counter> by the player, other than a payment, is <percent>% of the usual,"
            " rounded up",
            gain=of,
            percent="<percent>",
        ),
        option(
            "Add to a worked-out figure",
            "<number> is added to the player's <formula>",
            value="<formula>",
            plus="<number>",
        ),
        option(
            "Scale a worked-out figure",
            "the player's <formula> is <percent>% of the usual, rounded up",
            value="<formula>",
            percent="<percent>",
        ),
    ]
    return Menu("What change?", options)


@menu
def action(context: Context) -> Menu:
    def option(words: str, word: str) -> Option:
        changed = [each for each in known.actions if Modifier("", (word,)).bears_on(each)]
        inputs = known.inputs_of(changed)
        asked = tuple({each.name: each for one in changed for each in one.inputs}.values())
        return literal(words, word, context.given(inputs, **as_chosen(asked)).but(inputs=asked, word=word))

    known = context.known
    options = [option(quoted(each.label), each.name) for each in known.actions]
    options += [
        option(f"any action that counts as {quoted(tag.words)}", tag.mechanics)
        for tag in context.menu("tag").options
    ]
    return Menu("Which action?", [*options, *(option(words.lower(), word) for word, words in TOLLED.items())])


def _costs(context: Context, word: str) -> set[str]:
    changed = (each for each in context.known.actions if Modifier("", (word,)).bears_on(each))
    return {name.word for each in changed for name in each.cost}


@menu
def priced(context: Context) -> Menu:
    options = [each for each in context.menu("action").options if _costs(context, each.mechanics)]
    return Menu("Which action?", options)


@menu
def price(context: Context) -> Menu:
    costs = _costs(context, context.word)
    return Menu("Of what?", [each for each in context.menu("counter").options if each.mechanics in costs])


@menu
def formula(context: Context) -> Menu:
    words = [word for word in fields(context, "player", NUMBER.name) if Name(word) in context.known.formulas]
    return Menu("Which figure?", [literal(noun(word), word) for word in words])
