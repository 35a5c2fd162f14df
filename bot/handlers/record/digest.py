"""What the Scribe posts: the rulebook, or what has changed since the last digest."""

from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct

from cards.record import Passage
from engine.nomic.views.export import Nomic
from engine.words import clipped


class Bookmark(Struct, frozen=True):
    """How far the last digest went. It is stored, so a new field needs a default."""

    game: int = 0
    versions: dict[str, int] = {}  # how many each rule had, by its first number
    decided: frozenset[str] = frozenset()
    rulings: int = 0
    points: dict[str, int] = {}


def bookmark(game: Nomic) -> Bookmark:
    return Bookmark(
        game.number,
        {history[0].number: len(history) for history in game.histories()},
        frozenset(proposal.id for proposal in game.proposals if proposal.outcome != "open"),
        len(game.rulings),
        {player.id: player.points for player in game.players},
    )


def rulebook(game: Nomic) -> Iterator[Passage]:
    for mutable, rules in groupby(game.rulebook(), lambda rule: rule.mutable):
        yield Passage("Mutable rules" if mutable else "Immutable rules")
        for rule in rules:
            yield Passage(f"{rule.number}.", rule.text)
            yield from _caveat(game, rule.number)


def _caveat(game: Nomic, number: str) -> list[Passage]:
    return [Passage("⚠", caveat)] if (caveat := game.caveat(number)) else []


def digest(game: Nomic, last: Bookmark) -> Iterator[Passage]:
    since = "since the last digest"
    if last.game != game.number:
        last, since = Bookmark(), "since the game began"
    sections = {
        "Rule changes": [*_rule_changes(game, last)],
        "Proposals decided": [*_decisions(game, last)],
        "Rulings": [*_rulings(game, last)],
    }
    if not any(sections.values()):
        yield Passage("", f"No rule has changed and nothing has been decided {since}.")
    for name, passages in (sections | {"Scores": [*_scores(game, last)]}).items():
        if passages:
            yield from (Passage(name), *passages)


def _rule_changes(game: Nomic, last: Bookmark) -> Iterator[Passage]:
    for history in sorted(game.histories(), key=lambda history: history[-1].place):
        news = [v for v in history[last.versions.get(history[0].number, 0) :] if v.turn]
        yield from (Passage("", version.how) for version in news)
        if news and news[-1].in_force:
            yield Passage(f"{news[-1].number} now reads:", news[-1].text)
            yield from _caveat(game, news[-1].number)


def _decisions(game: Nomic, last: Bookmark) -> Iterator[Passage]:
    for proposal in game.proposals:
        if proposal.outcome != "open" and proposal.id not in last.decided:
            tally = f" {proposal.score}".rstrip() + (
                f", electing {game.name(proposal.elected)}" * bool(proposal.elected)
            )
            wording = f": “{clipped(proposal.wording, 120)}”" if proposal.wording else ""
            by = game.name(proposal.proposer)
            yield Passage(f"{proposal.id} {proposal.outcome}{tally}.", f"{proposal.title}, by {by}{wording}")


def _rulings(game: Nomic, last: Bookmark) -> Iterator[Passage]:
    for case in game.rulings[last.rulings :]:
        yield Passage(f"{game.name(case.raised_by)} asked:", case.question)
        yield Passage(f"{game.name(case.judge)} ruled:", case.ruling)


def _scores(game: Nomic, last: Bookmark) -> Iterator[Passage]:
    for player in sorted(game.players, key=lambda player: -player.points):
        gain = player.points - last.points.get(player.id, player.points)
        standing = f"{player.points}" + (f" ({gain:+})" if gain else "")
        yield Passage(player.name, standing if player.status == "active" else f"{standing}, {player.status}")
