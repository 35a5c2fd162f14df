"""Which addresses a file may come from. Every request here goes to a server on loopback."""

from types import SimpleNamespace

import pytest
from aiohttp import web

from bot.chat.connector import NotFetched
from bot.chat.messages import Place
from bot.settings import Settings
from bot.teams.connector import TeamsConnector, new_session
from bot.teams.downloads import may_fetch

GUID = "3f2b8c1e-5a4d-4e6f-9b7a-0c1d2e3f4a5b"
LOCAL = Settings.local_mode()
MOST = 2_000_000


def deployed(url):
    """As open to this address as settings can make it."""
    urls = {"service_urls": (url,), "login_url": url, "openid_url": url}
    return Settings(app_type="SingleTenant", app_id=GUID, tenant=GUID, app_password="x", **urls)


def chat(url):
    return Place("a:1", "personal", f"{url}/teams/")


@pytest.mark.parametrize(
    ("url", "allowed"),
    [
        ("https://contoso-my.sharepoint.com/personal/a/_layouts/15/download.aspx?tempauth=a%2Fb", True),
        ("HTTPS://Contoso.SharePoint.com:443/a", True),
        ("http://contoso.sharepoint.com/a", False),
        ("https://contoso.sharepoint.com:8443/a", False),
        ("https://notsharepoint.com/a", False),
        ("https://contoso.sharepoint.com.example/a", False),
        ("https://contoso.sharepoint.com@a.example/", False),
        ("https://a.example\\.sharepoint.com/", False),
        ("https://a.example/contoso.sharepoint.com/", False),
        ("https://a.example#.sharepoint.com/", False),
        ("http://127.0.0.1:1/a", False),
    ],
)
def test_a_deployed_bot_trusts_only_sharepoint(url, allowed):
    own = "http://127.0.0.1:1"
    assert may_fetch(url, deployed(own), chat(own)) == allowed


def test_local_mode_trusts_only_the_local_teams():
    urls = ["http://127.0.0.1:1/a", "http://127.0.0.1:12/a", "https://contoso.sharepoint.com/a"]
    assert [may_fetch(url, LOCAL, chat("http://127.0.0.1:1")) for url in urls] == [True, False, False]


@pytest.fixture
async def site(aiohttp_server):
    asked = []

    async def answer(request):
        asked.append(request)
        match request.match_info["name"]:
            case "moved":
                raise web.HTTPFound(request.query.get("to", request.path))
            case "endless":
                response = web.StreamResponse()
                await response.prepare(request)
                while request.transport and not request.transport.is_closing():
                    await response.write(bytes(100_000))
                return response
            case "packed":
                response = web.Response(body=bytes(MOST + 1))
                response.enable_compression()
                return response
            case "expired":
                raise web.HTTPUnauthorized
        return web.Response(body=bytes(int(request.query.get("size", 3))))

    async def serve():
        app = web.Application()
        app.router.add_get("/{name}", answer)
        return f"http://127.0.0.1:{(await aiohttp_server(app)).port}"

    url, other = await serve(), await serve()
    async with new_session() as session:

        async def fetch(path, settings=LOCAL):
            return await TeamsConnector(settings, session).download(chat(url), url + path, MOST)

        yield SimpleNamespace(url=url, other=other, asked=asked, fetch=fetch)


async def test_a_file_is_asked_for_as_it_was_signed_and_with_no_token(site):
    assert await site.fetch(f"/file?size={MOST}&tempauth=a%2Fb%7E") == bytes(MOST)
    (request,) = site.asked
    assert (request.raw_path.endswith("a%2Fb%7E"), "Authorization" in request.headers) == (True, False)


async def test_a_redirect_is_followed_only_to_a_trusted_host(site):
    assert await site.fetch("/moved?to=/file") == bytes(3)
    with pytest.raises(NotFetched, match="not kept in SharePoint"):
        await site.fetch(f"/moved?to={site.other}/file")
    assert [request.path for request in site.asked] == ["/moved", "/file", "/moved"]


@pytest.mark.parametrize(
    ("path", "why"),
    [
        (f"/file?size={MOST + 1}", "at most 2 MB"),
        ("/endless", "at most 2 MB"),
        ("/packed", "at most 2 MB"),
        ("/expired", "answered 401"),
        ("/moved", "kept sending me elsewhere"),
    ],
)
async def test_what_cannot_be_fetched_is_refused_with_its_cause(site, path, why):
    with pytest.raises(NotFetched, match=why):
        await site.fetch(path)


async def test_no_setting_makes_a_deployed_bot_trust_the_stand_in(site):
    with pytest.raises(NotFetched, match="not kept in SharePoint"):
        await site.fetch("/file", deployed(site.url))
    assert site.asked == []
