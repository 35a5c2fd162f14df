import io
import json

import pytest

from bot.teams.limits import LARGEST_REQUEST
from tests.support.probe import Probe

JSON = {"Content-Type": "application/json"}


def a_post(team):
    return team.client.activities.post(team.client.write(team.person("Ana"), team.general, "@Pickaxe probe"))


def an_invoke(value, name="adaptiveCard/action"):
    return {"type": "invoke", "name": name, "value": value}


async def post(team, body, headers=JSON):
    data = io.BytesIO(body if isinstance(body, bytes) else json.dumps(body).encode())
    async with team.http.post(f"{team.url}/api/messages", data=data, headers=headers) as response:
        return response.status, await response.text()


async def test_a_body_that_is_no_activity_gets_400(team, probe):
    deep = b'{"value":' + b"[" * 100_000 + b"]" * 100_000 + b"}"
    for body in (b"", b"{", b"[]", b"null", b"{}", b'"a"', b"\xff\xfe", b'{"type":"\xff"}', deep):
        status, text = await post(team, body)
        assert (status, "error" in json.loads(text)) == (400, True), body[:20]
    assert probe.heard == []


async def test_a_malformed_activity_gets_400_before_any_work(team, probe):
    for change in (
        {"type": None},
        {"type": 7},
        {"serviceUrl": None},
        {"serviceUrl": ""},
        {"from": None},
        {"from": {"id": ""}},
        {"from": {"id": "29:" + "a" * 600}},
        {"recipient": []},
        {"conversation": {}},
        {"conversation": {"id": ";messageid=1"}, "channelData": None},
        {"timestamp": "yesterday"},
        {"text": ["probe"]},
        {"entities": {"type": "mention"}},
        {"channelData": {"team": "ours"}},
        an_invoke(None),
        an_invoke({}),
        an_invoke({"action": {"verb": 7}}),
        an_invoke({"action": {"verb": "probe", "data": [1]}}),
        an_invoke({"action": {"verb": "probe", "data": {"votes": [1]}}}),
        an_invoke({"data": "probe"}, "task/submit"),
        an_invoke({}, None),
    ):
        assert (await post(team, a_post(team) | change))[0] == 400, change
    assert (probe.heard, probe.handled, team.messages) == ([], [], [])


async def test_a_service_url_that_is_not_allowed_is_refused(production):
    """The address is the issuer's: on loopback, but not on the list."""
    probe = Probe(production.app)
    response = await production.send(production.post("probe") | {"serviceUrl": production.issuer.url})
    assert (response.status, probe.heard, production.issuer.key_fetches) == (401, [], 0)


async def test_local_mode_refuses_a_service_url_off_loopback(team, probe):
    status, text = await post(team, a_post(team) | {"serviceUrl": "https://teams.invalid/"})
    assert (status, "service URL" in text, probe.heard) == (403, True, [])


async def test_an_oversized_request_is_told_the_limit(team, probe):
    body = json.dumps(a_post(team) | {"text": "a" * LARGEST_REQUEST}).encode()
    assert await post(team, body) == (413, '{"error": "A request can be at most 1,048,576 bytes."}')

    async def in_chunks():
        yield body

    async with team.http.post(f"{team.url}/api/messages", data=in_chunks(), headers=JSON) as response:
        assert (response.status, probe.heard) == (413, [])


async def test_activities_of_no_use_are_accepted_and_ignored(team, probe):
    for kind in ("typing", "messageReaction", "event", "conversationUpdate", "somethingNew"):
        assert await post(team, a_post(team) | {"type": kind}) == (200, "")
    assert await post(team, a_post(team) | an_invoke({}, "composeExtension/query")) == (501, "")
    assert probe.heard == []


async def test_what_a_store_cannot_keep_is_taken_out_everywhere(team, probe):
    sender = {"id": "29:a", "name": "A\0na\udc00"}
    click = an_invoke({"action": {"verb": "probe", "data": {"text": "a\0b \ud83c 🎲 \\u0000"}}})
    assert (await post(team, a_post(team) | click | {"from": sender}))[0] == 200
    assert probe.handled[0].data == {"text": "ab \ufffd 🎲 \\u0000"}
    assert probe.handled[0].sender.name == "Ana\ufffd"


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://page.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Host": "rebound.invalid", "Origin": "http://rebound.invalid"},
        {"Host": "rebound.invalid"},
    ],
)
async def test_a_page_of_another_origin_cannot_use_local_mode(team, probe, headers):
    assert (await post(team, a_post(team), JSON | headers))[0] == 403
    async with team.http.get(f"{team.url}/local/export?channel=a", headers=headers) as response:
        assert (response.status, probe.heard) == (403, [])


async def test_a_form_cannot_pass_for_an_activity(team, probe):
    assert (await post(team, a_post(team), {"Content-Type": "text/plain"}))[0] == 415
    assert probe.heard == []
