"""Going through a mail line by line: each is a command, an order, or neither."""

from functools import partial

from judge.errors import Damaged, Refused
from judge.host.command_table import Who
from judge.host.request import Fatal, NotACommand, Request
from judge.host.syntax import Clause, Keywords, Misparse, parse
from judge.mail.quoting import Origin
from judge.ruleset import Line

MOST_COMMANDS = 200


def read_lines(request: Request) -> int:
    """Carry out the commands and gather the orders. Returns the number of commands."""
    commands = 0
    while request.unread:
        number, text, origin = request.unread.popleft()
        if origin is not Origin.NEW or not text.strip():
            continue
        request.line = Line(number, text.strip())
        try:
            commands += _read_line(request)
            if commands >= MOST_COMMANDS and request.unread:
                raise Fatal(f"A mail may hold {MOST_COMMANDS} commands. Send the lines after this one again.")
        except Damaged:
            raise
        except Refused as refusal:
            commands += 1
            request.refuse(f"> {request.line.text}\n{refusal}" if request.signed_on else str(refusal))
            if isinstance(refusal, Fatal) or commands >= MOST_COMMANDS:
                request.unread.clear()
                request.say("Your request could not be completed. Nothing after that line was read.")
    return commands


def parse_line(request: Request, line: Line) -> Clause | Misparse | None:
    return parse(line, partial(_setting_keywords, request))


def _setting_keywords(request: Request) -> Keywords:
    from judge.host.settings import keywords_for

    return keywords_for(request.sitting.variant if request.signed_on else None)


def _read_line(request: Request) -> bool:
    """Whether it was a command."""
    line = request.line
    claimed = request.signed_on is not None and request.sitting.ruleset.claims(line.text)
    parsed = None if claimed else parse_line(request, line)
    try:
        if isinstance(parsed, Clause) and (request.signed_on or parsed.meaning.who is Who.ANYONE):
            request.carry_out(parsed)
            return True
        if isinstance(parsed, Misparse) and request.signed_on:
            _misparsed(request, parsed)
            return True
    except NotACommand:
        pass
    if request.signed_on:
        request.sheet.append((line, None))
    return False


def _misparsed(request: Request, misparse: Misparse) -> None:
    """Most lines that merely start like a command are prose, or orders. These cannot be."""
    if misparse.command.shape == "SETTING":
        from judge.host.settings import refuse_unknown

        refuse_unknown(request, misparse.rest)
    elif misparse.command.shape == "PRESSING" or misparse.command.name.startswith(("DIARY", "POSTAL")):
        from judge.host.press import refuse_garbled

        refuse_garbled(request, misparse)
    elif request.by_master and misparse.command.who is Who.MASTER:
        raise Refused(f"That line is not understood. Write: {misparse.command.name} {misparse.command.arguments}")
    else:
        raise NotACommand
