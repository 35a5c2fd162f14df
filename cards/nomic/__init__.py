"""The cards of a Nomic."""
