"""The values that the kernel plays by. A field of `Settings` says how one is read, and read aloud."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine.dice import Spec
from engine.dice.beacon import BEACON
from engine.nomic.mechanics import quantities
from engine.nomic.mechanics.document import Node
from engine.nomic.mechanics.limits import LARGEST_NUMBER
from engine.nomic.mechanics.quantities import Share
from engine.words import lasting

Value = TypeVar("Value")
_LONGEST_WAIT_FOR_A_RESULT = timedelta(days=30)
_ROLLED_POOL = "Every player rolls {} each turn for their number of votes"
_QUORUM = "A proposal fails unless {} of the players entitled to vote take part"


@dataclass(frozen=True, eq=False)
class Setting:
    reader: Callable[[Node], Any]
    usual: str  # its sentence, with {} for the value
    special: Mapping[Any, str] = field(default_factory=dict)  # sentences by value. None allows `none`
    reword: Callable[[Any], str] = lambda value: ""  # a sentence for values of another sort
    follows: tuple[int, int] | None = None  # it can follow a game counter, within this range (111)
    essential: str = ""  # what to call it, if no game can be played without it
    blocks: Callable[[Any], str] = lambda value: ""  # how a value would stop all rule changes (111)

    def read(self, node: Node) -> Any:
        return None if None in self.special and node.text().lower() == "none" else self.reader(node)

    def in_range(self, number: int) -> int:
        assert self.follows
        return max(self.follows[0], min(number, self.follows[1]))

    def in_words(self, value: object) -> str:
        sentence = self.special.get(value) or self.reword(value) or self.usual
        if isinstance(value, timedelta):
            value = lasting(value)
        return sentence.format(f"{value:,}" if isinstance(value, int) else value) + "."

    def following_in_words(self, counter: str) -> str:
        assert self.follows
        least, most = self.follows
        bounds = f"at least {least}" if most == LARGEST_NUMBER else f"from {least} to {most:,}"
        return f"{self.usual.format('N')}, where N is the game's “{counter}” at the time (but {bounds})."


_declared: list[Setting] = []  # in the order of the fields below


def _setting(default: Value, *parts: Any, **options: Any) -> Value:
    _declared.append(Setting(*parts, **options))
    return default


def _choice(essential: str = "", **sentences: str) -> str:
    """The first is the default."""
    default = next(iter(sentences))
    return _setting(default, lambda node: node.word(*sentences), "", sentences, essential=essential)


def _time(usual: str, unset: str, **options: Any) -> timedelta | None:
    return _setting(None, quantities.duration, usual, {None: unset}, **options)


def _flag(on: str, off: str) -> bool:
    return _setting(False, Node.flag, "", {True: on, False: off})


def _threshold_to(what: str) -> Share | None:
    unset = f"To {what}, the usual share of the vote is needed"
    return _setting(None, quantities.share, f"To {what}, {{}} of the vote must be in favour", {None: unset})


def _too_slow(least: timedelta | None) -> str:
    too_long = bool(least and least > _LONGEST_WAIT_FOR_A_RESULT)
    return f"holding every vote open for over {_LONGEST_WAIT_FOR_A_RESULT.days} days" * too_long


def _pool(node: Node) -> Spec | int:
    return quantities.dice(node) if "d" in node.text().lower() else node.number(0, 1_000)


def _room(node: Node) -> str:
    if node.text() != BEACON and not re.fullmatch(r"\w[\w -]{0,59}", node.text()):
        node.past_limit("a room's name is up to 60 letters, digits, spaces and dashes.")
    return node.text()


class Settings(Struct, frozen=True):
    """Each default is the fallback for when no rule speaks.

    An open vote stores these, so a new setting's default must be how games played without it.
    """

    turn_order: str = _choice(
        essential="the turn order",
        alphabetical="Turns go in alphabetical order",
        reverse_alphabetical="Turns go in reverse alphabetical order",
        joined="Turns go in the order in which the players joined",
    )
    turn_deadline: timedelta | None = _time("A turn must be finished within {}", "A turn has no deadline")
    turn_expiry: str = _choice(
        skip="A turn that runs out of time ends with no roll, and any open vote is closed",
        away="A turn that runs out of time ends with no roll, any open vote is closed, and its player is "
        "marked away",
        nothing="A turn that runs out of time carries on",
    )
    points_dice: Spec = _setting(
        Spec(1, 6), quantities.dice, "The points roll is {}", essential="the points roll"
    )

    threshold: Share = _setting(
        Share(1, 2, exceeded=True),
        quantities.share,
        "A change is adopted if {} of the vote is in favour",
        essential="the majority",
    )
    threshold_to_enact: Share | None = _threshold_to("enact or reinstate a rule")
    threshold_to_amend: Share | None = _threshold_to("amend a rule")
    threshold_to_repeal: Share | None = _threshold_to("repeal a rule")
    threshold_to_transmute: Share | None = _threshold_to("make a rule mutable or immutable")
    count_by: str = _choice(
        weight="A ballot counts for as many votes as the player puts into it",
        heads="Every ballot counts as one, however many votes the player has",
    )
    majority_of: str = _choice(
        cast="The share in favour is measured against the votes cast",
        entitled="The share in favour is measured against everyone entitled to vote, so abstaining or "
        "staying silent counts against",
    )
    abstentions: str = _choice(
        ignored="Abstaining counts as having voted, and is neither for nor against",
        against="Abstaining counts against the proposal",
        forbidden="Nobody can abstain",
    )
    quorum: Share | None = _setting(
        None,
        quantities.share_or_number,
        _QUORUM,
        {None: "A vote stands however few take part"},
        reword=lambda share: "" if share.whole else f"{_QUORUM}, or all of them if there are fewer",
    )

    win_points: int = _setting(
        100,
        lambda node: node.number(1),
        "The target score is {} points",
        {1: "The target score is 1 point"},
        follows=(1, LARGEST_NUMBER),
        essential="the target score",
    )
    win_when: str = _choice(
        at_least="A player wins by reaching or passing the target score",
        exact="A player wins only by landing exactly on the target score",
    )
    impossible_play_wins: bool = _flag(
        "If the Judge finds play impossible, the first player who cannot complete a turn wins",
        "Nobody wins by making play impossible",
    )
    score_floor: int | None = _setting(
        None, Node.number, "No score can go below {}", {None: "There is no limit to how low a score can go"}
    )
    rule_cap: int | None = _setting(
        None,
        lambda node: node.number(0, 10_000),
        "The number of mutable rules can be at most {}",
        {None: "There can be any number of mutable rules"},
        follows=(1, 10_000),
        blocks=lambda cap: "a cap of no rules" * (cap == 0),
    )

    vote_pool: Spec | int = _setting(
        1,
        _pool,
        "Every player gets {} votes each turn",
        {1: "Every player gets 1 vote each turn"},
        reword=lambda pool: _ROLLED_POOL * (type(pool) is Spec),
        follows=(1, 1_000),
        blocks=lambda pool: "giving nobody a vote" * ((pool if isinstance(pool, int) else pool.most) < 1),
    )
    carry_votes: bool = _flag(
        "Unspent votes are kept for later turns", "Unspent votes are lost when the turn ends"
    )
    buy_votes: int = _setting(
        0,
        lambda node: node.number(0, 1_000_000),
        "A player who is above zero can buy votes at a point each, up to {} a turn",
        {0: "Votes cannot be bought with points"},
        follows=(0, 1_000_000),
    )
    author_vote: str = _choice(
        own="The proposer votes like everyone else",
        yes="The proposer counts as a yes unless they vote otherwise, and the vote does not wait for them",
        none="The proposer does not vote",
    )
    ballot_changes: int = _setting(
        0,
        lambda node: node.number(0, 100),
        "A player can change their ballot up to {} times while the vote is open",
        {
            0: "A ballot is final once it is cast",
            1: "A player can change their ballot once while the vote is open",
        },
        follows=(0, 100),
    )
    secret_ballots: bool = _flag(
        "Ballots stay secret until the vote closes", "Ballots are public as soon as they are cast"
    )

    min_vote_time: timedelta | None = _time(
        "A vote stays open for at least {}", "A vote closes as soon as everyone has voted", blocks=_too_slow
    )
    close_when_agreed: bool = _flag(
        "A vote closes early if everyone has voted the same way",
        "A vote does not close early, even if everyone has voted the same way",
    )
    close_when_decided: bool = _flag(
        "A vote stops waiting for ballots once those still missing could not change its result",
        "A vote waits for ballots even when they could not change its result",
    )
    max_vote_time: timedelta | None = _time(
        "A vote closes after {} at the latest", "A vote waits for everyone, however long that takes"
    )
    vote_expiry: str = _choice(
        count="When a vote runs out of time, the ballots cast so far are counted",
        reject="When a vote runs out of time before everyone has voted, the proposal fails",
    )
    declaration: str = _choice(
        admin="An adopted change takes effect when the Admin declares it",
        automatic="An adopted change takes effect at once",
    )

    invitations: bool = _flag(
        "Before proposing, a player can call a vote to invite someone. It costs everyone a vote, and must be "
        "unanimous",
        "Nobody can be invited into the game",
    )
    judge: str = _choice(
        previous_player="The Judge is the player whose turn came before the current one",
        admin="The Admin is the Judge",
        scribe="The Scribe is the Judge",
    )
    dice_room: str | None = _setting(
        None,
        _room,
        "Dice are rolled in the rolz.org room “{}”",
        {
            None: "The bot rolls the dice, and every roll can be verified",
            BEACON: "Dice are drawn from the drand beacon, which nobody can foresee",
        },
    )


SETTINGS = dict(zip(Settings.__struct_fields__, _declared, strict=True))
ESSENTIAL = {name: setting.essential for name, setting in SETTINGS.items() if setting.essential}


def read_settings(written: Mapping[str, str], *, limited: bool = True) -> dict[str, Any]:
    nodes = Node("", {name: Node("", value, limited) for name, value in written.items()})
    return {name: SETTINGS[name].read(node) for name, node in nodes.entries(SETTINGS, "setting").items()}


def setting_in_words(name: str, value: object) -> str:
    return SETTINGS[name].in_words(value)


def blocks_adoption(settings: Mapping[str, Any]) -> str:
    """How these settings would stop every rule change (111), if they would."""
    for name, value in settings.items():
        if isinstance(value, Share) and not value.met(1, 1):
            return f"a {name} that even everyone cannot meet"
        if how := SETTINGS[name].blocks(value):
            return how
    return ""


def for_change(kind: str, settings: Settings, sources: dict[str, str]) -> tuple[Settings, dict[str, str]]:
    """The settings, and the rules behind them, with the threshold that this kind of change needs."""
    name = f"threshold_to_{'enact' if kind == 'reinstate' else kind}"
    if share := getattr(settings, name):
        return replace(settings, threshold=share), sources | {"threshold": sources.get(name, "")}
    return settings, sources
