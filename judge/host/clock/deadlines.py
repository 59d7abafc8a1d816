"""The deadline pass for one game: reminders, late notices, civil disorder, and processing when the time has come."""

from collections.abc import Sequence
from datetime import timedelta

from judge.english import counted
from judge.host.clock.timetable import FORMING_NOTICE, REMINDER, set_new_deadline, someone_waits
from judge.host.commands import dedication
from judge.host.game import Ending, Seat, Stage, Status
from judge.host.play.acknowledgement import orders_of
from judge.host.play.turns import adjudicate
from judge.host.sitting import Sitting
from judge.host.wording import paragraphs
from judge.ruleset import Duty

_DAY = timedelta(days=1)
_PAUSE_NOTICE = timedelta(days=3)
_VACANCY_NOTICE = timedelta(days=2)
_DESERTED_PHASES = 6
_CRON_SLACK = timedelta(hours=1)
"""A pass that comes later than this after a deadline means that the judge was down."""


def apply_deadline(sitting: Sitting, *, after_outage: bool) -> str:
    """Do whatever is due, which is at most one phase. Returns its report, if one was processed."""
    game, now = sitting.game, sitting.now
    timetable = game.timetable
    if game.stage is Stage.OVER or timetable.held:
        return ""
    if game.stage is not Stage.PLAYING:
        if now > timetable.process:
            _nudge_idle_game(sitting)
        return ""
    awaited = sitting.awaited()
    if now <= timetable.deadline:
        _remind(sitting, awaited)
        if awaited or someone_waits(sitting):
            timetable.process = max(timetable.process, timetable.deadline)
            return ""
    if now <= timetable.process:
        return ""
    if awaited and after_outage:
        _time_warp(sitting)
        return ""
    _score(sitting, awaited)
    if awaited and sitting.ruleset.customs.waits_past_deadline and not _gives_up_on(sitting, awaited):
        return ""
    return _process(sitting)


def _nudge_idle_game(sitting: Sitting) -> None:
    timetable, seats = sitting.game.timetable, sitting.game.seats
    if sitting.game.stage is Stage.PAUSED:
        last = sitting.game.pause_reminded
        if last and sitting.now < last + _PAUSE_NOTICE:
            timetable.process = last + _PAUSE_NOTICE
            return
        timetable.process, sitting.game.pause_reminded = sitting.now + _PAUSE_NOTICE, sitting.now
        text = "Game is paused - master must send the 'resume' command to resume it or 'terminate' to finish."
        sitting.tell(seats, f"Game pause reminder: {sitting.name}", text)
        return
    timetable.process = sitting.now + FORMING_NOTICE
    if left := sitting.places_left:
        subject = f"{sitting.code}:{sitting.name} - Waiting for {counted(left, 'More Player')}"
        text = f"{sitting.in_words} is still waiting for {counted(left, 'player')} to sign on."
        sitting.tell(seats, subject, text)


def _remind(sitting: Sitting, awaited: Sequence[Seat]) -> None:
    timetable = sitting.game.timetable
    if timetable.reminded or timetable.deadline - sitting.now >= REMINDER:
        return
    timetable.reminded = True
    fate = "you are marked as late" if sitting.ruleset.customs.waits_past_deadline else "the defaults apply"
    for seat in awaited:
        lack = "but you\nneed to clear your error status with a valid message."
        if sitting.duty(seat).owed:
            lack = "and you\nhave not yet placed complete and valid moves."
        text = paragraphs(
            orders_of(sitting, seat),
            f"\nThere is less than 8 hours to the deadline {lack}",
            f"Please do so before {fate}.\n",
            "\n".join(sitting.time_left()),
        )
        sitting.tell([seat], sitting.subject("Reminder"), text)


def _time_warp(sitting: Sitting) -> None:
    set_new_deadline(sitting)
    deadline = sitting.date(sitting.game.timetable.deadline)
    text = (
        "Time warp: the judge has not run for a week or more, so nobody is held to be\n"
        f"late. The new deadline for game '{sitting.name}' is {deadline}."
    )
    sitting.announce(sitting.subject(f"Deadline Adjustment to: {deadline}"), text)


def _score(sitting: Sitting, awaited: Sequence[Seat]) -> None:
    for seat in sitting.players:
        if sitting.duty(seat) is not Duty.NOTHING and seat.status is Status.PLAYING:
            dedication.score_turn(sitting, seat, on_time=seat not in awaited)


def _gives_up_on(sitting: Sitting, late: Sequence[Seat]) -> bool:
    """Chase the late. True once the phase is to be processed without anything more from them."""
    timetable, now, nmr = sitting.game.timetable, sitting.now, sitting.game.settings.nmr
    if not timetable.warned and now > timetable.deadline + _CRON_SLACK:
        # Nobody is dropped without a warning, and the time to act on it.
        timetable.grace = max(timetable.grace, now + max(min(timetable.grace - timetable.deadline, _DAY), REMINDER))
    elif not timetable.warned and timetable.deadline < timetable.grace < now:
        timetable.grace = now + (timetable.grace - timetable.deadline)
    # A set of orders that is flagged but complete is accepted in the end.
    lacking = [seat for seat in late if sitting.duty(seat).owed]
    if now > timetable.grace:
        for seat in lacking:
            _demote(sitting, seat, Status.CIVIL_DISORDER)
        if nmr or not lacking:
            return True
        _seek_replacements(sitting, lacking)
        return False
    forewarned = timetable.warned or (timetable.reminded and now <= timetable.deadline + _CRON_SLACK)
    abandoned = nmr and forewarned and now > timetable.grace - _DAY
    if abandoned and not lacking:
        return True
    for seat in lacking if abandoned else ():
        _demote(sitting, seat, Status.ABANDONED)
    _send_late_notices(sitting, lacking if abandoned else late, abandoned=abandoned)
    timetable.warned = True
    timetable.process = timetable.grace - _DAY * ((timetable.grace - now) // _DAY)
    if timetable.process <= now < timetable.grace:
        timetable.process += _DAY
    return False


def _demote(sitting: Sitting, seat: Seat, status: Status) -> None:
    if seat.status in (status, Status.CIVIL_DISORDER):
        return
    conduct = dedication.conduct_of(sitting, seat)
    conduct.points += dedication.ABANDONED if status is Status.ABANDONED else dedication.CIVIL_DISORDER
    conduct.resignations += status is Status.CIVIL_DISORDER
    seat.status = status


def _send_late_notices(sitting: Sitting, late: Sequence[Seat], *, abandoned: bool) -> None:
    timetable, settings = sitting.game.timetable, sitting.game.settings
    to_all = abandoned or not timetable.warned or sitting.now <= timetable.deadline + _DAY
    for reader in sitting.game.seats:
        is_late = reader in late
        if not is_late and (not to_all or (settings.secret and not reader.is_master)):
            continue
        named = late if reader.is_master or not sitting.is_quiet else [reader] * is_late
        topic = f"Late Notice: {sitting.letters_of(*(seat.role for seat in named))}" if named else "Late Notice"
        lines = [f"{sitting.in_words} is waiting for {_whose(sitting, seat)}." for seat in named]
        anonymous = f"{sitting.in_words} is waiting for the orders of {counted(len(late), 'power')}."
        text = paragraphs("\n".join(lines) or anonymous, _fate(sitting, len(named or late), abandoned=abandoned))
        sitting.tell([reader], ("[You are late!] " if is_late else "") + sitting.subject(topic), text)


def _whose(sitting: Sitting, seat: Seat) -> str:
    count = f" (late {counted(seat.times_late, 'time')})" if sitting.game.settings.late_count else ""
    return f"{seat.role}'s orders{count}"


def _fate(sitting: Sitting, count: int, *, abandoned: bool) -> str:
    grace = sitting.date(sitting.game.timetable.grace)
    these, are, they = ("This power", "is", "It") if count == 1 else ("These powers", "are", "They")
    if abandoned:
        return (
            f"{these} {are} now considered abandoned and free for takeover.\n"
            f"{they} will be considered in civil disorder if orders are not received\nby {grace}."
        )
    if sitting.game.settings.nmr:
        return (
            f"{these} will be considered in civil disorder, and the phase processed,\n"
            f"if orders are not received by {grace}."
        )
    return f"{these} will be considered abandoned and free for takeover\nif orders are not received by {grace}."


def _seek_replacements(sitting: Sitting, vacant: Sequence[Seat]) -> None:
    sitting.game.timetable.process, sitting.game.timetable.warned = sitting.now + _VACANCY_NOTICE, True
    topic = f"{'' if sitting.game.settings.listed else 'NoList '}Waiting for Replacements"
    waiting = f"{sitting.in_words} is waiting for someone to take over"
    for reader in sitting.game.seats:
        if reader.is_master or not sitting.is_quiet:
            text = "\n".join(f"{waiting} the abandoned {seat.role}." for seat in vacant)
            letters = sitting.letters_of(*(seat.role for seat in vacant))
            sitting.tell([reader], sitting.subject(f"{topic}: {letters}"), text)
        elif reader in vacant or not sitting.game.settings.secret:
            sitting.tell([reader], sitting.subject(topic), f"{waiting} an abandoned power.")


def _process(sitting: Sitting) -> str:
    game, standings = sitting.game, sitting.state.standings()
    deserted = all(seat.status is Status.CIVIL_DISORDER for seat in sitting.players if standings[seat.role].alive)
    game.deserted = game.deserted + 1 if deserted else 0
    if game.deserted > _DESERTED_PHASES:
        game.deserted = 0
        text = f"Nobody is playing game '{sitting.name}' any more, so it is terminated. The master can RESUME it."
        sitting.announce(sitting.subject("Game Terminated"), text)
        game.stage, game.ending = Stage.OVER, Ending("termination", sitting.now, unsanctioned=True)
        return ""
    if not game.settings.manual_process:
        return adjudicate(sitting)
    sitting.game.timetable.process = max(sitting.game.timetable.deadline, sitting.now + _VACANCY_NOTICE)
    text = f"Game '{sitting.name}' is ready, and waits for you to PROCESS it."
    sitting.tell(sitting.masters, sitting.subject("Turn Waiting"), text)
    return ""
