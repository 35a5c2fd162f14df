import io
import json
import zipfile
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from aiohttp import web
from click.testing import CliRunner
from jsonschema import Draft4Validator
from PIL import Image

from bot.cli import main
from bot.deploy.files import project_file
from bot.web import about

APP_ID = "3f2b8c1e-5a4d-4e6f-9b7a-0c1d2e3f4a5b"
HOST = "games.example.org"
SCHEMA = json.loads((Path(__file__).parent / "vendor/MicrosoftTeams.schema.json").read_text("utf-8"))


def build(out, *more, app_id=APP_ID, host=HOST):
    options = ["--app-id", app_id, "--host", host, "--out", str(out), *more]
    return CliRunner().invoke(main, ["manifest", *options], catch_exceptions=False)


def schema_errors(manifest):
    return [error.message for error in Draft4Validator(SCHEMA).iter_errors(manifest)]


@pytest.fixture
def package(tmp_path):
    assert build(tmp_path / "app.zip").exit_code == 0
    with zipfile.ZipFile(tmp_path / "app.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def manifest(package):
    return json.loads(package["manifest.json"])


def test_the_manifest_passes_microsofts_schema_as_kept_and_as_built(manifest):
    assert schema_errors(json.loads(project_file("manifest/manifest.json").read_text("utf-8"))) == []
    assert schema_errors(manifest) == []
    assert len(schema_errors(manifest | {"packageName": "pickaxe", "id": "not a guid"})) == 2


def test_the_manifest_keeps_the_upload_rules_that_the_schema_lacks(manifest):
    assert manifest["supportsChannelFeatures"] == "tier1"
    assert "supportedChannelTypes" not in manifest
    assert manifest["webApplicationInfo"]["resource"]
    assert not manifest["version"].startswith("0")


def test_the_bot_works_in_every_scope_and_asks_only_to_hear_posts(manifest):
    [bot] = manifest["bots"]
    assert sorted(bot["scopes"]) == ["groupChat", "personal", "team"]
    assert sorted(scope for menu in bot["commandLists"] for scope in menu["scopes"]) == sorted(bot["scopes"])
    assert manifest["authorization"]["permissions"] == {
        "resourceSpecific": [
            {"name": "ChannelMessage.Read.Group", "type": "Application"},
            {"name": "ChatMessage.Read.Chat", "type": "Application"},
        ]
    }


def test_the_bot_takes_slash_commands_and_files_in_a_version_that_teams_sees_as_an_update(manifest):
    [bot] = manifest["bots"]
    assert (bot["supportsTargetedMessages"], bot["supportsFiles"]) == (True, True)
    assert [
        menu["scopes"] for menu in bot["commandLists"] if menu.get("triggers") == ["slash", "mention"]
    ] == [["team", "groupChat"]]
    assert [*map(int, manifest["version"].split("."))] > [1, 0, 0]


def test_the_id_and_host_are_filled_in_everywhere(package, manifest):
    assert {manifest["id"], manifest["bots"][0]["botId"], manifest["webApplicationInfo"]["id"]} == {APP_ID}
    assert manifest["validDomains"] == [HOST]
    assert b"00000000" not in package["manifest.json"]
    assert b"example.com" not in package["manifest.json"]


def test_a_managed_identitys_bot_names_another_app_for_consent(tmp_path, manifest):
    registered = "7c9e6679-7425-40de-944b-e07fc1f90ae7"
    build(tmp_path / "other.zip", "--consent-app-id", registered)

    manifest["webApplicationInfo"]["id"] = registered
    with zipfile.ZipFile(tmp_path / "other.zip") as package:
        assert json.loads(package.read("manifest.json")) == manifest


def test_the_zip_holds_the_manifest_and_its_icons_at_the_root(package, manifest):
    assert set(package) == {"manifest.json", *manifest["icons"].values()}


def test_the_colour_icon_fills_a_square_of_192(package):
    icon = Image.open(io.BytesIO(package["color.png"]))
    assert (icon.format, icon.size) == ("PNG", (192, 192))
    assert icon.convert("RGBA").getchannel("A").getextrema() == (255, 255)


def test_the_outline_icon_is_white_on_transparent_and_32_square(package):
    icon = Image.open(io.BytesIO(package["outline.png"]))
    assert (icon.format, icon.size) == ("PNG", (32, 32))
    assert icon.getextrema() == ((255, 255), (255, 255), (255, 255), (0, 255))


@pytest.mark.parametrize(
    ("link", "heading"),
    [("websiteUrl", "About"), ("privacyUrl", "Privacy"), ("termsOfUseUrl", "Terms of use")],
)
async def test_the_bot_serves_each_page_that_the_manifest_links_to(manifest, aiohttp_client, link, heading):
    app = web.Application()
    about.add_routes(app)
    address = urlsplit(manifest["developer"][link])

    response = await (await aiohttp_client(app)).get(address.path)

    assert (address.scheme, address.netloc, response.status) == ("https", HOST, 200)
    assert f"<h1>{heading}</h1>" in await response.text()


@pytest.mark.parametrize("host", [HOST.upper(), f"https://{HOST}/", f"https://{HOST}/api/messages"])
def test_a_pasted_address_and_id_give_the_same_package(tmp_path, host):
    build(tmp_path / "plain.zip")
    build(tmp_path / "new/folder/pasted.zip", app_id=f"{{{APP_ID.upper()}}}", host=host)

    assert (tmp_path / "new/folder/pasted.zip").read_bytes() == (tmp_path / "plain.zip").read_bytes()


@pytest.mark.parametrize(
    ("option", "value"),
    [("app_id", "pickaxe")]
    + [
        ("host", bad)
        for bad in ("", "http://a.org", "a.org/bot", "*.a.org", 'a".org', "a..org", "a." * 130 + "org")
    ]
    + [("host", private) for private in ("localhost", "127.0.0.1", "my-laptop")],
)
def test_a_bad_id_or_host_is_refused_and_nothing_is_written(tmp_path, option, value):
    result = build(tmp_path / "app.zip", **{option: value})

    assert result.exit_code == 2
    assert f"--{option.replace('_', '-')}" in result.output
    assert not (tmp_path / "app.zip").exists()


def test_a_place_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()

    result = build(tmp_path / "file/app.zip")

    assert result.exit_code == 1
    assert "Could not write" in result.output
