"""The typed commands, as help lists them."""

HELP: list[tuple[str, str]] = [
    ("andy new", "open a table and host it"),
    ("andy new weighted TOPIC", "open a table that settles a question"),
    ("andy join", "take a seat"),
    ("andy start", "the host starts the high roll for seats"),
    ("andy deal", "the host hands out unpicked colours and deals"),
    ("bid 3 4", "bid three 4s"),
    ("andy", "call Andy on the last bid"),
    ("recount", "count the last reveal again, at a cost of two dice"),
    ("my dice", "see your cup, in a personal chat with me"),
    ("andy help", "the rules, the club's words and every other command"),
]

EVERY_COMMAND: list[tuple[str, str]] = [
    *HELP[:-1],
    ("andy colour red", "pick your colour"),
    ("andy reveal", "show everyone a cup that the last call left hidden"),
    ("andy again", "play again with the same dogs"),
    ("andy parameter TEXT", "propose a limit on sitches"),
    ("andy agree 1, andy disagree 1", "vote on a parameter"),
    ("andy sitches", "the host settles the parameters and calls for sitches"),
    ("sitch TEXT", "declare your sitch"),
    ("buyte @X, nut @X", "react to a dog's sitch"),
    ("andy challenge @X", "take their sitch to Judgment"),
    ("andy allow, andy reject", "rule on a challenged sitch"),
    ("andy first @X, andy roll off", "settle a tie by Judgment, or by the dice"),
    ("andy table", "post the table's card again"),
    ("andy wins", "the tally of wins here"),
    ("andy leave", "give up your seat"),
    ("andy set raises either|dice", "the host chooses whether a higher face alone is a raise"),
    ("andy set ties roll|judgment", "the host chooses how high-roll ties are settled"),
    ("andy remove @X, andy host @X, andy end", "the host removes a player, hands over, or closes the table"),
    ("andy take over", "become host of a table that has stalled"),
]
