import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from bot.documents.findings import Unreadable
from bot.documents.rosters.reader import read_roster

ROWS = [
    ["Name", "Points", "Status", "Farms", "Turn"],
    ["Ana Ruiz", 12, "active", 1, "no"],
    ["Zoë", -8, "Active", 0, "yes"],
    ["Scott Dendy", 41, "INACTIVE", 0, "no"],
]
PLAYERS = [
    ("Ana Ruiz", 12, "active", {"farms": 1}, False),
    ("Zoë", -8, "active", {"farms": 0}, True),
    ("Scott Dendy", 41, "inactive", {"farms": 0}, False),
]


def read(source, **options):
    return [
        (p.name, p.points, p.status, p.counters, p.has_turn) for p in read_roster(source, **options).players
    ]


def scores(source):
    return {name: points for name, points, *_ in read(source)}


def written(separator, line="{}\n"):
    return "".join(line.format(separator.join(map(str, row))) for row in ROWS)


def workbook(**sheets):
    book = Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "saved",
    [
        *(written(separator) for separator in (",", ";", "\t", "|", ", ", "    ")),
        written('","', '"{}"\r\n').encode("utf-8-sig"),
        written("\t").encode("utf-16"),
        written(";").encode("cp1252"),
        written(",", ",{},,\n,,,\n").replace("Name,Points", "PLAYER,score"),
        "sep=~\n" + written("~"),
        "Scores, week 3\nPlayers\n\n" + written(";") + "Total;45\n",
        written(" | ", "| {} |\n").replace("\n", "\n|---|--:|---|---|---|\n", 1),
        f"```csv\n{written(',')}```",
        f"<table>{written('</p></td><td><p>', '<tr><td><p>{}</p></td></tr>')}</table>",
        workbook(Notes=[["Bring cake"]], Scores=[["Our game"], [], *([None, *row] for row in ROWS)]),
    ],
    ids=range(16),
)
def test_the_way_it_was_saved_makes_no_difference(saved):
    assert read(saved) == PLAYERS


@pytest.mark.parametrize(
    "pasted",
    [
        "Ana Ruiz, 12\nBen, -8",
        "Ana Ruiz\t12\nBen\t-8",
        "Ana Ruiz: 12\nBen: -8",
        "Ana Ruiz 12\nBen -8",
        "Ana Ruiz - 12\nBen - -8",
        "Name Points\nAna Ruiz 12\nBen -8",
        "Scores\n1. Ana Ruiz (12 points)\n2. Ben (−8 points)",
        "First name,Last name,Total\nAna,Ruiz,12\nBen,,-8",
        "#,Player,Pts\n1,Ana Ruiz,12\n2,Ben,-8",
        ",Score\nAna Ruiz,12\nBen,-8",
    ],
)
def test_a_plain_list_of_scores_is_a_roster(pasted):
    assert scores(pasted) == {"Ana Ruiz": 12, "Ben": -8}


def test_names_alone_start_on_zero_and_say_so():
    assert scores("Ana\nBen Ode") == scores("Players\nAna\nBen Ode") == {"Ana": 0, "Ben Ode": 0}
    assert "everyone has 0" in str(read_roster("Ana\nBen").notes[0])


@pytest.mark.parametrize(
    ("cell", "points"),
    {
        "1,234": 1234,
        "1 234": 1234,
        "1.234,00": 1234,
        "12.0": 12,
        "(8)": -8,
        "8-": -8,
        "+5": 5,
        "1E+2": 100,
    }.items(),
)
def test_scores_are_read_as_spreadsheets_write_them(cell, points):
    assert scores(f"Name\tScore\nAna\t{cell}") == {"Ana": points}


def test_whatever_is_not_imported_is_named():
    roster = read_roster("Week 3\nName,Points,Email\nAna,,a@example.org\nBen,2,\nTotal,2\nUpdated: Friday")
    assert [str(row) for row in roster.left_out] == [
        "Line 1: “Week 3”",
        "Line 5: “Total, 2”",
        "Line 6: “Updated: Friday”",
    ]
    assert [str(note) for note in roster.notes] == [
        "Line 2: column “Email” was left out: it is not a counter of whole numbers.",
        "Line 3: Ana has no score, which was read as 0.",
    ]


def test_a_sheet_is_chosen_by_name_when_two_could_be_the_roster():
    file = workbook(May=ROWS[:2], June=ROWS)
    assert read(file, sheet="june") == PLAYERS
    with pytest.raises(Unreadable, match="Choose “May” or “June”"):
        read(file)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (" \n", "The roster is empty"),
        ("Name,Points", "Line 1: the roster has no players"),
        ("Name,Points\n\nAna,lots", "Line 3: the score “lots” is not a whole number"),
        ("Name,Points\nAna,1.5", "Line 2: the score “1.5” is not a whole number"),
        ("Name;Points\nAna;1.234", "Line 2: the score “1.234” could be thousands or a fraction"),
        ("Name,Points\nAna,1,234", "Line 2: “234” has no column title"),
        ("Name,Points\nAna,1\n,2", "Line 3: “2” has no name"),
        ("Name,Points\nAna,1\nANA,2", "Line 3: ANA is also on line 2"),
        ("Name,Points,Score\nAna,1,2", "Line 1: the columns “Points” and “Score” mean the same"),
        ("Name,Farms\nAna,1\nBen,two", "Line 3: the farms “two” is not a whole number"),
        ("Name,Status\nAna,asleep", "Line 2: the status “asleep” is not"),
        ("Name,Turn\nAna,x\nBen,x", "Line 3: the turn is marked for both Ana and Ben"),
        ('Name,Points\n"Ana,1\nBen,2', "Line 2: a quotation mark here is never closed"),
        ("Ana,1,2\nBen,3,4", "Line 1: I can't tell what these columns hold"),
        ("\n".join(f"P{number},1" for number in range(201)), "Line 201: a roster can have at most 200"),
        (workbook(Scores=[["Name", "Points"], ["Ana", "=1+1"]]), "Line 2: the score “=1.1” is a formula"),
        (workbook(Scores=ROWS)[:-40], "damaged"),
    ],
    ids=range(17),
)
def test_an_ambiguous_roster_gets_its_line_and_cause(source, said):
    with pytest.raises(Unreadable, match=said):
        read_roster(source)


@given(
    st.lists(st.sampled_from([*',;\t|:"\n\n -*(#', "Name", "Points", "Ana", "Ben", "7", "Turn"])).map("".join)
)
def test_any_paste_gives_named_players_or_a_message(pasted):
    try:
        assert all(player.name for player in read_roster(pasted).players)
    except Unreadable as error:
        assert str(error)


@pytest.mark.parametrize("row", ["Ben (current turn),4,Active", "Ben,4,Active (current turn)"])
def test_a_remark_beside_a_name_or_status_may_give_the_turn(row):
    ana, ben = read_roster(f"Name,Points,Status\nAna,3,Active (Judge)\n{row}").players
    assert (ana.status, ana.has_turn) == ("active", False)
    assert (ben.name, ben.status, ben.has_turn) == ("Ben", "active", True)


def test_a_column_of_yes_and_no_is_a_counter_of_one_and_zero():
    players = read_roster("Name,Points,Shamed?\nAna,3,No\nBen,4,TRUE\nCy,5,").players
    assert [player.counters for player in players] == [{"shamed": 0}, {"shamed": 1}, {"shamed": 0}]


@pytest.mark.parametrize("listing", ["- Ana: 12\n- Ben: 4", "1. Ana, 12\n2. Ben, 4"])
def test_a_bullet_or_a_rank_is_not_part_of_a_name(listing):
    assert [(player.name, player.points) for player in read_roster(listing).players] == [
        ("Ana", 12),
        ("Ben", 4),
    ]


def test_a_sheet_on_its_side_does_not_make_a_player_called_points():
    with pytest.raises(Unreadable, match="Line 2: the players seem to be in columns"):
        read_roster("Name,Ana,Ben\nPoints,3,4\nFarms,1,0")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("name", ["Zoë", "Müller", "O’Neil", "Søren", "ÉLODIE"])
def test_a_roster_too_short_to_show_its_language_keeps_its_accents(name, encoding):
    players = read_roster(f"{name};–169\nAna;-80\n".encode(encoding)).players
    assert [(player.name, player.points) for player in players] == [(name, -169), ("Ana", -80)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("name", ["Zoë", "Müller", "José", "Søren", "ÉLODIE"])
def test_utf_8_is_never_taken_for_another_encoding_that_it_could_be(name, encoding):
    roster = read_roster(f"{name};−169\nAna;-80\n".encode(encoding))
    assert [(player.name, player.points) for player in roster.players] == [(name, -169), ("Ana", -80)]
    assert not roster.notes
