"""Every card at the largest table: twelve players, with the longest names and texts."""

from functools import reduce

from bot.handlers.andys.commands import EVERY_COMMAND
from bot.handlers.andys.posts import posts
from cards.andys import guide, menus
from cards.andys.table_card import table_card
from engine.andys import commands as c
from engine.andys.evolve import evolve
from engine.andys.state import State, Wins
from engine.andys.views import tally_view
from engine.basics import Person
from tests.support.andys import Club
from tests.support.card_checks import check_card

IDS = [f"{number:08}-aaaa-bbbb-cccc-dddddddddddd" for number in range(12)]
MARKUP = "**b** [x](http://127.0.0.1/) <at>Ana</at> {{DATE(2030-01-07T09:00:00Z)}}"


def longest(start):
    return f"{start} {'🌮 ' * 40}"[:79] + "!"


def fullest_match():
    """The biggest cards of each phase, with everyone on five dice and every cup revealed."""
    host, second = IDS[:2]
    club = Club(
        *IDS, topic=longest("Lunch"), names={dog: f"{dog[6:8]} {'Wolfeschlegel ' * 18}" for dog in IDS}
    )
    cards = []

    def look():
        for viewer in ("", host, *club.awaited[:1]):
            cards.extend([table_card(club.view(viewer)), menus.menu(club.view(viewer))])

    club.play(host, c.SetRules(ties="judgment"))
    for number in range(5):
        club.play(second, c.ProposeParameter(longest(number)))
        for dog in IDS[2:]:
            club.play(dog, c.VoteParameter(number + 1, True))
    look()
    club.play(host, c.CallSitches())
    for dog in IDS:
        club.play(dog, c.Declare(longest(dog[6:8])))
    club.wait(hours=1)
    cards += last_posts(club)
    look()
    for dog in IDS:
        for fan in set(IDS) - {dog}:
            club.play(fan, c.React(club.sitch_of(dog), True))
    cards.append(menus.challenge_picker(club.view(host)))
    club.play(second, c.Challenge(club.sitch_of(host)))
    look()
    for dog in IDS[2:8]:
        club.play(dog, c.Judge("allow"))
    club.dice.load(6, *[1] * 11)
    club.play(host, c.HighRoll())
    look()
    club.play(host, c.Deal())
    for _ in range(2):
        for number in range(1, 8):
            club.play(club.awaited[0], c.Raise(number, 3))
        look()
        club.play(club.awaited[0], c.CallAndy())
        for dog in IDS:
            club.attempt(dog, c.Reveal())
        look()
    cards += [menus.recount_check(club.view(host)), menus.cups_card([club.view(host)] * 10)]
    for dog in IDS[1:]:
        club.play(dog, c.Leave())
    return cards + last_posts(club)


def last_posts(club):
    before = reduce(evolve, (event for move in club.log[:-1] for event in move), State())
    return [post.draw() for post in posts(before, club.log[-1], club.state)]


def other_cards():
    tally = State(tally=tuple(Wins(Person(str(n), "N" * 256), 1000 - n) for n in range(500)))
    return [
        guide.tally_card(tally_view(tally)),
        guide.guide(EVERY_COMMAND, with_openers=True),
        *(menus.form(about, value=longest("")) for about in menus.FORMS),
    ]


def test_every_card_of_the_fullest_match_is_within_teams_limits():
    for card in fullest_match() + other_cards():
        check_card(card)


async def test_the_renderer_accepts_them_and_none_is_wider_than_a_phone(renderer):
    await renderer.page.set_viewport_size({"width": 340, "height": 700})
    for card in fullest_match() + other_cards():
        await renderer.check(card)
        assert await renderer.page.evaluate("document.documentElement.scrollWidth") <= 340


async def test_what_players_type_is_shown_as_typed(renderer):
    club = Club("Pickle", "Pepto", topic=MARKUP, names={"Pickle": "_Pickle_ <b>[x](y)"})
    club.play("Pickle", c.ProposeParameter(MARKUP))
    assert (await renderer.shown(table_card(club.view()))).count(MARKUP) == 2
    club.declare_all().play("Pickle", c.Declare(MARKUP))
    shown = await renderer.shown(table_card(club.deal().view()))
    assert (shown.count(MARKUP), "_Pickle_ <b>[x](y)" in shown) == (2, True)
    assert await renderer.page.locator("#card a").count() == 0
