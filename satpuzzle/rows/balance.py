"""Groups of different digits, whose sums, each times a weight, come to a total.

Literals: cells x digits, group after group, with exactly one true in a cell. Digits count from 0.
Parameters: the total, the number of digits, and each group's weight, which is positive, and size.
A set of digits, or of sums, is the bits of one word.
"""

import numpy as np

from satpuzzle.core import Ints, Mask, helper, kernel
from satpuzzle.rows import sums
from satpuzzle.rows.digits import note_digits, read_digits, read_supposed, rule_out
from satpuzzle.rows.literals import Literals
from satpuzzle.rows.state import CONFLICT, STABLE, WORK, State, row_parts
from satpuzzle.rows.writer import Block, Kind, Writer

BALANCE = 11
BITS = 62
WORD = (1 << BITS) - 1
MOST_DIGITS = 60


def rows(
    options: Literals, least: int, weights: Ints, totals: Ints, apart: Mask, premises: Literals
) -> Block:
    """Given cells x digits from `least` up, rows x cells of weights, and cells x houses."""
    count, terms, digits = len(weights), np.count_nonzero(weights), options.shape[1]
    literals, data = (
        np.empty(terms * digits + count, np.int32),
        np.empty(2 * (terms + count), np.int32),
    )
    sizes, ends = np.empty(count, np.int32), np.zeros(count + 1, np.int32)
    spare = np.empty(len(options) + apart.shape[1], np.int64)
    arrange(options, least, weights, totals, apart, premises, (literals, sizes, data, ends), spare)
    scratch = 6 * len(options) + (digits + 2) * (min(digits, 12) + 2)
    return Block(BALANCE, count, literals, sizes, ends[:-1], ends[1:], data[: ends[-1]], scratch)


@kernel(brief=True)
def arrange(
    options: Literals,
    least: int,
    weights: Ints,
    totals: Ints,
    apart: Mask,
    premises: Literals,
    made: tuple[Ints, Ints, Ints, Ints],
    spare: Ints,
) -> None:
    """Part each row's cells into groups, largest first. A negative weight counts digits down."""
    literals, sizes, data, ends = made
    cells, uses, digits = spare[: len(options)], spare[len(options) :], options.shape[1]
    largest = 1
    while largest < digits and (largest + 1) * (2 * digits - largest - 2) < 2 * BITS:
        largest += 1
    at = 0
    for row in range(len(weights)):
        left, total, end, begin = 0, int(totals[row]), ends[row] + 2, at
        for cell in range(len(options)):
            if weights[row, cell]:
                cells[left], left = cell, left + 1
        while left:
            weight, best = int(weights[row, cells[0]]), -1
            uses[:] = 0
            for cell in cells[:left]:
                for each in range(len(uses) if weights[row, cell] == weight else 0):
                    uses[each] += apart[cell, each]
            for each in range(len(uses)):
                best = each if uses[each] > (uses[best] if best >= 0 else 1) else best
            size = kept = 0
            for place in range(left):
                cell = cells[place]
                is_in = apart[cell, best] if best >= 0 else place == 0
                if is_in and weights[row, cell] == weight and size < largest:
                    for digit in range(digits):
                        literals[at + digit] = options[cell, digit if weight > 0 else ~digit]
                    size, at = size + 1, at + digits
                else:
                    cells[kept], kept = cell, kept + 1
            total -= weight * size * (least if weight > 0 else least + digits - 1)
            data[end], data[end + 1] = abs(weight), size
            left, end = kept, end + 2
        data[ends[row]], data[ends[row] + 1] = total, digits
        literals[at], at = premises[row], at + 1
        sizes[row], ends[row + 1] = at - begin, end


@helper()
def settle_balance(state: State, row: int) -> int:
    """Keep the sums of each group that the others can make up, and the digits that reach them."""
    literals, data = row_parts(state, row)
    digits = int(data[1])
    cells = len(literals) // digits
    if cells == 0:
        return CONFLICT if data[0] else STABLE
    before, held = state.scratch[:cells], state.scratch[cells : 2 * cells]
    read_digits(state, literals, before)
    if not _can_balance(state, row, before):
        return CONFLICT
    for cell in range(cells):
        options = literals[cell * digits : (cell + 1) * digits]
        if not rule_out(state, options, int(before[cell] & ~held[cell]), row):
            return CONFLICT
    return STABLE


@helper()
def blame_balance(state: State, row: int) -> int:
    """Where the sum is too high or too low, only the digits missing on one side are to blame."""
    literals, data = row_parts(state, row)
    digits = int(data[1])
    wide = state.scratch[: len(literals) // digits]
    for way in range(3 if len(wide) else 0):
        if not read_supposed(state, literals, wide):
            return 0
        for cell in range(len(wide) if way < 2 else 0):
            own = int(wide[cell])
            wide[cell] = (2 << _highest(own)) - 1 if way else (1 << digits) - (own & -own)
        if not _can_balance(state, row, wide):
            note_digits(state, literals, wide)
            return 1
    return 0


@helper()
def _can_balance(state: State, row: int, given: Ints) -> bool:
    """Narrow a copy of the cells' digits, which it leaves after them in the scratch."""
    data, cells, outcome = row_parts(state, row)[1], len(given), 1
    held = state.scratch[cells : 2 * cells]
    for cell in range(cells):
        held[cell] = given[cell]
    while outcome > 0:
        state.regs[WORK] += 2 * cells * data[1]
        outcome = _narrow(held, data, state.scratch[2 * cells :])
    return outcome == 0


@helper()
def _narrow(held: Ints, data: Ints, scratch: Ints) -> int:
    """One round. Returns 1 if a cell has lost a digit, 0 if none has, and -1 for a conflict."""
    groups, digits = len(data) // 2 - 1, int(data[1])
    able, lows, reach = scratch[:groups], scratch[groups : 2 * groups], scratch[2 * groups :]
    work = scratch[3 * groups :]
    spare, excess, first, widest = int(data[0]), -int(data[0]), 0, 0
    for group in range(groups):
        weight, size = int(data[2 * group + 2]), int(data[2 * group + 3])
        found = _sums(held[first : first + size], digits, work)
        if found == 0:
            return -1
        low, high = _highest(found & -found), _highest(found)
        able[group], lows[group], first = found >> low, low, first + size
        spare, excess = spare - weight * low, excess + weight * high
        widest = max(widest, weight * (high - low))
    if spare < 0 or excess < 0:
        return -1
    is_exact = spare < BITS and 2 * min(spare, excess) < 3 * widest
    if not is_exact and widest <= min(spare, excess):
        return 0
    so_far = 1
    for group in range(groups if is_exact else 0):
        reach[group], weight, sums_of, after = so_far, int(data[2 * group + 2]), int(able[group]), 0
        for more in range(min(spare // weight, _highest(sums_of)) + 1):
            after |= (so_far << more * weight & WORD) * (sums_of >> more & 1)
        so_far = after
    changed, goals = 0, 1 << min(spare, BITS - 1)
    for group in range(groups - 1, -1, -1):
        weight, size, sums_of = int(data[2 * group + 2]), int(data[2 * group + 3]), int(able[group])
        first, wanted, earlier, top = first - size, 0, 0, _highest(sums_of)
        for more in range(max(0, top - excess // weight), min(spare // weight, top) + 1):
            if sums_of >> more & 1:
                back = goals >> more * weight & int(reach[group]) if is_exact else 1
                wanted, earlier = wanted | int(back != 0) << more, earlier | back
        if wanted == 0:
            return -1
        if wanted != sums_of:
            changed |= _keep(held[first : first + size], digits, wanted << int(lows[group]), work)
        goals = earlier
    return changed


@helper()
def _highest(bits: int) -> int:
    place = 0
    for step in 32, 16, 8, 4, 2, 1:
        place += step * int(bits >> place + step != 0)
    return place


@helper()
def _placed(held: Ints) -> tuple[int, int, int]:
    """The sum of the placed digits, those left to the other cells, and those cells' number.

    A cell with no digit, or two with the same, make the last -1.
    """
    placed = total = others = count = 0
    for cell in range(len(held)):
        own = int(held[cell])
        if own & own - 1:
            others, count = others | own, count + 1
        elif own & ~placed == 0:
            return 0, 0, -1
        else:
            placed, total = placed | own, total + _highest(own)
    return total, others & ~placed, count


@helper()
def _sums(held: Ints, digits: int, work: Ints) -> int:
    """The sums that the cells can make one by one, and that so many different digits can."""
    if len(held) == 1:
        return int(held[0])
    total, others, count = _placed(held)
    if count < 2:
        return 0 if count < 0 else (others if count else 1) << total
    by_cells = 1 << total
    for cell in range(len(held)):
        if held[cell] & held[cell] - 1:
            by_cells = _plus(by_cells, int(held[cell]) & others, digits)
    work[0] = 1 << total
    for taken in range(1, count + 1):
        work[taken] = 0
    for digit in range(digits):
        for taken in range(count if others >> digit & 1 else 0, 0, -1):
            work[taken] |= int(work[taken - 1]) << digit & WORD
    return by_cells & int(work[count])


@helper()
def _plus(sums_of: int, own: int, digits: int) -> int:
    after = 0
    for digit in range(digits):
        after |= sums_of << digit & WORD & -(own >> digit & 1)
    return after


@helper()
def _keep(held: Ints, digits: int, wanted: int, work: Ints) -> int:
    """Take out the digits that reach no wanted sum, in either of the two ways. 1 if any go."""
    total, others, count = _placed(held)
    wanted >>= total
    usable, needed = (others, 0) if count < 2 else _in_sets(others, count, digits, wanted, work)
    so_far, once, twice = 1, 0, 0
    for cell in range(len(held)):
        if held[cell] & held[cell] - 1:
            own, work[cell] = int(held[cell]) & usable, so_far
            so_far, once, twice = _plus(so_far, own, digits), once | own, twice | once & own
    changed = 0
    for cell in range(len(held) - 1, -1, -1):
        if held[cell] & held[cell] - 1:
            own, left, earlier = int(held[cell]) & usable, 0, 0
            own = own & needed & ~twice or own
            for digit in range(digits):
                back = wanted >> digit & int(work[cell]) & -(own >> digit & 1)
                left, earlier = left | int(back != 0) << digit, earlier | back
            changed |= int(left != held[cell])
            held[cell], wanted = left, earlier
    return changed


@helper()
def _in_sets(others: int, count: int, digits: int, wanted: int, work: Ints) -> tuple[int, int]:
    """The digits that are in any set of `count` with a wanted sum, and those in every such set."""
    width = count + 1
    for taken in range(width):
        work[taken] = taken == 0
    for digit in range(digits):  # by digit and number taken, the sums of the digits below
        at, has = (digit + 1) * width, -(others >> digit & 1)
        work[at] = 1
        for taken in range(1, width):
            more = int(work[at - width + taken - 1]) << digit & WORD & has
            work[at + taken] = work[at - width + taken] | more
    goals, usable, needed = work[digits * width :], 0, 0
    for taken in range(width):
        goals[taken] = wanted * (taken == count)
    for digit in range(digits - 1, -1, -1):
        if others >> digit & 1:
            with_it, without = 0, int(work[digit * width + count] & goals[count])
            for taken in range(count):
                below, back = int(work[digit * width + taken]), int(goals[taken + 1]) >> digit
                with_it, without = with_it | below & back, without | below & int(goals[taken])
                goals[taken] |= back
            usable, needed = (
                usable | int(with_it != 0) << digit,
                needed | int(without == 0) << digit,
            )
    return usable, needed


def _expand(writer: Writer, literals: Literals, parameters: Ints) -> None:
    total, digits = parameters[:2].tolist()
    weights, sizes = parameters[2:].reshape(-1, 2).T
    cells = literals.reshape(-1, digits)
    for group in np.split(cells, sizes.cumsum()[:-1]):
        if len(group) > 1:
            writer.between(0, 1, group.T)
    values = weights.repeat(sizes)[:, None] * np.arange(digits)
    terms = [total, total, *values.ravel().tolist(), *[digits] * len(cells)]
    sums.kind.expand(writer, literals, np.array(terms))


kind = Kind(BALANCE, settle_balance, _expand, bearing=-1, blame=blame_balance)
