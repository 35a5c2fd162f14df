"""`pickaxe verify`: checks a JSON export, with no bot and no network."""

import json
from collections.abc import Iterator
from typing import Any, BinaryIO

import click
import msgspec

from bot.documents.files import text_of
from bot.documents.findings import Unreadable
from engine.dice.audit import ExportedGame, Findings, audit, key_of, late_salts
from engine.dice.beacon import KEY
from engine.dice.export import PROOF_VERSION
from engine.dice.ledger import RECEIPT_LENGTH
from engine.export import FORMAT, TITLES
from engine.seal import SEAL_VERSION
from engine.verification.findings import Report
from engine.verification.game import check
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
        "A receipt copied from a card, which vouches for all before it: a seal's, such as "
        "m57-3fa9c01b22c4d5e6, or a roll's, such as 12-3fa9c01b22. "
        "Or the start of a cup's commitment, copied at the deal."
    ),
)
@click.option(
    "--beacon-test-key", default="", metavar="KEY", help="For tests: accept this stand-in's rounds."
)
def command(file: BinaryIO, receipts: tuple[str, ...], beacon_test_key: str) -> None:
    """Rebuild the games of a JSON export, and check all that it says (- reads standard input).

    Exits with 0 if all holds, and 1 if not.
    """
    written, games = _read(file)
    results = []
    for kind, game in games.items():
        findings = audit(game)
        fault = findings.fault or _foreign_key(game, beacon_test_key)
        results.append((kind, findings, Report(fault) if fault else check(kind, game, written[kind])))
    sound = not any(report.fault for _, _, report in results)
    for kind, findings, report in sorted(results, key=lambda result: bool(result[2].fault)):  # bad news last
        for line in _report(TITLES[kind], games[kind], findings, report):
            click.echo(_printable(line))
    held = {receipt for game in games.values() for receipt in _receipts(game)}
    for wanted in receipts:
        receipt = wanted.strip().lower().removeprefix("seal").removeprefix("receipt").strip()
        if receipt not in held:
            sound = False
            what = "move" if receipt.startswith("m") else "roll or cup"
            click.echo(_printable(f"FAILED: no {what} in this file has the receipt {wanted}."))
        elif sound:
            click.echo(f"The receipt {receipt} is in this file. It vouches for nothing that came after it.")
    if any(report.fault for _, _, report in results):
        click.echo(
            "Check the file as the bot wrote it: a program that respells times or text also changes it."
        )
    if not games:
        click.echo("This export holds no game, so there is nothing to check.")
    raise SystemExit(0 if sound else 1)


def _read(file: BinaryIO) -> tuple[dict[str, Any], dict[str, ExportedGame]]:
    def unusable(why: str) -> click.ClickException:
        return click.ClickException(_printable(f"{getattr(file, 'name', 'The input')} {why}"))

    try:
        export = json.loads(text_of(file.read())[0], object_pairs_hook=_without_repeats, parse_float=_number)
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
                game = games[kind] = msgspec.convert(export[kind], ExportedGame, strict=False)
            except (msgspec.ValidationError, UnicodeError) as error:
                raise unusable(f"has a damaged {title} record: {error}.") from None
            if game.dice.version != PROOF_VERSION or (game.seal and game.seal.version != SEAL_VERSION):
                raise unusable("has proofs of a kind that this version of pickaxe does not know.")
    return export, games


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """With a key given twice, a reader could see one value while the check passes the other."""
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise ValueError(f"the key {key!r} is given twice")
        fields[key] = value
    return fields


def _number(text: str) -> int | float:
    """Some programs save 5 as 5.0."""
    return int(float(text)) if float(text).is_integer() else float(text)


def _receipts(game: ExportedGame) -> Iterator[str]:
    yield from (move.reached.receipt for move in game.moves or ())
    yield from (roll.receipt for roll in game.rolls)
    for played in game.rounds:
        yield from (commitment[:RECEIPT_LENGTH] for commitment in played.commitments.values())


def _foreign_key(game: ExportedGame, test_key: str) -> str:
    for roll in game.rolls:
        if roll.round and key_of(roll) not in (KEY, test_key):
            return (
                f"roll {roll.n} is signed by a key that is NOT THE DRAND BEACON'S. Its owner could choose it."
            )
    return ""


def _report(title: str, game: ExportedGame, findings: Findings, report: Report) -> Iterator[str]:
    if report.fault:
        yield f"{title}: FAILED: {report.fault}"
        return
    cups = f", and {count(findings.cups, 'shown cup')} as committed" if game.rounds else ""
    yield f"{title}: OK. {findings.proved:,} of {count(len(game.rolls), 'roll')} proved{cups}."
    if not game.moves:
        yield "  WARNING: with no seal, the rest may have been changed. If the cards show one, export again."
    if any(roll.round and key_of(roll) != KEY for roll in game.rolls):
        yield "  WARNING: THIS GAME DID NOT USE THE DRAND BEACON'S KEY. A stand-in could choose its rolls."
    elif findings.from_beacon:
        yield f"  Signed by the drand beacon's pinned key: {count(findings.from_beacon, 'roll')}."
    if report.checked:
        yield f"  Checked: {', and '.join(report.checked)}."
    yield from (f"  Not checked: {each}." for each in report.unchecked)
    yield from (f"  Warning: {each}" for each in report.warnings)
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
    if game.moves:
        yield f"  The seal ends at {game.moves[-1].reached.receipt}."
        yield "  A file can be forged whole. To rule that out, give --receipt the seal on a recent card."


def _printable(line: str) -> str:
    """The file may come from anyone, so its text does not get to steer the terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in line)
