"""What a slide achieves, and which vehicle keeps the car in for good."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise, takewhile

import satpuzzle as sp
from encoders.moves.rushhour.checker import Traffic, Vehicle
from encoders.shared.directions import way_between
from satpuzzle.reasoning.wording import listed


def purpose(trail: Sequence[Traffic]) -> sp.Remark:
    """In a shortest plan, a slide but the last frees a cell that another needs, or passes one that
    another will fill. Otherwise it could wait, and join that vehicle's next slide."""
    (was, now), *later = (
        next(pair for pair in zip(*positions, strict=True) if pair[0] != pair[1])
        for positions in pairwise(trail)
    )
    if not later:
        return sp.Remark("drive-out", f"drive {was.label} out", (was.cell(0),), was.label)
    freed, passed = set(was.cells) - set(now.cells), _swept(was, now)
    others = list(takewhile(lambda slide: slide[0].label != was.label, later))
    if helped := next((slide for slide in others if freed & _swept(*slide)), None):
        other, moved = helped
        way = "drive out" if helped is later[-1] else f"slide {_way(other, moved)}"
        name, why = "clear-the-way", f"to clear the way for {other.label} to {way}"
    else:
        other, moved = next(slide for slide in others if passed.intersection(slide[1].cells))
        name, why = "slip-past", f"before {other.label} slides {_way(other, moved)} into its path"
    waiting = next(each for each in trail[0] if each.label == other.label)
    words = f"slide {was.label} {_way(was, now)}, {why}"
    return sp.Remark(name, words, (was.cell(0), waiting.cell(0)), was.label)


def _way(was: Vehicle, now: Vehicle) -> str:
    return way_between(was.cell(0), now.cell(0))


def _swept(was: Vehicle, now: Vehicle) -> set[sp.Cell]:
    distance = now.row + now.column - was.row - was.column
    return set(map(was.cell, range(min(0, distance), was.length + max(0, distance))))


def obstacle(
    walls: list[sp.Cell], traffic: Traffic, reachable: Callable[[], Iterable[Traffic]]
) -> sp.Remark:
    car = traffic[0]

    def is_ahead(cell: sp.Cell) -> bool:
        return cell[0] == car.row and cell[1] > car.column

    shuts = f"lies between {car.label} and the exit"
    for wall in filter(is_ahead, walls):
        return sp.Remark("wall", f"the wall at {sp.cell_name(wall)} {shuts}", (wall,))
    stuck = {each.label: each for each in traffic[1:] if any(map(is_ahead, each.cells))}
    furthest, blockers = -1, dict[str, Vehicle]()
    for first, *others in [] if any(each.across for each in stuck.values()) else reachable():
        if first.column > furthest:
            furthest, blockers = first.column, {}
        for each, start in zip(others, traffic[1:], strict=True):
            if each.label in stuck and not each.row <= car.row < each.row + each.length:
                del stuck[each.label]
            if first.column == furthest and first.cell(first.length) in each.cells:
                blockers[each.label] = start
    if stuck:
        each = min(stuck.values(), key=lambda each: (not each.across, each.column))
        words = f"{each.label} {shuts}, and can never leave row {car.row + 1}"
        return sp.Remark("stuck", words, (each.cell(0),))
    gate, labels = sp.cell_name((car.row, furthest + car.length)), sorted(blockers)
    words = f"whenever {car.label} comes up to {gate}, {listed(labels, 'or')} is there"
    return sp.Remark("blocked", words, tuple(blockers[label].cell(0) for label in labels))
