"""A script that stands where sendmail would, and keeps what it is given."""

from typing import NamedTuple

_SCRIPT = """#!/bin/sh
cd "$(dirname "$0")"
for recipient; do :; done
if [ -e "status/$recipient" ]; then
    echo "cannot deliver to $recipient" >&2
    exit "$(cat "status/$recipient")"
fi
call=$(mktemp -d "$(printf %06d "$(ls calls | wc -l)").XXXXXX")
printf '%s\\n' "$@" >"$call/arguments"
cat >"$call/message"
mv "$call" calls/
"""


class Call(NamedTuple):
    arguments: list[str]
    raw: bytes


class SendmailScript:
    def __init__(self, folder):
        self._folder = folder / "sendmail"
        (self._folder / "calls").mkdir(parents=True)
        (self._folder / "status").mkdir()
        self.path = self._folder / "sendmail"
        self.path.write_text(_SCRIPT)
        self.path.chmod(0o755)
        self.table = {"kind": "sendmail", "command": [str(self.path)]}

    def fail(self, recipient, status):
        (self._folder / "status" / recipient).write_text(str(status))

    def mend(self, recipient):
        (self._folder / "status" / recipient).unlink()

    @property
    def calls(self):
        """Those that succeeded, in order."""
        return [
            Call((call / "arguments").read_text(encoding="utf-8").splitlines(), (call / "message").read_bytes())
            for call in sorted((self._folder / "calls").iterdir())
        ]
