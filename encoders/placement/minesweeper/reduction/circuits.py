"""From a formula or a circuit to the gates that are laid out."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING

import satpuzzle as sp
from encoders.placement._formula import Reduction, checked, clause_name, literal_name, require_room
from encoders.placement.minesweeper.board import Minesweeper
from encoders.placement.minesweeper.reduction.layout import GATES, Gate, Operand, lay_out
from encoders.placement.minesweeper.reduction.sheet import PITCH

if TYPE_CHECKING:
    import networkx as nx


def from_formula(
    clauses: Iterable[Iterable[int]], *, variables: int | None = None, inference: bool = False
) -> Reduction[Minesweeper]:
    """A position with one solution for each model of a CNF, given as DIMACS literals.

    The variables are 1 to the highest one mentioned, or to `variables`. With `inference` the
    position has a solution for every assignment, and `cell` is a mine in just those that are
    models: it is provably safe exactly when the formula is unsatisfiable.
    """
    formula, count = checked(clauses, variables)
    require_room(PITCH * (count + 3), PITCH * (sum(map(len, formula)) + 2))
    gates = [
        Gate(clause_name(clause), "or", [Operand(abs(x), x < 0) for x in clause])
        for clause in formula
    ]
    inputs: dict[Hashable, str] = {x: literal_name(x) for x in range(1, count + 1)}
    return lay_out(inputs, gates or [Gate("true", "and", [])], inference)


def from_circuit(
    circuit: nx.DiGraph, output: Hashable | None = None, *, inference: bool = False
) -> Reduction[Minesweeper]:
    """A position with one solution for each setting of the inputs that makes the output true.

    A node's `gate` attribute is "and", "or", "xor" or "not", and edges lead to it from its
    operands. A node without one is an input. `output` defaults to the one gate that feeds no
    other. `inference` is as for `from_formula`.
    """
    import networkx as nx

    if not isinstance(circuit, nx.DiGraph):
        raise sp.PuzzleError(f"a circuit is a networkx DiGraph, not {type(circuit).__name__}")
    if not nx.is_directed_acyclic_graph(circuit):
        raise sp.PuzzleError(f"the circuit has a cycle through {nx.find_cycle(circuit)[0][0]!r}")
    operations = {node: _operation(circuit, node) for node in circuit}
    if output is None:
        last = [node for node in circuit if operations[node] and not circuit.out_degree(node)]
        if len(last) != 1:
            raise sp.PuzzleError(f"name the output: {len(last)} gates feed no other")
        output = last[0]
    if output not in circuit:
        raise sp.PuzzleError(f"the output {output!r} is not in the circuit")

    needed = nx.ancestors(circuit, output) | {output}
    inputs = {node: str(node) for node in circuit if not operations[node]}
    value = {node: Operand(node, False) for node in needed}
    gates = []
    for node in nx.topological_sort(circuit):
        if node not in needed or node in inputs:
            continue
        operands = [value[source] for source, _ in circuit.in_edges(node)]
        if operations[node] == "not":
            value[node] = Operand(operands[0].signal, not operands[0].negated)
        else:
            gates.append(Gate(str(node), operations[node], operands, node))
    if operations[output] in GATES:
        gates[-1] = gates[-1]._replace(signal=None)
    else:
        gates.append(Gate(str(output), "and", [value[output]]))
    return lay_out(inputs, gates, inference)


def _operation(circuit: nx.DiGraph, node: Hashable) -> str:
    """What a node computes; the empty string for an input."""
    operation = str(circuit.nodes[node].get("gate") or "").lower()
    operands = circuit.in_degree(node)
    if not operation and operands:
        raise sp.PuzzleError(f"node {node!r} has operands, so it needs a 'gate' attribute")
    if operation not in ("", "not", *GATES):
        raise sp.PuzzleError(f"node {node!r}: {operation!r:.40} is not one of and, or, xor, not")
    if operation == "not" and operands != 1:
        raise sp.PuzzleError(f"node {node!r}: a NOT takes one operand, not {operands}")
    return operation
