from pathlib import Path

import pytest

from tests.support.cloud import FIRST, PACKAGE, packaged

LOOKS = ["account show", "group exists", "group show", "deployment group list", "resource list"]
LOOKS += ["resource show"]
REGISTERS = ["account show", "ad app create", "group update", "account show", "ad sp list", "ad sp create"]
APPLIES = ["deployment group create", "account show", "ad app federated-credential list"]
TRUSTS = ["ad app show", "ad app federated-credential create"]


def test_a_first_run_provisions_uploads_and_writes_the_app_package(cloud):
    result = cloud.deploy("--location", "West Europe", typed="y\n")

    assert result.exit_code == 0, result.output
    assert cloud["calls"] == [*LOOKS[:2], "group create", *REGISTERS, *APPLIES, *TRUSTS, "webapp deploy"]
    assert cloud.parameters() == {"location": "westeurope", "sku": "B1", "settings": {}, "appId": cloud.app}
    assert (packaged()["bots"][0]["botId"], packaged()["validDomains"]) == (cloud.app, ["127.0.0.1"])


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
    assert cloud["calls"] == [*LOOKS, "group update", *APPLIES, "webapp deploy"]
    settings = {"PICKAXE_PUBLIC_URL": "https://games.example.com"}
    kept = {"location": "westeurope", "appId": cloud.app}
    assert cloud.parameters() == kept | {"sku": "P0v3", "settings": settings}

    cloud.deploy("--sku", "B2", "--set", "PICKAXE_PUBLIC_URL=")
    assert cloud.parameters() == kept | {"sku": "B2", "settings": {}}


def test_an_admin_can_turn_targeted_messages_off(cloud):
    assert cloud.deploy(*FIRST, "--set", "PICKAXE_TARGETED_MESSAGES=off").exit_code == 0
    assert cloud.parameters()["settings"] == {"PICKAXE_TARGETED_MESSAGES": "off"}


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


@pytest.mark.parametrize(
    "step", ["group create", "ad sp list", "ad sp create", *APPLIES[::2], TRUSTS[0], "webapp deploy"]
)
def test_a_failed_step_stops_the_run_and_the_next_run_finishes_it(cloud, step, capfd):
    cloud.set(failing=step)
    failed = cloud.deploy(*FIRST)

    assert (failed.exit_code, cloud["calls"][-1]) == (1, step)
    assert f"`az {step} " in failed.output
    assert "RequestDisallowedByPolicy" in capfd.readouterr().err

    cloud.set(failing="")
    assert cloud.deploy(*FIRST).exit_code == 0
    assert [cloud.app] == cloud["principals"] == [*cloud["credentials"]]


def test_a_dry_run_of_a_first_install_shows_the_calls_and_makes_none(cloud):
    result = cloud.deploy("--location", "eastus", "--dry-run")

    assert (result.exit_code, cloud["calls"]) == (0, LOOKS[:2])
    assert "az group create --name pickaxe --location eastus" in result.output
    changes = ["ad app create", "group update", "ad sp create", APPLIES[0], TRUSTS[1], "webapp deploy"]
    assert all(f"  az {call} " in result.output for call in changes)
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
        ("--app-id", "pickaxe"),
        ("--resource-group", "fun & games"),
        ("--resource-group", "games."),
        ("--resource-group", ""),
        ("--location", "west/europe"),
        ("--subscription", "R&D"),
        ("--set", "PICKAXE_PUBLIC_URL"),
        ("--set", "PICKAXE_LOG_LEVEL=loud"),
        ("--set", "PICKAXE_TARGETED_MESSAGES=never"),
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
