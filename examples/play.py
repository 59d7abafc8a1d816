#!/usr/bin/env python3
"""Play an example game through the `judge` command, in a home that is thrown away afterwards.

    play.py FOLDER [HOME]

Each line of FOLDER/script.txt is a # comment, or one of:

    new ARGUMENTS   judge new ARGUMENTS
    mail FILE       judge mail < FILE
    tick            the clock moves past the deadline, and cron runs judge tick
    process         judge process --force
"""

import json
import shlex
import shutil
import subprocess
import sys
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

MINUTE = timedelta(minutes=1)


class Table:
    def __init__(self, folder: Path, home: Path) -> None:
        self.folder, self.home = folder, home
        self.now = datetime(2027, 1, 4, 10, tzinfo=UTC)
        self.game = ""

    def judge(self, *arguments: str, stdin: bytes = b"", capture: bool = False) -> str:
        command = ["judge", "--home", str(self.home), "--now", self.now.isoformat(), *arguments]
        done = subprocess.run(command, input=stdin, stdout=subprocess.PIPE if capture else None)
        if done.returncode:
            sys.exit(f"{shlex.join(command)} ended with status {done.returncode}")
        return done.stdout.decode() if capture else ""

    def play(self, step: str, *arguments: str) -> None:
        self.now += MINUTE
        if step == "new":
            self.game = arguments[0]
            show(f"$ judge new {self.game} ...")
            self.judge("new", *arguments)
        elif step == "mail":
            show(f"$ judge mail --quiet < {self.folder / arguments[0]}")
            reply = self.judge("mail", stdin=(self.folder / arguments[0]).read_bytes(), capture=True)
            if "Error flag set." in reply or "could not be completed" in reply:
                show(reply)
        elif step == "tick":
            deadline = json.loads(self.judge("show", self.game, "--json", capture=True))["deadline"]
            self.now = max(self.now, datetime.fromisoformat(deadline)) + MINUTE
            show(f"$ judge tick    # {self.now:%a %b %d %H:%M}")
            self.judge("tick")
        elif step == "process":
            show(f"$ judge process {self.game} --force")
            self.judge("process", self.game, "--force")
        else:
            sys.exit(f"{self.folder}/script.txt: there is no step {step!r}")


def show(text: str) -> None:
    print(text, flush=True)


def main(folder: str, home: str | None = None) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        table = Table(Path(folder), Path(home or scratch))
        for line in (table.folder / "script.txt").read_text("utf-8").splitlines():
            if line.startswith("#"):
                show(f"\n{line}")
            elif line.strip():
                table.play(*shlex.split(line))


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    if not shutil.which("judge"):
        sys.exit("The judge command is not on the PATH. Install it, or activate the environment that has it.")
    main(*sys.argv[1:])
