import pytest
from aiohttp import web

from bot.demo.cast import sample_team
from bot.demo.connector_api import ConnectorApi
from bot.demo.limits import ADAPTIVE_CARD, Rejected, Throttle
from bot.demo.workspace import BOT
from bot.runtime import utc_now
from cards.elements import call, card, notice
from engine.basics import Person


def carrying(content, **more):
    return {"type": "message", "attachments": [{"contentType": ADAPTIVE_CARD, "content": content}], **more}


HELLO = carrying(notice("Hello"))


@pytest.fixture
def workspace():
    return sample_team(utc_now)


@pytest.fixture
async def api(aiohttp_client, workspace):
    app = web.Application()
    ConnectorApi(workspace, Throttle(now=lambda: 0)).add_routes(app)
    client = await aiohttp_client(app)

    async def ask(method, path, body=None, **options):
        response = await client.request(method, f"/teams/v3/{path}", json=body, **options)
        ask.headers = response.headers
        answer = await response.json()
        return (response.status, answer["error"]["code"]) if "error" in answer else answer

    return ask


async def start_thread(api, room, activity=HELLO):
    body = {"isGroup": True, "channelData": {"channel": {"id": room.id}}, "activity": activity}
    return await api("POST", "conversations", body)


async def test_only_the_conversation_id_picks_the_thread(api, workspace):
    thread = await start_thread(api, workspace.general)
    first = thread["activityId"]
    inside = await api("POST", f"conversations/{thread['id']}/activities", HELLO)
    astray = await api("POST", f"conversations/{workspace.general.id}/activities/{first}", HELLO)
    assert workspace.messages[inside["id"]].root == first
    assert workspace.messages[astray["id"]].root == astray["id"]


async def test_an_update_replaces_the_card_and_its_mentions(api, workspace):
    thread = await start_thread(api, workspace.general)
    ben = workspace.members[1]
    calling = carrying(card(call([Person(ben.id, ben.name, ben.chat_id)], "vote."), summary="Vote"))
    await api("PUT", f"conversations/{thread['id']}/activities/{thread['activityId']}", calling)
    [message] = workspace.messages.values()
    assert (message.text, message.mentions, message.updates) == ("Ben, vote.", ["Ben"], 1)


@pytest.mark.parametrize(
    ("activity", "refusal"),
    [
        (HELLO | {"text": "and words"}, (400, "BadSyntax")),
        (HELLO | {"attachments": HELLO["attachments"] * 2}, (400, "BadSyntax")),
        (carrying(notice("🎲" * 25_001)), (413, "MessageSizeTooBig")),
        (carrying({"type": "Container"}), (400, "BadArgument")),
        ({"type": "message"}, (400, "BadArgument")),
        ([], (400, "BadArgument")),
    ],
)
async def test_what_teams_refuses_is_neither_posted_nor_updated(api, workspace, activity, refusal):
    thread = await start_thread(api, workspace.general)
    assert await start_thread(api, workspace.general, activity) == refusal
    assert (
        await api("PUT", f"conversations/{thread['id']}/activities/{thread['activityId']}", activity)
        == refusal
    )
    assert [message.text for message in workspace.messages.values()] == ["Hello"]


async def test_a_deleted_thread_takes_no_replies(api, workspace):
    thread = await start_thread(api, workspace.general)
    await api("DELETE", f"conversations/{thread['id']}/activities/{thread['activityId']}")
    assert await api("POST", f"conversations/{thread['id']}/activities", HELLO) == (
        404,
        "ConversationNotFound",
    )


async def test_the_bot_can_update_only_its_own_messages_where_they_are(api, workspace):
    theirs = workspace.add(workspace.general, "", workspace.members[0], typed="Mine")
    elsewhere = workspace.add(workspace.channel("Random"), "", BOT, typed="Hi")
    path = f"conversations/{workspace.general.id}/activities"
    assert await api("PUT", f"{path}/{theirs.id}", HELLO) == (403, "NotEnoughPermissions")
    assert await api("PUT", f"{path}/{elsewhere.id}", HELLO) == (404, "ActivityNotFoundInConversation")


async def test_a_removed_bot_may_not_post(api, workspace):
    workspace.general.has_bot = False
    assert await start_thread(api, workspace.general) == (403, "BotNotInConversationRoster")


async def test_a_web_page_may_not_post_as_the_bot(api, workspace):
    path = f"conversations/{workspace.general.id}/activities"
    assert await api("POST", path, HELLO, headers={"Origin": "http://localhost"}) == (401, "Unauthorized")


async def test_members_come_in_pages_of_at_least_fifty(api, workspace):
    for number in range(50):
        workspace.add_member(f"Guest {number}")
    path = f"conversations/{workspace.general.id}/pagedmembers?pageSize=1"
    first = await api("GET", path)
    last = await api("GET", f"{path}&continuationToken={first['continuationToken']}")
    assert (len(first["members"]), len(last["members"])) == (50, 7)
    assert "continuationToken" not in last


async def test_general_has_the_teams_id_and_no_name(api, workspace):
    channels = (await api("GET", f"teams/{workspace.general.id}/conversations"))["conversations"]
    assert channels[0] == {"id": workspace.general.id, "name": None}
    assert [channel["name"] for channel in channels[1:]] == ["Random"]


async def test_the_eighth_send_in_a_second_is_throttled_in_that_channel_alone(api, workspace):
    for _ in range(7):
        assert "id" in await start_thread(api, workspace.general)
    assert await start_thread(api, workspace.general) == (429, "Throttled")
    assert api.headers["Retry-After"] == "1"
    assert "id" in await start_thread(api, workspace.channel("Random"))


def test_a_steady_stream_meets_the_half_minute_limit():
    moments = iter(step * 0.3 for step in range(61))
    throttle = Throttle(now=lambda: next(moments))
    for _ in range(60):
        throttle.admit("room")
    with pytest.raises(Rejected) as refused:
        throttle.admit("room")
    assert refused.value.retry_after == 12
