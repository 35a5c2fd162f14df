"""While a secret vote is open, games that differ only in its ballots look the same to everyone else."""

from bot.demo.reading import opens_dialog
from bot.handlers.nomic import NOMIC
from engine.dice.beacon import BEACON
from engine.nomic.model import commands as c
from tests.releases.player import Player, verb_of
from tests.releases.replay import require_same
from tests.releases.stage import open_stage
from tests.support.controls import buttons_of
from tests.support.record import fetched, record_address
from tests.support.screens import Surface
from tests.support.sealed import Logged, events_of, exports_of, verified

# Cy is the Admin and the Scribe, and has yet to vote. Zoe votes the same way in each game.
ONLOOKERS = ("Cy", "Zoe", "Dee")
SECRET_VOTE = """
    Cy: new game
    All: join
    Cy: start
    Ana: propose Ballots are secret.
    Ana: mechanics settings: {secret_ballots: true, ballot_changes: 1}
    Ana: open vote
    All: vote yes
    Cy: declare
    Ana: roll
    Ben: propose Hats are worth a point.
    Ben: mechanics triggers: [{when: proposal_resolved, for: player.ballot == 'no', add: {points: 1}}]
    Ben: open vote
    Zoe: vote yes
"""
LOOKING = """
    Cy Zoe Dee: status
    Cy: proposal
    Cy: vote
    Cy: roster
    Cy: log all
    Cy: log votes
    Cy: post digest
    Zoe: try
    Zoe> nomic.try
    Clock: 5
"""


async def seen_by_others(path, ana, ben):
    """All that is shown while the vote is open, and then the posts that close it."""
    async with open_stage(f"sqlite:{path}", seed=1) as stage:
        team, player = stage.team, Player(stage, 1)
        player.cast = ["Ana", "Ben", "Cy", "Zoe"]
        await player.follow(SECRET_VOTE)
        await player.follow(f"Ben: vote {ben}\nAna: vote yes 0")
        ballot = team.find("Ballot · P2")
        # An old client has no private answers, so whatever the bot says to it is posted.
        button = next(b for b in buttons_of(ballot.card) if b["data"].get("side") == ana)
        await player.press("Ana", Surface(ballot, {}), button["fallback"], {})
        await player.follow(LOOKING)
        for who in ONLOOKERS:
            await _open_everything(player, who, ballot.root)
        assert (await team.export())["nomic"]["phase"] == "voting"
        address = await record_address(team)
        page = (await fetched(team, address))[1].replace(address.rpartition("/")[2], "")
        seen = {"cards": [*player.cards], "exports": await stage.exports(), "page": page.splitlines()}
        # What is compared holds the seals and their receipts, so none of those can test a guess.
        game = seen["exports"]["record.json?nomic=1"]["nomic"]
        assert f"Seal m{game['seal']['count']}-{game['seal']['seal'][:16]}" in str(seen["cards"])
        assert {cast["ballot"]["side"] for cast in events_of(game, "BallotCast") if cast["secret"]} == {
            "withheld"
        }
        assert verified(await team.export()).exit_code == 0
        await player.say("Cy", "vote yes")
        assert "whether secret ballots were counted as cast" in verified(await team.export()).output
        return seen, ballot.text


async def _open_everything(player, who, thread):
    offered = {}
    for message in [m for m in player.team.messages if m.root == thread and m.card]:
        cards = [message.card]
        if "refresh" in message.card:
            await player.press(who, Surface(message, {}), message.card["refresh"]["action"], {})
            cards.append(player.stage.answer.card)
        offered |= {verb_of(b): (message, b) for card in cards for b in buttons_of(card) if opens_dialog(b)}
    assert {"nomic.log", "nomic.status", "nomic.form.ballot"} <= offered.keys()
    for message, button in offered.values():
        await player.press(who, Surface(message, {}), button, {})


async def test_nothing_tells_how_others_voted_until_the_vote_closes(tmp_path):
    first, closed = await seen_by_others(tmp_path / "first.db", "yes", "yes 0")
    # Unspent votes are public, so Ben keeps all of his in each game.
    for ana, ben in (("no", "no 0"), ("yes", "abstain")):
        other, closed_otherwise = await seen_by_others(tmp_path / f"{ana}.db", ana, ben)
        require_same(first, other, f"With Ana's {ana} and Ben's {ben}, what others see")
        assert closed != closed_otherwise


def test_a_secret_ballot_that_waits_for_a_roll_stays_out_of_the_export():
    def exported(side):
        table = Logged(0)
        table.start()
        rolling = "triggers: [{when: ballot_cast, do: [{roll: 1d6, announce: Hm.}]}]"
        table.enact(f"settings: {{secret_ballots: true}}\n{rolling}")
        table.roll()
        table.open()
        table.do("Ana", c.Attach("101", f"settings: {{dice_room: {BEACON}}}"))
        table.do("Ana", c.CastVote(side))
        assert table.game.awaited_roll.command["side"] == side
        table.hear()
        return [*exports_of(NOMIC, table.stored_moves)]

    assert exported("yes") == exported("no")
