"""The census of all 5x5 black-and-white pictures, beside that of Batenburg, Kosters and others."""

import time

import numpy as np

import satpuzzle as sp
from benchmarks import harness
from encoders.shading.nonogram.clues import Packed
from encoders.shading.nonogram.lines import QUIET, SWEEPS, VISITS, Lines, sweep
from satpuzzle.core import kernel

PUBLISHED = {5: (25_309_575, 24_976_511, 17)}
BATCH = 1 << 18
NOT_SIMPLE = 0


@kernel()
def _settle_pictures(
    lines: Lines, by_line: Packed, clue_number: sp.Ints, start: int, sweeps: sp.Ints, keys: sp.Ints
) -> None:
    """For the pictures from number `start`: the sweeps, and a key that is equal for equal clues."""
    side = len(lines.cells)
    for at in range(len(sweeps)):
        picture, key, end = start + at, 0, 0
        for line in range(2 * side):
            pattern = 0
            for cell in range(side):
                place = line * side + cell if line < side else cell * side + line - side
                pattern |= (picture >> place & 1) << cell
                lines.cells[line % side, cell] = 3
            for run in range(by_line.first[pattern], by_line.first[pattern + 1]):
                lines.runs[end], lines.runs[end + 1] = by_line.runs[run, 0], 1
                end += 2
            lines.first[line + 1], lines.dirty[line] = end, True
            key = key << side | clue_number[pattern]
        lines.regs[VISITS] = lines.regs[QUIET] = lines.regs[SWEEPS] = 0
        sweep(lines, 1 << 60)
        sweeps[at], keys[at] = lines.regs[SWEEPS], key
        for cell in lines.cells.flat:
            if cell == 3:
                sweeps[at] = NOT_SIMPLE


def census(side: int) -> tuple[int, int, int]:
    """How many square pictures are unique, how many are simple, and the most sweeps needed."""
    by_line = Packed.of_rows(np.arange(1 << side)[:, None] >> np.arange(side) & 1)
    clues = by_line.clues()
    clue_number = np.array([clues.index(clue) for clue in clues])
    lines = Lines.of_picture(np.ones((side, side), np.int64))
    lines = lines._replace(runs=np.zeros(4 * side * side, np.int32))
    pictures, simple, hardest, others = 1 << side * side, 0, 0, []
    for start in range(0, pictures, BATCH):
        sweeps, keys = np.empty((2, min(BATCH, pictures)), np.int64)
        _settle_pictures(lines, by_line, clue_number, start, sweeps, keys)
        simple += int(np.count_nonzero(sweeps != NOT_SIMPLE))
        hardest = max(hardest, int(sweeps.max()))
        others.append(keys[sweeps == NOT_SIMPLE])
    # Pictures that share their clues are none of them simple.
    _, sharing = np.unique(np.concatenate(others), return_counts=True)
    return simple + int(np.count_nonzero(sharing == 1)), simple, hardest


def main() -> None:
    side = 4 if harness.parser(__doc__).parse_args().quick else 5
    started = time.perf_counter()
    ours = [f"{figure:,}" for figure in census(side)]
    published = [f"{figure:,}" for figure in PUBLISHED.get(side, ())] or ["-"] * 3
    rows = zip(["unique", "simple", "most sweeps"], ours, published, strict=True)
    harness.print_table([f"{side}x{side} pictures", "satpuzzle", "published"], rows)
    print(f"{1 << side * side:,} pictures in {harness.duration(time.perf_counter() - started)}")


if __name__ == "__main__":
    main()
