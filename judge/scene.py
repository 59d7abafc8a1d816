"""What to draw, in terms of places and powers. A ruleset makes a `Scene`; `judge.drawing` turns it into a picture.

A place is a lower-case abbreviation, with its coast where one is meant: "par", "stp/nc", or a port such as "pwi".
A power is the name of one of the scene's sides. Whatever stands on a place that the drawing lacks is left out.

    Scene(
        "standard", "Diplomacy: Europe 1901", "Spring 1901, results",
        sides=[Side("France", "F", "#4fb3e0", score=1, note="1 unit")],
        supplies={"par": ["France"], "bel": [NOBODY]},
        pieces=[Piece("France", Kind.ARMY, "par", Move("bur"), failed=True)],
    )

A played phase shows each piece where it stood when its order was given.
"""

from collections.abc import Collection, Mapping, Sequence
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from judge.shipped import shipped

NOBODY = ""
"""The owner of a neutral supply, and the power of a token that belongs to none."""


def drawing_file(name: str) -> Path | None:
    """The shipped drawing of this name, if there is one. Nothing is read."""
    path = shipped("maps") / f"{name}.svg"
    return path if name.isalnum() and len(name) < 100 and path.is_file() else None


class Side(NamedTuple):
    """A power, and its entry in the legend."""

    name: str
    letter: str
    colour: str
    """As #rrggbb."""
    score: int = 0
    note: str = ""
    """A few words under its name: "4 units, builds 1"."""


class Kind(Enum):
    """On a drawing with heraldry, an army is its house's shield and a fleet carries its sail."""

    ARMY = "army"
    FLEET = "fleet"
    FOOTMAN = "footman"
    KNIGHT = "knight"
    SHIP = "ship"
    SIEGE = "siege"


class Plight(Enum):
    DISLODGED = "dislodged"
    """Drawn to one side if another piece has taken its place."""
    DESTROYED = "destroyed"
    """Lost in this phase without an order to disband: it had no retreat, or sank."""
    ROUTED = "routed"


class Hold(NamedTuple):
    """Stays put. Give a piece no order at all to draw no mark."""


class Move(NamedTuple):
    """The drawing knows by itself when a move goes through a strait or round the edge of the world."""

    target: str
    via: Sequence[str] = ()
    """The places of a convoy route, in order, without its two ends."""


class Support(NamedTuple):
    origin: str
    """Where the supported piece stands."""
    target: str = ""
    """Where it moves to; empty for support in holding."""


class Convoy(NamedTuple):
    origin: str
    target: str


class Retreat(NamedTuple):
    target: str


class Build(NamedTuple):
    """The piece is new, or would have been if the order had not failed."""


class Disband(NamedTuple):
    """A removal, or a dislodged unit that does not retreat."""


class Transform(NamedTuple):
    into: Kind


Order = Hold | Move | Support | Convoy | Retreat | Build | Disband | Transform
"""Tell these apart by type: as tuples, orders of different types can be equal."""


class Piece(NamedTuple):
    """One unit. Any number of pieces, of any powers, may share a place."""

    power: str
    kind: Kind
    place: str
    order: Order | None = None
    failed: bool = False
    """The order bounced, was cut or was void. Orders on file have not failed."""
    plight: Plight | None = None
    retreats: Sequence[str] = ()
    """Where a dislodged piece may go."""


class Strait(NamedTuple):
    """A passage between two seas. One that the scene does not list is not drawn."""

    seas: tuple[str, str]
    open_to: Sequence[str] = ()


class Face(Enum):
    """What a token shows. The first five are orders."""

    MARCH = "march"
    DEFEND = "defend"
    SUPPORT = "support"
    RAID = "raid"
    CONSOLIDATE = "consolidate"
    POWER = "power"
    FORT = "fort"
    NEUTRAL_FORCE = "neutral"
    BATTLE = "battle"


class Token(NamedTuple):
    """A counter that lies beside the pieces of a place."""

    face: Face
    place: str
    power: str = NOBODY
    value: str = ""
    """An order's bonus or a neutral force's strength: "+1", "5"."""
    starred: bool = False


class Errand(Enum):
    """What an arrow stands for."""

    MOVE = "move"
    RETREAT = "retreat"
    RAID = "raid"


class March(NamedTuple):
    """An arrow that belongs to no single piece."""

    power: str
    origin: str
    target: str
    failed: bool = False
    errand: Errand = Errand.MOVE


class Track(NamedTuple):
    """A panel that ranks the powers, the leader first."""

    title: str
    powers: Sequence[str]
    captions: Sequence[str] = ()
    """One short word under each position, from the first: "Blade", "3*"."""


class Gauge(NamedTuple):
    """A panel with a marker on one of a row of steps, as for the wildlings."""

    title: str
    steps: Sequence[str]
    at: int
    """An index into `steps`."""


class Roster(NamedTuple):
    """A panel with a text for each power, as for supply, power and hands. A long text is wrapped, at commas first."""

    title: str
    texts: Mapping[str, str]


Panel = Track | Gauge | Roster


class Scene(NamedTuple):
    drawing: str
    """Names maps/NAME.svg, which has the shapes, labels and scenery, and printed castles, barrels and crowns."""
    title: str
    phase: str
    sides: Sequence[Side] = ()
    score_name: str = "Supply centres"
    """What the legend's scores count."""
    supplies: Mapping[str, Sequence[str]] = {}
    """Every supply dot on the board, by province: the owner of each, or `NOBODY`. King's Landing has two."""
    territory: Mapping[str, str] = {}
    """Whose colour a land province takes, `NOBODY` for none. One not named here takes the colours of its dots."""
    posts: Collection[str] = ()
    """Provinces whose dot is a trading post, held by the dot's owner."""
    sites: Collection[str] = ()
    """Empty provinces where a unit may be built now."""
    straits: Sequence[Strait] = ()
    pieces: Sequence[Piece] = ()
    ports: Collection[str] = ()
    """The ports in play. The others are not drawn."""
    tokens: Sequence[Token] = ()
    marches: Sequence[March] = ()
    panels: Sequence[Panel] = ()
    """Stacked beside the board."""
