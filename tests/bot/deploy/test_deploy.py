import json
import sys
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main

APP_ID = "3f2b8c1e-5a4d-4e6f-9b7a-0c1d2e3f4a5b"
FIRST = ("--location", "westeurope", "--yes")
LOOKS = ["account show", "group exists", "group show", "deployment group list"]
REGISTERS = ["account show", "ad app create", "ad sp create"]
APPLIES = ["group update", "deployment group create", "webapp deploy"]
PACKAGE = Path("pickaxe-teams.zip")


def packaged():
    with zipfile.ZipFile(PACKAGE) as package:
        return json.loads(package.read("manifest.json"))


class Cloud:
    """The stand-in's state, and the web app's answers: first those queued, then the uploaded build's."""

    def __init__(self, file):
        self.file = file
        self.queued = []
        file.write_text("{}")

    def __getitem__(self, key):
        return json.loads(self.file.read_text())[key]

    def set(self, **changes):
        self.file.write_text(json.dumps(json.loads(self.file.read_text()) | changes))

    def health(self):
        return self.queued.pop(0) if self.queued else (200, json.dumps({"build": self["build"]}))

    def deploy(self, *options, typed=""):
        self.set(calls=[])
        return CliRunner().invoke(main, ["deploy", *options], input=typed, catch_exceptions=False)

    def parameters(self, group="pickaxe"):
        given = self["groups"][group]["history"]["pickaxe"]["parameters"]
        return {name: entry["value"] for name, entry in given.items()}


@pytest.fixture
def cloud(tmp_path, monkeypatch):
    cloud = Cloud(tmp_path / "cloud.json")

    class Site(BaseHTTPRequestHandler):
        def do_GET(self):
            status, body = cloud.health() if self.path == "/healthz" else (404, "")
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body.encode())

    program = tmp_path / "az"
    program.write_text(
        f'#!/bin/sh\nexec "{sys.executable}" -IS "{Path(__file__).with_name("stand_in_az.py")}" "$@"'
    )
    program.chmod(0o755)
    # Nothing else is on the path, so a real az cannot run.
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("STAND_IN_CLOUD", str(cloud.file))
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr("bot.deploy.az.SETTLE_SECONDS", 0)
    monkeypatch.chdir(tmp_path)
    with HTTPServer(("127.0.0.1", 0), Site) as site:
        url = f"http://127.0.0.1:{site.server_port}"
        made = {"appId": APP_ID, "site": "pickaxe-abc", "url": url, "tableEndpoint": f"{url}/tables"}
        cloud.set(subscription="sub-1", signed_in=True, failing="", groups={}, made=made)
        cloud.set(default_tenant="games", apps={}, principals=[], restarting=0)
        threading.Thread(target=site.serve_forever, args=(0.01,)).start()
        yield cloud
        site.shutdown()


def test_a_first_run_provisions_uploads_and_writes_the_app_package(cloud):
    result = cloud.deploy("--location", "West Europe", typed="y\n")

    assert result.exit_code == 0, result.output
    assert cloud["calls"] == [*LOOKS[:2], "group create", *REGISTERS, *APPLIES]
    assert cloud.parameters() == {"location": "westeurope", "sku": "B1", "settings": {}}
    assert (packaged()["bots"][0]["botId"], packaged()["validDomains"]) == (APP_ID, ["127.0.0.1"])


def test_consent_goes_to_one_registered_app_and_not_to_the_managed_identity(cloud):
    cloud.deploy(*FIRST)
    first = packaged()
    cloud.deploy()

    assert packaged() == first
    assert [first["webApplicationInfo"]["id"]] == [*cloud["apps"].values()] == cloud["principals"]


def test_an_app_that_is_already_there_is_never_taken_for_ours_by_its_name(cloud):
    cloud.deploy(*FIRST)
    [earlier] = cloud["apps"].values()
    cloud.set(groups={})

    assert cloud.deploy(*FIRST).exit_code == 0
    assert packaged()["webApplicationInfo"]["id"] != earlier


def test_someone_who_may_not_register_apps_is_told_before_any_bill_and_can_bring_one(cloud):
    lent = "7c9e6679-7425-40de-944b-e07fc1f90ae7"
    cloud.set(failing="ad app create")

    refused = cloud.deploy(*FIRST)
    assert (refused.exit_code, cloud["calls"][-1]) == (1, "ad app create")
    assert "--consent-app-id" in refused.output

    assert cloud.deploy(*FIRST, "--consent-app-id", lent).exit_code == 0
    assert cloud.deploy().exit_code == 0
    assert packaged()["webApplicationInfo"]["id"] == lent


def test_no_app_is_registered_in_another_directory_than_the_bots(cloud):
    cloud.set(default_tenant="another")

    result = cloud.deploy(*FIRST, "--subscription", "Games")

    assert (result.exit_code, cloud["apps"]) == (1, {})
    assert "az account set --subscription sub-1" in result.output


def test_an_upload_that_app_services_restart_drops_is_made_again(cloud):
    cloud.set(restarting=2)

    assert cloud.deploy(*FIRST).exit_code == 0
    assert cloud["calls"].count("webapp deploy") == 3


def test_nothing_that_costs_money_is_made_without_a_yes(cloud):
    result = cloud.deploy("--location", "westeurope", typed="n\n")

    assert "subscription Games (sub-1)" in result.output
    assert (result.exit_code, cloud["groups"]) == (1, {})


def test_an_upgrade_needs_no_options_and_keeps_the_earlier_ones(cloud):
    cloud.deploy(*FIRST, "--sku", "p0v3", "--set", "PICKAXE_PUBLIC_URL=https://games.example.com")

    result = cloud.deploy()

    assert result.exit_code == 0, result.output
    assert cloud["calls"] == [*LOOKS, *APPLIES]
    settings = {"PICKAXE_PUBLIC_URL": "https://games.example.com"}
    assert cloud.parameters() == {"location": "westeurope", "sku": "P0v3", "settings": settings}

    cloud.deploy("--sku", "B2", "--set", "PICKAXE_PUBLIC_URL=")
    assert cloud.parameters() == {"location": "westeurope", "sku": "B2", "settings": {}}


def test_a_resource_group_that_someone_else_made_is_used_as_it_is(cloud):
    cloud.set(groups={"lent": {"location": "eastus", "history": {"other": {"parameters": None}}}})

    assert cloud.deploy("--resource-group", "lent", "--subscription", "Games", "--yes").exit_code == 0
    assert "group create" not in cloud["calls"]
    assert cloud.parameters("lent")["location"] == "eastus"


def test_a_bot_cannot_be_moved_to_another_region(cloud):
    cloud.deploy(*FIRST)

    result = cloud.deploy("--location", "eastus")

    assert (result.exit_code, cloud["calls"]) == (1, LOOKS)
    assert "is in westeurope" in result.output


def test_only_the_uploaded_code_counts_as_healthy(cloud):
    cloud.queued = [(200, '{"build": "earlier"}'), (503, ""), (200, "<h1>Your web app is running</h1>")]

    assert cloud.deploy(*FIRST).exit_code == 0
    assert cloud.queued == []


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        ((503, ""), "answers with status 503"),
        ((200, '{"build": "earlier"}'), "the earlier code is still running"),
        ((200, "[]"), "is not Pickaxe"),
    ],
)
def test_a_bot_that_stays_unwell_fails_the_run_and_says_where_to_look(cloud, answer, fault):
    cloud.queued = [answer]

    result = cloud.deploy(*FIRST, "--wait", "0")

    assert result.exit_code == 1
    assert fault in result.output
    assert "az webapp log tail --resource-group pickaxe --name pickaxe-abc" in result.output
    assert PACKAGE.exists()


@pytest.mark.parametrize("step", ["group create", "deployment group create", "webapp deploy"])
def test_a_failed_step_stops_the_run_and_the_next_run_finishes_it(cloud, step, capfd):
    cloud.set(failing=step)
    failed = cloud.deploy(*FIRST)

    assert (failed.exit_code, cloud["calls"][-1]) == (1, step)
    assert f"`az {step} " in failed.output
    assert "RequestDisallowedByPolicy" in capfd.readouterr().err

    cloud.set(failing="")
    assert cloud.deploy(*FIRST).exit_code == 0
    assert len(cloud["apps"]) == 1


def test_a_dry_run_of_a_first_install_shows_the_calls_and_makes_none(cloud):
    result = cloud.deploy("--location", "eastus", "--dry-run")

    assert (result.exit_code, cloud["calls"]) == (0, LOOKS[:2])
    assert "az group create --name pickaxe --location eastus" in result.output
    assert all(f"  az {call} " in result.output for call in [*REGISTERS[1:], *APPLIES])
    assert not PACKAGE.exists()


def test_a_dry_run_of_an_upgrade_asks_azure_what_would_change(cloud, capfd):
    cloud.deploy(*FIRST)

    result = cloud.deploy("--sku", "B2", "--dry-run")

    assert (result.exit_code, cloud["calls"]) == (0, [*LOOKS, "deployment group what-if"])
    assert "1 to modify" in capfd.readouterr().out
    assert cloud.parameters()["sku"] == "B1"


def test_without_the_azure_cli_only_a_dry_run_works(cloud):
    Path("az").unlink()

    real, dry = cloud.deploy(*FIRST), cloud.deploy("--dry-run")

    assert (real.exit_code, dry.exit_code) == (1, 0)
    assert "The Azure CLI is not installed" in real.output
    assert "az webapp deploy" in dry.output


def test_someone_who_is_signed_out_is_told_to_sign_in(cloud):
    cloud.set(signed_in=False)

    result = cloud.deploy(*FIRST)

    assert (result.exit_code, cloud["calls"]) == (1, ["account show"])
    assert "az login" in result.output


def test_a_new_resource_group_needs_a_region(cloud):
    result = cloud.deploy("--yes")

    assert (result.exit_code, cloud["groups"]) == (2, {})
    assert "--location" in result.output


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("--sku", "F1"),
        ("--resource-group", "fun & games"),
        ("--resource-group", "games."),
        ("--resource-group", ""),
        ("--location", "west/europe"),
        ("--subscription", "R&D"),
        ("--set", "PICKAXE_PUBLIC_URL"),
        ("--set", "PICKAXE_LOG_LEVEL=loud"),
        ("--set", "PICKAXE_LOGLEVEL=DEBUG"),
        ("--set", "PICKAXE_STORE=sqlite:games.db"),
        ("--set", "MicrosoftAppPassword=hunter2"),
    ],
)
def test_a_bad_option_is_refused_before_any_call(cloud, option, value):
    result = cloud.deploy(*FIRST, option, value)

    assert (result.exit_code, cloud["calls"]) == (2, [])
    assert option in result.output
    assert "hunter2" not in result.output
