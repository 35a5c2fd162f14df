"""The language in which a rule tells the bot what it does: YAML whose expressions are CEL."""
