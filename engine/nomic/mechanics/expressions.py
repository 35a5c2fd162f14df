"""CEL expressions, cut down to the part whose cost is known before it runs.

CEL bounds nesting and iteration but not size. So here nothing can build a large value: `kinds` lets `+` add
only numbers and `map` yield only plain values, a list literal holds only constants, and there are no map
literals.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any

from cel_expr_python import cel

from engine.nomic.mechanics import limits
from engine.nomic.mechanics.document import mistake
from engine.nomic.mechanics.syntax import FUNCTIONS, LOOPS, SEARCHES, Term, parse, tokens_of
from engine.words import clipped

_LARGEST_IN_CEL = 2**63 - 1
_STEPS_FOR_A_WORD_SEARCH = 400  # through the longest wording that a proposal can have
_WORD = re.compile(r"\w+")
_OURS = "the_"  # starts every name, or one such as `double` would be taken for a CEL type


class Fault(Exception):
    """A rule failed while running."""


@dataclass(frozen=True, eq=False)
class Expression:
    source: str
    place: str
    tree: Term
    code: str  # as CEL is given it

    @cached_property
    def roots(self) -> frozenset[str]:
        """The names that it needs from the game."""
        terms = [*self.tree.walk()]
        loop_names = {term.word for term in terms if term.op in LOOPS}
        return frozenset(term.word for term in terms if term.op == "name") - loop_names

    @cached_property
    def fields(self) -> frozenset[str]:
        return frozenset(term.word for term in self.tree.walk() if term.op == ".")

    def cost(self, list_length: int) -> int:
        """An upper bound on the work of one evaluation, in steps."""
        if self.tree.op == "const":
            return 1
        records = sum(list_length if root in ("players", "everyone") else 1 for root in self.roots)
        return (
            limits.STEPS_FOR_AN_EXPRESSION + records * (2 + len(self.fields)) + _cost(self.tree, list_length)
        )


def scan(source: str, place: str) -> Expression:
    if len(source) > limits.EXPRESSION_LENGTH:
        mistake(place, f"an expression can be at most {limits.EXPRESSION_LENGTH} characters long.")
    tokens = tokens_of(source, place)
    tree = parse(tokens, source, place)
    most, deepest = limits.LOOPS_IN_AN_EXPRESSION, limits.LOOP_DEPTH
    if sum(term.op in LOOPS for term in tree.walk()) > most or _loop_depth(tree) > deepest:
        mistake(place, f"an expression can have at most {most} loops (map, filter, all), {deepest} deep.")
    return Expression(source, place, tree, _code(tree))


def evaluate(expression: Expression, facts: Mapping[str, Any]) -> Any:
    if expression.tree.op == "const":
        return expression.tree.value
    try:
        value = _program(expression.code).eval(data={_OURS + name: fact for name, fact in facts.items()})
        if value.type() != cel.Type.ERROR:
            return value.plain_value()
        error = str(value.plain_value())
    except RuntimeError as raised:
        error = str(raised)
    raise Fault(f"in “{clipped(expression.source, 80)}”, {_plainly(error)}")


def _loop_depth(term: Term) -> int:
    if term.op in LOOPS:
        return max(_loop_depth(term.parts[0]), 1 + _loop_depth(term.parts[1]))
    return max(map(_loop_depth, term.parts), default=0)


@lru_cache(maxsize=4096)
def _cost(term: Term, list_length: int) -> int:
    costs = [_cost(part, list_length) for part in term.parts]
    if term.op in LOOPS:
        return costs[0] + _length(term.parts[0], list_length) * (2 + costs[1])
    if term.op in (*FUNCTIONS, "in") and term.parts:
        return sum(costs) + limits.STEPS_FOR_AN_EXPRESSION + _length(term.parts[-1], list_length)
    if term.op == "mentions":
        return sum(costs) + _STEPS_FOR_A_WORD_SEARCH
    return sum(costs) + (limits.STEPS_FOR_AN_EXPRESSION if term.op in SEARCHES else 1)


def _length(term: Term, list_length: int) -> int:
    if term.op in LOOPS:
        return _length(term.parts[0], list_length)
    if term.op == "?":
        return max(_length(part, list_length) for part in term.parts[1:])
    return len(term.parts) if term.op == "list" else list_length if term.op == "name" else 0


def _code(term: Term) -> str:
    """The tree written out again, so that CEL runs exactly what was checked and read aloud."""
    tight = [f"({_code(p)})" if _is_loose(p) else _code(p) for p in term.parts]
    match term.op:
        case "const" if isinstance(term.value, str):
            return (
                '"'
                + "".join(c if c.isalnum() and c.isascii() else f"\\U{ord(c):08x}" for c in term.value)
                + '"'
            )
        case "const":
            return str(term.value).lower()
        case "name":
            return _OURS + term.word
        case ".":
            return f"{tight[0]}.{term.word}"
        case "[]":
            return f"{tight[0]}[{tight[1]}]"
        case "list":
            return f"[{', '.join(tight)}]"
        case "!" | "neg":
            return ("!" if term.op == "!" else "-") + tight[0]
        case "?":
            return "{} ? {} : {}".format(*tight)
        case op if op in LOOPS:
            return f"{tight[0]}.{op}({_OURS}{term.word}, {tight[1]})"
        case op if op in SEARCHES and op != "mentions":
            return f"{tight[0]}.{op}({', '.join(tight[1:])})"
        case op if op in (*FUNCTIONS, "mentions"):
            return f"{'size' if op == 'count' else op}({', '.join(tight)})"
        case op:
            return f" {op} ".join(tight)


def _is_loose(term: Term) -> bool:
    tight = term.op in ("const", "name", ".", "[]", "list", *LOOPS, *SEARCHES, *FUNCTIONS)
    return not tight or (term.number or 0) < 0


@lru_cache(maxsize=4096)
def _program(code: str) -> Any:
    return _environment().compile(code, disable_check=True)


@cache
def _environment() -> Any:
    number, items = cel.Type.INT, cel.Type.List(cel.Type.DYN)

    def declare(name: str, *forms: tuple[list[Any], Callable[..., int]], gives: Any = number) -> Any:
        overloads = [
            cel.Overload(f"{name}_{index}", return_type=gives, parameters=parameters, impl=body)
            for index, (parameters, body) in enumerate(forms)
        ]
        return cel.FunctionDecl(name, overloads)

    def extreme(name: str, pick: Callable[..., int]) -> Any:
        return declare(name, ([items], lambda found: pick(found, default=0)), ([number, number], pick))

    return cel.NewEnv(
        functions=[
            declare("sum", ([items], lambda found: _fitting(sum(found)))),
            declare("abs", ([number], lambda found: _fitting(abs(found)))),
            declare("rank", ([number, items], lambda mine, found: 1 + sum(other > mine for other in found))),
            extreme("min", min),
            extreme("max", max),
            declare("floor", ([number, number], lambda top, bottom: _fitting(top // bottom))),
            declare("ceil", ([number, number], lambda top, bottom: _fitting(-(-top // bottom)))),
            declare("round", ([number, number], lambda top, bottom: _fitting(_nearest(top, bottom)))),
            declare("mentions", ([cel.Type.STRING, cel.Type.STRING], _mentions), gives=cel.Type.BOOL),
        ]
    )


def _nearest(top: int, bottom: int) -> int:
    """Halves go away from zero, as at school."""
    size = (2 * abs(top) + abs(bottom)) // (2 * abs(bottom))
    return size if (top < 0) == (bottom < 0) else -size


def _mentions(text: str, words: str) -> bool:
    def spaced(writing: str) -> str:
        return f" {' '.join(_WORD.findall(writing.casefold()))} "

    return bool(_WORD.search(words)) and spaced(words) in spaced(text)


def _fitting(number: int) -> int:
    if abs(number) > _LARGEST_IN_CEL:
        raise OverflowError("overflow")
    return number


def _plainly(error: str) -> str:
    if found := re.search(r'Key not found in map : "?(\w+)', error):
        return f"no rule in force keeps “{found[1]}”"
    for clue, cause in (
        ("by zero", "a number is divided by zero"),
        ("overflow", "a number is too large"),
        ("ndex", "a list has no item at that position"),
        ("recursion", "there are too many brackets or operators"),
        ("budget", "the loops take too long"),
    ):
        if clue in error:
            return cause
    return "values of different kinds are mixed, such as a number and text"
