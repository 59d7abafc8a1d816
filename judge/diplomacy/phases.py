"""The calendar: five phases a year."""

import re
from enum import IntEnum
from typing import NamedTuple

MOVEMENT, RETREAT, ADJUSTMENT = "move", "retreat", "adjust"


class Step(IntEnum):
    SPRING_MOVES = 0
    SPRING_RETREATS = 1
    FALL_MOVES = 2
    FALL_RETREATS = 3
    WINTER = 4


_LETTERS = ("SM", "SR", "FM", "FR", "WA")
_SEASONS = ("Spring", "Spring", "Fall", "Fall", "Winter")
_KINDS = (MOVEMENT, RETREAT, MOVEMENT, RETREAT, ADJUSTMENT)
_STEPS = {letters: Step(step) for step, letters in enumerate(_LETTERS)} | dict.fromkeys(("WB", "FB", "FA"), Step.WINTER)

_SEASON_WORDS = {"s": "S", "spring": "S", "f": "F", "fall": "F", "a": "F", "autumn": "F", "w": "W", "winter": "W"}
_KIND_WORDS = {
    word: letter
    for letter, words in {
        "M": "m move moves movement movements",
        "R": "r retreat retreats",
        "A": "a b adjust adjusts adjustment adjustments build builds",
    }.items()
    for word in words.split()
}
_FILLERS = ("of", "for", "phase", "al")


class Moment(NamedTuple):
    """One phase of one year. Moments sort in time."""

    year: int
    step: Step

    @property
    def kind(self) -> str:
        return _KINDS[self.step]

    @property
    def season(self) -> str:
        return _SEASONS[self.step]

    @property
    def label(self) -> str:
        letters = _LETTERS[self.step]
        return f"{letters[0]}{self.year}{letters[1]}"

    @property
    def code(self) -> str:
        """The classic judge counts adjustments as part of the fall."""
        return f"F{self.year}B" if self.step is Step.WINTER else self.label

    @property
    def next(self) -> "Moment":
        if self.step is Step.WINTER:
            return Moment(self.year + 1, Step.SPRING_MOVES)
        return Moment(self.year, Step(self.step + 1))


def moment_named(text: str) -> Moment | None:
    """By label (W1901A), code (F1901B) or words (Fall 1901 Retreats; Movement for Spring of 1902)."""
    words = [word for word in re.findall(r"[0-9]+|[^0-9\s.,]+", text.lower()) if word not in _FILLERS]
    if len(words) == 3 and words[1] in _SEASON_WORDS:
        words = [words[1], words[2], words[0]]
    if len(words) not in (2, 3) or not re.fullmatch(r"[0-9]{1,6}", words[1]):
        return None
    season = _SEASON_WORDS.get(words[0], "")
    usual = "A" if season == "W" else "M"
    step = _STEPS.get(season + (_KIND_WORDS.get(words[2], "") if words[2:] else usual))
    return None if step is None else Moment(int(words[1]), step)
