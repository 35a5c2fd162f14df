"""Where to deploy and with which options: what the admin asks for now, over what they asked for before."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import click

from bot.deploy import registration
from bot.deploy.az import Az
from bot.settings import MANAGED_IDENTITY

DEPLOYMENT = "pickaxe"
REGIONS = ("swedencentral", "centralus")  # to suggest; West Europe refuses tenants that are new to it

_OUR_NAME = re.compile(r"pickaxe-?[a-z0-9]{13}")  # as the template makes them
_BOT = "microsoft.botservice/botservices"
_SITE = "microsoft.web/sites"


@dataclass(frozen=True)
class Target:
    group: str
    location: str = ""
    sku: str = ""
    settings: Mapping[str, str] = field(default_factory=dict)  # an empty value takes a setting away
    app: str = ""  # the registration; empty if one has yet to be made
    app_given: bool = False  # by an option of this run
    single_tenant: bool = True  # else the bot is the managed identity, and the app is only for consent
    group_exists: bool = False
    placed: bool = False  # something of the bot's exists, which settles its region
    deployed: bool = False  # its web app exists
    bot_exists: bool = False  # its Azure Bot does, which settles its type and id

    def parameters(self) -> dict[str, Any]:
        """For the template, whose own defaults stand for whatever is left out."""
        settings = {name: value for name, value in self.settings.items() if value}
        app = self.app if self.single_tenant else ""
        given = {"location": self.location, "sku": self.sku, "settings": settings, "appId": app}
        return {name: {"value": value} for name, value in given.items() if value}


def as_azure_has_it(asked: Target, az: Az) -> Target:
    """A failed run is in the history too, so only the resources say what can no longer be chosen."""
    if not az.call("group", "exists", "--name", asked.group):
        return asked
    tags = az.call("group", "show", "--name", asked.group).get("tags") or {}
    history = az.call("deployment", "group", "list", "--resource-group", asked.group)
    resources = az.call("resource", "list", "--resource-group", asked.group)
    ours = {found["type"].lower(): found for found in resources if _OUR_NAME.fullmatch(found["name"])}
    app = asked.app or tags.get(registration.TAG, "")
    target = replace(asked, group_exists=True, deployed=_SITE in ours, app=app)
    if bot := ours.pop(_BOT, None):
        which = ("--resource-group", asked.group, "--name", bot["name"], "--resource-type", bot["type"])
        target = _as_the_bot_is(target, az.call("resource", "show", *which)["properties"])
    if ours:
        target = _in_region(target, next(iter(ours.values()))["location"])
    return _with_last_options(target, history)


def _as_the_bot_is(target: Target, bot: dict[str, str]) -> Target:
    """Azure cannot change a bot's type or id, and Teams knows its cards and its players by that id."""
    single_tenant = bot["msaAppType"] != MANAGED_IDENTITY
    if single_tenant and target.app_given and target.app != bot["msaAppId"]:
        raise click.ClickException(
            f"The bot in {target.group} is the app {bot['msaAppId']}, which also takes the Team's consent. "
            "Leave out --app-id and --consent-app-id to upgrade it."
        )
    if not single_tenant and target.app_given and target.single_tenant:
        raise click.ClickException(
            f"The bot in {target.group} is a managed identity, and Azure cannot change that. Leave out "
            "--app-id to upgrade it, or give another --resource-group to make a new bot."
        )
    app = bot["msaAppId"] if single_tenant else target.app
    return replace(target, app=app, single_tenant=single_tenant, bot_exists=True)


def _in_region(target: Target, location: str) -> Target:
    if target.location in ("", location):
        return replace(target, location=location, placed=True)
    what, verb = ("The bot", "upgrade") if target.deployed else ("An unfinished install", "finish")
    raise click.ClickException(
        f"{what} in {target.group} is in {location}, and Azure cannot move it. Leave out --location to "
        f"{verb} it, or give another --resource-group to make a new bot in {target.location}."
    )


def _with_last_options(target: Target, history: list[dict[str, Any]]) -> Target:
    """Applying a template resets what it is not told, so an upgrade repeats the last run's options."""
    last = {entry["name"]: entry["properties"] for entry in history}.get(DEPLOYMENT, {})
    before = {name: given["value"] for name, given in (last.get("parameters") or {}).items()}
    return replace(
        target,
        location=target.location or before.get("location", ""),
        sku=target.sku or before.get("sku", ""),
        settings={**before.get("settings", {}), **target.settings},
    )
