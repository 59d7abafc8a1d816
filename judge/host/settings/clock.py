"""SET MOVES and its kin, and SET DEADLINE, GRACE and START."""

from datetime import time

from judge.errors import Refused
from judge.host.clock.dates import read_date
from judge.host.clock.schedule import read_term
from judge.host.clock.timetable import move_date
from judge.host.game import Stage
from judge.host.reading.request import Request
from judge.host.reading.syntax import Clause

_USUAL_CLOCK = 23 * 60 + 30
_DATES = {
    "deadline": ("deadline", "Deadline Adjustment to: "),
    "grace": ("grace period", "Grace Adjustment to: "),
    "start": ("earliest start date", ""),
}


def schedule(request: Request, clause: Clause) -> None:
    schedules = request.sitting.game.schedules
    kind = request.sitting.main_kind if clause.meaning.name == "MOVES" else clause.meaning.name.lower()
    schedules[kind] |= {term.meaning: read_term(term.meaning, term.argument) for term in clause.clauses}
    request.parameters_changed = True


def move(request: Request, clause: Clause) -> None:
    sitting, which = request.sitting, clause.meaning.name.lower()
    sitting.require(Stage.FORMING, Stage.PLAYING, Stage.PAUSED)
    timetable, (noun, topic) = sitting.game.timetable, _DATES[which]
    if len(clause.words) > 1:
        raise Refused(f"{clause.meaning.name} takes one date.")
    clock = sitting.schedule().clock
    moment = read_date(
        clause.argument, sitting.now, sitting.zone, time(*divmod(_USUAL_CLOCK if clock < 0 else clock, 60))
    )
    date = sitting.date(moment)
    if moment <= sitting.now:
        raise Refused(f"The given date ({date}) should be in the future, but it is in the past.")
    if which == "grace" and not sitting.ruleset.customs.waits_past_deadline:
        raise Refused("This game moves on at its deadline, and has no grace period. Move the DEADLINE instead.")
    if sitting.game.stage is Stage.FORMING:
        sitting.game.first_dates[which] = moment
        request.say(f"The first {noun} will be {date}, if the game starts before then.")
        return
    if which == "grace" and moment < timetable.deadline:
        raise Refused("Grace date cannot be earlier than deadline.")
    deadline, grace, held = timetable.deadline, timetable.grace, timetable.held
    move_date(sitting, which, moment)
    knock_on = ""
    if which != "deadline" and timetable.deadline != deadline:
        knock_on += f"\nDeadline advanced to {sitting.date(timetable.deadline)}."
    if which != "grace" and timetable.grace != grace and timetable.grace > timetable.deadline:
        knock_on += f"\nGrace period deadline advanced to {sitting.date(timetable.grace)}."
    if held and not timetable.held:
        knock_on += "\nThe phase that was rolled back will not be processed again before then."
    request.say(f"{noun.capitalize()} set to {date}.{knock_on}")
    if which == "deadline" and moment < deadline < grace:
        request.say(f"Grace still ends on {sitting.date(grace)}. SET GRACE moves it.")
    if request.is_stale:
        request.say(f"This mail was sent before the last results. The date is set for {sitting.phase.code}.")
    notice = f"{request.speaker()} set the {noun}\nfor game '{sitting.name}' to {date}.{knock_on}"
    if topic:
        sitting.announce(sitting.subject(topic + date), notice, but=request.signed_on)
    else:
        request.changes.append(notice)
