"""“Suggest mechanics”, for a draft or, by the Scribe, for a rule in force."""

import logging
import re
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from bot.chat.connector import SendError
from bot.chat.messages import Answer, Clicked, Incoming, Said, Say
from bot.handlers.nomic.arguments import part_named, proposal_named, whole
from bot.handlers.nomic.commands.proposals import edit_on_form
from bot.handlers.nomic.part import Data, Part
from bot.handlers.nomic.playing import Games
from bot.handlers.nomic.suggestions import manual, suggested, take_allowance
from bot.model import Model, ModelTrouble
from cards.elements import notice
from cards.nomic.suggestion import suggestion_card
from engine.basics import Refused
from engine.nomic.authoring.suggesting import opening
from engine.nomic.interpreter.language import reading
from engine.nomic.mechanics.vocabulary import LANGUAGE
from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Rule
from engine.nomic.model.state import Game
from engine.nomic.play import permissions
from engine.nomic.play.amending import as_proposed, check_mechanics, stages_of
from engine.nomic.play.drafts import place_of
from engine.nomic.play.scribe import may_attach

log = logging.getLogger(__name__)

_OFF = "No language model is set up for this bot. Say “templates” for rules with blanks to fill in."


class _Subject(NamedTuple):
    name: str
    game: Game  # as the rule would find it
    old: Rule | None
    new: Rule
    about: dict[str, str | int]  # what the answer's button carries, so that it fits only this wording

    def given(self, mechanics: str) -> Rule:
        return replace(self.new, mechanics=as_proposed(mechanics)[0], language=LANGUAGE)

    def check(self, mechanics: str) -> None:
        check_mechanics(self.game, self.old, self.given(mechanics))


async def _typed(games: Games, said: Said, rest: str) -> Answer:
    rest = re.sub(r"(?i)^mechanics\b\s*(?:for\s+)?", "", rest)
    name, rest = proposal_named(rest)
    place, rest = part_named(rest)
    rule = re.fullmatch(r"(?i)(?:for )?(?:rule )?([0-9]{1,9}[a-z]{0,3})\.?", rest)
    if rest.strip(".!") and not rule:
        raise Refused(
            "Draft the rule with “propose”, and then say “suggest”. The Scribe can say “suggest 217”."
        )
    return await _ask(
        games, said, {"rule": rule[1]} if rule else {"proposal": name, "part": str(place or "")}
    )


async def _ask(games: Games, asker: Incoming, data: Mapping[str, str]) -> Answer:
    services = games.services
    if not services.model:
        raise Refused(_OFF)
    if isinstance(asker, Clicked) and not data.get("rule"):  # a draft's new wording must not be lost
        await games.run(asker, await edit_on_form(games, asker, defaultdict(str, data)))
    game = await games.game(asker)
    subject = _rule(game, asker, data) if data.get("rule") else await _draft(games, game, asker, data)
    if await take_allowance(services.store, asker, services.clock()):
        services.background.start(_answer(games, services.model, asker, subject))
    return Say(
        f"I am asking the model about {subject.name}. Its answer will come in this thread.", private=True
    )


def _rule(game: Game, asker: Incoming, data: Mapping[str, str]) -> _Subject:
    permissions.check_card(game, c.Command(game=data.get("game", ""), shown=data.get("shown", "")))
    permissions.check(game, c.Attach, asker.sender.id, "")
    if not may_attach(rule := game.rulebook.find(data["rule"])):
        raise Refused(f"Only a vote can change the mechanics of rule {rule.label}. Propose an amendment.")
    return _Subject(
        f"rule {rule.label}", game, rule, rule, {"game": game.id, "rule": rule.label, "shown": rule.stamp}
    )


async def _draft(games: Games, game: Game, asker: Incoming, data: Mapping[str, str]) -> _Subject:
    named = data.get("proposal") or await games.threads.meant(asker, game, c.Edit)
    permissions.check_card(game, c.Command(proposal=named))
    proposal = game.proposals[permissions.check(game, c.Edit, asker.sender.id, named)]
    place = place_of(proposal, whole(data.get("part", ""), "The part") or 0)
    if proposal.motion or (kind := proposal.parts[place].change.kind) in ("repeal", "transmute"):
        raise Refused(
            f"{'A motion' if proposal.motion else f'A proposal to {kind} a rule'} has no mechanics."
        )
    stage = stages_of(game, proposal)[place]
    about: dict[str, str | int] = {"game": game.id, "proposal": proposal.id, "version": proposal.version}
    return _Subject(proposal.id, stage.game, stage.old, stage.new, about | {"part": place + 1})


async def _answer(games: Games, model: Model, asker: Incoming, subject: _Subject) -> None:
    try:
        mechanics, left = await suggested(
            model, opening(manual(), subject.game, subject.new.text), subject.check
        )
        said = reading(subject.game, subject.given(mechanics))
        card = suggestion_card(subject.name, mechanics, said, left, subject.about)
    except ModelTrouble as trouble:
        card = notice(f"{asker.sender.name}: I have no suggestion for {subject.name}. {trouble}")
    try:
        await games.services.outbox.send(asker.place, asker.conversation, card)
    except SendError as error:
        log.warning("A suggestion was not delivered: %s", error)


def _use(click: Clicked, data: Data) -> c.Command:
    if not data["mechanics"]:
        raise Refused("That button holds no mechanics. Say “suggest” for new ones.")
    if data["rule"]:
        return c.Attach(data["rule"], data["mechanics"])
    return c.Edit(mechanics=data["mechanics"], part=whole(data["part"], "The part") or 0)


part = Part()

part.help("suggest · suggest 217", "Ask the language model, if there is one, for mechanics.", "More", 55)
part.typed("suggest", _typed)
part.clicked("suggest", lambda games, click: _ask(games, click, click.data))
part.button("suggestion", _use)
