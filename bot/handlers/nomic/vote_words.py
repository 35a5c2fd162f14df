"""Tells a ballot from a near-vote, and both from talk (105). A ballot is final, so none is ever guessed."""

import re

from engine.nomic.model import commands as c
from engine.nomic.model.stored import Side
from engine.words import plain

_LONGEST = 200

_SIDES: dict[str, Side] = {
    "yes": "yes",
    "aye": "yes",
    "yea": "yes",
    "no": "no",
    "nay": "no",
    "abstain": "abstain",
}
_SIGNS = {"yes": "👍✅✔☑✓", "no": "👎❌✖❎✗", "abstain": ""}
_ANY_SIGN = re.compile(f"([{''.join(_SIGNS.values())}])[\U0001f3fb-\U0001f3ff]?")  # in any skin tone
_I_VOTE = r"(?:(?:i |i am |i['’]m )?vot(?:e|ing):?|my vote(?: is|:))"
_BALLOT = re.compile(
    rf"(?:{_I_VOTE} |i (?=abstain))?({'|'.join(_SIDES)})"
    r"(?: (-?[0-9]{1,18})(?: votes?)?)?(?: buy (-?[0-9]{1,18}))?"
)

_STRUCK_OR_QUOTED = re.compile(r"~~.*?~~|^>.*", re.MULTILINE)
_A_SIDE = (
    r"(?:y+e+s+|y+e+a+h*|y[eu]p+|ya[hys]?|yse|y|aye+|n+o+|n+a+[yh]|nope|n|abs[a-z]{0,2}t[aie]+n[a-z]{0,4}"
    r"|agreed?|disagree|approved?|reject|opposed?|against|in favou?r|seconded)"
)
_PADDING = (
    r"(?:i|m|am|a|an|s|it|that|is|my|me|from|for|on|to|this|with|all|and|too|also|then|ok|okay|please|thanks"
    r"|of|course|hell|big|hard|definitely|absolutely|obviously|guess|say|vote[sd]?|voting|buy|[px]?[0-9]+)"
)
_ONLY_A_SIDE = re.compile(rf"(?:{_PADDING} )*+{_A_SIDE} (?:(?:{_PADDING}|{_A_SIDE}) )*+")
_OPENS_AS_A_VOTE = re.compile(
    rf"(?:i (?:m |am |ll |will )?vot(?:e|ing)|vot(?:e|ing)|my vote(?: is)?) (?:{_A_SIDE} |(?:for|\w\w) $)"
    rf"|{_A_SIDE} (?:because|from me) "
)


def ballot_in(text: str, message_id: str) -> c.CastVote | None:
    """The ballot that this text is, if it is nothing else: “no 3” is one, and “no way” is talk."""
    if len(text) >= _LONGEST or not (found := _BALLOT.fullmatch(plain(_ANY_SIGN.sub(" ", text)))):
        return None
    side = _SIDES[found[1]]
    if any(sign not in _SIGNS[side] for sign in _ANY_SIGN.findall(text)):
        return None
    votes, buy = (int(number) if number else None for number in (found[2], found[3]))
    return c.CastVote(side, votes, buy, message_id)


def looks_like_a_vote(text: str) -> bool:
    """Whether its sender may think that they have voted. Every ballot does, and so do “yep” and “+1”."""
    own = plain(_STRUCK_OR_QUOTED.sub(" ", text[: 10 * _LONGEST]))[:_LONGEST]
    own = re.sub(r"(?<![\w+-])[-+] ?1\b", " yes ", _ANY_SIGN.sub(" yes ", own))
    words = "".join(f"{word} " for word in re.findall(r"[^\W_]+", own))
    return bool(_ONLY_A_SIDE.fullmatch(words) or _OPENS_AS_A_VOTE.match(words))
