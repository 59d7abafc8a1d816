"""Chains of fleets. Everything here is in provinces: a convoy knows no coasts."""

from collections.abc import Collection, Mapping, Sequence

Waters = Mapping[str, Sequence[str]]
"""The provinces that each one touches by water."""


def shortest_chain(waters: Waters, origin: str, goal: str, fleets: Collection[str]) -> tuple[str, ...]:
    """The fewest of these fleets that link two provinces; empty if none do."""
    chains: list[tuple[str, ...]] = [(origin,)]
    seen = {origin, goal}
    for chain in chains:
        for sea in waters[chain[-1]]:
            if sea in fleets and sea not in seen:
                if goal in waters[sea]:
                    return (*chain[1:], sea)
                seen.add(sea)
                chains.append((*chain, sea))
    return ()


def linked(waters: Waters, origin: str, fleets: Collection[str]) -> set[str]:
    """Those of the fleets that a chain from this province reaches."""
    reached: set[str] = set()
    frontier = [origin]
    while frontier:
        found = [sea for sea in waters[frontier.pop()] if sea in fleets and sea not in reached]
        reached.update(found)
        frontier += found
    return reached


def is_needed(waters: Waters, origin: str, goal: str, fleets: Collection[str], fleet: str) -> bool:
    """Whether a fleet is in some chain that has no fleet to spare."""
    # A chain has none to spare if no link touches any but the next, so each step rules out the last one's neighbours.
    trails = [(origin, set(fleets) - {origin, goal}, False)]
    while trails:
        last, free, passed = trails.pop()
        onward = free.difference(waters[last])
        for sea in free.intersection(waters[last]):
            through = passed or sea == fleet
            if goal in waters[sea]:
                if through:
                    return True
            elif shortest_chain(waters, sea, goal, onward) and (through or fleet in linked(waters, sea, onward)):
                trails.append((sea, onward, through))
    return False
