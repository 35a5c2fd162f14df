"""The Admin's and the Scribe's forms."""

from collections.abc import Mapping, Sequence

from cards.elements import Card, aside, choice_input, text, text_input
from cards.nomic.forms import About, member_input, player_input, rule_input, sheet
from engine.basics import Person
from engine.nomic.views.books import RuleView
from engine.nomic.views.limits import REASON_LENGTH, SOURCE_LENGTH
from engine.nomic.views.settings import SettingsView

_OFFICES = {"scribe": "Scribe", "deputy": "The Scribe's deputy", "admin": "Admin"}


def officer_form(about: About, offices: Sequence[str], members: Sequence[Person]) -> Card:
    which = choice_input("office", "Office", {office: _OFFICES[office] for office in offices})
    return sheet(
        "Name an officer",
        "Name them",
        "officer",
        about,
        which,
        member_input("Who", members, f"{offices[0]} @Name"),
    )


def seat_form(about: About, seats: Mapping[str, str], members: Sequence[Person]) -> Card:
    return sheet(
        "Bind a seat to an account",
        "Bind",
        "seat",
        about,
        aside("The game knows people by their account, never by their name."),
        choice_input("seat", "The seat held for", seats),
        member_input("Their account", members, "seat NAME @Name"),
    )


def settings_form(about: About, view: SettingsView) -> Card:
    declarations = {"each": "The Admin declares each one", "always": "At once, under a standing declaration"}
    return sheet(
        "Settings",
        "Save",
        "settings",
        about,
        *(
            choice_input(f"reading_{name}", question, options, value=chosen)
            for name, question, options, chosen in view.readings
        ),
        None
        if view.standing is None
        else choice_input(
            "declaration",
            "Adopted changes take effect",
            declarations,
            value="always" if view.standing else "each",
        ),
        text_input("zone", "Time zone", limit=60, value=view.zone, hint="America/Phoenix"),
        text_input(
            "reminders",
            "Reminders: first after, hours, and “weekends” if wanted; or “off”",
            limit=60,
            value=view.reminders,
        ),
        None
        if view.room is None
        else text_input(
            "room", "A rolz.org room to roll in (empty for the bot's own dice)", limit=60, value=view.room
        ),
        None
        if view.fallbacks is None
        else text_input(
            "fallbacks",
            "Fallback settings, one a line, for where no rule speaks",
            limit=1_000,
            value=view.fallbacks,
            hint="win_points 200",
            tall=True,
        ),
    )


def away_form(about: About, players: Mapping[str, str]) -> Card:
    note = aside("An away player's turns are skipped, and votes do not wait for them. This is logged.")
    return sheet("Mark away or back", "Mark", "away", about, note, player_input("player", "Who", players))


def adjust_form(about: About, holders: Mapping[str, str], names: Sequence[str]) -> Card:
    return sheet(
        "Adjust a value",
        "Adjust",
        "adjust",
        about,
        player_input("player", "Whose", holders),
        choice_input("value", "Which value", {name: name for name in names}),
        text_input("amount", "Change", limit=40, hint="+5, -5, =5, or a label's new value"),
        text_input("reason", "Reason, which everyone will see", limit=REASON_LENGTH),
    )


def choose_rule_form(about: About, name: str, form: str, rules: Sequence[RuleView]) -> Card:
    return sheet(name, "Next", f"form.{form}", about, rule_input(rules))


def correct_form(about: About, rule: RuleView, limit: int) -> Card:
    return sheet(
        f"Correct rule {rule.label}",
        "Correct",
        "correct",
        {**about, "rule": rule.label},
        aside("A correction is public. It adds no letter, and does not make the rule newer."),
        text_input("text", "Wording", limit=limit, value=rule.text, tall=True),
        text_input("reason", "Reason", limit=REASON_LENGTH, hint="a typo"),
    )


def attach_form(about: About, rule: RuleView, mechanics: str) -> Card:
    return sheet(
        f"Attach mechanics to rule {rule.label}",
        "Attach",
        "attach",
        {**about, "rule": rule.label},
        text(rule.text[:2_000], isSubtle=True),
        aside(
            "They should do only what the wording says. This is posted and logged, and anyone may dispute it."
        ),
        text_input("mechanics", "Mechanics in YAML", limit=SOURCE_LENGTH, value=mechanics, tall=True),
    )


def admit_form(about: About, members: Sequence[Person]) -> Card:
    rule = text_input("rule", "The adopted rule that lets them in", limit=12, hint="223")
    return sheet(
        "Admit a player", "Admit", "admit", about, member_input("Who", members, "admit @Name RULE"), rule
    )


def post_form(about: About, players: Mapping[str, str]) -> Card:
    note = aside("For a post that the bot did not hear, such as one in a private channel.")
    return sheet(
        "Record a missed post",
        "Record it",
        "posted",
        about,
        note,
        player_input("player", "Who posted", players),
    )


def outside_form(about: About, dice: str) -> Card:
    faces = text_input("text", f"The faces of {dice}, in order", limit=400, hint="3 5")
    return sheet(
        "Enter an outside roll",
        "Enter",
        "outside",
        about,
        aside("It is marked as an outside roll for good."),
        faces,
    )


def end_form(about: About) -> Card:
    warning = text("The game would stop for good, with no winner. Its record stays readable.")
    return sheet("End the game?", "Yes, end it", "end", about, warning, aside("Or say “end game confirm”."))
