"""The effects of one step in English."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.nomic.mechanics.expressions import Expression
from engine.nomic.mechanics.model import GAME, Step
from engine.nomic.mechanics.nouns import amount_of, is_plural, is_state, noun, possession, quoted
from engine.nomic.mechanics.phrases import Speaker
from engine.nomic.mechanics.syntax import Term

_WEIGHINGS = {"plus": "increased by", "times": "multiplied by"}
_OUTCOMES = {
    "adopt": "is adopted whatever the count (unless a rule rejects it)",
    "reject": "is rejected whatever the count (unless every ballot is a yes and a rule protects adoption)",
}
_STATUSES = {
    "active": "becomes an active player",
    "away": "is marked away",
    "inactive": "is put out of the game (unless no other player is active, or a change to a rule that puts "
    "players out is being debated or voted on)",
}
_REORDERINGS = {"reverse": "is reversed", "shuffle": "is shuffled"}


class Deed(NamedTuple):
    """A clause, cut so that a subject which does several things need be named only once."""

    subject: str
    does: str


def deeds(step: Step, speaker: Speaker) -> Iterator[Deed]:
    if step.roll:
        yield Deed(str(step.roll), "is rolled")
    for name, expression in step.let.items():
        yield Deed(f"“{noun(name)}”", f"is worked out as {speaker.thing(expression.tree)}")
    news = "".join(p if isinstance(p, str) else f"[{_blank(p.tree, speaker)}]" for p in step.announce)
    announcement = [Deed("the bot", f"announces {quoted(news)}")] * bool(step.announce)
    shows_values = any(not isinstance(p, str) and p.tree.word != "name" for p in step.announce)
    yield from announcement * shows_values  # which are those from before the step's own changes
    who = _party(step.to, speaker)
    changes = [*_additions(step, who, speaker), *_assignments(step, who, speaker)]
    changes += _transfers(step, who, speaker)
    if _reads_what_it_changed(step):
        changes[-1] = Deed(
            changes[-1].subject, f"{changes[-1].does} (going by the values before these changes)"
        )
    yield from changes
    if step.weight:
        how = (
            f"{verb} {speaker.part(step.weight[k].tree)}"
            for k, verb in _WEIGHINGS.items()
            if k in step.weight
        )
        yield Deed(
            who,
            f"has their weight in the open or next vote {' and then '.join(how)} (unless heads are counted)",
        )
    if step.status:
        yield Deed(who, _STATUSES[step.status])
    if step.order in _REORDERINGS:
        yield Deed("the turn order", _REORDERINGS[step.order])
    elif step.ranking:
        value = speaker.calling(player="each active player").part(step.ranking.tree)
        if (step.ranking.fields | {"everything"}) & _changed(step):
            value += " as it was before these changes"
        yield Deed("the turn order", f"is sorted by {value}, {step.order} first (equals keep their order)")
    elif step.order:
        yield Deed(who, f"goes to the {step.order} of the turn queue")
    yield from [Deed(who, "misses their next turn")] * step.skip_turn
    if step.outcome:
        yield Deed("the proposal", _OUTCOMES[step.outcome])
    yield from [Deed(who, "wins the game")] * step.win
    yield from [Deed("the turn", "ends with no points roll")] * step.end_turn
    yield from announcement * (not shows_values)
    yield from [Deed("this rule", "repeals itself")] * step.repeal


def amount(name: str, term: Term, speaker: Speaker, subject: str) -> str:
    """So much of a counter, in a clause about `subject`."""
    if term.number is not None:
        return amount_of(term.number, name)
    rate, counted = 1, term
    if term.op == "*" and (numbers := [part.number for part in term.parts if part.number is not None]):
        rate, counted = numbers[0], term.parts[term.parts[0].number is not None]
    own = counted.op == "." and speaker.thing(counted.parts[0]) == subject
    if own and rate > 0 and is_plural(counted.word) and counted.word != "proposals":
        return f"{amount_of(rate, name)} for each {amount_of(1, counted.word).removeprefix('1 ')} they have"
    if term.path == "amount":
        return f"the chosen amount of {noun(name)}"
    simple = term.op in ("+", "-", "*") and all(part.op in ("const", "name", ".") for part in term.parts)
    return f"{noun(name)} equal to {speaker.thing(term) if simple else speaker.part(term)}"


def _additions(step: Step, who: str, speaker: Speaker) -> Iterator[Deed]:
    for name, expression in step.add.items():
        term = size = expression.tree
        if term.op == "neg":
            size = term.parts[0]
        elif term.number and term.number < 0:
            size = Term("const", value=-term.number)
        if name.startswith(GAME) or is_state(name):
            yield Deed(_held(name, who), f"goes {'up' if size is term else 'down'} by {speaker.part(size)}")
        else:
            yield Deed(who, f"{'gains' if size is term else 'loses'} {amount(name, size, speaker, who)}")


def _assignments(step: Step, who: str, speaker: Speaker) -> Iterator[Deed]:
    for name, value in step.set.items():
        number = None if isinstance(value, str) else value.tree.number
        if is_state(name) and number in (0, 1) and not name.startswith(GAME):
            yield Deed(who, f"{'becomes' if number else 'is no longer'} {noun(name)}")
        else:
            yield Deed(
                _held(name, who),
                f"becomes {quoted(value) if isinstance(value, str) else speaker.part(value.tree)}",
            )
    for name in step.reset:
        if name == "everything":
            yield Deed(who, "starts afresh in every counter and label, keeping only points and votes")
        else:
            yield Deed(_held(name, who), "goes back to its starting value")


def _transfers(step: Step, who: str, speaker: Speaker) -> Iterator[Deed]:
    for name, expression in step.transfer.items():
        giver = _party(step.giver, speaker)
        has = "it holds" if isinstance(step.giver, str) else "they have"
        price = amount(name, expression.tree, speaker, giver)
        yield Deed(giver, f"pays {price} to {who} (or all {has}, if that is less)")


def _changed(step: Step) -> set[str]:
    return {name.removeprefix(GAME) for name in (*step.add, *step.set, *step.reset, *step.transfer)}


def _reads_what_it_changed(step: Step) -> bool:
    """Whether a reader, taking the changes in order, would use a new value where the bot uses the old."""
    changed: set[str] = set()
    resets = ((name, "") for name in step.reset)
    for name, value in (*step.add.items(), *step.set.items(), *resets, *step.transfer.items()):
        if isinstance(value, Expression) and value.fields & changed:
            return True
        changed.add(name.removeprefix(GAME))
    return False


def _held(name: str, who: str) -> str:
    if name.startswith(GAME):
        return f"the game's {possession(name)}"
    return (
        f"the {possession(name)} of {who}"
        if who.startswith(("each ", "("))
        else f"{who}'s {possession(name)}"
    )


def _party(party: Expression | str | None, speaker: Speaker) -> str:
    if isinstance(party, str):
        return f"the game's {noun(party)}"
    return speaker.each(party.tree) if party else speaker.names["player"]


def _blank(term: Term, speaker: Speaker) -> str:
    named = term.op == "." and term.word == "name" and term.path != "action.name"
    return speaker.thing(term.parts[0] if named else term).removeprefix("the ").removeprefix("that ")
