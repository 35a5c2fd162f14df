"""The rules that dmouscher/nomic adopted in its second game, paraphrased, in their order.

Its players and moves here are made up, and so are the details that the paraphrase leaves out.
"""

from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from tests.engine.nomic.real_games.group import Renumbered
from tests.support.procedure import new_rule

PLACES = """
things:
  place: {start: {Town: {}, Forest: {}, Mine: {}, Farm: {}, Lake: {}, Volcano: {closed: 1}}}
counters: {place.closed: 0}
links: {place: place}
actions:
  move:
    who: current
    limit: 1 per turn
    inputs: {goal: {place: goal.closed == 0 && goal != player.place}}
    do: {set: {place: goal}}
triggers:
  - {when: took_effect, for: true, set: {place: places.town}}
  - {when: player_joined, set: {place: places.town}}
"""
GATHERING = """
counters: {wood: 0, ore: 0, corn: 0, fish: 0}
formulas:
  rivals: count(players.filter(p, p.place == player.place)) - 1
  harvest_percent: 100
  bonus_dice: 0
triggers:
  - when: turn_ended
    if: player.place != places.town && player.harvest_percent > 0
    roll: 2d6
    let: {usual: "max(2, roll.total - player.rivals)"}
    do:
      - roll: {count: player.bonus_dice, sides: 3}
        let: {got: (usual + roll.total) * player.harvest_percent / 100}
      - {if: player.place == places.forest, add: {wood: got}}
      - {if: player.place == places.mine, add: {ore: got}}
      - {if: player.place == places.farm, add: {corn: got}}
      - {if: player.place == places.lake, add: {fish: got}}
"""
GOOD = "{counter: [wood, ore, corn, fish]}"
BARTER = f"""
counters: {{moved: -3}}
quiet: [moved]
actions:
  barter:
    target: target.place == player.place
    inputs:
      mine: {GOOD}
      given: {{number: {{max: "player[mine]"}}}}
      theirs: {GOOD}
      taken: {{number: {{max: "target[theirs]"}}}}
    approval: target
    do: [{{transfer: {{mine: given}}, to: target}}, {{transfer: {{theirs: taken}}, from: target}}]
modifies: {{action: move, if: game.turn - player.moved < 3 * count(players), forbid: You moved too lately}}
triggers: [{{when: action_taken, if: action.name == 'move', set: {{moved: game.turn}}}}]
"""
ITEMS = {
    "Axe": ("smith", "ore: 2"),
    "Pick": ("smith", "ore: 12"),
    "Net": ("weaver", "corn: 6"),
    "Boots": ("weaver", "corn: 20"),
    "Cart": ("joiner", "wood: 15"),
    "Sling": ("joiner", "wood: 25"),
    "Stew": ("cook", "fish: 4"),
    "Feast": ("cook", "fish: 19, corn: 20"),
    "Charm": ("cook", "fish: 30"),
}
CRAFTS = """
things: {item: {}}
labels: {trade: [idler, smith, weaver, joiner, cook]}
counters: {boost: 0}
modifies: {value: bonus_dice, plus: player.boost}
triggers: [{when: turn_ended, set: {boost: 0}}]
actions:
  train: {limit: 1 per game, choice: [smith, weaver, joiner, cook], do: {set: {trade: choice}}}
  hand_over: {target: true, inputs: {gift: {item: gift.owner == player}}, do: {set: {gift.owner: target}}}
  wield:
    inputs: {tool: {item: "tool.owner == player && tool.name in ['Axe', 'Pick', 'Net', 'Stew', 'Feast']"}}
    do: {add: {boost: "tool.name in ['Pick', 'Feast'] ? 3 : 1"}, destroy: tool}
  ride:
    inputs:
      tool: {item: "tool.owner == player && tool.name in ['Boots', 'Cart']"}
      goal: {place: goal.closed == 0}
    do: {set: {place: goal}, destroy: tool}
  swap:
    tags: [attack]
    target: true
    inputs: {tool: {item: "tool.owner == player && tool.name in ['Sling', 'Charm']"}}
    do: {set: {place: target.place, target.place: player.place}, destroy: tool}""" + "".join(
    f"\n  {name.lower()}: {{tags: [craft], if: player.trade == '{trade}', cost: {{{cost}}},"
    f" do: {{create: {{item: {{name: {name}, owner: player}}}}}}}}"
    for name, (trade, cost) in ITEMS.items()
)
CLAIMS = """
things: {claim: {}}
links: {claim.site: place}
counters: {stay: 0, claim.level: 0}
modifies:
  value: bonus_dice
  plus: sum(player.claims.filter(k, k.site == player.place).map(k, 1 + k.level))
actions:
  upgrade:
    inputs: {pick: {claim: pick.owner == player && pick.level < 8}}
    cost: {wood: 20 * (pick.level + 1), ore: 15 * (pick.level + 1), corn: 15 * (pick.level + 1)}
    do: {add: {pick.level: 1}}
triggers:
  - {when: value_changed, value: place, set: {stay: 0}}
  - when: turn_ended
    if: player.place != places.town
    add: {stay: 1}
    do:
      - if: player.stay == 3 && !player.claims.exists(k, k.site == player.place)
        do:
          - if: count(claims.filter(k, k.site == player.place)) < 5
            create: {claim: {name: "{player.name}'s {player.place}", owner: player, site: player.place}}
"""
RELIGIONS = """
things: {religion: {}}
counters: {religion.faith: 0}
links: {religion: religion}
formulas: {religion.followers: "count(players.filter(p, p.religion == religion))"}
actions:
  found:
    inputs: {title: text}
    if: player.religion == none
    do: [{create: {religion: {name: "{title}", owner: player}}}, {set: {religion: created}}]
  convert: {inputs: {creed: {religion: creed != player.religion}}, do: {set: {religion: creed}}}
  lapse: {if: player.religion != none, do: {set: {religion: none}}}
triggers:
  - when: turn_ended
    for: true
    among: religions
    add: {religion.faith: "pow(2, religion.followers + 1) - 1"}
"""
SHARES = """
counters: {shares: 1000}
triggers:
  - when: daily
    at: "23:00"
    roll: 1d4
    do: {for: true, add: {shares: player.shares * (roll.total - 2) / 100}}
"""
BANK = """
things: {ware: {start: [Wood, Ore, Corn, Fish, Gems]}}
labels: {trade: [idler, banker]}
counters: {cash: 10, gems: 0, game.cash: 100, game.thaw: 0, ware.price: 1}
modifies: {action: banking, if: game.turn < game.thaw, forbid: The bank is frozen}
triggers: [{when: daily, at: "23:30", for: true, among: wares, roll: 1d4, set: {ware.price: roll.total}}]
actions:
  bank_on: {limit: 1 per game, do: {set: {trade: banker}}}
  purchase:
    tags: [banking]
    inputs: {good: {counter: [wood, ore, corn, fish, gems]}, lot: {number: {max: 100}}}
    cost: {cash: "lot * sum(wares.filter(w, w.name.mentions(good)).map(w, w.price))"}
    do: {add: {good: lot, game.cash: "lot * sum(wares.filter(w, w.name.mentions(good)).map(w, w.price))"}}
  sell:
    tags: [banking]
    inputs: {good: {counter: [wood, ore, corn, fish, gems]}, lot: {number: {max: "player[good]"}}}
    cost: {good: lot}
    do:
      transfer: {cash: "lot * sum(wares.filter(w, w.name.mentions(good)).map(w, w.price)) * 70 / 100"}
      from: game.cash
  boom:
    tags: [craft]
    if: player.trade == 'banker'
    cost: {cash: 13}
    do: {for: true, among: wares, set: {ware.price: 4}}
  freeze:
    tags: [craft]
    if: player.trade == 'banker'
    cost: {cash: 40}
    do: {set: {game.thaw: game.turn + 5}}
"""
BLIGHT = """
counters: {place.blight: 0}
modifies: {value: harvest_percent, if: game.turn < player.place.blight, percent: 0}
actions:
  blight:
    if: player.religion != none
    inputs: {site: place}
    cost: {player.religion.faith: 500}
    do:
      - roll: {sides: count(players)}
        do: {if: roll.total <= player.religion.followers, set: {site.blight: game.turn + count(players)}}
"""
PRIME = """
formulas:
  prime: >-
    ![2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89, 97,
    101, 103, 107, 109, 113, 127, 131, 137, 139, 149, 151, 157, 163, 167, 173, 179, 181, 191,
    193, 197, 199].exists(d, player.points % d == 0)
triggers: [{when: value_changed, value: points, if: player.points > 250 && player.prime, win: true}]
"""
DOGS = "actions: {dog: {label: Show a new dog, limit: 1 per turn, approval: judge, do: {add: {points: 2}}}}"
RHYME = """
counters: {rhymed: 1}
triggers: [{when: proposal_resolved, if: proposal.adopted, set: {rhymed: 0}}]
actions:
  rhyme:
    if: player.rhymed == 0
    inputs: {lines: {number: {min: 8, max: 200}}}
    approval: judge
    do: {add: {points: lines / 8 * 9}, set: {rhymed: 1}}
"""
EXILE = """
triggers:
  - when: value_changed
    value: religion
    if: change.before != none
    do: {random: place.closed == 0 && place != player.place, among: places, set: {place: place}}
"""
WEAPON = """
triggers: [{when: took_effect, random: true, create: {item: {name: Hammer, owner: player}}}]
actions:
  banish:
    tags: [attack]
    target: true
    inputs: {tool: {item: tool.owner == player && tool.name == 'Hammer'}}
    do:
      - {transfer: {points: target.points * 15 / 100}, from: target}
      - {set: {target.place: places.volcano}, destroy: tool}
"""
# 2 to the 169th is past the largest number, so the count is kept as its power of two.
BLOBS = """
things: {blob: {}}
counters: {blob.doublings: 0}
triggers:
  - {when: took_effect, random: true, create: {blob: {name: Blobs, owner: player}}}
  - {when: turn_ended, for: true, among: blobs, add: {blob.doublings: 1}}
"""
PRAISE = """
counters: {immune: 0}
modifies: {action: attack, if: game.turn < target.immune, forbid: Their god protects them}
actions:
  praise: {if: player.religion != none, limit: 1 per turn, do: {add: {player.religion.faith: 10}}}
  pray:
    if: player.religion != none
    choice: [plenty, safety]
    cost: {player.religion.faith: 30}
    do: {if: choice == 'plenty', add: {boost: 1}, else: {set: {immune: game.turn + count(players)}}}
"""
GIFTS = """
actions: {gift: {target: true, amount: {max: player.points}, do: {transfer: {points: amount}, to: target}}}
"""
QUESTS = """
things: {quest: {}}
counters: {quest.reward: 0, quest.ends: 0}
actions:
  post_quest:
    inputs: {task: text, reward: {number: {max: 20}}}
    approval: vote
    do: {create: {quest: {name: "{task}", reward: reward, ends: game.turn + count(players)}}}
  complete: {inputs: {pick: quest}, approval: judge, do: {add: {points: pick.reward}, destroy: pick}}
triggers: [{when: turn_started, for: quest.ends <= game.turn, among: quests, destroy: quest}]
"""
CRAFT_PAYS = """triggers: [{when: action_taken, if: "'craft' in action.tags", add: {points: 2}}]"""
TITLE = """
links: {religion.prophet: player}
triggers:
  - when: turn_ended
    for: religion.followers >= 5 && religion.prophet == none
    among: religions
    do: {random: player.religion == religion, set: {religion.prophet: player}}
"""
IDLE = """
triggers:
  - when: player_idle
    time: 2 weeks
    reset: everything
    do: [{destroy: player.items}, {destroy: player.claims}, {set: {place: places.town}}]
"""
RING = """
triggers: [{when: took_effect, random: true, create: {item: {name: Ring, owner: player}}}]
actions:
  melt:
    if: player.place == places.volcano
    inputs: {ring: {item: ring.owner == player && ring.name == 'Ring'}}
    do: {add: {points: 10}, destroy: ring}
"""
DOOM = """
triggers:
  - when: value_changed
    value: blob.doublings
    if: change.after >= 169
    do: {for: "player.points == most(players.map(p, p.points))", win: true}
"""
DUELS = f"""
things: {{place: {{start: [Corral]}}}}
actions:
  duel:
    if: player.place == places.corral
    target: target.place == places.corral
    inputs: {{stake: {GOOD}}}
    approval: target
    roll: 1d2
    do:
      - if: roll.total == 1
        transfer: {{stake: "target[stake] * 7 / 100"}}
        from: target
        else: {{transfer: {{stake: "player[stake] * 7 / 100"}}, to: target}}
"""
ROBBER = """
links: {game.robber: place}
modifies: {value: harvest_percent, if: player.place == game.robber, percent: 0}
triggers:
  - {when: took_effect, set: {game.robber: places.town}}
  - {when: turn_started, roll: 2d6, do: {if: roll.total == 7, set: {game.robber: player.place}}}
"""
WORD = """
labels: {game.word: [otter, lantern, biscuit]}
counters: {otters: 0, lanterns: 0, biscuits: 0}
quiet: [otters, lanterns, biscuits]
triggers:
  - when: player_posted
    add:
      otters: "post.text.mentions('otter') ? 1 : 0"
      lanterns: "post.text.mentions('lantern') ? 1 : 0"
      biscuits: "post.text.mentions('biscuit') ? 1 : 0"
  - when: took_effect
    after: 1 day
    roll: 1d3
    do:
      - set: {game.word: "['otter', 'lantern', 'biscuit'][roll.total - 1]"}
      - for: true
        let: {uses: "roll.total == 1 ? player.otters : roll.total == 2 ? player.lanterns : player.biscuits"}
        do: {add: {points: "min(50, uses)"}}
"""
WASTE = f"""
actions:
  eat:
    tags: [eating]
    inputs: {{meal: {{item: meal.owner == player}}}}
    do: [{{destroy: meal}}, {{create: {{item: {{name: Waste, owner: player}}}}}}]
  nibble:
    inputs: {{good: {GOOD}}}
    cost: {{good: 1}}
    do: {{create: {{item: {{name: Waste, owner: player}}}}}}
  throw:
    tags: [attack]
    target: target.place == player.place
    inputs: {{lump: {{item: lump.owner == player && lump.name == 'Waste'}}}}
    do: {{set: {{lump.owner: target}}}}
"""
PELT = """
modifies: {action: eat, if: meal.name == 'Waste', instead: {status: inactive}}
actions:
  pelt:
    if: player.place == game.robber && count(player.items.filter(i, i.name == 'Waste')) >= 5
    do:
      - {destroy: "player.items.filter(i, i.name == 'Waste')[0]"}
      - {destroy: "player.items.filter(i, i.name == 'Waste')[0]"}
      - {destroy: "player.items.filter(i, i.name == 'Waste')[0]"}
      - {destroy: "player.items.filter(i, i.name == 'Waste')[0]"}
      - {destroy: "player.items.filter(i, i.name == 'Waste')[0]"}
      - {set: {game.robber: places.town}}
"""


class GameC(Renumbered):
    draws = False  # it runs to some 200 turns

    def carry(self, change, *rolls):
        number = super().carry(change, *rolls)
        if self.game.playing:
            self.roll(1)
        return number

    def turn(self, *rolls):
        """The current player's proposal fails. `rolls` are for what follows their roll for points."""
        self.settle(self.put(self.current), against=self.order)
        self.roll(1, rolls)

    def turn_of(self, who):
        while self.current != who:
            self.turn()

    def harvest(self, who, place, good, *rolls):
        """What a turn there yields."""
        self.turn_of(who)
        self.set(who, place=place, **{good: 0})
        self.turn(*rolls)
        self.dice.faces.clear()
        return self[who].values[good]

    def agreed(self, who, action, *rolls, **answers):
        self.act(who, action, **answers)
        self.dice.load(*rolls)
        self.do(self.game.offers[-1].approver.id, c.AnswerOffer(True))

    def gain(self, who, move):
        before = self[who].points
        move()
        return self[who].points - before

    def place(self, who):
        return self.game.name(self[who].values["place"])

    def everyone(self, **values):
        for who in self.order:
            self.set(who, **values)

    def grant(self, who, *items):
        for name in items:
            self.do(self.admin, c.MakeThing("item", name, who, "for the test"))


def test_the_whole_game():
    game = GameC("Ana", "Ben", "Cy", "Dee", "Eve", ruleset="suber")
    game.carry(Change("repeal", 209))  # it has no cap, and other ways to win
    game.carry(Change("repeal", game.carry(Change("transmute", 112))))
    game.carry(Change("amend", 208, "Points alone do not win.", mechanics="settings: {win_points: none}"))
    game.adopt(301)

    game.adopt(302, PLACES)
    who = game.current
    assert game.offered(who, "move") == ["Forest", "Mine", "Farm", "Lake"]
    game.act(who, "move", goal="Forest")
    assert game.place(who) == "Forest" and "only once a turn" in game.cannot(who, "move", goal="Mine")
    game.adopt(304)

    game.adopt(305, GATHERING)
    game.everyone(place="Mine")
    assert game.harvest("Ana", "Forest", "wood", 5, 4) == 9
    assert game.harvest("Ben", "Mine", "ore", 5, 4) == 9 - 3
    assert game.harvest("Cy", "Mine", "ore", 1, 2) == 2

    game.adopt(306, BARTER)
    game.set("Ben", ore=6, fish=0)
    game.set("Cy", ore=0, fish=10)
    game.agreed("Ben", "barter", target="Cy", mine="ore", given=4, theirs="fish", taken=7)
    assert (game.values("Ben", "ore", "fish"), game.values("Cy", "ore", "fish")) == ([2, 7], [4, 3])
    assert game.offered("Ben", "barter")[:1] == ["wood"] and "Ana" not in game.cannot(
        "Ben", "barter", target="Ana"
    )
    game.everyone(place="Town")
    game.turn_of("Ana")
    game.set("Ana", moved=-99)
    game.act("Ana", "move", goal="Lake")
    game.turn()
    game.turn_of("Ana")
    assert "too lately" in game.cannot("Ana", "move", goal="Farm")

    game.adopt(307, CRAFTS)
    game.act("Ana", "train", choice="smith")
    game.set("Ana", ore=14)
    game.act("Ana", "pick")
    assert "allowed only if" in game.cannot("Ana", "stew") and game["Ana"].values["ore"] == 2
    game.act("Ana", "hand_over", target="Ben", gift="Pick")
    game.turn_of("Ben")
    game.act("Ben", "wield", tool="Pick")
    assert game.harvest("Ben", "Mine", "ore", 3, 3, 1, 2, 3) == 6 + 6 and not game.owned("Ben", "item")
    game.grant("Cy", "Cart", "Sling")
    game.act("Cy", "ride", tool="Cart", goal="Farm")
    game.act("Cy", "swap", target="Ben", tool="Sling")
    assert (game.place("Cy"), game.place("Ben")) == ("Mine", "Farm")

    game.adopt(308, CLAIMS)
    game.everyone(place="Town", stay=0)
    for _ in range(3):
        game.harvest("Ana", "Forest", "wood")
    assert game.owned("Ana", "claim") == ["Ana's Forest"]
    assert game.harvest("Ana", "Forest", "wood", 2, 2, 3) == 4 + 3
    game.set("Ana", wood=60, ore=45, corn=45)
    game.act("Ana", "upgrade", pick="Ana's Forest")
    game.act("Ana", "upgrade", pick="Ana's Forest")
    assert game.values("Ana", "wood", "ore", "corn") == [0, 0, 0]
    assert game.harvest("Ana", "Forest", "wood", 2, 2, 3, 3, 3) == 4 + 9
    for number in (309, 310, 311):
        game.adopt(number)

    game.adopt(313, RELIGIONS)
    game.act("Ana", "found", title="The Owl")
    game.act("Ben", "convert", creed="The Owl")
    game.act("Cy", "found", title="Dust")
    game.turn()
    assert [game.thing(name).values["faith"] for name in ("The Owl", "Dust")] == [7, 3]
    for number in (315, 317):
        game.adopt(number)

    game.adopt(318, SHARES)
    for face, shares in ((4, 1020), (1, 1010)):
        game.dice.load(face)
        game.wait(days=1)
        assert game["Dee"].values["shares"] == shares

    game.adopt(319, BANK)
    game.dice.load(2, *(3, 1, 1, 1, 2))
    game.wait(days=1)
    game.set("Dee", wood=0, cash=90)
    game.act("Dee", "purchase", good="wood", lot=10)
    game.act("Dee", "sell", good="wood", lot=5)
    assert (game.values("Dee", "wood", "cash"), game.game.values["cash"]) == ([5, 70], 120)
    game.act("Dee", "bank_on")
    game.act("Dee", "boom")
    game.act("Dee", "purchase", good="gems", lot=1)
    game.act("Dee", "freeze")
    assert game["Dee"].values["cash"] == 70 - 13 - 4 - 40
    for _ in range(5):
        assert "frozen" in game.cannot("Dee", "sell", good="wood", lot=1)
        game.turn()
    game.act("Dee", "sell", good="wood", lot=1)

    game.adopt(321, BLIGHT)
    owl = game.thing("The Owl").id
    game.turn_of("Dee")
    game.do(game.admin, c.Adjust(owl, "faith", "=1001", "for the test"))
    for face, is_blighted in ((3, False), (2, True)):
        game.dice.load(face)
        game.act("Ana", "blight", site="Lake")
        assert bool(game.thing("Lake").values["blight"]) == is_blighted
    assert game.thing("The Owl").values["faith"] == 1
    assert game.harvest("Dee", "Lake", "fish") == 0

    game.everyone(points=0)
    game.adopt(327, PRIME)
    for score, wins in ((241, False), (253, False), (257, True), (2809, False)):
        trial = game.fork()
        trial.settle(trial.put(who := trial.current), against=trial.order)
        trial.set(who, points=score - 1)
        trial.roll(1)
        assert trial[who].points == score and bool(trial.game.ending) == wins
    game.adopt(329)

    game.adopt(330, DOGS)
    other = game.order[1]
    assert game.gain(other, lambda: game.agreed(other, "dog")) == 2
    assert "only once a turn" in game.cannot(other, "dog")

    game.adopt(331, RHYME)
    author = game.current
    game.carry(new_rule(text="A rule in rhyme, to pass the time."))
    assert game.gain(author, lambda: game.agreed(author, "rhyme", lines=17)) == 18
    assert "allowed only if" in game.cannot(author, "rhyme", lines=8)

    game.adopt(332, EXILE)
    game.set("Ben", place="Town")
    game.dice.load(3)
    game.act("Ben", "lapse")
    assert game.place("Ben") == "Farm"

    holder = game.order[1]
    game.adopt(334, WEAPON, 2)
    heir, victim = [who for who in game.order if who != holder][:2]
    game.act(holder, "hand_over", target=heir, gift="Hammer")
    game.set(victim, points=100)
    assert game.gain(heir, lambda: game.act(heir, "banish", target=victim, tool="Hammer")) == 15
    assert (game.place(victim), game[victim].points) == ("Volcano", 85) and "Hammer" not in game.owned(
        heir, "item"
    )

    game.everyone(points=0, place="Town")
    game.adopt(337, BLOBS)
    game.turn()
    assert game.thing("Blobs").values["doublings"] == 2 and game.thing("Blobs").owner in game.order

    game.adopt(338, PRAISE)
    game.do(game.admin, c.Adjust(owl, "faith", "=50", "for the test"))
    game.act("Ana", "praise")
    game.act("Ana", "pray", choice="safety")
    game.act("Ana", "pray", choice="plenty")
    game.grant("Cy", "Charm")
    assert "protects them" in game.cannot("Cy", "swap", target="Ana", tool="Charm")
    assert game.thing("The Owl").values["faith"] == 0
    assert game.harvest("Ana", "Mine", "ore", 1, 1, 3) == 2 + 3
    game.adopt(341)

    game.adopt(345, GIFTS)
    game.set("Ana", points=5)
    assert "from 1 to 5" in game.cannot("Ana", "gift", target="Ben", amount=6)
    assert game.gain("Ben", lambda: game.act("Ana", "gift", target="Ben", amount=5)) == 5

    game.adopt(349, QUESTS)
    for task in ("Bake a pie", "Climb a tree"):
        game.act("Ana", "post_quest", task=task, reward=12)
        game.settle(game.newest)
    assert game.gain("Eve", lambda: game.agreed("Eve", "complete", pick="Bake a pie")) == 12
    for _ in range(5):
        assert game.owned("", "quest") == ["Climb a tree"]
        game.turn()
    assert game.owned("", "quest") == []

    game.adopt(350, CRAFT_PAYS)
    game.set("Ana", ore=2)
    assert game.gain("Ana", lambda: game.act("Ana", "axe")) == 2
    game.adopt(352)

    game.adopt(358, TITLE)
    for who in ("Ben", "Cy", "Dee"):
        game.act(who, "convert", creed="The Owl")
    game.turn()
    assert game.thing("The Owl").values["prophet"] == ""
    game.act("Eve", "convert", creed="The Owl")
    game.turn()
    assert game.thing("The Owl").values["prophet"] in game.order

    game.everyone(points=0)
    game.adopt(359, IDLE)
    idle = game.fork()
    idle.set("Ana", points=40, wood=9)
    idle.wait(weeks=2)
    assert idle.values("Ana", "points", "wood", "religion") == [40, 0, ""]
    assert not idle.owned("Ana", "item") and not idle.owned("Ana", "claim")

    holder = game.order[0]
    game.adopt(363, RING, 1)
    assert "allowed only if" in game.cannot(holder, "melt", ring="Ring")
    game.set(holder, place="Volcano")
    assert game.gain(holder, lambda: game.act(holder, "melt", ring="Ring")) == 10

    game.adopt(367, DOOM)
    doomed = game.fork()
    doomed.set("Dee", points=200)
    doomed.do(game.admin, c.Adjust(game.thing("Blobs").id, "doublings", "=167", "for the test"))
    doomed.turn()
    assert doomed.game.playing
    doomed.turn()
    assert doomed.game.ending.winners == ("Dee",)

    game.adopt(368, DUELS)
    game.set("Ana", place="Corral", fish=0)
    game.set("Ben", place="Corral", fish=200)
    game.agreed("Ana", "duel", 1, target="Ben", stake="fish")
    assert (game["Ana"].values["fish"], game["Ben"].values["fish"]) == (14, 186)

    game.everyone(points=0, place="Town")
    game.adopt(373, ROBBER)
    game.turn_of("Ben")
    game.set("Cy", place="Farm")
    game.turn(3, 4)
    assert game.game.name(game.game.values["robber"]) == "Farm"
    assert game.harvest("Cy", "Farm", "corn", 1, 1) == 0
    game.adopt(375)

    game.adopt(377, WORD)
    for who, text in [("Ana", "An otter!")] * 60 + [("Ben", "Otter, lantern"), ("Cy", "Two otters")]:
        game.attempt(who, c.Posted(text))
    game.everyone(points=0)
    game.dice.load(2, *[1] * 5, 1)
    game.wait(days=1)
    assert [game[who].points for who in ("Ana", "Ben", "Cy")] == [50, 1, 0]

    game.adopt(379, WASTE)
    game.everyone(place="Lake")
    game.set("Eve", fish=5)
    game.grant("Eve", "Stew")
    game.act("Eve", "eat", meal="Stew")
    for _ in range(5):
        game.act("Eve", "nibble", good="fish")
    game.act("Eve", "throw", target="Dee", lump="Waste")
    assert (game.owned("Eve", "item").count("Waste"), game.owned("Dee", "item").count("Waste")) == (5, 1)

    game.adopt(380, PELT)
    game.set_game(robber="Lake")
    game.act("Eve", "pelt")
    assert game.game.name(game.game.values["robber"]) == "Town" and "Waste" not in game.owned("Eve", "item")
    game.act("Dee", "eat", meal="Waste")
    assert game["Dee"].status == "inactive"
    assert len(game.adopted) == 39 and not game.game.faults and not game.logged("fail")
