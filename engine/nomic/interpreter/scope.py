"""What an expression can see of the game, and the meter that bounds its work."""

from dataclasses import dataclass, field
from typing import Any
from zoneinfo import ZoneInfo

from engine.dice import Spec
from engine.nomic.interpreter.move import Move
from engine.nomic.interpreter.values import judge_of
from engine.nomic.mechanics import limits
from engine.nomic.mechanics.expressions import Expression, Fault, evaluate
from engine.nomic.mechanics.model import GAME, WEEKDAYS
from engine.nomic.model.precedence import Law
from engine.nomic.model.rulebook import Rule
from engine.nomic.model.state import Counted, Game, Tally
from engine.nomic.model.tally import tally

Facts = dict[str, Any]

_OF_A_PLAYER = {"status", "points", "votes", "proposals", "adopted"}
_OF_A_BALLOT = {"ballot", "ballot_order", "ballot_weight"}
_OF_AN_OFFICE = {"is_admin", "is_scribe", "is_judge"}
_OF_AN_AUTHOR = {"wrote_this_rule", "wrote_old_rule"}
_NO_BALLOT = Counted("", "abstain", 0, "")


class Runaway(Fault):
    """Rules went past the limits of one move."""

    def __init__(self, why: str, rules: set[int]) -> None:
        super().__init__(why)
        self.rules = rules


@dataclass(frozen=True)
class Scope:
    """One rule at work: who it is acting on, and what its event, dice and `let`s have given it."""

    move: Move
    rule: Rule
    people: dict[str, str]  # player, actor, target
    given: Facts = field(default_factory=dict)

    def forked(self, **people: str) -> "Scope":
        """A copy whose dice and `let`s do not reach this one."""
        return Scope(self.move, self.rule, self.people | people, dict(self.given))

    def charge(self, steps: int) -> None:
        spent, number = self.move.steps, self.rule.number
        own = spent[number] + steps
        if own > limits.STEPS_ASSURED and (
            own > limits.STEPS_FOR_A_RULE or spent.total() + steps > limits.STEPS_IN_A_MOVE
        ):
            why = f"it takes more than its share of the {limits.STEPS_IN_A_MOVE:,} steps in a move"
            raise Runaway(why, {number})
        spent[number] += steps

    def value(self, expression: Expression) -> Any:
        dice = self.given.get("dice", ())
        self.charge(expression.cost(max(len(self.move.game.players), len(dice))))
        return evaluate(expression, {root: self._fact(root, expression.fields) for root in expression.roots})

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

    def _fact(self, root: str, fields: frozenset[str]) -> Any:
        """Only the fields that the expression names are gathered, since handing them to CEL is the cost."""
        if root in self.given:
            return self.given[root]
        game, law = self.move.game, self.move.law
        if root == "game":
            return self._game(law)
        count = self._count() if root == "proposal" or fields & _OF_A_BALLOT else None
        ballots = {each.player: (n, each) for n, each in enumerate(count.ballots if count else (), 1)}
        kept = [name for name in fields if name in law.values]
        roles = _officers(game) if fields & _OF_AN_OFFICE else {}
        if fields & _OF_AN_AUTHOR:
            roles |= _authors(game, self.rule)

        def person(key: str) -> Facts:
            if not (player := game.players.get(key)):
                raise Fault(f"there is nobody to be “{root}”")
            order, ballot = ballots.get(key) or (0, _NO_BALLOT)
            facts = {"id": key, "name": player.name} | {name: player.values.get(name, 0) for name in kept}
            facts |= {name: getattr(player, name) for name in fields & _OF_A_PLAYER}
            if fields & _OF_A_BALLOT:
                side = ballot.side if order else ""
                facts |= {"ballot": side, "ballot_order": order, "ballot_weight": ballot.weight}
            return facts | {role: key == holder for role, holder in roles.items()}

        if root in ("players", "everyone"):
            return [person(key) for key in game.order if root == "everyone" or game.is_active(key)]
        if root == "seats":
            return {p.seat: person(p.id) for p in game.players.values() if p.seat in law.seats}
        if root == "proposal":
            author = {"author": person(game.turn.player)} if "author" in fields else {}
            so_far = {"adopted": self.move.closing.adopted} if self.move.closing else {}
            return _proposal(game, count, fields) | author | so_far
        if root in ("next_player", "previous_player"):
            queue = [key for key in game.queue if game.is_active(key) and key != game.turn.player]
            return person(queue[0 if root == "next_player" else -1] if queue else game.turn.player)
        return person(game.turn.player if root == "current" else self.people.get(root, ""))

    def _count(self) -> Tally | None:
        game, move = self.move.game, self.move
        proposal = game.turn.proposal
        if not proposal or not proposal.vote:
            return None
        if move.closing:
            return move.closing
        if not move.counted or move.counted[0] is not game:
            if not proposal.vote.result:
                self.charge(len(proposal.vote.ballots) * 10)
            move.counted = game, tally(game, proposal.vote)
        return move.counted[1]

    def _game(self, law: Law) -> Facts:
        game = self.move.game
        now = self.move.now.astimezone(ZoneInfo(game.zone))
        return {
            name.removeprefix(GAME): value for name, value in game.values.items() if name in law.values
        } | {
            "turn": game.turn.number,
            "round": game.turn.round,
            "phase": game.phase,
            "weekday": WEEKDAYS[now.weekday()],
            "hour": now.hour,
            "day_of_month": now.day,
            "month": now.month,
            "mutable_rules": game.rulebook.count(mutable=True),
            "immutable_rules": game.rulebook.count(mutable=False),
            "rules_enacted": game.rulebook.enacted,
        }


def rolled(spec: Spec, faces: tuple[int, ...]) -> Facts:
    roll = {"total": sum(faces) + spec.plus, "least": spec.least, "most": spec.most}
    return {"dice": list(faces), "roll": roll}


def _officers(game: Game) -> dict[str, str]:
    judge = game.dispute.judge if game.dispute else judge_of(game)
    return {"is_admin": game.admin.id, "is_scribe": game.scribe.id, "is_judge": judge.id}


def _authors(game: Game, rule: Rule) -> dict[str, str]:
    proposal = game.turn.proposal
    old = proposal.before if proposal and proposal.outcome != "withdrawn" else None
    return {"wrote_this_rule": rule.author, "wrote_old_rule": old.author if old else ""}


def _proposal(game: Game, count: Tally | None, fields: frozenset[str]) -> Facts:
    proposal = game.turn.proposal
    made = proposal if proposal and proposal.outcome != "withdrawn" else None
    sides = [ballot.side for ballot in count.ballots] if count else []
    text = made.change.text if made and fields & {"text", "words"} else ""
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
