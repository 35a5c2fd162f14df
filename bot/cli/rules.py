"""`pickaxe rules check`: shows how a ruleset file is read."""

import os
import sys
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from textwrap import indent
from typing import IO, TypeVar

import click
import msgspec

from bot.documents.files import MOST_BYTES
from bot.documents.findings import LeftOut, Note, Unnumbered, Unreadable
from bot.documents.rulesets.folder import is_document, read_folder
from bot.documents.rulesets.reader import Ruleset, read_ruleset

Read = TypeVar("Read")

MOST_FILES = 5_000
RULES_PATH = click.Path(exists=True, allow_dash=True)
in_order_option = click.option(
    "--number-in-order", "in_order", is_flag=True, help="Number the rules in order, if they have only names."
)

_TURNS_TEXT_ROUND = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


@click.group("rules")
def command() -> None:
    """Work with ruleset files."""


@command.command()
@click.argument("file", type=RULES_PATH)
@in_order_option
@click.option("--json", "as_json", is_flag=True, help="Print the rules as JSON.")
def check(file: str, in_order: bool, as_json: bool) -> None:
    """Read a ruleset (text, Markdown, HTML, .docx or a folder of rules) and show what was understood."""
    ruleset = read_rules(file, in_order)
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


def read_rules(path: str, in_order: bool) -> Ruleset:
    try:
        if path != "-" and Path(path).is_dir():
            return read_folder(_files_in(Path(path).resolve()), in_order)
        with click.open_file(path, "rb") as file:
            return read_file(file, partial(read_ruleset, in_order=in_order))
    except Unreadable as error:
        raise _stop(path, error) from error
    except OSError as error:
        raise click.FileError(error.filename or path, error.strerror) from error


def read_file(file: IO[bytes], reader: Callable[[bytes], Read]) -> Read:
    try:
        return reader(file.read(MOST_BYTES + 1))
    except Unreadable as error:
        raise _stop(getattr(file, "name", "input"), error) from error


def _stop(name: str, error: Unreadable) -> click.ClickException:
    offer = " To number the rules in order, add --number-in-order." * isinstance(error, Unnumbered)
    return click.ClickException(_printable(f"{name}: {error}{offer}"))


def _files_in(folder: Path) -> dict[str, bytes]:
    paths = list(islice(_visible(folder), MOST_FILES + 1))
    if len(paths) > MOST_FILES:
        raise Unreadable(f"a folder can have at most {MOST_FILES:,} files.")
    documents = {path for path in paths if is_document(PurePosixPath(path.name))}
    if sum(path.stat().st_size for path in documents) > MOST_BYTES:
        raise Unreadable(f"a folder's documents can be at most {MOST_BYTES // 10**6} MB in all.")
    names = {path: click.format_filename(path.relative_to(folder.parent).as_posix()) for path in paths}
    return {name: path.read_bytes() if path in documents else b"" for path, name in names.items()}


def _visible(folder: Path) -> Iterator[Path]:
    """Without what git, editors and Word keep beside the rules."""
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        paths = (Path(parent, name) for name in names if not name.startswith((".", "~$")))
        yield from (path for path in paths if path.is_file() and not path.name.endswith("~"))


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
    click.echo(_printable(text).encode(encoding, "replace").decode(encoding))


def _printable(text: str) -> str:
    """Joiners and the like stay, since emoji and some scripts are spelt with them."""
    controls = {letter for letter in {*text} - {*"\n\t"} if unicodedata.category(letter) in ("Cc", "Cs")}
    turning = {letter for letter in {*text} if unicodedata.bidirectional(letter) in _TURNS_TEXT_ROUND}
    return text.translate(dict.fromkeys(map(ord, controls | turning), "?"))
