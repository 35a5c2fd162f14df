"""Players who make only legal moves, and so expect every one to be stored."""

import time

from bot.handlers.andys import ANDYS
from bot.handlers.nomic import NOMIC
from tests.faults import audit
from tests.faults.cluster import until


class Table:
    """One game in one channel."""

    def __init__(self, cluster, name, players=3, game=NOMIC):
        self.cluster = cluster
        self.room = cluster.workspace.channel(name)
        self.people = cluster.people[:players]
        self.game = game
        self.moves = []  # the command id of each move made
        self.rolls = []  # every roll that an export has shown
        self.warnings = 0

    async def move(self, who, text):
        """An answer means that the move is stored. A player who is told otherwise tries again."""
        activity = self.cluster.post(who, text, self.room)
        self.moves.append(audit.command_id(activity))

        async def replies():
            return [m.text for m in self.cluster.messages(self.room) if m.reply_to == activity["id"]]

        while True:
            await self.cluster.send(activity)
            newest = await audit.rows(self.cluster, self.room, self.game, after=len(self.moves) - 1)
            if self.moves[-1] in [row.id for row in newest]:
                return
            assert all("saved" in reply for reply in await until(replies)), (text, await replies())
            self.warnings += 1

    async def look(self):
        export = (await self.cluster.export(self.room))[self.game.kind]
        rolls = export.get("rolls", [])
        assert rolls[: len(self.rolls)] == self.rolls, "a roll that was shown has changed"
        self.rolls = rolls
        return export

    async def current(self):
        return self.cluster.workspace.member((await self.look())["current"])

    async def start(self):
        await self.move(self.people[0], "new game")
        for person in self.people:
            await self.move(person, "join")
        await self.move(self.people[0], "start")

    async def open_vote(self):
        player = await self.current()
        await self.move(player, f"amend 203 Dice are rolled in the open, says move {len(self.moves)}.")
        await self.move(player, "open vote")
        return player

    async def turn(self):
        player = await self.open_vote()
        for person in self.people:
            await self.move(person, f"vote {self.cluster.random.choice(['yes', 'no'])}")
        await self.move(self.cluster.random.choice(self.people), "#2d6 #for luck")
        if (await self.look())["phase"] == "declaring":
            await self.move(self.people[0], "declare")
        await self.move(player, "roll")

    async def play(self, rounds):
        if self.game is NOMIC:
            await self.start()
            for _ in range(rounds):
                await self.turn()
            return
        await self.move(self.people[0], "andy new")
        for person in self.people[1:]:
            await self.move(person, "andy join")
        for text in ("andy start", "andy deal"):
            await self.move(self.people[0], text)
        *texts, last = ("bid 1 2", "bid 3 4", "andy") * rounds
        for text in texts:
            await self.move(await self.current(), text)
        await until(self.is_calm)  # a busy channel gets no “your move”, and `check` expects the last one
        await self.move(await self.current(), last)

    async def is_calm(self):
        """Far enough under 30 calls in half a minute for the posts that are still owed."""
        since = time.monotonic() - 31
        return sum(at > since and self.room.id in path for at, _, path, _ in self.cluster.calls) < 18

    async def check(self, rounds, folder):
        """Each move is stored once and whole, and the dice hold. Returns the number of spare cards."""
        stored = [row.id for row in await audit.rows(self.cluster, self.room, self.game)]
        assert [id for id in stored if not id.startswith("wake")] == self.moves
        export = await self.look()
        if self.game is ANDYS:
            assert sum(player["dice"] for player in export["players"]) == 5 * len(self.people) - rounds
        else:
            purposes = [roll["purpose"] for roll in export["rolls"]]
            assert export["turn"] == rounds + 1
            assert purposes.count("points") == purposes.count("casual") == rounds
            assert purposes.count("votes") == (rounds + 1) * len(self.people)
            assert [len(proposal["ballots"]) for proposal in export["proposals"]] == [
                len(self.people)
            ] * rounds
            for person in self.people:
                rolled = [
                    r["faces"][0] for r in self.rolls if (r["player"], r["purpose"]) == (person.id, "points")
                ]
                assert [p["points"] for p in export["players"] if p["id"] == person.id] == [sum(rolled)]
        audit.verify(await self.cluster.export(self.room), folder)
        return await audit.spare_cards(self.cluster, self.room, self.game, far_behind=rounds > 2)
