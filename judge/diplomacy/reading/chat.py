"""Telling a mistyped order from chat, when neither parses. In doubt it is an order: that mistake costs less."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from lark import Token

from judge.diplomacy.reading.lexer import MOST_WORDS
from judge.diplomacy.reading.names import Names
from judge.diplomacy.reading.words import ARROW, DASH

# Each word becomes one letter, and the shapes of orders are sought among the letters:
#   P  a place              p  nearly a place: misspelt, cut short, or run into another word
#   K  a type of unit       a  the article, which may be an army
#   V  a unit's verb        B  a verb that opens an order, or nearly one
#   N  a power              t  "to"        -  a dash        >  an arrow
#   x  any other word of three letters     .  any other word
_SHAPES = re.compile(
    r"""
      ^N?[Ka][Pp]($|.{0,3}[-V>BtPp]|.$)     # A Vie dances
    | ^N?K                                  # F Xyz
    | ^N?a[x.]{1,2}[V>]                     # A Xyz holds
    | ^N?a[x.]{1,2}[-t][Ppx.]{0,2}$         # A Xyz - Abc
    | ^N?a(x|[-V>][Pp]?)?$                  # A Xyz
    | ^N?[Pp]{1,3}([V>B]|-|t.{0,2}[Pp]|t.?$|[Ka]?P) # Vie - Xyz
    | ^N?P[x.][Ka]?[Pp]                     # Mun suports Ber
    | ^[Ka]?.[-t]P$ | ^.[-t]p$ | ^x-x$      # Xyz - Gal
    | ^[x.]{1,2}V($|[Ka]?[Pp])              # Xyz holds; all units hold
    | ^[VB]($|.{0,3}[KP]|.?a?p|a[x.]?$)     # Hold Xyz; biuld A Mos
    | ^B.{0,2}$
    | ^>?[-t>][Pp]$                         # The end of a wrapped line
    | KP | K.{1,2}[Pp] | [Pp]>|>[Pp]        # Anywhere in a sentence
    | [Pp][-Vt]{1,2}N?[Ka]?P | P[-V]{1,2}[Ka]?p | aP[-VB] | [VB][Ka]P
    | ^.{1,3}>.
    """,
    re.VERBOSE,
)
_UNIT_VERBS = {"_MOVE", "_HOLD", "_SUPPORT", "_CONVOY", "_PROXY", "_RETREAT"}
_OPENING_VERBS = {"_BUILD", "_DISBAND", "_WAIVE"}
_COMMON_VERBS = ("build", "builds", "remove", "disband", "waive", "retreat", "support", "convoy", "hold", "holds")
_SIGNS = {DASH: "-", ARROW: ">", "to": "t", "into": "t"}


def looks_like_an_order(names: Names, keywords: Mapping[str, Sequence[Token]], words: Sequence[str]) -> bool:
    words = [word for word in words[:MOST_WORDS] if word[0].isalnum() or word in _SIGNS]
    shape = "".join(_letter(names, keywords, word, index) for index, word in enumerate(words))
    return bool(_SHAPES.search(shape))


def _letter(names: Names, keywords: Mapping[str, Sequence[Token]], typed: str, index: int) -> str:
    word = typed.lower()
    if word in _SIGNS:
        return _SIGNS[word]
    if word == "a":
        return "K" if typed == "A" and index else "a"
    terminals = {token.type for token in keywords.get(word, ())}
    if "KIND" in terminals:
        return "K"
    if word in names.provinces:
        return "P"
    if terminals & _UNIT_VERBS and word != "go":
        return "V"
    # A terminal with no underscore opens an order of the variant's own.
    if terminals & _OPENING_VERBS or any(name[0] != "_" for name in terminals - {"COAST", "ALL", "FILLER"}):
        return "B"
    if names.power(word) and len(word) > 1:
        return "N"
    return _near_letter(names, word, index)


def _near_letter(names: Names, word: str, index: int) -> str:
    if names.place(word) or (word[0] in "af" and word[1:] in names.provinces):
        return "p"
    if word[:3] in names.provinces and word[3:] in names.provinces:
        return "PP"
    # Near misses are costly to seek, and an order shows itself in its first few words.
    if index < 8 and 4 <= len(word) <= 30:
        if get_close_matches(word, _COMMON_VERBS, 1, 0.75):
            return "V" if index else "B"
        if len(word) > 4 and get_close_matches(word, names.provinces, 1, 0.8):
            return "p"
    return "x" if len(word) == 3 else "."
