"""Works out what kind of value an expression has, and refuses one that mixes kinds or names nothing."""

from dataclasses import dataclass
from itertools import product
from typing import NoReturn, TypeAlias

from engine.nomic.mechanics.document import mistake, unknown
from engine.nomic.mechanics.expressions import Expression
from engine.nomic.mechanics.syntax import COMPARISONS, LOOPS, ROUNDINGS, SEARCHES, Term
from engine.words import clipped, count, listed

Kinds: TypeAlias = dict[str, "Kind"]


@dataclass(frozen=True, eq=False)
class Kind:
    name: str
    fields: Kinds | None = None
    item: "Kind | None" = None  # of a list
    choices: tuple[str, ...] = ()  # all that this text can be, if that is known
    length: int = 0  # of a list, if that is known
    newer: bool = False  # of a name that came after the first language, which a loop may take for its own
    of: str = ""  # which kind of thing
    kept: Kinds | None = None  # those of its fields that an effect can change
    is_counter: bool = False  # text that names one


NUMBER, TEXT, FLAG = Kind("a number"), Kind("text"), Kind("true or false")
PLAYER, PLAYERS, NUMBERS = "a player", "a list of players", "a list of numbers"
PLAIN = (NUMBER.name, TEXT.name, FLAG.name)
THING, THINGS, HOLDER = "a thing", "a list of things", "a player or a thing"
NOBODY, POST = Kind("none"), Kind("a post")  # a post can be searched, and never kept
HOLDERS = (PLAYER, THING, HOLDER)
POINTERS = (*HOLDERS, NOBODY.name)

NEEDS = {
    "player": "this event is not about one player. Add “for: true” to run it for each.",
    "actor": "this event is not about one player.",
    "target": "“target” needs an action with “target: true”.",
    **{
        name: f"“{name}” needs a “roll” before it. An “if” is tested first, so put it in that step's “do”."
        for name in ("dice", "roll")
    },
    "amount": "“amount” needs an action with an “amount”.",
    "choice": "“choice” needs an action with a “choice”.",
}

_LISTS = {NUMBER.name: NUMBERS, TEXT.name: "a list of texts", PLAYER: PLAYERS, THING: THINGS}
_TAKES: dict[str, tuple[list[tuple[str, ...]], Kind]] = {
    **dict.fromkeys(
        ("+", "-", "*", "/", "%", "pow", "log", *ROUNDINGS), ([(NUMBER.name, NUMBER.name)], NUMBER)
    ),
    **dict.fromkeys(("<", "<=", ">", ">="), ([(NUMBER.name, NUMBER.name)], FLAG)),
    **dict.fromkeys(("==", "!="), ([*((name, name) for name in PLAIN), *product(POINTERS, POINTERS)], FLAG)),
    **dict.fromkeys(("min", "max"), ([(NUMBER.name, NUMBER.name), (NUMBERS,)], NUMBER)),
    **dict.fromkeys(("neg", "abs", "sqrt"), ([(NUMBER.name,)], NUMBER)),
    **dict.fromkeys(SEARCHES, ([(TEXT.name, TEXT.name), (POST.name, TEXT.name)], FLAG)),
    "times": ([(TEXT.name, TEXT.name), (POST.name, TEXT.name)], NUMBER),
    "in": ([*_LISTS.items(), (HOLDER, PLAYERS), (HOLDER, THINGS)], FLAG),
    "sum": ([(NUMBERS,)], NUMBER),
    "count": ([(name,) for name in (*_LISTS.values(), TEXT.name, POST.name)], NUMBER),
    "rank": ([(NUMBER.name, NUMBERS)], NUMBER),
}


def one_of(*choices: str) -> Kind:
    return Kind(TEXT.name, choices=choices)


def list_of(item: Kind, length: int = 0) -> Kind:
    return Kind(_LISTS[item.name], item=item, length=length)


def group(**fields: Kind) -> Kind:
    return Kind("a group of values", fields)


def dotted(known: Kinds) -> list[str]:
    return [*known, *(f"{name}.{field}" for name, kind in known.items() for field in kind.fields or ())]


def expect(expression: Expression, known: Kinds, *wanted: str) -> Kind:
    found = _Inference(expression).kind(expression.tree, known)
    if found.name not in wanted:
        source = clipped(expression.source, 80)
        mistake(expression.place, f"“{source}” is {found.name}, and it must be {listed(wanted, 'or')}.")
    return found


@dataclass(frozen=True)
class _Inference:
    expression: Expression

    def fail(self, cause: str) -> NoReturn:
        mistake(self.expression.place, f"in “{clipped(self.expression.source, 80)}”, {cause}.")

    def kind(self, term: Term, known: Kinds) -> Kind:
        if term.op == "const":
            return FLAG if isinstance(term.value, bool) else TEXT if isinstance(term.value, str) else NUMBER
        if term.op in ("name", "."):
            return self._named(term, known)
        if term.op in LOOPS:
            return self._loop(term, known)
        kinds = [self.kind(part, known) for part in term.parts]
        names = tuple(kind.name for kind in kinds)
        if term.op in ("&&", "||", "!"):
            if wrong := set(names) - {FLAG.name}:
                self.fail(f"“{term.op}” takes true or false, and is given {min(wrong)}")
            return FLAG
        if term.op == "?" and names[0] == FLAG.name and {*names[1:]} <= {*POINTERS}:
            return next((kind for kind in kinds[1:] if kind.name != NOBODY.name), NOBODY)
        if term.op == "?":
            if names[0] != FLAG.name or names[1] != names[2] or kinds[1].name == group().name:
                self.fail("“a ? b : c” takes a condition and then two values of one kind")
            return TEXT if names[1] == TEXT.name else list_of(kinds[1].item) if kinds[1].item else kinds[1]
        if term.op == "list":
            if len(set(names)) > 1 or names[0] == FLAG.name:
                self.fail("a list in [ ] holds either numbers or quoted text")
            return list_of(kinds[0], len(kinds))
        if term.op == "[]":
            return self._item(term.parts[1], *kinds)
        forms, result = _TAKES[term.op]
        if names not in forms:
            if any(part.path == "roll" for part in term.parts):
                self.fail("the number that was rolled is roll.total")
            usual = (form for form in forms if not {*form} & {POST.name, HOLDER, THINGS})
            takes = "two values of one kind" if term.op in ("==", "!=") else ", or ".join(map(listed, usual))
            sign = term.op.replace("neg", "-")
            self.fail(f"“{sign}” takes {takes}, and is given {listed(names) or 'nothing'}")
        if term.op in (*COMPARISONS, "in"):
            self._spelling(kinds[0], term.parts[1])
            self._spelling(kinds[1], term.parts[0])
        if term.op in ("/", "%", *ROUNDINGS) and term.parts[1].number == 0:
            self.fail("a number is divided by zero")
        return result

    def _named(self, term: Term, known: Kinds) -> Kind:
        place = self.expression.place
        if term.op == "name":
            if term.word in NEEDS and term.word not in known:
                mistake(place, NEEDS[term.word])
            if term.word not in known:
                fields = (kind for own in known.values() for kind in (own.fields or {}).values())
                is_a_proper_noun = term.word[0].isupper() and term.word.lower() not in known
                if is_a_proper_noun or any(term.word in kind.choices for kind in fields):
                    self.fail(f"text needs quotes, like '{term.word}'")
                owned = [name for name in dotted(known) if name.endswith(f".{term.word}")]
                if owned:
                    mistake(place, f"there is no name “{term.word}”. Did you mean “{owned[-1]}”?")
                unknown(place, "name", term.word, dotted(known))
            return known[term.word]
        owner = self.kind(term.parts[0], known)
        if owner.name == PLAYERS:
            self.fail(f"to get each player's {term.word}, write players.map(p, p.{term.word})")
        if (
            owner.item
            and owner.item.of
            and term.word in (owner.item.fields or {}).keys() - (owner.fields or {})
        ):
            self.fail(f"to get the {term.word} of each, write {term.parts[0].path}.map(x, x.{term.word})")
        if owner.fields is None:
            self.fail(f"{owner.name} has no “{term.word}”")
        if term.word not in owner.fields:
            stem = f"{term.parts[0].path}.".lstrip(".")
            unknown(place, "name", stem + term.word, [stem + field for field in owner.fields])
        return owner.fields[term.word]

    def _loop(self, term: Term, known: Kinds) -> Kind:
        items = self.kind(term.parts[0], known)
        if not items.item:
            self.fail(f"“{term.op}” goes after a list, and is given {items.name}")
        if (term.word in known and not known[term.word].newer) or term.word in NEEDS:
            self.fail(f"a loop needs a new name such as p, and “{term.word}” is taken")
        body = self.kind(term.parts[1], known | {term.word: items.item})
        if term.op == "map":
            if body.name not in (NUMBER.name, TEXT.name):
                self.fail(f"“map” must give a number or text for each item, and gives {body.name}")
            return list_of(body)
        if body.name != FLAG.name:
            self.fail(f"“{term.op}” takes a condition, and is given {body.name}")
        return list_of(items.item) if term.op == "filter" else FLAG

    def _item(self, position: Term, items: Kind, index: Kind) -> Kind:
        if items.name in HOLDERS and index.is_counter:
            return NUMBER
        if not items.item or index.name != NUMBER.name:
            self.fail("[ ] picks an item of a list by its position, like dice[0]")
        if position.number is not None and not 0 <= position.number < (items.length or position.number + 1):
            size = f"has {count(items.length, 'item')}, and " * bool(items.length)
            self.fail(f"the list {size}counts its positions from 0")
        return items.item

    def _spelling(self, kind: Kind, other: Term) -> None:
        for term in other.parts if other.op == "list" else [other]:
            if kind.choices and term.op == "const" and term.value not in kind.choices:
                unknown(self.expression.place, "choice", str(term.value), kind.choices)
