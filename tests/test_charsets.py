import encodings.aliases

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.charsets import decode_text

TEXT = "F Lon – Nth\nZoë’s orders\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("declared", [None, "us-ascii", "iso-8859-1", "koi8-r", "utf-16", "nonsense"])
def test_unicode_is_recognised_whatever_is_declared(encoding, mark, declared):
    assert decode_text((mark + TEXT).encode(encoding), declared) == TEXT


@pytest.mark.parametrize(
    "declared", [None, "utf-8", "ISO-8859-1", "us-ascii", "utf-16", "cp037", "zlib", "unicode_escape", "a\0b"]
)
def test_the_last_resort_is_windows_1252(declared):
    assert decode_text(TEXT.encode("cp1252"), declared) == TEXT


@pytest.mark.parametrize(
    ("text", "encoding", "declared"),
    [
        ("Привет, Англия", "koi8-r", "KOI8-R"),
        ("Привет, Англия", "utf-16-be", "utf-16"),
        ("Łódź", "iso8859-2", '"iso-8859-2"'),
        ("A Par → Bur 命令", "iso2022_jp", "ISO-2022-JP"),
        ("A Par — Bur 镕", "gbk", "gb2312"),
        ("A Par – Bur", "mac_roman", "x-mac-roman"),
    ],
)
def test_a_true_label_is_followed(text, encoding, declared):
    assert decode_text(text.encode(encoding), declared) == text


def test_a_windows_dash_in_utf_8_spoils_nothing_else():
    assert decode_text("Zoë ".encode() + b"\x96") == "Zoë –"


def test_a_stray_zero_does_not_make_utf_16():
    assert decode_text(b"F Lon - Nth\n\0") == "F Lon - Nth\n\0"


def test_every_line_end_becomes_one_line_feed():
    assert decode_text(b"a\r\nb\rc\nd\r\r\ne") == "a\nb\nc\nd\ne"


def test_a_lone_surrogate_is_replaced():
    assert decode_text(b"+2AA-", "utf-7") == "\ufffd"


@given(st.binary(), st.none() | st.text() | st.sampled_from(sorted(set(encodings.aliases.aliases.values()))))
def test_any_bytes_give_text_that_can_be_saved(raw, declared):
    assert b"\r" not in decode_text(raw, declared).encode()
