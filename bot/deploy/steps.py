"""A deployment from end to end, for real or as a preview."""

import json
from pathlib import Path
from urllib.parse import urlsplit
from uuid import UUID

import click
from msgspec import Struct

from bot.deploy import consent
from bot.deploy.az import Az, let_azure_settle, patiently, shown
from bot.deploy.bundle import make_bundle
from bot.deploy.files import project_file
from bot.deploy.health import wait_until_healthy
from bot.deploy.manifest import how_to_upload, write_app_package
from bot.deploy.target import DEPLOYMENT, Target


class Deployment(Struct, frozen=True):
    target: Target
    scratch: Path  # for the files that the CLI reads
    out: Path

    def run(self, az: Az, wait_seconds: float) -> None:
        build = self._write_files()
        if not self.target.group_exists:
            click.echo(f"Making the resource group {self.target.group}...")
            az.call(*self._make_group())
        # Ahead of the template, so that someone who may not register apps learns it before any bill begins.
        if not (consent_app := self.target.consent_app):
            click.echo("Registering an app for the Team's consent...")
            consent_app = consent.register(az, self.target.group)
        az.call(*consent.remembering(self.target.group, consent_app))
        click.echo("Applying the template, which takes a few minutes...")
        outputs = az.call(*self._template("create"))["properties"]["outputs"]
        made = {name: output["value"] for name, output in outputs.items()}
        # Written now, so that the admin has it even if the first start outlasts the wait.
        write_app_package(self.out, UUID(made["appId"]), urlsplit(made["url"]).hostname, UUID(consent_app))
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
        build = self._write_files()
        calls = [] if self.target.group_exists else [self._make_group()]
        if not self.target.consent_app:
            calls += [[*consent.REGISTER, "A-NEW-NAME"], ["ad", "sp", "create", "--id", "THE-APP"]]
        calls.append(consent.remembering(self.target.group, self.target.consent_app or "THE-APP"))
        click.echo("A real run would call:")
        for call in [*calls, self._template("create"), self._upload("THE-WEB-APP")]:
            click.echo(f"  {shown(call)}")
        click.echo(f"with the parameters {json.dumps(self.target.parameters())},")
        click.echo(f"then wait for build {build} to be healthy, and write {self.out}.")
        if az and self.target.group_exists:
            az.show(*self._template("what-if"))
        click.echo("Nothing was changed.")

    def _write_files(self) -> str:
        bundle = make_bundle()
        (self.scratch / "code.zip").write_bytes(bundle.content)
        (self.scratch / "parameters.json").write_text(json.dumps({"parameters": self.target.parameters()}))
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
