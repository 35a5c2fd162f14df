import re

import pytest

from bot.store.errors import Unavailable
from tests.support.record import address_on, fetched, played_andys, record_address, started


async def test_a_typed_request_gets_an_hours_link_and_a_click_a_private_one_for_a_week(team_on_each_store):
    team = team_on_each_store
    await started(team)
    posted = await record_address(team, "Zoe")
    private = address_on((await team.click("Zoe", "Get a private link")).card)
    assert not [message for message in team.messages if private in str(message.card)]

    await team.restart()
    await team.wait(minutes=59)
    assert [(await fetched(team, link))[0] for link in (posted, private)] == [200, 200]
    await team.wait(minutes=1)
    assert [(await fetched(team, link))[0] for link in (posted, private)] == [404, 200]
    await team.wait(days=7)
    assert (await fetched(team, private))[0] == 404


async def test_only_the_admin_revokes_and_only_this_channels_links(team):
    await started(team)
    await team.say("Cy", "new game", channel="Random")
    here, elsewhere = await record_address(team), await record_address(team, channel="Random")
    assert "Only the Admin" in await team.say("Ben", "record revoke")
    assert "record revoke" in await team.say("Ana", "record revok")
    assert (await fetched(team, here))[0] == 200

    assert "stopped working" in await team.say("Ana", "record revoke")
    fresh = await record_address(team)
    assert [(await fetched(team, link))[0] for link in (here, elsewhere, fresh)] == [404, 200, 200]


async def test_without_nomic_the_tables_host_revokes(team):
    await played_andys(team)
    link = await record_address(team, "Ben")
    assert "Only the table's host" in await team.say("Ben", "record revoke")
    await team.say("Ana", "record revoke")
    assert (await fetched(team, link))[0] == 404


async def test_every_bad_link_gets_the_same_answer(team):
    await started(team)
    await team.say("Cy", "new game", channel="Random")
    good, other = await record_address(team), await record_address(team, channel="Random")
    base, token = good.rsplit("/", 1)
    channel, expires, signature = token.split(".")
    bad_tokens = [
        "x",
        "é.1.é",
        f"{channel}.{expires}",
        f"{channel}.{int(expires) + 1}.{signature}",
        f"{channel}.{expires}.{signature[::-1]}",
        f"{other.rsplit('/', 1)[1].split('.')[0]}.{expires}.{signature}",
        *(f"{unknown}.{expires}.{signature}" for unknown in ("bm9wZQ", "_____", "____")),
    ]
    addresses = [f"{base}/{bad}{tail}" for bad in bad_tokens for tail in ("", "/record.json")]
    addresses += [f"{good}?{query}" for query in ("nomic=2", "nomic=x", "nomic=0", "andys=1", "table=x")]
    ((status, page),) = {await fetched(team, address) for address in addresses}
    assert status == 404
    assert "expired or been revoked" in page


async def test_a_channel_with_no_game_has_no_link(team):
    assert "no game in this channel" in await team.say("Ana", "record")


async def test_the_page_is_neither_cached_nor_framed_and_keeps_its_address_to_itself(team):
    await started(team)
    async with team.http.get(await record_address(team)) as response:
        assert response.headers["Cache-Control"] == "no-store"
        assert response.headers["Referrer-Policy"] == "no-referrer"
        assert re.match(
            "default-src 'none'.*frame-ancestors 'none'", response.headers["Content-Security-Policy"]
        )


@pytest.mark.parametrize("data", [{"kind": "chess"}, {"roll": "1#x"}, {"game": "99"}, {"receipt": "1-0"}])
async def test_a_button_with_odd_data_still_opens_the_record(team, data):
    await started(team)
    address = address_on((await team.forge("Ana", "record.link", **data)).card)
    assert "#" not in address
    assert (await fetched(team, address))[0] == 200


async def test_an_old_card_opens_its_own_game(team):
    await played_andys(team)
    receipt = (await team.export())["andys"]["rolls"][0]["receipt"]
    await team.say("Ana", "andy end")
    await team.say("Cy", "andy new")
    by_number = await team.forge("Ana", "record.link", kind="andys", game=1)
    by_receipt = await team.forge("Ana", "record.link", kind="andys", roll=1, receipt=receipt)
    assert address_on(by_number.card).endswith("?andys=1#andys")
    assert address_on(by_receipt.card).endswith("?andys=1#andys-roll-1")
    assert "called Andy" in (await fetched(team, address_on(by_number.card)))[1]
    assert "called Andy" not in (await fetched(team, await record_address(team)))[1]


async def test_a_store_that_is_down_is_not_taken_for_a_dead_link(team, monkeypatch):
    await started(team)
    link = await record_address(team)

    async def down(*_):
        raise Unavailable("No answer.")

    monkeypatch.setattr(team.store.table, "get", down)
    status, page = await fetched(team, link)
    assert (status, "Try again in a moment" in page) == (503, True)


async def test_asking_for_an_export_gives_the_link_and_not_a_hint_to_import(team):
    await team.say("Ana", "new game")
    await team.say("Ana", "export markdown")
    status, page = await fetched(team, address_on(team.last_reply.card))
    assert (status, "record.md" in page) == (200, True)


async def test_a_link_to_a_dice_table_promises_no_rulebook(team):
    await team.say("Ana", "andy new")
    words = await team.say("Ana", "record")
    assert "every bid" in words
    assert "rulebook" not in words
