"""What every Nomic command does: name its sender, run, and answer."""

import re
from collections.abc import Mapping, Sequence
from hashlib import blake2b

from msgspec.structs import replace

from bot.chat.connector import SendError
from bot.chat.messages import Answer, Clicked, Done, Incoming, Said, Say
from bot.handlers.nomic.game import NOMIC
from bot.handlers.services import Services
from bot.runtime.runner import Outcome
from engine.basics import Person, Refused
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.model.state import Game
from engine.nomic.play import permissions
from engine.nomic.replay.history import History, Record
from engine.nomic.views.acknowledgement import acknowledged
from engine.words import clipped, folded


class Desk:
    kind = NOMIC

    def __init__(self, services: Services) -> None:
        self.services = services

    async def play(self, incoming: Incoming, command: c.Command) -> Answer:
        outcome = await self.run(incoming, command)
        if (
            isinstance(command, c.CastVote)
            and outcome.state.turn.drafted
            and _is_on_invitation(outcome.events)
        ):
            return Say("No rule is being voted on, so that was your vote on the invitation.")
        if outcome.repeated and _command_id(incoming) != incoming.id:
            return Say("You have already done that, so it was not done again.")
        return Done(acknowledged(outcome.events, incoming.sender.id))

    async def run(self, incoming: Incoming, command: c.Command) -> Outcome[Game, e.NomicEvent]:
        """Raises `Refused`, which the router turns into the answer."""
        if incoming.place.scope == "personal":
            raise Refused("Nomic is played in a Team's channel. Add me there, and say “new game”.")
        command = replace(command, by=incoming.sender)
        if isinstance(incoming, Clicked) and not isinstance(command, c.NewGame):
            command = on_card(command, incoming.data)
        outcome = await self.services.runner.run(NOMIC, incoming.place, _command_id(incoming), command)
        if outcome.refusal:
            raise Refused(outcome.refusal.reason, outcome.refusal.rule)
        return outcome

    async def game(self, incoming: Incoming) -> Game:
        game = await self.services.runner.state(NOMIC, incoming.place.channel)
        permissions.exists(game)
        return game

    async def history(self, incoming: Incoming) -> History:
        history = (await self.services.runner.fold(NOMIC, incoming.place.channel, Record)).game()
        permissions.exists(history.game if history else Game())
        assert history
        return history

    async def members(self, incoming: Incoming) -> list[Person]:
        try:
            members = await self.services.connector.members(incoming.place)
        except SendError as error:
            raise Refused(
                "Teams did not give me the list of members. Try again, or type the command."
            ) from error
        return sorted((person for person in members if person.id), key=lambda person: folded(person.name))

    async def member(self, click: Clicked) -> Person:
        """The person picked on a form. Only the id comes from the card; Teams says who that is."""
        person = next((p for p in await self.members(click) if p.id == click.data.get("person")), None)
        if not person:
            raise Refused("Choose a member of this Team.")
        return person


def _is_on_invitation(events: Sequence[e.NomicEvent]) -> bool:
    kinds = {type(event) for event in events}
    return e.BallotCast not in kinds and bool(kinds & {e.InvitationAgreed, e.InvitationSettled})


def _command_id(incoming: Incoming) -> str:
    """A double tap is two activities. On a button marked `once`, one person's same answers are one move."""
    if isinstance(incoming, Clicked) and "once" in incoming.data:
        pressed = repr((incoming.sender.id, incoming.verb, sorted(incoming.data.items())))
        return blake2b(pressed.encode(), digest_size=16).hexdigest()
    return incoming.id


def on_card(command: c.Command, data: Mapping[str, str]) -> c.Command:
    """Ties a command to what its card showed, so that a stale or foreign click is refused."""
    return replace(
        command,
        game=data.get("game") or "unnamed",
        turn=whole(data.get("turn", ""), "The turn") or 0,
        proposal=data.get("proposal", ""),
        version=whole(data.get("version", ""), "The wording") or 0,
    )


def whole(words: str, what: str) -> int | None:
    if not words.strip():
        return None
    if not re.fullmatch(r"[-+]?[0-9]{1,18}(\.0+)?", words.strip()):
        raise Refused(f"{what} must be a whole number, and “{clipped(words, 20)}” is not.")
    return int(words.partition(".")[0])


def mentioned(said: Said, rest: str, usage: str) -> tuple[Person, str]:
    """The first person mentioned, and the text after their name."""
    if not said.mentions:
        raise Refused(f"Mention the person by picking them after an @, like “{usage}”.")
    person = said.mentions[0]
    if not person.id:
        raise Refused(f"Teams did not tell me which account {person.name} is. Try again, or use the button.")
    return person, _without(rest, person.name)


def player_named(game: Game, said: Said, rest: str, usage: str) -> tuple[str, str]:
    """Someone on the roster, by mention or else by name, and the rest of the text."""
    players = game.players.values()
    first = said.mentions[0] if said.mentions else None
    if first and _words(rest)[: len(_words(first.name))] == _words(first.name):
        known = (
            p.id for p in players if p.id == first.id or (first.chat_id and p.person.chat_id == first.chat_id)
        )
        return next(known, first.id or "unknown"), _without(rest, first.name)
    names = [
        (name, p.id) for p in players for name in (p.person.name, p.nick, p.seat, *p.person.name.split()[:1])
    ]
    fits = [
        (len(_words(name)), key)
        for name, key in names
        if name and _words(rest)[: len(_words(name))] == _words(name)
    ]
    best = {key for length, key in fits if length == max(fits)[0]}
    if len(best) != 1:
        raise Refused(f"Mention the player, like “{usage}”.")
    return best.pop(), "".join(rest.split(None, max(fits)[0])[max(fits)[0] :])


def _words(text: str) -> Sequence[str]:
    return [word.strip("@,:") for word in folded(text[:300]).split()]


def _without(text: str, name: str) -> str:
    return re.sub(r"@?" + r"\s+".join(map(re.escape, name.split())) + r"[,:]?\s*", "", text, count=1).strip()
