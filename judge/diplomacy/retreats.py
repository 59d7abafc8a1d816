"""Playing a retreat phase."""

from judge.diplomacy.board import Unit, province_of
from judge.diplomacy.movement import orders_in_force
from judge.diplomacy.orders import Move, Orders
from judge.diplomacy.position import Position, numbered
from judge.diplomacy.results import Collided, Played, Result
from judge.diplomacy.variants.standard import Standard


def play_retreats(rules: Standard, position: Position, filed: Orders) -> Played:
    orders, _ = orders_in_force(position, filed)
    arriving: dict[str, list[Unit]] = {}
    for order in orders.values():
        if isinstance(order, Move) and not rules.holds_many(province_of(order.to)):
            arriving.setdefault(province_of(order.to), []).append(order.unit)

    results, roster = [], []
    for unit, order in orders.items():
        if unit not in position.retreats:
            roster.append(unit)
        elif not isinstance(order, Move):
            results.append(Result(order))
        elif others := [other for other in arriving.get(province_of(order.to), ()) if other != unit]:
            results.append(Result(order, Collided(others)))
        else:
            results.append(Result(order))
            roster.append(unit.at(order.to))
    return Played(Position(position.moment, numbered(roster), position.centres, {}, position.extras), results)
