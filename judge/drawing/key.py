"""The key to a scene's symbols. It explains those that the scene uses, and no others."""

from collections.abc import Iterator

from judge.drawing import marks
from judge.drawing.board import province_of
from judge.drawing.colours import GREY
from judge.drawing.geometry import Point
from judge.drawing.livery import NEUTRAL_DOT, Livery
from judge.drawing.ownership import flagged
from judge.drawing.pieces import marked
from judge.drawing.tokens import token_art
from judge.scene import (
    Build,
    Convoy,
    Disband,
    Errand,
    Face,
    Hold,
    Kind,
    Move,
    Piece,
    Plight,
    Retreat,
    Scene,
    Support,
    Token,
    Transform,
)

_SAMPLE = [Point(-22, 0), Point(22, 0)]
_KINDS = {Kind.SIEGE: "siege engine"}
_FACES = {Face.POWER: "power token", Face.NEUTRAL_FORCE: "neutral force"}


def symbols(scene: Scene, livery: Livery) -> Iterator[tuple[str, str]]:
    """Each symbol's meaning and artwork, in the given livery."""
    kinds = {piece.kind for piece in scene.pieces}
    yield from ((_KINDS.get(kind, kind.value), livery.piece(kind)) for kind in Kind if kind in kinds)
    faces = {token.face for token in scene.tokens}
    yield from ((_FACES.get(f, f.value), token_art(Token(f, ""), livery)) for f in Face if f in faces)
    holdings = [
        (scene.supplies, "owned centre", livery.dot()),
        (not all(map(all, scene.supplies.values())), "neutral centre", NEUTRAL_DOT),
        (scene.posts, "trading post", livery.post()),
        (scene.sites, "may build", marks.SITE),
        (flagged(scene), "territory", livery.flag()),
        (any(strait.open_to for strait in scene.straits), "open strait", marks.strait(_SAMPLE, is_open=True)),
        (not all(strait.open_to for strait in scene.straits), "closed strait", marks.strait(_SAMPLE, is_open=False)),
    ]
    yield from ((meaning, art) for used, meaning, art in holdings if used)
    yield from _orders(scene, livery)


def _orders(scene: Scene, livery: Livery) -> Iterator[tuple[str, str]]:
    def shown(sample: Piece) -> str:
        return marked(sample, livery.piece(sample.kind), livery)

    plain = Piece("", scene.pieces[0].kind if scene.pieces else Kind.ARMY, "")
    orders = {type(piece.order) for piece in scene.pieces}
    plights = {piece.plight for piece in scene.pieces}
    failures = [piece.failed for piece in scene.pieces] + [march.failed for march in scene.marches]
    errands = {march.errand for march in scene.marches}
    aims = {bool(piece.order.target) for piece in scene.pieces if isinstance(piece.order, Support)}
    signs = [
        (Move in orders or Errand.MOVE in errands, "move", marks.arrow(_SAMPLE, GREY, 1)),
        (Errand.RAID in errands, "raid made", marks.arrow(_SAMPLE, GREY, 1, Errand.RAID)),
        (True in aims, "support", marks.support(_SAMPLE, GREY, 1)),
        (False in aims, "support to hold", marks.support(_SAMPLE, GREY, 1, holding=True)),
        (_assumes_a_move(scene), "assumed move", marks.assumed_move(_SAMPLE, 1)),
        (Convoy in orders, "convoy", shown(plain._replace(kind=Kind.FLEET, order=Convoy("", "")))),
        (Hold in orders, "hold", shown(plain._replace(order=Hold()))),
        (any(failures), "failed", marks.CROSS),
        (Plight.DISLODGED in plights, "dislodged", shown(plain._replace(plight=Plight.DISLODGED))),
        (any(piece.retreats for piece in scene.pieces), "may retreat", marks.way_out(_SAMPLE, 1)),
        (Retreat in orders or Errand.RETREAT in errands, "retreat", marks.arrow(_SAMPLE, GREY, 1, Errand.RETREAT)),
        (Plight.ROUTED in plights, "routed", shown(plain._replace(plight=Plight.ROUTED))),
        (Build in orders, "build", shown(plain._replace(order=Build()))),
        (Disband in orders or Plight.DESTROYED in plights, "removed", shown(plain._replace(order=Disband()))),
        (Transform in orders, "transform", shown(plain._replace(kind=Kind.ARMY, order=Transform(Kind.FLEET)))),
    ]
    return ((meaning, art) for used, meaning, art in signs if used)


def _assumes_a_move(scene: Scene) -> bool:
    """Whether a support or convoy is for a move that is not shown."""
    made = {(march.origin, march.target) for march in scene.marches}
    helped = set()
    for piece in scene.pieces:
        match piece.order:
            case Move(target):
                made.add((province_of(piece.place), province_of(target)))
            case Support(origin, target) | Convoy(origin, target) if target:
                helped.add((province_of(origin), province_of(target)))
    return not helped <= made
