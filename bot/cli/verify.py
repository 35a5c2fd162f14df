"""`pickaxe verify`: checks a JSON export, with no bot and no network."""

from collections.abc import Iterator
from functools import partial
from typing import Any, BinaryIO

import click
import msgspec

from bot.cli.long_json import Spool, read_json
from engine.dice.audit import ExportedGame, Findings, audit, key_of, late_salts
from engine.dice.beacon import KEY
from engine.dice.export import PROOF_VERSION, Roll
from engine.dice.ledger import RECEIPT_LENGTH
from engine.export import FORMAT, TITLES
from engine.paged import Paged, mapped
from engine.seal import SEAL_VERSION, SealedMove
from engine.verification.findings import Report
from engine.verification.game import check
from engine.words import count

_SOURCES = {"room": "made in a rolz.org room", "scribe": "entered by the Scribe"}
_LONG = ("log", "score_changes", "moves", "rolls", "proposals", "scores")  # of a game's keys
_TYPED: dict[str, Any] = {"rolls": Roll, "moves": SealedMove}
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
    spool = click.get_current_context().with_resource(Spool())
    written, games = _read(file, spool)
    results = []
    for kind, game in games.items():
        findings = audit(game)
        fault = findings.fault or _foreign_key(game, beacon_test_key)
        results.append((kind, findings, Report(fault) if fault else check(kind, game, written[kind], spool)))
    sound = not any(report.fault for _, _, report in results)
    for kind, findings, report in sorted(results, key=lambda result: bool(result[2].fault)):  # bad news last
        for line in _report(TITLES[kind], games[kind], findings, report):
            click.echo(_printable(line))
    held = {receipt for game in games.values() for receipt in _receipts(game)} if receipts else set()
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


def _read(file: BinaryIO, spool: Spool) -> tuple[dict[str, Any], dict[str, ExportedGame]]:
    def unusable(why: str) -> click.ClickException:
        return click.ClickException(_printable(f"{getattr(file, 'name', 'The input')} {why}"))

    try:
        export = read_json(file, _LONG, spool)
    except (ValueError, RecursionError) as error:
        raise unusable(f"is not a JSON export ({error}). {_HOW_TO_EXPORT}") from None
    if not isinstance(export, dict) or "format" not in export or not export.keys() & TITLES:
        raise unusable(f"is JSON, but not a game's export. {_HOW_TO_EXPORT}")
    if export["format"] != FORMAT:
        raise unusable(f"has format {export['format']!r}. This version of pickaxe reads format {FORMAT}.")
    games = {}
    for kind, title in TITLES.items():
        if export.get(kind) is not None:
            try:
                game = games[kind] = _typed(export[kind])
            except (msgspec.ValidationError, UnicodeError) as error:
                raise unusable(f"has a damaged {title} record: {error}.") from None
            if game.dice.version != PROOF_VERSION or (game.seal and game.seal.version != SEAL_VERSION):
                raise unusable("has proofs of a kind that this version of pickaxe does not know.")
    return export, games


def _typed(game: Any) -> ExportedGame:
    """Its long lists are gone through once now, for any damage, and are typed again as they are read."""
    if not isinstance(game, dict):
        return msgspec.convert(game, ExportedGame)
    long = {key: kind for key, kind in _TYPED.items() if isinstance(game.get(key), Paged)}
    typed = msgspec.convert(game | {key: [] for key in long}, ExportedGame, strict=False)
    for key, kind in long.items():
        convert = partial(msgspec.convert, type=kind, strict=False)
        for n, item in enumerate(game[key]):
            try:
                convert(item)
            except msgspec.ValidationError as error:
                what, _, where = str(error).partition(" - at `$")
                raise msgspec.ValidationError(f"{what} - at `$.{key}[{n}]{where or '`'}") from None
        typed = msgspec.structs.replace(typed, **{key: mapped(convert, game[key])})
    return typed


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
