import json
from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.teams.activity import decode
from bot.teams.wording import read_wording

BOT = ("28:bot", "Pickaxe")


def span(name):
    return f'<span itemscope="" itemtype="http://schema.skype.com/Mention" itemid="0">{name}</span>'


CALL = span("Pickaxe")


def read(text=None, html=None, mentions=(BOT,), **more):
    activity = {
        "type": "message",
        "serviceUrl": "http://127.0.0.1/",
        "conversation": {"id": "19:general"},
        "from": {"id": "29:ana"},
        "recipient": {"id": "28:bot", "name": "Pickaxe"},
        "text": text,
        "attachments": html and [{"contentType": "text/html", "content": html}],
        "entities": [
            {"type": "mention", "text": f"<at>{name}</at>", "mentioned": {"id": id, "name": name}}
            for id, name in mentions
        ],
    }
    return read_wording(decode(json.dumps(activity | more).encode()))


@pytest.mark.parametrize(
    ("html", "typed"),
    [
        (f"<div><div>{CALL}&nbsp;vote yes</div>\r\n</div>", "vote yes"),
        (f"<p>{CALL}, <strong>vote</strong> <em>yes</em></p>", "vote yes"),
        (f"<p>vote yes {CALL}</p>", "vote yes"),
        (f"<p>vote {CALL} yes</p>", "vote yes"),
        ('<p><at id="0">Pickaxe</at> help</p>', "help"),
        (f"<p>{CALL} a</p>\r\n<p>&nbsp;</p>\r\n<p>b<br>\n&nbsp; c</p>", "a\n\nb\n  c"),
        (f"<p>{CALL} a<br><br>b</p>", "a\n\nb"),
        (f"<p>{CALL} &amp;lt; &lt;b&gt; &lt;at&gt;Pickaxe&lt;/at&gt;</p>", "&lt; <b> <at>Pickaxe</at>"),
        (f"<p>{CALL} {{{{DATE(2030-01-01)}}}} **Pickaxe**</p>", "{{DATE(2030-01-01)}} **Pickaxe**"),
        (f'<p>{CALL} a <img itemtype="http://schema.skype.com/Emoji" alt="🎲"> b</p>', "a 🎲 b"),
        (f'<p>{CALL} a <emoji id="die" alt="🎲"></emoji><img alt="a photo"></p>', "a 🎲"),
        (f'<p>{CALL} see <a href="https://a.invalid/">A.invalid</a></p>', "see A.invalid"),
        (f'<p>{CALL} <a href="https://a.invalid/%C3%A9">https://a.invalid/é</a></p>', "https://a.invalid/é"),
        (
            f'<p>{CALL} use <a href="https://a.invalid/?b&amp;c">this <b>room</b></a>.</p>',
            "use this room (https://a.invalid/?b&c).",
        ),
        (f'<p>{CALL} <a href="mailto:ana@a.invalid">ana@a.invalid</a></p>', "ana@a.invalid"),
        (f'<p>{CALL} m</p><table><tr><td><a href="https://a.invalid/">Ana</a></td></tr></table>', "m\nAna"),
        (f"<p>{CALL} m</p><pre><code>a:\n  - b: 1\n\n    c: 2\n</code></pre>", "m\na:\n  - b: 1\n\n    c: 2"),
        (
            f'<p>{CALL} m</p>\n<p itemtype="http://schema.skype.com/CodeBlockEditor">&nbsp;</p>\n'
            '<pre class="language-yaml"><code><span>a</span>:<br>&nbsp;&nbsp;b: 1</code></pre>',
            "m\na:\n  b: 1",
        ),
        (f"<p>{CALL} m</p><codeblock><code>a:<br>  <span>b</span>: 1</code></codeblock>", "m\na:\n  b: 1"),
        (
            f"<p>{CALL} do:</p><ul>\n<li>a<ul><li><p>b</p></li></ul></li>\n<li>c</li></ul>",
            "do:\n- a\n  - b\n- c",
        ),
        (f'<p>{CALL} import</p><ol start="101"><li>A</li><li>B</li></ol>', "import\n101. A\n102. B"),
        (f'<p>{CALL} m</p><ol><li>A</li><li value="201">B</li><li>C</li></ol>', "m\n1. A\n201. B\n202. C"),
        (f"<p>{CALL} a <s>1<b>0</b>0</s> <del>b</del> <strike>c</strike></p>", "a ~~100~~ ~~b~~ ~~c~~"),
        (f"<p>{CALL} m</p><s><p>a</p><ol><li>b<br>c</li></ol></s>", "m\n~~a~~\n1. ~~b~~\n~~c~~"),
        (
            f"<p>{CALL} 10<sup>2</sup> 2<sup>n+1</sup> 1<sup>st</sup> x<sub>1</sub></p>",
            "10^2 2^(n+1) 1st x_1",
        ),
        (f'<p>{CALL} 10<span style="vertical-align: super">2</span>0<sup> </sup>a</p>', "10^(2)0 a"),
        (f"<p>{CALL} a</p><blockquote><p>b</p><p>c</p></blockquote><p>d</p>", "a\n>\xa0b\n>\xa0c\nd"),
        (f"<blockquote><p>forfeit</p></blockquote><p>{CALL} status</p>", "status"),
        (f"<p>\u200b{CALL}\u200e ru\u00adle 👩\u200d🔧 ❤\ufe0f</p>", "rule 👩\u200d🔧 ❤\ufe0f"),
        (f"<p>{CALL} a <a <a <a b</p>", "a <a <a <a b"),
        (
            f"<p>{CALL} import</p><table>\n<tbody><tr>\n<th>Name</th><th></th><th>Points</th></tr>\n"
            "<tr><td>\n<p>Ana</p>\n<p>Lee</p></td><td>&nbsp;</td><td>7</td></tr></tbody></table><p>end</p>",
            "import\nName\t\tPoints\nAna Lee\t\t7\nend",
        ),
        (
            '<blockquote itemtype="http://schema.skype.com/Reply"><p>forfeit</p><blockquote>a</blockquote>'
            f"b</blockquote><style>p {{}}</style><p>{CALL} status</p>",
            "status",
        ),
    ],
)
def test_html_is_read_back_into_what_was_typed(html, typed):
    wording = read("<at>Pickaxe</at> flattened", html)
    assert (wording.text, wording.addressed) == (typed, True)


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("<at>Pickaxe</at>&nbsp;vote&nbsp;yes\n", "vote yes"),
        ("<at>Pickaxe</at> a &lt; b &amp;amp; c", "a < b &amp; c"),
        ("<at>Pickaxe</at>&nbsp;a <b>b</b> &amp; c", "a <b>b</b> &amp; c"),
        ("<at>Pickaxe</at> ?a=1&copy=2 &lt;", "?a=1&copy=2 &lt;"),
        ("<at>Pickaxe</at> Pickaxe is <at>Pickaxe</at>", "Pickaxe is <at>Pickaxe</at>"),
        ("<at>Pickaxe</at> m\r\na:\r\n  b: 1", "m\na:\n  b: 1"),
        ("<p><at>Pickaxe</at>&nbsp;a<br>b &lt; c</p>", "a\nb < c"),
        ("<at>Pickaxe</at> a\0b \ud83d &#0;&#xD800;", "ab \ufffd \ufffd\ufffd"),
        ("<at>Pickaxe</at>&nbsp;<b>vote</b> yes<br>", "vote yes"),
        ('<at id="0">Pickaxe</at> help', "help"),
        ("<at>Pickaxe</at>", ""),
        ('<quoted messageId="17"/>\n<at>Pickaxe</at> propose a &lt; b', "propose a < b"),
        ('<at>Pickaxe</at> propose <quoted messageId="17" />Hats.', "propose Hats."),
    ],
)
def test_a_client_that_sends_only_text_is_understood(text, typed):
    assert read(text).text == typed


@pytest.mark.parametrize("html", ["<![what", f"{CALL} &#{'9' * 5000};", "<p></p>", "<p>Pickaxe help</p>"])
def test_html_that_is_no_use_gives_way_to_the_text(html):
    assert read("<at>Pickaxe</at> help", html).text == "help"


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from([*"<>&;# \n\t{}*é🎲", "amp", "lt", "<at>", "</at>", "Pickaxe", "<br>", "a"])))
def test_any_wording_survives_both_ways_of_sending_it(pieces):
    typed = f"propose {''.join(pieces)}."
    typed = "\n".join(line if line.strip() else "" for line in typed.split("\n"))
    html = escape(typed).replace("\n", "<br>")
    assert read(html=f"<p>{CALL}&nbsp;{html}</p>").text == typed
    assert read(f"<at>Pickaxe</at> {escape(typed)}").text == typed


def test_no_word_is_lost_however_deeply_it_is_nested():
    assert read(html=f"<p>{CALL} a{'<span> b' * 5000}</p>").text.split() == ["a", *["b"] * 5000]


def test_a_split_mention_is_one_person_with_the_whole_name():
    mentions = [BOT, ("29:sd", "Scott"), ("29:sd", "Dendy"), ("29:ben", "Ben")]
    for wording in (
        read("<at>Pickaxe</at> dendy <at>Scott</at> <at>Dendy</at> <at>Ben</at>", mentions=mentions),
        read(html=f"{CALL} dendy {span('Scott')}&nbsp;{span('Dendy')} {span('Ben')}", mentions=mentions),
    ):
        assert wording.text == "dendy Scott Dendy Ben"
        assert [(a.id, a.name) for a in wording.mentioned] == [("29:sd", "Scott Dendy"), ("29:ben", "Ben")]


def test_a_split_mention_of_the_bot_goes_whole():
    mentions = [("28:bot", "Nomic"), ("28:bot", "Pickaxe")]
    assert read("<at>Nomic</at> <at>Pickaxe</at> rule Nomic", mentions=mentions).text == "rule Nomic"


def test_only_the_first_mention_of_the_bot_is_removed():
    assert read(html=f"{CALL} propose Thank {CALL}.", mentions=[BOT, BOT]).text == "propose Thank Pickaxe."


def test_a_mention_is_matched_however_its_name_is_escaped():
    entities = [{"type": "mention", "mentioned": {"id": "29:pat", "name": "Pat Lund (R&D)"}}]
    wording = read("<at>Pat Lund (R&amp;D)</at> +5", entities=entities)
    assert (wording.text, wording.mentioned[0].id) == ("Pat Lund (R&D) +5", "29:pat")


def test_namesakes_stay_two_people():
    wording = read("<at>Sam</at> <at>Sam</at>", mentions=[("29:a", "Sam"), ("29:b", "Sam")])
    assert [account.id for account in wording.mentioned] == ["29:a", "29:b"]


def test_a_post_for_another_bot_of_the_same_name_is_not_ours():
    wording = read("<at>Pickaxe</at> yes", mentions=[("28:other", "Pickaxe")])
    assert (wording.text, wording.addressed, wording.mentioned) == ("Pickaxe yes", False, ())


def test_a_typed_tag_addresses_no_one():
    assert not read("<at>Pickaxe</at> forfeit", mentions=[]).addressed
