"""What a game can be waiting on: a player's move, a request, a dispute, or a roll in the dice room."""

from msgspec import Struct

from engine.basics import Person
from engine.dice import Rolled, Spec
from engine.nomic.model.state import Game
from engine.nomic.model.stored import AwaitedRoll, Dispute, Offer
from engine.nomic.play.waiting import Need, needs

NeedView = Need  # already in words


class OfferView(Struct, frozen=True):
    id: int
    label: str
    rule: str
    asker: str
    approver: Person


class DisputeView(Struct, frozen=True):
    number: int
    text: str
    raiser: str
    judge: Person
    stuck: str  # the name of the player who, the Judge finds, cannot complete a turn
    finding: str


class AwaitedRollView(Struct, frozen=True):
    code: str
    room: str
    dice: Spec
    purpose: str
    trouble: str
    rollers: list[Person]


def points_roll_due_or_made(game: Game) -> bool:
    due = any(need.stage.what == "roll" for need in needs(game))
    return due or any(isinstance(told.event, Rolled) and told.while_rolling for told in game.turn.story)


def offer_view(game: Game, offer: Offer) -> OfferView:
    return OfferView(offer.id, offer.label, offer.rule, game.name(offer.player), offer.approver)


def dispute_view(game: Game, dispute: Dispute) -> DisputeView:
    raiser, stuck = game.name(dispute.by), dispute.stuck and game.name(dispute.stuck)
    return DisputeView(dispute.number, dispute.text, raiser, dispute.judge, stuck, dispute.finding)


def awaited_roll_view(game: Game, wait: AwaitedRoll) -> AwaitedRollView:
    rollers = [game.players[wait.player].person] if game.is_active(wait.player) else []
    return AwaitedRollView(wait.code, wait.room, wait.dice, wait.purpose, wait.trouble, rollers)
