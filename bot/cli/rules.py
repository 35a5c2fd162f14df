"""`pickaxe rules check`: shows how a ruleset file is read."""

import sys
from collections.abc import Callable, Sequence
from textwrap import indent
from typing import BinaryIO, TypeVar

import click
import msgspec

from bot.documents.files import MOST_BYTES
from bot.documents.findings import LeftOut, Note, Unreadable
from bot.documents.rulesets.reader import Ruleset, read_ruleset

Read = TypeVar("Read")


@click.group("rules")
def command() -> None:
    """Work with ruleset files."""


@command.command()
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print the rules as JSON.")
def check(file: BinaryIO, as_json: bool) -> None:
    """Read a ruleset (text, Markdown, HTML or .docx) and show what was understood."""
    ruleset = read_file(file, read_ruleset)
    if as_json:
        rules = [
            {"number": rule.number, "mutable": rule.mutable, "text": rule.text} for rule in ruleset.rules
        ]
        report = {
            "rules": rules,
            "retired": ruleset.retired,
            "notes": ruleset.notes,
            "left_out": ruleset.left_out,
        }
        click.echo(msgspec.json.format(msgspec.json.encode(report)))
    else:
        show_ruleset(ruleset)


def read_file(file: BinaryIO, reader: Callable[[bytes], Read]) -> Read:
    try:
        return reader(file.read(MOST_BYTES + 1))
    except Unreadable as error:
        raise click.ClickException(f"{getattr(file, 'name', 'input')}: {error}") from error


def show_ruleset(ruleset: Ruleset) -> None:
    for rule in ruleset.rules:
        show(f"{rule.number} ({'mutable' if rule.mutable else 'immutable'})\n{indent(rule.text, '    ')}")
    show(f"\n{ruleset.summary}")
    show_findings(ruleset.notes, ruleset.left_out)


def show_findings(notes: Sequence[Note], left_out: Sequence[LeftOut]) -> None:
    for title, findings in (("Check", notes), ("Left out", left_out)):
        if findings:
            show("\n  ".join([f"{title}:", *map(str, findings)]))


def show(text: str) -> None:
    """Prints a file's words, without any that would command the terminal or that it cannot encode."""
    encoding = sys.stdout.encoding or "utf-8"
    safe = "".join(letter if letter.isprintable() or letter in "\n\t" else "?" for letter in text)
    click.echo(safe.encode(encoding, "replace").decode(encoding))
