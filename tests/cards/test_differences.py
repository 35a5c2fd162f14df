from hypothesis import given
from hypothesis import strategies as st

from cards.differences import differences, edits

wordings = st.text("ab .\né", max_size=40)


@given(wordings, wordings)
def test_differences_spell_both_wordings(old, new):
    pieces = differences(old, new)
    assert "".join(words for kind, words in pieces if kind != "ins") == old
    assert "".join(words for kind, words in pieces if kind != "del") == new


def test_a_changed_phrase_is_one_change_of_whole_words():
    assert differences("Win at 100 points, alone.", "Win at 150 gold coins, alone.") == (
        ("same", "Win at "),
        ("del", "100 points"),
        ("ins", "150 gold coins"),
        ("same", ", alone."),
    )


def test_edits_ignore_spacing_and_keep_punctuation_with_its_word():
    assert edits("Win  at 100 points,\nalone and fast", "Now Win at 150 coins, alone and") == [
        ("", "Now"),
        ("100 points,", "150 coins,"),
        ("fast", ""),
    ]
