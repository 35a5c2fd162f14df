"""A round: the deal, the bids, the Andy call, the reveal and the recount."""

from collections.abc import Iterable

from engine.andys import commands as c
from engine.andys import events as e
from engine.andys.draft import Draft
from engine.andys.legal import during, makes, needs, seated
from engine.andys.state import FACES, Bid, Showdown, Table
from engine.basics import Refused
from engine.dice import Cup
from engine.words import count

RECOUNT_PENALTY = 2
NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def spoken(number: int, face: int) -> str:
    """A bid as it is said: "three 4s"."""
    return f"{NUMBER_WORDS[number] if number < len(NUMBER_WORDS) else number} {face}{'s' * (number != 1)}"


def on_move(table: Table) -> str:
    return table.left_of(table.bid.player) if table.bid else table.starter


def lowest_raises(table: Table) -> list[tuple[int, int]]:
    """The least count that may be bid of each face, as (count, face), lowest bid first."""
    least = ((_least_count(table, face), face) for face in FACES)
    return sorted(bid for bid in least if bid[0] <= table.dice_in_play)


def _least_count(table: Table, face: int) -> int:
    if table.bid is None:
        return 1
    higher_face_will_do = table.rules.raises == "either" and face > table.bid.face
    return table.bid.count + (0 if higher_face_will_do else 1)


def _has_dice(table: Table, player: str) -> str:
    return "" if table.seat(player).dice else "you are out of dice."


def _on_move(table: Table, player: str) -> str:
    return "" if player == on_move(table) else f"it is {table.name(on_move(table))}'s move."


_PLAYING = (during("bidding"), seated, _has_dice)
_raisable = needs(lowest_raises, "no bid can beat that one, so you have to call Andy.")
_bid_made = needs(lambda table: table.bid, "nobody can call Andy before the first bid.")


@makes(c.Raise, *_PLAYING, _on_move, _raisable)
def raise_bid(draft: Draft, move: c.Raise) -> None:
    table, number, face = draft.table, move.count, move.face
    if face not in FACES:
        raise Refused("a die's face is 1 to 6. “bid 3 4” bids three 4s.")
    if not 1 <= number <= table.dice_in_play:
        most = table.dice_in_play
        raise Refused(f"with {count(most, 'die', 'dice')} in play, bid 1 to {most}.")
    if table.bid and number < _least_count(table, face):
        standing, lowest = spoken(table.bid.count, table.bid.face), spoken(*lowest_raises(table)[0])
        raise Refused(f"{spoken(number, face)} does not beat {standing}. The lowest raise is {lowest}.")
    draft.emit(e.BidMade(Bid(draft.player, number, face)))


@makes(c.CallAndy, *_PLAYING, _bid_made, _on_move)
def call_andy(draft: Draft, _: c.CallAndy) -> None:
    table, bid, caller = draft.table, draft.table.bid, draft.player
    assert bid
    counted: list[str] = []
    found, unseen = 0, table.dice_in_play
    for player in table.alive_from(caller):
        counted.append(player)
        found += matches([table.cups[player]], bid.face)
        unseen -= table.seat(player).dice
        if found >= bid.count or found + unseen < bid.count:
            break
    draft.emit(e.AndyCalled(caller, tuple(counted), found, caller if found >= bid.count else bid.player))
    deal_or_finish(draft, table.round + 1, after=caller)


def matches(cups: Iterable[Cup], face: int) -> int:
    return sum(cup.faces.count(face) for cup in cups)


def tally(showdown: Showdown) -> int:
    return matches((showdown.cups[player] for player in showdown.counted), showdown.bid.face)


def recount_cost(table: Table, player: str) -> int:
    """Two dice for the round in all, so the die that the call cost counts toward them."""
    assert table.showdown
    return min(table.seat(player).dice, RECOUNT_PENALTY - (player == table.showdown.loser))


def _holds_hidden_cup(table: Table, player: str) -> str:
    last = table.showdown
    if last is None or player not in last.cups:
        return "you have no cup from an Andy call to reveal."
    return "your last cup is already revealed." if player in last.counted + last.volunteered else ""


@makes(c.Reveal, seated, _holds_hidden_cup)
def reveal(draft: Draft, _: c.Reveal) -> None:
    draft.emit(e.CupRevealed(draft.player))


def _recountable(table: Table, _: str) -> str:
    if table.showdown is None:
        return "there has been no Andy call to recount."
    if table.showdown.recounter:
        return "that call has already been recounted."
    return "" if table.showdown.fresh else "too late: the next round has had a bid."


@makes(c.Recount, *_PLAYING, _recountable)
def recount(draft: Draft, _: c.Recount) -> None:
    """Nobody can spill these dice, so the second count always agrees with the first."""
    table, player = draft.table, draft.player
    assert table.showdown
    draft.emit(e.Recounted(player, tally(table.showdown), recount_cost(table, player)))
    deal_or_finish(draft, table.round, after=table.showdown.caller)


def deal_or_finish(draft: Draft, round_number: int, *, after: str = "") -> None:
    """Play starts left of `after`, or else with the round's starter or the next who still has dice."""
    table = draft.table
    if len(table.alive) == 1:
        draft.emit(e.TableClosed(winner=table.alive[0]))
        return
    starter = table.left_of(after) if after else table.alive_from(table.starter or table.alive[0])[0]
    deal = table.deal + 1
    cups = {p: draft.dice.deal(table.ledger, deal, p, table.seat(p).dice) for p in table.alive}
    draft.emit(e.Dealt(round_number, deal, starter, cups))
