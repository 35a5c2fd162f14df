"""Parses the part of CEL that rules may use, so that an expression can be checked, costed and read aloud."""

import re
from collections.abc import Iterator
from typing import NamedTuple, NoReturn

from engine.nomic.mechanics import limits
from engine.nomic.mechanics.document import Node, mistake, unknown
from engine.words import clipped

LOOPS = ("all", "exists", "exists_one", "filter", "map")
SEARCHES = ("contains", "startsWith", "endsWith", "mentions")
ROUNDINGS = ("round", "ceil", "floor")
FUNCTIONS = (
    "sum",
    "count",
    "size",
    "min",
    "max",
    "least",
    "most",
    "rank",
    "abs",
    "pow",
    "sqrt",
    "log",
    *ROUNDINGS,
)
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
# This list never grows, or a game's own word could stop parsing. A new word goes among the built-in names.
KEYWORDS = (
    *("true", "false", "null", "in", "as", "break", "const", "continue", "else", "for", "function", "if"),
    *("import", "let", "loop", "package", "namespace", "return", "var", "void", "while", "and", "or", "not"),
)

_SYNONYMS = {"size": "count", "least": "min", "most": "max"}
_WEAKEST_FIRST = (("||",), ("&&",), (*COMPARISONS, "in"), ("+", "-"), ("*", "/", "%"))
_BINDING = {op: strength for strength, ops in enumerate(_WEAKEST_FIRST, 1) for op in ops}
_TOKEN = re.compile(
    r"""\s*('[^'\\\n\r]*'(?!')|"[^"\\\n\r]*"(?!")|[0-9]+(?![\w.])|[A-Za-z_]\w*"""
    r"""|&&|\|\||[<>=!]=|/(?!/)|[-+*%<>!?:.,()\[\]])""",
    re.ASCII,
)
_INSTEAD = {
    "=": "Compare with ==.",
    "=>": "Write >= for “at least”.",
    "=<": "Write <= for “at most”.",
    "&": "Write && for “and”.",
    "|": "Write || for “or”.",
    **dict.fromkeys("'\"", "Text needs a closing quote, and cannot hold a backslash."),
    **dict.fromkeys("0123456789", "Numbers are whole: write x * 3 / 2, not x * 1.5. Dice go in a “roll”."),
}


class Term(NamedTuple):
    """`op` is const, name, ".", "[]", list, neg, "?", an operator, or a function's name."""

    op: str
    parts: tuple["Term", ...] = ()
    word: str = ""  # a name, a field, or a loop's variable
    value: int | str | bool = 0  # a constant's

    def walk(self) -> Iterator["Term"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    def mentions(self, name: str) -> bool:
        return any(term.op == "name" and term.word == name for term in self.walk())

    @property
    def path(self) -> str:
        """Like "player.points", or nothing if this is not a dotted name."""
        if self.op == "." and (stem := self.parts[0].path):
            return f"{stem}.{self.word}"
        return self.word if self.op == "name" else ""

    @property
    def height(self) -> int:
        return 1 + max((part.height for part in self.parts), default=0)

    @property
    def number(self) -> int | None:
        return self.value if self.op == "const" and type(self.value) is int else None


def _tokens(source: str, place: str) -> tuple[str, ...]:
    tokens: list[str] = []
    position = 0
    while rest := source[position:].strip():
        if not (found := _TOKEN.match(source, position)):
            instead = _INSTEAD.get(rest[:2]) or _INSTEAD.get(rest[0], "")
            why = f"“{rest[:12]}” cannot stand in an expression. {instead}".strip()
            mistake(place, why)
        if found[1] in ("and", "or", "not"):
            mistake(place, "write && for “and”, || for “or” and ! for “not”.")
        tokens.append(found[1])
        position = found.end()
    if not tokens:
        mistake(place, "the expression is missing.")
    return tuple(tokens)


def parse(source: str, node: Node) -> Term:
    parser = _Parser(source, node)
    tree = parser.choice(0)
    parser.expect("")
    parser.deeper(tree.height - 1)
    return tree


class _Parser:
    """Each method takes how deep it stands, so that no text can exhaust the stack."""

    def __init__(self, source: str, node: Node) -> None:
        self.left = ["", *reversed(_tokens(source, node.place))]
        self.node, self.place, self.lead = node, node.place, f"in “{clipped(source, 80)}”,"

    def fail(self, cause: str) -> NoReturn:
        mistake(self.place, f"{self.lead} {cause}.")

    def take(self, *wanted: str) -> str:
        return self.left.pop() if self.left[-1] in wanted else ""

    def expect(self, wanted: str) -> None:
        found = self.left[-1]
        if found != wanted:
            self.fail(f"“{found}” is not expected there" if found else f"a “{wanted}” is missing")
        self.left.pop()

    def deeper(self, depth: int) -> int:
        if depth >= limits.EXPRESSION_DEPTH:
            why = f"{self.lead} brackets and operators go more than {limits.EXPRESSION_DEPTH} deep."
            self.node.past_limit(why)
        return depth + 1

    def choice(self, depth: int) -> Term:
        depth = self.deeper(depth)
        test = self.operation(depth, 1)
        if not self.take("?"):
            return test
        yes = self.operation(depth, 1)
        self.expect(":")
        return Term("?", (test, yes, self.choice(depth)))

    def operation(self, depth: int, weakest: int) -> Term:
        term = self.operand(depth)
        while (binding := _BINDING.get(self.left[-1], 0)) >= weakest:
            op = self.left.pop()
            joined = op == term.op and op in ("&&", "||")
            depth = depth if joined else self.deeper(depth)
            term = Term(op, (*(term.parts if joined else [term]), self.operation(depth, binding + 1)))
        return term

    def operand(self, depth: int) -> Term:
        if sign := self.take("!", "-"):
            inner = self.operand(self.deeper(depth))
            if sign == "-" and inner.number is not None:
                return Term("const", value=-inner.number)
            return Term("!" if sign == "!" else "neg", (inner,))
        term = self.atom(depth)
        while mark := self.take(".", "["):
            depth = self.deeper(depth)
            if mark == "[":
                term = Term("[]", (term, self.choice(depth)))
                self.expect("]")
            else:
                word = self.name()
                term = self.method(term, word, depth) if self.take("(") else Term(".", (term,), word)
        return term

    def atom(self, depth: int) -> Term:
        if self.take("("):
            term = self.choice(depth)
            self.expect(")")
            return term
        if self.take("["):
            items = self.listing("]", depth)
            if not items or any(item.op != "const" for item in items):
                self.fail("a list in [ ] holds plain numbers or quoted text")
            return Term("list", items)
        token = self.left[-1]
        if token in ("true", "false"):
            return Term("const", value=self.left.pop() == "true")
        if token.isdigit():
            if int(token) > limits.LARGEST_NUMBER:
                self.node.past_limit(f"{self.lead} a number can be at most {limits.LARGEST_NUMBER:,}.")
            return Term("const", value=int(self.left.pop()))
        if token.startswith(("'", '"')):
            return Term("const", value=self.left.pop()[1:-1])
        word = self.name()
        if not self.take("("):
            return Term("name", word=word)
        if word not in FUNCTIONS:
            unknown(self.place, "function", word, FUNCTIONS)
        given = self.listing(")", depth)
        if word not in ROUNDINGS:
            return Term(_SYNONYMS.get(word, word), given)
        if len(given) != 1 or given[0].op != "/":
            self.fail(f"“{word}” takes a division, like {word}(player.points * 2 / 3)")
        return Term(word, given[0].parts)

    def method(self, owner: Term, word: str, depth: int) -> Term:
        if word not in (known := (*LOOPS, *SEARCHES, "size", "times")):
            unknown(self.place, "function", word, known)
        given = self.listing(")", depth)
        if word not in LOOPS:
            return Term(_SYNONYMS.get(word, word), (owner, *given))
        if len(given) != 2 or given[0].op != "name":
            self.fail(f"“{word}” takes a new name and an expression, like players.{word}(p, …)")
        return Term(word, (owner, given[1]), given[0].word)

    def listing(self, closer: str, depth: int) -> tuple[Term, ...]:
        items = [] if self.left[-1] == closer else [self.choice(depth)]
        while self.take(","):
            items.append(self.choice(depth))
        self.expect(closer)
        return tuple(items)

    def name(self) -> str:
        token = self.left[-1]
        if not token.isidentifier() or token in KEYWORDS:
            self.fail(f"“{token}” is not expected there" if token else "something is missing at the end")
        return self.left.pop()
