"""All that is stored for good, pinned in `format-N.txt`. Never edit the pin of an earlier format.

After adding something, run `python -m tests.stored.schema`. It refuses a change that old data would not fit.
"""

import sys
from pathlib import Path
from typing import get_args

from bot.handlers.andys.game import ANDYS
from bot.handlers.importing.draft import Draft
from bot.handlers.nomic.game import NOMIC
from bot.handlers.record.sharing import _Posted
from bot.store.records import FORMAT, Record
from engine.basics import concrete
from engine.nomic.model.commands import Command
from engine.nomic.model.reasons import Why
from tests.stored.outline import misfits, outline, parsed, written

EVENTS = {game.kind: get_args(concrete(game.events)) for game in (NOMIC, ANDYS)}
ADVICE = (
    "Stored games would not open whole. Put the stored name, type or default back, and give a new field a "
    "default. If an event must change, raise FORMAT in bot/store/records.py, write an upcast like those in "
    "engine/nomic/replay/upcasts.py, and list the fields in UPCAST in tests/stored/schema.py."
)
# By the format that they were stored in, the fields that an upcast turns into today's.
UPCAST = {
    1: {
        *("nomic PoolFilled.source", "nomic PoolFilled.rolled", "nomic WaitingBegan.stage"),
        *(f"nomic ClockStruck.{field}" for field in ("key", "rule", "trigger", "player")),
    }
}


def pin(stored_format):
    return Path(__file__).with_name(f"format-{stored_format}.txt")


def today():
    lines = outline("note import-draft", Draft) | outline("note record-posts", _Posted)
    lines |= outline("command Command", Command)
    for game, events in EVENTS.items():
        for event in events:
            lines |= outline(f"{game} {event.__struct_config__.tag}", event)
    for command in Command.__subclasses__():
        lines |= outline(f"command {command.__name__}", command, without=Command.__struct_fields__)
    for record in Record.__subclasses__():
        lines |= outline(f"record {record.__name__}", record, without=["format"])
    # A sentence may be reworded, so long as it asks for no more details than were stored.
    return lines | {f"why {why.name}": (frozenset([f"{_details(why)} details"]), "") for why in Why}


def _details(why):
    return "all" if "{all}" in why.value else why.value.count("{}") + why.value.count("{:")


def breaks(stored_format, lines):
    found = misfits(parsed(pin(stored_format).read_text(encoding="utf-8")), lines)
    upcast = {path for since, paths in UPCAST.items() if since >= stored_format for path in paths}
    return [f"{path} {how}" for path, how in found.items() if path not in upcast]


if __name__ == "__main__":
    if broken := [line for n in range(1, FORMAT + 1) if pin(n).exists() for line in breaks(n, today())]:
        sys.exit("\n".join([*dict.fromkeys(broken), ADVICE]))
    pin(FORMAT).write_text(written(today()), encoding="utf-8")
