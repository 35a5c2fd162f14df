"""Expressions in English. Brackets show the order of operations wherever it could be mistaken."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from engine.nomic.mechanics.english.nouns import a, amount_of, is_plural, is_state, noun, possession, quoted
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
_CONDITIONS = ("&&", "||", "!", "in", *_QUANTIFIERS, *COMPARISONS, *SEARCHES)


@dataclass(frozen=True)
class Speaker:
    vocabulary: Vocabulary
    names: dict[str, str]  # what each person, and each loop's item, is called here
    event: When | None = None  # of the trigger that is being read
    counters: frozenset[str] = frozenset()  # the inputs that name a counter
    stems: dict[str, str] = field(default_factory=dict)  # "rule" or "proposal", for each input that is one

    @classmethod
    def of(cls, vocabulary: Vocabulary) -> "Speaker":
        fields = {f"{stem}.{word}": f for stem, b in vocabulary.names.items() for word, f in b.fields.items()}
        builtins = {**vocabulary.names, **fields}
        people = {path: each.words for path, each in builtins.items() if each.kind.name == PLAYER}
        things = {kind: f"that {noun(kind)}" for kind in vocabulary.kinds.values()}
        return cls(
            vocabulary,
            things | {"created": "the new one", "order": "this order"} | people if things else people,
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
        return builtin.words if builtin else possession(name.word)

    def is_held(self, term: Term) -> bool:
        """Whether this is something that a player can be said to have so many of."""
        return not self._of_a_player(term) or Name(term.word) in ALWAYS_KEPT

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
        if term.op in _CONDITIONS or any(each and each.denial for each in (builtin, own)):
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
                return f"{self.part(parts[1])} if {self.part_clause(parts[0])}, or else {self.part(parts[2])}"
            case "filter" | "map":
                return f"the {self._kinds(term)}"
            case "sum" | "count" | "min" | "max" | "rank" | "abs":
                return self._function(term)
        return self._arithmetic(term)

    def part(self, term: Term) -> str:
        """A thing that stands inside a longer phrase."""
        words = self.thing(term)
        closed = term.op in ("const", "name") or (term.op == "." and not words.startswith("whether"))
        whole = term.op != "rank" and all(part.op in ("const", "name") for part in term.parts)
        bare = closed or (whole and term.op in ("[]", "sum", "count")) or _is_extreme(term)
        return words if bare else f"({words})"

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
                return f"{self.part(parts[0])} is {'' if holds else 'not '}{among}"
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
            if is_state(term.word):
                return f"{holder} is {'' if holds else 'not '}{noun(term.word)}"
            return f"{holder}'s “{noun(term.word)}” is {str(holds).lower()}"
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
        if term.op == "abs":
            return f"{self.part(first)} without any minus sign"
        if term.op == "rank":
            return f"the rank of {self.part(first)} among {self.thing(last)}, counting from the top"
        if len(term.parts) == 2:
            which = "greater" if term.op == "max" else "lesser"
            return f"the {which} of {self.part(first)} and {self.part(last)}"
        if term.op == "count":
            countable = first.op in ("filter", "map") or self._list(first)
            return f"the number of {self._kinds(first)}" if countable else f"the length of {self.part(first)}"
        word = {"sum": "total", "max": "highest", "min": "lowest"}[term.op]
        if _is_extreme(term):
            items, body = first.parts
            return f"the {word} {self.possession(Name(body.word))} of any {self._kinds(items, one=True)}"
        if (
            first.op == "map"
            and self.kind_in(first.parts[0])
            and first.parts[1].path.startswith(f"{first.word}.")
        ):
            return f"the {word} {self._kinds(first)}"
        return f"the {word} of {self.thing(first)}"

    def _item(self, items: Term, index: Term) -> str:
        if index.number is not None and 0 <= index.number < len(_ORDINALS):
            whose = "the turn order's" if _of_players(items) else "the"
            return f"{whose} {_ORDINALS[index.number]} {self._kinds(items, one=True)}"
        return f"item {self.part(index)} (counting from 0) of {self.part(items)}"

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
        words = inner.relative(body, term.word) if _of_players(items) and _leads(body, term.word) else ""
        if words and "for whom" not in words:
            verbs = words if one else words.replace("who is ", "who are ").replace("who has ", "who have ")
            return f"{self._kinds(items, one)} {'and ' * (items.op == 'filter')}{verbs}"
        return f"{self._named(items, letter, one)} such that {inner.part_clause(body)}"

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
            return f"{self.part(left.parts[0])} is {'' if same else 'not '}{what}"
        if words := self._about_a_player(op, left, right):
            return words
        verb = "shows" if left.op == "[]" and left.parts[0].path == "dice" and op != "!=" else "is"
        if op in ("==", "!="):
            named = right.op == "const" or right.path in self.names or left.path in self.names
            equal = f"{'not ' * (not same)}{'the same as ' * (not named)}"
            return f"{self.part(left)} {verb} {equal}{self.part(right)}"
        if right.number is not None and op in ("<=", ">="):
            return f"{self.part(left)} {verb} {right.number:,} or {'less' if op == '<=' else 'more'}"
        return f"{self.part(left)} {verb} {_DEGREE[op]} {self.part(right)}"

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
        if is_state(name):
            is_a_mark = number == 0 and op in ("==", "!=")
            return f"{subject} is {'not ' * (op == '==')}{noun(name)}" if is_a_mark else ""
        if denied:
            return ""
        if (op, number) == ("==", 0):
            return f"{subject} has no {noun(name)}" if name != "points" else ""
        if (op, number) == (">", 0):
            return f"{subject} has any {noun(name)}"
        degree = "fewer than" if op == "<" and is_plural(name) else _DEGREE[op]
        return f"{subject} has {degree} {amount_of(number, name)}"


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
    if term.op not in ("min", "max") or len(term.parts) != 1 or (loop := term.parts[0]).op != "map":
        return False
    items, body = loop.parts
    return items.op == "name" and body.op == "." and body.parts[0].path == loop.word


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
