"""The variants through the real command: options, secrets and endings."""

import json
import re
import shutil

import pytest

from tests.harness import Judge, address, password, seats

NAMES = ("ann", "bob", "cat", "dan", "eve", "fay", "gus", "hal")
ENQUIRIES = ("LIST", "LIST demo", "LIST FULL", "SUMMARY demo", "HISTORY demo", "WHOGAME demo", "WHOGAME demo FULL")


def create(judge, variant, *lines):
    return judge.mail(address("Master"), "\n".join([f"CREATE ?demo {password('Master')} {variant}", *lines]))


def sign_up(judge, name, *lines):
    return judge.mail(address(name), "\n".join([f"SIGNON ?demo {password(name)} pirates", *lines]))


def dealt(sent):
    """Each power's player, from the notices of the start."""
    return {
        found[1]: mail.to.partition("@")[0]
        for mail in sent
        if (found := re.search(r"selected as (?!Master)(\w+) ", mail.text))
    }


def write(judge, players, power, *lines, **headers):
    name = players[power]
    return judge.mail(address(name), "\n".join([f"SIGNON {power[0]}demo {password(name)}", *lines]), **headers)


def readers(sent, name):
    """Whose mail, headers included, has this person's address."""
    return {mail.to.partition("@")[0] for mail in sent if address(name) in f"{mail.message}{mail.text}"}


@pytest.fixture(scope="module")
def formed(tmp_path_factory):
    """A home with a game of Powers and Pirates that formed by mail, its players, and all the mail of the sign-up."""
    judge = Judge(tmp_path_factory.mktemp("pirates"))
    create(judge, "pirates", "SET OPTION kattegat=true ballot=true", "SET LIST")
    judge.mail(address("Observer"), f"OBSERVE demo {password('Observer')}")
    for name in NAMES[:-1]:
        sign_up(judge, name, "SET PREFERENCE F", *ENQUIRIES)
    judge.mail(address("Observer"), "\n".join(ENQUIRIES))
    judge.tick(days=8)
    forming = judge.take()
    sign_up(judge, NAMES[-1])
    starting = judge.take()
    return judge, dealt(starting), forming, starting


@pytest.fixture
def pirates(formed, tmp_path):
    judge = Judge(shutil.copytree(formed[0].home, tmp_path / "home"))
    judge.now = formed[0].now
    return judge, formed[1]


def test_ruling_10_nobody_is_named_while_the_game_forms_and_the_pirates_not_at_its_start(formed):
    _, players, forming, starting = formed
    assert all(readers(forming, name) <= {name, "master"} for name in NAMES)
    assert readers(starting, players["Pirates"]) <= {players["Pirates"], "master"}
    assert readers(starting, players["France"]) >= set(NAMES)


def test_the_pirates_stay_hidden_in_play_and_are_named_at_the_end(pirates):
    judge, players = pirates
    pirate = players["Pirates"]
    write(judge, players, "Italy", "build F Rom")
    judge.run("process", "demo")
    write(judge, players, "Pirates", "PRESS TO F\nAhoy.\nENDPRESS", "BROADCAST\nAvast.\nENDPRESS", "F Tun - NAf")
    write(judge, players, "France", "PRESS TO P\nWho goes there?\nENDPRESS", *ENQUIRIES)
    judge.tick(days=8)
    judge.run("process", "demo", "--force")
    judge.mail(address("Observer"), "\n".join(ENQUIRIES))
    sent = judge.take()
    assert readers(sent, pirate) <= {pirate, "master"}
    assert any("Ahoy." in mail.text for mail in sent if mail.to == address(players["France"]))
    assert any("Who goes there?" in mail.text for mail in sent if mail.to == address(pirate))
    for command in (
        ["export", "demo"],
        ["export", "demo", "--format=html"],
        ["show", "demo", "--json"],
        ["report", "demo"],
    ):
        assert address(pirate) not in judge.run(*command)
    for power in players:
        write(judge, players, power, "SET DRAW")
    assert address(pirate) in judge.mail(address("Observer"), "SUMMARY demo")


def test_italy_alone_is_told_of_the_pirate_and_of_a_replacement(pirates):
    judge, players = pirates
    write(judge, players, "Italy", "waive")
    judge.run("process", "demo")
    assert readers(judge.take(), players["Pirates"]) - {"master"} == {players["Pirates"], players["Italy"]}
    write(judge, players, "Pirates", "RESIGN")
    judge.mail(address("Ivy"), f"SIGNON Pdemo {password('Ivy')}")
    judge.mail(address("Observer"), "\n".join(ENQUIRIES))
    sent = judge.take()
    assert readers(sent, "ivy") - {"master"} == {"ivy", players["Italy"]}
    assert readers(sent, players["Pirates"]) <= {players["Pirates"], players["Italy"], "master"}


def test_ruling_13_powers_are_drawn_by_lot_whatever_is_asked_for(tmp_path):
    def deal(folder, *wish):
        judge = Judge(tmp_path / folder)
        create(judge, "pirates")
        game = judge.home / "games" / "demo" / "game.toml"
        game.write_text(re.sub(r"(?m)^seed = \d+$", "seed = 5", game.read_text()))
        for name in NAMES:
            sign_up(judge, name, *wish if name == "ann" else ())
        return dealt(judge.take())

    drawn = deal("plain")
    assert len(drawn) == 8
    assert drawn == deal("asking", f"SET PREFERENCE {'A' if drawn['France'] == 'ann' else 'F'}")


def test_options_are_set_by_mail_before_the_start_only(pirates):
    judge, _ = pirates
    assert judge.show()["position"]["options"] == {"kattegat": True, "ballot": True}
    assert "only before the game starts" in judge.signed_on("Master", "SET OPTION kattegat=false")
    assert 'no option "players"' in judge.signed_on("Master", "SET OPTION players=6")


def test_the_new_world_starts_with_six_when_the_option_says_so(judge):
    create(judge, "newworld", "SET OPTION players=6")
    for name in NAMES[:6]:
        judge.mail(address(name), f"SIGNON ?demo {password(name)} newworld")
    assert sorted(dealt(judge.take())) == ["England", "France", "Muscogee", "Spain", "Susquahannok", "Wendat"]


def test_ballots_stay_out_of_everything_public(pirates):
    judge, players = pirates
    judge.run("process", "demo", "--force")
    for power, vote in (("France", "C 1937"), ("Turkey", "C 1948"), ("Russia", "A 1959")):
        assert f"Vote {vote}" in write(judge, players, power, f"vote {vote}")
    judge.take()
    public = judge.run("process", "demo", "--force", "--json")
    public += write(judge, players, "Austria", *ENQUIRIES, "TRY\nA Vie H\nENDTRY")
    public += judge.run("export", "demo") + judge.run("show", "demo", "--json", "--power", "Austria")
    public += "".join(mail.text for mail in judge.take())
    assert [year in public for year in ("1937", "1948", "1959")] == [False, True, False]


def test_a_failed_trading_post_is_mailed_to_its_sender_alone(judge):
    judge.run("new", "demo", "--variant", "newworld", *seats("France", "Wendat", "England"))
    judge.signed_on("France", "French trading post Wen")
    judge.take()
    judge.run("process", "demo", "--force")
    assert [mail.to for mail in judge.take() if "trading post" in mail.text] == [address("France")]
    assert "trading post" not in judge.run("export", "demo")


def test_a_winter_with_only_a_transform_waits_for_it_but_makes_nobody_late(judge, tmp_path):
    position = tmp_path / "winter.json"
    position.write_text(json.dumps({"phase": "W1650A", "units": {"France": ["F aca", "A que", "A mon"]}, "territory": {
        "France": ["aca", "que", "mon"], "Spain": ["hav", "sag", "ver"]}}))  # fmt: skip
    judge.run("new", "demo", "--variant", "newworld", "--position", position, *seats("France"))
    judge.run("orders", "demo", "Spain", stdin="waive all")
    judge.tick(hours=13)
    assert (judge.phase(), judge.show()["waiting"]) == ("W1650A", [])
    judge.signed_on("France", "transform F Aca")
    judge.tick(hours=1)
    assert judge.show()["position"]["units"] == {"France": ["A aca", "A que", "A mon"]}


def test_a_re_vote_for_a_year_gone_by_ends_the_game_in_a_draw(judge, tmp_path):
    position = tmp_path / "winter.json"
    position.write_text(json.dumps({"phase": "W1904A", "limit": {"kind": "flexible", "year": 1910}}))
    judge.run("new", "demo", "--variant", "pirates", "--option", "ballot=true", "--position", position, *seats("Italy"))
    judge.signed_on("Italy", "vote 1903")
    assert "The game is over." in judge.run("process", "demo")
    assert judge.show()["winners"] == ["Pirates", "Russia"]


@pytest.mark.parametrize("variant", ["world2", "westeros", "newworld", "pirates"])
def test_get_mails_the_manual(judge, variant):
    assert judge.run("variants", variant) in judge.mail(address("Sam"), f"GET {variant}")
