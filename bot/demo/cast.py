"""The made-up Team that the demo and the tests play in."""

from collections.abc import Callable
from datetime import datetime

from bot.demo.workspace import Workspace

NAMES = ("Ana", "Ben", "Cy", "Jacob", "Zoe", "Dee", "Scott Dendy")


def sample_team(clock: Callable[[], datetime]) -> Workspace:
    workspace = Workspace("Games Club", clock)
    for name in NAMES:
        workspace.add_member(name)
    workspace.channel("Random")
    workspace.group_chat("Lunch crew")
    return workspace
