"""A card is current, and belongs to its game."""

import os
import re

import pytest

from bot.demo.reading import words_of
from bot.handlers.nomic.keys import board_key, thread_key
from bot.handlers.nomic.playing import on_card
from bot.handlers.nomic.posts import posts
from cards.nomic import overview, proposal
from cards.nomic.board import board_card
from cards.nomic.shared import told_apart
from engine.basics import Refusal
from engine.nomic.model import commands as c
from engine.nomic.play import permissions
from engine.nomic.views.board import board_view, has_board
from engine.nomic.views.moves import moves
from engine.nomic.views.overview import turn_view
from engine.nomic.views.proposal import proposal_view
from tests.support.controls import buttons_of, inputs_of
from tests.support.nomic_chaos import Chaos
from tests.support.playing import PLAYERS, adopt, begin, open_vote, player
from tests.support.procedure import RULESETS

COMMANDS = {
    "start": c.Start, "form.propose": c.Propose, "form.invite": c.Invite, "open": c.OpenVote,
    "form.grace": c.OpenVote, "form.edit": c.Edit, "match": c.Edit, "withdraw": c.Withdraw,
    "vote": c.CastVote, "form.ballot": c.CastVote, "declare": c.Declare, "roll": c.Roll, "act": c.Act,
    "form.action": c.Act, "new": c.NewGame,
}  # fmt: skip


def seen(card):
    return words_of(card), [button["title"] for button in buttons_of(card)]


class Watched(Chaos):
    """Keeps each message as the channel has it, and each player's view as their client last fetched it."""

    def __init__(self, seed, ruleset=""):
        self.cards, self.own, self.compared = {}, {}, 0
        super().__init__(seed, draws=0, ruleset=ruleset)

    def attempt(self, who, command):
        before = self.game
        outcome = super().attempt(who, command)
        if outcome and not isinstance(outcome, Refusal):
            for post in posts(before, outcome, self.game):
                if post.key in self.cards or not (post.update_only or post.moot):
                    if (card := post.draw()) != self.cards.get(post.key):
                        self.own.pop(post.key, None)
                    self.cards[post.key] = card
            self._check_figures()
            self._check_buttons()
        return outcome

    def _live(self):
        game = self.game
        if has_board(game):
            yield board_key(game), lambda who: board_card(board_view(game, who))
        if game.turn.player:
            yield f"{game.id}/turn {game.turn.number}", lambda who: overview.turn_card(turn_view(game, who))
        for each in game.proposals.values():
            if each.own_thread and each.stage == "settled":
                continue  # it stands as it closed
            name, draw = ("ballot", proposal.ballot_card) if each.vote else ("draft", proposal.draft_card)
            name = "ballot" if each.own_thread else name
            yield f"{game.id}/{each.id} {name}", lambda who, p=each, d=draw: d(proposal_view(game, p, who))

    def _check_figures(self):
        game = self.game
        for key, draw in self._live():
            if key in self.cards:
                assert seen(self.cards[key]) == seen(draw("")), key
                if "refresh" in self.cards[key] and game.active:
                    who = self.random.choice(game.active).id
                    view = seen(draw(who))
                    assert self.own.setdefault(key, {}).setdefault(who, view) == view, (key, who)
                    self.compared += 1
        if (
            game.turn.number
            and (game.playing or game.has_turns)
            and (card := self.cards.get(thread_key(game)))
        ):
            rows = [[words_of(c) for c in row["columns"]] for row in card["body"] if "columns" in row][1:]
            shown = sorted(int(points.replace(",", "")) for _, points, *_ in rows)
            assert shown == sorted(player.points for player in game.players.values())

    def _check_buttons(self):
        game = self.game
        people = [*game.players, *(person.id for person in game.officers.values())]
        for key, card in self.cards.items():
            for data in (button.get("data", {}) for button in buttons_of(card)):
                if command := COMMANDS.get(data.get("verb", "").removeprefix("nomic.")):
                    sent = {name: str(value) for name, value in data.items()}
                    if command is not c.NewGame:
                        assert sent.get("turn") in (None, str(game.turn.number)), (key, sent)
                        permissions.check_card(game, on_card(c.Command(), sent))
                    if command is not c.Start or len(game.active) > 1:  # the lobby says who else it needs
                        named = sent.get("proposal", "")
                        assert any(permissions.may(game, command, who, named) for who in people), (key, sent)
                    if command is c.Act:
                        assert sent["action"] in [action.name for action in moves(game, "", c.Act).actions]


@pytest.mark.parametrize("seed", range(int(os.environ.get("PICKAXE_SEEDS", "4"))))
def test_after_any_move_every_card_is_true_and_its_buttons_are_legal(seed):
    table = Watched(seed)
    table.play(250)
    assert table.compared > 20


@pytest.mark.parametrize("seed", range(int(os.environ.get("PICKAXE_SEEDS", "3"))))
def test_so_it_is_while_the_procedure_changes(seed):
    table = Watched(seed, RULESETS[seed % 3])
    table.play(200)
    assert table.compared > 20


def votes_column(card):
    rows = [[words_of(column) for column in row["columns"]] for row in card["body"] if "columns" in row]
    return [votes for _, _, votes in rows[1:4]]


async def test_a_farm_and_bought_votes_show_at_once(team):
    await begin(team, pools=(6, 6, 6))
    await team.say("Ana", "adjust @Cy +9 a start")
    await open_vote(team, "Ana")
    ballot, turn = team.find("Ballot · P1"), team.find("Turn 1")
    updates = ballot.updates
    await team.click("Ben", "Build a farm", on=ballot)
    assert ballot.updates > updates  # or no client would fetch its own view again
    own = await team.refresh("Ben", ballot)
    assert "You have 1 vote." in own.text
    assert "Build a farm" not in [button["title"] for button in buttons_of(own.card)]
    await team.say("Cy", "vote yes buy 3")
    assert votes_column(turn.card) == ["6", "1", "9"]
    updates = turn.updates
    await team.say("Ana", "vote no")
    await team.say("Ben", "vote no")
    assert turn.updates == updates


async def test_a_repeatable_button_works_each_time_it_is_drawn(team):
    await begin(team)
    await adopt(team, "Ana", "propose Dig.", "actions: {dig: {do: [{add: {points: 1}}]}}")
    for _ in range(3):
        await team.click("Ben", "Dig")
    assert (await player(team, "Ben"))["points"] == 3


async def test_a_repeatable_action_works_again_from_a_status_card_that_is_never_redrawn(team):
    await begin(team)
    await adopt(team, "Ana", "propose Dig.", "actions: {dig: {do: [{add: {points: 1}}]}}")
    await team.say("Ben", "status")
    opener = await team.button("Ben", "Dig…", on=team.last_reply)
    for _ in range(3):
        await team.press("Ben", *opener)
        confirm = await team.button("Ben", "Dig")
        for _ in range(2):  # a double tap
            await team.press("Ben", *confirm)
    assert (await player(team, "Ben"))["points"] == 3


async def test_an_action_that_cannot_be_paid_for_says_why(team):
    await begin(team, pools=(3, 3, 3))
    turn = team.find("Turn 1")
    assert "Build a farm (rule 215): this costs 5 votes, which nobody who may use it has." in turn.text
    reason = "Build a farm (rule 215): this costs 5 votes, and you have 3."
    assert reason in (await team.refresh("Ben", turn)).text
    assert reason in await team.say("Ben", "status")
    bribe = "actions: {bribe: {during: voting, cost: {points: 9}, do: [{add: {votes: 1}}]}}"
    await team.say("Ana", f"attach 203 {bribe}")
    await open_vote(team, "Ana")
    ballot = (await team.refresh("Ben", team.find("Ballot · P1"))).text
    assert "Bribe (rule 203): this costs 9 points" in ballot
    assert "Build a farm" not in ballot


async def test_a_typed_action_that_fails_is_answered(team):
    await begin(team)
    await adopt(team, "Ana", "propose Dig.", "actions: {dig: {do: [{add: {points: 1 / player.points}}]}}")
    for name in ("Ben", "Cy"):
        assert f"“Dig” failed for {name}" in await team.say(name, "dig")


async def test_a_finished_game_keeps_its_own_cards(team):
    await begin(team)
    await adopt(team, "Ana", "propose Hats are compulsory.")
    await team.say("Ana", "roll")
    await open_vote(team, "Ben", "repeal 216")
    for name in PLAYERS:
        await team.say(name, "vote yes")
    await team.say("Ana", "adjust @Cy =123 a test")
    assert not buttons_of(team.find("P2 was adopted, but the game ended first.").card)
    turn, update, ending = team.find("Turn 2"), team.find("Rule 217 is enacted"), team.find("🏆")
    await team.say("Ana", "new game")
    assert [button["title"] for button in buttons_of(ending.card)] == ["Record"]
    assert "123 points" in (await team.click("Ben", "Roster", on=turn)).text
    assert "Hats are compulsory." in (await team.click("Ben", "Rule history", on=update)).text
    assert "Hats are compulsory." in (await team.click("Ben", "Rulebook")).text
    assert "Cy wins!" in (await team.click("Ben", "Log", on=turn)).text
    assert "Cy wins!" in (await team.click("Ben", "Filter")).text
    assert "A newer game has begun." in (await team.click("Ben", "More…", on=turn)).text
    link = buttons_of((await team.click("Ben", "Record", on=ending)).card)[0]["url"]
    assert link.endswith("?nomic=1")


async def test_a_full_rulebook_is_announced_before_any_form_is_filled_in(team):
    await begin(team)
    await adopt(team, "Ana", "amend 208 At most 17.", "settings: {rule_cap: 17}")
    await team.say("Ana", "roll")
    assert "say “template rule-cap”" in await team.say("Ben", "template gamble")
    assert "say “template rule-cap”" in await team.say("Ben", "propose Hats.")
    assert "A new rule can only be immutable." in (await team.click("Ben", "Propose")).text
    await team.click("Ben", "Make room for more rules")
    assert "Amend rule 208a" in (await team.click("Ben", "Preview")).text


async def test_what_a_phone_needs_comes_first_or_stands_beside_its_buttons(team):
    await begin(team)
    body = (await team.click("Ana", "Propose")).card["body"]
    above = body[: next(n for n, part in enumerate(body) if part["type"].startswith("Input"))]
    assert {"Amend a rule", "Repeal a rule"} <= {button["title"] for button in buttons_of({"body": above})}
    await team.say("Ana", "template pay")
    assert inputs_of(team.last_reply.card)["blank_when"]["style"] == "expanded"
    await open_vote(team, "Ana", "repeal 214")
    body = team.find("Ballot · P1").card["body"]
    beside = body[next(n for n, part in enumerate(body) if part["type"] == "ActionSet") - 1]
    assert re.fullmatch(r"Yes on P1 means: Repeal rule 214\.", words_of(beside))


def test_long_choices_are_told_apart():
    roads = ["Take the long and winding road north", "Take the long and winding road south", "Stay"]
    assert told_apart(roads) == ["…north", "…south", "Stay"]
