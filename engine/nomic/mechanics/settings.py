"""The values that the kernel plays by. A field of `Settings` says how one is read, and read aloud."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, TypeVar

from msgspec import Struct

from engine.dice import Spec
from engine.dice.beacon import BEACON
from engine.nomic.mechanics import limits, quantities
from engine.nomic.mechanics.document import Node
from engine.nomic.mechanics.limits import LARGEST_NUMBER, OPEN_PROPOSALS
from engine.nomic.mechanics.quantities import MAJORITY, Order, Quota, Share
from engine.words import lasting

Value = TypeVar("Value")
_LONGEST_WAIT_FOR_A_RESULT = timedelta(days=30)
_ONE_AT_A_TIME = (Quota(1), Quota(1, each=True))
_OF_A_TURN = ("turn_order", "points_dice")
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
    settled_by: int = 0  # the starting rule whose words fix its default, for as long as that is immutable

    def read(self, node: Node) -> Any:
        return None if None in self.special and node.text().lower() == "none" else self.reader(node)

    def spelt(self, stored: str) -> Any:
        return self.read(Node("", stored, limited=False))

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


def _choice(essential: str = "", settled_by: int = 0, **sentences: str) -> str:
    """The first is the default."""
    default, options = next(iter(sentences)), {"essential": essential, "settled_by": settled_by}
    return _setting(default, lambda node: node.word(*sentences), "", sentences, **options)


def _time(usual: str, unset: str, **options: Any) -> timedelta | None:
    return _setting(None, quantities.duration, usual, {None: unset}, **options)


def _flag(on: str, off: str, *, default: bool = False, **options: Any) -> bool:
    return _setting(default, Node.flag, "", {True: on, False: off}, **options)


def _threshold_to(what: str) -> Share | None:
    unset = f"To {what}, the usual share of the vote is needed"
    return _setting(None, quantities.share, f"To {what}, {{}} of the vote must be in favour", {None: unset})


def _too_slow(least: timedelta | None) -> str:
    too_long = bool(least and least > _LONGEST_WAIT_FOR_A_RESULT)
    return f"holding every vote open for over {_LONGEST_WAIT_FOR_A_RESULT.days} days" * too_long


def _too_long_a_debate(least: timedelta | None) -> str:
    return _too_slow(least).replace("vote open", "vote back")


def _quota_in_words(quota: Quota) -> str:
    return "Each player can have {}" if quota.each else "The players between them can have {}"


def _order_in_words(order: Order) -> str:
    whose = f"the one whose proposer has the most {order.counter.replace('_', ' ')}"
    return f"Of the open votes, only {whose} can close (the oldest, among equals)" * bool(order.counter)


def _newcomers(node: Node) -> Share | str:
    return "anyone" if node.text().lower() == "anyone" else quantities.share(node)


_JUDGES = {
    "previous_player": "The Judge is the player whose turn came before the current one",
    "admin": "The Admin is the Judge",
    "scribe": "The Scribe is the Judge",
    "elected": "The Judge is whoever last won an election for Judge, and until then the Admin",
}


def _judge(node: Node) -> str:
    return node.text() if re.fullmatch(r"game\.[a-z][a-z0-9_]*", node.text()) else node.word(*_JUDGES)


def _office_judges(link: str) -> str:
    return (
        f"The Judge is the {link.removeprefix('game.').replace('_', ' ')}, or the Admin while there is none"
    )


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
    points_dice: Spec | None = _setting(
        Spec(1, 6),
        quantities.dice,
        "The points roll is {}",
        {None: "There is no points roll, so a turn ends once its proposal is settled"},
        essential="the points roll",
    )

    threshold: Share = _setting(
        MAJORITY,
        quantities.share,
        "A change is adopted if {} of the vote is in favour",
        essential="the majority",
    )
    threshold_to_enact: Share | None = _threshold_to("enact or reinstate a rule")
    threshold_to_amend: Share | None = _threshold_to("amend a rule")
    threshold_to_repeal: Share | None = _threshold_to("repeal a rule")
    threshold_to_transmute: Share | None = _threshold_to("make a rule mutable or immutable")
    threshold_to_make_mutable: Share | None = _setting(
        None,
        quantities.share,
        "To make an immutable rule mutable, {} of those entitled to vote must be in favour",
        {None: "Making a rule mutable needs the same share as making one immutable"},
    )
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

    win_points: int | None = _setting(
        100,
        lambda node: node.number(1),
        "The target score is {} points",
        {1: "The target score is 1 point", None: "No score wins the game"},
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
    rule_floor: int = _setting(
        0,
        lambda node: node.number(0, 10_000),
        "No change can leave fewer than {} mutable rules",
        {
            0: "Every mutable rule can be done away with",
            1: "No change can leave the game with no mutable rule",
        },
    )
    enact_immutable: bool = _flag(
        "A new rule can be mutable or immutable", "A new rule is always mutable", default=True
    )
    numbering: str = _choice(
        settled_by=106,
        letters="A new rule takes the next number of its range, and an amendment adds a letter",
        proposals="Proposals are numbered from 301 as their votes open, and a rule that is enacted, amended, "
        "reinstated or transmuted takes its proposal's number",
    )
    precedence: str = _choice(
        settled_by=112,
        newest="Of two conflicting rules of one kind, the one modified last prevails",
        lowest_number="Of two conflicting rules of one kind, the one with the lower number prevails",
        highest_number="Of two conflicting rules of one kind, the one with the higher number prevails",
    )

    turns: bool = _flag(
        "Players take turns",
        "There are no turns and no points rolls, and anyone can propose",
        default=True,
        settled_by=105,
    )
    round_time: timedelta = _setting(
        timedelta(days=1), quantities.duration, "While there are no turns, a round lasts {}"
    )
    proposers: str = _choice(
        settled_by=105,
        current="Only the player who has the turn can propose",
        anyone="Any active player can propose, at any time",
    )
    open_proposals: Quota | None = _setting(
        Quota(1),
        quantities.quota,
        "",
        {None: f"Any number of proposals can be open at once, up to the bot's limit of {OPEN_PROPOSALS}"},
        reword=_quota_in_words,
    )
    resolve_order: Order = _setting(
        Order(),
        quantities.order,
        "",
        {
            Order(): "A vote closes when it is ready, whatever else is open",
            Order("oldest_first"): "A vote waits to close until every older proposal's vote is settled",
            Order("own_turn"): "While there are turns, a vote closes only on its proposer's turn, one a turn",
        },
        reword=_order_in_words,
    )
    debate_time: timedelta | None = _time(
        "A proposal is debated for at least {} before its vote opens",
        "A vote can open as soon as its proposal is drafted",
        blocks=_too_long_a_debate,
    )
    proposal_parts: int = _setting(
        1,
        lambda node: node.number(1, limits.PARTS_OF_A_PROPOSAL),
        "A proposal can hold up to {} changes, which take effect in order, all or none",
        {1: "A proposal holds one change"},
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
    newcomers: Share | str | None = _setting(
        None,
        _newcomers,
        "Any player can move to invite someone, and {} of the players who take a side must agree",
        {None: "No motion can let a newcomer in", "anyone": "Anyone in the Team can join, at any time"},
    )
    threshold_for_motions: Share = _setting(
        MAJORITY, quantities.share, "A motion carries if {} of the players who take a side are in favour"
    )
    judge: str = _setting("previous_player", _judge, "", _JUDGES, reword=_office_judges)
    overrule: Share | None = _setting(
        None,
        quantities.share,
        "A ruling is overruled if {} of the other players agree, and the player before that Judge judges",
        {None: "The Judge's ruling is final"},
    )
    overrule_time: timedelta | None = _time(
        "A vote to overrule the Judge can be called for {} after the ruling",
        "A vote to overrule the Judge can be called until the next turn begins, or with no turns for a round",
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

    @property
    def concurrent(self) -> bool:
        """Whether proposals are free of the turn, each with a thread and pools of its own."""
        return not self.turns or self.proposers != "current" or self.open_proposals not in _ONE_AT_A_TIME


SETTINGS = dict(zip(Settings.__struct_fields__, _declared, strict=True))
ESSENTIAL = {name: setting.essential for name, setting in SETTINGS.items() if setting.essential}


def essential(settings: Settings) -> dict[str, str]:
    """Those that this game cannot be played without."""
    return {name: what for name, what in ESSENTIAL.items() if settings.turns or name not in _OF_A_TURN}


def read_settings(written: Mapping[str, str], *, limited: bool = True) -> dict[str, Any]:
    nodes = Node("", {name: Node("", value, limited) for name, value in written.items()})
    return {name: SETTINGS[name].read(node) for name, node in nodes.entries(SETTINGS, "setting").items()}


def setting_in_words(name: str, value: object) -> str:
    return SETTINGS[name].in_words(value)


def blocks_adoption(settings: Iterable[tuple[str, Any]]) -> str:
    """How these settings would stop every rule change (111), if they would."""
    for name, value in settings:
        if isinstance(value, Share) and not value.met(1, 1):
            return f"a {name} that even everyone cannot meet"
        if how := SETTINGS[name].blocks(value):
            return how
    return ""


def threshold_name(settings: Settings, kind: str, *, of_an_immutable_rule: bool) -> str:
    """The setting that says what this kind of change needs."""
    names = ["threshold_to_make_mutable"] * (kind == "transmute" and of_an_immutable_rule)
    names += [f"threshold_to_{'enact' if kind == 'reinstate' else kind}", "threshold"]
    return next(name for name in names if getattr(settings, name))
