"""Checking a draft against the position, once each of its names has been given one meaning.

Nothing here sees the orders on file, so no complaint can give another power's away.
"""

from collections.abc import Sequence
from itertools import pairwise

from judge.diplomacy.board import ARMY, FLEET, Unit, province_of
from judge.diplomacy.convoys import linked, shortest_chain
from judge.diplomacy.orders import Convoy, Hold, Illegal, Move, Order, Proxy, Support
from judge.diplomacy.position import Position
from judge.diplomacy.printing.wording import (
    KIND_NAMES,
    a_kind,
    abbreviation,
    in_province,
    place_name,
    the_province,
    the_unit,
    uncontested,
)
from judge.diplomacy.reading.drafts import Draft
from judge.diplomacy.reading.names import Mention
from judge.diplomacy.variants.standard import Standard
from judge.english import listed

Checked = tuple[Order, str]
"""An order that can be filed, and a warning if it is unlikely to be what was meant."""


class Legality:
    """What the phases have in common: finding the unit that is ordered, and where it can go."""

    def __init__(self, rules: Standard, position: Position, power: str) -> None:
        self.rules, self.position, self.power = rules, position, power
        self.board = rules.board

    def check(self, draft: Draft) -> Checked:
        raise NotImplementedError

    def occupant(self, mention: Mention) -> Unit:
        """In a stack, the unit of the power named, or else the sender's own."""
        units = self.position.occupants.get(mention.province)
        if not units:
            kind = KIND_NAMES.get(mention.kind, "unit").lower()
            raise Illegal(f"No {kind} present {in_province(self.board, mention.province)}. {self.own_units()}")
        if len(units) == 1:
            return units[0]
        return min(units, key=lambda unit: (unit.power != mention.power, unit.power != self.power))

    def own_units(self) -> str:
        units = [f"{unit.kind} {abbreviation(unit.place)}" for unit in self.position.units_of(self.power)]
        return f"{self.power} has {listed(units) or 'no units'}."

    def check_kind(self, unit: Unit, mention: Mention) -> None:
        if mention.kind and mention.kind != unit.kind:
            raise Illegal(
                f"The unit {in_province(self.board, unit.province)} is {a_kind(unit.kind)}, not {a_kind(mention.kind)}."
                f" Write {unit.kind} {abbreviation(unit.province)}."
            )

    def landings(self, unit: Unit, goal: Mention) -> Sequence[str]:
        """The places in that province that the unit reaches in one step. A needless coast is ignored."""
        destinations = self.rules.destinations(self.position, unit)
        if goal.province in destinations:
            return (goal.province,)
        coasts = (goal.coast,) if goal.coast else self.board.provinces[goal.province].coasts
        return [place for coast in coasts if (place := f"{goal.province}/{coast}") in destinations]

    def one_coast(self, unit: Unit, places: Sequence[str]) -> str:
        if len(places) > 1:
            raise Illegal(
                f"{the_unit(self.board, unit, 'The')} can reach more than one coast of "
                f"{place_name(self.board, province_of(places[0]))}. Write {listed(map(abbreviation, places), 'or')}."
            )
        return places[0]

    def cannot_reach(self, unit: Unit, province: str, purpose: str = "") -> str:
        barrier = self.rules.barrier(self.position, {}, unit, province)
        fault = f"{the_unit(self.board, unit, 'The')} can't get to {the_province(self.board, province)}{purpose}"
        return f"{fault}: {barrier}." if barrier else f"{fault}."


class DeclarationLegality(Legality):
    def check(self, draft: Draft) -> Checked:
        words = draft.detail | {"PLACE": draft.mentions[0]} if draft.mentions else draft.detail
        return self.rules.declaration(self.position, self.power, words), ""


class MovementLegality(Legality):
    def check(self, draft: Draft) -> Checked:
        verb, mentions = draft.verb, draft.mentions
        if verb in ("build", "waive"):
            raise Illegal("Builds are ordered in winter, and this is a movement phase.")
        unit = self.occupant(mentions[0])
        if unit.power != self.power and (verb == "proxy" or not self.rules.options["proxy"]):
            raise Illegal(f"{self.power} doesn't own {the_unit(self.board, unit)}. {self.own_units()}")
        self.check_kind(unit, mentions[0])
        order, doubt = self._order(unit, draft)
        if unit.power != self.power:
            doubt = f"This order counts only if {unit.power} gives {self.power} that unit's proxy. {doubt}".strip()
        return order, doubt

    def _order(self, unit: Unit, draft: Draft) -> Checked:
        match draft.verb:
            case "move":
                return self._move(unit, draft)
            case "support":
                return self._support(unit, *draft.mentions[1:])
            case "hold":
                return Hold(unit), ""
            case "convoy":
                return self._convoy(unit, *draft.mentions[1:])
            case "proxy":
                return self._proxy(unit, draft.detail), ""
        raise Illegal(
            f"Invalid order for {the_unit(self.board, unit)}. "
            "In a movement phase a unit holds (H), moves (-), supports (S) or convoys (C)."
        )

    def _move(self, unit: Unit, draft: Draft) -> Checked:
        goal = draft.mentions[-1]
        has_route = len(draft.mentions) > 2
        if unit.kind == FLEET and (has_route or draft.via_convoy):
            raise Illegal(f"Invalid order for {the_unit(self.board, unit)}. A fleet moves one step, never by convoy.")
        if has_route:
            return self._routed(unit, [sea.province for sea in draft.mentions[1:-1]], goal.province), ""
        if places := self.landings(unit, goal):
            if draft.via_convoy and self.rules.classic:
                return Move(unit, places[0]), "Under the classic rules this army goes by land. Write its route to sail."
            return Move(unit, self.one_coast(unit, places), (), draft.via_convoy), ""
        if self._can_sail(unit, goal.province):
            return Move(unit, goal.province), ""
        reach = listed(map(abbreviation, self.rules.destinations(self.position, unit)), "or")
        mend = f"It can move to {reach}." if reach else "It can move only by convoy."
        if unit.kind == ARMY and self._is_coastal(unit.province) and self._is_coastal(goal.province):
            mend = f"No chain of fleets could carry it there. {mend}"
        raise Illegal(f"{self.cannot_reach(unit, goal.province)} {mend}")

    def _is_coastal(self, province: str) -> bool:
        return province in self.board.moves[ARMY] and bool(self.board.shores[province])

    def _can_sail(self, unit: Unit, goal: str, without: str = "") -> bool:
        if unit.kind != ARMY or goal == unit.province or not self._is_coastal(goal):
            return False
        fleets = self.rules.convoy_fleets(self.position).keys() - {without}
        return bool(shortest_chain(self.rules.waters(self.position, unit), unit.province, goal, fleets))

    def _routed(self, army: Unit, seas: Sequence[str], goal: str) -> Move:
        board, waters = self.board, self.rules.waters(self.position, army)
        fleets = self.rules.convoy_fleets(self.position)
        for last, sea in pairwise((army.province, *seas)):
            if sea not in fleets or sea not in waters[last]:
                lack = (
                    f"It does not touch {the_province(board, last)}" if sea in fleets else "No fleet can convoy there"
                )
                raise Illegal(
                    f"The unit {in_province(board, army.province)} can't convoy through {the_province(board, sea)}. "
                    f"{lack}. Name each sea in turn, or only the destination."
                )
        if goal not in waters[seas[-1]] or goal in (army.province, *seas) or not self._is_coastal(goal):
            raise Illegal(
                f"{the_unit(board, army, 'The')} can't convoy from {the_province(board, seas[-1])} to "
                f"{the_province(board, goal)}. A route ends on another coast that touches its last sea."
            )
        return Move(army, goal, tuple(seas))

    def _aided(self, mention: Mention) -> Unit:
        """Its type and nationality may be wrong, where there is only one unit that can be meant."""
        if mention.province not in self.position.occupants:
            raise Illegal(f"No unit present {in_province(self.board, mention.province)}. Name it by where it stands.")
        unit = self.occupant(mention)
        if mention.power not in ("", unit.power) and self.rules.holds_many(unit.province):
            raise Illegal(f"{mention.power} has no unit {in_province(self.board, unit.province)}. Name one that has.")
        return unit

    def _support(self, unit: Unit, other: Mention, goal: Mention | None = None) -> Checked:
        aided = self._aided(other)
        into = goal.province if goal else aided.province
        is_futile = self.rules.holds_many(into)
        if not (self.landings(unit, Mention(into, ())) or (is_futile and into == unit.province)):
            mend = "A unit supports only into a province that it could move to."
            raise Illegal(f"{self.cannot_reach(unit, into, ' to support')} {mend}")
        if aided == unit and not self.rules.holds_many(unit.province):
            raise Illegal(f"{the_unit(self.board, unit, 'The')} can't support itself. Name the unit that it aids.")
        names_coast = bool(other.coast) and aided.place != aided.province
        names_power = other.power == aided.power and self.rules.holds_many(aided.province)
        to, doubt = self._supported_move(unit, aided, goal) if goal else ("", "")
        if is_futile:
            doubt = f"This will be void, since {uncontested(self.board, into)}."
        return Support(unit, aided, to, names_coast, names_power), doubt

    def _supported_move(self, unit: Unit, aided: Unit, goal: Mention) -> tuple[str, str]:
        places = self.landings(aided, goal)
        if len(places) == 1:
            return places[0], ""
        if places or self._can_sail(aided, goal.province, without=unit.province):
            return goal.province, ""
        to = goal.province
        if aided.kind == FLEET and goal.coast in self.board.provinces[to].coasts:
            to = f"{to}/{goal.coast}"
        return to, f"{the_unit(self.board, aided, 'The')} can't get to {place_name(self.board, to)}: this will be void."

    def _convoy(self, unit: Unit, other: Mention, goal: Mention | None = None) -> Checked:
        board, army = self.board, self._aided(other)
        if unit.kind != FLEET:
            raise Illegal(f"{the_unit(board, unit, 'The')} can't convoy anything!! Only a fleet can.")
        if goal is None or army.kind != ARMY or board.provinces[goal.province].is_water:
            raise Illegal(
                "The convoy order should specify source and final destination of an army. "
                "It looks like F Nth C A Lon - Bel."
            )
        if self.rules.options["strict_convoy"]:
            self._check_coastal(army, goal.province)
        return Convoy(unit, army, goal.province), self._convoy_doubt(unit, army, goal.province)

    def _check_coastal(self, army: Unit, goal: str) -> None:
        mend = "This game takes convoys only from coast to coast."
        if not self._is_coastal(army.province):
            where = in_province(self.board, army.province)
            raise Illegal(f"The unit {where} is landlocked and cannot be convoyed. {mend}")
        if not self._is_coastal(goal):
            name = place_name(self.board, goal)
            raise Illegal(f"The destination {name} is landlocked and cannot be convoyed to. {mend}")

    def _convoy_doubt(self, fleet: Unit, army: Unit, goal: str) -> str:
        if not self.rules.can_convoy(fleet.province):
            return f"A fleet {in_province(self.board, fleet.province)} cannot convoy: this will have no effect."
        waters, fleets = self.rules.waters(self.position, army), self.rules.convoy_fleets(self.position)
        if goal not in (army.province, fleet.province) and all(
            fleet.province in linked(waters, end, fleets) for end in (army.province, goal)
        ):
            return ""
        return (
            f"No chain of fleets through {the_province(self.board, fleet.province)} leads from "
            f"{place_name(self.board, army.province)} to {place_name(self.board, goal)}: this will have no effect."
        )

    def _proxy(self, unit: Unit, holder: str) -> Proxy:
        if not self.rules.options["proxy"]:
            raise Illegal("This game does not allow proxy orders. Its master can allow them with SET PROXY.")
        if holder == self.power:
            raise Illegal("Valid power must be specified for proxy order. Name a power other than your own.")
        return Proxy(unit, holder)
