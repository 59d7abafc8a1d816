"""A scene as a PNG that is small enough to mail."""

from io import BytesIO

import resvg_py
from PIL import Image

from judge.drawing.lettering import FAMILY, FONT_FILES
from judge.drawing.svg import svg_parts
from judge.scene import Scene

SIZE_LIMIT = 400_000
_PALETTES = (255, 128, 64)


def draw_png(scene: Scene, limit: int = SIZE_LIMIT) -> bytes:
    """Fewer than `limit` bytes. Refused if the board has no drawing."""
    rendered = resvg_py.svg_to_bytes(
        svg_string="".join(svg_parts(scene)),
        skip_system_fonts=True,
        font_files=[str(file) for file in FONT_FILES.values()],
        sans_serif_family=FAMILY,
    )
    picture = Image.open(BytesIO(bytes(rendered))).convert("RGB")
    # Shades go before pixels do, since the labels need the pixels.
    while True:
        for colours in _PALETTES:
            png = _with_palette(picture, colours)
            if len(png) < limit or picture.width < 100:
                return png
        picture = picture.resize((picture.width * 4 // 5, picture.height * 4 // 5), Image.Resampling.BOX)


def _with_palette(picture: Image.Image, colours: int) -> bytes:
    file = BytesIO()
    picture.quantize(colours, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(file, "PNG")
    return file.getvalue()
