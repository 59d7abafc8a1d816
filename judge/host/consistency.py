"""What must hold between the parts of a `game.toml`, which may have been edited by hand."""

from collections.abc import Iterator

from judge.errors import Damaged, Refused
from judge.host.clock.schedule import read_term
from judge.host.game import SIGNED_UP, Game, Stage
from judge.host.reading.setting_table import SETTINGS
from judge.host.sitting import Sitting
from judge.mail.addresses import read_address
from judge.ruleset import Schedule


def check_consistent(sitting: Sitting) -> None:
    for fault in _faults(sitting):
        raise Damaged(f"{sitting.folder.head}: {fault} Repair the file, or restore it from a backup.")


def _faults(sitting: Sitting) -> Iterator[str]:
    game = sitting.game
    roles, powers = [seat.role for seat in sitting.players], [power.name for power in sitting.ruleset.powers]
    if game.stage is not Stage.OVER and (game.stage is Stage.FORMING) != (game.started is None):
        yield "a game has a started time if, and only if, it is no longer forming."
    if not game.started:
        if set(roles) - {SIGNED_UP}:
            yield "a forming game has a seat that holds a power."
    elif sorted(roles) != sorted(powers):
        yield f"there must be one seat for each of {', '.join(powers)}."
    if (game.stage is Stage.OVER) != (game.ending is not None):
        yield "a game has an ending if, and only if, it is over."
    for kind in sitting.ruleset.customs.schedules:
        if game.schedules.get(kind, {}).keys() != set(Schedule._fields):
            yield f"schedules.{kind} needs exactly {', '.join(Schedule._fields)}."
    if max(game.board, game.last_played) > sitting.commit:
        yield "its commit number is lower than that of its board or its last phase."
    if min(game.board, game.number) < 1 or game.last_played < 0:
        yield "board and number count from 1, and last_played from 0."
    if (game.number == 1) != (game.last_played == 0):
        yield "last_played must name a phase if, and only if, number is above 1."
    yield from _bad_values(game)


def _bad_values(game: Game) -> Iterator[str]:
    for field in ("colours", "fake", "observers", "assignment"):
        allowed = {str(row.sets[field]) for row in SETTINGS if field in row.sets}
        if getattr(game.settings, field) not in allowed:
            yield f"settings.{field} must be one of {', '.join(sorted(allowed))}."
    try:
        for schedule in game.schedules.values():
            for term, value in schedule.items():
                if isinstance(read_term(term, str(value)), str) != isinstance(value, str):
                    yield f"a schedule's {term} must be a number, not text."
        for seat in game.seats:
            if seat.address:
                read_address(seat.address)
    except Refused as fault:
        yield str(fault)
