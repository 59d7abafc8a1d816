"""Every mail command. Parsing, HELP and the reference page all follow from this table."""

from enum import Enum
from typing import NamedTuple


class Who(Enum):
    ANYONE = "anyone"
    SEAT = "signed on"
    MODERATOR = "master, or any player if unmoderated"
    MASTER = "master"


class Command(NamedTuple):
    keywords: str
    """Its name and synonyms, with | between them."""
    shape: str
    """A terminal of grammars/commands.lark."""
    arguments: str
    who: Who
    action: str
    """The module in `commands/` and the function that carry it out. It is imported only when needed."""
    help: str
    costly: bool = False
    """Slow, or long in its answer, so a mail may hold only a few."""

    @property
    def package(self) -> str:
        return "commands"

    @property
    def name(self) -> str:
        return self.keywords.partition("|")[0]


_ANY, _SEAT, _MODERATOR, _MASTER = Who

# fmt: off
COMMANDS = (
    Command("SIGNON|HELLO|LOGIN", "ENTERING", "Egame password", _ANY, "signing_on.sign_on",
            "Act as the power with that letter (M master, O observer), or take it over if it is abandoned. "
            "With ?game, join a forming game; then name its variant, and gunboat, after the password."),
    Command("SIGNOFF", "BARE", "", _ANY, "signing_on.sign_off", "Ignore the rest of the mail."),
    Command("CREATE", "ENTERING", "?game password [variant] [gunboat] [key=value]", _ANY, "joining.create",
            "Make a game, with you as its master. It starts when every power has a player."),
    Command("OBSERVE|WATCH", "ENTERING", "game password", _ANY, "joining.observe", "Get a game's public mail."),
    Command("RESIGN|WITHDRAW", "BARE", "", _SEAT, "leaving.resign", "Give up your seat."),
    Command("SET", "SETTING", "option ...", _SEAT, "set_line.set_options", "Change settings, one or several a line."),

    Command("PHASE", "PHASED", "F1901M", _SEAT, "order_sheet.phase",
            "The orders that follow wait for that phase, at most 5 years on."),
    Command("IF", "PHRASED", "condition", _SEAT, "order_sheet.branch",
            "The orders that follow count if the condition holds as their phase begins."),
    Command("ELSE IF|ELSIF|ELIF", "PHRASED", "condition", _SEAT, "order_sheet.branch", "Try another condition."),
    Command("ELSE", "BARE", "", _SEAT, "order_sheet.branch", "The orders that follow count if none held."),
    Command("END IF", "BARE", "", _SEAT, "order_sheet.branch", "Close an IF. The end of the mail does so too."),
    Command("CLEAR", "BARE", "", _SEAT, "order_sheet.clear", "Drop your orders for later phases."),

    Command("PRESS", "PRESSING", "[WHITE|GREY] TO [ALL BUT] powers [FAKE [TO [ALL BUT] powers]]", _SEAT,
            "press.send", "Send the lines up to ENDPRESS. Give names, or letters run together: M master, O observers."),
    Command("BROADCAST", "PRESSING", "[WHITE|GREY]", _SEAT, "press.send", "Send the lines up to ENDPRESS to all."),
    Command("POSTAL PRESS", "BARE", "", _SEAT, "press.post", "Send the lines up to ENDPRESS with the next results."),
    Command("END PRESS|END BROADCAST|END DIARY", "BARE", "", _SEAT, "free_text.stray_end",
            "End press or a diary entry."),
    Command("DIARY|DIARY RECORD", "BARE", "", _SEAT, "diary.write",
            "Keep the lines up to ENDPRESS. The master gets them now, and everyone at a win or a draw."),
    Command("DIARY LIST", "BARE", "", _SEAT, "diary.list_entries", "List your diary entries."),
    Command("DIARY READ", "NUMBERED", "n", _SEAT, "diary.read", "Read one."),
    Command("DIARY DELETE", "NUMBERED", "n", _SEAT, "diary.delete", "Delete one."),

    Command("LIST", "NAMED", "[game|FULL]", _ANY, "listings.list_games",
            "A game's deadline, settings, players and position; or the listed games.", costly=True),
    Command("SUMMARY|STATUS", "NAMED", "[game]", _ANY, "summary.summarise",
            "A game's players, result and scores by year.", costly=True),
    Command("HISTORY", "DATED",
            "[game] [FROM date] [TO date] [LINES n] [EXCLSTART phase [EXCLEND phase] [BROAD]]", _ANY,
            "history.recount",
            "Results, broadcasts and notices: by default, the last 7 days and 1000 lines.", costly=True),
    Command("MAP", "PHRASED", "[game] [phase]", _ANY, "board.draw",
            "The board as a picture; signed on, with your orders on file; or a past phase."),
    Command("WHY", "PHRASED", "[game] province [phase]", _ANY, "board.why",
            "Why the orders in and into a province succeeded or failed."),
    Command("TRY", "NAMED", "[game]", _ANY, "board.try_orders",
            "Adjudicate the orders up to ENDTRY, for any powers, on the "
            "current position. Nothing is stored.", costly=True),
    Command("END TRY", "BARE", "", _ANY, "board.stray_end", "End a TRY."),

    Command("PROCESS", "PHASED", "[phase]", _MASTER, "mastering.process",
            "Adjudicate now, whatever is missing; with a phase, only if it is the current one."),
    Command("PREDICT", "BARE", "", _MASTER, "mastering.predict",
            "Show the results that the orders on file would give."),
    Command("ROLLBACK", "PHASED", "[number|phase]", _MASTER, "mastering.roll_back",
            "Go back to a phase, with the orders that it had. The game then waits for PROCESS or SET DEADLINE."),
    Command("BECOME", "NAMED", "power", _MASTER, "mastering.become",
            "Act as that power for the rest of the mail, or up to the next BECOME. Its player is told."),
    Command("EJECT", "NAMED", "power|address", _MASTER, "leaving.eject",
            "Vacate a seat, and bar its player from the game."),
    Command("PROMOTE", "ADDRESSED", "address", _MASTER, "mastering.promote", "Make an observer a master too."),
    Command("FORCE BEGIN", "BARE", "", _MASTER, "stages.force_begin", "Start now, with the empty seats abandoned."),
    Command("UNSTART", "BARE", "", _MASTER, "stages.unstart", "Return a game in its first phase to forming."),
    Command("PAUSE|SUSPEND", "BARE", "", _MODERATOR, "stages.pause", "Stop the clock."),
    Command("RESUME", "BARE", "", _SEAT, "stages.resume",
            "Go on with a paused game, with a new deadline. Only the master can resume one that has ended."),
    Command("TERMINATE", "BARE", "", _MODERATOR, "stages.terminate", "End the game with no result."),

    Command("REGISTER", "BARE", "", _ANY, "registry.register",
            "Record the `Key: value` lines up to END. It is optional."),
    Command("I AM ALSO", "ADDRESSED", "address [code]", _ANY, "registry.link",
            "Link your address to a registered one, which is sent a code to confirm it with."),
    Command("WHOIS|WHO", "NAMED", "address", _ANY, "registry.who_is", "The public part of a registration."),
    Command("WHOGAME", "GAME_QUERY", "game [FULL]", _ANY, "registry.who_plays",
            "WHOIS for each seat of a game.", costly=True),
    Command("GET DEDICATION", "BARE", "", _ANY, "dedication.report", "Your dedication and record."),
    Command("INFO PLAYER", "ADDRESSED", "address", _ANY, "dedication.report", "Someone else's."),
    Command("HELP", "NAMED", "[topic]", _ANY, "help.get", "How to play, and this list.", costly=True),
    Command("GET|SEND|SEND ME", "NAMED", "topic", _ANY, "help.get",
            "A page of help: commands, settings, variants, form, package, or a variant's name.", costly=True),
    Command("VERSION", "BARE", "", _ANY, "help.version", "The judge's version, and how many users and games it has."),
)

KEEPER_COMMANDS = (
    Command("FIX ID|NO CONTROL|SETUP", "BARE", "", _ANY, "help.keepers_command", ""),
    Command("ADJUST|RECORD", "PHRASED", "", _ANY, "help.keepers_command", ""),
)
"""Known only so that they are refused by name."""
# fmt: on
