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

_NAME = re.compile(r"(?<!\S)(?:(?:on|to) )?(?:proposal )?#?p-? ?([0-9]{1,9})[:,]?(?!\S)")

_STRUCK_OR_QUOTED = re.compile(r"~~.*?~~|^>.*", re.MULTILINE)
_A_SIDE = (
    r"(?:y+e+s+|y+e+a+h*|y[eu]p+|ya[hys]?|yse|y|aye+|n+o+|n+a+[yh]|nope|n|abs[a-z]{0,2}t[aie]+n[a-z]{0,4}"
    r"|agreed?|disagree|approved?|reject|opposed?|against|in favou?r|seconded)"
)
_PADDING = (
    r"(?:i|m|am|a|an|s|it|that|is|my|me|from|for|on|to|this|with|all|and|too|also|then|ok|okay|please|thanks"
    r"|of|course|hell|big|hard|definitely|absolutely|obviously|guess|say|vote[sd]?|voting|buy|[px]?[0-9]+"
    r"|ll|will|gonna|going|count|as|lol|pickaxe)"
)
_ONLY_A_SIDE = re.compile(rf"(?:{_PADDING} )*+{_A_SIDE} (?:(?:{_PADDING}|{_A_SIDE}) )*+")
_OPENS_AS_A_VOTE = re.compile(
    rf"(?:i (?:m |am |ll |will )?vot(?:e|ing)|vot(?:e|ing)|my vote(?: is)?) (?:{_A_SIDE} |(?:for|\w\w) $)"
    rf"|{_A_SIDE} (?:because|from me) "
)
_UNPICKED_MENTION = re.compile(r"\A@?pickaxe\b|(?<!\w)@\w+")  # typed out, so Teams sends it as text
_TAKES_A_SIDE = re.compile(
    r"\A(?:yes|yeah|y[eu]p|aye|nope|nay|agreed)\b|\Ano(?: ?[-,.!:;(]| but\b)"
    r"|\A(?:sure|lgtm|sounds good|for|pass|i['’]?m in|(?:absolutely|definitely)(?: not)?)\Z"
    r"|\Ai(?: am|['’]?m)? (?:support|agree|approve|oppose|for|against|in favou?r)\b"
    r"|\b(?:i|my)\b[^.]{0,30}\b(?:vot(?:e|ing)(?: is| to)? (?:yes|no|for|against)\b|abstain)"
    r"|\b(?:yes|no) from me\b"
)


def ballot_in(text: str, message_id: str) -> c.CastVote | None:
    """The ballot that this text is, if it is nothing else: “no 3” is one, and “no way” is talk."""
    if len(text) >= _LONGEST:
        return None
    words = plain(_ANY_SIGN.sub(" ", text))
    named = _NAME.findall(words)
    if len(named) > 1 or not (found := _BALLOT.fullmatch(" ".join(_NAME.sub(" ", words).split()))):
        return None
    side = _SIDES[found[1]]
    if any(sign not in _SIGNS[side] for sign in _ANY_SIGN.findall(text)):
        return None
    votes, buy = (int(number) if number else None for number in (found[2], found[3]))
    return c.CastVote(side, votes, buy, message_id, proposal=f"P{int(named[0])}" if named else "")


def looks_like_a_vote(text: str) -> bool:
    """Whether its sender may think that they have voted. Every ballot does, and so do “yep” and “+1”."""
    words = "".join(f"{word} " for word in re.findall(r"[^\W_]+", _own_words(text)))
    return bool(_ONLY_A_SIDE.fullmatch(words) or _OPENS_AS_A_VOTE.match(words))


def takes_a_side(text: str) -> bool:
    """Like “No, too dear”. In the vote's thread that may be meant as a vote, and anywhere else it is talk."""
    own = _own_words(text)
    return not own.endswith("?") and bool(_TAKES_A_SIDE.search(own))


def _own_words(text: str) -> str:
    """With “yes” for any sign of a side, and a comma for the end of a line."""
    lines = _STRUCK_OR_QUOTED.sub(" ", text[: 10 * _LONGEST]).strip().replace("\n", ", ")
    own = _UNPICKED_MENTION.sub(" ", plain(lines)[:_LONGEST])
    return re.sub(r"(?<![\w+-])[-+] ?1\b", " yes ", _ANY_SIGN.sub(" yes ", own)).strip()
