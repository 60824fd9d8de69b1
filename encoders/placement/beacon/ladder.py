"""Beacon's six tiers."""

import math

import numpy as np

import satpuzzle as sp
from encoders.placement.beacon import measures
from encoders.placement.beacon.board import COLOURS, DARK, WHITE, Beacon

TIERS = ("tutorial", "easy", "medium", "hard", "expert", "impossible")
LEAST_CELLS = {"expert": 7 * 7, "impossible": 8 * 9}


def tier(board: Beacon, beacons: int) -> str:
    """The tier of a board whose solution has so many beacons. It takes no account of logic."""
    if beacons <= 3:
        mixed = not np.isin(board.cells[board.targets], [*COLOURS, DARK]).all()
        return TIERS[mixed + (beacons == 3)]
    if beacons >= 6 and board.cells.size >= LEAST_CELLS["impossible"] and WHITE in board.cells:
        return "impossible"
    return "expert" if beacons >= 5 and board.cells.size >= LEAST_CELLS["expert"] else "hard"


class BeaconTiers(sp.Tiers):
    rungs = TIERS

    def assess(
        self, board: Beacon, evidence: sp.Evidence, rungs: tuple[str, ...], budget: sp.Budget
    ) -> sp.Assessment:
        grid = evidence.solution.grid
        beacons = int(np.count_nonzero(grid))
        found = {
            "beacons": beacons,
            "search_space_log10": round(math.log10(measures.search_space(board)), 3),
            "blockers": measures.blockers(board, grid),
            "axis_alignment": round(measures.axis_alignment(board), 3),
            "near_misses": measures.near_misses(board, budget),
        }
        score = found["search_space_log10"] + found["blockers"] - 2 * found["axis_alignment"] + 2
        return sp.Assessment(tier(board, beacons), score + math.log1p(found["near_misses"]), found)


ladder = BeaconTiers()
