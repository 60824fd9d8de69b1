"""Running one function over many items: on every core, or on a Dask cluster."""

from __future__ import annotations

import os
import pickle
import signal
import sys
import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from satpuzzle.core import jit
from satpuzzle.core.budget import Budget
from satpuzzle.core.errors import PuzzleError
from satpuzzle.parent_watch import follow_parent

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

T = TypeVar("T")
R = TypeVar("R")

SECONDS_ALONE = 0.25  # so that a short job never pays for starting workers
SECONDS_PER_CHUNK = 0.05
CHUNKS_PER_WORKER = 4
SECONDS_PER_WAIT = 0.05  # on Windows, an interrupt is heard only between waits

# Tables, by name, that a worker has whether or not it was forked.
inherited: defaultdict[str, dict[str, Any]] = defaultdict(dict)


def batch(
    verb: Callable[..., R],
    boards: Iterable[T],
    *,
    workers: int | None = None,
    client: Any = None,
    ordered: bool = True,
    **options: Any,
) -> Iterator[R]:
    """`verb(board, **options)` for each board, lazily, on all cores or a Dask `client`.

    Results do not depend on the number of workers. Unless `ordered`, each comes as soon as it is
    ready.
    """
    if workers is not None and workers < 1:
        raise PuzzleError(f"workers must be 1 or more, not {workers}")
    return _results(partial(verb, **options), iter(boards), workers, client, ordered)


def _results(
    function: Callable[[T], R], items: Iterator[T], workers: int | None, client: Any, ordered: bool
) -> Iterator[R]:
    if client is None:
        clock = Budget()
        for item in items:
            yield function(item)
            if workers != 1 and clock.spent > SECONDS_ALONE and _can_have_workers():
                break
    if chunk := list(islice(items, 1)):
        with _executor(workers, client) as (executor, size, listen):
            pending: deque[Future[tuple[list[R], float]]] = deque()
            per_chunk = 1
            while chunk or pending:
                while chunk and len(pending) < CHUNKS_PER_WORKER * size:
                    pending.append(executor.submit(_run_chunk, function, chunk))
                    chunk = list(islice(items, per_chunk))
                done = _first_done([pending[0]] if ordered else pending, listen)
                results, seconds = done.result()
                pending.remove(done)
                yield from results
                if ordered:
                    fits = int(SECONDS_PER_CHUNK * len(results) / max(seconds, 1e-6))
                    per_chunk = max(1, min(2 * per_chunk, fits))


def can_start_python() -> bool:
    """In a frozen application, `sys.executable` would start the application itself again."""
    return bool(sys.executable) and not getattr(sys, "frozen", False)


def child_environment() -> dict[str, str]:
    """In which another Python imports what this one does."""
    # Imports skip entries that are not text, such as a Path, so the child does too.
    paths = [path for path in sys.path if path and isinstance(path, str)]
    paths.append(str(Path(__file__).parents[2]))
    return {**os.environ, "PYTHONPATH": os.pathsep.join(paths)}


def _can_have_workers() -> bool:
    import multiprocessing

    # The workers of a `multiprocessing.Pool` are daemons, which may have none of their own.
    return can_start_python() and not multiprocessing.current_process().daemon


def _can_fork() -> bool:
    """Only without other threads, Python's or a library's, which may hold locks."""
    threads = "/proc/self/task"
    return sys.platform == "linux" and os.path.isdir(threads) and len(os.listdir(threads)) == 1


def _first_done(futures: Iterable[Future[R]], listen: Callable[[], None]) -> Future[R]:
    from concurrent.futures import FIRST_COMPLETED, wait

    while not (done := wait(futures, SECONDS_PER_WAIT, FIRST_COMPLETED).done):
        listen()
    listen()
    return done.pop()


def _run_chunk(function: Callable[[T], R], chunk: list[T]) -> tuple[list[R], float]:
    started = time.perf_counter()
    return list(map(function, chunk)), time.perf_counter() - started


@contextmanager
def _executor(
    workers: int | None, client: Any
) -> Iterator[tuple[Executor, int, Callable[[], None]]]:
    """Also yields its number of workers, and a function that passes on what they announce."""
    if client is not None:
        executor = client.get_executor(pure=False)
        try:
            yield executor, max(1, sum(client.nthreads().values())), lambda: None
        finally:
            executor.shutdown(wait=False)
        return
    # Unlike multiprocessing, loky does not run the user's script again in each worker.
    import multiprocessing

    import loky
    from loky.process_executor import TerminatedWorkerError

    # A forked worker starts with the kernels loaded.
    can_fork = _can_fork()
    context = multiprocessing.get_context("fork") if can_fork else loky.backend.get_context()
    compiling = context.Semaphore(0)

    def listen() -> None:
        if compiling.acquire(False):
            jit.loader.announce()

    size = workers or loky.cpu_count()
    start = partial(_start_worker, os.getpid(), [] if can_fork else list(inheritance()), compiling)
    executor = loky.ProcessPoolExecutor(size, context=context, initializer=start)
    try:
        yield executor, size, listen
    except TerminatedWorkerError as error:
        raise TerminatedWorkerError("a worker process was killed; out of memory?") from error
    finally:
        executor.shutdown(kill_workers=True)


def inheritance() -> Iterator[bytes]:
    """What a worker that is not forked must `inherit`."""
    import cloudpickle

    for name, table in inherited.items():
        for key, value in list(table.items()):
            with suppress(Exception):  # what cannot be sent may well not be needed
                yield cloudpickle.dumps((name, key, value))


def _start_worker(parent: int, entries: list[bytes], compiling: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C, and stops the workers
    sys.set_int_max_str_digits(0)
    follow_parent(parent)
    jit.loader.announce = compiling.release  # so that it is said once, where the user is
    inherit(entries)


def inherit(entries: list[bytes]) -> None:
    for entry in entries:
        with suppress(Exception):
            name, key, value = pickle.loads(entry)
            inherited[name][key] = value
