"""The `pickaxe` command. Each subcommand is loaded only when used."""

import errno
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


_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class _NoRoom(click.ClickException):
    exit_code = 2  # 1 would say that a record is false


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return resolve_name(f"bot.cli.{_COMMANDS[cmd_name]}") if cmd_name in _COMMANDS else None

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except OSError as error:
            if error.errno not in _NO_ROOM:
                raise
            raise _NoRoom(
                f"There is no room to write, here or in the temporary folder: {error.strerror}."
            ) from None


@click.group(cls=_LazyGroup)
@click.version_option(package_name="nomic-pickaxe")
def main() -> None:
    """Nomic and Andy's Dice for Microsoft Teams."""
