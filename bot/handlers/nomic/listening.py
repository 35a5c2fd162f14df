"""What the Nomic hears unasked: posts that a rule reacts to, bare votes, edits, reactions and departures.

Nothing that is said here is kept.
"""

import asyncio
import time
from contextlib import suppress

from bot.chat.messages import Answer, Edited, Incoming, Left, Place, Reacted, Said, Say
from bot.handlers.nomic.bare_votes import hear_reaction, hear_vote, tell_of_miss
from bot.handlers.nomic.game import NOMIC
from bot.handlers.nomic.keys import thread_key
from bot.handlers.nomic.playing import Games
from bot.handlers.nomic.vote_words import looks_like_a_vote
from bot.runtime import Stopped, StorageFailure
from cards.nomic.notices import departure_card
from engine.basics import Person, Refusal, Refused
from engine.nomic.model import commands as c
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Proposal
from engine.nomic.play import permissions
from engine.nomic.play.membership import heirs

_POST_AGAIN = Say(
    "I act on a post only as it was first sent, so an edit does nothing. For a new command, post it again.",
    private=True,
)


async def hear(games: Games, incoming: Incoming) -> Answer:
    if isinstance(incoming, Edited):
        return await _hear_edit(games, incoming)
    if incoming.place.scope == "personal":
        return None
    if isinstance(incoming, Said):
        missed = await _tell_games(games, incoming)
        answer = None if incoming.addressed else await hear_vote(games, incoming)
        if missed and not answer and not incoming.addressed:
            raise missed  # so that the post is delivered again
        return answer
    with suppress(Stopped):  # a second delivery would fare no better
        if isinstance(incoming, Reacted):
            return await hear_reaction(games, incoming)
        if isinstance(incoming, Left):
            await _prompt_admins(games, incoming)
    return None


async def _places_around(games: Games, place: Place) -> list[Place]:
    """Every channel of the Team that has a Nomic, or just this chat."""
    return await games.services.runner.channels_of(NOMIC, place.team) if place.team else [place]


async def _tell_games(games: Games, said: Said) -> StorageFailure | None:
    """Tells every Nomic in the Team who posted. One failing game must not keep it from the others."""
    runner, since = games.services.runner, time.perf_counter()

    async def tell(place: Place) -> StorageFailure | None:
        here = said.place if place.channel == said.place.channel else place
        try:
            with suppress(Stopped):
                await runner.run(
                    NOMIC, here, f"{said.id}/post", c.Posted(said.text, by=said.sender), since=since
                )
        except StorageFailure as failure:
            return failure
        return None

    try:
        places = await _places_around(games, said.place)
    except StorageFailure as failure:
        return failure
    # All at once, or a slow store would use up the post's time before any command in it ran.
    return next(filter(None, await asyncio.gather(*map(tell, places))), None)


async def _hear_edit(games: Games, edit: Edited) -> Answer:
    answer = None
    with suppress(Stopped):  # a second delivery would fare no better
        game = await games.services.runner.state(NOMIC, edit.place.channel)
        answer = _stands(game, edit)
        if not answer and looks_like_a_vote(edit.text):
            answer = await tell_of_miss(games, edit, game, "edited")
    return answer or (_POST_AGAIN if edit.addressed else None)


def _stands(game: Game, edit: Edited) -> Answer:
    proposals = game.proposals.values() if game.playing and edit.message_id else ()
    return next(filter(None, (_stands_in(game, proposal, edit) for proposal in proposals)), None)


def _stands_in(game: Game, proposal: Proposal, edit: Edited) -> Answer:
    ballots = proposal.vote.ballots.values() if proposal.vote else ()
    if edit.message_id == proposal.message_id:
        stands = f"{proposal.id} stands as recorded."
        if permissions.may(game, c.Edit, edit.sender.id, proposal.id):
            stands += (
                f" To change it, say “edit{f' {proposal.id}' * proposal.own_thread}” and the new wording."
            )
    elif any(ballot.message_id == edit.message_id for ballot in ballots):
        stands = "That ballot stands as it was cast."
    else:
        return None
    return Say(str(Refusal(f"editing or deleting a message changes nothing. {stands}", game.cite(113))))


async def _prompt_admins(games: Games, left: Left) -> None:
    """Leaving the Team is not a forfeit (110), so the Admin is only told."""
    runner = games.services.runner
    group = "Team" if left.place.team else "chat"
    gone = {key for person in left.people for key in (person.id, person.chat_id) if key}

    def has_left(person: Person) -> bool:
        return bool(gone & {person.id, person.chat_id})

    for place in await _places_around(games, left.place):
        game = await runner.state(NOMIC, place.channel)
        if not game.id or game.ending:
            continue
        if has_left(game.admin):  # or nobody could ever declare, mark away or end the game
            others = [person for person in heirs(game) if not has_left(person)]
            if heir := await _first_still_here(games, left, others):
                succession = c.Reclaim(because=f"since {game.admin.name} left the {group}", by=heir)
                game = (await runner.run(NOMIC, place, left.id, succession)).state
        names = [player.name for player in game.active if has_left(player.person)]
        scribe = game.scribe.name if has_left(game.scribe) else ""
        if (names or scribe) and not has_left(game.admin):
            thread = await games.services.publisher.conversation_of(NOMIC, place.channel, thread_key(game))
            card = departure_card(names, game.admin, group, scribe, started=game.playing)
            await games.services.outbox.send(place, thread, card)


async def _first_still_here(games: Games, left: Left, people: list[Person]) -> Person | None:
    """Some of them may have left earlier. If Teams will not say, the first is the best guess."""
    with suppress(Refused):
        here = {member.id for member in await games.members(left)}
        people = sorted(people, key=lambda person: person.id not in here)
    return next(iter(people), None)
