"""Diplomacy on one board with its options chosen, as the host sees it."""

from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cached_property

from judge.diplomacy.board import ARMY, FLEET
from judge.diplomacy.phases import ADJUSTMENT, MOVEMENT, RETREAT, Moment, moment_named
from judge.diplomacy.position_data import PositionReader
from judge.diplomacy.reading import places
from judge.diplomacy.reading.message import MessageReader
from judge.diplomacy.reading.names import Mention, Names
from judge.diplomacy.reading.words import name_words
from judge.diplomacy.state import DiplomacyState
from judge.diplomacy.variants.standard import Standard
from judge.errors import Refused
from judge.ruleset import Customs, Data, Line, OptionValue, Phase, Power, Remark, State, Submission, Verdict

_PHASE_NAMES = {MOVEMENT: "Movement", RETREAT: "Retreats", ADJUSTMENT: "Adjustments"}


class DiplomacyRuleset:
    def __init__(self, variant: str, rules: Standard, names: Names, chosen: Mapping[str, OptionValue]) -> None:
        self.variant, self.rules, self.names, self.chosen = variant, rules, names, chosen
        self.powers = list(rules.board.powers.values())

    @cached_property
    def customs(self) -> Customs:
        return self.rules.customs()

    @cached_property
    def reader(self) -> MessageReader:
        return MessageReader(self.rules, self.names)

    @cached_property
    def _positions(self) -> PositionReader:
        return PositionReader(self)

    # Reading what people write

    def power_named(self, text: str) -> Power | None:
        return self.rules.board.powers.get(self.names.power("".join(name_words(text))) or "")

    def phase_named(self, text: str) -> Phase | None:
        moment = moment_named(text)
        return moment and self.phase_at(moment)

    def phase_at(self, moment: Moment) -> Phase:
        title = f"{_PHASE_NAMES[moment.kind]} for {self.rules.date(moment)}"
        return Phase((moment.year, int(moment.step)), moment.label, moment.code, moment.kind, title)

    def place_named(self, text: str) -> str:
        return self.only_province(self.mention_in(text))

    def mention_in(self, text: str) -> Mention:
        return places.mention_in(self.rules.board, self.names, self.reader, text)

    def only_province(self, mention: Mention, fitting: Container[str] | None = None) -> str:
        return places.only_province(self.rules.board, mention, fitting)

    def claims(self, text: str) -> bool:
        _, draft = self.reader.first_order(text)
        return draft is not None and draft.verb != "bare"

    def check_syntax(self, power: str, lines: Sequence[Line]) -> Sequence[Remark]:
        return [item._replace(power=power) for item in self.reader.read(lines, power) if isinstance(item, Remark)]

    def without_report_text(self, lines: Sequence[Line]) -> Sequence[Line]:
        from judge.diplomacy.reading.pasted_report import without_report_text

        return without_report_text(self.names, lines)

    # States

    def start(self, seed: int, position: Data | None = None) -> DiplomacyState:
        return DiplomacyState(self, self._positions.read({} if position is None else position), {})

    def position_in(self, listing: str) -> Data:
        from judge.diplomacy.reading.pasted_listing import position_in

        return self.start(0, position_in(self.rules, listing)).position()

    def restore(self, position: Data, filed: Data) -> DiplomacyState:
        state, dropped = self._with_orders(self.start(0, position), filed)
        for remark in dropped:
            raise Refused(f'{remark.power}\'s order on file, "{remark.line.text}", cannot be used. {remark.message}')
        return state

    def refile(self, position: Data, earlier: State) -> Submission:
        if isinstance(position, dict):
            position = {k: v for k, v in earlier.position().items() if k in self.rules.secret_keys} | position
        return Submission(*self._with_orders(self.start(0, position), earlier.filed()))

    def _with_orders(self, state: DiplomacyState, filed: Data) -> tuple[DiplomacyState, list[Remark]]:
        dropped = []
        for power, texts in filed.items():
            if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
                raise Refused(f"{power}'s orders on file must be a list of texts.")
            state, remarks = state.with_message(power, [Line(*numbered) for numbered in enumerate(texts, 1)])
            dropped += [remark for remark in remarks if remark.verdict is not Verdict.WARNING]
        return state, dropped

    # The variant as a whole

    def manual(self) -> str:
        from judge.diplomacy.printing.manual import manual

        return manual(self.rules)

    def facts(self) -> Data:
        board = self.rules.board

        def borders(kind: str) -> list[list[str]]:
            return sorted(
                [place, other] for place, near in board.moves[kind].items() for other in near if place < other
            )

        supply = {key: province.supply for key, province in sorted(board.provinces.items()) if province.supply}
        return {"position": self.start(0).view(), "army": borders(ARMY), "fleet": borders(FLEET), "supply": supply}

    def summary(self, views: Iterable[Data], players: Mapping[str, str]) -> str:
        from judge.diplomacy.printing.summary import summary

        return summary(self.rules, self.names, map(self._positions.read, views), players)
