"""How to play, the club's words, and the channel's tally."""

from collections.abc import Sequence

from cards.andys.menus import openers
from cards.andys.shared import unfolding
from cards.elements import Card, aside, buttons, card, heading, labelled, row, text, title
from engine.andys.views import Wins
from engine.words import count

_MOST_WINNERS = 25

_RULES = (
    "Everyone has a secret cup of five dice. In turn, bid on how many of one face the whole table holds. "
    "Raise with more dice, or as many of a higher face. Nothing is wild.",
    "Or call Andy on the last bid. Cups open from the caller leftwards until the result is certain. "
    "If the bid was good, the caller loses a die; if not, the bidder does. The last dog with dice wins.",
    "The weighted game settles a question. Each dog champions a sitch and starts with one die, plus one "
    "for each buyte, up to five. The winner's sitch is the answer.",
)

_WORDS = {
    "Dog, shoger": "a player.",
    "Andy": "the call that says “I don't believe that bid”.",
    "Meijerassed": "wrong about the bid, and a die poorer.",
    "Sitch": "the option that a dog champions, such as a place to eat.",
    "Buyte, nut": "a yes and a no to a sitch.",
    "Parameter": "a limit on sitches, in effect if most dogs agree.",
    "Septum": "with seven or more dogs, an extra die takes two buytes.",
    "Judgment": "the host's ruling on a dispute, or the others' if the host is involved.",
    "Recount": "counting a reveal again. If it agrees, the asker loses two dice for that round.",
}


def guide(commands: Sequence[tuple[str, str]], *, with_openers: bool) -> Card:
    typed = (labelled(f"{command}:", effect) for command, effect in commands)
    lead = aside("Every move is also a command. Mention me, then type it.")
    return card(
        title("🎲 How to play Andy's Dice"),
        [text(paragraph) for paragraph in _RULES],
        openers() if with_openers else None,
        heading("The club's words"),
        [labelled(f"{word}:", meaning) for word, meaning in _WORDS.items()],
        buttons(unfolding("Typed commands", lead, *typed)),
        summary="How to play Andy's Dice",
    )


def invitation(words: str) -> Card:
    return card(text(words), openers(), summary=words)


def tally_card(tally: Sequence[Wins]) -> Card:
    rest = len(tally) - _MOST_WINNERS
    return card(
        title("🏆 Andy's Dice wins"),
        [row(text(wins.person.name), text(count(wins.count, "win"))) for wins in tally[:_MOST_WINNERS]],
        aside(f"And {count(rest, 'other')}.") if rest > 0 else None,
        None if tally else text("Nobody has won a match here yet."),
        summary="Andy's Dice wins",
    )
