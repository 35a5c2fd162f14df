import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.basics import Refused
from engine.dice.notation import Spec, parse_casual, parse_spec, room_line


@pytest.mark.parametrize(
    ("line", "dice", "comment"),
    [
        ("#2d6 #for luck", Spec(2, 6), "for luck"),
        ("2d6+1 #comment", Spec(2, 6, 1), "comment"),
        ("# 3D10 - 2#tight", Spec(3, 10, -2), "tight"),
        ("#1d6\u00a0−\u00a01", Spec(1, 6, -1), ""),
        ("d20", Spec(1, 20), ""),
        ("#1d6 #", Spec(1, 6), ""),
        ("#1d6 #100d100 +5 #again", Spec(1, 6), "100d100 +5 #again"),
        ("#1d6 #+5", Spec(1, 6), "+5"),
        ("#2d6 for luck #1", Spec(2, 6), "for luck #1"),
        ("#2d6.", Spec(2, 6), ""),
        ("#2d6\u200b (for 3 points)", Spec(2, 6), "(for 3 points)"),
        ("#2d6 damage", Spec(2, 6), "damage"),
        ("#100d10000+10000", Spec(100, 10_000, 10_000), ""),
    ],
)
def test_a_casual_roll_is_dice_and_then_only_text(line, dice, comment):
    assert parse_casual(line) == (dice, comment)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("#101d6", "from 1 to 100 dice"),
        ("#0d6", "from 1 to 100 dice"),
        (f"#{'9' * 5000}d6", "from 1 to 100 dice"),
        ("#1d0", "from 1 to 10,000 sides"),
        ("#1d10001", "from 1 to 10,000 sides"),
        ("#1d6-10001", "at most 10,000"),
        (f"#1d6 #{'x' * 201}", "at most 200 characters"),
        ("#", "dice are missing"),
        ("##2d6", "dice are missing"),
        *[(f"#{text}", "is not dice") for text in ("six", "-1d6", "1.5d6", "2d6+", "2d6kh1", "２d６")],
        *[(f"#2d6{more}", "is not dice") for more in ("+1d4", " + 1d4", " 1d4", " * 2", " d4", " 5")],
        *[(f"#4d6 {more}", "is not dice") for more in ("kh3", "x2", "—2", "× 2", "(+2)", "!", "r<2", "KH")],
        *[(f"#4d6 {more}", "is not dice") for more in ("drop lowest", "plus two", "with advantage", "＋２")],
    ],
    ids=lambda value: value[:20],
)
def test_absurd_or_half_understood_dice_are_refused_with_the_reason(line, message):
    with pytest.raises(Refused, match=message):
        parse_casual(line)


@given(st.builds(Spec, st.integers(1, 100), st.integers(1, 10_000), st.integers(-10_000, 10_000)))
def test_dice_read_back_as_they_are_written(dice):
    assert parse_spec(str(dice)) == dice
    assert parse_casual(room_line(dice, "CODE")) == (dice, "CODE")


def test_dice_know_their_range():
    assert (Spec(2, 6, -1).least, Spec(2, 6, -1).most) == (1, 11)


def test_keep_and_drop_are_a_comment_unless_they_speak_of_the_dice():
    for comment in ("keep watch", "drop kick", "keeping score"):
        assert parse_casual(f"#1d20 {comment}")[1] == comment
    for more in ("keep", "keep 3", "drop the lowest", "keep best three", "dropping smallest", "keep higher"):
        with pytest.raises(Refused, match="is not dice"):
            parse_casual(f"#4d6 {more}")
