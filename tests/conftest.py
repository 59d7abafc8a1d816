import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpus():
    """The folder of public test corpora, which are read in place."""
    if not os.environ.get("JUDGE_CORPUS"):
        pytest.skip("JUDGE_CORPUS does not name the folder of test corpora")
    return Path(os.environ["JUDGE_CORPUS"]).resolve()
