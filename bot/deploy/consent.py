"""The app registration that a Team's owner gives consent to.

Teams will not install an app that asks to hear posts unless its manifest names one, and a managed identity
has none. This one is only a name: it has no secret, and nothing signs in as it.
"""

import secrets

import click

from bot.deploy.az import Az, patiently

TAG = "pickaxeConsentAppId"  # on the resource group, so that an upgrade names the same one
REGISTER = ("ad", "app", "create", "--sign-in-audience", "AzureADMyOrg", "--display-name")


def register(az: Az, group: str) -> str:
    directory = az.in_directory()
    # The CLI reuses an app of the same name, and whoever made that one could read the Team's posts with it.
    name = f"Pickaxe consent {group} {secrets.token_hex(4)}"
    try:
        app_id: str = directory.call(*REGISTER, name)["appId"]
    except click.ClickException as error:
        raise click.ClickException(
            "The app could not be registered, for the reason above. If you may not register apps, have a "
            "directory admin register a single-tenant one with no secret, and give --consent-app-id."
        ) from error
    # The portal makes both. A new app can take a moment to be found.
    patiently(lambda: directory.call("ad", "sp", "create", "--id", app_id))
    return app_id


def remembering(group: str, app_id: str) -> list[str]:
    return ["group", "update", "--name", group, "--set", f"tags.{TAG}={app_id}"]
