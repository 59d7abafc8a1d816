"""Taking one mail from a house: what is refused, what is stored, and what that replaces."""

from collections.abc import Sequence
from itertools import chain

from judge.errors import Refused
from judge.ruleset import Line, Remark, Verdict
from judge.thrones.calls import Call
from judge.thrones.commands import BATTLE_VERBS, QUEUED_VERBS, Command, spell
from judge.thrones.dossier import Dossier, StoredLine, addresses
from judge.thrones.doubts import doubt
from judge.thrones.names import Names
from judge.thrones.parsing import parse
from judge.thrones.position import Position
from judge.thrones.reading import Entry, read_mail
from judge.thrones.request import Illegal

MOST_LINES = 200
_JOINT_VERBS = {"orders": "order", "muster": "muster", "disband": "disband"}
"""A mail's lines of one of these verbs make a single answer."""


class Filing:
    """One mail on its way into a house's dossier."""

    def __init__(self, position: Position, calls: Sequence[Call], names: Names, house: str, dossier: Dossier) -> None:
        self._position = position
        self._names = names
        self._house = house
        self._calls = [call for call in calls if call.request.house == house]
        self._fresh: list[StoredLine] = []
        self._older = [line for line in dossier.lines if line.command.verb not in QUEUED_VERBS]
        self._queues = {verb: dossier.of(verb) for verb in QUEUED_VERBS}
        self._last_queued: dict[str, StoredLine] = {}
        self.remarks: list[Remark] = []

    @property
    def dossier(self) -> Dossier:
        return Dossier([*self._fresh, *self._older, *chain(*self._queues.values())])

    def take(self, lines: Sequence[Line]) -> None:
        entries, self.remarks, spoiled = read_mail(self._names, self._house, self._calls, lines)
        unchecked = []
        for entry in _joined(self._after_clearing(entries)):
            try:
                if entry.command.verb in spoiled.keys() & _JOINT_VERBS.keys():
                    raise Refused(f"Line {spoiled[entry.command.verb]} could not be read.")
                if not self._file(entry.command):
                    unchecked.append(entry)
            except Refused as fault:
                self._refuse(entry, str(fault), entry.command.verb in spoiled)
        dossier, due = self.dossier, [call.request for call in self._calls if call.is_due]
        for entry in unchecked:
            if warning := doubt(self._position, self._house, dossier, entry.command, due):
                self.remarks.append(Remark(Verdict.WARNING, entry.lines[0], warning, self._house))
        self.remarks.sort(key=lambda remark: remark.line.number)

    def _refuse(self, entry: Entry, reason: str, spoiled: bool) -> None:
        kind = _JOINT_VERBS.get(entry.command.verb)
        together = f"A mail's {kind} lines stand or fall together, so send them all again."
        first, *others = entry.lines
        message = f"{reason} {together}" if kind and (others or spoiled) else reason
        self.remarks.append(Remark(Verdict.ERROR, first, message, self._house))
        self.remarks += [
            Remark(Verdict.ERROR, line, f"Refused with line {first.number}.", self._house) for line in others
        ]

    def _after_clearing(self, entries: list[Entry]) -> list[Entry]:
        """Obey each `clear`, which also cancels the lines above it in this mail."""
        cleared: set[str] = set()
        kept = []
        for entry in reversed(entries):
            command = entry.command
            if command.verb == "clear":
                cleared.update(command.choices or ["all"], ["maege"] * ("retreat" in command.choices))
            elif cleared.isdisjoint(("all", command.verb)):
                kept.append(entry)
        for lines in (self._older, *self._queues.values()):
            lines[:] = [line for line in lines if cleared.isdisjoint(("all", line.command.verb))]
        return kept[::-1]

    def _file(self, command: Command) -> bool:
        """Store the line, and say whether it is known to be legal."""
        if self._position.winners:
            raise Refused("The game is over.")
        if command.verb == "orders":
            command = command._replace(orders=tuple(sorted((self.dossier.orders() | dict(command.orders)).items())))
        # What is stored is the judge's own spelling, which must be fit to be read back.
        parse(self._names, spell(self._position.board, command))
        if command.verb in QUEUED_VERBS:
            return self._enqueue(command)
        if len(self._fresh) + len(self._older) >= MOST_LINES:
            raise Refused(f'A house can store {MOST_LINES} lines. Cancel some with "clear".')
        answered = self._check(command, self._fresh)
        line = StoredLine(command, self._until(command))
        replaced = [
            Dossier(self._older).search(call.request).line for call in answered if not call.request.whole_battle
        ]
        self._older = [
            old for old in self._older if not _supersedes(line, old) and (old.command.scope or old not in replaced)
        ]
        if command.verb == "ask":
            self._fresh += [StoredLine(command._replace(choices=(point,))) for point in dict.fromkeys(command.choices)]
        else:
            self._fresh.append(line)
        return bool(answered)

    def _check(self, command: Command, ahead: list[StoredLine]) -> list[Call]:
        """The due requests that this line is the first to answer. A plain line that fails one is refused."""
        answered = []
        for call in self._calls:
            if call.is_due and addresses(command, call.request) and not Dossier(ahead).search(call.request).line:
                try:
                    call.request.check(command)
                    answered.append(call)
                except Illegal:
                    if not command.scope:
                        raise
        return answered

    def _until(self, command: Command) -> str:
        if command.scope:
            return ""
        if command.verb == "wait":
            for call in self._calls:
                if call.request.secret or not call.now:
                    return call.request.group
            raise Refused("There is nothing to wait for: no secret choice is open, and no earlier house is to answer.")
        if command.verb == "bid" and any(call.request.concerns(command) for call in self._calls):
            return "auction"
        return "battle" if command.verb in BATTLE_VERBS and self._position.battle else ""

    def _enqueue(self, command: Command) -> bool:
        """In the place of the line that it replaces, else last; and always after the lines above it in this mail."""
        old = self._queues[command.verb]
        gone = [line for line in old if line.command.area == command.area or (line.dropped and line is old[0])]
        queue = [line for line in old if line not in gone]
        place = old.index(gone[0]) if gone else len(queue)
        if (previous := self._last_queued.get(command.verb)) in queue:
            place = max(place, queue.index(previous) + 1)
        answered = self._check(command, queue[:place])
        line = self._last_queued[command.verb] = StoredLine(command)
        self._queues[command.verb] = [*queue[:place], line, *queue[place:]]
        return bool(answered)


def _joined(entries: list[Entry]) -> list[Entry]:
    groups: dict[object, list[Entry]] = {}
    for place, entry in enumerate(entries):
        verb = entry.command.verb
        groups.setdefault((verb, entry.command.scope) if verb in _JOINT_VERBS else place, []).append(entry)
    return [
        Entry(
            group[0].command._replace(
                orders=tuple(chain(*(entry.command.orders for entry in group))),
                recruits=tuple(chain(*(entry.command.recruits for entry in group))),
                detachments=tuple(chain(*(entry.command.detachments for entry in group))),
            ),
            [line for entry in group for line in entry.lines],
        )
        for group in groups.values()
    ]


def _supersedes(new: StoredLine, old: StoredLine) -> bool:
    """Lists and conditions fall back on older lines, but there is no use for two musters, or two bids in an auction."""
    command, earlier = new.command, old.command
    if command.verb in (*_JOINT_VERBS, "raven", "bid"):
        return (command.verb, command.scope, command.choices) == (earlier.verb, earlier.scope, earlier.choices)
    return new == old
