"""The lobby, a turn, and the other things that a game can be waiting on."""

from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from engine.basics import Person
from engine.dice import Ledger, Rolled
from engine.dice.beacon import BEACON
from engine.nomic.interpreter.language import law_of
from engine.nomic.interpreter.roster import seating
from engine.nomic.mechanics.settings import ESSENTIAL, setting_in_words
from engine.nomic.model import commands as c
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
from engine.nomic.views.moves import Moves, moves
from engine.nomic.views.waiting import NeedView, OfferView, offer_view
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
    pools: dict[str, Rolled]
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


class StatusView(Struct, frozen=True):
    headline: str
    needs: list[NeedView]
    lines: list[str]
    offers: list[tuple[OfferView, bool]]  # the viewer's to answer, or (if true) to withdraw
    away: bool
    is_admin: bool
    seats: dict[str, str]
    proposal: tuple[str, int]  # id and version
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
    return LobbyView(facts, players, seats(game), dice, game.ledger, admin, plays, imported, game.phase, none)


def turn_view(game: Game, viewer: str = "", now: datetime | None = None) -> TurnView:
    turn, proposal, deadline = game.turn, game.proposal(), turn_deadline(game)
    live = proposal if proposal and proposal.outcome != "withdrawn" else None
    over = turn.ended or not game.playing
    on_ballot = bool(live and live.vote)  # ballots do not redraw this card, so it holds nothing they change
    outcome = f" ({live.outcome})" if live and over and live.outcome != "open" else ""
    return TurnView(
        turn.number,
        game.players[turn.player].person,
        game.name(turn.player),
        f"{live.id}: {title_of(live)}{outcome}" if live else "",
        game.phase == "proposing" and not (over or game.awaited_roll or game.dispute),
        over,
        moment(deadline, game) if deadline and not over else "",
        [_story_line(game, told) for told in turn.story],
        standings(game, sorted(seating(game, law_of(game)), key=lambda key: not game.is_playing(key))),
        {roll.player: roll for roll in turn.pool_rolls},
        str(law_of(game).settings.points_dice),
        fallbacks(game),
        [player.person for player in game.active],
        game.players[viewer].votes if game.is_active(viewer) and not (over or on_ballot) else None,
        on_ballot,
        moves(game, viewer, *(() if over else (c.Propose, c.Invite, c.Roll, c.Act)), now=now),
    )


def _story_line(game: Game, told: Happening) -> StoryLine:
    event, key = told.event, getattr(told.event, "player", "")
    line = narrate(event, replace(game, players={key: Player(Person(key, told.name))}))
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
    lines = []
    if game.ending:
        headline = winners_line(game, game.ending.winners)
    elif not game.started:
        headline = "Waiting to start"
        lines.append(f"Players join, and then {game.admin.name} starts the game.")
    else:
        headline = f"Turn {turn.number}: {game.name(turn.player)}"
    if (wait := game.awaited_roll) and wait.round:
        lines.append(f"Play is waiting for round {wait.round} of the drand beacon. {wait.trouble}".strip())
    elif game.playing and proposal and proposal.opens:
        lines.append(f"The vote on {proposal.id} opens by itself {moment(proposal.opens, game)}.")
    elif game.phase == "voting" and not needs(game):
        lines.append("Every ballot is in, and the vote stays open for its least time.")
    if game.playing and (deadline := turn_deadline(game)):
        lines.append(f"This turn's deadline is {moment(deadline, game)}.")
    if player and game.playing:
        means = f"{count(player.points, 'point')} and {count(player.votes, 'vote')}"
        lines.append(f"{player.name} is {player.status}, with {means}.")
    lines += [f"{person.name} is invited, and has not answered." for person in game.invited if game.playing]
    lines += [f"Fallback: {line}" for line in fallbacks(game)]
    offers = [offer for offer in game.offers if viewer in (offer.player, offer.approver.id) and game.playing]
    asked = [(offer_view(game, offer), viewer != offer.approver.id) for offer in offers]
    away = bool(not game.ending and player and player.status == "away")
    is_admin = viewer == game.admin.id and game.playing
    wording = (proposal.id, proposal.version) if proposal else ("", 0)
    legal = moves(game, viewer, *c.Command.__subclasses__(), now=now)
    return StatusView(headline, needs(game), lines, asked, away, is_admin, seats(game), wording, legal)


def seats(game: Game) -> dict[str, str]:
    """The seats that can be bound to an account, with whom each is held for."""
    declared = law_of(game).seats
    held = (p for p in game.players.values() if p.seat and p.status == "inactive" and not p.pool.turn)
    return {p.seat: declared[p.seat][1] if p.seat in declared else p.name for p in held}


def fallbacks(game: Game) -> list[str]:
    law = law_of(game)
    unruled = [name for name in dict.fromkeys((*ESSENTIAL, *game.fallbacks)) if not law.source(name)]
    return [setting_in_words(name, getattr(law.settings, name)) for name in unruled if name != "dice_room"]
