"""Choosing what a draft means, when its names could stand for several provinces.

An exact abbreviation wins if it makes a legal order. Otherwise the one name or prefix that does is taken.
"""

from collections.abc import Iterator
from itertools import product
from math import prod

from judge.diplomacy.orders import Illegal
from judge.diplomacy.phases import ADJUSTMENT, MOVEMENT, RETREAT
from judge.diplomacy.position import Position
from judge.diplomacy.printing.wording import order_text, with_abbreviation
from judge.diplomacy.reading.drafts import Draft
from judge.diplomacy.reading.legality import Checked, DeclarationLegality, Legality, MovementLegality
from judge.diplomacy.reading.minor_legality import AdjustmentLegality, RetreatLegality
from judge.diplomacy.reading.names import Mention
from judge.diplomacy.variants.standard import Standard
from judge.english import listed

_MOST_READINGS = 1000
_LEGALITIES: dict[str, type[Legality]] = {
    MOVEMENT: MovementLegality,
    RETREAT: RetreatLegality,
    ADJUSTMENT: AdjustmentLegality,
}


def legality(rules: Standard, position: Position, power: str) -> Legality:
    return _LEGALITIES[position.moment.kind](rules, position, power)


def meaning(law: Legality, draft: Draft) -> Checked:
    """The order that a draft gives. Raises `Illegal` if it gives none, or could give two."""
    if draft.verb == "declaration":
        law = DeclarationLegality(law.rules, law.position, law.power)
    for mention in draft.mentions:
        if mention.others:
            return _choose(law, draft)
    return law.check(draft)


def _choose(law: Legality, draft: Draft) -> Checked:
    ranked: dict[tuple[bool, int], list[Checked]] = {}
    faults = []
    for reading, guesses in _readings(law, draft):
        try:
            order, doubt = law.check(reading)
        except Illegal as fault:
            faults.append(str(fault))
            continue
        if not doubt and not guesses:
            return order, doubt
        ranked.setdefault((bool(doubt), guesses), []).append((order, doubt))
    if not ranked:
        raise Illegal(faults[0] + _other_meanings(law, draft))
    best = ranked[min(ranked)]
    if len(best) > 1:
        meanings = listed((f'"{order_text(law.board, order, law.power)}"' for order, _ in best[:4]), "or")
        raise Illegal(f"This order is ambiguous: it could mean {meanings}. Write the name in full.")
    return best[0]


def _readings(law: Legality, draft: Draft) -> Iterator[tuple[Draft, int]]:
    """Each way of reading the names, the exact one first, and how many of them it takes for prefixes."""
    choices = [_candidates(law, draft, index) for index in range(len(draft.mentions))]
    if prod(map(len, choices)) > _MOST_READINGS:
        raise Illegal("This order is ambiguous in too many places. Write the names in full.")
    for provinces in product(*choices):
        pairs = list(zip(draft.mentions, provinces, strict=True))
        mentions = [Mention(key, (), mention.coast, mention.kind, mention.power) for mention, key in pairs]
        yield draft._replace(mentions=mentions), sum(mention.province != key for mention, key in pairs)


def _candidates(law: Legality, draft: Draft, index: int) -> tuple[str, ...]:
    mention = draft.mentions[index]
    names_unit = index == 0 or (index == 1 and draft.verb in ("support", "convoy"))
    if not (names_unit and mention.others) or draft.verb == "build":
        return mention.candidates
    own = {unit.province for unit in law.position.units_of(law.power)}
    if mention.province in own:
        return (mention.province,)
    if index == 0:
        # The sender's own units come first, so that a complaint is about the likeliest reading.
        return tuple(sorted(mention.candidates, key=lambda key: key not in own))
    occupants = law.position.occupants
    fitting = [key for key in mention.others if any(mention.kind in ("", unit.kind) for unit in occupants.get(key, ()))]
    if mention.province:
        return (mention.province, *fitting)
    return tuple(fitting) or mention.others


def _other_meanings(law: Legality, draft: Draft) -> str:
    """For a name with no exact meaning, what else it was tried as."""
    for mention in draft.mentions[1:]:
        if not mention.province and len(mention.others) > 1:
            tried = listed((with_abbreviation(law.board, key) for key in mention.others[:6]), "or")
            return f" No reading is legal, whether {tried} is meant."
    return ""
