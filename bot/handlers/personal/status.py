"""`status` in the personal chat: all that awaits this person."""

from bot.chat.messages import Answer, Said, Show
from bot.handlers.personal.directory import Directory, Found
from bot.handlers.personal.places import names_of
from bot.handlers.services import Services
from cards.personal import GameLine, status_card


async def status(services: Services, directory: Directory, said: Said, rest: str) -> Answer:
    games = await directory.games_of(said.sender.id)
    names = await names_of(services.connector, [game.place for game in games])

    def line(game: Found) -> GameLine:
        errands = [*game.reader.errands(game.state)]
        own = [errand.what for errand in errands if errand.person.id == said.sender.id]
        awaited = {errand.person.id: errand.person.name for errand in errands}
        return GameLine(f"{game.reader.name} in {names[game.place.channel]}", own, [*awaited.values()])

    return Show(status_card(sorted(map(line, games))))
