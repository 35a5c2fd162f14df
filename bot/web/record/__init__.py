"""The published record of a channel's games: its page and its exports."""
