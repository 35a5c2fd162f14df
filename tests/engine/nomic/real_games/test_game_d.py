"""The rules that wumpusland/nomic adopted, paraphrased, in their order. The players and moves are made up.

The comments give the group's numbers. The bot's run ahead of them, since each part of 301 takes one.
"""

import math

from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from tests.engine.nomic.real_games.group import Group
from tests.support.nomic import person
from tests.support.procedure import new_rule

PLAYERS = ("Ana", "Ben", "Cy", "Dee", "Eve", "Fay")
AXES = ("north", "east", "up", "future", "wump")

# The bot needs leave for a proposal in parts, and keeps the cap of 25 that the group overlooked until 304.
ROOM = "settings: {proposal_parts: 20, rule_cap: 33}\noverrides: [209]"
SLOW = """
triggers:
  - when: player_late
    time: 48 hours
    if: player == current && !proposal.made
    add: {points: -5}
    end_turn: true
"""
QUORUM = """
settings: {quorum: at least 2/3, max_vote_time: 36 hours, majority_of: cast}
overrides: [203]
triggers:
  - when: proposal_resolved
    if: 3 * count(players.filter(p, p.ballot != '')) >= 2 * count(players)
    do: {for: "player.ballot == ''", add: {points: -2}}
    else: {add: {points: 10}, end_turn: true}  # gives back what 206 takes
"""
NO_CAP = """
settings: {rule_cap: none}
overrides: [209, %(room)d]
triggers: [{when: rule_repealed, if: rule.number == %(freeing)d, repeal: this}]
"""
BOARD = """
things: {space: {start: [Start, Finish]}}
links: {place: space}
triggers:
  - when: value_changed
    value: place
    if: player.place == spaces.finish
    announce: "{player.name} has reached {player.place.name}."
    end_game: true
"""
PIECES = """
things: {piece: {}}
actions:
  enter:
    label: Show a game piece
    if: count(player.pieces) == 0
    inputs: {likeness: text}
    approval: vote
    do:
      - create: {piece: {name: "{likeness}", owner: player}}
      - set: {place: spaces.start}
"""
POSITIONS = """
things: {space: {start: {Shop: {north: 2, east: 10}}}}
counters:
  {north: 0, east: 0, up: 0, future: 0, wump: 0,
   space.north: 0, space.east: 0, space.up: 0, space.future: 0, space.wump: 0}
triggers:
  - {when: took_effect, set: {spaces.finish.north: 3, spaces.finish.east: 12}}
  - {when: value_changed, value: wump, set: {wump: (player.wump % 3 + 3) % 3}}
  - when: value_changed
    value: place
    if: player.place != none
    set:
      north: player.place.north
      east: player.place.east
      up: player.place.up
      future: player.place.future
      wump: player.place.wump
"""
# The fare is d × ln(p) / Γ(1 + d / (d + p)), for a distance d and p points in play. Numbers are whole, so
# this works in millionths, with a series for the logarithm and a polynomial for the gamma function. A formula
# takes no arguments, so the course is set first and then travelled.
TRAVEL = """
counters: {to_north: 0, to_east: 0, to_up: 0, to_future: 0, to_wump: 0}
formulas:
  game.wealth: max(2, sum(players.map(p, p.points)))
  game.doublings: log(game.wealth, 2)
  game.rest: 1000000 * (game.wealth - pow(2, game.doublings)) / (game.wealth + pow(2, game.doublings))
  game.rest_squared: game.rest * game.rest / 1000000
  game.logarithm: >-
    693147 * game.doublings + game.rest * (2000000 + game.rest_squared
    * (666667 + game.rest_squared * 430000 / 1000000) / 1000000) / 1000000
  distance: >-
    sqrt(100000000 * (pow(player.to_north - player.north, 2) + pow(player.to_east - player.east, 2)
    + pow(player.to_up - player.up, 2) + pow(player.to_future - player.future, 2)
    + ((player.to_wump - player.wump) % 3 == 0 ? 0 : 1))) * 100
  share: 1000 * player.distance / (player.distance / 1000 + 1000 * game.wealth)
  gamma_tail: -699859 + player.share * (424555 - player.share * 101068 / 1000000) / 1000000
  gamma: >-
    1000000 + player.share * (-574865 + player.share
    * (951236 + player.share * player.gamma_tail / 1000000) / 1000000) / 1000000
  fare: round(player.distance / 100 * game.logarithm / (player.gamma * 10000))
actions:
  plot:
    label: Set a course
    inputs:
      n: {number: {min: -99, max: 99}}
      e: {number: {min: -99, max: 99}}
      u: {number: {min: -99, max: 99}}
      f: {number: {min: -99, max: 99}}
      w: {number: {min: -99, max: 99}}
    do: {set: {to_north: n, to_east: e, to_up: u, to_future: f, to_wump: w}}
  travel:
    if: count(player.pieces) > 0
    cost: {points: player.fare}
    do:
      - set:
          {place: none, north: player.to_north, east: player.to_east, up: player.to_up,
           future: player.to_future, wump: player.to_wump}
      - for: >-
          space.north == player.north && space.east == player.east && space.up == player.up
          && space.future == player.future && (space.wump - player.wump) % 3 == 0
        among: spaces
        set: {place: space}
"""
# A design is closed before its vote, so that nobody can change it under the voters.
ROADS = """
things: {design: {}, road: {}}
counters: {steps: 0}
labels: {design.stage: [open, closed]}
links: {game.board: design, road.here: space, road.there: space}
actions:
  sketch: {inputs: {title: text}, do: {create: {design: {name: "{title}", owner: player}}}}
  mark:
    inputs: {title: text, n: {number: {min: -99, max: 99}}, e: {number: {min: -99, max: 99}}}
    if: "!spaces.exists(s, s.north == n && s.east == e)"
    do: {create: {space: {name: "{title}", north: n, east: e}}}
  pave:
    inputs:
      plan: {design: plan.owner == player && plan.stage == 'open'}
      here: space
      there: {space: there != here}
    do: {create: {road: {name: "{here.name} to {there.name}", owner: plan, here: here, there: there}}}
  complete: {inputs: {plan: {design: plan.owner == player}}, do: {set: {plan.stage: closed}}}
  submit: {inputs: {plan: {design: plan.stage == 'closed'}}, approval: vote, do: {set: {game.board: plan}}}
  stride:
    who: current
    limit: 1 per turn
    if: player.place != none && game.board != none
    roll: 1d6
    do: {set: {steps: roll.total}}
  step:
    inputs: {onto: {space: "game.board.roads.exists(r, r.here == player.place && r.there == onto)"}}
    if: game.board != none
    cost: {steps: 1}
    do: {set: {place: onto}}
triggers: [{when: turn_ended, reset: steps}]
"""
GATE = """
things:
  ware: {start: [Hat, Cloak, Boots, Pie, Plum]}
  item: {}
  creature: {start: [Wumpus]}
links: {leave: creature}
formulas:
  dressed: "['Hat', 'Cloak', 'Boots'].all(g, player.items.exists(i, i.name == g))"
  fed: player.items.exists(i, i.name in ['Pie', 'Plum'])
  welcome: player.dressed && player.fed && player.leave == creatures.wumpus
actions:
  shop:
    if: player.place == spaces.shop
    inputs: {pick: ware}
    cost: {points: 1}
    do: {create: {item: {name: "{pick.name}", owner: player}}}
  beg: {limit: 1 per turn, roll: 1d6, do: {if: roll.total > 3, set: {leave: creatures.wumpus}}}
modifies:
  - action: step
    if: onto == spaces.finish && !player.welcome
    forbid: The Ball needs three garments, a food and the Wumpus's leave
  - action: travel
    if: >-
      player.to_north == spaces.finish.north && player.to_east == spaces.finish.east && player.to_up == 0
      && player.to_future == 0 && player.to_wump % 3 == 0 && !player.welcome
    forbid: The Ball needs three garments, a food and the Wumpus's leave
triggers: [{when: took_effect, set: {spaces.finish.name: The Ball}}]
"""


class GameD(Group):
    def adopt(self, *changes, against=()):
        """Plays a turn, and gives the proposal's number."""
        name = self.put(self.current, *changes)
        assert self.settle(name, against) == "adopted"
        self.roll(6)
        return self.recorded(name).number

    def defeat(self):
        assert self.settle(self.put(self.current, Change("repeal", 210)), against=self.order) == "rejected"
        self.roll(6)

    def turn_to(self, who):
        while self.current != who:
            self.adopt(new_rule(text="A rule of no consequence."))

    def is_full(self):
        return "mutable rules" in str(self.asked(self.current, c.Propose(new_rule())))

    def position(self, who):
        return tuple(self.value(who, axis) for axis in AXES)

    def plot(self, who, *course):
        self.act(who, "plot", **dict(zip("neufw", course, strict=True)))

    def travel(self, who, *course):
        """Gives the fare, having checked it against real arithmetic."""
        *straight, around = (there - here for here, there in zip(self.position(who), course, strict=True))
        d, p = math.hypot(*straight, around % 3 != 0), sum(self.scores.values())
        fare = round(d * math.log(p) / math.gamma(1 + d / (d + p)))
        self.plot(who, *course)
        with self.changing("points", **{who: -fare}):
            self.act(who, "travel")
        return fare


def test_game_d():
    table = GameD(*PLAYERS, ruleset="suber")
    room = table.adopt(new_rule(ROOM))

    # 301
    transmutations = (Change("transmute", number) for number in range(102, 117))
    freeing = table.adopt(new_rule(text="Every rule but 101 is mutable."), *transmutations)
    assert [rule.number for rule in table.game.rulebook.rules if not rule.mutable] == [101]
    assert table.game.rulebook.count(mutable=True) == 30

    # 302
    table.adopt(new_rule(SLOW))
    with table.changing("points"):
        table.wait(hours=47)
    with table.changing("points", Dee=-5):
        table.wait(hours=1)
    assert table.current == "Eve"

    # 303. Three votes of six end the turn unscored, and four carry 304.
    table.adopt(new_rule(QUORUM))
    lifting = new_rule(NO_CAP % {"room": room, "freeing": freeing})
    with table.changing("points"):
        table.cast(name := table.put("Fay", lifting), "yes", "Ana", "Ben", "Cy")
        table.wait(hours=36)
    assert (table.recorded(name).outcome, table.current) == ("rejected", "Ana")
    table.cast(name := table.put("Ana", lifting), "yes", "Ana", "Ben", "Cy", "Dee")
    table.wait(hours=35)
    with table.changing("points", Eve=-2, Fay=-2):
        table.wait(hours=1)
    table.roll(6)

    # 304. Its tie to 301 is checked at the end.
    no_cap = table.recorded(name).number
    assert table.game.rulebook.count(mutable=True) == 33 and not table.is_full()

    # 305 failed. 306
    table.defeat()
    table.adopt(table.template("gifts"))
    with table.changing("points"):
        table.act("Cy", "give", target="Fay", amount=4)
    with table.changing("points", Cy=-4, Fay=4):
        table.do("Fay", c.AnswerOffer(True))

    # 307 gives no way to move. Its finish is reached at the end.
    table.adopt(new_rule(BOARD))
    assert [table.points_at(who, "place") for who in PLAYERS] == [None] * 6

    # 308
    table.adopt(Change("repeal", 204))

    # 309. Side votes run beside the turn's own.
    table.adopt(new_rule(PIECES))
    proposal = table.put(table.current, Change("repeal", 210))
    assert table.voted_on("Dee", "enter", PLAYERS[:2], likeness="Dee on a griffin") == "adopted"
    assert table.voted_on("Eve", "enter", PLAYERS[:3], likeness="A thimble") == "rejected"
    assert [table.points_at(who, "place") for who in ("Dee", "Eve")] == ["Start", None]
    assert (table.owned("Dee", "piece"), table.undecided) == (["Dee on a griffin"], [proposal])

    # 310 failed. 311
    table.settle(proposal, against=PLAYERS)
    table.roll(6)
    table.adopt(new_rule(POSITIONS))
    assert [table.thing("Shop").values.get(axis, 0) for axis in AXES] == [2, 10, 0, 0, 0]
    assert table.position("Dee") == (0, 0, 0, 0, 0)

    # 312, against which a vote earns nothing since 308, and 313.
    with table.changing("points", **{table.current: 6}):
        table.adopt(new_rule(text="The game state changes only as rules allow."), against=["Fay"])
    table.adopt(new_rule(TRAVEL))
    assert "allowed only if" in table.cannot("Eve", "travel")
    table.plot("Dee", 2, 10, 0, 0, 0)
    assert "and you have" in table.cannot("Dee", "travel")
    table.set("Dee", points=95)
    assert table.travel("Dee", 1, 0, -1, 2, 5) > 0
    assert (table.position("Dee"), table.points_at("Dee", "place")) == ((1, 0, -1, 2, 2), None)
    assert table.travel("Dee", 2, 10, 0, 0, -3) > 0
    assert (table.position("Dee"), table.points_at("Dee", "place")) == ((2, 10, 0, 0, 0), "Shop")

    # 314
    table.adopt(table.template("newcomers", how="majority"))
    for name, against, outcome in (("Hal", PLAYERS[:3], "rejected"), ("Gus", PLAYERS[:2], "adopted")):
        table.do("Fay", c.Invite(person(name), "He has a good joke."))
        assert table.settle(table.newest, against) == outcome
    table.do("Gus", c.Accept())
    assert table.refused("Hal", c.Accept()) and len(table.order) == 7

    # 315
    table.adopt(new_rule(ROADS))
    table.act("Ben", "sketch", title="Loop")
    table.act("Ben", "mark", title="Fork", n=2, e=11), table.act("Ben", "mark", title="Bog", n=1, e=11)
    for road in ("Start Shop", "Shop Fork", "Fork Bog", "Bog Shop", "Fork Finish"):
        here, there = road.split()
        table.act("Ben", "pave", plan="Loop", here=here, there=there)
    table.act("Ben", "complete", plan="Loop")
    table.turn_to("Dee")
    assert table.voted_on("Ben", "submit", PLAYERS[:4], plan="Loop") == "rejected"
    assert table.cannot("Dee", "stride")
    assert table.voted_on("Ben", "submit", PLAYERS[:3], plan="Loop") == "adopted"
    table.dice.load(3)
    table.act("Dee", "stride")
    assert table.offered("Dee", "step") == ["Fork"]
    table.act("Dee", "step", onto="Fork")
    assert sorted(table.offered("Dee", "step")) == ["Bog", "Finish"]
    assert table.position("Dee") == (2, 11, 0, 0, 0)
    table.act("Dee", "step", onto="Bog"), table.act("Dee", "step", onto="Shop")
    assert "costs 1 step" in table.cannot("Dee", "step", onto="Fork")
    assert "only once a turn" in table.cannot("Dee", "stride")

    # 316, 317. Each of the three needs is in turn the only one unmet, and both ways in are barred.
    table.adopt(new_rule(text="Each turn is a year."))
    gate = table.adopt(new_rule(GATE))
    table.turn_to("Dee")
    table.plot("Dee", 3, 12, 0, 0, 0)

    def is_barred():
        return f"Rule {gate}" in str(table.asked("Dee", c.Act("travel")))

    def walk(*spaces):
        for space in spaces:
            table.act("Dee", "step", onto=space)

    with table.changing("points", Dee=-3):
        for ware in ("Hat", "Cloak", "Plum"):
            table.act("Dee", "shop", pick=ware)
    table.dice.load(4, 5)
    table.act("Dee", "beg"), table.act("Dee", "stride")
    walk("Fork")
    assert is_barred() and table.offered("Dee", "step") == ["Bog"]
    assert "three garments" in table.cannot("Dee", "step", onto="The Ball")
    walk("Bog", "Shop")
    table.act("Dee", "shop", pick="Boots")
    assert not is_barred()
    table.do("Ana", c.Adjust("Dee", "leave", "=none", "for the test"))
    assert is_barred()
    table.do("Ana", c.Adjust("Dee", "leave", "=Wumpus", "for the test"))
    table.do("Ana", c.Adjust(table.game.world.owned_by("Dee", "item")[2], "owner", "=Ben", "for the test"))
    assert is_barred()
    table.act("Dee", "shop", pick="Pie")

    # 304 falls with 301, and the cap is back.
    assert table.settle(table.put("Dee", Change("repeal", freeing))) == "adopted"
    assert not table.game.rulebook[no_cap].in_force and table.settings.rule_cap == 33

    # 307's finish halts play.
    walk("Fork")
    assert table.game.playing and not table.game.faults
    walk("The Ball")
    assert table.logged("Dee has reached The Ball.") and not table.game.playing
