"""The lobby, a turn, its roll, and the end of the game."""

from cards.dice import anchor_note, verify_button
from cards.elements import Card, aside, buttons, call, card, fitted, labelled, opener, text, title
from cards.nomic.shared import (
    action_button,
    action_buttons,
    barred,
    book,
    form,
    move,
    new_game_buttons,
    record_button,
    scoreboard,
    shelf,
    story,
    turn_move,
)
from engine.nomic.model import commands as c
from engine.nomic.views.overview import EndingView, LobbyView, TurnView
from engine.words import clipped, count, listed


def lobby_card(view: LobbyView) -> Card:
    moves, waiting = view.moves, view.phase == "lobby"
    join = "" if view.admin_plays else "join too if you want to play, and "
    seats = [*view.seats.items()][:9]
    set_up = [
        form(moves, "Name the Scribe", "officer", office="scribe"),
        *(form(moves, f"Bind {clipped(name, 30)}", "seat", seat=seat) for seat, name in seats),
        form(moves, "Settings", "settings"),
        opener("Bring in a game", "import.open"),
    ]
    return card(
        title("⛏️ A new Nomic" if waiting and not view.imported else "⛏️ Nomic"),
        labelled(f"{view.ruleset}.", view.about) if view.ruleset else text(view.about),
        text(view.imported) if view.imported else None,
        labelled(f"Players ({len(view.players)})", listed(view.players) or "Nobody has joined yet."),
        [labelled(label, value) for label, value in view.facts],
        aside(view.dice),
        anchor_note(view.ledger),
        call([view.admin], f"{join}start the game once everyone has joined.") if waiting else None,
        buttons(move(moves, "Join", "join"), move(moves, "Start", "start")) if waiting else None,
        buttons(*set_up) if waiting else None,
        buttons(book(moves, "Rules", "rules"), book(moves, "More…", "status")),
        summary="A new Nomic: join in" if waiting else "Nomic",
    )


@fitted(300)
def turn_card(longest: int, view: TurnView) -> Card:
    moves, votes = view.moves, view.own_votes
    names = {standing.id: standing.name for standing in view.standings}
    first_pool = next(iter((view.pools or {}).values()), None)
    own = [
        form(moves, "Propose", "propose", turn=moves.turn) if c.Propose in moves else None,
        opener("Templates", "nomic.gallery") if c.Propose in moves else None,
        form(moves, "Invite someone", "invite", turn=moves.turn) if c.Invite in moves else None,
        *(() if view.on_ballot else action_buttons(moves)),
    ]
    fallbacks = clipped("Fallbacks, where no rule speaks: " + " ".join(view.fallbacks), longest * 3)
    verify = verify_button("nomic", first_pool) if first_pool else None
    return card(
        title(f"Turn {view.number} · {clipped(view.name, 60)}"),
        text(view.proposal) if view.proposal else None,
        call([view.player], "it is your turn. Propose one rule change.") if view.waits_for_proposal else None,
        text(f"The turn's deadline is {view.deadline}.", color="Warning") if view.deadline else None,
        story(view.story[-max(3, longest // 15) :], names, longest),
        scoreboard(view.standings, longest, view.pools),
        aside(fallbacks) if view.fallbacks else None,
        None if votes is None else aside(f"You have {count(votes, 'vote')} left this turn."),
        buttons(*own),
        None if view.on_ballot else barred(moves, 3 * longest),
        buttons(*shelf(moves), verify, book(moves, "More…", "status")),
        summary=f"Turn {view.number}: {view.name}",
        # A client asks for its own view again only when the shared card changes.
        refresh=None if view.over else turn_move(moves, "Refresh", "refresh.turn", seen=moves.revision),
        refreshers=view.refreshers,
    )


@fitted(300)
def roll_card(longest: int, view: TurnView) -> Card:
    moves = view.moves
    lines = [line for line in view.story if line.while_rolling]
    rolled = next((line.roll for line in lines if line.roll), None)
    instead = [action_button(moves, action) for action in moves.actions if action.instead_of == "points_roll"]
    names = {standing.id: standing.name for standing in view.standings}
    due = c.Roll in moves
    return card(
        call([view.player], "finish your turn: roll for points.") if due else None,
        story(lines, names, longest),
        None if due or lines else text("The turn is over." if view.over else "The roll has to wait."),
        buttons(turn_move(moves, f"Roll {view.points_dice}", "roll"), *instead) if due else None,
        barred(moves, 3 * longest, rolling=True) if due else None,
        buttons(verify_button("nomic", rolled)) if rolled else None,
        summary=f"{view.name}'s roll",
    )


@fitted(300)
def ending_card(longest: int, view: EndingView, *, latest: bool = True) -> Card:
    return card(
        title(("🏆 " if view.winners else "") + clipped(view.headline, longest)),
        text(view.why),
        call(view.winners, "congratulations!") if view.winners else None,
        scoreboard(view.standings, longest),
        buttons(record_button(view.number), *(new_game_buttons() if latest else ())),
        summary=view.headline,
    )
