"""The shell around the games: command line, HTTP, storage and posting."""
