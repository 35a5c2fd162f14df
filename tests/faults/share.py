"""How much of the suite runs. A plain test run takes a quick share, and `python -m tests.faults` all."""

import os

EVERYTHING = bool(os.environ.get("FAULTS_ALL"))
SEED = int(os.environ.get("FAULTS_SEED", 1))


def quick(*stores):
    """Puts a test in the quick share, on these stores."""

    def mark(test):
        test.quick_on = stores
        return test

    return mark
