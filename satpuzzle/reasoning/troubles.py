"""What goes wrong when a row is broken, for the kinds of row that can say."""

from satpuzzle.reasoning.citations import Citer
from satpuzzle.reasoning.desk import RULES_OUT, VISIBLE
from satpuzzle.reasoning.proofs import FAULT, Inference
from satpuzzle.reasoning.wording import cells_named
from satpuzzle.rows.acyclic import ACYCLIC
from satpuzzle.rows.connected import CONNECTED
from satpuzzle.rows.loop import LOOP
from satpuzzle.rows.partition import PARTITION
from satpuzzle.rows.table import COUNT


def trouble(citer: Citer, inference: Inference) -> str:
    """A phrase like "closes a loop", for a fault or for the opposite of a literal; or none."""
    table, role, row = citer.finder.table, citer.finder.role, inference.row
    kind, literals = table.kind[row], table.row(row)
    if kind == COUNT:
        roles = set((role[literals[abs(literals) > 1]] & (RULES_OUT | VISIBLE)).tolist())
        is_tally = roles in ({0}, {VISIBLE})
        if inference.literal != FAULT or not is_tally or citer.is_one_value(inference):
            return ""
        return "leaves too few" if inference.is_pressed else "makes too many"
    if not citer.finder.is_wide[row]:
        return ""
    true = [*inference.causes, *[-inference.literal] * (inference.literal != FAULT)]
    if kind == ACYCLIC:
        return "closes a loop"
    if kind == LOOP:
        is_closed = set(true) <= set(literals.tolist())
        return "closes a loop too soon" if is_closed else "cuts a line off from the rest"
    if kind == CONNECTED:
        nodes = set(literals[: table.parameters(row)[0]].tolist())
        ends = cells_named(citer.words.cells(nodes.intersection(true)))
        if len(ends) == 2:
            return f"cuts {ends[0]} off from {ends[1]}"
        return f"cuts {ends[0]} off" if len(ends) == 1 else "cuts some off from the rest"
    return _partition_trouble(citer, row, true) if kind == PARTITION else ""


def _partition_trouble(citer: Citer, row: int, true: list[int]) -> str:
    table = citer.finder.table
    parameters = table.parameters(row)
    joins = set(table.row(row)[: (len(parameters) - 3 - parameters[1]) // 2].tolist())
    joined, parted = (sum(sign * n in joins for n in true) for sign in (1, -1))
    sizes = [n for n in true if not {n, -n} & joins]
    if not sizes and parted > 1 and parameters[2]:
        return "makes two regions of one size touch"
    if not sizes:
        return "leaves a border inside one region" if parted == 1 else ""
    claims = [n for n in sizes if n > 0]
    cells = cells_named(citer.words.cells(claims if len(claims) == 1 else sizes))
    region = f"the region of {cells[0]}" if len(cells) == 1 else "a region"
    if (joined and parted) or not (joined or parted or len(claims) == 1):
        return ""
    return f"makes {region} too large" if joined else f"leaves {region} too little room"
