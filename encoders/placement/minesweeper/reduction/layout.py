"""Where each tile of a circuit goes.

Signals run east, each in a lane. Every use of one has a column, in which a copy drops across the
lower lanes to three rows: the first negates it if need be, the second combines it with the other
operands of its gate, and the third is a chain of ANDs over all that is required to be true.
"""

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from encoders.placement._formula import Label, Reduction, assign_lanes
from encoders.placement.minesweeper.board import FLAG, Minesweeper
from encoders.placement.minesweeper.reduction import tiles
from encoders.placement.minesweeper.reduction.sheet import Sheet, label, sink_cell, source_cell

GATES = {"and": tiles.AND, "or": tiles.OR, "xor": tiles.XOR}


class Operand(NamedTuple):
    signal: Hashable
    negated: bool


class Gate(NamedTuple):
    name: str
    operation: str  # a key of GATES
    operands: Sequence[Operand]
    signal: Hashable | None = None  # what later gates call its result; None if it must be true

    @property
    def width(self) -> int:
        """A column for each operand, and one more if the result goes back up to a lane."""
        return max(len(self.operands), 1) + (self.signal is not None)


def lay_out(
    inputs: Mapping[Hashable, str], gates: Sequence[Gate], inference: bool
) -> Reduction[Minesweeper]:
    """The position for named inputs and for gates, each listed after its operands.

    Every gate's result is used, and at least one is required.
    """
    layout = _Layout(inputs, gates)
    cells, cell = layout.sheet.cells(), sink_cell(layout.end)
    if not inference:
        cells[cell] = FLAG
    variables = {signal: source_cell((layout.lanes[signal], 0)) for signal in inputs}
    return Reduction(Minesweeper(cells), variables, layout.labels, cell if inference else None)


class _Layout:
    def __init__(self, inputs: Mapping[Hashable, str], gates: Sequence[Gate]) -> None:
        used = {signal for gate in gates for signal, _ in gate.operands}
        # Column 0 has the sources, and column 1 the sinks of any inputs that no gate uses.
        margin = 1 if inputs.keys() <= used else 2
        starts = np.cumsum([margin, *(gate.width for gate in gates)]).tolist()
        self.spans = dict.fromkeys(inputs, (0, 1))
        for gate, start in zip(gates, starts, strict=False):
            for column, (signal, _) in enumerate(gate.operands, start):
                self.spans[signal] = self.spans[signal][0], column
            if gate.signal is not None:
                self.spans[gate.signal] = start + gate.width - 1, start + gate.width
        self.lanes = assign_lanes(self.spans)
        self.not_row = max(self.lanes.values(), default=-1) + 1
        self.gate_row, self.chain_row = self.not_row + 1, self.not_row + 2
        self.end = self.chain_row, starts[-1]
        self.sheet = Sheet(self.chain_row + 1, starts[-1] + 1)
        self.labels: list[Label] = []

        for signal, (first, last) in self.spans.items():
            self._put(self.lanes[signal], slice(first + 1, last), tiles.WIRE, "W", "E")
            self._put(self.lanes[signal], last, tiles.SINK, "W", "")  # unless a gate uses it
        for signal, name in inputs.items():
            self._put(self.lanes[signal], 0, tiles.SOURCE, "", "E")
            self.labels.append(label(name, (self.lanes[signal], 0)))
        required = []
        for gate, start in zip(gates, starts, strict=False):
            last = start + gate.width - 1
            self.labels.append(label(gate.name, (self.not_row, start), (self.gate_row, last)))
            self._combine(gate, start)
            if gate.signal is None:
                required.append(last)
            else:
                self._lift(gate.signal, last)
        self._chain(required)

    def _combine(self, gate: Gate, start: int) -> None:
        """The result leaves the last operand's column: down to the chain, or else east."""
        out = "S" if gate.signal is None else "E"
        if not gate.operands:
            constant = tiles.TRUE if gate.operation == "and" else tiles.FALSE
            self._put(self.gate_row, start, constant, "", out)
        for column, operand in enumerate(gate.operands, start):
            self._drop(operand, column)
            side = out if column == start + len(gate.operands) - 1 else "E"
            if column == start:
                self._put(
                    self.gate_row, column, tiles.WIRE if side == "S" else tiles.BEND, "N", side
                )
            else:
                self._gate(gate.operation, self.gate_row, column, side)

    def _drop(self, operand: Operand, column: int) -> None:
        lane = self.lanes[operand.signal]
        if column == self.spans[operand.signal][1]:
            self._put(lane, column, tiles.BEND, "W", "S")
        else:
            self._put(lane, column, tiles.SPLITTER, "W", "ES")
        self._cross(slice(lane + 1, self.gate_row), column, "N", "S")
        if operand.negated:
            self._put(self.not_row, column, tiles.NOT, "N", "S")
            self.labels.append(label("NOT", (self.not_row, column)))

    def _lift(self, signal: Hashable, column: int) -> None:
        self._put(self.gate_row, column, tiles.BEND, "W", "N")
        self._cross(slice(self.lanes[signal] + 1, self.gate_row), column, "S", "N")
        self._put(self.lanes[signal], column, tiles.BEND, "S", "E")

    def _chain(self, columns: list[int]) -> None:
        row, last = self.end
        self._put(row, slice(columns[0], last), tiles.WIRE, "W", "E")
        self._put(row, columns[0], tiles.BEND, "N", "E")
        for column in columns[1:]:
            self._gate("and", row, column, "E")
        self._put(row, last, tiles.SINK, "W", "")
        self.labels.append(label("output", self.end))

    def _cross(self, rows: slice, column: int, input: str, output: str) -> None:
        """An upright wire, with a crossover at each lane in use."""
        crossover = self.sheet.piece(tiles.CROSSOVER, "W" + input, "E" + output)
        wire = self.sheet.piece(tiles.WIRE, input, output)
        self.sheet.tiles[rows, column] = np.where(self.sheet.tiles[rows, column], crossover, wire)

    def _gate(self, operation: str, row: int, column: int, output: str) -> None:
        self._put(row, column, GATES[operation], "WN" if output == "E" else "NW", output)
        self.labels.append(label(operation.upper(), (row, column)))

    def _put(
        self, row: int, columns: int | slice, tile: tiles.Tile, inputs: str, outputs: str
    ) -> None:
        self.sheet.tiles[row, columns] = self.sheet.piece(tile, inputs, outputs)
