"""docs/mechanics.md names the whole vocabulary, and its examples do what it says."""

import re
from datetime import timedelta

import pytest

from engine.nomic.interpreter.effects import EFFECTS
from engine.nomic.interpreter.names import VOCABULARY
from engine.nomic.mechanics import limits, reader, syntax
from engine.nomic.mechanics.settings import SETTINGS, Settings
from engine.nomic.mechanics.structure import PHASES
from engine.nomic.mechanics.trigger_events import EVENTS
from engine.nomic.model import commands as c
from engine.words import lasting
from tests.support.manual import Kitchen, examples, in_english, page

REFERENCE = page("mechanics.md")
PRIZE, WAGER, POT = examples("mechanics.md")


def test_every_word_of_the_vocabulary_is_in_the_reference():
    fields = [field for name in VOCABULARY.names.values() for field in name.fields]
    vocabulary = {
        *(*SETTINGS, *EVENTS, *PHASES, *reader.SECTIONS, *reader.STEP_KEYS, *reader.ACTION_KEYS),
        *(*EFFECTS, *VOCABULARY.names, *VOCABULARY.player, *fields),
        *(*syntax.FUNCTIONS, *syntax.LOOPS, *syntax.SEARCHES),
    }
    in_code = re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", REFERENCE + page("world.md"))))
    assert vocabulary - set(in_code) == set()


def test_every_default_has_words():
    for name in SETTINGS:
        assert SETTINGS[name].in_words(getattr(Settings(), name)).endswith(".")


def test_the_stated_choices_of_each_setting_are_accepted_and_read_differently():
    rows = re.findall(r"^\| `(\w+)` \| ((?:`\w+`, )+`\w+`) \| `", REFERENCE, re.MULTILINE)
    assert len(rows) == 13
    for name, cell in rows:
        choices = re.findall(r"\w+", cell)
        readings = {in_english(f"settings: {{{name}: {choice}}}")[0] for choice in choices}
        assert len(readings) == len(choices)


def test_the_stated_limits_are_the_real_ones():
    prices = ("STEPS_FOR_AN_EFFECT", "STEPS_FOR_A_ROLL", "STEPS_FOR_AN_EXPRESSION")
    real = [value for name, value in vars(limits).items() if name.isupper() and name not in prices]
    table = REFERENCE.partition("## Limits")[2].split("\n\n")[1]
    stated = re.findall(r"\| ([0-9][\w, ]*) \|$", table, re.MULTILINE)
    assert sorted(stated) == sorted(lasting(v) if isinstance(v, timedelta) else f"{v:,}" for v in real)


def test_the_first_example_is_read_out_as_quoted():
    assert "\n".join(f"> {line}" for line in in_english(PRIZE)) in REFERENCE


def test_the_quoted_mistake_is_the_real_message():
    assert f"> {Kitchen().refusal_of(PRIZE.replace('proposal.adopted', 'player.pionts > 0'))}\n" in REFERENCE


@pytest.mark.parametrize(("face", "points"), [(3, [1, 15, 0]), (4, [11, 5, 0])])
def test_the_wager_pays_whoever_called_the_die(face, points):
    table = Kitchen()
    table.adopt(WAGER)
    table.set("Ben", points=10)
    table.do("Ben", c.Act("wager", "Ana", 5, "odd"))
    table.dice.load(face)
    table.do("Ana", c.AnswerOffer(True))
    assert table.each("points") == points


def test_the_pot_grows_daily_and_is_scooped_a_turn_after_a_six():
    table = Kitchen()
    table.enact(POT)
    table.roll(5)
    table.wait(days=3)
    table.play_turn(6)
    assert (table["Ben"].points, table.game.values["pot"]) == (12, 0)
    assert "Ben scoops the pot of 6." in table.log
