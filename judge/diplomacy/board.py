"""The facts of a board: its provinces, who borders whom, and how a game on it starts."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from judge.diplomacy.phases import Moment
from judge.ruleset import Data, Power

ARMY, FLEET = "A", "F"
COASTS = {"nc": "north coast", "sc": "south coast", "ec": "east coast", "wc": "west coast"}
TERRAINS = {
    "land": (ARMY,),
    "coast": (ARMY, FLEET),
    "island": (ARMY, FLEET),
    "sea": (FLEET,),
    "crossing": (FLEET,),
    "impassable": (),
}
"""The kinds of province, and the units that may stand in each."""


class Province(NamedTuple):
    key: str
    """Its abbreviation, in small letters."""
    name: str
    aliases: tuple[str, ...]
    kind: str
    supply: int
    coasts: tuple[str, ...]
    """Empty unless it has several."""

    @property
    def is_water(self) -> bool:
        return TERRAINS[self.kind] == (FLEET,)


class Unit(NamedTuple):
    power: str
    kind: str
    place: str
    """The province, with the coast if it is a fleet on one of several: spa/nc."""
    province: str
    number: int = 0
    """Tells apart a power's fleets in a province that holds many."""

    def __str__(self) -> str:
        return f"{self.kind} {self.place}"

    def at(self, place: str) -> "Unit":
        return Unit(self.power, self.kind, place, province_of(place))


class Board(NamedTuple):
    """Every mapping is in report order."""

    title: str
    credit: str
    about: str
    """What its players should know about the board, for the manual."""
    drawing: str
    """The name of the shipped drawing that may show it."""
    powers: Mapping[str, Power]
    power_aliases: Mapping[str, str]
    """The power that each further name stands for."""
    provinces: Mapping[str, Province]
    moves: Mapping[str, Mapping[str, Sequence[str]]]
    """By kind of unit: each place where it may stand, and the places one move away."""
    shores: Mapping[str, Sequence[str]]
    """The provinces that each one touches by water, on any coast."""
    homes: Mapping[str, Sequence[str]]
    first_phase: Moment
    units: Sequence[Unit]
    centres: Mapping[str, Sequence[str]]
    """Those owned at the start."""
    victory: int
    builds: str
    summary: Sequence[str]
    """The column headings of a SUMMARY."""
    extra: Data
    """The map's `extra` table, which only its own rules read."""

    def borders(self, province: str) -> set[str]:
        """The provinces next to this one, by land or by water."""
        return {*self.moves[ARMY].get(province, ()), *self.shores[province]}

    def places(self, kind: str, province: str) -> list[str]:
        """Where in a province such a unit may stand."""
        coasts = [f"{province}/{coast}" for coast in self.provinces[province].coasts]
        return [place for place in (province, *coasts) if place in self.moves[kind]]


def province_of(place: str) -> str:
    return place.partition("/")[0]
