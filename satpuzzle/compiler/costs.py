"""An objective as a price on each of some literals, which is what a MaxSAT solver takes."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from satpuzzle.model.model import Objective
from satpuzzle.rows.literals import FALSE, TRUE, Literals


class Costs(NamedTuple):
    """The objective, or minus one that is maximised, is `least` plus the true literals' prices."""

    prices: dict[int, int]  # each above 0
    least: int
    definitions: list[list[int]]  # clauses that make a helper true when it must be paid for
    variables: int


def costs_of(objective: Objective, variables: int, number: Literals | None = None) -> Costs:
    """Helpers follow `variables`. `number` renames the model's literals, maybe as constants.

    An integer is paid for step by step, since "it is at least v" gives far stronger cores than
    "it is v" does.
    """
    linear = objective.total.linear
    least = objective.sign * int(linear.constant)
    # By variable, so that one which is in several terms has one price.
    terms: dict[tuple[int, ...], list[int]] = {}
    for literals, values in linear.choices():
        worth = (objective.sign * np.broadcast_to(values, literals.shape)).tolist()
        key = tuple((literals if number is None else number[literals]).tolist())
        terms[key] = list(map(sum, zip(worth, terms[key], strict=True))) if key in terms else worth
    prices, definitions = Counter[int](), []
    for key, worth in terms.items():
        options = [(value, x) for value, x in zip(worth, key, strict=True) if x != FALSE]
        options = [each for each in options if each[1] == TRUE] or sorted(options)
        least += options[0][0] if options else 0
        dearer = None
        for (value, literal), (below, _) in pairwise(reversed(options)):
            if dearer is not None:
                variables += 1
                definitions += [[-literal, variables], [-dearer, variables]]
                literal = variables
            prices[dearer := literal] += value - below
    for literal in [x for x in prices if x > 0]:
        least += (both := min(prices[literal], prices[-literal]))
        prices.subtract({literal: both, -literal: both})
    return Costs(dict(+prices), least, definitions, variables)
