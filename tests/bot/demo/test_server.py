import asyncio
import re
import socket
import sys

import aiohttp
import pytest

from bot.demo.server import running_demo


@pytest.fixture
async def client():
    async with running_demo((0,), paced=False) as running:
        yield running


@pytest.fixture
async def http(client):
    async with aiohttp.ClientSession(client.bot_url) as session:
        yield session


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


def a_post(client, **changes):
    workspace = client.workspace
    return {
        "act": "post",
        "person": workspace.members[0].id,
        "room": workspace.general.id,
        "text": "Hi",
    } | changes


async def pickaxe_demo(*options):
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.PIPE}
    return await asyncio.create_subprocess_exec(
        sys.executable, "-m", "bot", "demo", "--no-browser", *options, **pipes
    )


async def test_the_demo_opens_on_the_first_turn_of_a_game_with_no_command_refused(client, http):
    response = await http.get("/local/export", params={"channel": client.workspace.general.id})
    game = (await response.json())["nomic"]
    assert (game["phase"], game["turn"]) == ("proposing", 1)
    assert {player["name"]: player["status"] for player in game["players"]} == {
        "Ana": "active",
        "Ben": "active",
        "Cy": "active",
        "Scott Dendy": "inactive",
    }
    messages = client.workspace.messages
    assert not [message.text for message in messages.values() if message.reply_to in messages]


async def test_a_bad_request_from_the_page_is_explained_and_changes_nothing(client, http):
    workspace = client.workspace
    ana, ben = workspace.members[:2]
    anas = next(message for message in workspace.messages.values() if message.author is ana)
    before = workspace.revision
    for body, status in [
        ([], 400),
        (a_post(client, text=" "), 400),
        (a_post(client, person="nobody"), 404),
        (a_post(client, root="1"), 404),
        (a_post(client, room=workspace.personal_chat(ben).id), 404),
        (a_post(client, room=workspace.channel("Random").id, root=anas.id), 404),
        ({"act": "edit", "person": ben.id, "message": anas.id, "text": "Mine now"}, 403),
        ({"act": "press", "person": ben.id, "message": anas.id, "button": {"type": "Action.Dance"}}, 400),
    ]:
        response = await http.post("/demo/act", json=body)
        assert (response.status, [*await response.json()]) == (status, ["error"])
    assert workspace.revision == before


async def test_other_origins_and_host_names_are_refused(client, http):
    for headers in ({"Origin": "http://localhost:1"}, {"Origin": "null"}, {"Host": "rebound.test"}):
        assert (await http.post("/demo/act", json=a_post(client), headers=headers)).status == 403
        assert (await http.get("/demo/feed", headers=headers)).status == 403
    assert (
        await http.post("/demo/act", json=a_post(client), headers={"Origin": client.bot_url})
    ).status == 200


async def test_only_the_pages_own_files_are_served(http):
    assert (await http.get("/demo/js/main.js")).content_type == "text/javascript"
    assert (await http.get("/demo/..%2Fpage.py")).status == 404


async def test_the_next_port_is_tried_when_one_is_taken(taken_port):
    async with running_demo((taken_port, 0), paced=False) as client:
        assert not client.bot_url.endswith(f":{taken_port}")


async def test_the_command_explains_a_taken_port(taken_port):
    process = await pickaxe_demo("--port", str(taken_port))
    _, errors = await process.communicate()
    assert process.returncode == 1
    assert errors.decode().startswith(f"Error: Can't listen on port {taken_port}")


async def test_the_command_serves_the_page_and_stops_cleanly_while_it_is_open():
    process = await pickaxe_demo("--port", "0")
    try:
        url = re.search(r"http://127\.0\.0\.1:\d+/", (await process.stdout.readline()).decode())[0]
        async with aiohttp.ClientSession() as http:
            assert "Nomic Pickaxe" in await (await http.get(url)).text()
            async with http.get(f"{url}demo/feed") as feed:
                process.terminate()
                assert b'"Scott Dendy"' in await feed.read()
        _, errors = await process.communicate()
        assert (process.returncode, errors) == (0, b"")
    finally:
        if process.returncode is None:
            process.kill()
