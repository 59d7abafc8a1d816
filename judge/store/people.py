"""One small file per address, and beside it a marker for each game that the address has played in."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from urllib.parse import quote, unquote

from judge.errors import Damaged
from judge.store.files import as_toml, make_folder, names_in, read_toml, replace_whole, touch
from judge.store.locks import locked
from judge.store.tables import from_table, to_table

_LONGEST_STEM = 180


@dataclass
class Person:
    address: str
    registration: dict[str, str] = field(default_factory=dict)
    same_as: str = ""
    """The registered address of the same person."""
    other_addresses: list[str] = field(default_factory=list)
    claims: dict[str, str] = field(default_factory=dict)
    """Addresses that sent IAMALSO, each with the code that confirms it."""
    handled: list[str] = field(default_factory=list)
    replies: int = 0
    replies_since: datetime | None = None
    wrong_passwords: dict[str, list[datetime]] = field(default_factory=dict)
    """Recent failed sign-ons to this person's seats. They are kept here so that a stranger changes no game."""


class People:
    def __init__(self, path: Path, lock_timeout: float) -> None:
        self.path = path
        self._lock_timeout = lock_timeout

    def read(self, address: str) -> Person:
        """A damaged file reads as blank: it is only bookkeeping, and must not keep anyone from ordering."""
        try:
            return self.read_strictly(address)
        except Damaged:
            return Person(address)

    def read_strictly(self, address: str) -> Person:
        path = self._file(address, "toml")
        try:
            return from_table(Person, read_toml(path), path)
        except FileNotFoundError:
            return Person(address)

    @contextmanager
    def editing(self, address: str) -> Iterator[Person]:
        make_folder(self.path)
        with locked(self._file(address, "lock"), self._lock_timeout, f"the record of {address}"):
            person = self.read_strictly(address)
            yield person
            replace_whole(self._file(address, "toml"), as_toml(to_table(person)))

    def addresses(self, prefix: str = "") -> list[str]:
        stems = (name.removesuffix(".toml") for name in names_in(self.path) if name.endswith(".toml"))
        return sorted(address for address in map(unquote, stems) if address.startswith(prefix.lower()))

    def note_game(self, address: str, game: str) -> None:
        touch(self._file(address, "games") / game)

    def games(self, address: str) -> list[str]:
        return sorted(names_in(self._file(address, "games")))

    def _file(self, address: str, suffix: str) -> Path:
        stem = quote(address.lower(), safe="@+")
        if len(stem) > _LONGEST_STEM:
            stem = hashlib.sha256(stem.encode()).hexdigest()
        return self.path / f"{stem}.{suffix}"
