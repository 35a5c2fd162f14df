"""Opens forms, and only for someone who could submit them: nobody types a proposal just to be refused."""

from collections.abc import Awaitable, Callable, Mapping

from msgspec import Struct

from bot.chat.messages import Answer, Clicked, Incoming, Said, Show
from bot.handlers.nomic.playing import Games, on_card
from cards.elements import Card
from engine.basics import Person
from engine.nomic.interpreter.language import law_of
from engine.nomic.model import commands as c
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Proposal
from engine.nomic.play import permissions
from engine.nomic.views.forms import outsiders
from engine.nomic.views.proposal import ProposalView, proposal_view


class Opening(Struct, frozen=True):
    """Someone asks for a form. `about` is what its buttons carry."""

    games: Games
    incoming: Incoming
    game: Game
    data: Mapping[str, str]

    @property
    def viewer(self) -> str:
        return self.incoming.sender.id

    @property
    def about(self) -> dict[str, str | int]:
        return {"game": self.game.id, "once": self.incoming.id}

    @property
    def about_turn(self) -> dict[str, str | int]:
        """Where anyone can propose, a new turn is no reason to lose what was typed."""
        return self.about | ({} if law_of(self.game).settings.concurrent else {"turn": self.game.turn.number})

    @property
    def about_proposal(self) -> dict[str, str | int]:
        return self.about | {"proposal": self.proposal.id, "version": self.proposal.version}

    @property
    def proposal(self) -> Proposal:
        return self.game.proposals[self.data["proposal"]]

    @property
    def proposal_view(self) -> ProposalView:
        return proposal_view(self.game, self.proposal, self.viewer)

    async def outsiders(self) -> list[Person]:
        return outsiders(self.game, await self.games.members(self.incoming))


Draw = Callable[[Opening], Card | Awaitable[Card]]


class Form(Struct, frozen=True):
    command: type[c.Command]  # whoever may not send this is refused the form
    draw: Draw

    async def show(self, games: Games, incoming: Incoming, data: Mapping[str, str]) -> Answer:
        game = await games.game(incoming)
        if isinstance(incoming, Clicked):
            permissions.check_card(game, on_card(c.Command(), data))
        named = data.get("proposal") or await games.threads.meant(incoming, game, self.command)
        permissions.check_card(game, c.Command(proposal=named))
        meant = permissions.check(game, self.command, incoming.sender.id, named)
        drawn = self.draw(Opening(games, incoming, game, {**data, "proposal": meant}))
        return Show(drawn if isinstance(drawn, dict) else await drawn, "Nomic")

    async def typed(self, games: Games, said: Said, rest: str) -> Answer:
        return await self.show(games, said, {})
