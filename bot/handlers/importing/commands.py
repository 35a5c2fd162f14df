"""The import's commands. Each answers with what the draft now holds."""

from collections.abc import Callable
from functools import partial

from bot.chat.commands import ClickHandler, Commands, Names, TypedHandler
from bot.chat.messages import QUOTED, Answer, Clicked, Said
from bot.documents.findings import Unnumbered
from bot.handlers.importing import choices, clicks
from bot.handlers.importing.draft import Draft
from bot.handlers.importing.visit import Importer, Visit
from engine.basics import Refused
from engine.words import clipped, nearest


class _Steps(Commands[Importer]):
    """Declares handlers that work within a visit."""

    def step(self, names: Names, work: TypedHandler[Visit]) -> None:
        async def handle(importer: Importer, said: Said, rest: str) -> Answer:
            async with importer.visit(said) as visit:
                return await work(visit, said, rest)

        self.typed(names, handle)

    def button(self, verb: str, work: ClickHandler[Visit]) -> None:
        async def handle(importer: Importer, click: Clicked) -> Answer:
            async with importer.visit(click) as visit:
                return await work(visit, click)

        self.clicked(verb, handle)


async def _open(visit: Visit, said: Said, rest: str) -> Answer:
    if "\n" in rest and not visit.draft.ruleset:
        return await _rules(visit, said, rest)
    if rest:
        steps = (name.partition(" ")[2] for name in declared.by_name)
        guess = nearest(rest.split()[0], filter(None, steps))
        raise Refused(f"I don't know “import {clipped(rest.split()[0], 30)}”. Did you mean “import {guess}”?")
    return await visit.show("summary")


async def _rules(visit: Visit, said: Said, rest: str, more: bool = False, in_order: bool = False) -> Answer:
    if not rest or rest.isdecimal():
        return await _look("rules", visit, said, rest)
    text = rest.replace(QUOTED, "")  # as in a file, where it only indents
    try:
        await visit.paste_rules(text, more=more, in_order=in_order)
    except Unnumbered as error:
        raise Refused(f"{error} To number them in order, paste them after “import named rules”.") from error
    return await visit.show("rules")


async def _roster(visit: Visit, said: Said, rest: str) -> Answer:
    if rest:
        await visit.paste_roster(rest.replace(QUOTED, ""))
    return await visit.show("names")


async def _look(step: str, visit: Visit, said: Said, rest: str) -> Answer:
    return await visit.show(step, int(rest) if rest.isdecimal() and len(rest) < 6 else 1)


async def _match(visit: Visit, said: Said, rest: str) -> Answer:
    """`Annie @Ana Ruiz`, or a name alone to hold its seat."""
    person = said.mentions[-1] if said.mentions else None
    if (person and not person.id) or (not person and "@" in rest) or not rest:
        why = "Give the roster's name, then pick the person from Teams' list: “import match Annie @Ana”."
        raise Refused(why)
    name = (rest.rpartition(person.name)[0].strip(" =:") or person.name) if person else rest
    await visit.keep(choices.choose_person(visit.draft, choices.row_of(visit.draft, name), person))
    return await visit.show("summary")


async def _mechanics(visit: Visit, said: Said, rest: str) -> Answer:
    if not rest or rest.lower().startswith("page"):
        return await _look("mechanics", visit, said, rest[4:].strip())
    return await _choose(choices.choose_mechanics, visit, said, rest)


async def _choose(choose: Callable[[Draft, str], Draft], visit: Visit, said: Said, rest: str) -> Answer:
    if visit.draft.empty:
        raise Refused("Paste something first, with “import rules” or “import roster”.")
    await visit.keep(choose(visit.draft, rest))
    return await visit.show("summary")


declared = _Steps("import")

declared.help("import", "Bring a running game into the lobby, or see the draft (Admin or Scribe)")
declared.step("import", _open)
declared.button("open", lambda visit, click: visit.show("summary"))
declared.button("go", clicks.go)

declared.help("import rules TEXT", "Paste the ruleset; “import more rules TEXT” adds to it")
declared.step("import rules", _rules)
declared.step("import more rules", partial(_rules, more=True))

declared.help("import named rules TEXT", "Paste rules that have no numbers, to number them in order")
declared.step("import named rules", partial(_rules, in_order=True))
declared.button("paste", clicks.paste)

declared.help("import roster TABLE", "Paste the players and their scores")
declared.step("import roster", _roster)

declared.help("import preview 2", "Read the rules as they were understood")
declared.step("import preview", partial(_look, "rules"))

declared.help("import match NAME @X", "Say who a name on the roster is; “import names” lists them")
declared.step("import match", _match)
declared.step("import names", partial(_look, "names"))

declared.help("import mechanics 201 207", "Attach starting mechanics: numbers, “all” or “none”")
declared.step("import mechanics", _mechanics)

declared.help(
    "import ruleset suber", "Say which ruleset the game began from; also “import reading scoring post”"
)
declared.step("import ruleset", partial(_choose, choices.choose_ruleset))
declared.step("import reading", partial(_choose, choices.choose_reading))

declared.help("import turn NAME", "Whose turn is next; also “import turn number 14”, “import order listed”")
declared.step("import turn", partial(_choose, choices.choose_turn))
declared.step("import turn number", partial(_choose, choices.choose_turn_number))
declared.step("import order", partial(_choose, choices.choose_order))

declared.help("import burnt 217-219", "Numbers that were used up")
declared.step(("import burnt", "import burned"), partial(_choose, choices.choose_burnt))

declared.help("import amended 206 212", "Recent amendments, oldest first")
declared.step("import amended", partial(_choose, choices.choose_amended))

declared.help("import set win_points 200", "A fallback, for where no rule's mechanics speak")
declared.step("import set", partial(_choose, choices.choose_setting))
declared.step("import settings", partial(_look, "settings"))

declared.help("import confirm", "Make the import; “import cancel” drops it")
declared.step("import confirm", lambda visit, said, rest: visit.confirm(None))
declared.typed("import cancel", lambda importer, said, rest: importer.cancel(said))
declared.button("confirm", lambda visit, click: visit.confirm(click.data.get("seen", "")))
declared.clicked("cancel", Importer.cancel)
