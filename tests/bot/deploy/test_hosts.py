"""What the template and the Dockerfile hand to the bot is what the bot reads and runs."""

import io
import json
import os
import re
import shlex
import subprocess
import sys
import tomllib
import zipfile
from datetime import UTC, datetime
from importlib.metadata import distribution
from urllib.request import urlopen

import pytest
from aiohttp.test_utils import unused_port
from click.testing import CliRunner
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from bot.cli import main
from bot.deploy.bundle import make_bundle
from bot.deploy.files import project_file
from bot.deploy.health import wait_until_healthy
from bot.settings import STORE_VARIABLES, VARIABLES

TEMPLATE = project_file("infra/main.bicep").read_text("utf-8")
DOCKERFILE = project_file("infra/Dockerfile").read_text("utf-8")
CLIENT_ID = "3f2b8c1e-5a4d-4e6f-9b7a-0c1d2e3f4a5b"
TENANT = "7c9e6679-7425-40de-944b-e07fc1f90ae7"
FROM_AZURE = {
    "identity.id": "/the/identity",
    "identity.properties.clientId": CLIENT_ID,
    "identity.properties.tenantId": TENANT,
    "site.properties.defaultHostName": "site.example",
    "storage.properties.primaryEndpoints.table": "https://tables.example/",
}


def evaluated(expression, app):
    """Strings, variables and the few things that Azure fills in. Anything else is a KeyError."""
    if choice := re.fullmatch(r"empty\(appId\) \? (.+) : (.+)", expression):
        return evaluated(choice[2] if app else choice[1], app)
    if expression.startswith("'"):
        return re.sub(r"\$\{(.+?)\}", lambda inner: evaluated(inner[1], app), expression.strip("'"))
    variables = dict(re.findall(r"^var (\w+) = (.+)$", TEMPLATE, re.M))
    known = FROM_AZURE | {"appId": app, "null": None}
    return known[expression] if expression in known else evaluated(variables[expression], app)


def template_says(name, app=""):
    [expression] = re.findall(rf"^ +{name}: (.+)$", TEMPLATE, re.M)
    return evaluated(expression, app)


def app_settings(app=""):
    block = re.search(r"^var appSettings = \{\n(.+?)^\}", TEMPLATE, re.M | re.S)[1]
    return {name: template_says(name, app) for name in re.findall(r"^ +(\w+):", block, re.M)}


@pytest.fixture
def settings_of(monkeypatch):
    """Runs a start command up to the point where it would listen on every interface."""
    served = []

    async def serve(settings):
        served.append(settings)

    monkeypatch.setattr("bot.server.serve", serve)
    monkeypatch.setattr("bot.cli.serve.start_logging", lambda level: None)

    def start(arguments, environment):
        result = CliRunner().invoke(main, arguments, env=environment, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return served.pop()

    return start


def test_every_setting_in_the_template_is_the_bots_or_app_services():
    unread = set(app_settings()) - {*VARIABLES, *STORE_VARIABLES}

    assert unread == {"SCM_DO_BUILD_DURING_DEPLOYMENT", "WEBSITES_PORT"}


def test_the_templates_command_starts_the_bot_as_the_identity_that_teams_knows(settings_of):
    _env, path, python, flag, module, *arguments = shlex.split(template_says("appCommandLine"))
    version = template_says("linuxFxVersion").removeprefix("PYTHON|")

    settings = settings_of(arguments, app_settings())

    assert path == f"PYTHONPATH=antenv/lib/python{version}/site-packages"
    assert (python, flag, module) == ("python", "-m", "bot")
    assert (settings.local, settings.host, settings.port) == (False, "0.0.0.0", 8000)
    assert template_says("WEBSITES_PORT") == "8000"
    assert settings.app_type == template_says("msaAppType") == "UserAssignedMSI"
    assert settings.app_id == template_says("msaAppId") == template_says("AZURE_CLIENT_ID") == CLIENT_ID
    assert settings.tenant == template_says("msaAppTenantId") == TENANT
    assert template_says("msaAppMSIResourceId") == "/the/identity"
    assert settings.store == "azure-table:pickaxe"
    assert template_says("endpoint") == f"{settings.public_url}/api/messages"


def test_given_an_app_the_bot_is_that_app_and_signs_in_through_the_identity(settings_of):
    app = "0f0e0d0c-0b0a-4908-8706-050403020100"

    settings = settings_of(shlex.split(template_says("appCommandLine"))[5:], app_settings(app))

    assert settings.app_type == template_says("msaAppType", app) == "SingleTenant"
    assert settings.app_id == template_says("msaAppId", app) == app
    assert (settings.is_federated, settings.identity) == (True, CLIENT_ID)
    assert template_says("msaAppMSIResourceId", app) is None


def test_the_template_keeps_the_bot_awake_and_uses_no_secret():
    for line in ("alwaysOn: true", "httpsOnly: true", "allowSharedKeyAccess: false"):
        assert line in TEMPLATE
    code = re.sub(r"^ *(//|@description).*$", "", TEMPLATE, flags=re.M)
    assert not re.search(r"\blist\w*\(|AppPassword|CONNECTION_STRING|secret", code)


def test_the_uploaded_zip_runs_on_its_own_libraries_and_reports_its_build(tmp_path):
    bundle, port = make_bundle(), unused_port()
    zipfile.ZipFile(io.BytesIO(bundle.content)).extractall(tmp_path)
    # The last of a repeated option wins, so this is the template's command, held to loopback.
    local = ["--local", "--host", "127.0.0.1", "--port", str(port), "--store", "sqlite:games.db"]
    command = [*shlex.split(template_says("appCommandLine")), *local]
    (tmp_path / "agent").mkdir()
    (tmp_path / "agent/click.py").write_text("raise ImportError('The agent has an old copy.')")
    path = f"{os.path.dirname(sys.executable)}{os.pathsep}{os.defpath}"
    as_on_app_service = os.environ | {"PYTHONPATH": str(tmp_path / "agent"), "PATH": path}
    url = f"http://127.0.0.1:{port}"

    with subprocess.Popen(command, cwd=tmp_path, env=as_on_app_service) as bot:
        try:
            assert wait_until_healthy(url, bundle.build, 60) == ""
            with urlopen(url + template_says("healthCheckPath")) as health:
                assert json.load(health)["status"] == "ok"
        finally:
            bot.terminate()

    assert bot.returncode == 0


def test_the_upload_leaves_private_files_behind_and_its_build_follows_the_code(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.deploy.bundle.CODE_ROOT", tmp_path)
    (tmp_path / "bot").mkdir()
    (tmp_path / "bot/app.py").write_text("one")
    first = make_bundle()

    for private in (".env", "games.db", "games.db-wal", "app.pyc"):
        (tmp_path / "bot" / private).write_text("private")
    assert make_bundle().build == first.build

    (tmp_path / "bot/app.py").write_text("two")
    assert make_bundle().build != first.build


def test_the_uploads_files_are_dated_anew_since_app_service_skips_those_whose_date_is_the_same():
    made = datetime(2030, 1, 7, 9, 30, 12, tzinfo=UTC)

    with zipfile.ZipFile(io.BytesIO(make_bundle(made).content)) as upload:
        assert {entry.date_time for entry in upload.infolist()} == {(2030, 1, 7, 9, 30, 12)}
    assert make_bundle(made).build == make_bundle().build


def needed_by(requirements, found):
    for requirement in requirements:
        key = (canonicalize_name(requirement.name), *sorted(requirement.extras))
        if key not in found:
            found.add(key)
            extras = [{"extra": extra} for extra in ("", *requirement.extras)]
            further = map(Requirement, distribution(requirement.name).requires or ())
            needed_by([r for r in further if not r.marker or any(map(r.marker.evaluate, extras))], found)
    return {name for name, *_ in found}


@pytest.mark.skipif(sys.platform != "linux", reason="the pins are those of the Linux hosts")
def test_everything_that_a_host_installs_is_pinned():
    with zipfile.ZipFile(io.BytesIO(make_bundle().content)) as upload:
        option, *wanted = upload.read("requirements.txt").decode().splitlines()
        lines = upload.read(option.removeprefix("-c ")).decode().splitlines()
    pins = [re.fullmatch(r"([\w.-]+)==[\w.]+( ; .+)?", line) for line in lines if not line.startswith("#")]

    assert all(pins)
    assert needed_by(map(Requirement, wanted), set()) - {canonicalize_name(pin[1]) for pin in pins} == set()


def test_the_containers_command_starts_the_bot_with_a_secret_and_keeps_games_on_the_volume(settings_of):
    said = dict(re.findall(r"^(ENTRYPOINT|CMD|EXPOSE|VOLUME) (.+)$", DOCKERFILE, re.M))
    environment = dict(re.findall(r"^ENV (\w+)=(.+)$", DOCKERFILE, re.M)) | {
        "MicrosoftAppType": "SingleTenant",
        "MicrosoftAppId": CLIENT_ID,
        "MicrosoftAppTenantId": TENANT,
        "MicrosoftAppPassword": "sample",
    }

    settings = settings_of(json.loads(said["CMD"]), environment)

    assert json.loads(said["ENTRYPOINT"]) == ["pickaxe"]
    assert (settings.local, settings.host, str(settings.port)) == (False, "0.0.0.0", said["EXPOSE"])
    assert settings.store.startswith(f"sqlite:{said['VOLUME']}/")


def test_the_container_copies_all_that_the_package_is_built_from():
    project = tomllib.loads(project_file("pyproject.toml").read_text("utf-8"))
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    copied = {name for line in re.findall(r"^COPY (.+) \S+$", DOCKERFILE, re.M) for name in line.split()}

    assert copied == {*wheel["packages"], *wheel["force-include"]}
