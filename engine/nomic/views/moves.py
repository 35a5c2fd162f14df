"""The moves to offer as buttons. They come from the same checks that `decide` runs."""

from datetime import datetime

from msgspec import Struct

from engine.basics import Refused
from engine.dice import ChainDice
from engine.nomic.interpreter.language import begin, law_of
from engine.nomic.interpreter.move import Move
from engine.nomic.mechanics.english.paragraphs import read_aloud
from engine.nomic.mechanics.evaluation import Fault
from engine.nomic.mechanics.structure import Action, Mechanics
from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Rule
from engine.nomic.model.state import Game
from engine.nomic.play import actions, permissions

ON_A_PROPOSAL = (c.Edit, c.AddPart, c.DropPart, c.Withdraw, c.OpenVote, c.CastVote, c.Declare)
_NO_DICE = ChainDice(b"", "")  # asking what is possible rolls nothing


class ActionView(Struct, frozen=True):
    name: str
    label: str
    rule: str
    instead_of: str
    inputs: tuple[str, ...]
    repeatable: bool  # nothing in its rule would refuse a double tap
    timed: bool  # it is for certain phases of a turn


class ActionForm(Struct, frozen=True):
    action: ActionView
    reading: list[str]
    targets: dict[str, str]
    bounds: tuple[int, int] | None
    choices: tuple[str, ...]


class Moves(Struct, frozen=True):
    """What the viewer can do now or, with no viewer, what anyone can."""

    game: str
    turn: int
    commands: frozenset[type[c.Command]]
    actions: tuple[ActionView, ...] = ()
    revision: int = 0
    number: int = 0  # of the game
    barred: tuple[tuple[ActionView, str], ...] = ()  # actions whose terms are not met, and how

    def __contains__(self, command: type[c.Command]) -> bool:
        return command in self.commands


def moves(
    game: Game, viewer: str, *asked: type[c.Command], now: datetime | None = None, proposal: str = ""
) -> Moves:
    """Rules' actions are included only if `c.Act` is asked about."""
    if not asked:
        return Moves(game.id, game.turn.number, frozenset(), number=game.number)
    everyone = [game.roller, *game.players, *(person.id for person in game.officers.values())]
    people = [viewer] if viewer else everyone
    allowed = (kind for kind in asked if any(permissions.may(game, kind, who, proposal) for who in people))
    commands = frozenset(allowed)
    granted = law_of(game).actions.values() if c.Act in commands else ()
    probe = begin(game, _NO_DICE, now or game.reminder_clock.last)  # one step budget bounds the whole card
    offered, barred = [], []
    for rule, action in granted:
        view, bars = _action_view(action, rule.label), []
        for who in dict.fromkeys(people):
            if not (bar := _bar(probe, rule, action, who)):
                offered.append(view)
                break
            bars += [bar] if isinstance(bar, actions.TermsNotMet) else []
        else:
            barred += [(view, bar.refusal.reason if viewer else bar.for_anyone) for bar in bars[:1]]
    turn = game.turn.number
    return Moves(game.id, turn, commands, tuple(offered), game.revision, game.number, tuple(barred))


def action_form(game: Game, name: str, viewer: str, now: datetime) -> ActionForm:
    rule, action = actions.find(game, name)
    try:
        scope = actions.available(begin(game, _NO_DICE, now), rule, action, viewer)
        targets = {key: game.name(key) for key in actions.targets(scope, action)} if action.target else {}
        bounds = actions.bounds(scope, action) if action.amount else None
    except Fault as fault:
        raise Refused(f"this rule fails: {fault}.", rule.label) from fault
    if action.target and not targets:
        raise Refused("there is nobody you can choose for this.", rule.label)
    reading = read_aloud(Mechanics(actions={name: action}), scope.move.vocabulary)
    return ActionForm(_action_view(action, rule.label), reading, targets, bounds, action.choices)


def _action_view(action: Action, rule: str) -> ActionView:
    single = action.instead_of or action.cooldown or (action.limit and action.limit[0] == 1)
    traits = not single, bool(action.during)
    return ActionView(action.name, action.label, rule, action.instead_of, action.inputs, *traits)


def _bar(probe: Move, rule: Rule, action: Action, who: str) -> Refused | None:
    try:
        actions.available(probe, rule, action, who)
    except Refused as refused:
        return refused
    except Fault:
        return None  # using it is what reports the fault to the Judge
    return None
