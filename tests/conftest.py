import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from tests.harness import POWERS, Judge, seats

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpus():
    """The folder of public test corpora, which are read in place."""
    if not os.environ.get("JUDGE_CORPUS"):
        pytest.skip("JUDGE_CORPUS does not name the folder of test corpora")
    return Path(os.environ["JUDGE_CORPUS"]).resolve()


@pytest.fixture
def judge(tmp_path):
    """An empty home."""
    return Judge(tmp_path / "home")


@pytest.fixture(scope="session")
def seated_home(tmp_path_factory):
    judge = Judge(tmp_path_factory.mktemp("seated"))
    judge.run("new", "demo", "--seed", "1", *seats("Master", *POWERS))
    judge.take()
    return judge.home


@pytest.fixture
def demo(seated_home, tmp_path):
    """A home with the standard game "demo" in Spring 1901, and all its seats taken."""
    return Judge(shutil.copytree(seated_home, tmp_path / "home"))
