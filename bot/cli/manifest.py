"""`pickaxe manifest`."""

import re
from pathlib import Path
from uuid import UUID

import click

from bot.addresses import is_loopback
from bot.deploy.manifest import how_to_upload, write_app_package

_LABEL = r"[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?"
# People paste the bot's address or its messaging endpoint, so both are taken to mean their host.
_HOST = re.compile(rf"(?:https://)?({_LABEL}(?:\.{_LABEL})*)(?:/|/api/messages/?)?")
_LONGEST_HOST = 253

out_option = click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    default="pickaxe-teams.zip",
    show_default=True,
    help="Where to write the Teams app package.",
)


def _host_name(_context: click.Context, _option: click.Parameter, typed: str) -> str:
    found = _HOST.fullmatch(typed.strip().lower())
    if not found or len(found[1]) > _LONGEST_HOST:
        why = "give the name at which the bot answers HTTPS, with no port or path, like pickaxe.example.com"
        raise click.BadParameter(why)
    if is_loopback(found[1]) or "." not in found[1]:
        why = "Teams calls the bot from the internet, so give a public name, such as a tunnel's"
        raise click.BadParameter(why)
    return found[1]


@click.command()
@click.option("--app-id", required=True, type=click.UUID, metavar="GUID", help="The bot's Microsoft App ID.")
@click.option("--host", required=True, callback=_host_name, metavar="NAME", help="The bot's host name.")
@click.option(
    "--consent-app-id",
    type=click.UUID,
    metavar="GUID",
    help="An app registration's ID, which a managed identity's bot needs. Default: --app-id.",
)
@out_option
def command(app_id: UUID, host: str, consent_app_id: UUID | None, out: Path) -> None:
    """Build the app package to upload to Teams."""
    write_app_package(out, app_id, host, consent_app_id or app_id)
    click.echo(how_to_upload(out))
