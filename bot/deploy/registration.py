"""The app registration that a Team's owner gives consent to. It has no secret.

A single-tenant bot is that app, and signs in through the managed identity that the app trusts. A bot that is
a managed identity has no registration of its own, so beside it the app is only a name for the consent.
"""

import json
import secrets
from pathlib import Path

import click

from bot.deploy.az import Az, patiently

TAG = "pickaxeConsentAppId"  # on the resource group, so that the next run names the same one
REGISTER = ("ad", "app", "create", "--sign-in-audience", "AzureADMyOrg", "--display-name")
CREDENTIALS = ("ad", "app", "federated-credential")
_OURS = "Pickaxe "
_AUDIENCE = "api://AzureADTokenExchange"


def register(directory: Az, group: str) -> str:
    # The CLI reuses an app of the same name, and whoever made that one could read the Team's posts with it.
    name = f"{_OURS}{group} {secrets.token_hex(4)}"
    try:
        app_id: str = directory.call(*REGISTER, name)["appId"]
    except click.ClickException as error:
        raise click.ClickException(
            "The app could not be registered, for the reason above. If you may not register apps, have a "
            "directory admin register a single-tenant one with no secret and make you its owner, and give "
            "--app-id. For a bot that is a managed identity, give --consent-app-id."
        ) from error
    return app_id


def remembering(group: str, app_id: str) -> list[str]:
    return ["group", "update", "--name", group, "--set", f"tags.{TAG}={app_id}"]


def add_principal(directory: Az, app_id: str) -> None:
    """The portal makes one with each app, and the CLI does not. A new app can take a moment to be found."""
    if not directory.call("ad", "sp", "list", "--spn", app_id):
        patiently(lambda: directory.call("ad", "sp", "create", "--id", app_id))


def trusts(directory: Az, app_id: str, principal: str) -> bool:
    wanted = _credential(directory, principal).items()
    return any(wanted <= found.items() for found in directory.call(*CREDENTIALS, "list", "--id", app_id))


def require_ours(directory: Az, app_id: str) -> None:
    """Whoever can edit the group's tags must not thereby gain another of the admin's apps."""
    name = directory.call("ad", "app", "show", "--id", app_id)["displayName"]
    if not name.startswith(_OURS):
        raise click.ClickException(
            f"The resource group names the app “{name}”, which `pickaxe deploy` did not register. "
            f"If the bot is to sign in as that app, deploy again with --app-id {app_id}. "
            "If it was lent for consent alone, give --consent-app-id again."
        )


def trust(directory: Az, app_id: str, principal: str, scratch: Path) -> None:
    credential, file = _credential(directory, principal), scratch / "credential.json"
    file.write_text(json.dumps({"name": f"pickaxe-{principal}", **credential}))
    try:
        directory.call(*CREDENTIALS, "create", "--id", app_id, "--parameters", f"@{file}")
    except click.ClickException as error:
        raise click.ClickException(
            f"The app {app_id} could not be made to trust the bot's identity, for the reason above. Have a "
            "directory admin make you its owner, or give it a federated credential with the issuer "
            f"{credential['issuer']}, the subject {principal} and the audience {_AUDIENCE}. "
            "Then deploy again."
        ) from error


def _credential(directory: Az, principal: str) -> dict[str, object]:
    issuer = f"https://login.microsoftonline.com/{directory.tenant}/v2.0"
    return {"issuer": issuer, "subject": principal, "audiences": [_AUDIENCE]}
