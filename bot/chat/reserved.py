"""The typed commands that no rule can take for itself, so that `vote` and `repeal` always work.

Each also covers the longer commands that it starts. The list is closed: a game may already use any other
word for an action or a seat, so every other command yields to that game's meaning.
"""

_NAMES = """
    #, abstain, accept, adjust, admin, admit, amend, andy, approve, attach, away, aye, back, bid, buyte,
    call andy, correct, declare, decline, deputy, dice room, dispute, do, edit, end game, export, fallback,
    forfeit, help, import, impossible, invite, join, judge, leave, log, mechanics, my dice, nay, new game,
    nick, no, nut, open the vote, open vote, outside roll, post, posted, proposal, propose, reading, record,
    recount, reinstate, reminders, repeal, roll, roster, rule, rules, salt, scribe, seat, settings,
    show my dice, sitch, start, status, template, templates, time zone, timezone, transmute, try, vote,
    withdraw, yes
"""
RESERVED = frozenset(name.strip() for name in _NAMES.split(","))
