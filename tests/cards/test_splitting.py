from hypothesis import given
from hypothesis import strategies as st

from cards.splitting import split


@given(st.text("ab \n🎲", max_size=200), st.integers(1, 50))
def test_the_pieces_fit_and_spell_the_whole_text(words, longest):
    pieces = [*split(words, lambda piece: len(piece) <= longest)]
    assert "".join(pieces) == words
    assert max(map(len, pieces)) <= longest


def test_a_cut_falls_between_words():
    assert [*split("one two\nthree four five", lambda piece: len(piece) <= 15)] == [
        "one two\n",
        "three four five",
    ]
