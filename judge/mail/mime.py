"""Cuts a message into its MIME parts.

The standard library's parser builds every part, line by line, before any limit can be applied. Here a part is only
opened when it is asked for, and an attachment that is never read costs one scan.
"""

import binascii
import re
from collections.abc import Iterator
from email.message import Message
from typing import NamedTuple

from judge.mail.headers import Headers, decode_base64, read_headers, read_words
from judge.mail.limits import MAX_HEADER_BYTES

_MAX_PARAMETERS_LENGTH = 2000
_MAX_PADDED_BREAKS = 100_000  # More than fit in the text limit; each costs memory to mend.
_HEADER_RUN = re.compile(rb"(?:[!-9;-~]++[ \t]*+:.*+\n?(?:[ \t]++\S.*+\n?)*+)*+")
_BLANK_LINE = re.compile(rb"^\r*+\n", re.MULTILINE)
_SURELY_A_HEADER = rb"(?im)^(?:message-id|mime-version|content-type|content-transfer-encoding):"


class Part(NamedTuple):
    headers: Headers
    body: memoryview
    """A view, so that parts inside parts do not each copy the mail."""
    header_bytes: int = 0

    @property
    def content_type(self) -> str:
        named = re.split(r"[;\s(]", self.headers.get("content-type", ""), maxsplit=1)[0].lower()
        return named if "/" in named else "text/plain"

    @property
    def filename(self) -> str:
        return read_words(self.parameter("filename", "content-disposition") or self.parameter("name"))

    @property
    def is_attachment(self) -> bool:
        return self.headers.get("content-disposition", "").lower().startswith("attachment") or bool(self.filename)

    def parameter(self, name: str, header: str = "content-type") -> str:
        if header not in self.headers:
            return ""
        holder = Message()
        holder[header] = self.headers[header][:_MAX_PARAMETERS_LENGTH]
        try:
            value = holder.get_param(name, "", header)
        except (TypeError, ValueError):  # Continuations (RFC 2231) that are numbered wrongly.
            return ""
        return value[2] if isinstance(value, tuple) else value

    def content(self) -> bytes:
        """The body without its transfer encoding."""
        encoding = self.headers.get("content-transfer-encoding", "").lower()
        if "base64" in encoding:
            return decode_base64(bytes(self.body))
        if "quoted-printable" in encoding:
            # Relays may pad a soft line break with blanks.
            return binascii.a2b_qp(re.sub(rb"=[ \t\r]++\n", b"=\n", self.body, count=_MAX_PADDED_BREAKS))
        return bytes(self.body)

    def enclosed(self) -> "Part":
        """The message that is attached as this part."""
        encoded = re.search("base64|quoted-printable", self.headers.get("content-transfer-encoding", "").lower())
        return read_part(self.content() if encoded else self.body)

    def children(self) -> Iterator["Part"]:
        """The parts of a multipart. The last may lack its closing boundary."""
        boundary = re.escape(self.parameter("boundary").rstrip().encode())
        start = None
        for line in re.finditer(rb"(?m)^--" + boundary + rb"(--)?[ \t\r]*+$", self.body):
            if start is not None:
                line_end = 2 if self.body[: line.start()][-2:] == b"\r\n" else 1
                yield read_part(self.body[start : max(start, line.start() - line_end)])
            if line[1]:
                return
            start = line.end() + 1
        if start is not None:
            yield read_part(self.body[start:])


def header_run(raw: bytes | memoryview, start: int = 0) -> bytes:
    """The lines from `start` on that have the form of headers."""
    run = _HEADER_RUN.match(raw, start, MAX_HEADER_BYTES + 1)
    return bytes(run[0]) if run else b""


def read_part(raw: bytes | memoryview) -> Part:
    """Headers end at an empty line or, in mail written by hand, at the first line that is no header."""
    end = len(header_run(raw))
    blank = _BLANK_LINE.search(raw, end, MAX_HEADER_BYTES + 1)
    if blank and (blank.start() == end or (end and re.search(_SURELY_A_HEADER, raw[end : blank.start()]))):
        # In the second case a badly folded line stands among true headers.
        end = blank.end()
    return Part(read_headers(bytes(raw[:end])), memoryview(raw)[end:], end)
