"""The Scribe's adjustments and corrections, and what the Scribe records for the bot."""

import re
from collections.abc import Collection

from bot.chat.messages import Clicked, Said
from bot.handlers.nomic.arguments import (
    faces_in,
    first_word,
    labelled_line,
    mentioned,
    player_named,
    thing_named,
)
from bot.handlers.nomic.forms import Opening
from bot.handlers.nomic.part import Data, Part, chosen_player
from cards.elements import Card
from cards.nomic import forms, officers
from cards.nomic.suggestion import with_suggest_button
from engine.basics import Refused
from engine.nomic.model import commands as c
from engine.nomic.model.state import Game
from engine.nomic.play import permissions
from engine.nomic.play.adjustments import adjustable
from engine.nomic.play.scribe import longest_correction, may_attach
from engine.nomic.views import forms as views
from engine.nomic.views.books import rule_view, rule_with_reading
from engine.words import clipped, folded, keyed, listed, plain, visible

_ADJUSTMENT = re.compile(
    r'(?:(?P<name>[\w .]{1,40}?) ?)??(?P<amount>[-+]\d[\d,.]*+|= ?["“][^"”]++["”]|= ?\S++):?(?:\s++|\Z)'
)
_NUMBER = re.compile(r"(?:= ?-?|[-+])(?:[0-9]{1,3}(?:[, '’][0-9]{3})+|[0-9]+),?")
_MORE_NUMBER = re.compile(
    r"[0-9]{3}\b|[-+*/x×] ?[0-9]|%|(?:k|hundred|thousand|million|[1-3][/⁄][2-4]|[¼½¾]|and a half)\b"
)


def _typed_adjust(game: Game, said: Said, rest: str) -> c.Command:
    if first_word(rest)[0].lower() == "game":
        player, rest = "", first_word(rest)[1]
    else:
        player, rest = _holder_named(game, said, rest)
    if not (found := _ADJUSTMENT.match(keyed(rest))):
        why = "Write it like “adjust @X +5 WHY”, “adjust @X gold -2 WHY” or “adjust @X place =Town WHY”."
        raise Refused(why)
    # The label and the reason are taken as they were typed.
    words = len(found[0].split())
    reason = "".join(rest.split(None, words)[words:])
    amount = _amount(visible(rest)[slice(*found.span("amount"))])
    if _NUMBER.fullmatch(amount) and _MORE_NUMBER.match(plain(reason)):
        why = f"I can't tell whether “{clipped(reason.split()[0], 20)}” is part of the number."
        raise Refused(f"{why} Write the number in one piece, like +1000, and begin the reason with a word.")
    is_known = player in game.players or player in game.world.things
    known = {value.lower(): value for value in adjustable(game, player)} if is_known else {}
    name, reason = (found["name"].strip(), reason) if found["name"] else _named_after(reason, known)
    return c.Adjust(player, known.get(name.lower(), name.lower()), amount, reason)


def _holder_named(game: Game, said: Said, text: str) -> tuple[str, str]:
    """A player or a thing, whichever has the longer name here, and the rest."""
    name, after = thing_named(game, text)
    if re.fullmatch("#[0-9]+", name):
        return name, after
    things = [key for key, thing in game.world.things.items() if folded(thing.called) == folded(name)]
    try:
        player, rest = player_named(game, said, text, "adjust @Name +5 WHY")
        if not things or len(rest) <= len(after):
            return player, rest
    except Refused:
        if not things:
            raise
    if things[1:]:
        raise Refused(f"Several are called that. Say which: {listed(things[:12], 'or')}.")
    return things[0], after


def _named_after(rest: str, known: Collection[str]) -> tuple[str, str]:
    """The value and the reason in “+2 farms WHY”, or in “+2 WHY”, which means points."""
    word, reason = first_word(rest)
    second, after = first_word(reason)
    word = plain(word)
    if (both := f"{word}_{plain(second)}") in known:
        return both, after
    if word in known:
        return word, reason
    if word in ("point", "pt", "pts"):
        return "points", reason
    if near := next((name for name in known if word in (name + "s", name.removesuffix("s"))), None):
        raise Refused(f"Is that {near} or points? Name it before the number, like “adjust @X {near} +1 WHY”.")
    return "points", rest


def _amount(typed: str) -> str:
    number = plain(typed)
    return re.sub("[, '’]", "", number) if _NUMBER.fullmatch(number) else re.sub('["“”]', "", typed)


def _clicked_adjust(click: Clicked, data: Data) -> c.Command:
    player = "" if chosen_player(data) == "game" else data["player"]
    if player == officers.A_THING:
        player = f"#{data['thing'].strip().lstrip('#')}"
    return c.Adjust(player, data["value"], _amount(data["amount"]), data["reason"])


def _adjust_form(asked: Opening) -> Card:
    names = views.value_names(asked.game)[: forms.MOST_CHOICES]
    return officers.adjust_form(asked.about, views.value_holders(asked.game), names)


def _correct(game: Game, said: Said, rest: str) -> c.Command:
    if refusal := permissions.refusal(game, c.Correct, said.sender.id):
        raise Refused(refusal.reason, refusal.rule)
    label, text = first_word(rest)
    return c.Correct(label, *labelled_line(text, "reason"))


def _correct_form(asked: Opening) -> Card:
    if "rule" not in asked.data:
        rules = views.rules_to(asked.game, "correct")
        return officers.choose_rule_form(asked.about, "Correct a rule", "correct", rules)
    rule = asked.game.rulebook.find(asked.data["rule"])
    return officers.correct_form(
        asked.about | {"shown": rule.stamp}, rule_with_reading(asked.game, rule), longest_correction(rule)
    )


def _attach(said: Said, rest: str) -> c.Command:
    label, mechanics = first_word(rest)
    if not mechanics:
        why = "Give the rule and its mechanics, like “attach 217 settings: {win_points: 50}”, or “none”."
        raise Refused(why)
    return c.Attach(label, "" if mechanics.lower() == "none" else mechanics)


def _attach_form(asked: Opening) -> Card:
    if "rule" not in asked.data:
        rules = views.rules_to(asked.game, "attach")
        return officers.choose_rule_form(asked.about, "Attach mechanics", "attach", rules)
    rule = asked.game.rulebook.find(asked.data["rule"])
    about = asked.about | {"shown": rule.stamp}
    form = officers.attach_form(about, rule_view(rule), rule.mechanics)
    suggests = asked.games.services.model and may_attach(rule)
    return with_suggest_button(form, about | {"rule": rule.label}) if suggests else form


async def _admit_form(asked: Opening) -> Card:
    return officers.admit_form(asked.about, await asked.outsiders())


def _outside_form(asked: Opening) -> Card:
    wait = asked.game.awaited_roll
    assert wait
    return officers.outside_form(asked.about | {"code": wait.code}, str(wait.dice))


part = Part()

part.help("adjust @X +5 WHY · adjust @X farms -1 WHY", "Scribe: change any value, in public.", "Officers", 60)
_ADJUST = part.form("adjust", c.Adjust, _adjust_form)
part.text_on_game("adjust", _typed_adjust, _ADJUST)
part.button("adjust", _clicked_adjust)

part.help(
    "correct 217 TEXT · attach 217 YAML",
    "Scribe: mend a rule's wording, or give it mechanics.",
    "Officers",
    70,
)
_CORRECT = part.form("correct", c.Correct, _correct_form)
_ATTACH = part.form("attach", c.Attach, _attach_form)
part.text_on_game("correct", _correct, _CORRECT)
part.text("attach", _attach, _ATTACH)
part.button(
    "correct", lambda click, data: c.Correct(data["rule"], data["text"], data["reason"], shown=data["rule"])
)
part.button("attach", lambda click, data: c.Attach(data["rule"], data["mechanics"], shown=data["rule"]))

part.help(
    "admit @X 223 · posted @X · outside roll 3 5",
    "Scribe: record what the bot could not see.",
    "Officers",
    80,
)
part.form("admit", c.Admit, _admit_form)
part.form("post", c.RecordPost, lambda asked: officers.post_form(asked.about, views.posters(asked.game)))
part.form("outside", c.SupplyRoll, _outside_form)
part.text("admit", lambda said, rest: c.Admit(*mentioned(said, rest, "admit @Name RULE")))
part.text_on_game(
    "posted", lambda game, said, rest: c.RecordPost(player_named(game, said, rest, "posted @Name")[0])
)
part.text("outside roll", lambda said, rest: c.SupplyRoll(faces_in(rest)))
part.button_on_member("admit", lambda person, data: c.Admit(person, data["rule"]))
part.button("posted", lambda click, data: c.RecordPost(chosen_player(data)))
part.button("outside", lambda click, data: c.SupplyRoll(faces_in(data["text"]), data["code"]))
