"""The commands of Andy's Dice, in the order of its help."""

from functools import partial

from bot.chat.commands import help_lines
from bot.chat.messages import Answer, Clicked, Incoming, Said, Say, Secret, Show
from bot.handlers.andys import arguments, clicks
from bot.handlers.andys.moves import Moves, play_typed
from bot.handlers.andys.playing import IN_PRIVATE, Tables
from cards.andys.guide import guide, invitation, tally_card
from cards.andys.menus import cups_card
from engine.andys import commands as c
from engine.andys.judgment import ALLOW, REJECT
from engine.andys.views import tally_view
from engine.basics import Refused
from engine.words import clipped, nearest


async def _andy(tables: Tables, said: Said, rest: str) -> Answer:
    """Only the bare word is the call: a mistyped command must not cost anyone a die."""
    if not rest.strip(".! "):
        if (await tables.state(said)).table is None:
            return Show(invitation("No table is open here. “andy new” opens one."))
        return await play_typed(tables, said, c.CallAndy(), c.Seen())
    names = (name for name in declared.by_name if name.startswith("andy "))
    guess = nearest(rest.split()[0], (name.removeprefix("andy ") for name in names), 0.5)
    hint = f"Did you mean “andy {guess}”? " if guess else ""
    return Say(f"I don't know “andy {clipped(rest, 40)}”. {hint}Say “andy help” for the list.", private=True)


async def _open_weighted(tables: Tables, said: Said, rest: str) -> Answer:
    if not rest:
        raise Refused("say what there is to settle, as in “andy new weighted where to get lunch”.")
    return await play_typed(tables, said, c.Open(rest), c.Seen())


async def _wins(tables: Tables, said: Said, _: str) -> Answer:
    return Show(tally_card(tally_view(await tables.state(said))))


async def _cups(tables: Tables, incoming: Incoming) -> Answer:
    if incoming.place.scope != "personal":
        return Say(IN_PRIVATE, private=True)
    return Secret(cups_card(await tables.cups_of(incoming.sender.id)), IN_PRIVATE)


async def _typed_guide(tables: Tables, said: Said, rest: str) -> Answer:
    return Show(guide(EVERY_COMMAND, with_openers=said.place.scope != "personal"))


async def _clicked_guide(tables: Tables, click: Clicked) -> Answer:
    return Show(guide(EVERY_COMMAND, with_openers=False), "Andy's Dice")


declared = Moves()

declared.help("andy new", "open a table and host it")
declared.bare("andy new", c.Open(), "new", "Your table is open.")
declared.clicked("form", clicks.open_form, reads=True)

declared.help("andy new weighted TOPIC", "open a table that settles a question")
declared.typed("andy new weighted", _open_weighted)
declared.button("topic", lambda data: c.Open(data["text"]), "Your table is open.")

declared.help("andy join", "take a seat")
declared.bare("andy join", c.Join(), "join", "You are at the table.")

declared.help("andy start", "the host starts the high roll for seats")
declared.bare("andy start", c.HighRoll(), "start", "The high roll is made.")

declared.help("andy deal", "the host hands out unpicked colours and deals")
declared.bare("andy deal", c.Deal(), "deal", "The cups are dealt.")

declared.help("bid 3 4", "bid three 4s")
declared.text(("bid", "andy bid"), lambda table, said, rest: arguments.bid(rest))
declared.button("bid", lambda data: c.Raise(data.number("count"), data.number("face")), "Your bid is in.")
declared.button("raise", lambda data: arguments.bid(data["bid"]), "Your bid is in.")

declared.help("andy", "call Andy on the last bid")
declared.typed("andy", _andy)
declared.bare("andy call", c.CallAndy(), "call", "You called Andy.")
declared.bare("call andy", c.CallAndy())

declared.help("recount", "count the last reveal again, at a cost of two dice")
declared.bare("recount", c.Recount(), "recount", "The recount agreed with the first count.")
declared.bare("recount confirm", c.Recount())
declared.bare("andy recount", c.Recount(), called="recount")
declared.clicked("ask_recount", clicks.ask_recount)

declared.help("my dice", "see your cup, in a personal chat with me")
declared.typed(
    ("my dice", "show my dice", "andy dice", "andy show"), lambda tables, said, rest: _cups(tables, said)
)
declared.clicked("cups", _cups, reads=True)
declared.clicked("look", clicks.look, reads=True)

declared.help("andy help", "the rules, the club's words and every other command")
declared.typed(("andy help", "andy rules"), _typed_guide)
declared.clicked("guide", _clicked_guide, reads=True)
declared.clicked("more", clicks.more, reads=True)

declared.help("andy colour red", "pick your colour", "more")
declared.text(("andy colour", "andy color"), lambda table, said, rest: c.PickColour(rest.lower()))
declared.button("colour", lambda data: c.PickColour(data["colour"]), "That colour is yours.")

declared.help("andy reveal", "show everyone a cup that the last call left hidden", "more")
declared.bare("andy reveal", c.Reveal(), "reveal", "Your last cup is revealed.")

declared.help("andy again", "play again with the same dogs", "more")
declared.bare("andy again", c.PlayAgain(), "again", "A new table is open, with the same dogs.")

declared.help("andy parameter TEXT", "propose a limit on sitches", "more")
declared.text("andy parameter", lambda table, said, rest: c.ProposeParameter(rest))
declared.button("parameter", lambda data: c.ProposeParameter(data["text"]), "Your parameter is proposed.")

declared.help("andy agree 1, andy disagree 1", "vote on a parameter", "more")
declared.text("andy agree", lambda table, said, rest: c.VoteParameter(arguments.parameter(table, rest), True))
declared.text(
    "andy disagree", lambda table, said, rest: c.VoteParameter(arguments.parameter(table, rest), False)
)
declared.button("agree", lambda data: c.VoteParameter(data.number("number"), True), "You agree.")
declared.button("disagree", lambda data: c.VoteParameter(data.number("number"), False), "You disagree.")

declared.help("andy sitches", "the host settles the parameters and calls for sitches", "more")
declared.bare("andy sitches", c.CallSitches(), "sitches", "Sitches are called for.")

declared.help("sitch TEXT", "declare your sitch", "more")
declared.text(("sitch", "andy sitch"), lambda table, said, rest: c.Declare(rest))
declared.button("sitch", lambda data: c.Declare(data["text"]), "Your sitch is declared.")

declared.help("buyte @X, nut @X", "react to the sitch of each dog mentioned", "more")
declared.text(("buyte", "andy buyte"), partial(arguments.reaction, True))
declared.text(("nut", "andy nut"), partial(arguments.reaction, False))
declared.button("buyte", lambda data: c.React(data.number("sitch"), True), "Buyte given.")
declared.button("nut", lambda data: c.React(data.number("sitch"), False), "Nut given.")

declared.help("andy challenge @X", "take their sitch to Judgment", "more")
declared.text("andy challenge", lambda table, said, rest: c.Challenge(arguments.sitch(table, said, rest)))
declared.button("challenge", lambda data: c.Challenge(data.number("sitch")), "That sitch is before Judgment.")
declared.clicked("ask_challenge", clicks.ask_challenge)

declared.help("andy allow, andy reject", "rule on a challenged sitch", "more")
declared.bare("andy allow", c.Judge(ALLOW))
declared.bare("andy reject", c.Judge(REJECT))
declared.button("judge", lambda data: c.Judge(data["opinion"]), "You have ruled.")

declared.help("andy first @X, andy roll off", "settle a tie by Judgment, or by the dice", "more")
declared.text("andy first", lambda table, said, rest: c.Judge(arguments.seat(table, said, rest).id))
declared.bare("andy roll off", c.RollOff(), "rolloff", "The tie is rolled off.")

declared.help("andy table", "post the table's card again", "more")
declared.bare("andy table", c.Repost(), "repost", "The table's card is now the newest post.")
declared.bare("andy status", c.Repost(), called="andy table")

declared.help("andy wins", "the tally of wins here", "more")
declared.typed("andy wins", _wins)

declared.help("andy leave", "give up your seat", "more")
declared.bare("andy leave", c.Leave())
declared.clicked("leave", partial(clicks.for_good, lambda data: c.Leave(), "You have left the table."))

declared.help(
    "andy set raises either|dice", "the host chooses whether a higher face alone is a raise", "more"
)
declared.text("andy set", lambda table, said, rest: arguments.house_rule(rest))
declared.button(
    "set", lambda data: c.SetRules(data.altered("raises"), data.altered("ties")), "The house rules are saved."
)

declared.help("andy set ties roll|judgment", "the host chooses how high-roll ties are settled", "more")

declared.help(
    "andy remove @X, andy host @X, andy end",
    "the host removes a player, hands over, or closes the table",
    "more",
)
declared.text("andy remove", lambda table, said, rest: c.Remove(arguments.seat(table, said, rest).id))
declared.text("andy host", lambda table, said, rest: c.HandOver(arguments.seat(table, said, rest).id))
declared.bare("andy end", c.End())
declared.clicked("end", partial(clicks.for_good, lambda data: c.End(), "The table is closed."))
declared.button("remove", lambda data: c.Remove(data["player"]), "They have been removed.")
declared.button("host", lambda data: c.HandOver(data["player"]), "They are now the host.")

declared.help("andy take over", "become host of a table that has stalled", "more")
declared.bare("andy take over", c.TakeOver(), "takeover", "You are now the host.")


HELP = help_lines(declared.lines)
EVERY_COMMAND = [line for line in HELP if line[0] != "andy help"] + help_lines(declared.lines, "more")
