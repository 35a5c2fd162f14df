"""A chat service in the bot's own terms: what arrives, who handles it, and what can be sent."""
