"""A seeded player, who follows scripts and wanders among the buttons in sight. Every move is kept."""

import re
from collections import Counter
from random import Random

from bot.demo.workspace import BOT
from tests.support.controls import buttons_of, inputs_of, refreshes_for
from tests.support.screens import Screen, Surface

# Pressed only when a script says so, since they end a game or take it out of the script's hands.
_DRASTIC = {
    *("nomic.end", "nomic.forfeit", "nomic.new", "nomic.start", "nomic.officer", "nomic.finding"),
    *("import.confirm", "import.cancel", "andy.end", "andy.leave", "andy.remove", "andy.new", "andy.topic"),
    "andy.again",
}
_WORDS = ["Hats are worn on Fridays.", "=1+1 <b>ça</b> *va* {{DATE()}} ⛏", "Tacos", "Rule 204 is unclear"]
_TEXTS = {
    "mechanics": ["", "", "counters: {hats: 1}", "triggers: [{when: turn_ended, add: {points: 1}}]", "x: ["],
    "after": ["2 hours", "soon"],
    "amount": ["+5", "-2", "3", "lots"],
    "rule": ["212", "217"],
    "bid": ["3 4", "two sixes", "9"],
    "nomic.dice": ["2d6+1 #luck", "d20", "0d0"],
    "nomic.nick": ["Ace", "Zoë <3"],
    "nomic.outside": ["3", "2 5"],
}


def verb_of(button):
    return button.get("verb") or button.get("data", {}).get("verb")


class Player:
    def __init__(self, stage, seed):
        self.stage, self.team, self.random = stage, stage.team, Random(seed)
        self.moves, self.cards = [], []
        self.cast = []
        self.channel = None
        self.pressed = Counter()
        self._screens = {}

    async def make(self, **move):
        move = {key: value for key, value in ({"in": self.channel} | move).items() if value}
        self.cards.append(await self.stage.make(move))
        self.moves.append(move)

    async def game(self, kind="nomic"):
        return (await self.team.export(self.channel))[kind]

    async def follow(self, script):
        """Each line is `WHO: typed command`, `WHO> verb.of.button input=value; …` or `WHO~ a bare reply`.

        WHO is names, All, or Turn for whoever's turn it is. `Clock: 2` lets hours pass. `Wander: 5` and
        `Play: 5` take so many steps, aimlessly or to move the game on. ⏎ is a line break.
        """
        for line in filter(str.strip, script.splitlines()):
            names, how, text = re.fullmatch(r"\s*([\w ]+)([:>~]) (.*)", line).groups()
            text = text.replace("⏎", "\n")
            if names == "Clock":
                await self.make(hours=int(text))
            elif names in ("Wander", "Play"):
                for _ in range(int(text)):
                    await (self.wander() if names == "Wander" else self.play())
            else:
                for who in await self._people(names):
                    await {":": self.say, ">": self._press_as_told, "~": self.reply}[how](who, text)

    async def say(self, who, text):
        await self.make(who=who, say=text)

    async def reply(self, who, text):
        newest = next(message for message in self._messages() if not message.reply_to)
        await self.make(who=who, talk=text, thread=newest.root)

    async def click(self, who, verb, **wanted):
        """Presses the nearest such button, if any. `wanted` gives inputs, or else picks by its data."""
        for surface in self._surfaces(who):
            fixed = {key: value for key, value in wanted.items() if key not in inputs_of(surface.card)}
            for button in buttons_of(surface.card):
                data = button.get("data", {})
                if verb_of(button) == verb and all(str(data.get(k, "")) == v for k, v in fixed.items()):
                    await self.press(who, surface, button, wanted)
                    return True
        return False

    async def press(self, who, surface, button, typed, **more):
        self.pressed[verb_of(button), button.get("title")] += 1
        await self.make(
            who=who,
            press={key: value for key, value in button.items() if key != "fallback"},
            inputs=surface.values(button, typed),
            on=surface.message.id,
            thread=surface.message.root,
            in_dialog=surface.is_dialog,
            **more,
            **({"in": "private"} if surface.message.room.scope == "personal" else {}),
        )
        self._screens.setdefault(who, Screen()).take(surface.message, self.stage.answer)

    async def refresh(self, who):
        message = next((m for m in self._messages()[:8] if "refresh" in m.card), None)
        if message:
            unasked = refreshes_for(message.card, self.team.person(who).chat_id)
            action, trigger = message.card["refresh"]["action"], "automatic" if unasked else "manual"
            await self.press(who, Surface(message, {}), action, {}, trigger=trigger)

    async def wander(self):
        """Someone presses a seldom-pressed button, then goes on through whatever it opens."""
        game = await self.game() or await self.game("andys")
        who = self.random.choice([*self.cast, "Ana", *filter(None, [self.name(game["current"])] * 2)])
        chance = self.random.random()
        if chance < 0.25:
            await self.refresh(who)
        elif chance < 0.5 and "rules" in game and "admin" in game:
            await self.say(who, "status")
        surfaces = self._surfaces(who)[: 30 if chance > 0.9 else 4]
        for _ in range(4):
            offered = [(s, b) for s in surfaces for b in buttons_of(s.card) if verb_of(b)]
            offered = [(s, b) for s, b in offered if verb_of(b) not in _DRASTIC]
            if not offered:
                return
            weights = [(1 + self.pressed[verb_of(b), b.get("title")]) ** -3 for _, b in offered]
            surface, button = self.random.choices(offered, weights)[0]
            if not surface.is_dialog and self.random.random() < 0.1:
                button = button.get("fallback", button)  # as an old client would
            await self.press(who, surface, button, self._answers(surface, verb_of(button)))
            if not self.stage.answer.card:
                return
            surfaces = self._surfaces(who)[:1]

    async def play(self):
        """One step towards the end of the game."""
        await (self._play_nomic() if await self.game() else self._play_andys())

    async def take_turn(self, *drafting, using=0):
        """Has a change drafted by these commands and voted for, using so many actions on the way."""
        await self.finish_turn(unless="proposing")
        who = self.name((await self.game())["current"])
        for text in drafting if who else ():
            await self.say(who, text)
        await self.finish_turn(side="yes", using=using)

    async def finish_turn(self, unless="", side="", using=0):
        game = first = await self.game()
        for _ in range(14):
            if game["turn"] != first["turn"] or not game["current"] or game["phase"] == unless:
                return
            if game["phase"] in ("voting", "rolling") and using:
                using -= 1
                await self._use_action(game)
            else:
                await self._play_nomic(side)
            game = await self.game()

    def name(self, key):
        return key and self.team.workspace.member(key).name

    async def _use_action(self, game):
        who = self.random.choice([self.name(game["current"]), *self.cast])
        await self.say(who, "status")
        surface = self._surfaces(who, private=False)[0]
        offered = [b for b in buttons_of(surface.card) if verb_of(b) in ("nomic.act", "nomic.form.action")]
        for button in sorted(offered, key=lambda b: self.pressed[verb_of(b), b["title"]])[:2]:
            await self.press(who, surface, button, {})
            if self.stage.answer.card:
                form = self._surfaces(who)[0]
                await self.click(who, "nomic.act", **self._answers(form, "nomic.act"))
            newest = self._messages()[0]
            if "nomic.offer" in map(verb_of, buttons_of(newest.card)):
                await self.say((newest.mentions or ["Ana"])[0], "approve")

    async def _either(self, who, verb, text, **wanted):
        if self.random.random() < 0.5 or not await self.click(who, verb, **wanted):
            await self.say(who, text)

    async def _play_nomic(self, side=""):
        game = await self.game()
        who, phase = self.name(game["current"]), game["phase"]
        active = [self.name(p["id"]) for p in game["players"] if p["status"] == "active"]
        if not who or await self._roll_in_room():
            return
        if phase == "proposing":
            number = self.random.choice([rule["number"] for rule in game["rules"][-4:]])
            changes = [f"amend {number} {self.random.choice(_WORDS)}", f"repeal {number}", "propose Be kind."]
            await self.say(who, self.random.choice(changes))
        elif phase == "debating":
            await self._either(who, "nomic.open", "open vote")
        elif phase == "voting":
            for voter in active:
                vote = side or self.random.choice(["yes", "yes", "no", "abstain"])
                await self._either(voter, "nomic.vote", f"vote {vote}", side=vote)
        elif phase == "declaring":
            await self._either(self.name(game["admin"]), "nomic.declare", "declare")
        elif phase == "rolling":
            await self._either(who, "nomic.roll", "roll")
        after = await self.game()
        if (after["turn"], after["phase"]) == (game["turn"], phase) and not await self._roll_in_room():
            await self._unstick(after, active)

    async def _unstick(self, game, active):
        await self.say("Ana", "status")
        waiting = self.team.last_reply.text
        if judge := re.search(r"Waiting for (.*) to rule", waiting):
            names = {player["name"]: self.name(player["id"]) for player in game["players"]}
            await self.say(names.get(judge[1], judge[1]), "judge Play on.")
        elif "vote on the invit" in waiting:
            await self.say(active[-1], "invite no")
        else:
            await self.make(hours=25)

    async def _roll_in_room(self):
        for message in self._messages()[:20]:
            found = re.search(r"#(\d+)d(\d+)\S* #.*", message.text)
            if found and "nomic.room" in map(verb_of, buttons_of(message.card)):
                faces = [self.random.randint(1, int(found[2])) for _ in range(int(found[1]))]
                await self.make(room_roll=found[0], room="club", faces=faces)
                await (self.click("Ana", "nomic.room") if sum(faces) % 2 else self.make(hours=1))
                return True
        return False

    async def _play_andys(self):
        who = self.name((await self.game("andys"))["current"])
        if not who:
            return
        await self.refresh(who)
        surface = self._surfaces(who)[0]
        onward = {"andy.bid": 1, "andy.raise": 1, "andy.call": 4, "andy.reveal": 4, "andy.deal": 4}
        offered = [b for b in buttons_of(surface.card) if verb_of(b) in onward]
        if offered:
            button = self.random.choices(offered, [onward[verb_of(b)] for b in offered])[0]
            await self.press(who, surface, button, self._answers(surface, verb_of(button)))

    async def _people(self, names):
        if names == "Turn":
            return [self.name((await self.game() or await self.game("andys"))["current"]) or "Ana"]
        return self.cast if names == "All" else [name.replace("_", " ") for name in names.split()]

    async def _press_as_told(self, who, text):
        verb, _, rest = text.partition(" ")
        wanted = dict(pair.split("=", 1) for pair in rest.split("; ") if pair)
        if verb == "refresh":
            await self.refresh(who)
        elif not await self.click(who, verb, **wanted):
            print(f"  {who} sees no {text}")

    def _messages(self):
        room, every = self.team.channel(self.channel), self.team.workspace.messages.values()
        return [m for m in reversed(every) if m.author is BOT and m.card and m.room is room]

    def _surfaces(self, who, private=True):
        """An open dialog first, then the newest messages, each as this person sees it."""
        own = self._screens.setdefault(who, Screen()).private() if private else []
        views = {surface.message.id: surface for surface in own if not surface.is_dialog}
        shared = [views.get(m.id) or Surface(m, m.card) for m in self._messages()[:40]]
        fresh = own[:1] if own and (own[0].is_dialog or self._has_just_seen(own[0])) else []
        return fresh + shared

    def _has_just_seen(self, surface):
        return bool(self.stage.answer) and surface.card is self.stage.answer.card

    def _answers(self, surface, verb):
        answers = {}
        for name, field in inputs_of(surface.card).items():
            if "value" in field and self.random.random() < 0.7:
                continue
            if field["type"] == "Input.ChoiceSet":
                answers[name] = self.random.choice(field["choices"])["value"]
            elif field["type"] == "Input.Toggle":
                answers[name] = self.random.random() < 0.5
            elif field["type"] == "Input.Number":
                least = field.get("min", 0)
                answers[name] = str(
                    self.random.randint(least, max(least, min(field.get("max", 9), least + 5)))
                )
            elif verb != "nomic.settings":
                answers[name] = self.random.choice(_TEXTS.get(name) or _TEXTS.get(verb) or _WORDS)
        return answers
