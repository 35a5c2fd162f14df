"""A change to one of the settings that the game plays by."""

from collections.abc import Iterator
from contextlib import suppress

from engine.basics import Refused
from engine.nomic.authoring.blanks import in_figures
from engine.nomic.authoring.builder.grammar import Context, Entry, Menu, Option, literal, menu
from engine.nomic.authoring.builder.menus.values import offices
from engine.nomic.interpreter.language import law_of
from engine.nomic.mechanics.document import Node
from engine.nomic.mechanics.english.nouns import noun
from engine.nomic.mechanics.quantities import Order
from engine.nomic.mechanics.settings import SETTINGS

_THE_REST = "The Judge, newcomers and the rest"  # where a setting that is not listed here is offered
_TOPICS = {
    "Points and winning": {
        "win_points": "The score that wins",
        "win_when": "Whether it must be hit exactly",
        "points_dice": "The dice for the points roll",
        "score_floor": "The lowest possible score",
        "impossible_play_wins": "Whether making play impossible wins",
    },
    "Turns": {
        "turn_order": "The order of turns",
        "turn_deadline": "The time allowed for a turn",
        "turn_expiry": "What happens when that time is up",
        "turns": "Whether there are turns",
        "round_time": "How long a round lasts without turns",
    },
    "Proposals": {
        "proposers": "Who may propose",
        "open_proposals": "How many can be open at once",
        "proposal_parts": "How many changes one can hold",
        "debate_time": "How long one must be debated",
        "resolve_order": "The order in which they are decided",
        "declaration": "When an adopted one takes effect",
    },
    "Votes and ballots": {
        "vote_pool": "How many votes each player gets",
        "carry_votes": "Whether unspent votes are kept",
        "buy_votes": "How many votes can be bought",
        "author_vote": "Whether the proposer votes",
        "ballot_changes": "How often a ballot can be changed",
        "secret_ballots": "Whether ballots are secret",
    },
    "When a vote closes": {
        "max_vote_time": "The longest that it stays open",
        "vote_expiry": "What happens if ballots are missing then",
        "min_vote_time": "The shortest that it stays open",
        "close_when_agreed": "Whether it closes early if all agree",
        "close_when_decided": "Whether it closes once the result is sure",
    },
    "What it takes to pass": {
        "threshold": "The majority for any change",
        "threshold_to_enact": "The majority for a new rule",
        "threshold_to_amend": "The majority for an amendment",
        "threshold_to_repeal": "The majority for a repeal",
        "threshold_to_transmute": "The majority to make a rule mutable or immutable",
        "threshold_to_make_mutable": "The majority only to make a rule mutable",
        "threshold_for_motions": "The majority for a question",
        "count_by": "Whether votes or heads are counted",
        "majority_of": "Whether those who do not vote count",
        "abstentions": "What abstaining does",
        "quorum": "How many must take part",
    },
    "The rulebook": {
        "rule_cap": "The most mutable rules",
        "rule_floor": "The fewest mutable rules",
        "enact_immutable": "Whether a new rule can be immutable",
        "numbering": "How rules are numbered",
        "precedence": "Which rule prevails in a conflict",
    },
    _THE_REST: {
        "judge": "Who is the Judge",
        "overrule": "What it takes to overrule the Judge",
        "overrule_time": "How long a ruling can be challenged",
        "newcomers": "What it takes to join",
        "invitations": "Whether players can invite others",
        "dice_room": "Where dice are rolled",
    },
}
# What a setting may be, other than the values that have sentences of their own.
_SHARES = ("majority", "at least 2/3", "at least 3/4", "unanimous")
_EXAMPLES = ("Our room", "2 days", "at least 60%", "2d6", "2 each", "3")


@menu
def topic(context: Context) -> Menu:
    options = [
        Option("<setting>", "<setting>", context.but(word=each), each, known_by=each) for each in _TOPICS
    ]
    return Menu("What is it about?", options)


@menu
def setting(context: Context) -> Menu:
    titles = dict(_TOPICS[context.word])
    if context.word == _THE_REST:
        listed = {name for each in _TOPICS.values() for name in each}
        titles |= {name: noun(name) for name in SETTINGS if name not in listed}
    options = [
        Option("<set_to>", {"settings": {name: "<set_to>"}}, context.but(word=name), title)
        for name, title in titles.items()
    ]
    return Menu("What changes?", options)


@menu
def set_to(context: Context) -> Menu:
    chosen = SETTINGS[context.word]

    def read(node: Node) -> Option:
        node = node if context.word == "dice_room" else in_figures(node)
        return literal(chosen.in_words(chosen.read(node)).removesuffix("."), node.text())

    def readable(spellings: list[str]) -> Iterator[Option]:
        for spelling in spellings:
            with suppress(Refused):
                yield read(Node("", spelling))

    examples = [each.mechanics for each in readable([*_EXAMPLES])]
    own = [f"player.{name}" for name in sorted(context.known.counters) if name.personal]
    likely = (
        [] if _EXAMPLES[0] in examples else [*_SHARES, *own, *(each.mechanics for each in offices(context))]
    )
    options = readable([*map(_spelt, chosen.special), *likely])
    now = chosen.in_words(getattr(law_of(context.game).settings, context.word))
    return Menu(
        f"Now: {now} What should it be?", [*options], Entry(read, tuple(examples)) if examples else None
    )


def _spelt(value: object) -> str:
    return value.way if isinstance(value, Order) else str(value).lower()
