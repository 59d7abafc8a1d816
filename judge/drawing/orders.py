"""The orders that are drawn as lines."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.drawing import marks
from judge.drawing.board import Board, province_of
from judge.drawing.geometry import Line, Point, bowed, kept_right, length, trimmed
from judge.drawing.livery import PIECE_RADIUS, Liveries
from judge.drawing.pieces import Stand
from judge.drawing.routes import Routes
from judge.scene import Convoy, Move, Retreat, Scene, Support


class Journey(NamedTuple):
    power: str
    places: Sequence[str]
    start: Point | None
    failed: bool
    retreat: bool = False


def _ends(origin: str, target: str) -> tuple[str, str]:
    return province_of(origin), province_of(target)


class OrderLines:
    def __init__(self, scene: Scene, standing: Sequence[Stand], board: Board, liveries: Liveries) -> None:
        self._scene = scene
        self._standing = standing
        self._liveries = liveries
        self._scale = board.piece_scale
        self._headroom = board.headroom
        self._routes = Routes(scene, standing, board)
        self._moves: dict[tuple[str, str], Line] = {}
        self._carriers = {
            (province_of(place), *_ends(piece.place, piece.order.target))
            for piece, _ in standing
            if isinstance(piece.order, Move)
            for place in piece.order.via
        }

    def draw(self) -> Iterator[str]:
        # Moves come first, since supports and convoys are tied to them.
        yield from self._arrows()
        for piece, at in self._standing:
            if isinstance(piece.order, Support):
                yield from self._support(Stand(piece, at), piece.order)
            elif isinstance(piece.order, Convoy):
                yield from self._convoy(Stand(piece, at), piece.order)
            for place in piece.retreats:
                if line := self._clear_line([piece.place, place], at):
                    yield self._routes.on_both_sides(line, marks.way_out(line, self._scale))

    def _journeys(self) -> Iterator[Journey]:
        for piece, at in self._standing:
            match piece.order:
                case Move(target, via):
                    yield Journey(piece.power, [piece.place, *via, target], at, piece.failed)
                case Retreat(target):
                    yield Journey(piece.power, [piece.place, target], at, piece.failed, retreat=True)
        for march in self._scene.marches:
            yield Journey(march.power, [march.origin, march.target], None, march.failed)

    def _arrows(self) -> Iterator[str]:
        journeys = sorted(self._journeys(), key=lambda journey: not journey.failed)
        travelled = {_ends(journey.places[0], journey.places[-1]) for journey in journeys}
        for power, places, start, failed, retreat in journeys:
            if line := self._clear_line(places, start):
                if _ends(places[-1], places[0]) in travelled:
                    line = kept_right(line, 8 * self._scale)
                self._moves[_ends(places[0], places[-1])] = line
                art = marks.arrow(line, self._liveries[power].colour, self._scale, failed=failed, dashed=retreat)
                yield self._routes.on_both_sides(line, art)

    def _clear_line(self, places: Sequence[str], start: Point | None = None) -> Line | None:
        """A route that stops short of the pieces at its ends."""
        line = self._routes.line(places, start)
        if not line:
            return None
        gap = PIECE_RADIUS + 1 if self._routes.occupied(places[-1]) else 6
        return trimmed(line, (PIECE_RADIUS - 4) * self._scale, max(gap * self._scale, self._clearance(*line[-2:])))

    def _clearance(self, start: Point, end: Point) -> float:
        """How far short an arrow from above or below must stop, for no label or token to hide its head."""
        return self._headroom if 2 * abs(end.y - start.y) > abs(end.x - start.x) else 0

    def _support(self, stand: Stand, order: Support) -> Iterator[str]:
        piece, at = stand
        if order.target:
            yield from self._unordered(order)
            line = self._to_move(stand, order)
        else:
            line = self._routes.line([piece.place, order.origin], at)
        if line:
            gap = 0 if order.target else PIECE_RADIUS + 5
            line = trimmed(bowed(line), PIECE_RADIUS * self._scale, gap * self._scale)
            colour = self._liveries[piece.power].colour
            art = marks.support(line, colour, self._scale, holding=not order.target, failed=piece.failed)
            yield self._routes.on_both_sides(line, art)

    def _convoy(self, stand: Stand, order: Convoy) -> Iterator[str]:
        """A fleet that the army's arrow does not pass through is tied to that arrow."""
        if (province_of(stand.piece.place), *_ends(order.origin, order.target)) not in self._carriers:
            yield from self._unordered(order)
            if line := self._to_move(stand, order):
                yield self._routes.on_both_sides(line, marks.convoy_link(line, self._scale))

    def _unordered(self, order: Support | Convoy) -> Iterator[str]:
        ends = _ends(order.origin, order.target)
        if ends not in self._moves and (line := self._clear_line([order.origin, order.target])):
            self._moves[ends] = line
            yield self._routes.on_both_sides(line, marks.unordered_move(line, self._scale))

    def _to_move(self, stand: Stand, order: Support | Convoy) -> Line | None:
        """From a piece to the last leg of the move that it helps."""
        move = self._moves.get(_ends(order.origin, order.target))
        target = self._routes.point(order.target)
        if move is None or target is None:
            return None
        leg = length(move[-2:])
        knot = move[-1].towards(move[-2], min(leg * 0.7, max(leg * 0.3, 24 * self._scale)))
        # The knot is reached on the side of the world from which this piece sees the target.
        lap = self._routes.lap(stand.at, target, stand.piece.place, order.target) - self._routes.lap(move[-1], target)
        return [stand.at, knot.moved(lap, 0)]
