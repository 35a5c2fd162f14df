"""Whether the unmentioned posts of a Team or a chat reach the bot, which takes consent (105, 214)."""

from bot.store import Store

_GROUP = "heard"


async def has_heard(store: Store, team: str) -> bool:
    return bool(team) and await store.note(_GROUP, team) is not None


async def note_heard(store: Store, team: str) -> None:
    """Keeps the bare fact: not who posted, when, or what."""
    if not await has_heard(store, team):
        await store.add_note(_GROUP, team, b"1")
