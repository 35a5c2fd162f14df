"""Coming and going: joining, forfeits (110), absence, and seats held for others."""

from engine.basics import Person, Refused
from engine.dice.ledger import contribute
from engine.nomic.interpreter.awaited_rolls import abandon_roll
from engine.nomic.interpreter.language import law_of
from engine.nomic.interpreter.move import Move
from engine.nomic.interpreter.roster import add_player, provide, take_place
from engine.nomic.interpreter.triggers import fire
from engine.nomic.mechanics.trigger_events import When
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.model.reasons import Why
from engine.nomic.model.rulebook import RULE_LENGTH
from engine.nomic.model.state import MOST_PLAYERS, Game, Player
from engine.nomic.play import names, permissions
from engine.nomic.play.ballots import void_ballots, void_ballots_for
from engine.nomic.play.permissions import handles
from engine.words import clipped, folded, listed

REASON_LENGTH = 500


def _may_join(game: Game, who: str) -> None:
    if (player := game.players.get(who)) and not permissions.lost_seat(game, player):
        if seat := law_of(game).seats.get(player.seat):
            raise Refused(f"you are already on the roster, in the seat of {seat[1]}.", seat[0].label)
        permissions.active(game, who)
        raise Refused("You have already joined.")
    settings = law_of(game).settings
    if game.started and not game.is_invited(who) and settings.newcomers != "anyone":
        vote = (
            ", so the players must vote to invite you" if settings.invitations or settings.newcomers else ""
        )
        raise Refused(f"the game has started{vote}. {permissions.way_in(game, who)}", game.cite(212))


@handles(c.Join, permissions.unfinished, _may_join, permissions.no_roll_awaited)
def join(move: Move, command: c.Join) -> None:
    rule = move.law.source("newcomers" if move.law.settings.newcomers else "invitations")
    _enrol(move, command.by, rule if move.game.started else "")
    if not move.game.started:
        move.emit(contribute(command.by.id, f"{command.by.id} {command.contribution}"))


@handles(c.Admit, permissions.playing, permissions.scribe, permissions.no_roll_awaited)
def admit(move: Move, command: c.Admit) -> None:
    """The Scribe carries out a rule that lets someone in, or back in."""
    game, person = move.game, command.person
    rule, player = game.rulebook.find(command.rule), game.players.get(person.id)
    if player and player.status in ("active", "away"):
        raise Refused(f"{player.name} is already playing.")
    forfeited = bool(player and player.status == "forfeited")
    put_out = bool(player and not forfeited and (player.pool.turn or not player.seat))
    since = 0 if game.imported else game.first_edition
    since = player.since_edition if player and (forfeited or put_out) else since
    if not rule.in_force or rule.modified <= since:
        when = "they forfeited" if forfeited else "they were put out" if put_out else "the game began"
        why = f"name a rule in force, adopted since {when}, that lets {person.name} in."
        raise Refused(why, game.cite(110 if forfeited else 212))
    if player:
        move.emit(e.StatusChanged(player.id, "active", Why.ADMITTED(command.by.name), rule.label))
        take_place(move, player.id)
    else:
        _enrol(move, person, rule.label)


@handles(c.Forfeit, permissions.unfinished, permissions.member)
def forfeit(move: Move, command: c.Forfeit) -> None:
    player = command.by.id
    if not move.game.started:
        move.emit(e.Unseated(player, move.game.name(player)))
        return
    for proposal in move.game.undecided:
        void_ballots(move, proposal, "they forfeited", only=player)
        if proposal.is_election:
            void_ballots_for(move, move.game.proposals[proposal.id], player)
    move.emit(e.StatusChanged(player, "forfeited", "", move.game.cite(110)))
    if player == move.game.admin.id:
        _pass_on_the_game(move)
    abandon_roll(move, player)
    fire(move, When.PLAYER_FORFEITED, player)


@handles(c.SetAway, permissions.unfinished, permissions.no_roll_awaited)
def set_away(move: Move, command: c.SetAway) -> None:
    game = move.game
    if command.away or command.player != command.by.id:
        permissions.admin(game, command.by.id)
    player = on_roster(game, command.player)
    if player.status != ("active" if command.away else "away"):
        raise Refused(f"{player.name} is {player.status}.")
    if command.away and len(game.active) == 1:
        raise Refused(f"{player.name} is the only active player, and somebody must be.", game.cite(111))
    why = Why.MARKED_AWAY(command.by.name) if command.away else ""
    move.emit(e.StatusChanged(player.id, "away" if command.away else "active", why))


@handles(c.BindSeat, permissions.unfinished, permissions.officer, permissions.no_roll_awaited)
def bind_seat(move: Move, command: c.BindSeat) -> None:
    game, person = move.game, command.person
    seats = [player for player in game.players.values() if player.seat and player.status == "inactive"]
    seats = [player for player in seats if not player.pool.turn]  # whoever has played stays in the record
    seat = next((p for p in seats if folded(command.seat) in (folded(p.seat), folded(p.name))), None)
    if not seat:
        known = f" The seats are {listed(player.seat for player in seats)}." if seats else ""
        raise Refused(f"No inactive seat is called “{clipped(command.seat, 40)}”.{known}")
    if person.id == seat.id:
        return
    joined = game.players.get(person.id)
    if joined and (joined, seat) not in names.claimants(game):
        leave = "" if game.started or joined.seat else " They can leave it with “forfeit”, and then be bound."
        raise Refused(f"{person.name} is already on the roster.{leave}")
    if joined:
        move.emit(e.Unseated(joined.id, ""))
    move.emit(e.SeatBound(seat.id, person, seat.name))
    if joined and not game.started:  # an import may have given them a score
        held = {name: value for name, value in ({"points": joined.points} | joined.values).items() if value}
        move.emit(*(e.ValueChanged(person.id, name, None, value) for name, value in held.items()))
    names.tell_apart(move, person.id)
    if game.imported and seat.seat not in move.law.seats:  # a player whom the import could not match
        move.emit(e.StatusChanged(person.id, "active", Why.SEAT_BOUND()))
    elif seat.seat in move.law.seats:  # the name has changed, and so may its place
        take_place(move, person.id)


@handles(c.Posted, permissions.playing)
def posted(move: Move, command: c.Posted) -> None:
    if command.by.id in move.game.players:
        fire(move, When.PLAYER_POSTED, command.by.id, post={"text": command.text[:RULE_LENGTH]})


@handles(c.RecordPost, permissions.playing, permissions.scribe)
def record_post(move: Move, command: c.RecordPost) -> None:
    player = on_roster(move.game, command.player)
    if not player.bound:
        raise Refused(f"{player.name} has no account yet. Say “seat {player.seat} @Name” first.")
    move.emit(e.Announced(Why.POST_RECORDED(command.by.name, player.name), move.game.cite(107)))
    fire(move, When.PLAYER_POSTED, player.id, post={"text": ""})


def on_roster(game: Game, player: str) -> Player:
    if player not in game.players:
        raise Refused("That person is not on the roster.")
    return game.players[player]


def _enrol(move: Move, person: Person, rule: str) -> None:
    game = move.game
    lost = (p for p in game.players.values() if permissions.lost_seat(game, p))
    own = (p for p in lost if p.id == person.id or (not p.bound and names.may_be_held_for(game, p, person)))
    if seat := game.players.get(person.id) or next(own, None):
        if not seat.bound:
            move.emit(e.SeatBound(seat.id, person, seat.name))
        if seat.points:  # what a rule banked there was never theirs
            move.emit(e.ValueChanged(person.id, "points", seat.points, 0, rule))
        move.emit(e.StatusChanged(person.id, "active", "", rule))
        take_place(move, person.id)
    elif len(game.players) >= MOST_PLAYERS:
        raise Refused(f"The roster holds at most {MOST_PLAYERS} people.")
    else:
        add_player(move, person, rule=rule)
    names.tell_apart(move, person.id)
    if move.game.started:
        provide(move)
        fire(move, When.PLAYER_JOINED, person.id)


def heirs(game: Game) -> list[Person]:
    """Who could take over as Admin, in order: the Scribe, the deputy, active players, and absent ones."""
    gone = {key for key, player in game.players.items() if player.status == "forfeited"} | {game.admin.id}
    playing = (*(p.id for p in game.active), *filter(game.is_playing, game.order))
    return [person for person in (*game.scribes, *game.people(playing)) if person.id not in gone]


def _pass_on_the_game(move: Move) -> None:
    """Declarations, and marking anyone away, would wait on an Admin who has gone.

    An active player comes first: a Scribe who is not one may have left the Team, which the game cannot see.
    """
    game = move.game
    if heir := min(heirs(game), key=lambda person: not game.is_active(person.id), default=None):
        move.emit(e.OfficerNamed("admin", heir, f"since {game.name(game.admin.id)} forfeited"))
