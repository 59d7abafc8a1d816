"""When a request has been read to its end: filing its orders, and all that waits for that."""

from judge.english import counted
from judge.host.clock.timetable import reschedule
from judge.host.commands.order_sheet import choose, file_later_phases
from judge.host.game import IN_PLAY, OBSERVER, Stage
from judge.host.play import acknowledgement
from judge.host.play.filing import errors_in, file_sheet, submit_for_several
from judge.host.reading.request import Request
from judge.host.wording import paragraphs, wrapped
from judge.ruleset import Duty, Line, Remark, Verdict

_LINES_BEFORE_SIGN_ON = 50


def close_part(request: Request) -> None:
    """File and acknowledge what was sent for the current seat."""
    sitting, seat = request.sitting, request.seat
    remarks = file_orders(request)
    in_play = sitting.game.stage in IN_PLAY
    early, request.before_sign_on = request.before_sign_on[-_LINES_BEFORE_SIGN_ON:], []
    if any(
        line.text.upper().startswith(("SET ", "PRESS TO"))
        or (in_play and sitting.state.orderer(line.text) == seat.role)
        for line in early
    ):
        request.say("Lines above the SIGNON are not read, and there seem to be orders or commands among them.")
    if in_play and seat.is_player:
        request.say(acknowledgement.for_player(sitting, seat, remarks))
    elif in_play and seat.is_master:
        request.say(acknowledgement.for_master(sitting, remarks))
    if seat is not request.signed_on:
        request.parts.append((seat, paragraphs(*request.said[request.part_begins :])))


def file_orders(request: Request) -> list[Remark]:
    sitting, seat = request.sitting, request.seat
    if sitting.game.stage not in IN_PLAY or seat.role == OBSERVER:
        _explain_idle(request)
        request.sheet = []
        return []
    sheet, request.sheet = file_later_phases(request), []
    if seat.is_master:
        chosen = choose(sitting.state, sheet)
        (state, found), powers = submit_for_several(sitting.ruleset, sitting.state, chosen.orders)
        remarks = [*chosen.remarks, *found]
        if powers and request.is_stale:
            request.error_flag = True
            request.refuse(f"{_staleness(request)} Its orders were not filed; send them again if they still stand.")
        else:
            sitting.keep(state)
        request.error_flag |= bool(errors_in(remarks))
    else:
        was_flagged, remarks = seat.error_flag, file_sheet(sitting, seat, sheet)
        if len(sheet) > sum(remark.verdict is Verdict.IGNORED for remark in remarks):
            _doubt_the_moment(request)
        elif was_flagged and request.is_stale and not _has_wrong_clock(request):
            request.error_flag = True
            request.say(wrapped(f"{_staleness(request)} It does not confirm your orders: sign on again to do so."))
        seat.error_flag |= request.error_flag and sitting.duty(seat) is not Duty.NOTHING
        request.error_flag |= seat.error_flag
    request.say(acknowledgement.remarked(sitting, remarks, request.echo))
    request.refusals += [request.echo(remark.message) for remark in errors_in(remarks)]
    request.unheeded += [_unheeded(request, remark.line) for remark in remarks if remark.verdict is Verdict.IGNORED]
    return remarks


def _unheeded(request: Request, line: Line) -> str:
    return f"> {request.echo(line.text)}\nThis is neither a command nor an order that can be filed now."


def _doubt_the_moment(request: Request) -> None:
    """The orders are filed all the same, but the flag makes their sender look at them again."""
    if request.is_stale:
        request.error_flag = True
        advice = (
            f"Its orders are filed for {request.sitting.phase.code}. Check them, and sign on again to confirm them."
        )
        request.say(wrapped(f"{_staleness(request)} {advice}"))
    if request.sitting.game.stage is Stage.PAUSED and not request.by_master:
        request.error_flag = True
        request.say(
            "***Game is suspended: no orders allowed until master continues it again.***\n"
            "They are on file. Sign on again to confirm them once the game is resumed."
        )


def _has_wrong_clock(request: Request) -> bool:
    """Every mail of such a sender seems to have crossed, and they must still be able to confirm their orders."""
    started = request.sitting.game.started
    return started is not None and request.written is not None and request.written < started


def _staleness(request: Request) -> str:
    sitting = request.sitting
    assert sitting.game.phase_began is not None
    return (
        f"This mail was sent before the last phase was processed, on {sitting.date(sitting.game.phase_began)}, "
        "and may have been meant for that phase."
    )


def _explain_idle(request: Request) -> None:
    sitting, seat = request.sitting, request.seat
    if sitting.game.stage is Stage.FORMING and not request.said:
        from judge.host.play.starting import preference_lists

        request.say(
            f"Game '{sitting.name}' hasn't started up yet.\n"
            f"You'll be notified when it does. It needs {counted(sitting.places_left, 'more player')}."
        )
        request.say(preference_lists(sitting) if seat.is_master and sitting.players else "")
    elif sitting.game.ending and (request.sheet or not request.said):
        from judge.host.play.endings import result_of

        request.say(f"Game '{sitting.name}' is over, and takes no orders.\n{wrapped(result_of(sitting.game.ending))}")
    if request.sheet:
        ignored = [Remark(Verdict.IGNORED, line, "") for line, _ in request.sheet]
        request.unheeded += [_unheeded(request, line) for line, _ in request.sheet]
        request.say(f"No orders can be filed for {seat.role} now.")
        request.say(acknowledgement.remarked(sitting, ignored, request.echo))


def settle(request: Request) -> None:
    """Once every order is filed: the notices that gather a request's changes, a start, and the next look."""
    sitting = request.sitting
    if request.changes or request.parameters_changed:
        from judge.host.settings.plain import announce_changes

        announce_changes(request)
    if request.process and sitting.game.stage not in IN_PLAY:
        request.say("The game is no longer in play, so the phase is not processed after all.")
    for task in request.afterwards.values():
        task()
    if sitting.game.stage is Stage.FORMING:
        from judge.host.play.starting import after_mail

        after_mail(request)
    reschedule(sitting)


def process_if_asked(request: Request) -> str:
    """Last of all, since the reply is about the phase that was signed on to. Returns the report."""
    game = request.sitting.game
    if not request.process or game.stage not in IN_PLAY:
        return ""
    from judge.host.play.turns import adjudicate

    # A PAUSE after the PROCESS is for the next phase.
    stage, game.stage = game.stage, Stage.PLAYING
    report = adjudicate(request.sitting)
    game.stage = Stage.OVER if game.ending else stage
    return report
