"""What a Nomic's page says of its long lists as a whole: its filters' choices, its counts and its chart."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import NamedTuple, Self

from engine.nomic.replay.history import MOST_CHARTED, History
from engine.nomic.views.export import Nomic


class Contents(NamedTuple):
    kinds: Collection[str]  # of the log's entries
    rules: Collection[str]  # that are behind them
    outcomes: Mapping[str, int]  # of the proposals
    scores: Mapping[int, Mapping[str, int]]  # by turn, thinned if there are many

    @property
    def turns(self) -> range:
        """Those that have begun. The first scores are from before them."""
        return range(min(self.scores, default=0) + 1, max(self.scores, default=0) + 1)

    @classmethod
    def of_history(cls, history: History) -> Self:
        """It reads no page that is put away."""
        outcomes = Counter(history.outcomes) + Counter(p.outcome for p in history.late_proposals.values())
        return cls(set().union(*history.kinds_by_page()), history.cited, outcomes, history.scores)

    @classmethod
    def of_export(cls, game: Nomic) -> Self:
        pairs = {(entry.kind, entry.rule) for entry in game.log}
        last, apart = len(game.scores) - 1, len(game.scores) // MOST_CHARTED + 1
        return cls(
            {kind for kind, _ in pairs},
            {rule for _, rule in pairs if rule},
            Counter(proposal.outcome for proposal in game.proposals),
            {each.turn: each.points for n, each in enumerate(game.scores) if n % apart == 0 or n == last},
        )
