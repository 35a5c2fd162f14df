import re

from tests.support.proofs import VECTORS, made_vectors, vectors

MANUAL = VECTORS.with_name("dice.md").read_text(encoding="utf-8")


def manuals_checker():
    names = {}
    exec(re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1], names)
    return names


def test_the_dice_still_give_the_published_vectors():
    assert made_vectors() == vectors()


def test_the_manuals_own_arithmetic_gives_every_face_and_seal():
    checker = manuals_checker()
    proof = vectors()["nomic"]["dice"]
    salt = seal = ""
    for roll in vectors()["nomic"]["rolls"]:
        for entry in proof["salts"]:
            if entry["before"] == roll["n"]:
                salt = checker["next_salt"](salt, entry["contribution"])
        if roll["source"] == "chain":
            assert checker["faces"](proof["game"], salt, roll) == roll["faces"]
        seal = checker["next_seal"](seal, proof["game"], salt, roll)
        assert seal == roll["seal"]
    assert seal == proof["seal"]


def test_the_manuals_own_arithmetic_gives_the_commitment():
    andys = vectors()["andys"]
    (played,) = andys["rounds"]
    cup = (played["keys"]["ana"], andys["dice"]["game"], 1, "ana", played["revealed"]["ana"])
    assert manuals_checker()["commitment"](*cup) == played["commitments"]["ana"]


def test_the_manuals_worked_roll_is_the_first_vector():
    game = vectors()["nomic"]
    anchor, link, salt, mac = re.findall("`([0-9a-f]{64})`", MANUAL)
    assert (anchor, link) == (game["dice"]["anchors"][0]["anchor"], game["rolls"][0]["link"])
    assert manuals_checker()["keyed"](link, "roll", game["dice"]["game"], 1, salt, "1d6", 0).hex() == mac
