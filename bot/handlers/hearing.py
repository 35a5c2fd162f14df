"""Whether a Team's unmentioned posts reach the bot, which takes the owner's consent. Rule 214 needs them."""

from bot.store import Store

_GROUP = "heard"


async def has_heard(store: Store, team: str) -> bool:
    return bool(team) and await store.note(_GROUP, team) is not None


async def note_heard(store: Store, team: str) -> None:
    """Keeps the bare fact: not who posted, when, or what."""
    if not await has_heard(store, team):
        await store.add_note(_GROUP, team, b"1")
