"""Where each piece and token stands, and the marks that go with it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from judge.drawing import marks
from judge.drawing.board import Board, province_of
from judge.drawing.geometry import ORIGIN, Point, row
from judge.drawing.livery import Liveries, Livery
from judge.drawing.markup import placed, tag
from judge.drawing.tokens import TOKEN_PITCH, token_art
from judge.scene import Build, Convoy, Disband, Hold, Piece, Plight, Retreat, Token, Transform

_PITCH_ACROSS = 28
PITCH_DOWN = 46


class Stand(NamedTuple):
    piece: Piece
    at: Point


def stands(pieces: Iterable[Piece], board: Board) -> list[Stand]:
    """Pieces that share a place form a row, but a dislodged one makes way for the piece that drove it out."""
    drawn = [piece for piece in pieces if board.anchors(piece.place)]
    taken = {province_of(piece.place) for piece in drawn if not _driven_out(piece)}
    rows: defaultdict[tuple[str, bool], list[Piece]] = defaultdict(list)
    for piece in drawn:
        place = piece.place if piece.place in board.places else province_of(piece.place)
        rows[place, _driven_out(piece) and province_of(place) in taken].append(piece)
    found: list[Stand] = []
    for (place, aside), together in rows.items():
        anchors = board.places[place]
        pitch = (PITCH_DOWN if anchors.row.y else _PITCH_ACROSS) * board.piece_scale
        found += map(Stand, together, row(anchors.aside if aside else anchors.unit, len(together), pitch, anchors.row))
    return sorted(found, key=lambda stand: not _driven_out(stand.piece))


def _driven_out(piece: Piece) -> bool:
    return piece.plight in (Plight.DISLODGED, Plight.DESTROYED) or isinstance(piece.order, Retreat)


def draw_pieces(standing: Iterable[Stand], board: Board, liveries: Liveries) -> Iterator[str]:
    """Each kind of piece of each power is defined once, and then used."""
    numbers = {power: index for index, power in enumerate(liveries)}
    defined = set()
    for piece, at in standing:
        livery, name = liveries[piece.power], f"{piece.kind.value}-{numbers.get(piece.power, 'plain')}"
        if name not in defined:
            defined.add(name)
            yield tag("defs", tag("g", livery.piece(piece.kind), id=name))
        yield placed(at, marked(piece, tag("use", href=f"#{name}"), livery), scale=board.piece_scale)


def marked(piece: Piece, art: str, livery: Livery) -> str:
    """A piece's artwork with those marks of its order and plight that need no line."""
    match piece.order:
        case Hold() if not _driven_out(piece):
            art = marks.HOLD + art
        case Build():
            art = marks.BUILT + art
        case Convoy():
            art += marks.WAVES
        case Transform(into):
            art += placed(Point(25, 13), livery.piece(into), scale=0.75) + marks.BECOMES
    if piece.plight is Plight.ROUTED:
        art = placed(ORIGIN, tag("g", art, opacity=0.7), turn=90, scale=0.85)
    elif _driven_out(piece):
        art = placed(ORIGIN, marks.BURST, art, scale=0.88)
    if piece.plight is Plight.DESTROYED or (isinstance(piece.order, Disband) and not piece.failed):
        return art + marks.STRUCK_OUT
    if piece.failed and isinstance(piece.order, Build | Convoy | Disband | Transform):
        return art + marks.cross(Point(17, 16), 1)
    return art


def token_spots(tokens: Iterable[Token], board: Board) -> Iterator[tuple[Token, Point]]:
    rows = defaultdict(list)
    for token in tokens:
        if anchors := board.anchors(token.place):
            rows[anchors].append(token)
    for anchors, together in rows.items():
        points = row(anchors.tokens, len(together), TOKEN_PITCH * board.piece_scale, anchors.row)
        yield from zip(together, points, strict=True)


def draw_tokens(tokens: Iterable[Token], board: Board, liveries: Liveries) -> Iterator[str]:
    for token, at in token_spots(tokens, board):
        yield placed(at, token_art(token, liveries[token.power]), scale=board.piece_scale)
