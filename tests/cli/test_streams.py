"""The installed command, with streams that are closed, full or unread."""

import errno
import os
import subprocess
from pathlib import Path

import pytest

from tests.harness import INSTALLED, address, message, password
from tests.servers.sendmail import SendmailScript

needs_dev_full = pytest.mark.skipif(not Path("/dev/full").exists(), reason="this system has no /dev/full")
DEAF = [">&-", ">&- 2>&-", "", pytest.param(">/dev/full 2>&1", marks=needs_dev_full)]


def run(judge, redirection, *arguments, stdin=""):
    """Standard output is a pipe whose reader has gone, unless it is redirected."""
    reader, writer = os.pipe()
    os.close(reader)
    command = ["sh", "-c", f'"$@" {redirection}', "sh", INSTALLED, *judge.arguments(*arguments)]
    try:
        done = subprocess.run(command, input=stdin, stdout=writer, stderr=subprocess.PIPE, text=True)
    finally:
        os.close(writer)
    return done.returncode, done.stderr


@pytest.mark.parametrize("redirection", DEAF)
@pytest.mark.parametrize("arguments", [["process", "demo"], ["tick"]])
def test_a_phase_that_nobody_reads_is_a_success_and_is_mailed(demo, tmp_path, redirection, arguments):
    demo.all_order()
    sendmail = SendmailScript(tmp_path)
    demo.configure(f'[transport]\nkind = "sendmail"\ncommand = "{sendmail.path}"\n')
    demo.now = demo.now.replace(day=6)
    assert run(demo, redirection, *arguments) == (0, "")
    assert (demo.phase(), len(sendmail.calls)) == ("F1901M", 8)


@pytest.mark.parametrize("redirection", DEAF)
def test_a_mail_is_taken_though_nobody_reads_the_reply(demo, redirection):
    mail = message(address("England"), f"SIGNON Edemo {password('England')}\nF Lon-Nth")
    assert run(demo, redirection, "mail", stdin=mail) == (0, "")
    assert demo.on_file("England") == ["Fleet London -> North Sea"]


def test_a_closed_input_is_an_empty_one(demo):
    status, complaint = run(demo, "<&-", "orders", "demo")
    assert (status, complaint[:20]) == (1, "No orders were given")


@needs_dev_full
@pytest.mark.parametrize("arguments", [["export", "demo"], ["--help"]])
def test_a_command_that_only_prints_fails_if_it_cannot(demo, arguments):
    status, complaint = run(demo, ">/dev/full", *arguments)
    assert (status, complaint.count("\n")) == (75, 1)
    assert "No space left" in complaint


@pytest.mark.parametrize(("home", "status", "words"), [("", 2, "is empty"), ("~no-such-user/x", 1, "whole path")])
def test_a_home_that_names_no_folder_is_refused(judge, tmp_path, home, status, words):
    done = judge.spawn("--home", home, "list", cwd=tmp_path)
    assert done.status == status
    assert words in done.err


@pytest.mark.parametrize("name", ["judge.toml/game.json", "missing/game.json"])
def test_a_file_that_cannot_be_written_is_named(demo, name):
    assert f"Cannot write {demo.home / name}: " in demo.refused("export", "demo", "-o", demo.home / name)


def test_a_file_on_a_full_disk_is_to_be_tried_again(demo, tmp_path, monkeypatch):
    def full(path, content):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(Path, "write_bytes", full)
    assert "No space left" in demo.refused("export", "demo", "-o", tmp_path / "game.json", status=75)
