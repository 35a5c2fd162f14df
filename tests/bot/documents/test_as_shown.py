"""What a page, a Word document or a workbook shows is what is read."""

import docx
import openpyxl
import pytest
from docx.enum.style import WD_STYLE_TYPE

from bot.documents.findings import Unreadable
from bot.documents.rosters.reader import read_roster
from bot.documents.rulesets.reader import read_ruleset
from bot.teams.markup import typed_text
from tests.bot.documents.test_documents import read, saved, zipped

CLASSES = "<style>.c1{color:red;vertical-align:super}.c2{text-decoration:line-through}</style>"


@pytest.mark.parametrize(
    ("html", "shown"),
    [
        ("10<sup>2</sup> points", "10^2 points"),
        ("2<sup>n + 1</sup> and x<sub>1</sub>", "2^(n + 1) and x_1"),
        ("the 1<sup>s</sup><sup>t</sup> vote<sup>[4]</sup>", "the 1st vote[4]"),
        ('10<span style="vertical-align: super">2</span>', "10^2"),
        ('10<span class="c0 c1">2</span>', "10^2"),
        ('<span class="c2">50</span> 60', "~~50~~ 60"),
        ("<strike>50</strike> 60", "~~50~~ 60"),
    ],
)
def test_a_page_and_a_post_keep_raised_and_struck_text_alike(html, shown):
    assert read(f"<html>{CLASSES}<p>201. Win {html}</p>") == [("201", True, f"Win {shown}")]
    assert typed_text(f"{CLASSES}<p>Win {html}</p>").text == f"Win {shown}"


def test_a_raised_number_can_begin_a_rule():
    assert read("<p><sup>201</sup> Roll.<p><sup>202</sup> Win.</p>")[1] == ("202", True, "Win.")


def test_a_rules_letter_may_be_raised():
    assert read("<p>201. Roll.<p>202<sup>a</sup>. Win.</p>")[1] == ("202a", True, "Win.")


def test_each_rule_may_have_a_footer():
    page = "<p>201. Roll.</p><footer>By Ana.</footer><p>202. Win.</p><footer>By Cy.</footer>"
    assert [text for _, _, text in read(page)] == ["Roll.\n\nBy Ana.", "Win.\n\nBy Cy."]


def test_a_footnote_mark_does_not_join_a_score():
    with pytest.raises(Unreadable, match=r"the score “42\^1”"):
        read_roster("<table><tr><td>Name<td>Points<tr><td>Ana<td>42<sup>1</sup></table>")


def test_word_keeps_raised_and_struck_runs_and_reports_hidden_ones():
    document = docx.Document()
    document.styles.add_style("Gone", WD_STYLE_TYPE.CHARACTER).font.strike = True
    rule = document.add_paragraph("201. Win at 10")
    rule.add_run("2").font.superscript = True
    rule.add_run(", not ")
    rule.add_run("50").font.double_strike = True
    rule.add_run(" or ")
    rule.add_run("60", "Gone")
    rule.add_run(" secretly").font.hidden = True
    rule.add_run(" points.", "Gone").font.strike = False
    ruleset = read_ruleset(saved(document))
    assert ruleset.rules[0].text == "Win at 10^2, not ~~50~~ or ~~60~~ points."
    assert "Line 1: there is hidden text here, which was not read." in map(str, ruleset.notes)


def test_a_struck_name_in_a_workbook_is_left_out():
    book = openpyxl.Workbook()
    for row in (["Rank", "Name", "Points"], [1, "Ana", 4], [2, "Cy", 3]):
        book.active.append(row)
    book.active["B3"].font = openpyxl.styles.Font(strike=True)
    roster = read_roster(saved(book))
    assert [player.name for player in roster.players] == ["Ana"]
    assert [passage.text for passage in roster.left_out] == ["2, ~~Cy~~, 3"]


@pytest.mark.parametrize(
    "footer",
    [
        "<footer><p>Made at home.</p></footer>",
        '<div class="printfooter">Made at home.</div><div id="footer">Privacy</div>',
        '<div><p><a href="#cmnt_ref1" id="cmnt1">[a]</a>Made at home.</p></div>',
    ],
)
def test_a_pages_footer_is_not_part_of_the_last_rule(footer):
    ruleset = read_ruleset(f"<p>201. Roll.</p><p>202. Win.</p>{footer}")
    assert [rule.text for rule in ruleset.rules] == ["Roll.", "Win."]
    assert "Made at home" in ruleset.left_out[0].text


def test_a_quotations_footer_stays_in_its_rule():
    page = "<p>201. Say:</p><blockquote>Hello.<footer>A cat</footer></blockquote>"
    assert read(page) == [("201", True, "Say:\n\nHello.\n\nA cat")]


@pytest.mark.parametrize(
    "source",
    [
        "<html><table><td>Home<td><h2>Immutable Rules</h2><p>101. Obey.<h2>Mutable Rules</h2><p>201. Win.",
        '<h2>Immutable Rules</h2><h3>Rule 101<span class="mw-editsection">[edit]</span></h3><p>Obey.</p>'
        "<h2>Mutable Rules</h2><h3>Rule 201</h3><p>Win.</p>",
        '## Immutable Rules\n\n101. Obey.\n\n<a name="m"></a>\n## Mutable Rules\n\n<a id="w"></a>201. Win.',
        "I. Immutable Rules.\n\n101. Obey.\n\nII. Mutable Rules.\n\n201. Win.",
    ],
)
def test_menus_anchors_and_full_stops_hide_no_heading(source):
    assert read(source) == [("101", False, "Obey."), ("201", True, "Win.")]


def test_formatting_does_not_use_up_a_documents_tags():
    run = "<r><rPr><rFonts a='' b='' c='' d='' e='' f='' g='' h='' i='' j=''/></rPr><t>a</t></r>"
    file = zipped({"word/document.xml": f"<a><p><t>101. A</t>{run * 32_000}</p></a>"})
    assert read(file) == [("101", True, "A" + "a" * 32_000)]


@pytest.mark.parametrize(
    ("xml", "said"),
    [("<c/>" * 1_500_001, "1,500,000 tags"), ("=" * 2_000_001, "2,000,000 attr")],
    ids=range(2),
)
def test_a_workbook_has_limits_too(xml, said):
    with pytest.raises(Unreadable, match=said):
        read_roster(zipped({"xl/workbook.xml": xml}))
