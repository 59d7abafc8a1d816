"""Explanations, word for word."""

from tests.diplomacy.table import play, position, with_orders


def said(outcome):
    """By place, without the order that each starts with."""
    return {place: text.partition(". ")[2] for place, text, _ in outcome.explanations()}


def test_a_cut_support_and_the_bounce_that_follows():
    outcome = play(France=["A par - bur", "A mar S A par - bur"], Germany=["A bur H"], Italy=["A pie - mar"])
    assert outcome.explanations()[0] == (
        "par",
        "France: Army Paris -> Burgundy. It bounced with strength 1 (support from Marseilles was cut): "
        "the German army in Burgundy held with strength 1.",
        True,
    )
    assert said(outcome)["mar"] == "The support was cut by the attack of the Italian army in Piedmont."
    assert said(outcome)["bur"] == "It held against the French army in Paris."


def test_a_dislodgement_and_each_closed_retreat():
    why = said(play(France=["A par - bur", "A mar S A par - bur", "A bre - gas", "A spa - gas"], Germany=["A bur H"]))
    assert why["par"] == (
        "It moved with strength 2 (supported from Marseilles), though the German army in Burgundy held with strength 1."
    )
    assert why["bre"] == "It bounced with strength 1: the French army in Spain also moved there with strength 1."
    assert why["bur"] == (
        "It was dislodged by the French army in Paris, with strength 2 (supported from Marseilles) against strength 1. "
        "It can retreat to Picardy, Belgium, Ruhr or Munich; Marseilles is occupied; "
        "Gascony is left empty by a standoff; Paris is where the attacker came from."
    )


def test_void_and_withheld_supports():
    why = said(
        play(France=["A bur H", "A par S A mun - bur", "A mar S A pie"], Germany=["A mun - bur"], Italy=["A pie - tyr"])
    )
    assert why["mun"] == (
        "It bounced with strength 1 (support from Paris does not count against its own power's unit): "
        "the French army in Burgundy held with strength 1."
    )
    assert why["mar"] == (
        "The support was void: the Italian army in Piedmont was ordered to Tyrolia, "
        "and a unit that is ordered to move cannot be supported to hold."
    )


def test_what_broke_a_convoy():
    broken = play(England=["A lon - bel", "F eng C A lon - bel"], France=["F bre - eng", "F mao S F bre - eng"])
    assert said(broken)["lon"] == (
        "It had no convoy: the English fleet in the English Channel was dislodged by the French fleet in Brest."
    )
    assert said(play(England=["A lon - bel", "F nth H"]))["lon"] == (
        "It had no convoy: the English fleet in the North Sea was not ordered to convoy this move."
    )


def test_a_paradox():
    why = said(play(England=["F lon S F wal - eng", "F wal - eng"], France=["A bre - lon", "F eng C A bre - lon"]))
    assert why["bre"].endswith("In such a paradox the army stays and has no effect (the Szykman rule).")


def test_retreats():
    state = position("S1901R", retreats={"France": {"A bur": ["bel"], "A mar": ["spa"]}, "England": {"F nth": ["bel"]}})
    why = said(with_orders(state, {"France": ["Bur - Bel"], "England": ["Nth - Bel"]})[0].advance(()))
    assert why["bur"] == "It was destroyed, because the English fleet in the North Sea also retreated there."
    assert why["mar"] == "It was disbanded, because no retreat was ordered."


def test_a_default_removal():
    assert said(position("W1901A", centres={"Russia": ["mos"]}, Russia=["A fin", "F bot"]).advance(())) == {
        "bot": "Too few removals were ordered, so the units farthest from their power's own centres go first, "
        "fleets before armies and then by the alphabet, and this one was 2 moves away."
    }
