"""What each form offers to choose from."""

from collections.abc import Callable, Container, Sequence

from engine.basics import Person, Refused
from engine.nomic.interpreter.language import law_of
from engine.nomic.mechanics.english.nouns import noun
from engine.nomic.mechanics.settings import setting_in_words
from engine.nomic.model.rulebook import Rule
from engine.nomic.model.starting import rulesets
from engine.nomic.model.state import Game, Player
from engine.nomic.play.adjustments import adjustable
from engine.nomic.play.amending import check_cap
from engine.nomic.play.names import claimants
from engine.nomic.play.scribe import may_attach
from engine.nomic.replay.narration import title_of
from engine.nomic.views.books import RuleView, rule_view
from engine.words import clipped

NOBODY = "nobody"
CHANGES: dict[str, Callable[[Rule], bool]] = {
    "amend": lambda rule: rule.in_force and rule.mutable,
    "repeal": lambda rule: rule.in_force and rule.mutable,
    "reinstate": lambda rule: not rule.in_force and rule.moved_to is None,
    "transmute": lambda rule: rule.in_force,
}
_MENDS: dict[str, Callable[[Rule], bool]] = {
    "correct": lambda rule: rule.in_force,
    "attach": may_attach,
}


def possible_changes(game: Game) -> list[str]:
    return [kind for kind, fits in CHANGES.items() if any(map(fits, _every_rule(game)))]


def may_enact_immutable(game: Game) -> bool:
    return law_of(game).settings.enact_immutable


def invitation_terms(game: Game) -> str:
    """Empty for rule 212a's vote."""
    share = law_of(game).settings.newcomers
    return setting_in_words("newcomers", share) if share else ""


def ruleset_choices() -> list[tuple[str, str, str]]:
    return [(each.name, each.title, each.about) for each in rulesets()]


def votes_to_end(game: Game) -> dict[str, str]:
    pending = (proposal for proposal in game.undecided if proposal.outcome == "open")
    return {proposal.id: clipped(f"{proposal.id}: {title_of(proposal)}", 60) for proposal in pending}


def lack_of_room(game: Game) -> str:
    """Why no mutable rule can be added, if none can."""
    try:
        check_cap(game)
    except Refused as refused:
        return str(refused.refusal)
    return ""


def rules_to(game: Game, verb: str, *, of_any_kind: bool = False) -> list[RuleView]:
    """`of_any_kind` is for an entry, or for a part that may follow a transmutation."""
    fits = (CHANGES | _MENDS)["transmute" if of_any_kind and verb != "reinstate" else verb]
    rules = [rule_view(rule) for rule in filter(fits, _every_rule(game))]
    if not rules:
        raise Refused("There is no rule that this could be done to.")
    return rules


def outsiders(game: Game, members: Sequence[Person]) -> list[Person]:
    seated = law_of(game).seats
    playing = {key for key, p in game.players.items() if game.is_playing(key) or _waits_in(p, seated)}
    playing -= {player.id for player, _ in claimants(game)}
    if not (people := [person for person in members if person.id not in playing]):
        raise Refused("Everyone in this Team is already on the roster.")
    return people


def _waits_in(player: Player, seats: Container[str]) -> bool:
    return player.status == "inactive" and player.seat in seats and not player.pool.turn


def open_offices(game: Game) -> list[str]:
    return ["deputy", "admin"] if game.started and not game.scribe_vacant else ["scribe", "deputy", "admin"]


def could_be_stuck(game: Game) -> dict[str, str]:
    return {player.id: player.name for player in game.active if law_of(game).settings.impossible_play_wins}


def away_marks(game: Game) -> dict[str, str]:
    marks = {"active": "away", "away": "back"}
    players = [(marks[p.status], p) for p in game.players.values() if p.status in marks]
    return {f"{mark} {p.id}": f"{p.name} is {mark}" for mark, p in players}


def value_holders(game: Game) -> dict[str, str]:
    players = {key: player.name for key, player in game.players.items()}
    return players | ({"game": "The game"} if adjustable(game, "") else {}) | every_thing(game)


def value_names(game: Game) -> list[str]:
    one_of_each = (keys[0] for keys in game.world.of_kind.values() if keys)
    holders = (*game.players, "", *one_of_each)
    return [*dict.fromkeys(name for holder in holders for name in adjustable(game, holder))]


def every_thing(game: Game) -> dict[str, str]:
    return {
        key: f"{thing.called.removesuffix(key).strip()} {key}"
        + f", {clipped(game.name(thing.owner), 20)}'s" * bool(thing.owner)
        for key, thing in game.world.things.items()
    }


def kinds_to_make(game: Game) -> dict[str, str]:
    return {name: noun(name) for name, kind in law_of(game).things.items() if not kind.is_queue}


def possible_owners(game: Game) -> dict[str, str]:
    return {NOBODY: "Nobody"} | {key: game.name(key) for key in game.order if game.is_playing(key)}


def posters(game: Game) -> dict[str, str]:
    seats_first = sorted(game.players.values(), key=lambda player: player.status != "inactive")
    return {player.id: player.name for player in seats_first}


def _every_rule(game: Game) -> list[Rule]:
    return [*game.rulebook.rules, *game.rulebook.retired.values()]
