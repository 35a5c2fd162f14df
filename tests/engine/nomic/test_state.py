"""The state holds facts by id, and none of the kernel's English."""

import re
from functools import reduce

import msgspec
import pytest
from msgspec.structs import replace

from bot.handlers.nomic.keys import thread_key
from engine.nomic.model import events as e
from engine.nomic.model.rulebook import Change
from engine.nomic.model.starting import starting_rules
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Ballot, Proposal, Tally
from engine.nomic.replay.evolve import evolve
from tests.support.nomic import Table
from tests.support.nomic_chaos import MECHANICS, Chaos

QUOTED = " ".join(
    [
        "Some <b>wording</b>. Other wording. Corrected. Prose is always allowed.",
        "Why not? Is that legal? It stands. Our room The room is down.",
        *MECHANICS,
        *(f"{rule.text} {rule.mechanics}" for rule in starting_rules()),
    ]
)


def phrases(value, path=""):
    """Each text of several words that no person or rule wrote."""
    if isinstance(value, dict):
        if value.get("event") == "Announced" and value["rule"] and isinstance(value["text"], str):
            return  # a rule's own sentence, with its blanks filled
        for key, each in value.items():
            yield from phrases(each, f"{path}.{key}")
    elif isinstance(value, list | tuple):
        for each in value:
            yield from phrases(each, path)
    elif isinstance(value, str) and re.search("[a-z] [a-z]", value) and value not in QUOTED:
        label = re.sub(r" \([^()]*\)$", "", value)  # an action's label is followed by its inputs
        if label not in QUOTED:
            yield path, value


@pytest.mark.parametrize(("seed", "room"), [(0, False), (1, False), (2, False), (3, True)])
def test_random_play_leaves_no_english_in_the_state(seed, room):
    table = Chaos(seed, room=room, draws=0)
    table.play(300)
    game, found = Game(), {}
    for event in table.events:
        game = evolve(game, event)
        if isinstance(event, e.Acted | e.TurnEnded | e.GameEnded):
            found |= phrases(msgspec.to_builtins(replace(game, rulebook=None)))
    assert found == {}


def test_two_proposals_keep_their_own_stage_ballots_and_thread():
    table = Table()
    table.open()
    first, vote = table.proposal, table.proposal.vote
    second = Proposal("P2", "Ben", Change("repeal", 216), thread="elsewhere")
    game = reduce(
        evolve,
        [
            e.TurnStarted(2, 1, "Ben", table.now),
            e.Drafted(second),
            e.BallotCast("P1", Ballot("Cy", "yes")),
        ],
        table.game,
    )
    assert [(p.id, p.stage) for p in game.undecided] == [("P1", "open"), ("P2", "draft")]

    game = reduce(
        evolve,
        [
            e.VoteOpened("P2", None, vote),
            e.BallotCast("P2", Ballot("Cy", "no")),
            e.BallotCast("P2", Ballot("Ana", "no")),
            e.BallotCast("P1", Ballot("Ana", "yes")),
            e.BallotDropped("P2", "Ana", ""),
            e.VoteClosed("P1", Tally((), 2, 0, True)),
        ],
        game,
    )
    one, two = game.proposals.values()
    assert (one.stage, two.stage) == ("adopted", "open")
    assert {key: ballot.side for key, ballot in one.vote.ballots.items()} == {"Cy": "yes", "Ana": "yes"}
    assert {key: ballot.side for key, ballot in two.vote.ballots.items()} == {"Cy": "no"}
    assert (one.thread, two.thread) == (first.thread, "elsewhere")
    assert (thread_key(game, one), thread_key(game, two)) == (f"{game.id}/turn 1", f"{game.id}/turn 2")
    assert evolve(game, e.Declared("P1", "Ana")).undecided == [two]
