"""The marks on Kropki's edges, and what each allows."""

import functools

import numpy as np

import satpuzzle as sp

NO_DOT, WHITE, BLACK, WITHHELD = range(4)
MARKS = {".": NO_DOT, "w": WHITE, "b": BLACK, "?": WITHHELD}


@functools.cache
def allowed_pairs(size: int, one_two: str) -> sp.Mask:
    """Marks x digits x digits: which neighbours each mark allows when all dots are shown."""
    a, b = np.ogrid[1 : size + 1, 1 : size + 1]
    consecutive, double = abs(a - b) == 1, (a == 2 * b) | (b == 2 * a)
    white = consecutive & ~double if one_two == "black" else consecutive
    return np.stack([(a != b) & ~consecutive & ~double, white, double, a != b])
