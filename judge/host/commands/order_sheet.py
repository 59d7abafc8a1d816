"""The orders of one message: which are for now and which for a later PHASE, and which an IF lets through."""

from collections.abc import Iterable, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from judge.errors import Refused
from judge.host.game import IN_PLAY
from judge.host.reading.request import Fatal, NotACommand, Request
from judge.host.reading.syntax import Clause, bare_word, parse
from judge.host.sitting import Sitting
from judge.ruleset import Line, Phase, Remark, State, Verdict

DEEPEST_IF = 20
_YEARS_AHEAD = 5
_MOST_PENDING_LINES = 500
_LOOK_AHEAD = 200
_WAITS = {"WAIT": "set wait", "NO WAIT": "set nowait"}
_UNCONDITIONAL = "Only orders and SET WAIT can depend on an IF, so this was not done. Put it after the ENDIF."
_NEXT_MAIL = ""
"""Stands between the pending lines of one mail and the next."""

Sheet = Sequence[tuple[Line, Clause | None]]


class Chosen(NamedTuple):
    """What is left of a sheet once its conditions are settled."""

    orders: list[Line]
    wait: bool | None
    remarks: list[Remark]
    passed_over: list[Line]


def phase(request: Request, clause: Clause) -> None:
    request.sheet.append((request.line, clause))


def branch(request: Request, clause: Clause) -> None:
    if clause.meaning.name == "IF" and not _is_condition(request, clause.argument):
        raise NotACommand
    request.sheet.append((request.line, clause))


def _is_condition(request: Request, text: str) -> bool:
    """A garbled condition must still open its block, or the orders in it would count come what may."""
    try:
        request.sitting.state.holds(text)
    except Refused:
        later = (bare_word(line.text) for line in islice(request.unread, _LOOK_AHEAD))
        mark = next((word for word in later if word.startswith(("IF", "ELSE", "ENDIF"))), "IF")
        return not mark.startswith("IF") or _is_terse_condition(request, text)
    return True


def _is_terse_condition(request: Request, text: str) -> bool:
    """It is not prose, and it names a place or has its IF alone in capitals."""
    sitting, words = request.sitting, text.split()
    prose = {"i", "you", "we", "he", "she", "they", "it", "that", "this", "my", "your", "possible", "so"}
    if len(words) > 8 or prose & {word.lower().strip(",.!?") for word in words} or text.endswith(("?", "!")):
        return False
    if request.line.text.startswith("IF") and not text.isupper():
        return True
    for word in words:
        try:
            sitting.ruleset.place_named(word)
        except Refused:
            continue
        return True
    return False


def clear(request: Request, _: Clause) -> None:
    """The PHASE lines stay, so that the orders after this do not fall into the current phase."""
    if request.seat.is_master:
        raise Refused("Only a power has orders for later phases. BECOME one first.")
    request.seat.pending.clear()
    request.sheet = _without_later_orders(request.sitting, request.sheet)
    request.say("Pending orders cleared.")


def _without_later_orders(sitting: Sitting, sheet: Sheet) -> list[tuple[Line, Clause | None]]:
    kept, is_current = [], True
    for line, clause in sheet:
        if clause and clause.meaning.name == "PHASE":
            named = sitting.ruleset.phase_named(clause.argument)
            is_current = named is not None and named.label == sitting.phase.label
        elif not is_current:
            continue
        kept.append((line, clause))
    return kept


def defers(request: Request, option: Clause) -> bool:
    """Put SET WAIT on the sheet if it stands after a PHASE or within an IF."""
    conditional = is_within_if(request.sheet)
    if option.meaning.name in _WAITS and (conditional or len(_sections(request.sheet)) > 1):
        request.sheet.append((Line(request.line.number, _WAITS[option.meaning.name]), None))
        return True
    if conditional:
        raise Refused(_UNCONDITIONAL)
    return False


def refuse_if_conditional(request: Request, clause: Clause) -> None:
    command = clause.meaning
    steers = command.action.startswith(("order_sheet.phase", "order_sheet.branch", "set_line.", "free_text."))
    if steers or not is_within_if(request.sheet):
        return
    if command.action in ("press.send", "press.post", "diary.write"):
        from judge.host.commands.free_text import take_text

        take_text(request)
    request.error_flag = True
    raise (Fatal if command.name == "BECOME" else Refused)(_UNCONDITIONAL)


def is_within_if(sheet: Sheet) -> bool:
    names = [clause.meaning.name for _, clause in _sections(sheet)[-1][1] if clause]
    return names.count("IF") > names.count("END IF")


def would_owe(request: Request) -> bool:
    """Whether the sender's orders are incomplete, counting those so far in this mail."""
    state, seat = request.sitting.state, request.seat
    if not seat.is_player:
        return False
    sections = _sections(_without_later_orders(request.sitting, request.sheet))
    orders = [line for _, sheet in sections for line in choose(state, sheet).orders]
    return state.submit(seat.role, orders).state.duty(seat.role).owed


def _sections(sheet: Sheet) -> list[tuple[tuple[Line, str] | None, Sheet]]:
    """The lines before any PHASE, then each PHASE with its lines."""
    sections: list[tuple[tuple[Line, str] | None, list[tuple[Line, Clause | None]]]] = [(None, [])]
    for line, clause in sheet:
        if clause and clause.meaning.name == "PHASE":
            sections.append(((line, clause.argument), []))
        else:
            sections[-1][1].append((line, clause))
    return list(sections)


def choose(state: State, sheet: Sheet) -> Chosen:
    orders: list[Line] = []
    passed_over: list[Line] = []
    wait, remarks = None, []
    blocks: list[tuple[bool, bool]] = []  # For each open IF: whether this branch counts, and whether any has.
    for line, clause in sheet:
        if clause:
            try:
                _step(state, clause, blocks)
            except Refused as refusal:
                remarks.append(Remark(Verdict.ERROR, line, str(refusal)))
        elif line.text not in _WAITS.values():
            (orders if all(counts for counts, _ in blocks) else passed_over).append(line)
        elif all(counts for counts, _ in blocks):
            wait = line.text == _WAITS["WAIT"]
    return Chosen(orders, wait, remarks, passed_over)


def _step(state: State, clause: Clause, blocks: list[tuple[bool, bool]]) -> None:
    name = clause.meaning.name
    if name != "IF" and not blocks:
        blocks += [(False, True)] * (name != "END IF")  # Its orders were meant for one case only.
        raise Refused(f"{name} has no IF before it.")
    settled = name != "IF" and blocks.pop()[1]
    if name == "END IF":
        return
    blocks.append((False, True))  # Should the condition be refused, no branch of this block counts.
    if len(blocks) > DEEPEST_IF:
        raise Refused(f"IF blocks may nest {DEEPEST_IF} deep.")
    holds = name == "ELSE" or state.holds(clause.argument)
    blocks[-1] = (holds and not settled, holds or settled)


def file_later_phases(request: Request) -> Sheet:
    """Store what waits for a later phase, and return the sheet for the current one."""
    (_, current), *later = _sections(request.sheet)
    parts = [list(current)]
    for heading, sheet in later:
        assert heading is not None
        try:
            wanted = _later_phase(request.sitting, heading[1])
            if wanted.label == request.sitting.phase.label:
                parts.append(list(sheet))
            else:
                _keep_pending(request, wanted, sheet)
        except Refused as refusal:
            request.error_flag = True
            request.refuse(f"> {heading[0].text}\n{refusal}\nPhased orders will be ignored and an error set.")
    return [entry for part in parts for entry in _closed(part)]


def _closed(sheet: Sheet) -> Sheet:
    """With an ENDIF for each block left open, as a PHASE line closes them."""
    depth = 0
    for _, clause in sheet:
        if clause:
            depth = max(0, depth + {"IF": 1, "END IF": -1}.get(clause.meaning.name, not depth))
    return [*sheet, *_read_sheet(["endif"] * depth)]


def _later_phase(sitting: Sitting, text: str) -> Phase:
    sitting.require(*IN_PLAY)
    wanted, now = sitting.phase_named(text), sitting.phase
    if wanted.order < now.order or wanted.order[0] > now.order[0] + _YEARS_AHEAD:
        raise Refused(
            f"Invalid phase {wanted.code} specified! Name one from {now.code} on, at most {_YEARS_AHEAD} years ahead."
        )
    return wanted


def _keep_pending(request: Request, wanted: Phase, sheet: Sheet) -> None:
    sitting, seat = request.sitting, request.seat
    if not seat.is_player:
        raise Refused("Only a power has orders for later phases. The master can BECOME one.")
    orders = [line for line, clause in sheet if not clause and line.text not in _WAITS.values()]
    remarks = [*sitting.ruleset.check_syntax(seat.role, orders), *choose(sitting.state, sheet).remarks]
    dropped = {remark.line.number for remark in remarks if remark.verdict is not Verdict.WARNING}
    kept = [line.text for line, clause in _closed(sheet) if clause or line.number not in dropped]
    if sum(map(len, seat.pending.values())) + len(kept) > _MOST_PENDING_LINES:
        raise Refused(f"A power may have {_MOST_PENDING_LINES} lines pending. CLEAR drops them all.")
    chat = [remark.line.text for remark in remarks if remark.verdict is Verdict.IGNORED]
    request.say(request.echo("\n    ".join(["Ignored, as not an order:", *chat])) if chat else "")
    texts = {line.number: line.text for line, _ in sheet}
    for remark in remarks:
        if remark.verdict is Verdict.ERROR:
            request.refuse(f"Invalid phase order rejected: -> {texts.get(remark.line.number, '')}\n{remark.message}")
    if kept:
        earlier = seat.pending.get(wanted.label)
        seat.pending[wanted.label] = [*earlier, _NEXT_MAIL, *kept] if earlier else kept


def pending_sheets(lines: Iterable[str]) -> list[Sheet]:
    """One for each mail, as a later mail's builds displace an earlier one's."""
    return [_read_sheet(mail) for is_text, mail in groupby(lines, lambda line: line != _NEXT_MAIL) if is_text]


def _read_sheet(texts: Iterable[str]) -> Sheet:
    """A sheet from stored lines."""
    lines = [Line(number, text) for number, text in enumerate(texts, 1)]
    parsed = [parse(line, dict) for line in lines]
    return [
        (line, clause if isinstance(clause, Clause) and clause.meaning.action == "order_sheet.branch" else None)
        for line, clause in zip(lines, parsed, strict=True)
    ]
