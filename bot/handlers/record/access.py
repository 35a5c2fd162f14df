"""`record` and `record revoke`, and the buttons that ask for a link."""

from datetime import timedelta
from urllib.parse import urlencode

from bot.chat.messages import Answer, Clicked, Incoming, Said, Say, Show
from bot.handlers.andys import ANDYS
from bot.handlers.nomic import NOMIC
from bot.handlers.services import Services
from bot.web.record import links
from bot.web.record.exports import games_in, has_roll
from cards.record import link_card
from engine.basics import Refused
from engine.words import lasting

PRIVATE_LIFE = timedelta(weeks=1)
POSTED_LIFE = timedelta(hours=1)  # a post stays in the channel, for whoever joins it or is forwarded it


class Access:
    def __init__(self, services: Services) -> None:
        self._services = services

    async def typed(self, said: Said, rest: str) -> Answer:
        if rest:
            # A mistyped "revoke" must not hand out another link.
            raise Refused("say “record” for a link, or “record revoke” to end every link.")
        return await self._link(said, next(iter(await self._games(said))), private=False)

    async def clicked(self, click: Clicked) -> Answer:
        latest = await self._games(click)
        private = click.via != "submit"
        kind, roll = click.data.get("kind", "nomic"), click.data.get("roll", "")
        if kind not in latest:
            return await self._link(click, next(iter(latest)), private=private)
        number = await self._game_meant(click, kind, latest[kind])
        roll = roll if roll.isdecimal() and len(roll) < 10 else ""
        fragment = f"#{kind}-roll-{roll}" if roll else "#andys" if kind == "andys" else ""
        query = f"?{urlencode({kind: number})}" if number else ""
        return await self._link(click, kind, private=private, tail=query + fragment, roll=roll)

    async def revoke(self, said: Said, rest: str) -> Answer:
        runner, channel = self._services.runner, said.place.channel
        if "nomic" in await self._games(said):
            keeper, role = (await runner.state(NOMIC, channel)).admin.id, "Admin"
        else:
            table = (await runner.state(ANDYS, channel)).table
            keeper, role = table.host if table else "", "table's host"
        if said.sender.id != keeper:
            raise Refused(f"only the {role} can revoke the record's links.")
        await links.revoke(self._services.store, channel)
        return Say("Every link to this channel's record has stopped working. Say “record” for a new one.")

    async def _games(self, incoming: Incoming) -> dict[str, int]:
        games = await games_in(self._services.runner, incoming.place.channel)
        if not games:
            raise Refused("there is no game in this channel, so there is no record.")
        return games

    async def _game_meant(self, click: Clicked, kind: str, latest: int) -> int | None:
        """An old card names its game by number, or by the receipt of one of its rolls."""
        receipt = click.data.get("receipt")
        for number in range(latest, 0, -1):
            if click.data.get("game") == str(number) or (receipt and latest == 1):
                return number
            if receipt and await has_roll(self._services.runner, click.place.channel, kind, number, receipt):
                return number
        return None

    async def _link(
        self, incoming: Incoming, kind: str, *, private: bool, tail: str = "", roll: str = ""
    ) -> Answer:
        services = self._services
        if not (address := services.public_url()):
            why = "this bot has not been told its web address. Ask its admin to set PICKAXE_PUBLIC_URL."
            raise Refused(why)
        life = PRIVATE_LIFE if private else POSTED_LIFE
        token = await links.issue(services.store, incoming.place.channel, services.clock() + life)
        url = f"{address}/record/{token}{tail}"
        return Show(link_card(url, lasting(life), private=private, roll=roll, kind=kind), "The record")
