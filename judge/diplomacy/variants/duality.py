"""The classic judge's duality rule: some provinces are both land and water."""

from judge.diplomacy.variants.standard import Standard


class Duality(Standard):
    def can_convoy(self, province: str) -> bool:
        return self.board.provinces[province].kind == "island" or super().can_convoy(province)


RULES = Duality
