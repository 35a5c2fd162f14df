"""The stored format."""

from typing import get_args

from engine.basics import Event
from engine.nomic.model import events as e
from engine.nomic.replay.evolve import served_by
from engine.nomic.replay.folds import people, play, rules


def test_every_event_can_be_read_back_and_has_exactly_one_fold():
    defined = {kind for kind in Event.__subclasses__() if kind.__module__ == e.__name__}
    stored = get_args(e.NomicEvent)
    folded = [kind for fold in (*people.FOLDS, *play.FOLDS, *rules.FOLDS) for kind in served_by(fold)]
    assert defined <= set(stored)
    assert sorted(folded, key=str) == sorted(stored, key=str)
