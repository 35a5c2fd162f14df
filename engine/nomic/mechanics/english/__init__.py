"""Mechanics read aloud, for voters who have never programmed."""
