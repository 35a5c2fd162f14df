"""`pickaxe deploy`."""

import re
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import UUID

import click

from bot.cli.manifest import out_option
from bot.deploy.az import Az, NoAzure
from bot.deploy.steps import Deployment
from bot.deploy.target import REGIONS, Target, as_azure_has_it
from bot.settings import MANAGED_IDENTITY, Settings, SettingsError

# The template owns the other settings.
_SETTABLE = (
    "PICKAXE_LOG_LEVEL",
    "PICKAXE_PUBLIC_URL",
    "PICKAXE_ROLZ_URL",
    "PICKAXE_SERVICE_URLS",
    "PICKAXE_TARGETED_MESSAGES",
)
_REGION = REGIONS[0]

_Check = Callable[[click.Context, click.Parameter, str], str]


def _like(pattern: str, advice: str, tidy: Callable[[str], str] = str) -> _Check:
    """Besides catching slips early, this keeps shell syntax from az.cmd, which Windows runs in a shell."""

    def check(_context: click.Context, _option: click.Parameter, typed: str | None) -> str:
        if typed is None:
            return ""
        if not re.fullmatch(pattern, tidy(typed)):
            raise click.BadParameter(advice)
        return tidy(typed)

    return check


def _settings(_context: click.Context, _option: click.Parameter, typed: tuple[str, ...]) -> dict[str, str]:
    pairs = [setting.partition("=") for setting in typed]
    if not all(equals and name in _SETTABLE for name, equals, _ in pairs):
        raise click.BadParameter(f"give NAME=VALUE, where NAME is one of {', '.join(_SETTABLE)}")
    settings = {name: value for name, _, value in pairs}
    # A value that the bot refuses would stop it starting, so find out before it is on Azure.
    anyone = str(UUID(int=0))
    try:
        Settings.from_environment(settings, app_type=MANAGED_IDENTITY, app_id=anyone, tenant=anyone)
    except SettingsError as error:
        raise click.BadParameter(str(error)) from None
    return settings


def _target(group: str, app_id: UUID | None, consent_app_id: UUID | None, **asked: Any) -> Target:
    if app_id and consent_app_id:
        raise click.UsageError("Give --app-id or --consent-app-id. The bot's own app takes the consent too.")
    app = str(app_id or consent_app_id or "")
    return Target(group, app=app, app_given=bool(app), single_tenant=not consent_app_id, **asked)


@click.command()
@click.option(
    "--resource-group",
    "group",
    default="pickaxe",
    show_default=True,
    callback=_like(r"\w[\w.-]{0,89}(?<!\.)", "use up to 90 letters, digits, dots, hyphens and underscores"),
    help="Holds one bot. Made if it is missing.",
)
@click.option(
    "--location",
    metavar="REGION",
    callback=_like(
        r"[a-z][a-z0-9]+", f"give a region like {_REGION}", lambda text: text.replace(" ", "").lower()
    ),
    help=f"The Azure region, like {_REGION}. Needed for a new resource group.",
)
@click.option(
    "--subscription",
    callback=_like(r'[^-"&|<>^%][^"&|<>^%]*', "give the subscription's id"),
    help="A name or id. The default is the Azure CLI's.",
)
@click.option(
    "--sku",
    callback=_like(r"[BSP]\d\w*", "give a size that allows Always On, like B1, S1 or P0v3", str.capitalize),
    help="The App Service plan's size; B1 for a new bot. Remembered.",
)
@click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_settings,
    help="A setting for the bot. Remembered; NAME= removes it.",
)
@click.option(
    "--app-id",
    type=click.UUID,
    metavar="GUID",
    help="An app registration for a new bot to be, if you may not register one. Remembered.",
)
@click.option(
    "--consent-app-id",
    type=click.UUID,
    metavar="GUID",
    help="An app registration for the Team's consent alone; the bot is then a managed identity. Remembered.",
)
@out_option
@click.option(
    "--wait",
    type=click.IntRange(min=0),
    default=900,
    show_default=True,
    metavar="SECONDS",
    help="How long to wait for the bot to be healthy.",
)
@click.option("--dry-run", is_flag=True, help="Show what would be done, and change nothing.")
@click.option("--yes", is_flag=True, help="Don't ask before making resources that cost money.")
def command(
    group: str, subscription: str, out: Path, wait: int, dry_run: bool, yes: bool, **asked: Any
) -> None:
    """Install or upgrade the bot on Azure. Run `az login` first."""
    target = _target(group, **asked)
    with TemporaryDirectory(prefix="pickaxe-") as scratch:
        try:
            az = Az.signed_in(subscription)
        except NoAzure as missing:
            if not dry_run:
                raise
            click.echo(f"{missing.message} Meanwhile, this shows a first install.")
            Deployment(target, Path(scratch), out).preview(None)
            return
        target = as_azure_has_it(target, az)
        if not target.group_exists and not target.location:
            raise click.UsageError(f"The resource group {group} is new, so give --location, like {_REGION}.")
        click.echo(
            f"{'Upgrading the' if target.deployed else 'Installing a'} bot in the resource group {group} "
            f"of the subscription {az.subscription_name} ({az.subscription})."
        )
        if not (target.single_tenant or target.bot_exists):
            click.echo("With --consent-app-id the bot has two ids, and may not hear unmentioned posts.")
            click.echo("If you own that app, give it as --app-id instead.")
        deployment = Deployment(target, Path(scratch), out)
        if dry_run:
            deployment.preview(az)
            return
        if not (target.deployed or yes):
            click.confirm("Azure will bill for its App Service plan until you delete it. Go on?", abort=True)
        deployment.run(az, wait)
