"""An import that is being prepared. It is stored beside the game, which it does not touch."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.documents.findings import LeftOut, Unreadable
from bot.documents.rosters.reader import ReadPlayer, Roster
from bot.documents.rulesets.reader import ReadRule, Ruleset
from bot.handlers.importing.names import matches
from bot.store import Store
from bot.store.errors import TooLarge
from engine.basics import Person, Refused
from engine.nomic.interpreter import language

MOST_PASTED = 200_000  # characters, which keeps a draft within one stored value

_GROUP = "import-draft"
_VERSION = 1


class Draft(Struct, frozen=True):
    game: str
    version: int = _VERSION
    paste: str = ""  # names the latest paste, so that an older card's rows are not taken for this one's
    pasted_rules: str = ""
    ruleset: Ruleset | None = None
    roster: Roster | None = None
    people: dict[int, Person | None] = {}  # by row; None holds a seat, and a missing row is not matched yet
    mechanics: tuple[int, ...] = ()
    current: str = ""
    keep_order: bool = False
    first_turn: int = 1
    burnt: tuple[int, ...] = ()
    amended: tuple[int, ...] = ()
    fallbacks: dict[str, str] = {}

    @property
    def rules(self) -> tuple[ReadRule, ...]:
        return self.ruleset.rules if self.ruleset else ()

    @property
    def players(self) -> tuple[ReadPlayer, ...]:
        return self.roster.players if self.roster else ()

    @property
    def empty(self) -> bool:
        return not (self.ruleset or self.roster)

    def with_ruleset(self, ruleset: Ruleset, pasted: str = "") -> "Draft":
        """Mechanics were accepted for a wording, so they stay only where it is the same.

        An export's own mechanics were made for its wording, and start out accepted.
        """
        for rule in (*ruleset.rules, *ruleset.retired):
            _check_mechanics(rule)
        same = {(r.number, r.text, r.mechanics) for r in self.rules}
        kept = {number_of(r.number) for r in ruleset.rules if (r.number, r.text, r.mechanics) in same}
        own = {number_of(r.number) for r in ruleset.rules if r.mechanics} - kept
        kept = kept.intersection(self.mechanics) | own
        excerpts = tuple(LeftOut(part.line, part.last_line, part.text[:700]) for part in ruleset.left_out)
        ruleset = replace(ruleset, left_out=excerpts)
        numbers = {number_of(rule.number) for rule in ruleset.rules}
        amended = tuple(number for number in ruleset.amended if number in numbers) or self.amended
        mechanics = tuple(sorted(kept))
        return replace(self, ruleset=ruleset, pasted_rules=pasted, mechanics=mechanics, amended=amended)

    def with_roster(self, roster: Roster) -> "Draft":
        """A corrected roster keeps the matches that were made."""
        known = {self.players[row].name: person for row, person in self.people.items() if person}
        people: dict[int, Person | None] = {
            row: known[player.name] for row, player in enumerate(roster.players) if player.name in known
        }
        names = [player.name for player in roster.players]
        marked = next((player.name for player in roster.players if player.has_turn), "")
        current = marked or (self.current if self.current in names else "")
        return replace(self, roster=roster, people=people, current=current)

    def matched(self, members: list[Person]) -> "Draft":
        """Suggests a member for each row that has none yet: by id where there is one, or else by name."""
        people = dict(self.people)
        by_id = {member.id.lower(): member for member in members}
        for row, player in enumerate(self.players):
            if row not in people and player.id in by_id:
                people[row] = by_id[player.id]
        rows = [row for row in range(len(self.players)) if row not in people]
        taken = {person.id for person in people.values() if person}
        free = [member for member in members if member.id not in taken]
        people |= zip(rows, matches([self.players[row].name for row in rows], free), strict=True)
        return replace(self, people=people)


def _check_mechanics(rule: ReadRule) -> None:
    try:
        language.read(rule.mechanics)
    except Refused as refused:
        raise Unreadable(f"in rule {rule.number}: {refused.refusal}", rule.line) from refused


def number_of(label: str) -> int:
    return int(label.rstrip("abcdefghijklmnopqrstuvwxyz"))


async def load(store: Store, channel: str, game: str) -> Draft:
    """A draft made for an earlier game in this channel is not this game's."""
    stored = await store.note(_GROUP, channel)
    try:
        draft = msgspec.json.decode(stored, type=Draft) if stored else Draft(game)
    except msgspec.DecodeError:
        draft = None
    if draft is None or draft.version > _VERSION:
        raise Refused("This version cannot read the import that was begun here. Say “import cancel”.")
    return draft if draft.game == game else Draft(game)


async def save(store: Store, channel: str, draft: Draft) -> None:
    try:
        await store.put_note(_GROUP, channel, msgspec.json.encode(draft))
    except TooLarge as error:
        raise Refused("That is too much to store. Leave out what is not a rule, and try again.") from error


async def discard(store: Store, channel: str) -> None:
    await store.drop_note(_GROUP, channel)
