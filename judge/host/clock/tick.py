"""What cron does: fetch the mail, apply each due game's deadline, deliver the outbox."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import NamedTuple

from judge.errors import Refused, TryLater
from judge.host.office import Office
from judge.ruleset import Power
from judge.store.folder import NoSuchGame

_TIME_WARP = timedelta(days=7)

Progress = Callable[[Sequence[str]], Iterable[str]]


class Report(NamedTuple):
    text: str
    powers: Sequence[Power]


def tick(office: Office, progress: Progress = iter) -> Iterator[Report]:
    """Yields the report of each phase that it processes. Faults go to the office's complaints."""
    with office.home.exclusive("tick", office.config.lock_timeout):
        now, applied = office.now(), office.home.last_tick("applied")
        # Orders may be waiting in a mailbox that cannot be read, so no deadline is applied until it can.
        fetched = not office.config.imap or _fetch(office)
        if fetched:
            yield from _apply_deadlines(
                office, progress, after_outage=applied is not None and now - applied >= _TIME_WARP
            )
        office.home.note_tick(now, applied=fetched)


def _fetch(office: Office) -> bool:
    from judge.host.post.fetching import fetch

    try:
        fetch(office)
    except (TryLater, Refused) as fault:
        office.complain(
            f"No deadline was applied, as the mailbox could not be read: {fault}", temporary=isinstance(fault, TryLater)
        )
        return False
    return True


def _apply_deadlines(office: Office, progress: Progress, *, after_outage: bool) -> Iterator[Report]:
    office.home.prepare_agenda()
    due = office.home.agenda.due(office.now())
    for name in progress(list(due)):
        from judge.host.clock.deadlines import apply_deadline

        if name in office.mail_waits_for:
            office.complain(f"The deadline of game '{name}' is not applied while a mail for it cannot be handled.")
            continue
        report = ""
        with isolated(office, name, due[name]):
            with office.open(name, due[name]) as sitting:
                processed = apply_deadline(sitting, after_outage=after_outage)
            report = processed
        if report:
            yield Report(report, sitting.ruleset.powers)


@contextmanager
def isolated(office: Office, name: str, hints: Sequence[str]) -> Iterator[None]:
    """One game's fault must not stop the others."""
    try:
        yield
    except NoSuchGame:
        office.home.agenda.settle(name, None, set(hints))
    except (Refused, TryLater, OSError) as fault:
        office.complain(f"Game '{name}' was passed over: {fault}", temporary=not isinstance(fault, Refused))
    except Exception as fault:
        office.complain(
            f"Game '{name}' was passed over after an unexpected fault: {fault!r}. Run `judge check {name}`."
        )


def release_stranded_mail(office: Office) -> None:
    """Opening a game lets go of any mail that a crash left committed but not in the outbox."""
    for name, hints in office.home.agenda.due(office.now()).items():
        if office.home.agenda.hint(name, None) in hints:
            with isolated(office, name, hints), office.open(name, hints):
                pass
