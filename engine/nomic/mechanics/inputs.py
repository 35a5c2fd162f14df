"""What an action asks its player for."""

from dataclasses import dataclass, replace

from engine.nomic.mechanics import limits
from engine.nomic.mechanics.document import Node
from engine.nomic.mechanics.evaluation import constant
from engine.nomic.mechanics.expressions import Expression, expression
from engine.nomic.mechanics.values import TEXT_LABEL, Counter, Declared, Link

PLAIN_INPUTS = ("player", "number", "choice", "counter", "rule", "proposal", "text")
SHORT_FORMS = ("target", "amount", "choice")
_LARGEST_UNBOUNDED = "1000000"


@dataclass(frozen=True, eq=False)
class Input:
    name: str
    kind: str  # one of the plain ones, or a kind of thing
    place: str
    condition: Expression | None = None
    bounds: tuple[Expression, Expression] | None = None  # a number's least and most
    choices: tuple[str, ...] = ()  # a counter with none can be any of a player's

    @property
    def is_a_thing(self) -> bool:
        return self.kind not in PLAIN_INPUTS

    @property
    def needs(self) -> set[str]:
        """The names that decide what may be chosen."""
        terms = (*(self.bounds or ()), *filter(None, [self.condition]))
        return {name for each in terms for name in each.roots} - {self.name}

    @property
    def as_kept(self) -> Declared:
        """How a sealed order holds it."""
        if self.kind == "player" or self.is_a_thing:
            return Link(self.kind)
        return Counter(0) if self.kind in ("number", "rule") else TEXT_LABEL


def read_inputs(parts: dict[str, Node], named: dict[str, Node]) -> tuple[Input, ...]:
    """In the order in which a command gives them: the target, and then the others as declared."""
    found: list[Input] = []
    for key, node in parts.items():
        if key == "target":
            found.insert(0, Input(key, "player", node.place, expression(node)))
        elif key == "inputs":
            found += [_input(name, entry) for name, entry in named.items()]
        elif key == "amount":  # it has always come before the choice
            place = next((n for n, each in enumerate(found) if each.name == "choice"), len(found))
            found.insert(place, Input(key, "number", node.place, bounds=_bounds(node)))
        elif key == "choice":
            found.append(Input(key, "choice", node.place, choices=choices(node)))
    if len(found) > limits.INPUTS and "inputs" in parts:
        parts["inputs"].past_limit(f"an action can ask for at most {limits.INPUTS} things.")
    return tuple(found)


def choices(node: Node) -> tuple[str, ...]:
    found = tuple(item.text(limits.LABEL_LENGTH) for item in node.items())
    form = f"give from 1 to {limits.CHOICES} different choices, like [Town, Forest]."
    if not found or len({choice.casefold() for choice in found}) < len(found):
        node.fail(form)
    if len(found) > limits.CHOICES:
        node.past_limit(form)
    return found


def _input(name: str, node: Node) -> Input:
    if name in SHORT_FORMS:
        node.fail(f"“{name}” is a key of the action itself. Give this input another name.")
    if isinstance(node.value, list):
        return Input(name, "choice", node.place, choices=choices(node))
    if isinstance(node.value, dict) and len(node.value) != 1:
        node.fail(
            "an input is a kind, like “text”, or a kind with its terms, like {item: gift.owner == player}."
        )
    kind, terms = next(iter(node.value.items())) if isinstance(node.value, dict) else (node.text(), None)
    asked = Input(name, kind, node.place)
    if kind == "choice" and not terms:
        node.fail("a choice needs its list, like {choice: [odd, even]}.")
    if terms and kind in ("choice", "counter"):
        return replace(asked, choices=choices(terms))
    if kind == "number":
        ranged = terms and isinstance(terms.value, dict)
        bounds = _bounds(
            terms
            if terms and ranged
            else replace(node, value={"max": replace(node, value=_LARGEST_UNBOUNDED)})
        )
        asked, terms = replace(asked, bounds=bounds), None if ranged else terms
    return replace(asked, condition=expression(terms)) if terms else asked


def _bounds(node: Node) -> tuple[Expression, Expression]:
    parts = node.entries(("min", "max"))
    if "max" not in parts:
        node.fail("an amount needs a “max”, like {min: 1, max: player.points}.")
    least, most = expression(parts.get("min", replace(node, value="1"))), expression(parts["max"])
    if (low := constant(least)) is not None and (high := constant(most)) is not None and low > high:
        node.past_limit(f"no amount is at least {low:,} and at most {high:,}.")
    return least, most
