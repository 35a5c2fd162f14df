"""Reads a rule change from a typed command or a form: to propose it, to add it to a draft, or to enter it."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from bot.chat.messages import Clicked, Said
from bot.chat.router import trimmed
from bot.handlers.nomic.arguments import first_word, labelled_line
from bot.handlers.nomic.forms import Opening
from bot.handlers.nomic.part import Data, one_of
from bot.handlers.nomic.playing import Games
from cards.elements import Card
from cards.nomic import forms
from engine.basics import Person, Refused
from engine.nomic.authoring import drafting, templates
from engine.nomic.interpreter.language import mechanics_of
from engine.nomic.mechanics.tidying import plain_typing, tidied
from engine.nomic.model.numbering import split_label
from engine.nomic.model.rulebook import Change, Kind, Rule
from engine.nomic.model.state import Game
from engine.nomic.views import forms as views
from engine.nomic.views.books import rule_with_reading
from engine.words import clipped, listed

_ANSWER = re.compile(r"(?:^|\s)(\w+)\s?=")


def enactment(said: Said, rest: str) -> Change:
    kind, text = first_word(rest)
    # "Immutable rules may not ..." is all wording.
    if kind.lower() not in ("mutable", "immutable") or re.match(r"rules\b", text):
        return Change("enact", text=rest)
    return Change("enact", text=text, mutable=kind.lower() == "mutable")


def change_to_a_rule(kind: Kind, said: Said, rest: str) -> Change:
    label, text = first_word(re.sub(r"(?i)^rule\s+", "", rest))
    if text and kind in ("repeal", "transmute"):
        raise Refused(f"Give only the rule's number, like “{kind} 215”.")
    return Change(kind, split_label(label)[0], text, names=appointee(said))


def any_change(game: Game, said: Said, line: str, command: str) -> Change:
    """Any command that proposes a change, as it follows `command`. A last line may give “Mechanics:”."""
    line, mechanics = labelled_line(line, "mechanics")
    verb, rest = first_word(line.strip())
    match verb.lower():
        case "propose" | "enact":
            change = enactment(said, rest)
        case "amend" | "repeal" | "reinstate" | "transmute":
            change = change_to_a_rule(one_of(verb.lower(), Kind), said, rest)
        case "template":
            change = drafting.draft(game, *typed_template(rest)).change
        case _:
            examples = (f"“{command} {each}”" for each in ("repeal 216", "amend 207 TEXT", "propose TEXT"))
            raise Refused(f"Follow “{command}” with a change, like {listed(examples, 'or')}.")
    if mechanics.strip() and change.kind in ("repeal", "transmute"):
        raise Refused(f"To {change.kind} a rule takes no mechanics, so nothing was done.")
    mechanics = trimmed(mechanics)
    return (
        replace(change, mechanics="" if mechanics.lower() in ("drop", "none") else mechanics)
        if mechanics
        else change
    )


def typed_template(rest: str) -> tuple[templates.Template, dict[str, str]]:
    name, blanks = first_word(rest)
    template = templates.template(name)
    stray, *pairs = _ANSWER.split(blanks)
    if stray.strip():
        example = listed(f"{name}=…" for name in template.blanks) or "nothing more"
        raise Refused(f"I did not understand “{clipped(stray, 40)}”. This template takes {example}.")
    given = zip(pairs[::2], pairs[1::2], strict=True)
    return template, {key.lower(): value.strip(' \n,"“”') for key, value in given}


def appointee(said: Said) -> Person | None:
    """With several people mentioned, it would be a guess which of them a rule appoints."""
    return said.mentions[0] if len(said.mentions) == 1 and said.mentions[0].id else None


async def submitted(games: Games, click: Clicked, data: Data) -> Change:
    kind: Kind = one_of(data["kind"], Kind)
    old = None if kind == "enact" else (await games.game(click)).rulebook.find(data["rule"])
    mechanics = mechanics_in(data, old) if kind in ("enact", "amend") else None
    names = await games.member(click) if data["person"] else None
    return Change(
        kind, old.number if old else 0, data["text"], data["mutability"] != "immutable", mechanics, names
    )


def mechanics_in(data: Mapping[str, str], old: Rule | None) -> str | None:
    if data["fate"] == "keep":
        typed = data["mechanics"]
        return typed if old and {plain_typing(typed), tidied(typed)}.isdisjoint({"", old.mechanics}) else None
    return "" if data["fate"] == "drop" else data["mechanics"]


async def change_form(asked: Opening, about: dict[str, str | int]) -> Card:
    """With a `purpose` in `about`, the rules as they stand are no guide to what may be chosen."""
    game, kind, plain = asked.game, asked.data.get("kind", ""), "purpose" not in about
    no_room = views.lack_of_room(game) if plain else ""
    if kind not in views.CHANGES:
        mutable_only = not views.may_enact_immutable(game) and about.get("purpose") != "enter"
        return forms.new_rule_form(about, views.possible_changes(game), no_room, mutable_only=mutable_only)
    if "rule" not in asked.data:
        return forms.pick_rule_form(about, kind, views.rules_to(game, kind, of_any_kind=not plain), no_room)
    rule = game.rulebook.find(asked.data["rule"])
    members = await asked.games.members(asked.incoming) if mechanics_of(rule).appoints else []
    about = about | {"shown": rule.stamp}
    return forms.amendment_form(about, rule_with_reading(game, rule), rule.mechanics, members)
