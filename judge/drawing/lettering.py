"""The bundled font, and fitting words into a width."""

from base64 import b64encode
from functools import cache
from pathlib import Path

FAMILY = "Open Sans"
_FOLDER = Path(__file__).parent / "fonts"
FONT_FILES = {"normal": _FOLDER / "OpenSans-Regular.ttf", "bold": _FOLDER / "OpenSans-Bold.ttf"}


@cache
def font_faces() -> str:
    """CSS that carries the font, so that a browser sets the labels as the PNG does."""
    return "".join(
        f'@font-face{{font-family:"{FAMILY}";font-weight:{weight};'
        f"src:url(data:font/ttf;base64,{b64encode(file.read_bytes()).decode()})}}"
        for weight, file in FONT_FILES.items()
    )


def width_of(words: str, size: float) -> float:
    """An estimate, generous enough for bold type."""
    return size * sum(map(_ems, words))


def _ems(character: str) -> float:
    if character in " ijlI.,:;'!|()":
        return 0.31
    if character in "mwMW@%":
        return 0.96
    if character in "frt-":
        return 0.43
    return 0.7 if character.isupper() else 0.61


def shortened(words: str, size: float, width: float) -> str:
    if width_of(words, size) <= width:
        return words
    room = width - size
    for index, character in enumerate(words):
        room -= width_of(character, size)
        if room < 0:
            return words[:index].rstrip() + "…"
    return words


def wrapped(words: str, size: float, width: float) -> list[str]:
    """Lines that break after commas, and at other spaces only where a phrase is too long for a line."""
    lines: list[str] = []
    for phrase in " ".join(words.split()).replace(", ", ",\n").split("\n"):
        for part in [phrase] if width_of(phrase, size) <= width else phrase.split():
            if lines and width_of(joined := f"{lines[-1]} {part}", size) <= width:
                lines[-1] = joined
            else:
                lines.append(shortened(part, size, width))
    return lines
