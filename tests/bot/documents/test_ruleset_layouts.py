"""Rulesets as other groups lay them out: each is read rightly, or stopped with its true cause."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.documents.findings import Unnumbered, Unreadable
from bot.documents.rulesets.reader import read_ruleset

BOTH = [("101", False, "Obey."), ("102", False, "Vote."), ("201", True, "Roll."), ("202", True, "Win.")]
ESSAY = "This game is about changing the game, and people have written much about it. " * 6
THIN, THICK = "-" * 40, "=" * 40
NAMED = """# Pond Nomic

## Players

Whoever owns a net may play, and may stop at any time.

## Ties

A tie goes to:

1. The older net.
2. The wetter net.

## Winning (immutable)

Ten newts win the game for whoever caught them.
"""


def read(source, **options):
    return [(rule.number, rule.mutable, rule.text) for rule in read_ruleset(source, **options).rules]


def texts(source, **options):
    return {number: text for number, _, text in read(source, **options)}


def notes(source):
    return "\n".join(map(str, read_ruleset(source).notes))


def left_out(source):
    return "\n".join(passage.text for passage in read_ruleset(source).left_out)


@pytest.mark.parametrize(
    "source",
    [
        "<html>Immutable Rules<br>101. Obey.<br>102. Vote.<br>Mutable Rules\n201. Roll.<br>202. Win.",
        "<html><i>Immutable Rules</i>\n<b>101.</b> Obey.<p>102. Vote.\n"
        "<i>Mutable Rules</i><p>201. Roll.<p>202. Win.",
        "<html>I. Immutable Rules\n101. Obey.<br>102. Vote.<br>II. Mutable Rules\n201. Roll.<br>202. Win.",
        "Initial Set of Rules Immutable Rules 101. Obey.\n102. Vote. Mutable Rules 201. Roll.\n202. Win.",
        "**Immutable Rules** **101.** Obey.\n**102.** Vote.\nMUTABLE RULES: **201.** Roll.\n**202.** Win.",
    ],
)
def test_a_heading_that_runs_into_a_rule_is_still_a_heading(source):
    assert read(source) == BOTH
    assert not notes(source)


def test_a_sentence_may_end_with_the_words_of_a_heading():
    source = "Mutable Rules\n201. This yields to the Immutable Rules\n202. Win."
    assert read(source) == [("201", True, "This yields to the Immutable Rules"), ("202", True, "Win.")]


def test_a_rule_that_hides_in_another_and_a_game_with_no_mutable_rule_are_pointed_out():
    said = notes("Immutable Rules\n101. Obey.\nThe Other Kind 201. Roll.\n202. Win.")
    assert "rule 101 has “201” in its text" in said
    assert "No rule is mutable" in said


def test_an_old_web_page_is_read_without_its_essay_and_its_footer():
    page = f"""<html><h1>A game</h1>
    <ul><li><a href="#i">Immutable Rules</a><li><a href="#m">Mutable Rules</a></ul>
    <p>{ESSAY}<hr><center><i>Immutable Rules</i></center><p>101. Obey.<p>102. Vote.
    <center><i>Mutable Rules</i></center><p>201. Roll.<p>202. Win.
    <hr><p>Notes<p>1. See the book.<hr><address>Write to the author</address>"""
    assert read(page) == BOTH
    assert "most of the document was left out" in notes(page)
    assert all(words in left_out(page) for words in ("See the book", "Write to the author"))


@pytest.mark.parametrize("rules", ["1. Post.\n2. Vote.", "404. Not found."])
def test_a_reading_that_leaves_most_out_is_stopped(rules):
    with pytest.raises(Unreadable, match=r"Line 1: most of the document would be left out: 84 of 8\d words"):
        read(f"{ESSAY}\n\n{rules}")


def test_a_long_change_log_is_no_reason_to_stop():
    assert texts(f"201. Roll.\n\nChange Log\n\n{ESSAY}") == {"201": "Roll."}


@pytest.mark.parametrize(
    "numbers", [("2K1", "2K2"), ("2K1", "3K1"), ("1-1", "1-2"), ("1.1", "1.2"), ("i", "ii"), ("A1", "B1")]
)
@pytest.mark.parametrize("form", ["### Rule {}: {}", "Rule {}. {}", "**Rule {}:** {}"])
def test_numbers_that_a_game_cannot_use_are_named_and_can_be_replaced(numbers, form):
    steps = "Do:\n\n1. This.\n2. That."
    first, second = form.format(numbers[0], "Nets"), form.format(numbers[1], "Newts")
    source = f"# Pond\n\n{first}\n\n{steps}\n\n{second}\n\n{steps}"
    with pytest.raises(Unnumbered, match=f"Line 3: .* Numbers like “{numbers[0]}” are not taken"):
        read(source)
    assert texts(source, in_order=True) == {
        "201": f"{first.lstrip('# ')}\n\n{steps}",
        "202": f"{second.lstrip('# ')}\n\n{steps}",
    }


@pytest.mark.parametrize("mark", ["## ", ""])
def test_one_odd_number_among_good_ones_is_not_renumbered(mark):
    with pytest.raises(Unreadable, match=r"Line 5: .*“2K1” are not taken"):
        read(f"{mark}Rule 101\nObey.\n{mark}Rule 102\nVote.\n{mark}Rule 2K1\nRoll.", in_order=True)


def test_decimal_clauses_stay_in_their_rule():
    source = "1. Nets\n\n1.1 Own one.\n\n1.2 Mend it.\n\n2. Newts\n\n2.1 Catch ten."
    assert texts(source) == {"1": "Nets\n\n1.1 Own one.\n\n1.2 Mend it.", "2": "Newts\n\n2.1 Catch ten."}


def test_rules_with_only_names_are_numbered_once_that_is_agreed():
    with pytest.raises(Unnumbered, match="Line 3: the rules have no numbers: 3 have only a name"):
        read(NAMED)
    assert read(NAMED, in_order=True) == [
        ("201", True, "Players\n\nWhoever owns a net may play, and may stop at any time."),
        ("202", True, "Ties\n\nA tie goes to:\n\n1. The older net.\n2. The wetter net."),
        ("101", False, "Winning\n\nTen newts win the game for whoever caught them."),
    ]


@pytest.mark.parametrize(
    ("source", "first", "second"),
    [
        ("**Nets.** Own one.\n\n**Newts.** Catch ten.", "**Nets.** Own one.", "**Newts.** Catch ten."),
        ("Pond Nomic\n\nNets\nOwn one.\n\nNewts\nCatch ten.", "Nets\nOwn one.", "Newts\nCatch ten."),
        ("# Rules\n- Own a net.\n- Catch ten.", "Own a net.", "Catch ten."),
        ("## Nets\n1. Own one.\n## Newts\n1. Catch ten.", "Nets\n1. Own one.", "Newts\n1. Catch ten."),
        ("<h2>Nets</h2>Own one.<h2>Newts</h2><p>Catch ten.</p>", "Nets\n\nOwn one.", "Newts\n\nCatch ten."),
    ],
)
def test_names_come_in_several_forms(source, first, second):
    with pytest.raises(Unnumbered):
        read(source)
    assert texts(source, in_order=True) == {"201": first, "202": second}


def test_one_sections_list_is_not_the_ruleset_unless_its_heading_says_so():
    source = "## About\nA game.\n\n## {}\n1. Each player has one vote.\n2. A vote lasts two days."
    with pytest.raises(Unnumbered, match="unless you give those the heading “Rules”"):
        read(source.format("Voting"))
    assert [*texts(source.format("Rules"))] == [*texts(source.format("House laws"))] == ["1", "2"]


def test_sections_that_each_count_from_1_can_be_numbered_in_order():
    source = "[edit] Immutable Rules\n\n1. Obey.\n2. Vote.\n\n[edit] Mutable Rules\n\n1. Roll.\n2. Win."
    with pytest.raises(Unnumbered, match="Line 8: the numbers start again here"):
        read(source)
    assert read(source, in_order=True) == BOTH


def test_a_rule_in_a_markdown_comment_is_not_in_force():
    source = "# Pond\n\n<!--\n105. Sing.\n-->\n\n101. Obey."
    assert texts(source) == {"101": "Obey."}
    assert "“105. Sing.” is in a code block or comment" in notes(source)


def test_agreeing_to_number_changes_nothing_where_rules_have_numbers():
    assert texts("305. Roll.\n310. Win.", in_order=True) == {"305": "Roll.", "310": "Win."}


@pytest.mark.parametrize("mark", "-=~")
def test_an_underline_opens_no_footer(mark):
    titles = ["Rule 1: Nets", "Rule 2: Who wins?", "Rule 3: What becomes of the newts afterwards"]
    source = "\n".join(f"{title}\n{mark * len(title)}\n\nSo be it.\n" for title in titles)
    assert texts(source) == {title[5]: f"{title[8:]}\n\nSo be it." for title in titles}


@pytest.mark.parametrize("title", ["Table of Contents:", "Index of Rules", "In brief", ""])
@pytest.mark.parametrize("bullet", ["   * ", "      "])
def test_a_table_of_contents_changes_nothing(title, bullet):
    contents = f"{title}\n\n{bullet}Rule  101: Nets\n{bullet}Rule  240: Newts\n\n"
    rules = (
        f"{THICK}\nGear\n   What to bring.\n{THIN}\nRule 101/2\nNets\n\n   Own one.\n\n{THIN}\n"
        f"{THICK}\nPrey\n   What to catch.\n{THIN}\nRule 240/0\nNewts\n\n   Catch ten.\n\n{THIN}\n"
    )
    assert texts(contents + rules) == {"101": "Nets\n\n   Own one.", "240": "Newts\n\n   Catch ten."}
    assert "What to catch" in left_out(contents + rules)


def test_two_whole_rulesets_are_not_taken_for_contents_and_rules():
    with pytest.raises(Unreadable, match="Line 5: rule 101 is also on line 1"):
        read("## 101\nObey.\n## 102\nVote.\n" * 2)


def test_contents_that_list_only_topics_hide_no_rule():
    assert [*texts("Contents\n- Nets\n- Newts\n\n101. Obey.\n\n102. Vote.")] == ["101", "102"]


def test_a_list_that_says_1_throughout_is_numbered_as_markdown_shows_it():
    assert texts("1. Obey.\n1. Do:\n    1. this\n    1. that\n1. Win.") == {
        "1": "Obey.",
        "2": "Do:\n1. this\n1. that",
        "3": "Win.",
    }


@pytest.mark.parametrize("heading", ["Repealed and amended rules", "Old versions", "Amended/Repealed Rules"])
def test_old_versions_of_a_rule_are_left_out(heading):
    source = f"201. Win at 80.\n\n## {heading}\n\n201. Win at 60.\n\n202. Sing.\n\n202. Hum."
    assert texts(source) == {"201": "Win at 80."}
    assert [(rule.number, rule.text) for rule in read_ruleset(source).retired] == [("202", "Hum.")]
    assert "Line 5: this is an old version of rule 201" in notes(source)
    assert all(words in left_out(source) for words in ("Win at 60.", "Sing."))


def test_files_with_front_matter_may_be_joined():
    source = (
        "---\nnumber: 101\nmutability: immutable\nauthor: Ana\n---\n\nDo:\n\n1. This.\n\n"
        '---\nRULE: 201\ntitle: "Nets"\nmutable: true\n---\nOwn one.\n'
        "---\nnumber: 202\nstatus: repealed\n---\nSing."
    )
    assert read(source) == [("101", False, "Do:\n\n1. This."), ("201", True, "Nets\nOwn one.")]
    assert [rule.number for rule in read_ruleset(source).retired] == ["202"]
    assert left_out(source) == "author: Ana"


def test_a_web_sites_front_matter_is_not_a_rule():
    assert texts("---\nlayout: page\ntitle: Ours\n---\n\n101. Obey.") == {"101": "Obey."}


def test_the_note_on_mutability_names_both_headings_and_the_rule_with_the_ranges():
    said = notes("## 101\nWe begin with 101-102 (immutable) and 201-202 (mutable).\n## 201\nRoll.")
    assert "“Immutable Rules” and “Mutable Rules”, by the ranges that rule 101 gives" in said


def test_a_paragraph_inside_a_heading_is_the_heading():
    page = "<html><h2><p>101</p></h2><p>Obey.</p><h2><p>Topic</p></h2><p>Blurb.<h2><p>102</p></h2><p>Vote."
    assert texts(page) == {"101": "Obey.", "102": "Vote."}


@pytest.mark.parametrize(
    "struck", ["<s>{}</s>", "<strike>{}</strike>", '<div style="text-decoration: line-through">{}</div>']
)
def test_a_strike_reaches_the_paragraphs_inside_it(struck):
    gone = struck.format("<p>202. Sing.</p><p>Loudly.</p>")
    page = f"<html><p>201. Win at <s>10 </s>20.</p>{gone}<p>203. Hum."
    assert texts(page) == {"201": "Win at ~~10~~ 20.", "203": "Hum."}
    assert [(rule.number, rule.text) for rule in read_ruleset(page).retired] == [("202", "Sing.\n\nLoudly.")]


PIECES = [
    *("", "", "---", THICK, "```", "Mutable Rules", "Contents", "Old rules", "---\nnumber: 7\nby: @\n---"),
    *("101. @.", "102. @", "201. @. Mutable Rules", "Immutable Rules 103. @.", "1. @.", "## @", "# @", "- @"),
    *("Rule 2K1: @", "**@**", "@.", "@", "Rule 101: @"),
]


@given(st.lists(st.sampled_from(PIECES), max_size=14))
def test_every_word_is_in_one_rule_or_in_one_passage_that_was_left_out(pieces):
    source = "\n".join(piece.replace("@", f"Word{chr(97 + index)}x") for index, piece in enumerate(pieces))
    try:
        ruleset = read_ruleset(source, in_order=True)
    except Unreadable:
        return
    kept = " ".join(part.text for part in (*ruleset.rules, *ruleset.retired, *ruleset.left_out))
    assert sorted(re.findall(r"Word\wx", kept)) == re.findall(r"Word\wx", source)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("101. Obey. 102. Vote. 103. Roll.", "Line 1: .* 102 and 103 begin inside rule 101"),
        ("101. Obey.102. Vote.201. Roll.", "102 and 201 begin inside rule 101"),
        ("1. Obey. 2. Vote. 3. Roll.", "2 and 3 begin inside rule 1"),
        ("101. Obey.\nMutable Rules\nRule 201: Roll. Rule 203: Go. Rule 305: Win.", "Line 3: .* 203 and 305"),
    ],
)
def test_a_paste_without_its_line_breaks_stops(source, said):
    with pytest.raises(Unreadable, match=said):
        read(source)


@pytest.mark.parametrize(
    "wording", ["Do so. 1. Ask. 2. Vote.", "See 102. Then see 103. Stop.", "Made. 2019. Mended. 2020. Kept."]
)
def test_numbers_between_sentences_need_not_be_rules(wording):
    assert read(f"101. {wording}") == [("101", True, wording)]


@pytest.mark.parametrize(
    "source",
    [
        f"{ESSAY}\n\n201. Roll.\n202. Win.",
        f"# Pond\n\n201. Roll.\n202. Win.\n\n# Remarks\n\n{ESSAY}",
        f"# Pond\n\n## About\n\n{ESSAY}\n\n## The rules\n\n1. Roll.\n2. Win.\n\n## Joining\n\nAsk anyone.",
    ],
)
def test_a_few_plain_rules_in_a_long_page_are_read_with_a_note(source):
    assert [text for _, _, text in read(source)] == ["Roll.", "Win."]
    assert "most of the document was left out" in notes(source)


def test_a_list_under_how_to_play_is_the_ruleset():
    source = f"# Pond\n\n## How to play\n\n1. {ESSAY}\n2. Win.\n\n## Contact\n\nAsk anyone."
    assert [number for number, _, _ in read(source)] == ["1", "2"]


def test_a_list_of_prizes_in_a_long_page_is_not_the_ruleset():
    with pytest.raises(Unreadable, match="most of the document would be left out"):
        read(f"{ESSAY}\n\n100. A cake\n101. A bun")
