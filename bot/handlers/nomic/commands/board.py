"""Reading what is open: the list of proposals, one of them whole, and each person's own view of a ballot."""

from bot.chat.messages import Answer, Clicked, Incoming, Said, Secret, Show
from bot.handlers.hearing import has_heard
from bot.handlers.nomic.arguments import proposal_named, whole
from bot.handlers.nomic.part import Part
from bot.handlers.nomic.playing import Games, stand_in
from cards.dice import with_receipt
from cards.nomic.board import board_card
from cards.nomic.books import whole_proposal_card
from cards.nomic.proposal import ballot_card
from engine.basics import Refused
from engine.nomic.model.tally import awaited
from engine.nomic.play import permissions
from engine.nomic.views.board import board_view, has_board
from engine.nomic.views.proposal import proposal_view


async def _list(games: Games, incoming: Incoming) -> Answer:
    game = await games.shown(incoming)
    permissions.playing(game)
    view = board_view(game, incoming.sender.id, games.services.clock())
    return Show(board_card(view, live=False), "Nomic", private=True)


async def _refresh_board(games: Games, click: Clicked) -> Answer:
    game = await games.game(click)
    if click.data.get("game") != game.id or not has_board(game):
        return stand_in("Proposals are no longer listed here.", click)
    card = board_card(board_view(game, click.sender.id, games.services.clock()))
    return Show(with_receipt(card, game.seal.receipt))


async def _whole(games: Games, incoming: Incoming, name: str, page: str) -> Answer:
    game = await games.shown(incoming)
    name = name or ("" if isinstance(incoming, Clicked) else await games.threads.proposal_at(incoming, game))
    if not name and not game.bound and len(game.undecided) > 1:
        return await _list(games, incoming)
    if not (proposal := game.proposal(name) or (None if name else next(iter(game.undecided), None))):
        raise Refused("No such proposal is before the players now. The record has every earlier one.")
    card = whole_proposal_card(proposal_view(game, proposal), whole(page, "The page") or 1)
    return Show(card, "Nomic" if isinstance(incoming, Clicked) else "Pickaxe")


async def _typed_whole(games: Games, said: Said, rest: str) -> Answer:
    name, rest = proposal_named(rest)
    return await _whole(games, said, name, next(iter(rest.lower().replace("page", "").split()), ""))


async def _own_ballot(games: Games, click: Clicked) -> Answer:
    game = await games.game(click)
    proposal = game.proposals.get(click.data.get("proposal", ""))
    if not proposal or not proposal.vote or click.data.get("game") != game.id:
        return stand_in("That vote is over.", click)
    view, home = proposal_view(game, proposal, click.sender.id), click.place.team or click.place.channel
    heard = click.sender.id in awaited(game, proposal) and await has_heard(games.services.store, home)
    if_public = "Your own view of a ballot is private, and this app can't show it."
    return Secret(with_receipt(ballot_card(view, heard), game.seal.receipt), if_public)


part = Part()

part.help(
    "proposals · vote P3 yes · edit P3 TEXT", "List what is open, or name the one you mean.", "More", 20
)
part.typed("proposals", lambda games, said, rest: _list(games, said))
part.clicked("proposals", _list, reads=True)
part.clicked("refresh.board", _refresh_board, reads=True)
part.typed("proposal", _typed_whole)
part.clicked(
    "proposal",
    lambda games, click: _whole(games, click, click.data.get("proposal", ""), click.data.get("page", "")),
    reads=True,
)
part.clicked("ballot", _own_ballot, reads=True)
part.clicked("refresh.ballot", _own_ballot, reads=True)
