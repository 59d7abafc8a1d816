"""Self-signed certificates for the test servers."""

from pathlib import Path
from typing import NamedTuple

from tests.servers.running import LOOPBACK, find_program, run


class Certificate(NamedTuple):
    path: Path
    key: Path


def make_certificate(folder, name=f"IP:{LOOPBACK}"):
    made = Certificate(folder / "certificate.pem", folder / "key.pem")
    options = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=test"
    files = ("-out", made.path, "-keyout", made.key)
    run(find_program("openssl"), *options.split(), "-addext", f"subjectAltName={name}", *files)
    return made
