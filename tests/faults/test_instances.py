"""Several processes on one store."""

import asyncio
from datetime import timedelta

from engine.nomic.model.events import BallotCast, Reminded, VoteClosed
from tests.faults import audit
from tests.faults.cluster import until
from tests.faults.play import Table
from tests.faults.share import EVERYTHING, quick


@quick("sqlite", "azure")
async def test_twelve_players_clicking_three_times_at_once_cast_twelve_ballots(cluster):
    instances = await cluster.start(3)
    for game in range(5 if EVERYTHING else 1):
        table = Table(cluster, f"Vote {game}", players=12)
        await table.start()
        await table.open_vote()
        ballot = await cluster.card_with("Abstain", table.room)
        pools = {player["id"]: player["votes"] for player in (await table.look())["players"]}
        sides = {person: cluster.random.choice(["Yes", "No"]) for person in table.people}
        clicks = [(cluster.click(who, ballot, side), at) for who, side in sides.items() for at in instances]
        cluster.random.shuffle(clicks)
        await asyncio.gather(*(cluster.send(*click) for click in clicks))

        export = await table.look()
        cast = [
            (ballot["player"], ballot["side"], ballot["weight"])
            for ballot in export["proposals"][0]["ballots"]
        ]
        assert sorted(cast) == sorted((who.id, side.lower(), pools[who.id]) for who, side in sides.items())
        assert {player["votes"] for player in export["players"]} == {0}
        assert len(await audit.events(cluster, table.room, BallotCast)) == 12
        assert len(await audit.events(cluster, table.room, VoteClosed)) == 1
        await cluster.quiet()
        assert await audit.spare_cards(cluster, table.room) == 0
    assert 429 not in [status for *_, status in cluster.calls]
    assert cluster.crashes() == []


@quick("sqlite")
async def test_an_activity_delivered_to_every_instance_counts_once(cluster):
    instances = await cluster.start(2)
    table = Table(cluster, "Repeats")
    await table.start()
    roll = cluster.post(table.people[0], "#1d100", table.room)
    await asyncio.gather(*(cluster.send(roll, instance) for instance in instances * 2))
    await cluster.kill_all()
    await cluster.start()
    await cluster.send(roll)
    assert [each["purpose"] for each in (await table.look())["rolls"]].count("casual") == 1


async def test_a_reminder_and_a_clock_rule_fire_once_whichever_instance_wakes(cluster):
    [first] = await cluster.start()
    table = Table(cluster, "Clocks", players=2)
    await table.start()
    ana = table.people[0]
    await table.move(ana, "propose Whoever is idle for a day gets 7 points.")
    await table.move(
        ana, "mechanics {triggers: [{when: player_idle, time: 1 day, do: [{add: {points: 7}}]}]}"
    )
    await table.move(ana, "open vote")
    for person in table.people:
        await table.move(person, "vote yes")
    await table.move(ana, "declare")
    await cluster.quiet()
    assert await first.stop() == 0

    now = cluster.workspace.clock()
    later = (now + timedelta(days=9 - now.weekday())).replace(hour=12)  # a Wednesday, in working hours
    await cluster.start(3, ahead=later - now)

    async def all_done():
        return not await cluster.store.agenda(later + timedelta(minutes=10))

    await until(all_done)
    assert len(await audit.events(cluster, table.room, Reminded)) == 1
    assert [
        player["points"] for player in (await table.look())["players"] if player["status"] == "active"
    ] == [7, 7]
    assert await audit.spare_cards(cluster, table.room) == 0


async def test_stopping_finishes_the_moves_in_flight_and_their_posts(cluster):
    [instance] = await cluster.start()
    table = Table(cluster, "Stop")
    await table.start()
    await table.open_vote()
    assert await instance.stop() == 0
    assert await audit.spare_cards(cluster, table.room) == 0
