"""Typed commands. Each builds the same engine command as its button."""

import re
from collections.abc import Awaitable, Callable
from functools import partial

from bot.chat.messages import Answer, Said, Show
from bot.chat.router import Router, Typed
from bot.handlers.nomic.desk import Desk, mentioned, player_named
from bot.handlers.nomic.forms import show_form
from bot.handlers.nomic.phrases import action_inputs, ballot_in, faces_in, first_word
from cards.dice import casual_card
from engine.basics import Person, Refused
from engine.dice import Rolled
from engine.nomic.mechanics.reader import read
from engine.nomic.model import commands as c
from engine.nomic.model.numbering import split_label
from engine.nomic.model.precedence import law_of
from engine.nomic.model.rulebook import Change, Kind
from engine.nomic.model.state import Game, Office
from engine.nomic.play import actions
from engine.nomic.play.reminders import read_reminders
from engine.nomic.play.scribe import adjustable

Plain = Callable[[Said, str], c.Command]
OnGame = Callable[[Game, Said, str], c.Command]


def register(router: Router, desk: Desk) -> None:
    async def bare(command: c.Command, said: Said, rest: str) -> Answer:
        if rest.strip(".!"):
            raise Refused("That command takes nothing after it. Say “help” for the list.")
        return await desk.play(said, command)

    async def plain(build: Plain, said: Said, rest: str) -> Answer:
        return await desk.play(said, build(said, rest))

    async def on_game(build: OnGame, said: Said, rest: str) -> Answer:
        return await desk.play(said, build(await desk.game(said), said, rest))

    def or_form(name: str, handler: Callable[[Said, str], Awaitable[Answer]]) -> Typed:
        """A command that is given nothing answers with its form, for clients that have no dialogs."""
        return lambda said, rest: handler(said, rest) if rest else show_form(desk, said, name)

    async def granted(said: Said) -> dict[str, Typed]:
        game = await desk.services.runner.state(desk.kind, said.place.channel)
        law = law_of(game)
        seats: dict[str, Typed] = {seat: partial(plain, partial(_bind, seat)) for seat in law.seats}
        labels = {
            spelling: name
            for name, (_, action) in law.actions.items()
            for spelling in (action.label.lower(), name.replace("_", " "))
        }
        live = {
            command: partial(act, name)
            for command, name in (labels | {name: name for name in law.actions}).items()
        }
        dead: dict[str, Typed] = {
            name: partial(_repealed, rule.label)
            for rule in game.rulebook.retired.values()
            if rule.mechanics and rule.moved_to is None
            for name in (*read(rule.mechanics).actions, *read(rule.mechanics).seats)
        }
        return dead | seats | live

    async def act(name: str, said: Said, rest: str) -> Answer:
        game = await desk.game(said)
        action = actions.find(game, name)[1]
        if action.inputs and not rest:
            return await show_form(desk, said, "action", action=name)
        return await desk.play(said, action_inputs(game, said, action, rest))

    async def casual(said: Said, rest: str) -> Answer:
        outcome = await desk.run(said, c.CasualRoll(rest))
        rolled = next(event for event in outcome.events if isinstance(event, Rolled))
        player = outcome.state.players.get(said.sender.id)
        return Show(casual_card(rolled, player.name if player else said.sender.name))

    typed = router.typed
    typed |= {name: partial(bare, command) for name, command in _BARE.items()}
    typed |= {name: partial(plain, build) for name, build in _PLAIN.items()}
    typed |= {name: partial(on_game, build) for name, build in _ON_GAME.items()}
    typed |= {name: or_form(form, typed[name]) for name, form in _FORMS.items()}
    typed |= {
        "#": casual,
        "roll": lambda said, rest: (
            casual(said, rest) if re.match(r"#?\d*d\d", rest) else bare(c.Roll(), said, rest)
        ),
        "do": lambda said, rest: act(first_word(rest)[0].lower(), said, first_word(rest)[1]),
        "forfeit": lambda said, rest: show_form(desk, said, "forfeit"),
        "end game": lambda said, rest: show_form(desk, said, "end"),
        "settings": lambda said, rest: show_form(desk, said, "settings"),
    }
    typed |= {alias: typed[name] for alias, name in _ALIASES.items()}
    router.local_commands.append(granted)


async def _repealed(rule: str, said: Said, rest: str) -> Answer:
    raise Refused("this rule has been repealed, and that command with it.", rule)


def _enact_as(kind: str, said: Said, rest: str) -> c.Command:
    if re.match(r"rules\b", rest):  # "Immutable rules may not ..." is all wording
        return _enact(True, said, said.text[said.text.lower().index(kind) :])
    return _enact(kind == "mutable", said, rest)


def _appointee(said: Said) -> Person | None:
    """With several people mentioned, it would be a guess which of them a rule appoints."""
    return said.mentions[0] if len(said.mentions) == 1 and said.mentions[0].id else None


def _enact(mutable: bool, said: Said, rest: str) -> c.Command:
    return c.Propose(Change("enact", text=rest, mutable=mutable), said.message_id, said.conversation)


def _change(kind: Kind, said: Said, rest: str) -> c.Command:
    label, text = first_word(re.sub(r"(?i)^rule\s+", "", rest))
    if text and kind in ("repeal", "transmute"):
        raise Refused(f"Give only the rule's number, like “{kind} 215”.")
    names = _appointee(said)
    return c.Propose(
        Change(kind, split_label(label)[0], text, names=names), said.message_id, said.conversation
    )


def _mechanics(said: Said, rest: str) -> c.Command:
    if rest.lower() == "keep":
        return c.Edit(keep_mechanics=True)
    return c.Edit(mechanics="" if rest.lower() in ("drop", "none") else rest)


def _vote(side: str, said: Said, rest: str) -> c.Command:
    ballot = ballot_in(f"{side} {rest}", said.message_id)
    if not ballot:
        raise Refused("Vote like “vote yes”, “vote no 3”, “vote yes 2 buy 5” or “abstain”.")
    return ballot


def _officer(office: Office, said: Said, rest: str) -> c.Command:
    return c.NameOfficer(
        office, None if rest.lower() == "none" else mentioned(said, rest, f"{office} @Name")[0]
    )


def _bind(seat: str, said: Said, rest: str) -> c.Command:
    person, named = mentioned(said, rest, f"{seat or 'seat NAME'} @Name")
    return c.BindSeat(seat or named or person.name, person)


def _correct(said: Said, rest: str) -> c.Command:
    label, text = first_word(rest)
    wording, *reason = re.split(r"(?i)\n\s*reason:", text, maxsplit=1)
    return c.Correct(label, wording, "".join(reason))


def _attach(said: Said, rest: str) -> c.Command:
    label, mechanics = first_word(rest)
    if not mechanics:
        raise Refused(
            "Give the rule and its mechanics, like “attach 217 settings: {win_points: 50}”, or “none”."
        )
    return c.Attach(label, "" if mechanics.lower() == "none" else mechanics)


def _adjust(game: Game, said: Said, rest: str) -> c.Command:
    if first_word(rest)[0].lower() == "game":
        player, rest = "", first_word(rest)[1]
    else:
        player, rest = player_named(game, said, rest, "adjust @Name +5 WHY")
    found = re.fullmatch(r'(?:([\w .]{1,40}?) ?)??([-+−]\d+|= ?"[^"]+"|= ?\S+)(?:\s+(.*))?', rest, re.DOTALL)
    if not found:
        raise Refused(
            "Write it like “adjust @X +5 WHY”, “adjust @X gold -2 WHY” or “adjust @X place =Town WHY”."
        )
    name, amount, reason = (found[1] or "points").strip(), found[2].replace('"', ""), found[3] or ""
    known = {value.lower(): value for value in adjustable(game, player)} if player in game.players else {}
    if not found[1] and first_word(reason)[0].lower() in known and first_word(reason)[1]:
        name, reason = first_word(reason)  # "+2 farms WHY"
    return c.Adjust(player, known.get(name.lower(), name.lower()), amount, reason)


def _impossible(game: Game, said: Said, rest: str) -> c.Command:
    player, why = player_named(game, said, rest, "impossible @Name WHY")
    return c.Judge(why, player)


def _away(away: bool, game: Game, said: Said, rest: str) -> c.Command:
    usage = f"{'away' if away else 'back'} @Name"
    return c.SetAway(player_named(game, said, rest, usage)[0] if rest else said.sender.id, away)


_BARE: dict[str, c.Command] = {
    "new game": c.NewGame(),
    "start": c.Start(),
    "end game confirm": c.EndGame(),
    "withdraw": c.Withdraw(),
    "declare": c.Declare(),
    "declare always": c.SetStandingDeclaration(True),
    "declare each": c.SetStandingDeclaration(False),
    "invite yes": c.AnswerInvitation(True),
    "invite no": c.AnswerInvitation(False),
    "approve": c.AnswerOffer(True),
    "decline": c.Accept(False),
    "forfeit confirm": c.Forfeit(),
    "impossible confirm": c.ConfirmImpossible(True),
    "impossible decline": c.ConfirmImpossible(False),
}
_PLAIN: dict[str, Plain] = {
    "join": lambda said, rest: c.Join(said.id),
    "accept": lambda said, rest: c.Accept(contribution=said.id),
    "salt": lambda said, rest: c.Salt(rest),
    "admin": partial(_officer, "admin"),
    "scribe": partial(_officer, "scribe"),
    "deputy": partial(_officer, "deputy"),
    "seat": partial(_bind, ""),
    "reading": lambda said, rest: c.ChooseReading(*first_word(rest.lower())),
    "timezone": lambda said, rest: c.SetZone(rest),
    "fallback": lambda said, rest: c.SetFallback(first_word(rest)[0].lower(), first_word(rest)[1]),
    "dice room": lambda said, rest: c.SetFallback("dice_room", "" if rest.lower() == "none" else rest),
    "propose": partial(_enact, True),
    "propose immutable": partial(_enact_as, "immutable"),
    "propose mutable": partial(_enact_as, "mutable"),
    "amend": partial(_change, "amend"),
    "repeal": partial(_change, "repeal"),
    "reinstate": partial(_change, "reinstate"),
    "transmute": partial(_change, "transmute"),
    "edit": lambda said, rest: c.Edit(rest, names=_appointee(said)),
    "mechanics": _mechanics,
    "open vote": lambda said, rest: c.OpenVote(re.sub(r"(?i)^(in|after)\s+|^now$", "", rest)),
    "vote": partial(_vote, ""),
    **{side: partial(_vote, side) for side in ("yes", "no", "aye", "nay", "abstain")},
    "invite": lambda said, rest: c.Invite(*mentioned(said, rest, "invite @Name WHY")),
    "admit": lambda said, rest: c.Admit(*mentioned(said, rest, "admit @Name RULE")),
    "nick": lambda said, rest: c.Nick(rest),
    "dispute": lambda said, rest: c.RaiseDispute(rest),
    "judge": lambda said, rest: c.Judge(rest),
    "correct": _correct,
    "attach": _attach,
    "outside roll": lambda said, rest: c.SupplyRoll(faces_in(rest)),
}
_ON_GAME: dict[str, OnGame] = {
    "adjust": _adjust,
    "reminders": lambda game, said, rest: c.SetReminders(read_reminders(rest, game.reminders)),
    "impossible": _impossible,
    "away": partial(_away, True),
    "back": partial(_away, False),
    "posted": lambda game, said, rest: c.RecordPost(player_named(game, said, rest, "posted @Name")[0]),
}
_ALIASES = {"start game": "start", "time zone": "timezone", "open the vote": "open vote", "leave": "forfeit"}
_FORMS = {
    **dict.fromkeys(("timezone", "reminders", "fallback", "dice room", "reading"), "settings"),
    "propose": "propose",
    "edit": "edit",
    "mechanics": "edit",
    "vote": "ballot",
    "dispute": "dispute",
    "judge": "ruling",
    "adjust": "adjust",
    "correct": "correct",
    "attach": "attach",
}
