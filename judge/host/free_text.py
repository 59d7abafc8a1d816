"""The lines that follow PRESS, DIARY and their like, which are text and not commands."""

import re
from collections import deque
from typing import NamedTuple

from judge.errors import Refused
from judge.host.masking import holds_password
from judge.host.request import Request
from judge.host.syntax import Clause, squashed
from judge.mail.quoting import MailLine, Origin, tag_lines

ENDS = ("ENDPRESS", "ENDBROADCAST", "ENDDIARY")
LONGEST_TEXT = 200_000
_SIGN_ON = re.compile(
    r"(?:^|[>:|]|\b(?=signon))[ \t*]{0,20}(sign ?on|hello|login|create|observe|watch) +(\S+) +\S", re.I | re.M
)
_ONLY_IN_A_REPLY = re.compile(
    r"\borders for [^\n]{0,60}\([\w-]+\.\d+\)|----- Pending orders:|Error flag "
    r"set\.|Orders not (received for|listed as)"
    r"|Your password is |Message sent to [^\n]{0,200}:|DO NOT DISCLOSE TO PLAYERS|[^\n]{0,15}: DRAW [A-Z]+$",
    re.M,
)


class Text(NamedTuple):
    lines: list[MailLine]
    closed: bool
    """The sender marked its end, so none of it was added by their mail program."""

    @property
    def whole(self) -> str:
        return "\n".join(line.text for line in self.lines).strip("\n")

    @property
    def own_words(self) -> str:
        """Less what a mail program may have added."""
        return "\n".join(line.text for line in self.lines if self.closed or line.origin is Origin.NEW).strip("\n")

    @property
    def unsigned(self) -> str:
        return "\n".join(line.text for line in self.lines if self.closed or line.origin is not Origin.SIGNATURE).strip(
            "\n"
        )


def take_text(request: Request) -> Text:
    """Up to ENDPRESS, SIGNOFF or the end. A quote or a signature that begins within it ends with it."""
    lines: list[MailLine] = []
    earlier_mail = False
    while request.unread:
        line = request.unread[0]
        # An unmarked copy of an earlier mail has an ENDPRESS of its own, with old orders after it.
        earlier_mail |= (
            line.origin is not Origin.NEW and not line.text.startswith(">") and _signs_on(request, line.text)
        )
        word = squashed(line.text[:40])
        if word in (*ENDS, "SIGNOFF") and not earlier_mail:
            if word == "SIGNOFF" and line.origin is Origin.NEW:
                return Text(lines, closed=True)
            request.unread.popleft()
            if word == "SIGNOFF":
                request.unread.clear()
            elif line.origin is not Origin.NEW:
                request.unread = deque(tag_lines([later.text for later in request.unread], line.number + 1))
            return Text(lines, closed=True)
        lines.append(request.unread.popleft())
    return Text(lines, closed=False)


def check_discreet(request: Request, text: str) -> None:
    """Refuse text that would give the sender's password or orders away."""
    if len(text) > LONGEST_TEXT:
        raise Refused(f"A message may have {LONGEST_TEXT:,} characters. Send it in parts.")
    if _signs_on(request, text):
        raise Refused("The text contains a SIGNON line. Take it out, or put ENDPRESS above any quoted mail.")
    if holds_password(text, request.passwords):
        raise Refused("The text contains your password. Take it out, or change the password.")
    replies_time = "Time to deadline: " in text and "The next phase of " not in text
    if replies_time or _ONLY_IN_A_REPLY.search(text):
        raise Refused("The text quotes a private reply of the judge. Take that out, or put ENDPRESS above it.")


def _signs_on(request: Request, text: str) -> bool:
    """Prose such as "Sign on to my plan" or "Hello dear friend" does not."""
    home = request.office.home
    for found in _SIGN_ON.finditer(text):
        target = found[2]
        names_game = home.has_game(target[1:]) or (found[1].lower() == "observe" and home.has_game(target))
        if found[1].lower() == "signon" or target.startswith("?") or names_game:
            return True
    return False


def stray_end(request: Request, clause: Clause) -> None:
    raise Refused(f"Nothing was open for {clause.keyword.upper()} to end.")
