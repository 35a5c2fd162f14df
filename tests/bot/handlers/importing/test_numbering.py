"""Rules that have only names are numbered once the Scribe agrees."""

from tests.support.running_game import lobby, nomic

NAMED = "## Nets\nEach player owns a net.\n\n## Newts\nTen newts win."


async def test_the_paste_form_offers_to_number_them(team, renderer):
    await lobby(team)
    assert "Number them in order" not in (await team.say("Jacob", "import"))
    form = await team.click("Jacob", "Preview", rules=NAMED)
    assert "the rules have no numbers: 2 have only a name" in form.text
    assert "press “Number them in order”" in form.text
    preview = await team.click("Jacob", "Number them in order")
    assert "202 · mutable" in preview.text
    assert "numbered in order" in preview.text
    await renderer.check(*team.cards)


async def test_the_agreement_can_be_typed_and_holds_for_the_rules_that_are_added(team):
    await lobby(team)
    assert "paste them after “import named rules”" in await team.say("Jacob", f"import rules\n{NAMED}")
    assert "Nothing has been pasted yet" in await team.say("Jacob", "import confirm")
    await team.say("Jacob", f"import named rules\n{NAMED}")
    await team.restart()
    await team.say("Jacob", "import more rules\n## Frogs\nFrogs go back.")
    await team.say("Jacob", "import roster Ana: 42 points, 2 farms\nBen: 3 points")
    assert "The game is in" in await team.say("Jacob", "import confirm")
    assert [(rule["number"], rule["text"]) for rule in (await nomic(team))["rules"]] == [
        ("201", "Nets\nEach player owns a net."),
        ("202", "Newts\nTen newts win."),
        ("203", "Frogs\nFrogs go back."),
    ]
