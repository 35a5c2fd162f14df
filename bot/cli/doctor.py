import logging

import click

from bot.cli.storage import blocking
from engine.words import count

_COLOURS = {"ok": "green", "FAULT": "red", "skipped": "yellow"}


@click.command("doctor")
@click.option("--store", metavar="STORE", help="sqlite:PATH or azure-table:NAME. Default: PICKAXE_STORE.")
@click.option("--local", is_flag=True, help="Check only what `serve --local` needs.")
@blocking
async def command(store: str | None, local: bool) -> None:
    """Check the settings, storage, credentials and endpoint."""
    from bot.deploy.doctor import examine

    logging.getLogger("azure").addHandler(logging.NullHandler())  # each finding says it better
    faults = 0
    async for finding in examine(local=local, store=store):
        verdict = click.style(f"{finding.verdict:8}", fg=_COLOURS[finding.verdict])
        click.echo(f"{verdict}{finding.subject}: {finding.detail}")
        if finding.mend:
            click.echo(f"{'':8}{finding.mend}")
        faults += finding.verdict == "FAULT"
    if faults:
        raise click.ClickException(f"{count(faults, 'fault')} to mend.")
