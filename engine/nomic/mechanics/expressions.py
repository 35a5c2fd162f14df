"""CEL expressions, cut down to the part whose cost is known before it runs.

CEL bounds nesting and iteration but not size. So here nothing can build a large value: `+` adds numbers only,
a list literal holds only constants, and there are no map literals.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from cel_expr_python import cel

from engine.nomic.mechanics import limits
from engine.nomic.mechanics.document import mistake, unknown

LOOPS = ("all", "exists", "exists_one", "filter", "map")
METHODS = (*LOOPS, "size", "contains", "startsWith", "endsWith")
FUNCTIONS = ("sum", "count", "size", "min", "max", "least", "most", "rank", "abs")
LITERALS = ("true", "false", "in")

_TOKEN = re.compile(
    r"""\s*('[^'\\\n]*'(?!')|"[^"\\\n]*"(?!")|[0-9]+(?![\w.])|[A-Za-z_]\w*|&&|\|\||[<>=!]=|/(?!/)|[-+*%<>!?:.,()\[\]])""",
    re.ASCII,
)
_CONSTANT = re.compile(r"""['"0-9,-]""")
_INSTEAD = {
    "=": "Compare with ==.",
    "&": "Write && for “and”.",
    "|": "Write || for “or”.",
    "'": "Text needs a closing quote, and cannot hold a backslash.",
}


class Fault(Exception):
    """A rule failed while running."""


@dataclass(frozen=True)
class Expression:
    source: str
    place: str
    tokens: tuple[str, ...]
    paths: tuple[tuple[str, ...], ...]  # each dotted name; one that follows a bracket starts with ""
    loop_names: frozenset[str]
    loop_depth: int
    longest_list: int

    @property
    def roots(self) -> set[str]:
        return {path[0] for path in self.paths if path[0]} - self.loop_names

    def cost(self, list_length: int) -> int:
        """An upper bound on the work of one evaluation, in steps."""
        length = max(list_length, self.longest_list)
        loops = sum(token in LOOPS for token in self.tokens)
        lists = sum(token in ("players", "everyone") for token in self.tokens)
        return 10 + int(len(self.tokens) * length**self.loop_depth) + (loops + lists) * length


def scan(source: str, place: str) -> Expression:
    if len(source) > limits.EXPRESSION_LENGTH:
        mistake(place, f"an expression can be at most {limits.EXPRESSION_LENGTH} characters long.")
    tokens = _tokens(source, place)
    paths: list[list[str]] = []
    loop_names: list[str] = []
    brackets: list[bool] = []  # for each open bracket, whether it is a loop's
    depth = longest = 0
    padded = ["", "", *tokens, "", ""]
    for index, token in enumerate(tokens):
        earlier, before, _, after, later = padded[index : index + 5]
        if token == "(":
            brackets.append(earlier == "." and before in LOOPS)
            depth = max(depth, sum(brackets))
        elif token == ")" and brackets:
            brackets.pop()
        elif token == "[" and not (before in (")", "]") or (before.isidentifier() and before != "in")):
            longest = max(longest, _constant_list(tokens[index + 1 :], place))
        elif not token.isidentifier() or token in LITERALS:
            continue
        elif after == "(":
            if token not in (known := METHODS if before == "." else FUNCTIONS):
                unknown(place, "function", token, known)
            if token in LOOPS:
                loop_names.append(later)
        elif before != ".":
            paths.append([token])
        elif earlier.isidentifier() and paths:
            paths[-1].append(token)
        else:
            paths.append(["", token])
    if len(loop_names) > limits.LOOPS_IN_AN_EXPRESSION or depth > limits.LOOP_DEPTH:
        mistake(
            place,
            f"an expression can have at most {limits.LOOPS_IN_AN_EXPRESSION} loops (map, filter, all, exists), "
            f"at most {limits.LOOP_DEPTH} deep.",
        )
    return Expression(source, place, tokens, tuple(map(tuple, paths)), frozenset(loop_names), depth, longest)


def kind_of(expression: Expression, variables: Mapping[str, Any]) -> str:
    """CEL's name for the expression's type, given the types of its dotted names."""
    try:
        checked = cel.NewEnv(variables=variables, functions=_functions()).compile(expression.source)
        _program(expression.tokens)
    except RuntimeError as error:
        mistake(expression.place, f"in “{expression.source}”, {_plainly(str(error))}.")
    return str(checked.return_type().name())


def evaluate(expression: Expression, facts: Mapping[str, Any]) -> Any:
    try:
        value = _program(expression.tokens).eval(data=facts)
    except RuntimeError as error:
        raise Fault(f"in “{expression.source}”, {_plainly(str(error))}") from error
    if value.type() == cel.Type.ERROR:
        raise Fault(f"in “{expression.source}”, {_plainly(str(value.plain_value()))}")
    return value.plain_value()


def _tokens(source: str, place: str) -> tuple[str, ...]:
    tokens: list[str] = []
    position = 0
    while rest := source[position:].strip():
        found = _TOKEN.match(source, position)
        if not found:
            whole = "Numbers are whole: for one and a half times x, write x * 3 / 2." * rest[0].isdigit()
            mistake(
                place, f"“{rest[:12]}” cannot stand in an expression. {_INSTEAD.get(rest[0], whole)}".strip()
            )
        if found[1] in ("and", "or", "not"):
            mistake(place, "write && for “and”, || for “or” and ! for “not”.")
        tokens.append(found[1])
        position = found.end()
    if not tokens:
        mistake(place, "the expression is missing.")
    return tuple(tokens)


def _constant_list(tokens: tuple[str, ...], place: str) -> int:
    inside = tokens[: tokens.index("]")] if "]" in tokens else tokens
    if not all(_CONSTANT.match(token) for token in inside):
        mistake(place, "a list in [ ] can hold only plain numbers or quoted text.")
    return inside.count(",") + 1


@lru_cache(maxsize=4096)
def _program(tokens: tuple[str, ...]) -> Any:
    # Subtracting a negation adds numbers, and fails on the lists and text that `+` would join.
    code: list[str] = []
    for token in tokens:
        code += ["-", "-"] if token == "+" else [token]
    return _environment().compile(" ".join(code), disable_check=True)


@cache
def _environment() -> Any:
    return cel.NewEnv(functions=_functions())


@cache
def _functions() -> list[Any]:
    number, items = cel.Type.INT, cel.Type.List(cel.Type.DYN)

    def declare(name: str, *forms: tuple[list[Any], Callable[..., int]]) -> Any:
        overloads = [
            cel.Overload(f"{name}_{index}", return_type=number, parameters=parameters, impl=body)
            for index, (parameters, body) in enumerate(forms)
        ]
        return cel.FunctionDecl(name, overloads)

    def extreme(name: str, pick: Callable[..., int]) -> Any:
        return declare(name, ([items], lambda found: pick(found, default=0)), ([number, number], pick))

    return [
        declare("sum", ([items], sum)),
        declare("count", ([items], len)),
        declare("abs", ([number], abs)),
        declare("rank", ([number, items], lambda mine, found: 1 + sum(other > mine for other in found))),
        *(extreme(name, min) for name in ("min", "least")),
        *(extreme(name, max) for name in ("max", "most")),
    ]


def _plainly(error: str) -> str:
    if found := re.search(r'Key not found in map : "(\w+)"', error):
        return f"no rule in force keeps “{found[1]}”"
    for clue, cause in (
        ("by zero", "a number is divided by zero"),
        ("overflow", "a number is too large"),
        ("Index error", "a list has no item at that position"),
        ("recursion limit", "there are too many brackets or operators"),
        ("budget", "the loops take too long"),
        ("overload", "values of different kinds are mixed, such as a number and text"),
        ("operand", "values of different kinds are mixed, such as a number and text"),
    ):
        if clue in error:
            return cause
    first = error.splitlines()[0] if error else ""
    return re.sub(r"^.*?<input>:[-\d]+:[-\d]+: |^[A-Z_]+: | \[[A-Z_]+\]$", "", first)[:120]
