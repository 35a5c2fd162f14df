"""The `pickaxe` command. Each subcommand is `command` in the module of its name, loaded only when used."""

from importlib import import_module

import click

_COMMANDS = (
    "demo",
    "serve",
    "export",
    "rules",
    "import",
    "verify",
    "manifest",
    "deploy",
    "doctor",
    "backup",
    "restore",
    "games",
)


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = "import_game" if cmd_name == "import" else cmd_name
        command: click.Command = import_module(f"bot.cli.{module}").command
        return command


@click.group(cls=_LazyGroup)
@click.version_option(package_name="nomic-pickaxe")
def main() -> None:
    """Nomic and Andy's Dice for Microsoft Teams."""
