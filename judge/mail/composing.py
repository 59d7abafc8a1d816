"""Writes the judge's own mail, and reads it back from the outbox. Lines end in \\n, as in a Maildir."""

import binascii
import re
from datetime import datetime
from email.utils import encode_rfc2231, format_datetime
from typing import NamedTuple

from judge.errors import Damaged
from judge.mail.addresses import first_address, read_address, with_ascii_domain
from judge.mail.controls import one_line
from judge.mail.headers import LOOP_MARKER, read_date, read_message_ids, read_words
from judge.mail.mime import read_part

_LONGEST_LINE = 998  # RFC 5322
_MAX_REFERENCES = 20
_BASE64_LINE_BYTES = 57


class Letter(NamedTuple):
    to: str
    subject: str
    body: str
    in_reply_to: str | None = None
    references: tuple[str, ...] = ()
    is_reply: bool = False


class Envelope(NamedTuple):
    to: str
    subject: str
    date: datetime
    message_id: str


def compose(letter: Letter, sender: str, date: datetime, message_id: str) -> bytes:
    """The message for one recipient. Refused if either address is unsafe."""
    encoding, body = _encode_body(letter.body)
    parent = _usable_ids(letter.in_reply_to or "")[:1]
    thread = list(dict.fromkeys(_usable_ids(*letter.references) + parent))
    del thread[1 : 1 - _MAX_REFERENCES]
    headers = {
        "From": with_ascii_domain(read_address(sender)),
        "To": with_ascii_domain(read_address(letter.to)),
        "Subject": _encode_subject(one_line(letter.subject)),
        "Date": format_datetime(date),
        "Message-ID": f"<{one_line(message_id).strip('<>')}>",
        "In-Reply-To": "".join(parent),
        "References": "\n ".join(thread),
        "Auto-Submitted": "auto-replied" if letter.is_reply else "auto-generated",
        "X-Auto-Response-Suppress": "All",  # Exchange heeds this instead.
        "X-Loop": LOOP_MARKER,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=utf-8",
        "Content-Transfer-Encoding": encoding,
    }
    head = "".join(f"{name}: {value}\n" for name, value in headers.items() if value or name == "Subject")
    return head.encode() + b"\n" + body


def attach_picture(raw: bytes, png: bytes, filename: str) -> bytes:
    """A composed message with a picture after its text."""
    import hashlib

    # `compose` puts the headers that describe the text last.
    start = raw.index(b"\nContent-Type:") + 1
    # No text can contain its own digest.
    boundary = b"=_" + hashlib.sha256(raw).hexdigest()[:32].encode()
    name = re.sub(r"[/\\]", "_", one_line(filename))[-80:]
    parameter = f'filename="{name}"' if re.fullmatch(r"[\w. -]*", name, re.ASCII) else _encode_filename(name)
    picture = f"Content-Type: image/png\nContent-Disposition: inline; {parameter}\nContent-Transfer-Encoding: base64\n"
    return b"\n".join(
        [
            raw[:start] + b'Content-Type: multipart/mixed; boundary="' + boundary + b'"\n',
            b"--" + boundary,
            raw[start:],
            b"--" + boundary,
            picture.encode(),
            _encode_base64(png),
            b"--" + boundary + b"--\n",
        ]
    )


def envelope(raw: bytes) -> Envelope:
    """What is needed to list and deliver a composed message. Damaged if it is not one."""
    headers = read_part(raw).headers
    to = first_address(headers.get("to", ""))
    date = read_date(headers.get("date", ""))
    message_ids = read_message_ids(headers.get("message-id", ""))
    if to is None or date is None or not message_ids:
        raise Damaged("The message lacks a usable To, Date or Message-ID header. Repair it or remove it.")
    return Envelope(to, read_words(headers.get("subject", "")), date, message_ids[0])


def text_of(raw: bytes) -> str:
    """The body of the letter that a message was composed from."""
    part = read_part(raw)
    while part.content_type.startswith("multipart/") and (first := next(part.children(), None)):
        part = first
    # A copy that has been through SMTP has gained carriage returns.
    body = memoryview(bytes(part.body).replace(b"\r\n", b"\n"))
    return part._replace(body=body).content().decode("utf-8", "replace")


def _usable_ids(*values: str) -> list[str]:
    return [found for value in values for found in read_message_ids(value) if found.isascii()]


def _encode_subject(subject: str) -> str:
    # Unfolded where possible, since players' filters and programs match the classic subjects as one line.
    if subject.isascii() and "=?" not in subject and len("Subject: ") + len(subject) <= _LONGEST_LINE:
        return subject
    from email.header import Header

    return Header(subject, "utf-8", header_name="Subject").encode()


def _encode_filename(name: str) -> str:
    return "filename*=" + encode_rfc2231(name, "utf-8")


def _encode_body(text: str) -> tuple[str, bytes]:
    body = text.encode("utf-8", "replace")
    if b"\r" in body:  # Any other encoding would let it pass for a line end.
        return "base64", _encode_base64(body)
    if body.isascii() and b"\0" not in body and max(map(len, body.split(b"\n"))) <= _LONGEST_LINE:
        return "7bit", body
    return "quoted-printable", binascii.b2a_qp(body)


def _encode_base64(content: bytes) -> bytes:
    starts = range(0, len(content), _BASE64_LINE_BYTES)
    return b"".join(binascii.b2a_base64(content[start : start + _BASE64_LINE_BYTES]) for start in starts)
