"""Builds a rule by the titles that a player would pick, on the engine alone."""

from engine.nomic.authoring.builder.building import Builder
from engine.nomic.views.builder import ASK, NONE, TYPED, QuestionView, builder_view


class Building:
    """Each answer is the start of a title, or else is typed. Once the rule is whole, an answer adds to it."""

    def __init__(self, game, amending=None):
        self.builder = Builder(game, game.rulebook[amending] if amending else None)
        self.choices = []

    @property
    def view(self):
        return builder_view(self.builder, self.choices)

    @property
    def titles(self):
        view = self.view
        return [*(view.options if isinstance(view, QuestionView) else view.additions).values()]

    def pick(self, *answers):
        for answer in map(str, answers):
            view = self.view
            if not isinstance(view, QuestionView):
                self._answer(_titled(view.additions, answer, view), ASK)
            elif view.entry and not _starting(view.options, answer):
                self._answer(view.place, TYPED + answer)
            else:
                self._answer(view.place, _titled(view.options, answer, view))
        return self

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


def _starting(titles, words):
    exact = [key for key, title in titles.items() if title.lower().strip("“”…") == words.lower()]
    return exact or [key for key, title in titles.items() if title.lower().startswith(words.lower())]


def _titled(titles, words, view):
    found = _starting(titles, words)
    assert len(found) == 1, f"{words!r} picks {len(found)} of {[*titles.values()]} after {view.sentence!r}"
    return found[0]
