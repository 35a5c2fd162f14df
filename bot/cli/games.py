from collections.abc import Iterable
from uuid import uuid4

import click

from bot.cli.storage import blocking, known_games, label, logs_of, store_option
from bot.runtime import Runner, utc_now
from bot.settings import GUID
from bot.store import keys, opened
from bot.store.copy_and_delete import delete_log
from bot.store.errors import Damaged
from bot.store.log import StoredLog
from engine.basics import Person
from engine.words import listed

_NOMIC_NOTES = ("import-draft", "record-posts")
_TEAM_NOTES = "heard"  # keyed by the Team's id, which is also its General channel's

channel_option = click.option(
    "--channel", metavar="ID", required=True, help="As `pickaxe games list` shows it."
)


@click.group("games")
def command() -> None:
    """List and delete stored games, or give one a new Admin."""


@command.command("list")
@store_option
@blocking
async def list_games(spec: str) -> None:
    """Show each channel's games."""
    async with opened(spec) as store:
        runner = Runner(store, known_games(), clock=utc_now, cached_games=1)
        rows = sorted([await _row(runner, log) for log in await store.logs()])
    if not rows:
        click.echo("There are no games.")
        return
    rows.insert(0, ("CHANNEL", "KIND", "MOVES", "LAST MOVE (UTC)", "NOTE"))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  ".join(map(str.ljust, row, widths)).rstrip())


@command.command("delete")
@store_option
@channel_option
@click.option("--kind", type=click.Choice(["nomic", "andys"]), help="Only this kind. Default: both.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@blocking
async def delete(spec: str, channel: str, kind: str | None, yes: bool) -> None:
    """Erase a channel's games, finished ones too.

    The messages that the bot has posted stay in Teams.
    """
    async with opened(spec) as store:
        try:
            here = await logs_of(store, channel)
        except click.ClickException:
            for each in ("nomic", "andys"):  # finishes a deletion that was cut short
                await store.log_of(each, channel).sweep()
            raise
        doomed = {log: await label(log) for log in here if kind in (None, keys.kind_of(log.name))}
        if not doomed:
            raise click.ClickException(f"There is no {kind} game in channel {channel}.")
        if not yes:
            click.confirm(f"Erase {' and '.join(doomed.values())} for good?", abort=True)
        for log, name in doomed.items():
            await delete_log(log)
            click.echo(f"Deleted {name}.")
        nomic_too = any(keys.kind_of(log.name) == "nomic" for log in doomed)
        for note in await store.all_notes():
            goes = len(doomed) == len(here) or (nomic_too and note.group in _NOMIC_NOTES)
            if goes and note.key == channel and note.group != _TEAM_NOTES:
                await store.drop_note(note.group, note.key)


@command.command("admin")
@store_option
@channel_option
@click.option(
    "--to", "who", metavar="WHO", required=True, help="A player's name, or anyone's Entra object id."
)
@click.option("--name", default="", help="What to call someone who is not in the game.")
@blocking
async def admin(spec: str, channel: str, who: str, name: str) -> None:
    """Give a Nomic whose Admin has left to someone else.

    The game's log records it, and a running bot shows it within seconds.
    """
    # Loading the rules takes a moment that the other subcommands need not wait for.
    from bot.handlers.nomic import NOMIC
    from engine.nomic.model.commands import Reclaim

    async with opened(spec) as store:
        runner = Runner(store, [NOMIC], clock=utc_now, patience=120)
        if not (place := await runner.place_of(NOMIC, channel)):
            raise click.ClickException(f"There is no Nomic in channel {channel}. Try `pickaxe games list`.")
        game = await runner.state(NOMIC, channel)
        players = (player.person for player in game.players.values() if player.bound)
        people = [*game.officers.values(), *players]
        person = _person(people, who.strip(), name.strip())
        outcome = await runner.run(NOMIC, place, f"reclaim {uuid4()}", Reclaim(by=person))
    if outcome.refusal:
        raise click.ClickException(str(outcome.refusal))
    click.echo(f"{person.name} is now the Admin, in place of {game.admin.name}.")


async def _row(runner: Runner, log: StoredLog) -> tuple[str, ...]:
    try:
        tip = await log.tip()
    except Damaged as error:
        return "?", keys.kind_of(log.name), "?", "?", str(error)
    if not tip:
        return "?", keys.kind_of(log.name), "0", "", "Just deleted."
    head = tip.head
    note = "On hold: the bot may not post here." if head.blocked else ""
    try:
        if runner.knows(log.name):
            await runner.replica(log.name).refresh()
    except Damaged as error:
        note = f"Stopped: {error}"
    last_move = f"{head.at:%Y-%m-%d %H:%M}" if head.at else ""
    return head.place.channel, head.kind, str(head.moves), last_move, note


def _person(people: Iterable[Person], who: str, name: str) -> Person:
    known = {person.id: person for person in people}.values()
    found = [person for person in known if who.casefold() in (person.id.casefold(), person.name.casefold())]
    if len(found) == 1:
        return found[0]
    if not found and GUID.fullmatch(who):
        if not 0 < len(name) <= 100:
            why = "That person is not in the game, so give --name, of up to 100 characters."
            raise click.ClickException(why)
        return Person(who.lower(), name)
    choices = listed((f"{person.name} ({person.id})" for person in found or known), "or")
    raise click.ClickException(f"“{who}” is not one person in this game. Give an Entra object id: {choices}.")
