"""Getting the bot into Teams and onto Azure."""

from pathlib import Path

BUILD_FILE = "build.txt"


def build_id() -> str:
    """Which upload this code came in, so that an upgrade can tell the new bot from the old. Else empty."""
    stamp = Path(__file__).with_name(BUILD_FILE)
    return stamp.read_text("ascii") if stamp.exists() else ""
