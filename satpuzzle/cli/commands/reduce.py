"""reduce: a formula as a board, and that board's solution back as an assignment."""

import inspect
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import satpuzzle as sp
from satpuzzle.cli.app import Exit, Json, Solver, Timeout, app
from satpuzzle.cli.guards import spare_inputs
from satpuzzle.cli.sources import readable

if TYPE_CHECKING:
    from satpuzzle.formats.dimacs import Formula


@app.command("reduce")
def reduce_formula(
    to: Annotated[str, typer.Option(help="The puzzle to build: minesweeper or beacon.")],
    source: Annotated[str, typer.Argument(help="A DIMACS file; - for standard input.")] = "-",
    nae: Annotated[
        bool, typer.Option("--nae", help="Beacon: each clause needs a false literal too.")
    ] = False,
    inference: Annotated[
        bool,
        typer.Option("--inference", help="Minesweeper: one cell is safe if there is no model."),
    ] = False,
    solve: Annotated[
        bool, typer.Option("--solve", help="Solve the board, and print the assignment instead.")
    ] = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write the board here.")
    ] = None,
    as_json: Json = False,
    timeout: Timeout = None,
    solver: Solver = None,
) -> Exit:
    """Turn a CNF formula into a board with one solution for each of its models."""
    spare_inputs(output, source)
    options = {name: True for name, on in [("nae", nae), ("inference", inference)] if on}
    build = _reduction(to, options)
    if solve and inference:
        raise sp.PuzzleError("--solve is not for --inference, whose board always has a solution")
    formula = _read(source)
    reduction = build(formula.clauses, variables=formula.variables, **options)
    board = reduction.board
    if output:
        sp.save(board, output)
    data = {"source": source, "kind": board.kind, "shape": board.shape, "cell": reduction.cell}
    if solve:
        exit, answer = _round_trip(reduction, formula, nae, timeout, solver)
        literals = " ".join(map(str, [*answer["assignment"], 0])) if exit == Exit.YES else ""
        print(json.dumps(data | answer) if as_json else f"{answer['status']}\n{literals}".strip())
        return exit
    if as_json:
        found = {"variables": reduction.variables, "labels": reduction.labels}
        print(json.dumps(data | found | {"text": sp.dumps(board)}))
        return Exit.YES
    if not output:
        print(sp.dumps(board), end="")
    if inference:
        note = f"{sp.cell_name(reduction.cell)} is safe exactly when the formula is unsatisfiable"
        print(note, file=sys.stdout if output else sys.stderr)
    return Exit.YES


def _reduction(kind: str, options: dict[str, bool]) -> Any:
    cls = sp.board_class(kind)
    if cls.reduction is None:
        raise sp.PuzzleError(f"there is no reduction to {cls.kind}: try minesweeper or beacon")
    for name in options.keys() - inspect.signature(cls.reduction).parameters.keys():
        raise sp.PuzzleError(f"--{name} is not for {cls.kind}")
    return cls.reduction


def _read(source: str) -> "Formula":
    from satpuzzle.formats.dimacs import load_dimacs

    try:
        return load_dimacs(readable(source))
    except sp.PuzzleError as error:
        raise sp.PuzzleError(f"{source}: {error}") from None


def _round_trip(
    reduction: Any, formula: "Formula", nae: bool, timeout: float | None, solver: str | None
) -> tuple[Exit, dict[str, Any]]:
    """Solve the board, and check the assignment that comes back against the formula."""
    try:
        solution = sp.solve(reduction.board, timeout=timeout, solver=solver)
    except sp.Undecided:
        return Exit.UNDECIDED, {"status": "undecided"}
    if solution is None:
        return Exit.NO, {"status": "unsolvable"}
    values = reduction.assignment(solution)
    for number, clause in enumerate(formula.clauses, 1):
        seen = {values[abs(literal)] == (literal > 0) for literal in clause}
        if True not in seen or (nae and False not in seen):
            raise RuntimeError(f"the reduction is at fault: its solution breaks clause {number}")
    literals = [variable if value else -variable for variable, value in values.items()]
    return Exit.YES, {"status": "solved", "assignment": literals}
