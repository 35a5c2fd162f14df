"""What a rule change would do to the rulebook, and whether the rules allow it (102, 109, 111, 208)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine.basics import Refused
from engine.nomic.interpreter.effects.standing import Win
from engine.nomic.interpreter.effects.votes import Outcome
from engine.nomic.interpreter.language import law_from, law_of, mechanics_of, read, vocabulary_of
from engine.nomic.interpreter.provision import lacking
from engine.nomic.mechanics import limits
from engine.nomic.mechanics.checker import check_names
from engine.nomic.mechanics.settings import SETTINGS, Settings, blocks_adoption
from engine.nomic.mechanics.structure import Mechanics, Step
from engine.nomic.mechanics.tidying import tidied
from engine.nomic.mechanics.vocabulary import LANGUAGE
from engine.nomic.model.drift import doubted, drift_of
from engine.nomic.model.events import RuleChanged
from engine.nomic.model.numbering import next_letter
from engine.nomic.model.precedence import Law
from engine.nomic.model.rulebook import Change, Rule
from engine.nomic.model.state import MOST_PLAYERS, NEVER, Game
from engine.nomic.model.stored import Part, Proposal
from engine.nomic.replay.evolve import evolve
from engine.words import count

_APPOINTMENT = "appoints: scribe"


class Staged(NamedTuple):
    """One part of a proposal, as it would find the game once the parts before it were in effect."""

    game: Game
    change: Change
    number: int | None  # the new one that it takes
    old: Rule | None
    new: Rule


def staged(game: Game, parts: Sequence[Part], *, numbered: bool = False) -> Iterator[Staged]:
    """`numbered` once the vote has opened. Until then, each takes the number that it would take now."""
    numbering, touched = law_of(game).settings.numbering, set()
    for place, part in enumerate(parts, 1):
        change = part.change
        if change.kind != "enact" and change.target in touched:
            change = replace(change, target=game.rulebook.successor(change.target).number)
        number = part.number if numbered else _next_number(game, change, numbering)
        old, new = changed_rule(game, change, change.target if number is None else number)
        yield Staged(game, change, number, old, new)
        if place < len(parts):
            assert change.kind != "motion"
            touched.add(part.change.target)
            game = evolve(game, RuleChanged(change.kind, new, old, NEVER))
            game = replace(game, rulebook=game.rulebook.using(number))


def stages_of(game: Game, proposal: Proposal) -> list[Staged]:
    return [*staged(game, proposal.parts, numbered=bool(proposal.vote))]


def game_after(game: Game, proposal: Proposal) -> Game:
    """With a draft's parts in effect."""
    *_, last = staged(game, [*proposal.parts, Part(Change("enact"))])
    return last.game


def _next_number(game: Game, change: Change, numbering: str) -> int | None:
    numbers = game.rulebook.numbers
    if numbering == "proposals":
        return numbers.next_proposal
    if change.kind == "transmute":
        return numbers.next(not game.rulebook[change.target].mutable)
    return numbers.next(change.mutable) if change.kind == "enact" else None


def changed_rule(game: Game, change: Change, number: int | None = None) -> tuple[Rule | None, Rule]:
    """The rule before and after. With no `number`, it takes the one that a vote opened now would give it."""
    book = game.rulebook
    modified = book.edition + 1
    if number is None:
        number = _next_number(game, change, law_of(game).settings.numbering)
    number = change.target if number is None else number
    if change.kind == "enact":
        return None, with_mechanics(Rule(number, change.text, change.mutable, modified=modified), change)
    old = book[change.target]
    if change.kind == "repeal":
        return old, replace(old, in_force=False)
    if change.kind == "transmute":
        return old, replace(old, number=number, letter="", mutable=not old.mutable, modified=modified)
    new = replace(old, letter=next_letter(old.letter), modified=modified, in_force=True)
    if number != old.number:
        new = replace(new, number=number, letter="", formerly=(*old.formerly, old.number))
    new = reworded(new, change.text or old.text)
    if change.mechanics is not None and not _same(new, change):
        return old, with_mechanics(new, change)
    if change.names and new.mechanics == _APPOINTMENT:  # the pick is all that its mechanics do
        new = replace(new, written_for=new.text)
    return old, new


def _same(rule: Rule, change: Change) -> bool:
    """Mechanics that are typed out again unchanged are no sign that they match a new wording."""
    written_together = change.written_for and change.written_for == change.text  # by a template
    return (
        bool(rule.mechanics)
        and rule.mechanics == change.mechanics
        and not (rule.attached or written_together)
    )


def reworded(rule: Rule, text: str) -> Rule:
    """With other wording over the same mechanics, which remember what they were written for."""
    if text == rule.text or not rule.mechanics:
        return replace(rule, text=text)
    matched = doubted(rule).written_for if drift_of(rule) else rule.text
    return replace(rule, text=text, written_for=matched)


def with_mechanics(rule: Rule, change: Change) -> Rule:
    rule = replace(rule, mechanics=change.mechanics or "", language=change.language)
    rule = replace(rule, attached=False, written_for=change.written_for)
    # A starting rule's mechanics, given anew, are written for this wording and not for that rule's.
    given_anew = not change.written_for and (drift := drift_of(rule)) and not drift.clash
    return replace(rule, written_for=rule.text) if given_anew else rule


def as_proposed(typed: str, *stored: Rule | Change | None) -> tuple[str, int]:
    """Mechanics as they will be stored, and their language. Only new ones must meet today's limits."""
    source = tidied(typed)
    for holder in stored:
        if holder and holder.mechanics == source:
            return source, holder.language
    read(source)
    return source, LANGUAGE


def law_after(game: Game, old: Rule | None, new: Rule) -> Law:
    rules = [rule for rule in game.rulebook.rules if rule != old] + [new] * new.in_force
    law = law_from(tuple(sorted(rules, key=lambda rule: rule.number)), tuple(game.fallbacks.items()))
    return law.as_it_stands(game)


def check_change(game: Game, change: Change, *, departs: bool = False) -> None:
    """One that `departs` from the rules need only be something that the bot can do."""
    old, new = changed_rule(game, change)
    if old:
        _check_target(game, change, old)
    if not departs:
        _check_kinds(game, change, old, new)
    if new.mechanics and starts_running(old, new):
        check_mechanics(game, old, new, departs=departs)


def check_parts(stages: Sequence[Staged]) -> None:
    for place, stage in enumerate(stages, 1):
        try:
            check_change(stage.game, stage.change)
        except Refused as refused:
            if len(stages) == 1:
                raise
            raise Refused(f"In part {place}: {refused.refusal}") from refused


def is_overtaken(game: Game, part: Part) -> bool:
    """Whether its rule has been amended, reinstated or transmuted since this part was written."""
    now = part.before and game.rulebook[part.before.number]
    return bool(part.before and now and (now.modified != part.before.modified or now.moved_to is not None))


def _check_kinds(game: Game, change: Change, old: Rule | None, new: Rule) -> None:
    law = law_of(game)
    if old and not old.mutable and change.kind in ("amend", "repeal"):
        raise Refused(f"rule {old.label} is immutable. Transmute it first.", game.cite(102))
    if not (old or new.mutable or law.settings.enact_immutable):
        raise Refused(
            "a new rule is always mutable. Enact it, and then transmute it.", law.source("enact_immutable")
        )
    gained = (new.mutable and new.in_force) - bool(old and old.mutable and old.in_force)
    if gained > 0:
        check_cap(game)
    elif gained and law.settings.rule_floor:
        floor = min(law.settings.rule_floor, law_after(game, old, new).settings.rule_floor)
        if game.rulebook.count(mutable=True) <= floor:
            raise Refused(f"there must be at least {count(floor, 'mutable rule')}.", law.source("rule_floor"))


def check_cap(game: Game) -> None:
    """Refuses if there is no room for one more mutable rule (208)."""
    law = law_of(game)
    cap, rule = law.settings.rule_cap, law.rule_for("rule_cap")
    if cap is not None and game.rulebook.count(mutable=True) >= cap:
        why = f"there may be at most {cap} mutable rules. Repeal one, or make one immutable, first."
        why += " To raise the cap, say “template rule-cap”." if not rule or rule.mutable else ""
        raise Refused(why, law.source("rule_cap"))


def starts_running(old: Rule | None, new: Rule) -> bool:
    return new.in_force and not (old and old.in_force and old.mechanics == new.mechanics)


def check_mechanics(game: Game, old: Rule | None, new: Rule, *, departs: bool = False) -> None:
    mechanics, law = mechanics_of(new), law_of(game)
    if mechanics.unreadable:
        raise Refused(f"Its mechanics cannot be read, so it needs new ones: {mechanics.unreadable}.")
    vocabulary = vocabulary_of(game)
    for own in map(mechanics_of, filter(None, [old, new if new.language < LANGUAGE else None])):
        vocabulary = vocabulary.without(own.places, own.lets())
    check_names(mechanics, [theirs for rule, theirs in law.mechanics.items() if rule != old], vocabulary)
    check_room(game, law_after(game, old, new), law)
    check_protections(law, mechanics)
    for name, value in () if departs else mechanics.possible_settings():
        check_unsettled(game, name, value)


def check_unsettled(game: Game, name: str, value: object) -> None:
    """Some of the procedure is laid down in the words of an immutable rule, which has no mechanics."""
    usual = getattr(Settings(), name), getattr(law_of(game).settings, name)
    if value not in usual and (rule := game.settled_by(SETTINGS[name].settled_by)):
        what = SETTINGS[name].in_words(value).rstrip(".")
        raise Refused(
            f"it is immutable, and does not allow “{what}”. Transmute it first: “transmute {rule}”.", rule
        )


def check_protections(law: Law, mechanics: Mechanics) -> None:
    if (guard := law.protections.get("winning_by_points")) and mechanics.effects(Win):
        why = "the game is won by reaching a number of points, so no rule can name a winner."
        raise Refused(why, guard.label)
    if (guard := law.protections.get("adoption")) and (why := _obstruction(mechanics)):
        raise Refused(f"no rule may stop rules from being adopted, and {why} would.", guard.label)


def _obstruction(mechanics: Mechanics) -> str:
    if any(_always_rejects(trigger.body) for trigger in mechanics.triggers):
        return "rejecting every proposal"
    return blocks_adoption(mechanics.possible_settings())


def _always_rejects(step: Step) -> bool:
    return step.certain and (Outcome(adopts=False) in step.effects or any(map(_always_rejects, step.do)))


def _check_target(game: Game, change: Change, old: Rule) -> None:
    if old.moved_to is not None:
        raise Refused(game.rulebook.whereabouts(old), game.cite(106))
    if change.kind == "reinstate":
        if old.in_force:
            raise Refused(f"rule {old.label} is in force, so it cannot be reinstated.", game.cite(102))
    elif not old.in_force:
        raise Refused(f"rule {old.label} has been repealed. It can only be reinstated.", game.cite(102))


def check_room(game: Game, law: Law, before: Law) -> None:
    """A game that is already past a limit may stay there."""
    seats = law.seats.keys() - {player.seat for player in game.players.values()}
    firsts = sum(len(lacking(game, kind)) for kind in law.things.values())
    for what, used, had, most in (
        ("counters and labels", _values_in(law), _values_in(before), limits.VALUES_IN_A_GAME),
        ("kinds of thing", len(law.things), len(before.things), limits.KINDS_IN_A_GAME),
        ("things", len(game.world.things) + firsts if firsts else 0, 0, limits.THINGS_IN_A_GAME),
        ("actions", len(law.actions), len(before.actions), limits.ACTIONS_IN_A_GAME),
        ("people on its roster", len(game.players) + len(seats) if seats else 0, 0, MOST_PLAYERS),
    ):
        if used > max(most, had):
            raise Refused(f"A game can have at most {most:,} {what}, and this would make {used:,}.")


def _values_in(law: Law) -> int:
    return len(law.values) + len(law.of_things) + len(law.formulas)
