"""Reading a place or a unit that stands alone, with no order round it to say which province is meant."""

from collections.abc import Container

from judge.diplomacy.board import Board
from judge.diplomacy.printing.wording import with_abbreviation
from judge.diplomacy.reading.drafts import Draft
from judge.diplomacy.reading.message import MessageReader
from judge.diplomacy.reading.names import Mention, Names
from judge.diplomacy.reading.words import plain
from judge.english import listed
from judge.errors import Refused


def mention_in(board: Board, names: Names, reader: MessageReader, text: str) -> Mention:
    draft = reader.parse(plain(text))
    if isinstance(draft, Draft) and draft.verb == "bare":
        return draft.mentions[0]
    from judge.diplomacy.reading.complaints import no_such_province

    kind, _, rest = text.strip().partition(" ")
    raise Refused(no_such_province(board, names, rest if kind.lower() in ("a", "f", "army", "fleet") else text))


def only_province(board: Board, mention: Mention, fitting: Container[str] | None = None) -> str:
    """The exact name if it fits, or else the one prefix that does."""
    fit = [key for key in mention.candidates if fitting is None or key in fitting] or mention.candidates
    if len(fit) > 1 and fit[0] != mention.province:
        meanings = listed((with_abbreviation(board, key) for key in fit), "or")
        raise Refused(f"That name could mean {meanings}. Write it in full.")
    return fit[0]
