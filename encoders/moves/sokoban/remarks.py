"""What a push achieves, and which crates make a dead end."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import satpuzzle as sp
from encoders.moves.sokoban.checker import Stock
from encoders.moves.sokoban.floor import joined
from encoders.shared.directions import way_between
from satpuzzle.reasoning.wording import listed

Cells = frozenset[sp.Cell]
MOST_NAMED = 12  # crates in one sentence


class Push(NamedTuple):
    origin: sp.Cell
    target: sp.Cell

    @staticmethod
    def between(before: Stock, after: Stock) -> "Push":
        return Push(*before.crates - after.crates, *after.crates - before.crates)

    @property
    def stand(self) -> sp.Cell:
        return 2 * self.origin[0] - self.target[0], 2 * self.origin[1] - self.target[1]


def purpose(floor: Cells, trail: Sequence[Stock]) -> sp.Remark:
    """A crate goes home, or else out of the way of the next one to be pushed."""
    pushes = [Push.between(*pair) for pair in pairwise(trail)]
    first, crate = pushes[0], _crate(pushes[0].origin)
    run = next((n for n in range(1, len(pushes)) if pushes[n].origin != pushes[n - 1].target), 0)
    home, homes = first.origin, []
    for push in pushes:
        home = push.target if push.origin == home else home
        homes.append(home)
    name, aim, other = "head-for-a-goal", f", on its way to the goal at {sp.cell_name(home)}", home
    if set(homes) == {home}:
        name, aim = "fill-a-goal", f" onto the goal at {sp.cell_name(home)}"
    elif home == first.origin:
        name, aim = "make-way", ", off the goal that it will come back to"
    elif run and set(homes[run - 1 :]) != {home}:
        later, now = pushes[run], trail[0]
        if later.stand not in joined(floor - now.crates, now.player):
            name, other = "get-behind-a-crate", later.origin
            aim = f", so as to get behind {_crate(other)}"
        elif first.origin in _passed(pushes[run:]):
            name, aim, other = "make-way", f", to make way for {_crate(later.origin)}", later.origin
    words = f"push {crate} {way_between(*first)}{aim}"
    return sp.Remark(name, words, (first.origin, other), crate)


def _passed(pushes: list[Push]) -> list[sp.Cell]:
    """Where a crate goes before another is pushed."""
    cells = [pushes[0].origin]
    for push in pushes:
        if push.origin != cells[-1]:
            break
        cells.append(push.target)
    return cells


def obstacle(
    floor: Cells, goals: Cells, stock: Stock, is_lost: Callable[[Stock], bool]
) -> sp.Remark:
    """`is_lost` says that some crates, with no others, are known not to reach goals together."""
    astray = sorted(stock.crates - goals)
    for crate in astray:
        if crate in floor and _frozen(floor, frozenset([crate])):
            return sp.Remark("corner", f"{_crate(crate)} is stuck in a corner", (crate,))
    frozen = _frozen(floor, stock.crates & floor)
    for crate in filter(frozen.__contains__, astray):
        others = sorted(cell for pair in _flanks(crate) for cell in pair if cell in frozen)
        words = f"{_crate(crate)} is wedged against {_crate(*others)}, which cannot move either"
        return sp.Remark("wedged", words, (crate, *others))
    for crate in astray:
        if is_lost(stock._replace(crates=frozenset([crate]))):
            return sp.Remark("stranded", f"{_crate(crate)} can never reach a goal", (crate,))
    crates = stock.crates
    for crate in sorted(crates & goals) + astray:
        if is_lost(stock._replace(crates=crates - {crate})):
            crates -= {crate}
    cells = tuple(sorted(crates))
    named = _crate(*cells) if len(cells) <= MOST_NAMED else "the crates"
    words = f"{named} cannot {'both' if len(cells) == 2 else 'all'} end up on goals"
    return sp.Remark("in-each-others-way", words, cells)


def _frozen(floor: Cells, crates: Cells) -> Cells:
    """The most crates that each have a wall or another of them on both axes."""
    while True:
        free = floor - crates
        loose = {crate for crate in crates if any(map(free.issuperset, _flanks(crate)))}
        if not loose:
            return crates
        crates -= loose


def _flanks(cell: sp.Cell) -> list[list[sp.Cell]]:
    row, column = cell
    return [[(row, column - 1), (row, column + 1)], [(row - 1, column), (row + 1, column)]]


def _crate(*cells: sp.Cell) -> str:
    return f"the crate{'s' * (len(cells) > 1)} at {listed(map(sp.cell_name, cells))}"
