import pytest

from engine.words import plain, visible


@pytest.mark.parametrize("unseen", "\u200b\u200d\u200e\u202e\u2060\ufeff\u00ad\ufe0f\u3164\u2800\U000e0041")
def test_what_takes_up_no_room_is_not_visible(unseen):
    assert visible(f"{unseen}Zo{unseen}ë 🎲{unseen}") == "Zoë 🎲"


@pytest.mark.parametrize(
    ("typed", "read"),
    [(" Off. ", "off"), ("9\u202fAM—5\u00a0PM!", "9 am-5 pm"), ("＋５\u200b", "+5"), ("10²", "10²")],
)
def test_a_typed_value_is_made_plain(typed, read):
    assert plain(typed) == read
