"""What a player is told when storage fails."""

from bot.store.errors import Damaged, Newer


class StorageFailure(Exception):
    """Its text is for the player."""


class Stopped(StorageFailure):
    """The game's log cannot be read, so trying again is no use."""


NOT_READ = "I can't reach the game's storage just now, so nothing was saved. Please try again in a moment."
NOT_SAVED = "Your move was not saved, because the game's storage is slow or down. Please try again."
MAYBE_SAVED = (
    "Your move may not have been saved, because the game's storage did not answer. "
    "If it does not show in a moment, try again."
)
STILL_READING = "I'm still reading this game's history. Please try again in a minute. Play can go on."
NO_ROOM = "Your move was not saved, because the bot's disk is full or takes no writes. Tell the bot's admin."
TOO_LARGE = "Your move was not saved, because it is too large to store."
NOT_TEXT = "Your move was not saved, because it holds broken characters. Please type it again."


def stopped(error: Damaged) -> Stopped:
    mend = "upgrade it" if isinstance(error, Newer) else "upgrade it, or restore this game from a backup"
    why = f"This game is stopped, because I can't read its log. {error} Ask the bot's admin to {mend}."
    return Stopped(why)
