import os
import random
import shutil
import stat
import subprocess

import pytest

from tests.harness import Judge, address, message, password

MAIL = message(address("England"), f"SIGNON Edemo {password('England')}\nF Lon-Nth")


def rewrite(judge, name, old, new):
    path = judge.home / name
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("[timetable]", "[timetable", "not valid TOML"),
        ("format = 1", "format = 2", "from a newer judge"),
        ("format = 1\n", "", "format"),
        ("number = 1", 'number = "one"', "number must be a whole number"),
        ("dias = true", "dais = true", 'no key "settings.dais"'),
        ('stage = "playing"', 'stage = "asleep"', "stage must be one of"),
        ('role = "France"', 'role = "Gaul"', "one seat for each"),
        ('"-MTWTF-"', '"-------"', "At least one day"),
        ('"F lon"', '"F xyz"', "xyz"),
        ('colours = "white"', 'colours = "blue"', "settings.colours"),
        ("number = 1", "number = 4", "last_played"),
        ("clock = 1410", 'clock = "1410"', "must be a number"),
    ],
)
def test_a_damaged_game_is_named_left_untouched_and_stops_no_other(demo, old, new, fault):
    demo.all_order()
    shutil.copytree(demo.home / "games/demo", demo.home / "games/sound")
    demo.run("check")
    rewrite(demo, "games/demo/game.toml", old, new)
    for arguments, status in [(["show", "demo"], 1), (["check"], 1), (["process", "demo"], 1), (["mail"], 75)]:
        complaint = demo.refused(*arguments, stdin=MAIL, status=status)
        assert "game.toml" in complaint
        assert fault in complaint
    demo.now = demo.now.replace(day=7)
    ticked = demo.attempt("tick")
    assert (ticked.status, demo.phase("sound")) == (1, "F1901M")
    assert "Game 'demo' was passed over" in ticked.err
    assert "sound" in demo.attempt("list").out


@pytest.mark.parametrize("name", ["boards/000001.toml", "phases/000002.toml", "journal/000002.toml", "game.toml"])
@pytest.mark.parametrize("harm", ["remove", "cut"])
def test_check_names_the_file(demo, name, harm):
    demo.run("process", "demo", "--force")
    demo.run("process", "demo", "--force")
    path = demo.home / "games/demo" / name
    if harm == "cut":
        path.write_bytes(path.read_bytes()[:25])
    elif name.startswith("journal"):
        path.write_bytes(b"\xff\x00")
    else:
        path.unlink()
    assert name in demo.refused("check", "demo")


def test_check_warns_when_history_adjudicates_differently(demo):
    demo.all_order()
    demo.run("process", "demo")
    rewrite(demo, "games/demo/phases/000003.toml", '"F nth"', '"F eng"')
    checked = demo.attempt("check")
    assert checked.status == 0
    assert "phases/000003.toml: S1901M comes out differently" in checked.err


def test_no_line_lost_from_a_game_file_brings_an_unexpected_fault(demo):
    demo.signed_on("England", "F Lon-Nth", "SET ABSENCE Feb 1", "PHASE F1901M", "F Nth H")
    path = demo.home / "games/demo/game.toml"
    lines = path.read_text().splitlines(keepends=True)
    for place in random.Random(1).sample(range(len(lines)), 80):
        path.write_text("".join(lines[:place] + lines[place + 1 :]))
        assert demo.attempt("process", "demo", "--dry-run").status in (0, 1)


def test_a_home_copied_with_tar_works_elsewhere(demo, tmp_path):
    demo.all_order()
    (tmp_path / "elsewhere").mkdir()
    subprocess.run(["tar", "-C", demo.home, "-cf", tmp_path / "home.tar", "."], check=True)
    subprocess.run(["tar", "-C", tmp_path / "elsewhere", "-xf", tmp_path / "home.tar"], check=True)
    shutil.rmtree(demo.home)
    assert "results for Spring" in Judge(tmp_path / "elsewhere").tick(days=1)


@pytest.mark.parametrize(
    ("folder", "name"), [("copy", "copy"), ("Old Demo.bak", "old-demo-bak"), ("Demo", "demo-2"), ("Спорт", "game")]
)
def test_a_folder_copied_in_is_picked_up_by_check(demo, folder, name):
    demo.all_order()
    shutil.copytree(demo.home / "games/demo", demo.home / "games" / folder)
    demo.run("check")
    assert f"({name}.001)" in demo.tick(days=1)


def test_a_damaged_cache_is_made_again(demo):
    demo.spawn("mail", stdin=MAIL)
    kept = list(demo.home.glob("cache/*"))
    assert len(kept) == 3
    for path in kept:
        path.write_bytes(path.read_bytes()[:200])
    assert "Fleet London -> North Sea" in demo.spawn("mail", stdin=MAIL).out


def test_an_older_game_file_put_back_destroys_no_phase(demo):
    head = demo.home / "games/demo/game.toml"
    backup = head.read_bytes()
    for _ in range(2):
        demo.run("process", "demo", "--force")
    head.write_bytes(backup)
    assert "is older than other files" in demo.attempt("check").err
    assert len(list(demo.home.glob("games/demo/set-aside-*/phases/*"))) == 2
    assert "results for Spring" in demo.run("process", "demo", "--force")


def test_a_question_about_a_damaged_game_holds_up_no_order(demo):
    demo.run("new", "old")
    (demo.home / "games/old/game.toml").write_text("[")
    assert "repaired a damaged file" in demo.signed_on("England", "F Lon-Nth", "SUMMARY old")
    assert demo.on_file("England") == ["Fleet London -> North Sea"]


def test_a_lost_agenda_is_rebuilt(demo):
    demo.all_order()
    shutil.rmtree(demo.home / "agenda")
    assert "results for Spring" in demo.tick(days=1)


def test_the_store_is_private(judge):
    judge.run("new", "demo", "--player", "England=pat@example.org")
    judge.mail("pat@example.org", "HELP")
    paths = [path for path in judge.home.rglob("*") if path.name != "judge.toml" and path.parent.name != "cache"]
    assert [path for path in paths if stat.S_IMODE(path.stat().st_mode) & 0o077] == []


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a folder away")
def test_mail_for_a_home_of_another_user_is_kept_by_the_mail_server(demo):
    os.chown(demo.home, 12345, -1)
    assert "another user" in demo.refused("mail", stdin=MAIL, status=75)


@pytest.mark.parametrize(
    "text", ["timezone = 'Mars/Olympus'", "adress = 'a@b'", "code = 5", "[", "address = 'a b'", "code = 'A B'"]
)
def test_a_fault_in_judge_toml_is_named(demo, text):
    (demo.home / "judge.toml").write_text(text)
    assert "judge.toml" in demo.refused("list")
    assert "judge.toml" in demo.refused("mail", stdin=MAIL, status=75)
