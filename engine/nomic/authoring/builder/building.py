"""A rule as it is being built: its sentence so far, what is asked next, and the change that it comes to."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from engine.basics import Refused
from engine.nomic.authoring.builder import menus  # noqa: F401
from engine.nomic.authoring.builder.filling import ASK, NONE, Answers, Filled, Spot, fill_blank
from engine.nomic.authoring.builder.grammar import TYPED, Context, Option, literal
from engine.nomic.authoring.builder.matching import match_blank
from engine.nomic.authoring.builder.shapes import Unfit, merged, shortened, spelt_out, split
from engine.nomic.authoring.sources import Document, document_of, source_of
from engine.nomic.interpreter.effects import EFFECTS
from engine.nomic.interpreter.language import law_of, mechanics_of, read, vocabulary_of
from engine.nomic.mechanics.catalogue import Catalogue
from engine.nomic.mechanics.checker import check_names
from engine.nomic.mechanics.document import Node
from engine.nomic.mechanics.english.paragraphs import read_aloud, speaker_for
from engine.nomic.mechanics.reader import Reader
from engine.nomic.mechanics.structure import Mechanics
from engine.nomic.mechanics.tidying import tidied
from engine.nomic.mechanics.vocabulary import LANGUAGE
from engine.nomic.model.rulebook import Change, Rule
from engine.nomic.model.state import Game
from engine.nomic.play.amending import check_protections, check_unsettled

Choice = tuple[str, str]  # a blank's place, and its answer
MOST_SENTENCES = 60
_REPEATS = "Another sentence of this rule already settles that. Go back, and press “Change or remove”."
_AFRESH = "!"  # starts an answer that does away with those under it
_MOST_TRIED = 60  # a longer menu is only a list of the game's own words, which all fit


class Built(NamedTuple):
    sentences: list[str]
    document: Document
    spots: list[Spot]
    is_all_said: bool  # no part is kept as it was written, so the sentences can be the rule's wording
    repeats: bool  # two sentences give one setting or name, and only the later would count

    @property
    def question(self) -> Spot | None:
        return next((spot for spot in self.spots if spot.is_open), None)

    @property
    def passed_on(self) -> list[str]:
        """The places of the answers that stand under a heading, which so has the same words."""
        words = {spot.place: spot.words for spot in self.spots}
        return [place for place, own in words.items() if own and words.get(place.rpartition(".")[0]) == own]


class Builder:
    """It keeps nothing between clicks: the choices so far travel on the card."""

    def __init__(self, game: Game, rule: Rule | None = None) -> None:
        self.game, self.rule = game, rule
        self._vocabulary, self._usage = vocabulary_of(game), law_of(game).usage
        self._others = [
            own for other, own in law_of(game).mechanics.items() if other != rule and _declares(own)
        ]
        self._contexts: dict[str, Context] = {}
        self._as_written: dict[str, Document] = {}  # so that a sentence that is left alone stays as it was
        self._kept: list[Option] = []
        self._opened = self._open(rule) if rule and rule.mechanics else {}

    def built(self, choices: Sequence[Choice]) -> Built:
        answers = self._answers(choices)
        sentences: list[str] = []
        parts: list[Document] = []
        spots: list[Spot] = []
        is_all_said, given = True, Counter[tuple[str, str]]()
        for index in range(MOST_SENTENCES):
            context, answer = self._context(parts), answers.get(place := str(index))
            if answer is None and parts:
                spots.append(Spot(place, context.menu("sentence"), may_be_empty=True))
                break
            if answer != NONE:
                is_spare = bool(parts) or answers.get(str(index + 1), NONE) != NONE
                filled = fill_blank("sentence", place, context, answers, may_be_empty=is_spare)
                sentences.append(_as_a_sentence(filled))
                parts.append(self._as_written.get(repr(filled.mechanics)) or shortened(filled.mechanics))
                spots += filled.spots
                is_all_said &= "kept" not in filled.mechanics
                if not any(spot.is_open for spot in filled.spots):
                    given.update(
                        (key, name) for key, own in parts[-1].items() if isinstance(own, dict) for name in own
                    )
        return Built(sentences, merged(parts), spots, is_all_said, max(given.values(), default=0) > 1)

    def held(self, choices: Sequence[Choice], place: str) -> str:
        """The answer that a blank had before it was opened again."""
        return self._answers(_before_reopening(choices)).get(place, "")

    def to_remove(self, choices: Sequence[Choice], place: str) -> str:
        """The place to empty, for this answer to go. That may be a heading over it, or nowhere."""
        before = self.built(_before_reopening(choices))
        passed_on = before.passed_on
        while place in passed_on:
            place = place.rpartition(".")[0]
        may_go = any(spot.place == place and spot.words and spot.may_be_empty for spot in before.spots)
        return place if may_go else ""

    def offered(self, choices: Sequence[Choice], spot: Spot) -> list[Option]:
        """Those with which the rule can be finished. If it is broken elsewhere, that hides none."""
        held = self.held(choices, spot.place)
        options = [each for each in spot.menu.by_key.values() if each not in self._kept or each.key == held]
        if len(options) > _MOST_TRIED:
            return options
        fitting = [
            each for each in options if any(map(self._fits, self._ways(choices, spot.place, each.key)))
        ]
        return fitting if fitting or spot.menu.entry else options

    def additions(self, choices: Sequence[Choice]) -> list[Spot]:
        """The blanks that could still be filled."""
        empty = [
            each for each in self.built(choices).spots if not each.words and next(each.menu.stand_ins(), None)
        ]
        if len(empty) > _MOST_TRIED or self._fault(choices):
            return empty
        return [each for each in empty if self._passes(self.built([*choices, (each.place, ASK)]))]

    def answered(self, choices: Sequence[Choice], place: str, answer: str) -> list[Choice]:
        """Raises `Refused` if the answer will not do."""
        if answer == NONE:
            place = self.to_remove(choices, place) or place
        spot = next((spot for spot in self.built(choices).spots if spot.place == place), None)
        if spot and answer.startswith(TYPED) and spot.menu.entry:
            spot.menu.read(answer.removeprefix(TYPED))
        elif not (spot and (answer in (ASK, *spot.menu.by_key) or (answer == NONE and spot.may_be_empty))):
            raise Refused("That choice is no longer open. Choose again.")
        ways = [*self._ways(choices, place, answer)]
        if answer in (ASK, NONE):
            return ways[0]
        after = next(filter(self._fits, ways), ways[0])
        if (why := self._fault(after)) and not self._fault(choices):
            raise Refused(why)
        # To pick a heading again is to ask for its menu, and not for what was picked there before.
        inner = (each for each in self.built(after).passed_on if each.rpartition(".")[0] == place)
        return [*after, *((each, ASK) for each in inner)]

    def change(self, choices: Sequence[Choice], wording: str = "") -> Change:
        built = self.built(choices)
        if built.question:
            raise Refused("The game has changed, so the rule is no longer whole. Go back, and choose again.")
        if built.repeats:
            raise Refused(_REPEATS)
        sentence = " ".join(built.sentences)
        is_untouched = self.rule and built.document == merged(split(document_of(self.rule.mechanics)))
        source = self.rule.mechanics if self.rule and is_untouched else source_of(built.document)
        text, target = wording or sentence, self.rule.number if self.rule else 0
        return Change(
            "amend" if self.rule else "enact",
            target,
            text,
            mechanics=source,
            written_for=text * (text == sentence),
        )

    def _answers(self, choices: Sequence[Choice]) -> Answers:
        answers = dict(self._opened)
        for place, answer in choices:
            if answer.startswith(_AFRESH):
                answers = {key: each for key, each in answers.items() if not key.startswith(f"{place}.")}
            answers[place] = answer.removeprefix(_AFRESH)
        return answers

    def _ways(self, choices: Sequence[Choice], place: str, answer: str) -> Iterator[list[Choice]]:
        """A phrase that replaces another takes over the answers in its blanks, if they suit it."""
        yield [*choices, (place, answer)]
        if any(key.startswith(f"{place}.") for key in self._answers(choices)):
            yield [*choices, (place, _AFRESH + answer)]

    def _fits(self, choices: Sequence[Choice]) -> bool:
        built = self.built(choices)
        is_taken = not any(spot.is_open and spot.place == choices[-1][0] for spot in built.spots)
        return is_taken and self._passes(built)

    def _passes(self, built: Built) -> bool:
        return not built.repeats and not self._checked(lambda: _read(built.document))

    def _fault(self, choices: Sequence[Choice]) -> str:
        built = self.built(choices)
        return _REPEATS if built.repeats else self._checked(lambda: read(tidied(source_of(built.document))))

    def _checked(self, reader: Callable[[], Mechanics]) -> str:
        try:
            check_names(mechanics := reader(), self._others, self._vocabulary)
            check_protections(law_of(self.game), mechanics)
            for name, value in mechanics.possible_settings():
                check_unsettled(self.game, name, value)
        except Refused as refused:
            return without_place(refused)
        return ""

    def _context(self, parts: Sequence[Document]) -> Context:
        """A sentence can speak of whatever the other rules, and the sentences before it, declare."""
        declared = merged(part for part in parts if not part.keys() & {"triggers", "modifies", "settings"})
        if (key := repr(declared)) not in self._contexts:
            own = Mechanics()
            with suppress(Refused):
                own = _read(declared)
            known = Catalogue([own, *self._others], self._vocabulary)
            speaker = speaker_for(own, self._vocabulary, self._usage)
            self._contexts[key] = Context(self.game, known, known.always, speaker, kept=tuple(self._kept))
        return self._contexts[key]

    def _open(self, rule: Rule) -> dict[str, str]:
        """The answers that build this rule. What no phrase can say is kept as it is."""
        if (own := mechanics_of(rule)).unreadable:
            return {}
        self._vocabulary = self._vocabulary.without(own.places, own.lets())
        answers: dict[str, str] = {}
        parts = [*split(document_of(rule.mechanics))]
        if len(parts) >= MOST_SENTENCES:
            raise Refused(f"Rule {rule.label} has too many parts to open here. Amend its mechanics as text.")
        for index, part in enumerate(parts):
            answers |= self._matched(part, str(index), self._context(parts[:index])) or self._keep(
                part, str(index)
            )
        self._contexts.clear()  # each must offer all that was kept
        return answers

    def _matched(self, part: Document, place: str, context: Context) -> dict[str, str]:
        with suppress(Unfit):
            if found := match_blank("sentence", spelt_out(part), place, context):
                filled = fill_blank("sentence", place, context, found[0], may_be_empty=False)
                if not any(spot.is_open for spot in filled.spots):
                    self._as_written[repr(filled.mechanics)] = part
                    return found[0]
        return {}

    def _keep(self, part: Document, place: str) -> dict[str, str]:
        words = ""
        with suppress(Refused):
            words = " ".join(
                " ".join(read_aloud(_read(part, limited=False), self._vocabulary, self._usage)).split()
            )
        self._kept.append(
            option := literal(
                words or "Its other terms stay as they are", {"kept": part}, title="Keep it as it is"
            )
        )
        self._as_written[repr(option.mechanics)] = part
        return {place: option.key}


def without_place(refused: Refused) -> str:
    """The checker says on which line a mistake is, and here nobody has seen any lines."""
    place, _, cause = str(refused.refusal).partition(": ")
    cause = cause if place.startswith("Mechanics") else str(refused.refusal)
    return cause[:1].upper() + cause[1:]


def _before_reopening(choices: Sequence[Choice]) -> list[Choice]:
    return [(place, answer) for place, answer in choices if answer != ASK]


def _as_a_sentence(filled: Filled) -> str:
    words = filled.words
    return words[0].upper() + words[1:] + "." * (not words.endswith((".", "…", ".”", "!”", "?”")))


def _declares(own: Mechanics) -> bool:
    return any((own.values, own.of_things, own.things, own.formulas, own.actions, own.seats, own.secrets))


def _read(document: Document, *, limited: bool = True) -> Mechanics:
    """Without writing it out first, which takes far longer than checking it."""

    def node(value: Any) -> Node:
        if isinstance(value, dict):
            return Node("Mechanics", {key: node(each) for key, each in value.items()}, limited)
        return Node("Mechanics", [*map(node, value)] if isinstance(value, list) else value, limited)

    return Reader(EFFECTS, LANGUAGE).mechanics(node(document))
