"""The moves that rules grant."""

from datetime import timedelta

from msgspec.structs import replace

from engine.basics import Person, Refused
from engine.nomic.interpreter import inputs, motions, performing, things
from engine.nomic.interpreter.effects.values import Add, Transfer
from engine.nomic.interpreter.inputs import TermsNotMet
from engine.nomic.interpreter.language import law_of
from engine.nomic.interpreter.move import Move
from engine.nomic.interpreter.roster import officer_of
from engine.nomic.interpreter.scope import Scope
from engine.nomic.interpreter.terms import Terms, terms_of
from engine.nomic.interpreter.triggers import report
from engine.nomic.mechanics import limits
from engine.nomic.mechanics.english.nouns import how_often
from engine.nomic.mechanics.english.phrases import Speaker
from engine.nomic.mechanics.evaluation import Fault
from engine.nomic.mechanics.expressions import Expression
from engine.nomic.mechanics.inputs import SHORT_FORMS
from engine.nomic.mechanics.quantities import Turns
from engine.nomic.mechanics.reader import OFFICERS
from engine.nomic.mechanics.structure import Action
from engine.nomic.mechanics.values import VOTES, Name, Value
from engine.nomic.mechanics.vocabulary import Reach
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.model.reasons import Why
from engine.nomic.model.rulebook import Rule
from engine.nomic.model.state import Game, fingerprint
from engine.nomic.model.stored import Motion, Offer
from engine.nomic.play import permissions
from engine.nomic.play.ballots import can_still_vote
from engine.nomic.play.permissions import handles
from engine.nomic.replay.narration import moment
from engine.words import clipped, nearest

ORDERS_OF_A_PLAYER = 10  # in one queue


@handles(c.Act, permissions.unpaused)
def act(move: Move, command: c.Act) -> None:
    rule, action = find(move.game, command.action)
    if not (checked := _checked(move, rule, action, command)):
        return
    scope, answers, terms = checked
    if action.queue:
        _check_room(move.game, command.by.id, action.queue.name)
        performing.seal(scope, action, answers)
    elif approver := c.NOBODY if action.share else _approver(scope, action):
        _ask(scope, action, answers, approver)
    else:
        performing.perform(scope, action, answers, terms)


def _check_room(game: Game, who: str, queue: str) -> None:
    if len(game.world.owned_by(who, queue)) >= ORDERS_OF_A_PLAYER:
        raise Refused(f"You have {ORDERS_OF_A_PLAYER} sealed orders waiting there. Take one back first.")
    if len(game.world.things) >= limits.THINGS_IN_A_GAME:
        raise Refused(
            f"A game can have at most {limits.THINGS_IN_A_GAME:,} things, sealed orders among them."
        )


def _ask(scope: Scope, action: Action, answers: dict[str, Value], approver: Person) -> None:
    move, rule, who, target = scope.move, scope.rule, scope.people["player"], scope.people.get("target", "")
    others = {name: str(value) for name, value in answers.items() if name not in SHORT_FORMS}
    for offer in move.game.offers:
        if (offer.action, offer.player, offer.target, offer.inputs) == (action.name, who, target, others):
            move.emit(e.OfferClosed(offer, "withdrawn"))
    this_turn, what = bool(action.during or action.instead_of), performing.in_words(move, action, answers)
    short = target, scope.given.get("amount"), scope.given.get("choice", "")
    offer = Offer(move.game.revision, action.name, rule.label, what, who, approver, *short, this_turn, others)
    offer = replace(offer, hushed=bool(move.law.secrecy.hushed_inputs(action)))
    if action.share:
        motions.check_room(move.game, who)
        motions.put(move, who, "", Motion("action", rule.label, offer=offer), action.share)
    elif sum(other.player == who for other in move.game.offers) >= 5:
        raise Refused("You have 5 requests waiting. Withdraw one first.")
    else:
        move.emit(e.Offered(offer))


def orders_of(game: Game, who: str) -> list[str]:
    queues = (kind.name for kind in law_of(game).things.values() if kind.is_queue)
    return [order for queue in queues for order in game.world.owned_by(who, queue)]


def _has_an_order(game: Game, who: str) -> None:
    if not orders_of(game, who):
        raise Refused("You have no sealed order waiting.")


@handles(c.TakeBack, permissions.unpaused, permissions.member, _has_an_order)
def take_back(move: Move, command: c.TakeBack) -> None:
    game, who = move.game, command.by.id
    orders = [order for order in orders_of(game, who) if command.order in ("", order)]
    if not orders:
        raise Refused("That is not one of your waiting orders.")
    if len(orders) > 1:
        raise Refused(
            f"You have {len(orders)} orders waiting. Say which, like “take back {orders[0]}”, or “hand”."
        )
    if granted := move.law.actions.get(str(game.secrets.values.get(orders[0], {}).get("action"))):
        performing.count_sealed(move, granted[1], who, -1)
    things.destroy(move, orders[0], "", Why.ORDER_TAKEN_BACK())


@handles(c.AnswerOffer, permissions.unpaused)
def answer_offer(move: Move, command: c.AnswerOffer) -> None:
    game, who = move.game, command.by.id
    offers = [offer for offer in game.offers if command.offer in (None, offer.id)]
    mine = [offer for offer in offers if offer.approver.id == who]
    if not command.agreed:
        mine += [offer for offer in offers if offer.player == who]
    if not mine:
        if command.offer is not None and offers:
            raise Refused(f"that is for {offers[0].approver.name} to answer.")
        raise Refused("nothing waits for your answer.")
    offer, *others = [each for each in mine if each.approver.id == who] or mine
    if others:
        raise Refused(
            f"{len(others) + 1} requests are waiting. Say “status”, and use the button of the one you mean."
        )
    if not command.agreed:
        move.emit(e.OfferClosed(offer, "declined" if offer.approver.id == who else "withdrawn"))
        return
    _take_as_asked(move, offer, e.OfferClosed(offer, "approved"))
    if offer in move.game.offers:
        move.emit(e.OfferClosed(offer, "failed"))


def take_as_voted(move: Move, offer: Offer) -> None:
    if find(move.game, offer.action)[0].label != offer.rule:
        raise Refused(f"Rule {offer.rule} has changed since the vote opened.")
    _take_as_asked(move, offer)


def _take_as_asked(move: Move, offer: Offer, *first: e.NomicEvent) -> None:
    game = move.game
    rule, action = find(game, offer.action)
    asker = game.players[offer.player].person
    asked = c.Act(offer.action, offer.target, offer.amount, offer.choice, offer.inputs, by=asker)
    try:
        checked = _checked(move, rule, action, asked, asked_before=True)
    except Refused as refused:
        why = f"{game.name(offer.player)} cannot do this now, and would be told: “{refused.refusal.reason}”"
        raise Refused(why, rule.label) from refused
    if checked:
        performing.perform(checked[0], action, checked[1], checked[2], *first)


def when_it_lapses(offer: Offer, turn: str = "this turn") -> str:
    when = f"when {turn} ends, or" if offer.this_turn else "only"
    return f"It lapses {when} if rule {offer.rule} changes or a player in it leaves."


def lapse_offers(move: Move) -> None:
    """An offer is for one version of a rule, between people who are playing, and sometimes for one turn."""
    game = move.game
    for offer in game.offers:
        granted = move.law.actions.get(offer.action)
        gone = any(not game.is_playing(key) for key in (offer.player, offer.target) if key)
        if not granted or granted[0].label != offer.rule or gone or (offer.this_turn and game.turn.ended):
            move.emit(e.OfferClosed(offer, "lapsed"))


def find(game: Game, name: str) -> tuple[Rule, Action]:
    actions = law_of(game).actions
    if name not in actions:
        guess = nearest(name, actions, 0.5)
        hint = f" Did you mean “{guess}”?" if guess else ""
        raise Refused(f"No rule in force grants “{clipped(name, 30)}”.{hint}")
    return actions[name]


def available(move: Move, rule: Rule, action: Action, who: str, *, asked_before: bool = False) -> Scope:
    """All that can be checked before the player has chosen its inputs.

    Whose turn it is matters when a request is made, and not when it is answered.
    """
    game = move.game
    permissions.unpaused(game)
    permissions.active(game, who)
    scope = Scope(move, rule, {"player": who, "actor": who})
    if not asked_before or action.who not in ("current", "others"):
        _check_person(scope, action)
    if action.during:
        permissions.in_phase(
            game, game.proposal() if game.has_turns else game.in_view, *action.during, rule=rule.label
        )
    if action.instead_of:
        permissions.has_turn(game, who)
        (permissions.may_roll if action.instead_of == "points_roll" else permissions.may_propose)(game, who)
    _check_frequency(move, rule, action, who)
    terms_of(scope, action, action.asked)
    if _sells_votes(action) and not move.law.settings.carry_votes and not can_still_vote(game, who):
        why = "you have no ballot left to cast this turn, so the votes would be wasted."
        raise TermsNotMet(why, rule.label, "nobody can use it just now.")
    return scope


def _sells_votes(action: Action) -> bool:
    """Whether its player pays for it, and gets nothing but votes for this turn."""
    gains: set[Name] = set()
    pays = bool(action.cost)
    for step in action.body.walk():
        for effect in step.effects:
            if isinstance(effect, Add) and not (step.to or step.each or step.after):
                losses = {name for name, change in effect.amounts.items() if change.is_negated}
                gains, pays = gains | (effect.amounts.keys() - losses), pays or bool(losses)
            elif isinstance(effect, Transfer) and not step.payer:
                pays = True
            elif effect.reach != Reach.NEWS:
                return False
    put_off = any(step.after for step in action.body.walk())
    return pays and gains == {VOTES} and not put_off and not action.instead_of


def _checked(
    move: Move, rule: Rule, action: Action, command: c.Act, *, asked_before: bool = False
) -> tuple[Scope, dict[str, Value], Terms] | None:
    """The scope in which the action runs, its answers and its terms; or nothing if the rule itself failed."""
    try:
        scope = available(move, rule, action, command.by.id, asked_before=asked_before)
        scope, answers = inputs.answered(scope, action, command.answers)
        return scope, answers, terms_of(scope, action)
    except Fault as fault:
        if move.game.faults.get(rule.label) == fingerprint(str(fault)):
            raise Refused(f"this rule fails, and the Judge has been told: {fault}.", rule.label) from fault
        report(move, rule, fault)
        move.emit(e.Announced(Why.ACTION_FAILED(move.game.name(command.by.id), action.label), rule.label))
        return None


def _check_person(scope: Scope, action: Action) -> None:
    game, who, label = scope.game, scope.people["player"], scope.rule.label
    if isinstance(action.who, Expression):
        if who not in (holders := scope.holders(action.who)):
            office = Speaker.of(scope.move.vocabulary).thing(action.who.tree)
            named = holders and not scope.move.law.secrecy.is_read_by(action.who)
            raise Refused(
                f"only {office}{f', {game.name(holders[0])},' if named else ''} can do this.", label
            )
    elif action.who == "current" and who != game.turn.player:
        raise Refused("you can do this only on your own turn.", label)
    elif action.who == "others" and who == game.turn.player:
        raise Refused("you cannot do this on your own turn.", label)
    elif action.who in OFFICERS and who != (officer := officer_of(game, law_of(game), action.who)).id:
        raise Refused(f"only the {action.who.title()}, {officer.name}, can do this.", label)


def _check_frequency(move: Move, rule: Rule, action: Action, who: str) -> None:
    game, cooldown, uses = move.game, action.cooldown, move.game.uses.get(action.name, {})
    if action.queue:
        uses = {
            key: use
            for key, use in game.secrets.uses.get(action.name, {}).items()
            if move.viewer in (None, key)
        }
    if limit := action.limit:
        period = performing.period_of(game, action, move.now)
        counted = (use for key, use in uses.items() if limit.shared or key == who)
        if sum(use.count for use in counted if use.period == period) >= limit.times:
            whose = "the players between them" if limit.shared else "you"
            per = "round" if limit.per == "turn" and not game.has_turns else limit.per
            raise Refused(f"{whose} can do this only {how_often(limit.times)} a {per}.", rule.label)
    if not (use := uses.get(who)):
        return
    turn = use.turn + cooldown.among(game.turns_in_a_round) if isinstance(cooldown, Turns) else 0
    if game.turn.number < turn:
        when = f"turn {turn}" if game.has_turns else f"round {game.turn.round + turn - game.turn.number}"
        raise Refused(f"you can do this again in {when}.", rule.label)
    if isinstance(cooldown, timedelta) and move.now < use.at + cooldown:
        raise Refused(f"you can do this again at {moment(use.at + cooldown, game)}.", rule.label)


def _approver(scope: Scope, action: Action) -> Person | None:
    game, asker = scope.game, scope.people["player"]
    if isinstance(action.approval, Expression):
        try:
            holder = game.world.keeper(next(iter(scope.holders(action.approval)), ""))
        except Fault:
            holder = ""
        if not game.is_playing(holder):
            office = Speaker.of(scope.move.vocabulary).asking(action.inputs).thing(action.approval.tree)
            raise Refused(f"{office} must agree to this, and there is none.", scope.rule.label)
        return None if holder == asker else game.players[holder].person
    if action.approval == "target":
        return game.players[scope.people["target"]].person
    officer = officer_of(game, law_of(game), action.approval) if action.approval else None
    others = [player.person for player in game.active if player.id != asker]
    judges_own_case = action.approval == "judge" and officer and officer.id == asker
    return others[-1] if judges_own_case and others else officer
