"""Bytes to text, for files and mail as people save them."""

import codecs
import re

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# These write any script in ASCII bytes, so being valid UTF-8 does not disprove the label.
_SEVEN_BIT = ("iso2022", "utf-7", "hz")
# Python has codecs that are no charsets (zlib, punycode, unicode_escape): a stranger must not pick those.
_LEGACY = ("iso8859", "cp", "mac", "koi8", "gb", "big5", "euc", "shift_jis", "tis", "johab")
# Labels under which clients send the larger Windows charset, and names that Python lacks.
_REALLY = {
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "euc_kr": "cp949",
    "shift_jis": "cp932",
    "windows-874": "cp874",
    "iso-8859-8-i": "iso8859-8",
}
_STRAY_BYTES = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)}


def decode_text(raw: bytes, declared: str | None = None) -> str:
    """The text in `raw`, with \\n for every line end. The bytes themselves are believed before the declared charset."""
    text = _decode(raw, _codec_name(declared) if declared else "").lstrip("\ufeff")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def wide_encoding(raw: bytes) -> str | None:
    """Which UTF-16 or UTF-32 the bytes are in, if any: by their mark, or by where the zero bytes fall."""
    for mark, encoding in _MARKS:
        if raw.startswith(mark):
            return encoding
    sample = raw[:4096]
    if 0 not in sample or not any(sample):
        return None
    if len(sample) >= 4 and not any(sample[2::4] + sample[3::4]):
        return "utf-32-le"
    if len(sample) >= 4 and not any(sample[0::4] + sample[1::4]):
        return "utf-32-be"
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) * 4 > len(sample) and min(even, odd) * 4 < max(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _codec_name(declared: str) -> str:
    label = declared.strip("\"' \t").lower().removeprefix("x-")
    try:
        name = codecs.lookup(_REALLY.get(label, label)).name
    except (LookupError, ValueError):
        return ""
    return _REALLY.get(name, name)


def _decode(raw: bytes, codec: str) -> str:
    if wide := wide_encoding(raw) or _declared_wide(raw, codec):
        return raw.decode(wide, "replace")
    if raw.startswith(codecs.BOM_UTF8):
        codec = "utf-8"
    if codec.startswith(_SEVEN_BIT) and (text := _try(raw, codec)) is not None:
        return re.sub("[\ud800-\udfff]", "\ufffd", text)
    if (text := _try(raw, "utf-8")) is not None:
        return text
    if codec.startswith(_LEGACY) and _try(b"A\n", codec) == "A\n":
        return raw.decode(codec, "replace")
    # Byte by byte, because a paste can leave Windows dashes in a text that is otherwise UTF-8.
    return raw.decode("utf-8", "surrogateescape").translate(_STRAY_BYTES)


def _declared_wide(raw: bytes, codec: str) -> str | None:
    """Outside the Latin script UTF-16 has few zero bytes, but any blank or line end has one."""
    if not codec.startswith("utf-16") or 0 not in raw:
        return None
    return "utf-16-le" if raw[1::2].count(0) > raw[0::2].count(0) else "utf-16-be"


def _try(raw: bytes, codec: str) -> str | None:
    try:
        return raw.decode(codec)
    except (ValueError, RuntimeError):  # The ISO 2022 codecs raise RuntimeError on some broken escapes.
        return None
