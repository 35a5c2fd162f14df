"""The Admin's and the Scribe's forms."""

from collections.abc import Mapping, Sequence

from cards.elements import Card, aside, choice_input, text, text_input
from cards.nomic.forms import (
    MOST_CHOICES,
    About,
    Fields,
    form_of,
    member_input,
    player_input,
    rule_input,
    sheet,
    what_the_bot_does,
)
from engine.basics import Person
from engine.dice.beacon import BEACON
from engine.nomic.views.books import RuleView
from engine.nomic.views.limits import REASON_LENGTH, SOURCE_LENGTH, THING_NAME_LENGTH
from engine.nomic.views.settings import SettingsView

A_THING = "thing"
_OFFICES = {"scribe": "Scribe", "deputy": "The Scribe's deputy", "admin": "Admin"}


@form_of("Name an officer", "Name them", "officer")
def officer_form(offices: Sequence[str], members: Sequence[Person]) -> Fields:
    yield choice_input("office", "Office", {office: _OFFICES[office] for office in offices})
    yield member_input("Who", members, f"{offices[0]} @Name")


@form_of("Bind a seat to an account", "Bind", "seat")
def seat_form(seats: Mapping[str, str], members: Sequence[Person]) -> Fields:
    yield aside("The game knows people by their account, never by their name.")
    yield choice_input("seat", "The seat held for", seats)
    yield member_input("Their account", members, "seat NAME @Name")


@form_of("Settings", "Save", "settings")
def settings_form(view: SettingsView) -> Fields:
    declarations = {"each": "The Admin declares each one", "always": "At once, under a standing declaration"}
    for name, question, options, chosen in view.readings:
        yield choice_input(f"reading_{name}", question, options, value=chosen)
    if view.standing is not None:
        current = view.answers["declaration"]
        yield choice_input("declaration", "Adopted changes take effect", declarations, value=current)
    yield text_input("zone", "Time zone", limit=60, value=view.zone, hint="America/Phoenix")
    label = "Reminders: first after, hours, and “weekends” if wanted; or “off”"
    yield text_input("reminders", label, limit=60, value=view.reminders)
    if view.room is not None:
        beacon = view.room == BEACON
        sources = {
            "bot": "The bot, or the room named below",
            "beacon": "The drand beacon: nobody can foresee it",
        }
        yield choice_input("dice", "Dice come from", sources, value="beacon" if beacon else "bot")
        label = "A rolz.org room to roll in (empty for the bot's own dice)"
        yield text_input("room", label, limit=60, value="" if beacon else view.room)
    if view.fallbacks is not None:
        label = "Fallback settings, one a line, for where no rule speaks"
        yield text_input(
            "fallbacks", label, limit=1_000, value=view.fallbacks, hint="win_points 200", tall=True
        )


@form_of("Mark away or back", "Mark", "away")
def away_form(players: Mapping[str, str]) -> Fields:
    yield aside("An away player's turns are skipped, and votes do not wait for them. This is logged.")
    yield player_input("player", "Who", players)


@form_of("Adjust a value", "Adjust", "adjust")
def adjust_form(holders: Mapping[str, str], names: Sequence[str]) -> Fields:
    if len(holders) > MOST_CHOICES:
        others = {key: name for key, name in holders.items() if not key.startswith("#")}
        yield player_input("player", "Whose", others | {A_THING: "A thing, by its number"})
        yield text_input("thing", "The thing's number, if it is a thing's", limit=12, hint="#7")
    else:
        yield player_input("player", "Whose", holders)
    yield choice_input("value", "Which value", {name: name for name in names})
    yield text_input("amount", "Change", limit=40, hint="+5, -5, =5, or a label's new value", required=True)
    yield text_input("reason", "Reason, which everyone will see", limit=REASON_LENGTH, required=True)


def choose_rule_form(about: About, name: str, form: str, rules: Sequence[RuleView]) -> Card:
    return sheet(name, "Next", f"form.{form}", about, rule_input(rules))


def correct_form(about: About, rule: RuleView, limit: int) -> Card:
    fields = [
        aside("A correction is public. It adds no letter, and does not make the rule newer."),
        text_input("text", "Wording", limit=limit, value=rule.text, tall=True, required=True),
        *what_the_bot_does(rule.reading),
        text_input("reason", "Reason", limit=REASON_LENGTH, hint="a typo"),
    ]
    return sheet(f"Correct rule {rule.label}", "Correct", "correct", {**about, "rule": rule.label}, *fields)


def attach_form(about: About, rule: RuleView, mechanics: str) -> Card:
    name, about = f"Attach mechanics to rule {rule.label}", {**about, "rule": rule.label}
    wording = text(rule.text[:2_000], isSubtle=True)
    note = "They should do only what the wording says. This is posted and logged, and anyone may dispute it."
    field = text_input("mechanics", "Mechanics in YAML", limit=SOURCE_LENGTH, value=mechanics, tall=True)
    return sheet(name, "Attach", "attach", about, wording, aside(note), field)


@form_of("Close or void a vote", "Do it", "cut")
def cut_form(proposals: Mapping[str, str]) -> Fields:
    ways = {"close": "Close it, and count the ballots cast", "void": "Void it, and count nothing"}
    yield aside("This is posted and logged as a departure from the rules, and anyone may dispute it.")
    yield player_input("proposal", "Which", proposals)
    yield choice_input("how", "What to do", ways, style="expanded", wrap=True)
    yield text_input("reason", "Reason, which everyone will see", limit=REASON_LENGTH)


@form_of("Admit a player", "Admit", "admit")
def admit_form(members: Sequence[Person]) -> Fields:
    yield member_input("Who", members, "admit @Name RULE")
    yield text_input("rule", "The adopted rule that lets them in", limit=12, hint="223", required=True)


@form_of("Record a missed post", "Record it", "posted")
def post_form(players: Mapping[str, str]) -> Fields:
    yield aside("For a post that the bot did not hear, such as one in a private channel.")
    yield player_input("player", "Who posted", players)


@form_of("Enter an outside roll", "Enter", "outside")
def outside_form(dice: str) -> Fields:
    yield aside("It is marked as an outside roll for good.")
    yield text_input("text", f"The faces of {dice}, in order", limit=400, hint="3 5", required=True)


@form_of("End the game?", "Yes, end it", "end")
def end_form() -> Fields:
    yield text("The game would stop for good, with no winner. Its record stays readable.")
    yield aside("Or say “end game confirm”.")


@form_of("Make a thing", "Make it", "make")
def make_form(kinds: Mapping[str, str], owners: Mapping[str, str]) -> Fields:
    yield choice_input("kind", "Kind", kinds)
    yield text_input("name", "Name", required=True, limit=THING_NAME_LENGTH)
    yield choice_input("owner", "Owner", owners)
    yield text_input("reason", "Why (everyone sees this)", required=True, limit=REASON_LENGTH)


@form_of("Destroy a thing", "Destroy it", "destroy")
def destroy_form(things: Mapping[str, str]) -> Fields:
    if len(things) > MOST_CHOICES:
        yield text_input("thing", "Its name, or its number like #7", required=True, limit=THING_NAME_LENGTH)
    else:
        yield choice_input("thing", "Which", things, placeholder="Choose")
    yield text_input("reason", "Why (everyone sees this)", required=True, limit=REASON_LENGTH)
