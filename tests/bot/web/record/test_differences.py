from hypothesis import given
from hypothesis import strategies as st

from bot.web.record.differences import differences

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
