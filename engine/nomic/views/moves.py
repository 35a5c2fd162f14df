"""The moves to offer as buttons. They come from the same checks that `decide` runs."""

from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from engine.basics import Refused
from engine.dice import ChainDice
from engine.nomic.interpreter.inputs import TermsNotMet
from engine.nomic.interpreter.language import begin, law_of
from engine.nomic.interpreter.move import Move
from engine.nomic.interpreter.scope import Scope
from engine.nomic.interpreter.terms import price_in_words, terms_of
from engine.nomic.mechanics.english.nouns import noun
from engine.nomic.mechanics.evaluation import Fault
from engine.nomic.mechanics.structure import Action
from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Rule
from engine.nomic.model.state import Game
from engine.nomic.play import actions, permissions
from engine.words import listed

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
    price: str = ""  # if other rules have changed it, with their numbers
    tag: str = ""


class Moves(Struct, frozen=True):
    """What the viewer can do now or, with no viewer, what anyone can."""

    game: str
    turn: int
    commands: frozenset[type[c.Command]]
    actions: tuple[ActionView, ...] = ()
    revision: int = 0
    number: int = 0  # of the game
    barred: tuple[tuple[ActionView, str], ...] = ()  # actions whose terms are not met, and how
    has_world: bool = False
    has_secrets: bool = False

    def __contains__(self, command: type[c.Command]) -> bool:
        return command in self.commands


def moves(
    game: Game,
    viewer: str,
    *asked: type[c.Command],
    now: datetime | None = None,
    proposal: str = "",
    every_bar: bool = False,
) -> Moves:
    """Rules' actions are included only if `c.Act` is asked about. `every_bar` is for a viewer's full list."""
    law = law_of(game)
    plain = Moves(
        game.id, game.turn.number, frozenset(), (), 0, game.number, (), law.has_world, law.secrecy.exists
    )
    if not asked:
        return plain
    everyone = [game.roller, *game.players, *(person.id for person in game.officers.values())]
    people = [viewer] if viewer else everyone
    allowed = (kind for kind in asked if any(permissions.may(game, kind, who, proposal) for who in people))
    commands = frozenset(allowed)
    granted = law.actions.values() if c.Act in commands else ()
    # One step budget bounds the whole card. It sees no secret, since even a viewer's own card may be posted.
    probe = probe_of(game, now or game.reminder_clock.last)
    offered, barred = [], []
    for rule, action in granted:
        able, bars = [], []
        for who in dict.fromkeys(people):
            if bar := _bar(probe, rule, action, who):
                bars += [bar] if every_bar or isinstance(bar, TermsNotMet) else []
                continue
            able.append(who)
            if not any(modifier.bears_on(action) for _, modifier in law.modifiers):
                break
        prices = {_price(probe, rule, action, who) for who in able} if law.modifiers else {""}
        view = action_view(action, rule.label, prices.pop() if len(prices) == 1 else "")
        if able:
            offered.append(view)
        elif bars:
            bar = bars[0]
            why = bar.for_anyone if isinstance(bar, TermsNotMet) and not viewer else bar.refusal.reason
            barred.append((replace(view, rule=bar.refusal.rule or rule.label), why))
    return replace(
        plain, commands=commands, actions=tuple(offered), revision=game.revision, barred=tuple(barred)
    )


def probe_of(game: Game, now: datetime, viewer: str = "") -> Move:
    """A move that is never stored, in which rules can read no secret but the viewer's."""
    return begin(game, _NO_DICE, now, viewer=viewer)


def action_view(action: Action, rule: str, price: str = "") -> ActionView:
    single = action.instead_of or action.cooldown or (action.limit and action.limit[0] == 1)
    asked, tag = tuple(each.name for each in action.inputs), noun(next(iter(action.tags), ""))
    traits = not single, bool(action.during), price, tag
    return ActionView(action.name, action.label, rule, action.instead_of, asked, *traits)


def _price(probe: Move, rule: Rule, action: Action, who: str) -> str:
    """Only where another rule has changed it."""
    try:
        terms = terms_of(Scope(probe, rule, {"player": who, "actor": who}), action, action.asked)
    except (Refused, Fault):
        return ""
    by = listed(dict.fromkeys(change.rule.label for charge in terms.charges for change in charge.changes))
    return f"{price_in_words(terms.charges)}, by {by}" if by and terms.is_whole else ""


def _bar(probe: Move, rule: Rule, action: Action, who: str) -> Refused | None:
    try:
        actions.available(probe, rule, action, who)
    except Refused as refused:
        return refused
    except Fault:
        return None  # using it is what reports the fault to the Judge
    return None
