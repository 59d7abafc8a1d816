"""What a player or an observer is sent must not depend on another power's secrets."""

import random
import shutil

import pytest

from tests.harness import Judge, address, password, seats

SPY_LINES = (
    "LIST", "LIST demo", "SUMMARY", "HISTORY", "WHOGAME demo FULL", "PREDICT", "BECOME F", "SET ALL PRESS", "SET DRAW",
    "SET WAIT", "A Par-Bur", "F Lon-Eng", "F Lon S F Bre-Eng", "WHY Par", "TRY\nF Lon-Eng\nENDTRY", "DIARY LIST",
    "DIARY READ 1", "BROADCAST\nHello.\nENDPRESS", "PRESS TO F\nHello.\nENDPRESS", "SET CONCEDE R", "GET DEDICATION",
    "INFO PLAYER one@example.org", "SET ADDRESS", "ROLLBACK",
)  # fmt: skip
WORLDS = (
    ("one@example.org", "firstpw", "A Par-Bur; F Bre-Eng; A Mar H\nSET DRAW\nPHASE S1902M\nA Bur H", "I hate England."),
    ("two@example.org", "secondpw", "A Par H; F Bre-Mao; A Mar-Spa\nSET CONCEDE R", "I love England."),
)


@pytest.fixture(scope="module")
def worlds(tmp_path_factory):
    """Two gunboat games that differ only in who plays France, and in what France has sent."""
    homes = []
    for player, secret, orders, words in WORLDS:
        judge = Judge(tmp_path_factory.mktemp("world"))
        judge.run(
            "new",
            "demo",
            *seats("Master", "England", "Italy"),
            "--player",
            f"France={player}:{secret}",
            "--set",
            "GUNBOAT",
        )
        judge.mail(address("Observer"), f"OBSERVE demo {password('Observer')}")
        judge.run("process", "demo", "--force")
        body = (
            f"SIGNON Fdemo {secret}\nDIARY\n{words}\nENDPRESS\nPRESS TO I\n{words}\n"
            f"ENDPRESS\nBROADCAST\nHi.\nENDPRESS\n{orders}"
        )
        judge.mail(player, body)
        homes.append(judge.home)
    return homes


@pytest.mark.parametrize("seed", range(8))
def test_the_same_mail_reaches_england_and_the_observer_in_both(worlds, tmp_path, seed):
    seen = []
    for number, home in enumerate(worlds):
        judge, chance = Judge(shutil.copytree(home, tmp_path / str(number))), random.Random(seed)
        for _ in range(5):
            judge.signed_on(chance.choice(["England", "Observer"]), *chance.sample(SPY_LINES, 4))
            judge.tick(days=chance.randint(0, 3), hours=chance.randint(0, 23))
        seen.append([mail[:3] for mail in judge.take() if mail.to in (address("England"), address("Observer"))])
    assert len(seen[0]) > 8
    assert seen[0] == seen[1]


def test_what_a_mail_asks_before_its_sign_on_goes_to_its_sender_alone(judge):
    judge.run("new", "dark", "--set", "GUNBOAT", *seats("Turkey"))
    judge.run("new", "demo", *seats("England"))
    judge.mail(address("Turkey"), "REGISTER\nName: Tia\nPhone: 555-0100\nEND")
    judge.take()
    judge.mail(address("Turkey"), f"LIST dark\nWHOIS turkey\nSIGNON Edemo {password('England')}\nF Lon-Nth")
    texts = {mail.to: mail.text for mail in judge.take()}
    for secret in (address("Turkey"), "555-0100"):
        assert secret in texts[address("Turkey")]
        assert secret not in texts[address("England")]
    assert "London -> North Sea" in texts[address("England")]


@pytest.mark.parametrize("become", ["Become: France", "BECOME France:", "BECOME the French"])
def test_a_slip_in_become_shows_no_power_the_orders_of_the_next(demo, become):
    demo.signed_on("Master", "BECOME England", "F Lon-Nth", become, "A Par-Bur")
    (to_england,) = [mail.text for mail in demo.take() if mail.to == address("England")]
    assert "Par" not in to_england
    assert demo.on_file("France") == ([] if "the" in become else ["Army Paris -> Burgundy"])


@pytest.mark.parametrize("line", ["SIGNON ? open crumpet", "SIGNON ?open gunboat crumpet", "CREATE ?x pirates crumpet"])
def test_a_password_in_the_place_of_the_variant_is_not_echoed(judge, line):
    judge.mail("gm@example.org", "CREATE ?open secret\nSET LIST")
    reply = judge.mail("pat@example.org", line)
    assert "variant" in reply
    assert "crumpet" not in reply
