"""From tables to players. `reader` is the way in."""
