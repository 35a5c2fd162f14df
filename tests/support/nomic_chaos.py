"""Plays a Nomic at random, legally and not, and checks after every move what must always hold."""

import random
import re
from collections import Counter
from datetime import timedelta
from functools import reduce

import msgspec

from bot.handlers.nomic.posts import posts
from engine.basics import Refusal, concrete
from engine.nomic.interpreter.language import law_of
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.model.rulebook import Change
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Reminders
from engine.nomic.play.alarms import alarms, due
from engine.nomic.play.permissions import is_about_a_proposal
from engine.nomic.play.waiting import needs
from engine.nomic.replay.evolve import evolve
from tests.support import world
from tests.support.manual import RECIPES
from tests.support.nomic import person
from tests.support.procedure import RULESETS, Floor

PEOPLE = ("Ana", "Ben", "Cy", "Dee", "Éva", "Scott", "Zoe")
_SETTINGS = (
    "win_points: 30", "win_when: exact", "score_floor: 0", "rule_cap: 25", "turn_order: joined",
    "turn_order: reverse_alphabetical", "turn_deadline: 2 days", "turn_deadline: 1 day, turn_expiry: away",
    "vote_pool: 2d6-4", "carry_votes: true", "threshold: unanimous", "count_by: heads", "quorum: half",
    "majority_of: entitled", "abstentions: forbidden", "author_vote: none", "author_vote: 'yes'",
    "ballot_changes: 2", "secret_ballots: true", "min_vote_time: 6 hours", "max_vote_time: 1 day",
    "declaration: automatic", "judge: scribe", "dice_room: Den", "dice_room: none", "points_dice: 2d6+1",
)  # fmt: skip
_TRIGGERS = (
    "{when: daily, at: '02:30', for: true, do: [{roll: 1d6, add: {points: 'dice[0] * 3'}}]}",
    "{when: player_late, time: 1 day, do: [{status: away}]}",
    "{when: player_acted, do: [{roll: 2d4, add: {votes: 'dice[0] - 2'}}]}",
    "{when: player_posted, do: [{roll: 1d4, add: {points: 'dice[0]'}}]}",
    "{when: ballot_cast, do: [{end_turn: true}]}",
    "{when: turn_started, if: 'game.turn % 2 == 0', do: [{status: away}]}",
    "{when: proposal_opened, do: [{order: back}, {after: 3 hours, repeal: this}]}",
    "{when: player_joined, do: [{order: reverse}, {roll: 1d6, add: {points: 'dice[0]'}}]}",
    "{when: took_effect, do: [{roll: 1d8, add: {points: '10 / (dice[0] % 2)'}}]}",
)
MECHANICS = (
    *(f"settings: {{{setting}}}" for setting in _SETTINGS),
    *(f"triggers: [{trigger}]" for trigger in _TRIGGERS),
    *RECIPES.values(),
    *(f"{each}\n{world.GOODS}" for each in (world.ITEMS, world.CARDS, world.AUCTION, world.SQUARES)),
    world.GUILDS.replace("guild.gold: 0", "guild.gold: 0, gold: 30"),
    world.DISCOUNT,
    "seats: {ghost: A Ghost}",
    "actions: {gift: {label: Give, target: true, approval: target, do: [{to: target, weight: {plus: 2}}]}}",
    "actions: {rest: {label: Rest, instead_of: proposal, do: [{after: 1 turn, add: {points: 30}}]}}",
    "not: [yaml",
)
_PROCEDURE_SETTINGS = (
    "proposers: anyone, open_proposals: 3 each", "proposers: anyone, open_proposals: none",
    "proposers: anyone, open_proposals: 2 in all", "proposers: current, open_proposals: 2 each",
    "turns: true, proposers: current, open_proposals: 1 in all", "turns: true", "turns: false",
    "turns: false, round_time: 1 day, open_proposals: 3 each", "resolve_order: oldest_first",
    "resolve_order: own_turn", "resolve_order: player.points", "debate_time: 1 day", "proposal_parts: 4",
    "proposal_parts: 3, numbering: proposals", "numbering: letters", "precedence: lowest_number",
    "precedence: highest_number", "newcomers: majority", "newcomers: anyone", "points_dice: none",
    "overrule: majority, overrule_time: 1 day", "overrule: unanimous, judge: elected", "declaration: admin",
    "turn_deadline: 1 day, debate_time: 2 days", "min_vote_time: 1 day, close_when_decided: true",
    "secret_ballots: true, max_vote_time: 2 days", "author_vote: none, vote_pool: 1d6, buy_votes: 3",
)  # fmt: skip
PROCEDURES = (
    *(f"settings: {{{setting}}}" for setting in _PROCEDURE_SETTINGS),
    "counters: {quota: 1}\nsettings: {proposers: anyone, open_proposals: player.quota}\n"
    "triggers: [{when: proposal_opened, add: {quota: -1}}]",
    "triggers: [{when: daily, close_votes: true}]",
    "settings: {judge: elected}\ntriggers: [{when: weekly, 'on': friday, election: Judge}]",
    "actions: {plead: {approval: vote, do: [{add: {points: 3}}]}}",
)


def _numbers_taken(event):
    if isinstance(event, e.VoteOpened):
        return [number for number in (event.number, *event.further) if number is not None]
    entered = isinstance(event, e.RuleChanged) and event.entered
    return (
        [event.rule.number] if entered and event.rule.number != (event.before and event.before.number) else []
    )


class Chaos(Floor):
    """Given a `ruleset`, it starts from that, and keeps changing its procedure with votes open."""

    def __init__(self, seed, *, room=False, draws=1.0, ruleset="", mechanics=MECHANICS):
        self.random, self.draws, self.restless = random.Random(seed), draws, bool(ruleset)
        self.mechanics = mechanics
        self.events, self.numbers, self.made = [], set(), Counter()
        self.stored = msgspec.json.encode(Game())
        players = PEOPLE[: self.random.randint(2, 4)]
        super().__init__(*players, start=False, seed=seed, room=room, ruleset=ruleset or RULESETS[0])

    def attempt(self, who, command):
        before = self.game
        outcome = super().attempt(who, command)
        assert msgspec.json.encode(before) == self.stored, "deciding changed the game in place"
        if isinstance(outcome, Refusal):
            assert outcome.reason
            return outcome
        self.made[type(command)] += 1
        self.events += outcome
        self._check(outcome)
        if outcome and self.random.random() < self.draws:
            for post in posts(before, outcome, self.game):
                assert post.draw()
        return outcome

    def play(self, moves):
        for _ in range(moves):
            luck = self.random.random()
            if luck < 0.07:
                self._pass_time()
            elif luck < 0.25:
                self.attempt(*self.any_move())
            elif luck < (0.55 if self.game.started else 0.85):
                self._make_rare_move()
            elif luck < 0.68 and self.restless and self.game.playing:
                self._stir_the_procedure()
            else:
                self._make_progress()
        stored = msgspec.json.decode(msgspec.json.encode(self.events), type=list[concrete(e.NomicEvent)])
        assert reduce(evolve, stored, Game()) == self.game

    def _check(self, events):
        game = self.game
        self.stored = msgspec.json.encode(game)
        assert msgspec.json.decode(self.stored, type=Game) == game
        assert sorted(game.queue) == sorted(game.players)
        assert all(player.votes >= 0 and player.bought >= 0 for player in game.players.values())
        seated = [game.players[person.id] for person in game.invited if person.id in game.players]
        assert all(player.seat and player.status == "inactive" for player in seated)
        assert all(need.people for need in needs(game))
        for event in events:
            if isinstance(event, e.RulesLoaded):
                self.numbers = {rule.number for rule in event.rules}
            for number in _numbers_taken(event):
                assert number not in self.numbers
                self.numbers.add(number)
        assert {rule.number for rule in game.rulebook.rules} <= self.numbers

    def _pass_time(self, until=None):
        self.now = max(self.now, until or self.now + timedelta(hours=self.random.choice((1, 5, 30, 200))))
        if until or self.random.random() < 0.7:  # or else the bot is down, and a player gets in first
            self.do("", c.Tick(self.random.choice(("", "The room is down."))))
            assert self.game.awaited_roll or (due(self.game) or self.now + timedelta(1)) > self.now

    def _make_rare_move(self):
        """Most random moves are refused, so this looks for a legal one of a kind that is seldom made."""
        moves = [self.any_move() for _ in range(12)]
        for who, command in sorted(moves, key=lambda move: self.made[type(move[1])]):
            if not isinstance(self.attempt(who, command), Refusal):
                return

    def _stir_the_procedure(self):
        game, pick = self.game, self.random.choice
        if self.random.random() < 0.3:
            rules = [rule.number for rule in game.rulebook.rules if rule.mechanics in PROCEDURES]
            change = Change("enact", text="So.", mutable=pick((True, False)), mechanics=pick(PROCEDURES))
            change = Change("repeal", pick(rules)) if len(rules) > 3 else change
            self.attempt(game.scribe.id, c.Enter(change, "So"))
            return
        parts = [c.AddPart(self._change()) for _ in range(pick((0, 0, 0, 1, 2)))]
        steps = (c.Propose(self._change()), *parts, *[c.OpenVote()] * pick((0, 1, 1, 1)))
        self.attempt(pick([*game.players]), c.Together(steps))

    def _make_progress(self):
        """Whoever the game says it waits for can move, and their move changes something."""
        game, pick = self.game, self.random.choice
        if game.ending:
            self.do("Ana", c.NewGame(pick(RULESETS)) if self.restless else c.NewGame())
        elif not game.started:
            for name in self.random.sample(PEOPLE, 2):
                self.attempt(name, c.Join())
            if not isinstance(self.attempt(game.admin.id, c.Start()), Refusal):
                for number in self.random.sample(range(100, 109), 4):  # a head start on strange rules
                    self.attempt(game.scribe.id, c.Attach(str(number), pick(self.mechanics)))
        elif not needs(game):
            self._pass_time(min(at for at, _ in alarms(game)))
        else:
            need = pick(needs(game))
            who = pick(need.people).id
            who, command = ("", self._room_roll()) if "room" in need.what else (who, self._answer(need, who))
            overdue = any(at <= self.now for at, _ in alarms(game))
            outcome = self.attempt(who, command)
            if isinstance(outcome, Refusal) and not overdue:
                assert self.do(who, self._way_out(who, command, outcome))

    def _way_out(self, who, command, refusal):
        if isinstance(command, c.OpenVote):
            return c.Withdraw(proposal=command.proposal)
        assert isinstance(command, c.Propose), f"{command} was awaited, but refused: {refusal}"
        for rule, modifier in law_of(self.game).modifiers:
            if "propose" in modifier.actions:  # a change to the rule that prices proposals is free
                amendment = Change("amend", rule.number, "So.", mechanics="")
                free = c.Propose(amendment if rule.mutable else Change("transmute", rule.number))
                if not isinstance(self.asked(who, free), Refusal):
                    return free
                if not rule.mutable:  # at the cap, room is made first
                    return c.Propose(Change("repeal", self._mutable()))
        if self.settings.enact_immutable:
            return c.Propose(Change("enact", text="Prose is always allowed.", mutable=False))
        return c.Propose(Change("amend", self._mutable(), "So.", mechanics=""))

    def _answer(self, need, who):
        pick, named = self.random.choice, next(iter(re.findall(r"P\d+", need.what)), "")
        return {
            "confirm": c.ConfirmImpossible(self.random.random() < 0.2),
            "rule": c.Judge("It stands."),
            "come": c.SetAway(who, False),
            "propose": c.Propose(self._change()),
            "open": c.OpenVote(pick(("", "", "", "2 hours")), proposal=named),
            "declare": c.Declare(proposal=named),
            "roll": c.Roll(),
            "vote": c.AnswerInvitation(True) if "invitation" in need.what else self._ballot(need, who),
        }[need.what.split()[0]]

    def _ballot(self, need, who):
        if need.proposal and need.proposal.is_election:
            return c.CastVote("yes", choice=who, proposal=need.proposal.id)
        return c.CastVote(self.random.choice(["yes"] * 5 + ["no"]), proposal=need.what.split()[-1])

    def _room_roll(self):
        wait = self.game.awaited_roll
        faces = [self.random.randint(1, wait.dice.sides) for _ in range(wait.dice.count)] if wait else [1]
        return c.SupplyRoll(tuple(faces))

    def _number(self):
        book = self.game.rulebook
        return self.random.choice(
            [999, *(rule.number for rule in book.rules[8:]), *book.retired, *book.retired]
        )

    def _change(self):
        pick = self.random.choice
        kind = pick(("enact",) * 4 + ("amend",) * 3 + ("repeal", "reinstate", "transmute"))
        mechanics = pick(self.mechanics) if self.random.random() < 0.85 else None
        mechanics = pick((mechanics, pick(PROCEDURES))) if self.restless else mechanics
        names = pick((None, person(pick(PEOPLE))))
        return Change(kind, self._number(), "Some <b>wording</b>.", pick((True, False)), mechanics, names)

    def _act(self, player, number):
        pick, actions = self.random.choice, law_of(self.game).actions
        name = pick([*actions, "fly"])
        plain = {"player": [player], "number": [str(number)], "text": ["<i>Mine</i>"]}
        answers = {
            asked.name: pick(
                plain.get(asked.kind) or [*asked.choices, *self.game.world.of_kind.get(asked.kind, ()), "x"]
            )
            for asked in (actions[name][1].inputs if name in actions else ())
        }
        return c.Act.giving(name, answers)

    def any_move(self):
        game, pick, small = self.game, self.random.choice, self.random.randint(-1, 11)
        name, player = pick(PEOPLE), pick([*game.players, *game.players, "Nobody"])
        someone, flag, rule = person(name), pick((True, False)), str(self._number())
        rare, known = self.random.random() < 0.15, self.mechanics
        imported = tuple(
            c.ImportedPlayer(each, pick((person(each), person(each), None)), small, values={"farms": 1})
            for each in self.random.sample(PEOPLE, 4)
        )
        command = pick((
            c.NewGame(), c.Join("x"), c.Salt("pepper"), c.Reclaim(), c.Start(), c.Withdraw(), c.Declare(),
            c.Roll(), c.Posted(), c.RecordPost(player), c.Tick(), self._room_roll(), c.Accept(small > 1),
            c.EndGame() if rare and small < 2 else c.Accept(), c.Forfeit() if rare else c.Posted(),
            c.NameOfficer(pick(("admin", "scribe", "deputy")), pick((someone, someone, None))),
            c.BindSeat(pick(("dendy", "dendy", "ghost", name)), someone),
            c.ChooseReading(*pick((("count", "heads"), ("farms", "every"), ("farms", "?"), ("?", "")))),
            c.SetZone(pick(("UTC", "Pacific/Apia", "America/New_York")) if rare else game.zone),
            c.SetReminders(Reminders(pick((None, timedelta(hours=1))), small, pick((5, 24)), flag)),
            c.SetFallback(*pick((("win_points", "40"), ("turn_order", "joined"), ("threshold", "?")))),
            c.SetStandingDeclaration(flag), c.KeepSeat(player),
            c.Together((c.Propose(self._change()), c.OpenVote())),
            c.ImportGame(players=imported, keep_order=flag, current=pick(("", name)), burnt=(288 + small,)),
            c.Propose(self._change()), c.Edit(pick((None, "", "Other wording.")), pick((None, *known))),
            c.OpenVote(pick(("", "1 day", "soon"))),
            *[c.CastVote(pick(("yes", "no", "abstain")), pick((None, small)), pick((None, small)))] * 3,
            *[self._act(player, small)] * 3, c.TakeBack(), c.DestroyThing(f"#{small}", "So"),
            c.MakeThing(pick([*law_of(game).things, "ghost"]), "<b>Orb</b>", pick(("", player)), "So"),
            c.AnswerOffer(flag), *[c.Invite(someone, "Why not?")] * 3, c.AnswerInvitation(small > 1),
            c.Admit(someone, rule), *[c.SetAway(player, flag)] * 2, c.Nick(pick((name, "Max", ""))),
            c.RaiseDispute("Is that legal?"), c.Judge("No.", pick(("", player))), c.ConfirmImpossible(rare),
            c.Correct(rule, "Corrected."), c.Attach(rule, pick(("", *known))),
            c.Adjust(player * (not rare), pick(("points", "votes", "farms")), f"{small - 5:+}", "So"),
            c.AddPart(self._change()), c.DropPart(small % 3), c.PutMotion("Judge", flag), c.Overrule(),
            c.Enter(self._change(), "So") if rare else c.Overrule(), pick((c.CloseVote(), c.VoidVote("So"))),
            c.CasualRoll(pick(("2d6 #fun", "0d0")), flag),
        ))  # fmt: skip
        if self.random.random() < 0.1:
            stale = pick(({"game": "other"}, {"turn": small + 1}, {"proposal": "P1", "version": 1}))
            command = msgspec.structs.replace(command, **stale)
        elif self.restless and game.proposals and is_about_a_proposal(type(command)):
            command = msgspec.structs.replace(command, proposal=pick(["", *game.proposals]))
        likely = [game.admin.id, game.scribe.id, game.turn.player or name, name]
        likely += [game.dispute.judge.id] * 2 if game.dispute else [other.id for other in game.invited]
        who = pick(likely)
        if isinstance(command, c.Roll | c.Act):
            assert self.asked(who, command) == self.asked(who, command), "asking twice got another roll"
        return who, command
