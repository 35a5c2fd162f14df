"""A Nomic on the engine in which several proposals can be open, so that each is called by its name."""

from engine.basics import Refusal
from engine.nomic.authoring.drafting import draft
from engine.nomic.authoring.templates import template
from engine.nomic.interpreter.language import law_of
from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from engine.nomic.model.tally import awaited
from engine.nomic.play.alarms import alarms
from engine.nomic.play.waiting import needs
from tests.support.nomic import Table

RULESETS = ("classic", "suber", "open")


def new_rule(mechanics="", text="A new rule."):
    return Change("enact", text=text, mechanics=mechanics)


class Floor(Table):
    @property
    def settings(self):
        return law_of(self.game).settings

    @property
    def scores(self):
        return {player.id: player.points for player in self.game.active}

    @property
    def undecided(self):
        return [proposal.id for proposal in self.game.undecided]

    @property
    def newest(self):
        return f"P{self.game.drafts}"

    def recorded(self, name):
        return next(each for each in self.record.game().proposals() if each.id == name)

    def draft(self, who, change=None, *further):
        self.do(who, c.Propose(change or new_rule()))
        for part in further:
            self.do(who, c.AddPart(part, proposal=self.newest))
        return self.newest

    def put(self, who, change=None, *further):
        """Drafts a proposal and opens its vote."""
        name = self.draft(who, change, *further)
        self.do(who, c.OpenVote(proposal=name))
        return name

    def cast(self, name, side, *voters):
        """Those named, or all who are awaited."""
        for voter in voters or awaited(self.game, self.game.proposals[name]):
            self.do(voter, c.CastVote(side, proposal=name))

    def settle(self, name, against=()):
        """Everyone else who is awaited votes yes. Gives the outcome."""
        while name in self.undecided and (voters := awaited(self.game, self.game.proposals[name])):
            self.cast(name, "no" if voters[0] in against else "yes", voters[0])
        if name in self.undecided and self.game.proposals[name].stage == "adopted":
            self.do(self.admin, c.Declare(proposal=name))
        return self.recorded(name).outcome

    def enter(self, change):
        self.do(self.game.scribe.id, c.Enter(change, "It was agreed at lunch."))
        return max(self.game.rulebook.rules, key=lambda rule: rule.modified).number

    def impose(self, settings):
        """Enters a rule that prevails on these settings."""
        return self.enter(Change("enact", text="So.", mutable=False, mechanics=f"settings: {{{settings}}}"))

    def template(self, name, **answers):
        return draft(self.game, template(name), answers).change

    def all_agree(self, change):
        """Everyone does all that they can for this change, with no help from the Scribe."""
        ours = ""
        for _ in range(400):
            if not self.game.playing:
                return
            if ours and ours not in self.undecided:
                if (settled := self.recorded(ours)).outcome == "adopted" and not settled.ending:
                    return
                ours = ""
                self.wait(hours=1)  # its vote may have opened just as a rule closed all votes
            if not ours and any(self._made(who, c.Propose(change)) for who in self.order):
                ours = self.newest
            elif not any(self._made(*move) for move in self._helpful_moves(ours)):
                times = [at for at, _ in alarms(self.game)]
                assert times, f"nobody can move, and {change} is not adopted"
                self.now = max(self.now, min(times))
                self.do("", c.Tick())
        raise AssertionError(f"players who all agree cannot adopt {change}")

    def _made(self, who, command):
        return not isinstance(self.attempt(who, command), Refusal)

    def _helpful_moves(self, ours):
        game = self.game
        if game.dispute:
            yield game.dispute.judge.id, c.Judge("It stands.")
            yield game.scribe.id, c.ConfirmImpossible(False)
        yield from ((key, c.SetAway(key, False)) for key, p in game.players.items() if p.status == "away")
        for each in game.undecided:
            if each.id != ours and not (each.id == game.turn.proposal and ours):
                yield each.author, c.Withdraw(proposal=each.id)
            elif not each.opens:
                yield each.author, c.OpenVote(proposal=each.id)
            side = "yes" if each.id == ours else "abstain" if each.is_election else "no"
            yield from ((voter, c.CastVote(side, proposal=each.id)) for voter in awaited(game, each))
            yield game.admin.id, c.Declare(proposal=each.id)
        for need in needs(game):
            who = need.people[0].id
            if need.stage.what == "proposal":  # a turn must be played out, though ours is someone else's
                yield who, c.Together((c.Propose(Change("amend", self._mutable(), "So.")), c.OpenVote()))
            yield who, c.AnswerInvitation(False) if need.stage.what == "invitation" else c.Roll()

    def _mutable(self):
        return next(rule.number for rule in self.game.rulebook.rules if rule.mutable)
