"""An import that is being prepared. It is stored beside the game, which it does not touch."""

from hashlib import sha256

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.documents.findings import LeftOut, Unreadable
from bot.documents.rosters.reader import ReadPlayer, Roster
from bot.documents.rulesets.reader import ReadRule, Ruleset
from bot.documents.rulesets.state_of_play import StateOfPlay
from bot.handlers.importing.names import matches
from bot.store import Store
from bot.store.errors import TooLarge
from engine.basics import Person, Refused
from engine.nomic.interpreter import language
from engine.nomic.interpreter.roster import seating
from engine.nomic.model.starting import CLASSIC
from engine.nomic.model.state import Game
from engine.nomic.play.lobby import open_readings

MOST_PASTED = 200_000  # characters, which keeps a draft within one stored value

_GROUP = "import-draft"
_VERSION = 1
_SET_BY = {
    "names": ("people",),
    "mechanics": ("mechanics", "readings"),
    "settings": ("current", "keep_order", "first_turn", "burnt", "amended", "fallbacks"),
}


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
    earlier: dict[str, Person] = {}  # whom each name stood for in the last import of this game
    officers: dict[str, Person | None] = {}  # whom the names of an export's officers stand for
    began_from: str = ""  # the ruleset, if the Scribe has said which
    readings: dict[str, str] = {}  # the Scribe's options
    lobby_ruleset: str = CLASSIC
    lobby_readings: dict[str, str] = {}  # those that its Admin has changed

    @property
    def rules(self) -> tuple[ReadRule, ...]:
        return self.ruleset.rules if self.ruleset else ()

    @property
    def players(self) -> tuple[ReadPlayer, ...]:
        return self.roster.players if self.roster else ()

    @property
    def empty(self) -> bool:
        return not (self.ruleset or self.roster)

    @property
    def matches(self) -> dict[str, Person]:
        return self.earlier | {
            self.players[row].name: person for row, person in self.people.items() if person
        }

    @property
    def resumes(self) -> StateOfPlay:
        """Where an export's play stood, if its players come too. Its rules alone begin a game afresh."""
        play = self.ruleset.play if self.ruleset else StateOfPlay()
        leads = play.current or next(iter(play.order), "")
        return play if any(player.name == leads for player in self.players) else StateOfPlay()

    @property
    def unmatched(self) -> bool:
        officers = {*self.resumes.officers.values()}
        return len(self.people) < len(self.players) or not officers <= self.officers.keys()

    def stamp(self, step: str) -> str:
        """Changes with anything that this step's form would overwrite."""
        answers = [getattr(self, field) for field in _SET_BY.get(step, ())]
        return sha256(msgspec.json.encode(answers)).hexdigest()[:12]

    def in_lobby(self, game: Game) -> "Draft":
        chosen = open_readings(game).items()
        changed = {
            name: option for name, (reading, option) in chosen if option != next(iter(reading.options))
        }
        return replace(self, lobby_ruleset=game.ruleset, lobby_readings=changed)

    def following(self, game: Game) -> "Draft":
        """A second import starts from the answers that the first was given."""
        if not game.imported:
            return self
        book, seats = game.rulebook, seating(game, language.law_of(game))
        by_age = [rule.number for rule in sorted(book.rules, key=lambda rule: rule.modified)]
        newer = next((at for at in range(1, len(by_age)) if by_age[at] < by_age[at - 1]), len(by_age))
        reordered = all([*game.queue] != seats[at:] + seats[:at] for at in range(len(seats) + 1))
        rows = {person.id: name for name, person in self.earlier.items()}
        current = next((rows.get(player.id, player.name) for player in game.active), "")
        listed = not self.roster or any(player.name == current for player in self.players)
        numbers = {number_of(rule.number) for rule in self.rules}
        return replace(
            self,
            current=self.current or (current if listed else ""),
            keep_order=self.keep_order or reordered,
            first_turn=max(self.first_turn, game.first_turn),
            burnt=self.burnt or tuple(number for number in book.numbers.last_used if not book.get(number)),
            amended=self.amended or tuple(n for n in by_age[newer:] if n in numbers or not numbers),
        )

    def keeping_mechanics(self, game: Game) -> "Draft":
        """A rule that is pasted again in the same words keeps the mechanics that were attached to it."""
        if not self.ruleset:
            return self
        attached = {(rule.number, rule.text): rule.mechanics for rule in game.rulebook.rules if rule.attached}
        kept = {
            rule.number: mechanics
            for rule in self.rules
            if not rule.mechanics and (mechanics := attached.get((number_of(rule.number), rule.text)))
        }
        rules = tuple(replace(rule, mechanics=kept.get(rule.number, rule.mechanics)) for rule in self.rules)
        accepted = tuple(sorted({*self.mechanics, *map(number_of, kept)}))
        return replace(self, ruleset=replace(self.ruleset, rules=rules), mechanics=accepted)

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
        amended = tuple(number for number in ruleset.amended or self.amended if number in numbers)
        mechanics = tuple(sorted(kept))
        draft = replace(self, ruleset=ruleset, pasted_rules=pasted, mechanics=mechanics, amended=amended)
        burnt = tuple(dict.fromkeys((*self.burnt, *(n for n in ruleset.play.used if n not in numbers))))
        return replace(draft, burnt=burnt, fallbacks=self.fallbacks | ruleset.play.fallbacks)._resumed(self)

    def with_roster(self, roster: Roster) -> "Draft":
        """A corrected roster keeps the matches that were made."""
        known = self.matches
        people: dict[int, Person | None] = {
            row: known[player.name] for row, player in enumerate(roster.players) if player.name in known
        }
        names = [player.name for player in roster.players]
        marked = next((player.name for player in roster.players if player.has_turn), "")
        current = marked or (self.current if self.current in names else "")
        draft = replace(self, roster=roster, people=people, current=current)._resumed(self)
        return replace(draft, current=marked or draft.current)

    def _resumed(self, before: "Draft") -> "Draft":
        """Takes an export's turn once, so that what the Scribe answers afterwards stands."""
        play = self.resumes
        if not play.turn or play == before.resumes:
            return self
        return replace(self, current=play.current, first_turn=play.turn, keep_order=bool(play.order))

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
        officers = {name: _only(name, members) for name in self.resumes.officers.values()}
        return replace(self, people=people, officers=officers)


def _only(name: str, members: list[Person]) -> Person | None:
    """An office is not given on a likeness."""
    named = [member for member in members if member.name == name]
    return named[0] if len(named) == 1 else None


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


async def close(store: Store, channel: str, draft: Draft) -> None:
    """Once it is imported, only its matches are kept: the game does not know the roster's names."""
    await save(store, channel, Draft(draft.game, earlier=draft.matches))


async def discard(store: Store, channel: str) -> None:
    await store.drop_note(_GROUP, channel)
