"""Lines that hold the values of one of some sets."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from satpuzzle.model.claims import Plain
from satpuzzle.model.constraints import Special, distinct
from satpuzzle.model.expressions import Bools, Integers, as_integers
from satpuzzle.model.ledger import misuse
from satpuzzle.model.operands import as_lines
from satpuzzle.model.pen import Pen
from satpuzzle.rows import combination
from satpuzzle.rows.writer import with_premise


def one_set(numbers: Any, sets: Iterable[Iterable[int]]) -> Bools:
    """The last axis holds the values of one of these sets, once each and in any order."""
    numbers = as_integers(as_lines(numbers), None)
    if not numbers.ndim:
        raise misuse(numbers.ledger, "one_set takes an array or a list")
    values = numbers.choice.values.tolist()
    fitting = (set(each) for each in sets)
    fitting = (each for each in fitting if len(each) == numbers.shape[-1] and each <= {*values})
    masks = sorted({sum(1 << values.index(value) for value in each) for each in fitting})
    claim = _OneSet(numbers, masks)
    has_rows = numbers.ledger and masks and numbers.size and len(values) <= combination.MOST_DIGITS
    return Bools(numbers.ledger, claim) if has_rows else claim.meaning()


class _OneSet(Special):
    def __init__(self, numbers: Integers, masks: list[int]) -> None:
        self.numbers, self.masks, self.shape = numbers, masks, numbers.shape[:-1]

    def meaning(self) -> Bools:
        literals, values = self.numbers.choice
        has = np.array([[mask >> n & 1 for n in range(len(values))] for mask in self.masks], bool)
        is_used = Bools(self.numbers.ledger, Plain(literals)).any(axis=-2)[..., None, :]
        is_set = (is_used == has.reshape(-1, len(values))).all(axis=-1)
        return distinct(self.numbers) & is_set.any(axis=-1)

    def require(self, pen: Pen) -> None:
        options = pen.chosen(self.numbers.choice.literals, 2)
        count, width = len(options), options.shape[1] * options.shape[2]
        literals = with_premise(options.reshape(count, width), pen.premises()).ravel()
        sizes, begin, end = (np.full(count, n) for n in (width + 1, 0, len(self.masks)))
        pen.add(combination.rows(literals, sizes, np.array(self.masks, np.int32), begin, end))
