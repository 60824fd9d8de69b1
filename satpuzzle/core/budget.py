"""The clock that a whole query runs against."""

import math
import time

from satpuzzle.core import jit
from satpuzzle.core.errors import PuzzleError, Undecided


def _now() -> float:
    # Kernels load once per process; charging that to the first query would make answers vary.
    return time.perf_counter() - jit.loader.seconds


class _Remainder(float):
    """What is left of a timeout. It remembers the whole, which is what a message must name."""

    asked: float


class Budget:
    """`timeout` seconds from now, or all the time there is."""

    def __init__(self, timeout: float | None = None) -> None:
        if timeout is not None and not timeout >= 0:
            raise PuzzleError(f"timeout must be zero or more seconds, not {timeout}")
        self.timeout = math.inf if timeout is None else timeout
        self.asked = timeout.asked if isinstance(timeout, _Remainder) else self.timeout
        self._started = _now()

    @property
    def spent(self) -> float:
        return _now() - self._started

    @property
    def left(self) -> float:
        """The seconds that remain, fit to pass on as `timeout=`."""
        if self.timeout == math.inf:
            return math.inf
        left = _Remainder(max(0.0, self.timeout - self.spent))
        left.asked = self.asked
        return left

    def check(self) -> None:
        """Raise `Undecided` if the time is up."""
        if self.timeout != math.inf and self.spent >= self.timeout:
            raise Undecided(f"undecided after {self.asked:g} s")
