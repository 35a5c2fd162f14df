"""Where to deploy and with which options: what the admin asks for now, over what they asked for before."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import click

from bot.deploy import consent
from bot.deploy.az import Az

DEPLOYMENT = "pickaxe"


@dataclass(frozen=True)
class Target:
    group: str
    location: str = ""
    sku: str = ""
    settings: Mapping[str, str] = field(default_factory=dict)  # an empty value takes a setting away
    consent_app: str = ""  # empty if one has yet to be registered
    group_exists: bool = False
    deployed: bool = False

    def parameters(self) -> dict[str, Any]:
        """For the template, whose own defaults stand for whatever is left out."""
        settings = {name: value for name, value in self.settings.items() if value}
        given = {"location": self.location, "sku": self.sku, "settings": settings}
        return {name: {"value": value} for name, value in given.items() if value}


def as_azure_has_it(asked: Target, az: Az) -> Target:
    """Applying a template resets what it is not told, so an upgrade repeats the last run's options."""
    if not az.call("group", "exists", "--name", asked.group):
        return asked
    tags = az.call("group", "show", "--name", asked.group).get("tags") or {}
    asked = replace(asked, group_exists=True, consent_app=asked.consent_app or tags.get(consent.TAG, ""))
    history = az.call("deployment", "group", "list", "--resource-group", asked.group)
    last = next((entry["properties"] for entry in history if entry["name"] == DEPLOYMENT), None)
    if last is None:
        return asked
    before = {name: given["value"] for name, given in (last.get("parameters") or {}).items()}
    location = before.get("location", asked.location)
    if asked.location not in ("", location):
        raise click.ClickException(
            f"The bot in {asked.group} is in {location}, and Azure cannot move it. Leave out --location to "
            f"upgrade it, or give another --resource-group to make a new bot in {asked.location}."
        )
    settings = {**before.get("settings", {}), **asked.settings}
    sku = asked.sku or before.get("sku", "")
    return replace(asked, location=location, sku=sku, settings=settings, deployed=True)
