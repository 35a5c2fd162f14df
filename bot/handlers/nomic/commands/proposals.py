"""Drafting a rule change, putting it to the vote, and declaring it in effect."""

import re
from collections.abc import Mapping
from functools import partial

from bot.chat.messages import Clicked, Said
from bot.handlers.nomic.arguments import first_word
from bot.handlers.nomic.forms import Opening
from bot.handlers.nomic.part import Data, Part, one_of
from bot.handlers.nomic.playing import Games, on_card
from cards.elements import Card
from cards.nomic import forms
from engine.basics import Person, Refused
from engine.nomic.interpreter.language import mechanics_of
from engine.nomic.mechanics.tidying import plain_typing, tidied
from engine.nomic.model import commands as c
from engine.nomic.model.numbering import split_label
from engine.nomic.model.rulebook import Change, Kind, Rule
from engine.nomic.play import permissions
from engine.nomic.play.amending import changed_rule
from engine.nomic.views import forms as views
from engine.nomic.views.books import rule_with_reading
from engine.nomic.views.drift import mended
from engine.words import folded


def _enact(mutable: bool, said: Said, rest: str) -> c.Command:
    return c.Propose(Change("enact", text=rest, mutable=mutable), said.message_id, said.conversation)


def _enact_as(kind: str, said: Said, rest: str) -> c.Command:
    if re.match(r"rules\b", rest):  # "Immutable rules may not ..." is all wording
        return _enact(True, said, said.text[said.text.lower().index(kind) :])
    return _enact(kind == "mutable", said, rest)


def _appointee(said: Said) -> Person | None:
    """With several people mentioned, it would be a guess which of them a rule appoints."""
    return said.mentions[0] if len(said.mentions) == 1 and said.mentions[0].id else None


def _change(kind: Kind, said: Said, rest: str) -> c.Command:
    label, text = first_word(re.sub(r"(?i)^rule\s+", "", rest))
    if text and kind in ("repeal", "transmute"):
        raise Refused(f"Give only the rule's number, like “{kind} 215”.")
    change = Change(kind, split_label(label)[0], text, names=_appointee(said))
    return c.Propose(change, said.message_id, said.conversation)


def _typed_mechanics(said: Said, rest: str) -> c.Command:
    if rest.lower() == "keep":
        return c.Edit(keep_mechanics=True)
    return c.Edit(mechanics="" if rest.lower() in ("drop", "none") else rest)


async def _propose(games: Games, click: Clicked, data: Data) -> c.Command:
    kind: Kind = one_of(data["kind"], Kind)
    old = None if kind == "enact" else (await games.game(click)).rulebook.find(data["rule"])
    mechanics = _mechanics(data, old) if kind in ("enact", "amend") else None
    names = await games.member(click) if data["person"] else None
    mutable = data["mutability"] != "immutable"
    change = Change(kind, old.number if old else 0, data["text"], mutable, mechanics, names)
    return c.Together((c.Propose(change), c.OpenVote())) if data["open"] else c.Propose(change)


async def _edit(games: Games, click: Clicked, data: Data) -> c.Command:
    proposal = (await games.game(click)).proposal(data["proposal"])
    mechanics = _mechanics(data, proposal.before if proposal else None)
    names = proposal.change.names if proposal else None
    if data["person"]:
        names = await games.member(click)
    elif proposal and names and data["text"] != proposal.change.text:
        names = names if folded(names.name).split()[0] in folded(data["text"]) else None
    return c.Edit(data["text"], mechanics, keep_mechanics=mechanics is None, names=names)


async def _match(games: Games, click: Clicked, data: Data) -> c.Command:
    game = await games.game(click)
    permissions.check_card(game, on_card(c.Command(), data))
    permissions.check(game, c.Edit, click.sender.id, data["proposal"])
    proposal = game.proposals[data["proposal"] or game.turn.proposal]
    rule = changed_rule(game, proposal.change, proposal.number)[1]
    return c.Edit(mechanics=mended(game, rule, data["mend"]))


async def _mend(games: Games, click: Clicked, data: Data) -> c.Command:
    game = await games.game(click)
    permissions.check_card(game, on_card(c.Command(), data))
    return c.Attach(data["rule"], mended(game, game.rulebook.find(data["rule"]), data["mend"]))


def _mechanics(data: Mapping[str, str], old: Rule | None) -> str | None:
    if data["fate"] == "keep":
        typed = data["mechanics"]
        return typed if old and {plain_typing(typed), tidied(typed)}.isdisjoint({"", old.mechanics}) else None
    return "" if data["fate"] == "drop" else data["mechanics"]


async def _propose_form(asked: Opening) -> Card:
    game, kind = asked.game, asked.data.get("kind", "")
    if kind not in views.CHANGES:
        return forms.new_rule_form(asked.about_turn, views.possible_changes(game), views.lack_of_room(game))
    if "rule" not in asked.data:
        rules = views.rules_to(game, kind)
        return forms.pick_rule_form(asked.about_turn, kind, rules, views.lack_of_room(game))
    rule = game.rulebook.find(asked.data["rule"])
    members = await asked.games.members(asked.incoming) if mechanics_of(rule).appoints else []
    about = asked.about_turn | {"shown": rule.stamp}
    return forms.amendment_form(about, rule_with_reading(game, rule), rule.mechanics, members)


async def _edit_form(asked: Opening) -> Card:
    old, new = changed_rule(asked.game, asked.proposal.change)
    members = await asked.games.members(asked.incoming) if mechanics_of(new).appoints else []
    return forms.edit_form(asked.about_proposal, asked.proposal_view, old.mechanics if old else "", members)


part = Part()

part.help("propose TEXT · propose immutable TEXT", "Draft a new rule.", "Proposing", 10)
_PROPOSE = part.form("propose", c.Propose, _propose_form)
part.text("propose", partial(_enact, True), _PROPOSE)
part.text("propose immutable", partial(_enact_as, "immutable"))
part.text("propose mutable", partial(_enact_as, "mutable"))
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
part.text("edit", lambda said, rest: c.Edit(rest, names=_appointee(said)), _EDIT)
part.text("mechanics", _typed_mechanics, _EDIT)
part.bare("withdraw", c.Withdraw(), button="withdraw")
part.button_with_lookup("edit", _edit)
part.button_with_lookup("match", _match)
part.button_with_lookup("mend", _mend)

part.help(
    "open vote · open vote in 2 hours", "Put it to the vote, now or after a grace period.", "Proposing", 70
)
part.form("grace", c.OpenVote, lambda asked: forms.grace_form(asked.about_proposal))
part.text(
    ("open vote", "open the vote"),
    lambda said, rest: c.OpenVote(re.sub(r"(?i)^(in|after)\s+|^now[.!]?$", "", rest)),
)
part.button("open", lambda click, data: c.OpenVote(data["after"]))

part.help(
    "declare · declare always · declare each", "Admin: put an adopted change in effect.", "Officers", 10
)
part.bare("declare", c.Declare(), button="declare")
part.bare("declare always", c.SetStandingDeclaration(True), button="standing")
part.bare("declare each", c.SetStandingDeclaration(False))
