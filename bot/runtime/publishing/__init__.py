"""Keeps each channel's cards up to date with its log, within Teams' rate limits."""
