import json
import re
from collections import Counter
from hashlib import sha256
from itertools import combinations_with_replacement

import msgspec
import pytest

from engine.basics import Refused
from engine.dice import ChainDice, Spec, source
from engine.dice.audit import ExportedGame, audit
from engine.dice.ledger import Anchored, Ask, DiceEvent, Ledger, contribute, describe
from engine.dice.proof import commitment_of
from tests.support.dice import LoadedDice
from tests.support.proofs import Rolling

ASK = Ask("ana", "points", "turn 1 points", Spec(20, 6))


def findings(game):
    return audit(msgspec.convert(game.export(), ExportedGame))


def chi_square(outcomes, kinds):
    tally = Counter(outcomes)
    expected = tally.total() / kinds
    assert len(tally) == kinds
    return sum((seen - expected) ** 2 / expected for seen in tally.values())


def test_faces_are_uniform_and_independent():
    game = Rolling()
    rolls = [game.roll("2d6").faces for _ in range(6000)]
    # The bounds are the 99.9th percentiles for 5 and 35 degrees of freedom.
    assert chi_square([first for first, _ in rolls], 6) < 20.5
    assert chi_square(rolls, 36) < 66.6
    assert chi_square([(rolls[i][0], rolls[i + 1][0]) for i in range(0, 6000, 2)], 36) < 66.6
    assert (findings(game).proved, findings(game).fault) == (6000, "")


def test_a_big_die_does_not_favour_its_low_faces():
    game = Rolling()
    faces = [face for _ in range(400) for face in game.roll("100d10000").faces]
    # Without rejection, the faces up to 5,536 would come up 59% of the time.
    assert sum(face <= 5536 for face in faces) / len(faces) == pytest.approx(0.5536, abs=0.008)


def test_cups_are_uniform():
    game = Rolling()
    cups = [game.dice.deal(game.ledger, deal, "ana", 5) for deal in range(2000)]
    assert chi_square([face for cup in cups for face in cup.faces], 6) < 20.5


def test_asking_again_cannot_fish_for_another_roll():
    game = Rolling()
    reworded = Ask("ben", "dunk", "turn 2", ASK.dice, "please")
    assert game.dice.roll(game.ledger, ASK)[-1].faces == game.dice.roll(game.ledger, reworded)[-1].faces


def test_a_contribution_changes_the_faces():
    plain, salted = Rolling(), Rolling()
    salted.apply(contribute("ben", "pickle"))
    assert plain.roll("20d6").faces != salted.roll("20d6").faces


def test_casual_and_outside_rolls_do_not_move_the_games_dice():
    quiet, busy = Rolling(), Rolling()
    busy.roll(purpose="casual")
    busy.enter("scribe", 3)
    first, third = quiet.roll("20d6"), busy.roll("20d6")
    assert (first.n, third.n) == (1, 3)
    assert first.faces == third.faces


def test_no_two_games_share_a_name_or_an_anchor():
    starts = [ChainDice(s, log).start(n) for s in (b"a", b"b") for log in ("x", "y") for n in (1, 2)]
    assert len({play.game for play, _ in starts}) == 8
    assert len({event.anchor for start in starts for event in start}) == 16


@pytest.mark.parametrize("length", [1, 31, 32, 33])
def test_a_spent_chain_is_renewed_with_the_anchor_it_promised(length):
    game = Rolling(length=length)
    promised = game.ledger.play.successor
    for _ in range(length + 1):
        game.roll()
    renewal = game.events[-2]
    assert (renewal.why, renewal.anchor) == ("spent", promised)
    assert promised in describe(renewal)
    assert (findings(game).proved, findings(game).restarts) == (length + 1, [])


@pytest.mark.parametrize("rolled", [0, 1, 2])
def test_a_new_secret_starts_a_new_chain_in_public(rolled):
    game = Rolling(length=2)
    for _ in range(rolled):
        game.roll()
    foreseen = game.dice.roll(game.ledger, ASK)[-1]
    game.dice = ChainDice(b"after the restore", "vectors", length=2)
    assert game.roll("20d6").faces != foreseen.faces
    assert "backup is restored" in describe(game.events[-2])
    assert (findings(game).fault, findings(game).restarts) == ("", [rolled + 1])


def test_a_channel_with_no_game_can_still_roll():
    anchor, rolled = ChainDice(b"s", "log").roll(Ledger(), Ask("ana", "casual", "casual", Spec(1, 6)))
    assert isinstance(anchor, Anchored) and anchor.game
    assert sha256(bytes.fromhex(rolled.link)).hexdigest() == anchor.anchor


def test_nothing_public_holds_a_link_that_is_still_to_come():
    game = Rolling(length=4)
    game.roll()
    public = json.dumps(game.export()) + msgspec.json.encode([game.ledger, game.events]).decode()
    future = [game.roll(purpose=purpose).link for purpose in ("points", "casual") for _ in range(8)]
    assert not [link for link in future if link in public]


def test_a_roll_after_a_restart_walks_its_chain_once_and_later_ones_barely(monkeypatch):
    game = Rolling()
    hashes = []
    monkeypatch.setattr(source, "sha256", lambda link: hashes.append(link) or sha256(link))
    source._marks.cache_clear()
    game.roll()
    assert len(hashes) <= source.CHAIN_LENGTH + 32
    hashes.clear()
    game.roll()
    assert len(hashes) < 32


def test_a_shown_key_opens_no_other_cup():
    game = Rolling()
    shown, hidden, later = (game.dice.deal(game.ledger, *who, 5) for who in ((1, "a"), (1, "b"), (2, "b")))
    every_cup = list(combinations_with_replacement(range(1, 7), 5))

    def opened_by(key):
        guesses = {commitment_of(key, game.ledger.game, 1, "b", cup): cup for cup in every_cup}
        return guesses.get(hidden.commitment)

    assert [opened_by(cup.key) for cup in (shown, later, hidden)] == [None, None, hidden.faces]


def test_a_room_code_is_new_for_each_roll_and_cannot_be_read_as_dice():
    game = Rolling()
    codes = {game.dice.code(game.ledger, "pool"), game.dice.code(game.ledger, "points")}
    game.enter("room", 3)
    codes.add(game.dice.code(game.ledger, "pool"))
    assert len(codes) == 3
    assert all(re.fullmatch("[BCF-Z]{10}", code) for code in codes)


@pytest.mark.parametrize("faces", [(0,), (7,), (3, 9)])
def test_an_outside_roll_must_fit_its_dice(faces):
    with pytest.raises(Refused, match="from 1 to 6"):
        Rolling().enter("scribe", *faces)


def test_events_survive_storage():
    game = Rolling()
    game.apply(contribute("ana", "joined"))
    game.roll("2d6-1", comment="🎲")
    assert msgspec.json.decode(msgspec.json.encode(game.events), type=list[DiceEvent]) == game.events


def test_a_host_who_picks_faces_is_caught():
    game = Rolling()
    game.dice = LoadedDice()
    game.roll()
    game.dice.load(*[6] * 20)
    assert game.roll("20d6").total == 120
    assert findings(game).fault.startswith("roll 2 was changed: it shows 6 6")
