"""Which proposal a command means when it names none, and what to ask when that is unclear."""

from engine.basics import Refused
from engine.nomic.interpreter.language import law_of
from engine.nomic.model import commands as c
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Proposal
from engine.nomic.replay.narration import title_of
from engine.words import clipped, listed

_SPELLINGS: dict[type[c.Command], str] = {
    c.OpenVote: "open vote {}",
    c.Edit: "edit {} TEXT",
    c.Withdraw: "withdraw {}",
    c.Declare: "declare {}",
    c.AddPart: "also {} repeal 215",
    c.DropPart: "drop part 2 of {}",
    c.CloseVote: "close vote {} WHY",
    c.VoidVote: "void vote {} WHY",
}


class Unclear(Refused):
    """A command names no proposal, and could mean several."""


def proposal_meant(game: Game, command: type[c.Command], possible: list[Proposal]) -> Proposal | None:
    """`possible` are those on which the command would be allowed."""
    if len(possible) > 1:
        how = f"Name it, like “{_naming(command, possible[0])}”, or use its thread."
        raise Unclear(f"That could mean {_titled(possible)}, so nothing was done. Which one? {how}")
    return possible[0] if possible else _likeliest(game)


def _likeliest(game: Game) -> Proposal | None:
    """The one whose refusal says most, where a command fits none."""
    undecided = game.undecided
    if len(undecided) == 1 and (game.phase == "proposing" or not game.has_turns or not undecided[0].motion):
        return undecided[0]
    if not law_of(game).settings.concurrent:
        return game.proposal()
    why = f"You cannot do that now to {_titled(undecided)}."
    raise Refused(f"{why} Name one to hear why, or say “status” for what you can do.")


def _titled(proposals: list[Proposal]) -> str:
    titles = [f"{each.id} ({_known_by(each)})" for each in proposals[:6]]
    return listed(titles + [f"one of {len(proposals) - 6} more"] * (len(proposals) > 6), "or")


def _known_by(proposal: Proposal) -> str:
    """Titles alone do not tell two new rules apart."""
    title, gist = clipped(title_of(proposal), 50), " ".join(clipped(proposal.change.text, 40).split())
    return f"{title}: {gist}" if gist and not proposal.is_election else title


def _naming(command: type[c.Command], proposal: Proposal) -> str:
    vote = "vote {} @Name" if proposal.is_election else "vote {} yes"
    return _SPELLINGS.get(command, vote).format(proposal.id)
