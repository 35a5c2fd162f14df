"""The rulebook, and what rules' mechanics do and keep."""

from msgspec.structs import replace

from engine.nomic.mechanics.values import ALWAYS_KEPT
from engine.nomic.model import events as e
from engine.nomic.model.state import Clocks, Game, fingerprint
from engine.nomic.replay.narration import Line, aside, change_in_words, rule_update, with_cause


def fold(game: Game, event: e.RuleEvent) -> Game:
    match event:
        case e.ValueChanged(value=name) if name.shared:
            return replace(game, values=game.values | {name.word: event.after})
        case e.ValueChanged(value=name) if name in ALWAYS_KEPT:
            return game.with_player(event.player, **{name.word: event.after})
        case e.ValueChanged():
            values = game.players[event.player].values | {event.name: event.after}
            return game.with_player(event.player, values=values)
        case e.RuleChanged():
            return _changed(game, event)
        case e.Boosted(boost=boost) if boost.proposal and (vote := game.proposals[boost.proposal].vote):
            boosts = vote.boosts | {event.player: (*vote.boosts.get(event.player, ()), boost)}
            return game.with_proposal(boost.proposal, vote=replace(vote, boosts=boosts))
        case e.Boosted():
            return game.with_player(event.player, boosts=(*game.players[event.player].boosts, event.boost))
        case e.ActionTaken():
            uses = game.uses.get(event.action, {}) | {event.player: event.use}
            return replace(game, uses=game.uses | {event.action: uses})
        case e.Offered():
            return replace(game, offers=(*game.offers, event.offer))
        case e.OfferClosed():
            return replace(game, offers=tuple(offer for offer in game.offers if offer.id != event.offer.id))
        case e.PutOff():
            return replace(game, delayed=(*game.delayed, event.pending))
        case e.CameDue():
            return replace(game, delayed=tuple(step for step in game.delayed if step.id != event.id))
        case e.ClockStruck():
            clocks = game.clocks.get(event.rule, Clocks())
            struck = clocks.struck.get(event.trigger, {}) | {event.player: event.at}
            clocks = replace(clocks, struck=clocks.struck | {event.trigger: struck})
            return replace(game, clocks=game.clocks | {event.rule: clocks})
        case e.RuleFailed():
            return replace(game, faults=game.faults | {event.rule: fingerprint(event.why)})
    return game


def narrate(game: Game, event: e.RuleEvent) -> Line | None:
    match event:
        case e.ValueChanged() if not event.quiet and (event.before is not None or event.after not in (0, "")):
            return Line("value", _value_change(event, game), event.rule)
        case e.RuleChanged():
            text = f"{rule_update(event)}{aside(event.proposal)}. {event.why}"
            return Line("rule", text.strip(), event.rule.label)
        case e.Boosted(boost=boost):
            changes = [f"{boost.plus:+,}"] * bool(boost.plus) + [f"× {boost.times:,}"] * (boost.times != 1)
            ballot = f"{game.name(event.player)}'s ballot{f' on {boost.proposal}' * bool(boost.proposal)}"
            return Line("vote", f"{ballot} weighs {' '.join(changes)}.", boost.rule)
        case e.Announced():
            return Line("game", str(event.text), event.rule)
        case e.ActionTaken():
            return Line("turn", f"{game.name(event.player)}: {event.what}.", event.rule)
        case e.Offered(offer=offer):
            text = f"{game.name(offer.player)} asks {offer.approver.name}: {offer.label}."
            return Line("turn", text, offer.rule)
        case e.OfferClosed(offer=offer):
            outcome = event.outcome if event.outcome in ("lapsed", "failed") else f"was {event.outcome}"
            return Line("turn", f"{game.name(offer.player)}'s request {outcome}: {offer.label}.", offer.rule)
        case e.RuleFailed():
            text = f"Rule {event.rule} failed, and its effects were dropped: {event.why}."
            return Line("ruling", text, event.rule)
        case e.DroppedAgain():
            return Line(
                "ruling", f"Rule {event.rule} went past its limits again, and was dropped.", event.rule
            )
        case e.FellBack():
            return Line("ruling", f"No rule sets {event.what} now, so a fallback keeps play possible.")
    return None


def _changed(game: Game, event: e.RuleChanged) -> Game:
    book, rule, before = game.rulebook, event.rule, event.before
    if before and before.number != rule.number:
        left = replace(before, in_force=False, moved_to=rule.number, renumbered=event.how != "transmute")
        book = book.with_rule(left)
    if event.entered and (not before or before.number != rule.number):  # no vote has taken its number
        book = book.using(rule.number)
    book = replace(book.with_rule(rule), enacted=book.enacted + (event.how == "enact"))
    if before and before.in_force == rule.in_force and before.mechanics == rule.mechanics:
        # The same mechanics run on, perhaps under a new number.
        clocks = {rule.number if number == before.number else number: c for number, c in game.clocks.items()}
        delayed = tuple(replace(d, rule=rule.number) if d.rule == before.number else d for d in game.delayed)
        return replace(game, rulebook=book, clocks=clocks, delayed=delayed)
    stopped = (before or rule).number
    clocks = {number: each for number, each in game.clocks.items() if number != stopped}
    if rule.in_force and rule.mechanics:
        clocks[rule.number] = Clocks(event.at)
    faults = {label: fault for label, fault in game.faults.items() if not before or label != before.label}
    delayed = tuple(step for step in game.delayed if step.rule != stopped)
    return replace(game, rulebook=book, clocks=clocks, delayed=delayed, faults=faults)


def _value_change(event: e.ValueChanged, game: Game) -> str:
    who, after = game.name(event.player) if event.player else "The game", event.after
    after = game.pointed_at(after) if event.link else after
    text = change_in_words(who, event.value.word, event.before, after, is_the_game=not event.player)
    return with_cause(text, event.why, event.by)
