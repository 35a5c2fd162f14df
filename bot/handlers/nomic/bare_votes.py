"""Rule 105: a bare vote in the vote's thread is a ballot, and a near-vote gets an answer."""

from hashlib import blake2b
from secrets import token_bytes

from msgspec.structs import replace

from bot.chat.messages import Answer, Done, Incoming, Reacted, Said, Say, Show
from bot.handlers.nomic.game import NOMIC
from bot.handlers.nomic.keys import ballot_key, thread_key
from bot.handlers.nomic.playing import Games
from bot.handlers.nomic.vote_words import ballot_in, looks_like_a_vote, takes_a_side
from bot.runtime import Stopped, StorageFailure
from cards.nomic.near_votes import Miss, missed_ballot_card, missed_ballots_card, missed_invitation_card
from engine.basics import Refused
from engine.nomic.model import commands as c
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Proposal
from engine.nomic.model.tally import awaited
from engine.nomic.play import permissions
from engine.nomic.views.moves import moves
from engine.nomic.views.overview import invitation_view
from engine.nomic.views.proposal import proposal_view

_MOST_MENTIONS = 3
_NOT_COUNTED = "I can't reach the game's storage, so if that was a vote, it was not saved. Please try again."


async def hear_vote(games: Games, said: Said) -> Answer:
    """Talk is known by its words alone, so it costs the store nothing."""
    words = said.text
    for person in said.mentions[:_MOST_MENTIONS]:  # "@Ana yes" may answer Ana, or may be meant as a vote
        words = words.replace(person.name, "", 1)
    ballot = None if said.mentions else ballot_in(words, said.message_id)
    is_near = bool(ballot) or looks_like_a_vote(words)
    if not is_near and not takes_a_side(words):
        return None
    runner, channel = games.services.runner, said.place.channel
    try:
        game = await runner.state(NOMIC, channel)
        if not ballot:
            is_near = is_near or await _vote_at(games, said, game) is not None
            return await tell_of_miss(games, said, game, "unclear") if is_near else None
        here = await _vote_at(games, said, game, ballot.proposal)
        if here is None:
            return await tell_of_miss(games, said, game, "elsewhere")
    except Stopped as stopped:
        return Say(str(stopped), private=True) if ballot else None
    except StorageFailure:
        game = runner.last_known(NOMIC, channel)
        if is_near and game.playing and said.sender.id in game.players:
            return Say(_NOT_COUNTED, private=True)
        raise
    return await _cast(games, said, game, replace(ballot, proposal=here))


async def hear_reaction(games: Games, reaction: Reacted) -> Answer:
    """A thumb on the card that asks for a vote is a near-vote."""
    channel = reaction.place.channel
    game = await games.services.runner.state(NOMIC, channel)
    keys = {ballot_key(game, each.id): each.id for each in _awaiting(game, reaction.sender.id)}
    if game.playing and permissions.open_invitation(game):
        keys[f"{game.id}/turn {game.turn.number} invitation"] = ""
    for key, name in keys.items():
        if (card := await games.threads.sent(channel, key)) and card.id == reaction.message_id:
            return await tell_of_miss(games, reaction, game, "reaction", name)
    return None


def _awaiting(game: Game, who: str) -> list[Proposal]:
    owed = (proposal for proposal in game.undecided if who in awaited(game, proposal))
    return [proposal for proposal in owed if permissions.may(game, c.CastVote, who, proposal.id)]


async def tell_of_miss(games: Games, post: Incoming, game: Game, miss: Miss, about: str = "") -> Answer:
    """Only someone whose vote is awaited is told, and only once in each vote."""
    who = post.sender.id
    owed = _awaiting(game, who)
    about = about or (await games.threads.proposal_at(post, game) if owed else "")
    if owed := [proposal for proposal in owed if about in ("", proposal.id)]:
        vote = f"{owed[-1].id} {owed[-1].version}"  # new wording is a new vote
        if len(owed) == 1:
            card = missed_ballot_card(game.name(who), miss, proposal_view(game, owed[0]))
        else:
            vote += " or another"
            card = missed_ballots_card(game.name(who), miss, [each.id for each in owed], moves(game, ""))
    elif permissions.open_invitation(game) and permissions.may(game, c.AnswerInvitation, who):
        vote = f"invitation {game.turn.number}"
        card = missed_invitation_card(game.name(who), miss, invitation_view(game))
    else:
        return None
    # The first claim wins, on any instance. Keyed by the channel, it is deleted with the channel's games.
    told, claim = blake2b(f"{game.id} {vote} {who}".encode(), digest_size=12).hexdigest(), token_bytes(12)
    first = await games.services.store.add_note(f"near-vote {told}", post.place.channel, claim)
    return Show(card, private=True) if first == claim else None


async def _vote_at(games: Games, said: Said, game: Game, named: str = "") -> str | None:
    """The proposal that a bare vote here would be on: empty if the engine is to say, or else None."""
    is_open = {proposal.id for proposal in game.undecided if proposal.stage == "open"}
    if not (
        game.playing and said.sender.id in game.players and (is_open or permissions.open_invitation(game))
    ):
        return None
    if here := await games.threads.proposal_at(said, game):
        return (named or here) if (named or here) in is_open else None
    thread = await games.services.publisher.conversation_of(NOMIC, said.place.channel, thread_key(game))
    typed_in = (proposal.thread for proposal in game.proposals.values() if not proposal.own_thread)
    if said.conversation not in (thread, *typed_in):
        return None
    if named or said.place.scope != "channel":
        return named
    bound = game.bound
    return bound.id if bound and bound.id in is_open else "" if permissions.open_invitation(game) else None


async def _cast(games: Games, said: Said, game: Game, ballot: c.CastVote) -> Say:
    try:
        answer = await games.play(said, ballot)
    except (Refused, StorageFailure) as problem:
        return Say(str(problem.refusal if isinstance(problem, Refused) else problem), private=True)
    assert isinstance(answer, Done | Say)
    votes = [each.vote for each in game.undecided if each.vote and ballot.proposal in ("", each.id)]
    is_public = votes and not any(vote.terms.settings.secret_ballots for vote in votes)
    # A private answer may be posted openly, and the move's own words tell the side and the weight.
    return Say(answer.text if is_public or isinstance(answer, Say) else "Your vote is counted.", private=True)
