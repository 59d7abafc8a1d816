"""A copy of the judge for an unprivileged user, who may be unable to reach the checkout and its Python."""

import re
import shutil
import tomllib
from importlib import metadata
from pathlib import Path

from tests.servers.running import run, unavailable

SYSTEM_PYTHON = "/usr/bin/python3"

_CHECKOUT = Path(__file__).parents[2]
_LAUNCHER = """#!{python} -IS
import sys

sys.path.insert(0, {library!r})
{program}
"""


def install_judge(folder, program="from judge.cli.main import run\nsys.exit(run())"):
    """The path of a `judge` command in `folder`, or of another Python `program` that can import the package."""
    if not Path(SYSTEM_PYTHON).exists():
        unavailable(f"{SYSTEM_PYTHON} is not installed; .ci/install-servers installs it")
    if run(SYSTEM_PYTHON, "-c", "import sys; print(sys.version_info >= (3, 11))").strip() != "True":
        unavailable(f"{SYSTEM_PYTHON} is older than Python 3.11")
    library = folder / "library"
    shutil.copytree(_CHECKOUT / "judge", library / "judge")
    for shipped in ("grammars", "maps"):
        shutil.copytree(_CHECKOUT / shipped, library / "judge" / "_data" / shipped)
    project = tomllib.loads((_CHECKOUT / "pyproject.toml").read_text())["project"]
    _copy_libraries(project["dependencies"], library)
    launcher = folder / "judge"
    launcher.write_text(_LAUNCHER.format(python=SYSTEM_PYTHON, library=str(library), program=program))
    for path in (launcher, library, *library.rglob("*")):
        path.chmod(0o755)
    return launcher


def _copy_libraries(requirements, library):
    for requirement in requirements:
        if ";" in requirement:  # For an extra or another platform.
            continue
        distribution = metadata.distribution(re.match(r"[\w.-]+", requirement)[0])
        for top in {file.parts[0] for file in distribution.files} - {"..", "__pycache__"}:
            source = Path(distribution.locate_file(top))
            if not (library / top).exists():
                (shutil.copytree if source.is_dir() else shutil.copy)(source, library / top)
        _copy_libraries(distribution.requires or [], library)
