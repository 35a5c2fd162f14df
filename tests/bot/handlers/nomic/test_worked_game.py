"""Seven turns with chosen dice, through the HTTP route, checked number by number."""


class Sheet:
    def __init__(self, export):
        self.game = export["nomic"]
        self.players = {player["name"]: player for player in self.game["players"]}

    def of(self, key):
        return {name.split()[-1]: player[key] for name, player in self.players.items()}

    def rule(self, number):
        return next((rule for rule in self.game["rules"] if rule["number"] == number), None)

    @property
    def mutable_rules(self):
        return sum(rule["mutable"] and rule["in_force"] for rule in self.game["rules"])

    @property
    def last_vote(self):
        proposal = self.game["proposals"][-1]
        sides = (sum(b["weight"] for b in proposal["ballots"] if b["side"] == side) for side in ("yes", "no"))
        return proposal["outcome"], *sides


async def test_the_worked_game_comes_out_to_the_number(team_on_each_store):
    team = team_on_each_store

    async def play(*lines):
        for line in lines:
            names, _, command = line.partition(": ")
            for name in names.split():
                reply = await team.say(name, command)
                assert not reply.startswith(("Rule ", "Only", "I don't")), f"{line}: {reply}"
        return Sheet(await team.export())

    await play("Ana: new game", "Zoe Cy Ana Jacob Ben: join", "Ana: scribe @Jacob", "Ana: dendy @Scott Dendy")
    team.dice.load(2, 6, 1, 3, 4)
    await play("Ana: start", "Ana: propose Hats are compulsory.", "Ana: open vote")
    sheet = await play("Ana Cy Jacob: vote yes", "Ben Zoe: vote no")
    assert sheet.last_vote == ("rejected", 6, 10)
    team.dice.load(2, 5, 3, 2, 2, 1)
    sheet = await play("Ana: roll")
    assert sheet.of("points") == {"Ana": 2, "Ben": 0, "Cy": 0, "Jacob": 0, "Dendy": 4, "Zoe": 0}

    sheet = await play("Ben: invite @Dee She argues well.", "Ana Ben Cy Jacob Zoe: vote yes")
    assert sheet.of("votes") == {"Ana": 4, "Ben": 2, "Cy": 1, "Jacob": 1, "Dendy": 0, "Zoe": 0}
    await play("Ben: propose No hats.", "Ben: open vote")
    sheet = await play("Ben Cy Jacob: vote yes", "Ana Zoe: vote no", "Dee: accept")
    assert sheet.last_vote == ("rejected", 4, 4)
    team.dice.load(3, 2, 1, 6, 4, 3, 5, 2)
    sheet = await play("Ben: dunk")
    assert (sheet.of("points")["Ben"], sheet.of("points")["Dendy"]) == (20, 4)

    await team.restart()
    await play("Ben: farm", "Cy: propose Some hats.", "Cy: open vote")
    await play("Cy: vote yes", "Ana: vote no 1 buy 10", "Zoe: vote no")
    sheet = await play("Cy: edit Most hats.")
    assert sheet.game["proposals"][-1]["ballots"] == []
    assert (sheet.of("points")["Ana"], sheet.of("votes")["Cy"]) == (2, 4)
    sheet = await play("Cy Dee Jacob: vote yes", "Zoe Ben: vote no", "Ana: vote no 1 buy 10")
    assert sheet.last_vote == ("rejected", 12, 14)
    assert "11 votes = 1 rolled (211) + 10 bought (213)" in team.find("New mutable rule 219").text
    team.dice.load(5, 6)
    sheet = await play("Cy: dunk")
    assert (sheet.of("points")["Ana"], sheet.of("points")["Cy"]) == (-8, -30)
    assert sheet.players["Cy"]["counters"] == {"farms": 0, "shamed": 1}

    await play("Dee: propose Hats are optionnal.", "Dee: open vote", "Ana Ben Cy Dee Jacob: vote yes")
    await play("Dee: dispute Zoe is silent, so I cannot finish my turn and win under 210.")
    assert "the Judge of this dispute is Cy" in await team.say("Ana", "judge Dee wins.")
    await play("Cy: judge No. Play can go on.", "Ana: away @Zoe", "Ana: declare")
    team.dice.load(1)
    sheet = await play("Dee: roll")
    assert sheet.rule("220")["text"] == "Hats are optionnal."
    assert (sheet.mutable_rules, sheet.of("points")["Dee"], sheet.of("points")["Dendy"]) == (18, 1, 9)

    await play("Jacob: correct 220 Hats are optional.", "Jacob: amend 201 Take turns.", "Jacob: open vote")
    await play("Ana Ben Cy Dee Jacob: vote yes", "Ana: declare")
    team.dice.load(6)
    sheet = await play("Jacob: roll")
    assert (sheet.rule("220")["text"], sheet.rule("201a")["text"]) == ("Hats are optional.", "Take turns.")
    assert (sheet.of("points")["Jacob"], sheet.of("points")["Dendy"]) == (6, 9)
    assert sheet.game["current"] == team.person("Ana").id

    await play("Ana: transmute 220", "Ana: open vote")
    assert (await team.say("Ana", "vote yes 1 buy 1")).startswith("Rule 213:")
    await play("Ana Ben Cy Dee Jacob: vote yes", "Ana: declare")
    team.dice.load(4)
    sheet = await play("Ana: roll")
    assert (sheet.rule("114")["mutable"], sheet.rule("220")["in_force"], sheet.mutable_rules) == (
        False,
        False,
        17,
    )
    assert [sheet.rule(burnt) for burnt in ("217", "218", "219")] == [None] * 3
    assert sheet.of("points") == {
        "Ana": -4,
        "Ben": 21,
        "Cy": -30,
        "Dee": 1,
        "Jacob": 6,
        "Dendy": 11,
        "Zoe": 0,
    }
    assert (sheet.game["turn"], sheet.game["current"]) == (7, team.person("Ben").id)
