"""Andy's Dice and Weighted Andy's Dice.

The club's "sitch" can mean a player, an option or a category. Here a player has a `Seat`,
an option is a `Sitch` and a category is a `topic`.
"""
