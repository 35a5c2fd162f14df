"""Turns a template and its answers into a rule change for one game."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine.basics import Refused
from engine.dice.notation import parse_spec
from engine.nomic.authoring.blanks import Answer, answered, default_of, free_command, options_of
from engine.nomic.authoring.sources import document_of, source_of
from engine.nomic.authoring.templates import Template
from engine.nomic.interpreter.language import law_of, mechanics_of
from engine.nomic.mechanics.document import unknown
from engine.nomic.mechanics.english.nouns import a, amount_of, how_often, noun, plural_of
from engine.nomic.model.precedence import Matter
from engine.nomic.model.rulebook import Change, Rule
from engine.nomic.model.state import Game
from engine.nomic.play.amending import check_cap
from engine.nomic.play.drafts import checked_change

_BLANK = re.compile(r"<(\w+)(?::(\w+))?>")


class Draft(Struct, frozen=True):
    change: Change
    answers: dict[str, str]  # every blank's, as typed or by default


def draft(game: Game, template: Template, typed: Mapping[str, str]) -> Draft:
    """Raises `Refused` if an answer will not do, or if the rules in force do not allow the change."""
    for name in typed.keys() - template.blanks.keys():
        unknown("", "blank called", name, template.blanks)
    _check_choices(game, template)
    given = {name: typed.get(name, default_of(blank, game)) for name, blank in template.blanks.items()}
    answers: dict[str, Answer] = {}
    for name, blank in template.blanks.items():
        if blank.total_of:
            dice = parse_spec(answers[blank.total_of].value)
            blank = replace(blank, least=dice.least, most=dice.most)
        answers[name] = answered(blank, given[name], game)
    if "button" in answers:
        answers["command"] = Answer("", free_command(answers["button"].words, law_of(game).actions))
    prose = _BLANK.sub(lambda found: _spelt(answers, found[1], found[2]), template.prose)
    prose = prose[0].upper() + prose[1:]
    mechanics = _filled(template.mechanics, answers)
    if rule := _holder(game, template):
        old = document_of(rule.mechanics)
        if _only_steers(old, mechanics["settings"]):
            mechanics |= {"settings": old["settings"] | mechanics["settings"]}
        elif not (old.keys() == {"settings"} and old["settings"].keys() <= {*template.supersedes}):
            mechanics = old | mechanics | {"settings": old.get("settings", {}) | mechanics["settings"]}
            prose = _reworded(rule, template, prose)
        change = Change("amend", rule.number, prose, mechanics=source_of(_prevailing(game, rule, mechanics)))
        if change.mechanics and change.mechanics.strip() == rule.mechanics:  # it says anew what already holds
            change = replace(change, written_for=prose)
    else:
        change = Change("enact", text=prose, mechanics=source_of(_afresh(game, mechanics)))
    return Draft(checked_change(game, change), given)


def check_possible(game: Game, template: Template) -> None:
    """Refuses what no answers could make possible, before anyone is asked for them."""
    _check_choices(game, template)
    if not _holder(game, template):
        check_cap(game)


def _check_choices(game: Game, template: Template) -> None:
    for blank in template.blanks.values():
        if blank.asks_for_an_action and not options_of(blank, game):
            priced = " with a price" * (blank.kind == "priced_action")
            raise Refused(f"No mutable rule has an action{priced}, so there is nothing for this to change.")


def _only_steers(old: dict[str, Any], settings: Mapping[str, Any]) -> bool:
    """Whether all that a rule does besides its settings is to move one of these, as Suber's 203 does."""
    followed = {old.get("settings", {}).get(name) for name in settings}
    sections = old.keys() - {"quiet", "counters"}
    if sections != {"settings", "labels", "triggers"} or not old["labels"].keys() <= followed:
        return False
    quiet = old.get("quiet", [])
    if not {*old.get("counters", ())} <= {*([quiet] if isinstance(quiet, str) else quiet)}:
        return False  # a counter that players can see is more than the rule's own bookkeeping
    return all(any(label in str(trigger) for label in old["labels"]) for trigger in old["triggers"])


def _prevailing(game: Game, rule: Rule, mechanics: dict[str, Any]) -> dict[str, Any]:
    """Where being the newest rule is not enough, it says that it overrides its rivals."""
    law = law_of(game)
    rivals = {each for name in mechanics["settings"] for each in law.claims.get(Matter("setting", name), ())}
    if law.settings.precedence == "newest" or not (rivals := rivals - {rule}):
        return mechanics
    numbers = {*mechanics_of(rule).overrides, *(each.number for each in rivals)}
    return mechanics | {"overrides": [*map(str, sorted(numbers))]}


def _afresh(game: Game, mechanics: dict[str, Any]) -> dict[str, Any]:
    """The wording gives a starting value, so whatever a repealed rule left under that name must go."""
    declared = [*mechanics.get("counters", ()), *mechanics.get("labels", ())]
    if not (left := [word for word in declared if any(word in p.values for p in game.players.values())]):
        return mechanics
    reset = {"when": "took_effect", "for": "true", "among": "everyone", "reset": left}
    return mechanics | {"triggers": [reset, *mechanics.get("triggers", ())]}


def _spelt(answers: dict[str, Answer], name: str, unit: str | None) -> str:
    """`<stake:currency>` is so many of what another blank names, and `<stake:points>` so many points."""
    if not unit:
        return answers[name].words
    if unit == "one":
        return a(answers[name].words)
    if unit == "many":
        return noun(plural_of(answers[name].value))
    if unit == "times":
        return how_often(int(answers[name].value))
    return amount_of(int(answers[name].value), answers[unit].value if unit in answers else unit)


def _filled(part: Any, answers: dict[str, Answer]) -> Any:
    """Blanks are filled into the parsed mechanics, so nothing that a player types can change their shape."""
    if isinstance(part, list):
        return [_filled(item, answers) for item in part]
    if isinstance(part, dict):
        spliced = _filled(part["with"], answers) if "with" in part else {}
        return spliced | {_filled(k, answers): _filled(v, answers) for k, v in part.items() if k != "with"}

    def value(found: re.Match[str]) -> Any:
        return plural_of(answers[found[1]].value) if found[2] == "many" else answers[found[1]].value

    return value(whole) if (whole := _BLANK.fullmatch(part)) else _BLANK.sub(value, part)


def _holder(game: Game, template: Template) -> Rule | None:
    """The rule that now says what the template would change."""
    rules = [*filter(None, map(law_of(game).rule_for, template.mechanics.get("settings", ())))]
    rules += [rule for rule in game.rulebook.rules if template.rewrites and rule.origin == template.rewrites]
    if fixed := next((rule for rule in rules if not rule.mutable), None):
        why = f"rule {fixed.label} settles this, and is immutable. Transmute it first."
        raise Refused(why, game.cite(112))
    return rules[0] if rules else None


def _reworded(rule: Rule, template: Template, prose: str) -> str:
    """Replaces the sentence that the template speaks for, and keeps whatever else the rule says."""
    if template.rewrites and rule.origin == template.rewrites:
        return prose
    fixed = [re.escape(words) for words in _BLANK.split(template.prose.replace("> <", "><"))[::3] if words]
    mould = r"(?:(?!\.\s).){0,120}?".join(fixed)
    if found := re.search(mould, rule.text):
        return rule.text[: found.start()] + prose + rule.text[found.end() :]
    return f"{rule.text}\nWhatever is said above: {prose}"
