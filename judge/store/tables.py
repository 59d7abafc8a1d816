"""Dataclasses to and from TOML tables. Files are repaired by hand, so every value is checked on the way in."""

from dataclasses import MISSING, fields, is_dataclass
from datetime import UTC, datetime
from enum import Enum
from pathlib import Path
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin

from judge.errors import Damaged

T = TypeVar("T")

_KINDS = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text in quotes",
    list: "a list",
    dict: "a table",
    datetime: "a date and time with an offset",
}
_YEARS = range(1000, 9000)
"""Sums of dates and delays must stay within what `datetime` holds."""


class _Misfit(Exception):
    pass


def to_table(record: Any) -> dict[str, Any]:
    """A field that is empty, as by default, is left out."""
    table = {}
    for field in fields(record):
        value = getattr(record, field.name)
        empty_by_default = field.default_factory in (list, dict) or not field.default
        if value is not None and (value or not empty_by_default):
            table[field.name] = _plain(value)
    return table


def _plain(value: Any) -> Any:
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, str | int | float | datetime):
        return value
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return to_table(value)


def from_table(kind: type[T], table: dict[str, Any], path: Path) -> T:
    try:
        record: T = _typed(kind, table, "")
    except _Misfit as fault:
        raise Damaged(f"{path}: {fault}. Repair the file, or restore it from a backup.") from None
    return record


def _typed(kind: Any, value: Any, key: str) -> Any:
    if kind is Any:
        return value
    origin = get_origin(kind)
    if origin is UnionType:
        return _typed(get_args(kind)[0], value, key)
    if origin is list:
        return [_typed(get_args(kind)[0], item, key) for item in _checked(list, value, key)]
    if origin is dict:
        items = _checked(dict, value, key).items()
        return {name: _typed(get_args(kind)[1], item, f"{key}.{name}") for name, item in items}
    if is_dataclass(kind):
        return _record(kind, _checked(dict, value, key), f"{key}." if key else "")
    if issubclass(kind, Enum):
        allowed = [member.value for member in kind]
        if value not in allowed:
            raise _Misfit(f"{key} must be one of {', '.join(allowed)}")
        return kind(value)
    return _checked(kind, value, key)


def _checked(kind: type, value: Any, key: str) -> Any:
    if kind is float and type(value) is int:
        return float(value)
    if type(value) is not kind or (isinstance(value, datetime) and value.tzinfo is None):
        raise _Misfit(f"{key} must be {_KINDS[kind]}")
    if isinstance(value, datetime) and value.year not in _YEARS:
        raise _Misfit(f"{key} must be in a year from {_YEARS[0]} to {_YEARS[-1]}")
    return value.astimezone(UTC) if isinstance(value, datetime) else value


def _record(kind: Any, table: dict[str, Any], prefix: str) -> Any:
    known = {field.name: field for field in fields(kind)}
    for name in table.keys() - known.keys():
        raise _Misfit(f'there is no key "{prefix}{name}" (the keys are {", ".join(known)})')
    for name, field in known.items():
        if name not in table and field.default is MISSING and field.default_factory is MISSING:
            raise _Misfit(f"{prefix}{name} is missing")
    return kind(**{name: _typed(known[name].type, value, prefix + name) for name, value in table.items()})
