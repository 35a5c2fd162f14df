"""Who may make each kind of move, and when. `decide` and the buttons both ask here.

A command's checks stand beside its handler. Those that several share are below.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from engine.basics import Refusal, Refused
from engine.nomic.interpreter.language import law_of
from engine.nomic.interpreter.move import Move
from engine.nomic.model import commands as c
from engine.nomic.model.state import Game, Player
from engine.nomic.model.stored import Proposal
from engine.nomic.play.which_proposal import Unclear, proposal_meant

Check = Callable[[Game, str], object]
ProposalCheck = Callable[[Game, str, Proposal | None], object]

Handler = TypeVar("Handler", bound=Callable[[Move, Any], None])

THEN_ADMIT = "Then the Scribe says “admit @Name RULE”."

_NEXT = {
    "proposing": "{0} has not proposed a rule change yet.",
    "debating": "{0}'s proposal is still a draft, and its vote has not opened.",
    "voting": "the vote on {0}'s proposal is still open.",
    "declaring": "the vote is over, and the adopted change waits for the Admin's declaration.",
    "rolling": "this turn's rule change is settled, and {0} has yet to roll.",
}


_STAGES = {
    "draft": "{0} is still a draft, and its vote has not opened.",
    "open": "the vote on {0} is still open.",
    "adopted": "the vote on {0} is over, and it waits for the Admin's declaration.",
    "settled": "{0} is closed.",
}


class _Handling(NamedTuple):
    checks: tuple[Check, ...]
    about: ProposalCheck | None
    handler: Callable[[Move, Any], None]


_COMMANDS: dict[type[c.Command], _Handling] = {}


def handles(
    command: type[c.Command], *checks: Check, about: ProposalCheck | None = None
) -> Callable[[Handler], Handler]:
    """Names a command's handler, and what must hold first: of the game, and then of the proposal meant."""

    def enrol(handler: Handler) -> Handler:
        _COMMANDS[command] = _Handling(checks, about, handler)
        return handler

    return enrol


def run(move: Move, command: c.Command) -> None:
    meant = check(move.game, type(command), command.by.id, command.proposal, partial(_suits, command))
    _COMMANDS[type(command)].handler(move, replace(command, proposal=meant))


def check(
    game: Game, command: type[c.Command], who: str, named: str = "", suits: Callable[[Proposal], bool] = bool
) -> str:
    """Gives the id of the proposal meant: the one named, or else the only one that it could be."""
    checks, about, _ = _COMMANDS[command]
    for condition in checks:
        condition(game, who)
    if not about:
        return named
    proposal = game.proposal(named)
    if not named and any(each.own_thread for each in game.undecided):
        possible = [each for each in game.undecided if suits(each) and _passes(about, game, who, each)]
        proposal = proposal_meant(game, command, possible)
    about(game, who, proposal)
    return proposal.id if proposal else ""


def is_about_a_proposal(command: type[c.Command]) -> bool:
    return _COMMANDS[command].about is not None


def _suits(command: c.Command, proposal: Proposal) -> bool:
    takes_a_side = isinstance(command, c.CastVote) and command.side != "abstain"
    return not takes_a_side or bool(getattr(command, "choice", "")) == proposal.is_election


def _passes(about: ProposalCheck, game: Game, who: str, proposal: Proposal) -> bool:
    try:
        about(game, who, proposal)
    except Refused:
        return False
    return True


def refusal(game: Game, command: type[c.Command], who: str, proposal: str = "") -> Refusal | None:
    try:
        check(game, command, who, proposal)
    except Unclear:
        return None
    except Refused as refused:
        return refused.refusal
    return None


def may(game: Game, command: type[c.Command], who: str, proposal: str = "") -> bool:
    return refusal(game, command, who, proposal) is None


def check_card(game: Game, command: c.Command) -> None:
    """A card names what it acts on, so a stale or foreign one is refused."""
    proposal = game.proposal(command.proposal)
    if command.game and command.game != game.id:
        raise Refused("That card belongs to another game.")
    if command.turn and command.turn != game.turn.number:
        why = f"that card is from turn {command.turn}, and this is turn {game.turn.number}."
        raise Refused(why, game.cite(201))
    if command.proposal and not proposal:
        number = command.proposal.removeprefix("P")
        if number.isdecimal() and len(number) < 10 and not 0 < int(number) <= game.drafts:
            raise Refused(f"There is no {command.proposal}. Say “proposals” for those that are open.")
        raise Refused("that proposal is closed.", game.cite(105))
    if command.version and proposal and command.version != proposal.version:
        raise Refused("the proposal has been edited since that card. Read it again first.", game.cite(108))
    if label := command.shown.partition(" ")[0]:
        rule = game.rulebook.find(label)
        if command.shown not in (rule.stamp, rule.label):
            why = f"Rule {label} has changed since this form was opened, so nothing was saved."
            raise Refused(f"{why} Open the form again, to start from rule {rule.label} as it stands.")


def exists(game: Game, who: str = "") -> None:
    if not game.id:
        raise Refused("There is no Nomic in this channel yet. Say “new game” to make one.")


def unfinished(game: Game, who: str = "") -> None:
    exists(game)
    if game.ending:
        raise Refused("This game is over. Say “new game” to make another.")


def playing(game: Game, who: str = "") -> None:
    unfinished(game)
    if not game.started:
        raise Refused(f"The game has not started yet. {game.admin.name}, the Admin, says “start”.")


def unpaused(game: Game, who: str = "") -> None:
    playing(game)
    if game.dispute:
        raise Refused(f"play is paused until {game.dispute.judge.name} rules on the dispute.", game.cite(209))
    no_roll_awaited(game, who)


def member(game: Game, who: str) -> Player:
    if not (player := game.players.get(who)):
        why = f"you are not a player in this game. {way_in(game, who)}"
        raise Refused(why, game.cite(212) if game.started else "")
    if player.status == "forfeited":
        why = f"you have forfeited, and it takes an adopted rule to let you back. {THEN_ADMIT}"
        raise Refused(why, game.cite(110))
    if player.status == "inactive":
        seat = law_of(game).seats.get(player.seat)
        why = f"you are on the roster, but inactive. {way_in(game, who)}"
        raise Refused(why, seat[0].label if seat else "")
    return player


def lost_seat(game: Game, player: Player) -> bool:
    """They never played, and the rule that held their seat is gone. So they come in as a newcomer does."""
    waiting = player.status == "inactive" and player.seat and not player.pool.turn
    return bool(waiting and player.seat not in law_of(game).seats and (player.bound or not game.imported))


def way_in(game: Game, who: str = "") -> str:
    """How someone who is not playing can come to play, under the rules in force."""
    law, player = law_of(game), game.players.get(who)
    by_rule = f"It takes an adopted rule to let you in. {THEN_ADMIT}"
    if player and not lost_seat(game, player):
        seat = None if player.pool.turn else law.seats.get(player.seat)
        return f"Rule {seat[0].label} says when you play." if seat else by_rule
    if not game.started:
        return "Say “join”."
    if game.is_invited(who):
        return "You are invited: say “accept”."
    empty = (p for p in game.players.values() if not p.bound and not lost_seat(game, p))
    binding = (
        ""
        if player or not any(empty)
        else f" If a seat is held for you, {game.admin.name} says “seat NAME @Name”."
    )
    if law.settings.newcomers == "anyone":
        return "Say “join”."
    if law.settings.newcomers:
        return f"A player says “invite @Name WHY”, and the others vote.{binding}"
    if law.settings.invitations and game.has_turns:
        return f"On their turn, a player says “invite @Name WHY”.{binding}"
    return f"No rule in force allows invitations. {way_to_invite(game)}{binding}"


def way_to_invite(game: Game) -> str:
    if game.imported and not law_of(game).source("invitations"):
        return f"{game.admin.name} can allow them by saying “fallback invitations true”."
    return f"The players can adopt a rule that lets someone in. {THEN_ADMIT}"


def proposer(game: Game, who: str, proposal: Proposal | None) -> None:
    if proposal and proposal.own_thread:
        active(game, who)
        if proposal.motion and proposal.motion.called_by_rule:
            raise Refused(f"this rule put {proposal.id}, so no player can change it.", proposal.motion.rule)
        if who != proposal.author:
            raise Refused(f"only its proposer, {game.name(proposal.author)}, can do that to {proposal.id}.")
    elif proposal or not law_of(game).settings.concurrent:
        has_turn(game, who)


def active(game: Game, who: str) -> None:
    if member(game, who).status == "away":
        raise Refused("You are marked away. Say “back” to return.")


def has_turn(game: Game, who: str) -> None:
    active(game, who)
    if not game.has_turns:
        raise Refused("this game has no turns.", law_of(game).source("turns"))
    if who != game.turn.player:
        raise Refused(f"it is {game.name(game.turn.player)}'s turn.", game.cite(201))
    if game.turn.done:
        raise Refused("your turn has been ended.", game.cite(201))


def in_phase(game: Game, proposal: Proposal | None, *phases: str, rule: str) -> None:
    if (phase := game.phase_of(proposal)) in phases:
        return
    if proposal and proposal.own_thread:
        raise Refused(_STAGES[proposal.stage].format(proposal.id), rule)
    if not game.has_turns:
        raise Refused("no proposal is open.", rule)
    raise Refused(_NEXT[phase].format(game.name(proposal.author if proposal else game.turn.player)), rule)


def admin(game: Game, who: str) -> None:
    if who != game.admin.id:
        raise Refused(f"Only the Admin, {game.admin.name}, can do that.")


def scribe(game: Game, who: str) -> None:
    if all(who != person.id for person in game.scribes):
        namer = "As Admin, you" if who == game.admin.id else f"If they are not here, {game.admin.name}"
        needless = who != game.admin.id and game.scribe.id == game.admin.id
        deputy = "" if needless else f" {namer} can name a deputy: “deputy @Name”."
        raise Refused(f"only the Scribe, {game.scribe.name}, keeps the record.{deputy}", game.cite(107))


def officer(game: Game, who: str) -> None:
    if all(who != person.id for person in (game.admin, *game.scribes)):
        raise Refused(f"Only the Admin ({game.admin.name}) or the Scribe ({game.scribe.name}) can do that.")


def may_propose(game: Game, who: str) -> None:
    if game.phase == "debating":
        raise Refused("you already have a draft. Edit it, or withdraw it first.", game.cite(202))
    if game.phase != "proposing":
        raise Refused("a turn has one rule change, and you have had yours.", game.cite(202))


def may_roll(game: Game, who: str) -> None:
    in_phase(game, game.proposal(), "rolling", rule=game.cite(205 if game.phase == "declaring" else 202))
    if open_invitation(game):
        raise Refused("the vote on this turn's invitation must finish first.", game.cite(212))
    if game.overruling:
        raise Refused("the vote on overruling the Judge must finish first.", law_of(game).source("overrule"))


def open_invitation(game: Game) -> bool:
    return bool(game.turn.invitation and game.turn.invitation.passed is None)


def no_roll_awaited(game: Game, who: str) -> None:
    """The room shows a roll before the bot reads it. Nothing may void a roll that somebody has seen."""
    if game.awaited_roll and game.awaited_roll.round:
        raise Refused("play is waiting for the drand beacon.", game.cite(203))
    if game.awaited_roll:
        why = "play is waiting for a roll in the dice room. If it cannot be made there, the Scribe enters it."
        raise Refused(why, game.cite(203))


def in_lobby(game: Game, who: str) -> None:
    unfinished(game)
    if game.started:
        raise Refused("The game has already started.")


def no_dispute(game: Game, who: str) -> None:
    if game.dispute:
        raise Refused(f"{game.dispute.judge.name} has a dispute to rule on first.", game.cite(209))
