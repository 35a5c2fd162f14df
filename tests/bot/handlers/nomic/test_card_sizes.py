"""Every card, with a full roster and the longest texts, passes every check."""

import pytest

from engine.nomic.model.rulebook import RULE_LENGTH
from engine.nomic.model.state import MOST_PLAYERS
from tests.support.playing import begin

NAMES = [f"Player {n:02} Featherstonehaugh-Cholmondeley of Accounts Payable" for n in range(MOST_PLAYERS - 2)]
MECHANICS = (
    "counters: {" + ", ".join(f"long_counter_name_{n:02}: 123456789" for n in range(28)) + "}\nactions:\n"
)
MECHANICS += "".join(
    f"  act{n}: {{label: The long label of action {n}, do: [{{add: {{long_counter_name_{n:02}: 1}}}}]}}\n"
    for n in range(28)
)


@pytest.mark.parametrize("piece", ['A "quoted" word,\n', "🎲", "{{DATE("], ids=["prose", "emoji", "dates"])
async def test_the_largest_cards_fit_and_render(team, renderer, piece):
    def filled(length):
        return (piece * length)[:length].strip()

    first, second, *_, judge = NAMES
    await begin(team, *NAMES)
    await team.say(first, f"invite @Dee {filled(500)}")
    await team.say(first, "vote no")
    await team.say(first, f"correct 203 {filled(RULE_LENGTH)}")
    await team.say(first, f"amend 203 {filled(RULE_LENGTH - 1)}!")
    await team.say(first, f"mechanics {MECHANICS}")
    await team.say(first, "open vote")
    await team.click(first, "Edit…")
    await team.say(second, "proposal")
    await team.say(second, f"dispute {filled(2_000)}")
    await team.click(judge, "Give a ruling…")
    await team.say(judge, f"judge {filled(2_000)}")
    for name in NAMES:
        await team.say(name, "vote yes")
    await team.say(first, "declare")
    await team.say(first, "roll")
    for command in (
        "status",
        "roster",
        "roster 2",
        "log",
        "log all 2",
        "rule 203",
        "rule 203 2",
        "help",
        "adjust",
    ):
        assert await team.say(first, command)
    await team.say(first, "end game confirm")

    await team.say(first, "rules")
    shown = team.last_reply.text
    while (
        "Page" in shown and f"Page {(last := shown.rpartition(' of ')[2].split()[0])} of {last}" not in shown
    ):
        shown += (await team.click(first, "Next page")).text
    assert all(words in shown for words in ("Yavapai College", "Dunk the Runk", filled(RULE_LENGTH - 1)))
    await renderer.check(*{card["fallbackText"]: card for card in team.cards}.values())
