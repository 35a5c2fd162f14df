"""`pickaxe verify`: checks the rolls and cups of a JSON export, with no bot and no network."""

import json
from collections.abc import Iterator
from typing import Any, BinaryIO

import click
import msgspec

from bot.documents.files import text_of
from bot.documents.findings import Unreadable
from engine.dice.audit import ExportedGame, Findings, audit, late_salts
from engine.dice.export import PROOF_VERSION
from engine.dice.ledger import RECEIPT_LENGTH
from engine.export import FORMAT, TITLES
from engine.words import count

_SOURCES = {"room": "made in a rolz.org room", "scribe": "entered by the Scribe"}
_HOW_TO_EXPORT = "Get one from the record page, or with `pickaxe export --format json`."


@click.command("verify")
@click.argument("file", type=click.File("rb"))
@click.option(
    "--receipt",
    "receipts",
    multiple=True,
    metavar="RECEIPT",
    help=(
        "A receipt copied from a card, such as 12-3fa9c01b22, which vouches for that roll and all before it. "
        "Or the start of a cup's commitment, copied at the deal."
    ),
)
def command(file: BinaryIO, receipts: tuple[str, ...]) -> None:
    """Check every roll and shown cup of a JSON export (- reads standard input).

    Exits with 0 if all hold, and 1 if not.
    """
    games = _read(file)
    audits = {title: audit(game) for title, game in games.items()}
    sound = not any(findings.fault for findings in audits.values())
    bad_news_last = sorted(games, key=lambda title: bool(audits[title].fault))
    for title in bad_news_last:
        for line in _report(title, games[title], audits[title]):
            click.echo(_printable(line))
    held = {receipt for game in games.values() for receipt in _receipts(game)}
    for wanted in receipts:
        if wanted.strip().lower() not in held:
            sound = False
            click.echo(f"FAILED: no roll or cup in this file has the receipt {wanted}.")
    if not games:
        click.echo("This export holds no game, so there is nothing to check.")
    raise SystemExit(0 if sound else 1)


def _read(file: BinaryIO) -> dict[str, ExportedGame]:
    def unusable(why: str) -> click.ClickException:
        return click.ClickException(_printable(f"{getattr(file, 'name', 'The input')} {why}"))

    try:
        export = json.loads(text_of(file.read())[0], object_pairs_hook=_without_repeats)
    except (Unreadable, ValueError, RecursionError) as error:
        raise unusable(f"is not a JSON export ({error}). {_HOW_TO_EXPORT}") from None
    if not isinstance(export, dict) or "format" not in export or not export.keys() & TITLES:
        raise unusable(f"is JSON, but not a game's export. {_HOW_TO_EXPORT}")
    if export["format"] != FORMAT:
        raise unusable(f"has format {export['format']!r}. This version of pickaxe reads format {FORMAT}.")
    games = {}
    for kind, title in TITLES.items():
        if export.get(kind) is not None:
            try:
                games[title] = msgspec.convert(export[kind], ExportedGame, strict=False)
            except (msgspec.ValidationError, UnicodeError) as error:
                raise unusable(f"has a damaged {title} record: {error}.") from None
            if games[title].dice.version != PROOF_VERSION:
                raise unusable("has proofs of a kind that this version of pickaxe does not know.")
    return games


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """With a key given twice, a reader could see one value while the check passes the other."""
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise ValueError(f"the key {key!r} is given twice")
        fields[key] = value
    return fields


def _receipts(game: ExportedGame) -> Iterator[str]:
    """No seal covers the cups, so each commitment is a receipt of its own."""
    yield from (roll.receipt for roll in game.rolls)
    for played in game.rounds:
        yield from (commitment[:RECEIPT_LENGTH] for commitment in played.commitments.values())


def _report(title: str, game: ExportedGame, findings: Findings) -> Iterator[str]:
    if findings.fault:
        yield f"{title}: FAILED: {findings.fault}"
        return
    cups = f", and {count(findings.cups, 'shown cup')} as committed" if game.rounds else ""
    yield f"{title}: OK. {findings.proved:,} of {count(len(game.rolls), 'roll')} proved{cups}."
    for source, how in _SOURCES.items():
        if numbers := [str(roll.n) for roll in findings.outside if roll.source == source]:
            yield f"  Outside rolls, {how}, and so not proved: {', '.join(numbers)}."
    for n in findings.restarts:
        yield f"  A new chain began at roll {n}, as after a restored backup. The channel should say so too."
    for n in late_salts(game):
        yield f"  Warning: salt was added at roll {n}, after play began. It could be picked to suit."
    for anchor in game.dice.anchors:
        if anchor.chain == "play" and anchor.why != "spent":
            yield f"  Anchor to compare with the channel: {anchor.anchor}"
    if game.rolls:
        yield f"  Last receipt to compare with the channel: {game.rolls[-1].receipt}"


def _printable(line: str) -> str:
    """The file may come from anyone, so its text does not get to steer the terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in line)
