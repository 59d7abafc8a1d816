"""What an order roughly looks like. Used only where the layout of a mail can be read in two ways."""

import re

_ARROW = r"(?:[-–—=]*>|[-–—→⇒])"
_AID = r"(?:s|c|sup|supports?|convoys?)"
_VERB = rf"(?:{_ARROW}|\b(?:{_AID}|h|holds?|stands?|to|moves?|retreats?|disbands?)\b)"
_UNIT = r"(?:a|f|army|fleet)"
_LEAD = r"\s*(?:[-*•]|\d+[.)])?\s*(?:\w+:\s*)?"

_ORDER = re.compile(
    rf"{_LEAD}(?:{_UNIT}\s+\w.{{0,40}}?{_VERB}|\w{{3}}\s*{_ARROW}\s*\w{{3}}\b|(?:build|remove|disband)\s+{_UNIT}\s)",
    re.IGNORECASE,
)
_UNIT_ALONE = re.compile(rf"{_LEAD}(?:(?:build|remove|disband)\s+)?{_UNIT}$", re.IGNORECASE)
_UNIT_AND_PLACE = re.compile(rf"{_LEAD}{_UNIT}\s", re.IGNORECASE)
_OPEN_END = re.compile(rf"\w[\s)]*{_ARROW}$|\s(?:{_AID}(?:\s+{_UNIT})?|to|via|by|of|moves?|army|fleet)$", re.IGNORECASE)
_TAIL = re.compile(rf"{_VERB}|(?:via|sea|ocean|channel|coast)\b|\((?:[nsew]c|\w+ coast)\)", re.IGNORECASE)
# An order is short, so no pattern needs to see more of a line than this.
_GLANCE = 120


def looks_like_order(line: str) -> bool:
    return _ORDER.match(" ".join(line[:_GLANCE].split())) is not None


def is_cut_order(line: str, following: str) -> bool:
    """Whether the two lines make more sense as one order than apart."""
    line, following = " ".join(line[-_GLANCE:].split()), following[:_GLANCE].strip()
    if _UNIT_ALONE.match(line):
        return True
    if _UNIT_AND_PLACE.match(line) and not looks_like_order(line):
        return not _UNIT_AND_PLACE.match(following)
    if _OPEN_END.search(line):
        return looks_like_order(line) or looks_like_order(f"{line} {following}")
    is_tail = _TAIL.match(following) and any(map(str.isalpha, following)) and not looks_like_order(following)
    return bool(is_tail) and looks_like_order(f"{line} {following}")
