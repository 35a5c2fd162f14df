"""Opens forms, and only for someone who could submit them: nobody types a proposal just to be refused."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial

from bot.chat.messages import Answer, Clicked, Incoming, Show
from bot.chat.router import Router
from bot.handlers.nomic.desk import Desk, on_card
from cards.elements import Card
from cards.nomic import forms, officers
from engine.basics import Person, Refused
from engine.nomic.mechanics.reader import read
from engine.nomic.model import commands as c
from engine.nomic.model.precedence import law_of
from engine.nomic.model.rulebook import Rule
from engine.nomic.model.state import Game
from engine.nomic.play import permissions
from engine.nomic.play.scribe import adjustable, longest_correction
from engine.nomic.views.books import RuleView, rule_view
from engine.nomic.views.moves import action_form
from engine.nomic.views.overview import seats
from engine.nomic.views.proposal import proposal_view
from engine.nomic.views.settings import settings_view


@dataclass(frozen=True)
class _Asked:
    desk: Desk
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
        return self.about | {"turn": self.game.turn.number}

    @property
    def about_proposal(self) -> dict[str, str | int]:
        proposal = self.game.turn.proposal
        assert proposal
        return self.about | {"proposal": proposal.id, "version": proposal.version}

    @property
    def every_rule(self) -> list[Rule]:
        return [*self.game.rulebook.rules, *self.game.rulebook.retired.values()]

    def rules(self, fits: Callable[[Rule], bool]) -> list[RuleView]:
        rules = [rule_view(rule) for rule in self.every_rule if fits(rule)]
        if not rules:
            raise Refused("There is no rule that this could be done to.")
        return rules

    async def outsiders(self) -> list[Person]:
        playing = {key for key, player in self.game.players.items() if player.status != "forfeited"}
        people = [person for person in await self.desk.members(self.incoming) if person.id not in playing]
        if not people:
            raise Refused("Everyone in this Team is already on the roster.")
        return people


def register(router: Router, desk: Desk) -> None:
    async def opened(name: str, click: Clicked) -> Answer:
        return await show_form(desk, click, name, **click.data)

    router.clicks |= {f"nomic.form.{name}": partial(opened, name) for name in _FORMS}


async def show_form(desk: Desk, incoming: Incoming, name: str, /, **data: str) -> Answer:
    game = await desk.game(incoming)
    command, draw = _FORMS[name]
    if isinstance(incoming, Clicked):
        permissions.check_card(game, on_card(c.Command(), data))
    permissions.check(game, command, incoming.sender.id)
    drawn = draw(_Asked(desk, incoming, game, data))
    return Show(drawn if isinstance(drawn, dict) else await drawn, "Nomic")


_TARGETS: dict[str, Callable[[Rule], bool]] = {
    "amend": lambda rule: rule.in_force and rule.mutable,
    "repeal": lambda rule: rule.in_force and rule.mutable,
    "reinstate": lambda rule: not rule.in_force and rule.moved_to is None,
    "transmute": lambda rule: rule.in_force,
}


async def _propose(asked: _Asked) -> Card:
    kind = asked.data.get("kind", "")
    if kind not in _TARGETS:
        return forms.new_rule_form(
            asked.about_turn, [kind for kind, fits in _TARGETS.items() if any(map(fits, asked.every_rule))]
        )
    if "rule" not in asked.data:
        return forms.pick_rule_form(asked.about_turn, kind, asked.rules(_TARGETS[kind]))
    rule = asked.game.rulebook.find(asked.data["rule"])
    members = await asked.desk.members(asked.incoming) if read(rule.mechanics).appoints else []
    return forms.amendment_form(
        asked.about_turn, rule_view(rule), rule.mechanics, members, asked.game.scribe.id
    )


def _edit(asked: _Asked) -> Card:
    proposal = asked.game.turn.proposal
    old = proposal.before.mechanics if proposal and proposal.before else ""
    return forms.edit_form(asked.about_proposal, proposal_view(asked.game, asked.viewer), old)


def _action(asked: _Asked) -> Card:
    view = action_form(asked.game, asked.data.get("action", ""), asked.viewer, asked.desk.services.clock())
    return forms.action_form(asked.about_turn, view)


async def _invite(asked: _Asked) -> Card:
    return forms.invite_form(asked.about_turn, await asked.outsiders())


def _ruling(asked: _Asked) -> Card:
    game = asked.game
    assert game.dispute
    players = {player.id: player.name for player in game.active if law_of(game).settings.impossible_play_wins}
    return forms.ruling_form(asked.about | {"dispute": game.dispute.number}, game.dispute.text, players)


async def _officer(asked: _Asked) -> Card:
    game = asked.game
    offices = (
        ["deputy", "admin"] if game.started and not game.scribe_vacant else ["scribe", "deputy", "admin"]
    )
    return officers.officer_form(asked.about, offices, await asked.desk.members(asked.incoming))


async def _seat(asked: _Asked) -> Card:
    held = seats(asked.game)
    if not held:
        raise Refused("No seat is waiting to be bound.")
    chosen = {seat: name for seat, name in held.items() if seat == asked.data.get("seat")}
    return officers.seat_form(asked.about, chosen or held, await asked.outsiders())


def _away(asked: _Asked) -> Card:
    marks = {"active": "away", "away": "back"}
    players = [(marks[p.status], p) for p in asked.game.players.values() if p.status in marks]
    return officers.away_form(asked.about, {f"{mark} {p.id}": f"{p.name} is {mark}" for mark, p in players})


def _adjust(asked: _Asked) -> Card:
    game = asked.game
    holders = {key: player.name for key, player in game.players.items()} | (
        {"game": "The game"} if game.values else {}
    )
    names = dict.fromkeys(name for player in (*game.players, "") for name in adjustable(game, player))
    return officers.adjust_form(asked.about, holders, [*names][: forms.MOST_CHOICES])


def _correct(asked: _Asked) -> Card:
    if "rule" not in asked.data:
        return officers.choose_rule_form(
            asked.about, "Correct a rule", "correct", asked.rules(lambda rule: rule.in_force)
        )
    rule = asked.game.rulebook.find(asked.data["rule"])
    return officers.correct_form(asked.about, rule_view(rule), longest_correction(rule))


def _attach(asked: _Asked) -> Card:
    if "rule" not in asked.data:
        rules = asked.rules(lambda rule: rule.in_force and (rule.attached or not rule.mechanics))
        return officers.choose_rule_form(asked.about, "Attach mechanics", "attach", rules)
    rule = asked.game.rulebook.find(asked.data["rule"])
    return officers.attach_form(asked.about, rule_view(rule), rule.mechanics)


async def _admit(asked: _Asked) -> Card:
    return officers.admit_form(asked.about, await asked.outsiders())


def _post(asked: _Asked) -> Card:
    seats_first = sorted(asked.game.players.values(), key=lambda player: player.status != "inactive")
    return officers.post_form(asked.about, {player.id: player.name for player in seats_first})


def _outside(asked: _Asked) -> Card:
    wait = asked.game.awaited_roll
    assert wait
    return officers.outside_form(asked.about | {"code": wait.code}, str(wait.dice))


_FORMS: dict[str, tuple[type[c.Command], Callable[[_Asked], Card | Awaitable[Card]]]] = {
    "propose": (c.Propose, _propose),
    "edit": (c.Edit, _edit),
    "grace": (c.OpenVote, lambda asked: forms.grace_form(asked.about_proposal)),
    "ballot": (
        c.CastVote,
        lambda asked: forms.ballot_form(asked.about_proposal, proposal_view(asked.game, asked.viewer)),
    ),
    "action": (c.Act, _action),
    "invite": (c.Invite, _invite),
    "dispute": (c.RaiseDispute, lambda asked: forms.dispute_form(asked.about)),
    "ruling": (c.Judge, _ruling),
    "forfeit": (c.Forfeit, lambda asked: forms.forfeit_form(asked.about | {"who": asked.viewer})),
    "nick": (c.Nick, lambda asked: forms.nick_form(asked.about)),
    "dice": (c.CasualRoll, lambda asked: forms.dice_form(asked.about)),
    "officer": (c.NameOfficer, _officer),
    "seat": (c.BindSeat, _seat),
    "settings": (
        c.SetZone,
        lambda asked: officers.settings_form(asked.about, settings_view(asked.game, asked.viewer)),
    ),
    "away": (c.NameOfficer, _away),
    "adjust": (c.Adjust, _adjust),
    "correct": (c.Correct, _correct),
    "attach": (c.Attach, _attach),
    "admit": (c.Admit, _admit),
    "post": (c.RecordPost, _post),
    "outside": (c.SupplyRoll, _outside),
    "end": (c.EndGame, lambda asked: officers.end_form(asked.about)),
}
