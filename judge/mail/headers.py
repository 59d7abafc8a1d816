"""A message's headers, and the values in them. The standard library's header objects are too slow for every mail."""

import binascii
import re
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from itertools import groupby

from judge.charsets import decode_text
from judge.mail.controls import one_line

# Names in lower case; of a repeated header, the topmost.
Headers = dict[str, str]

LOOP_MARKER = "dipjudge"

_FIELD = re.compile(rb"^([!-9;-~]++)[ \t]*+:(.*+(?:\n[ \t].*+)*+)", re.MULTILINE)
_ENCODED_WORD = r"=\?([^?\s]++)\?([bBqQ])\?([^?]*+)\?="


def read_headers(block: bytes) -> Headers:
    headers: Headers = {}
    for name, value in reversed(_FIELD.findall(block)):
        headers[name.decode().lower()] = decode_text(value).replace("\n", "").strip()
    return headers


def read_words(value: str) -> str:
    """A header's text with its encoded words (RFC 2047) decoded, as one harmless line."""
    if "=?" in value:
        value = re.sub(rf"{_ENCODED_WORD}(?:\s*+{_ENCODED_WORD})*+", _decode_run, value)
    return one_line(value)


def _decode_run(run: re.Match[str]) -> str:
    # Some clients cut a character in two between words, so neighbours are decoded together.
    texts = []
    for charset, words in groupby(re.findall(_ENCODED_WORD, run[0]), key=lambda word: word[0]):
        pieces = (
            decode_base64(text.encode()) if method in "bB" else binascii.a2b_qp(text.encode(), header=True)
            for _, method, text in words
        )
        texts.append(decode_text(b"".join(pieces), charset.partition("*")[0]))
    return "".join(texts)


def decode_base64(encoded: bytes) -> bytes:
    """What can be recovered, even if the padding is missing or the end is cut off."""
    with suppress(binascii.Error):
        return binascii.a2b_base64(encoded + b"==")
    return binascii.a2b_base64(encoded + b"A==")


def read_date(value: str) -> datetime | None:
    """None also for a date in an unknown zone: a guess could be hours out, and make timely orders look late."""
    with suppress(ValueError, OverflowError, IndexError):
        date = parsedate_to_datetime(value[:200])
        if date.tzinfo is None and "-0000" in value:
            date = date.replace(tzinfo=UTC)
        if date.tzinfo is not None and 1900 < date.year < 9000:
            return date
    return None


def read_message_ids(value: str) -> tuple[str, ...]:
    """Each in angle brackets, which some programs leave off a lone one."""
    if "<" not in value:
        value = f"<{value}>"
    return tuple(found for found in re.findall(r"<[^<>\s]{1,900}+>", value) if found.isprintable())
