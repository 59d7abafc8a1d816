"""The lines that orders follow from place to place: through convoying fleets, along straits and round the world."""

from collections.abc import Sequence

from judge.drawing.board import Board, province_of
from judge.drawing.geometry import Line, Point
from judge.drawing.markup import placed
from judge.drawing.pieces import Stand
from judge.scene import Convoy, Scene


class Routes:
    """A line that crosses the edge of the world simply runs on beyond it; `on_both_sides` shows the rest."""

    def __init__(self, scene: Scene, standing: Sequence[Stand], board: Board) -> None:
        self._board = board
        self._straits = {seas for strait in scene.straits for seas in (strait.seas, strait.seas[::-1])}
        self._occupants = {province_of(piece.place): at for piece, at in standing}
        self._occupants |= {province_of(piece.place): at for piece, at in standing if isinstance(piece.order, Convoy)}

    def occupied(self, place: str) -> bool:
        return province_of(place) in self._occupants

    def point(self, place: str) -> Point | None:
        """The coast that is named, or else the piece in the province, or else where one would stand."""
        anchors = self._board.anchors(place)
        return anchors and self._occupants.get(place, anchors.unit)

    def line(self, places: Sequence[str], start: Point | None = None) -> Line | None:
        """None if the drawing lacks either end. A place between them that it lacks is passed over."""
        start = start or self.point(places[0])
        if start is None or self.point(places[-1]) is None:
            return None
        line, here = [start], places[0]
        for place in places[1:]:
            if point := self.point(place):
                if (here, place) in self._straits and (here, place) in self._board.straits:
                    line += self._board.straits[here, place].course
                line.append(point.moved(self.lap(line[-1], point, here, place), 0))
                here = place
        return line

    def lap(self, start: Point, end: Point, *places: str) -> float:
        """How far to move `end` sideways for the shorter way round the world between these places."""
        polar = any(anchors and anchors.polar for anchors in map(self._board.anchors, places))
        if not self._board.wraps or polar:
            return 0
        return round((start.x - end.x) / self._board.width) * self._board.width

    def on_both_sides(self, line: Line, art: str) -> str:
        width = self._board.width
        laps = sorted({point.x // width for point in line} - {0}) if self._board.wraps else []
        return art + "".join(placed(Point(-lap * width, 0), art) for lap in laps)
