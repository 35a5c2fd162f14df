"""What each event does to a game. A fold serves the event types in its signature."""
