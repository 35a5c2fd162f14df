"""The record as a Markdown document, whose rulebook imports to the same rules."""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from functools import lru_cache, partial
from itertools import chain
from string import ascii_uppercase

from bot.documents.rulesets.rulebook_markdown import Written, code, escaped, write
from bot.documents.rulesets.state_of_play import StateOfPlay
from bot.web.record.tables import Row, rows_of
from engine.andys.export import Andys
from engine.export import Export
from engine.nomic.model.starting import CLASSIC, ruleset
from engine.nomic.views.export import Nomic
from engine.nomic.views.world_export import Place, World, in_view


def to_markdown(record: Export) -> Iterator[str]:
    rows = partial(rows_of, record)
    blocks = chain(
        _nomic(record.nomic, rows) if record.nomic else (),
        _andys(record.andys, rows) if record.andys else (),
        _table("# Rolls", rows("rolls")),
    )
    for index, block in enumerate(blocks):
        yield ("\n" if isinstance(block, _Line) else "\n\n" if index else "") + block
    yield "\n"


class _Line(str):
    """It goes on the block before it."""


def _nomic(game: Nomic, rows: Callable[[str], Iterator[Row]]) -> Iterator[str]:
    yield f"# Nomic, game {game.number}"
    yield escaped(game.headline())
    yield from _table("## Roster", rows("roster"))
    rules = [*game.rulebook(), *game.rulebook(in_force=False)]
    written = (
        Written(r.number, r.mutable, r.text, r.mechanics, r.in_force, game.caveat(r.number)) for r in rules
    )
    yield write(written, _amended(game), _play(game)).rstrip("\n")
    if game.world:
        yield from _world(game.world)
    if game.proposals:
        yield "## Proposals"
    for proposal in game.proposals:
        yield f"### {proposal.id}: {escaped(proposal.title)}"
        proposer = game.name(proposal.proposer)
        when = "on turn" if game.period == "Turn" else "in round"
        outcome = f"{proposal.outcome}. {game.sequel(proposal)}".strip()
        yield escaped(f"Proposed by {proposer} {when} {proposal.turn}: {outcome}")
        if proposal.wording:
            yield f"> {_cell(proposal.wording)}"
        if proposal.mechanics:
            yield code(proposal.mechanics)
        if proposal.ballots:
            ballots = (
                f"- {escaped(game.name(b.player))}: {escaped(game.side(b))} {b.weight}"
                for b in proposal.ballots
            )
            yield "\n".join(ballots)
    yield from _table("## Rulings", rows("rulings"))
    yield from _table("## Change log", rows("log"))


def _world(world: World) -> Iterator[str]:
    yield "## The world"
    for drawn in world.maps:
        heading = f"### Map of the {escaped(drawn.name.lower())}"
        rows: list[Row] = [
            {"row": number} | dict(zip(ascii_uppercase, map(_on, row), strict=False))
            for number, row in enumerate(drawn.rows, 1)
        ]
        beside: list[list[str]] = [[] for _ in drawn.places]
        for one, other in drawn.paths:
            beside[one].append(drawn.places[other].name)
            beside[other].append(drawn.places[one].name)
        for place, others in zip(drawn.places, beside, strict=True):
            rows.append({"place": place.name, "paths to": ", ".join(others), "held by": _on(place)})
        yield from _table(heading, iter(rows))
    for section in world.sections:
        yield f"### {escaped(section.heading)}"
        yield "\n".join(f"- {_cell(name)}: {_cell(' · '.join(facts))}" for name, *facts in section.entries)


def _on(place: Place | None) -> str:
    return " ".join([place.owner, *(f"● {name}" for name in place.visitors)]).strip() if place else "×"


def _play(game: Nomic) -> StateOfPlay:
    seats = [player.id for player in game.players]
    reordered = all(game.queue != seats[first:] + seats[:first] for first in range(len(seats) + 1))
    officers = {"admin": game.admin, "scribe": game.scribe, "deputy": game.deputy}
    choices = {
        "timezone": "" if game.zone == "UTC" else game.zone,
        "reminders": game.reminders,
        "declare": "always" if game.standing_declaration else "",
    }
    return StateOfPlay(
        used=tuple(game.used_numbers),
        fallbacks=game.fallbacks,
        turn=game.turn if game.current else 0,
        current=game.name(game.current),
        order=tuple(map(game.name, game.queue)) if reordered or not game.current else (),
        shared=in_view(game.values),
        labels={p.name: {word: label for word, label in p.labels.items() if label} for p in game.players},
        officers={office: game.name(person) for office, person in officers.items() if person},
        choices={name: value for name, value in choices.items() if value},
        under_way=tuple(game.under_way),
        ruleset="" if game.ruleset == CLASSIC else game.ruleset,
        began_as=() if game.ruleset == CLASSIC else (*_began_as(game).items(),),
    )


def _began_as(game: Nomic) -> dict[int, int]:
    """An import knows the other starting rules by their wording, and classic ones by their numbers."""
    starting = {rule.text: rule.number for rule in ruleset(game.ruleset).rules}
    return {
        history[-1].place[0]: starting[history[0].text]
        for history in game.histories()
        if history[0].text in starting and not history[0].turn and history[-1].text != history[0].text
    }


def _amended(game: Nomic) -> list[int]:
    """A correction keeps a rule's number and letter, and does not make it newer."""
    made = (
        next(version for version in history if version.number == history[-1].number)
        for history in game.histories()
        if history[-1].in_force
    )
    in_order = sorted(made, key=lambda version: (version.turn, datetime.fromisoformat(version.at)))
    return [version.place[0] for version in in_order if version.turn]


def _andys(game: Andys, rows: Callable[[str], Iterator[Row]]) -> Iterator[str]:
    yield f"# Andy's Dice, table {game.number}"
    if game.topic:
        yield _cell(game.topic)
    yield escaped(game.headline())
    if game.parameters:
        yield "## Parameters"
        yield "\n".join(f"- {_cell(parameter)}" for parameter in game.parameters)
    yield from _table("## Seats", rows("seats"))
    yield from _table("## Rounds", rows("rounds"))


def _table(heading: str, rows: Iterator[Row]) -> Iterator[str]:
    if first := next(rows, None):
        yield heading
        yield _line(column.capitalize() for column in first)
        yield _Line("|" + " --- |" * len(first))
        yield from (_Line(_line(row.values())) for row in chain([first], rows))


def _line(cells: Iterable[str | int]) -> str:
    return f"| {' | '.join(map(_cell, cells))} |"


@lru_cache(maxsize=256)  # most cells of a log repeat
def _cell(value: str | int) -> str:
    return "<br>".join(map(escaped, value.split("\n"))) if isinstance(value, str) else str(value)
