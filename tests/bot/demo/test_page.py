import pytest
from playwright.async_api import expect

from bot.demo.workspace import BOT
from cards.elements import button, buttons, call, card, text, text_input
from engine.basics import Person
from tests.support.browser import PHONE


@pytest.fixture
async def quiet(demo):
    """The demo, in its empty channel."""
    await demo.go_to("Random")
    return demo


def bot_posts(demo, *body):
    workspace = demo.client.workspace
    drawn = card(*body, summary="A card")
    return workspace.add(
        workspace.channel("Random"), "", BOT, card=drawn, mentioned=workspace.mentioned_in({}, drawn)
    )


def calling(demo, *names):
    people = [Person(m.id, m.name, m.chat_id) for m in demo.client.workspace.members if m.name in names]
    return call(people, "please act.")


async def test_a_post_with_a_mention_and_two_lines_is_written_by_keyboard(quiet):
    await quiet.composer.press_sequentially("<b>Hi</b> @den")
    for key in ("Enter", "Shift+Enter", "x", "Enter"):
        await quiet.page.keyboard.press(key)
    post = quiet.message("<b>Hi</b>")
    await expect(post.locator(".mention")).to_have_text("Scott Dendy")
    assert await post.locator(".body").inner_text() == "<b>Hi</b> Scott Dendy \nx"
    await expect(quiet.composer).to_have_value("")


async def test_a_post_is_replied_to_by_anyone_but_changed_only_by_its_author(quiet):
    await quiet.post("Lunch?")
    await quiet.message("Lunch?").get_by_role("button", name="Edit").click()
    await quiet.page.get_by_label("Edit your post").fill("Dinner?")
    await quiet.page.keyboard.press("Enter")
    await expect(quiet.message("Dinner?")).to_contain_text("Edited")

    await quiet.be("Ben")
    await expect(quiet.message("Dinner?").get_by_role("button")).to_have_count(0)
    await quiet.pane.get_by_role("button", name="Reply").click()
    await quiet.page.keyboard.type("Gladly\n")
    await expect(quiet.pane.locator(".thread")).to_contain_text(["Gladly"])
    await quiet.message("Gladly").get_by_role("button", name="Delete").click()
    await expect(quiet.pane.locator(".replies")).to_contain_text("has been deleted")


async def test_updates_leave_half_typed_text_and_the_caret_alone(quiet):
    field = text_input("why", "Why", limit=50)
    message = bot_posts(quiet, text("Before"), field)
    await quiet.composer.fill("a draft")
    why = quiet.pane.get_by_label("Why")
    await why.press_sequentially("half typed")
    await why.press("Home")

    quiet.client.workspace.change(message, card=card(text("After"), field, summary="A card"))
    await expect(quiet.message("After")).to_be_visible()
    await quiet.page.keyboard.type("still ")
    await expect(why).to_have_value("still half typed")

    await quiet.be("Ben")
    await expect(why).to_have_value("")
    await quiet.go_to("General")
    await quiet.be("Ana")
    await quiet.go_to("Random")
    await expect(why).to_have_value("still half typed")
    await expect(quiet.composer).to_have_value("a draft")


async def test_an_update_leaves_an_unfolded_form_open(quiet):
    form = {"type": "AdaptiveCard", "body": [text_input("why", "Why", limit=50)]}
    more = buttons({"type": "Action.ShowCard", "title": "More", "card": form})
    message = bot_posts(quiet, text("Before"), more)
    await quiet.click("More")
    await quiet.pane.get_by_label("Why").press_sequentially("half")
    quiet.client.workspace.change(message, card=card(text("After"), more, summary="A card"))
    await expect(quiet.message("After")).to_be_visible()
    await quiet.page.keyboard.type(" typed")
    await expect(quiet.pane.get_by_label("Why")).to_have_value("half typed")


async def test_each_player_is_shown_their_own_cup_and_an_onlooker_none(quiet):
    quiet.dice.load(6, 1)
    quiet.dice.load_cups([2] * 5, [5] * 5)
    for who, command in [("Ana", "new"), ("Ben", "join"), ("Ana", "start"), ("Ana", "deal")]:
        await quiet.be(who)
        await quiet.post(f"@Pickaxe andy {command}")
    table = quiet.message("dice in play")
    cups = set()
    for who in ("Ana", "Ben"):
        await quiet.be(who)
        await expect(table).to_contain_text(f"{who}'s own view")
        cups.add(await table.locator(".ac-container .ac-container", has_text="Your cup").last.inner_text())
    assert len(cups) == 2
    await quiet.be("Dee")
    assert "Your cup" not in await table.inner_text()


async def test_a_click_gets_its_private_toast_even_if_the_card_is_updated_under_it(quiet):
    old = buttons(button("Old button", "retired"))
    message = bot_posts(quiet, text("Before"), old)
    await quiet.pane.get_by_role("button", name="Old button").hover()
    await quiet.page.mouse.down()
    quiet.client.workspace.change(message, card=card(text("After"), old, summary="A card"))
    await expect(quiet.message("Updated")).to_be_visible()
    await quiet.page.mouse.up()
    await expect(quiet.toast).to_contain_text("Only Ana sees this")
    await expect(quiet.message("After")).to_be_visible()
    await quiet.be("Ben")
    await expect(quiet.toast).to_be_empty()


async def test_a_mention_alone_awaits_nobody(quiet):
    bot_posts(quiet, text("<at>Ben</at> is only text here"), calling(quiet, "Ben", "Cy"))
    await expect(quiet.pane.locator(".mention")).to_have_text(["Ben", "Cy"])
    await expect(quiet.hint).to_contain_text("Nobody is awaited")


async def test_one_click_becomes_the_person_who_is_awaited(quiet):
    await quiet.be("Cy")
    await quiet.pane.get_by_role("button", name="Start a Nomic").click()
    await expect(quiet.message("A new Nomic")).to_be_visible()
    await quiet.be("Ana")
    await quiet.hint.get_by_role("button", name="Be Cy").click()
    await expect(quiet.page.get_by_role("radio", name="Cy")).to_be_checked()
    await expect(quiet.pane.locator(".mention.me")).to_have_text("Cy")
    await expect(quiet.pane.locator(".card")).to_be_focused()


async def test_each_person_has_their_own_personal_chat(demo):
    await demo.go_to("Pickaxe")
    await demo.post("xyzzy")
    await expect(demo.message("I don't know the command")).to_be_visible()
    await demo.be("Ben")
    await expect(demo.message("xyzzy")).to_have_count(0)


async def test_a_post_too_big_for_teams_stays_in_the_composer(quiet):
    await quiet.post("x" * 50_001)
    await expect(quiet.toast).to_contain_text("at most 100 KB")
    assert await quiet.composer.input_value() == "x" * 50_001


async def test_nothing_overflows_a_phone(quiet):
    await quiet.page.set_viewport_size(PHONE)
    six = buttons(*(button(f"A long title {n}", "verb") for n in range(6)))
    bot_posts(quiet, text("w" * 300), six)
    await quiet.post("w" * 300)
    await expect(quiet.pane.get_by_role("article")).to_have_count(2)
    for part in [quiet.page.locator("html"), quiet.pane, quiet.pane.locator(".card")]:
        assert await part.evaluate("e => e.scrollWidth - e.clientWidth") == 0


async def test_the_theme_follows_the_system_until_it_is_chosen(demo):
    await demo.page.emulate_media(color_scheme="dark")
    await expect(demo.page.locator("main")).to_have_css("background-color", "rgb(28, 28, 28)")
    await demo.page.get_by_role("button", name="Light theme").click()
    await expect(demo.page.locator("main")).to_have_css("background-color", "rgb(245, 245, 245)")


async def test_a_page_from_another_origin_cannot_post_read_or_frame_the_demo(demo):
    workspace = demo.client.workspace
    act = {"act": "post", "person": workspace.members[0].id, "room": workspace.general.id, "text": "Intruder"}
    await demo.page.goto(demo.url.replace("127.0.0.1", "localhost") + "/healthz")
    attempt = """async ([url, act]) => {
      await fetch(`${url}/demo/act`, { method: "POST", mode: "no-cors", body: JSON.stringify(act) });
      const frame = Object.assign(document.createElement("iframe"), { src: url });
      await new Promise((loaded) => document.body.append(Object.assign(frame, { onload: loaded })));
      return fetch(`${url}/demo/feed`).then(() => "read", () => "refused");
    }"""
    assert await demo.page.evaluate(attempt, [demo.url, act]) == "refused"
    assert "Intruder" not in [message.text for message in workspace.messages.values()]
    await expect(demo.page.frame_locator("iframe").locator("#panes")).to_have_count(0)
