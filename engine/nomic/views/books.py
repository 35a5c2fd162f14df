"""The rulebook, the Player Roster and the change log (107)."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from engine.nomic.interpreter.language import law_of, mechanics_of, reading
from engine.nomic.interpreter.roster import judge_of
from engine.nomic.mechanics.english.nouns import is_state as is_state
from engine.nomic.mechanics.english.nouns import noun
from engine.nomic.mechanics.settings import setting_in_words
from engine.nomic.mechanics.values import Name, Value
from engine.nomic.model import commands as c
from engine.nomic.model.drift import drift_of
from engine.nomic.model.rulebook import Rule
from engine.nomic.model.state import Game, Player
from engine.nomic.replay.history import LOG_PAGE, Entry, History
from engine.nomic.replay.narration import moment
from engine.nomic.views.drift import DriftView, caveat, drift_view
from engine.nomic.views.moves import Moves, moves
from engine.nomic.views.things import values_of
from engine.words import count

_ENTRIES_A_PAGE = 25
MOST_VERSIONS = 30  # of a rule, on its card
_BUILT_IN = (102, 103, 104, 105, 106, 107, 108, 110, 112, 113)  # the kernel's own, which need no mechanics


class Standing(Struct, frozen=True):
    id: str
    name: str
    status: str
    has_turn: bool
    points: int
    pool: int | None  # for this turn's vote: those in hand, and those cast or bought
    votes: int
    values: dict[str, Value]


class RosterView(Struct, frozen=True):
    standings: list[Standing]  # in turn order
    officers: list[tuple[str, str]]
    values: dict[str, Value]
    goal: str


class RuleView(Struct, frozen=True):
    label: str
    number: int
    text: str
    mutable: bool
    in_force: bool
    standing: str  # who enforces it, or why nobody does
    caveat: str = ""  # why the wording may not be what the bot does
    reading: list[str] = []  # what it does, in the rulebook, wherever that may be so


class RuleDetail(Struct, frozen=True):
    rule: RuleView
    reading: list[str]
    mechanics: str
    conflicts: list[str]
    history: list[tuple[str, str]]  # newest first: what happened, and the wording if that changed
    drift: DriftView | None
    moves: Moves


class LogView(Struct, frozen=True):
    entries: list[tuple[Entry, str]]  # newest first, each with its time
    kind: str
    page: int
    pages: int
    period: str  # what the entries' `turn` counts


def standings(game: Game, order: Iterable[str]) -> list[Standing]:
    law, turn, proposal = law_of(game), game.turn, game.bound
    # A value that no rule ever kept came with an imported roster, and is the Scribe's to keep.
    retired = game.rulebook.retired.values()
    dormant = {name for rule in retired for name in mechanics_of(rule).values} if game.imported else None

    def standing(player: Player) -> Standing:
        status = "misses a turn" if player.misses_turn and player.status == "active" else player.status
        ballot = proposal.vote.ballots.get(player.id) if proposal and proposal.vote else None
        pool = player.votes + (ballot.votes + ballot.bought if ballot else 0)
        names = map(Name, player.values)
        unruled = (n for n in names if n not in law.values and dormant is not None and n not in dormant)
        kept = values_of(game, player.id) | {name.word: player.values[name.word] for name in unruled}
        values = {word: kept[word] for word in player.values if word in kept}
        votes = pool if player.pool.turn == turn.number and turn.number else None, player.votes
        has_turn = player.id == turn.player and game.playing
        return Standing(player.id, player.name, status, has_turn, player.points, *votes, values)

    return [standing(game.players[key]) for key in order]


def roster_view(game: Game) -> RosterView:
    law = law_of(game)
    officers = [("Admin", game.admin.name), ("Scribe", game.scribe.name)]
    officers += [("Deputy Scribe", person.name) for person in game.scribes[1:]]
    officers += [("Judge", judge_of(game, law).name)] * (law.settings.judge == "elected")
    goal = setting_in_words("win_points", law.settings.win_points)
    cited = f"{goal} ({law.source('win_points') or 'fallback'})"
    return RosterView(standings(game, game.order), officers, values_of(game, ""), cited)


def is_enforced(rule: Rule) -> bool:
    return bool(rule.mechanics and not mechanics_of(rule).unreadable) or rule.origin in _BUILT_IN


def rule_view(rule: Rule) -> RuleView:
    if rule.moved_to is not None:
        standing = f"{'changed' if rule.renumbered else 'transmuted'}, and now rule {rule.moved_to}"
    elif not rule.in_force:
        standing = "repealed"
    elif mechanics_of(rule).unreadable:
        standing = "disabled, because the bot cannot read its mechanics"
    elif is_enforced(rule) and not rule.mechanics:
        standing = "enforced by the bot itself"
    else:
        standing = f"enforced by the {'bot' if rule.mechanics else 'players'}"
        standing += ", with mechanics attached by the Scribe" if rule.attached else ""
    if (doubt := caveat(rule) * rule.in_force) and drift_of(rule):
        standing = "the bot's mechanics may differ from this wording"
    return RuleView(rule.label, rule.number, rule.text, rule.mutable, rule.in_force, standing, doubt)


def rule_with_reading(game: Game, rule: Rule) -> RuleView:
    return replace(rule_view(rule), reading=reading(game, rule))


def rulebook_view(game: Game) -> list[RuleView]:
    rules = sorted(game.rulebook.rules, key=lambda rule: rule.mutable)
    # Mechanics that nobody voted on together with this wording are spelt out.
    spelt_out = {rule for rule in rules if rule.attached or rule.written_for or caveat(rule)}
    views = [rule_with_reading(game, rule) if rule in spelt_out else rule_view(rule) for rule in rules]
    over = _prevailing(game)
    return [
        replace(view, standing=f"{view.standing}, except where rule {over[view.label]} prevails")
        if view.label in over
        else view
        for view in views
    ]


def _prevailing(game: Game) -> dict[str, str]:
    """For each rule that loses every matter it speaks on (112), a rule that it loses to."""
    claims = law_of(game).claims.values()
    winners = {winner.label for winner, *_ in claims}
    return {rule.label: first.label for first, *rest in claims for rule in rest if rule.label not in winners}


def rule_detail(history: History, label: str, viewer: str = "") -> RuleDetail:
    game = history.game
    rule = game.rulebook.find(label)
    conflicts = [
        f"On {noun(str(matter))}, rule {winner.label} prevails over rule {loser.label}."
        for matter, (winner, *losers) in law_of(game).claims.items()
        for loser in losers
        if rule in (winner, loser)
    ]
    versions, past, wording, mechanics = history.versions_of(rule), [], "", ""
    for version in versions[-MOST_VERSIONS - 1 :]:
        when = f"Turn {version.turn}, {moment(version.at, game)}: " if version.turn else ""
        by = f" Adopted as {version.proposal}." if version.proposal else ""
        changed = "" if version.rule.text == wording else version.rule.text
        if not changed and mechanics and mechanics != version.rule.mechanics:
            changed = f"Until then its mechanics were:\n{mechanics}"
        past.append((f"{when}{version.what}{by}", changed))
        wording, mechanics = version.rule.text, version.rule.mechanics
    if (earlier := len(versions) - MOST_VERSIONS) > 0:
        past[0] = f"The record has {count(earlier, 'earlier version')}. Say “record” for it.", ""
    if len(past) == 1:
        past = [(past[0][0], "")]
    mending = drift_view(game, rule), moves(game, viewer, c.Attach)
    return RuleDetail(rule_view(rule), reading(game, rule), rule.mechanics, conflicts, past[::-1], *mending)


def log_view(history: History, kind: str, page: int) -> LogView:
    """With no kind, all but the many entries for pools and ballots."""
    by_page = history.kinds_by_page()
    wanted = {
        each for each in set().union(*by_page) if kind in ("all", each) or (not kind and each != "vote")
    }
    counts = [sum(map(kinds.__getitem__, wanted.intersection(kinds))) for kinds in by_page]
    pages = max(1, -(-sum(counts) // _ENTRIES_A_PAGE))
    page = min(max(page, 1), pages)
    newer = (page - 1) * _ENTRIES_A_PAGE
    shown: list[Entry] = []
    for number in reversed(range(len(counts))):
        if counts[number] > newer and len(shown) < _ENTRIES_A_PAGE:  # the other pages are never read
            entries = history.log[number * LOG_PAGE : (number + 1) * LOG_PAGE]
            shown += [entry for entry in reversed(entries) if entry.kind in wanted][newer:]
        newer = max(0, newer - counts[number])
    timed = [(entry, moment(entry.at, history.game)) for entry in shown[:_ENTRIES_A_PAGE]]
    turn = history.game.turn
    by_rounds = not history.game.has_turns and turn.round == turn.number
    return LogView(timed, kind, page, pages, "Round" if by_rounds else "Turn")
