"""The standard rules, as the named methods that a variant overrides."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from judge.diplomacy.board import ARMY, FLEET, Board, Unit
from judge.diplomacy.options import BUILD_RULES, standard_options
from judge.diplomacy.orders import Build, Declaration, Illegal, Move, Order, Orders, Support, UnitOrder
from judge.diplomacy.phases import ADJUSTMENT, MOVEMENT, RETREAT, Moment
from judge.diplomacy.position import Position
from judge.ruleset import Customs, Data, Note, Option, OptionValue, Schedule

if TYPE_CHECKING:
    from lark import Token

    from judge.diplomacy.convoys import Waters

_MAIN_PHASE = Schedule(clock=1410, min=12, next=71, grace=167, delay=0.5, days="-MTWTF-")
_MINOR_PHASE = Schedule(clock=-1, min=0, next=23, grace=71, delay=0.5, days="-mTWTF-")


class Sequel(NamedTuple):
    """A position after a step of the rules, and what people are told about that step."""

    position: Position
    announcements: Sequence[str] = ()
    """Lines for the report."""
    notes: Sequence[Note] = ()


class Standard:
    grammars: ClassVar[Sequence[str]] = ()
    """Extensions of the grammar of orders."""
    keywords: ClassVar[Mapping[str, str]] = {}
    """The words for each terminal that those add, separated by blanks."""
    extra_keys: ClassVar[Sequence[str]] = ()
    """The position keys that the variant adds."""
    secret_keys: ClassVar[Sequence[str]] = ()
    """Those of them that no view shows."""
    manual: ClassVar[str] = ""
    """What the variant changes, in paragraphs for its players."""

    def __init__(self, board: Board, options: Mapping[str, OptionValue]) -> None:
        self.board = board
        self.options = options
        """Every option, chosen or not."""
        self.classic = options["rules"] == "classic"

    @classmethod
    def offered_options(cls, board: Board) -> Sequence[Option]:
        return standard_options(board)

    def customs(self) -> Customs:
        switches = {"auto_disband": "AutoDisband", "strict_convoy": "StrictConvoy"}
        return Customs(
            schedules={MOVEMENT: _MAIN_PHASE, RETREAT: _MINOR_PHASE, ADJUSTMENT: _MINOR_PHASE},
            flags=["Proxy" if self.options["proxy"] else "NoProxy"],
            extra_flags=[
                BUILD_RULES[self.build_rule()],
                *(flag for key, flag in switches.items() if self.options[key]),
            ],
            terms=[f"Winning Centers: {self.options['victory']}."],
        )

    # The calendar and the start

    def date(self, moment: Moment) -> str:
        return f"{moment.season} of {moment.year}"

    def read_extras(self, position: Position, data: Data) -> Position:
        """The position with the variant's own keys, checked; those that `data` lacks are as at the start."""
        return position

    # Moving

    def holds_many(self, province: str) -> bool:
        """Whether any number of units share this province, so that nobody fights over it."""
        return self.board.provinces[province].kind == "crossing"

    def destinations(self, position: Position, unit: Unit) -> Sequence[str]:
        """Where a unit may be ordered to move, support or retreat without a convoy."""
        return self.board.moves[unit.kind][unit.place]

    def barrier(self, position: Position, filed: Orders, unit: Unit, province: str) -> str:
        """Why one of those destinations proves shut once all orders are known; empty if it is open."""
        return ""

    def can_convoy(self, province: str) -> bool:
        return self.board.provinces[province].kind == "sea"

    def convoy_fleets(self, position: Position) -> dict[str, Unit]:
        """The fleets that stand where they could convoy, by province."""
        return {unit.province: unit for unit in position.units if unit.kind == FLEET and self.can_convoy(unit.province)}

    def waters(self, position: Position, army: Unit, filed: Orders | None = None) -> Waters:
        """The links that a convoy of this army may use: as it is ordered, or else once all orders are known."""
        return self.board.shores

    def aided_unit(self, support: Support, orders: Mapping[Unit, UnitOrder]) -> Unit | None:
        """The unit that a support goes to, which is in doubt only where a province holds many. None voids it."""
        aided = support.aided
        if support.to and self.holds_many(aided.province):
            for unit, order in orders.items():
                if isinstance(order, Move) and order.to == support.to and unit._replace(number=aided.number) == aided:
                    return unit
        return aided

    # Orders without a unit

    def declaration(self, position: Position, power: str, words: Sequence[Token]) -> Declaration:
        """The meaning of an order that one of `grammars` calls a declaration. Raises `Illegal`."""
        raise Illegal("These rules have no such order.")

    def awaits_declaration(self, position: Position, power: str, orders: Sequence[Order]) -> bool:
        """Whether a power with these orders on file still owes one. Such a phase is never skipped."""
        return False

    def after_orders(self, before: Position, filed: Orders, after: Position) -> Sequel:
        """What follows from a phase's orders once its units have moved, retreated or adjusted."""
        return Sequel(after)

    # Ownership, supply and victory

    def end_of_year(self, position: Position) -> Sequel:
        """After the fall's retreats."""
        for unit in position.units:
            if self.captures(position, unit):
                position = self.capture(position, unit)
        return Sequel(position)

    def captures(self, position: Position, unit: Unit) -> bool:
        """Whether the unit's province holds something that its power does not own yet."""
        return position.centres[unit.power].count(unit.province) < self.board.provinces[unit.province].supply

    def capture(self, position: Position, unit: Unit) -> Position:
        centres = {power: [key for key in owned if key != unit.province] for power, owned in position.centres.items()}
        centres[unit.power] += [unit.province] * self.board.provinces[unit.province].supply
        return replace(position, centres=centres)

    def supply(self, position: Position, power: str) -> int:
        """The units that a power may keep."""
        return len(position.centres[power])

    def score(self, position: Position, power: str) -> int:
        return len(position.centres[power])

    def is_alive(self, position: Position, power: str) -> bool:
        return bool(position.units_of(power) or position.centres[power])

    def winners(self, position: Position) -> Sequence[str]:
        """As winter begins. A win takes the target and an outright lead."""
        scores = {power: self.score(position, power) for power in self.board.powers}
        best = max(scores.values())
        leaders = [power for power, score in scores.items() if score == best]
        return leaders if len(leaders) == 1 and best >= int(self.options["victory"]) else ()

    def holdings(self, position: Position) -> Sequence[str]:
        """Lines that follow the ownership of supply centres, for whatever else is owned."""
        return ()

    # Building and removing

    def allowance(self, position: Position, power: str) -> int:
        """The units that a power may build; if negative, those that it must remove."""
        return self.supply(position, power) - len(position.units_of(power))

    def build_rule(self) -> str:
        return str(self.options["builds"])

    def build_sites(self, position: Position, power: str) -> Sequence[str]:
        """The provinces where a power may build, when they are vacant."""
        owned = position.centres[power]
        homes = [centre for centre in owned if centre in self.board.homes[power]]
        rule = self.build_rule()
        return owned if rule == "any" or (rule == "one" and homes) else homes

    def build_objection(self, position: Position, unit: Unit) -> str:
        """Why a unit that fits one of those sites may not be built there; empty if it may."""
        return ""

    def can_build(self, position: Position, power: str, orders: Sequence[Order] = ()) -> bool:
        """Whether any site is still open to a power that has these orders on file."""
        taken = {*position.occupants, *(order.unit.province for order in orders if isinstance(order, Build))}
        return any(
            not self.build_objection(position, Unit(power, kind, place, site))
            for site in self.build_sites(position, power)
            if site not in taken or self.holds_many(site)
            for kind in (ARMY, FLEET)
            for place in self.board.places(kind, site)
        )

    def bases(self, position: Position, power: str) -> Sequence[str]:
        """The provinces from which distance is counted when a power fails to order its removals."""
        return position.centres[power]


RULES = Standard
