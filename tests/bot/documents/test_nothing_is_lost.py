"""A ruleset's every line is kept, pointed out or refused."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.documents.findings import Unreadable
from bot.documents.rulesets import rulebook_markdown
from bot.documents.rulesets.reader import read_ruleset
from bot.documents.rulesets.rulebook_markdown import Written
from tests.support.running_game import RULES


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("101. Obey.", "Nothing says which rules are immutable"),
        ("101. Obey.\nMutable Rules\n201. Roll.", "Line 1: nothing says if rule 101 is immutable"),
        ("Mutable Rules\n201. (immutable) Roll.", "Line 2: rule 201 is marked immutable among the mutable"),
        ("**101** A.\n\n**102** B.\n\n103. Cake.", "Line 5: “103. Cake.” is numbered unlike the other rules"),
        ("101. Start with\n301. Go on.\n102. Vote.", "Line 2: “301. Go on.” starts like a rule"),
        ("101. Obey. 102. Vote.", "Line 1: rule 101 has “102” in its text"),
        ("101. Obey.\n🔒 102. Vote.", "Line 1: rule 101 has “102” in its text"),
        ("101. Obey.\n\n\nVoting\n\n102. Vote.", "ends with “Voting”, which may be a heading"),
        ("101. A:\n```\n102. B.\n```", "Line 3: “102. B.” is in a code block"),
        (b"101. Ob\xe9y.", "Line 1: this is not UTF-8"),
    ],
)
def test_a_doubtful_reading_is_pointed_out(source, said):
    assert said in "\n".join(map(str, read_ruleset(source).notes))


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("", "The ruleset is empty"),
        ("\nBe kind.", "Line 2: no rule begins here or below"),
        ("101. Obey.\n102. Vote.\n101. Roll.", "Line 3: rule 101 is also on line 1"),
        ("101. Obey.\n\n102.\n\n103. Roll.", "Line 3: rule 102 has no text"),
        ("301. Be kind\n205. Roll.", "Line 2: “205. Roll.” could begin a rule or go on from the line above"),
        ("# Nomic\n### Rule iv.\nObey.", "Line 2: “### Rule iv.” needs a whole number"),
        ("Mutable Rules\n### Rule i.\nDo:\n\n1. This.\n\n2. That.", "Line 2: “### Rule i.” needs a whole"),
        ("101. Obey.\n102. V\x00te.", r"Line 2: there is a control character \(U\+0000\)"),
        (b"%PDF-1.7", "This is a PDF"),
        (b"101. Obey.\n102. \x81\xff", "Line 2: this is neither UTF-8 nor Windows-1252"),
        ("101. " + "a" * 1_000_000, "at most 1,000,000 characters"),
        ("101. A." + "\n" * 50_001, "at most 50,000 lines"),
        (b" " * 10_000_001, "at most 10 MB"),
        (
            "\n".join(f"{number}. A." for number in range(100, 2101)),
            "Line 2001: a ruleset can have at most 2,000",
        ),
        (
            f"{rulebook_markdown.OPENING}\n### Rule 1\n> A",
            "Line 1: the exported rulebook that starts here is cut",
        ),
        (
            rulebook_markdown.write([Written("1", True, "A")]).replace("> A", "A"),
            "Line 7: “A” is in an exported rulebook",
        ),
    ],
    ids=range(16),
)
def test_a_file_that_cannot_be_read_gets_its_line_and_cause(source, said):
    with pytest.raises(Unreadable, match=said):
        read_ruleset(source)


PIECES = [
    *RULES.split("\n"),
    "- 1) Propose something.",
    "Rule 223b is long gone.",
    "",
    "",
    "```",
    "-" * 60,
    "## 205",
    "Rule 7",
    "**301**",
    "1. one",
    "# Topic",
    "Players",
]
TRICKY = st.lists(
    st.sampled_from([*PIECES, "\n", " ", "\\", "&#10;", ">", rulebook_markdown.CLOSING, "### Rule 9"])
    | st.text(),
    min_size=1,
).map("".join)


@given(st.lists(st.tuples(st.booleans(), TRICKY.filter(bool)), min_size=1, max_size=4))
def test_an_exported_rulebook_reads_back_whatever_its_rules_say(written):
    rules = [Written(f"{index - 1}b", mutable, text) for index, (mutable, text) in enumerate(written)]
    document = f"# A game\n\n{rulebook_markdown.write(rules)}\n## Log\n\n217. Rejected.\n"
    for saved in (document.encode(), document.replace("\n", "\r\n")):
        assert [Written(rule.number, rule.mutable, rule.text) for rule in read_ruleset(saved).rules] == rules


@given(st.lists(st.sampled_from(PIECES), max_size=25))
def test_no_line_is_ever_lost(lines):
    marked = [
        f"{line} word{index}x." if len(line) > 16 and line.strip("-") else line
        for index, line in enumerate(lines)
    ]
    try:
        ruleset = read_ruleset("\n".join(marked))
    except Unreadable:
        return
    kept = " ".join(part.text for part in (*ruleset.rules, *ruleset.retired, *ruleset.left_out))
    assert all(kept.count(line.split()[-1]) == 1 for line in marked if line.endswith("x."))
