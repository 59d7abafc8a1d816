"""What the provinces and powers of one board are called."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.diplomacy.board import Board
from judge.diplomacy.reading.words import DASH, name_words
from judge.errors import Refused

SHORTEST_PREFIX = 3


class Mention(NamedTuple):
    """A place or a unit as it was written, before the position says which is meant."""

    province: str
    """The one that it names exactly, if any."""
    others: tuple[str, ...]
    """Those whose names it is the start of."""
    coast: str = ""
    kind: str = ""
    power: str = ""

    @property
    def candidates(self) -> tuple[str, ...]:
        return (self.province, *self.others) if self.province else self.others


class LongName(NamedTuple):
    """A name of several words."""

    words: tuple[str, ...]
    hyphenated: bool
    is_power: bool
    meaning: str


class Match(NamedTuple):
    """A long name found among the words of an order."""

    name: LongName
    end: int
    exact: bool
    stray_hyphen: bool


class Names:
    def __init__(self, board: Board) -> None:
        self._board = board
        self.provinces: dict[str, str] = {}
        """By each exact spelling, with its words run together."""
        self._powers: dict[str, str] = {}
        self._coasts: dict[str, Mention] = {}
        self._long: dict[str, list[LongName]] = {}
        for key, province in board.provinces.items():
            for spelling in (key, province.name, *province.aliases):
                self._add(spelling, key, is_power=False)
                for coast in province.coasts:
                    self._coasts["".join(name_words(spelling)) + coast] = Mention(key, (), coast)
        for power in board.powers.values():
            self._add(power.name, power.name, is_power=True)
            self._add(power.adjective, power.name, is_power=True)
        for alias, name in board.power_aliases.items():
            self._add(alias, name, is_power=True)
        self._letters = {power.letter.lower(): power.name for power in board.powers.values()}
        self._sorted = sorted(self.provinces)

    def _add(self, spelling: str, meaning: str, is_power: bool) -> None:
        words = name_words(spelling)
        known = self._powers if is_power else self.provinces
        if not words:
            raise Refused(f'"{spelling}" cannot be a name of {meaning}: it has no letter or digit.')
        if known.setdefault("".join(words), meaning) != meaning:
            raise Refused(f'"{spelling}" names both {known["".join(words)]} and {meaning}. Change one of them.')
        if len(words) > 1:
            self._long.setdefault(words[0][0], []).append(LongName(words, DASH in spelling, is_power, meaning))

    def place(self, word: str) -> Mention | None:
        """What one word may mean as a place."""
        exact = self.provinces.get(word, "")
        if not exact and word in self._coasts:
            return self._coasts[word]
        others: dict[str, None] = {}
        if len(word) >= SHORTEST_PREFIX and not (exact and self._is_full_name(word, exact)):
            for index in range(bisect_left(self._sorted, word), len(self._sorted)):
                if not self._sorted[index].startswith(word):
                    break
                others[self.provinces[self._sorted[index]]] = None
            others.pop(exact, None)
        return Mention(exact, tuple(others)) if exact or others else None

    def has_coast(self, mention: Mention, coast: str) -> bool:
        return any(coast in self._board.provinces[key].coasts for key in mention.candidates)

    def _is_full_name(self, word: str, province: str) -> bool:
        """Niger, written out, is never taken for the start of Nigeria."""
        return word == "".join(name_words(self._board.provinces[province].name))

    def power(self, word: str) -> str | None:
        """By name, adjective or letter."""
        return self._powers.get(word) or self._letters.get(word)

    def power_starting(self, word: str) -> str | None:
        """Or in the plural: the Russians."""
        if len(word) < SHORTEST_PREFIX:
            return None
        if word.endswith("s") and word[:-1] in self._powers:
            return self._powers[word[:-1]]
        found = {power for spelling, power in self._powers.items() if spelling.startswith(word)}
        return found.pop() if len(found) == 1 else None

    def long_names(self, word: str) -> list[LongName]:
        """Those whose first word starts so."""
        return [name for name in self._long.get(word[0], ()) if name.words[0].startswith(word)]


def matches(name: LongName, words: Sequence[str], start: int) -> Iterator[Match]:
    """The ways in which a name goes on after `words[start]`, whole or with its words cut short: Nor Sea, Gulf of B."""
    exact, stray_hyphen, index = words[start] == name.words[0], False, start + 1
    for number, part in enumerate(name.words[1:], 2):
        if index < len(words) and words[index] == DASH:
            stray_hyphen |= not name.hyphenated
            index += 1
        if index >= len(words) or not part.startswith(words[index]):
            return
        exact &= part == words[index]
        index += 1
        whole = exact and number == len(name.words)
        if whole or not name.is_power:
            yield Match(name, index, whole, stray_hyphen)
