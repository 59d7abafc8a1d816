"""Checking the orders of the minor phases: retreats and adjustments."""

from judge.diplomacy.board import ARMY, FLEET, Unit
from judge.diplomacy.orders import Build, Disband, Illegal, Move, Remove, Waive
from judge.diplomacy.printing.wording import abbreviation, in_province, place_name, the_province, the_unit
from judge.diplomacy.reading.drafts import Draft
from judge.diplomacy.reading.legality import Checked, Legality
from judge.diplomacy.reading.names import Mention
from judge.english import listed


class RetreatLegality(Legality):
    def check(self, draft: Draft) -> Checked:
        if draft.verb in ("build", "waive"):
            raise Illegal("Builds are ordered in winter, and this is a retreat phase.")
        unit = self._dislodged(draft.mentions[0])
        if draft.verb == "disband":
            return Disband(unit), ""
        choices = self.position.retreats[unit]
        mend = f"It can retreat to {listed(map(abbreviation, choices), 'or')}, or disband."
        if draft.verb not in ("move", "retreat") or len(draft.mentions) > 2 or draft.via_convoy:
            raise Illegal(f"Invalid order for {the_unit(self.board, unit)}. {mend}")
        goal = draft.mentions[1]
        places = self.landings(unit, goal)
        if not places:
            raise Illegal(f"{self.cannot_reach(unit, goal.province)} {mend}")
        if open_places := [place for place in places if place in choices]:
            return Move(unit, self.one_coast(unit, open_places)), ""
        where = the_province(self.board, goal.province)
        raise Illegal(f"{the_unit(self.board, unit, 'The')} can't retreat to {where}. {mend}")

    def _dislodged(self, mention: Mention) -> Unit:
        here = [unit for unit in self.position.retreats if unit.province == mention.province]
        for unit in here:
            if unit.power == self.power:
                self.check_kind(unit, mention)
                return unit
        own = [f"{unit.kind} {abbreviation(unit.place)}" for unit in self.position.retreats if unit.power == self.power]
        mend = f"Only {listed(own)} may be ordered now." if own else f"{self.power} has no retreat to order."
        standing = here[0] if here and mention.province not in self.position.occupants else None
        standing = standing or self.occupant(mention)
        if here and standing.power != self.power:
            raise Illegal(f"{self.power} doesn't own {the_unit(self.board, here[0])}. {mend}")
        raise Illegal(f"{the_unit(self.board, standing, 'The')} was not dislodged. {mend}")


class AdjustmentLegality(Legality):
    def check(self, draft: Draft) -> Checked:
        allowance = self.rules.allowance(self.position, self.power)
        verb = draft.verb
        if verb == "bare":
            verb = "remove" if allowance < 0 else "build"
        if verb in ("disband", "remove"):
            if allowance >= 0:
                raise Illegal(f"{self.power} is not permitted to remove any units. {self._due(allowance)}")
            return self._remove(draft.mentions[0]), ""
        if verb not in ("build", "waive"):
            raise Illegal(f"Invalid order for an adjustment phase, in which no unit moves. {self._due(allowance)}")
        if allowance <= 0:
            raise Illegal(f"{self.power} is not permitted to build any units. {self._due(allowance)}")
        return Waive() if verb == "waive" else self._build(draft.mentions[0], draft.verb == "bare"), ""

    def _due(self, allowance: int) -> str:
        if allowance == 0:
            return "It has no adjustment to make."
        return f"It may build {allowance}." if allowance > 0 else f"It must remove {-allowance}."

    def _remove(self, mention: Mention) -> Remove:
        for unit in self.position.occupants.get(mention.province, ()):
            if unit.power == self.power:
                self.check_kind(unit, mention)
                return Remove(unit)
        where = in_province(self.board, mention.province)
        raise Illegal(f"{self.power} does not own a unit {where} to remove. {self.own_units()}")

    def _build(self, mention: Mention, bare: bool) -> Build:
        board, site = self.board, mention.province
        self._check_site(site)
        kinds = [kind for kind in (ARMY, FLEET) if self._may_build(kind, site)]
        if FLEET in kinds and mention.coast in board.provinces[site].coasts:
            kinds = [FLEET]
        kind = mention.kind or (kinds[0] if len(kinds) == 1 and not bare else "")
        if not kind:
            forms = listed((f"Build {kind} {abbreviation(site)}" for kind in kinds), "or")
            raise Illegal(f"Unit type must be specified for build. Write {forms}.")
        places = board.places(kind, site)
        named = [place for place in places if len(places) == 1 or not mention.coast or place.endswith(mention.coast)]
        units = [Unit(self.power, kind, place, site) for place in named]
        allowed = [unit for unit in units if not self.rules.build_objection(self.position, unit)]
        if len(allowed) == 1:
            return Build(allowed[0])
        if units and not allowed:
            raise Illegal(self.rules.build_objection(self.position, units[0]))
        if kind == ARMY:
            raise Illegal(f"No army can stand {in_province(board, site)}. Build a fleet there.")
        mend = f"Write {listed(map(abbreviation, places), 'or')}." if places else "It is inland, so build an army."
        raise Illegal(f"Invalid coast specified for fleet in {place_name(board, site)}. {mend}")

    def _may_build(self, kind: str, site: str) -> bool:
        units = (Unit(self.power, kind, place, site) for place in self.board.places(kind, site))
        return not all(self.rules.build_objection(self.position, unit) for unit in units)

    def _check_site(self, site: str) -> None:
        rules, position, power = self.rules, self.position, self.power
        sites = rules.build_sites(position, power)
        vacant = [key for key in dict.fromkeys(sites) if rules.has_room(position, key)]
        if site in vacant:
            return
        occupied = f"{place_name(self.board, site)} already has a unit present."
        fault = occupied if site in sites else rules.site_objection(position, power, site)
        mend = f"can build in {listed(map(abbreviation, sorted(vacant)), 'or')}" if vacant else "has nowhere to build"
        raise Illegal(f"{fault} {power} {mend}.")
