"""The effects of one step in English, and the phrases that they share."""

from typing import NamedTuple

from engine.dice import Spec
from engine.nomic.mechanics.english.nouns import amount_of, is_plural, noun
from engine.nomic.mechanics.english.phrases import Speaker
from engine.nomic.mechanics.expressions import Expression, path
from engine.nomic.mechanics.structure import Party, Step, Throw
from engine.nomic.mechanics.syntax import Term
from engine.nomic.mechanics.values import Name
from engine.nomic.mechanics.vocabulary import Reach


class Clause(NamedTuple):
    """A clause, cut so that a subject which does several things need be named only once."""

    subject: str
    does: str
    position: int = 0  # where it is said, if not at its effect's own position


def clauses_of(step: Step, speaker: Speaker) -> list[Clause]:
    several = isinstance(step.roll, Throw) and step.roll.count.tree.number != 1
    rolled = f"{'are' if several else 'is'} rolled{' in secret' * step.secretly}"
    said = [Clause(_dice(step.roll, speaker), rolled)] if step.roll else []
    for name, expression in step.let.items():
        said.append(Clause(f"“{noun(name)}”", f"is worked out as {speaker.thing(expression.tree)}"))
    for effect in step.effects:
        for clause in effect.in_words(step, speaker):
            said.append(clause._replace(position=clause.position or effect.position))
        if _reads_what_it_changed(step) and effect is step.by_reach[Reach.VALUES][-1]:
            said[-1] = said[-1]._replace(does=f"{said[-1].does} (going by the values before these changes)")
    return sorted(said, key=lambda clause: clause.position)


def _dice(dice: Spec | Throw, speaker: Speaker) -> str:
    if isinstance(dice, Spec):
        return str(dice)
    count, sides = (speaker.part(each.tree) for each in (dice.count, dice.sides))
    if dice.count.tree.number == 1:
        return f"a d{sides}" if dice.sides.tree.number else f"a die with as many sides as {sides}"
    many = f"{count} dice" if dice.count.tree.number else f"as many dice as {count}"
    return f"{many}, each with {f'{sides} sides' if dice.sides.tree.number else f'as many sides as {sides}'},"


def amount(name: Name, term: Term, speaker: Speaker, subject: str) -> str:
    """So much of a counter, in a clause about `subject`."""
    if name.personal and name.word in speaker.counters:
        return f"{speaker.part(term)} of {speaker.names[name.word]}"
    if term.number is not None:
        return amount_of(term.number, name.word)
    rate, counted = 1, term
    if term.op == "*" and (numbers := [part.number for part in term.parts if part.number is not None]):
        rate, counted = numbers[0], term.parts[term.parts[0].number is not None]
    own = counted.op == "." and speaker.thing(counted.parts[0]) == subject
    if own and rate > 0 and is_plural(counted.word) and speaker.is_held(counted):
        each = amount_of(1, counted.word).removeprefix("1 ")
        return f"{amount_of(rate, name.word)} for each {each} they have"
    if (
        rate > 0
        and counted.op == "count"
        and speaker.kind_in(things := counted.parts[0])
        and things.op != "filter"
    ):
        each = speaker.each(things)
        if speaker.names.get("player") == subject and each.endswith(owned := f" owned by {subject}"):
            each = f"{each.removesuffix(owned)} they own"
        return f"{amount_of(rate, name.word)} for {each}"
    if term.path == "amount":
        return f"the chosen amount of {noun(name.word)}"
    return f"{noun(name.word)} equal to {speaker.whole(term)}"


def party(named: Party, speaker: Speaker) -> str:
    if isinstance(named, Name):
        return f"the game's {noun(named.word)}"
    return speaker.each(named.tree) if named else speaker.names["player"]


def whose(name: Name, step: Step, speaker: Speaker) -> str:
    if name.of_a_thing:
        return speaker.each(path(name.owner).tree)
    return "the game" if name.shared else party(step.to, speaker)


def holding(name: Name, step: Step, speaker: Speaker) -> str:
    """A value that the step is aimed at, with whose it is."""
    who, what = whose(name, step, speaker), speaker.possession(name)
    what = (
        f"amount of {speaker.names[name.word]}" if name.personal and name.word in speaker.counters else what
    )
    return f"the {what} of {who}" if who.startswith(("each ", "(")) else f"{who}'s {what}"


def _reads_what_it_changed(step: Step) -> bool:
    """Whether a reader, taking the changes in order, would use a new value where the bot uses the old."""
    changed: set[str] = set()
    for name, value in (change for effect in step.effects for change in effect.changes().items()):
        if isinstance(value, Expression) and value.fields & changed:
            return True
        changed.add(name.word)
    return False
