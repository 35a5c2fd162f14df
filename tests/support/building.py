"""Builds a rule by the titles that a player would pick, on the engine alone."""

from engine.nomic.authoring.builder.building import Builder
from engine.nomic.views.builder import ASK, NONE, TYPED, QuestionView, builder_view


class Building:
    """Each answer is the start of a title, or else is typed. Once the rule is whole, an answer adds to it."""

    def __init__(self, game, amending=None):
        self.builder = Builder(game, game.rulebook[amending] if amending else None)
        self.choices = []
        self._drawn = None, None

    @property
    def view(self):
        if self._drawn[0] != self.choices:
            self._drawn = [*self.choices], builder_view(self.builder, self.choices)
        return self._drawn[1]

    @property
    def titles(self):
        view = self.view
        return [*(view.options if isinstance(view, QuestionView) else view.additions).values()]

    def pick(self, *answers):
        for answer in map(str, answers):
            view = self.view
            if not isinstance(view, QuestionView):
                self._answer(_titled(_of_the_last_sentence(view.additions, answer), answer, view), ASK)
            elif view.entry and not _starting(view.options, answer):
                self._answer(view.place, TYPED + answer)
            else:
                self._answer(view.place, _titled(view.options, answer, view))
        return self

    def follow(self, script):
        """Answers are parted by “>”. Each line starts a sentence, unless it is indented."""
        for line in filter(str.strip, script.splitlines()):
            if not line.startswith(" ") and (self.choices or self.builder.rule):
                self._answer(self._whole().spots[-1].place, ASK)
            for answer in map(str.strip, line.split(">")):
                if not self._taken_at_once(answer):
                    self.pick(answer)
        return self

    def _whole(self):
        built = self.builder.built(self.choices)
        assert not built.question, f"Still to answer: {self.view}"
        return built

    def _taken_at_once(self, answer):
        """Drawing a menu tries every option, and is slow. The builder refuses one that it would not offer."""
        built = self.builder.built(self.choices)
        if spot := built.question:
            titles = {key: each.shown for key, each in spot.menu.by_key.items()}
            found = _starting(titles | ({NONE: spot.menu.none} if spot.may_be_empty else {}), answer)
            ways = [(spot.place, key) for key in found or [TYPED + answer] * bool(spot.menu.entry)]
        else:
            empty = {
                each.place: f"{each.menu.more} to “{each.within}" for each in built.spots if not each.words
            }
            ways = [(place, ASK) for place in _starting(_of_the_last_sentence(empty, answer), answer)]
        if len(ways) == 1:
            self._answer(*ways[0])
        return len(ways) == 1

    def reopen(self, words):
        view = self.view
        self._answer(_titled(view.answers, words, view), ASK)
        return self

    def remove(self, words):
        self._answer(self.reopen(words).view.place, NONE)
        return self

    @property
    def change(self):
        view = self.view
        assert not isinstance(view, QuestionView), f"Still to answer: {view}"
        assert not view.fault, view.fault
        return self.builder.change(self.choices)

    def _answer(self, place, answer):
        self.choices = self.builder.answered(self.choices, place, answer)


def built(game, *answers):
    return Building(game).pick(*answers).change


def _of_the_last_sentence(additions, words):
    """Most sentences can take the same additions, and a player means the one in hand."""
    sentence = {place: int(place.partition(".")[0]) for place in _starting(additions, words)}
    return {
        place: additions[place] for place in sentence if sentence[place] == max(sentence.values())
    } or additions


def _starting(titles, words):
    exact = [key for key, title in titles.items() if title.lower().strip("“”… ") == words.lower()]
    return exact or [key for key, title in titles.items() if title.lower().startswith(words.lower())]


def _titled(titles, words, view):
    found = _starting(titles, words)
    assert len(found) == 1, (
        f"{words!r} picks {len(found)} of {[*titles.values()]} after {view.sentence[-300:]!r}"
    )
    return found[0]
