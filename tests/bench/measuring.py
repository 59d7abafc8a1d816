"""CPU time and peak memory of whole processes."""

import os
import subprocess
import tempfile
from typing import NamedTuple

# Installed packages have their bytecode, so the judge gets to write its own.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    output: bytes


def cost(command, stdin=b""):
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as output:
        given.write(stdin)
        given.seek(0)
        process = subprocess.Popen(list(map(str, command)), stdin=given, stdout=output, env=ENVIRONMENT)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise SystemExit(f"{command} ended with status {process.returncode}")
        output.seek(0)
        return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output.read())


def side_by_side(rounds, **jobs):
    """Each job's median run. They take turns, so that a busy spell of the machine falls on all alike."""
    runs = {name: [] for name in jobs}
    for _ in range(rounds):
        for name, job in jobs.items():
            runs[name].append(job())
    return {name: sorted(costs)[len(costs) // 2] for name, costs in runs.items()}
