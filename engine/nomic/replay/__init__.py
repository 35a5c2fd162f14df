"""What a log of events comes to: the game as it stands, and its history."""
