import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from msgspec.structs import replace

from bot.chat.connector import Blocked, Faulted, Gone, SendError, TryLater
from bot.chat.messages import Place
from bot.settings import Settings
from bot.teams.connector import TeamsConnector, new_session
from cards.elements import notice


@pytest.fixture
async def place(team, probe):
    await team.talk("Ana", "Hello")
    return probe.heard[0].place


@pytest.fixture
def connector(team):
    return team.services.connector


@pytest.fixture
async def stub():
    """A service that gives `stub.response` to every call, and keeps each call's path and body."""

    async def answer(request):
        server.calls.append((request.raw_path, await request.json()))
        return server.response

    app = web.Application()
    app.router.add_post("/{path:.*}", answer)
    async with TestServer(app) as server, new_session() as session:
        server.calls, server.session = [], session
        server.place = Place("19:a/b", "groupChat", f"http://127.0.0.1:{server.port}")
        server.send = lambda: TeamsConnector(Settings.local_mode(), session).send(
            server.place, "", notice("Hi")
        )
        yield server


async def test_a_thread_is_started_joined_and_updated(team, connector, place):
    root = await connector.send(place, "", notice("Turn 1"))
    reply = await connector.send(place, root.conversation, notice("0 votes"))
    await connector.update(place, reply, notice("1 vote"))
    await connector.update(place, root, notice("Turn 1, voting"))
    assert [(m.text, m.root) for m in team.messages] == [("Turn 1, voting", root.id), ("1 vote", root.id)]


async def test_a_card_goes_alone_with_its_fallback_text_as_the_preview(stub):
    stub.response = web.json_response({"id": "7"})
    assert (await stub.send()).id == "7"
    ((path, activity),) = stub.calls
    assert (path, activity["summary"], "text" in activity) == (
        "/v3/conversations/19%3Aa%2Fb/activities",
        "Hi",
        False,
    )


async def test_a_game_that_came_from_another_bot_gets_cards_of_its_own(team):
    await team.say("Ana", "new game")
    [lobby] = team.messages
    lobby.author = team.person("The earlier bot")

    await team.say("Ben", "join")

    assert "Ben" in team.messages[-1].text
    assert team.messages[-1] is not lobby


async def test_a_card_is_not_given_up_for_lost_while_the_bot_is_only_removed(team, connector, place):
    sent = await connector.send(place, "", notice("Turn 1"))
    team.fail_next(403, "BotNotInConversationRoster")
    with pytest.raises(Blocked):
        await connector.update(place, sent, notice("Turn 2"))


async def test_the_whole_roster_is_read_page_by_page(team, connector, place):
    for number in range(600):
        team.add_person(f"Player {number}")
    assert [(p.id, p.chat_id) for p in await connector.members(place)] == [
        (member.id, member.chat_id) for member in team.workspace.members
    ]


async def test_general_is_named_though_teams_leaves_its_name_out(team, connector, place):
    side = team.channel("Side")
    assert (await connector.channels(place)).items() >= {team.general.id: "General", side.id: "Side"}.items()


@pytest.mark.parametrize(
    ("status", "kind"),
    [(s, TryLater) for s in (412, 429, 502, 503, 504)]
    + [(403, Blocked), (404, Gone), (400, SendError), (413, SendError), (500, Faulted), (307, SendError)],
)
async def test_each_failure_has_its_kind_and_quotes_only_the_code(stub, status, kind):
    error = {"error": {"code": "SomeCode", "message": "Your card said Hi"}}
    stub.response = web.json_response(error, status=status, headers={"Location": "/elsewhere"})
    with pytest.raises(SendError) as raised:
        await stub.send()
    assert (raised.type, str(raised.value), len(stub.calls)) == (
        kind,
        f"Teams answered {status} SomeCode.",
        1,
    )


@pytest.mark.parametrize(("header", "seconds"), [("7", 7), ("0.5", 0.5), ("soon", 0), ("9" * 400, 3600)])
async def test_retry_after_is_passed_on(stub, header, seconds):
    stub.response = web.Response(status=429, headers={"Retry-After": header})
    with pytest.raises(TryLater) as raised:
        await stub.send()
    assert raised.value.after == seconds


async def test_a_service_that_is_down_is_worth_another_try(stub):
    await stub.close()
    with pytest.raises(TryLater):
        await stub.send()


async def test_the_bots_token_never_goes_to_a_stored_address_that_is_not_allowed(stub, issuer):
    connector = TeamsConnector(Settings.from_environment(issuer.environment()), stub.session)
    with pytest.raises(Blocked):
        await connector.send(replace(stub.place, scope="channel"), "", notice("Hi"))
    assert (stub.calls, issuer.granted) == ([], [])
