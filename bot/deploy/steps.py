"""A deployment from end to end, for real or as a preview."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from uuid import UUID

import click
from msgspec import Struct

from bot.deploy import registration
from bot.deploy.az import Az, let_azure_settle, patiently, shown
from bot.deploy.bundle import make_bundle
from bot.deploy.files import project_file
from bot.deploy.health import wait_until_healthy
from bot.deploy.manifest import how_to_upload, write_app_package
from bot.deploy.target import DEPLOYMENT, REGIONS, Target


class Deployment(Struct, frozen=True):
    target: Target
    scratch: Path  # for the files that the CLI reads
    out: Path

    def run(self, az: Az, wait_seconds: float) -> None:
        build = self._write_code()
        if not self.target.group_exists:
            click.echo(f"Making the resource group {self.target.group}...")
            self._call_in_region(az, self._make_group())
        # Ahead of the template, so that someone who may not register apps learns it before any bill begins.
        app = self._registered(az)
        self._write_parameters(app)
        click.echo("Applying the template, which takes a few minutes...")
        outputs = self._call_in_region(az, self._template("create"))["properties"]["outputs"]
        made = {name: output["value"] for name, output in outputs.items()}
        if self.target.single_tenant:
            self._trust(az, app, made["principalId"])
        # Written now, so that the admin has it even if the first start outlasts the wait.
        write_app_package(self.out, UUID(made["appId"]), urlsplit(made["url"]).hostname, UUID(app))
        # New settings restart the service that takes uploads, which drops any that it has begun.
        let_azure_settle()
        click.echo(f"Uploading build {build}, which takes a few minutes...")
        patiently(lambda: az.call(*self._upload(made["site"])))
        click.echo(f"Waiting for {made['url']} to run it...")
        if fault := wait_until_healthy(made["url"], build, wait_seconds):
            logs = shown(["webapp", "log", "tail", *self._in_group(), "--name", made["site"]])
            raise click.ClickException(
                f"The bot is not healthy yet: {fault}. A new bot's access to storage can take ten minutes "
                f"to start. See why with `{logs}`. Once it is healthy, upload {self.out} to Teams."
            )
        click.echo(f"The bot is running. Its games are at {made['tableEndpoint']}")
        click.echo(how_to_upload(self.out))

    def preview(self, az: Az | None) -> None:
        build = self._write_code()
        calls = [] if self.target.group_exists else [self._make_group()]
        app = self.target.app or "THE-APP"
        parameters = self._write_parameters(app)
        if not self.target.app:
            calls.append([*registration.REGISTER, "A-NEW-NAME"])
        calls.append(registration.remembering(self.target.group, app))
        if self._may_lack_principal():
            calls.append(["ad", "sp", "create", "--id", app])
        calls.append(self._template("create"))
        if self.target.single_tenant and not self.target.bot_exists:
            calls.append([*registration.CREDENTIALS, "create", "--id", app, "--parameters", "THE-IDENTITY"])
        click.echo("A real run would call:")
        for call in [*calls, self._upload("THE-WEB-APP")]:
            click.echo(f"  {shown(call)}")
        click.echo(f"with the parameters {json.dumps(parameters)},")
        click.echo(f"then wait for build {build} to be healthy, and write {self.out}.")
        if az and self.target.group_exists:
            self._write_parameters(self.target.app or str(UUID(int=0)))  # Azure checks the id's form
            az.show(*self._template("what-if"))
        click.echo("Nothing was changed.")

    def _registered(self, az: Az) -> str:
        if not (app := self.target.app):
            click.echo("Registering an app...")
            app = registration.register(az.in_directory(), self.target.group)
            click.echo(f"Its ID is {app}.")
        elif self._may_lack_principal() and not self.target.app_given:
            registration.require_ours(az.in_directory(), app)  # while the bot can still be something else
        az.call(*registration.remembering(self.target.group, app))
        if self._may_lack_principal():
            registration.add_principal(az.in_directory(), app)
        return app

    def _may_lack_principal(self) -> bool:
        return not self.target.app or (self.target.single_tenant and not self.target.bot_exists)

    def _trust(self, az: Az, app: str, principal: str) -> None:
        try:
            directory = az.in_directory()
            if registration.trusts(directory, app, principal):
                return
        except click.ClickException:
            if not self.target.bot_exists:
                raise
            # An upgrade needs no rights in the directory.
            click.echo("Could not check that the app trusts the bot's identity. `pickaxe doctor` can.")
            return
        if not self.target.app_given:
            registration.require_ours(directory, app)
        click.echo("Letting the bot sign in as the app, with no secret...")
        registration.trust(directory, app, principal, self.scratch)

    def _call_in_region(self, az: Az, call: list[str]) -> Any:
        try:
            return az.call(*call)
        except click.ClickException as error:
            if self.target.placed:
                raise
            other = next(region for region in REGIONS if region != self.target.location)
            raise click.ClickException(
                f"{error.message}\nIf the reason is RequestDisallowedByAzure or a quota, that region will "
                f"not take the bot. Choose again: deploy with another --location, like {other}."
            ) from error

    def _write_parameters(self, app: str) -> dict[str, Any]:
        parameters = replace(self.target, app=app).parameters()
        (self.scratch / "parameters.json").write_text(json.dumps({"parameters": parameters}))
        return parameters

    def _write_code(self) -> str:
        bundle = make_bundle()
        (self.scratch / "code.zip").write_bytes(bundle.content)
        return bundle.build

    def _in_group(self) -> list[str]:
        return ["--resource-group", self.target.group]

    def _make_group(self) -> list[str]:
        location = self.target.location or "REGION"
        return ["group", "create", "--name", self.target.group, "--location", location]

    def _template(self, verb: str) -> list[str]:
        return [
            *("deployment", "group", verb, *self._in_group(), "--name", DEPLOYMENT),
            *("--template-file", str(project_file("infra/main.bicep"))),
            *("--parameters", f"@{self.scratch / 'parameters.json'}"),
        ]

    def _upload(self, site: str) -> list[str]:
        return [
            *("webapp", "deploy", *self._in_group(), "--name", site),
            *("--src-path", str(self.scratch / "code.zip"), "--type", "zip"),
            # Azure cuts a synchronous upload off at 230 s.
            *("--async", "true"),
            # Its watch on the start would call it a failure while access to storage is still on its way.
            *("--track-status", "false"),
        ]
