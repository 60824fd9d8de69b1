"""What goes wrong when a row is broken, for the kinds of row that can say."""

from satpuzzle.reasoning.citations import Citer
from satpuzzle.reasoning.inference import RULES_OUT, VISIBLE
from satpuzzle.reasoning.proofs import FAULT, Inference
from satpuzzle.reasoning.wording import cells_named
from satpuzzle.rows.acyclic import ACYCLIC
from satpuzzle.rows.connected import CONNECTED
from satpuzzle.rows.loop import LOOP
from satpuzzle.rows.table import COUNT


def trouble(citer: Citer, inference: Inference) -> str:
    """A phrase like "closes a loop", for a fault or for the opposite of a literal; or none."""
    table, role, row = citer.finder.table, citer.finder.role, inference.row
    kind, literals = table.kind[row], table.row(row)
    if kind == COUNT:
        is_tally = (role[literals[abs(literals) > 1]] & (VISIBLE | RULES_OUT) == VISIBLE).all()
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
    return ""
