"""Expressions in English. Brackets show the order of operations wherever it could be mistaken."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from engine.nomic.mechanics.english.marks import ASKS_FOR_ON, UNKNOWN, Usage
from engine.nomic.mechanics.english.nouns import (
    a,
    amount_of,
    is_plural,
    is_state,
    marked,
    noun,
    possession,
    quoted,
)
from engine.nomic.mechanics.inputs import SHORT_FORMS, Input
from engine.nomic.mechanics.kinds import PLAYER, TEXT
from engine.nomic.mechanics.syntax import COMPARISONS, SEARCHES, Term
from engine.nomic.mechanics.things import NEIGHBOURS, OWNER
from engine.nomic.mechanics.trigger_events import When
from engine.nomic.mechanics.values import ALWAYS_KEPT, Name
from engine.nomic.mechanics.vocabulary import Builtin, Vocabulary
from engine.words import listed

_ARITHMETIC = {"+": "plus", "-": "minus", "*": "times"}
_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_MIRRORED = {"==": "==", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}
_DEGREE = {"==": "exactly", "<": "less than", "<=": "at most", ">": "more than", ">=": "at least"}
_SEARCH = {
    "contains": ("contains", "does not contain"),
    "startsWith": ("starts with", "does not start with"),
    "endsWith": ("ends with", "does not end with"),
    "mentions": ("mentions", "does not mention"),
}
_ROUNDED = {"round": "to the nearest whole number", "ceil": "up", "floor": "down"}
_BALLOTS = {
    "yes": ("voted yes", "did not vote yes"),
    "no": ("voted no", "did not vote no"),
    "abstain": ("abstained", "did not abstain"),
    "": ("cast no ballot", "cast a ballot"),
}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_QUANTIFIERS = ("all", "exists", "exists_one")
CONDITIONS = ("&&", "||", "!", "in", *_QUANTIFIERS, *COMPARISONS, *SEARCHES)
_ASIDES = re.compile(r"“[^”]*”|\([^()]*\)")
_RUNS_ON = re.compile(r"^whether |, | (?:if|or|such that|for each) ")


@dataclass(frozen=True)
class Speaker:
    vocabulary: Vocabulary
    names: dict[str, str]  # what each person, and each loop's item, is called here
    event: When | None = None  # of the trigger that is being read
    counters: frozenset[str] = frozenset()  # the inputs that name a counter
    stems: dict[str, str] = field(default_factory=dict)  # "rule" or "proposal", for each input that is one
    usage: Usage = UNKNOWN

    @classmethod
    def of(cls, vocabulary: Vocabulary, usage: Usage = UNKNOWN) -> "Speaker":
        fields = {f"{stem}.{word}": f for stem, b in vocabulary.names.items() for word, f in b.fields.items()}
        builtins = {**vocabulary.names, **fields}
        people = {path: each.words for path, each in builtins.items() if each.kind.name == PLAYER}
        things = {kind: f"that {noun(kind)}" for kind in vocabulary.kinds.values()}
        return cls(
            vocabulary,
            things | {"created": "the new one", "order": "this order"} | people if things else people,
            usage=usage,
        )

    def asking(self, inputs: Sequence[Input]) -> "Speaker":
        """An input goes by its kind, unless that would not tell it from another."""
        kinds, names = ["player", *(each.kind for each in inputs)], {}
        for each in (each for each in inputs if each.name not in SHORT_FORMS):
            by_kind = (each.is_a_thing or each.kind in ("counter", "rule", "proposal")) and kinds.count(
                each.kind
            ) == 1
            names[each.name] = (
                f"the chosen {noun(each.kind)}" if by_kind else f"the chosen “{noun(each.name)}”"
            )
        return replace(
            self.calling(**names),
            counters=frozenset(e.name for e in inputs if e.kind == "counter"),
            stems={each.name: each.kind for each in inputs if each.kind in ("rule", "proposal")},
        )

    def kind_in(self, term: Term) -> str:
        """The kind of the things in a list, or nothing if it holds none."""
        if term.op == "filter":
            return self.kind_in(term.parts[0])
        if term.op == "." and term.word == NEIGHBOURS:
            return "place"
        return self.vocabulary.kinds.get(term.word, "") if term.op in ("name", ".") else ""

    def possession(self, name: Name) -> str:
        """A singular phrase that can follow "their"."""
        if name.word in self.vocabulary.kinds or name.word in self.vocabulary.own.uncounted:
            return noun(name.word)
        builtin = None if name.shared else self.vocabulary.player.get(name.word)
        if builtin:
            return builtin.words
        return f"“{noun(name.word)}” mark" if self.is_mark(name.word) else possession(name.word)

    def is_held(self, term: Term) -> bool:
        """Whether this is something that a player can be said to have so many of."""
        return not self._of_a_player(term) or Name(term.word) in ALWAYS_KEPT

    def is_mark(self, word: str) -> bool:
        """Whether the counter is only ever on or off."""
        return self.usage.is_mark(word) and word not in self.counters

    def _builtin(self, term: Term) -> Builtin | None:
        names = self.vocabulary.names
        if term.op == "." and term.path.startswith("action.") and term.word != "name":
            return Builtin(TEXT, f"the action's {noun(term.word)}")
        if term.op == "." and (kind := self.stems.get(term.parts[0].path)) and kind in names:
            return _said_of(names[kind].fields.get(term.word), kind, self.names[term.parts[0].path])
        if term.op == "." and (stem := names.get(term.parts[0].path)):
            return stem.fields.get(term.word)
        return names.get(term.path)

    def _of_a_player(self, term: Term) -> Builtin | None:
        of_one = term.op == "." and term.parts[0].path not in ("game", "seats") and not self._builtin(term)
        return self.vocabulary.player.get(term.word) if of_one else None

    def _list(self, term: Term) -> Builtin | None:
        if term.op != "filter" and (kind := noun(self.kind_in(term))):
            many, holder = noun(term.word), self.part(term.parts[0]) if term.parts else ""
            if term.word == NEIGHBOURS:
                return Builtin(TEXT, f"neighbours of {holder}", one=f"neighbour of {holder}")
            owned = f" owned by {holder}" * bool(holder)
            return Builtin(TEXT, many + owned, one=kind + owned)
        return builtin if (builtin := self._builtin(term)) and builtin.one else None

    def calling(self, **names: str) -> "Speaker":
        return replace(self, names=self.names | names)

    def thing(self, term: Term) -> str:
        """A number, text, player or list, as a noun phrase."""
        if term.path in self.names:
            return self.names[term.path]
        builtin, own = self._list(term) or self._builtin(term), self._of_a_player(term)
        if term.op in CONDITIONS or any(each and each.denial for each in (builtin, own)):
            return f"whether {self.part_clause(term)}"
        if builtin:
            return f"the {builtin.words}" if builtin.one else builtin.words
        parts = term.parts
        match term.op:
            case "const" if isinstance(term.value, str):
                return quoted(term.value) if term.value else "nothing"
            case "const":
                return str(term.value).lower() if term.number is None else f"{term.number:,}"
            case "name":
                return f"“{noun(term.word)}”"
            case "." if parts[0].path == "seats":
                return f"the “{noun(term.word)}” seat"
            case "." if parts[0].op == "name" and self.kind_in(parts[0]):
                return f"the {noun(self.kind_in(parts[0]))} {noun(term.word).title()}"
            case "[]" if parts[1].path in self.counters:
                return f"{self.part(parts[0])}'s amount of {self.thing(parts[1])}"
            case "pow":
                return f"{self.part(parts[0])} to the power of {self.part(parts[1])}"
            case "log":
                return f"the logarithm of {self.part(parts[0])} to base {self.part(parts[1])}, rounded down"
            case "times":
                return f"the number of times that {self.part(parts[1])} is in {self.part(parts[0])}"
            case "sqrt":
                return f"the square root of {self.part(parts[0])} with any fraction dropped"
            case "." if parts[0].path == "game":
                return f"the game's {self.possession(Name(term.word, 'game'))}"
            case ".":
                return f"{self.part(parts[0])}'s {self.possession(Name(term.word))}"
            case "[]":
                return self._item(*parts)
            case "list":
                return listed(map(self.thing, parts))
            case "?":
                otherwise = self.thing(parts[2]) if parts[2].op == "?" else self.whole(parts[2])
                return f"{self.whole(parts[1])} if {self.part_clause(parts[0])}, or else {otherwise}"
            case "filter" | "map":
                return f"the {self._kinds(term)}"
            case "sum" | "count" | "min" | "max" | "rank" | "abs":
                return self._function(term)
        return self._arithmetic(term)

    def part(self, term: Term) -> str:
        """A thing that stands inside a longer phrase."""
        words = self.thing(term)
        closed = term.op in ("const", "name") or (term.op == "." and not words.startswith("whether"))
        plain = all(part.op in ("const", "name") or self._list(part) for part in term.parts)
        bare = closed or (plain and term.op in ("[]", "sum", "count")) or self._is_of_one_value(term)
        return words if bare else f"({words})"

    def whole(self, term: Term) -> str:
        """A thing that no arithmetic adjoins, such as one side of a comparison."""
        words = outside = self.thing(term)
        while _ASIDES.search(outside):
            outside = _ASIDES.sub("", outside)
        return self.part(term) if _RUNS_ON.search(outside) else words

    def clause(self, term: Term, holds: bool = True) -> str:
        """A condition as a statement, or its denial."""
        parts = term.parts
        match term.op:
            case "!":
                return self.clause(parts[0], not holds)
            case "&&" | "||":
                joint = " and " if (term.op == "&&") == holds else " or "
                return joint.join(self._elided([self.part_clause(part, holds) for part in parts]))
            case "in":
                choices = listed(map(self.thing, parts[1].parts), "or") if parts[1].op == "list" else ""
                among = choices or f"among {self.part(parts[1])}"
                return f"{self.whole(parts[0])} is {'' if holds else 'not '}{among}"
            case "all" | "exists" | "exists_one":
                return self._quantified(term, holds)
            case op if op in COMPARISONS:
                return self._comparison(op if holds else _OPPOSITE[op], *parts)
            case op if op in SEARCHES:
                return f"{self.part(parts[0])} {_SEARCH[op][not holds]} {self.part(parts[1])}"
            case "const":
                return "(always true)" if term.value == holds else "(never true)"
            case "." if role := self._of_a_player(term):
                return f"{self.part(parts[0])} {role.words if holds else role.denial}"
        if term.path == "proposal.adopted" and self.event == When.VOTE_COUNTED:
            return f"the proposal {'passes' if holds else 'fails'} on the count"
        if flag := self._builtin(term):
            rejected = self.event == When.PROPOSAL_RESOLVED and term.path == "proposal.adopted" and not holds
            return "the proposal was rejected" if rejected else flag.words if holds else flag.denial
        if term.op == ".":  # a formula, since nothing else that a rule declares is true or false
            holder = "the game" if parts[0].path == "game" else self.part(parts[0])
            return f"{holder} {qualifies(term.word, holds)}"
        return f"{self.part(term)} is {str(holds).lower()}"

    def part_clause(self, term: Term, holds: bool = True) -> str:
        if term.op == "!":
            return self.part_clause(term.parts[0], not holds)
        words = self.clause(term, holds)
        return f"({words})" if term.op in ("&&", "||") or _is_open_ended(term) else words

    def relative(self, term: Term, name: str) -> str:
        """A condition on the player of that name, to follow a noun: "who voted no"."""
        subject, joint = self.names[name], {"&&": " and ", "||": " or "}.get(term.op, "")
        said = []
        for words in map(self.part_clause, term.parts) if joint else [self.clause(term)]:
            if words.startswith((f"{subject} ", f"{subject}'s ")):
                rest = words.removeprefix(subject)
                said.append("who" + rest.replace("'s ", "se ", rest.startswith("'s ")))
            else:
                of_things = (
                    term.op in _QUANTIFIERS and self.kind_in(term.parts[0]) and words.startswith("for ")
                )
                said.append(f"for whom ({words})" if of_things else f"for whom {words}")
        return joint.join(said)

    def which(self, term: Term, name: str) -> str:
        """As `relative`, for a thing: "that has no owner"."""
        words = self.relative(term, name)
        return re.sub(r"(^| and | or )who ", r"\1that ", words).replace("for whom ", "for which ")

    def each(self, term: Term) -> str:
        """Whoever an effect is aimed at."""
        if term.op == "filter" or self._list(term):
            return f"each {self._kinds(term, one=True)}"
        return self.part(term)

    def _elided(self, clauses: list[str]) -> list[str]:
        """Names a player once, if every clause is about them."""
        for subject in self.names.values():
            if all(words.startswith(f"{subject} ") for words in clauses):
                return [clauses[0], *(words.removeprefix(f"{subject} ") for words in clauses[1:])]
        return clauses

    def _arithmetic(self, term: Term) -> str:
        if term.op == "neg":
            return f"the negative of {self.part(term.parts[0])}"
        left, right = term.parts
        if term.op in _ROUNDED:
            return f"{self.part(left)} divided by {self.part(right)} and rounded {_ROUNDED[term.op]}"
        if term.op == "%":
            return f"the remainder when {self.part(left)} is divided by {self.part(right)}"
        if term.op == "/":
            if right.number == 100 and left.op == "*" and left.parts[1].number is not None:
                return f"{left.parts[1].number:,}% of {self.part(left.parts[0])} with any fraction dropped"
            share = f"{self.part(left)} divided by {self.part(right)}"
            return f"{f'half of {self.part(left)}' if right.number == 2 else share} with any fraction dropped"
        runs_on = left.op == term.op or {left.op, term.op} == {"+", "-"}
        return f"{self.thing(left) if runs_on else self.part(left)} {_ARITHMETIC[term.op]} {self.part(right)}"

    def _function(self, term: Term) -> str:
        first, last = term.parts[0], term.parts[-1]
        if term.op == "abs" and first.op == "-":
            return f"the gap between {listed(map(self.part, first.parts))}"
        if term.op == "abs":
            return f"the absolute value of {self.part(first)}"
        if term.op == "rank":
            return f"the rank of {self.part(first)} among {self.thing(last)} (the highest is 1)"
        if len(term.parts) == 2:
            rivals = _rivals(term, term.op)
            which = {"max": ("greater", "greatest"), "min": ("lesser", "least")}[term.op][len(rivals) > 2]
            return f"the {which} of {listed(map(self.part, rivals))}"
        if term.op == "count":
            countable = first.op in ("filter", "map") or self._list(first)
            return f"the number of {self._kinds(first)}" if countable else f"the length of {self.part(first)}"
        word = {"sum": "total", "max": "highest", "min": "lowest"}[term.op]
        if _is_extreme(term):
            items, body = first.parts
            return f"the {word} {self.possession(Name(body.word))} of any {self._kinds(items, one=True)}"
        if _takes_one_value(first):
            items, body = first.parts
            return f"the {word} {self.possession(Name(body.word))} of the {self._kinds(items)}"
        return f"the {word} of {self.thing(first)}"

    def _is_of_one_value(self, term: Term) -> bool:
        """Like "the total score of the active players", which has no condition or sum to run on."""
        if term.op not in ("sum", "min", "max") or len(term.parts) != 1:
            return False
        return _takes_one_value(term.parts[0]) and bool(self._list(term.parts[0].parts[0]))

    def _item(self, items: Term, index: Term) -> str:
        counter, first = _counted_from(index)
        if items.op == "list" and index.op != "const":
            subjects = [self.whole(counter), *["it"] * len(items.parts)]
            *rest, last = (
                f"{self.thing(item)} if {subjects[place]} is {first + place:,}"
                for place, item in enumerate(items.parts)
            )
            return ", ".join([*rest, f"or {last}" if rest else last])
        if index.number is not None and 0 <= index.number < len(_ORDINALS):
            whose = "the turn order's" if _of_players(items) else "the"
            return f"{whose} {_ORDINALS[index.number]} {self._kinds(items, one=True)}"
        place = counter if first == 1 else Term("+", (index, Term("const", value=1)))
        place = place if index.number is None else Term("const", value=index.number + 1)
        return f"number {self.part(place)} of {self.part(items)}{' in turn order' * _of_players(items)}"

    def _kinds(self, term: Term, one: bool = False) -> str:
        """What a list holds, without an article: "active players who voted no"."""
        if builtin := self._list(term):
            return builtin.one if one else builtin.words
        if term.op not in ("filter", "map"):
            return f"{'item' if one else 'items'} of {self.part(term)}"
        items, body = term.parts
        if term.op == "map" and body.op == "." and body.parts[0].path == term.word:
            own = self.possession(Name(body.word))
            many = "scores" if own == "score" else own if self._of_a_player(body) else noun(body.word)
            return f"{own if one else many} of the {self._kinds(items)}"
        letter, inner = self._lettered(term)
        if term.op == "map":
            values = "value" if one else "values"
            return f"{values} of {inner.part(body)} for each {self._named(items, letter)}"
        owner = self._owner(items)
        follows = bool(owner) or items.op == "filter"
        # After another condition, an "or" would seem to take that one in too.
        if (words := self._qualifier(term)) and not (follows and "||" in (body.op, *_filters(items))):
            verbs = words if one else re.sub(r"\b(who|that) (is|has|does|counts|owns) ", _of_many, words)
            kinds = self._kinds(items, one)
            kinds = f"{kinds.partition(' owned by ')[0]} that {owner} owns" if owner else kinds
            return f"{kinds} {'and ' * follows}{verbs}"
        return f"{self._named(items, letter, one)} such that {inner.part_clause(body)}"

    def _owner(self, items: Term) -> str:
        """Whose things these are, if they are all of one kind that somebody owns."""
        return self.part(items.parts[0]) if items.op == "." and items.word in self.vocabulary.kinds else ""

    def _qualifier(self, loop: Term) -> str:
        """A loop's condition as words to follow a noun, if it can be said with no letter for the item."""
        (items, body), inner = loop.parts, self._lettered(loop)[1]
        of_things = self.kind_in(items) and NEIGHBOURS not in (term.word for term in items.walk())
        if not (_leads(body, loop.word) and (of_things or _of_players(items))):
            return ""
        words = (inner.which if of_things else inner.relative)(body, loop.word)
        return "" if "for wh" in words else words

    def _named(self, items: Term, letter: str, one: bool = True) -> str:
        words = self._kinds(items, one)
        called = (
            letter
            if self._list(items) and items.op == "name"
            else f"(call {'it' if one else 'each'} {letter})"
        )
        return f"{words} {called}"

    def _lettered(self, loop: Term) -> tuple[str, "Speaker"]:
        letter = next(letter for letter in "XYZ" if letter not in self.names.values())
        return letter, self.calling(**{loop.word: letter})

    def _quantified(self, term: Term, holds: bool) -> str:
        items, body = term.parts
        letter, inner = self._lettered(term)
        quantifiers = {"all": ("every", "not every"), "exists": ("some", "no")}
        how = quantifiers.get(term.op, ("exactly one", "not exactly one"))[not holds]
        words = inner.part_clause(body)
        if not _is_open_ended(term) and words.startswith((f"{letter} ", f"{letter}'s ")):
            return f"{how} {self._kinds(items, one=True)}{words.removeprefix(letter)}"
        if term.op == "exists" and self._list(items) and (which := self._qualifier(term)):
            owner, kind = self._owner(items), noun(self.kind_in(items)) or self._kinds(items, one=True)
            return f"{f'{owner} owns' if owner else 'there is'} {a(kind) if holds else f'no {kind}'} {which}"
        return f"for {how} {self._named(items, letter)}, {words}"

    def _comparison(self, op: str, left: Term, right: Term) -> str:
        if left.op == "const" and right.op != "const":
            return self._comparison(_MIRRORED[op], right, left)
        same = op == "=="
        if op in ("==", "!=") and right.path == "none" and self._builtin(left):
            return f"{self.part(left)} is {'' if same else 'not '}none"
        if op in ("==", "!=") and left.op == "." and (right.path == "none" or left.word == OWNER):
            holder = "the game" if left.parts[0].path == "game" else self.part(left.parts[0])
            if right.path == "none":
                return f"{holder} has {f'no {noun(left.word)}' if same else a(noun(left.word))}"
            return f"{holder} is {'' if same else 'not '}owned by {self.part(right)}"
        if (
            left.op == "count"
            and left.parts[0].op == "."
            and left.parts[0].word in self.vocabulary.kinds
            and right.op == "const"
        ):
            left = left.parts[0]
        if op in ("==", "!=") and left.word == right.word == "id" and left.op == right.op == ".":
            return f"{self.part(left.parts[0])} is {'' if same else 'not '}{self.part(right.parts[0])}"
        if op in ("==", "!=") and left.op == "%" and right.number == 0:
            divisor = left.parts[1]
            what = "even" if divisor.number == 2 else f"a multiple of {self.part(divisor)}"
            return f"{self.whole(left.parts[0])} is {'' if same else 'not '}{what}"
        if words := self._about_a_player(op, left, right):
            return words
        # A list's own conditions would seem to take in whatever follows.
        other = self.part(right) if any(t.op == "filter" for t in right.walk()) else self.whole(right)
        verb = "shows" if left.op == "[]" and left.parts[0].path == "dice" and op != "!=" else "is"
        if op in ("==", "!="):
            kind = self.kind_in(right.parts[0]) if right.op == "." and right.parts[0].op == "name" else ""
            named = kind or right.op == "const" or right.path in self.names or left.path in self.names
            equal = f"{'not ' * (not same)}{'the same as ' * (not named)}"
            other = other.removeprefix(f"the {noun(kind)} ") if kind and kind == left.word else other
            return f"{self.whole(left)} {verb} {equal}{other}"
        if right.number is not None and op in ("<=", ">="):
            return f"{self.whole(left)} {verb} {right.number:,} or {'less' if op == '<=' else 'more'}"
        return f"{self.whole(left)} {verb} {_DEGREE[op]} {other}"

    def _about_a_player(self, op: str, left: Term, right: Term) -> str:
        """The short ways to say it: "Ana voted no", "Ana has at least 5 gold"."""
        if left.op != "." or right.op != "const" or self._builtin(left) or left.parts[0].path == "seats":
            return ""
        who, name, number = left.parts[0], left.word, right.number
        subject, denied = "the game" if who.path == "game" else self.part(who), op == "!="
        if name == "ballot" and isinstance(right.value, str) and right.value in _BALLOTS:
            return f"{subject} {_BALLOTS[right.value][denied]}"
        if name == "status" and right.value in ("active", "away", "inactive"):
            return f"{subject} is {'not ' * denied}{right.value}"
        if number is None or not self.is_held(left):
            return ""
        if self.is_mark(name) and (op, number) in ASKS_FOR_ON:
            return f"{subject} is {'not ' * (not ASKS_FOR_ON[op, number])}{marked(name)}"
        if denied or is_state(name):
            return ""
        if (op, number) == ("==", 0):
            return f"{subject} has no {noun(name)}" if name != "points" else ""
        if (op, number) == (">", 0):
            return f"{subject} has any {noun(name)}"
        degree = "fewer than" if op == "<" and is_plural(name) else _DEGREE[op]
        return f"{subject} has {degree} {amount_of(number, name)}"


def qualifies(word: str, holds: bool = True) -> str:
    """What is said of somebody for whom a formula is true, or false."""
    if is_state(word) and word.isalpha():
        return f"is {'' if holds else 'not '}{word}"
    return f"{'counts' if holds else 'does not count'} as “{noun(word)}”"


def _of_many(found: re.Match[str]) -> str:
    return f"{found[1]} { {'is': 'are', 'has': 'have', 'does': 'do'}.get(found[2], found[2][:-1]) } "


def _rivals(term: Term, op: str) -> list[Term]:
    """The numbers of max(a, max(b, c))."""
    nested = term.op == op and len(term.parts) == 2
    return [rival for part in term.parts for rival in _rivals(part, op)] if nested else [term]


def _counted_from(index: Term) -> tuple[Term, int]:
    """What picks an item, and its value at the first: `place - 1` is `place`, from 1."""
    if index.op in ("+", "-") and (shift := index.parts[1].number) is not None:
        return index.parts[0], shift if index.op == "-" else -shift
    return index, 0


def _filters(items: Term) -> list[str]:
    """The main operator of each condition that these items have passed."""
    return [items.parts[1].op, *_filters(items.parts[0])] if items.op == "filter" else []


def _takes_one_value(loop: Term) -> bool:
    """Like players.map(p, p.gold)."""
    return loop.op == "map" and loop.parts[1].op == "." and loop.parts[1].parts[0].path == loop.word


def _said_of(builtin: Builtin | None, kind: str, chosen: str) -> Builtin | None:
    """A field of the rule or proposal at hand, reworded for the one that a player chose."""
    if not builtin:
        return None
    words, found = re.subn(rf"\b(?:the|that) {kind}\b", chosen, builtin.words)
    if not builtin.denial:
        return replace(builtin, words=words if found else f"{words} of {chosen}")
    if kind == "rule":
        return replace(builtin, words=words, denial=builtin.denial.replace("that rule", chosen))
    words = words if found else f"{chosen} was made"
    return replace(builtin, words=words, denial=words.replace(" was ", " was not "))


def _is_extreme(term: Term) -> bool:
    """Like most(players.map(p, p.gold))."""
    loop = term.parts[0] if term.op in ("min", "max") and len(term.parts) == 1 else term
    return loop is not term and _takes_one_value(loop) and loop.parts[0].op == "name"


def _is_open_ended(term: Term) -> bool:
    """Whether a loop's words could be taken to run on into a following "and"."""
    if term.op not in _QUANTIFIERS:
        return False
    items, body = term.parts
    # "Every player did not vote" can be heard in two ways, so a denial takes the long form too.
    simple = body.op in set(COMPARISONS) - {"!="} and body.parts[0].path.partition(".")[0] == term.word
    # In "some tool owned by the player's wear", the wear would seem to be the player's.
    short = items.op == "name" or (items.op == "." and simple and body.parts[0].word == OWNER)
    return not (short and simple and _leads(body, term.word))


def _leads(body: Term, name: str) -> bool:
    """Whether each part of the condition names the loop's item just once, so that it needs no name."""
    parts = body.parts if body.op in ("&&", "||") else [body]
    return all(sum(t.op == "name" and t.word == name for t in part.walk()) == 1 for part in parts)


def _of_players(items: Term) -> bool:
    return _of_players(items.parts[0]) if items.op == "filter" else items.path in ("players", "everyone")
