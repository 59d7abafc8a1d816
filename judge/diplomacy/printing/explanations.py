"""Why each order came out as it did, put into words from the typed results."""

from collections.abc import Sequence

from judge.diplomacy.board import Unit, province_of
from judge.diplomacy.orders import Build, Convoy, Disband, Move, Remove, Support, UnitOrder, Unordered
from judge.diplomacy.phases import MOVEMENT
from judge.diplomacy.position import Position
from judge.diplomacy.printing.wording import KIND_NAMES, in_province, listed, order_text, the_province
from judge.diplomacy.results import (
    Adjustment,
    Barred,
    Bounced,
    Closure,
    Collided,
    Cut,
    Dislodgement,
    Force,
    NoConvoy,
    Overrun,
    OwnUnit,
    Paradox,
    Played,
    Result,
    Stance,
    Unmatched,
    Unused,
)
from judge.diplomacy.variants.standard import Standard
from judge.ruleset import Explanation

_STANCES = {
    Stance.ATTACKING: "also moved there with",
    Stance.HOLDING: "held with",
    Stance.RETURNING: "failed to leave and so held with",
    Stance.HEAD_TO_HEAD: "met it head to head with",
}
_CLOSURES = {
    Closure.OCCUPIED: "occupied",
    Closure.STANDOFF: "left empty by a standoff",
    Closure.ATTACKER: "where the attacker came from",
    Closure.BARRED: "beyond a closed passage",
}


def explanations(rules: Standard, position: Position, played: Played) -> list[Explanation]:
    explainer = _Explainer(rules, played.results)
    explain = explainer.movement if position.moment.kind == MOVEMENT else explainer.retreat
    found = [explain(result) for result in played.results]
    return found + [explanation for item in played.adjustments if (explanation := explainer.adjustment(item))]


class _Explainer:
    def __init__(self, rules: Standard, results: Sequence[Result]) -> None:
        self._rules, self._board = rules, rules.board
        self._results = {result.order.unit: result for result in results}
        self._lost_supports: dict[Unit, list[Unit]] = {}
        self._beaten: dict[Unit, list[Unit]] = {}
        for order, failure, *_ in results:
            if isinstance(order, Support) and isinstance(failure, Cut | Overrun):
                self._lost_supports.setdefault(order.aided, []).append(order.unit)
            if isinstance(failure, Bounced) and failure.by.stance is Stance.HOLDING:
                self._beaten.setdefault(failure.by.unit, []).append(order.unit)

    def _explanation(self, order: UnitOrder, sentences: Sequence[str], failed: bool) -> Explanation:
        unit = order.unit
        heading = f"{unit.power}: {order_text(self._board, order, unit.power)}."
        return Explanation(unit.province, " ".join(filter(None, (heading, *sentences))), failed)

    def _name(self, unit: Unit) -> str:
        kind = KIND_NAMES[unit.kind].lower()
        return f"the {self._board.powers[unit.power].adjective} {kind} {in_province(self._board, unit.province)}"

    def _places(self, units: Sequence[Unit]) -> str:
        return listed(the_province(self._board, unit.province) for unit in units)

    def _strength(self, force: Force) -> str:
        notes = [f"supported from {self._places(force.supporters)}"] if force.supporters else []
        if force.stance is not Stance.RETURNING and (lost := self._lost_supports.get(force.unit)):
            notes.append(f"support from {self._places(lost)} was cut")
        if force.withheld:
            notes.append(f"support from {self._places(force.withheld)} does not count against its own power's unit")
        return f"strength {force.strength} ({'; '.join(notes)})" if notes else f"strength {force.strength}"

    def _opposing(self, force: Force) -> str:
        return f"{self._name(force.unit)} {_STANCES[force.stance]} {self._strength(force)}"

    # Movement

    def movement(self, result: Result) -> Explanation:
        order, failure = result.order, result.failure
        sentences = [f"Its order was lent to {result.proxy}." if result.proxy else ""]
        if isinstance(order, Move):
            sentences.append(self._move(order, result))
        elif isinstance(order, Support):
            sentences.append(self._support(order, result))
        elif isinstance(order, Convoy):
            sentences.append(self._convoy(order, result))
        elif not result.dislodgement:
            beaten = self._beaten.get(order.unit)
            sentences.append(f"It held against {listed(map(self._name, beaten))}." if beaten else "It held its place.")
        if result.dislodgement:
            sentences += [self._dislodgement(result.dislodgement), self._retreats(result.dislodgement)]
        failed = bool(result.dislodgement) or not (failure is None or isinstance(failure, Unused))
        return self._explanation(order, sentences, failed)

    def _move(self, move: Move, result: Result) -> str:
        failure, force = result.failure, result.force
        own = f" with {self._strength(force)}" if force else ""
        match failure:
            case Bounced(by):
                return f"It bounced{own}: {self._opposing(by)}."
            case OwnUnit(blocker):
                return f"It bounced: {self._name(blocker)} did not leave, and a power cannot dislodge its own unit."
            case NoConvoy():
                return f"It had no convoy: {self._broken_chain(failure)}."
            case Paradox():
                return (
                    "It had no convoy: whether its fleets survived depended on the outcome of a convoy. "
                    "In such a paradox the army stays and has no effect (the Szykman rule)."
                )
            case Barred(reason):
                return f"It could not pass: {reason}."
        way = (
            f" by convoy through {listed(the_province(self._board, sea) for sea in result.route)}"
            if result.route
            else ""
        )
        if result.beaten:
            return f"It moved{way}{own}, though {self._opposing(result.beaten)}."
        return f"It moved{way} unopposed."

    def _broken_chain(self, failure: NoConvoy) -> str:
        if failure.dislodged:
            return listed(self._fall_of(fleet) for fleet in failure.dislodged)
        if failure.idle:
            verb = "was" if len(failure.idle) == 1 else "were"
            return f"{listed(map(self._name, failure.idle))} {verb} not ordered to convoy this move"
        return failure.barrier or "no chain of fleets was open to it"

    def _fall_of(self, fleet: Unit) -> str:
        dislodgement = self._results[fleet].dislodgement
        return f"{self._name(fleet)} was dislodged" + (
            f" by {self._name(dislodgement.attack.unit)}" if dislodgement else ""
        )

    def _instead(self, actual: UnitOrder) -> str:
        if isinstance(actual, Move):
            return f"{self._name(actual.unit)} was ordered to {the_province(self._board, actual.to)}"
        return f"{self._name(actual.unit)} was not ordered to move"

    def _support(self, support: Support, result: Result) -> str:
        match result.failure:
            case Cut(by):
                return f"The support was cut by the attack of {self._name(by)}."
            case Overrun():
                return "The attack on it could not cut this support, but a dislodged unit gives none."
            case Unmatched(actual):
                rule = ", and a unit that is ordered to move cannot be supported to hold" if not support.to else ""
                return f"The support was void: {self._instead(actual)}{rule if isinstance(actual, Move) else ''}."
            case Barred(reason):
                return f"The support was void: {reason}."
        aided = self._results[support.aided]
        if aided.force and support.unit in aided.force.withheld:
            return "The support was given, but it does not count against a unit of its own power."
        if support.to and aided.failure:
            return "The support was given, but the move failed all the same."
        return "The support was given."

    def _convoy(self, convoy: Convoy, result: Result) -> str:
        if isinstance(result.failure, Unmatched):
            return f"The convoy was void: {self._instead(result.failure.actual)}."
        army = self._results[convoy.army]
        if result.failure is None:
            return "It carried the army, which then bounced." if army.failure else "It carried the army."
        if not self._rules.can_convoy(convoy.unit.province):
            return f"It carried nothing: no fleet {in_province(self._board, convoy.unit.province)} can convoy."
        if isinstance(army.failure, Paradox):
            return "It carried nothing: the convoy was part of a paradox, and such a convoy fails (the Szykman rule)."
        if isinstance(army.failure, NoConvoy):
            cause = "" if result.dislodgement else f": {self._broken_chain(army.failure)}"
            return f"It carried nothing{cause}."
        return f"It was not used: the army went {'by land' if army.route is None else 'by another route'}."

    def _dislodgement(self, dislodgement: Dislodgement) -> str:
        attack, defence = dislodgement.attack, dislodgement.defence
        return (
            f"It was dislodged by {self._name(attack.unit)}, "
            f"with {self._strength(attack)} against {self._strength(defence)}."
        )

    def _retreats(self, dislodgement: Dislodgement) -> str:
        closed: dict[Closure, dict[str, None]] = {}
        for place, closure in dislodgement.closed:
            closed.setdefault(closure, {})[the_province(self._board, province_of(place))] = None
        if Closure.NO_RETREATS in closed:
            return "It was destroyed, since this game has no retreats."
        reasons = "; ".join(
            f"{listed(places)} {'is' if len(places) == 1 else 'are'} {_CLOSURES[closure]}"
            for closure, places in closed.items()
        )
        if not dislodgement.retreats:
            return f"It had nowhere to retreat and was destroyed{': ' if reasons else ''}{reasons}."
        choices = listed((the_province(self._board, place) for place in dislodgement.retreats), "or")
        return f"It can retreat to {choices}{'; ' if reasons else ''}{reasons}."

    # The minor phases

    def retreat(self, result: Result) -> Explanation:
        order, failure = result.order, result.failure
        if isinstance(failure, Collided):
            sentence = f"It was destroyed, because {listed(map(self._name, failure.others))} also retreated there."
        elif isinstance(order, Unordered):
            sentence = "It was disbanded, because no retreat was ordered."
        else:
            sentence = "It was disbanded as ordered." if isinstance(order, Disband) else "It retreated."
        return self._explanation(order, [sentence], failure is not None or isinstance(order, Unordered))

    def adjustment(self, adjustment: Adjustment) -> Explanation | None:
        """A waived build has no place to be asked about."""
        order = adjustment.order
        if adjustment.default and isinstance(order, Remove):
            return self._explanation(order, [f"Too few removals were ordered, so {adjustment.default}."], True)
        if isinstance(order, Build | Remove):
            return self._explanation(
                order, [f"It was {'built' if isinstance(order, Build) else 'removed'} as ordered."], False
            )
        return None
