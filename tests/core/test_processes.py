"""Solvers and batch workers start anywhere, stop when told, and never outlive their parent."""

import _thread
import multiprocessing
import os
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import psutil
import pytest

import satpuzzle as sp
from encoders import Sudoku
from satpuzzle.core import parallel
from satpuzzle.sat import channel
from satpuzzle.sat.oracle import Oracle
from tests.boards import PIGEONS
from tests.support import ROOT, SOLVERS, run_python

EMPTY = Sudoku(np.zeros((4, 4), int))
AT_ONCE = "import os, satpuzzle as sp; sp.core.parallel.SECONDS_ALONE = -1\n"


@pytest.fixture
def no_idle_solver():
    channel._stop_idle()


@pytest.fixture
def frozen(monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(subprocess, "Popen", lambda *_, **__: pytest.fail("it started itself"))


def test_a_path_object_on_the_import_path(monkeypatch, no_idle_solver):
    monkeypatch.setattr(sys, "path", [Path("plugins"), *sys.path])
    assert sp.count(EMPTY, presolve=False) == (288, True)


@pytest.mark.parametrize("fault", ["no interpreter", "no script", "no solver"])
def test_a_broken_installation_is_a_failure_and_no_verdict(fault, monkeypatch, no_idle_solver):
    assert sp.check(EMPTY).status == "multiple"
    if fault == "no interpreter":
        monkeypatch.setattr(sys, "executable", "missing")
    elif fault == "no script":
        monkeypatch.setattr(channel.worker, "__file__", "missing")
    else:
        monkeypatch.setattr(sys, "path", [p for p in sys.path if "-packages" not in p])
    with pytest.raises(RuntimeError, match="the SAT solver"):
        sp.check(EMPTY, presolve=False)
    channel._stop_idle()


def test_a_solver_killed_between_two_calls_decides_nothing():
    with Oracle(2, None, sp.Budget()) as oracle:
        oracle.add([[1], [2]])
        assert oracle.solve() is not None
        oracle._channel._process.kill()
        oracle._channel._process.wait()
        with pytest.raises(sp.Undecided, match="solver stopped"):
            oracle.solve()
    assert sp.count(EMPTY, presolve=False) == (288, True)


def test_a_solver_outlasts_the_thread_that_started_it(no_idle_solver):
    thread = threading.Thread(target=lambda: sp.solve(EMPTY, presolve=False))
    thread.start()
    thread.join()
    time.sleep(0.3)
    assert [idle.alive for idle in channel._idle] == [True]


def assert_hears_a_notebooks_interrupt(work):
    """Jupyter on Windows sends no signal, and so wakes nothing that is blocked."""
    threading.Timer(1, _thread.interrupt_main).start()
    started = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        work()
    assert time.monotonic() < started + 20


def test_an_interrupt_without_a_signal_stops_a_solver():
    assert sp.check(EMPTY, presolve=False).status == "multiple"
    assert_hears_a_notebooks_interrupt(lambda: sp.check(PIGEONS, presolve=False, timeout=40))
    assert sp.check(EMPTY, presolve=False).status == "multiple"


def test_an_interrupt_without_a_signal_stops_a_batch():
    assert_hears_a_notebooks_interrupt(lambda: list(sp.batch(time.sleep, [0.3, 40], workers=2)))


BUSY = {
    "solver": "from tests.boards import PIGEONS\n"
    "from satpuzzle.sat.oracle import Oracle\n"
    "Oracle(1, None, sp.Budget()).solve(); print(flush=True)\n"
    "sp.check(PIGEONS, presolve=False)",
    "batch": "import time\n"
    "for turn, _ in enumerate(sp.batch(time.sleep, [0, 0, 99, 99], workers=2)):\n"
    "    turn and print(flush=True)",
}


@pytest.mark.parametrize("work", BUSY)
def test_children_end_with_a_parent_that_is_killed(work):
    command = [sys.executable, "-c", AT_ONCE + BUSY[work]]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=ROOT) as parent:
        parent.stdout.readline()
        time.sleep(3)
        children = psutil.Process(parent.pid).children(recursive=True)
        assert children and parent.poll() is None
        parent.kill()
        deadline = time.monotonic() + (1 if work == "solver" and sys.platform != "darwin" else 15)
        while any(map(is_running, children)) and time.monotonic() < deadline:
            time.sleep(0.05)
    survivors = list(filter(is_running, children))
    for survivor in survivors:
        survivor.kill()
    assert survivors == []


def is_running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_frozen_application_solves_in_its_own_process(solver, frozen):
    assert sp.count(EMPTY, solver=solver, presolve=False) == (288, True)
    assert sp.solve(Sudoku(["1..1", *["...."] * 3]), solver=solver, presolve=False) is None


@pytest.mark.parametrize("solver", ["cadical", "glucose"])
def test_a_frozen_application_keeps_to_a_timeout(solver, frozen):
    before = set(threading.enumerate())
    assert sp.check(PIGEONS, solver=solver, presolve=False, timeout=0.3).status == "undecided"
    for thread in set(threading.enumerate()) - before:
        thread.join(20)
        assert not thread.is_alive()


def test_a_frozen_application_runs_a_batch_alone(frozen, monkeypatch):
    monkeypatch.setattr(parallel, "SECONDS_ALONE", -1)
    assert set(sp.batch(lambda _: os.getpid(), range(4), workers=2)) == {os.getpid()}


def test_a_batch_inside_a_pool():
    script = AT_ONCE + "assert list(sp.batch(abs, [-1, -2, -3], workers=2)) == [1, 2, 3]"
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        pool.apply(exec, [script, {}])


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
@pytest.mark.parametrize("native_thread", [False, True])
def test_a_batch_forks_only_without_other_threads(native_thread):
    script = f"""
import ctypes
if {native_thread}:
    libc = ctypes.CDLL(None)
    libc.pthread_create(ctypes.byref(ctypes.c_ulong()), None, libc.pause, None)
os.register_at_fork(before=lambda: print("fork", flush=True))
assert list(sp.batch(abs, [-1, -2, -3], workers=2)) == [1, 2, 3]
"""
    done = run_python("-c", AT_ONCE + script, OPENBLAS_NUM_THREADS="1")
    assert done.returncode == 0, done.stderr
    assert ("fork" in done.stdout) != native_thread


def test_workers_that_are_not_forked_know_a_scripts_own_puzzle():
    script = """
import runpy, threading
threading.Thread(target=threading.Event().wait, daemon=True).start()
own = runpy.run_path("examples/own_puzzle.py")
class Unsendable(sp.GridBoard):
    kind, lock = "unsendable", threading.Lock()
boards = list(sp.batch(sp.parse, ["kind: mosaic\\n4 . 2\\n. . .\\n2 . 1\\n"] * 3, workers=2))
assert {type(board) for board in boards} == {own["Mosaic"]}
print(*sp.batch(sp.check, boards, workers=2))
"""
    done = run_python("-c", AT_ONCE + script)
    assert done.stdout == "unique unique unique\n", done.stderr
