"""Our parser and evaluator give what Google's CEL gives for the same text, or fail where it fails."""

from functools import cache

import pytest
from cel_expr_python import cel
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.nomic.mechanics.document import Node
from engine.nomic.mechanics.evaluation import Fault, World, evaluate
from engine.nomic.mechanics.expressions import expression

NAMES = {"top": 2**63 - 1, "bottom": -(2**63), "root": 3_037_000_500, "zero": 0, "none": [], "x": 5}
EDGES = ["0", "1", "-1", "2", "-2", "7", "-7", "top", "bottom", "root", "zero"]
FAILS = "no value"

# Each kind's plain values, and then its forms. N is a number, F a flag, T a text and L a list.
GRAMMAR = {
    "N": (
        [*EDGES[1:], "x", "x", "3", "10"],
        [
            *("(N + N)", "(N - N)", "(N * N)", "(N / N)", "(N % N)", "(-(N))", "(F ? N : N)"),
            *("(N - N - N)", "(N + N * N)", "(N / N * N)", "(N * N % N)", "L[N % 3]", "size(L)", "T.size()"),
        ],
    ),
    "F": (
        ["true", "false", "(1 / zero > 0)"],
        [
            *(f"(N {sign} N)" for sign in ("<", "<=", ">", ">=", "==", "!=")),
            *("(F && F)", "(F || F)", "(F || F && F)", "(F && F && F)", "(!F)", "(F == F)", "(N in L)"),
            *("L.all(x, F)", "L.exists(x, F)", "L.exists_one(x, F)", "(F ? F : F ? F : F)"),
            *("(T == T)", "T.contains(T)", "T.startsWith(T)", "T.endsWith(T)", "(T in ['a', 'é'])"),
        ],
    ),
    "T": (["''", "'a'", '"ab"', "'Ab'", "'é'", "'a🎲'"], ["(F ? T : T)"]),
    "L": (["none", "[0]", "[2, 0, -7]", "[1, 2, 3]"], ["L.map(x, N)", "L.filter(x, F)", "(F ? L : L)"]),
}


def source_of(kind, depth, random):
    plain, forms = GRAMMAR[kind]
    if not depth or random.random() < 0.2:
        return random.choice(plain)
    return "".join(source_of(c, depth - 1, random) if c in GRAMMAR else c for c in random.choice(forms))


class Names(World):
    name = staticmethod(NAMES.__getitem__)


def ours(source):
    try:
        return evaluate(expression(Node("", source, limited=False)), Names())
    except Fault:
        return FAILS


@cache
def environment():
    return cel.NewEnv()


def theirs(source):
    value = environment().compile(source, disable_check=True).eval(data=NAMES)
    return FAILS if value.type() == cel.Type.ERROR else value.plain_value()


def require_same(source):
    assert repr(ours(source)) == repr(theirs(source)), source  # as text, or true would equal 1


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(st.randoms(use_true_random=True))
def test_any_expression(random):
    for kind in "NFL" * 4:
        require_same(source_of(kind, random.randint(1, 4), random))


@pytest.mark.parametrize("sign", "+-*/%")
def test_arithmetic_at_the_edges(sign):
    for left in EDGES:
        for right in EDGES:
            require_same(f"{left} {sign} {right}")


@pytest.mark.parametrize("sign", ["&&", "||"])
def test_a_failing_part_on_either_side(sign):
    for left in GRAMMAR["F"][0]:
        for right in GRAMMAR["F"][0]:
            require_same(f"{left} {sign} {right}")


@pytest.mark.parametrize("loop", ["all", "exists", "exists_one", "filter", "map"])
def test_a_failing_item_anywhere_in_a_loop(loop):
    for items in ("[0, 1]", "[1, 0]", "[0, -1]", "[-1, 0]", "[1, 1, 0]", "[1, -1]", "none"):
        require_same(f"{items}.{loop}(n, 1 / n > 0)")
