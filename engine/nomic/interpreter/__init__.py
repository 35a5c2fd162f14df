"""Runs the mechanics of the rules in force."""
