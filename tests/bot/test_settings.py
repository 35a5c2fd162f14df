import pytest

from bot.settings import Settings, SettingsError

GOOD = {
    "MicrosoftAppType": "SingleTenant",
    "MicrosoftAppId": "0f0e0d0c-0b0a-4908-8706-050403020100",
    "MicrosoftAppPassword": "hush",
    "MicrosoftAppTenantId": "1f0e0d0c-0b0a-4908-8706-050403020100",
}


def faults(environment, **options):
    with pytest.raises(SettingsError) as raised:
        Settings.from_environment(environment, **options)
    return str(raised.value)


@pytest.mark.parametrize("name", GOOD)
def test_each_missing_credential_is_named(name):
    assert faults(GOOD | {name: " "}).startswith(f"Set {name} ")


def test_no_settings_object_can_leave_the_route_open():
    with pytest.raises(SettingsError):
        Settings()


def test_a_managed_identity_needs_no_password():
    environment = GOOD | {"MicrosoftAppType": "userassignedmsi", "MicrosoftAppPassword": ""}
    assert Settings.from_environment(environment).app_type == "UserAssignedMSI"


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("PICKAXE_STOER", "PICKAXE_STORE"),
        ("PIKAXE_STORE", "PICKAXE_STORE"),
        ("MicrosoftAppTennantId", "MicrosoftAppTenantId"),
        ("MICROSOFT_APP_ID", "MicrosoftAppId"),
        ("PICKAXE_TABLE_ENDPONT", "PICKAXE_TABLE_ENDPOINT"),
        ("AZURE_CLIENTID", "AZURE_CLIENT_ID"),
    ],
)
def test_a_misspelt_name_stops_the_start(name, meant):
    assert faults(GOOD | {name: "x"}) == f"{name} is not a setting. Did you mean {meant}?"


def test_other_programs_variables_are_left_alone():
    others = ["AZURE_TENANT_ID", "AZURE_CLIENT_SECRET", "APPSETTING_PICKAXE_STORE", "PORT", "HOST"]
    others += ["APPSETTING_MicrosoftAppTenantId", "APPSETTING_PICKAXE_TABLE_CONNECTION_STRING"]
    assert Settings.from_environment(GOOD | dict.fromkeys(others, "x")) == Settings.from_environment(GOOD)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("MicrosoftAppType", "MultiTenant"),
        ("MicrosoftAppId", "my-bot"),
        ("PICKAXE_PORT", "eighty"),
        ("PICKAXE_PORT", "70000"),
        ("PICKAXE_LOG_LEVEL", "loud"),
        ("PICKAXE_PUBLIC_URL", "bot.invalid"),
        ("PICKAXE_LOGIN_URL", "http://login.invalid"),
        ("PICKAXE_SERVICE_URLS", "https://a.invalid, http://b.invalid"),
    ],
)
def test_a_wrong_value_is_named(name, value):
    assert name in faults(GOOD | {name: value})


def test_names_are_read_as_windows_spells_them():
    shouted = {name.upper(): value for name, value in GOOD.items()}
    assert Settings.from_environment(shouted) == Settings.from_environment(GOOD)


@pytest.mark.parametrize("written", ['"{}"', "'{}'", '"{}"\r'])
def test_quotation_marks_that_an_env_file_left_on_are_not_part_of_the_value(written):
    quoted = {name: written.format(value) for name, value in GOOD.items()}
    assert Settings.from_environment(quoted) == Settings.from_environment(GOOD)


def test_the_command_line_wins():
    environment = GOOD | {"PICKAXE_PORT": "81", "PICKAXE_STORE": "sqlite:a"}
    settings = Settings.from_environment(environment, port=0, store=None)
    assert (settings.port, settings.store) == (0, "sqlite:a")


def test_the_password_is_not_in_the_repr():
    assert "hush" not in repr(Settings.from_environment(GOOD))


def test_local_mode_keeps_to_this_machine():
    elsewhere = GOOD | {"PICKAXE_HOST": "0.0.0.0", "PICKAXE_PUBLIC_URL": "https://bot.invalid"}
    settings = Settings.from_environment(elsewhere, local=True)
    assert (settings.host, settings.public_url, settings.rolz_url) == ("127.0.0.1", "", "")
    assert "loopback" in faults({}, local=True, host="0.0.0.0")
    assert "PICKAXE_ROLZ_URL" in faults({"PICKAXE_ROLZ_URL": "https://rooms.invalid"}, local=True)
    assert Settings.from_environment({"PICKAXE_ROLZ_URL": "http://127.0.0.1:9/"}, local=True).rolz_url


@pytest.mark.parametrize(
    ("url", "locally", "in_production"),
    [
        ("https://smba.trafficmanager.net/emea/", False, True),
        ("https://smba.trafficmanager.net", False, True),
        ("https://smba.onyx.prod.teams.trafficmanager.net/amer/", False, True),
        ("https://pilot1.botapi.skype.com/amer/", False, True),
        ("https://canary.botapi.skype.com/teams/", False, True),
        ("https://anyone.trafficmanager.net/", False, False),
        ("http://127.0.0.1:3979/teams/", True, False),
        ("http://localhost:3979", True, False),
        ("http://[::1]:3979/", True, False),
        ("", False, False),
        ("http://smba.trafficmanager.net/emea/", False, False),
        ("https://smba.trafficmanager.net.invalid/", False, False),
        ("https://smba.trafficmanager.net:8443/", False, False),
        ("https://smba.trafficmanager.net@bot.invalid/", False, False),
        ("https://smba.trafficmanager.net/a?b", False, False),
        ("http://127.0.0.1.invalid/", False, False),
        ("http://127.0.0.1@bot.invalid/", False, False),
        ("http://bot.invalid\\@127.0.0.1/", False, False),
        ("http://127.0.0.1:99999/", False, False),
        ("http://127.0.0.1/\n", False, False),
        ("ftp://127.0.0.1/", False, False),
    ],
)
def test_which_service_urls_are_allowed(url, locally, in_production):
    assert Settings.local_mode().allows_service(url) is locally
    assert Settings.from_environment(GOOD).allows_service(url) is in_production
