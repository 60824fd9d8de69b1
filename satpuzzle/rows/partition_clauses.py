"""A partition as simpler rows: a label for each region, and flows that count its nodes."""

from collections.abc import Callable, Iterator

import numpy as np

from satpuzzle.core import Ints
from satpuzzle.core.arrays import offsets
from satpuzzle.rows import sums
from satpuzzle.rows.literals import FALSE, TRUE, Literals
from satpuzzle.rows.table import COUNT
from satpuzzle.rows.tallies import add_up
from satpuzzle.rows.writer import Block, Writer


def expand(
    writer: Writer, edges: Literals, ends: Ints, has_size: Literals, sizes: Ints, is_unequal: bool
) -> None:
    """Each node carries its region's label, in binary: the number of its first node, the root."""
    nodes = len(has_size)
    label = writer.fresh((nodes, max(1, (nodes - 1).bit_length())))
    _alike_just_if_joined(writer, edges, label[ends], TRUE)
    if not len(sizes):
        return
    is_root = writer.fresh(nodes)
    is_one = np.arange(nodes)[:, None] >> np.arange(label.shape[1]) & 1 == 1
    writer.implies(is_root[:, None], np.where(is_one, label, -label))
    writer.implies(edges, np.where(ends[:, 0] == ends[:, 1], TRUE, -is_root[ends.max(axis=1)]))
    writer.implies((edges[:, None, None], has_size[ends]), has_size[ends[:, ::-1]])
    writer.either(np.where(sizes < 1, -has_size, TRUE))
    sends = np.full(nodes, TRUE)
    if is_unequal:
        writer.either(edges[:, None], -has_size[ends[:, 0], :-1], -has_size[ends[:, 1], :-1])
        writer.either(has_size[:, -1], sends := writer.fresh(nodes))
        _count_in_binary(writer, edges, ends, has_size[:, -1], is_root)
    _count_in_unary(writer, edges, ends, has_size, sizes, is_root, sends)


def _alike_just_if_joined(
    writer: Writer, edges: Literals, bits: Literals, due: Literals | int
) -> None:
    """`bits` is edges x 2 x places. Across a false edge they differ, where that is `due`."""
    one, other = bits[:, 0], bits[:, 1]
    differs = writer.fresh(one.shape)
    writer.implies(due, edges, any_of=differs)
    for sign in 1, -1:
        writer.implies((edges[:, None], sign * one), sign * other)
        writer.implies((differs, sign * one), -sign * other)


def _count_in_unary(
    writer: Writer,
    edges: Literals,
    ends: Ints,
    has_size: Literals,
    sizes: Ints,
    is_root: Literals,
    sends: Literals,
) -> None:
    """Each node passes its own unit, if it sends one, and all that it gets, to one parent."""
    amounts = np.arange(min(max(int(sizes.max()), 0), len(has_size)) + 1)
    total, flow = (writer.fresh((*shape, len(amounts))) for shape in (is_root.shape, ends.shape))
    writer.between(1, 1, total)
    writer.between(1, 1, flow)  # out of `ends[edge, n]`
    writer.either(edges[:, None], flow[..., 0])
    writer.either(any_of=flow[..., 0])
    writer.implies(flow[..., 1:], total[ends][..., 1:])
    outlets = np.concatenate([is_root, total[:, 0], -flow[..., 0]], axis=None)
    writer.grouped(1, 1, outlets, np.concatenate([*np.indices((2, len(total)))[1], ends], None))
    size, amount = np.indices((len(sizes), len(amounts))).reshape(2, -1)
    is_short = np.where(amounts[amount] < sizes[size], is_root[:, None], FALSE)
    is_wrong = np.where(amounts[amount] > sizes[size], TRUE, is_short)
    is_wrong = np.where(amounts[amount] == sizes[size], -is_root[:, None], is_wrong)
    writer.either(-has_size[:, size], -total[:, amount], -is_wrong)

    def balance(writer: Writer, literals: Literals) -> None:
        degree, zero = (len(literals) - 2) // len(amounts) - 1, np.zeros(1, np.int64)
        values = np.concatenate([*[amounts] * degree, [0, 1], -amounts])
        terms = [len(amounts)] * degree + [2, len(amounts)]
        row = sums.rows(literals[None], values[None], terms, zero, zero, TRUE)
        assert row.data is not None
        sums.kind.expand(writer, literals, row.data)

    own = np.column_stack([-sends, sends, total])
    for nodes, edge, side in _by_degree(ends, len(total)):
        gained = flow[edge, 1 - side].reshape(len(nodes), -1)
        _for_each(writer, np.hstack([gained, own[nodes]]), balance)


def _count_in_binary(
    writer: Writer, edges: Literals, ends: Ints, is_large: Literals, is_root: Literals
) -> None:
    """The same for regions of the last size or more, which must differ from those they touch."""
    places = len(is_large).bit_length()
    size, absorbed = writer.fresh((2, len(is_large), places))
    are_large = writer.fresh(len(edges))
    writer.implies((is_large[ends[:, 0]], is_large[ends[:, 1]]), are_large)
    _alike_just_if_joined(writer, edges, size[ends], are_large)
    writer.implies(absorbed, np.stack(np.broadcast_arrays(size, is_root[:, None])))
    writer.implies((size, is_root[:, None]), absorbed)
    flow = writer.fresh((*ends.shape, places))
    writer.implies(flow, edges[:, None, None])
    writer.implies(flow, is_large[ends][..., None])
    writer.implies(flow[:, 0, :, None], -flow[:, 1, None])
    writer.implies(size, is_large[:, None])

    def balance(writer: Writer, numbers: Literals) -> None:
        full = len(numbers) // 2 * (2**places - 1)  # each loss is denied: it counts down from full
        add_up(writer, list(numbers.T), full, full)

    unit = np.where(np.arange(places), FALSE, is_large[:, None])
    for nodes, edge, side in _by_degree(ends, len(is_large)):
        gained = flow[edge, 1 - side], unit[nodes, None]
        _for_each(writer, np.hstack([*gained, -flow[edge, side], -absorbed[nodes, None]]), balance)


def _by_degree(ends: Ints, count: int) -> Iterator[tuple[Ints, Ints, Ints]]:
    """The nodes of each degree; and, by node, its edges and which end of them it is."""
    arcs, degrees = ends.argsort(axis=None, kind="stable"), np.bincount(ends.ravel(), None, count)
    for degree in np.unique(degrees):
        nodes = np.flatnonzero(degrees == degree)
        edge, side = np.divmod(arcs[offsets(degrees)[nodes, None] + np.arange(degree)], 2)
        yield nodes, edge, side


def _for_each(writer: Writer, inputs: Literals, write: Callable[[Writer, Literals], None]) -> None:
    """Write counting rows once, and copy them for each index of the first axis."""
    pattern, copies = Writer(writer.budget), len(inputs)
    write(pattern, stand_ins := pattern.fresh(inputs.shape[1:]))
    helpers = writer.fresh((copies, pattern.variables - TRUE - stand_ins.size))
    constants = np.full((copies, 2), TRUE, np.int32)
    meaning = np.hstack([constants, inputs.reshape(copies, -1), helpers], dtype=np.int32)
    rows = pattern.table()
    literals = meaning[:, abs(rows.literals)] * np.sign(rows.literals)
    sizes, lo, hi = (np.tile(each, copies) for each in (rows.sizes, rows.lo, rows.hi))
    writer.add(Block(COUNT, copies * rows.rows, literals.ravel(), sizes, lo, hi))
