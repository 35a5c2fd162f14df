"""What a game has in hand besides its rules and values. An import of its export brings none of this."""

from collections.abc import Iterator

from engine.nomic.interpreter.language import law_of
from engine.nomic.mechanics.values import Link
from engine.nomic.model.state import Game
from engine.words import count, listed


def under_way(game: Game) -> Iterator[str]:
    if not game.playing:
        return
    if game.has_turns and game.phase != "proposing":
        yield f"the play so far in turn {game.turn.number}"
    yield from (f"proposal {each.id}" for each in game.undecided if each.own_thread)
    if game.dispute:
        yield "an open dispute"
    if game.offers:
        yield f"{count(len(game.offers), 'request')} for approval"
    if game.world.things:
        yield f"its {count(len(game.world.things), 'thing')}, and the links to them"
    links = (name for name, declared in law_of(game).values.items() if isinstance(declared, Link))
    if any(game.shown(holder, name) in game.players for name in links for holder in game.holders(name)):
        yield "its offices and other links to players"
    if law_of(game).secrets:
        yield "its secrets"
    if game.invited:
        yield f"the invitation to {listed(person.name for person in game.invited)}"
    for number in sorted({step.rule for step in game.delayed}):
        yield f"the delayed steps of rule {number}"
    for own in law_of(game).mechanics.values():
        for action in own.actions.values():
            if action.name in game.uses and (action.limit or action.cooldown):
                yield f"who has used “{action.label}”"
    for player in game.players.values():
        if player.boosts:
            yield f"the change to {player.name}'s next ballot"
        if player.misses_turn:
            yield f"the turn that {player.name} is to miss"
