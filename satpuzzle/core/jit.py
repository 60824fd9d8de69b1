"""Numba kernels that cost nothing until they are called.

Importing Numba takes longer than most queries, so `@kernel` and `@helper` only mark plain
functions. A kernel is compiled, or read from Numba's cache, on its first call.
"""

import functools
import gc
import logging
import signal
import threading
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FunctionType
from typing import Any, NamedTuple, ParamSpec, TypeVar, cast

import numpy as np

P = ParamSpec("P")
R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])

log = logging.getLogger("satpuzzle")
COMPILING = "compiling part of the puzzle engine, for a few seconds; it is kept for next time"
SECONDS_UNANNOUNCED = 1.0


class Callee(NamedTuple):
    """How kernels call a function."""

    allocates: bool = False
    inline: bool = False
    is_link: bool = False
    to_kernel: bool = False


def helper(*, allocates: bool = False, inline: bool = True) -> Callable[[F], F]:
    """Mark a function that kernels may call. Called from Python, it stays plain Python.

    One that is long and has several callers compiles sooner if it is not `inline`.
    """
    return _marker(Callee(allocates, inline and not allocates))


def linked(*, to_kernel: bool = False) -> Callable[[F], F]:
    """Mark a function of an address and more arguments. A kernel calls that address instead.

    The address is `loader.address` of a helper, or else of a kernel, that takes those arguments and
    returns an int. So the two are compiled apart, and only if they are needed.
    """
    return _marker(Callee(is_link=True, to_kernel=to_kernel))


def _marker(callee: Callee) -> Callable[[F], F]:
    def mark(function: F) -> F:
        loader.callees[function] = callee
        return function

    return mark


def kernel(
    *, allocates: bool = False, brief: bool = False
) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Mark a function to run as machine code. It may call helpers, but not other kernels.

    Unless it `allocates` arrays, it runs without Numba's reference counting, which is several
    times faster. A `brief` kernel is one that `loader.patience` may leave to the interpreter.
    """

    def mark(function: Callable[P, R]) -> Callable[P, R]:
        compiled: Callable[..., R] | None = None

        @functools.wraps(function)
        def call(*args: P.args, **kwargs: P.kwargs) -> R:
            nonlocal compiled
            if compiled is None:
                if brief and loader.patience > 0:
                    started = time.perf_counter()
                    result = function(*args, **kwargs)
                    loader.patience -= time.perf_counter() - started
                    return result
                loaded = loader.load(cast(FunctionType, function), allocates, args)
                compiled = functools.partial(_holding_ctrl_c, loaded) if allocates else loaded
            return compiled(*args, **kwargs)

        vars(call)["is_interpreted"] = lambda: compiled is None and brief and loader.patience > 0
        return call

    return mark


def is_interpreted(kernel: Callable[..., Any]) -> bool:
    """Whether a kernel's next call will be left to the interpreter."""
    return bool(vars(kernel)["is_interpreted"]())


def _holding_ctrl_c(compiled: Callable[..., R], *args: Any, **kwargs: Any) -> R:
    """Numba runs Python code to hand arrays back, and crashes if Ctrl-C is raised in it."""
    if threading.current_thread() is not threading.main_thread():
        return compiled(*args, **kwargs)
    heard: list[int] = []
    handler = signal.signal(signal.SIGINT, lambda number, _: heard.append(number))
    try:
        return compiled(*args, **kwargs)
    finally:
        signal.signal(signal.SIGINT, signal.SIG_DFL if handler is None else handler)
        if heard:
            signal.raise_signal(signal.SIGINT)


class Loader:
    """Turns marked functions into machine code."""

    def __init__(self) -> None:
        self.seconds = 0.0  # spent loading so far
        # How much longer brief kernels may be interpreted. The command sets this: a process that
        # checks one small board is finished before Numba could have started.
        self.patience = 0.0
        self.is_loading = False
        # Told of each compilation once they have taken a second in all, maybe in another thread.
        self.announce: Callable[[], object] = functools.partial(_warn_once, COMPILING)
        self.callees: dict[Callable[..., Any], Callee] = {}
        self.addresses: dict[Callable[..., Any], int] = {}
        self._dispatchers: dict[FunctionType, Any] = {}
        self._declared: set[FunctionType] = set()
        self._seconds_compiling = 0.0
        self._lock = threading.RLock()

    def load(self, function: FunctionType, allocates: bool, args: tuple[object, ...]) -> Any:
        with self._loading():
            import numba

            self.patience = 0.0
            if numba.config.DISABLE_JIT:
                return np.errstate(all="ignore")(function)  # machine code overflows in silence too
            if function not in self._dispatchers:
                self._dispatchers[function] = self._dispatcher(function, allocates)
            self._dispatchers[function].compile(tuple(map(numba.typeof, args)))
            return self._dispatchers[function]

    def address(self, function: Any, args: tuple[object, ...]) -> int:
        """Where a function's code for such arguments starts; 0 if Numba is switched off."""
        if function not in self.addresses:
            found, address = self.load(function, False, args), 0
            if function in self._dispatchers:
                result = found.overloads[tuple(map(found.typeof_pyval, args))]
                address = result.library.get_pointer_to_function(result.fndesc.llvm_func_name)
            self.addresses[function] = address
        return self.addresses[function]

    def _dispatcher(self, function: FunctionType, allocates: bool) -> Any:
        import numba

        from satpuzzle.core.native import cache, calls, pipeline

        callees = set(self._callees_of(function, set()))
        for each in callees - self._declared:
            if (callee := self.callees[each]).is_link:
                calls.declare_link(each, callee.to_kernel)
            else:
                calls.declare_helper(each, callee.allocates, callee.inline)
            self._declared.add(each)

        function.__qualname__ = f"{function.__name__}_{_stamp({function, *callees}):x}"
        dispatcher = numba.njit(
            function,
            nogil=True,
            error_model="numpy",
            pipeline_class=pipeline.Compiler,
            no_cpython_wrapper=function in self.callees,
            no_cfunc_wrapper=True,
            _nrt=allocates,
        )
        try:
            dispatcher._cache = cache.Cache(function)
        except RuntimeError:
            _warn_once("no folder is writable, so set NUMBA_CACHE_DIR to keep compiled code")
        # Numba calls these too, when a later call has arguments of other types.
        dispatcher.compile = self._loading()(dispatcher.compile)
        dispatcher._compiler.compile = self._compiling()(dispatcher._compiler.compile)
        return dispatcher

    @contextmanager
    def _loading(self) -> Iterator[None]:
        with self._lock:
            before, was_loading, was_collecting = self.seconds, self.is_loading, gc.isenabled()
            started, self.is_loading = time.perf_counter(), True
            gc.disable()  # which would go over Numba's many objects again and again
            try:
                yield
            finally:
                if was_collecting:
                    gc.enable()
                self.seconds, self.is_loading = before + time.perf_counter() - started, was_loading

    @contextmanager
    def _compiling(self) -> Iterator[None]:
        started = time.perf_counter()
        notice = threading.Timer(SECONDS_UNANNOUNCED - self._seconds_compiling, self.announce)
        notice.start()
        try:
            yield
        finally:
            notice.cancel()
            notice.join()  # or `batch` could not fork
            self._seconds_compiling += time.perf_counter() - started

    def _callees_of(
        self, function: FunctionType, seen: set[FunctionType]
    ) -> Iterator[FunctionType]:
        for name in function.__code__.co_names:
            found = function.__globals__.get(name)
            if isinstance(found, FunctionType) and found in self.callees and found not in seen:
                seen.add(found)
                yield found
                yield from self._callees_of(found, seen)


@functools.cache
def _warn_once(message: str) -> None:
    log.warning(message)


def _stamp(functions: set[FunctionType]) -> int:
    """Numba's cache watches only a kernel's own file, so its name must cover all else in its code.

    A frozen application has no such files, and there Numba watches the executable.
    """
    files = {Path(__file__), *Path(__file__).with_name("native").glob("*.py")}
    files |= {Path(each.__code__.co_filename) for each in functions}
    constants = {
        f"{each.__module__}.{name} = {each.__globals__[name]}"
        for each in functions
        for name in each.__code__.co_names
        if isinstance(each.__globals__.get(name), int | float | tuple)
    }
    sources = b"".join(file.read_bytes() for file in sorted(files) if file.is_file())
    return zlib.crc32(sources + repr(sorted(constants)).encode())


loader = Loader()
