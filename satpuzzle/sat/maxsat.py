"""Cheapest models, by PySAT's RC2 (Ignatiev, Morgado and Marques-Silva 2019), in the child."""

from collections.abc import Sequence
from typing import Any

from pysat.examples.rc2 import RC2Stratified
from pysat.formula import WCNF

from satpuzzle.sat.engines import Incremental

CONFLICTS_TO_SHRINK_A_CORE = 1000


class Optimiser(RC2Stratified):  # type: ignore[misc]
    """RC2 on an engine that is already loaded, and whose calls can be cancelled.

    Unless `is_final`, clauses may be added to the engine between calls of `cheapest`.
    """

    oracle: Any

    def __init__(
        self, engine: Incremental, costs: list[tuple[int, int]], variables: int, is_final: bool
    ) -> None:
        formula, can = WCNF(), engine.solver.can
        for literal, cost in costs:
            formula.append([-literal], weight=cost)
        formula.nv = variables
        # Hardening rules out all that is dearer than the best so far, which a later cut may need.
        options = {"adapt": can.propagates, "minz": can.takes_budget, "nohard": not is_final}
        super().__init__(formula, exhaust=True, **options)
        self.oracle, self._engine, self._costs, self._conflicts = engine.inner, engine, costs, 0

    def cheapest(self) -> list[int] | None:
        # RC2 finds it hard to tell that the clauses fail by themselves.
        if not self._engine.decide([]):
            return None
        if not self._costs:
            return self._engine.model()
        model: list[int] = self.compute()
        true = {literal for literal in model if literal > 0}
        paid = sum(cost for x, cost in self._costs if (abs(x) in true) == (x > 0))
        if paid != self.cost:
            raise AssertionError(f"RC2 proved a bound of {self.cost}, but its model costs {paid}")
        return model

    def minimize_core(self) -> None:
        self._conflicts = CONFLICTS_TO_SHRINK_A_CORE
        super().minimize_core()
        self._conflicts = 0

    def _call_oracle(self, assumptions: Sequence[int] = (), **_: Any) -> bool | None:
        return self._engine.decide(list(assumptions), self._conflicts)
