"""`hand` in the personal chat: this person's secrets, in every Nomic that keeps any."""

from bot.chat.messages import Answer, Said, Secret
from bot.handlers.personal.directory import Directory
from bot.handlers.personal.places import names_of
from bot.handlers.services import Services
from cards.nomic.world import hand_card
from engine.nomic.model.state import Game
from engine.nomic.views.world import hand_view


async def hand(services: Services, directory: Directory, said: Said, rest: str) -> Answer:
    games = [game for game in await directory.games_of(said.sender.id) if isinstance(game.state, Game)]
    names = await names_of(services.connector, [game.place for game in games])
    hands = [(names[g.place.channel], hand_view(g.state, said.sender.id, services.clock())) for g in games]
    card = hand_card([(name, view) for name, view in hands if view.moves.has_secrets], in_place=False)
    return Secret(card, "Say that to me in a personal chat.")
