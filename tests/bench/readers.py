"""How the import's readers slow with size: `python -m tests.bench.readers`. Even growth is a ratio of 4."""

import io
import time
from contextlib import suppress

import docx

from bot.documents.findings import Unreadable
from bot.documents.rosters.reader import read_roster
from bot.documents.rulesets.reader import read_ruleset
from bot.teams.markup import typed_text

SMALL = 250_000  # characters; four times this is the limit


def rules(size):
    return [f"{100 + number}. {'Players may trade. ' * 25}" for number in range(size // 500)]


def word(size):
    document, file = docx.Document(), io.BytesIO()
    for rule in rules(size):
        document.add_paragraph(rule)
    document.save(file)
    return file.getvalue()


CASES = {
    "Rules as text": (read_ruleset, lambda size: "\n\n".join(rules(size))),
    "Rules as HTML": (read_ruleset, lambda size: "".join(f"<p>{rule}</p>\n" for rule in rules(size))),
    "Rules as .docx": (read_ruleset, word),
    "One rule with a step on every line": (
        read_ruleset,
        lambda size: "101. Do:\n" + "1. This and that too\n" * (size // 22),
    ),
    "Named rules, numbered in order": (
        lambda source: read_ruleset(source, in_order=True),
        lambda size: f"## Trade\n\n{'Players may trade. ' * 26}\n\n" * (size // 510),
    ),
    "HTML tags that never close": (read_ruleset, lambda size: "<html>" + '<a b="' * (size // 7)),
    "HTML nested without end": (read_ruleset, lambda size: "<html>" + "<b></i>" * (size // 8)),
    "A post of tags that never close": (typed_text, lambda size: "<a " * (size // 3)),
    "A roster of empty cells": (
        read_roster,
        lambda size: "Name,Points\nAna,1\n" + f"{',' * 99}\n" * (size // 101),
    ),
}


def seconds(read, source):
    start = time.process_time()
    with suppress(Unreadable):
        read(source)
    return time.process_time() - start


if __name__ == "__main__":
    print("| Input | Near the limit | Against a quarter of the size |\n|---|---|---|")
    for name, (read, make) in CASES.items():
        small, large = (
            min(seconds(read, source) for _ in range(3)) for source in map(make, (SMALL, 4 * SMALL))
        )
        print(f"| {name} | {large:.2f} s | {large / small:.1f} times |")
