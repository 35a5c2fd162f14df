"""What a card's update costs the store, and that the saving hides nobody else's work."""

from bot.store import keys
from bot.store.copy_and_delete import delete_log
from tests.support.playing import begin, open_vote
from tests.support.tally import HERE, TALLY, Added, Said, Watched


async def published(bot, command):
    await bot.do(command)
    await bot.publisher.settle()


async def test_an_update_takes_three_requests(rig_on_each_store):
    bot = await rig_on_each_store.instance()
    await published(bot, Added(1))
    for total in (2, 3):
        await bot.do(Added(1))
        bot.table.requests.clear()
        await bot.publisher.settle()
        assert (bot.table.requests, rig_on_each_store.chat.texts) == (["write"] * 3, [f"Total {total}"])
    assert await bot.store.agenda(rig_on_each_store.now) == []


async def test_what_another_instance_published_meanwhile_is_known(rig_on_each_store):
    rig = rig_on_each_store
    one, other = await rig.instance(), await rig.instance()
    await published(one, Said("a", "Same"))
    rig.chat.delete("Same")
    await published(other, Said("a", "Other"))
    await published(one, Said("a", "Same"))
    assert rig.chat.texts == ["Same"]


async def test_a_move_that_another_instance_slips_in_is_sent_too(rig_on_each_store):
    rig = rig_on_each_store
    one, dying = await rig.instance(publishes=False), await rig.instance(publishes=False)
    await one.do(Added(1))
    await one.settle()
    await one.do(Added(1))
    await dying.do(Added(1))
    await one.settle()
    assert (rig.chat.texts, await one.store.agenda(rig.now)) == (["Total 3"], [])


async def test_a_game_deleted_after_its_move_gets_no_card_and_leaves_nothing(rig_on_each_store):
    bot = await rig_on_each_store.instance(publishes=False)
    await bot.do(Added(1))
    await bot.settle()
    await bot.do(Added(1))
    await delete_log(log := bot.store.log_of(TALLY.kind, HERE.channel))
    bot.publisher.nudge(log.name)
    await bot.settle()
    assert rig_on_each_store.chat.texts == ["Total 1"]
    assert await log.table.scan(log.partition, "", "~", 9) == []


async def test_a_vote_with_its_ballots_update_and_then_talk(team_on_each_store, monkeypatch):
    team = team_on_each_store
    await begin(team, "Ana", "Ben", "Cy", "Dee")
    await open_vote(team, (await team.export())["nomic"]["players"][0]["name"])
    await team.talk("Ben", "Nice weather.")
    await team.click("Ana", "Yes")
    yes, requests = await team.button("Ben", "Yes"), []

    async def count(name, arguments, request):
        if name != "scan" or not arguments[1].startswith(keys.AGENDA):  # the agenda is read anyway
            requests.append(name)
        return await request()

    monkeypatch.setattr(team.store, "table", table := Watched(team.store.table))
    monkeypatch.setattr(
        team.services.runner.replica(keys.log_name("nomic", team.general.id)).log, "table", table
    )
    table.fault = count
    await team.client.press(team.person("Ben"), yes[0].message, yes[1], {})
    await team.services.publisher.settle()
    assert requests == ["write"] * 4  # the vote, and three for its card
    requests.clear()
    await team.talk("Ben", "Nice weather still.")
    assert requests == ["get"]
