"""Deciding a Flow board by its normal solutions, which are far fewer than all of them.

Where cells may stay empty, three steps turn one solution into another:

    cut a U-turn      lift a bend       lower an arch
    +-+     . .       . +     +-+       +-+-+     . . .
    | |  >              |  >  |         |   |  >
    + +     +-+       +-+     + .       + . +     +-+-+

Each shortens a path or raises a cell of it, so they end, in a *normal* solution. A board is
therefore solvable exactly when it has a normal solution. After any step some 2x2 square can be
`_turned`, so a board is unique exactly when it has one normal solution, with no such square.

On boards that need search, this is over twice as fast as the rules as they stand
(benchmarks/special_cases.py).
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any, Protocol

import numpy as np

import satpuzzle as sp
from satpuzzle import geometry

# The cells of boards worth rerouting: on smaller ones a proof is cheap, on larger each try is dear.
REROUTED_CELLS = range(150, 2501)
LARGEST_SHARE_REROUTED = 0.6


class Routed(Protocol):
    """What this argument needs of a Flow board."""

    @property
    def fill(self) -> bool: ...
    @property
    def ends(self) -> sp.Grid: ...
    def post_rules(self, model: sp.Model, fill: bool) -> tuple[sp.EdgeBools, sp.Bools]: ...
    def numbered(self, edges: Mapping[str, sp.Grid]) -> sp.Grid: ...


def decide(board: Routed, wanted: int, search: sp.Search) -> list[sp.Solution] | None:
    """`Flow.shortcut`: guess at solutions first, and fall back on the normal form for a proof."""
    if _is_plain(board):
        return None
    found = search(partial(_post_taut, board), wanted)
    if not found and not board.fill:
        found = search(partial(_post_rigid, board), wanted)
    if 0 < len(found) < wanted:
        found += _rival(board, found[0], search)
    if len(found) == wanted:
        return found
    loose = _without_fill(board, wanted, search)
    if not board.fill:
        return loose
    filling = list(dict.fromkeys(found + [each for each in loose if each.grid.all()]))
    return filling[:wanted] if len(loose) < wanted or len(filling) >= wanted else None


def _is_plain(board: Routed) -> bool:
    """Whether the board is so small, or so crowded, that the rules as they stand are quicker."""
    return board.ends.size <= max(36, min(12 * int(board.ends.max()), 100 if board.fill else 64))


def _without_fill(board: Routed, wanted: int, search: sp.Search) -> list[sp.Solution]:
    """One or two solutions in which cells may stay empty. Fewer means that there are no more."""
    found = search(partial(_post_normal, board), wanted)
    return found + _turned(board, found[0]) if 0 < len(found) < wanted else found


def _squares(across: Any, down: Any) -> Any:
    """The top, bottom, left and right edges of each 2x2 square, on the first axis."""
    return np.stack([across[:-1], across[1:], down[:, :-1], down[:, 1:]])


def _post_taut(board: Routed, model: sp.Model) -> None:
    """Full, with no U-turn: nearly every published solution, and quick to find at any size."""
    path, _ = board.post_rules(model, fill=True)
    model.rule("U-turn").at_most(2, _squares(path.across, path.down), axis=0)


def _post_normal(board: Routed, model: sp.Model) -> tuple[sp.EdgeBools, sp.Bools]:
    path, used = board.post_rules(model, fill=False)
    top, bottom, left, right = squares = _squares(path.across, path.down)
    rule = model.rule("normal")
    rule.at_most(2, squares, axis=0)
    rule.implies((bottom, left), used[:-1, 1:])
    rule.implies((bottom, right), used[:-1, :-1])
    arch = model.helpers(top.shape)  # an arch has come this far, with only empty cells under it
    rule.implies((top, left, ~used[1:, 1:]), arch)
    rule.implies((arch[:, :-1], top[:, 1:], ~used[1:, 2:]), arch[:, 1:])
    rule.implies((arch[:, :-1], top[:, 1:]), ~right[:, 1:])
    return path, used


def _post_rigid(board: Routed, model: sp.Model) -> None:
    """Normal, and with no bend that could be lowered either."""
    path, used = _post_normal(board, model)
    top, _, left, right = _squares(path.across, path.down)
    model.rule("rigid").implies((top, left), used[1:, 1:])
    model.rule("rigid").implies((top, right), used[1:, :-1])


def _turned(board: Routed, solution: sp.Solution) -> list[sp.Solution]:
    """The solution with a path taken the other way round an empty part of a 2x2, if one can be."""
    across, down = solution.edges["across"].copy(), solution.edges["down"].copy()
    joined = _squares(across, down).sum(axis=0)
    empty = geometry.windows(solution.grid == 0, 2, 2).sum(axis=-1)
    for row, column in sp.cells_of((joined > 0) & (joined + empty == 3)):
        across[row : row + 2, column] ^= 1
        down[row, column : column + 2] ^= 1
        edges = {"across": across, "down": down}
        return [sp.Solution(board.numbered(edges), edges, solution.board)]
    return []


def _rival(board: Routed, known: sp.Solution, search: sp.Search) -> list[sp.Solution]:
    """A second solution that reroutes only a few paths, if one turns up."""
    if not board.fill and (turned := _turned(board, known)):
        return turned
    if board.ends.size in REROUTED_CELLS:
        for free in _neighbourhoods(known.grid):
            for found in search(partial(_post_rerouted, board, known, free), 2):
                if found != known:
                    return [found]
    return []


def _post_rerouted(board: Routed, known: sp.Solution, free: sp.Mask, model: sp.Model) -> None:
    path, _ = board.post_rules(model, fill=True) if board.fill else _post_normal(board, model)
    joined = geometry.edges_around(known.edges["across"], known.edges["down"], 0)
    model.rule("kept").holds(path.around_cells, where=(joined == 1) & ~free[..., None])


def _neighbourhoods(grid: sp.Grid) -> Iterator[sp.Mask]:
    """The cells of ever larger groups of paths that run beside one another."""
    cells = np.maximum(np.bincount(grid.ravel()), 1)
    beside = geometry.neighbours(grid, outside=0)
    size = 3
    while size < len(cells) - 1:
        tried = np.arange(len(cells)) == 0
        while not tried.all():
            group = np.arange(len(cells)) == tried.argmin()
            for _ in range(size - 1):
                contact = np.bincount(beside[group[grid]].ravel(), minlength=len(cells)) / cells
                group[1 + np.where(group, -1, contact)[1:].argmax()] = True
            tried |= group
            if group[grid].mean() <= LARGEST_SHARE_REROUTED:
                yield group[grid]
        size += 1 + size // 4
