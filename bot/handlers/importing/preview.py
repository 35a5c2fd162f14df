"""What a draft would do to the game, in words for a card or a terminal."""

from collections.abc import Iterator, Sequence

from bot.handlers.importing.draft import Draft
from bot.handlers.importing.offers import began_from, left_open, offers, readings_of, recognised, taken
from bot.handlers.importing.plan import Rehearsal
from bot.handlers.importing.progress import lapse_in
from bot.handlers.importing.set_up import Wanted, wanted
from cards.importing import Preview
from engine.nomic.interpreter.language import law_of
from engine.nomic.mechanics.settings import ESSENTIAL
from engine.nomic.model.state import Game, Player
from engine.nomic.play.lobby import open_readings
from engine.words import clipped, count, listed

_NAMED = 20

# The settings that every group has a view on, with how each default is written.
ASKED = {
    "win_points": ("Points to win", "100"),
    "points_dice": ("Dice for points", "1d6"),
    "threshold": ("Share of the vote needed", "majority"),
    "vote_pool": ("Votes a turn", "1"),
}


def preview(draft: Draft, before: Game, rehearsal: Rehearsal) -> Preview:
    facts = [("Ruleset", draft.ruleset.summary if draft.ruleset else "the lobby's, unchanged")]
    game = rehearsal.game
    if not game:
        return Preview(facts, [], [], rehearsal.problem)
    if draft.ruleset:
        numbers = sorted(offer.number for offer in taken(draft))
        attached = f"attached to {_some(numbers)}" if numbers else "none, so all rules are prose"
        facts += [("Began from", recognition(draft)), ("Mechanics", attached)]
    facts += _play(draft, game)
    set_up = [*wanted(draft, before, rehearsal.command.by)]
    facts += [(each.title, each.value) for each in set_up if each.command]
    rows = {person.id: draft.players[row].name for row, person in draft.people.items() if person}
    players = [_player(game.players[key], rows.get(key, "")) for key in game.order]
    return Preview(facts, players, [*_left_behind(draft, set_up), *_cautions(draft, before, game)], "")


def recognition(draft: Draft) -> str:
    found, title = recognised(draft), began_from(draft).title
    if not found:
        return "no ruleset that I know by its wording"
    return f"{title}, with {count(len(found.matches), 'rule')} known by their wording"


def _play(draft: Draft, game: Game) -> Iterator[tuple[str, str]]:
    law, numbers = law_of(game), game.rulebook.numbers
    if not law.settings.turns:
        yield "Turns", "none"
    elif game.active:
        yield "Next turn", f"turn {game.first_turn:,}, {game.active[0].name}"
    if law.settings.numbering == "proposals":
        yield "Next proposal", str(numbers.next_proposal)
    else:
        yield "Next numbers", f"{numbers.next(True)} if mutable, {numbers.next(False)} if immutable"
    if draft.amended:
        yield "Amended lately", f"{_some(draft.amended)}, oldest first"
    for reading, option in open_readings(game).values():
        if option != next(iter(reading.options)):
            yield reading.question.rstrip("?"), reading.options[option].meaning
    unset = {name: default for name, (_, default) in ASKED.items()} | game.fallbacks
    if not law.settings.turns:
        del unset["points_dice"]
    if fallbacks := [f"{name} {value}" for name, value in unset.items() if not law.source(name)]:
        yield "Fallbacks", ", ".join(fallbacks)


def _player(player: Player, row_name: str) -> tuple[str, str]:
    alias = f" (“{row_name}”)" if row_name not in ("", player.name) else ""
    counters = [f"{name} {value}" for name, value in player.values.items() if value]
    status = [] if player.status == "active" else [player.status if player.bound else "seat held"]
    return player.name + alias, clipped(", ".join([count(player.points, "point"), *status, *counters]), 200)


def _cautions(draft: Draft, before: Game, game: Game) -> Iterator[str]:
    law = law_of(game)
    for read, what in ((draft.ruleset, "ruleset"), (draft.roster, "roster")):
        if read and (read.notes or read.left_out):
            found = [count(len(read.notes), "reading") + " to check"] * bool(read.notes)
            found += [count(len(read.left_out), "passage") + " left out"] * bool(read.left_out)
            yield f"The {what} has {listed(found)}."
    yield from _about_mechanics(draft)
    if lapse := lapse_in(draft, law):
        yield lapse.after if lapse.values.items() <= game.values.items() else lapse.before
    yield from _not_kept(before, game)
    if held := [p.name for p in game.players.values() if not p.bound and p.seat not in law.seats]:
        yield f"Not matched to anyone: {_some(held)}. A held seat takes no turns until “seat NAME @Person”."
    if gone := [p.name for p in before.players.values() if p.bound and p.id not in game.players]:
        yield f"Joined the lobby but not on the roster, so out of the game: {_some(gone)}."
    counters = {name for player in draft.players for name in player.counters}
    counters |= {name for labels in draft.resumes.labels.values() for name in labels}
    if strays := sorted(counters - {"votes", *map(str, law.values)}):
        yield f"No rule's mechanics use {_some(strays)} yet. The amounts are kept."
    own = [name.word for name in law.values if not name.shared]
    if draft.roster and (unlisted := [name for name in own if name not in counters]):
        yield f"The roster has no column for {_some(unlisted)}, so everyone starts afresh there."
    if overruled := [f"{name} ({law.source(name)})" for name in draft.fallbacks if law.source(name)]:
        yield f"A rule comes before the fallback for {_some(overruled)}."
    goal = law.settings.win_points
    if leaders := [p.name for p in game.active if goal is not None and p.points >= goal]:
        target = f"{ESSENTIAL['win_points']} of {law.settings.win_points:,}"
        yield f"Already at {target}, which would end the game at once: {_some(leaders)}."


def _about_mechanics(draft: Draft) -> Iterator[str]:
    offered, chosen = offers(draft), taken(draft)
    if offered and not chosen:
        yield f"Starting mechanics are on offer for {count(len(offered), 'rule')}."
    elif left := [o.rule.number for o in offered if o.fit == "changed" and o.number not in draft.mechanics]:
        yield f"These look changed, so they stay prose unless you tick them: {_some(left)}."
    if unread := [offer.rule.number for offer in chosen if offer.fit == "number"]:
        yield f"Only the number matches a starting rule, so check that the mechanics fit: {_some(unread)}."
    for offer in chosen:
        if offer.fit in ("mended", "changed"):
            yield f"Rule {offer.rule.number}: {offer.change}"
        yield from (f"Rule {offer.rule.number}: {note}" for note in offer.notes)
    enforced = {offer.starting.number for offer in chosen if offer.starting}
    for name in left_open(draft):
        reading = began_from(draft).readings[name]
        key = readings_of(draft).get(name) or next(iter(reading.options))
        if name not in draft.readings and enforced & reading.options[key].phrases.keys():
            others = listed(
                (f"“import reading {name} {each}”" for each in reading.options if each != key), "or"
            )
            answer = f"Your rules say both. {reading.options[key].meaning}, unless you say {others}."
            yield f"{reading.question} {answer}"


def _left_behind(draft: Draft, set_up: list[Wanted]) -> Iterator[str]:
    if under_way := [clipped(each, 100) for each in draft.resumes.under_way]:
        yield f"An export cannot bring back {_some(under_way)}."
    for each in set_up:
        if not each.command:
            yield f"Not taken from the export: {each.title}, {each.value}. The Admin can say “{each.typed}”."


def _not_kept(before: Game, game: Game) -> Iterator[str]:
    """What was chosen or attached in the lobby, and the new rules would undo."""
    kept = open_readings(game)
    for name, (reading, option) in open_readings(before).items():
        if option != next(iter(reading.options)) and kept.get(name) != (reading, option):
            choice = f"{reading.question} {reading.options[option].meaning}"
            rule = min(reading.options[option].phrases)
            yield f"Not kept from the lobby, for want of rule {rule}'s starting mechanics: {choice}."
    enforced = {rule.number for rule in game.rulebook.rules if rule.mechanics}
    if bare := [r.label for r in before.rulebook.rules if r.attached and r.number not in enforced]:
        yield f"These would lose the mechanics that they have now: {_some(bare)}."


def _some(items: Sequence[object]) -> str:
    names = [str(item) for item in items]
    return listed(
        names if len(names) <= _NAMED else [*names[: _NAMED - 1], f"{len(names) - _NAMED + 1} more"]
    )
