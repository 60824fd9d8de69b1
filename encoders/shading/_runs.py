"""The clues of Tapa, as a field of its board."""

from __future__ import annotations

from itertools import permutations, product

import numpy as np

import satpuzzle as sp

# By each token of a link, its clue. Those of two, three and four runs are numbered from 360.
_SEVERAL = [*product("?12345", repeat=2), *product("?123", repeat=3), *product("?1", repeat=4)]
_TOKENS = {n: n for n in "012345678"} | {"9": "1111", ".": "?"}
_TOKENS |= {np.base_repr(n, 36).lower(): "".join(sorted(r)) for n, r in enumerate(_SEVERAL, 360)}
CLUES = list(dict.fromkeys(_TOKENS.values()))


class Runs(sp.Cells):
    """The digits of a clue, or `?` for any, side by side in any order: `13`, `2?`."""

    allowed = ". or the lengths of runs side by side, such as 7, 13, 112 or 2?"

    def __init__(self) -> None:
        codes = {"".join(o): n for n, clue in enumerate(CLUES) for o in permutations(clue)}
        tokens = {token: [CLUES.index(clue)] for token, clue in _TOKENS.items()}
        super().__init__({".": -1, "-": -1, **codes}, link=sp.Spelling(tokens, runs="g"))

    def code_in_file(self, word: str) -> int | None:
        return self.code(word.replace(",", "").replace("-", "?"))

    def draw(self, pen: sp.Canvas, value: sp.Grid, taken: sp.Mask) -> None:
        for cell in sp.cells_of(value >= 0):
            count = len(clue := CLUES[value[cell]])
            turns = 2 * np.pi * (np.arange(count) / count - (0.125 if count % 2 == 0 else 0))
            spread = (0, 0.24, 0.24, 0.29)[count - 1] * np.array([-np.cos(turns), np.sin(turns)])
            pen.write(spread.T + cell, list(clue), size=(0.56, 0.44, 0.38, 0.36)[count - 1])
        if any("?" in CLUES[code] for code in value[value >= 0]):
            pen.notes.append("a ? is a run of any length; alone, it may be no run at all")
        taken |= value >= 0
