"""The first 30 changes of round 6 of Infinite-Nomic, paraphrased, in their order.

The players and moves are made up. The comments count the changes from 1.
"""

from datetime import timedelta
from functools import reduce

from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from engine.nomic.replay.evolve import evolve
from tests.engine.nomic.real_games.group import Group
from tests.support.procedure import new_rule

MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY = range(7)
DAYS = {"Ana": MONDAY, "Ben": MONDAY, "Cy": WEDNESDAY, "Dee": WEDNESDAY, "Eve": FRIDAY, "Fay": FRIDAY}

# The group's starting rules. Each of three groups has a proposing day, and votes end as the next one begins.
PROPOSING = """
settings: {proposers: anyone, open_proposals: none, proposal_parts: 5}
labels: {day: [monday, wednesday, friday]}
counters: {slips: 0}
formulas: {quota: 1}
modifies: {action: propose, cost: {of: slips, plus: 1}}
triggers:
  - {when: daily, at: "00:00", for: true, set: {slips: "game.weekday == player.day ? player.quota : 0"}}
"""
VOTING = """
settings: {min_vote_time: 3 days, max_vote_time: 3 days}
triggers:
  - {when: daily, at: "00:00", if: "game.weekday in ['monday', 'wednesday', 'friday']", close_votes: true}
"""
PRIZE = "triggers: [{when: proposal_resolved, if: proposal.adopted, add: {points: 5}}]"

COINS = "counters: {coins: 0}\ntriggers: [{when: proposal_resolved, if: proposal.adopted, add: {coins: 1}}]"
# Whatever a later rule tags as a gift shares the wait.
GIFTS = """
counters: {gave: 0}
actions:
  give: {tags: gift, target: true, amount: {max: player.coins}, do: {transfer: {coins: amount}, to: target}}
modifies: {action: gift, if: player.gave > 0, forbid: You may give once a day}
triggers:
  - when: action_taken
    if: "'gift' in action.tags"
    do: [{set: {gave: 1}}, {after: 1 day, reset: gave}]
"""
RUNS = """
counters: {run: 0}
triggers:
  - {when: proposal_resolved, if: proposal.adopted, add: {points: player.run, run: 1}, else: {reset: run}}
"""
EXTRA = """
counters: {earned: 0}
modifies: {value: quota, plus: player.earned}
triggers:
  - {when: proposal_resolved, if: proposal.adopted, add: {earned: 1}}
  - {when: daily, at: "23:59", for: game.weekday == player.day, reset: earned}
"""
ALONE = """
counters: {passed: 0}
triggers:
  - {when: proposal_resolved, if: proposal.adopted, add: {passed: 1}}
  - when: daily
    at: "00:01"
    do:
      - {for: "player.passed > 0 && players.exists_one(p, p.passed > 0)", add: {points: 3}}
      - {for: true, reset: passed}
"""
BONUS = """
actions:
  bonus:
    label: Buy a Sunday proposal
    if: game.weekday == 'sunday' && game.hour < 12
    cooldown: 6 days
    do: {add: {coins: -2, slips: 1}}
triggers: [{when: weekly, "on": sunday, at: "12:00", for: true, reset: slips}]
"""
DEBT = """
modifies:
  - {action: gift, if: player.coins < 0, forbid: You are in debt}
  - {gain: points, if: player.coins < 0, percent: 0}
"""
CONTRACTS = """
things: {contract: {}}
labels: {contract.terms: text}
links: {contract.party: player}
actions:
  sign:
    target: true
    inputs: {terms: text}
    approval: target
    do:
      create:
        contract: {name: "{player.name} and {target.name}", owner: player, party: target, terms: terms}
  sue:
    inputs: {deed: {contract: deed.owner == player || deed.party == player}}
    approval: judge
    do:
      - {to: "deed.owner == player ? deed.party : deed.owner", add: {points: -20}}
      - {add: {points: 15}, destroy: deed}
"""
FACTORIES = """
things:
  model:
    start:
      Basic: {price: 0, output: 5}
      Pointer: {price: 1, output: 10}
      Reactor: {price: 1}
      Grower: {price: 3}
  module: {}
counters: {model.price: 0, model.output: 0, weeks: 0, grown: 0}
links: {module.model: model, fitted: module}
actions:
  order:
    label: Buy a module
    inputs: {pick: {model: "!player.modules.exists(m, m.model == pick)"}}
    cost: {coins: pick.price}
    do: {create: {module: {name: "{pick.name}", owner: player, model: pick}}}
  fit:
    limit: 1 per week
    if: game.weekday in ['monday', 'tuesday']
    inputs: {pick: {module: pick.owner == player}}
    do: {set: {fitted: pick}}
  collect:
    limit: 1 per week
    if: game.weekday in ['saturday', 'sunday'] && player.fitted != none && player.fitted.owner == player
    do:
      - add: {points: player.fitted.model.output}
      - {if: player.fitted.model == models.reactor, roll: 1d3, add: {points: "roll.total == 1 ? -5 : 10"}}
      - if: player.fitted.model == models.grower
        add: {points: "min(20, 2 * (player.weeks + 1))"}
        set: {grown: 1}
triggers:
  - when: weekly
    on: monday
    at: "00:00"
    for: true
    set: {weeks: (player.weeks + 1) * player.grown}
    reset: [fitted, grown]
"""
MINT = """
things: {model: {start: {Mint: {price: 3}}}}
modifies:
  - {action: fit, if: pick.model == models.mint, cost: {of: coins, plus: 1}}
  - {action: collect, if: player.fitted.model == models.mint, instead: {add: {coins: 3}}}
"""
DRILL = """
things: {model: {start: {Drill: {price: 1}}}}
modifies:
  - {action: fit, if: pick.model == models.drill, cost: {of: points, plus: 2}}
  - {action: collect, if: player.fitted.model == models.drill, instead: {add: {coins: 2}}}
"""
JOBS = """
links: {employer: player}
actions:
  hire: {target: target.employer == none, approval: target, do: {to: target, set: {employer: player}}}
  dismiss: {target: target.employer == player, do: {to: target, set: {employer: none}}}
  resign: {if: player.employer != none, do: {set: {employer: none}}}
triggers:
  - when: action_taken
    if: action.name == 'collect'
    do:
      - add: {points: "count(players.filter(p, p.employer == actor))"}
      - {for: player.employer == actor, add: {coins: 1}}
"""
TWO_OR_ONE = EXTRA.replace("plus: player.earned", "if: player.earned > 0, plus: 1")
SATURDAY_ONLY = 'triggers: [{when: weekly, "on": sunday, at: "00:00", close_votes: true}]'
AUCTIONS = """
things: {model: {start: {Dynamo: {output: 15, rarity: unique}, Loom: {output: 12, rarity: unique}}}}
labels: {model.rarity: [common, unique]}
counters: {module.bid: 0}
links: {module.bidder: player}
modifies: {action: order, if: pick.rarity == 'unique', forbid: That one is sold only by auction}
actions:
  bid:
    inputs:
      lot: {module: lot.owner == none}
      offer: {number: {min: lot.bid + 1, max: 1000}}
    do:
      - set: {lot.bid: offer, lot.bidder: player}
      - after: 24 hours
        do: {if: lot.bid == offer, set: {lot.owner: player}, add: {coins: -offer}}
triggers:
  - when: rule_enacted
    for: "model.rarity == 'unique' && !modules.exists(m, m.model == model)"
    among: models
    create: {module: {name: "{model.name}", model: model}}
"""
HAND_OVER = """
actions:
  hand_over:
    tags: gift
    target: true
    inputs: {pick: {module: pick.owner == player}}
    do: {set: {pick.owner: target}}
"""
WEEKENDS = """
modifies: {action: hire, if: "game.weekday in ['saturday', 'sunday']", forbid: Nobody hires at the weekend}
"""
UNFITTED = "modifies: {action: hand_over, if: pick == player.fitted, forbid: That module is fitted}"
JUDGE = """
settings: {judge: elected, overrule: at least 3/5, overrule_time: 24 hours}
triggers: [{when: daily, at: "12:00", election: Judge}]
"""


class GameE(Group):
    def until(self, weekday):
        """Ten in the morning, today if that has not passed."""
        then = self.now.replace(hour=10, minute=0) + timedelta(days=(weekday - self.now.weekday()) % 7)
        self.wait(seconds=(then + timedelta(weeks=then < self.now) - self.now).total_seconds())

    def moved(self, who, *changes, against=()):
        """Proposes on the author's next day, and everyone votes."""
        self.until(DAYS[who])
        self.settle(name := self.put(who, *changes), against)
        return name

    def counted(self, *names):
        while set(names) & set(self.undecided):
            self.wait(days=1)
        return [self.recorded(name).outcome for name in names]

    def adopt(self, who, mechanics="", *further):
        change = mechanics if isinstance(mechanics, Change) else new_rule(mechanics)
        name = self.moved(who, change, *further)
        assert self.counted(name) == ["adopted"]
        return self.recorded(name).number

    def room(self, who):
        """How many proposals this player can make now. They are tried on a copy."""
        kept, made = self.game, 0
        while isinstance(events := self.asked(who, c.Propose(new_rule())), list):
            self.game, made = reduce(evolve, events, self.game), made + 1
        self.game = kept
        return made

    def fit(self, **modules):
        self.until(MONDAY if self.now.weekday() != TUESDAY else TUESDAY)
        for who, module in modules.items():
            self.act(who, "fit", pick=module)

    def collect(self, *names):
        self.until(SATURDAY)
        for who in names:
            self.act(who, "collect")

    def elect(self, judge):
        self.wait(hours=(12 - self.now.hour) % 24)
        for voter in self.order:
            self.do(voter, c.CastVote("yes", choice=judge))


def begun():
    table = GameE(*DAYS, ruleset="open")
    for number, mechanics in ((8, PRIZE), (4, PROPOSING), (6, VOTING)):
        table.all_agree(Change("amend", number, "As the round began.", mechanics=mechanics))
    for who, day in DAYS.items():
        table.set(who, points=0, day=["monday", "wednesday", "friday"][day // 2])
    table.wait(days=1)
    return table


def test_game_e():
    table = begun()
    for day, rooms in ((MONDAY, "110000"), (TUESDAY, "000000"), (WEDNESDAY, "001100"), (FRIDAY, "000011")):
        table.until(day)
        assert "".join(str(table.room(who)) for who in DAYS) == rooms

    # 1, and 2 and 3, which are prose.
    table.adopt("Ana", COINS)
    with table.changing("coins", Cy=1, Eve=1), table.changing("points", Cy=5, Eve=5):
        table.adopt("Cy"), table.adopt("Eve")

    # 4
    table.adopt("Ben", GIFTS)
    table.set("Cy", coins=3)
    with table.changing("coins", Cy=-3, Dee=3):
        table.act("Cy", "give", target="Dee", amount=2)
        table.wait(hours=23)
        assert "once a day" in table.cannot("Cy", "give", target="Dee", amount=1)
        table.wait(hours=1)
        table.act("Cy", "give", target="Dee", amount=1)

    # 5, 6. A defeat breaks the run.
    table.adopt("Fay"), table.adopt("Ana", RUNS)
    for points in (5, 6, 7):
        with table.changing("points", Dee=points):
            table.adopt("Dee")
    assert table.counted(table.moved("Dee", against=DAYS)) == ["rejected"]

    # 7, and 8, which is prose. Two adoptions earn two more.
    with table.changing("points", Dee=5):
        extra = table.adopt("Dee", EXTRA)
    table.adopt("Eve")
    table.until(FRIDAY)
    assert (table.room("Eve"), table.room("Fay")) == (2, 1)
    table.counted(table.moved("Eve"), table.moved("Eve"))
    table.until(FRIDAY)
    assert table.room("Eve") == 3

    # 9, and 10, which is prose. Both on top of 5 and the run.
    table.adopt("Fay", ALONE)
    with table.changing("points", Ana=5, Ben=5):
        table.counted(table.moved("Ana"), table.moved("Ben"))
    with table.changing("points", Cy=5 + 3):
        table.adopt("Cy", BONUS)

    # 11. Fay is left in debt.
    assert "allowed only if" in table.cannot("Fay", "bonus")
    table.until(SUNDAY)
    table.set("Fay", coins=0)
    with table.changing("coins", Fay=-2, Dee=-2):
        table.act("Fay", "bonus"), table.act("Dee", "bonus")
    assert [table.room(who) for who in ("Fay", "Dee", "Eve")] == [1, 1, 0]
    table.settle(name := table.put("Dee", new_rule(DEBT)))
    table.wait(hours=2)
    assert table.room("Fay") == 0
    table.wait(hours=11)
    assert table.undecided == [name]
    table.wait(hours=1)
    assert table.recorded(name).outcome == "adopted"

    # 12. But for her debt, the adoption of 13 would win Fay the game.
    table.wait(hours=1)
    table.set("Fay", points=99)
    with table.changing("points"), table.changing("coins", Fay=1):
        table.adopt("Fay", Change("repeal", 8))
    assert table.game.playing and "in debt" in table.cannot("Fay", "give", target="Ana", amount=1)
    table.set("Fay", points=10)

    # 14
    with table.changing("points", Ben=1 + 3):
        table.adopt("Ben", CONTRACTS)
    table.agreed("Cy", "sign", "Eve", target="Eve", terms="Eve votes for Cy's next proposal.")
    assert table.thing("Cy and Eve").values["terms"] == "Eve votes for Cy's next proposal."
    assert table.cannot("Dee", "sue", deed="Cy and Eve")
    with table.changing("points", Eve=-20, Cy=15):
        table.agreed("Cy", "sue", "Ana", deed="Cy and Eve")
    assert table.cannot("Cy", "sue", deed="Cy and Eve")
    for plaintiff, changes in (("Fay", {"Dee": -20}), ("Dee", {"Fay": -20, "Dee": 15})):  # Fay is in debt
        table.agreed("Dee", "sign", "Fay", target="Fay", terms="Neither proposes.")
        with table.changing("points", **changes):
            table.agreed(plaintiff, "sue", "Ana", deed="Dee and Fay")

    # 15
    table.adopt("Cy", FACTORIES)
    for who in DAYS:
        table.set(who, coins=10, points=0)
    modules = {"Ana": "Basic", "Ben": "Pointer", "Cy": "Reactor", "Dee": "Reactor", "Eve": "Grower"}
    with table.changing("coins", Ben=-1, Cy=-1, Dee=-1, Eve=-3):
        for who, module in modules.items():
            table.act(who, "order", pick=module)
    table.fit(**modules)
    assert "once a week" in table.cannot("Ana", "fit", pick="Basic") and table.cannot("Ana", "collect")
    table.dice.load(1, 2)
    with table.changing("points", Ana=5, Ben=10, Cy=-5, Dee=10, Eve=2):
        table.collect(*modules)
    assert "once a week" in table.cannot("Ben", "collect")
    for points in (4, 6, 8, 10, 12, 14, 16, 18, 20, 20):
        table.set("Eve", points=0)
        table.fit(Eve="Grower"), table.collect("Eve")
        assert table["Eve"].points == points
    table.wait(weeks=1)
    with table.changing("points", Eve=2):
        table.fit(Eve="Grower"), table.collect("Eve")

    # 16, which is prose, 17 and 18. Neither touches the rule of 15.
    table.adopt("Ana"), table.adopt("Dee", MINT), table.adopt("Fay", DRILL)
    with table.changing("coins", Ana=-3, Ben=-1):
        table.act("Ana", "order", pick="Mint"), table.act("Ben", "order", pick="Drill")
    with table.changing("coins", Ana=-1), table.changing("points", Ben=-2):
        table.fit(Ana="Mint", Ben="Drill")
    with table.changing("coins", Ana=3, Ben=2), table.changing("points"):
        table.collect("Ana", "Ben")

    # 19. Nothing yet forbids hiring on a Saturday.
    table.adopt("Ben", JOBS)
    table.until(SATURDAY)
    for worker in ("Cy", "Dee", "Eve"):
        table.agreed("Ana", "hire", worker, target=worker)
    assert table.offered("Ben", "hire") == ["Ana", "Fay"]
    table.act("Eve", "resign")
    table.fit(Ana="Mint")
    with table.changing("points", Ana=2), table.changing("coins", Ana=3, Cy=1, Dee=1):
        table.collect("Ana")

    # 20, and 21, which is prose. Two adoptions now earn only one more, and a day with none earns none.
    table.adopt("Cy", TWO_OR_ONE, Change("repeal", extra))
    assert not table.game.rulebook[extra].in_force
    table.counted(table.moved("Cy"), table.moved("Cy"))
    table.until(WEDNESDAY)
    assert (table.room("Cy"), table.room("Dee")) == (2, 1)
    table.wait(weeks=1)
    assert table.room("Cy") == 1

    # 22. The later proposal prevails, though its vote opened and was won first.
    table.adopt("Eve", "settings: {resolve_order: oldest_first}")
    table.until(MONDAY)
    first, second = (
        table.draft(who, new_rule(f"settings: {{win_points: {n}}}"))
        for who, n in (("Ben", 500), ("Ana", 600))
    )
    for who, name in (("Ana", second), ("Ben", first)):
        table.do(who, c.OpenVote(proposal=name))
        table.settle(name)
    assert (table.counted(first, second), table.settings.win_points) == (["adopted"] * 2, 600)
    # A change to the timetable runs its full three days, and what was proposed after it now waits.
    first, second = table.moved("Cy", Change("amend", 6, "Reworded.")), table.moved("Dee")
    table.until(FRIDAY)
    assert table.undecided == [first, second]
    assert table.counted(first, second) == ["adopted"] * 2

    # 23. Its own vote still runs through Sunday, and that of 24 does not.
    name = table.moved("Fay", new_rule(SATURDAY_ONLY))
    table.until(SUNDAY)
    assert table.undecided == [name]
    name = table.moved("Eve", new_rule(AUCTIONS))
    table.wait(hours=37)
    assert table.undecided == [name]
    table.wait(hours=1)
    assert table.recorded(name).outcome == "adopted"

    # 24. Each lot has its own clock, which a higher bid starts again.
    assert "only by auction" in table.cannot("Ana", "order", pick="Dynamo")
    table.act("Ana", "bid", lot="Dynamo", offer=2), table.act("Cy", "bid", lot="Loom", offer=1)
    table.wait(hours=23)
    assert "from 3" in table.cannot("Ben", "bid", lot="Dynamo", offer=2)
    table.act("Ben", "bid", lot="Dynamo", offer=4)
    with table.changing("coins", Cy=-1):
        table.wait(hours=23)
    with table.changing("coins", Ben=-4):
        table.wait(hours=1)
    assert (table.owned("Ben", "module")[-1], table.owned("Cy", "module")[-1]) == ("Dynamo", "Loom")
    assert table.cannot("Ana", "bid", lot="Dynamo", offer=9)
    with table.changing("points", Ben=15):
        table.fit(Ben="Dynamo"), table.collect("Ben")

    # 25. A fitted module can go. The wait of 4 and the debt of 12 bind this gift too.
    table.adopt("Dee", HAND_OVER)
    table.fit(Ben="Pointer")
    table.act("Ben", "hand_over", target="Fay", pick="Pointer")
    assert table.owned("Fay", "module") == ["Pointer"]
    assert "once a day" in table.cannot("Ben", "give", target="Fay", amount=1)
    table.set("Fay", coins=-1)
    assert "in debt" in table.cannot("Fay", "hand_over", target="Ben", pick="Pointer")

    # 26
    table.adopt("Ana", WEEKENDS)
    table.until(FRIDAY)
    table.act("Ben", "hire", target="Eve")
    table.until(SATURDAY)
    assert "at the weekend" in table.cannot("Ben", "hire", target="Fay")
    assert "at the weekend" in table.refused("Eve", c.AnswerOffer(True))
    table.until(MONDAY)
    table.do("Eve", c.AnswerOffer(True))
    assert table.points_at("Eve", "employer") == "Ben"

    # 27, which is prose, and 28.
    table.adopt("Ben"), table.adopt("Cy", UNFITTED)
    table.fit(Ana="Mint")
    assert "is fitted" in table.cannot("Ana", "hand_over", target="Fay", pick="Mint")
    table.act("Ana", "hand_over", target="Fay", pick="Basic")
    assert table.owned("Ana", "module") == ["Mint"]

    # 29. Two of five cannot overrule, and three can. The Judge also hears the suits of 14.
    table.adopt("Dee", Change("amend", 11, "A Judge is elected daily.", mechanics=JUDGE))
    table.elect("Cy")
    table.do("Ben", c.RaiseDispute("Is it so?")), table.do("Cy", c.Judge("It is."))
    table.do("Ben", c.Overrule())
    assert table.settle(table.newest, against=["Ana", "Dee", "Eve"]) == "rejected"
    table.wait(hours=1), table.elect("Dee")
    table.agreed("Ana", "sign", "Ben", target="Ben", terms="Ben hires nobody.")
    with table.changing("points", Ana=-20, Ben=15):
        table.agreed("Ben", "sue", "Dee", deed="Ana and Ben")
    table.do("Ben", c.RaiseDispute("Is it still so?")), table.do("Dee", c.Judge("It is."))
    table.wait(hours=23)
    table.do("Ben", c.Overrule())
    assert table.settle(table.newest, against=["Ana", "Eve"]) == "adopted"
    table.do(table.game.dispute.judge.id, c.Judge("It is not."))
    table.wait(hours=24)
    assert "too late" in table.refused("Ben", c.Overrule())

    # 30 is prose.
    table.adopt("Eve")
    assert table.game.playing and not table.game.faults
