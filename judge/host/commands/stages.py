"""The commands that move a game between forming, playing, paused and over."""

from judge.errors import Refused
from judge.host.clock.timetable import FORMING_NOTICE, set_new_deadline
from judge.host.game import IN_PLAY, SIGNED_UP, Ending, Seat, Stage
from judge.host.play import starting
from judge.host.play.endings import unmasking
from judge.host.reading.command_table import Who
from judge.host.reading.request import Request
from judge.host.reading.syntax import Clause


def force_begin(request: Request, _: Clause) -> None:
    sitting = request.sitting
    sitting.require(Stage.FORMING)
    text = f"{request.speaker()} has forced game '{sitting.name}' to begin. Its empty seats are open for takeover."
    sitting.announce(sitting.subject("Forced Begin"), text)
    starting.deal_powers(sitting)
    starting.start(sitting)
    request.say(f"Game '{sitting.name}' has begun.")


def unstart(request: Request, _: Clause) -> None:
    sitting, game = request.sitting, request.sitting.game
    sitting.require(*IN_PLAY)
    if game.last_played:
        raise Refused("Only a game in its first phase can go back to forming. ROLLBACK 1 first.")
    if any(power.hidden for power in sitting.ruleset.powers) and not game.settings.gunboat:
        raise Refused("A second deal would give the hidden player away by elimination. Replace players instead.")
    text = f"{request.speaker()} has returned game '{sitting.name}' to forming. The powers will be dealt again."
    sitting.announce(sitting.subject("Unstart"), text)
    game.seats = [seat for seat in game.seats if not seat.is_player or seat.gets_mail]
    for seat in sitting.players:
        vars(seat).update(vars(Seat(SIGNED_UP, seat.address, seat.password, preference=seat.preference)))
    # By address, since the order of the seats would show who had which power.
    game.seats.sort(key=lambda seat: (not seat.is_master, seat.address.lower()))
    game.stage, game.started, game.settings.manual_start = Stage.FORMING, None, True
    game.position, game.filed, game.conduct = {}, {}, {}
    game.timetable.process, game.timetable.held = sitting.now + FORMING_NOTICE, False
    sitting.use_rules(sitting.variant, game.options)
    request.say(f"Game '{sitting.name}' is forming again. SET AUTO START starts it once it is full.")


def pause(request: Request, _: Clause) -> None:
    sitting = request.sitting
    sitting.require(Stage.PLAYING)
    text = f"{request.speaker()} has paused game '{sitting.name}'.\nNo phase is processed until it is resumed."
    sitting.game.stage = Stage.PAUSED
    sitting.announce(sitting.subject("Game Paused"), text, but=request.signed_on)
    request.say(f"You have paused game '{sitting.name}'.")


def resume(request: Request, _: Clause) -> None:
    sitting, game = request.sitting, request.sitting.game
    sitting.require(Stage.PAUSED, Stage.OVER)
    if game.stage is Stage.OVER or not game.settings.players_resume or not request.seat.is_player:
        request.require(Who.MASTER, "RESUME")
    if game.ending and game.ending.how != "termination" and sitting.state.winners:
        raise Refused(f"Game '{sitting.name}' was decided on the board. Only ROLLBACK can reopen it.")
    game.stage, game.ending = Stage.PLAYING if game.started else Stage.FORMING, None
    for seat in sitting.players:
        seat.draw, seat.concede = [], ""
    if game.timetable.held:
        outlook = "It was rolled back, and waits until the master processes it or sets a deadline."
    elif game.started:
        set_new_deadline(sitting)
        outlook = (
            f"The next phase will be {sitting.phase.title}.\n"
            f"The deadline for orders will be {sitting.date(game.timetable.deadline)}."
        )
    else:
        outlook = "It is forming again."
    text = f"{request.speaker()} has resumed game '{sitting.name}'.\n\n{outlook}"
    sitting.announce(sitting.subject("Game Resumed"), text, but=request.signed_on)
    request.say(f"You have resumed game '{sitting.name}'.\n\n{outlook}")


def terminate(request: Request, _: Clause) -> None:
    sitting = request.sitting
    sitting.require(Stage.FORMING, Stage.PLAYING, Stage.PAUSED)
    text = (
        f"{request.speaker()} has terminated\n"
        f"game '{sitting.name}'.  The master can restart it with the 'resume' command."
    )
    text = "\n".join([text, *unmasking(sitting)]) if request.by_master and sitting.game.started else text
    sitting.announce(sitting.subject("Game Terminated"), text, but=request.signed_on)
    sitting.game.stage, sitting.game.ending = (
        Stage.OVER,
        Ending("termination", sitting.now, unsanctioned=not request.by_master),
    )
    request.say(f"You have terminated game '{sitting.name}'.  Use the 'resume' command to start\nit back up.")
