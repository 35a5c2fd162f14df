"""Rosters as other groups lay them out: each is read rightly, or stopped with its true cause."""

import pytest

from bot.documents.findings import Unreadable
from bot.documents.rosters.reader import read_roster

TABLE = "| Player | Points |\n|---|---|\n| {} |\n"


def read(source):
    return [(p.name, p.points, p.status, p.counters, p.has_turn) for p in read_roster(source).players]


def scores(source):
    return {name: points for name, points, *_ in read(source)}


@pytest.mark.parametrize(
    "source",
    [
        '<h2>Current players</h2><ol><li>Ana Ruiz<li><a href="https://example.org/b">Ben</a></ol>',
        "<h2>Pond Nomic</h2><ul><li>Ana Ruiz<li>Ben</ul>",
        "Player List\n-----------\n1. [Ana Ruiz](people/ana.md)\n2. [Ben](https://example.org/b)",
        "# Round 3\n\n## Players\n* **Ana Ruiz**\n* Ben\n\n## Notes\n* Bring cake",
        "# Players\n\nThese are the players.\n\n- Ana Ruiz\n- ~~Cy~~\n- `Ben`",
        "---\nlayout: page\ntitle: Players\n---\n\n- Ana Ruiz\n- Ben",
    ],
)
def test_headings_and_links_are_not_names(source):
    assert scores(source) == {"Ana Ruiz": 0, "Ben": 0}


@pytest.mark.parametrize("title", ["Active Players", "Discord name", "Angler"])
@pytest.mark.parametrize(
    "form", ["| {} | Coins | Nets |\n|---|---|---|\n| Ana | 75 | 2 |", "{},Coins,Nets\nAna,75,2"]
)
def test_the_column_of_names_may_have_any_title(title, form):
    assert read(form.format(title)) == [("Ana", 0, None, {"coins": 75, "nets": 2}, False)]


@pytest.mark.parametrize(
    "source",
    [
        f"### Playing\n\n{TABLE.format('Ana | 12')}\n### Inactive\n\n{TABLE.format('Ben | 3')}",
        "Name,Points\nAna,12\n\nInactive players\nBen,3",
        "Player,Points\nAna,12\n\nInactive Players,Score\nBen,3",
        "<table><tr><th>Name<th>Points<tr><td>Ana<td>12</table><h3>Idle</h3>"
        "<table><tr><th>Points<th>Name<tr><td>3<td>Ben</table>",
        "## Players\n- Ana: 12\n\n## Inactive\n- Ben: 3",
    ],
)
def test_a_second_table_is_read_with_the_status_that_its_heading_gives(source):
    assert read(source) == [("Ana", 12, None, {}, False), ("Ben", 3, "inactive", {}, False)]


@pytest.mark.parametrize("heading", ["", "## Proposals\n"])
def test_a_table_of_something_else_is_left_out(heading):
    roster = read_roster(f"{TABLE.format('Ana | 12')}\n{heading}| Title | Ayes |\n|---|---|\n| Hats | 3 |")
    assert [player.name for player in roster.players] == ["Ana"]
    assert roster.left_out[-1].text == "Hats, 3"


@pytest.mark.parametrize(
    "source",
    [
        "<table><tr><th>Player<th>Score<tr><td>Ana<td>12<tr><td>Ben Ode<td>7<tr><td>To move:<td>Ben</table>",
        "Name,Points\nAna,12\nBen Ode,7\nCurrent turn,Ben Ode",
        "Ana: 12\nBen Ode: 7\nTurn: ben",
    ],
)
def test_a_last_row_may_say_whose_turn_it_is(source):
    assert read(source) == [("Ana", 12, None, {}, False), ("Ben Ode", 7, None, {}, True)]


def test_a_labelled_row_that_names_no_player_is_left_out():
    roster = read_roster("Name,Points\nAna,12\nTo move:,Zed\nUpdated:,Friday")
    assert [(player.name, player.has_turn) for player in roster.players] == [("Ana", False)]
    assert [row.line for row in roster.left_out] == [3, 4]


@pytest.mark.parametrize(
    "source",
    [
        "Ana Ruiz: 42 points, 2 farms\nBen: -1,200 points, 1 farm, away",
        "Scores\n- Ana Ruiz - 42 pts and 2 farms\n- Ben - 1 farm; -1200 pts; away\nUpdated: 3 May",
        "1. Ana Ruiz (@ana, points: 42, farms: 2)\n2. Ben (points: -1200, farms: 1, on leave)",
        "Ana Ruiz, 42 points, 2 farms.\nBen, -1200, 1 farm (away)",
        "Ana Ruiz\t42 points\t2 farms\nBen\t-1200 points\t1 farm\taway",
        '"Ana Ruiz: 42 points"," 2 farms"\n"Ben: -1200 points"," 1 farm"," away"',
        "<ul><li>Ana Ruiz: 42 points, 2 farms<li>Ben: -1200 points, 1 farm, away</ul>",
    ],
)
def test_a_roster_may_be_in_phrases(source):
    assert read(source) == [
        ("Ana Ruiz", 42, None, {"farms": 2}, False),
        ("Ben", -1200, "away", {"farms": 1}, False),
    ]


def test_one_of_a_thing_is_counted_under_its_plural():
    assert read("Ana: 4 points, 1 farm, 1 gold\nBen: 3")[0][3] == {"farms": 1, "gold": 1}


def test_an_item_of_a_list_is_a_player_though_it_has_no_score():
    assert scores("1. Ana\n2. Ben (3 points)") == {"Ana": 0, "Ben": 3}


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (f"{TABLE.format('Ana | 1')}\n{TABLE.format('Ana | 2')}", "Line 5: a second table begins here"),
        ("## Ana\nPoints: 12\n\n## Ben\nPoints: 3", "Line 2: “Ana” seems to be a player with a section"),
        ("- name: Ana\n  points: 3", "Line 1: this is JSON or YAML"),
        ('[{"name": "Ana", "points": 3}]', "Line 1: this is JSON or YAML"),
        ("Angler,Coins,Mood\nAna,3,active", "Line 1: I can't tell what these columns hold"),
        ("Ana: 4.5 points, 2 farms", "Line 1: the score “4.5” is not a whole number"),
    ],
)
def test_a_layout_that_is_not_read_is_named(source, said):
    with pytest.raises(Unreadable, match=said):
        read_roster(source)


@pytest.mark.parametrize(
    "source",
    [
        "## Players\n* Ana (42 points)\n* Ben (30 points)",
        "Ana 42 points\nBen 30 points",
        "Scores as of 12 May 2020\n\nAna ........ 42\nBen ........ 30",
        "Ana: 42\nBen: 30\nLast updated: 2001",
    ],
)
def test_a_first_player_is_no_title_and_a_date_is_no_player(source):
    assert scores(source) == {"Ana": 42, "Ben": 30}


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("42 Ana\n30 Ben", "“42 Ana” seems to be a name and a score"),
        ("Ana 42, Ben 30, Cy 5", "“Ana 42” seems to be a name and a score"),
        (
            'Scores\n{| class="wikitable"\n! Player !! Points\n|-\n| Ana || 42\n|}',
            "Line 2: .* a wiki's table",
        ),
    ],
)
def test_scores_that_cannot_be_told_from_names_stop(source, said):
    with pytest.raises(Unreadable, match=said):
        read(source)


def test_names_may_differ_only_in_a_number():
    assert scores("Name,Points\nPlayer 1,\nPlayer 2,") == {"Player 1": 0, "Player 2": 0}
