"""The words for each terminal of the grammars. A word with several meanings is tried in the order given here."""

from collections.abc import Mapping

from lark import Token

from judge.diplomacy.board import ARMY, FLEET

FILLER = "FILLER"
"""Not a terminal: a word that may be passed over."""

_KINDS = {f"KIND {ARMY}": "a army", f"KIND {FLEET}": "f fleet flt"}
_COASTS = {
    "COAST nc": "nc north northern ncoast northcoast /n (n)",
    "COAST sc": "sc south southern scoast southcoast /s (s)",
    "COAST ec": "ec east eastern ecoast eastcoast /e (e)",
    "COAST wc": "wc west western wcoast westcoast /w (w)",
}

ORDER_WORDS = {
    **_KINDS,
    "_TO": "- -> to into",
    "_MOVE": "m mv mov move moves moving go goes attack attacks sail sails march marches",
    "_HOLD": "h hld hold holds holding stand stands standing stay stays remain remains xxx",
    "_SUPPORT": "s (s) sup sups supp supps supt spt support supports supporting",
    "_CONVOY": "c con conv cvy convoy convoys convoying t transport transports f ff ferry ferries",
    "_PROXY": "p proxy",
    "_RETREAT": "r ret retreat retreats retreating withdraw withdraws",
    "_DISBAND": "d r dis disb disband disbands disbanded rem remove removes debuild destroy destroys otb",
    "_BUILD": "b bld build builds",
    "_WAIVE": "w waive waives waived",
    "_VIA": "via by",
    "_LAND": "land",
    "_WITH": "with",
    "_FROM": "from",
    "ALL": "all",
    **_COASTS,
    "_SHORE": "coast",
    FILLER: "a an the my our in at on of from unit new will should please given order orders : - -> to",
}

CONDITION_WORDS = {
    **_KINDS,
    **_COASTS,
    "_AND": "and &",
    "_OR": "or |",
    "_NOT": "not no",
    "_THEN": "then",
    "_OPEN": "(",
    "_CLOSE": ")",
    FILLER: "a an the in is unit coast",
}


def keyword_tokens(*tables: Mapping[str, str]) -> dict[str, list[Token]]:
    """Each word's meanings. A table's keys are a terminal, then after a blank any value that it carries."""
    meanings: dict[str, list[Token]] = {}
    for table in tables:
        for key, words in table.items():
            terminal, _, value = key.partition(" ")
            token = Token(terminal, value)
            for word in words.split():
                meanings.setdefault(word, []).append(token)
    return meanings
