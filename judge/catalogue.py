"""Variant names to rulesets. Nothing else knows which rulesets exist, and each is imported only when needed."""

import re
from functools import lru_cache
from pathlib import Path

from judge.charsets import decode_text
from judge.errors import Refused
from judge.ruleset import Variant
from judge.shipped import shipped

DEFAULT_VARIANT = "standard"
VARIANT_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
_BOARD_GAME = re.compile(r"^game *= *[\"']thrones[\"']", re.MULTILINE)


class Catalogue:
    """The variants that ship with the judge, and those in one home's `maps/` folder."""

    def __init__(self, own_maps: Path | None = None) -> None:
        self._folders = [folder for folder in (own_maps, shipped("maps")) if folder]

    def names(self) -> list[str]:
        found = {path.stem for folder in self._folders for path in folder.glob("*.toml")}
        return sorted(filter(VARIANT_NAME.fullmatch, found), key=lambda name: (name != DEFAULT_VARIANT, name))

    def variant(self, name: str) -> Variant:
        path = self._path(name)
        try:
            return _load(path.stem, self._text(name), self)
        except Refused as fault:
            raise Refused(f"{path}: {fault}") from None

    def _path(self, name: str) -> Path:
        if VARIANT_NAME.fullmatch(name.lower()):
            for folder in self._folders:
                if (path := folder / f"{name.lower()}.toml").is_file():
                    return path
        raise Refused(f'There is no variant "{name}". The variants are: {", ".join(self.names())}.')

    def _text(self, name: str) -> str:

        return decode_text(self._path(name).read_bytes())


@lru_cache(maxsize=32)
def kept_variant(name: str, board: str) -> Variant:
    """The variant as a game kept it. Games on the same board share one parsed copy."""
    return _load(name, board, Catalogue())


def _load(name: str, text: str, catalogue: Catalogue) -> Variant:
    if _BOARD_GAME.search(text):
        from judge.thrones.variant import load_variant as load_board_game

        return load_board_game(name, text)
    from judge.diplomacy.variant import load_variant

    return load_variant(name, text, catalogue._text)
