"""Keeping a game's four times: start, process, deadline and grace."""

from datetime import datetime, timedelta

from judge.host.clock.schedule import deadline_from, grace_after, hours
from judge.host.game import Game, Stage, Timetable
from judge.host.sitting import Sitting
from judge.ruleset import Duty

REMINDER = timedelta(hours=8)
FORMING_NOTICE = timedelta(days=7)


def next_look(game: Game) -> datetime | None:
    """When `tick` may next have something to do for this game."""
    timetable = game.timetable
    if game.stage is Stage.OVER or timetable.held:
        return None
    if game.stage is Stage.PLAYING and not (timetable.reminded or timetable.warned):
        return min(timetable.process, timetable.deadline - REMINDER)
    return timetable.process


def set_new_deadline(sitting: Sitting, *, first: bool = False) -> bool:
    """Start the clock on the current phase. True if an absence put the deadline off."""
    game, now, waits = sitting.game, sitting.now, sitting.ruleset.customs.waits_past_deadline
    # Players need time to meet, even in a game that opens with builds.
    schedule = sitting.schedule(sitting.main_kind if first else None)
    no_press = game.settings.colours == "none"
    earliest = now + hours(schedule.next * (2 if first and waits and not no_press else 1))
    if waits:
        # Early processing must not shorten the next phase. Where each decision is small, it is meant to.
        earliest = max(earliest, game.timetable.deadline)
    for seat in game.seats:
        seat.absences = [away for away in seat.absences if away.end > now]
    only_those_due = game.settings.strict_wait or no_press
    absences = [
        away
        for seat in game.seats
        for away in seat.absences
        if seat.is_master or not only_those_due or sitting.duty(seat) is not Duty.NOTHING
    ]
    deadline = deadline_from(earliest, schedule, absences, sitting.zone)
    grace = max(grace_after(deadline, schedule, sitting.zone, strict=game.settings.strict_grace), game.timetable.grace)
    game.timetable = Timetable(now + hours(schedule.min), deadline, deadline, grace if waits else deadline)
    return deadline != deadline_from(earliest, schedule, (), sitting.zone)


def _grace_for(sitting: Sitting, deadline: datetime) -> datetime:
    if not sitting.ruleset.customs.waits_past_deadline:
        return deadline
    return grace_after(deadline, sitting.schedule(), sitting.zone, strict=sitting.game.settings.strict_grace)


def move_date(sitting: Sitting, which: str, moment: datetime) -> None:
    """Move the deadline, grace or start by hand. The others follow as far as they must."""
    timetable = sitting.game.timetable
    if which == "grace":
        timetable.grace = moment
        return
    if which == "start":
        timetable.start = moment
    if which == "deadline" or moment > timetable.deadline:
        timetable.deadline = timetable.process = moment
        # A rolled-back phase has all its orders, and would be played again before anyone could change one.
        timetable.start = moment if timetable.held else min(timetable.start, moment)
        timetable.grace = max(timetable.grace, _grace_for(sitting, moment))
        timetable.reminded = timetable.warned = timetable.held = False
    timetable.process = max(timetable.process, timetable.start)


def someone_waits(sitting: Sitting) -> bool:
    return sitting.now <= sitting.game.timetable.deadline and any(
        seat.wait or sitting.duty(seat) is Duty.HOLDING for seat in sitting.game.seats
    )


def reschedule(sitting: Sitting) -> None:
    """After any change of orders or waits. Each call restarts the delay, so that a player can correct a slip."""
    timetable, now = sitting.game.timetable, sitting.now
    if sitting.game.stage is not Stage.PLAYING:
        return
    if sitting.awaited() or someone_waits(sitting):
        wanted = timetable.deadline if now <= timetable.deadline else timetable.grace
        if timetable.grace < now and timetable.warned:
            return  # The game is waiting for replacements, and has said so.
    else:
        wanted = now + hours(sitting.schedule().delay)
    if wanted < timetable.process or max(wanted, timetable.process) < timetable.deadline:
        timetable.process = max(timetable.start, wanted)
