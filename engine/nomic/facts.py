"""What an expression can see of the game, and the meter that bounds its work."""

from dataclasses import dataclass, field, replace
from typing import Any
from zoneinfo import ZoneInfo

from engine.nomic.law import Law
from engine.nomic.mechanics import limits
from engine.nomic.mechanics.expressions import Expression, Fault, evaluate
from engine.nomic.mechanics.model import GAME, WEEKDAYS
from engine.nomic.move import Move
from engine.nomic.rulebook import Rule
from engine.nomic.state import Game, Player, Tally
from engine.nomic.tally import tally

Facts = dict[str, Any]


class Runaway(Fault):
    """Rules went past the limits of one move."""

    def __init__(self, why: str, rules: set[int]) -> None:
        super().__init__(why)
        self.rules = rules


@dataclass(frozen=True)
class Scene:
    """One rule at work: who it is acting on, and what its event, dice and `let`s have given it."""

    move: Move
    rule: Rule
    people: dict[str, str]  # player, actor, target
    given: Facts = field(default_factory=dict)

    def about(self, player: str) -> "Scene":
        return replace(self, people=self.people | {"player": player}, given=dict(self.given))

    def charge(self, steps: int) -> None:
        spent, number = self.move.steps, self.rule.number
        if spent[number] + steps > limits.STEPS_FOR_A_RULE or spent.total() + steps > limits.STEPS_IN_A_MOVE:
            raise Runaway(
                f"it takes more than its share of the {limits.STEPS_IN_A_MOVE:,} steps in a move", {number}
            )
        spent[number] += steps

    def value(self, expression: Expression) -> Any:
        dice = self.given.get("dice", ())
        self.charge(expression.cost(max(len(self.move.game.players), len(dice))))
        law = self.move.law
        return evaluate(expression, {root: self._fact(root, law) for root in expression.roots})

    def number(self, expression: Expression) -> int:
        value = self.value(expression)
        if type(value) is not int:
            raise Fault(f"“{expression.source}” did not come out as a number")
        return value

    def holds(self, expression: Expression | None) -> bool:
        value = self.value(expression) if expression else True
        if expression and not isinstance(value, bool):
            raise Fault(f"“{expression.source}” did not come out as true or false")
        return bool(value)

    def players(self, expression: Expression) -> list[str]:
        value = self.value(expression)
        found = value if isinstance(value, list) else [value]
        if not all(isinstance(each, dict) and each.get("id") in self.move.game.players for each in found):
            raise Fault(f"“{expression.source}” did not come out as a player")
        return [each["id"] for each in found]

    def _fact(self, root: str, law: Law) -> Any:
        if root in self.given:
            return self.given[root]
        game = self.move.game
        if root == "game":
            return self._game(law)
        count = self._count()

        def person(key: str) -> Facts:
            return _player(game.players.get(key), law, count)

        if root in ("players", "everyone"):
            return [person(key) for key in game.order if root == "everyone" or game.is_active(key)]
        if root == "seats":
            return {p.seat: person(p.id) for p in game.players.values() if p.seat in law.seats}
        if root == "proposal":
            return _proposal(game, count) | {"author": person(game.turn.player)}
        return person(game.turn.player if root == "current" else self.people.get(root, ""))

    def _count(self) -> Tally | None:
        game, move = self.move.game, self.move
        proposal = game.turn.proposal
        if not proposal or not proposal.vote:
            return None
        if not move.counted or move.counted[0] is not game:
            if not proposal.vote.result:
                self.charge(len(proposal.vote.ballots) * 4)
            move.counted = game, tally(game, proposal.vote)
        return move.counted[1]

    def _game(self, law: Law) -> Facts:
        game = self.move.game
        return {
            name.removeprefix(GAME): value for name, value in game.values.items() if name in law.values
        } | {
            "turn": game.turn.number,
            "round": game.turn.round,
            "phase": game.phase,
            "weekday": WEEKDAYS[self.move.now.astimezone(ZoneInfo(game.zone)).weekday()],
            "mutable_rules": game.rulebook.count(mutable=True),
            "immutable_rules": game.rulebook.count(mutable=False),
            "rules_enacted": game.rulebook.enacted,
        }


def _player(player: Player | None, law: Law, count: Tally | None) -> Facts:
    if player is None:
        return {"id": "", "name": "nobody"}
    ballots = enumerate(count.ballots if count else (), 1)
    order, ballot = next(((n, each) for n, each in ballots if each.player == player.id), (0, None))
    return {name: value for name, value in player.values.items() if name in law.values} | {
        "id": player.id,
        "name": player.name,
        "status": player.status,
        "points": player.points,
        "votes": player.votes,
        "proposals": player.proposals,
        "adopted": player.adopted,
        "ballot": ballot.side if ballot else "",
        "ballot_order": order,
        "ballot_weight": ballot.weight if ballot else 0,
    }


def _proposal(game: Game, count: Tally | None) -> Facts:
    proposal = game.turn.proposal
    made = proposal if proposal and proposal.outcome != "withdrawn" else None
    sides = [ballot.side for ballot in count.ballots] if count else []
    text = made.change.text if made else ""
    return {
        "made": bool(made),
        "adopted": bool(made and made.outcome == "adopted"),
        "kind": made.change.kind if made else "",
        "number": (made.number or made.change.target) if made else 0,
        "text": text,
        "words": len(text.split()),
        "yes": count.yes if count else 0,
        "no": count.no if count else 0,
        "yes_heads": sides.count("yes"),
        "no_heads": sides.count("no"),
        "abstentions": sides.count("abstain"),
    }
