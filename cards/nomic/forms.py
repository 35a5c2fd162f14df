"""The forms that players fill in. Each opens in a dialog, or as a card of its own that is never updated."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Concatenate, ParamSpec

from cards import elements as ui
from cards.elements import Card, Element
from cards.nomic.shared import bullets, told_apart
from engine.basics import Person
from engine.nomic.views.books import RuleView
from engine.nomic.views.choices import ActionForm, Question
from engine.nomic.views.limits import (
    DISPUTE_LENGTH,
    MOTION_LENGTH,
    NICK_LENGTH,
    REASON_LENGTH,
    RULE_LENGTH,
    SOURCE_LENGTH,
    TEXT_LENGTH,
)
from engine.nomic.views.proposal import PartView, ProposalView
from engine.words import clipped, count

About = Mapping[str, str | int]  # what the form acts on: the game, and perhaps its turn or proposal
Fields = Iterator[Element]
P = ParamSpec("P")

MOST_CHOICES = 200
GRACE = {span: f"In {span}" for span in ("1 hour", "4 hours", "1 day", "2 days", "1 week")}
_KINDS = {"amend": "Amend", "repeal": "Repeal", "reinstate": "Reinstate", "transmute": "Transmute"}


def sheet(name: str, submit: str, verb: str, about: About, *body: Element | None) -> Card:
    return ui.titled(name, *body, ui.buttons(ui.button(submit, f"nomic.{verb}", **about)))


def form_of(
    name: str, submit: str, verb: str
) -> Callable[[Callable[P, Fields]], Callable[Concatenate[About, P], Card]]:
    """Makes a sheet of the fields that a function yields. The form takes `About` before their arguments."""

    def draw(fields: Callable[P, Fields], about: About, /, *args: P.args, **named: P.kwargs) -> Card:
        return sheet(name, submit, verb, about, *fields(*args, **named))

    return lambda fields: partial(draw, fields)


def member_input(label: str, members: Sequence[Person], typed: str, chosen: str = "") -> Element:
    choices = {person.id: clipped(person.name, 40) for person in members[:MOST_CHOICES]}
    if len(members) > MOST_CHOICES:
        label += f" (not listed? Say “{typed}”)"
    style = "filtered" if len(choices) > 20 else "compact"
    return ui.choice_input("person", label, choices, value=chosen, style=style, placeholder="Choose a person")


def player_input(name: str, label: str, players: Mapping[str, str]) -> Element:
    return ui.choice_input(name, label, players, placeholder="Choose")


def rule_input(rules: Sequence[RuleView]) -> Element:
    if len(rules) > MOST_CHOICES:
        return ui.text_input("rule", "The rule's number", limit=12, required=True)
    titles = {rule.label: f"{rule.label}. {clipped(' '.join(rule.text.split()), 50)}" for rule in rules}
    return ui.choice_input("rule", "Rule", titles, placeholder="Choose a rule")


def new_rule_form(
    about: About, kinds: Sequence[str], no_room: str = "", *, mutable_only: bool = False
) -> Card:
    mutabilities = {"mutable": "Mutable", "immutable": "Immutable: prevails, and is harder to change"}
    if no_room:
        mutabilities["mutable"] = "Mutable: there is no room for one"
    make_room = ui.opener("Make room for more rules", "nomic.template", template="rule-cap")
    again, proposing = f"nomic.form.{_purpose(about)}", _purpose(about) == "propose"
    others = [ui.opener(f"{_KINDS[kind]} a rule", again, **about, kind=kind) for kind in kinds]
    gallery = ui.opener("Use a template", "nomic.gallery") if proposing else None
    build = ui.opener("Build a rule", "nomic.build") if proposing else None
    lead = "The bot enforces a rule that you build from choices or take from a template. Or write your own:"
    full = no_room if mutable_only else f"A new rule can only be immutable. {no_room}"
    return _proposing(
        {"propose": "Propose a new rule", "also": "Add a new rule", "enter": "Enter a new rule"}[
            _purpose(about)
        ],
        {**about, "kind": "enact"},
        ui.text(full, color="Attention") if no_room else None,
        *ui.buttons(make_room if no_room else None, build, gallery, *others),
        ui.aside(lead) if proposing else None,
        _wording_input(""),
        None if mutable_only else ui.choice_input("mutability", "Kind of rule", mutabilities),
        _mechanics_input(""),
    )


def pick_rule_form(about: About, kind: str, rules: Sequence[RuleView], no_room: str = "") -> Card:
    name, about = f"{_KINDS[kind]} a rule", {**about, "kind": kind}
    if kind == "amend":
        return sheet(name, "Next", f"form.{_purpose(about)}", about, rule_input(rules))
    hint = ui.aside("This makes a mutable rule immutable, or an immutable one mutable.")
    full = ui.text(no_room, color="Attention") if no_room and kind != "repeal" else None
    return _proposing(name, about, full, hint if kind == "transmute" else None, rule_input(rules))


def amendment_form(about: About, rule: RuleView, mechanics: str, appointees: Sequence[Person]) -> Card:
    build = ui.way_out("Amend it from choices", "nomic.build", rule=rule.label)
    return _proposing(
        f"Amend rule {rule.label}",
        {**about, "kind": "amend", "rule": rule.label},
        *ui.buttons(build if _purpose(about) == "propose" and not appointees else None),
        _wording_input(rule.text if len(rule.text) <= RULE_LENGTH else ""),
        _appointee_input(appointees, f"amend {rule.label} … @Name"),
        *what_the_bot_does(rule.reading),
        _fate_input("keep") if mechanics else None,
        _mechanics_input(mechanics),
    )


def pick_part_form(about: About, name: str, submit: str, verb: str, parts: Sequence[PartView]) -> Card:
    titles = {str(part.place): clipped(f"{part.place}. {part.title}. {part.after}", 60) for part in parts}
    return sheet(
        name, submit, verb, about, ui.choice_input("part", "Which part", titles, placeholder="Choose")
    )


def edit_form(
    about: About, view: ProposalView, part: PartView, old_mechanics: str, appointees: Sequence[Person]
) -> Card:
    fate = "keep" if part.keeps_mechanics else "replace" if part.mechanics else "drop"
    warning = "Saving voids the ballots cast so far, and refunds them."
    fields = [
        ui.text(warning, color="Warning") if view.count else None,
        bullets(view.notes, 1_000, color="Warning"),
        ui.box(ui.aside("The rule now"), ui.text(clipped(part.before, 2_000)))
        if view.notes and part.before
        else None,
        _wording_input(part.after),
        _appointee_input(appointees, "edit … @Name"),
        *what_the_bot_does(part.reading),
        _fate_input(fate) if old_mechanics else None,
        _mechanics_input(part.mechanics or old_mechanics),
    ]
    return sheet(f"Edit {view.id}", "Save", "edit", about, *fields)


@form_of("Open the vote later", "Set the time", "open")
def grace_form() -> Fields:
    yield ui.choice_input("after", "The vote opens", GRACE)


def ballot_form(about: About, view: ProposalView) -> Card:
    assert view.count and view.count.purse
    purse, name = view.count.purse, f"{view.id}: {view.title}"
    if view.motion and view.motion.candidates:
        choice = player_input("choice", "Your choice", view.motion.candidates)
        return sheet(name, "Cast my ballot", "vote", {**about, "side": "yes"}, choice)
    words = view.motion.text if view.motion else view.parts[0].after or view.parts[0].before
    sides = {"yes": "Yes", "no": "No"} | ({"abstain": "Abstain"} if view.count.may_abstain else {})
    cast = f"Votes to cast, of your {count(purse.votes, 'vote')}"
    buy = f"Votes to buy, a point each (up to {purse.buyable})"
    buying = ui.number_input("buy", buy, value=0, min=0, max=purse.buyable)
    fields = [
        ui.text(clipped(words, 600), isSubtle=True),
        ui.choice_input("side", "Your side", sides, style="expanded"),
        ui.number_input("votes", cast, value=purse.votes, min=0, max=purse.votes),
        buying if purse.buyable > 0 else ui.aside(purse.why_not),
    ]
    return sheet(name, "Cast my ballot", "vote", about, *fields)


@ui.fitted(MOST_CHOICES)
def action_form(most_listed: int, about: About, view: ActionForm) -> Card:
    """A world's actions take long to read out, so there the questions come first."""
    fields = [
        None if view.in_a_world else bullets(view.reading, 2_000),
        *(ui.labelled(f"{label}:", answer) for label, answer in view.chosen),
        ui.labelled("It costs you", clipped(view.price, 500)) if view.price else None,
        *(_question(asked, most_listed) for asked in view.questions),
        ui.aside("Nobody else sees your order until it is carried out.") if view.is_sealed else None,
        bullets(view.reading, 2_000, size="Small") if view.in_a_world else None,
    ]
    label, about = view.action.label, {**about, "action": view.action.name}
    return sheet(label, *((label, "act") if view.is_last_step else ("Next", "form.action")), about, *fields)


def field_for(input_name: str) -> str:
    """Any name that a rule gives an input is kept apart from those that buttons carry."""
    return input_name if input_name in ("target", "amount", "choice") else f"in_{input_name}"


def _question(asked: Question, most_listed: int) -> Element:
    field = field_for(asked.name)
    if asked.bounds:
        least, most = asked.bounds
        return ui.number_input(
            field, f"{asked.label} ({least:,} to {most:,})", value=least, min=least, max=most
        )
    if asked.kind == "number":
        return ui.number_input(field, asked.label)
    if not asked.options:
        return ui.text_input(field, asked.label, limit=TEXT_LENGTH, required=True)
    if asked.kind == "player":
        return player_input(field, asked.label, asked.options)
    if len(asked.options) > most_listed and asked.kind not in ("choice", "counter"):
        return ui.text_input(field, f"{asked.label}: its name or number", limit=TEXT_LENGTH, required=True)
    titles = dict(zip(asked.options, told_apart([*asked.options.values()]), strict=True))
    if asked.kind == "choice":
        return ui.choice_input(field, asked.label, titles)
    return ui.choice_input(field, asked.label, titles, placeholder=asked.hint)


@form_of("Invite someone", "Call the vote", "invite")
def invite_form(members: Sequence[Person], terms: str = "") -> Fields:
    usual = "It needs everyone's yes, costs each player one vote, and comes before your rule change."
    yield ui.aside(terms or usual)
    yield member_input("Who", members, "invite @Name WHY")
    yield ui.text_input("reason", "Why they should join", required=True, limit=REASON_LENGTH, tall=True)


@form_of("Put a motion", "Put it to a vote", "motion")
def motion_form() -> Fields:
    kinds = {"question": "A question, for yes or no", "election": "An election among the players"}
    yield ui.aside("A motion changes no rule. Each player has one vote on it, and play goes on meanwhile.")
    yield ui.choice_input("kind", "It is", kinds, style="expanded", wrap=True)
    label = "The question, or the name of the office"
    yield ui.text_input("text", label, required=True, limit=MOTION_LENGTH, tall=True)


def rulesets_card(rulesets: Sequence[tuple[str, str, str]]) -> Card:
    def offer(name: str, title: str, about: str) -> list[Element]:
        start = ui.button(f"New game: {name.capitalize()}", "nomic.new", ruleset=name)
        return [ui.heading(title), ui.text(about), *ui.buttons(start)]

    return ui.titled("Choose a ruleset", *(offer(*each) for each in rulesets))


@form_of("Raise a dispute", "Call the Judge", "dispute")
def dispute_form() -> Fields:
    yield ui.aside("Play pauses until the Judge rules.")
    yield ui.text_input("text", "What do you dispute?", required=True, limit=DISPUTE_LENGTH, tall=True)


@form_of("Give a ruling", "Rule", "judge")
def ruling_form(question: str, players: Mapping[str, str], *, is_final: bool = True) -> Fields:
    stuck = {key: f"{name} cannot complete a turn: play is impossible" for key, name in players.items()}
    yield ui.text(question, isSubtle=True)
    yield ui.text_input(
        "text", "Your ruling" + ", which is final" * is_final, required=True, limit=DISPUTE_LENGTH, tall=True
    )
    if players:
        yield ui.choice_input("stuck", "Afterwards", {"none": "Play goes on"} | stuck)


@form_of("Forfeit?", "Yes, I forfeit", "forfeit")
def forfeit_form() -> Fields:
    yield ui.text("You would leave the game. Once it has started, only an adopted rule can let you back.")
    yield ui.aside("Or say “forfeit confirm”.")


@form_of("Nickname", "Save", "nick")
def nick_form() -> Fields:
    yield ui.text_input("text", "The name to show for you", required=True, limit=NICK_LENGTH)


@form_of("Roll some dice", "Roll", "dice")
def dice_form() -> Fields:
    yield ui.text_input("text", "Dice and a comment", required=True, limit=240, value="#2d6 #")


def _purpose(about: About) -> str:
    """These forms also add a part to a draft, and take the Scribe's entries."""
    return str(about.get("purpose", "propose"))


def _proposing(name: str, about: About, *body: Element | None) -> Card:
    if _purpose(about) == "also":
        return sheet(name, f"Add it to {about['proposal']}", "also", about, *body)
    if _purpose(about) == "enter":
        note = ui.aside(
            "It takes effect with no vote. It is posted and logged as a departure from the rules."
        )
        reason = ui.text_input(
            "reason", "Reason, which everyone will see", limit=REASON_LENGTH, required=True
        )
        return sheet(name, "Enter it", "enter", about, *body, reason, note)
    now = ui.button("Open the vote", "nomic.propose", **about, open="now")
    later = ui.button("Post as a draft", "nomic.propose", **about)
    hint = ui.aside("A draft can be debated, edited and tried out before you open its vote.")
    return ui.titled(name, *body, ui.buttons(now, later), hint)


def what_the_bot_does(reading: Sequence[str]) -> list[Element]:
    """Stands under a wording that is being changed."""
    note = "New wording does not change that. If you change a number, you are offered the same change to it."
    does = bullets(reading, 2_000)
    return [ui.heading("What the bot does"), does, ui.aside(note)] if does else []


def _appointee_input(members: Sequence[Person], typed: str) -> Element | None:
    """It has no default, which could differ from whoever the wording names."""
    label = "The Scribe that this wording names (if you pick nobody, the Admin will)"
    return member_input(label, members, typed) if members else None


def _wording_input(value: str) -> Element:
    return ui.text_input("text", "Wording", limit=RULE_LENGTH, value=value, tall=True)


def _fate_input(value: str) -> Element:
    fates = {
        "keep": "Keep them, unless I edit them below",
        "replace": "Replace them with those below",
        "drop": "Drop them",
    }
    return ui.choice_input("fate", "The rule's mechanics", fates, value=value, style="expanded")


def _mechanics_input(value: str) -> Element:
    hint = "settings: {win_points: 50}"
    label = "Mechanics in YAML, for the bot to enforce (optional)"
    return ui.text_input("mechanics", label, limit=SOURCE_LENGTH, value=value, hint=hint, tall=True)
