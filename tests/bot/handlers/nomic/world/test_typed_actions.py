"""An action's inputs, typed after its name."""

import pytest

from tests.support.playing import player
from tests.support.playing_a_world import build, entry, held, owned
from tests.support.world import AUCTION, CARDS, DISCOUNT, GOODS, GUILDS, ITEMS, REST

BAZAAR = """
things: {ware: {start: [Long Sword, Long Sword Hilt, Cup]}}
actions:
  label:
    inputs: {what: ware, words: text, n: number}
    do: {announce: "{what.name}/{words}/{n}"}
  swap:
    inputs: {one: player, other: player}
    do: [{add: {gold: 1}, to: one}, {add: {gold: 2}, to: other}]
"""


async def test_an_item_is_crafted_repriced_given_and_forbidden(team):
    await build(team, GOODS, ITEMS, DISCOUNT, REST)
    await team.say("Ana", "craft")
    await team.say("Ana", "craft")
    assert await held(team, "Ana", "wood") == 14
    assert await team.say("Ana", "give @Ben Axe") == ""
    assert await team.say("Ana", "give cy the axe.") == ""
    assert [await owned(team, name) for name in ("Ana", "Ben", "Cy")] == [[], ["Axe"], ["Axe"]]
    await team.say("Ana", "adjust @Ana wood =9 a fire")
    refusal = await team.say("Ana", "craft")
    assert "The forest needs a rest" in refusal and "Rule 220" in refusal


async def test_a_card_is_played_by_its_name(team):
    await build(team, CARDS.replace("Ace: 4, King: 4, Fool: 2", "Ace: 3"))
    await team.say("Ben", "draw")
    assert "not a card that you can choose" in await team.say("Ben", "play King")
    assert await owned(team, "Ben") == ["Ace"]
    assert await team.say("Ben", "play Ace") == ""
    assert await owned(team, "Ben") == []


async def test_an_order_typed_in_the_open_is_taken_with_a_warning(team):
    await build(team, GOODS, AUCTION)
    assert "anyone here can read what you typed" in await team.say("Ana", "offer 5")
    assert await team.slash("Ben", "offer 7") == "Done."
    assert "only once a round" in await team.say("Ana", "offer 6")
    assert await team.say("Ana", "take back") == ""
    assert "no sealed order" in await team.say("Ana", "take back")
    await team.say("Ana", "offer 6")
    assert "Offer (6)" in await team.say("Ana", "hand", channel=team.personal_chat("Ana"))
    assert "Offer (7)" in await team.say("Ben", "hand", channel=team.personal_chat("Ben"))


async def test_names_of_several_words_and_quoted_text_are_told_apart(team):
    await build(team, GOODS, BAZAAR)
    for typed, read in {
        'Long Sword "very sharp" 3': "Long Sword/very sharp/3",
        "long sword hilt “a bit, worn” 4": "Long Sword Hilt/a bit, worn/4",
        '"Long Sword" Hilt 5': "Long Sword/Hilt/5",
        "the Long Sword old 6": "Long Sword/old/6",
        "#3 tin 7": "Cup/tin/7",
    }.items():
        assert await team.say("Ben", f"label {typed}") == ""
        assert team.find(read)


async def test_two_mentions_go_to_two_inputs_in_their_order(team):
    await build(team, GOODS, BAZAAR)
    team.add_person("Ben Hur")
    await team.say("Ana", "admit @Ben Hur 217")
    for typed in ("@Cy @Ana", "@Ben @Ben Hur", "@Cy @Cy"):
        assert await team.say("Ana", f"swap {typed}") == ""
    gold = {name: await held(team, name, "gold") for name in ("Ana", "Ben", "Ben Hur", "Cy")}
    assert gold == {"Ana": 22, "Ben": 21, "Ben Hur": 22, "Cy": 24}


async def test_bad_input_is_refused_in_words_and_changes_nothing(team):
    await build(team, GOODS, ITEMS, AUCTION, GUILDS, BAZAAR)
    await team.say("Ana", "craft")
    before = await team.export()
    for typed, refusal in {
        "give Axe": "like “give @Name ITEM”",
        "give @Ben": "choose Axe",
        "give @Ben Spoon": "choose Axe",
        "give @Ana Axe": "choose Ben or Cy",
        "give @Zoe Axe": "choose Ben or Cy",
        "give @Ben #99999999999999999999": "choose Axe",
        "craft two": "like “craft”",
        "offer five": "must be a whole number",
        "offer 21": "from 1 to 20",
        "offer -1": "from 1 to 20",
        "offer 5 6": "like “offer NUMBER”",
        f"found {'x' * 201}": "200",
        'label Cup "never closed 3': "must be a whole number",
        "swap @Ben": "Mention the player",
        "take back #1": "no sealed order",
        "world two": "must be a whole number",
    }.items():
        assert refusal in await team.say("Ana", typed), typed
    assert (await team.export())["nomic"] == before["nomic"]


@pytest.mark.parametrize("word", ["world", "actions", "hand", "take back", "make", "destroy"])
async def test_a_games_own_action_beats_a_command_of_the_world(team, word):
    await build(team, CARDS)
    await team.say("Ana", entry(f"actions: {{{word.replace(' ', '_')}: {{do: {{add: {{points: 7}}}}}}}}"))
    assert await team.say("Ben", word) == ""
    assert (await player(team, "Ben"))["points"] == 7
    assert "Your hand" in (await team.click("Ben", "My hand")).text
