"""Plays the real games with the `diplomacy` package, and prints the CPU seconds that the playing took."""

import json
import re
import sys
import time
from pathlib import Path

from diplomacy import Game


def translated(order, phase):
    order = re.sub(r"^build (.*)", r"\1 B", re.sub(r"^(?:remove|disband) (.*)", r"\1 D", order))
    return (order.replace(" - ", " R ") if phase.endswith("R") else order.replace("via convoy", "via")).upper()


def play(record, steps):
    game = Game()
    for phase, orders in steps:
        while game.get_current_phase() != phase:
            game.process()
        for power, texts in orders.items():
            game.set_orders(power, texts)
        game.process()
    units = {unit for own in game.get_units().values() for unit in own if not unit.startswith("*")}
    assert units == {unit.upper() for own in record["steps"][-1]["expect"]["units"].values() for unit in own}


def steps_of(record):
    return [
        (
            step["phase"],
            {
                power.upper(): [translated(text, step["phase"]) for text in texts]
                for power, texts in step["orders"].items()
            },
        )
        for step in record["steps"]
    ]


if __name__ == "__main__":
    games = [(record, steps_of(record)) for record in (json.loads(Path(name).read_text()) for name in sys.argv[1:])]
    Game()
    began = time.process_time()
    for record, steps in games:
        play(record, steps)
    print(time.process_time() - began)
