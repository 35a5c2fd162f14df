"""What a Nomic is made of: its state, commands, events and rulebook."""
