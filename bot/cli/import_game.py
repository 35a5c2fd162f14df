"""`pickaxe import`: brings a game in from files."""

from collections.abc import Callable
from functools import partial
from textwrap import indent
from typing import Any
from uuid import uuid4

import click
from msgspec.structs import replace

from bot.cli.rules import (
    RULES_PATH,
    in_order_option,
    read_file,
    read_rules,
    show,
    show_findings,
    show_ruleset,
)
from bot.cli.storage import blocking, store_option
from bot.documents.rosters.reader import read_roster
from bot.handlers.importing import choices
from bot.handlers.importing import draft as drafts
from bot.handlers.importing.draft import Draft
from bot.handlers.importing.offers import offers
from bot.handlers.importing.plan import Rehearsal, check_open, rehearse
from bot.handlers.importing.preview import preview, recognition
from bot.handlers.importing.screens import standing
from bot.handlers.importing.visit import people_in
from bot.handlers.nomic import NOMIC
from bot.runtime import Runner, utc_now
from bot.settings import GUID
from bot.store import opened
from engine.basics import Person, Refused
from engine.nomic.model.state import Game

_CHOICES: dict[str, Callable[[Draft, str], Draft]] = {
    "ruleset": choices.choose_ruleset,
    "reading": choices.choose_reading,
    "mechanics": choices.choose_mechanics,
    "turn": choices.choose_turn,
    "turn_number": choices.choose_turn_number,
    "order": choices.choose_order,
    "burnt": choices.choose_burnt,
    "amended": choices.choose_amended,
}


@click.command("import")
@click.option("--rules", type=RULES_PATH, help="Text, Markdown, HTML, .docx, or a folder with a file a rule.")
@in_order_option
@click.option("--roster", type=click.File("rb"), help="CSV, TSV or .xlsx.")
@click.option("--sheet", default="", metavar="NAME", help="The workbook's sheet that holds the roster.")
@store_option
@click.option(
    "--channel", metavar="ID", help="Where “new game” was said. Without it, the files are only shown."
)
@click.option("--match", "matches", multiple=True, metavar="NAME=ID", help="A player's Entra object id.")
@click.option(
    "--ruleset", metavar="NAME", help="The ruleset that the game began from, if it is not recognised."
)
@click.option(
    "--reading", metavar="NAME=OPTION", help="A point that the rules leave open, like scoring=post."
)
@click.option(
    "--mechanics", metavar="NUMBERS", help="Rules that take the mechanics offered, or “all” that fit."
)
@click.option("--turn", metavar="NAME", help="Whose turn is next.")
@click.option("--turn-number", metavar="N", help="That turn's number.")
@click.option("--order", metavar="listed|rules", help="Turns follow the roster, or the rules (the default).")
@click.option("--burnt", metavar="NUMBERS", help="Numbers that were used up, like 217-219.")
@click.option("--amended", metavar="NUMBERS", help="Recent amendments, oldest first.")
@click.option(
    "--set", "settings", multiple=True, metavar="NAME=VALUE", help="A fallback, like win_points=200."
)
@click.option(
    "--draft", "leave", is_flag=True, help="Leave it for the Scribe to finish in Teams with “import”."
)
@click.option("--yes", is_flag=True, help="Do not ask first.")
def command(spec: str, channel: str | None, leave: bool, yes: bool, **given: Any) -> None:
    """Bring a running game into a channel's lobby, after a preview."""
    if not (given["rules"] or given["roster"]):
        raise click.UsageError("Give --rules, --roster or both.")
    if not channel and (leave or yes):
        raise click.UsageError("Give --channel too. `pickaxe games list` shows the channels.")
    try:
        draft = _read(given)
        if channel:
            _import(spec, channel, draft, given, leave, yes)
        else:
            _show_files(_answered(draft, given))
            show("\nNothing was imported. Add --channel to go on.")
    except Refused as error:
        raise click.ClickException(str(error.refusal)) from None


def _read(given: dict[str, Any]) -> Draft:
    draft = Draft("", paste=uuid4().hex[:12])
    if given["rules"]:
        draft = draft.with_ruleset(read_rules(given["rules"], given["in_order"]))
    if given["roster"]:
        draft = draft.with_roster(read_file(given["roster"], partial(read_roster, sheet=given["sheet"])))
    return draft


def _answered(draft: Draft, given: dict[str, Any]) -> Draft:
    for name, choose in _CHOICES.items():
        if given[name] is not None:
            draft = choose(draft, given[name])
    for setting in given["settings"]:
        draft = choices.choose_setting(draft, setting)
    ids = {row: player.id for row, player in enumerate(draft.players) if GUID.fullmatch(player.id)}
    for match in given["matches"]:
        name, _, key = match.rpartition("=")
        if not (name and key.strip()):
            raise click.UsageError("Write --match as NAME=ID.")
        ids[choices.row_of(draft, name)] = key.strip().lower()
    return replace(draft, people={row: Person(key, draft.players[row].name) for row, key in ids.items()})


def _show_files(draft: Draft) -> None:
    if draft.ruleset:
        show_ruleset(draft.ruleset)
        show(f"Began from: {recognition(draft)}")
    for offer in offers(draft):
        state = "Attached" if offer.number in draft.mechanics else "On offer"
        starting = [offer.verdict, f"Starting rule: {offer.starting.text}"] if offer.starting else []
        heading = f"{state}:" if offer.starting else f"{state}, as exported:"
        lines = [
            f"\nYour {offer.rule.number}: {offer.rule.text}",
            *starting,
            heading,
            indent(offer.mechanics, "    "),
        ]
        show("\n".join(lines))
    if draft.roster:
        show("\n  ".join(["\nRoster:", *(f"{player.name}: {standing(player)}" for player in draft.players)]))
        show_findings(draft.roster.notes, draft.roster.left_out)


@blocking
async def _import(
    spec: str, channel: str, draft: Draft, given: dict[str, Any], leave: bool, yes: bool
) -> None:
    async with opened(spec) as store:
        runner = Runner(store, [NOMIC], clock=utc_now, patience=60)
        game, place = await runner.state(NOMIC, channel), await runner.place_of(NOMIC, channel)
        if not place:
            raise Refused("That channel has no Nomic. Say “new game” there, then see `pickaxe games list`.")
        check_open(game, game.admin.id)
        draft = _answered(draft.in_lobby(game).following(game).keeping_mechanics(game), given)
        _show_files(draft)
        known = {person.id: person for person in people_in(game)}
        people = {row: person and known.get(person.id, person) for row, person in draft.people.items()}
        draft = replace(draft, game=game.id, people=people)
        if leave:
            await drafts.save(store, channel, draft)
            show("\nSaved as a draft. The Admin or Scribe finishes it by saying “import” in the channel.")
            return
        rehearsal = _rehearsed(draft.matched([*known.values()]), game)
        if not yes:
            click.confirm("Import this?", abort=True)
        outcome = await runner.run(NOMIC, place, f"import {draft.paste}", rehearsal.command)
        if outcome.refusal:
            raise Refused(outcome.refusal.reason, outcome.refusal.rule)
        await drafts.discard(store, channel)
        show(f"Imported. Play goes on when {game.admin.name} says “start”.")


def _rehearsed(draft: Draft, game: Game) -> Rehearsal:
    # It is done with the Admin's authority, but the log must not say that they did it.
    rehearsal = rehearse(draft, game, Person(game.admin.id, "The server's operator"))
    result = preview(draft, game, rehearsal)
    advice = "Only people in the lobby are known here: use --match, or --draft to match names in Teams."
    unmatched = [advice] * (None in draft.people.values())
    if result.problem:
        raise Refused(" ".join([result.problem, *unmatched]))
    show("\n".join(["", *(f"{label}: {words}" for label, words in result.facts), "Order of play:"]))
    show("\n".join([*(f"  {name}: {words}" for name, words in result.players), *result.cautions, *unmatched]))
    return rehearsal
