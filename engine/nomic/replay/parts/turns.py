"""Turns, their order, and their pools of votes."""

from msgspec.structs import replace

from engine.nomic.model import events as e
from engine.nomic.model.state import Game, Turn
from engine.nomic.model.stored import Pool
from engine.nomic.replay.narration import Line
from engine.nomic.replay.parts.proposals import with_turns_proposal
from engine.words import count


def fold(game: Game, event: e.TurnEvent) -> Game:
    match event:
        case e.TurnStarted():
            return _next_turn(game, event)
        case e.PoolFilled():
            pool = Pool(event.votes, game.turn.number, event.rolled, event.rule, event.kept_under)
            return game.with_player(event.player, votes=event.votes, pool=pool)
        case e.TurnOpened():
            return game.with_turn(opened=True)
        case e.ProposalWaived():
            return game.with_turn(waived=True)
        case e.TurnExpired():
            return game.with_turn(expired=True)
        case e.TurnDone():
            return game.with_turn(done=True)
        case e.TurnEnded():
            return game.with_turn(ended=True)
        case e.Reordered():
            if event.will_miss:
                game = game.with_player(event.will_miss, misses_turn=event.rule)
            if event.missed:
                game = game.with_player(event.missed, misses_turn="")
                game = game.with_turn(had_turn=tuple(dict.fromkeys((*game.turn.had_turn, event.missed))))
            return replace(game, queue=event.queue)
    return game


def narrate(game: Game, event: e.TurnEvent) -> Line | None:
    match event:
        case e.TurnStarted(player=""):
            return Line("turn", f"Round {event.round} begins, with no turns.")
        case e.TurnStarted():
            return Line("turn", f"Turn {event.number} is {game.name(event.player)}'s.", game.cite(201))
        case e.PoolFilled():
            return Line("vote", f"{game.name(event.player)} has {count(event.votes, 'vote')}.", event.rule)
        case e.ProposalWaived():
            return Line("turn", "This turn's proposal was given up.", event.rule)
        case e.TurnExpired():
            return Line("turn", "The turn's deadline passed.", event.rule)
        case e.TurnDone() if event.why:
            return Line("turn", f"The turn ends with no roll. {event.why}", event.rule)
        case e.Reordered() if event.why:
            return Line("turn", str(event.why), event.rule)
    return None


def _next_turn(game: Game, event: e.TurnStarted) -> Game:
    had = game.turn.had_turn if event.round == game.turn.round else ()
    who = event.player
    had_turn, past = (tuple(dict.fromkeys((*had, who))), game.queue.index(who) + 1) if who else ((), 0)
    turn = Turn(event.number, event.round, who, event.at, had_turn, starts_round=not had, ended=False)
    players = {key: replace(player, bought=0) for key, player in game.players.items()}
    undecided = {proposal.id: proposal for proposal in game.undecided}
    queue = game.queue[past:] + game.queue[:past]
    return with_turns_proposal(replace(game, turn=turn, queue=queue, players=players, proposals=undecided))
