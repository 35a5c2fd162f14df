"""The rules that AnthonyW2/Nomic adopted in its fourth season, paraphrased, in their order.

Its players and moves here are made up, and so are the details that the paraphrase leaves out.
"""

from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from tests.engine.nomic.real_games.group import Renumbered

COLOURS = ("red", "blue", "black", "yellow")
STAT = "{counter: [red, blue, black, yellow]}"


def spell(name, cost, do, tags, inputs="victim: player", priority=0):
    return f"""
  {name}:
    sealed: spells
    priority: {priority}
    tags: [spell, {tags}]
    inputs: {{{inputs}}}
    cost: {{{cost}}}
    do: {do}"""


def effect(name):
    return f"{{create: {{effect: {{name: {name}, owner: victim, caster: player}}}}}}"


def has(name, who="player"):
    return f"{who}.effects.exists(e, e.name == '{name}')"


WINNING = """
counters: {red: 0, blue: 0, black: 0, yellow: 0, gold: 0, from_lead: 0}
formulas:
  top: max(max(player.red, player.blue), max(player.black, player.yellow))
  spread: player.top - min(min(player.red, player.blue), min(player.black, player.yellow))
triggers:
  - when: value_changed
    value: gold
    if: "change.amount > 0 && player.spread <= (player.from_lead == 1 ? 5 : 0)"
    win: true
"""
STATS = """
formulas:
  state: "player.spread >= 20 ? 'chaotic' : player.spread >= 10 ? 'unsteady' : 'steady'"
triggers:
  - when: took_effect
    for: true
    roll: 4d4
    set: {red: 29 + dice[0], blue: 29 + dice[1], black: 29 + dice[2], yellow: 29 + dice[3]}
  - when: player_joined
    roll: 4d4
    set: {red: 29 + dice[0], blue: 29 + dice[1], black: 29 + dice[2], yellow: 29 + dice[3]}
"""
BASIC = (
    "modifies: {action: spell, if: count(player.spells) >= 3, forbid: You have three spells a week}\n"
    "triggers: [{when: round_ended, resolve: spells}]\nactions:"
    + "".join(
        spell(
            f"push_{colour}",
            f"{colour}: 5",
            "{to: victim, add: {stat: \"way == 'up' ? 7 : -7\"}}",
            f"basic, {colour}",
            f"victim: player, stat: {STAT}, way: [up, down]",
        )
        + spell(f"grow_{colour}", "", f"{{to: victim, add: {{{colour}: 3}}}}", f"basic, {colour}")
        for colour in COLOURS
    )
)
ON_YOURSELF = """
modifies: {action: [grow_red, grow_blue, grow_black], if: victim != player, forbid: Only on yourself}
"""
OFFICE = """
links: {game.officer: player}
counters: {volunteer: 0}
actions:
  volunteer: {do: {set: {volunteer: 1}}}
  work: {who: game.officer, limit: 1 per round in all, do: {resolve: spells}}
  resign: {who: game.officer, do: {set: {game.officer: none}}}
triggers:
  - when: round_started
    random: player.volunteer == 1 && player != game.officer
    set: {game.officer: player}
"""
UNTOUCHABLE = "modifies: {action: spell, if: victim == game.officer, forbid: The officer cannot be targeted}"
FIRST_VOLUNTEER = """
triggers:
  - when: action_taken
    if: action.name == 'volunteer' && game.officer == none
    set: {game.officer: player}
"""
WHOLE_WEEK = OFFICE.replace(" && player != game.officer", "").replace(
    "  resign: {who: game.officer, do: {set: {game.officer: none}}}\n", ""
)
RED = (
    """
things: {effect: {}}
links: {effect.caster: player}
triggers:
  - {when: round_started, for: effect.name == 'Burning', among: effects, to: effect.owner, add: {red: -5}}
actions:"""
    + spell("ignite", "red: 10", effect("Burning"), "red")
    + spell("douse", "red: 18", "{destroy: victim.effects}", "red, middle")
    + spell(
        "explode",
        "red: 25",
        "{roll: {count: 1 + count(victim.effects), sides: 8}, to: victim, add: {red: -roll.total}}",
        "red, high",
    )
)
THEIRS = "for: spell.owner == victim, among: spells"
COPY = "{action: spell.action, owner: victim, victim: spell.victim, stat: spell.stat, way: spell.way}"
BLUE = (
    f'modifies: {{action: spell, if: "{has("Frozen")}", cost: {{plus: 6}}}}\nactions:'
    + spell("cancel", "blue: 10", f"{{{THEIRS}, destroy: spell}}", "blue", priority=3)
    + spell("echo", "blue: 18", f"{{{THEIRS}, create: {{spell: {COPY}}}}}", "blue, middle", priority=2)
    + spell(
        "redirect",
        "blue: 25",
        f"{{{THEIRS}, set: {{spell.victim: other}}}}",
        "blue, high",
        "victim: player, other: player",
        priority=1,
    )
    + spell("freeze", "blue: 10", effect("Frozen"), "blue")
)
BLACK = (
    """
counters: {effect.weeks: 0}
triggers:
  - when: round_started
    for: effect.name == 'Curse'
    among: effects
    do: [{add: {effect.weeks: 1}}, {to: effect.owner, add: {black: "-pow(2, effect.weeks)"}}]
actions:"""
    + spell(
        "shift",
        "black: 10",
        "{transfer: {stat: 10}, from: victim, to: other}",
        "black",
        f"victim: player, other: player, stat: {STAT}",
    )
    + spell("sedate", "black: 18", effect("Sedated"), "black, middle")
    + spell("curse", "black: 25", effect("Curse"), "black, high")
)
YELLOW = (
    "actions:"
    + spell("cheer", "yellow: 10", "{to: victim, add: {red: 3, blue: 3, black: 3}}", "yellow")
    + spell(
        "leech",
        "yellow: 18",
        "[{to: victim, add: {stat: -20}}, {add: {stat: 15}}]",
        "yellow, middle",
        f"victim: player, stat: {STAT}",
    )
    + spell(
        "flip",
        "yellow: 25",
        "{to: victim, set: {" + ", ".join(f"{each}: abs(victim.{each})" for each in COLOURS) + "}}",
        "yellow, high",
    )
)
SILENCE = """
counters: {silent: 0}
quiet: [silent]
triggers:
  - {when: player_acted, set: {silent: 0}}
  - when: player_idle
    time: 240 hours
    do: [{set: {silent: 1}}, {if: "players.all(p, p.silent == 1)", end_game: true}]
"""
SMITE = "actions:" + spell(
    "smite",
    "red: 20, black: 15",
    '{roll: 2d10, to: victim, add: {stat: "-roll.total - (victim[stat] == victim.top ? 20 : 10)"}}',
    "high",
    f"victim: player, stat: {STAT}",
)
SIPHON = """
triggers:
  - when: action_taken
    if: "'spell' in action.tags"
    let: {toll: "'high' in action.tags ? 10 : 'middle' in action.tags ? 5 : 2"}
    do: {for: effect.name == 'Sedated', among: player.effects, transfer: {black: toll}, to: effect.caster}
"""
FREE_THIRD = f"""
counters: {{streak: 0}}
modifies:
  - {{action: spell, if: player.streak == 2, cost: {{percent: 0}}}}
  - {{action: basic, if: "{has("Void")}", instead: {{destroy: "player.effects.filter(e, e.name == 'Void')"}}}}
triggers:
  - {{when: round_started, for: true, set: {{streak: 0}}}}
  - when: action_taken
    if: "'spell' in action.tags"
    set: {{streak: "'high' in action.tags && player.streak < 2 ? player.streak + 1 : 0"}}
actions:""" + spell("void", "yellow: 10", effect("Void"), "yellow")
SHIELD = (
    "actions:"
    + spell(
        "balance",
        "",
        "{add: {source: -size, sink: size}}",
        "basic",
        f"source: {STAT}, sink: {STAT}, size: {{number: {{max: 10}}}}",
    )
    + spell(
        "shield",
        "blue: 3",
        """
      - for: spell.victim == player && spell.owner != player
        among: spells
        do:
          - if: spell.action.startsWith('push')
            destroy: spell
            else: {roll: 1d2, do: {if: roll.total == 1, destroy: spell}}""",
        "blue",
        "",
        priority=9,
    )
)
WEATHER = """
labels: {game.cheap: [red, blue, black, yellow], game.dear: [blue, black, yellow, red]}
modifies:
  - {action: spell, if: game.cheap in action.tags, cost: {percent: 66}}
  - {action: spell, if: game.dear in action.tags, cost: {percent: 150}}
triggers:
  - when: round_started
    roll: 2d12
    let: {first: "dice[0] % 4", second: "(dice[0] + 1 + dice[1] % 3) % 4"}
    set:
      game.cheap: "['red', 'blue', 'black', 'yellow'][first]"
      game.dear: "['red', 'blue', 'black', 'yellow'][second]"
"""
RECIPES = {
    "salt": "red: 5",
    "sulphur": "yellow: 5",
    "mercury": "blue: 50",
    "lead": "black: 100",
    "tin": "salt: 1, sulphur: 1",
    "copper": "sulphur: 1, mercury: 1",
    "silver": "tin: 1, mercury: 1",
    "gold": "silver: 1, copper: 1",
}
MATERIALS = (
    f"counters: {{{', '.join(f'{name}: 0' for name in RECIPES)}}}\nactions:"
    + "".join(spell(f"make_{n}", cost, f"{{add: {{{n}: 1}}}}", "craft", "") for n, cost in RECIPES.items())
    + spell("refine_lead", "lead: 1", "[{set: {from_lead: 1}}, {add: {gold: 1}}]", "craft", "")
)
LOTTERY = "triggers: [{when: took_effect, random: true, win: true}]"


class GameB(Renumbered):
    def afresh(self):
        """Everyone is on 50 of each, with no effect on them."""
        for key in self.game.world.of_kind.get("effect", ()):
            self.do(self.admin, c.DestroyThing(key, "for the test"))
        for who in self.order:
            self.set(who, **dict.fromkeys(COLOURS, 50))

    def week(self, *rolls):
        self.dice.load(*rolls)
        self.wait(weeks=1)

    def cast_all(self, *spells, rolls=()):
        """Everyone's stats after a week in which these were cast."""
        self.afresh()
        self.queue(*spells)
        self.week(*rolls)
        return self.stats

    def queue(self, *spells):
        for words in spells:
            who, name, *answers = words.split()
            asked = [each.name for each in self.law.actions[name][1].inputs]
            self.act(who, name, **dict(zip(asked, answers, strict=True)))

    @property
    def stats(self):
        """Only those that are not 50."""
        held = ((who, each, self[who].values[each]) for who in self.order for each in COLOURS)
        return {f"{who} {each}": value for who, each, value in held if value != 50}


def test_the_whole_game():
    game = GameB("Ana", "Ben", "Cy", ruleset="open")
    for number in (8, 9):  # it has no points
        game.carry(Change("repeal", number))

    game.adopt(1, WINNING)
    game.adopt(2, STATS, *(1, 2, 3, 4), *(4, 4, 4, 4), *(1, 1, 1, 2))
    assert game.values("Ana", *COLOURS) == [30, 31, 32, 33]
    game.set("Ben", red=43)
    game.set("Cy", red=50)
    states = [next(f for f in game.seen("Players")[who] if f.startswith("state")) for who in game.order]
    assert states == ["state steady", "state unsteady", "state chaotic"]
    game.adopt(4)

    game.adopt(6, BASIC)
    game.afresh()
    game.queue("Ana push_red Ben blue down", "Ana push_black Cy red up", "Ana grow_red Ben")
    assert "three spells a week" in game.cannot("Ana", "grow_blue", victim="Ana")
    assert game.stats == {} and not game.logged("Push")
    game.week()
    assert game.stats == {"Ana red": 45, "Ana black": 45, "Ben red": 53, "Ben blue": 43, "Cy red": 57}

    game.adopt(7, ON_YOURSELF)
    assert "Only on yourself" in game.cannot("Ana", "grow_red", victim="Ben")
    assert game.cast_all("Ana grow_red Ana", "Ana grow_yellow Ben") == {"Ana red": 53, "Ben yellow": 53}
    game.adopt(3)

    game.adopt(5, OFFICE + UNTOUCHABLE)
    game.act("Ben", "volunteer")
    game.week()
    game.act("Cy", "volunteer")
    assert game.game.values["officer"] == "Ben"
    game.week()
    assert game.game.values["officer"] == "Cy"
    assert "cannot be targeted" in game.cannot("Ana", "grow_yellow", victim="Cy")
    assert "only the game's officer, Cy," in game.cannot("Ben", "work")

    game.adopt(10, OFFICE, amending=5)
    game.afresh()
    game.queue("Ana grow_yellow Cy")
    game.act("Cy", "work")
    assert game.stats == {"Cy yellow": 53} and game.logged("Grow yellow (Cy)")
    game.adopt(11)

    game.adopt(12, FIRST_VOLUNTEER)
    game.act("Cy", "resign")
    game.act("Ana", "volunteer")
    game.act("Ben", "volunteer")
    assert game.game.values["officer"] == "Ana"
    for who in game.order:  # so that no die is needed for the office below
        game.set(who, volunteer=0)

    game.adopt(15, RED)
    after = game.cast_all("Ana ignite Ben", "Cy explode Ben", rolls=[3, 4])
    assert after == {"Ana red": 40, "Cy red": 25, "Ben red": 50 - 7 - 5}
    game.queue("Ana douse Ben")
    game.week()
    assert game.stats["Ben red"] == 38

    game.adopt(16, BLUE)
    push = "Ana push_red Ben black down"
    assert game.cast_all(push, "Ben cancel Ana") == {"Ben blue": 40}
    assert game.cast_all(push, "Cy echo Ana") == {"Ana red": 40, "Ben black": 36, "Cy blue": 32}
    assert game.cast_all(push, "Ben redirect Ana Cy") == {"Ana red": 45, "Ben blue": 25, "Cy black": 43}
    assert game.cast_all("Ben freeze Ana", push) == {"Ana red": 39, "Ben blue": 40, "Ben black": 43}

    game.adopt(19, BLACK)
    assert game.cast_all("Ana shift Ben Cy red") == {"Ana black": 40, "Ben red": 40, "Cy red": 60}
    assert game.cast_all("Ana curse Ben") == {"Ana black": 25, "Ben black": 48}
    game.week()
    game.week()
    assert game.stats["Ben black"] == 50 - 2 - 4 - 8

    game.adopt(18, YELLOW)
    assert game.cast_all("Ana leech Ben red") == {"Ana red": 65, "Ana yellow": 32, "Ben red": 30}
    game.set("Ben", red=-12)
    game.queue("Ana flip Ben")
    game.week()
    assert game.stats["Ben red"] == 12

    game.adopt(17, WHOLE_WEEK, amending=10)
    assert "No rule in force grants" in game.cannot("Ana", "resign")
    game.act("Ana", "volunteer")
    game.set_game(officer="Ana")
    game.week()
    assert game.game.values["officer"] == "Ana"

    game.adopt(23, SILENCE)
    silent = game.fork()
    silent.wait(hours=239)
    assert silent.game.playing
    silent.wait(hours=1)
    assert silent.game.ending.winners == ()

    game.adopt(24, SMITE)
    game.afresh()
    game.set("Ben", blue=60)
    game.queue("Ana smite Ben blue", "Cy smite Ben red")
    game.week(1, 2, 3, 4)
    assert (game.stats["Ben blue"], game.stats["Ben red"]) == (60 - 23, 50 - 27)  # red is by then a top stat
    assert game.values("Ana", "red", "black") == [30, 35]

    game.adopt(26, SIPHON)
    after = game.cast_all("Ana sedate Ben", "Ben grow_red Ben", "Ben douse Cy", "Ben flip Cy")
    assert (after["Ana black"], after["Ben black"]) == (32 + 17, 50 - 17)

    game.adopt(27, FREE_THIRD)
    after = game.cast_all("Ana flip Ben", "Ana flip Ben", "Ana ignite Cy")
    assert after == {"Ana yellow": 0, "Cy red": 45}
    after = game.cast_all("Ben void Ana", push, push)
    assert after == {"Ana red": 40, "Ben yellow": 40, "Ben black": 43}

    game.adopt(28, SHIELD)
    assert game.cast_all("Ana balance red blue 10") == {"Ana red": 40, "Ana blue": 60}
    assert "from 1 to 10" in game.cannot("Ana", "balance", source="red", sink="blue", size=11)
    after = game.cast_all(push, "Ana leech Ben red", "Cy leech Ben black", "Ben shield", rolls=[1, 2])
    assert after == {"Ben blue": 47, "Ben black": 30, "Cy black": 65, "Cy yellow": 32}

    game.adopt(30, WEATHER)
    after = game.cast_all("Ana douse Ben", "Cy freeze Ben", rolls=[2, 3])
    assert after == {"Ana red": 50 - 12, "Cy blue": 50 - 15}
    assert (game.game.values["cheap"], game.game.values["dear"]) == ("black", "yellow")

    game.adopt(31, MATERIALS)
    game.afresh()
    game.queue("Ana make_salt", "Ana make_sulphur")
    assert "you have 0" in game.cannot("Ana", "make_tin")
    game.queue("Ana make_mercury")
    assert "three spells a week" in game.cannot("Ana", "grow_red", victim="Ana")
    game.week()
    game.queue("Ana make_tin")
    game.week()
    assert game.values("Ana", "salt", "sulphur", "tin", "mercury", "red", "blue") == [0, 0, 1, 1, 45, 0]
    for spell_cast, red, winners in [
        ("make_gold", 50, ["Cy"]),
        ("make_gold", 51, []),
        ("refine_lead", 55, ["Cy"]),
    ]:
        trial = game.fork()
        trial.afresh()
        trial.set("Cy", silver=1, copper=1, lead=1, red=red)
        trial.queue(f"Cy {spell_cast}")
        trial.week()
        assert trial["Cy"].values["gold"] == 1
        assert [*(trial.game.ending.winners if trial.game.ending else ())] == winners

    game.adopt(35, LOTTERY, 2)
    assert game.game.ending.winners == (game.order[1],)
    assert len(game.adopted) == 23 and not game.game.faults and not game.logged("fail")
