"""When a release adds a built-in name, a game that was using the word keeps its own meaning."""

import json
from pathlib import Path

import pytest

from engine.nomic.interpreter.language import mechanics_of, reading
from engine.nomic.interpreter.names import VOCABULARY
from engine.nomic.mechanics.syntax import KEYWORDS
from engine.nomic.mechanics.vocabulary import LANGUAGE
from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change, Rule
from tests.support.drawn import Drawn
from tests.support.upgrade import BUILT_IN_VALUE, BUILT_IN_WORDS

FIRST = json.loads(Path(__file__).with_name("first_language.json").read_text(encoding="utf-8"))


def paying(amount, first=""):
    return f'actions: {{pay: {{do: [{first}{{add: {{points: "{amount}"}}}}]}}}}'


# Each pays 3 points by its own meaning of the word.
OWN = {
    "label": "labels: {team: [Red, Blue]}\n" + paying("player.team == 'Red' ? 3 : 0"),
    "counter": "counters: {team: 3}\n" + paying("player.team"),
    "game counter": "counters: {game.team: 3}\n" + paying("game.team"),
    "let": paying("team", "{let: {team: 3}}, "),
    "loop": paying("sum([1, 2].map(team, team))"),
    "seat": "seats: {team: The Team}\n" + paying("seats.team.points * 0 + 3"),
}
each_use = pytest.mark.parametrize("mechanics", OWN.values(), ids=OWN)


@each_use
def test_a_game_keeps_its_word_through_every_change(mechanics, upgrade):
    table = Drawn()
    number = table.adopt(mechanics)
    english = reading(table.game, table.rule(number))
    upgrade.add_name("team")
    table.draws = True

    assert table.gain_from("pay") == 3
    assert reading(table.game, table.rule(number)) == english
    table.amend(number, mechanics + "\nsettings: {win_points: 200}")
    table.roll()
    assert table.rule(number).language == LANGUAGE + 1
    assert table.gain_from("pay") == 3
    table.drop(number)
    table.reinstate(number)
    assert table.gain_from("pay") == 3


@each_use
def test_a_dormant_word_is_still_the_games_own(mechanics, upgrade):
    table = Drawn()
    number = table.adopt(mechanics)
    english = reading(table.game, table.rule(number))
    table.drop(number)
    upgrade.add_name("team")
    assert reading(table.game, table.rule(number)) == english
    table.reinstate(number)
    assert table.gain_from("pay") == 3


@each_use
def test_a_proposal_that_was_voted_on_keeps_its_word(mechanics, upgrade):
    table = Drawn()
    table.open(Change("enact", text="A new rule.", mechanics=mechanics))
    table.vote("yes")
    english = reading(table.game, table.proposal.change)
    upgrade.add_name("team")
    assert reading(table.game, table.proposal.change) == english
    table.do(table.admin, c.Declare())
    assert table.gain_from("pay") == 3


def test_the_word_is_the_games_own_in_the_very_move_that_brings_it(upgrade):
    table = Drawn()
    mechanics = "counters: {team: 3}\ntriggers: [{when: took_effect, set: {points: player.team}}]"
    table.open(Change("enact", text="A new rule.", mechanics=mechanics))
    table.vote("yes")
    upgrade.add_name("team")
    table.do(table.admin, c.Declare())
    assert table["Ana"].points == 3


@pytest.mark.parametrize("in_force", [True, False], ids=["in force", "repealed"])
@each_use
def test_an_imported_game_brings_its_word(mechanics, in_force, upgrade):
    upgrade.add_name("team")
    table = Drawn(start=False)
    table.do(table.admin, c.ImportGame((c.ImportedRule("201", "Teams.", True, in_force, mechanics),)))
    table.start()
    if not in_force:
        table.reinstate(201)
    assert table.gain_from("pay") == 3
    assert BUILT_IN_WORDS not in " ".join(reading(table.game, table.rule(201)))


@pytest.mark.parametrize("name", ["player.team", "game.team", "team"])
def test_any_other_game_gets_the_built_in(name, upgrade):
    table = Drawn()
    upgrade.add_name("team")
    number = table.adopt(paying(name))
    assert BUILT_IN_WORDS in " ".join(reading(table.game, table.rule(number)))
    assert table.gain_from("pay") == BUILT_IN_VALUE


@pytest.mark.parametrize("use", sorted(OWN.keys() - {"loop"}))  # a loop's name reaches no further than it
def test_any_other_game_cannot_take_the_word(use, upgrade):
    table = Drawn()
    upgrade.add_name("team")
    assert "is taken" in table.refusal_of(OWN[use])


def test_a_new_built_in_name_says_which_language_brought_it():
    def first(names, stem=""):
        for word, each in names.items():
            if each.since == 1:
                yield stem + word
                yield from first(each.fields, f"{word}.")

    found = {*first(VOCABULARY.names), *first(VOCABULARY.player, "player.")}
    assert found == set(FIRST["names"]), "Raise LANGUAGE, and give it to a new name as `since`. Remove none."


def test_no_keyword_is_ever_added():
    assert set(KEYWORDS) == set(FIRST["keywords"]), "A game may be using that word. Make it a built-in name."


def test_all_that_the_first_release_offered_stays_readable():
    read = {name: mechanics_of(Rule(1, "", True, mechanics=s)) for name, s in FIRST["mechanics"].items()}
    assert len(read) > 60
    assert {name: each.unreadable for name, each in read.items() if each.unreadable} == {}
