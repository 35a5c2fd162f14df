"""True answers about a store that is full or slow."""

import asyncio

import pytest

from bot.store.errors import Unavailable
from bot.teams import limits
from cards.elements import button
from tests.support.tally import Watched


async def health(team):
    async with team.http.get(f"{team.url}/healthz") as response:
        return response.status, (await response.json())["status"]


async def test_a_store_with_no_room_to_grow_is_not_healthy(team):
    team.store.table._writer.execute("PRAGMA max_page_count = 1")  # no more pages than it has
    assert await health(team) == (503, "The store's disk is full or takes no writes.")


async def test_many_askers_share_one_trial_write(team, monkeypatch):
    monkeypatch.setattr("bot.web.health._BETWEEN_WRITES", 600)
    monkeypatch.setattr(team.store, "table", table := Watched(team.store.table))
    assert set(await asyncio.gather(*(health(team) for _ in range(20)))) == {(200, "ok")}
    assert table.requests.count("write") == 2


async def test_the_trial_write_leaves_nothing(each_store):
    await asyncio.gather(each_store.try_writing(), each_store.try_writing())
    assert await each_store.table.scan("p0", "", "~", 9) == []


@pytest.mark.parametrize("hangs", [False, True])
@pytest.mark.parametrize(
    ("verb", "reads"), [("nomic.log", True), ("nomic.refresh.turn", True), ("nomic.join", False)]
)
async def test_only_a_move_may_not_have_been_saved(team, monkeypatch, verb, reads, hangs):
    over = asyncio.Event()

    async def fails(*arguments):
        if hangs:
            await over.wait()
        raise Unavailable("Down.")

    if hangs:
        monkeypatch.setattr(limits, "CLICK_SECONDS", 0.05)
    for name in ("state", "history", "run"):
        monkeypatch.setattr(team.services.runner, name, fails)
    message = team.client.write(team.person("Ben"), team.general, "Stands for a card")
    answer = await team.client.press(team.person("Ana"), message, button("Go", verb), {})
    over.set()
    assert ("Nothing has changed" in answer.text, "may not have been saved" in answer.text) == (
        reads,
        not reads,
    )
