"""Nomic. The kernel here proposes, votes and keeps turns; all else is what the rules' mechanics say."""
