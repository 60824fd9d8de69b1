"""compile: a board as DIMACS, and an outside solver's model back as a solution."""

import json
from pathlib import Path
from typing import Annotated

import typer

import satpuzzle as sp
from satpuzzle.cli.app import Assume, Cardinality, Json, Kind, On, Source, Timeout, app, narrowing
from satpuzzle.cli.guards import require_ending, spare_inputs
from satpuzzle.cli.sources import one_board, require_formula


@app.command("compile")
def compile_board(
    source: Source = "-",
    kind: Kind = None,
    as_json: Json = False,
    timeout: Timeout = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write DIMACS here, and print statistics.")
    ] = None,
    stats: Annotated[bool, typer.Option("--stats", help="Print statistics, not DIMACS.")] = False,
    decode: Annotated[
        Path | None, typer.Option(help="Print the solution in this output of a SAT solver.")
    ] = None,
    horizon: Annotated[
        int | None, typer.Option(min=0, help="For move puzzles: the longest plan to allow.")
    ] = None,
    cardinality: Cardinality = None,
    assume: Assume = None,
    on: On = None,
) -> None:
    """Print a board's whole CNF as DIMACS."""
    from satpuzzle.core.files import is_stream

    spare_inputs(output, source, decode)
    require_ending(output, "DIMACS", ".cnf", ".dimacs", ".txt")
    board = one_board(source, kind, formulas=True)
    if horizon is not None and not isinstance(board, sp.MoveBoard):
        raise sp.PuzzleError("--horizon is for move puzzles")
    options = narrowing(assume, on)
    if horizon is not None:
        options["horizon"] = horizon
    require_formula(board, options)
    cnf = sp.compile(board, timeout=timeout, cardinality=cardinality, **options)
    if output:
        cnf.to_dimacs(output)
    if decode:
        answer = cnf.decode("".join(sp.read_lines(decode, longest=1_000_000_000)))
        print(json.dumps(answer.to_json()) if as_json else answer)
    elif as_json:
        print(json.dumps(cnf.stats._asdict()))
    elif stats or (output and not is_stream(output)):
        for name, value in cnf.stats._asdict().items():
            if isinstance(value, dict):
                value = ", ".join(f"{key}: {number}" for key, number in value.items())
            print(
                f"{name.replace('_', ' '):17}{round(value, 3) if type(value) is float else value}"
            )
    elif not output:
        print(cnf.to_dimacs(), end="")
