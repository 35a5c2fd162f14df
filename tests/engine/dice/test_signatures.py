from datetime import UTC, datetime, timedelta
from hashlib import sha256

import pytest

from bot.settings import Settings, SettingsError
from engine.dice.beacon import Round, is_signed, published_at, round_to_await
from engine.dice.export import exported
from engine.dice.ledger import Ask, beacon_roll
from engine.dice.notation import Spec
from tests.engine.dice.test_vectors import manuals_checker
from tests.support.proofs import Rolling
from tests.support.sealed import SIGNER, verified

# As drand's quicknet published it.
ROUND = 657413
SIGNATURE = "b713718a38ae728dfd477991af2822e08d2f305e47718cef9f7848ce4050e7be41076862b98fad56e91a6b85b89cd97b"


def test_a_real_round_is_signed_by_the_pinned_key():
    assert is_signed(ROUND, SIGNATURE)
    assert sha256(bytes.fromhex(SIGNATURE)).hexdigest().startswith("fc1873a13f3545aeade8401532ef5519")
    assert published_at(ROUND) == datetime.fromtimestamp(1694775603, UTC)


@pytest.mark.parametrize(
    ("number", "signature"),
    [
        (ROUND + 1, SIGNATURE),
        (-1, SIGNATURE),
        (ROUND, SIGNATURE.upper()),
        (ROUND, SIGNATURE + "00"),
        (ROUND, SIGNATURE[:-2]),
        (ROUND, "97" + SIGNATURE[2:]),  # its negative
        (ROUND, "c0" + "00" * 47),  # the point at infinity
        (ROUND, "xyz"),
    ],
)
def test_nothing_else_is(number, signature):
    assert not is_signed(number, signature)


def test_a_stand_ins_round_is_signed_by_its_own_key_alone():
    assert [is_signed(7, SIGNER.signature(7), *key) for key in ([SIGNER.key], [])] == [True, False]


@pytest.mark.parametrize("milliseconds", [0, 1, 1_999, 2_000, 2_001])
def test_the_awaited_round_is_four_to_seven_seconds_off(milliseconds):
    now = published_at(ROUND) + timedelta(milliseconds=milliseconds)
    assert 4 < (published_at(round_to_await(now)) - now).total_seconds() <= 7


def test_the_real_round_gives_the_manuals_faces_and_passes_verify():
    game = Rolling()
    for player in ("ana", "ben"):
        ask = Ask(player, "points", "turn 1 points", Spec(5, 6))
        game.apply(beacon_roll(game.ledger, ask, Round(ROUND, SIGNATURE)))
    record = game.export()
    by_hand = [manuals_checker()["beacon_faces"](game.ledger.game, r, r["n"]) for r in record["rolls"]]
    assert (
        [[*roll.faces] for roll in exported(game.events).rolls]
        == by_hand
        == [[6, 2, 1, 5, 6], [4, 1, 6, 3, 4]]
    )
    result = verified({"format": 1, "nomic": record})
    assert (result.exit_code, "pinned key: 2 rolls" in result.output) == (0, True)
    record["rolls"][1]["faces"].reverse()
    assert "but its round gives" in verified({"format": 1, "nomic": record}).output


def test_only_a_local_bot_can_be_given_a_stand_ins_key_and_only_loopback_relays():
    guid = "11111111-2222-3333-4444-555555555555"
    deployed = {"MicrosoftAppType": "UserAssignedMSI", "MicrosoftAppId": guid, "MicrosoftAppTenantId": guid}
    key = {"PICKAXE_BEACON_TEST_KEY": SIGNER.key}
    assert not Settings.from_environment(deployed).beacon_test_key
    with pytest.raises(SettingsError, match="Unset PICKAXE_BEACON_TEST_KEY"):
        Settings.from_environment(deployed | key)
    local = Settings.from_environment(key, local=True)
    assert (local.beacon_test_key, local.beacon_urls) == (SIGNER.key, ())
    with pytest.raises(SettingsError, match="loopback only"):
        Settings.from_environment({"PICKAXE_BEACON_URLS": "https://relay.invalid"}, local=True)
