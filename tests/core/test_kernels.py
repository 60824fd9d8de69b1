"""Kernels mean what their Python means, and a long wait for one is announced once."""

from typing import NamedTuple

import numba
import numpy as np
import pytest

from satpuzzle.compiler.kernels import propagate
from satpuzzle.core import helper, jit, kernel
from tests.support import run_python


class Pair(NamedTuple):
    line: np.ndarray
    flags: np.ndarray


@helper(inline=False)
def turned(pair, other, place):
    if place % 2:
        pair = other
    line, flags = pair
    line[place] += 10 * line[-place]
    flags[place] = place
    return pair


@helper()
def spread(pair, small):
    middle = max(-2, min(small, 2, int(pair.line[0]))) // 2 % 5
    return (small << 20) + (middle << 10) + pair.line[np.uint8(1)] + pair.flags[-1]


@jit.linked()
def spread_at(address, pair, small):
    return spread(pair, small)


@kernel()
def mixed(first, second, places, address):
    total, pair = 0, first
    for place in places:
        pair = turned(pair, Pair(second.line[1:], second.flags), place=place)
        turned(first, first, 2)
        total += spread(pair, 3) + spread_at(address, first, int(place))
    return total


def arguments():
    pairs = [Pair(np.arange(n, n + 6, dtype=np.int32), np.zeros(6, np.bool_)) for n in (1, 50)]
    return *pairs, np.array([2, -1, 0, 3, -4], np.int8)


def test_machine_code_does_what_the_interpreter_does():
    ours, plain = arguments(), arguments()
    address = jit.loader.address(spread, (ours[0], 0))
    assert mixed(*ours, address) == mixed.__wrapped__(*plain[:2], plain[2].tolist(), 0)
    for compiled, interpreted in zip([*ours[0], *ours[1]], [*plain[0], *plain[1]], strict=True):
        assert compiled.tolist() == interpreted.tolist()
    with pytest.raises(RuntimeError, match="before it was linked"):
        mixed(*ours, 0)


def arithmetic(small, bytes_, words, flags, out):
    for at in range(-len(small), len(small)):
        a, b, word, row = small[at], bytes_[np.uint32(at % 4)], words[at], out[at]
        row[0], row[1], row[2] = min(a, b), max(a, at, -3), min(int(a) * a, 1 << 40)
        row[3], row[4], row[5] = a // 3 + a % -3, (b << 4) - a, (word >> 60) + (a < word)
        row[6], row[-1] = max(word, words[0]) >> 1, int(flags[at]) + int(b) + a**2
        row[np.uint8(7)] += ~a ^ b & at
        flags[at], bytes_[at], small[at] = a, b + 200, a * 3  # each is narrowed


def test_our_shortcuts_give_what_numba_gives():
    results = []
    for compiled in kernel()(arithmetic), numba.njit(arithmetic, error_model="numpy"):
        small, bytes_ = np.int8([-128, 127, 0, -7]), np.uint8([255, 0, 128, 3])
        words, out = np.uint64([2**64 - 1, 0, 2**63, 5]), np.zeros((4, 9), np.int64)
        compiled(*(arrays := (small, bytes_, words, np.zeros(4, np.bool_), out)))
        results.append([each.tolist() for each in arrays])
    assert results[0] == results[1]


def test_cached_code_is_not_used_once_an_imported_constant_changes(monkeypatch):
    before = jit._stamp({propagate.visit_next})
    monkeypatch.setattr(propagate, "QUEUE_HEAD", propagate.QUEUE_HEAD + 1)
    assert jit._stamp({propagate.visit_next}) != before


def test_compiling_for_other_types_later_is_not_charged_to_a_timeout():
    @kernel()
    def first(line):
        return line[0]

    assert first(np.ones(1, np.int8)) == 1
    loading = jit.loader.seconds
    assert first(np.full(1, 300, np.int16)) == 300
    assert jit.loader.seconds > loading


BATCH = """
import threading
import satpuzzle as sp
from satpuzzle.core import jit, parallel
from rare import work

parallel.SECONDS_ALONE = -1
if {has_threads}:
    threading.Thread(target=threading.Event().wait, daemon=True).start()
print(*sp.batch(work, range(5), workers=2))
"""
RARE = """
from satpuzzle.core import jit

jit.SECONDS_UNANNOUNCED = 0

@jit.kernel()
def doubled(number):
    return 2 * number

def work(number):
    return number and doubled(number)
"""


@pytest.mark.parametrize("has_threads", [False, True])
def test_workers_that_compile_are_announced_once_and_a_warm_run_never(has_threads, tmp_path):
    (tmp_path / "rare.py").write_text(RARE)
    (script := tmp_path / "script.py").write_text(BATCH.format(has_threads=has_threads))
    for said in [f"{jit.COMPILING}\n", ""][: 2 - has_threads]:
        done = run_python(script, NUMBA_CACHE_DIR=str(tmp_path), OPENBLAS_NUM_THREADS="1")
        assert (done.stdout, done.stderr) == ("0 2 4 6 8\n", said)
