"""The core obeys each method that a variant may override."""

import shutil
from dataclasses import replace

import pytest

from judge.diplomacy.orders import Declaration
from judge.diplomacy.variants.standard import Sequel, Standard
from judge.ruleset import Duty, Note
from judge.shipped import shipped
from tests.diplomacy.small_map import loaded
from tests.diplomacy.table import CAPTION, outcomes, send, with_orders


@pytest.fixture
def start(monkeypatch):
    def started(rules=Standard, **position):
        monkeypatch.setattr("judge.diplomacy.variant.rules_named", lambda name: rules)
        return loaded().ruleset({}).start(0, position)

    return started


def after(state, orders):
    state, _ = with_orders(state, orders)
    return state.ruleset.restore(state.position(), state.filed()).advance(())


def test_each_order_takes_one_fleet_of_a_stack(start):
    state = start(units={"Quebec": ["F atc", "F atc", "F atc"], "Near-East": ["F sea"]})
    outcome = after(state, {"Quebec": ["F atc S F atc - sea", "F atc - sea", "F atc - to"]})
    assert outcome.state.view()["units"] == {"Quebec": ["F atc", "F sea", "F to"]}
    assert "atc" not in outcome.state.view()["retreats"]["Near-East"]["F sea"]


def test_a_message_replaces_all_earlier_orders_for_a_stack(start):
    state, _ = with_orders(start(units={"Quebec": ["F atc", "F atc"]}), {"Quebec": ["F atc - sea", "F atc - to"]})
    assert send(state, "Quebec", "F atc H") == (["Fleet Crossing HOLD"], [])
    assert "already has an order for each" in send(state, "Quebec", *["F atc H"] * 3)[1][0]


def test_nobody_fights_over_a_province_that_holds_many(start):
    state = start(units={"Quebec": ["F atc", "F to"], "Near-East": ["F sea"]})
    outcome = after(state, {"Quebec": ["F atc - sea", "F to - atc"], "Near-East": ["F sea - atc"]})
    assert outcome.state.view()["units"] == {"Quebec": ["F sea", "F atc"], "Near-East": ["F atc"]}


def test_who_may_convoy(start):
    class Islands(Standard):
        def can_convoy(self, province):
            return province == "isl" or super().can_convoy(province)

    units = {"Quebec": ["A on", "F sea", "F isl"]}
    orders = {"Quebec": ["A on - far", "F sea C A on - far", "F isl C A on - far"]}
    assert "A far" in after(start(Islands, units=units), orders).state.view()["units"]["Quebec"]
    assert "A on" in after(start(units=units), orders).state.view()["units"]["Quebec"]


def test_a_centre_may_have_two_owners_until_it_is_captured(start):
    state = start(phase="F1901M", units={"Quebec": ["A end"]}, centres={"Quebec": ["end"], "Near-East": ["end"]})
    assert after(state, {}).state.view()["centres"] == {"Quebec": ["end", "end"]}


def test_other_land_may_be_owned_and_give_supply_and_victory(start):
    class Settlers(Standard):
        extra_keys = ("territory",)

        def read_extras(self, position, data):
            return replace(position, extras={"territory": data.get("territory", {})})

        def end_of_year(self, position):
            taken = {unit.province: unit.power for unit in position.units}
            return Sequel(replace(position, extras={"territory": position.extras["territory"] | taken}), ["Settled."])

        def supply(self, position, power):
            return list(position.extras["territory"].values()).count(power)

        def winners(self, position):
            return [power for power in self.board.powers if self.supply(position, power) > 1]

    outcome = after(start(Settlers, phase="F1901M", units={"Quebec": ["A sc"]}, territory={"nwt": "Quebec"}), {})
    assert outcome.state.view()["territory"] == {"nwt": "Quebec", "sc": "Quebec"}
    assert outcome.state.winners == ["Quebec"]
    assert "\n\nSettled.\n\n" in outcome.report(CAPTION)


def test_a_passage_may_open_by_an_order_that_belongs_to_no_unit(start, monkeypatch, tmp_path):
    shutil.copy(shipped("grammars") / "orders.lark", tmp_path)
    (tmp_path / "tolls.lark").write_text("%extend order: NO? PERMIT POWER -> declaration\n%declare NO PERMIT\n")
    monkeypatch.setattr("judge.grammar.shipped", lambda folder: tmp_path)

    class Tolls(Standard):
        grammars = ("tolls",)
        keywords = {"PERMIT": "permit", "NO": "no"}  # noqa: RUF012

        def declaration(self, position, power, words):
            return Declaration(words[-1].value, "" if words[0].type == "NO" else f"Permit {words[-1].value}")

        def awaits_declaration(self, position, power, orders):
            return power == "Quebec" and not orders

        def destinations(self, position, unit):
            return [*super().destinations(position, unit), *(["far"] if unit.place == "sea" else [])]

        def barrier(self, position, filed, unit, province):
            permitted = any(order.topic == unit.power for order in filed.get("Quebec", ()))
            return "Quebec gave no leave" if province == "far" and not permitted else ""

        def after_orders(self, before, filed, after):
            return Sequel(after, notes=[Note("Quebec", "The toll is paid.")])

    state, move = start(Tolls, units={"Near-East": ["F sea"]}), {"Near-East": ["F sea - far"]}
    assert state.duty("Quebec") is Duty.ALL
    assert outcomes(after(state, move | {"Quebec": ["permit Near East"]})) == {}
    barred = after(state, move | {"Quebec": ["permit Near-East", "no permit Near-East"]})
    assert barred.explanations()[0].text.endswith("It could not pass: Quebec gave no leave.")
    assert barred.notes == [Note("Quebec", "The toll is paid.")]
    assert send(state, "Quebec", "permit Nobody")[1] == ['The order cannot go on with "Nobody".']
