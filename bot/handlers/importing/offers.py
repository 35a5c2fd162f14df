"""Which starting rule each rule of a draft is, and the mechanics that can be offered for it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from bot.documents.rulesets.reader import ReadRule
from bot.handlers.importing.draft import Draft, number_of
from engine.basics import Refused
from engine.nomic.interpreter import language
from engine.nomic.mechanics.figures import Mend, clash
from engine.nomic.model.recognition import Held, Match, Recognition, recognise
from engine.nomic.model.rulebook import Rule
from engine.nomic.model.starting import CLASSIC, NAMES, Ruleset, ruleset
from engine.nomic.model.wordings import known

Fit = Literal["exported", "unchanged", "mended", "changed", "number"]


class Offer(NamedTuple):
    rule: ReadRule
    fit: Fit
    mechanics: str
    starting: Rule | None = None  # None if the mechanics came with the rule
    mend: str = ""  # how they differ from the starting rule's
    notes: tuple[str, ...] = ()

    @property
    def number(self) -> int:
        return number_of(self.rule.number)

    @property
    def change(self) -> str:
        """How the rule stands to its starting rule."""
        theirs = f"starting rule {self.starting.number}" if self.starting else ""
        fitted = f"The mechanics have {self.mend}." if self.mend else "The mechanics may not fit it."
        return {
            "exported": "",
            "unchanged": f"Unchanged from {theirs}.",
            "mended": f"Only its figures are changed from {theirs}. {fitted}",
            "changed": f"Looks changed from {theirs}. {fitted}",
            "number": f"Only its number matches {theirs}. Attach this only if the two mean the same.",
        }[self.fit]

    @property
    def verdict(self) -> str:
        return " ".join([self.change, *self.notes])


def recognised(draft: Draft) -> Recognition | None:
    if not draft.ruleset:
        return None
    held = [Held(number_of(rule.number), rule.text) for rule in draft.rules]
    held += [Held(number_of(rule.number), rule.text, False) for rule in draft.ruleset.retired]
    exported = draft.ruleset.play.ruleset
    told = draft.began_from or (exported if exported in NAMES else "")
    return recognise(tuple(held), told, draft.lobby_ruleset)


def began_from(draft: Draft) -> Ruleset:
    """Unrecognised rules are taken to be of the lobby's kind, unless a classic game exported them."""
    if found := recognised(draft):
        return ruleset(found.ruleset)
    return ruleset(CLASSIC if draft.ruleset and draft.ruleset.play.used else draft.lobby_ruleset)


def lineage(draft: Draft) -> dict[int, Rule]:
    """The starting rule that each rule is, or was amended from."""
    starting = {rule.number: rule for rule in began_from(draft).rules}
    numbers = {number: match.rule for number, match in _matches(draft).items()}
    stated = dict(draft.ruleset.play.began_as) if draft.ruleset and not draft.began_from else {}
    numbers = {new: old for new, old in numbers.items() if old not in stated.values()} | stated
    return {new: starting[old] for new, old in numbers.items() if old in starting}


def offers(draft: Draft) -> list[Offer]:
    """Each rule that can have mechanics: those it was exported with, or else its starting rule's."""
    matches, theirs, readings = _matches(draft), began_from(draft), readings_of(draft)
    # An amendment keeps a classic rule's number, so there the number is still a hint.
    by_number = theirs.name == CLASSIC or draft.began_from or not matches
    starting = {rule.number: rule for rule in theirs.rules if rule.mechanics}
    claimed = {match.rule for match in matches.values()}
    offered = []
    for rule in draft.rules:
        number = number_of(rule.number)
        match = matches.get(number)
        if rule.mechanics:
            offered.append(Offer(rule, "exported", rule.mechanics))
        elif match and match.rule in starting:
            offered.append(_by_wording(rule, match, theirs, starting[match.rule], readings))
        elif not match and number in starting and number not in claimed and by_number:
            mechanics = theirs.as_read(number, starting[number].mechanics, readings)
            offered.append(Offer(rule, "number", mechanics, starting[number]))
    return offered


def taken(draft: Draft) -> list[Offer]:
    chosen = {*draft.mechanics}
    return [offer for offer in offers(draft) if offer.number in chosen]


def all_that_fit(draft: Draft) -> list[Offer]:
    """What “all” stands for. Where no wording is recognised, the numbers are all there is to go by."""
    doubtful = ("changed", "number") if _matches(draft) else ()
    return [offer for offer in offers(draft) if offer.fit not in doubtful]


def readings_of(draft: Draft) -> dict[str, str]:
    """The Scribe's choice comes first, then the lobby's, then what the rules that state one option say."""
    theirs, said = began_from(draft), {}
    unchanged = [match for match in _matches(draft).values() if _is_unchanged(match)]
    for name, reading in theirs.readings.items():
        stated = [_options(match) & reading.options.keys() for match in unchanged]
        settled = {option for options in stated if len(options) == 1 for option in options}
        if len(settled) == 1:
            said[name] = settled.pop()
        elif name in left_open(draft) and name in (usual := known(theirs.name).if_both):
            said[name] = usual[name]
    return said | (draft.lobby_readings if theirs.name == draft.lobby_ruleset else {}) | draft.readings


def left_open(draft: Draft) -> list[str]:
    """The readings of which some rule states more than one option, and has no mechanics to settle it."""
    settled = {number_of(rule.number) for rule in draft.rules if rule.mechanics}
    stated = [_options(match) for number, match in _matches(draft).items() if number not in settled]
    readings = began_from(draft).readings.items()
    return [name for name, reading in readings if any(len(o & reading.options.keys()) > 1 for o in stated)]


def _matches(draft: Draft) -> dict[int, Match]:
    found = recognised(draft)
    return found.matches if found else {}


def _options(match: Match) -> set[str]:
    return {passage.option for passage in match.comparison.passages if passage.option}


def _is_unchanged(match: Match) -> bool:
    return match.comparison.same_words and not match.comparison.changed_figures


def _by_wording(
    rule: ReadRule, match: Match, theirs: Ruleset, starting: Rule, chosen: dict[str, str]
) -> Offer:
    compared, stated = match.comparison, _options(match)
    own = {name: o for name, r in theirs.readings.items() for o in r.options if stated == {o}}
    # Of a rule that is rewritten, nothing says that it plays as the rest of the document does.
    readings = chosen | own if stated or compared.same_words or theirs.name == CLASSIC else {}
    mechanics = theirs.as_read(starting.number, starting.mechanics, readings)
    notes = tuple(dict.fromkeys(passage.note for passage in compared.passages if passage.note))
    offer = Offer(rule, "unchanged", mechanics, starting, notes=notes)
    if _is_unchanged(match):
        return offer
    offer = offer._replace(fit="changed")
    plainer = known(theirs.name).rewritten.get(starting.number)
    if plainer and not any(word in compared.text for word in plainer.without):
        offer = offer._replace(mechanics=plainer.mechanics, mend=plainer.meaning)
    found = clash(compared.text, offer.mechanics, compared.earlier if compared.same_words else "")
    if not found or len(mends := [*_readable(found.mends)]) != 1:
        return offer
    whole = compared.same_words and len(found.said) == len(compared.changed_figures)
    return offer._replace(
        fit="mended" if whole else "changed", mechanics=mends[0].mechanics, mend=mends[0].what
    )


def _readable(mends: tuple[Mend, ...]) -> Iterator[Mend]:
    for mend in mends:
        try:
            language.read(mend.mechanics)
        except Refused:
            continue
        yield mend
