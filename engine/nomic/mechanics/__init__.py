"""The language in which a rule tells the bot what it does: YAML, with expressions in a subset of CEL."""
