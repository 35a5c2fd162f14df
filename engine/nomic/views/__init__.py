"""What cards may show of a game. Each view is an allow-list, for one viewer or the whole channel."""
