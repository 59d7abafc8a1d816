"""A scene as an SVG document."""

from collections.abc import Iterator, Sequence

from judge.drawing.board import Board, load_board
from judge.drawing.clutter import DOT, LABEL, PIECE, Clutter
from judge.drawing.colours import INK, PAPER
from judge.drawing.geometry import spaced
from judge.drawing.legend import HEADING_HEIGHT, footing, heading
from judge.drawing.lettering import FAMILY, font_faces
from judge.drawing.livery import PIECE_RADIUS, Liveries
from judge.drawing.markup import escaped, tag
from judge.drawing.orders import OrderLines
from judge.drawing.ownership import draw_dots, draw_flags, draw_sites, draw_straits, draw_tints
from judge.drawing.panels import COLUMN_WIDTH, column
from judge.drawing.pieces import Stand, draw_pieces, draw_tokens, stands, token_spots
from judge.scene import Scene


def draw_svg(scene: Scene) -> str:
    """A document that needs no other file. Refused if the board has no drawing."""
    *parts, end = svg_parts(scene)
    return "\n".join([*parts, tag("style", font_faces()), end, ""])


def svg_parts(scene: Scene) -> list[str]:
    """The document without its font, in parts that scenes of one game largely share."""
    board = load_board(scene.drawing)
    liveries = Liveries(scene.sides, board)
    width = board.width + (COLUMN_WIDTH if scene.panels else 0)
    panels = column(scene.panels, liveries)
    legend = footing(scene, board.credit, liveries, width)
    legend_top = HEADING_HEIGHT + max(board.height, panels.height)
    height = legend_top + legend.height
    return [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        f'viewBox="0 0 {width:.0f} {height:.0f}" role="img" font-family="{FAMILY}, sans-serif" '
        'stroke-linejoin="round" stroke-linecap="round">',
        tag("title", escaped(f"{scene.title}: {scene.phase}")),
        tag("defs", board.definitions),
        tag("rect", width="100%", height="100%", fill=PAPER),
        *heading(scene, width),
        # An inner <svg> clips the lines that run off the edge of the world.
        f'<svg y="{HEADING_HEIGHT}" width="{board.width:.0f}" height="{board.height:.0f}">',
        *_map(scene, board, liveries),
        "</svg>",
        f'<g transform="translate({board.width:.0f} {HEADING_HEIGHT})">',
        *panels.parts,
        "</g>",
        f'<g transform="translate(0 {legend_top:.0f})">',
        *legend.parts,
        "</g>",
        "</svg>",
    ]


def _map(scene: Scene, board: Board, liveries: Liveries) -> Iterator[str]:
    """Back to front."""
    standing = stands(scene.pieces, board)
    yield tag("use", href="#ground")
    yield from draw_tints(scene, board, liveries)
    yield tag("use", href="#scenery")
    yield from (tag("use", href=f"#port-{port}") for port in sorted(scene.ports) if f"port-{port}" in board.ids)
    yield from draw_straits(scene, board, liveries)
    yield from draw_flags(scene, board, liveries)
    yield from draw_dots(scene, board, liveries)
    yield from draw_sites(scene, board)
    yield from OrderLines(scene, standing, board, liveries, _clutter(scene, standing, board)).draw()
    yield from draw_pieces(standing, board, liveries)
    yield from draw_tokens(scene.tokens, board, liveries)
    yield tag("use", href="#labels")
    yield tag("rect", width=board.width, height=board.height, fill="none", stroke=INK, stroke_width=2)


def _clutter(scene: Scene, standing: Sequence[Stand], board: Board) -> Clutter:
    clutter, scale = Clutter(board), board.piece_scale
    for line, radius in board.labels:
        clutter.add(spaced(line, radius), radius, LABEL)
    clutter.add((anchors.dot for anchors in map(board.anchors, scene.supplies) if anchors), 9 * scale, DOT)
    clutter.add((at for _, at in token_spots(scene.tokens, board)), 15 * scale, PIECE)
    clutter.add((at for _, at in standing), (PIECE_RADIUS + 1) * scale, PIECE)
    return clutter
