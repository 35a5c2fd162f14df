import asyncio
import logging

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.settings import VARIABLES
from tests.support.issuer import FEDERATED, IDENTITY


@pytest.fixture
def doctor(tmp_path):
    async def run(environment, *options):
        blank = dict.fromkeys(VARIABLES) | {"PICKAXE_STORE": f"sqlite:{tmp_path / 'doctor.db'}"}
        result = await asyncio.to_thread(
            CliRunner().invoke, main, ["doctor", *options], env=blank | environment
        )
        return result.exit_code, result.output

    return run


async def test_a_working_bot_passes_every_check(production, doctor):
    code, output = await doctor(production.environment | {"PICKAXE_PUBLIC_URL": production.url})
    assert (code, [line.split()[0] for line in output.splitlines()]) == (0, ["ok"] * 5)
    assert f"{production.url}/api/messages" in output
    assert "bot-token" not in output


async def test_with_no_settings_each_is_named_and_the_store_is_still_checked(doctor):
    code, output = await doctor({})
    assert code == 1
    for words in ("Set MicrosoftAppType", "Set MicrosoftAppId", "ok      Storage", "3 faults to mend"):
        assert words in output


async def test_local_mode_needs_only_a_store(doctor):
    assert (await doctor({}, "--local"))[0] == 0


async def test_the_count_of_games_tells_the_real_store_from_a_mistyped_one(team, doctor):
    await team.say("Ana", "new game")
    assert "holds 1 game." in (await doctor({}, "--local", "--store", team.store_spec))[1]
    assert "holds 0 games." in (await doctor({}, "--local", "--store", f"{team.store_spec}x"))[1]


async def test_it_leaves_a_librarys_warnings_on(doctor):
    await doctor({}, "--local")
    assert logging.getLogger("azure").isEnabledFor(logging.WARNING)


async def test_a_store_that_cannot_be_opened_says_how_to_mend_it(doctor, tmp_path):
    code, output = await doctor({}, "--local", "--store", f"sqlite:{tmp_path}")
    assert (code, "FAULT   Storage" in output, "Check PICKAXE_STORE" in output) == (1, True, True)


async def test_a_wrong_secret_is_explained_and_not_shown(issuer, doctor):
    code, output = await doctor(issuer.environment(MicrosoftAppPassword="hush"))
    assert (code, "secret's value, not its ID" in output, "hush" in output) == (1, True, False)


async def test_an_identity_that_the_host_lacks_is_explained(issuer, doctor):
    other = "9f0e0d0c-0b0a-4908-8706-050403020100"
    code, output = await doctor(issuer.environment(MicrosoftAppType="UserAssignedMSI", MicrosoftAppId=other))
    assert (code, "its identity's client ID" in output) == (1, True)


async def test_an_app_with_no_secret_names_its_identity_and_what_stops_it_signing_in(issuer, doctor):
    environment = issuer.environment(**FEDERATED)
    code, output = await doctor(environment)
    assert (code, f"through the managed identity {IDENTITY}" in output) == (0, True)

    code, output = await doctor(environment | {"AZURE_CLIENT_ID": "9f0e0d0c-0b0a-4908-8706-050403020100"})
    assert (code, "AZURE_CLIENT_ID must be its identity's client ID" in output) == (1, True)

    issuer.trusts_identity = False
    code, output = await doctor(environment)
    assert (code, "has no federated credential" in output) == (1, True)


async def test_services_that_are_down_are_each_a_fault(issuer, doctor):
    issuer.down = True
    code, output = await doctor(issuer.environment(PICKAXE_PUBLIC_URL=issuer.url))
    assert (code, "3 faults to mend" in output, "/healthz answered 503" in output) == (1, True, True)


async def test_an_endpoint_that_lets_anyone_in_is_a_fault(issuer, team, doctor):
    code, output = await doctor(issuer.environment(PICKAXE_PUBLIC_URL=team.url))
    assert (code, "without --local" in output) == (1, True)
