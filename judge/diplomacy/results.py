"""What came of each order, with its cause. Reports, JSON and explanations are three views of these."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from judge.diplomacy.board import Unit
from judge.diplomacy.orders import Order, UnitOrder
from judge.diplomacy.position import Position


class Stance(Enum):
    """How a unit contests a province."""

    ATTACKING = auto()
    HOLDING = auto()
    RETURNING = auto()
    """Its own move failed, so it stays with no support."""
    HEAD_TO_HEAD = auto()


class Force(NamedTuple):
    """A unit and the supports that counted for it."""

    unit: Unit
    stance: Stance
    supporters: Sequence[Unit] = ()
    withheld: Sequence[Unit] = ()
    """Supporters that did not count, since a power never helps to dislodge its own unit."""

    @property
    def strength(self) -> int:
        return 1 + len(self.supporters)


class Bounced(NamedTuple):
    """A move that was no stronger than what it met."""

    by: Force


class OwnUnit(NamedTuple):
    """A move against a unit of the same power that did not leave."""

    blocker: Unit


class NoConvoy(NamedTuple):
    """A move by sea with no whole chain of fleets."""

    dislodged: Sequence[Unit]
    """Convoying fleets that were dislodged."""
    idle: Sequence[Unit]
    """Fleets on a possible route that were not ordered to convoy this move."""
    barrier: str = ""
    """Why a passage on that route was shut."""


class Paradox(NamedTuple):
    """A convoyed move that fails by the Szykman rule."""


class Barred(NamedTuple):
    """A move or support that a variant's rules made void, as by keeping a passage shut."""

    reason: str


class Cut(NamedTuple):
    """A support whose unit was attacked."""

    by: Unit


class Overrun(NamedTuple):
    """A support that the attack on its unit could not cut, lost because the unit was dislodged."""


class Unmatched(NamedTuple):
    """A support or convoy for something that the other unit did not do."""

    actual: UnitOrder


class Unused(NamedTuple):
    """A convoy for a move that went by land or by another route, or that found no whole chain."""

    army: Unit


class Collided(NamedTuple):
    """A retreat to the same province as others."""

    others: Sequence[Unit]


Failure = Bounced | OwnUnit | NoConvoy | Paradox | Barred | Cut | Overrun | Unmatched | Unused | Collided


class Closure(Enum):
    """Why a dislodged unit may not retreat somewhere."""

    OCCUPIED = auto()
    STANDOFF = auto()
    ATTACKER = auto()
    BARRED = auto()
    NO_RETREATS = auto()


class Dislodgement(NamedTuple):
    attack: Force
    defence: Force
    retreats: Sequence[str]
    closed: Sequence[tuple[str, Closure]]


class Result(NamedTuple):
    """What came of one unit's order in a movement or retreat phase."""

    order: UnitOrder
    failure: Failure | None = None
    route: Sequence[str] | None = None
    """For a move by sea: the chain that carried the army, or else the one that was meant to, if any."""
    force: Force | None = None
    """For a move that met opposition: its own strength."""
    beaten: Force | None = None
    """For a move that succeeded all the same: the strongest opposition."""
    dislodgement: Dislodgement | None = None
    proxy: str = ""
    """The power that was lent the order."""


class Adjustment(NamedTuple):
    """A build, waive or removal that was carried out."""

    power: str
    order: Order
    default: str = ""
    """For a removal that nobody ordered: why it fell on this unit."""


class Unbuilt(NamedTuple):
    """Builds that a power has not ordered."""

    power: str
    number: int
    usable: bool


class Played(NamedTuple):
    """One phase's results, and the position that they leave before the calendar moves on."""

    position: Position
    results: Sequence[Result] = ()
    adjustments: Sequence[Adjustment] = ()
    unbuilt: Sequence[Unbuilt] = ()


_ANNOTATIONS: dict[type, str] = {
    Bounced: "bounce",
    OwnUnit: "bounce",
    NoConvoy: "no convoy",
    Paradox: "no convoy",
    Barred: "void",
    Cut: "cut",
    Unmatched: "void",
    Collided: "bounce, destroyed",
}


def annotation(result: Result) -> str:
    """The classic words for a result; empty if nothing went wrong."""
    word = _ANNOTATIONS.get(type(result.failure), "")
    if result.dislodgement is None:
        return word
    return f"{word}, dislodged" if word else "dislodged"
