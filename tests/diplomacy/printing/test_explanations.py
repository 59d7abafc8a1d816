"""Explanations, word for word."""

from tests.diplomacy.table import play, position, with_orders


def said(outcome):
    """The first for each place, without the order that it starts with."""
    return {place: text.partition(". ")[2] for place, text, _ in reversed(outcome.explanations())}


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
    assert why["bre"] == "It bounced with strength 1: the French army in Spain also tried to enter with strength 1."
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
    assert why["bre"] == (
        "It had no convoy: the fate of its convoy through the English Channel turned on whether a convoyed army "
        "arrived. In such a paradox the army stays and has no effect (the Szykman rule). "
        "So it did not cut the support given there."
    )


def test_a_move_is_explained_again_where_it_led_but_reported_once():
    found = play(France=["A par - bur", "F mao - spa/nc"], Germany=["A mun - bur"]).explanations()
    assert [(place, text.partition(".")[0]) for place, text, _ in found if place in ("bur", "spa")] == [
        ("bur", "France: Army Paris -> Burgundy"),
        ("spa", "France: Fleet Mid-Atlantic Ocean -> Spain (north coast)"),
        ("bur", "Germany: Army Munich -> Burgundy"),
    ]
    assert [place for place, _, failed in found if failed] == ["par", "mun"]


def test_why_an_attack_did_not_cut_a_support():
    why = said(play(Russia=["F con S F bla - ank", "F bla - ank", "A bul - con"], Turkey=["F ank - con"]))
    assert "It did not cut the support given there, which was for an attack on its own province." in why["ank"]
    assert why["bul"].endswith("a power cannot dislodge its own unit. Nor can a power cut its own support.")


def test_a_support_that_fell_with_its_unit_is_not_called_cut():
    why = said(
        play(
            Russia=["F con S F bla - ank", "F bla - ank"], Turkey=["F ank - con", "A smy S F ank - con", "A arm - ank"]
        )
    )
    assert why["bla"].startswith("It bounced with strength 1 (support from Constantinople was lost to a dislodgement)")


def test_a_unit_that_moved_defends_without_its_supports():
    why = said(
        play(
            France=["A bur - mun", "A ruh S A bur - mun", "A par S A bur"],
            Germany=["A mun H", "A sil S A mun"],
            Italy=["A mar - bur", "A gas S A mar - bur"],
        )
    )
    assert (
        "against strength 1 (support from Ruhr was only for its move; "
        "support from Paris was void for a unit ordered to move)."
    ) in why["bur"]


def test_a_support_for_the_other_coast_is_named_in_the_move_that_it_failed():
    why = said(play(France=["F mao - spa/sc", "F por S F mao - spa/nc"], Italy=["F wes - spa/sc"]))
    assert why["mao"].startswith("It bounced with strength 1 (support from Portugal was void)")


def test_a_beleaguered_garrison_and_the_support_that_counts_only_one_way():
    why = said(
        play(
            England=["F nth H", "F yor S F nwy - nth"],
            Germany=["F hel - nth", "F hol S F hel - nth"],
            Russia=["F nwy - nth", "F ska S F nwy - nth"],
        )
    )
    assert why["nth"] == (
        "It held, since the German fleet in the Helgoland Bight and the Russian fleet in Norway kept each other out."
    )
    assert why["hel"].endswith("support from Yorkshire cannot dislodge its own power's unit, but counts here).")


def test_moves_that_keep_nobody_out():
    why = said(play(Germany=["A ber - pru", "A sil S A ber - pru", "F kie - ber"], Russia=["A pru - ber"]))
    assert why["kie"] == "It moved unopposed: the Russian army in Prussia lost head to head, and so kept nobody out."
    why = said(play(England=["A lon - hol", "F nth H"], Germany=["A bel - hol"]))
    assert why["bel"] == "It moved unopposed: the English army in London never arrived."


def test_swaps_that_fail():
    assert said(play(Germany=["A ber - kie", "F kie - ber"]))["ber"] == (
        "It bounced: it cannot change places with the German fleet in Kiel unless one goes by convoy."
    )
    why = said(play(England=["A nwy - swe"], Germany=["F ska C A nwy - swe"], Russia=["F swe - nwy"]))
    assert why["nwy"].endswith('It went by land, as neither "via convoy" nor a convoy by its own power sent it by sea.')


def test_support_for_a_unit_whose_order_was_missing_or_refused():
    assert said(play(Germany=["A mun S A ber - sil", "A ber"]))["mun"] == (
        "The support was void: the German army in Berlin had no valid order."
    )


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
