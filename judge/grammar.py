"""Compiling a Lark grammar, once per home rather than once per mail."""

import os
import sys
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import lark

from judge.shipped import shipped

_cache: Path | None = None


def cache_in(folder: Path | None) -> None:
    """Keep compiled grammars there. They are pickles, so the folder must be the judge's alone."""
    global _cache
    _cache = folder


def compile_grammar(*names: str, **options: Any) -> lark.Lark:
    """The LALR parser for `grammars/NAME.lark`; further names are extensions of the first."""
    text = "\n".join((shipped("grammars") / f"{name}.lark").read_text("utf-8") for name in names)
    if _cache is None:
        return lark.Lark(text, parser="lalr", **options)
    stamp = zlib.crc32(f"{text}{lark.__version__}{sys.version_info[:2]}".encode())
    kept = _cache / f"{'+'.join(names)}-{stamp:08x}.lark"
    # Lark writes its cache in place, where another process could read half of it.
    target = kept if kept.exists() else kept.with_suffix(f".{os.getpid()}")
    try:
        parser = lark.Lark(text, parser="lalr", cache=str(target), **options)
        if target != kept:
            target.replace(kept)
    except OSError:
        with suppress(OSError):
            target.unlink()
        return lark.Lark(text, parser="lalr", **options)
    return parser
