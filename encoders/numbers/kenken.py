"""KenKen: a Latin square with cages that each work out to a target."""

from __future__ import annotations

from collections.abc import Iterator
from math import prod

import numpy as np

import satpuzzle as sp
from encoders.numbers import _games, _latin
from encoders.numbers._latin_checker import check_square
from encoders.numbers._targets import DIVIDED, MINUS, PLUS, TIMES, Targets, true_targets
from satpuzzle import checking, geometry

LIKING = {PLUS: 1, TIMES: 1, MINUS: 2, DIVIDED: 4}  # among the operations that a cage could have


class KenKen(sp.GridBoard):
    """Fill the grid with digits from 1 to its side, with none twice in a row or a column. The
    digits of a cage give its target by its operation, and may repeat within it."""

    kind = "kenken"
    cages = sp.Regions(size=3)
    targets = Targets(cages)
    formats = _games.KEEN
    usual_size = 6, 6
    is_encoded_evenly = False  # `HouseSums` combines cages in reading order

    def validate(self) -> None:
        _latin.validate_square(self, 0 * self.cages, None)
        needs_two = self.targets.shown & np.isin(self.targets % 4, [MINUS, DIVIDED])
        is_faulty = needs_two & (self.cages.sizes[self.cages] != 2)
        self.reject(is_faulty, "a difference or a quotient needs a cage of two cells", "targets")

    def encode(self, model: sp.Model) -> None:
        digit = _latin.post_square(model, 0 * self.cages, geometry.lines)
        cages, codes = self.cages, self.cages.numbers(self.targets)
        target, operation = codes // 4, np.where(codes.shown, codes % 4, -1)
        one, other = (geometry.take(digit, ends) for ends in (cages.firsts, cages.lasts))
        clue = self.fields["targets"].symbol  # type: ignore[attr-defined]
        cage = model.clue("cage", lambda n: f"the cage at {{cell}} makes {clue(codes[n])}")
        sums = sp.HouseSums(digit, geometry.lines(geometry.numbering(self.shape)))
        members, is_sum = cages.ravel() == np.arange(len(target))[:, None], operation == PLUS
        cage.holds(sums.equal(members, target * is_sum), where=is_sum)
        sums.know(members[is_sum], target[is_sum])
        sums.imply(model)
        cage.holds(sp.product(digit, by=cages) == target, where=operation == TIMES)
        cage.holds(abs(one - other) == target, where=operation == MINUS)
        ratio = target * (operation == DIVIDED)
        cage.holds((one == other * ratio) | (other == one * ratio), where=operation == DIVIDED)

    def sketch(self, model: sp.Sketch) -> sp.Reader:
        _latin.post_square(model, 0 * self.cages, geometry.lines)
        model.hides()

        def read(drawn: sp.Drawn) -> dict[str, sp.Grid]:
            cages = drawn.clumps((2, 2, 2, 3, 3, 4) if len(self.cages) < 10 else (1, 2, 2, 2, 2, 3))
            targets = np.full(self.shape, -1)
            for first, *rest in checking.rooms(cages):
                true = true_targets([int(drawn.grid[cell]) for cell in (first, *rest)])
                codes = [code for code in true for _ in range(LIKING[code % 4])]
                targets[first] = codes[int(drawn.luck[first] * len(codes))]
            return {"cages": cages, "targets": targets}

        return read

    def violations(self, answer: sp.Solution) -> Iterator[sp.Violation]:
        yield from check_square(0 * answer.grid, answer.grid, {})
        symbols = dict(self.symbols("targets"))
        for cage in checking.rooms(self.cages):
            digits = sorted(int(answer.grid[cell]) for cell in cage)
            results: dict[str, float] = {"+": sum(digits), "x": prod(digits)}
            results["-"] = digits[-1] - digits[0]
            results["/"] = digits[-1] / digits[0] if digits[0] else -1
            if (clue := symbols[cage[0]]) != "." and results[clue[-1]] != int(clue[:-1]):
                yield from checking.faults("cage", f"the cage at {{}} does not make {clue}", [cage])
