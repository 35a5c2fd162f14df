"""Expressions: a subset of CEL that is charged for its work before it does it.

Nothing can build a large value: `kinds` lets `+` add only numbers and `map` yield only plain values, a list
literal holds only constants, and there are no map literals.
"""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from engine.nomic.mechanics import limits
from engine.nomic.mechanics.document import Node
from engine.nomic.mechanics.syntax import FUNCTIONS, LOOPS, SEARCHES, Term, parse

_ABOUT_NOBODY = {"players", "everyone", "game", "current", "seats"}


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

    @property
    def size(self) -> Term:
        """Without that sign."""
        tree = self.tree
        return (
            tree.parts[0]
            if tree.op == "neg"
            else Term("const", value=-(tree.number or 0))
            if self.is_negated
            else tree
        )

    @cached_property
    def cost(self) -> int:
        """In steps, less what its loops and lists are charged as it runs."""
        return 1 if self.tree.op == "const" else limits.STEPS_FOR_AN_EXPRESSION + cost_of(self.tree)

    @cached_property
    def alike_for_all(self) -> frozenset[int]:
        """The ids of its looping parts that come out the same whichever player it is about."""
        looping = (term for term in self.tree.walk() if any(part.op in LOOPS for part in term.walk()))
        return frozenset(id(term) for term in looping if _free_names(term) <= _ABOUT_NOBODY)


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


@lru_cache(maxsize=1024)
def path(dotted: str) -> Expression:
    """Whose value an effect's key names, like the “gift” of “gift.owner”."""
    return scan(dotted, Node("Mechanics", dotted, limited=False))


@lru_cache(maxsize=4096)
def cost_of(term: Term) -> int:
    if term.op in LOOPS:
        return 2 + cost_of(term.parts[0])
    own = 4 if term.op in (*FUNCTIONS, *SEARCHES) else 2 if term.op == "." else 1
    return own + sum(map(cost_of, term.parts))


def _free_names(term: Term) -> set[str]:
    if term.op in LOOPS:
        return _free_names(term.parts[0]) | (_free_names(term.parts[1]) - {term.word})
    return {term.word} if term.op == "name" else set().union(*map(_free_names, term.parts))
