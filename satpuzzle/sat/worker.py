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
from satpuzzle.sat.engines import Afresh, Incremental
from satpuzzle.sat.solvers import lookup

CONFLICTS_PER_SLICE = 50_000
SECONDS_PER_BATCH = 0.02


class Server:
    """Holds one solver at a time. A request is the name of a method, then its arguments."""

    def __init__(self, conflicts_per_slice: int) -> None:
        self.conflicts_per_slice = conflicts_per_slice
        self.engine: Any = None
        self.optimiser: Any = None

    def answer(self, requests: list[tuple[Any, ...]]) -> Any:
        """The last request's result and the effort so far, or else the text of an error."""
        try:
            for name, *arguments in requests:
                result = getattr(self, name)(*arguments)
            return result, self.engine and self.engine.effort()
        except MemoryError:
            return MemoryError.__name__
        except Exception as error:
            return f"{type(error).__name__}: {error}"

    def cancel(self) -> None:
        if self.engine:
            self.engine.cancel()

    def open(self, name: str, proof: bool) -> None:
        solver, most = lookup(name), self.conflicts_per_slice
        is_kept = solver.can.is_incremental
        self.engine = Incremental(solver, most, proof) if is_kept else Afresh(solver, most)

    def close(self) -> None:
        self.engine = self.optimiser = None

    def add(self, literals: bytes, sizes: bytes) -> None:
        flat = _ints(literals)
        ends = list(accumulate(_ints(sizes), initial=0))
        self.engine.add(map(flat.__getitem__, map(slice, ends, ends[1:])))

    def prefer(self, literals: bytes) -> None:
        self.engine.prefer(_ints(literals))

    def price(self, costs: list[tuple[int, int]], variables: int, is_final: bool) -> None:
        from satpuzzle.sat.maxsat import Optimiser

        self.optimiser = Optimiser(self.engine, costs, variables, is_final)

    def solve(self, assumptions: bytes, variables: int) -> tuple[bool, bytes]:
        """(True, a model), which is a cheapest one if there are prices; or (False, a core)."""
        if self.optimiser:
            model = self.optimiser.cheapest()
            return model is not None, _packed((model or [])[:variables])
        if self.engine.decide(_ints(assumptions)):
            return True, _packed(self.engine.model()[:variables])
        return False, _packed(self.engine.core() if assumptions else [])

    def enumerate(self, answer: bytes, variables: int, most: int) -> tuple[list[bytes], bool]:
        """Some more models, each then blocked on the answer, and whether they are the last."""
        models, shown = list[bytes](), _ints(answer)
        started = time.monotonic()
        while len(models) < most and (not models or time.monotonic() < started + SECONDS_PER_BATCH):
            outcome = self.engine.decide([], CONFLICTS_PER_SLICE // 100 if models else 0)
            if not outcome:
                return models, outcome is False
            model = self.engine.model()[:variables]
            model += range(-len(model) - 1, -variables - 1, -1)  # those in no clause are missing
            models.append(_packed(model))
            self.engine.add([[-model[variable - 1] for variable in shown]])
            if self.engine.solver.can.stopping != "slices":
                break  # only CaDiCaL keeps to a budget, so that a found model is not held back
        return models, False

    def proof(self) -> Any:
        return self.engine.inner.get_proof()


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
