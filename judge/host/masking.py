"""Keeping passwords out of everything that repeats what someone wrote."""

import re
from collections.abc import Collection

MASK = "********"
_DISTINCT = 6
"""A password of this length is not a part of another word by chance."""

_SIGN_ON = r"(?:sign ?-?(?:on|in)|log ?in|hello|create|observe|watch)"
_AFTER_SIGN_ON = re.compile(rf"(\b{_SIGN_ON}\s+\??[\w-]+\s+)\S+", re.IGNORECASE)
_AFTER_SET = re.compile(r"(\b(?:set\s*(?:p|pw|pas\w{0,9})|password is)[\s:=]+)\S+", re.IGNORECASE)
_PLAIN_WORDS = re.compile(r"hello|watch|observe|create(?!\s+\?)|log ?in|sign ?-?in", re.IGNORECASE)


def holds_password(text: str, passwords: Collection[str]) -> bool:
    return _without(text, passwords) != text


def masked(text: str, passwords: Collection[str]) -> str:
    """Without these passwords, and without whatever stands where a password would."""
    text = _AFTER_SIGN_ON.sub(lambda found: found[0] if _PLAIN_WORDS.match(found[0]) else found[1] + MASK, text)
    return _without(_AFTER_SET.sub(rf"\1{MASK}", text), passwords)


def _without(text: str, passwords: Collection[str]) -> str:
    for password in sorted(passwords, key=len, reverse=True):
        pattern = re.escape(password)
        text = re.sub(f"(?i){pattern}" if len(password) >= _DISTINCT else rf"(?<!\w){pattern}(?!\w)", MASK, text)
    return text
