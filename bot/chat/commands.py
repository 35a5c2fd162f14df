"""How commands are declared: a line of help, and under it the typed forms and buttons that it stands for."""

from collections.abc import Awaitable, Callable
from typing import Generic, NamedTuple, TypeVar

from bot.chat.messages import Answer, Clicked, Said

T = TypeVar("T")  # what these handlers work with; `Router.add` hands it to each

Names = str | tuple[str, ...]  # in lower case and of up to three words; a tuple is a name and its aliases
TypedHandler = Callable[[T, Said, str], Awaitable[Answer]]  # gets the rest of the line, as typed
ClickHandler = Callable[[T, Clicked], Awaitable[Answer]]


class HelpLine(NamedTuple):
    usage: str
    does: str
    section: str
    place: int  # orders a section whose commands are in several files


class Commands(Generic[T]):
    def __init__(self, prefix: str) -> None:
        self._prefix = prefix  # of every verb
        self.lines: list[HelpLine] = []
        self.by_name: dict[str, TypedHandler[T]] = {}
        self.by_verb: dict[str, ClickHandler[T]] = {}
        self.reads: set[str] = set()  # the verbs that save nothing

    def help(self, usage: str, does: str, section: str = "", place: int = 0) -> None:
        self.lines.append(HelpLine(usage, does, section, place))

    def typed(self, names: Names, handler: TypedHandler[T]) -> None:
        self.by_name |= dict.fromkeys([names] if isinstance(names, str) else names, handler)

    def clicked(self, verb: str, handler: ClickHandler[T], *, reads: bool = False) -> None:
        """`reads` says that it saves nothing, so a failure leaves the player nothing to check."""
        self.by_verb[f"{self._prefix}.{verb}"] = handler
        if reads:
            self.reads.add(f"{self._prefix}.{verb}")


def help_lines(lines: list[HelpLine], section: str = "") -> list[tuple[str, str]]:
    in_order = sorted(lines, key=lambda line: line.place)
    return [(line.usage, line.does) for line in in_order if line.section == section]
