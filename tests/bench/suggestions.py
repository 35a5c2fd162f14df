"""Scores the language model that is set, against the cookbook: `python -m tests.bench.suggestions [RECIPE…]`.

The model gets a recipe's title and words, and the names that its tests use, with that recipe left out of the
prompt. Its mechanics are right if the recipe's own tests pass with them in its place.
"""

import asyncio
import contextlib
import io
import os
from collections import defaultdict
from pathlib import Path

import click
import pytest

from bot.handlers.nomic.suggestions import manual, suggested
from bot.model import Model, ModelTrouble
from engine.basics import Refusal, Refused
from engine.nomic.authoring.suggesting import opening
from engine.nomic.interpreter.language import read
from engine.nomic.model import commands as c
from tests.support.manual import RECIPES, Kitchen
from tests.support.procedure import new_rule
from tests.support.recipes import Cooking, needed_by

TESTS = sorted(map(str, (Path(__file__).parents[1] / "engine/nomic").glob("*/test_*recipes.py")))


class _Users:
    """A pytest plugin that notes which tests adopt each recipe."""

    def __init__(self):
        self.of = defaultdict(set)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item):
        adopt = Kitchen.adopt

        def noting(table, recipe, *rolls, **named):
            self.of[recipe].add(f"{item.path}::{item.name}")
            return adopt(table, recipe, *rolls, **named)

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Kitchen, "adopt", noting)
            return (yield)


def _passes(*arguments, plugins=()):
    with contextlib.redirect_stdout(io.StringIO()):
        return pytest.main(["-qx", "-p", "no:cacheprovider", *arguments], [*plugins]) == 0


def _wording(number):
    own = read(RECIPES[number])
    names = [*map(str, (*own.values, *own.of_things, *own.formulas)), *own.things, *own.actions]
    names += [each.name for action in own.actions.values() for each in action.inputs]
    words = " ".join(manual().recipes[number].partition("```")[0].replace("\n\n", ". ", 1).split())
    return f"{words} Use these names: {', '.join(dict.fromkeys(names))}." if names else words


def _verdict(model, number, tests):
    table = Cooking(*needed_by(number))

    def check(mechanics):
        if isinstance(outcome := table.asked(table.current, c.Propose(new_rule(mechanics))), Refusal):
            raise Refused(outcome.reason, outcome.rule)

    prompt = opening(manual(), table.game, _wording(number), without_recipe=number)
    try:
        mechanics = asyncio.run(suggested(model, prompt, check)).mechanics
    except ModelTrouble as trouble:
        return f"none: {trouble}"
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(RECIPES, number, mechanics)
        return "right" if mechanics and _passes(*sorted(tests)) else "wrong"


@click.command(help=__doc__)
@click.argument("numbers", nargs=-1, type=int)
@click.option("--patience", default=600.0, help="Seconds to wait for one answer.")
def main(numbers, patience):
    url, name, key = (os.environ.get(f"PICKAXE_{each}", "") for each in ("MODEL_URL", "MODEL", "MODEL_KEY"))
    if not (url and name):
        raise click.UsageError(
            "Set PICKAXE_MODEL_URL and PICKAXE_MODEL, and PICKAXE_MODEL_KEY if it needs one."
        )
    users, model, verdicts = _Users(), Model(url.rstrip("/"), name, key, patience=patience), []
    if not _passes(*TESTS, "-k", "not pinned", plugins=[users]):
        raise click.ClickException("The cookbook's own tests fail.")
    for number in (each for each in numbers or RECIPES if users.of[each]):
        verdicts.append(_verdict(model, number, users.of[number]))
        click.echo(f"{number:3} {verdicts[-1]}")
    right, checked = verdicts.count("right"), verdicts.count("right") + verdicts.count("wrong")
    click.echo(f"{name}: of {len(verdicts)} recipes, {checked} passed the checker and {right} were right.")


if __name__ == "__main__":
    main()
