"""Each cell's possible digits as bits, and the narrowing that the ladder and the search share.

With no rows to build, these singles are many times quicker than the presolve's
(benchmarks/special_cases.py).
"""

from __future__ import annotations

import functools
from typing import NamedTuple

import numpy as np

import satpuzzle as sp
from encoders.numbers.kropki.dots import allowed_pairs
from encoders.shared import bitsets
from encoders.shared.bitsets import BROKEN, STALLED
from satpuzzle import geometry
from satpuzzle.core import helper

DOT, SINGLE = 1, 2  # what `narrow` may use
CHUNK = 6  # digits looked up at a time


class Web(NamedTuple):
    """What ties a board's cells together, and `narrow`'s working space."""

    houses: sp.Ints  # houses x cells: the lines, rows first, and then any boxes
    houses_of: sp.Ints  # by cell
    neighbours: sp.Ints  # cells x SIDES
    suits: sp.Ints  # marks x chunks x sets of a chunk's digits: what is allowed across the edge
    marks: sp.Ints  # cells x SIDES
    seen: sp.Ints  # by cell, the candidates whose consequences have been drawn
    dirty: sp.Mask  # the houses to search for hidden singles
    blame: sp.Ints  # by cell, the contradictions that it has had a part in

    @staticmethod
    def of(marks: sp.Ints, box: tuple[int, int] | None, one_two: str) -> Web:
        """`marks` is rows x columns x SIDES."""
        fixed, marks = _geometry(len(marks), box, one_two), marks.reshape(-1, 4)
        seen, blame = np.zeros((2, len(marks)), np.int64)
        return Web(*fixed, marks, seen, np.zeros(len(fixed[0]), np.bool_), blame)


@functools.cache
def _geometry(
    side: int, box: tuple[int, int] | None, one_two: str
) -> tuple[sp.Ints, sp.Ints, sp.Ints, sp.Ints]:
    cells = geometry.numbering((side, side))
    houses = np.vstack([cells, cells.T, *([geometry.boxes(cells, box)] if box else [])]).copy()
    houses_of = houses.argsort(axis=None, kind="stable").reshape(cells.size, -1) // side
    partners = np.pad(bitsets.packed(allowed_pairs(side, one_two)), [(0, 0), (0, -side % CHUNK)])
    chosen = bitsets.unpacked(np.arange(1 << CHUNK), CHUNK)
    suits = np.bitwise_or.reduce(partners.reshape(4, -1, 1, CHUNK) * chosen, axis=-1)
    return houses, houses_of, geometry.neighbours(cells).reshape(-1, 4), suits


@helper()
def beside(suits: sp.Ints, mark: int, digits: int) -> int:
    """The digits that suit any of these across a mark."""
    suited = 0
    for chunk in range(suits.shape[1]):
        suited |= suits[mark, chunk, digits >> CHUNK * chunk & (1 << CHUNK) - 1]
    return suited


@helper()
def narrow(web: Web, digits: sp.Ints, uses: int) -> int:
    """Draw the consequences of every change since `web.seen`. BROKEN or STALLED."""
    seen, moved = web.seen, True
    while moved:
        moved = False
        for cell in range(len(digits)):
            if digits[cell] != seen[cell]:
                seen[cell], moved = digits[cell], True
                for house in web.houses_of[cell]:
                    web.dirty[house] = True
                if uses & DOT and not _dots(web, digits, cell):
                    return BROKEN
        for house in range(len(web.houses) if uses & SINGLE and not moved else 0):
            if web.dirty[house]:
                web.dirty[house] = False
                found = _hidden_singles(web, digits, house)
                if found < 0:
                    return BROKEN
                moved |= found > 0
    return STALLED


@helper()
def _dots(web: Web, digits: sp.Ints, cell: int) -> bool:
    """A cell's effect as a naked single, and across each edge. False if it empties another."""
    held, emptied = digits[cell], -1
    if not held & held - 1:
        digits[cell] = -1
        for house in web.houses_of[cell]:
            for at in range(web.houses.shape[1]):
                peer = np.uint64(web.houses[house, at])  # unsigned indices are quicker
                left = digits[peer] & ~held
                digits[peer] = left
                emptied = emptied if left else web.houses[house, at]
        digits[cell] = held
    for side in range(4):
        other = web.neighbours[cell, side]
        if other >= 0:
            digits[other] &= beside(web.suits, web.marks[cell, side], held)
            if digits[other] == 0:
                emptied = other
    if emptied >= 0:
        web.blame[emptied] += len(web.houses[0])
        web.blame[cell] += len(web.houses[0])
    return emptied < 0


@helper()
def _hidden_singles(web: Web, digits: sp.Ints, house: int) -> int:
    """How many cells this settles; -1 if the house cannot be filled."""
    cells = web.houses[house]
    once = twice = settled = found = 0
    for cell in cells:
        held = digits[np.uint64(cell)]
        twice |= once & held
        once |= held
        settled |= 0 if held & held - 1 else held
    if once != (1 << len(cells)) - 1:
        for cell in cells:
            web.blame[cell] += 2
        return -1
    for cell in cells[: len(cells) if once & ~twice & ~settled else 0]:
        only = digits[cell] & ~twice
        if only & only - 1:
            web.blame[cell] += len(cells)
            return -1
        if only and only != digits[cell]:
            digits[cell] = only
            found += 1
    return found
