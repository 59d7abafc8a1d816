"""The worked cases of the corpus. The format is described at the top of its cases.json."""

import json
import os
from collections import Counter
from pathlib import Path

import pytest

from judge.thrones import decks
from judge.thrones.position import Step
from tests.thrones.table import Table, deck_of, ruleset

STEPS = {"event_phase": "events", "cleanup": "clean_up"}
VERBS = {"supply": "disband", "wildlings": "disband"}


def cases():
    folder = os.environ.get("JUDGE_CORPUS")
    return json.loads((Path(folder) / "thrones/cases.json").read_text())["cases"] if folder else [{"id": "all"}]


def by_house(table):
    return {house.title(): value for house, value in table.items()}


def by_area(table):
    return {area: house and house.title() for area, house in table.items()}


def listed(counts):
    return [unit for unit, count in counts.items() if unit not in ("house", "routed") for _ in range(count)]


def position_of(setup):
    position = {"units": {}, "routed": {}, "placed_orders": {}, "power_tokens": by_area(setup.get("power_tokens", {}))}
    for area, army in setup["units"].items():
        position["units"].setdefault(army["house"], {})[area] = listed(army)
        position["routed"].setdefault(army["house"], {})[area] = listed(army.get("routed", {}))
    for area, token in setup.get("orders", {}).items():
        position["placed_orders"].setdefault(setup["units"][area]["house"], {})[area] = token
    position["forts"] = {area: setup["units"][area]["house"] for area in setup.get("forts", [])}
    special = {"game_type", "run", "units", "orders", "power_tokens", "forts", "draws", "stored"}
    return position | {key: value for key, value in setup.items() if key not in special}


def set_up(setup, monkeypatch):
    draws = setup.get("draws", [])
    if "event_phase" in setup["run"]:
        tops = list(zip(ruleset().board.decks, draws, strict=True))
    else:
        tops = [(deck_of(card), card) for card in draws[:1]]
        reshuffled, shuffle = draws[1:], decks.shuffle

        def stacked(cards, key):
            dealt = shuffle(cards, key)
            if int(key.split("/")[1]) < len(ruleset().board.decks):
                return dealt
            return tuple(sorted(dealt, key=reshuffled.pop(0).__ne__))

        monkeypatch.setattr(decks, "shuffle", stacked)
    steps = [Step("event", detail=tops[0][0]) if part == "event" else STEPS.get(part, part) for part in setup["run"]]
    return Table(steps, position_of(setup), setup["game_type"], tops, by_house(setup.get("stored", {})))


def battles(table):
    fought = []
    for kind, facts in table.happenings:
        if kind.startswith("battle_won"):
            totals = [facts["total"], facts["enemy_total"]]
            attacker, defender = totals if facts["house"] == facts["attacker"] else reversed(totals)
            outcome = {"attacker_total": attacker, "defender_total": defender, "winner": facts["house"].lower()}
            fought.append({"area": facts["area"], **outcome, "casualties": 0})
        elif kind == "casualties":
            fought[-1]["casualties"] = len(facts["units"])
    return fought


def observed(table):
    position = table.position
    players = {house.lower(): player for house, player in position.players.items()}
    return {
        "units": {
            area: {
                "house": army.house.lower(),
                **Counter(army.units),
                **({"routed": Counter(army.routed)} if army.routed else {}),
            }
            for area, army in position.armies.items()
        },
        "orders": table.orders,
        "power_tokens": {area: house.lower() for area, house in position.power_tokens.items()},
        "neutral_forces": position.neutral_forces,
        "forts": sorted(position.forts),
        "in_force": list(position.in_force),
        "battles": battles(table),
        "power": {house: player.power for house, player in players.items()},
        "supply": {house: player.supply for house, player in players.items()},
        "tracks": {track: [house.lower() for house in order] for track, order in position.tracks.items()},
        "discards": {house: sorted(player.discards) for house, player in players.items()},
        "control": {area: position.controller(area).lower() or None for area in position.board.areas},
        "wildlings": position.wildlings,
        "throne_token": position.throne_token.lower(),
        "blade_used": position.blade_used,
        "turn": position.turn,
        "winners": [house.lower() for house in position.winners],
    }


def is_waiting(table, point, house=None):
    verb = VERBS.get(point, point)
    houses = [house.title()] if house else list(table.waiting)
    return any(verb in table.waiting.get(name, "").split() for name in houses)


@pytest.mark.parametrize("case", cases(), ids=lambda case: case["id"])
def test_case(case, corpus, monkeypatch):
    table = set_up(case["setup"], monkeypatch)
    for decision in case["decisions"]:
        assert is_waiting(table, decision["point"], decision.get("house")), (decision, table.waiting)
        if decision.get("deadline"):
            table.deadline()
        elif "refused" in decision:
            table.refusal(decision["house"].title(), *decision["mail"])
        else:
            table.mail(decision["house"].title(), *decision["mail"])

    expected = {"winners": [], **case["expect"]}
    if waiting := expected.pop("waiting_for", None):
        assert is_waiting(table, **waiting)
    else:
        assert table.position.agenda == []
    if "discards" in expected:
        expected["discards"] = {house: sorted(cards) for house, cards in expected["discards"].items()}
    seen = observed(table)
    for key in expected.keys() & {"power", "supply", "tracks", "discards", "control"}:
        seen[key] = {entry: seen[key][entry] for entry in expected[key]}
    assert {key: seen[key] for key in expected} == expected
