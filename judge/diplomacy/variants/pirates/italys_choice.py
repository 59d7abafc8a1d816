"""In Winter 1900 Italy has a fleet in Rome in place of its army, or else learns who plays the Pirates."""

from collections.abc import Sequence
from dataclasses import replace

from judge.diplomacy.board import ARMY, Unit
from judge.diplomacy.orders import Build, Order, Orders
from judge.diplomacy.phases import Moment, Step
from judge.diplomacy.position import Position
from judge.diplomacy.sequel import Notice, Sequel
from judge.diplomacy.variants.standard import Standard
from judge.ruleset import Note

_EVE = Moment(1900, Step.WINTER)
_ARMY_IN_ROME = Unit("Italy", ARMY, "rom", "rom")
_CHOICE = 'Italy sends "build F Rom" for a fleet, or "waive" to learn who plays the Pirates.'


class ItalysChoice(Standard):
    def allowance(self, position: Position, power: str) -> int:
        return int(power == "Italy") if position.moment == _EVE else super().allowance(position, power)

    def build_sites(self, position: Position, power: str) -> Sequence[str]:
        return ["rom"] if position.moment == _EVE else super().build_sites(position, power)

    def site_objection(self, position: Position, power: str, province: str) -> str:
        return _CHOICE if position.moment == _EVE else super().site_objection(position, power, province)

    def has_room(self, position: Position, site: str) -> bool:
        makes_way = position.moment == _EVE and _ARMY_IN_ROME in position.occupants.get(site, ())
        return makes_way or super().has_room(position, site)

    def build_objection(self, position: Position, unit: Unit) -> str:
        return _CHOICE if position.moment == _EVE and unit.kind == ARMY else super().build_objection(position, unit)

    def reminders(self, position: Position, power: str, orders: Sequence[Order]) -> Sequence[str]:
        is_awaited = position.moment == _EVE and power == "Italy" and not orders
        return [_CHOICE] if is_awaited else super().reminders(position, power, orders)

    def standing_notices(self, position: Position) -> Sequence[str]:
        return [_CHOICE] if position.moment == _EVE else super().standing_notices(position)

    def after_orders(self, before: Position, filed: Orders, after: Position) -> Sequel:
        if before.moment != _EVE:
            return super().after_orders(before, filed, after)
        if any(isinstance(order, Build) for order in filed.get("Italy", ())):
            roster = [unit for unit in after.roster if unit != _ARMY_IN_ROME]
            return Sequel(replace(after, roster=roster), [Notice("Italy's fleet replaces its army in Rome.", "rom")])
        notice = Notice("Italy keeps its army in Rome, and is told who plays the Pirates.", "rom")
        note = Note("Italy", "You have waived the fleet in Rome. No other power is told this:", reveals="Pirates")
        return Sequel(after, [notice], [note])
