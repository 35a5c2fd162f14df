"""Whole matches, played at random."""

import json
from functools import reduce
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.handlers.andys.posts import posts
from cards.andys.menus import cups_card, menu
from cards.andys.table_card import table_card
from engine.andys import events as e
from engine.andys.evolve import evolve
from engine.andys.state import State
from engine.andys.views import view
from engine.dice.audit import ExportedGame, audit
from tests.support.andys import DOGS, Club, export_of, random_match


@pytest.mark.parametrize("topic", [None, "Lunch"])
@pytest.mark.parametrize("players", range(2, 13))
def test_a_match_ends_with_one_winner_and_never_waits_for_a_player_who_is_out(players, topic):
    club = Club(*DOGS[:players], topic=topic, seed=players)
    for _ in random_match(club, Random(players)):
        table = club.table
        assert all(0 <= dice <= 5 for dice in club.held.values())
        assert set(club.awaited) <= set(table.alive if table.deal else table.present)
        assert bool(club.awaited) == (table.phase != "over")
    assert club.table.alive == [club.table.winner]
    findings = audit(msgspec.convert(club.export(), ExportedGame))
    assert (findings.fault, findings.proved) == ("", club.table.ledger.rolls)


def test_a_stored_log_and_a_snapshot_both_read_back_as_the_same_state():
    club = Club(*DOGS[:5], topic="Lunch")
    for _ in random_match(club, Random(1)):
        assert msgspec.json.decode(msgspec.json.encode(club.state), type=State) == club.state
    stored = msgspec.json.decode(msgspec.json.encode(club.log), type=list[list[e.EVENTS]])
    assert reduce(evolve, (event for move in stored for event in move), State()) == club.state


def with_other_cups(log, rng, viewer):
    """The same log, but for the faces and key of each cup that was never revealed and is not the viewer's."""
    revealed = {(r["deal"], dog) for r in export_of(log)["rounds"] for dog in r["revealed"]}

    def swapped(deal, dog, cup):
        if dog == viewer or (deal, dog) in revealed:
            return cup
        faces = sorted((face + rng.randrange(5)) % 6 + 1 for face in cup.faces)
        return replace(cup, faces=tuple(faces), key=rng.randbytes(32).hex())

    def redealt(event):
        if not isinstance(event, e.Dealt):
            return event
        return replace(event, cups={dog: swapped(event.deal, dog, cup) for dog, cup in event.cups.items()})

    return [[redealt(event) for event in move] for move in log]


def everything_seen(log, viewer):
    """Each shared post and each of the viewer's own cards, after every move, and then the export."""
    state, seen = State(), []
    for move in log:
        before, state = state, reduce(evolve, move, state)
        own = view(state, viewer)
        seen += [post.draw() for post in posts(before, move, state)] + [table_card(own), menu(own)]
        seen += [cups_card([own])] if viewer in state.table.cups else []
    return json.dumps([seen, export_of(log)]).encode()


@settings(max_examples=30, deadline=None)
@given(st.integers(0, 2**32), st.integers(2, 5), st.booleans(), st.sampled_from(["Pickle", "Pepto", "Zoe"]))
def test_other_players_hidden_cups_make_no_difference_to_anything_a_viewer_gets(
    seed, players, weighted, viewer
):
    rng = Random(seed)
    club = Club(*DOGS[:players], topic="Lunch" if weighted else None, seed=seed)
    for _ in random_match(club, rng):
        if club.table.phase == "bidding" and rng.random() < 0.05:
            club.wait(hours=1)
            break
    assert everything_seen(with_other_cups(club.log, rng, viewer), viewer) == everything_seen(
        club.log, viewer
    )


def test_a_viewers_own_cup_does_make_a_difference_to_them_alone():
    log = Club("Pickle", "Pepto").deal([1] * 5, [2] * 5).log
    other = with_other_cups(log, Random(0), "Pepto")
    assert everything_seen(other, "Pickle") != everything_seen(log, "Pickle")
    assert everything_seen(other, "Pepto") == everything_seen(log, "Pepto")
