"""Readers of rulesets and rosters: bytes in, findings out."""
