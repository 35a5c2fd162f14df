"""Applies stored outcomes. Nothing here consults a rule, the dice or the clock."""

from typing import Any

from msgspec.structs import replace

from engine.andys import events as e
from engine.andys.state import Case, Parameter, Seat, Showdown, Sitch, State, Table, Wins
from engine.basics import Event, Person
from engine.dice import ledger as dice

_BIDS_KEPT = 6


def evolve(state: State, event: Event) -> State:
    if isinstance(event, e.TableOpened):
        return replace(state, table=Table(event.number, event.host, event.topic, event.rules, dice.Ledger()))
    assert state.table
    tally = state.tally
    if isinstance(event, e.TableClosed) and event.winner:
        tally = _with_win(tally, state.table.seat(event.winner).person)
    return State(_at_table(state.table, event), tally)


def _at_table(table: Table, event: Event) -> Table:
    last = table.showdown
    match event:
        case e.Joined(person):
            return replace(table, seats=(*table.seats, Seat(person)))
        case e.Departed(player) if table.deal:
            walkout = player if player in table.cups else table.walkout
            return _with_seat(replace(table, walkout=walkout), player, dice=0, gone=True)
        case e.Departed(player):
            return _unseated(table, player)
        case e.HostChanged(host):
            return replace(table, host=host)
        case e.RulesChosen(rules):
            return replace(table, rules=rules)
        case e.TableClosed(winner):
            return replace(table, phase="over", winner=winner, cups={}, recent_bids=(), case=None)
        case e.CardReposted():
            return replace(table, posting=table.posting + 1)
        case e.WaitBegan(at):
            return replace(table, wait=table.wait + 1, quiet_since=at, reminders=0)
        case e.Reminded(at):
            return replace(table, quiet_since=at, reminders=table.reminders + 1, reminded=True)
        case e.ParameterProposed(number, player, text):
            parameters = (*table.parameters, Parameter(number, text, (player,)))
            return replace(table, parameters=parameters, parameters_proposed=number)
        case e.ParameterVoted(number, player, agrees):
            voted = (_voted(p, player, agrees) if p.number == number else p for p in table.parameters)
            return replace(table, parameters=tuple(voted))
        case e.ParameterDropped(number):
            return replace(table, parameters=tuple(p for p in table.parameters if p.number != number))
        case e.SitchesCalled(in_effect):
            kept = tuple(p for p in table.parameters if p.number in in_effect)
            return replace(table, phase="declaring", parameters=kept)
        case e.SitchDeclared(number, player, text):
            return _with_seat(replace(table, numbered=number), player, sitch=Sitch(number, text))
        case e.Reacted(champion, player, buyte):
            return _with_seat(table, champion, sitch=_reacted(table.seat(champion).sitch, player, buyte))
        case e.CaseOpened(number, parties, about):
            return replace(table, numbered=number, case=Case(number, parties, about))
        case e.OpinionGiven(judge, opinion):
            assert table.case
            return replace(table, case=replace(table.case, opinions=table.case.opinions | {judge: opinion}))
        case e.SitchJudged(champion, allowed):
            sitch = table.seat(champion).sitch
            table = replace(table, rejected=(*table.rejected, sitch.text)) if sitch and not allowed else table
            sitch = replace(sitch, upheld=True) if sitch and allowed else None
            return _with_seat(replace(table, case=None), champion, sitch=sitch)
        case e.TieJudged(first, others):
            for player in (first, *others):
                table = _with_seat(table, player, rank=(*table.seat(player).rank, int(player == first)))
            return _ranked(replace(table, case=None))
        case e.CaseDropped():
            return replace(table, case=None)
        case e.SeatingBegan(counts):
            seats = tuple(replace(seat, dice=counts[seat.id]) for seat in table.seats)
            return replace(table, phase="seating", seats=seats)
        case e.ColourTaken(player, colour):
            return _with_seat(table, player, colour=colour)
        case e.Dealt(number, deal, starter, cups):
            table = replace(table, phase="bidding", round=number, deal=deal, reminded=False)
            return replace(table, starter=starter, cups=cups, bids=0, recent_bids=())
        case e.BidMade(bid):
            recent = (*table.recent_bids, bid)[-_BIDS_KEPT:]
            table = replace(table, showdown=last and replace(last, fresh=False), reminded=False)
            return replace(table, bids=table.bids + 1, recent_bids=recent, walkout="")
        case e.AndyCalled(caller, counted, _, loser):
            assert table.bid
            showdown = Showdown(table.round, table.bid, caller, loser, cups=table.cups, counted=counted)
            return _with_seat(replace(table, showdown=showdown), loser, dice=table.seat(loser).dice - 1)
        case e.CupRevealed(player):
            assert last
            return replace(table, showdown=replace(last, volunteered=(*last.volunteered, player)))
        case e.Recounted(player, _, cost):
            assert last
            table = replace(table, showdown=replace(last, recounter=player, recount_cost=cost))
            return _with_seat(table, player, dice=table.seat(player).dice - cost)
        case dice.Rolled(player=player, faces=faces):
            seat = table.seat(player)
            table = _with_seat(table, player, rolls=seat.rolls + faces, rank=seat.rank + faces)
            table = _ranked(_with_seat(table, player, receipts=(*seat.receipts, dice.receipt(event))))
    assert isinstance(event, dice.DiceEvent)
    return replace(table, ledger=dice.evolve(table.ledger, event))


def _with_seat(table: Table, player: str, **changes: Any) -> Table:
    return replace(table, seats=tuple(replace(s, **changes) if s.id == player else s for s in table.seats))


def _ranked(table: Table) -> Table:
    return replace(table, seats=tuple(sorted(table.seats, key=lambda seat: seat.rank, reverse=True)))


def _unseated(table: Table, player: str) -> Table:
    """Before the first deal, a player leaves nothing behind: no seat, no vote, no reaction."""
    seats = (replace(s, sitch=_reacted(s.sitch, player, None)) for s in table.seats if s.id != player)
    parameters = (_voted(parameter, player, None) for parameter in table.parameters)
    return replace(table, seats=tuple(seats), parameters=tuple(parameters))


def _voted(parameter: Parameter, player: str, agrees: bool | None) -> Parameter:
    agreed, disagreed = _sides(parameter.agreed, parameter.disagreed, player, agrees)
    return replace(parameter, agreed=agreed, disagreed=disagreed)


def _reacted(sitch: Sitch | None, player: str, buyte: bool | None) -> Sitch | None:
    if sitch is None:
        return None
    buytes, nuts = _sides(sitch.buytes, sitch.nuts, player, buyte)
    return replace(sitch, buytes=buytes, nuts=nuts)


def _sides(
    ayes: tuple[str, ...], noes: tuple[str, ...], player: str, aye: bool | None
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Both sides, with this player moved to the one they chose, or to neither."""
    ayes, noes = (tuple(other for other in side if other != player) for side in (ayes, noes))
    return (*ayes, player) if aye else ayes, (*noes, player) if aye is False else noes


def _with_win(tally: tuple[Wins, ...], person: Person) -> tuple[Wins, ...]:
    before = sum(wins.count for wins in tally if wins.person.id == person.id)
    others = [wins for wins in tally if wins.person.id != person.id]
    return tuple(sorted([*others, Wins(person, before + 1)], key=lambda wins: -wins.count))
