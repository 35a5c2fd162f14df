"""One file for each part of the game: what its events do to the state, and how the log tells of them."""
