"""Wordings that are known only by their hashes. The one here is made up, in the shape of Suber's."""

import pytest
from msgspec.structs import replace

from bot.documents.rulesets.reader import read_ruleset
from bot.handlers.importing.draft import Draft
from bot.handlers.importing.offers import offers
from engine.nomic.model import recognition
from engine.nomic.model.starting import NAMES, ruleset
from engine.nomic.model.wordings import Wording, known, passage_of, words_of
from tests.support.playing import rule
from tests.support.running_game import document

AT_TABLE = "Whoever gathers 100 points has won the day."
BY_POST = "Over letters, victory waits until someone gathers 200 points."


@pytest.fixture(autouse=True)
def made_up_wording(monkeypatch):
    passages = (passage_of(AT_TABLE, "goal", "die"), passage_of(BY_POST, "goal", "post"))
    extra = Wording(208, words_of(AT_TABLE), words_of(BY_POST) - words_of(AT_TABLE), passages)
    suber = replace(known("suber"), wordings=(*known("suber").wordings, extra))
    monkeypatch.setattr(recognition, "known", lambda name: suber if name == "suber" else known(name))
    yield
    recognition.recognise.cache_clear()


@pytest.mark.parametrize(
    ("text", "fit", "goal", "by_post"),
    [
        (AT_TABLE, "unchanged", 100, False),
        (f"{AT_TABLE}\n\n{BY_POST}", "unchanged", 200, True),
        ("Whoever gathers **one hundred**\n[points](points.md) has WON the day", "unchanged", 100, False),
        ("Whoever gathers ~~100~~ 150 points has won the day.", "mended", 150, False),
        (f"{AT_TABLE} {BY_POST.replace('200', '250')}", "mended", 250, True),
        ("Whoever gathers 100 points has not won the day.", "changed", 100, False),
        (f"{AT_TABLE} Ties replay.", "changed", 100, False),
    ],
)
def test_what_is_kept_dropped_or_changed_decides_the_offer(text, fit, goal, by_post):
    draft = Draft("").with_ruleset(read_ruleset(document({208: text})))
    offered = {offer.number: offer for offer in offers(draft)}
    assert (offered[208].fit, offered[208].mechanics) == (fit, f"settings: {{win_points: {goal}}}")
    assert ("291" in offered[202].mechanics) == by_post


async def test_rules_that_state_both_ways_of_scoring_ask_which(team):
    await team.say("Ana", "new game")
    await team.say("Ana", f"import rules {document({208: f'{AT_TABLE} {BY_POST}'})}")
    assert "“import reading scoring die”" in await team.say("Ana", "import mechanics all")
    await team.say("Ana", "import mechanics")
    await team.click("Ana", "Back", reading_scoring="die")
    await team.say("Ana", "import confirm")
    assert (await rule(team, "208"))["mechanics"] == "settings: {win_points: 100}"


@pytest.mark.parametrize("name", NAMES)
def test_every_known_wording_is_of_a_starting_rule_and_can_be_compared(name):
    rules = {rule.number: rule for rule in ruleset(name).rules}
    options = {option for reading in ruleset(name).readings.values() for option in reading.options}
    for wording in known(name).wordings:
        assert any(passage.part for passage in wording.passages) or not rules[wording.rule].mechanics
        assert {passage.option for passage in wording.passages} <= {"", *options}


def test_the_stored_hashes_are_made_as_the_code_makes_them():
    stored = {passage.hash for wording in known("suber").wordings for passage in wording.passages}
    assert {passage_of(words).hash for words in ("alphabetical order", "by **First Names**")} <= stored
    cap = [wording for wording in known("suber").wordings if wording.rule == 209][-1]
    assert words_of("mutable rules") < cap.words


def test_only_the_rules_that_are_matched_are_compared_word_by_word(monkeypatch):
    compared, compare = [], recognition.compare
    monkeypatch.setattr(recognition, "compare", lambda *pair: compared.append(pair) or compare(*pair))
    starting = ruleset("suber").rules

    def comparisons(size):
        compared.clear()
        rules = tuple(recognition.Held(n, starting[n % len(starting)].text) for n in range(size))
        assert recognition.recognise(rules).ruleset == "suber"
        return len(compared)

    assert comparisons(1_000) < 2 * comparisons(len(starting))
