"""What the seal and the export leave out of a table's events. Sealed games rely on it: only ever add."""

from engine.seal import Plain, Sealing


def _public(event: Plain) -> Plain:
    if event["event"] == "Dealt":
        event["cups"] = {player: {"commitment": cup["commitment"]} for player, cup in event["cups"].items()}
    return event


SEALING = Sealing("TableOpened", _public)
