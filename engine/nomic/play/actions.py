"""The moves that rules grant."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from engine.basics import Person, Refused
from engine.dice import Rolled
from engine.nomic.interpreter import motions, steps
from engine.nomic.interpreter.effects.values import Add, Transfer
from engine.nomic.interpreter.language import law_of
from engine.nomic.interpreter.move import Move
from engine.nomic.interpreter.roster import officer_of
from engine.nomic.interpreter.scope import Scope, rolled
from engine.nomic.interpreter.triggers import fire, guarded, report
from engine.nomic.interpreter.values import counter, gain
from engine.nomic.mechanics.english.nouns import amount_of, how_often
from engine.nomic.mechanics.english.phrases import Speaker
from engine.nomic.mechanics.evaluation import Fault
from engine.nomic.mechanics.expressions import Expression
from engine.nomic.mechanics.quantities import Turns
from engine.nomic.mechanics.reader import OFFICERS
from engine.nomic.mechanics.structure import Action
from engine.nomic.mechanics.trigger_events import When
from engine.nomic.mechanics.values import VOTES, Name
from engine.nomic.mechanics.vocabulary import Reach
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.model.reasons import Why
from engine.nomic.model.rulebook import Rule
from engine.nomic.model.state import Game, fingerprint
from engine.nomic.model.stored import Motion, Offer, Use
from engine.nomic.play import permissions
from engine.nomic.play.ballots import can_still_vote
from engine.nomic.play.permissions import handles
from engine.nomic.replay.narration import moment
from engine.words import clipped, listed, nearest


class TermsNotMet(Refused):
    """It is the moment for this action, but the player cannot pay for it or does not qualify."""

    def __init__(self, reason: str, rule: str, for_anyone: str = "") -> None:
        super().__init__(reason, rule)
        self.for_anyone = for_anyone or reason  # for a shared card, which speaks to nobody in particular


@handles(c.Act, permissions.unpaused)
def act(move: Move, command: c.Act) -> None:
    rule, action = find(move.game, command.action)
    if not (scope := _checked(move, rule, action, command)):
        return
    target = scope.people.get("target", "")  # inputs that the action does not take are dropped
    if not (approver := c.NOBODY if action.share else _approver(move.game, action, command.by.id, target)):
        _take(scope, action)
        return
    for offer in move.game.offers:
        if (offer.action, offer.player, offer.target) == (action.name, command.by.id, target):
            move.emit(e.OfferClosed(offer, "withdrawn"))
    this_turn = bool(action.during or action.instead_of)
    inputs = target, scope.given.get("amount"), scope.given.get("choice", "")
    what, who = _described(scope, action), command.by.id
    offer = Offer(move.game.revision, action.name, rule.label, what, who, approver, *inputs, this_turn)
    if action.share:
        motions.check_room(move.game, who)
        motions.put(move, who, "", Motion("action", rule.label, offer=offer), action.share)
        return
    if sum(other.player == offer.player for other in move.game.offers) >= 5:
        raise Refused("You have 5 requests waiting. Withdraw one first.")
    move.emit(e.Offered(offer))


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
    asked = c.Act(offer.action, offer.target, offer.amount, offer.choice, by=asker)
    try:
        scope = _checked(move, rule, action, asked, asked_before=True)
    except Refused as refused:
        why = f"{game.name(offer.player)} cannot do this now, and would be told: “{refused.refusal.reason}”"
        raise Refused(why, rule.label) from refused
    if scope:
        _take(scope, action, *first)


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
    """All that can be checked before the player has chosen a target, amount or choice.

    Whose turn it is matters when a request is made, and not when it is answered.
    """
    game = move.game
    permissions.unpaused(game)
    permissions.active(game, who)
    if not asked_before or action.who in OFFICERS:
        _check_person(game, rule, action, who)
    if action.during:
        permissions.in_phase(
            game, game.proposal() if game.has_turns else game.in_view, *action.during, rule=rule.label
        )
    if action.instead_of:
        permissions.has_turn(game, who)
        (permissions.may_roll if action.instead_of == "points_roll" else permissions.may_propose)(game, who)
    _check_frequency(move, rule, action, who)
    scope = Scope(move, rule, {"player": who, "actor": who})
    _check_terms(scope, action, unknown=set(action.inputs))
    if _sells_votes(action) and not move.law.settings.carry_votes and not can_still_vote(game, who):
        why = "you have no ballot left to cast this turn, so the votes would be wasted."
        raise TermsNotMet(why, rule.label, "nobody can use it just now.")
    return scope


def targets(scope: Scope, action: Action) -> list[str]:
    others = [player.id for player in scope.game.active if player.id != scope.people["player"]]
    return [key for key in others if scope.forked(target=key).holds(action.target)]


def bounds(scope: Scope, action: Action) -> tuple[int, int]:
    assert action.amount
    least, most = map(scope.number, action.amount)
    if least > most:
        why = f"the amount must be at least {least:,}, and yours can be at most {most:,}."
        raise TermsNotMet(why, scope.rule.label)
    return least, most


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
) -> Scope | None:
    """The scope in which the action runs, or nothing if the rule itself failed."""
    try:
        scope = available(move, rule, action, command.by.id, asked_before=asked_before)
        scope = _with_inputs(scope, action, command)
        _check_terms(scope, action, unknown=set())
    except Fault as fault:
        if move.game.faults.get(rule.label) == fingerprint(str(fault)):
            raise Refused(f"this rule fails, and the Judge has been told: {fault}.", rule.label) from fault
        report(move, rule, fault)
        move.emit(e.Announced(Why.ACTION_FAILED(move.game.name(command.by.id), action.label), rule.label))
        return None
    return scope


def _with_inputs(scope: Scope, action: Action, command: c.Act) -> Scope:
    label = scope.rule.label
    if action.target:
        if command.target not in (allowed := targets(scope, action)):
            if not allowed:
                raise TermsNotMet("there is nobody you can choose for this.", label)
            raise Refused(f"choose {listed(map(scope.game.name, allowed), 'or')}.", label)
        scope = scope.forked(target=command.target)
    if action.amount:
        least, most = bounds(scope, action)
        if command.amount is None or not least <= command.amount <= most:
            raise Refused(f"give a whole number from {least:,} to {most:,}.", label)
        scope.given["amount"] = command.amount
    if action.choices:
        chosen = [choice for choice in action.choices if choice.casefold() == command.choice.casefold()]
        if not chosen:
            raise Refused(f"choose {listed(action.choices, 'or')}.", label)
        scope.given["choice"] = chosen[0]
    return scope


def _check_person(game: Game, rule: Rule, action: Action, who: str) -> None:
    if action.who == "current" and who != game.turn.player:
        raise Refused("you can do this only on your own turn.", rule.label)
    if action.who == "others" and who == game.turn.player:
        raise Refused("you cannot do this on your own turn.", rule.label)
    if action.who in OFFICERS and who != (officer := officer_of(game, law_of(game), action.who)).id:
        raise Refused(f"only the {action.who.title()}, {officer.name}, can do this.", rule.label)


def _check_frequency(move: Move, rule: Rule, action: Action, who: str) -> None:
    game, cooldown, uses = move.game, action.cooldown, move.game.uses.get(action.name, {})
    if limit := action.limit:
        period = _period(game, action, move.now)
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


def _check_terms(scope: Scope, action: Action, unknown: set[str]) -> None:
    def known(expression: Expression) -> bool:
        return not expression.roots & unknown

    label = scope.rule.label
    if action.condition and known(action.condition) and not scope.holds(action.condition):
        condition = Speaker.of(scope.move.vocabulary).clause(action.condition.tree)
        raise TermsNotMet(f"“{action.label}” is allowed only if {condition}.", label)
    for name, expression in action.cost.items():
        if known(expression):
            price, has = scope.number(expression), counter(scope.move, scope.people["player"], name)
            if price < 0:
                raise Fault(f"the cost “{expression.source}” is below zero")
            if price > max(has, 0):
                costs = f"this costs {amount_of(price, name.word)}"
                for_anyone = f"{costs}, which nobody who may use it has."
                raise TermsNotMet(f"{costs}, and you have {has:,}.", label, for_anyone)


def _take(scope: Scope, action: Action, *first: e.NomicEvent) -> None:
    """If the rule fails it is as if nobody had tried, unless dice were seen: then the attempt is spent."""
    move, rule, who = scope.move, scope.rule, scope.people["player"]
    mark, tried = move.mark(), (move.game.name(who), action.label)
    period = _period(move.game, action, move.now)
    last = move.game.uses.get(action.name, {}).get(who)
    times = last.count + 1 if last and last.period == period else 1
    use = Use(times, period, move.game.turn.number, move.now)
    move.emit(*first, e.ActionTaken(who, action.name, _described(scope, action), rule.label, use))
    if action.roll:
        scope.given.update(rolled(action.roll, move.roll(who, action.name, action.name, action.roll).faces))

    def pay() -> None:
        for name, price in scope.numbers(action.cost).items():
            gain(move, who, name, -price, rule.label)

    def pay_and_do() -> None:
        pay()
        steps.run([scope], action.body)

    if guarded(move, rule, pay_and_do):
        fire(move, When.ACTION_TAKEN, who, action={"name": action.name})
    elif any(isinstance(event, Rolled) for event in move.events[mark[1] :]):
        guarded(move, rule, pay)
        move.emit(e.Announced(Why.GAMBLE_FAILED(*tried), rule.label))
    else:
        reports = [event for event in move.events[mark[1] :] if isinstance(event, e.RuleFailed)]
        move.rewind(mark)
        move.emit(*reports, e.Announced(Why.ACTION_FAILED(*tried), rule.label))
        return
    if action.instead_of:
        move.emit(e.TurnDone() if action.instead_of == "points_roll" else e.ProposalWaived(rule.label))


def _described(scope: Scope, action: Action) -> str:
    target = scope.people.get("target")
    inputs = [scope.game.name(target)] if target else []
    inputs += [str(scope.given[name]) for name in ("amount", "choice") if name in scope.given]
    return action.label + (f" ({', '.join(inputs)})" if inputs else "")


def _period(game: Game, action: Action, now: datetime) -> str:
    turn, today = game.turn, now.astimezone(ZoneInfo(game.zone)).date()
    marks = {"turn": turn.number, "round": turn.round, "day": today, "week": today.isocalendar()[:2]}
    per = action.limit.per if action.limit else "game"
    return f"{per} {marks.get(per, '')}"


def _approver(game: Game, action: Action, asker: str, target: str) -> Person | None:
    if action.approval == "target":
        return game.players[target].person
    officer = officer_of(game, law_of(game), action.approval) if action.approval else None
    others = [player.person for player in game.active if player.id != asker]
    judges_own_case = action.approval == "judge" and officer and officer.id == asker
    return others[-1] if judges_own_case and others else officer
