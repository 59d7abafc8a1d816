"""What every test server needs: its program, a folder, a port, and a process that is sure to end."""

import os
import pwd
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

LOOPBACK = "127.0.0.1"
PATIENCE = 60


def unavailable(reason):
    if os.environ.get("JUDGE_REQUIRE_SERVERS") == "1":
        pytest.fail(f"{reason}, and JUDGE_REQUIRE_SERVERS is set")
    pytest.skip(reason)


def find_program(name):
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin:/sbin")
    return found or unavailable(f"{name} is not installed; .ci/install-servers installs it")


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 0, f"{command}: {done.stdout}{done.stderr}"
    return done.stdout


def mail_user():
    """Who owns the mail. Servers refuse to deliver as root."""
    return pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())


def make_mail_folder(path):
    """A new folder that `mail_user` owns."""
    path.mkdir()
    os.chown(path, mail_user().pw_uid, mail_user().pw_gid)
    return path


@contextmanager
def server_folder(name):
    """Other users cannot enter pytest's own folders, and their paths are too long for a Unix socket."""
    with tempfile.TemporaryDirectory(prefix=f"judge-{name}-", dir="/tmp") as folder:
        Path(folder).chmod(0o755)
        yield Path(folder)


@contextmanager
def reserved_port():
    """A free port, kept from other tests until the server has bound it too. Nothing listens on it meanwhile."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind((LOOPBACK, 0))
        yield holder.getsockname()[1]


def wait_for(condition, explain):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, explain()
        time.sleep(0.02)
    return value


@contextmanager
def serving(command, port, log):
    """Runs a server in the foreground, from when it listens on the port until the block ends."""
    with log.open("ab") as output:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output)

    def listens():
        assert process.poll() is None, log.read_text()
        with socket.socket() as probe:
            return probe.connect_ex((LOOPBACK, port)) == 0

    try:
        wait_for(listens, log.read_text)
        yield process
    finally:
        process.terminate()
        try:
            process.wait(PATIENCE)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
