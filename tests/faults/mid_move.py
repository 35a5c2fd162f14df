"""The games that a fixture leaves in mid-move, a channel each, in the form that `Player.follow` reads.

All channels share one clock, so those that let time pass come before those that leave a timer running.
"""

from tests.support.running_game import ROSTER, RULES

_STARTED = """
    Ana: new game
    All: join
    Ana: start
"""
_DELAYS = """{
  counters: {gold: 0, game.pot: 10}, labels: {place: [Town, Mine], game.season: [Dry, Wet]},
  actions: {
    save: {limit: 1 per day, do: [
      {after: 3 hours, add: {gold: 5}},
      {do: [
        {after: 5 hours, add: {gold: -50}},
        {after: 1 turn, add: {gold: 700}, do: [{after: 2 turns, add: {gold: -9000}}]}]}]},
    bet: {limit: 1 per round, target: true, amount: {max: 9}, do: [
      {if: amount > 5, do: [{after: 2 turns, to: target, add: {gold: amount * 10000}}],
       else: [{after: 7 hours, add: {gold: -300000}}]},
      {add: {game.pot: 1}, set: {game.season: Wet, place: Mine}}]}},
  triggers: [
    {when: took_effect, after: 9 hours, add: {game.pot: 40}},
    {when: action_taken, if: action.name == 'save', do: [{after: 3 turns, add: {gold: 2000000}}],
     else: [{after: 11 hours, add: {game.pot: -600}}]},
    {when: turn_ended, roll: 1d6, let: {share: roll.total * 1000},
     do: [{after: 2 turns, add: {game.pot: share}}]}]}"""
_CLOCKS = """{counters: {days: 0, idle: 0, late: 0}, triggers: [
  {when: daily, at: "12:00", for: true, add: {days: 1}},
  {when: player_idle, time: 20 hours, add: {idle: 10}},
  {when: player_late, time: 10 hours, add: {late: 100}}]}"""
_ROOM = """{settings: {dice_room: club}, actions: {spin: {target: true, amount: {max: 9}, choice: [up, down],
  roll: 1d6, do: [{add: {points: roll.total}},
  {roll: 2d4, to: target, add: {points: roll.total + amount}}]}}}"""
_GIFTS = """actions: {give: {target: true, amount: {max: 9}, choice: [hats, caps], approval: target,
  do: [{to: target, add: {points: amount}}]}}"""
_QUIET_TURN = """
    Turn: propose Nothing.
    Turn: open vote
    All: vote no
    Turn: roll
"""


def _adopted(mechanics):
    return f"""
        Turn: propose As the mechanics say.
        Turn: mechanics {" ".join(mechanics.split())}
        Turn: open vote
        All: vote yes
        Ana: declare
    """


def _pasted(text):
    return "⏎" + text.replace("\n", "⏎")


LEFT = {
    "Won": f"""{_STARTED}
        Ana: transmute 109
        Ana: open vote
        All: vote yes
        Ana: declare
        Ana: roll
        {_adopted("triggers: [{when: took_effect, win: true}]")}""",
    "Tied": """
        Ana: andy new
        Ben Cy Dee Zoe Jacob Eli: andy join
        Ana: andy set ties judgment
        Ana: andy start
        Ana Ben Cy Dee Zoe Jacob Eli> refresh
        Ana Ben Cy Dee Zoe Jacob Eli> andy.judge""",
    "Clocks": f"""{_STARTED}{_adopted(_CLOCKS)}
        Clock: 13
        Ben: nick Benny
        Clock: 13
        Cy: dispute Do the clocks stop?""",
    "Reminded": f"""{_STARTED}
        Ana: reminders 4 hours, 0-24, weekends
        Clock: 5""",
    "Room pools": """
        Ana: new game
        All: join
        Ana: dice room club
        Ana: start""",
    "Room points": f"{_STARTED}{_adopted(_ROOM)}Ana: roll",
    "Room action": f"{_STARTED}{_adopted(_ROOM)}Ana: dunk",
    "Room second roll": f"""{_STARTED}{_adopted(_ROOM)}
        Ben: spin @Cy 7 down
        Play: 1""",
    "Delays": f"""{_STARTED}{_adopted(_DELAYS)}
        Cy: save
        Ana: roll
        Ben: save
        Ana: bet @Ben 8
        Ben: bet @Cy 2""",
    "Grace": f"""{_STARTED}
        Ana: amend 207 Fifty points win.
        Ana: mechanics settings: {{win_points: 50}}
        Ana: open vote in 2 hours""",
    "Bought": f"""{_STARTED}
        Ana: adjust @Ben +12 A start.
        Ana: repeal 215
        Ana: open vote
        Ana: vote yes
        Ben: vote no 1 buy 7""",
    "Secret": f"""{_STARTED}{_adopted("settings: {secret_ballots: true, ballot_changes: 1}")}
        Ana: roll
        Ben: propose immutable Secrets are kept.
        Ben: open vote
        Ana: vote no 1
        Ben: vote yes""",
    "Declaring": f"""{_STARTED}
        Ana: propose Everyone gets a hat.
        Ana: mechanics counters: {{hats: 1}}
        Ana: open vote
        All: vote yes""",
    "Request": f"{_STARTED}{_adopted(_GIFTS)}Cy: give @Ben 6 caps",
    "Invitation": f"""{_STARTED}
        Ana: invite @Dee She argues well.
        Ben: invite yes""",
    "Import": f"""
        Ana: new game
        Ana: import rules{_pasted(RULES)}
        Ana: import roster{_pasted(ROSTER)}
        Ana: import match Benjamin @Ben
        Ana: import mechanics 202 211 215
        Ana: import burnt 217-219
        Ana: import set win_points 200""",
    "Bidding": """
        Ana: andy new
        Ben Cy: andy join
        Ana: andy start
        Ana: andy deal
        Turn: bid 15 6
        Turn: andy
        Turn: bid 1 3
        Turn: bid 2 4""",
    "Weighted": """
        Ana: andy new weighted Lunch
        Ben Cy: andy join
        Ben: andy parameter Within a mile
        Cy: andy parameter No soup
        Cy: andy disagree 2""",
}
TIMED = ("Clocks", "Delays", "Grace")  # time alone changes their figures

# How each plays on, in this order. A button that is pressed here is on a card from before.
NEXT = [
    ("Won", "Ben> nomic.new"),
    ("Tied", "Ana: andy deal"),
    ("Bought", "Ben: vote no 0 buy 1\nCy> nomic.vote side=yes\nAna: declare\nAna: roll"),
    ("Secret", "Ana> nomic.vote side=yes\nAna: vote no\nCy> nomic.vote side=no\nAna: declare\nBen: roll"),
    ("Declaring", "Ana> nomic.declare\nAna: roll"),
    ("Request", "Ben> nomic.offer"),
    ("Invitation", "Ana Cy> nomic.invitation\nDee: accept"),
    ("Import", "Ana> import.confirm\nAna: start\nPlay: 5"),
    ("Bidding", "Turn> andy.look\nTurn> andy.call\nPlay: 4"),
    ("Weighted", "Dee> andy.join\nAna Cy: andy agree 1\nAna: andy sitches\nAll: sitch Pho\nDee: sitch Tacos"),
    ("Weighted", "Ana Ben: buyte @Dee\nAna: andy start\nAna: andy deal"),
    ("Delays", "Ben Cy: save\nAna Ben: bet @Cy 9"),  # all refused, since the limits are used up
    ("Clocks", "Clock: 1\nClock: 3\nCy: judge They do.\nClock: 2\nClock: 2\nClock: 2\nClock: 2"),
    ("Grace", "All: vote yes\nAna: declare"),
    ("Delays", _QUIET_TURN * 3 + "Clock: 24\nBen: save\nAna: bet @Cy 9"),
    ("Room pools", "Play: 2"),
    ("Room points", "Play: 2"),
    ("Room action", "Play: 2"),
    ("Room second roll", "Play: 1"),
    ("Reminded", "Clock: 30\nAna: propose At last."),
]
