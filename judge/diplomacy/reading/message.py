"""Cutting the lines of a message into drafts, and telling the rest apart: chat, or orders that do not parse."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.diplomacy.board import Board
from judge.diplomacy.reading.drafts import Draft, order_parser
from judge.diplomacy.reading.keywords import ORDER_WORDS, keyword_tokens
from judge.diplomacy.reading.lexer import Lexer, Unparsed
from judge.diplomacy.reading.names import Names
from judge.diplomacy.reading.words import name_words, plain, split_words
from judge.diplomacy.variants.standard import Standard
from judge.ruleset import Line, Remark, Verdict

NOT_AN_ORDER = "This is not an order, so it was ignored."

_MARKER = re.compile(r"\s*(?:[-+*•·◦▪‣∙●○■☐✓✔]+ *(?!>)|[(#]?\d{1,3}(?:[.):]| +-| (?=[AFaf] ))|[a-z]\) )")
_ANNOTATION = re.compile(r"\(\*[^*]{0,60}\*\)")
_SENTENCE_END = re.compile(r"(?<=\w{3})[.!] | and | & | then ", re.IGNORECASE)


class Written(NamedTuple):
    """One order's worth of a line."""

    line: Line
    draft: Draft
    power: str
    """The power that the line is headed with, if any."""


class _Piece(NamedTuple):
    text: str
    parsed: Draft | Unparsed


class MessageReader:
    def __init__(self, rules: Standard, names: Names) -> None:
        self._board: Board = rules.board
        self._names = names
        self._lexer = Lexer(order_parser(*rules.grammars), names, keyword_tokens(ORDER_WORDS, rules.keywords))

    def read(self, lines: Sequence[Line], sender: str = "") -> list[Written | Remark]:
        """The orders of a message and the remarks on its other text, in the order written."""
        found = [item for line in lines for item in self._read_line(line, sender)]
        if all(isinstance(item, Written) for item in found):
            return found
        from judge.diplomacy.reading.pasted_report import without_report_text

        kept = without_report_text(self._names, lines)
        if len(kept) == len(lines):
            return found
        return [item for line in kept for item in self._read_line(line, sender)]

    def parse(self, text: str) -> Draft | Unparsed:
        try:
            draft: Draft = self._lexer.parse(split_words(text.lower()))
        except Unparsed as failure:
            return failure.with_traceback(None)
        return draft

    def _read_line(self, line: Line, sender: str) -> Sequence[Written | Remark]:
        power, text = self._undressed(plain(line.text))
        if "," not in text and ";" not in text and isinstance(draft := self.parse(text), Draft):
            found: Sequence[Written | Remark] = [Written(line, draft, power)]
        else:
            found = self._read_pieces(line, text, power)
        if power and sender and power != sender and any(isinstance(item, Written) for item in found):
            return [Remark(Verdict.ERROR, line, f"This line is headed {power}, but these are {sender}'s orders.")]
        return found

    def _read_pieces(self, line: Line, text: str, power: str) -> Sequence[Written | Remark]:
        pieces = [piece for part in text.split(";") for piece in self._pieces(part)]
        found = [
            self._judged(piece, line if len(pieces) == 1 else Line(line.number, piece.text.strip()), power)
            for piece in pieces
        ]
        if found and all(isinstance(item, Remark) and item.verdict is Verdict.IGNORED for item in found):
            return [Remark(Verdict.IGNORED, line, NOT_AN_ORDER)]
        return found

    def _undressed(self, text: str) -> tuple[str, str]:
        """The power that a line is headed with, and the line without that, its list marker and its annotations."""
        if "(*" in text:
            text = _ANNOTATION.sub("", text)
        power, text = self._heading(text)
        if marker := _MARKER.match(text):
            text = text[marker.end() :]
        return (power, text) if power else self._heading(text)

    def _heading(self, text: str) -> tuple[str, str]:
        head, colon, rest = text.partition(":")
        power = colon and self._names.power("".join(name_words(head)))
        return (power, rest) if power else ("", text)

    def _pieces(self, text: str) -> Iterator[_Piece]:
        """A comma parts two orders, unless what follows only finishes the first: "F Mao - Spain, north coast"."""
        last: _Piece | None = None
        for part in text.split(","):
            if not any(map(str.isalnum, part)):
                continue
            piece = _Piece(part, self.parse(part))
            if last and isinstance(piece.parsed, Unparsed):
                joined = f"{last.text},{part}"
                if isinstance(whole := self.parse(joined), Draft):
                    last = _Piece(joined, whole)
                    continue
            if last:
                yield from self._sentences(last)
            last = piece
        if last:
            yield from self._sentences(last)

    def _sentences(self, piece: _Piece) -> list[_Piece]:
        """Orders may also be parted by "and" or a full stop, if every part is then an order."""
        if isinstance(piece.parsed, Unparsed):
            parts = [_Piece(part, self.parse(part)) for part in _SENTENCE_END.split(piece.text) if part.strip()]
            if all(isinstance(part.parsed, Draft) for part in parts):
                return parts
        return [piece]

    def _judged(self, piece: _Piece, line: Line, power: str) -> Written | Remark:
        if isinstance(piece.parsed, Draft):
            return Written(line, piece.parsed, power)
        from judge.diplomacy.reading.chat import looks_like_an_order
        from judge.diplomacy.reading.complaints import complaint

        words = split_words(piece.text)
        if looks_like_an_order(self._names, self._lexer.keywords, words):
            message = complaint(self._board, self._names, self._lexer.keywords, words, piece.parsed)
            return Remark(Verdict.ERROR, line, message)
        return Remark(Verdict.IGNORED, line, NOT_AN_ORDER)
