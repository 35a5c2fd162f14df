"""Judgment, reactions to several dogs, and what the record keeps of a weighted match."""

import pytest

from tests.support.andys import gather
from tests.support.record import fetched, record_address


@pytest.fixture(autouse=True)
async def declared(team):
    await gather(team, "Ana", "Ben", "Cy", topic="Lunch")
    for who, line in (("Ana", "andy parameter On foot"), ("Ben", "andy agree"), ("Ana", "andy sitches")):
        await team.say(who, line)
    for who, sitch in (("Ana", "Tacos"), ("Ben", "The Moon"), ("Cy", "Pho")):
        await team.say(who, f"sitch {sitch}")


async def test_a_rejected_sitch_is_announced_and_cannot_be_declared_again(team):
    await team.say("Cy", "andy challenge @Ben")
    await team.say("Ana", "andy reject")
    told = team.find("Judgment rejects")
    assert "“The Moon”" in told.text and told.card["msteams"]["entities"][0]["mentioned"]["name"] == "Ben"
    assert "Judgment has rejected" in await team.say("Ben", "sitch the  moon!")
    await team.click("Ben", "Declare a sitch", on=told)
    await team.click("Ben", "Declare", text="Pizza")
    record = (await team.export())["andys"]
    assert (record["players"][1]["sitch"], record["rejected"]) == ("Pizza", ["The Moon"])


async def test_a_buyte_goes_to_every_dog_mentioned_or_to_none(team):
    assert "your own sitch" in await team.say("Cy", "buyte @Ben @Cy")
    await team.say("Ana", "buyte @Ben")
    await team.say("Ana", "buyte @Ben @Cy")
    assert [dog["buytes"] for dog in (await team.export())["andys"]["players"]] == [0, 1, 1]
    assert "takes one player" in await team.say("Ana", "andy challenge @Ben @Cy")


async def test_the_record_has_the_parameters_the_buytes_and_the_winning_sitch(team):
    await team.say("Ana", "buyte @Cy")
    for who, line in (("Ana", "start"), ("Ana", "deal"), ("Ben", "leave"), ("Ana", "leave")):
        await team.say(who, f"andy {line}")
    _, page = await fetched(team, await record_address(team, "Cy"))
    assert "The winning sitch is “Pho”." in page and "On foot" in page
    assert 'Pho</td><td class="figure">1</td>' in page
