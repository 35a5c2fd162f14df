"""The lobby, a turn, and the other things that a game can be waiting on."""

from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from engine.basics import Person
from engine.dice import Ledger, Rolled
from engine.dice.beacon import BEACON
from engine.nomic.interpreter.language import law_of
from engine.nomic.interpreter.roster import seating
from engine.nomic.mechanics.settings import essential, setting_in_words
from engine.nomic.mechanics.values import VOTES
from engine.nomic.model import commands as c
from engine.nomic.model.starting import CLASSIC, ruleset
from engine.nomic.model.state import Game, Happening, Player
from engine.nomic.play import zones
from engine.nomic.play.alarms import turn_deadline
from engine.nomic.play.invitations import awaited_on_invitation
from engine.nomic.play.lobby import open_readings
from engine.nomic.play.reminders import described
from engine.nomic.play.waiting import needs
from engine.nomic.replay.evolve import narrate
from engine.nomic.replay.narration import aside, moment, title_of, winners_line
from engine.nomic.views.books import Standing, standings
from engine.nomic.views.moves import ON_A_PROPOSAL, Moves, moves
from engine.nomic.views.waiting import NeedView, OfferView, need_views, offer_view
from engine.words import clipped, count


class StoryLine(Struct, frozen=True):
    text: str
    roll: Rolled | None
    while_rolling: bool


class LobbyView(Struct, frozen=True):
    facts: list[tuple[str, str]]
    players: list[str]
    seats: dict[str, str]
    dice: str
    ledger: Ledger
    admin: Person
    admin_plays: bool
    imported: str
    phase: str
    moves: Moves
    about: str
    ruleset: str  # its title, unless it is the classic one


class TurnView(Struct, frozen=True):
    number: int
    player: Person
    name: str
    proposal: str  # its number and title, once there is one
    waits_for_proposal: bool
    over: bool
    deadline: str
    story: list[StoryLine]
    standings: list[Standing]
    pools: dict[str, Rolled] | None  # none where the turn's votes are no use
    points_dice: str
    fallbacks: list[str]
    refreshers: list[Person]
    own_votes: int | None
    on_ballot: bool  # whether the rules' actions are
    moves: Moves


class InvitationView(Struct, frozen=True):
    person: Person
    by: str
    reason: str
    agreed: list[str]
    awaited: list[Person]
    passed: bool | None
    ending: str
    rule: str
    moves: Moves


class EndingView(Struct, frozen=True):
    headline: str
    why: str
    winners: list[Person]
    standings: list[Standing]
    number: int  # of the game


class OpenToViewer(Struct, frozen=True):
    """What the viewer can do about one proposal."""

    id: str
    version: int
    is_the_turns: bool  # and so needs no naming
    moves: Moves


class StatusView(Struct, frozen=True):
    headline: str
    needs: list[NeedView]
    lines: list[str]
    offers: list[tuple[OfferView, bool]]  # the viewer's to answer, or (if true) to withdraw
    away: bool
    is_admin: bool
    seats: dict[str, str]
    proposals: list[OpenToViewer]
    has_board: bool
    moves: Moves


def lobby_view(game: Game) -> LobbyView:
    law = law_of(game)
    facts = [("Admin:", game.admin.name), ("Scribe:", game.scribe.name)]
    if not game.started and (away := [p.name for p in game.players.values() if p.status == "away"]):
        facts.insert(0, ("Away:", ", ".join(away)))
    for player in game.players.values():
        if player.seat:
            held_for = law.seats[player.seat][1] if player.seat in law.seats else player.name
            bound = f"bound to @{player.person.name}" if player.bound else "not bound to an account yet"
            facts.append((f"{held_for}:", bound))
    for reading, option in open_readings(game).values():
        facts.append((reading.question, reading.options[option].meaning))
    facts += [("Fallback:", line) for line in fallbacks(game)]
    facts += [("Time zone:", zones.shown(game.zone)), ("Reminders:", described(game.reminders))]
    dice = f"Dice are rolled in the rolz.org room “{law.settings.dice_room}”."
    if law.settings.dice_room == BEACON:
        dice = setting_in_words("dice_room", BEACON)
    elif not law.settings.dice_room:
        dice = "The bot rolls the dice, and anyone can verify them."
        if rule := game.cite(203):
            dice += f" That departs from rule {rule} as written: choose the drand beacon or a rolz.org room"
            dice += " in Settings, or adopt the ready amendment from the templates."
    players = [player.name for player in game.active]
    imported = f"Brought in with {count(len(game.rulebook.rules), 'rule')}." if game.imported else ""
    if imported and players and not game.started:
        imported += f" Turn {game.first_turn} will be {players[0]}'s."
    admin, plays, none = game.admin, game.admin.id in game.players, moves(game, "")
    imported, chosen = (
        imported if law.settings.turns else imported.partition(" Turn ")[0],
        ruleset(game.ruleset),
    )
    rules = chosen.about, "" if chosen.name == CLASSIC else chosen.title
    return LobbyView(
        facts, players, seats(game), dice, game.ledger, admin, plays, imported, game.phase, none, *rules
    )


def turn_view(game: Game, viewer: str = "", now: datetime | None = None) -> TurnView:
    turn, proposal, deadline = game.turn, game.proposal(), turn_deadline(game)
    live = proposal if proposal and proposal.outcome != "withdrawn" else None
    over = turn.ended or not game.playing
    # Ballots do not redraw this card, so it holds nothing that they change.
    on_ballot, pooled = bool(live and live.vote and not live.own_thread), has_pools(game)
    outcome = f" ({live.outcome})" if live and over and live.outcome != "open" else ""
    return TurnView(
        turn.number,
        game.players[turn.player].person,
        game.name(turn.player),
        f"{live.id}: {title_of(live)}{outcome}" if live else "",
        game.phase == "proposing" and not (over or game.awaited_roll or game.dispute),
        over,
        moment(deadline, game) if deadline and not over else "",
        story_of(game),
        as_seated(game),
        {roll.player: roll for roll in turn.pool_rolls} if pooled else None,
        str(law_of(game).settings.points_dice),
        fallbacks(game),
        [player.person for player in game.active],
        game.players[viewer].votes if pooled and game.is_active(viewer) and not (over or on_ballot) else None,
        on_ballot,
        moves(game, viewer, *(() if over else (c.Propose, c.Invite, c.Roll, c.Act)), now=now),
    )


def has_pools(game: Game) -> bool:
    """Whether the turn's votes can be spent on anything."""
    law = law_of(game)
    return (
        bool(game.bound)
        or not law.settings.concurrent
        or any(VOTES in a.cost for _, a in law.actions.values())
    )


def as_seated(game: Game) -> list[Standing]:
    return standings(game, sorted(seating(game, law_of(game)), key=lambda key: not game.is_playing(key)))


def story_of(game: Game) -> list[StoryLine]:
    return [_story_line(game, told) for told in game.turn.story]


def _story_line(game: Game, told: Happening) -> StoryLine:
    event, key = told.event, getattr(told.event, "player", "")
    line = narrate(event, replace(game, players=game.players | {key: Player(Person(key, told.name))}))
    assert line
    roll = event if isinstance(event, Rolled) else None
    return StoryLine(clipped(line.text, 300) + aside(line.rule), roll, told.while_rolling)


def invitation_view(game: Game) -> InvitationView:
    invitation = game.turn.invitation
    assert invitation
    who, by, reason = invitation.person, game.name(invitation.by), invitation.reason
    agreed, waiting = [game.name(key) for key in invitation.agreed], game.people(awaited_on_invitation(game))
    ending, rule = str(invitation.ending), law_of(game).source("invitations")
    return InvitationView(who, by, reason, agreed, waiting, invitation.passed, ending, rule, moves(game, ""))


def ending_view(game: Game) -> EndingView:
    ending = game.ending
    assert ending
    ranked = standings(game, game.order)
    ranked.sort(key=lambda each: (each.id not in ending.winners, not game.is_playing(each.id), -each.points))
    why = f"{ending.why} (Rule {ending.rule})" if ending.rule else str(ending.why)
    return EndingView(
        winners_line(game, ending.winners), why, game.people(ending.winners), ranked, game.number
    )


def status_view(game: Game, viewer: str, now: datetime) -> StatusView:
    turn, proposal, player = game.turn, game.proposal(), game.players.get(viewer)
    has_board = game.playing and law_of(game).settings.concurrent
    lines = []
    if game.ending:
        headline = winners_line(game, game.ending.winners)
    elif not game.started:
        headline = "Waiting to start"
        lines.append(f"Players join, and then {game.admin.name} starts the game.")
    elif game.has_turns:
        headline = f"Turn {turn.number}: {game.name(turn.player)}"
    else:
        headline = f"Round {turn.round}: {count(len(game.undecided), 'proposal')} open"
    if (wait := game.awaited_roll) and wait.round:
        lines.append(f"Play is waiting for round {wait.round} of the drand beacon. {wait.trouble}".strip())
    elif game.playing and proposal and proposal.opens:
        lines.append(f"The vote on {proposal.id} opens by itself {moment(proposal.opens, game)}.")
    elif game.phase_of(game.bound) == "voting" and game.playing and not needs(game):
        lines.append("Every ballot is in, and the vote stays open for its least time.")
    if game.playing and (deadline := turn_deadline(game)):
        lines.append(f"This turn's deadline is {moment(deadline, game)}.")
    if player and game.playing:
        means = count(player.points, "point") + f" and {count(player.votes, 'vote')}" * has_pools(game)
        lines.append(f"{player.name} is {player.status}, with {means}.")
    lines += [f"{person.name} is invited, and has not answered." for person in game.invited if game.playing]
    lines += [f"Fallback: {line}" for line in fallbacks(game)]
    offers = [offer for offer in game.offers if viewer in (offer.player, offer.approver.id) and game.playing]
    asked = [(offer_view(game, offer), viewer != offer.approver.id) for offer in offers]
    away = bool(not game.ending and player and player.status == "away")
    is_admin = viewer == game.admin.id and game.playing
    about = [
        OpenToViewer(
            each.id, each.version, not each.own_thread, moves(game, viewer, *ON_A_PROPOSAL, proposal=each.id)
        )
        for each in game.undecided
    ]
    legal = moves(game, viewer, *c.Command.__subclasses__(), now=now)
    return StatusView(
        headline, need_views(game), lines, asked, away, is_admin, seats(game), about, has_board, legal
    )


def seats(game: Game) -> dict[str, str]:
    """The seats that can be bound to an account, with whom each is held for."""
    declared = law_of(game).seats
    held = (p for p in game.players.values() if p.seat and p.status == "inactive" and not p.pool.turn)
    return {p.seat: declared[p.seat][1] if p.seat in declared else p.name for p in held}


def fallbacks(game: Game) -> list[str]:
    law, own = law_of(game), ruleset(game.ruleset).fallbacks
    shows_own = not game.started and law.settings.turns
    chosen = (name for name, value in game.fallbacks.items() if shows_own or own.get(name) != value)
    unruled = [name for name in dict.fromkeys((*essential(law.settings), *chosen)) if not law.source(name)]
    return [setting_in_words(name, getattr(law.settings, name)) for name in unruled if name != "dice_room"]
