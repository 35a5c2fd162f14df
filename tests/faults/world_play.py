"""An open game with several proposals at once, things, secrets, sealed orders and beacon rolls."""

from collections import Counter

from tests.faults import audit
from tests.faults.cluster import until
from tests.faults.play import Table

MARKET = """
counters: {gold: 50, luck: 0}
things: {lot: {}, card: {start: {Ace: 5, King: 5}}}
secret: [card.name]
actions:
  draw: {do: {random: card.owner == none, among: cards, set: {card.owner: player}}}
  gamble: {roll: 1d6, do: {add: {luck: roll.total}}}
  offer:
    sealed: offers
    priority: amount
    amount: {max: 9}
    if: lots.exists(l, l.owner == none)
    cost: {gold: amount}
    do: {for: lot.owner == none, among: lots, set: {lot.owner: player}}
  auction: {do: [{create: {lot: {name: Vase}}}]}
  hammer: {do: {resolve: offers}}
"""


class WorldTable(Table):
    async def play(self, rounds):
        admin, *others = self.people
        await self.move(admin, "new game open")
        for person in self.people:
            await self.move(person, "join")
        await self.move(admin, "start")
        for person in self.people:
            await self.move(person, "propose The market opens.")
        await self.move(admin, f"mechanics P1\n{MARKET}")
        for number in range(1, len(self.people) + 1):
            await self.move(self.people[number - 1], f"open vote P{number}")
        for person in self.people:
            for number in range(len(self.people), 0, -1):
                await self.move(person, f"vote P{number} {'yes' if number == 1 else 'no'}")
        for _ in range(rounds):
            await self.move(admin, "auction")
            for amount, person in enumerate(self.people, 1):
                await self.move(person, f"offer {amount}")
                await self.move(person, "draw")
            await self.move(others[0], "hammer")
        beacon = "Mechanics: settings: {dice_room: drand.love}"
        await self.move(admin, f"enter propose Dice come from the beacon.\nReason: Agreed.\n{beacon}")
        await self.move(admin, "gamble")

        async def rolled():
            return [roll for roll in (await self.look())["rolls"] if roll["purpose"] == "gamble"]

        await until(rolled)

    async def check(self, rounds, folder):
        stored = [row.id for row in await audit.rows(self.cluster, self.room)]
        assert [id for id in stored if not id.startswith("wake")] == self.moves
        export, (admin, *_, highest) = await self.look(), self.people
        assert [each["outcome"] for each in export["proposals"]] == ["adopted", "rejected", "rejected"]
        assert [len(each["ballots"]) for each in export["proposals"]] == [3, 3, 3]
        owners = Counter((thing["kind"], thing["owner"]) for thing in export["things"] if thing["owner"])
        assert owners == {("lot", highest.id): rounds} | {("card", each.id): rounds for each in self.people}
        counters = {player["id"]: player["counters"] for player in export["players"]}
        assert [counters[each.id]["gold"] for each in self.people] == [50, 50, 50 - 3 * rounds]
        (gamble,) = (roll for roll in export["rolls"] if roll["purpose"] == "gamble")
        assert gamble["beacon"]["round"] and counters[admin.id]["luck"] == gamble["faces"][0]
        audit.verify(
            await self.cluster.export(self.room), folder, "--beacon-test-key", self.cluster.beacon.key
        )
        return await audit.spare_cards(self.cluster, self.room, far_behind=True)
