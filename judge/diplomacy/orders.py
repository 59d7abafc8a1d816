"""Orders, once they have been read and checked against the board."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from judge.diplomacy.board import Unit, province_of


class Unordered(NamedTuple):
    """What a unit does when nobody has told it anything."""

    unit: Unit


class Hold(NamedTuple):
    unit: Unit


class Move(NamedTuple):
    """Also a retreat."""

    unit: Unit
    to: str
    route: tuple[str, ...] = ()
    """The seas of a written route, which is binding."""
    via_convoy: bool = False
    """The army could walk, but was told to go by sea."""


class Support(NamedTuple):
    unit: Unit
    aided: Unit
    to: str = ""
    """Empty for support to hold. Without a coast it is good for either."""
    names_coast: bool = False
    """The aided unit's coast was written, so reports print it."""
    names_power: bool = False
    """The aided unit shares its province, and its nationality was written."""

    @property
    def into(self) -> str:
        """The province where the support is given."""
        return province_of(self.to) or self.aided.province


class Convoy(NamedTuple):
    unit: Unit
    army: Unit
    to: str


class Proxy(NamedTuple):
    unit: Unit
    holder: str


class Disband(NamedTuple):
    """In place of a retreat."""

    unit: Unit


class Build(NamedTuple):
    unit: Unit


class Remove(NamedTuple):
    unit: Unit


class Waive(NamedTuple):
    pass


class Declaration(NamedTuple):
    """An order of a variant's own. It stays secret unless the rules publish it."""

    topic: str
    text: str
    """As it is printed, which must read back as itself. Empty to withdraw what is on file."""
    subject: str = ""
    """The power or province that it is about. A withdrawal without one clears the whole topic."""
    value: Any = None
    sole: bool = True
    """A power has one on this topic; otherwise it has one for each subject."""

    def displaces(self, other: "Declaration") -> bool:
        if self.topic != other.topic:
            return False
        return self.subject in ("", other.subject) or bool(self.text and (self.sole or other.sole))


UnitOrder = Unordered | Hold | Move | Support | Convoy | Proxy | Disband | Build | Remove
Order = UnitOrder | Waive | Declaration
Orders = Mapping[str, Sequence[Order]]
"""Those on file, by the power that gave them, oldest first."""
Words = Mapping[str, Any]
"""A declaration as it was written: the value of each terminal, with any place or unit as the `Mention` PLACE."""


class Illegal(Exception):
    """An order cannot be taken. The message says why, and how to mend it."""
