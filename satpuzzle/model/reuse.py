"""Building once the rules that many boards have in common."""

import functools
from collections.abc import Callable, Hashable
from types import SimpleNamespace
from typing import Any, Concatenate, ParamSpec

import numpy as np

from satpuzzle.model.ledger import misuse
from satpuzzle.model.model import Model
from satpuzzle.model.variables import Unknowns
from satpuzzle.rows.literals import TRUE

P = ParamSpec("P")

MOST_KEPT = 32  # for each function
MOST_CELLS = 1024  # on a larger board, building the rules is little of the work
AFTER_IT = "givens, lazy rules, an objective and derive_grid come after a reused function"


class _Start(Model):
    """What a reused function fills in. It has the board's shape, and nothing else of it."""

    def givens(self, *args: Any, **options: Any) -> None:
        raise misuse(None, AFTER_IT)

    minimize = maximize = derive_grid = givens

    def check(self, unknowns: object) -> None:
        if all(unknowns is not vars(self).get(name, self) for name in ("cells", "edges")):
            raise misuse(None, "a reused function returns the cells or edges that it declares")
        if self._lazy:
            raise misuse(None, AFTER_IT)


def reused(
    post: Callable[Concatenate[Model, P], Unknowns],
) -> Callable[Concatenate[Model, P], Unknowns]:
    """Mark a function that starts a board's model, and returns the cells or edges that it declares.

    What it posts is kept for other boards of that shape that give it equal arguments, so it must
    read nothing else. They may be arrays, or anything hashable.
    """
    kept: dict[Hashable, tuple[Model, Unknowns]] = {}

    @functools.wraps(post)
    def call(model: Model, /, *args: P.args, **options: P.kwargs) -> Unknowns:
        ledger, shape = model.ledger, getattr(model.board, "shape", None)
        is_fresh = ledger.variables == TRUE and not (ledger.blocks or model.layers)
        is_usual = ledger.showings is None and not ledger.is_blaming and not options
        if not (is_fresh and is_usual and shape and shape[0] * shape[1] <= MOST_CELLS):
            return post(model, *args, **options)
        try:
            found = kept.get(key := (shape, *map(identity, args)))
        except TypeError:
            raise misuse(None, "a reused function takes arrays, or what is hashable") from None
        if found is None:
            start = _Start(SimpleNamespace(shape=shape), model.budget)
            start.check(unknowns := post(start, *args, **options))
            if len(kept) >= MOST_KEPT:
                kept.clear()
            found = kept[key] = start, unknowns
        model._required = found[0]._required
        return model.started_as(*found)

    return call


def identity(value: Any) -> Hashable:
    """What is equal for equal arguments or fields."""
    return (value.shape, value.dtype, value.tobytes()) if isinstance(value, np.ndarray) else value
