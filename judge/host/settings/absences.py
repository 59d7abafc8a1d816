"""SET ABSENCE and SET NOABSENCE."""

import re
from datetime import datetime, time, timedelta

from judge.errors import Refused
from judge.host.clock.dates import read_date
from judge.host.game import OBSERVER, Absence, Seat
from judge.host.reading.request import Request
from judge.host.reading.syntax import Clause
from judge.host.sitting import Sitting

_MOST_ABSENCES = 3
_DAY = timedelta(days=1)


def record(request: Request, clause: Clause) -> None:
    sitting, seat = request.sitting, request.kept_seat()
    if seat.role == OBSERVER:
        raise Refused("Deadlines do not wait for an observer.")
    away = _read(sitting, clause)
    seat.absences = [other for other in seat.absences if other.end > sitting.now]
    for other in seat.absences:
        if other.start < away.end and away.start < other.end:
            raise Refused(
                f"Requested absence {span_of(sitting, away)} overlaps the\n"
                f"existing absence {span_of(sitting, other)}.\n"
                f"Please cancel existing absence first, using 'SET NOABSENCE {_typed(sitting, other.start)}'."
            )
    if len(seat.absences) >= _MOST_ABSENCES:
        raise Refused(f"You may have {_MOST_ABSENCES} absences. Cancel one with SET NOABSENCE.")
    limit = sitting.game.settings.max_absence
    who, become = sitting.title_of(seat, seat), f"    BECOME {sitting.letters_of(seat.role)}"
    # An hour's slack keeps a clock change from tipping whole days over the limit.
    if away.end - away.start > limit * _DAY + timedelta(hours=1) and not request.by_master:
        request.say("Requested absence delay is too large.\nRequest forwarded to master to approve.")
        text = (
            f"{who} requested absence {span_of(sitting, away)}.\n\n"
            f"A master must approve this as it exceeds game limit of {limit} days.\n\n"
            f"To approve, send the following commands:\n{become}\n"
            f"    SET ABSENCE {_typed(sitting, away.start)} TO {_typed(sitting, away.end)}"
        )
        sitting.tell(sitting.masters, sitting.subject("Oversized Absence Request"), text)
        return
    seat.absences.append(away)
    request.say(f"Absence recorded {span_of(sitting, away)}.")
    if sitting.game.started and away.start <= sitting.game.timetable.deadline < away.end:
        request.say("The current deadline falls within it and stays. Ask the master if you need it moved.")
    text = (
        f"{who} set absence {span_of(sitting, away)}; Master's approval NOT required.\n\n"
        f"To revoke this, if you feel it necessary, send the following commands:\n{become}\n"
        f"    SET NOABSENCE {_typed(sitting, away.start)}"
    )
    sitting.tell(sitting.masters, sitting.subject("Absence Notice"), text)


def cancel(request: Request, clause: Clause) -> None:
    sitting, seat = request.sitting, request.kept_seat()
    # An absence that has begun is known by a day that has passed.
    since = min([sitting.now, *(away.start for away in seat.absences if away.end > sitting.now)]) - _DAY
    first, last = (read_date(clause.argument, since, sitting.zone, hour) for hour in (time(0), time(23, 59)))
    away = next((away for away in seat.absences if away.start <= first < away.end), None)
    away = away or next((away for away in seat.absences if first <= away.start <= last), None)
    if away is None:
        raise Refused(f"You have no absence on {sitting.date(first)}.")
    seat.absences.remove(away)
    request.say(f"Absence cancelled {span_of(sitting, away)}.")
    text = f"{sitting.title_of(seat, seat)} cancelled absence {span_of(sitting, away)}."
    sitting.tell(sitting.masters, sitting.subject("Absence Cancellation"), text)


def listed(sitting: Sitting, seat: Seat) -> list[str]:
    coming = (away for away in seat.absences if away.end > sitting.now)
    return [f"{seat.role}: Absence requested {span_of(sitting, away)}" for away in coming]


def span_of(sitting: Sitting, away: Absence) -> str:
    return f"from {sitting.date(away.start)} to\n{sitting.date(away.end)}"


def _read(sitting: Sitting, clause: Clause) -> Absence:
    # Counted from yesterday, so that today's date means today.
    start = read_date(clause.argument, sitting.now - _DAY, sitting.zone, time(0))
    end = start + _DAY
    if len(clause.words) > 1:
        end = read_date(clause.words[1], max(start, sitting.now), sitting.zone, time(23, 59))
        # In "10 TO 16 March", the month is that of both days.
        if re.fullmatch(r"(?i)\d\d?(st|nd|rd|th)?", clause.argument):
            start = read_date(clause.argument, end, sitting.zone, time(0), past=True)
    if end <= max(start, sitting.now):
        raise Refused(
            f"Absence end date\n  {sitting.date(end)}\nis not after absence start date, or the present\n"
            f"  {sitting.date(max(start, sitting.now))}\nRequest ignored."
        )
    return Absence(start, end)


def _typed(sitting: Sitting, moment: datetime) -> str:
    return moment.astimezone(sitting.zone).strftime("%b %d %Y %H:%M:%S")
