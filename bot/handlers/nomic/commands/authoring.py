"""The gallery of templates, and “Try it”."""

import asyncio
import time
from collections.abc import Mapping, Sequence

from bot.chat.messages import Answer, Clicked, Incoming, Said, Secret, Show
from bot.handlers.nomic.arguments import proposal_named
from bot.handlers.nomic.changes import typed_template
from bot.handlers.nomic.part import Part
from bot.handlers.nomic.playing import Games
from cards.elements import Element
from cards.nomic import authoring as cards
from engine.basics import Refused
from engine.nomic.authoring import drafting, templates
from engine.nomic.authoring.trial import Trial
from engine.nomic.interpreter.language import law_of
from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Proposal
from engine.nomic.play import permissions
from engine.nomic.play.amending import changed_rule
from engine.nomic.views.authoring import blank_views, gallery_view, template_view
from engine.nomic.views.consequences import consequences, reading_on_arrival

_SECONDS_FOR_A_TRIAL = 3  # Teams gives a click five
_TITLE = "Nomic"


async def _gallery(games: Games, incoming: Incoming) -> Answer:
    return Show(cards.gallery_card(gallery_view()), _TITLE)


async def _typed(games: Games, said: Said, rest: str) -> Answer:
    if not rest:
        return await _gallery(games, said)
    (template, answers), game = typed_template(rest), await games.game(said)
    return _preview(game, template, answers, said) if answers else _form(game, template, {}, said)


async def _picked(games: Games, click: Clicked) -> Answer:
    template = templates.template(click.data.get("template", ""))
    return _form(await games.game(click), template, _answers(click.data), click)


async def _submitted(games: Games, click: Clicked) -> Answer:
    template = templates.template(click.data.get("template", ""))
    return _preview(await games.game(click), template, _all_answers(template, click.data), click)


async def _propose(games: Games, click: Clicked) -> Answer:
    template = templates.template(click.data.get("template", ""))
    draft = drafting.draft(await games.game(click), template, _all_answers(template, click.data))
    return await games.play(click, c.Propose(draft.change))


async def _offer_trial(games: Games, said: Said, rest: str) -> Answer:
    game = await games.game(said)
    proposal = _to_try(game, proposal_named(rest)[0] or await games.threads.proposal_at(said, game), said)
    return Show(cards.invitation_to_try({"proposal": proposal.id} if proposal.own_thread else {}), _TITLE)


async def _try(games: Games, click: Clicked) -> Answer:
    game = await games.game(click)
    if "template" in click.data:
        template = templates.template(click.data["template"])
        draft = drafting.draft(game, template, _all_answers(template, click.data))
        parts, data = [draft.change], _carried(game, template, draft, click)
    else:
        proposal = _to_try(game, click.data.get("proposal", ""), click)
        parts, data = (
            [each.change for each in proposal.parts],
            {"proposal": proposal.id} if proposal.own_thread else {},
        )
    can_propose = "template" in data and permissions.may(game, c.Propose, click.sender.id)
    return await tried(
        games, click, game, parts, cards.next_steps(data, "Try again", can_propose=can_propose)
    )


async def tried(
    games: Games, click: Clicked, game: Game, parts: Sequence[Change], buttons: Sequence[Element]
) -> Answer:
    trial = Trial(game, parts, games.services.clock(), seed=click.id)
    deadline = time.monotonic() + _SECONDS_FOR_A_TRIAL
    for _ in trial.play():
        await asyncio.sleep(0)  # other people's clicks go first
        if time.monotonic() > deadline:
            break
    if_public = "A trial is private, and this Teams client cannot show it privately."
    return Secret(cards.report_card(trial.report, buttons), title=_TITLE, if_public=if_public)


def _to_try(game: Game, named: str, asker: Incoming) -> Proposal:
    permissions.playing(game)
    found = [each for each in game.undecided if named in ("", each.id) and not each.motion]
    found = [each for each in found if each.author == asker.sender.id] or found
    if len(found) > 1:
        raise Refused(f"That could mean several proposals. Which one? Name it, like “try {found[0].id}”.")
    if not found:
        raise Refused("There is no proposal to try. Make one, or say “templates” and try one of those.")
    return found[0]


def _form(game: Game, template: templates.Template, answers: Mapping[str, str], asker: Incoming) -> Answer:
    drafting.check_possible(game, template)
    if not template.blanks:
        return _preview(game, template, {}, asker)
    return Show(cards.blanks_card(template_view(template), blank_views(game, template), answers), _TITLE)


def _preview(game: Game, template: templates.Template, answers: Mapping[str, str], asker: Incoming) -> Answer:
    draft = drafting.draft(game, template, answers)
    change, obstacle = draft.change, permissions.refusal(game, c.Propose, asker.sender.id)
    amends = change.kind == "amend"
    headline = f"Amend rule {game.rulebook[change.target].label}" if amends else "New mutable rule"
    english, notes = reading_on_arrival(game, *changed_rule(game, change)), consequences(game, change)
    data = _carried(game, template, draft, asker)
    card = cards.filled_card(headline, change.text, english, notes, data, str(obstacle or ""))
    return Show(card, _TITLE)


def _carried(
    game: Game, template: templates.Template, draft: drafting.Draft, asker: Incoming
) -> dict[str, str | int]:
    """What a button needs to draft the same rule again. It names the turn or rule that was previewed."""
    about: dict[str, str | int] = {"game": game.id, "turn": game.turn.number, "template": template.name}
    if law_of(game).settings.concurrent:
        del about["turn"]
        about |= {"shown": game.rulebook[draft.change.target].stamp} if draft.change.kind == "amend" else {}
    about["once"] = asker.id
    return about | {cards.BLANK + name: " ".join(words.split()) for name, words in draft.answers.items()}


def _answers(data: Mapping[str, str]) -> dict[str, str]:
    blanks = (key for key in data if key.startswith(cards.BLANK))
    return {key.removeprefix(cards.BLANK): data[key][:400] for key in blanks}


def _all_answers(template: templates.Template, data: Mapping[str, str]) -> dict[str, str]:
    """A client leaves out an input that is empty, which must not bring its default back."""
    return {name: blank.formerly for name, blank in template.blanks.items()} | _answers(data)


part = Part()

part.help(
    "templates · template NAME blank=value",
    "Fill in the blanks of a rule that the bot enforces.",
    "Proposing",
    40,
)
part.typed(("templates", "template"), _typed)
part.clicked("gallery", _gallery, reads=True)
part.clicked("template", _picked, reads=True)
part.clicked("template.fill", _submitted)
part.clicked("template.propose", _propose)

part.help("try", "See privately what your draft would do.", "Proposing", 60)
part.typed("try", _offer_trial)
part.clicked("try", _try, reads=True)
