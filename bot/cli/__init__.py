"""The `pickaxe` command. Each subcommand is loaded only when used."""

from pkgutil import resolve_name

import click

_COMMANDS = {
    "demo": "demo:command",
    "serve": "serve:command",
    "export": "export:command",
    "rules": "rules:command",
    "import": "import_game:command",
    "verify": "verify:command",
    "manifest": "manifest:command",
    "deploy": "deploy:command",
    "doctor": "doctor:command",
    "backup": "backups:backup",
    "restore": "backups:restore",
    "games": "games:command",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return resolve_name(f"bot.cli.{_COMMANDS[cmd_name]}") if cmd_name in _COMMANDS else None


@click.group(cls=_LazyGroup)
@click.version_option(package_name="nomic-pickaxe")
def main() -> None:
    """Nomic and Andy's Dice for Microsoft Teams."""
