"""What a rule declares about things, links, formulas and secrets, in English."""

from collections.abc import Iterator

from engine.nomic.mechanics.english.nouns import a, is_plural, is_state, marked, noun, quoted
from engine.nomic.mechanics.english.phrases import CONDITIONS, Speaker, qualifies
from engine.nomic.mechanics.structure import Mechanics
from engine.nomic.mechanics.things import First
from engine.nomic.mechanics.values import Counter, Declared, Link, Name
from engine.words import listed


def kinds(mechanics: Mechanics) -> Iterator[str]:
    for kind in (kind for kind in mechanics.things.values() if not kind.is_queue):
        said = [f"There are things called {noun(kind.plural)}, each with a name and at most one owner."]
        if kind.grid:
            beside = "on which each is next to those that share a side with it"
            said.append(f"They make a map, {kind.grid[0]} across and {kind.grid[1]} down, {beside}.")
        if kind.start:
            are = "are" if kind.start[1:] or kind.start[0].copies > 1 else "is"
            said.append(f"At first there {are} {listed(map(_first, kind.start))}, owned by nobody.")
        if kind.paths:
            said.append(
                f"Paths join {listed(f'{quoted(one)} to {quoted(other)}' for one, other in kind.paths)}."
            )
        yield " ".join(said)


def mark(name: Name, declared: Declared) -> str:
    can_be = f"can be {_marked_as(name.word)}"
    if name.shared:
        return f"The game {can_be}, and {'starts' if declared.start else 'does not start'} out that way."
    everybody, nobody = ("Everybody", "Nobody") if name.personal else ("Each", "None")
    holder = a(noun(name.owner)).capitalize()
    return f"{holder} {can_be}. {everybody if declared.start else nobody} starts out that way."


def declaration(mechanics: Mechanics, name: Name, declared: Declared) -> Iterator[str]:
    if name not in mechanics.places:  # what a sealed order holds goes without saying
        return
    holder, word = "The game" if name.shared else f"Each {noun(name.owner)}", noun(name.word)
    is_a_noun = not (is_plural(word) or is_state(word) or word in ("at", "in", "on", "to", "from", "by"))
    some = a(word) if is_a_noun else f"a value called “{word}”"
    if isinstance(declared, Link):
        which = "" if declared.to == name.word else f", which is {a(noun(declared.to))}"
        which = ", who is a player" if declared.to == "player" else which
        yield f"{holder} can have {some}{which}, and starts with none."
    elif isinstance(declared, Counter):
        yield f"{holder} has a count called “{word}”, which starts at {declared.start:,}."
    elif declared.choices:
        choices = listed(map(quoted, declared.choices), "or")
        yield f"{holder}'s {word} is {choices}, and starts as {quoted(declared.start)}."
    else:
        yield f"{holder} has {some}, which can be any words, and starts blank."


def formulas(mechanics: Mechanics, speaker: Speaker) -> Iterator[str]:
    for name, formula in mechanics.formulas.items():
        holder = "The game" if name.shared else a(noun(name.owner)).capitalize()
        if formula.tree.op in CONDITIONS:
            yield f"{holder} {qualifies(name.word)} exactly when {speaker.clause(formula.tree)}."
        else:
            yield f"{holder}'s “{noun(name.word)}” is always {speaker.thing(formula.tree)}."


def visibility(mechanics: Mechanics, speaker: Speaker) -> Iterator[str]:
    queues = {kind.name for kind in mechanics.things.values() if kind.is_queue}
    for name in sorted(name for name in mechanics.secrets if name.owner not in queues):
        seer = (
            "nobody sees it"
            if name.shared
            else "only they see it"
            if name.personal
            else "only its owner sees it"
        )
        yield f"{_whose(name, speaker)} is secret: {seer}."
    for name in sorted(mechanics.quiet):
        yield f"{_whose(name, speaker)} is left off the roster and the log."


def _marked_as(word: str) -> str:
    return f"marked as {word}" if marked(word) == word else marked(word)


def _whose(name: Name, speaker: Speaker) -> str:
    is_a_noun = not (is_plural(name.word) or is_state(name.word) or speaker.is_mark(name.word))
    what = noun(name.word) if is_a_noun else speaker.possession(name)
    return f"{'The game' if name.shared else a(noun(name.owner)).capitalize()}'s {what}"


def _first(first: First) -> str:
    values = ", ".join(f"{noun(word)} {value}" for word, value in first.values)
    return f"{f'{first.copies:,} × ' * (first.copies > 1)}{quoted(first.name)}{f' ({values})' * bool(values)}"
