"""Fills each step's card from a draft."""

from bot.documents.rosters.reader import ReadPlayer
from bot.handlers.importing.draft import MOST_PASTED, Draft
from bot.handlers.importing.names import likeliest
from bot.handlers.importing.offers import all_that_fit, began_from, left_open, offers, readings_of
from bot.handlers.importing.plan import law_for, rehearse
from bot.handlers.importing.preview import ASKED, preview, recognition
from cards import importing as cards
from cards.elements import Card
from engine.basics import Person
from engine.nomic.model.state import Game
from engine.words import count, listed

_MOST_CHOICES = 25


def steps_of(draft: Draft) -> list[str]:
    wanted = {"rules": draft.ruleset, "names": draft.roster, "mechanics": offers(draft)}
    return ["paste", *(step for step, has in wanted.items() if has), "settings", "summary"]


def paste(
    draft: Draft, problem: str = "", rules: str = "", roster: str = "", *, numberable: bool = False
) -> Card:
    kept = [draft.ruleset.summary] if draft.ruleset else []
    kept += [count(len(draft.players), "player")] if draft.roster else []
    extendable = bool(draft.pasted_rules)
    return cards.paste(
        "; ".join(kept), MOST_PASTED, problem, rules, roster, extendable=extendable, numberable=numberable
    )


def rules(draft: Draft, page: int) -> Card:
    assert draft.ruleset
    shown = [(f"{r.number} · {'mutable' if r.mutable else 'immutable'}", r.text) for r in draft.rules]
    shown += [(f"{rule.number} · repealed", rule.text) for rule in draft.ruleset.retired if rule.text]
    findings = cards.Findings(draft.ruleset.notes, draft.ruleset.left_out)
    lead = f"{draft.ruleset.summary}. Began from: {recognition(draft)}."
    return cards.rules(_step(draft, "rules", page), lead, findings, shown)


def names(draft: Draft, members: list[Person], page: int) -> Card:
    assert draft.roster
    rows = []
    for row, player in enumerate(draft.players):
        person = draft.people.get(row)
        people = [*likeliest(player.name, members, _MOST_CHOICES), *filter(None, [person])]
        choices = {member.id: member.name for member in people}
        rows.append(cards.Name(row, player.name, standing(player), choices, person.id if person else ""))
    findings = cards.Findings(draft.roster.notes, draft.roster.left_out)
    return cards.names(_step(draft, "names", page), findings, rows)


def mechanics(draft: Draft, page: int) -> Card:
    offered = [
        cards.Offer(
            offer.number,
            offer.rule.text,
            offer.starting.text if offer.starting else "",
            offer.mechanics,
            offer.number in draft.mechanics,
            offer.verdict,
            offer.fit in ("changed", "number"),
        )
        for offer in offers(draft)
    ]
    chosen = readings_of(draft)
    questions = [
        cards.Question(
            name, r.question, {key: o.meaning for key, o in r.options.items()}, chosen.get(name, "")
        )
        for name, r in began_from(draft).readings.items()
        if name in left_open(draft)
    ]
    step = _step(draft, "mechanics", page)
    return cards.mechanics(step, recognition(draft), questions, offered, len(all_that_fit(draft)))


def settings(draft: Draft, game: Game) -> Card:
    law = law_for(draft, game)
    names = [player.name for player in draft.players if player.status in (None, "active")]
    asked = {name: words for name, words in ASKED.items() if not law.source(name)}
    form = cards.Settings(
        players=names if draft.roster else [player.name for player in game.active],
        current=draft.current,
        keep_order=draft.keep_order,
        first_turn=draft.first_turn,
        burnt=", ".join(map(str, draft.burnt)),
        amended=", ".join(map(str, draft.amended)),
        newest_wins=law.settings.precedence == "newest",
        lettered=listed([rule.number for rule in draft.rules if rule.number[-1].isalpha()][:10]),
        fallbacks={name: (*words, draft.fallbacks.get(name, "")) for name, words in asked.items()},
        others="\n".join(f"{name}: {value}" for name, value in draft.fallbacks.items() if name not in asked),
    )
    return cards.settings(_step(draft, "settings", 1), form)


def summary(draft: Draft, game: Game, by: Person, notice: str = "") -> Card:
    rehearsal = rehearse(draft, game, by)
    step = _step(draft, "summary", 1)
    return cards.summary(step, preview(draft, game, rehearsal), rehearsal.fingerprint, notice)


def _step(draft: Draft, name: str, page: int) -> cards.Step:
    return cards.Step(name, steps_of(draft), page, draft.paste, draft.stamp(name))


def standing(player: ReadPlayer) -> str:
    counters = (f"{name} {value:,}" for name, value in player.counters.items())
    turn = "has the turn" if player.has_turn else ""
    return ", ".join(filter(None, [count(player.points, "point"), player.status, *counters, turn]))
