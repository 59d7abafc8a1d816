"""Telling a mistyped order from chat, when neither parses. In doubt it is an order: that mistake costs less."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from lark import Token

from judge.diplomacy.reading.lexer import MOST_WORDS
from judge.diplomacy.reading.names import Names
from judge.diplomacy.reading.words import ARROW, DASH

# Each word becomes one letter, and the shapes of orders are sought among the letters:
#   P  a place           p  nearly a place: misspelt, cut short, or run into another word
#   K  a type of unit    a  the article, which may be an army
#   V  a unit's verb     M  a verb of moving       v  nearly a verb     B  a verb that opens an order
#   N  a power           t  "to"                   -  a dash            >  an arrow
#   U  "units"           n  "no"                   w  a word that opens talk, as "I" and "thanks" do
#   d  a day
#   x  any other word of three letters             o  any other word
_SHAPES = re.compile(
    r"""
      ^N?[Ka][Pp]($|.$|.{0,3}[-VMv>BtPp])         # A Vie dances
    | ^N?K.                                       # F Xyz
    | ^N?ax$ | ^N?a[-VM>]                         # A Xyz
    | ^N?a.{1,2}[VMv>]                            # A Xyz holds
    | ^N?a.{1,3}[-t]([Pp]|.?$)                    # A Xyz - Abc
    | ^N?[Pp]{1,3}([-VMv>B]|t.?$|t.{0,2}[Pp])     # Vie - Xyz
    | ^N?[Pp]{1,2}.?[Ka]?P                        # Vie Gal; Mun helps Ber
    | ^[Pp].{0,4}[-t].?[Pp] | ^[Pp].?[Pp]$        # Paris heads out to Gascony; Parsi Gasconny
    | ^.P.P$ | ^[Pp]K | ^.{1,2}BB$ | ^nB | U.?V | VU  # Take Gas with Par; no builds; my other units hold
    | ^.{1,2}-P$ | ^.[-tM]{1,2}[Pp]$ | ^x-x$      # Xyz - Gal
    | ^.{1,2}V$ | ^.{1,2}[VM][Ka]?[Pp]            # Xyz holds; all units hold
    | ^[VMvB](.{0,3}[KP]|.?a?p|a?x$|a.$)          # Hold Xyz; biuld A Mos
    | ^[Vv]$ | ^B.{0,2}$                          # Hold; build Xyz
    | ^[-t>][Pp]$ | ^.{1,3}>.                     # The end of a wrapped line; any arrow
    | K.{0,2}[Pp] | [Pp]> | >[Pp]                 # From here on, anywhere in a sentence
    | [Pp][-VMt]{1,2}N?[Ka]?P | P[-VM]{1,2}[Ka]?p
    | aP[-VMB] | [VMB][Ka]P | BP | PK
    | ^w.?B | ^w.?[VM].?P$ | ^P.{1,2}[VM]         # I waive; I retreat to Gascony; Paris can stay
    """,
    re.VERBOSE,
)
# Sentences that would otherwise pass for one of those shapes.
_TALK = re.compile(
    r"""
      ^[wN][^PpKBU]*$                             # I need support; England will hold
    | ^a(?![-VM>]|.[-V>]|x[tM]|.$)[^PpKB]+$       # A risky move
    | ^[^PpKa][^-K>]*d                            # Going to Rome on Friday
    """,
    re.VERBOSE,
)
_VERB_LETTERS = {
    "KIND": "K",
    "_MOVE": "M",
    **dict.fromkeys(("_HOLD", "_SUPPORT", "_CONVOY", "_PROXY", "_RETREAT"), "V"),
    **dict.fromkeys(("_BUILD", "_DISBAND", "_WAIVE"), "B"),
}
_COMMON_VERBS = ("build", "builds", "remove", "disband", "waive", "retreat", "support", "convoy", "hold", "holds")
_SIGNS = {DASH: "-", ARROW: ">", "to": "t", "into": "t", "units": "U", "everything": "U", "no": "n"}
_EVERYDAY_WORDS = {
    **dict.fromkeys(("i", "ill", "im", "id", "we", "you", "need", "sorry", "thanks", "cheers"), "w"),
    **dict.fromkeys(("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"), "d"),
    **dict.fromkeys(("today", "tonight", "tomorrow", "weekend"), "d"),
}


def looks_like_an_order(names: Names, keywords: Mapping[str, Sequence[Token]], words: Sequence[str]) -> bool:
    spoken = [word for word in words[:MOST_WORDS] if word[0].isalnum() or word in _SIGNS]
    shape = "".join(_letter(names, keywords, word, index) for index, word in enumerate(spoken))
    if shape.startswith("aP") and spoken[0].isupper() == spoken[1][0].isupper():
        # Only a sentence has a capital A before a small letter: "A war is coming".
        return True
    is_heading = words[-1:] == [":"] and "P" not in shape
    return not is_heading and not _TALK.match(shape) and bool(_SHAPES.search(shape))


def _letter(names: Names, keywords: Mapping[str, Sequence[Token]], typed: str, index: int) -> str:
    word = typed.lower()
    if word in _SIGNS:
        return _SIGNS[word]
    if word == "a":
        return "K" if typed == "A" and index else "a"
    if word in names.provinces:
        return "P"
    if word in _EVERYDAY_WORDS:
        return _EVERYDAY_WORDS[word]
    for token in keywords.get(word, ()):
        if token.type in _VERB_LETTERS:
            return _VERB_LETTERS[token.type]
    if names.power(word) and len(word) > 1:
        return "N"
    return _near_letter(names, word, index)


def _near_letter(names: Names, word: str, index: int) -> str:
    if names.place(word) or (word[0] in "af" and word[1:] in names.provinces):
        return "p"
    if _is_run_together(names, word):
        return "PP"
    # Near misses are costly to seek, and an order shows itself in its first few words.
    if index < 8 and 4 <= len(word) <= 30:
        if get_close_matches(word, _COMMON_VERBS, 1, 0.75):
            return "v"
        if len(word) > 4 and get_close_matches(word, names.provinces, 1, 0.8):
            return "p"
    return "x" if len(word) == 3 else "o"


def _is_run_together(names: Names, word: str) -> bool:
    """An order with no spaces or dashes: AParGas, MarSPar, ParH."""
    for text in (word, word[1:]) if word[0] in "af" else (word,):
        first, rest = text[:3], text[3:]
        is_second_place = rest[-3:] in names.provinces and rest[:-3] in ("", "2", "m", "s", "sa", "sf")
        if first in names.provinces and (rest == "h" or is_second_place):
            return True
    return False
