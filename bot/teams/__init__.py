"""Everything that knows the Bot Framework: activities in, answers and posts out, and the tokens for both."""
