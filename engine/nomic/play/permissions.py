"""Who may make each kind of move, and when. `decide` and the buttons both ask here."""

from collections.abc import Callable

from engine.basics import Refusal, Refused
from engine.nomic.interpreter.language import law_of
from engine.nomic.model import commands as c
from engine.nomic.model.state import Game, Player, Proposal, Vote
from engine.nomic.model.tally import awaited

Check = Callable[[Game, str], object]

_NEXT = {
    "proposing": "{0} has not proposed a rule change yet.",
    "debating": "{0}'s proposal is still a draft, and its vote has not opened.",
    "voting": "the vote on {0}'s proposal is still open.",
    "declaring": "the vote is over, and the adopted change waits for the Admin's declaration.",
    "rolling": "this turn's rule change is settled, and {0} has yet to roll.",
}


def check(game: Game, command: type[c.Command], who: str) -> None:
    for condition in _CHECKS[command]:
        condition(game, who)


def refusal(game: Game, command: type[c.Command], who: str) -> Refusal | None:
    try:
        check(game, command, who)
    except Refused as refused:
        return refused.refusal
    return None


def may(game: Game, command: type[c.Command], who: str) -> bool:
    return refusal(game, command, who) is None


def check_card(game: Game, command: c.Command) -> None:
    """A card names what it acts on, so a stale or foreign one is refused."""
    proposal = game.turn.proposal
    if command.game and command.game != game.id:
        raise Refused("That card belongs to another game.")
    if command.turn and command.turn != game.turn.number:
        raise Refused(
            f"that card is from turn {command.turn}, and this is turn {game.turn.number}.", game.cite(201)
        )
    if command.proposal and (not proposal or command.proposal != proposal.id):
        raise Refused("that proposal is closed.", game.cite(105))
    if command.version and proposal and command.version != proposal.version:
        raise Refused("the proposal has been edited since that card. Read it again first.", game.cite(108))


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
        raise Refused("The game has not started yet.")


def unpaused(game: Game, who: str = "") -> None:
    playing(game)
    if game.dispute:
        raise Refused(f"play is paused until {game.dispute.judge.name} rules on the dispute.", game.cite(209))
    _no_roll_awaited(game, who)


def member(game: Game, who: str) -> Player:
    player = game.players.get(who)
    if not player:
        raise Refused("you are not a player in this game.", game.cite(212) if game.started else "")
    if player.status == "forfeited":
        raise Refused("you have forfeited, and it takes an adopted rule to let you back.", game.cite(110))
    if player.status == "inactive":
        seat = law_of(game).seats.get(player.seat)
        raise Refused("you are on the roster, but inactive.", seat[0].label if seat else "")
    return player


def active(game: Game, who: str) -> None:
    if member(game, who).status == "away":
        raise Refused("You are marked away. Say “back” to return.")


def has_turn(game: Game, who: str) -> None:
    active(game, who)
    if who != game.turn.player:
        raise Refused(f"it is {game.name(game.turn.player)}'s turn.", game.cite(201))
    if game.turn.done:
        raise Refused("your turn has been ended.", game.cite(201))


def in_phase(game: Game, *phases: str, rule: str) -> None:
    if game.phase not in phases:
        raise Refused(_NEXT[game.phase].format(game.name(game.turn.player)), rule)


def admin(game: Game, who: str) -> None:
    if who != game.admin.id:
        raise Refused(f"Only the Admin, {game.admin.name}, can do that.")


def scribe(game: Game, who: str) -> None:
    if all(who != person.id for person in game.scribes):
        raise Refused(f"only the Scribe, {game.scribe.name}, keeps the record.", game.cite(107))


def officer(game: Game, who: str) -> None:
    if all(who != person.id for person in game.officers.values()):
        raise Refused(f"Only the Admin ({game.admin.name}) or the Scribe ({game.scribe.name}) can do that.")


def may_propose(game: Game, who: str) -> None:
    if game.phase == "debating":
        raise Refused("you already have a draft. Edit it, or withdraw it first.", game.cite(202))
    if game.phase != "proposing":
        raise Refused("a turn has one rule change, and you have had yours.", game.cite(202))


def may_roll(game: Game, who: str) -> None:
    in_phase(game, "rolling", rule=game.cite(205 if game.phase == "declaring" else 202))
    if open_invitation(game):
        raise Refused("the vote on this turn's invitation must finish first.", game.cite(212))


def open_invitation(game: Game) -> bool:
    return bool(game.turn.invitation and game.turn.invitation.passed is None)


def open_vote(game: Game) -> tuple[Proposal, Vote]:
    in_phase(game, "voting", rule=game.cite(108 if game.phase == "debating" else 105))
    proposal = game.turn.proposal
    assert proposal and proposal.vote
    return proposal, proposal.vote


def _no_roll_awaited(game: Game, who: str) -> None:
    """The room shows a roll before the bot reads it. Nothing may void a roll that somebody has seen."""
    if game.awaited_roll:
        why = "play is waiting for a roll in the dice room. If it cannot be made there, the Scribe enters it."
        raise Refused(why, game.cite(203))


def _no_game_running(game: Game, who: str) -> None:
    if game.id and not game.ending:
        raise Refused("This channel already has a Nomic. Its Admin can stop it with “end game”.")


def _in_lobby(game: Game, who: str) -> None:
    unfinished(game)
    if game.started:
        raise Refused("The game has already started.")


def _may_join(game: Game, who: str) -> None:
    if who in game.players:
        if seat := law_of(game).seats.get(game.players[who].seat):
            raise Refused(f"you are already on the roster, in the seat of {seat[1]}.", seat[0].label)
        member(game, who)
        raise Refused("You have already joined.")
    if game.started and not game.is_invited(who):
        raise Refused("the game has started, so the players must vote to invite you.", game.cite(212))


def _enough_players(game: Game, who: str) -> None:
    if len(game.active) < 2:
        raise Refused("a game needs at least two players. Each says “join”.", game.cite(201))


def _may_edit(game: Game, who: str) -> None:
    in_phase(game, "debating", "voting", rule=game.cite(108))
    proposal = game.turn.proposal
    if proposal and proposal.stage == "open" and not awaited(game, proposal):
        raise Refused("every ballot is in, so the proposal can no longer be edited.", game.cite(108))


def _has_draft(game: Game, who: str) -> None:
    in_phase(game, "debating", rule=game.cite(108))


def _not_being_voted_on(game: Game, who: str) -> None:
    if game.phase == "voting":
        raise Refused("a proposal cannot be withdrawn once its vote opens. Vote no instead.", game.cite(105))


def _keeps_rolls(game: Game, who: str) -> None:
    if not game.id:
        why = "Rolls are kept in a game's record, so that they can be verified."
        raise Refused(f"{why} Say “new game” first. It need not be started.")


def _may_vote(game: Game, who: str) -> None:
    proposal, vote = open_vote(game)
    settings, sources = vote.terms.settings, vote.terms.sources
    if who == proposal.author and who not in vote.voters:
        raise Refused("the proposer does not vote.", sources.get("author_vote", ""))
    if who not in vote.voters:
        raise Refused("you were not active when this vote opened. You vote from the next.", game.cite(103))
    if who in vote.ballots and vote.ballots[who].changes >= settings.ballot_changes:
        why = (
            "changed your ballot as often as you may" if settings.ballot_changes else "voted, and it is final"
        )
        raise Refused(f"you have already {why}.", sources.get("ballot_changes") or game.cite(105))


def _may_declare(game: Game, who: str) -> None:
    if who != game.admin.id:
        raise Refused(f"only the Admin, {game.admin.name}, declares a change in effect.", game.cite(205))
    in_phase(game, "declaring", rule=game.cite(205))


def _may_invite(game: Game, who: str) -> None:
    law = law_of(game)
    if not law.settings.invitations:
        raise Refused("no rule in force allows invitations.", law.source("invitations"))
    if game.turn.drafted or game.turn.waived:
        raise Refused("an invitation comes before the turn's rule proposal.", law.source("invitations"))
    if game.turn.invitation:
        raise Refused("a turn has at most one invitation.", law.source("invitations"))


def _may_answer_invitation(game: Game, who: str) -> None:
    invitation = game.turn.invitation
    if not invitation or invitation.passed is not None:
        raise Refused("no invitation is being voted on.", game.cite(212))
    if who in invitation.agreed or who not in invitation.voters:
        raise Refused("you have no vote left to cast on this invitation.", game.cite(212))


def _no_dispute(game: Game, who: str) -> None:
    if game.dispute:
        raise Refused(f"{game.dispute.judge.name} has a dispute to rule on first.", game.cite(209))


def _is_judge(game: Game, who: str) -> None:
    if not game.dispute:
        raise Refused("there is no dispute to rule on.", game.cite(209))
    if who != game.dispute.judge.id:
        raise Refused(f"the Judge of this dispute is {game.dispute.judge.name}.", game.cite(209))
    if game.dispute.stuck:
        raise Refused("your finding is with the Scribe.", game.cite(210))


def _has_finding(game: Game, who: str) -> None:
    if not game.dispute or not game.dispute.stuck:
        raise Refused("the Judge has not found that play is impossible.", game.cite(210))


def _awaits_roll(game: Game, who: str) -> None:
    if not game.awaited_roll:
        raise Refused("The game is not waiting for a roll.")
    _no_dispute(game, who)
    if who:
        scribe(game, who)


_CHECKS: dict[type[c.Command], tuple[Check, ...]] = {
    c.NewGame: (_no_game_running,),
    c.Join: (unfinished, _may_join, _no_roll_awaited),
    c.Salt: (_in_lobby, member),  # later salt would let whoever can foresee the rolls change them
    c.NameOfficer: (unfinished, admin),
    c.Reclaim: (exists,),
    c.BindSeat: (unfinished, officer, _no_roll_awaited),
    c.ChooseReading: (_in_lobby, admin),
    c.SetZone: (unfinished, officer),
    c.SetReminders: (unfinished, officer),
    c.SetFallback: (unfinished, officer, _no_roll_awaited),
    c.SetStandingDeclaration: (unfinished, admin, _no_roll_awaited),
    c.Together: (unfinished,),
    c.ImportGame: (_in_lobby, officer),
    c.Start: (_in_lobby, admin, _enough_players),
    c.EndGame: (unfinished, admin),
    c.Propose: (unpaused, has_turn, may_propose),
    c.Edit: (unpaused, has_turn, _may_edit),
    c.Withdraw: (unpaused, has_turn, _not_being_voted_on, _has_draft),
    c.OpenVote: (unpaused, has_turn, _has_draft),
    c.CastVote: (unpaused, active, _may_vote),
    c.Declare: (unpaused, _may_declare),
    c.Roll: (unpaused, has_turn, may_roll),
    c.Act: (unpaused,),
    c.AnswerOffer: (unpaused,),
    c.Invite: (unpaused, has_turn, _may_invite),
    c.AnswerInvitation: (unpaused, active, _may_answer_invitation),
    c.Accept: (playing,),
    c.Admit: (playing, scribe, _no_roll_awaited),
    c.Forfeit: (unfinished, member),
    c.SetAway: (playing, _no_roll_awaited),
    c.Nick: (unfinished, member),
    c.RaiseDispute: (playing, member, _no_dispute),
    c.Judge: (playing, _is_judge),
    c.ConfirmImpossible: (playing, scribe, _has_finding),
    c.Correct: (unfinished, scribe),
    c.Attach: (playing, scribe, _no_roll_awaited),
    c.Adjust: (playing, scribe, _no_roll_awaited),
    c.Posted: (playing,),
    c.RecordPost: (playing, scribe),
    c.CasualRoll: (_keeps_rolls,),
    c.SupplyRoll: (playing, _awaits_roll),
    c.Tick: (),  # the alarms that it rings may have just ended the game
}
