"""The games: pure and synchronous, with no I/O and no knowledge of Teams."""
