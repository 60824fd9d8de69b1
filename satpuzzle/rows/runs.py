"""A line of cells that spells out runs.

Literals: cells x symbols. Parameters: the symbols per cell, then each run's length and symbol.

The runs make a chain of *positions*: a gap, each cell of the first run, a gap, and so on. Reading
a cell moves one position along, stays in a gap, or skips the gap between runs of different
symbols. Sets of positions are bits, so a pass forwards and one backwards find every symbol that
each cell takes in some completion.
"""

from collections.abc import Sequence

import numpy as np

from satpuzzle.core import Ints, PuzzleError, helper
from satpuzzle.rows.digits import read_digits
from satpuzzle.rows.literals import FALSE, TRUE, Literals
from satpuzzle.rows.state import CONFLICT, STABLE, WORK, State, assign, row_parts
from satpuzzle.rows.writer import Block, Kind, Term, Writer, with_premise

RUNS = 1
BITS = 60  # positions per word, leaving room to shift by two within a signed integer
FULL = (1 << BITS) - 1


def rows(lines: Literals, runs: Sequence[Sequence[tuple[int, int]]], premise: Term) -> Block:
    """From lines x cells x symbols, and each line's runs as (length, symbol)."""
    count, length, symbols = lines.shape
    data = [[symbols, *(number for run in line for number in run)] for line in runs]
    ends = np.cumsum([0, *map(len, data)])
    flat = np.array([number for row in data for number in row], np.int32)
    literals = with_premise(lines.reshape(count, length * symbols), premise).ravel()
    scratch = scratch_for_runs(length, symbols)
    return Block(RUNS, count, literals, length * symbols + 1, ends[:-1], ends[1:], flat, scratch)


def scratch_for_runs(length: int, symbols: int) -> int:
    """Enough scratch for any line of this many cells and symbols."""
    if symbols > BITS:
        raise PuzzleError(f"too large: a line of runs may have up to {BITS} symbols")
    return length + (length + symbols + 2) * (2 * length // BITS + 1)


@helper()
def settle_runs(state: State, row: int) -> int:
    """Rule out every symbol that no completion of a row's line has."""
    literals, data = row_parts(state, row)
    value, cells, symbols = state.value, state.scratch, int(data[0])
    length = len(literals) // symbols
    read_digits(state, literals, cells[:length])
    holds, work = settle_line(data[1:], cells, length, symbols, False)
    state.regs[WORK] += work
    for cell in range(length if holds else 0):
        for symbol in range(symbols):
            literal = literals[cell * symbols + symbol]
            if value[literal] == 0:
                if cells[cell] == 1 << symbol:
                    assign(state, literal, 2 * row)
                elif not cells[cell] >> symbol & 1:
                    assign(state, -literal, 2 * row)
    return STABLE if holds else CONFLICT


@helper()
def settle_line(runs: Ints, bits: Ints, length: int, symbols: int, rough: bool) -> tuple[bool, int]:
    """Narrow a line's cells in place. Returns whether it has a completion, and the work done.

    `runs` holds each run's length and symbol. `bits` is `scratch_for_runs` long, and starts with
    the cells, each with a bit for every symbol that it may have. If `rough`, a cell keeps all that
    lies between its leftmost and rightmost completions: the method of overlaps.
    """
    positions = 1 + len(runs) // 2
    for at in range(0, len(runs), 2):
        positions += int(runs[at])
    if positions > 2 * length + 1:
        return False, 1
    words = (positions - 1) // BITS + 1
    work = 2 * length * words * symbols

    # After the cells come each symbol's positions, those that may skip, and a set for every cell.
    gaps = length
    skips = gaps + symbols * words
    reach = skips + words
    for at in range(gaps, reach + words):
        bits[at] = 0
    bits[gaps] = bits[reach] = 1
    position = 0
    for at in range(0, len(runs), 2):
        for _ in range(runs[at]):
            position += 1
            bits[gaps + runs[at + 1] * words + position // BITS] |= 1 << position % BITS
        if at + 2 < len(runs) and runs[at + 3] != runs[at + 1]:
            bits[skips + position // BITS] |= 1 << position % BITS
        position += 1
        bits[gaps + position // BITS] |= 1 << position % BITS

    for cell in range(length):
        carry, possible = 0, int(bits[cell])
        for word in range(words):
            before = int(bits[reach + cell * words + word])
            after = before << 1 | before & bits[gaps + word] | (before & bits[skips + word]) << 2
            allowed = 0
            for symbol in range(symbols):
                allowed |= bits[gaps + symbol * words + word] & -(possible >> symbol & 1)
            bits[reach + (cell + 1) * words + word] = (after | carry) & allowed
            carry = after >> BITS

    # A line ends in the last gap or on the last run's last cell.
    last, alive = reach + length * words, 0
    for word in range(words):
        ending = 0
        for position in range(max(0, positions - 2), positions):
            if position // BITS == word:
                ending |= 1 << position % BITS
        bits[last + word] &= ending
        alive |= bits[last + word]
    if alive == 0:
        return False, work

    for cell in range(length - 1, -1, -1):
        here, above = reach + (cell + 1) * words, 0
        for word in range(words - 1, -1, -1):
            after = int(bits[here + word]) | (above & 3) << BITS
            before = after >> 1 | after & bits[gaps + word] | after >> 2 & bits[skips + word]
            bits[here - words + word] &= before & FULL
            above = after
        if rough:
            _fill_between(bits, here, words)
        possible = 0
        for word in range(words):
            for symbol in range(symbols):
                used = bits[here + word] & bits[gaps + symbol * words + word]
                possible |= int(used != 0) << symbol
        bits[cell] &= possible
    return True, work


@helper()
def _fill_between(bits: Ints, first: int, words: int) -> None:
    """Give a set that is not empty every position between its lowest and its highest."""
    last = first + words - 1
    while bits[first] == 0:
        first += 1
    while bits[last] == 0:
        last -= 1
    upwards, downwards = bits[first] | -bits[first], bits[last]
    for shift in (1, 2, 4, 8, 16, 32):
        downwards |= downwards >> shift
    for word in range(first, last + 1):
        bits[word] = FULL
    bits[first] &= upwards
    bits[last] &= downwards


def _expand(writer: Writer, literals: Literals, parameters: Ints) -> None:
    """The order encoding of each run's start."""
    cells = literals.reshape(-1, parameters[0])
    lengths, symbols = parameters[1::2], parameters[2::2]
    needs_gap = np.append(symbols[:-1] == symbols[1:], False)[: len(lengths)]
    room = lengths + needs_gap
    earliest = np.cumsum(room) - room
    play = len(cells) - int(room.sum())
    if play < 0:
        writer.either(FALSE)
        return

    # `within[run, 1 + shift]`: the run starts no more than `shift` cells after its earliest start.
    within = np.full((len(lengths), play + 2), FALSE, np.int32)
    within[:, 1:-1] = writer.fresh((len(lengths), play))
    within[:, -1] = TRUE
    writer.implies(within[:, :-1], within[:, 1:])
    writer.implies(within[1:], within[:-1])

    def started_by(cell: Ints) -> Literals:
        return np.take_along_axis(within, np.clip(cell - earliest[:, None] + 1, 0, play + 1), 1)

    places = np.arange(len(cells))
    started, ended = started_by(places), started_by(places - lengths[:, None])
    inked = cells.T[symbols]
    writer.implies((started, -ended), inked)
    # A cell between two runs, or before the first or after the last, is blank.
    always = np.full((1, len(cells)), TRUE)
    writer.implies((np.vstack([always, ended]), np.vstack([-started, always])), cells[:, 0])


kind = Kind(RUNS, settle_runs, _expand, bearing=-1)
