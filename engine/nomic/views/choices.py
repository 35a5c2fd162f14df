"""An action's form: what its player is asked next, with only the answers that would be accepted."""

from collections.abc import Mapping
from datetime import datetime
from itertools import takewhile

from msgspec import Struct

from engine.basics import Refused
from engine.nomic.interpreter import inputs
from engine.nomic.interpreter.choosing import legal_options
from engine.nomic.interpreter.scope import Hidden, Scope
from engine.nomic.interpreter.terms import explain_price, price_in_words, terms_of
from engine.nomic.mechanics.english.nouns import a, noun
from engine.nomic.mechanics.english.paragraphs import read_aloud
from engine.nomic.mechanics.evaluation import Fault
from engine.nomic.mechanics.inputs import Input
from engine.nomic.mechanics.structure import Action, Mechanics
from engine.nomic.model.state import Game
from engine.nomic.play import actions
from engine.nomic.views.moves import ActionView, action_view, probe_of
from engine.nomic.views.things import details
from engine.words import clipped

MOST_LISTED = 200
_QUESTIONS = {"target": "Who", "amount": "How many", "choice": "Which"}


class Question(Struct, frozen=True):
    name: str
    kind: str
    label: str
    options: dict[str, str] = {}  # none for a number, for text, or where there are too many to list
    bounds: tuple[int, int] | None = None
    hint: str = "Choose"  # while nothing is chosen


class ActionForm(Struct, frozen=True):
    action: ActionView
    reading: list[str]
    chosen: list[tuple[str, str]]  # at earlier steps
    questions: list[Question]
    is_last_step: bool
    price: str  # once it is known, if another rule has changed it or the game has a world
    is_sealed: bool
    in_a_world: bool


def action_form(
    game: Game, name: str, viewer: str, now: datetime, given: Mapping[str, str] | None = None
) -> ActionForm:
    """It may show the viewer's own secrets. An input that hangs on another is asked at a later step."""
    rule, action = actions.find(game, name)
    chosen, left = [], [*action.inputs]
    try:
        scope = actions.available(probe_of(game, now, viewer), rule, action, viewer)
        while left and given and given.get(left[0].name):
            asked = left.pop(0)
            answer = inputs.understood(scope, asked, given[asked.name])
            scope = inputs.with_answer(scope, asked, answer)
            chosen.append((_label(asked), inputs.shown(game, asked, answer, viewer)))
        unknown = {asked.name for asked in left}
        terms = terms_of(scope, action, unknown)
        now_asked = takewhile(lambda asked: asked is left[0] or not _needs(action, asked) & unknown, left)
        questions = [_question(scope, action, asked, unknown) for asked in now_asked]
    except Fault as fault:
        raise Refused(f"this rule fails: {fault}.", rule.label) from fault
    reading = read_aloud(Mechanics(actions={name: action}), scope.move.vocabulary, scope.move.law.usage)
    view, is_last = action_view(action, rule.label), len(questions) == len(left)
    in_a_world = scope.move.law.has_world
    is_priced = terms.is_whole and (terms.is_repriced or (in_a_world and terms.charges))
    price = explain_price(terms.charges, rule.label) if is_priced else ""
    return ActionForm(view, reading, chosen, questions, is_last, price, bool(action.queue), in_a_world)


def names_for(game: Game, asked: Input, viewer: str) -> list[str]:
    """What a typed answer might be, so that one of several words can be told from the next input."""
    keys = game.world.of_kind.get(asked.kind, ()) if asked.is_a_thing else asked.choices
    return [inputs.shown(game, asked, key, viewer) for key in keys]


def _needs(action: Action, asked: Input) -> set[str]:
    terms = (each.roots for each in (action.condition, *action.cost.values()) if each)
    earlier = {each.name for each in takewhile(lambda each: each is not asked, action.inputs)}
    together = {name for roots in terms if asked.name in roots for name in roots} & earlier
    return asked.needs | (together if asked.is_a_thing else set())


def _label(asked: Input) -> str:
    return _QUESTIONS.get(asked.name) or noun(asked.name).capitalize()


def _question(scope: Scope, action: Action, asked: Input, unknown: set[str]) -> Question:
    if asked.kind == "text":
        return Question(asked.name, asked.kind, _label(asked))
    if asked.kind == "number":
        try:
            return Question(asked.name, asked.kind, _label(asked), bounds=inputs.bounds(scope, asked))
        except Hidden:
            return Question(asked.name, asked.kind, _label(asked))
    legal = legal_options(scope, action, asked, unknown)
    if len(legal) > MOST_LISTED:
        return Question(asked.name, asked.kind, f"{_label(asked)}: its name or number")
    prices = {key: price_in_words(terms.charges) for key, terms in legal.items() if terms and terms.is_whole}
    prices = prices if len({*prices.values()}) > 1 else {}
    titles = {
        key: _title(scope, asked, key) + (f" · {prices[key]}" if key in prices else "") for key in legal
    }
    if asked.kind == "choice":  # sent by position, since a client may split a choice's value at its commas
        titles = {str(asked.choices.index(key)): title for key, title in titles.items()}
    return Question(asked.name, asked.kind, _label(asked), titles, hint=f"Choose {a(noun(asked.kind))}")


def _title(scope: Scope, asked: Input, key: str) -> str:
    game, viewer = scope.game, scope.people["player"]
    name = inputs.shown(game, asked, key, viewer)
    if asked.kind == "rule":
        return f"{name}. {clipped(' '.join(game.rulebook[int(key)].text.split()), 50)}"
    if not asked.is_a_thing:
        return name
    owner = game.world.things[key].owner
    facts = [f"{game.name(owner)}'s"] * (owner not in ("", viewer)) + details(game, key, viewer)
    return f"{name} ({clipped(', '.join(facts), 50)})" if facts else name
