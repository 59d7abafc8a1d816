"""What comes in the box: the board, the houses, their units, tokens and cards, the event decks and the game types."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

TRACKS = {"throne": "Iron Throne", "fiefdoms": "Fiefdoms", "court": "King's Court"}


class Unit(StrEnum):
    FOOTMAN = "footman"
    KNIGHT = "knight"
    SHIP = "ship"
    SIEGE = "siege"


Units = tuple[Unit, ...]


class UnitType(NamedTuple):
    strength: int
    cost: int
    limit: int
    upgrade_cost: int = 0
    """To make one from a footman; 0 if that cannot be done."""
    against_castle: int = 0
    """Its strength when attacking a castle area, if that differs."""


class Terrain(StrEnum):
    LAND = "land"
    SEA = "sea"
    PORT = "port"


class Area(NamedTuple):
    name: str
    terrain: Terrain
    adjacent: tuple[str, ...]
    """A port and its sea are adjacent. A port and its land are not: nothing passes between them."""
    barrels: int = 0
    crowns: int = 0
    castle: str = ""
    """A city, a stronghold or nothing."""
    home_of: str = ""
    port: str = ""
    """For land, its port."""
    land: str = ""
    """For a port, its land."""


class OrderToken(NamedTuple):
    kind: str
    pieces: int
    spellings: tuple[str, ...]
    bonus: int = 0
    star: bool = False
    targets: int = 0


class HouseCard(NamedTuple):
    name: str
    strength: int
    swords: int = 0
    castles: int = 0
    effect: str = ""


NO_CARD = HouseCard("no card", 0)


class House(NamedTuple):
    letter: str
    colour: str
    home: str
    supply: int
    power: int
    power_tokens: int
    units: Mapping[str, Units]
    cards: Mapping[str, HouseCard]
    """By short name."""


class EventCard(NamedTuple):
    name: str
    copies: int
    effect: str
    wildling_icon: bool = False


class GameType(NamedTuple):
    name: str
    title: str
    houses: tuple[str, ...]
    """One for each player."""
    castles_to_win: int
    neutral_forces: Mapping[str, int]
    tracks: Mapping[str, tuple[str, ...]]
    ports: bool = False
    siege_engines: bool = False
    forts: bool = False


class Forts(NamedTuple):
    pieces: int
    cost: int
    defence: int


class WildlingTrack(NamedTuple):
    start: int
    top: int
    strength_per_step: int
    loss: int
    lowest_bidder_loss: int


class Board(NamedTuple):
    """The components, laid out for one game type. Areas go by abbreviation and houses by name."""

    title: str
    game_type: GameType
    turns: int
    port_capacity: int
    court_stars: tuple[int, ...]
    supply_table: tuple[tuple[int, ...], ...]
    muster_points: Mapping[str, int]
    forts: Forts
    wildlings: WildlingTrack
    units: Mapping[Unit, UnitType]
    """Cheapest first."""
    tokens: Mapping[str, OrderToken]
    areas: Mapping[str, Area]
    houses: Mapping[str, House]
    """Those that do not play in this game type too."""
    decks: Mapping[str, tuple[EventCard, ...]]

    def name(self, area: str) -> str:
        return self.areas[area].name

    def is_land(self, area: str) -> bool:
        return self.areas[area].terrain is Terrain.LAND

    def is_sea(self, area: str) -> bool:
        return self.areas[area].terrain is Terrain.SEA

    def is_port(self, area: str) -> bool:
        return self.areas[area].terrain is Terrain.PORT

    def within_reach(self, area: str) -> list[str]:
        """What an order there can raid or support: ships reach land, but land units do not reach the sea."""
        return [other for other in self.areas[area].adjacent if self.is_land(other) or not self.is_land(area)]

    def cheapest_first(self, units: Units) -> Units:
        return tuple(sorted(units, key=list(self.units).index))
