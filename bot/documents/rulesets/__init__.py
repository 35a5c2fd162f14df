"""From lines to rules. `reader` is the way in, and a label is the number at the start of a line."""
