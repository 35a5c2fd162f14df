"""The gallery of templates, and “Try it”."""

import asyncio
import re
import time
from collections.abc import Mapping
from functools import partial

from bot.chat.messages import Answer, Clicked, Incoming, Said, Show
from bot.chat.router import Router
from bot.handlers.nomic.desk import Desk
from bot.handlers.nomic.phrases import first_word
from bot.handlers.services import Services
from cards.nomic import authoring as cards
from engine.basics import Refused
from engine.nomic.authoring import drafting, templates
from engine.nomic.authoring.trial import Trial
from engine.nomic.mechanics.english import read_aloud
from engine.nomic.mechanics.reader import read
from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from engine.nomic.model.state import Game
from engine.nomic.play import permissions
from engine.nomic.views.authoring import blank_views, gallery_view, report_view, template_view
from engine.nomic.views.consequences import consequences
from engine.words import clipped, listed

_SECONDS_FOR_A_TRIAL = 3  # Teams gives a click five
_TITLE = "Nomic"
_ANSWER = re.compile(r"(?:^|\s)(\w+)\s?=")


def register(router: Router, services: Services) -> None:
    desk = Desk(services)
    router.clicks |= {
        "nomic.gallery": _gallery,
        "nomic.template": partial(_picked, desk),
        "nomic.template.fill": partial(_submitted, desk),
        "nomic.template.propose": partial(_propose, desk),
        "nomic.try": partial(_try, desk),
    }
    router.typed |= {
        "templates": partial(_typed, desk),
        "template": partial(_typed, desk),
        "try": partial(_offer_trial, desk),
    }


async def _gallery(incoming: Incoming) -> Answer:
    return Show(cards.gallery_card(gallery_view()), _TITLE)


async def _typed(desk: Desk, said: Said, rest: str) -> Answer:
    if not rest:
        return await _gallery(said)
    name, blanks = first_word(rest)
    template, game = templates.template(name), await desk.game(said)
    stray, *pieces = _ANSWER.split(blanks)
    if stray.strip():
        example = listed(f"{name}=…" for name in template.blanks) or "nothing more"
        raise Refused(f"I did not understand “{clipped(stray, 40)}”. This template takes {example}.")
    answers = {
        key.lower(): value.strip(' \n,"“”') for key, value in zip(pieces[::2], pieces[1::2], strict=True)
    }
    return _preview(game, template, answers, said) if answers else _form(game, template, {}, said)


async def _picked(desk: Desk, click: Clicked) -> Answer:
    template = templates.template(click.data.get("template", ""))
    return _form(await desk.game(click), template, _answers(click.data), click)


async def _submitted(desk: Desk, click: Clicked) -> Answer:
    template = templates.template(click.data.get("template", ""))
    return _preview(await desk.game(click), template, _all_answers(template, click.data), click)


async def _propose(desk: Desk, click: Clicked) -> Answer:
    template = templates.template(click.data.get("template", ""))
    draft = drafting.draft(await desk.game(click), template, _all_answers(template, click.data))
    return await desk.play(click, c.Propose(draft.change))


async def _offer_trial(desk: Desk, said: Said, rest: str) -> Answer:
    _open_change(await desk.game(said))
    return Show(cards.invitation_to_try(), _TITLE)


async def _try(desk: Desk, click: Clicked) -> Answer:
    game, data = await desk.game(click), {}
    if "template" in click.data:
        template = templates.template(click.data["template"])
        draft = drafting.draft(game, template, _all_answers(template, click.data))
        change, data = draft.change, _carried(game, template, draft, click)
    else:
        change = _open_change(game)
    trial = Trial(game, change, desk.services.clock(), seed=click.id)
    deadline = time.monotonic() + _SECONDS_FOR_A_TRIAL
    for _ in trial.play():
        await asyncio.sleep(0)  # other people's clicks go first
        if time.monotonic() > deadline:
            break
    can_propose = bool(data) and permissions.may(game, c.Propose, click.sender.id)
    card = cards.report_card(report_view(trial.report), data, can_propose=can_propose)
    return Show(card, _TITLE, if_public="A trial is private, and this Teams client cannot show it privately.")


def _open_change(game: Game) -> Change:
    permissions.playing(game)
    proposal = game.turn.proposal
    if not proposal or proposal.stage == "settled":
        raise Refused("There is no proposal to try. Make one, or say “templates” and try one of those.")
    return proposal.change


def _form(game: Game, template: templates.Template, answers: Mapping[str, str], asker: Incoming) -> Answer:
    if not template.blanks:
        return _preview(game, template, {}, asker)
    return Show(cards.blanks_card(template_view(template), blank_views(game, template), answers), _TITLE)


def _preview(game: Game, template: templates.Template, answers: Mapping[str, str], asker: Incoming) -> Answer:
    draft = drafting.draft(game, template, answers)
    change, obstacle = draft.change, permissions.refusal(game, c.Propose, asker.sender.id)
    headline = (
        f"Amend rule {game.rulebook[change.target].label}" if change.kind == "amend" else "New mutable rule"
    )
    card = cards.filled_card(
        headline,
        change.text,
        read_aloud(read(change.mechanics or "")),
        consequences(game, change),
        _carried(game, template, draft, asker),
        str(obstacle or ""),
    )
    return Show(card, _TITLE)


def _carried(
    game: Game, template: templates.Template, draft: drafting.Draft, asker: Incoming
) -> dict[str, str | int]:
    """What a button needs to draft the same rule again. It names the turn, whose rules the preview showed."""
    about: dict[str, str | int] = {"game": game.id, "turn": game.turn.number, "template": template.name}
    about["once"] = asker.id
    return about | {cards.BLANK + name: " ".join(words.split()) for name, words in draft.answers.items()}


def _answers(data: Mapping[str, str]) -> dict[str, str]:
    return {
        key.removeprefix(cards.BLANK): value[:400]
        for key, value in data.items()
        if key.startswith(cards.BLANK)
    }


def _all_answers(template: templates.Template, data: Mapping[str, str]) -> dict[str, str]:
    """A client leaves out an input that is empty, which must not bring its default back."""
    return dict.fromkeys(template.blanks, "") | _answers(data)
