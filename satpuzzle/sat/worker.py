"""The child process in which SAT solvers run. It is started as a script, and imports no NumPy.

No back end can be stopped on time, or interrupted safely, from within its own process; a child can
simply be killed. Requests and replies are marshalled tuples on standard input and output.
"""

import marshal
import os
import signal
import sys
import time
from array import array
from collections.abc import Iterable
from itertools import accumulate
from typing import IO, Any

from satpuzzle.parent_watch import die_when_closed, follow_parent

CONFLICTS_PER_SLICE = 50_000
SECONDS_PER_BATCH = 0.02


class PicoSAT:
    """pycosat, which starts afresh on each call, in the shape of a PySAT solver."""

    def __init__(self) -> None:
        self.clauses: list[list[int]] = []
        self.append_formula = self.clauses.extend
        self.add_clause = self.clauses.append

    def solve_limited(self, assumptions: list[int], expect_interrupt: bool) -> bool:
        import pycosat

        self.assumptions = assumptions
        self.result = pycosat.solve(self.clauses + [[literal] for literal in assumptions])
        return isinstance(self.result, list)

    def get_model(self) -> Any:
        return self.result

    def get_core(self) -> list[int]:
        return self.assumptions


class Server:
    """Holds one solver at a time. A request is the name of a method, then its arguments."""

    def __init__(self, conflicts_per_slice: int) -> None:
        self.conflicts_per_slice = conflicts_per_slice
        self.cancelled = False
        self.name = ""
        self.solver: Any = None

    def answer(self, requests: list[tuple[Any, ...]]) -> Any:
        """The last request's result and the effort so far, or else the text of an error."""
        try:
            for name, *arguments in requests:
                result = getattr(self, name)(*arguments)
            return result, self.effort()
        except MemoryError:
            return MemoryError.__name__
        except Exception as error:
            return f"{type(error).__name__}: {error}"

    def cancel(self) -> None:
        """From another thread, ask for the search to end. PicoSAT cannot hear."""
        self.cancelled = True
        if hasattr(self.solver, "glucose"):
            self.solver.interrupt()

    def open(self, name: str, options: dict[str, int], proof: bool) -> None:
        self.name = name
        self.solver = PicoSAT()
        if name != "picosat":
            from pysat.solvers import Cadical195, Glucose42

            self.solver = (Cadical195 if name == "cadical" else Glucose42)(with_proof=proof)
        if name == "cadical":
            self.solver.configure({"quiet": 1, **options})

    def close(self) -> None:
        self.solver = None

    def add(self, literals: bytes, sizes: bytes) -> None:
        flat = _ints(literals)
        ends = list(accumulate(_ints(sizes), initial=0))
        self.solver.append_formula(map(flat.__getitem__, map(slice, ends, ends[1:])))

    def prefer(self, literals: bytes) -> None:
        if self.name != "picosat":
            self.solver.set_phases(_ints(literals))

    def solve(self, assumptions: bytes, variables: int, conflicts: int) -> tuple[Any, ...]:
        """(True, the model), (False, a core), or (None, nothing) after so many conflicts."""
        outcome = self._decide(_ints(assumptions), conflicts)
        if outcome:
            return True, _packed(self.solver.get_model()[:variables])
        core = self.solver.get_core() if outcome is False and assumptions else None
        return outcome, _packed(core or [])

    def enumerate(self, answer: bytes, variables: int, most: int) -> tuple[list[bytes], bool]:
        """Some more models, each then blocked on the answer, and whether they are the last."""
        models, shown = list[bytes](), _ints(answer)
        started = time.monotonic()
        while len(models) < most and (not models or time.monotonic() < started + SECONDS_PER_BATCH):
            outcome = self._decide([], CONFLICTS_PER_SLICE // 100 if models else 0)
            if not outcome:
                return models, outcome is False
            model = self.solver.get_model()[:variables]
            model += range(-len(model) - 1, -variables - 1, -1)  # those in no clause are missing
            models.append(_packed(model))
            self.solver.add_clause([-model[variable - 1] for variable in shown])
            if self.name != "cadical":
                break  # only CaDiCaL keeps to a budget, so that a found model is not held back
        return models, False

    def proof(self) -> Any:
        return self.solver.get_proof()

    def effort(self) -> tuple[int, int]:
        stats = self.solver.accum_stats() if hasattr(self.solver, "accum_stats") else {}
        return stats.get("conflicts", 0), stats.get("decisions", 0)

    def _decide(self, assumptions: list[int], conflicts: int) -> bool | None:
        while not self.cancelled:
            # CaDiCaL holds the GIL, so it runs in slices to let other threads look.
            if self.name == "cadical":
                self.solver.conf_budget(conflicts or self.conflicts_per_slice)
            elif self.name == "glucose":
                self.solver.conf_budget(conflicts or -1)
            outcome: bool | None = self.solver.solve_limited(assumptions, expect_interrupt=True)
            if outcome is not None or conflicts:
                return outcome
        return None


def _ints(packed: bytes) -> list[int]:
    return array("i", packed).tolist()


def _packed(numbers: Iterable[int]) -> bytes:
    return array("i", numbers).tobytes()


def send(pipe: IO[bytes], message: Any) -> None:
    data = marshal.dumps(message)
    pipe.write(len(data).to_bytes(8) + data)
    pipe.flush()


def receive(pipe: IO[bytes]) -> Any:
    """The next message. Raises EOFError if the other end has gone."""
    return marshal.loads(pipe.read(int.from_bytes(pipe.read(8))))


def serve(parent: int, lifeline: int) -> None:
    requests, replies = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # a solver's own printing must not reach replies
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    die_when_closed(lifeline)
    follow_parent(parent)
    server = Server(CONFLICTS_PER_SLICE)
    try:
        send(replies, None)  # ready
        while True:
            send(replies, server.answer(receive(requests)))
    except (EOFError, OSError):
        os._exit(0)  # the parent has gone


if __name__ == "__main__":
    serve(*map(int, sys.argv[1:]))
