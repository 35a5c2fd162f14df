"""Buttons and submitted forms. Each builds the same engine command as its typed twin."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any, get_args

from bot.chat.messages import Answer, Clicked, Done, Say
from bot.chat.router import Router
from bot.handlers.nomic.desk import Desk, whole
from bot.handlers.nomic.game import wake
from bot.handlers.nomic.phrases import faces_in, first_word
from engine.basics import Person, Refused
from engine.nomic.mechanics.tidying import tidied
from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change, Kind, Rule
from engine.nomic.model.state import Game, Office, Side
from engine.nomic.play import actions
from engine.nomic.play.reminders import read_reminders
from engine.nomic.views.settings import settings_view


class _Data(dict[str, str]):
    """A client leaves out an input that is empty."""

    def __missing__(self, key: str) -> str:
        return ""


Plain = Callable[[Clicked, _Data], c.Command]


def register(router: Router, desk: Desk) -> None:
    async def plain(build: Plain, click: Clicked) -> Answer:
        if click.data.get("who", click.sender.id) != click.sender.id:
            raise Refused("That button is for someone else.")
        return await desk.play(click, build(click, _Data(click.data)))

    async def asking(build: Callable[[Desk, Clicked, _Data], Awaitable[c.Command]], click: Clicked) -> Answer:
        return await desk.play(click, await build(desk, click, _Data(click.data)))

    async def about_member(build: Callable[[Person, _Data], c.Command], click: Clicked) -> Answer:
        return await desk.play(click, build(await desk.member(click), _Data(click.data)))

    router.clicks |= {f"nomic.{verb}": partial(plain, build) for verb, build in _PLAIN.items()}
    router.clicks |= {f"nomic.{verb}": partial(asking, build) for verb, build in _ASKING.items()}
    router.clicks |= {
        f"nomic.{verb}": partial(about_member, build) for verb, build in _ABOUT_A_MEMBER.items()
    }
    router.clicks["nomic.room"] = partial(_read_room, desk)


def _one_of(word: str, known: object) -> Any:
    if word not in get_args(known):
        raise Refused("That button is not one of mine.")
    return word


def _vote(click: Clicked, data: _Data) -> c.Command:
    side: Side = _one_of(data["side"], Side)
    if not data["proposal"] or not data["version"]:
        raise Refused("That ballot does not say what it is for.")
    if side == "abstain":
        return c.CastVote(side)
    return c.CastVote(
        side, whole(data["votes"], "The votes to cast"), whole(data["buy"], "The votes to buy") or None
    )


async def _propose(desk: Desk, click: Clicked, data: _Data) -> c.Command:
    kind: Kind = _one_of(data["kind"], Kind)
    old = None if kind == "enact" else (await desk.game(click)).rulebook.find(data["rule"])
    change = Change(
        kind,
        old.number if old else 0,
        data["text"],
        data["mutability"] != "immutable",
        _mechanics(data, old) if kind in ("enact", "amend") else None,
        await desk.member(click) if data["person"] else None,
    )
    return c.Together((c.Propose(change), c.OpenVote())) if data["open"] else c.Propose(change)


async def _edit(desk: Desk, click: Clicked, data: _Data) -> c.Command:
    proposal = (await desk.game(click)).turn.proposal
    mechanics = _mechanics(data, proposal.before if proposal else None)
    names = proposal.change.names if proposal else None
    return c.Edit(data["text"], mechanics, keep_mechanics=mechanics is None, names=names)


def _mechanics(data: Mapping[str, str], old: Rule | None) -> str | None:
    if data["fate"] == "keep":
        return data["mechanics"] if old and tidied(data["mechanics"]) not in ("", old.mechanics) else None
    return "" if data["fate"] == "drop" else data["mechanics"]


async def _act(desk: Desk, click: Clicked, data: _Data) -> c.Command:
    choice = ""
    if data["choice"]:  # sent by position, since a client may split a choice's value at its commas
        choices = dict(enumerate(actions.find(await desk.game(click), data["action"])[1].choices))
        choice = choices.get(whole(data["choice"], "The choice") or 0, "")
    return c.Act(data["action"], data["target"], whole(data["amount"], "The amount"), choice)


def _chosen(data: _Data) -> str:
    if not data["player"]:
        raise Refused("Choose who this is about.")
    return data["player"]


def _away(click: Clicked, data: _Data) -> c.Command:
    state, _, player = _chosen(data).partition(" ")
    return c.SetAway(player, state == "away")


async def _settings(desk: Desk, click: Clicked, data: _Data) -> c.Command:
    game = await desk.game(click)
    view = settings_view(game, click.sender.id)
    parts: list[c.Command] = [
        c.SetZone(data["zone"] or view.zone),
        c.SetReminders(read_reminders(data["reminders"] or view.reminders)),
    ]
    parts += [
        c.ChooseReading(name, data[f"reading_{name}"] or chosen) for name, _, _, chosen in view.readings
    ]
    if view.standing not in (None, standing := data["declaration"] == "always"):
        parts.append(c.SetStandingDeclaration(standing))
    if view.room is not None:
        parts.append(c.SetFallback("dice_room", data["room"]))
    if view.fallbacks is not None:
        parts += _fallbacks(game, data["fallbacks"])
    return c.Together(tuple(parts))


def _fallbacks(game: Game, lines: str) -> list[c.Command]:
    given = dict(first_word(line) for line in lines.splitlines() if line.strip())
    cleared = {name: "" for name in game.fallbacks if name != "dice_room"}
    wanted = (cleared | given).items()
    return [c.SetFallback(name, value) for name, value in wanted if value != game.fallbacks.get(name, "")]


async def _read_room(desk: Desk, click: Clicked) -> Answer:
    game = await desk.game(click)
    if not game.awaited_roll or click.data.get("game") != game.id:
        return Say("The game is not waiting for that roll.")
    command = await wake(desk.services.rolz_url, game)
    outcome = await desk.services.runner.run(desk.kind, click.place, click.id, command)
    if outcome.refusal:
        return Say(str(outcome.refusal))
    wait = outcome.state.awaited_roll
    if wait and wait.code == game.awaited_roll.code:
        return Say(wait.trouble or "That roll is not in the room's log yet. I will keep looking.")
    return Done("I found your roll.")


def _officer(person: Person, data: _Data) -> c.Command:
    office: Office = _one_of(data["office"], Office)
    return c.NameOfficer(office, person)


_PLAIN: dict[str, Plain] = {
    "new": lambda click, data: c.NewGame(),
    "join": lambda click, data: c.Join(click.id),
    "start": lambda click, data: c.Start(),
    "end": lambda click, data: c.EndGame(),
    "open": lambda click, data: c.OpenVote(data["after"]),
    "withdraw": lambda click, data: c.Withdraw(),
    "vote": _vote,
    "declare": lambda click, data: c.Declare(),
    "standing": lambda click, data: c.SetStandingDeclaration(True),
    "roll": lambda click, data: c.Roll(),
    "offer": lambda click, data: c.AnswerOffer(bool(data["agreed"]), whole(data["offer"], "The request")),
    "invitation": lambda click, data: c.AnswerInvitation(bool(data["agreed"])),
    "accept": lambda click, data: c.Accept(bool(data["agreed"]), click.id),
    "back": lambda click, data: c.SetAway(click.sender.id, False),
    "away": _away,
    "forfeit": lambda click, data: c.Forfeit(),
    "nick": lambda click, data: c.Nick(data["text"]),
    "dice": lambda click, data: c.CasualRoll(data["text"], by_button=True),
    "dispute": lambda click, data: c.RaiseDispute(data["text"]),
    "judge": lambda click, data: c.Judge(
        data["text"],
        "" if data["stuck"] == "none" else data["stuck"],
        whole(data["dispute"], "The dispute") or 0,
    ),
    "finding": lambda click, data: c.ConfirmImpossible(
        bool(data["agreed"]), whole(data["dispute"], "The dispute") or 0
    ),
    "adjust": lambda click, data: c.Adjust(
        "" if _chosen(data) == "game" else data["player"], data["value"], data["amount"], data["reason"]
    ),
    "correct": lambda click, data: c.Correct(data["rule"], data["text"], data["reason"]),
    "attach": lambda click, data: c.Attach(data["rule"], data["mechanics"]),
    "posted": lambda click, data: c.RecordPost(_chosen(data)),
    "outside": lambda click, data: c.SupplyRoll(faces_in(data["text"]), data["code"]),
}
_ASKING: dict[str, Callable[[Desk, Clicked, _Data], Awaitable[c.Command]]] = {
    "propose": _propose,
    "edit": _edit,
    "act": _act,
    "settings": _settings,
}
_ABOUT_A_MEMBER: dict[str, Callable[[Person, _Data], c.Command]] = {
    "invite": lambda person, data: c.Invite(person, data["reason"]),
    "admit": lambda person, data: c.Admit(person, data["rule"]),
    "seat": lambda person, data: c.BindSeat(data["seat"], person),
    "officer": _officer,
}
