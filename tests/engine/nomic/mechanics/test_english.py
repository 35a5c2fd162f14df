import json
from itertools import product

import pytest

from engine.basics import Refused
from engine.nomic.interpreter.language import reading
from engine.nomic.interpreter.names import VOCABULARY
from engine.nomic.mechanics.document import Node
from engine.nomic.mechanics.english.nouns import amount_of, plural_of, singular_of
from engine.nomic.mechanics.english.paragraphs import NEXT_STEP
from engine.nomic.mechanics.english.phrases import Speaker
from engine.nomic.mechanics.expressions import expression
from engine.nomic.model import commands as c
from engine.nomic.model.starting import starting_rules
from tests.support.manual import Kitchen, in_english
from tests.support.random_rules import RuleWriter


def starting(number):
    source = next(rule.mechanics for rule in starting_rules() if rule.number == number)
    return [line.replace(NEXT_STEP, "\n    – ") for line in in_english(source)]


def test_the_bank_reads_as_a_person_would_say_it():
    seat, bank, post, precedence = starting(214)
    assert seat == "Scott Dendy has a place on the roster, and starts out inactive."
    assert bank.startswith(
        "When a player rolls for points:\n"
        "    – Scott Dendy gains points equal to the highest possible roll minus the total rolled.\n"
        "    – If Scott Dendy has at least 100 points and is inactive, "
    )
    assert bank.endswith("the player gains 25 points, and then Scott Dendy's score becomes 0.")
    assert post.startswith("When a player posts anywhere in the Team, if the player is Scott Dendy")
    assert post.endswith("– The player becomes an active player.\n    – This rule repeals itself.")
    assert "conflicts with rule 201 or 212, it prevails" in precedence


def test_farms_read_as_a_person_would_say_it():
    assert starting(215) == [
        "Each player can have farms, and starts with none.",
        "Any active player can use the button “Build a farm” (or type “do farm”) once a turn. "
        "It costs 5 votes. The player gains 1 farm.",
        "When a player's turn starts, the player gains 1 point for each farm they have.",
    ]


def test_the_dunk_has_a_line_for_each_outcome():
    terms, *outcomes = starting(216)[1].split("\n    – ")
    assert terms == (
        "A player can use the button “Dunk the Runk” (or type “do dunk”) instead of their points roll. "
        "It is allowed only if the player is not shamed. They roll 2d6."
    )
    assert len(outcomes) == 4
    assert outcomes[3].startswith(
        "If the first die shows 5 or more and the second die shows 5 or more, "
        "the player loses 30 points and becomes shamed"
    )


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("5 <= player.gold", "the player has at least 5 gold"),
        ("!(player.farms >= 1)", "the player has fewer than 1 farm"),
        ("player.points != 3", "the player's score is not 3"),
        ("player != current", "the player is not the current player"),
        ("game.turn % 2 == 0", "the turn number is even"),
        ("game.weekday in ['monday', 'friday']", "the day is “monday” or “friday”"),
        (
            "!(player.is_admin || player.ballot == 'no')",
            "the player is not the Admin and did not vote no",
        ),
        (
            "player.is_admin || player.is_scribe && proposal.adopted",
            "the player is the Admin or (the player is the Scribe and the proposal was adopted)",
        ),
        (
            "(player.is_admin || player.is_scribe) && proposal.adopted",
            "(the player is the Admin or is the Scribe) and the proposal was adopted",
        ),
        ("1 + game.turn * 2 > 9", "1 plus (the turn number times 2) is more than 9"),
        ("(1 + game.turn) * 2 > 9", "(1 plus the turn number) times 2 is more than 9"),
        ("9 - (game.turn - 2) > 0", "9 minus (the turn number minus 2) is more than 0"),
        ("9 - game.turn - 2 > 0", "9 minus the turn number minus 2 is more than 0"),
        ("!players.exists(p, p.gold > 5)", "no active player has more than 5 gold"),
        ("players.all(p, p.ballot != 'no')", "for every active player X, X did not vote no"),
        ("!players.all(p, p.gold > 5)", "not every active player has more than 5 gold"),
        (
            "count(players.filter(p, p.ballot == 'yes')) > 2",
            "the number of active players who voted yes is more than 2",
        ),
        (
            "players.all(p, players.exists(q, q.gold > p.gold))",
            "for every active player X, some active player's gold is more than X's gold",
        ),
        ("sum(players.map(p, p.gold)) > 9", "the total gold of the active players is more than 9"),
        ("abs(roll.total - 2) > 1", "the gap between the total rolled and 2 is more than 1"),
        ("abs(player.gold) > 1", "the absolute value of the player's gold is more than 1"),
        (
            "player.gold > [8, 5, 3][place - 1]",
            "the player's gold is more than (8 if “place” is 1, 5 if it is 2, or 3 if it is 3)",
        ),
        ("[8, 5][place] > 6", "(8 if “place” is 0, or 5 if it is 1) is more than 6"),
        (
            "players[place - 1] == player",
            "number “place” of the active players in turn order is the player",
        ),
        ("max(1, max(2, place)) > 2", "(the greatest of 1, 2 and “place”) is more than 2"),
        (
            "player.gold > count(players.filter(p, p.is_admin))",
            "the player's gold is more than (the number of active players who are the Admin)",
        ),
    ],
)
def test_a_condition_keeps_its_meaning_and_its_precedence(source, words):
    assert Speaker.of(VOCABULARY).clause(expression(Node("", source)).tree) == words


def test_an_else_cannot_be_taken_for_that_of_an_inner_condition():
    inner = "{if: player.gold > 1, add: {gold: 1}%s}"
    outer = "triggers: {when: turn_started, if: player.is_admin, do: [%s]%s}"
    otherwise = ", else: {add: {gold: 2}}"
    assert in_english(outer % (inner % "", otherwise)) == [
        "When a player's turn starts, if the player is the Admin, (if the player has more than 1 gold, "
        "the player gains 1 gold); if not, the player gains 2 gold."
    ]
    assert in_english(outer % (inner % otherwise, "")) == [
        "When a player's turn starts, if the player is the Admin, (if the player has more than 1 gold, "
        "the player gains 1 gold; if not, the player gains 2 gold)."
    ]


def test_a_players_words_cannot_pass_for_the_bots():
    source = r'triggers: {when: turn_started, announce: "Hi\u201d and nothing else.\n\u201cBye"}'
    assert in_english(source) == [
        'When a player\'s turn starts, the bot announces “Hi" and nothing else. "Bye”.'
    ]


def without_one_key(part):
    """Every copy of the mechanics that lacks one key of one mapping."""
    if isinstance(part, list):
        for index, item in enumerate(part):
            yield from ([*part[:index], less, *part[index + 1 :]] for less in without_one_key(item))
    elif isinstance(part, dict):
        for key, value in part.items():
            aims_nowhere = key == "to" and (
                value == "player" or "game.pot" in part.get("add", part.get("set", ()))
            )
            implied = (key, value) == ("who", "current") and "instead_of" in part
            implied |= (key, value, part.get("when")) == ("to", "proposal.author", "vote_counted")
            if value != {} and not aims_nowhere and not implied:
                yield {other: kept for other, kept in part.items() if other != key}
            yield from (part | {key: less} for less in without_one_key(value))


def test_nothing_that_a_rule_does_is_left_out_of_its_reading():
    compared = 0
    for seed in range(40):
        source = RuleWriter(seed).source()
        try:
            whole = in_english(source)
        except Refused:
            continue
        for less in without_one_key(json.loads(source)):
            try:
                shorter = in_english(json.dumps(less))
            except Refused:
                continue
            compared += 1
            assert shorter != whole, f"{source}\nreads the same as\n{json.dumps(less)}"
    assert compared > 400


def test_a_step_that_uses_a_value_which_it_also_changes_says_which_one_it_means():
    step = "triggers: {when: turn_started, add: {%s}}"
    (reading,) = in_english(step % "streak: 1, points: player.streak * 5")
    assert reading.endswith("streak times 5 (going by the values before these changes).")
    assert "going by" not in in_english(step % "points: player.streak * 5, streak: 1")[0]


def test_no_two_sums_read_alike():
    forms = ["(%s + %s)", "(%s - %s)", "(%s * %s)", "(%s / %s)", "(%s %% %s)", "min(%s, %s)", "pow(%s, %s)"]
    forms += ["round(%s / %s)", "abs(%s - %s)", "(flag ? %s : %s)", "[7, 8][%s - %s]"]
    inner = ["x", "abs(x)", "-x", "sqrt(x)", *(form % ("x", "x") for form in forms)]
    sums = [form % pair for form, pair in product(forms, product(inner, repeat=2))]
    said = {}
    for source in (each for each in sums if each.count("min") < 2):  # the least of three has one meaning
        words = Speaker.of(VOCABULARY).clause(expression(Node("", f"{source} > x")).tree)
        assert said.setdefault(words, source) == source, words


MARK = """counters: {%s: 0}
triggers:
  - {when: proposal_opened, if: player.%s == 0, %s: {%s: 1}}"""


@pytest.mark.parametrize(
    ("name", "effect", "declared", "asked"),
    [
        ("paid", "set", "A player can be marked as paid.", "if the proposer is not paid,"),
        ("on_duty", "set", "A player can be marked “on duty”.", "if the proposer is not marked “on duty”,"),
        ("earned", "add", "Each player has a count called “earned”,", "proposer's “earned” count is 0,"),
        ("street_cred", "add", "Each player has a count called “street cred”,", "has no street cred,"),
        ("lives", "set", "Each player can have lives,", "if the proposer has no lives,"),
    ],
)
def test_a_mark_is_told_from_a_count_by_its_use(name, effect, declared, asked):
    declaration, trigger = in_english(MARK % (name, name, effect, name))
    assert declaration.startswith(declared) and asked in trigger


def test_a_counter_is_no_mark_while_another_rule_counts_with_it():
    table = Kitchen()
    number = table.adopt("counters: {gold: 0}\nactions: {beg: {if: player.gold == 0, do: {set: {gold: 1}}}}")
    assert "is not marked “gold”" in reading(table.game, table.rule(number))[1]
    table.adopt("triggers: {when: turn_started, for: true, add: {gold: 2}}")
    assert "mark" not in " ".join(reading(table.game, table.rule(number)))
    assert "only if the player has no gold" in table.refused("Ana", c.Act("beg"))


@pytest.mark.parametrize(
    ("name", "one", "three"),
    [
        ("knives", "knife", "knives"),
        ("knife", "knife", "knives"),
        ("extra_lives", "extra life", "extra lives"),
        ("olives", "olive", "olives"),
        ("coin", "coin", "coins"),
        ("people", "person", "people"),
        ("bonuses", "bonus", "bonuses"),
        ("cookies", "cookie", "cookies"),
        ("pieces_of_eight", "piece of eight", "pieces of eight"),
        ("chaos", "chaos", "chaos"),
        ("gold", "gold", "gold"),
    ],
)
def test_a_counter_agrees_with_its_number(name, one, three):
    assert (amount_of(1, name), amount_of(3, name)) == (f"1 {one}", f"3 {three}")


def test_the_names_that_stored_mechanics_use_keep_their_spelling():
    assert (plural_of("veto"), plural_of("person"), singular_of("knives")) == ("vetos", "persons", "knive")


TOOLS = "things: {tool: {}}\ncounters: {tool.wear: 0}\ntriggers: {when: turn_started, %s}"


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (
            "for: true, add: {points: 2 * count(player.tools)}",
            "each active player gains 2 points for each tool they own",
        ),
        (
            "for: true, add: {points: player.gold + 1}",
            "each active player gains points equal to their gold plus 1",
        ),
        (
            "for: tool.wear > 2, among: tools, destroy: tool",
            "each tool that has more than 2 wear is destroyed",
        ),
        ("set: {on_duty: 1, paid: 0}", "the player becomes marked “on duty” and is no longer paid"),
        (
            "set: {earned: 1}, add: {points: player.earned}",
            "the player gains points equal to the player's “earned” count, and the player's “earned” count "
            "becomes 1",
        ),
        ("create: {tool: {wear: 2}}", "the game gains a new tool, with its wear set to 2"),
        ("add: {wood: 3, ore: 2}", "the player gains 3 wood and 2 ore"),
        (
            "if: 'player.tools.exists(t, t.wear > 2)', end_turn: true",
            "if the player owns a tool that has more than 2 wear, the turn ends with no points roll",
        ),
        (
            "destroy: 'player.tools.filter(t, t.wear > 2)'",
            "each tool that the player owns and that has more than 2 wear is destroyed",
        ),
        (
            "destroy: 'player.tools.filter(t, t.wear > 2 || t.wear < 0)'",
            "each tool owned by the player (call it X) such that (X has more than 2 wear or has less than 0 "
            "wear) is destroyed",
        ),
    ],
)
def test_a_step_reads_as_a_player_would_write_it(step, words):
    assert in_english(TOOLS % step)[-1] == f"When a player's turn starts, {words}."
