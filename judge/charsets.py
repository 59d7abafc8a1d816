"""Bytes to text, for files and mail as people save them."""


def decode_text(raw: bytes, declared: str | None = None) -> str:
    return raw.decode("utf-8-sig", "replace")
