import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.handlers.nomic.rolz import LARGEST_LOG, RoomTrouble, find_roll
from engine.dice.notation import Spec, room_line

ROOM = "Pick & axe/?#é"
CODE = "BCFGHJKLMN"
DICE = Spec(2, 6)
LINE = room_line(DICE, CODE)


async def look(rolz, dice=DICE, **options):
    return await find_roll(rolz.url, ROOM, CODE, dice, **options)


async def test_talk_other_codes_and_other_dice_are_not_the_roll(rolz):
    rolz.say(ROOM, LINE)
    rolz.paste(ROOM, LINE + "X", 1, 1)
    rolz.paste(ROOM, f"#2d6+3 #{CODE}", 1, 1)
    rolz.paste(ROOM, f"#2d20 #{CODE}", 1, 1)
    rolz.paste(ROOM, LINE, 6, 6, input="2d6h")
    rolz.paste("another room", LINE, 1, 1)
    assert await look(rolz) is None
    assert rolz.reads == [ROOM]


@pytest.mark.parametrize("newest_first", [False, True])
@pytest.mark.parametrize("same_second", [False, True])
async def test_the_first_roll_counts_however_the_log_is_ordered(rolz, newest_first, same_second):
    rolz.say(ROOM, "here goes")
    rolz.paste(ROOM, LINE, 2, 1)
    rolz.paste(ROOM, LINE, 6, 6, **({"time": rolz.rooms[ROOM][-1]["time"]} if same_second else {}))
    if newest_first:
        rolz.rooms[ROOM].reverse()
    assert await look(rolz) == (2, 1)


@pytest.mark.parametrize(
    "changes",
    [
        {"result": 8, "time": 1_800_000_000},
        {"details": "( 3 + 5 )"},
        {"details": '(<b class="d6">3</b>&#160;+<b class="d6">5</b>)'},
        {"input": "#2D6 ", "comment": f" #{CODE.lower()} wish me luck"},
    ],
)
async def test_harmless_differences_in_the_answer_are_read(rolz, changes):
    rolz.paste(ROOM, LINE, 3, 5, **changes)
    assert await look(rolz) == (3, 5)


async def test_a_modifier_is_not_taken_for_a_face(rolz):
    rolz.paste(ROOM, f"#2d6-4 #{CODE}", 1, 2)
    assert await look(rolz, Spec(2, 6, -4)) == (1, 2)


async def test_one_die_needs_no_details(rolz):
    rolz.paste(ROOM, f"#1d6+1 #{CODE}", 4, details="")
    assert await look(rolz, Spec(1, 6, 1)) == (4,)


@pytest.mark.parametrize(
    "changes",
    [{"result": "9"}, {"result": None}, {"details": "(7 +1)"}, {"details": "(3 +4 +1)"}, {"details": None}],
)
async def test_a_strange_first_roll_is_trouble_and_a_second_does_not_replace_it(rolz, changes):
    rolz.paste(ROOM, LINE, 3, 5, **changes)
    rolz.paste(ROOM, LINE, 6, 6)
    with pytest.raises(RoomTrouble, match="does not read as a roll of 2d6"):
        await look(rolz)


async def test_two_rolls_in_no_known_order_are_trouble(rolz):
    rolz.paste(ROOM, LINE, 3, 5, time="yesterday")
    rolz.paste(ROOM, LINE, 6, 6)
    with pytest.raises(RoomTrouble, match="which came first"):
        await look(rolz)


@pytest.mark.parametrize(
    ("response", "message"),
    [
        ({"status": 503}, "HTTP 503"),
        ({"status": 302, "headers": {"Location": "/api/roomlog?room=other"}}, "HTTP 302"),
        *[
            ({"body": body}, "did not answer with a room's log")
            for body in (
                b"",
                b"<html>",
                b"[]",
                b'{"error": 1}',
                b'{"items": [3]}',
                b'{"items": [{"type": "\xff"}]}',
            )
        ],
        ({"body": b" " * (LARGEST_LOG + 1)}, "over 4 MB"),
    ],
)
async def test_errors_and_odd_replies_are_trouble(rolz, response, message):
    rolz.answer = lambda: web.Response(**response)
    with pytest.raises(RoomTrouble, match=message):
        await look(rolz)
    assert rolz.reads == [ROOM]


async def test_a_service_that_hangs_is_given_up_on(rolz):
    rolz.hangs = True
    with pytest.raises(RoomTrouble, match="in time"):
        await look(rolz, patience=0.05)


async def test_a_service_that_is_down_is_trouble():
    async with TestServer(web.Application(), host="127.0.0.1") as server:
        url = str(server.make_url(""))
    with pytest.raises(RoomTrouble, match="could not be reached"):
        await find_roll(url, ROOM, CODE, DICE)
