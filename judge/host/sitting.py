"""One game as one invocation sees it: the stored record, its rules, and the mail and journal that it is to add."""

from collections.abc import Callable, Iterable
from datetime import datetime, tzinfo
from functools import cached_property
from typing import Any

from judge.catalogue import kept_variant
from judge.errors import Damaged, Refused
from judge.host.archive import Archive, Entry, PlayedPhase
from judge.host.clock.dates import printed
from judge.host.game import IN_PLAY, MASTER, OBSERVER, Game, Seat, Stage, Status
from judge.host.wording import NOBODY, span
from judge.mail.addresses import same_address
from judge.mail.composing import Letter
from judge.ruleset import Caption, Duty, Outcome, Phase, Ruleset, Schedule, State, Variant
from judge.store.folder import GameFolder

_MARKS = {Status.ABANDONED: "ABANDONED", Status.CIVIL_DISORDER: "CD"}
MISFITS = (Refused, LookupError, TypeError, ValueError, AttributeError)
"""What the rules may raise over a stored position that was changed by hand."""
_PHASE_SUFFIXES = {Stage.PAUSED: "P", Stage.OVER: "X"}


class Sitting:
    def __init__(self, folder: GameFolder, commit: int, game: Game, now: datetime, code: str, zone: tzinfo) -> None:
        self.folder = folder
        self.name = folder.name
        self.commit = commit
        self.game = game
        self.now = now
        self.code = code
        self.zone = zone
        self.archive = Archive(folder, commit)
        self.letters: list[tuple[Letter, bytes | None]] = []
        """Each with a picture to attach, if any."""
        self.results_with_map: list[Letter] = []
        self.journal: list[Entry] = []
        self.played: PlayedPhase | None = None
        self.new_board = ""

    # The rules

    @cached_property
    def variant(self) -> Variant:
        path = self.folder.file("boards", self.game.board)
        try:
            return kept_variant(self.game.variant, path.read_text("utf-8"))
        except (Refused, UnicodeError, FileNotFoundError) as fault:
            raise Damaged(f"{path} is missing or damaged; restore it from a backup. {fault}") from None

    @cached_property
    def ruleset(self) -> Ruleset:
        try:
            return self.variant.ruleset(self.game.options)
        except Damaged:
            raise
        except Refused as fault:
            raise Damaged(f"{self.folder.head}: {fault}") from None

    @cached_property
    def state(self) -> State:
        """Read it freely, but change it through `keep`."""
        ruleset = self.ruleset
        if not self.game.started:
            return ruleset.start(self.game.seed)
        try:
            return ruleset.restore(self.game.position, self.game.filed)
        except MISFITS as fault:
            raise Damaged(f"{self.folder.head}: the position or the orders on file cannot be read: {fault}") from None

    def keep(self, state: State) -> None:
        self.state = state
        self.game.position, self.game.filed = state.position(), state.filed()

    def use_rules(self, variant: Variant, options: dict[str, Any]) -> None:
        self.variant, self.ruleset = variant, variant.ruleset(options)
        self.game.options = options
        if not self.game.started:
            self.state = self.ruleset.start(self.game.seed)

    def state_in(self, played: PlayedPhase) -> State:
        """As it stood when that phase was processed."""
        return self.variant.ruleset(played.options).restore(played.position, played.filed)

    def replay(self, played: PlayedPhase) -> Outcome:
        return self.state_in(played).advance(played.timed_out)

    @property
    def phase(self) -> Phase:
        return self.state.phase

    def phase_named(self, text: str) -> Phase:
        phase = self.ruleset.phase_named(text)
        if phase is None:
            raise Refused(f'"{text}" is not a phase. Write it like {self.phase.code}.')
        return phase

    def played_phases(self) -> list[PlayedPhase]:
        return [played for _, played in self.archive.phases_back_from(self.game.last_played)][::-1]

    def played_phase(self, text: str | None = None) -> PlayedPhase:
        """By name or number; by default the last."""
        number = int(text) if text and text.isascii() and text.isdigit() and len(text) < 9 else None
        label = self.phase_named(text).label if text and number is None else None
        for _, played in self.archive.phases_back_from(self.game.last_played):
            if not text or played.label == label or played.number == number:
                return played
        what = f"no phase {text}" if text else "no phase yet"
        raise Refused(
            f"Game '{self.name}' has processed {what}. It is now at {self.phase.code}, phase {self.game.number}."
        )

    @property
    def main_kind(self) -> str:
        """Of phase. The others are the minor phases."""
        return next(iter(self.ruleset.customs.schedules))

    def schedule(self, kind: str | None = None) -> Schedule:
        return Schedule(**self.game.schedules[kind or self.phase.kind])

    @property
    def caption(self) -> Caption:
        marks = {seat.role: _MARKS[seat.status] for seat in self.players if seat.status in _MARKS}
        return Caption(f"{self.name}.{self.game.number:03}", {} if self.is_quiet else marks)

    def require(self, *stages: Stage) -> None:
        if self.game.stage not in stages:
            reasons = {
                Stage.FORMING: "hasn't started up yet.",
                Stage.PLAYING: "is in play.",
                Stage.PAUSED: "is paused. The master can RESUME it.",
                Stage.OVER: "is over.",
            }
            raise Refused(f"Game '{self.name}' {reasons[self.game.stage]}")

    def require_started(self) -> None:
        if not self.game.started:
            raise Refused(f"Game '{self.name}' hasn't started up yet.")

    # The seats

    @property
    def players(self) -> list[Seat]:
        return [seat for seat in self.game.seats if seat.is_player]

    @property
    def masters(self) -> list[Seat]:
        return [seat for seat in self.game.seats if seat.is_master]

    @property
    def places_left(self) -> int:
        return len(self.ruleset.powers) - len(self.players)

    def seat_of(self, power: str) -> Seat:
        """By the power's name, adjective or letter."""
        self.require_started()
        name = self.power_named(power)
        return next(seat for seat in self.players if seat.role == name)

    def power_named(self, text: str) -> str:
        power = self.ruleset.power_named(text)
        if power is None:
            names = ", ".join(power.name for power in self.ruleset.powers)
            raise Refused(f"Game '{self.name}' has no power \"{text}\". Its powers are: {names}.")
        return power.name

    def seats_at(self, address: str) -> list[Seat]:
        return [seat for seat in self.game.seats if seat.address and same_address(seat.address, address)]

    @cached_property
    def _letters(self) -> dict[str, str]:
        return {MASTER: "M", OBSERVER: "O"} | {power.name: power.letter for power in self.ruleset.powers}

    def letters_of(self, *roles: str) -> str:
        return "".join(self._letters.get(role, "?") for role in roles)

    def duty(self, seat: Seat) -> Duty:
        in_play = seat.is_player and self.game.stage in IN_PLAY
        return self.state.duty(seat.role) if in_play else Duty.NOTHING

    def owing(self) -> list[str]:
        """The powers that would take the defaults if the phase were processed now."""
        return [seat.role for seat in self.players if self.duty(seat).owed]

    def awaited(self) -> list[Seat]:
        """Those whose orders are incomplete or flagged. An NMR game does not wait for a power in civil disorder."""
        return [
            seat
            for seat in self.players
            if (self.duty(seat).owed or (seat.error_flag and self.duty(seat) is not Duty.NOTHING))
            and not (seat.status is Status.CIVIL_DISORDER and self.game.settings.nmr)
        ]

    def shows_flag(self, seat: Seat) -> bool:
        """Where the master may not see a power's orders, its mistakes are its own too."""
        return seat.error_flag and self.ruleset.customs.master_sees_orders

    def shown_duty(self, seat: Seat) -> Duty:
        """For the master's eyes. Where orders are kept from them, it says only whether the power is awaited."""
        if self.ruleset.customs.master_sees_orders or seat not in self.awaited():
            return self.duty(seat)
        return Duty.ALL

    def is_anonymous(self, seat: Seat) -> bool:
        """Whether the other players must not learn who sits there."""
        if seat.is_master or self.is_revealed:
            return False
        hidden = {power.name for power in self.ruleset.powers if power.hidden}
        # Named sign-ups would give a hidden player away by elimination.
        signing_up = bool(hidden) and self.game.stage is Stage.FORMING
        return self.game.settings.gunboat or seat.role in hidden or signing_up

    @property
    def is_revealed(self) -> bool:
        return self.game.ending is not None and not self.game.ending.unsanctioned and self.game.settings.reveal

    @property
    def is_quiet(self) -> bool:
        """Whether it is kept from the players who is late or replaced."""
        return self.game.settings.quiet or self.game.settings.secret

    def address_of(self, seat: Seat, viewer: Seat | None = None) -> str:
        """The seat's address as that viewer, or the public, may see it."""
        privileged = viewer is not None and (viewer is seat or viewer.is_master)
        if self.is_anonymous(seat) and not privileged:
            return NOBODY
        return seat.address or ("(open)" if seat.vacated else "(played by the master)")

    def title_of(self, seat: Seat, viewer: Seat | None = None) -> str:
        """Such as "anna@example.org as Austria"."""
        address = self.address_of(seat, viewer)
        return seat.role if address == NOBODY or not seat.address else f"{address} as {seat.role}"

    # The mail

    def date(self, moment: datetime) -> str:
        return printed(moment, self.zone)

    @property
    def in_words(self) -> str:
        return f"{self.ruleset.customs.game} game '{self.name}'"

    @property
    def variant_words(self) -> list[str]:
        return [self.game.variant.capitalize(), *(["Gunboat"] if self.game.settings.gunboat else [])]

    @property
    def phase_word(self) -> str:
        return self.phase.code + _PHASE_SUFFIXES.get(self.game.stage, "")

    def header(self) -> str:
        """The classic `::` block, which ends with its line end."""
        first = f"\n:: Judge: {self.code}  Game: {self.name.capitalize()}  Variant: {' '.join(self.variant_words)}\n"
        if not self.game.started:
            return first
        return f"{first}:: Deadline: {self.phase_word} {self.date(self.game.timetable.deadline)}  \n"

    def subject(self, topic: str) -> str:
        return f"{self.code}:{self.name} - {self.phase.code} {topic}"

    def time_left(self) -> list[str]:
        times = {"deadline": self.game.timetable.deadline, "grace period expiration": self.game.timetable.grace}
        if not self.ruleset.customs.waits_past_deadline:
            del times["grace period expiration"]
        return [f"Time to {what}: {span(when - self.now)}." for what, when in times.items() if when > self.now]

    def send(self, address: str, subject: str, text: str, *, header_last: bool = False) -> None:
        letter = Letter(address, subject, f"{text}\n{self.header()}" if header_last else f"{self.header()}\n{text}\n")
        # Someone who holds two seats needs a notice only once.
        if address and (letter, None) not in self.letters[-len(self.game.seats) :]:
            self.letters.append((letter, None))

    def tell(self, seats: Iterable[Seat], subject: str, text: str) -> None:
        for seat in seats:
            if seat.gets_mail:
                self.send(seat.address, subject, text)

    def announce(self, subject: str, text: str | Callable[[Seat | None], str], *, but: Seat | None = None) -> None:
        """Tell every seat, and the game's history. A function words the notice for each viewer, or for the public.

        A player who brought it about reads of it in the reply instead; a master gets it like everyone else.
        """
        worded = text if callable(text) else lambda _: text
        for seat in self.game.seats:
            if seat is not but or seat.is_master:
                self.tell([seat], subject, worded(seat))
        self.record("notice", subject, worded(None))

    def record(self, kind: str, subject: str, text: str = "", role: str = "", sender: str = "") -> None:
        self.journal.append(Entry(kind, self.now, self.phase.label, subject, text, role, sender))
