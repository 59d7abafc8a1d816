"""Each archive in `homes/` is a home as a release stored it: the games in `examples/`, with orders on file.

They are never rewritten. A new store format adds one.
"""

import json
import subprocess
from datetime import UTC, datetime
from pathlib import Path

import pytest

from tests.harness import Judge

HOMES = Path(__file__).parent / "homes"


@pytest.mark.parametrize("archive", sorted(HOMES.glob("*.tar.gz")), ids=lambda path: path.name)
def test_it_opens_whole_and_plays_on(archive, tmp_path):
    subprocess.run(["tar", "--no-same-owner", "-C", tmp_path, "-xzf", archive], check=True)
    judge, games = Judge(tmp_path / "home"), json.loads((tmp_path / "expected.json").read_text())
    judge.now = datetime(2027, 3, 1, tzinfo=UTC)
    assert judge.attempt("check") == (0, f"Checked {len(games) + 1} games: no faults.\n", "")
    assert {game["shown"]["position"]["variant"] for game in games.values()} >= {"standard", "thrones"}
    for name, game in games.items():
        shown = judge.show("--power", game["power"], game=name)
        assert {key: shown[key] for key in game["shown"]} == game["shown"]
        assert judge.run("report", name) == game["report"]
        assert "Time to deadline" in judge.run("mail", stdin=game["sign_on"])
        judge.run("process", name, "--force")
        judge.run("rollback", name, "--to", json.loads(judge.run("export", name))["phases"][0]["label"])
    assert "Ed Elwood" in judge.mail("sam@example.org", "WHOIS ed@example.org")
    assert "waiting for 6 more players" in judge.mail("sam@example.org", "LIST forming")
