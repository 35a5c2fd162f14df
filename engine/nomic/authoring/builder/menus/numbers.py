"""Blanks for a number: typed, read from the game, or worked out from others."""

from engine.nomic.authoring.builder.grammar import Context, Menu, Option, heading, menu
from engine.nomic.authoring.builder.menus.typed import number_entry
from engine.nomic.authoring.builder.menus.values import far, named, near
from engine.nomic.mechanics.english.nouns import noun
from engine.nomic.mechanics.kinds import NUMBER, POST, Kind

DEEPEST = 6  # phrases inside one another
_SUMS = {
    "<number> plus <number2>": "<number> + <number2>",
    "<number> minus <number2>": "<number> - <number2>",
    "<percent>% of <number> (dropping any fraction)": "<number> * <percent> / 100",
    "<number> times <number2>": "<number> * <number2>",
    "<number> divided by <number2> (dropping any fraction)": "<number> / <number2>",
    "the remainder when <number> is divided by <number2>": "<number> % <number2>",
    "the greater of <number> and <number2>": "max(<number>, <number2>)",
    "the lesser of <number> and <number2>": "min(<number>, <number2>)",
    "<number> to the power of <number2>": "pow(<number>, <number2>)",
}
_OVER_ALL = {"highest": "most", "lowest": "least", "total": "sum"}


def going_through(context: Context, each: Kind) -> Context:
    """Inside a loop, whose item is the subject."""
    return context.given({"p": each}, p="them").deeper(subject="p", in_loop=True)


def _options(context: Context) -> list[Option]:
    chosen = [each.name for each in context.inputs if each.kind == "counter"]
    return [
        *named(context, near(context, NUMBER.name)),
        *named(context, ["dice[0]", "dice[1]"] * (context.kinds.get("dice", NUMBER).length > 1)),
        Option(
            "<someone>'s <measure>", "<someone>.<measure>", title="something that someone has…", encloses=True
        ),
        *(
            Option(f"<someone>'s amount of {context.called(name)}", f"<someone>[{name}]", encloses=True)
            for name in chosen
        ),
        *(
            Option(
                f"the number of times that <letters> is in {context.called(name)}", f"{name}.times(<letters>)"
            )
            for name in near(context, POST.name)
        ),
        heading("a figure of the game or of the vote…", "statistic"),
        heading("a count, a total, or the highest or lowest…", "tally"),
        *[heading("a calculation, such as a share of something…", "sum")] * (context.depth < DEEPEST),
    ]


@menu
def number(context: Context) -> Menu:
    return Menu("Which number?", _options(context), number_entry("1"))


@menu
def amount(context: Context) -> Menu:
    return Menu("How many?", _options(context), number_entry("1", least=0))


@menu
def statistic(context: Context) -> Menu:
    return Menu("Which figure?", named(context, far(context, NUMBER.name)))


@menu
def sum_(context: Context) -> Menu:
    inner = context.deeper()
    return Menu(
        "Which calculation?",
        [Option(*each, inner, encloses=True, is_compound=True) for each in _SUMS.items()],
    )


@menu
def tally(context: Context) -> Menu:
    known = context.known
    options = [
        Option("the number of active players", "count(players)"),
        Option("the number of <kinds> owned by <someone>", "count(<someone>.<kinds>)", encloses=True),
    ]
    if not context.in_loop:
        inner = going_through(context, known.player)
        options += [
            Option(
                f"the {words} <measure> among the active players",
                f"{how}(players.map(p, p.<measure>))",
                inner,
                encloses=True,
            )
            for words, how in _OVER_ALL.items()
        ]
        counted = [("active players (counting each one who", "players", known.player)]
        counted += [
            (f"{noun(k.plural)} (counting each one that", k.plural, known.holders[n])
            for n, k in known.things.items()
        ]
        options += [
            Option(
                f"the number of {words} <test>)",
                f"count({items}.filter(p, <test+>))",
                going_through(context, each),
                encloses=True,
            )
            for words, items, each in counted
        ]
    return Menu("Which?", options)
