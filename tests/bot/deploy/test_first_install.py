"""What a bot is and where: open to choice until Azure has made it, and never changed after."""

import pytest

from tests.support.cloud import FIRST, IDENTITY, PRINCIPAL, packaged

LENT = "7c9e6679-7425-40de-944b-e07fc1f90ae7"
ADD_CREDENTIAL = "ad app federated-credential create"
RELEASED_RUN = {"location": {"value": "westeurope"}, "sku": {"value": "S1"}, "settings": {"value": {}}}


def ids():
    """The bot's, and the one that takes the consent."""
    return packaged()["bots"][0]["botId"], packaged()["webApplicationInfo"]["id"]


def as_0_1_0_left_it(cloud, **more):
    history = {"pickaxe": {"parameters": RELEASED_RUN}}
    group = {"location": "westeurope", "tags": {"pickaxeConsentAppId": LENT}, "history": history}
    cloud.set(groups={"pickaxe": group | more}, apps={"Pickaxe consent pickaxe 0a1b2c3d": LENT})
    cloud.set(principals=[LENT])


def installed_by_0_1_0(cloud, **more):
    bot = {"location": "global", "properties": {"msaAppType": "UserAssignedMSI", "msaAppId": IDENTITY}}
    resources = {"Microsoft.Web/sites": {"location": "westeurope"}, "Microsoft.BotService/botServices": bot}
    as_0_1_0_left_it(cloud, resources=resources, resources_in="westeurope", **more)


def test_a_new_bot_has_one_id_and_its_app_trusts_the_identity(cloud):
    assert cloud.deploy(*FIRST).exit_code == 0

    assert ids() == (cloud.app, cloud.app)
    [credential] = cloud["credentials"][cloud.app]
    assert credential["issuer"] == "https://login.microsoftonline.com/games/v2.0"
    assert (credential["subject"], credential["audiences"]) == (PRINCIPAL, ["api://AzureADTokenExchange"])


@pytest.mark.parametrize("more", [{}, {"history": {}}], ids=["with its history", "without"])
def test_a_bot_that_is_a_managed_identity_upgrades_as_it_is(cloud, more):
    installed_by_0_1_0(cloud, **more)

    result = cloud.deploy()

    assert (result.exit_code, "Upgrading" in result.output) == (0, True)
    assert ids() == (IDENTITY, LENT)
    assert (cloud.parameters()["appId"], cloud.parameters()["sku"]) == ("", "B1" if more else "S1")
    assert not any(call.startswith("ad ") for call in cloud["calls"])


def test_a_single_tenant_bot_keeps_its_id_though_the_tag_is_lost(cloud):
    cloud.deploy(*FIRST)
    cloud.set(groups={"pickaxe": cloud["groups"]["pickaxe"] | {"tags": {}}})

    assert (cloud.deploy().exit_code, ids()) == (0, (cloud.app, cloud.app))


def test_an_upgrade_needs_no_rights_in_the_directory(cloud):
    cloud.deploy(*FIRST)
    cloud.set(failing="ad app federated-credential list")

    result = cloud.deploy()

    assert (result.exit_code, cloud["calls"][-1]) == (0, "webapp deploy")
    assert "Could not check" in result.output


def test_a_bots_id_cannot_be_changed(cloud):
    cloud.deploy(*FIRST)
    for option in ("--app-id", "--consent-app-id"):
        result = cloud.deploy(option, LENT)
        assert (result.exit_code, cloud["calls"][-1]) == (1, "resource show")
        assert f"is the app {cloud.app}" in result.output

    installed_by_0_1_0(cloud)
    result = cloud.deploy("--app-id", LENT)
    assert (result.exit_code, cloud["calls"][-1]) == (1, "resource show")
    assert "is a managed identity" in result.output


def test_a_lent_app_becomes_the_bot_once_it_may_be_changed(cloud):
    cloud.set(apps={"Games": LENT}, principals=[LENT], failing=ADD_CREDENTIAL)
    refused = cloud.deploy(*FIRST, "--app-id", LENT)
    assert (refused.exit_code, f"the subject {PRINCIPAL}" in refused.output) == (1, True)

    cloud.set(failing="")
    assert cloud.deploy(*FIRST, "--app-id", LENT).exit_code == 0
    assert (cloud.deploy().exit_code, ids(), len(cloud["credentials"][LENT])) == (0, (LENT, LENT), 1)


def test_an_app_lent_for_consent_alone_is_not_touched(cloud):
    result = cloud.deploy(*FIRST, "--consent-app-id", LENT)

    assert (result.exit_code, ids()) == (0, (IDENTITY, LENT))
    assert "give it as --app-id" in result.output
    assert not any(call.startswith("ad ") for call in cloud["calls"])
    assert cloud.deploy("--app-id", LENT, "--consent-app-id", LENT).exit_code == 2


def test_a_tag_alone_does_not_hand_the_bot_another_app(cloud):
    as_0_1_0_left_it(cloud)
    cloud.set(apps={"Payroll": LENT})

    result = cloud.deploy("--yes")

    assert (result.exit_code, cloud["credentials"]) == (1, {})
    assert f"--app-id {LENT}" in result.output
    assert "deployment group create" not in cloud["calls"]


def test_a_region_that_refuses_can_be_chosen_again(cloud, capfd):
    cloud.set(closed=["westeurope"])
    refused = cloud.deploy(*FIRST)
    assert (refused.exit_code, "another --location, like swedencentral" in refused.output) == (1, True)
    assert "RequestDisallowedByAzure" in capfd.readouterr().err

    result = cloud.deploy("--location", "swedencentral", typed="y\n")

    assert (result.exit_code, "Azure will bill" in result.output) == (0, True)
    assert cloud.deploy().exit_code == 0
    assert (cloud.parameters()["location"], ids()) == ("swedencentral", (cloud.app, cloud.app))


def test_a_first_run_of_0_1_0_that_was_refused_becomes_a_new_install_on_its_app(cloud):
    other = {"type": "Microsoft.Web/sites", "name": "pickaxe-wiki", "location": "eastus"}
    as_0_1_0_left_it(cloud, foreign=[other])

    assert cloud.deploy("--location", "swedencentral", "--yes").exit_code == 0
    assert (ids(), [*cloud["credentials"]]) == ((LENT, LENT), [LENT])


def test_a_template_that_stopped_halfway_is_finished_where_it_began(cloud):
    cloud.set(failing="Microsoft.Web/serverfarms")
    assert cloud.deploy(*FIRST).exit_code == 1
    cloud.set(failing="")

    assert "An unfinished install in pickaxe is in westeurope" in cloud.deploy("--location", "eastus").output
    assert (cloud.deploy("--yes").exit_code, ids()) == (0, (cloud.app, cloud.app))


@pytest.mark.parametrize("step", ["ad app create", "group update", ADD_CREDENTIAL])
def test_a_run_that_failed_over_the_app_can_be_run_again(cloud, step):
    cloud.set(failing=step)
    assert cloud.deploy(*FIRST).exit_code == 1
    cloud.set(failing="")

    assert cloud.deploy(*FIRST).exit_code == 0
    assert ids() == (*cloud["principals"], *cloud["credentials"])


@pytest.mark.parametrize("options", [["--help"], ["--yes"], ["--location", "west/europe"]])
def test_the_suggested_region_takes_new_tenants(cloud, options):
    said = cloud.deploy(*options).output
    assert ("swedencentral" in said, "westeurope" in said) == (True, False)
