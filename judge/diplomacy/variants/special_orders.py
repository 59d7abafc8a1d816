"""What each variant's own orders look like, so that a mistyped or misplaced one is never taken for chat."""

import re
from collections.abc import Container, Sequence
from difflib import get_close_matches
from typing import NamedTuple


class SpecialOrder(NamedTuple):
    verb: str
    shape: str
    """A pattern for its words, after any "no"."""
    takes: str
    example: str
    grammar: str
    variant: str


_WESTEROS = ("westeros", "the Game of Thrones variant")
_NEW_WORLD = ("newworld", "New World 1650")
_PIRATES = ("pirates", "Powers and Pirates")

_SPECIAL_ORDERS = (
    SpecialOrder("take", r"take( kin\w*( \w+)?)? from( \w+){0,3}", "power", "take from Lannister", *_WESTEROS),
    SpecialOrder("site", r"(build )?site( \w+){0,3}", "place", "site Hhl", *_WESTEROS),
    SpecialOrder(
        "post",
        r"(\w+ ){0,2}trad\w+ post( \w+){0,5}|(\w+ )?post \w{3}",
        "place",
        "Swedish trading post Petun",
        *_NEW_WORLD,
    ),
    SpecialOrder(
        "transform", r"transforms?( \w+){0,8}|(\w+ ){1,4}transforms?", "place", "transform F Aca", *_NEW_WORLD
    ),
    SpecialOrder("permit", r"permits?(?! me)( \w+){0,8}", "power", "permit Russia", *_PIRATES),
    SpecialOrder("vote", r"votes?( for)?( \w)?( \w*\d\w*)?( \w)?", "year", "vote B 1908", *_PIRATES),
)


_CUES = {
    "take": ("take", "takes", "taking"),
    "site": ("site",),
    "post": ("post", "posts", "tradingpost", "tp"),
    "transform": ("transform", "convert"),
    "permit": ("permit", "permitted", "permission", "allow", "allowed"),
    "vote": ("vote", "votes", "ballot"),
}


def hinted_order(words: Sequence[str], grammars: Container[str], named: Container[str]) -> SpecialOrder | None:
    """One of this game's own, in a short text that has something like its verb and names the thing that it takes."""
    if len(words) > 12:
        return None
    for order in _SPECIAL_ORDERS:
        is_possible = order.grammar in grammars and order.takes in named
        if is_possible and any(_resembles(word, cue) for word in words for cue in _CUES[order.verb]):
            return order
    return None


def _resembles(word: str, cue: str) -> bool:
    return sorted(word) == sorted(cue) or (len(cue) > 4 and bool(get_close_matches(word, [cue], 1, 0.8)))


def special_order(words: Sequence[str]) -> SpecialOrder | None:
    """The one that these words, in small letters, were meant as."""
    text = " ".join(words[:12])
    for order in _SPECIAL_ORDERS:
        if order.verb in text and (text == f"no {order.verb}" or re.fullmatch(order.shape, text.removeprefix("no "))):
            return order
    return None
