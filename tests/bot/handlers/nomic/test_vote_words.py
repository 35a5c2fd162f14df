import pytest

from bot.handlers.nomic.vote_words import ballot_in, looks_like_a_vote, takes_a_side


@pytest.mark.parametrize(
    ("text", "side", "votes"),
    [
        *[
            (text, "yes", None)
            for text in ("Yes 👍", "yes\u200b", "I vote yes", "👍🏽 Aye!", "Yes! ✔️", "ＹＥＳ")
        ],
        *[
            (text, "no", None)
            for text in ("I vote no.", "Vote: NO", "I’m voting nay", "no👎", "\ufeffn\u00ado")
        ],
        ("My vote is no 3", "no", 3),
        ("I abstain", "abstain", None),
    ],
)
def test_what_leaves_no_doubt_is_a_ballot(text, side, votes):
    ballot = ballot_in(text, "")
    assert (ballot.side, ballot.votes) == (side, votes)
    assert looks_like_a_vote(text)


@pytest.mark.parametrize(
    "text",
    [
        *("👍", "👎🏿", "+1", "–1", "Yep", "nope", "yeah!", "Yesss", "y", "yse", "yes?", "Yes, 3", "No 👍"),
        *(
            "yes 🙄",
            "yes please",
            "It's a no from me",
            "yes and no",
            "vote ni",
            "abstian",
            "yes^2",
            "**yes**",
        ),
        *("I vote yes, as hats are good", "No because it is unfair", "~~no~~ yes", "> Is it fair?\nyes"),
        *("@Pickaxe vote yes", "pickaxe no 3", "Pickaxe I vote no as it is unfair", "@ana yes", "yes lol"),
        *("I'll abstain", "I'm gonna vote no", "count me as a yes"),
    ],
)
def test_a_near_vote_is_no_ballot(text):
    assert (ballot_in(text, ""), looks_like_a_vote(text)) == (None, True)


@pytest.mark.parametrize(
    "text",
    [
        *("no way", "no way is that legal", "No idea", "yesterday", "Lunch?", "ok", "thanks", "3", "", "🎉"),
        *(
            "~~no~~",
            "> no",
            "> I vote no\nWhy?",
            "No, lunch is at noon",
            "when is the vote",
            "vote soon",
            "1-1",
        ),
    ],
)
def test_talk_is_neither(text):
    assert (ballot_in(text, ""), looks_like_a_vote(text)) == (None, False)


@pytest.mark.parametrize(
    "text",
    [
        *("Yes - great idea", "No, too dear", "No. It breaks 203", "no\nIt is unfair", "yes three", "Sure"),
        *("👍 love it", "I support this", "I’m for it", "absolutely not", "Fine, it's a no from me then"),
        *("Changing my vote to no", "On balance I think I will vote yes"),
    ],
)
def test_a_side_among_other_words_is_no_ballot(text):
    assert (ballot_in(text, ""), takes_a_side(text)) == (None, True)


@pytest.mark.parametrize(
    "text",
    ["no way", "No idea", "yesterday", "ok", "for now", "~~No, never~~", "> Yes, do\nWhy", "Can I vote no?"],
)
def test_talk_takes_no_side(text):
    assert not takes_a_side(text)
