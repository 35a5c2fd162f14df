"""Drafting a rule change, putting it to the vote, and declaring it in effect."""

import re
from functools import partial

from bot.chat.messages import Answer, Clicked, Said
from bot.handlers.nomic import changes
from bot.handlers.nomic.arguments import part_named, proposal_named, whole
from bot.handlers.nomic.forms import Opening
from bot.handlers.nomic.part import Data, Part, alone
from bot.handlers.nomic.playing import Games, on_card
from cards.elements import Card
from cards.nomic import forms
from cards.nomic.suggestion import with_suggest_button
from engine.basics import Refused
from engine.nomic.interpreter.language import mechanics_of
from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change, Kind
from engine.nomic.model.state import Game
from engine.nomic.play import permissions
from engine.nomic.play.amending import game_after, stages_of
from engine.nomic.play.drafts import place_of
from engine.nomic.views.drift import mended
from engine.words import folded


def _proposed(change: Change, said: Said) -> c.Command:
    return c.Propose(change, said.message_id, said.conversation)


def _change(kind: Kind, said: Said, rest: str) -> c.Command:
    return _proposed(changes.change_to_a_rule(kind, said, rest), said)


def _typed_edit(game: Game, said: Said, rest: str) -> c.Command:
    place, text = _part_and_rest(game, rest)
    return c.Edit(text, names=changes.appointee(said), part=place)


def _typed_mechanics(game: Game, said: Said, rest: str) -> c.Command:
    place, rest = _part_and_rest(game, rest)
    if rest.lower() == "keep":
        return c.Edit(keep_mechanics=True, part=place)
    if not rest:
        raise Refused("Give the mechanics after the part's number, or say “drop” there.")
    return c.Edit(mechanics="" if rest.lower() in ("drop", "none") else rest, part=place)


def _part_and_rest(game: Game, rest: str) -> tuple[int, str]:
    """Where no proposal has parts, “Part 2 of a turn…” is wording."""
    return part_named(rest) if any(proposal.further for proposal in game.undecided) else (0, rest)


def _typed_opening(game: Game, said: Said, rest: str) -> c.Command:
    return c.OpenVote(re.sub(r"(?i)^(in|after)\s+|^now[.!]?$", "", rest))


async def _typed_part(games: Games, said: Said, rest: str) -> Answer:
    name, rest = proposal_named(rest)
    if not rest:
        return await _ALSO.show(games, said, {"proposal": name})
    game = await games.game(said)
    name = name or await games.threads.meant(said, game, c.AddPart)
    permissions.check_card(game, c.Command(proposal=name))
    draft = game.proposals[permissions.check(game, c.AddPart, said.sender.id, name)]
    change = changes.any_change(game_after(game, draft), said, rest, "also")
    return await games.play(said, c.AddPart(change, proposal=draft.id))


def _typed_drop(game: Game, said: Said, rest: str) -> c.Command:
    place, rest = part_named(f"part {rest}")
    name, rest = proposal_named(re.sub(r"(?i)^from\s+", "", rest))
    if not place or rest:
        raise Refused("Write it like “drop part 2”, or “drop part 2 of P3”.")
    return c.DropPart(place, proposal=name)


async def _propose(games: Games, click: Clicked, data: Data) -> c.Command:
    change = await changes.submitted(games, click, data)
    return c.Together((c.Propose(change), c.OpenVote())) if data["open"] else c.Propose(change)


async def _add(games: Games, click: Clicked, data: Data) -> c.Command:
    return c.AddPart(await changes.submitted(games, click, data))


def _place(data: Data) -> int:
    return whole(data["part"], "The part") or 0


async def edit_on_form(games: Games, click: Clicked, data: Data) -> c.Command:
    game = await games.game(click)
    proposal = game.proposal(data["proposal"])
    edited = proposal.parts[place_of(proposal, _place(data))] if proposal and proposal.parts else None
    rule = game.rulebook.successor(edited.before.number) if edited and edited.before else None
    mechanics, names = changes.mechanics_in(data, rule), edited.change.names if edited else None
    if data["person"]:
        names = await games.member(click)
    elif edited and names and data["text"] != edited.change.text:
        names = names if folded(names.name).split()[0] in folded(data["text"]) else None
    return c.Edit(data["text"], mechanics, keep_mechanics=mechanics is None, names=names, part=_place(data))


async def _match(games: Games, click: Clicked, data: Data) -> c.Command:
    game = await games.game(click)
    permissions.check_card(game, on_card(c.Command(), data))
    proposal = game.proposals[permissions.check(game, c.Edit, click.sender.id, data["proposal"])]
    stage = stages_of(game, proposal)[place_of(proposal, _place(data))]
    return c.Edit(mechanics=mended(stage.game, stage.new, data["mend"]), part=_place(data))


async def _mend(games: Games, click: Clicked, data: Data) -> c.Command:
    game = await games.game(click)
    permissions.check_card(game, on_card(c.Command(), data))
    return c.Attach(data["rule"], mended(game, game.rulebook.find(data["rule"]), data["mend"]))


async def _edit_form(asked: Opening) -> Card:
    view, about = asked.proposal_view, asked.about_proposal
    worded, chosen = (
        [each for each in view.parts if each.has_words],
        whole(asked.data.get("part", ""), "The part"),
    )
    if len(worded) > 1 and not chosen:
        return forms.pick_part_form(about, f"Edit {view.id}", "Next", "form.edit", worded)
    place = place_of(asked.proposal, chosen or 0)
    before, new = asked.proposal.parts[place].before, stages_of(asked.game, asked.proposal)[place].new
    members = await asked.games.members(asked.incoming) if mechanics_of(new).appoints else []
    about |= {"part": place + 1} if len(view.parts) > 1 else {}
    old = asked.game.rulebook.successor(before.number) if before else None
    about |= {"shown": old.stamp} if old and view.own_thread else {}
    form = forms.edit_form(about, view, view.parts[place], old.mechanics if old else "", members)
    return with_suggest_button(form, about) if asked.games.services.model else form


def _drop_form(asked: Opening) -> Card:
    view = asked.proposal_view
    return forms.pick_part_form(
        asked.about_proposal, f"Drop a part of {view.id}", "Drop it", "drop", view.parts
    )


part = Part()

part.help("propose TEXT · propose immutable TEXT", "Draft a new rule.", "Proposing", 10)
_PROPOSE = part.form("propose", c.Propose, lambda asked: changes.change_form(asked, asked.about_turn))
part.text("propose", lambda said, rest: _proposed(changes.enactment(said, rest), said), _PROPOSE)
part.button_with_lookup("propose", _propose)

part.help("amend 207 TEXT", "Draft new wording for a rule.", "Proposing", 20)
part.text("amend", partial(_change, "amend"))

part.help("repeal 215 · reinstate 215 · transmute 215", "Draft one of the other changes.", "Proposing", 30)
part.text("repeal", partial(_change, "repeal"))
part.text("reinstate", partial(_change, "reinstate"))
part.text("transmute", partial(_change, "transmute"))

part.help(
    "edit TEXT · mechanics YAML · withdraw",
    "Change your draft. Also mechanics keep, and mechanics drop.",
    "Proposing",
    50,
)
_EDIT = part.form("edit", c.Edit, _edit_form)
part.on_proposal("edit", _typed_edit, _EDIT)
part.on_proposal("mechanics", _typed_mechanics, _EDIT)
part.on_proposal("withdraw", lambda game, said, rest: alone(c.Withdraw(), rest))
part.button("withdraw", lambda click, data: c.Withdraw())
part.button_with_lookup("edit", edit_on_form)
part.button_with_lookup("match", _match)
part.button_with_lookup("mend", _mend)

part.help(
    "also repeal 215 · edit part 2 TEXT · drop part 2",
    "Put several changes in one draft, where the rules allow it.",
    "More",
    30,
)
_ALSO = part.form(
    "also", c.AddPart, lambda asked: changes.change_form(asked, asked.about_proposal | {"purpose": "also"})
)
part.form("drop", c.DropPart, _drop_form)
part.typed("also", _typed_part)
part.text_on_game("drop part", _typed_drop)
part.button_with_lookup("also", _add)
part.button("drop", lambda click, data: c.DropPart(_place(data)))

part.help(
    "open vote · open vote in 2 hours", "Put it to the vote, now or after a grace period.", "Proposing", 70
)
part.form("grace", c.OpenVote, lambda asked: forms.grace_form(asked.about_proposal))
part.on_proposal(("open vote", "open the vote"), _typed_opening)
part.button("open", lambda click, data: c.OpenVote(data["after"]))

part.help(
    "declare · declare always · declare each", "Admin: put an adopted change in effect.", "Officers", 10
)
part.on_proposal("declare", lambda game, said, rest: alone(c.Declare(), rest))
part.button("declare", lambda click, data: c.Declare())
part.bare("declare always", c.SetStandingDeclaration(True), button="standing")
part.bare("declare each", c.SetStandingDeclaration(False))
