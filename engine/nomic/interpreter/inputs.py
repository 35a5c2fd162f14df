"""What may be chosen for each of an action's inputs, and what a player's answers stand for."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from engine.basics import Refused, checked_text
from engine.nomic.interpreter.pointers import CounterName, Group, PlayerId, ThingId, Things
from engine.nomic.interpreter.scope import Scope
from engine.nomic.mechanics import limits
from engine.nomic.mechanics.english.nouns import a, noun
from engine.nomic.mechanics.english.phrases import Speaker
from engine.nomic.mechanics.inputs import Input
from engine.nomic.mechanics.structure import Action
from engine.nomic.mechanics.things import NAME
from engine.nomic.mechanics.values import POINTS, Counter, Name, Value
from engine.nomic.model.state import Game
from engine.words import clipped, folded, listed, visible

_MOST_NAMED = 12


class TermsNotMet(Refused):
    """It is the moment for this action, but the player cannot pay for it or does not qualify."""

    def __init__(self, reason: str, rule: str, for_anyone: str = "") -> None:
        super().__init__(reason, rule)
        self.for_anyone = for_anyone or reason  # for a shared card, which speaks to nobody in particular


def bounds(scope: Scope, asked: Input) -> tuple[int, int]:
    assert asked.bounds
    least, most = map(scope.number, asked.bounds)
    if least > most:
        mine = "yours cannot be" if _is_secret(scope, asked) else f"yours can be at most {most:,}"
        raise TermsNotMet(f"the {noun(asked.name)} must be at least {least:,}, and {mine}.", scope.rule.label)
    return least, most


def options(scope: Scope, asked: Input) -> Sequence[str]:
    """All that pass the input's own condition, each as a form would send it."""
    game, law = scope.game, scope.move.law
    if asked.is_a_thing:
        things = Things(asked.kind, game.world.of_kind.get(asked.kind, ()))
        passing = scope.passing(things, asked.name, asked.condition)
        return passing.ids if isinstance(passing, Things) else [*map(str, passing)]
    counters = [name.word for name, kept in law.values.items() if name.personal and isinstance(kept, Counter)]
    everyone = [player.id for player in game.active]
    found = {
        "player": [key for key in everyone if asked.name != "target" or key != scope.people["player"]],
        "choice": asked.choices,
        "counter": asked.choices or [POINTS.word, *counters],
        "rule": [str(rule.number) for rule in game.rulebook.rules],
        "proposal": [proposal.id for proposal in game.undecided if not proposal.motion],
    }[asked.kind]
    return [key for key in found if with_answer(scope, asked, key).may_hold(asked.condition)]


def with_answer(scope: Scope, asked: Input, answer: Value) -> Scope:
    """For an answer that is known to be one of the options."""
    value: Any = answer
    if asked.kind == "rule":
        value = {"number": int(answer), "mutable": scope.game.rulebook[int(answer)].mutable}
    elif asked.kind == "proposal":
        scope, value = replace(scope, about=str(answer)), Group("proposal")
    elif asked.kind in ("player", "counter") or asked.is_a_thing:
        value = {"player": PlayerId, "counter": CounterName}.get(asked.kind, ThingId)(str(answer))
    return scope.having(asked.name, value)


def answered(scope: Scope, action: Action, typed: Mapping[str, Value]) -> tuple[Scope, dict[str, Value]]:
    """The scope with every input given, and each answer in its plainest form."""
    answers: dict[str, Value] = {}
    for asked in action.inputs:
        answers[asked.name] = understood(scope, asked, str(typed.get(asked.name, "")))
        scope = with_answer(scope, asked, answers[asked.name])
    return scope, answers


def understood(scope: Scope, asked: Input, typed: str) -> Value:
    if asked.kind not in ("number", "text"):
        return _thing(scope, asked, typed) if asked.is_a_thing else _option(scope, asked, typed)
    label = scope.rule.label
    answer: Value
    if asked.kind == "text":
        answer = checked_text(" ".join(typed.split()), f"the {noun(asked.name)}", limits.TEXT_LENGTH)
        checked_text(visible(answer), f"the {noun(asked.name)}", limits.TEXT_LENGTH)
    else:
        least, most = bounds(scope, asked)
        if not re.fullmatch(r"-?[0-9]{1,18}", typed) or not least <= (answer := int(typed)) <= most:
            span = "that the rule allows" if _is_secret(scope, asked) else f"from {least:,} to {most:,}"
            raise Refused(f"give a whole number {span}.", label)
    if asked.condition and not with_answer(scope, asked, answer).may_hold(asked.condition):
        speaker = Speaker.of(scope.move.vocabulary, scope.move.law.usage).asking([asked])
        raise Refused(f"that is allowed only if {speaker.clause(asked.condition.tree)}.", label)
    return answer


def shown(game: Game, asked: Input, answer: Value, viewer: str = "") -> str:
    """An answer as people read it. A thing's secret name is for its holder alone."""
    if asked.is_a_thing and game.sees(viewer, str(answer)) and (name := game.secrets.name_of(str(answer))):
        return name
    if asked.kind == "rule":
        return f"rule {rule.label if (rule := game.rulebook.get(int(answer))) else answer}"
    if asked.kind == "player" or asked.is_a_thing:
        return game.name(str(answer))
    return noun(str(answer)) if asked.kind == "counter" else str(answer)


def likeness(game: Game, key: str, viewer: str) -> object:
    """Equal for two things that this viewer could not tell apart."""
    thing, secrets = (
        game.world.things[key],
        game.secrets.values.get(key, {}) if game.sees(viewer, key) else {},
    )
    held = tuple(len(game.world.owned_by(key, kind)) for kind in game.world.owned)
    return thing.owner, tuple(sorted((thing.values | secrets).items())), held


def nothing_to_choose(scope: Scope, asked: Input) -> TermsNotMet:
    none = {"player": "nobody", "choice": "nothing"}.get(asked.kind, f"no {noun(asked.kind)} that")
    return TermsNotMet(f"there is {none} you can choose for this.", scope.rule.label)


def _is_secret(scope: Scope, asked: Input) -> bool:
    """A refusal may be posted where others can read it."""
    terms = (*(asked.bounds or ()), asked.condition)
    return scope.move.viewer is None and any(map(scope.move.law.secrecy.is_read_by, terms))


def _option(scope: Scope, asked: Input, typed: str) -> Value:
    allowed, game, label = options(scope, asked), scope.game, scope.rule.label
    wanted = typed.casefold().strip()
    wanted = re.sub(r"^(?:rule )?([0-9]+)[a-z]*$", r"\1", wanted) if asked.kind == "rule" else wanted
    if found := [key for key in allowed if wanted in (key.casefold(), noun(key).casefold())]:
        return int(found[0]) if asked.kind == "rule" else found[0]
    if not allowed:
        raise nothing_to_choose(scope, asked)
    if _is_secret(scope, asked):
        raise Refused("that is not one that you can choose. The button lists those that are.", label)
    raise Refused(
        f"choose {clipped(listed((shown(game, asked, key) for key in allowed), 'or'), 1_000)}.", label
    )


def _thing(scope: Scope, asked: Input, typed: str) -> str:
    game, who, label, kind = scope.game, scope.people["player"], scope.rule.label, noun(asked.kind)
    thing = game.world.things.get(f"#{typed.rpartition('#')[2].strip()}") if "#" in typed else None
    if (
        thing
        and thing.kind == asked.kind
        and typed.strip().casefold() in _spellings(game, asked, thing.id, who)
    ):
        if with_answer(scope, asked, thing.id).may_hold(asked.condition):
            return thing.id
        raise Refused(f"you cannot choose {thing.called} for this.", label)
    allowed, wanted = (
        options(scope, asked),
        re.sub(r"^(?:the|an?|my) ", "", " ".join(typed.casefold().split())),
    )
    names = {key: shown(game, asked, key, who) for key in allowed}
    found = [key for key, name in names.items() if name.casefold() in (wanted, typed.casefold())]
    found = found or [key for key, name in names.items() if folded(visible(name)) == folded(visible(wanted))]
    distinct = [*{likeness(game, key, who): key for key in reversed(found)}.values()]
    if len(distinct) == 1:
        return str(found[0])
    if distinct:
        choices = listed(
            (f"{key} ({game.pointed_at(game.world.things[key].owner)}'s)" for key in distinct[:_MOST_NAMED]),
            "or",
        )
        raise Refused(f"several are called that, so give the number of the one you mean: {choices}.", label)
    if not allowed:
        raise nothing_to_choose(scope, asked)
    # What was typed, and what was not, may be secrets.
    if Name(NAME, asked.kind) in scope.move.law.secrets or _is_secret(scope, asked):
        raise Refused(f"that is not {a(kind)} that you can choose. The button lists those that are.", label)
    some = [*dict.fromkeys(names.values())]
    raise Refused(
        f"choose {listed(some[:_MOST_NAMED] + ['another on the list'] * (len(some) > _MOST_NAMED), 'or')}.",
        label,
    )


def _spellings(game: Game, asked: Input, key: str, viewer: str) -> set[str]:
    return {
        key,
        *(f"{name} {key}".casefold() for name in (noun(asked.kind), shown(game, asked, key, viewer))),
    }
