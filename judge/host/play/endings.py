"""A game ends with a result: a victory, a draw or a concession."""

from collections.abc import Sequence

from judge.host.commands.diary import publish_diaries
from judge.host.game import Ending, Seat, Stage
from judge.host.sitting import Sitting
from judge.host.wording import joined, wrapped


def end_game(sitting: Sitting, how: str, powers: Sequence[str], *, but: Seat | None = None) -> str:
    """Announce the result, and return the words in which it was announced."""
    letters, names = sitting.letters_of(*powers), joined(powers)
    if how == "concession":
        subject = f"{sitting.subject('').rstrip()}. Game conceded to {names}"
        text = f"Game {sitting.name} conceded to {names}.\nThe game is over. Thank you for playing."
    elif how == "victory":
        subject = sitting.subject(f"Victory: {letters}")
        text = f"The game was won by {names}.\nCongratulations on a well deserved victory!"
    else:
        subject = sitting.subject(f"Draw Declared: {letters}")
        text = wrapped(f"Game '{sitting.name}' has been {_drawn(powers)}. Congratulations on a game well-played.")
    text = "\n".join([text, *unmasking(sitting)])
    publish_diaries(sitting)
    sitting.announce(subject, text, but=but)
    sitting.game.stage, sitting.game.ending = Stage.OVER, Ending(how, sitting.now, list(powers))
    return text


def unmasking(sitting: Sitting) -> list[str]:
    """Who played the anonymous powers of a game that is about to end."""
    unmasked = [seat for seat in sitting.players if sitting.is_anonymous(seat) and sitting.game.settings.reveal]
    return [f"{seat.role} was played by {sitting.address_of(seat, seat)}." for seat in unmasked if seat.address]


def result_of(ending: Ending) -> str:
    names = joined(ending.powers)
    return {
        "victory": f"The game was won by {names}.",
        "draw": f"The game was {_drawn(ending.powers)}.",
        "concession": f"The game was conceded to {names}.",
    }.get(ending.how, "The game was terminated.")


def _drawn(powers: Sequence[str]) -> str:
    return f"{'conceded to' if len(powers) == 1 else 'declared a draw between'} {joined(powers)}"
