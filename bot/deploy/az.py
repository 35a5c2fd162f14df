"""Calls to the Azure CLI."""

import json
import shlex
import shutil
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self

import click
from tenacity import Retrying, retry_if_exception_type, stop_after_attempt

SETTLE_SECONDS = 60


class NoAzure(click.ClickException):
    """The CLI is missing or signed out."""


@dataclass(frozen=True)
class Az:
    """The CLI's own progress and errors go straight to the terminal."""

    program: str
    subscription: str = ""
    subscription_name: str = ""
    tenant: str = ""

    @classmethod
    def signed_in(cls, subscription: str) -> Self:
        program = shutil.which("az")
        if program is None:
            raise NoAzure("The Azure CLI is not installed. Install it, then run `az login`.")
        az = cls(program, subscription)
        try:
            account = az.call("account", "show")
        except click.ClickException as error:
            raise NoAzure("Run `az login`, and check that `az account list` has the subscription.") from error
        # Every later call names it, in case the default changes in another terminal meanwhile.
        return cls(program, account["id"], account["name"], account["tenantId"])

    def in_directory(self) -> Self:
        """For `az ad`, which takes no subscription and works in the directory of the default one."""
        default = replace(self, subscription="")
        if default.call("account", "show")["tenantId"] != self.tenant:
            raise click.ClickException(
                "The Azure CLI's default subscription is in another directory. "
                f"Run `az account set --subscription {self.subscription}`, and deploy again."
            )
        return default

    def call(self, *words: str) -> Any:
        printed = self._run([*words, "--output", "json"], subprocess.PIPE)
        try:
            return json.loads(_from_json_on(printed) or "null")
        except ValueError as error:
            raise click.ClickException(f"Could not read the answer of `{shown(words)}`.") from error

    def show(self, *words: str) -> None:
        self._run(list(words), None)

    def _run(self, words: list[str], stdout: int | None) -> str:
        scope = ["--subscription", self.subscription] if self.subscription else []
        done = subprocess.run(
            [self.program, *words, *scope], stdout=stdout, encoding="utf-8", errors="replace", check=False
        )
        if done.returncode:
            raise click.ClickException(
                f"`{shown(words)}` failed, for the reason above. "
                "Mend that and deploy again: the steps that succeeded are safe to repeat."
            )
        return done.stdout or ""


def let_azure_settle() -> None:
    click.echo(f"Giving Azure {SETTLE_SECONDS} seconds to settle...")
    time.sleep(SETTLE_SECONDS)


def patiently(call: Callable[[], object]) -> None:
    """For a call that fails while Azure is still busy with the one before."""
    Retrying(
        retry=retry_if_exception_type(click.ClickException),
        stop=stop_after_attempt(3),
        sleep=lambda _: let_azure_settle(),
        reraise=True,
    )(call)


def shown(words: list[str] | tuple[str, ...]) -> str:
    return shlex.join(["az", *words])


def _from_json_on(printed: str) -> str:
    """When the CLI installs Bicep, it may say so ahead of its JSON."""
    lines = printed.splitlines()
    first = next((n for n, line in enumerate(lines) if line.startswith(("{", "["))), 0)
    return "\n".join(lines[first:])
