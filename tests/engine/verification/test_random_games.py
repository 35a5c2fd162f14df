"""For a long run, set PICKAXE_SEEDS to a few dozen."""

import json
import os
from collections import defaultdict
from functools import cache, reduce
from operator import getitem

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.procedure import RULESETS
from tests.support.record import written
from tests.support.sealed import SIGNER, random_nomics, random_tables, verified

SEEDS = range(int(os.environ.get("PICKAXE_SEEDS", "3")))
TRUSTING = ("--beacon-test-key", SIGNER.key)
# These are for people to read, and another release may give them otherwise.
WORDING = (
    "world",
    "log",
    "under_way",
    "rules.history.how",
    "rules.caveat",
    "proposals.note",
    "score_changes.why",
)


@cache
def games(kind, seed):
    return (random_nomics if kind == "nomic" else random_tables)(seed)


def leaves(value, path=()):
    if isinstance(value, dict | list) and value:
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(each, (*path, key))
    else:
        yield path


@cache
def fields(kind, seed):
    """The longest game, and the places in it of each kind of field, so that rare kinds are tried as often."""
    record, places = max(games(kind, seed), key=lambda each: len(each[kind]["moves"])), defaultdict(list)
    for path in leaves(record[kind]):
        places[
            ".".join(key for key in path[: 4 if path[0] == "moves" else None] if isinstance(key, str))
        ].append(path)
    return json.dumps(record), places


def changed(kind, seed, path, by):
    record = json.loads(fields(kind, seed)[0])
    holder, key = reduce(getitem, path[:-1], record[kind]), path[-1]
    people, old = [player["id"] for player in record[kind]["players"]], holder[key]
    if by is None:
        del holder[key]
    elif isinstance(old, bool):
        holder[key] = not old
    elif isinstance(old, int):
        holder[key] = old + by
    elif isinstance(old, list | dict):
        holder[key] = [people[0]] if isinstance(old, list) else {people[0]: by}
    elif old is None or old in people:
        holder[key] = next(other for other in (*people[by % 2 :], *people, "Zed") if other != old)
    else:
        holder[key] = old[:-1] + ("1" if old.endswith("0") else "0")
    return verified(record, *TRUSTING)


def require_noticed(kind, seed, name, path, by):
    result = changed(kind, seed, path, by)
    if f"{name}.".startswith(tuple(f"{each}." for each in WORDING)):
        assert "or it was changed" in result.output, path
    else:
        assert result.exit_code == 1, path


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", ["nomic", "andys"])
def test_an_honest_game_passes(kind, seed):
    for record in games(kind, seed):
        result = verified(record, *TRUSTING)
        assert result.exit_code == 0, result.output
        assert "Checked: the seal over" in result.output
        for doubt in ("was changed", "not know", "is not the beacon's", "made no roll"):
            assert doubt not in result.output


@pytest.mark.parametrize("seed", SEEDS)
def test_so_does_one_whose_procedure_keeps_changing(seed):
    for record in random_nomics(seed, 200, RULESETS[(seed + seed // 3 + 2) % 3]):
        result = verified(record, *TRUSTING)
        assert (result.exit_code, "was changed" in result.output) == (0, False), result.output
        assert written(record, "md") and written(record, "csv") and written(record, "html")


@pytest.mark.parametrize(("kind", "seed"), [("nomic", 0), ("andys", 1)])
def test_one_field_of_every_kind_is_guarded(kind, seed):
    for name, paths in fields(kind, seed)[1].items():
        require_noticed(kind, seed, name, paths[-1], 1)


@pytest.mark.parametrize(
    "name",
    ["rules.enforced", "score_changes.roll", "score_changes.rule", "rolls.beacon.url", "rolls.beacon.round"],
)
@pytest.mark.parametrize("by", [1, None], ids=["changed", "taken out"])
def test_what_a_release_works_out_is_guarded_too(name, by):
    require_noticed("nomic", 1, name, fields("nomic", 1)[1][name][-1], by)


@settings(max_examples=25 * len(SEEDS), deadline=None)
@given(st.sampled_from(["nomic", "andys"]), st.sampled_from(SEEDS), st.data())
def test_changing_any_one_field_that_bears_on_play_fails(kind, seed, data):
    places = fields(kind, seed)[1]
    name = data.draw(st.sampled_from(sorted(places)))
    path, by = data.draw(st.sampled_from(places[name])), data.draw(st.sampled_from([-1, 1, 2, 99]))
    require_noticed(kind, seed, name, path, by)
