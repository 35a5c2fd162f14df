"""The names that expressions can read. An entry gives its kind, its English and its value."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from typing import Any, get_args
from zoneinfo import ZoneInfo

from engine.basics import Person
from engine.nomic.interpreter.pointers import NONE, Group, PlayerId
from engine.nomic.interpreter.roster import judge_of
from engine.nomic.interpreter.scope import Scope
from engine.nomic.mechanics.kinds import (
    FLAG,
    NOBODY,
    NUMBER,
    PLAYER,
    POST,
    TEXT,
    Kind,
    group,
    list_of,
    one_of,
)
from engine.nomic.mechanics.structure import PHASES, WEEKDAYS
from engine.nomic.mechanics.vocabulary import Builtin, Vocabulary
from engine.nomic.model.rulebook import Kind as ChangeKind
from engine.nomic.model.state import Player
from engine.nomic.model.stored import Counted, Proposal, Side, Status, Tally
from engine.nomic.model.tally import tally

_A_PLAYER = Kind(PLAYER)
_NO_COUNT = Tally((), 0, 0, False)


def _group(name: str, **fields: Builtin) -> Builtin:
    return Builtin(group(), get=lambda scope: Group(name), fields=fields)


def _role(does: str, does_not: str, holder: Callable[[Scope], str]) -> Builtin:
    return Builtin(FLAG, does, lambda scope, player: player.id == holder(scope), does_not)


def _office(title: str, holder: Callable[[Scope], Person]) -> Builtin:
    return _role(f"is the {title}", f"is not the {title}", lambda scope: holder(scope).id)


def _judge(scope: Scope) -> Person:
    return scope.game.dispute.judge if scope.game.dispute else judge_of(scope.game, scope.move.law)


def _neighbour(scope: Scope, end: int) -> PlayerId:
    game = scope.game
    queue = [key for key in game.queue if game.is_active(key) and key != game.turn.player]
    return PlayerId(queue[end] if queue else game.turn.player)


def _seats(scope: Scope) -> dict[str, PlayerId]:
    return {p.seat: PlayerId(p.id) for p in scope.game.players.values() if p.seat in scope.move.law.seats}


def _now(scope: Scope) -> datetime:
    return scope.move.now.astimezone(ZoneInfo(scope.game.zone))


def _made(get: Callable[[Proposal], Any], otherwise: Any) -> Callable[[Scope], Any]:
    """Reads the proposal, if one was made and not withdrawn."""

    def read(scope: Scope) -> Any:
        proposal = scope.proposal
        return get(proposal) if proposal and proposal.outcome != "withdrawn" else otherwise

    return read


def _count(scope: Scope) -> Tally:
    game, move, proposal = scope.game, scope.move, scope.proposal
    if not proposal or not proposal.vote:
        return _NO_COUNT
    if move.closing:
        return move.closing
    if not move.counted or move.counted[0] is not game or move.counted[1] != proposal.id:
        if not proposal.vote.result:
            scope.charge(len(proposal.vote.ballots) * 10)
        move.counted = game, proposal.id, tally(game, proposal.vote)
    return move.counted[2]


def _author(scope: Scope) -> PlayerId:
    proposal = scope.proposal
    return PlayerId(proposal.author if proposal else scope.game.turn.player)


def _adopted(scope: Scope) -> Any:
    closing = scope.move.closing
    return closing.adopted if closing else _made(lambda proposal: proposal.outcome == "adopted", False)(scope)


def _heads(side: Side) -> Callable[[Scope], int]:
    return lambda scope: sum(ballot.side == side for ballot in _count(scope).ballots)


def _ballot(get: Callable[[int, Counted], Any], otherwise: Any) -> Callable[[Scope, Player], Any]:
    """Reads a player's ballot and its place in the order of voting, if they have cast one."""

    def read(scope: Scope, player: Player) -> Any:
        cast = enumerate(_count(scope).ballots, 1)
        return next((get(place, ballot) for place, ballot in cast if ballot.player == player.id), otherwise)

    return read


_OLD_RULE = "the rule that this turn's proposal is about"
# A noun here follows "their".
_OF_A_PLAYER = {
    "id": Builtin(TEXT, "account", lambda _, player: player.id),
    "name": Builtin(TEXT, "name", lambda _, player: player.name),
    "status": Builtin(one_of(*get_args(Status)), "status", lambda _, player: player.status),
    "points": Builtin(NUMBER, "score", lambda _, player: player.points),
    "votes": Builtin(NUMBER, "number of unspent votes", lambda _, player: player.votes),
    "proposals": Builtin(NUMBER, "number of proposals put to a vote", lambda _, player: player.proposals),
    "adopted": Builtin(NUMBER, "number of adopted proposals", lambda _, player: player.adopted),
    "ballot": Builtin(one_of(*get_args(Side), ""), "ballot", _ballot(lambda _, ballot: ballot.side, "")),
    "ballot_order": Builtin(NUMBER, "place in the order of voting", _ballot(lambda place, _: place, 0)),
    "ballot_weight": Builtin(NUMBER, "voting weight", _ballot(lambda _, ballot: ballot.weight, 0)),
    "is_admin": _office("Admin", lambda scope: scope.game.admin),
    "is_scribe": _office("Scribe", lambda scope: scope.game.scribe),
    "is_judge": _office("Judge", _judge),
    "wrote_this_rule": _role(
        "first proposed this rule", "did not first propose this rule", lambda s: s.rule.author
    ),
    "wrote_old_rule": _role(
        f"first proposed {_OLD_RULE}",
        f"did not first propose {_OLD_RULE}",
        _made(lambda proposal: proposal.before.author if proposal.before else "", ""),
    ),
}
_GAME = _group(
    "game",
    turn=Builtin(NUMBER, "the turn number", lambda s: s.game.turn.number),
    round=Builtin(NUMBER, "the round number", lambda s: s.game.turn.round),
    phase=Builtin(one_of(*PHASES), "the turn's phase", lambda s: s.game.phase),
    weekday=Builtin(one_of(*WEEKDAYS), "the day", lambda s: WEEKDAYS[_now(s).weekday()]),
    hour=Builtin(NUMBER, "the hour of the day", lambda s: _now(s).hour),
    day_of_month=Builtin(NUMBER, "the day of the month", lambda s: _now(s).day),
    month=Builtin(NUMBER, "the month's number", lambda s: _now(s).month),
    mutable_rules=Builtin(
        NUMBER, "the number of mutable rules", lambda s: s.game.rulebook.count(mutable=True)
    ),
    immutable_rules=Builtin(
        NUMBER, "the number of immutable rules", lambda s: s.game.rulebook.count(mutable=False)
    ),
    rules_enacted=Builtin(NUMBER, "the number of rules enacted so far", lambda s: s.game.rulebook.enacted),
)
_PROPOSAL = _group(
    "proposal",
    made=Builtin(FLAG, "a proposal was made this turn", _made(bool, False), "no proposal was made this turn"),
    adopted=Builtin(FLAG, "the proposal was adopted", _adopted, "no proposal was adopted this turn"),
    author=Builtin(_A_PLAYER, "the proposer", _author),
    kind=Builtin(
        one_of(*get_args(ChangeKind), ""), "the kind of proposal", _made(lambda p: p.change.kind, "")
    ),
    number=Builtin(NUMBER, "the proposal's rule number", _made(lambda p: p.number or p.change.target, 0)),
    id=Builtin(TEXT, "the proposal's name", _made(lambda p: p.id, ""), since=2),
    text=Builtin(TEXT, "the proposal's wording", _made(lambda p: p.change.text, "")),
    words=Builtin(
        NUMBER, "the number of words in the proposal", _made(lambda p: len(p.change.text.split()), 0)
    ),
    yes=Builtin(NUMBER, "the yes vote", lambda s: _count(s).yes),
    no=Builtin(NUMBER, "the no vote", lambda s: _count(s).no),
    yes_heads=Builtin(NUMBER, "the number of players who voted yes", _heads("yes")),
    no_heads=Builtin(NUMBER, "the number of players who voted no", _heads("no")),
    abstentions=Builtin(NUMBER, "the number of abstentions", _heads("abstain")),
)
_THIS = _group(
    "this",
    number=Builtin(NUMBER, "this rule's number", lambda s: s.rule.number),
    original=Builtin(
        FLAG,
        "this rule is as the game began with it",
        lambda s: s.rule.modified <= s.game.first_edition,
        "a vote has changed or made this rule",
    ),
)
_ALWAYS = {
    "current": Builtin(_A_PLAYER, "the current player", lambda s: PlayerId(s.game.turn.player)),
    "next_player": Builtin(_A_PLAYER, "the next player", lambda s: _neighbour(s, 0)),
    "previous_player": Builtin(_A_PLAYER, "the previous player", lambda s: _neighbour(s, -1)),
    "players": Builtin(
        list_of(_A_PLAYER),
        "active players",
        lambda s: [PlayerId(p.id) for p in s.game.active],
        one="active player",
    ),
    "everyone": Builtin(
        list_of(_A_PLAYER),
        "people on the roster",
        lambda s: [*map(PlayerId, s.game.order)],
        one="person on the roster",
    ),
    "seats": Builtin(group(), get=_seats),
    "proposal": _PROPOSAL,
    "game": _GAME,
    "this": replace(_THIS, since=2),
    "none": Builtin(NOBODY, "none", lambda s: NONE, since=2),
}


def _numbers(**words: str) -> dict[str, Builtin]:
    return {word: Builtin(NUMBER, english) for word, english in words.items()}


_MUTABLE = Builtin(FLAG, "that rule is mutable", denial="that rule is immutable")
_ROLL = _numbers(total="the total rolled", least="the lowest possible roll", most="the highest possible roll")
_CHANGE = _numbers(before="the old value", after="the new value", amount="the change")
_GIVEN = {
    "player": Builtin(_A_PLAYER, "the player"),
    "actor": Builtin(_A_PLAYER, "the acting player"),
    "target": Builtin(_A_PLAYER, "the chosen player"),
    "amount": Builtin(NUMBER, "the chosen amount"),
    "choice": Builtin(TEXT, "the choice"),
    "dice": Builtin(list_of(NUMBER), "dice", one="die"),
    "roll": Builtin(group(), fields=_ROLL),
    "rule": Builtin(group(), fields=_numbers(number="that rule's number") | {"mutable": _MUTABLE}),
    "action": Builtin(group(), fields={"name": Builtin(TEXT, "the action")}),
    "change": Builtin(group(), fields=_CHANGE),
    "office": Builtin(TEXT, "the office", since=2),
    "post": Builtin(group(), fields={"text": Builtin(POST, "the post")}, since=2),
}

VOCABULARY = Vocabulary(_GIVEN | _ALWAYS, _OF_A_PLAYER)
