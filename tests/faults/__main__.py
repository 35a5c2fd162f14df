"""The whole fault suite: `python -m tests.faults [--seed N] [PYTEST OPTIONS]`."""

import os
import sys
from pathlib import Path

import click
import pytest


@click.command(context_settings={"ignore_unknown_options": True})
@click.option("--seed", default=1, help="Chooses the moves and faults. Timing still differs between runs.")
@click.argument("options", nargs=-1, type=click.UNPROCESSED)
def main(seed, options):
    os.environ |= {"FAULTS_ALL": "1", "FAULTS_SEED": str(seed)}
    sys.exit(pytest.main([str(Path(__file__).parent), "-v", "-s", *options]))


if __name__ == "__main__":
    main()
