import codecs

import pytest

from bot.documents.rulesets.reader import read_ruleset

CLUB = """Café Nomic

Rules

Immutable Rules

100. The game is called “Café™”.
101. A change goes like this:
- Step 1) Someone proposes it.
- Step 2) The rest vote.
102. An amended rule gains a letter (so Rule 223b becomes 223c).

Mutable Rules

200. A turn has two parts:
- 1) Propose.
- 2) Roll with `#1d6 #points`
201The dice decide how many votes you have.
202a. Anyone may invite a friend.
The friend starts on zero.
203. "The Biscuit Tin"
Crumbs go in the tin."""
CLUB_RULES = [
    ("100", False, "The game is called “Café™”."),
    ("101", False, "A change goes like this:\n- Step 1) Someone proposes it.\n- Step 2) The rest vote."),
    ("102", False, "An amended rule gains a letter (so Rule 223b becomes 223c)."),
    ("200", True, "A turn has two parts:\n- 1) Propose.\n- 2) Roll with `#1d6 #points`"),
    ("201", True, "The dice decide how many votes you have."),
    ("202a", True, "Anyone may invite a friend.\nThe friend starts on zero."),
    ("203", True, '"The Biscuit Tin"\nCrumbs go in the tin.'),
]
DASHES = "-" * 60


def read(source):
    return [(rule.number, rule.mutable, rule.text) for rule in read_ruleset(source).rules]


def texts(source):
    return {number: text for number, _, text in read(source)}


def test_numbered_rules_under_two_headings_keep_their_wording():
    assert read(CLUB) == CLUB_RULES
    assert not read_ruleset(CLUB).notes
    assert [str(passage) for passage in read_ruleset(CLUB).left_out] == ["Lines 1-3: “Café Nomic Rules”"]


@pytest.mark.parametrize(
    "saved",
    [
        CLUB.replace("\n", "\r\n").encode(),
        CLUB.replace("\n", "\r").encode(),
        CLUB.replace("\n", "  \n").encode("utf-8-sig"),
        CLUB.encode("utf-16"),
        codecs.BOM_UTF16_BE + CLUB.encode("utf-16-be"),
        CLUB.encode("utf-16-le"),
        CLUB.encode("utf-32"),
        CLUB.encode("cp1252"),
        CLUB.replace(" ", "\xa0"),
        CLUB.replace("\n2", "\n\u200b2"),
        CLUB.replace("\n\n", "\n"),
        CLUB.replace("202a.", "\x1b[32m202a.\x1b[0m"),
        f"```\n{CLUB}\n```",
        "".join(f"<div>{line or '<br>'}</div>" for line in CLUB.split("\n")),
        CLUB.replace("\n", "<br>"),
        f"<html><body><pre>{CLUB}</pre></body></html>",
    ],
    ids=range(16),
)
def test_the_way_it_was_saved_makes_no_difference(saved):
    assert read(saved) == CLUB_RULES


@pytest.mark.parametrize(
    "form",
    [
        *("{n}. {t}", "{n}) {t}", "({n}) {t}", "{n}: {t}", "{n} - {t}", "{n} {t}", "{n}\t{t}", "{n}.\n{t}"),
        *("{n}\\. {t}", "- {n}. {t}", "* '{n}.' {t}", "*{n}. {t}", "*'''{n}. {t}", "  {n}. {t}", "#{n} {t}"),
        *("**{n}** {t}", "**{n}.** {t}", "**{n}**. {t}", "__{n}__ {t}", "**Rule {n}:** {t}", "**{n}**\n{t}"),
        *("Rule {n}\n{t}", "RULE {n}. {t}", "Rule #{n}: {t}", "Rule {n}/3\n\n    {t}", "§ {n} {t}"),
        *("## {n}\n{t}", "### {n}.\n\n{t}", "#### {n}: {t}", "### {n} — {t}", "### Rule {n} ###\n{t}"),
        *("Rule {n}\n--------\n{t}", "=== {n} ===\n{t}", "[#{n}](rules/{n}.md): {t}", "• Rule {n}\n\n  {t}"),
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n", f"\n\n{DASHES}\n\n", "\n*\n"])
def test_each_way_to_write_a_number_gives_the_same_rules(form, gap):
    rules = [("101", False, "Obey."), ("102", False, "Vote."), ("201", True, "Roll."), ("601", True, "Win.")]
    written = [form.format(n=number, t=text) for number, _, text in rules]
    assert read(gap.join(["Immutable Rules", *written[:2], "Mutable Rules", *written[2:]])) == rules


@pytest.mark.parametrize(
    "label",
    [
        *(
            "Rule 101 (IMMUTABLE)\n",
            "## 101 (IMMUTABLE)\n",
            "Rule 101. [immutable]\n",
            "### 101 (Immutable): ",
        ),
        *("**101.** *immutable.* ", "101. (immutable) ", "Rule 101 - Immutable\n", "Rule 101\nImmutable\n"),
        *("Rule 101\nType: Immutable\n\n", "**Rule 101 (Immutable)**\n", "101. Immutable: "),
    ],
)
def test_a_rule_may_carry_its_own_mark_and_unmarked_means_mutable(label):
    unmarked = (
        "## 102"
        if "#" in label
        else "Rule 102"
        if "Rule" in label
        else "**102.**"
        if "*" in label
        else "102."
    )
    assert read(f"{label}Obey.\n\n{unmarked}\nRoll.") == [("101", False, "Obey."), ("102", True, "Roll.")]


@pytest.mark.parametrize(
    "heading",
    [
        *(
            "IMMUTABLE",
            "I. Immutable Rules",
            "### *Immutable Rules*",
            "Initial Imutable Rules",
            "Immutable rules:",
        ),
        *(
            "## Immutable Rules (100‑series)",
            "Immutable Rules\n===",
            "## 1. Immutable Rules",
            "**Immutable Rules**",
        ),
    ],
)
def test_section_headings_come_in_many_spellings(heading):
    assert read(f"{heading}\n\n301. Obey.") == [("301", False, "Obey.")]


def test_a_rule_that_talks_of_mutability_is_not_marked_by_it():
    source = (
        "Mutable Rules\n201. Immutable rules win.\n202. Rules 1-9 (immutable) stay.\n203. *Immutable Things*"
    )
    assert read(source) == [
        ("201", True, "Immutable rules win."),
        ("202", True, "Rules 1-9 (immutable) stay."),
        ("203", True, "*Immutable Things*"),
    ]


def test_hard_wraps_do_not_begin_rules_where_numbers_have_a_line_of_their_own():
    wrapped = (
        "Rules in the\n200's can change, as can rule\n314. So says\nRule 205.\n150 points win.\n"
        "Rule 9 applies."
    )
    source = f"Rule 101 (IMMUTABLE)\n\n{wrapped}\n\n{DASHES}\nRule 205\n\nRoll.\n\n{DASHES}\nRule 601\n\nWin."
    assert read(source) == [("101", False, wrapped), ("205", True, "Roll."), ("601", True, "Win.")]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "wrapped",
    [
        "Numbers start with\n301. Each takes the next.",
        "This overrides rule\n102. It always will.",
        "These are rules\n101-116 (immutable) and the rest are\nmutable.",
        "You need\n200 (positive) points.\n100 points are half.",
        "Meet at\n10:30 and roll\n2d6.",
    ],
)
def test_hard_wraps_do_not_begin_rules_that_are_numbered_the_same_way(wrapped, gap):
    source = gap.join([f"101. {wrapped}", "102. Vote.", "103. Roll."])
    assert texts(source) == {"101": wrapped, "102": "Vote.", "103": "Roll."}


def test_rules_need_no_full_stop():
    assert [*texts("101. No cheating\n102. Be kind\n105. Bring cake\n201. Roll")] == [
        "101",
        "102",
        "105",
        "201",
    ]


def test_a_hanging_indent_is_taken_off_and_inner_indents_stay():
    assert texts("101. Pick\n     one of:\n       a) tea") == {"101": "Pick\none of:\n  a) tea"}


def test_players_steps_and_topics_are_not_rules_and_the_order_is_free():
    source = """Player List
-----------
1. Ana (8 points)
2. Ben (3 points)
3. Cy
4. Dee

# Voting

## Immutable Rules

**316** *One each*

Vote so:
 1. Think.
 2. Speak.

## Mutable Rules

**205** Count them.

# Winning

## Immutable Rules

**112** Points win.

# Players

1. Eve
"""
    assert read(source) == [
        ("316", False, "*One each*\n\nVote so:\n 1. Think.\n 2. Speak."),
        ("205", True, "Count them."),
        ("112", False, "Points win."),
    ]
    left_out = " ".join(passage.text for passage in read_ruleset(source).left_out)
    assert all(words in left_out for words in ("Ana", "Dee", "Winning", "Eve"))


def test_code_blocks_and_sub_headings_stay_in_their_rule():
    body = "Post:\n```\n## 102 (IMMUTABLE)\nMutable Rules\n```\n\n#### 307b: Items\n\n#### Players\n\n1. A"
    assert read(f"# Rules\n## 307\n{body}\n# 330\nCorgis.") == [("307", True, body), ("330", True, "Corgis.")]


def test_a_fence_that_never_closes_swallows_nothing():
    assert texts("101. Type\n```\n102. Vote.") == {"101": "Type\n```", "102": "Vote."}


def test_negative_numbers_take_their_mutability_from_the_section():
    source = (
        "## Immutable Rules\n### Rule -216.\nDo:\n\n1. this\n\n2. that\n"
        "## Mutable Rules\n### Rule -112.\nRoll."
    )
    source += "\n### Rule 4.\nWin."
    assert read(source) == [
        ("-216", False, "Do:\n\n1. this\n\n2. that"),
        ("-112", True, "Roll."),
        ("4", True, "Win."),
    ]


def test_a_game_numbered_from_one_keeps_its_steps_and_its_players_apart():
    source = (
        "Players\n1. Ana\n2. Ben\n\nRules\n"
        "1. Obey.\n2. Do:\n1. this;\n2. that;\n3. more.\n3. Roll:\n  1. high\n4. Win."
    )
    assert texts(source) == {
        "1": "Obey.",
        "2": "Do:\n1. this;\n2. that;\n3. more.",
        "3": "Roll:\n1. high",
        "4": "Win.",
    }


def test_low_and_high_numbers_may_share_a_ruleset():
    source = "Immutable Rules\n1. Obey.\n2. Vote.\nMutable Rules\n101. Do:\n1. this.\n102. Win.\n103. Stop."
    assert [*texts(source)] == ["1", "2", "101", "102", "103"]
    assert len(read("\n".join(f"{number}. Obey." for number in range(1, 400)))) == 399


def test_banners_and_a_footer_between_dividers_are_left_out():
    source = (
        f"{DASHES}\nRule 101/2 (Power=3)\nTitle\n\n   Obey.\n\n"
        f"{DASHES}\n{'=' * 60}\nVoting\n   About votes.\n"
    )
    source += f"{DASHES}\nRule 869/4 (Power=1)\nVotes\n\n   Vote.\n\n{DASHES}\nTHE END"
    assert texts(source) == {"101": "(Power=3)\nTitle\n\n   Obey.", "869": "(Power=1)\nVotes\n\n   Vote."}
    assert [passage.text for passage in read_ruleset(source).left_out] == [
        "Voting\n   About votes.",
        "THE END",
    ]


def test_a_title_that_sounds_like_a_section_is_still_a_title():
    assert texts("## 1. Players\nTwo.\n## 2. Scores\nHigh.") == {"1": "Players\nTwo.", "2": "Scores\nHigh."}
    assert texts("Rule 103 (Old)\nMutable Rules\nThey change.") == {
        "103": "(Old)\nMutable Rules\nThey change."
    }


def test_amounts_in_a_body_are_not_rules():
    prices = "Prices:\n100 gold for a farm\n250 Gold for a fort\n500: a crown"
    assert texts(f"101. Obey.\n102. {prices}\n201. Roll.")["102"] == prices
    assert [*texts("**101** Obey.\n\n**200** points win.\n\n**301** Roll.")] == ["101", "301"]
    assert [*texts("Rule 201\nSee below.\n\n314. That one.\n\nRule 601\nWin.")] == ["201", "601"]


def test_a_table_of_contents_is_left_out():
    assert texts("Contents\n101 Law\n102 Votes\n\n101. Obey.\n\n102. Vote.") == {
        "101": "Obey.",
        "102": "Vote.",
    }


def test_a_table_of_rules_is_read_by_its_columns():
    source = "Rule | Mutable | Text\n--- | --- | ---\n[101](a.md) | N | Obey\n[201](b.md) | Y | Roll"
    assert read(source) == [("101", False, "Obey"), ("201", True, "Roll")]


def test_repealed_rules_are_not_in_force_and_a_change_log_is_not_rules():
    source = (
        "201. Roll.\n202. (Repealed)\n~~203. Sing.~~\n\n"
        "Repealed Rules\n204. Dance.\n\nChange Log\n205. Rejected."
    )
    ruleset = read_ruleset(source)
    assert texts(source) == {"201": "Roll."}
    assert {rule.number: rule.text for rule in ruleset.retired} == {
        "202": "",
        "203": "Sing.",
        "204": "Dance.",
    }
    assert "205. Rejected." in ruleset.left_out[-1].text


@pytest.mark.parametrize(
    "table",
    [
        "Prices:\n100\tA mule\n203\tA barn",
        "Prices follow.\nCost\tItem\n202\tA mule\n300\tA barn",
        "Prices follow.\n\nCost | Item\n--- | ---\n100 | A mule\n203 | A barn",
        "Prices follow.\n500\tA mule\n900\tA barn",
    ],
)
def test_a_table_inside_a_rule_stays_there_though_its_rows_start_with_numbers(table):
    source = f"Mutable Rules\n200. Roll.\n201. {table}\n202. Win.\n203\tRest."
    assert texts(source) == {"200": "Roll.", "201": table, "202": "Win.", "203": "Rest."}


def test_a_footer_under_the_last_rule_is_left_out_but_a_ruled_table_is_not():
    ruleset = read_ruleset("## 201\nRoll.\n\n## 202\nWin.\n\n---\n\n*Last edited on Friday*\n")
    assert ruleset.rules[-1].text == "Win."
    assert [passage.text for passage in ruleset.left_out] == ["*Last edited on Friday*"]
    ruled = f"Prices:\n\n{DASHES}\nA mule costs 3.\n\n{DASHES}\nA barn costs 9."
    assert texts(f"201. Roll.\n\n202. {ruled}")["202"] == ruled


@pytest.mark.parametrize("heading", ["Part B: Rules that are {}", "*****\n{} rules follow\n*****"])
def test_a_wordier_heading_still_gives_mutability(heading):
    source = f"{heading.format('immutable')}\n\n101. Obey.\n\n{heading.format('mutable')}\n\n201. Roll."
    assert read(source) == [("101", False, "Obey."), ("201", True, "Roll.")]


def test_a_quote_that_holds_a_whole_rule_is_not_part_of_its_wording():
    source = "[#101](a.md):\n>\n> Do:\n>\n> 1. this\n>\n\n[#102](b.md): Swear:\n> I will."
    assert texts(source) == {"101": "Do:\n\n1. this", "102": "Swear:\n> I will."}
