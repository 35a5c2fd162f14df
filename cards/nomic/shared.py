"""The buttons, lists and scoreboard that several Nomic cards share."""

from collections.abc import Iterable, Mapping, Sequence

from cards.dice import provenance, roll_line
from cards.elements import Element, aside, button, faint, opener, rich, row, runs, text
from engine.dice import Rolled
from engine.nomic.views.books import Standing, is_state
from engine.nomic.views.moves import ActionView, Moves
from engine.nomic.views.overview import StoryLine
from engine.words import clipped

_MOST_ACTIONS = 12


def move(moves: Moves, label: str, verb: str, **data: str | int) -> Element:
    """A button for this game, whatever turn it is by the time of the click."""
    return button(label, f"nomic.{verb}", game=moves.game, **data)


def turn_move(moves: Moves, label: str, verb: str, **data: str | int) -> Element:
    return move(moves, label, verb, turn=moves.turn, **data)


def form(moves: Moves, label: str, name: str, **data: str | int) -> Element:
    return opener(label, f"nomic.form.{name}", game=moves.game, **data)


def action_button(moves: Moves, action: ActionView, *, redrawn: bool = True) -> Element:
    """A repeatable action's button works once, so on a card that is never redrawn it opens a form."""
    twins = [other for other in moves.actions if other.label.casefold() == action.label.casefold()]
    which = f"rule {action.rule}" if sum(other.rule == action.rule for other in twins) == 1 else action.name
    label = f"{action.label} ({which})" if twins[1:] else action.label
    label += f" ({clipped(action.price, 60)})" if action.price else ""
    if action.inputs or (action.repeatable and not redrawn):
        return form(moves, f"{label}…", "action", action=action.name, turn=moves.turn)
    once = {"once": moves.revision} if action.repeatable else {}
    return turn_move(moves, label, "act", action=action.name, **once)


def action_buttons(moves: Moves) -> list[Element]:
    """All but those that stand in for the points roll, which has its own card."""
    offered = [action for action in moves.actions if action.instead_of != "points_roll"]
    return some_actions(moves, offered)


def some_actions(moves: Moves, offered: Sequence[ActionView], *, redrawn: bool = True) -> list[Element]:
    """More than a phone's screen can take are left to a list of their own."""
    if len(offered) > _MOST_ACTIONS:
        return [book(moves, f"Actions ({len(offered)})…", "actions")]
    return [action_button(moves, action, redrawn=redrawn) for action in offered]


def barred(
    moves: Moves, longest: int, *, rolling: bool | None = False, timed_only: bool = False
) -> Element | None:
    """Why an action has no button. `rolling` picks those in place of the points roll; None picks all."""
    bars = [(a, why) for a, why in moves.barred if rolling in (None, a.instead_of == "points_roll")]
    bars = [(a, why) for a, why in bars if a.timed or not timed_only]  # the turn's card explains the rest
    if len(bars) > _MOST_ACTIONS // 2:
        return aside(f"{len(bars)} more actions are not open yet. Say “actions” to see why.")
    lines = "\n".join(f"{action.label} (rule {action.rule}): {why}" for action, why in bars)
    return aside(clipped(lines, longest)) if bars else None


def book(moves: Moves, label: str, name: str, **data: str | int) -> Element:
    """Opens a book of this card's game, though another may have begun."""
    return opener(label, f"nomic.{name}", game=moves.game, **data)


def shelf(moves: Moves) -> list[Element]:
    books = [book(moves, name.capitalize(), name) for name in ("rules", "roster", "log")]
    return (
        books
        + [book(moves, "World", "world")] * moves.has_world
        + [book(moves, "My hand", "hand")] * moves.has_secrets
    )


def new_game_buttons() -> list[Element]:
    return [button("New game", "nomic.new"), opener("Other rulesets…", "nomic.rulesets")]


def record_button(game_number: int) -> Element:
    return opener("Record", "record.link", game=game_number)


def told_apart(titles: Sequence[str]) -> list[str]:
    """A phone shows only the start of a choice, so a long opening that several share is left out."""

    def shortened(title: str) -> str:
        others = [other for other in titles if other != title]
        cuts = (end for end in range(len(title), 20, -1) if title[end - 1] == " ")
        cut = next((end for end in cuts if any(other.startswith(title[:end]) for other in others)), 0)
        return f"…{title[cut:]}" if cut else title

    short = [*map(shortened, titles)]
    return short if len({*short}) == len(short) else [f"{n}. {each}" for n, each in enumerate(short, 1)]


def bulleted(lines: Iterable[str]) -> str:
    return "\n".join(line if line[:1].isspace() else f"• {line}" for line in lines)


def bullets(lines: Iterable[str], longest: int, **style: str) -> Element | None:
    """One block, so that a long list costs no more than its words."""
    words = bulleted(lines)
    return text(clipped(words, longest), **style) if words else None


def story(lines: Iterable[StoryLine], name: Mapping[str, str], longest: int) -> list[Element]:
    return [
        roll_line(line.roll, name.get(line.roll.player, "A rule"))
        if line.roll
        else text(clipped(line.text, longest))
        for line in lines
    ]


def holdings(values: Mapping[str, int | str]) -> str:
    held = [(name.replace("_", " "), value) for name, value in values.items() if value != 0]
    return " · ".join(name if value == 1 and is_state(name) else f"{name} {value}" for name, value in held)


def scoreboard(
    standings: Sequence[Standing], longest: int, pools: Mapping[str, Rolled] | None = None
) -> list[Element]:
    """With `pools`, each player's votes for the turn are shown with their receipt."""

    def line(standing: Standing) -> Element:
        status = "" if standing.status == "active" else standing.status
        details = " · ".join(filter(None, (status, holdings(standing.values))))
        name = clipped(standing.name, min(longest, 60))
        who = runs(name, weight="Bolder") if standing.has_turn else runs(name)
        who += faint(f"  {clipped(details, longest)}" if details else "")
        cells = [rich(who), rich(runs(f"{standing.points:,}"))]
        if pools is not None:
            cells.append(rich(runs("–" if standing.pool is None else f"{standing.pool:,}")))
        return row(*cells, widths=widths, spacing="None")

    headings = ["Player", "Points", *(["Votes"] if pools is not None else [])]
    widths = [5, 2, 2][: len(headings)]
    pooled = [(each.name, pools[each.id]) for each in standings if pools and each.id in pools]
    proofs = " · ".join(f"{clipped(name, 20)} {provenance(pool)}" for name, pool in pooled)
    return [
        row(*map(aside, headings), widths=widths, spacing="Medium", separator=True),
        *map(line, standings),
        *([aside(f"Receipts for the pools: {proofs}")] if proofs else []),
    ]
