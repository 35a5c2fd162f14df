"""Takes a ruleset or roster, sent as a file, into the import draft of a lobby."""

import asyncio
import re
from hashlib import sha256

from msgspec.structs import replace

from bot.chat.connector import NotFetched
from bot.chat.messages import Answer, Clicked, Done, File, Incoming, Place, Said, Show
from bot.documents.files import MOST_BYTES
from bot.documents.findings import Unnumbered, Unreadable, quoted
from bot.documents.rosters.reader import Roster, read_roster
from bot.documents.rulesets.reader import Ruleset, read_ruleset
from bot.handlers.importing.draft import Draft
from bot.handlers.importing.visit import Importer
from bot.handlers.nomic import NOMIC
from bot.handlers.personal.directory import Directory, Found
from bot.handlers.personal.places import names_of
from bot.handlers.services import Services
from cards import personal as cards
from cards.elements import Card
from engine.basics import Refused
from engine.words import count

_MOST_FILES = 2
_LONGEST_ADDRESS = 3_000  # both fit on the card that asks which lobby
_SAYS_ROSTER = re.compile(r"roster|players|scores", re.IGNORECASE)
_SAYS_RULES = re.compile(r"rule", re.IGNORECASE)
_IN_ORDER = "named rules"  # the kind of file whose rules may be numbered in order
_NO_LOBBY = (
    "A file goes into a Nomic that has not started, where you are the Admin or the Scribe. "
    "Say “new game” in a channel, then send it again."
)


class Files:
    def __init__(self, services: Services, directory: Directory, importer: Importer) -> None:
        self._services = services
        self._directory = directory
        self._importer = importer

    async def hear(self, said: Incoming) -> Answer:
        if not isinstance(said, Said) or not said.files:
            return None
        if len(said.files) > _MOST_FILES:
            raise Refused("Send at most two files: a ruleset and a roster.")
        if any(len(file.url) > _LONGEST_ADDRESS for file in said.files):
            raise Refused(f"A file's address can be at most {_LONGEST_ADDRESS:,} characters long.")
        lobbies = await self._lobbies(said)
        kind = _kind_named(said.text) if len(said.files) == 1 else ""
        kind = _IN_ORDER if _IN_ORDER in said.text.lower() and len(said.files) == 1 else kind
        if len(lobbies) == 1:
            return Show(await self._take(said, lobbies[0], said.files, kind))
        names = await names_of(self._services.connector, lobbies)
        # The button carries the addresses, so that any instance can take the click.
        data = {
            f"{key}{n}": getattr(file, key) for n, file in enumerate(said.files) for key in ("name", "url")
        }
        choices = {lobby.channel: names[lobby.channel] for lobby in lobbies}
        return Show(cards.which_lobby_card(choices, data | {"kind": kind}))

    async def lobby_chosen(self, click: Clicked) -> Answer:
        data = click.data
        files = tuple(
            File(data.get(f"name{n}", ""), url) for n in range(_MOST_FILES) if (url := data.get(f"url{n}"))
        )
        if click.place.scope != "personal" or not files:
            raise Refused("Send me the file in a personal chat.")
        lobby = next(
            (place for place in await self._lobbies(click) if place.channel == data.get("lobby")), None
        )
        if lobby is None:
            raise Refused("Choose a lobby where you are the Admin or the Scribe.")
        # As a message, since a download can outlast the time that a click is given.
        taken = await self._take(click, lobby, files, data.get("kind", ""))
        await self._services.outbox.send(click.place, click.conversation, taken)
        return Done("It is in the draft.")

    async def _lobbies(self, incoming: Incoming) -> list[Place]:
        who = incoming.sender.id
        lobbies = [game.place for game in await self._directory.games_of(who) if _is_lobby_of(game, who)]
        if not lobbies:
            raise Refused(_NO_LOBBY)
        return lobbies

    async def _take(self, incoming: Incoming, lobby: Place, files: tuple[File, ...], kind: str) -> Card:
        """All of the files, or none."""
        read = await asyncio.gather(*(self._read(incoming.place, file, kind) for file in files))
        if len({type(document) for document in read}) < len(read):
            raise Refused("Those two files are of one kind. Send one ruleset and one roster.")
        async with self._importer.visit(replace(incoming, place=lobby)) as visit:
            before = draft = visit.draft
            for each in read:
                if isinstance(each, Ruleset):
                    draft = draft.with_ruleset(each).keeping_mechanics(visit.game)
                else:
                    draft = draft.with_roster(each)
            await visit.keep(replace(draft, paste=sha256(incoming.id.encode()).hexdigest()[:12]))
        taken = [_taken(file, each, before) for file, each in zip(files, read, strict=True)]
        return cards.taken_card(taken, (await names_of(self._services.connector, [lobby]))[lobby.channel])

    async def _read(self, chat: Place, file: File, kind: str) -> Ruleset | Roster:
        kind = kind or _kind_of(file.name)
        try:
            data = await self._services.connector.download(chat, file.url, MOST_BYTES)
            return await asyncio.to_thread(_read_as, kind, data)
        except NotFetched as error:
            raise Refused(f"I could not fetch {quoted(file.name)}. {error}") from None
        except Unnumbered as error:
            hint = f"To number them in order, send the file alone with the words “{_IN_ORDER}”."
            raise Refused(f"{error.refusal} {hint}") from None
        except Unreadable as error:
            other = "rules" if kind == "roster" else "roster"
            hint = f"If it holds the {other}, send it alone with the word “{other}”."
            raise Refused(
                f"I could not read {quoted(file.name)} as the {kind}. {error.refusal} {hint}"
            ) from None


def _taken(file: File, read: Ruleset | Roster, before: Draft) -> cards.Taken:
    to_check = len(read.notes) + len(read.left_out)
    if isinstance(read, Ruleset):
        return cards.Taken(file.name, read.summary, to_check, bool(before.ruleset))
    return cards.Taken(file.name, count(len(read.players), "player"), to_check, bool(before.roster))


def _is_lobby_of(game: Found, who: str) -> bool:
    if game.reader.game is not NOMIC or game.state.started:
        return False
    return any(officer.id == who for officer in game.state.officers.values())


def _kind_named(words: str) -> str:
    roster, rules = _SAYS_ROSTER.search(words), _SAYS_RULES.search(words)
    return "roster" if roster and not rules else "rules" if rules and not roster else ""


def _kind_of(name: str) -> str:
    return "roster" if name.lower().endswith((".csv", ".tsv", ".xlsx")) else _kind_named(name) or "rules"


def _read_as(kind: str, data: bytes) -> Ruleset | Roster:
    return read_roster(data) if kind == "roster" else read_ruleset(data, kind == _IN_ORDER)
