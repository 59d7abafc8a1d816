"""Votes for a draw or a concession. They are secret, last one phase, and take effect as the last one arrives."""

from judge.errors import Refused
from judge.host.game import IN_PLAY, Seat
from judge.host.play.dealing import letters_in
from judge.host.play.endings import end_game
from judge.host.reading.request import Request
from judge.host.reading.syntax import Clause
from judge.host.sitting import Sitting


def draw(request: Request, clause: Clause) -> None:
    sitting, seat = request.sitting, _voter(request, "draw")
    if sitting.game.settings.dias:
        if clause.words:
            raise Refused("A draw in this game includes all survivors (DIAS). Send SET DRAW with no list.")
        seat.draw = _survivors(sitting)
        request.say("You will now accept a DIAS draw.")
    else:
        seat.draw = _read_list(sitting, letters_in(sitting.ruleset, clause.words))
        request.say(f"Draw list '{sitting.letters_of(*seat.draw)}' set.")
    if drawers := _agreed_draw(sitting):
        request.say(end_game(sitting, "draw", drawers, but=request.signed_on))


def no_draw(request: Request, _: Clause) -> None:
    _voter(request, "draw").draw = []
    request.say(f"You will now not accept a {'DIAS ' if request.sitting.game.settings.dias else ''}draw.")


def concede(request: Request, clause: Clause) -> None:
    sitting, seat = request.sitting, _voter(request, "concession")
    if not sitting.game.settings.dias:
        raise Refused("It is pointless to vote for a concession in a NoDIAS game.\nSimply vote for a one player draw!")
    if not sitting.game.settings.concessions:
        raise Refused(f"Game '{sitting.name}' does not allow concessions.")
    if not clause.words:
        raise Refused(
            "You must specify the largest power on the board as the power\nyou are proposing the concession to."
        )
    winner = sitting.power_named(clause.argument)
    scores = {power: standing.score for power, standing in sitting.state.standings().items()}
    if rivals := [power for power, score in scores.items() if power != winner and score >= scores[winner]]:
        raise Refused(
            f"{rivals[0]} has at least as many centers as {winner}. "
            "You may only concede to the largest power on the board.\nConcession not set."
        )
    seat.concede = winner
    request.say(f"Concession to '{sitting.letters_of(winner)}' set.")
    if all(other.concede == winner for other in sitting.players if other.role != winner and scores[other.role]):
        request.say(end_game(sitting, "concession", [winner], but=request.signed_on))


def no_concede(request: Request, _: Clause) -> None:
    _voter(request, "concession").concede = ""
    request.say("You will no longer accept a concession to the largest power on the board.")


def _voter(request: Request, question: str) -> Seat:
    sitting, seat = request.sitting, request.seat
    if not seat.is_player:
        raise Refused(f"{'The Master is' if seat.is_master else 'Observers are'} not eligible to vote on a {question}.")
    sitting.require(*IN_PLAY)
    if not sitting.game.last_played:
        raise Refused(f"Nobody can vote on a {question} during the first phase.")
    if seat.role not in _survivors(sitting):
        raise Refused(f"You have no units or centers and cannot vote on a {question}.")
    if request.is_stale:
        raise Refused("This mail was sent before the last results. If the vote still stands, send it again.")
    return seat


def _survivors(sitting: Sitting) -> list[str]:
    return [power for power, standing in sitting.state.standings().items() if standing.alive]


def _read_list(sitting: Sitting, letters: str) -> list[str]:
    if not letters:
        raise Refused("This game is set NoDIAS. You must specify a power list to vote on a draw.")
    by_letter = {sitting.letters_of(power): power for power in _survivors(sitting)}
    for letter in letters:
        if letter not in by_letter or letters.count(letter) > 1:
            fault = "duplicate" if letter in by_letter else "invalid"
            raise Refused(
                f"{letter}: {fault} power. The survivors are {''.join(by_letter)}.\nDraw list '{letters}' not set."
            )
    return [power for letter, power in by_letter.items() if letter in letters]


def _agreed_draw(sitting: Sitting) -> list[str]:
    survivors = _survivors(sitting)
    if sitting.game.settings.dias:
        standings = sitting.state.standings()
        return survivors if all(seat.draw for seat in sitting.players if standings[seat.role].units) else []
    # A power that has not voted accepts only its own win, and one that lists itself insists on its place.
    lists = {seat.role: seat.draw or [seat.role] for seat in sitting.players if seat.role in survivors}
    common = [power for power in survivors if all(power in accepted for accepted in lists.values())]
    return common if all(voter in common for voter, accepted in lists.items() if voter in accepted) else []
