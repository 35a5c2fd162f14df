"""Rule 105: a bare vote in the vote's thread is a ballot, and a near-vote gets an answer."""

from hashlib import blake2b
from secrets import token_bytes

from bot.chat.messages import Answer, Done, Incoming, Reacted, Said, Say, Show
from bot.handlers.nomic.game import NOMIC
from bot.handlers.nomic.playing import Games
from bot.handlers.nomic.posts import thread_key
from bot.handlers.nomic.vote_words import ballot_in, looks_like_a_vote, takes_a_side
from bot.runtime import Stopped, StorageFailure
from cards.nomic.near_votes import Miss, missed_ballot_card, missed_invitation_card
from engine.basics import Refused
from engine.nomic.model import commands as c
from engine.nomic.model.state import Game
from engine.nomic.model.tally import awaited
from engine.nomic.play import permissions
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
            is_near = is_near or await _is_at_the_vote(games, said, game)
            return await tell_of_miss(games, said, game, "unclear") if is_near else None
        if not await _is_at_the_vote(games, said, game):
            return await tell_of_miss(games, said, game, "elsewhere")
    except Stopped as stopped:
        return Say(str(stopped), private=True) if ballot else None
    except StorageFailure:
        game = runner.last_known(NOMIC, channel)
        if is_near and game.playing and said.sender.id in game.players:
            return Say(_NOT_COUNTED, private=True)
        raise
    return await _cast(games, said, game, ballot)


async def hear_reaction(games: Games, reaction: Reacted) -> Answer:
    """A thumb on the card that asks for a vote is a near-vote."""
    channel = reaction.place.channel
    game = await games.services.runner.state(NOMIC, channel)
    proposal = game.proposal()
    if proposal and game.phase == "voting":
        key = f"{game.id}/{proposal.id} ballot"
    elif game.playing and permissions.open_invitation(game):
        key = f"{game.id}/turn {game.turn.number} invitation"
    else:
        return None
    card = await games.services.publisher.sent_as(NOMIC, channel, key)
    is_on_the_card = card and card.id == reaction.message_id
    return await tell_of_miss(games, reaction, game, "reaction") if is_on_the_card else None


async def tell_of_miss(games: Games, post: Incoming, game: Game, miss: Miss) -> Answer:
    """Only someone whose vote is awaited is told, and only once in each vote."""
    who, proposal = post.sender.id, game.proposal()
    if proposal and who in awaited(game, proposal) and permissions.may(game, c.CastVote, who):
        vote = f"{proposal.id} {proposal.version}"  # new wording is a new vote
        card = missed_ballot_card(game.name(who), miss, proposal_view(game, proposal))
    elif permissions.open_invitation(game) and permissions.may(game, c.AnswerInvitation, who):
        vote = f"invitation {game.turn.number}"
        card = missed_invitation_card(game.name(who), miss, invitation_view(game))
    else:
        return None
    # The first claim wins, on any instance. Keyed by the channel, it is deleted with the channel's games.
    told, claim = blake2b(f"{game.id} {vote} {who}".encode(), digest_size=12).hexdigest(), token_bytes(12)
    first = await games.services.store.add_note(f"near-vote {told}", post.place.channel, claim)
    return Show(card, private=True) if first == claim else None


async def _is_at_the_vote(games: Games, said: Said, game: Game) -> bool:
    is_open = game.phase == "voting" or (game.playing and permissions.open_invitation(game))
    if not is_open or said.sender.id not in game.players:
        return False
    thread = await games.services.publisher.conversation_of(NOMIC, said.place.channel, thread_key(game))
    return said.conversation in (thread, *(proposal.thread for proposal in game.proposals.values()))


async def _cast(games: Games, said: Said, game: Game, ballot: c.CastVote) -> Say:
    try:
        answer = await games.play(said, ballot)
    except (Refused, StorageFailure) as problem:
        return Say(str(problem.refusal if isinstance(problem, Refused) else problem), private=True)
    assert isinstance(answer, Done | Say)
    proposal = game.proposal()
    is_public = proposal and proposal.vote and not proposal.vote.terms.settings.secret_ballots
    # A private answer may be posted openly, and the move's own words tell the side and the weight.
    return Say(answer.text if is_public or isinstance(answer, Say) else "Your vote is counted.", private=True)
