"""Rulesets in HTML and in Word's format."""

import io
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from bot.documents.findings import Unreadable
from bot.documents.rulesets.reader import read_ruleset

W = nsdecls("w")


def read(source):
    return [(rule.number, rule.mutable, rule.text) for rule in read_ruleset(source).rules]


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def numbered_document(pattern="%1."):
    """List 91 counts from 101 with lettered steps, 92 restarts it at 201, and 93 has bullets."""
    document = docx.Document()
    level = (
        '<w:lvl w:ilvl="{}"><w:start w:val="{}"/><w:numFmt w:val="{}"/><w:lvlText w:val="{}"/></w:lvl>'.format
    )
    for definition in (
        f'<w:abstractNum {W} w:abstractNumId="90">{level(0, 101, "decimal", pattern)}'
        f"{level(1, 1, 'lowerLetter', '(%2)')}</w:abstractNum>",
        f'<w:abstractNum {W} w:abstractNumId="91">{level(0, 1, "bullet", "o")}</w:abstractNum>',
        f'<w:num {W} w:numId="91"><w:abstractNumId w:val="90"/></w:num>',
        f'<w:num {W} w:numId="92"><w:abstractNumId w:val="90"/>'
        '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="201"/></w:lvlOverride></w:num>',
        f'<w:num {W} w:numId="93"><w:abstractNumId w:val="91"/></w:num>',
    ):
        document.part.numbering_part.element.append(parse_xml(definition))
    return document


def in_list(element, list_id, depth=0):
    numbering = f'<w:numPr {W}><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>'
    element._element.get_or_add_pPr().append(parse_xml(numbering))


def test_a_page_is_read_as_a_browser_shows_it():
    page = """<!DOCTYPE html><html><head><meta charset="iso-8859-1"><title>101. No</title>
    <style>p { color: red }</style><script>document.write("<p>102. No</p>")</script></head><body>
    <h2>Immutable Rules</h2><!-- <p>103. No</p> -->
    <ol start=101><li><p>Obey
      the <b>Judge</b> &amp; Zoë.</p><p>Always.</p>
    <li value="105">Steps:<ol type="a"><li>Propose<li>Vote</ol></li><li>1 < 2.</li></ol>
    <h2>Mutable Rules</h2>
    <p><a href="https://example.org/201">201.</a>&nbsp;Use
    <a href="https://example.org/r">the room</a>.<br>Roll.
    <table><tr><td><p>202a</p></td><td><p>Win.</p><p>Gloat.</p></td></tr></table>
    <dl><dt>203.<dd>Rest.</dl><p><s>204. Sing.</s></p>"""
    assert read(page.encode("cp1252")) == [
        ("101", False, "Obey the Judge & Zoë.\n\nAlways."),
        ("105", False, "Steps:\na. Propose\nb. Vote"),
        ("106", False, "1 < 2."),
        ("201", True, "Use the room (https://example.org/r).\nRoll."),
        ("202a", True, "Win.\nGloat."),
        ("203", True, "Rest."),
    ]


def test_a_fault_in_a_page_names_the_line_of_its_source():
    with pytest.raises(Unreadable, match="Line 5: rule 101 is also on line 2"):
        read("<html>\n<p>101. Obey\nnow.</p>\n<p\n>101. Again.</p>")


@pytest.mark.parametrize("opening", ["<!-- old", "<style>"])
def test_markup_that_would_hide_the_later_rules_is_refused(opening):
    with pytest.raises(Unreadable, match=r"Line 2: .* is never closed"):
        read(f"<html><p>101. Obey.</p>\n{opening}<p>102. Vote.</p>")


def test_a_page_saved_by_word_has_its_list_numbers_as_text():
    item = "<p><![if !supportLists]><span>{}.<span>&nbsp;&nbsp;\n</span></span><![endif]>{}<o:p></o:p>"
    page = f"<html><body>{item.format(101, 'Obey')}{item.format(105, 'Vote')}"
    assert read(page) == [("101", True, "Obey"), ("105", True, "Vote")]


@pytest.mark.parametrize("opening", ["<div>", "<b></i>", "<span><font>"])
def test_no_wording_is_lost_however_deeply_it_is_nested(opening):
    page = f"<html><p>101. Obey.</p><div>102. Say{f'{opening} no' * 5000}<p>103. Vote."
    assert [(number, text.split()) for number, _, text in read(page)] == [
        ("101", ["Obey."]),
        ("102", ["Say", *["no"] * 5000]),
        ("103", ["Vote."]),
    ]


@pytest.mark.parametrize("words", ["if a<b then", "ask <ana@example.org>", '<a href="x>this', "<!so", "</so"])
def test_what_is_not_a_whole_tag_is_wording(words):
    page = f'<html><p>101. Do {words} now.</p><p class="rule">102. Vote.</p>'
    assert read(page) == [("101", True, f"Do {words} now."), ("102", True, "Vote.")]


def test_the_end_of_a_paragraph_ends_a_line_though_nothing_began_it():
    assert read("<html>101. Obey.</p>102. Vote.") == [("101", True, "Obey."), ("102", True, "Vote.")]


@pytest.mark.parametrize("encoding", ["koi8-r", "windows-1251", "shift_jis", "utf-8"])
def test_a_page_is_read_in_the_encoding_that_it_declares(encoding):
    ruleset = read_ruleset(f'<html><meta charset="{encoding}"><p>101. (mutable) Играй.'.encode(encoding))
    assert ([rule.text for rule in ruleset.rules], ruleset.notes) == (["Играй."], ())


def test_markdown_with_a_few_tags_is_still_markdown():
    source = '<p align="center">Our game</p>\n\n## 101\nObey.<br/>\n\n## 102\nType <name>.'
    assert read(source) == [("101", True, "Obey.<br/>"), ("102", True, "Type <name>.")]


@pytest.mark.parametrize("pattern", ["%1.", "Rule %1", "%1)"])
def test_words_automatic_numbers_are_counted_as_word_counts_them(pattern):
    document = numbered_document(pattern)
    document.add_heading("Our game", 0)
    document.add_heading("Immutable Rules")
    for text, *place in [("Do:", 91), ("this", 91, 1), ("that", 91, 1), ("Then:", 91), ("more.", 91, 1)]:
        in_list(document.add_paragraph(text), *place)
    document.add_heading("Mutable Rules")
    for text, *place in [("Roll:", 92), ("high.", 93), ("Win.", 92)]:
        in_list(document.add_paragraph(text), *place)
    document.add_paragraph("Then gloat.")
    assert read(saved(document)) == [
        ("101", False, "Do:\n(a) this\n(b) that"),
        ("102", False, "Then:\n(a) more."),
        ("201", True, "Roll:\n- high."),
        ("202", True, "Win.\nThen gloat."),
    ]


def test_a_style_may_carry_the_numbering():
    document = numbered_document()
    parent = document.styles.add_style("Rule", 1)
    in_list(parent, 91)
    document.styles.add_style("Fancy rule", 1).base_style = parent
    document.add_paragraph("Obey.", "Rule")
    document.add_paragraph("Vote.", "Fancy rule")
    assert read(saved(document)) == [("101", True, "Obey."), ("102", True, "Vote.")]


def test_typed_numbers_split_runs_tables_and_tracked_changes_are_read():
    document = docx.Document()
    paragraph = document.add_paragraph("2")
    paragraph.add_run("01.\tWin at ").bold = True
    paragraph._element.append(parse_xml(f"<w:del {W}><w:r><w:delText>50</w:delText></w:r></w:del>"))
    paragraph._element.append(parse_xml(f"<w:ins {W}><w:r><w:t>100.</w:t></w:r></w:ins>"))
    paragraph.add_run("\nThen stop.")._element.append(parse_xml(f'<w:footnoteReference {W} w:id="2"/>'))
    document.add_paragraph().add_run("202. Sing.").font.strike = True
    cells = document.add_table(1, 2).rows[0].cells
    cells[0].text, cells[1].text = "203", "Rest."
    ruleset = read_ruleset(saved(document))
    assert read(saved(document)) == [("201", True, "Win at 100.\nThen stop."), ("203", True, "Rest.")]
    assert [(rule.number, rule.text) for rule in ruleset.retired] == [("202", "Sing.")]
    said = " ".join(map(str, ruleset.notes))
    assert "tracked changes" in said
    assert "Line 1: there is a footnote here" in said


@pytest.mark.parametrize(
    ("file", "said"),
    [
        (zipped({"word/document.xml": " " * 20_000_001}), "unpacks to more than 20 MB"),
        (zipped({f"{part}.png": "" for part in range(2001)}), "at most 2,000 parts"),
        (zipped({"word/document.xml": "<a/>"}, zipfile.ZIP_BZIP2), "damaged"),
        (zipped({"word/document.xml": "<a/>"})[:-30], "damaged"),
        (zipped({"word/document.xml": "<a>"}), "damaged, in word/document.xml"),
        (zipped({"word/document.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}), "damaged"),
        (zipped({"word/document.xml": "<a>" * 5000 + "</a>" * 5000}), "nested too deeply"),
        (zipped({"word/document.xml": f"<a><p><t>{'a' * 1_000_001}</t></p></a>"}), "1,000,000 characters"),
        (zipped({"word/document.xml": f"<a><p>{'<r/>' * 500_000}</p></a>"}), "at most 500,000 tags"),
        (zipped({"word/document.xml": f'<a xmlns="{"u" * 201}"><p/></a>'}), "at most 200 characters"),
        (zipped({"word/document.xml": f"<a\nxmlns:w = '{'u' * 201}'/>".encode("utf-16")}), "at most 200"),
        (zipped({"xl/workbook.xml": "<a/>"}), "not a Word document"),
    ],
    ids=range(12),
)
def test_a_damaged_or_oversized_document_is_refused(file, said):
    with pytest.raises(Unreadable, match=said):
        read_ruleset(file)
