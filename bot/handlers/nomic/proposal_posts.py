"""The cards of proposals and motions, and the board that lists them."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from bot.handlers.nomic.keys import board_key, thread_key
from cards.elements import Card, notice
from cards.nomic import proposal as cards
from cards.nomic.board import board_card
from cards.nomic.shared import bulleted
from cards.post import Post
from engine.nomic.interpreter.language import law_of, reading
from engine.nomic.mechanics.english.nouns import noun
from engine.nomic.model import events as e
from engine.nomic.model.reasons import Because, Why
from engine.nomic.model.rulebook import Rule
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Proposal
from engine.nomic.replay.narration import rule_update
from engine.nomic.views.board import board_view, has_board
from engine.nomic.views.books import rule_view
from engine.nomic.views.consequences import reading_on_arrival
from engine.nomic.views.moves import moves
from engine.nomic.views.proposal import ProposalView, proposal_view, rivals

Events = Sequence[e.NomicEvent]

# These can change what any open proposal's card says.
_FELT_BY_ALL = (
    *(e.RuleChanged, e.Configured, e.OfficerNamed, e.StatusChanged, e.Renamed, e.SeatBound, e.Joined),
    *(e.Disputed, e.Ruled, e.RollAwaited, e.WaitEnded, e.GameEnded),
)
_FELT_BY_RIVALS = (e.Drafted, e.Redrawn, e.VoteClosed, e.Withdrawn, e.Declared)


def board_posts(game: Game) -> Iterator[Post]:
    if has_board(game):
        yield Post(board_key(game), lambda: board_card(board_view(game)))


def retired_board(before: Game, after: Game) -> Iterator[Post]:
    if has_board(before) and not (has_board(after) and board_key(before) == board_key(after)):
        why = "A newer card lists them." if has_board(after) else "They go one at a time again."
        words = f"This card listed the open proposals. {why if after.playing else 'The game is over.'}"
        yield Post(board_key(before), partial(notice, words), update_only=True)


def proposal_posts(game: Game, events: Events) -> Iterator[Post]:
    touched = {_subject(event) for event in events}
    stirred = {
        _subject(event) for event in events if isinstance(event, _FELT_BY_RIVALS)
    } & game.proposals.keys()
    beside = {rival.id for name in stirred for rival in rivals(game, game.proposals[name])}
    everywhere = any(isinstance(event, _FELT_BY_ALL) for event in events)
    for proposal in game.proposals.values():
        if not proposal.own_thread or proposal.id in touched:
            yield from _cards_of(game, proposal, events)
        elif proposal.stage != "settled" and (everywhere or proposal.id in beside):
            yield from _cards_of(game, proposal, ())


def update_posts(game: Game, events: Events, unique: str, event: e.RuleChanged) -> Iterator[Post]:
    proposal = game.proposals.get(event.proposal)
    key, thread = (
        f"{game.id}/{event.proposal} update" if event.proposal else unique,
        thread_key(game, proposal),
    )
    together = [
        each for each in events if isinstance(each, e.RuleChanged) and each.proposal == event.proposal
    ]
    if proposal and proposal.further:
        headlines = [f"{rule_update(each)}." for each in together]
        yield Post(
            key,
            partial(cards.changes_card, proposal.id, headlines, game.scribe.name, moves(game, "")),
            thread,
        )
    else:
        yield Post(key, partial(_update, game, event), thread)


def _subject(event: e.NomicEvent) -> str:
    match event:
        case e.Drafted():
            return event.proposal.id
        case e.Boosted():
            return event.boost.proposal
    return str(getattr(event, "id", "")) if isinstance(event, e.ProposalEvent) else ""


def _cards_of(game: Game, shown: Proposal, events: Events) -> Iterator[Post]:
    def post(name: str, draw: Callable[[ProposalView], Card], **manner: Any) -> Post:
        key, thread = f"{game.id}/{shown.id} {name}", thread_key(game, shown)
        return Post(key, lambda: draw(proposal_view(game, shown)), "" if key == thread else thread, **manner)

    own = [event for event in events if _subject(event) == shown.id]
    opened = any(isinstance(event, e.VoteOpened) for event in own)
    if shown.own_thread:  # one card, first the draft and then the ballot
        draw = cards.ballot_card if shown.vote else cards.draft_card
        yield post("ballot", draw, fleeting=shown.stage == "settled", update_only=not own)
        if opened and shown.stage == "open" and not any(isinstance(event, e.Drafted) for event in own):
            yield post("opening", cards.opening_card, fleeting=True)
    else:
        if not shown.vote or opened:
            manner = {"update_only": shown.stage != "draft", "moot": bool(shown.vote)}
            yield post("draft", cards.draft_card, fleeting=True, **manner)
        if shown.vote:
            yield post("ballot", cards.ballot_card, fleeting=True)
    lapsed = any(isinstance(event, e.Declared) and event.lapsed for event in own)
    if not shown.motion and (shown.stage == "adopted" or lapsed):
        yield post("update", partial(cards.declaration_card, admin=game.admin))
    elif (
        shown.own_thread
        and shown.vote
        and own
        and (shown.motion or shown.outcome != "adopted")
        and shown.stage == "settled"
    ):
        yield post("result", cards.result_card, fleeting=True)
    elif shown.own_thread and not shown.vote and game.playing and any(map(_is_taken_away, own)):
        yield post("result", cards.lost_draft_card, fleeting=True)


def _is_taken_away(event: e.NomicEvent) -> bool:
    """Withdrawn, and not by its author's own doing."""
    if not isinstance(event, e.Withdrawn):
        return False
    return not (isinstance(event.why, Because) and Why[event.why.code] in (Why.WITHDREW, Why.PROPOSER_LEFT))


def _outranked(game: Game, rule: Rule) -> Iterator[str]:
    """Where the lowest number prevails, a new rule often loses, and its reading alone would mislead."""
    law = law_of(game)
    for matter, ranked in law.claims.items():
        if rule in ranked[1:]:
            what = f"the {matter}" if matter.kind == "action" else noun(matter.name)
            yield f"But on {what}, rule {ranked[0].label} prevails, so that part of this has no effect."


def _update(game: Game, event: e.RuleChanged) -> Card:
    rule = event.rule
    why = f"Adopted as {event.proposal}." if event.proposal else event.why
    view = rule_view(rule)
    if rule.in_force and (event.how != "correct" or view.caveat):
        view = replace(view, reading=[*reading_on_arrival(game, event.before, rule), *_outranked(game, rule)])
    was = event.before.text if event.before and event.how == "correct" else ""
    if event.how == "attach" and event.before and event.before.mechanics not in ("", rule.mechanics):
        why += f" They were:\n{bulleted(reading(game, event.before))}"
    return cards.update_card(rule_update(event), why, view, game.scribe.name, was, moves(game, ""))
