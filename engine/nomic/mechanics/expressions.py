"""Expressions: a subset of CEL whose cost is known before it runs.

Nothing can build a large value: `kinds` lets `+` add only numbers and `map` yield only plain values, a list
literal holds only constants, and there are no map literals.
"""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from engine.nomic.mechanics import limits
from engine.nomic.mechanics.document import Node
from engine.nomic.mechanics.syntax import FUNCTIONS, LOOPS, SEARCHES, Term, parse

_STEPS_FOR_A_WORD_SEARCH = 400  # through the longest wording that a proposal can have


@dataclass(frozen=True, eq=False)
class Expression:
    source: str
    place: str
    tree: Term

    @cached_property
    def roots(self) -> frozenset[str]:
        """The names that it needs from the game."""
        terms = [*self.tree.walk()]
        loop_names = {term.word for term in terms if term.op in LOOPS}
        return frozenset(term.word for term in terms if term.op == "name") - loop_names

    @cached_property
    def fields(self) -> frozenset[str]:
        return frozenset(term.word for term in self.tree.walk() if term.op == ".")

    @property
    def is_negated(self) -> bool:
        """Written with a minus sign in front."""
        return self.tree.op == "neg" or (self.tree.number or 0) < 0

    def cost(self, list_length: int) -> int:
        """An upper bound on the work of one evaluation, in steps."""
        if self.tree.op == "const":
            return 1
        records = sum(list_length if root in ("players", "everyone") else 1 for root in self.roots)
        reading = records * (2 + len(self.fields))
        return limits.STEPS_FOR_AN_EXPRESSION + reading + _cost(self.tree, list_length)


def expression(node: Node) -> Expression:
    return scan(re.sub(r"^\+(?=[0-9])", "", node.text()), node)


def scan(source: str, node: Node) -> Expression:
    """An expression that stands somewhere in this node."""
    if len(source) > limits.EXPRESSION_LENGTH:
        node.past_limit(f"an expression can be at most {limits.EXPRESSION_LENGTH} characters long.")
    tree = parse(source, node)
    most, deepest = limits.LOOPS_IN_AN_EXPRESSION, limits.LOOP_DEPTH
    if sum(term.op in LOOPS for term in tree.walk()) > most or _loop_depth(tree) > deepest:
        node.past_limit(f"an expression can have at most {most} loops (map, filter, all), {deepest} deep.")
    return Expression(source, node.place, tree)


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
