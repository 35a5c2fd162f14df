"""Why the kernel did something, stored as a code and its details. It is put into words when shown."""

from enum import Enum

from msgspec import Struct

from engine.words import listed


class Why(Enum):
    """The names are stored, and the sentences are not."""

    WITHDREW = "{} withdrew it."
    RULE_ENDED_THE_TURN = "Rule {} ended the turn."
    PROPOSERS_TURN_ENDED = "The proposer's turn ended."
    TURN_ENDED_FIRST = "The turn ended first."
    GAME_ENDED_FIRST = "The game ended first."
    ALL_AGREED = "Everyone agreed."
    DISAGREED = "{} did not agree, and it must be unanimous."

    OVERTAKEN = "Rule {} has changed since its vote opened, so it lapses."
    PROPOSER_LEFT = "Its proposer is no longer playing."
    PROCEDURE_CHANGED = "The rules no longer allow a draft outside its proposer's turn."
    RULE_CLOSED_IT = "Rule {} closes it."
    SCRIBE_CLOSED_IT = "{}, as Scribe, closes it, a departure from the rules as written{}"
    SCRIBE_VOIDED_IT = "{}, as Scribe, voided it, a departure from the rules as written{}"

    ENDED_BY_A_RULE = "A rule ended it."
    NOT_PLAYING = "{} is no longer playing it."
    OUT_OF_TIME = "Its time ran out."

    ORDER_CHANGED = "The turn order has changed."
    REVERSED = "The turn order is reversed."
    SHUFFLED = "The turn order is shuffled: {all}."
    SORTED = "The turn order is sorted: {all}."
    TO_THE_FRONT = "{} goes to the front of the queue."
    TO_THE_BACK = "{} goes to the back of the queue."
    WILL_MISS = "{} will miss their next turn."
    MISSES = "{} misses a turn."

    PUT_OUT = "put out of the game"
    ADMITTED = "admitted by {}"
    MARKED_AWAY = "marked by {}, a departure from the rules as written"
    TIMED_OUT = "their turn ran out of time"
    SEAT_BOUND = "their seat was bound"
    POST_RECORDED = "{}, as Scribe, records a post by {}."

    FALLBACK = "fallback"
    AT_THE_FLOOR = "stopped at the floor of rule {}"
    BOUGHT = "bought {:,} vote{s}"
    REFUNDED = "refund of bought votes"

    ACTION_FAILED = "“{1}” failed for {0}, because its rule is broken. Nothing was spent or used up."
    GAMBLE_FAILED = (
        "“{1}” failed for {0}, because its rule is broken. The dice were rolled, so the attempt and "
        "any cost are spent."
    )
    ORDER_LAPSED = "{}'s sealed order lapses, at no cost: {}. {}"
    ORDER_TAKEN_BACK = "taken back"
    HOLDER_GONE = "{} is gone"
    SECRET_ADJUSTED = "{}, as Scribe, adjusted {}'s secret {} ({}): {}"
    PRICED_BY = "at the price set by rule {all}"
    GAIN_CHANGED = "as changed by rule {all}"
    ORDERS_LEFT = "That is all that one move can carry out. Sealed orders still waiting: {}."
    REPLACED = "Rule {} replaces what “{}” does."
    BACK_TOO_LATE = "{} is back. The vote on {} opened without them, so they vote from the next."
    BACK_ONLY = "{} is back, but that move is not open to them now. “status” lists those that are."
    DRAWN_BY_LOT = "A die picks one: {all}."

    REACHED_THE_TARGET = "With {:,} point{s}; the target was {:,}."
    RULE_SAYS_SO = "Rule {} says so."
    RULE_ENDS_IT = "Rule {} ends it."
    IMPOSSIBLE = "Play is impossible, and they are the first player who cannot complete a turn."
    ALL_FORFEITED = "Every player has forfeited."
    ADMIN_ENDED = "{}, as Admin, ended it."
    GAVE_UP_WAITING = "{}, as Admin, ended it, because the bot could not get round {} of the drand beacon."

    def __call__(self, *details: str | int) -> "Because":
        return Because(self.name, details)


class Because(Struct, frozen=True):
    code: str
    details: tuple[str | int, ...] = ()

    def __str__(self) -> str:
        plural = "" if self.details[:1] == (1,) else "s"
        return Why[self.code].value.format(*self.details, s=plural, all=listed(map(str, self.details)))


Reason = Because | str  # text is quoted as it came: from a person, a rule, a refusal or format 1
