"""Who may give each command. Every command is tried by every role, at a moment when someone may."""

import pytest

from engine.basics import Refusal
from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Reminders
from tests.support.nomic import Table, person

# No role overlaps another: the officers do not play. Turns go current, other, judge.
ADMIN, SCRIBES, DENDY, STRANGER = {"admin"}, {"scribe", "deputy"}, {"dendy"}, {"stranger"}
CURRENT, JUDGE = {"a current"}, {"c judge"}
ACTIVE = CURRENT | {"b other"} | JUDGE
PLAYERS = ACTIVE | {"away"}
OFFICERS = ADMIN | SCRIBES
EVERYONE = OFFICERS | PLAYERS | DENDY | STRANGER | {"forfeited"}


def lobby(**options):
    table = Table("admin", start=False, **options)
    table.do("admin", c.Forfeit())
    for name in sorted(PLAYERS | {"forfeited"}):
        table.do(name, c.Join())
    table.do("admin", c.NameOfficer("scribe", person("scribe")))
    table.do("admin", c.NameOfficer("deputy", person("deputy")))
    table.do("admin", c.BindSeat("dendy", person("dendy")))
    return table


def proposing():
    table = lobby()
    table.start(6, 6, 6, 6, 6)
    table.do("admin", c.SetAway("away", True))
    table.do("forfeited", c.Forfeit())
    return table


def after(moment, *moves):
    def reach():
        table = moment()
        for move in moves:
            table.do(*move)
        return table

    return reach


NEW_RULE = c.Propose(Change("enact", text="Anyone may come in."))
GIFT = "actions: {gift: {label: Give, target: true, approval: target, do: [{to: target, add: {points: 1}}]}}"


def namesake():
    table = Table("admin", "Scott Dendy", start=False)
    table.do("admin", c.NameOfficer("scribe", person("scribe")))
    table.do("admin", c.NameOfficer("deputy", person("deputy")))
    return table


debating = after(proposing, ("a current", NEW_RULE))
voting = after(debating, ("a current", c.OpenVote()))
declaring = after(voting, *((name, c.CastVote("yes")) for name in sorted(ACTIVE)))
rolling = after(declaring, ("admin", c.Declare()))
inviting = after(proposing, ("a current", c.Invite(person("stranger"), "Why not?")))
invited = after(inviting, *((name, c.AnswerInvitation(True)) for name in sorted(ACTIVE)))
disputed = after(proposing, ("b other", c.RaiseDispute("Is it?")))
stuck = after(disputed, ("c judge", c.Judge("It is stuck.", "a current")))
offered = after(proposing, ("scribe", c.Attach("100", GIFT)), ("a current", c.Act("gift", "b other")))
in_a_room = after(rolling, ("scribe", c.Attach("100", "settings: {dice_room: Den}")), ("a current", c.Roll()))
room_down = after(in_a_room, ("", c.Tick("It is down.")))
PARTS = ("scribe", c.Attach("100", "settings: {proposal_parts: 2, overrule: unanimous}"))
with_parts = after(debating, PARTS)
in_two_parts = after(with_parts, ("a current", c.AddPart(Change("repeal", 216))))
ruled = after(disputed, ("c judge", c.Judge("It is.")), PARTS)
RELIC = "things: {relic: {start: [Crown]}}\nactions: {bid: {sealed: bids, do: {announce: Bid}}}"
with_an_order = after(proposing, ("scribe", c.Attach("100", RELIC)), ("b other", c.Act("bid")))
over = after(proposing, ("admin", c.EndGame()))

WHO_MAY = [
    (c.NewGame(), over, EVERYONE),
    (c.NewGame(), proposing, set()),
    (c.Join(), lobby, OFFICERS | STRANGER),
    (c.Join(), invited, STRANGER),
    (c.Salt("pepper"), lobby, PLAYERS | {"forfeited"}),  # nobody has forfeited yet
    (c.Salt("pepper"), proposing, set()),
    (c.NameOfficer("admin", person("new")), proposing, ADMIN),
    (c.Reclaim(), proposing, EVERYONE),  # no typed command or button sends it
    (c.BindSeat("dendy", person("new")), proposing, OFFICERS),
    (c.KeepSeat("Scott Dendy"), namesake, OFFICERS),
    (c.ChooseReading("count", "heads"), lobby, ADMIN),
    (c.ChooseReading("count", "heads"), proposing, set()),
    (c.SetZone("UTC"), proposing, OFFICERS),
    (c.SetReminders(Reminders(None)), proposing, OFFICERS),
    (c.SetFallback("dice_room", "Den"), lobby, OFFICERS),
    (c.SetStandingDeclaration(True), proposing, ADMIN),
    (c.Together((c.SetZone("UTC"), c.SetStandingDeclaration(True, by=person("admin")))), proposing, ADMIN),
    (c.ImportGame(first_turn=9), lobby, OFFICERS),
    (c.ImportGame(first_turn=9), proposing, set()),
    (c.Start(), lobby, ADMIN),
    (c.EndGame(), proposing, ADMIN),
    (NEW_RULE, proposing, CURRENT),
    (c.Edit("Better."), voting, CURRENT),
    (c.AddPart(Change("repeal", 216)), debating, set()),
    (c.AddPart(Change("repeal", 216)), with_parts, CURRENT),
    (c.DropPart(1), in_two_parts, CURRENT),
    (c.PutMotion("Lunch?"), proposing, ACTIVE),
    (c.Overrule(), ruled, ACTIVE - JUDGE),
    (c.Enter(Change("repeal", 216), "We agreed."), proposing, SCRIBES),
    (c.CloseVote(), voting, SCRIBES),
    (c.VoidVote(), voting, SCRIBES),
    (c.Withdraw(), debating, CURRENT),
    (c.OpenVote(), debating, CURRENT),
    (c.CastVote("yes"), voting, ACTIVE),
    (c.Declare(), declaring, ADMIN),
    (c.Roll(), rolling, CURRENT),
    (c.Act("farm"), proposing, ACTIVE),
    (c.Act("dunk"), rolling, CURRENT),
    (c.AnswerOffer(True), offered, {"b other"}),
    (c.AnswerOffer(False), offered, CURRENT | {"b other"}),
    (c.Invite(person("new"), "Why not?"), proposing, CURRENT),
    (c.AnswerInvitation(True), inviting, ACTIVE),
    (c.Accept(), invited, STRANGER),
    (c.Accept(), offered, {"b other"}),
    (c.Admit(person("forfeited"), "217"), rolling, SCRIBES),
    (c.Forfeit(), proposing, PLAYERS),
    (c.SetAway("b other", True), proposing, ADMIN),
    (c.SetAway("away", False), proposing, ADMIN | {"away"}),
    (c.Nick("Max"), proposing, PLAYERS),
    (c.RaiseDispute("Is it?"), proposing, PLAYERS),
    (c.Judge("It is."), disputed, JUDGE),
    (c.ConfirmImpossible(True), stuck, SCRIBES),
    (c.Correct("203", "Better."), proposing, SCRIBES),
    (c.Attach("203", GIFT), proposing, SCRIBES),
    (c.Adjust("b other", "points", "+1", "Why."), proposing, SCRIBES),
    (c.MakeThing("relic", "Orb", "", "Why."), with_an_order, SCRIBES),
    (c.DestroyThing("Crown", "Why."), with_an_order, SCRIBES),
    (c.TakeBack(), with_an_order, {"b other"}),
    (c.Posted(), proposing, EVERYONE),
    (c.RecordPost("dendy"), proposing, SCRIBES),
    (c.CasualRoll("2d6"), proposing, EVERYONE),
    (c.CasualRoll("2d6", by_button=True), proposing, EVERYONE - OFFICERS - STRANGER),
    (c.SupplyRoll((3,)), in_a_room, set()),
    (c.SupplyRoll((3,)), room_down, SCRIBES),
    (c.Tick(), proposing, EVERYONE),  # only the clock sends it
]


@pytest.mark.parametrize(
    ("command", "moment", "allowed"), WHO_MAY, ids=[type(row[0]).__name__ for row in WHO_MAY]
)
def test_only_the_right_people_may_give_a_command(command, moment, allowed):
    table = moment()
    assert {role for role in EVERYONE if not isinstance(table.asked(role, command), Refusal)} == allowed


def test_every_command_is_in_the_table():
    assert {type(command) for command, _, _ in WHO_MAY} == set(c.Command.__subclasses__())


@pytest.mark.parametrize("command", [row[0] for row in WHO_MAY], ids=lambda command: type(command).__name__)
def test_a_channel_with_no_game_and_a_finished_game_take_no_move(command):
    empty = Table(start=False)
    empty.game = Game()
    for table, spared in ((empty, c.NewGame), (over(), c.NewGame | c.Reclaim | c.CasualRoll)):
        outcomes = [table.asked(role, command) for role in EVERYONE]
        moved = any(outcome and not isinstance(outcome, Refusal) for outcome in outcomes)
        assert moved == isinstance(command, spared)
