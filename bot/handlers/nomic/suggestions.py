"""Gets mechanics from the model, within each channel's allowance for a day."""

from collections.abc import Callable
from datetime import datetime
from functools import cache
from hashlib import blake2b

from bot.chat.messages import Incoming
from bot.deploy.files import MANUAL, project_file
from bot.model import Model, ModelTrouble
from bot.store import Store
from engine.basics import Refused
from engine.nomic.authoring import suggesting
from engine.nomic.authoring.suggesting import Manual, Message, Suggestion

MOST_IN_A_DAY = 30


@cache
def manual() -> Manual:
    *reference, cookbook = (project_file(name).read_text("utf-8") for name in MANUAL)
    return Manual("\n".join(reference), cookbook)


async def suggested(model: Model, messages: list[Message], check: Callable[[str], object]) -> Suggestion:
    """Raises `ModelTrouble`."""
    for _ in range(suggesting.TRIES):
        reply = await model.answer(messages)
        try:
            return suggesting.suggestion_in(reply, check)
        except Refused as refused:
            last, messages = refused.refusal, [*messages, *suggesting.correction(reply, refused)]
    raise ModelTrouble(
        f"None of the model's {suggesting.TRIES} answers passed the checker. Of the last: {last}"
    )


async def take_allowance(store: Store, asked: Incoming, now: datetime) -> bool:
    """False if this very request has been taken up before. Raises `Refused` when the day's are used."""
    group, day = f"suggestions-{asked.place.channel}", now.date().isoformat()
    mark, taken = blake2b(asked.id.encode(), digest_size=8).hexdigest().encode(), await store.notes(group)
    if mark in taken.values():
        return False
    for key in (key for key in taken if not key.startswith(day)):
        await store.drop_note(group, key)
    for key in (f"{day} {number}" for number in range(MOST_IN_A_DAY)):
        if key not in taken and await store.add_note(group, key, mark) == mark:
            return True
    raise Refused(
        f"This game has had its {MOST_IN_A_DAY} suggestions for today. There are more from midnight UTC."
    )
