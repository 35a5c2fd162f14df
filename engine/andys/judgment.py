"""Judgment: who rules on a challenged sitch or a tie, and when they have ruled."""

from collections import Counter

from engine.andys.commands import Judge
from engine.andys.draft import Draft
from engine.andys.events import OpinionGiven
from engine.andys.legal import makes, running
from engine.andys.state import Case, Table
from engine.basics import Refused
from engine.words import listed

ALLOW, REJECT = "allow", "reject"


def judges(table: Table, parties: tuple[str, ...]) -> list[str]:
    """The host, or everyone who is not a party if the host is one."""
    return [p for p in table.present if p not in parties] if table.host in parties else [table.host]


def yet_to_rule(table: Table, case: Case) -> list[str]:
    return [judge for judge in judges(table, case.parties) if judge not in case.opinions]


def _judging(table: Table, player: str) -> str:
    if table.case is None:
        return "nothing is before Judgment."
    bench = judges(table, table.case.parties)
    return "" if player in bench else f"this is for {listed(map(table.name, bench))} to judge."


@makes(Judge, running, _judging)
def give_opinion(draft: Draft, move: Judge) -> None:
    case, judge, opinion = draft.table.case, draft.player, move.opinion
    assert case
    if case.sitch and opinion not in (ALLOW, REJECT):
        raise Refused("a sitch is before Judgment: say “andy allow” or “andy reject”.")
    if not case.sitch and opinion not in case.parties:
        raise Refused("a tie is before Judgment: say “andy first @X”, naming one of those who are tied.")
    if case.opinions.get(judge) == opinion:
        raise Refused("you have already ruled that way.")
    draft.emit(OpinionGiven(judge, opinion))


def verdict(table: Table, case: Case) -> str | None:
    """What most judges hold; an empty string if they all ruled and split; None while it is open."""
    bench = judges(table, case.parties)
    held = Counter(case.opinions[judge] for judge in bench if judge in case.opinions)
    for opinion, voices in held.items():
        if voices * 2 > len(bench):
            return opinion
    return None if yet_to_rule(table, case) else ""
