"""solve, check, count and forced."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

import satpuzzle as sp
from satpuzzle.cli.app import (
    Cluster,
    Exit,
    Json,
    Kind,
    Presolve,
    Solver,
    Sources,
    Timeout,
    Workers,
    app,
)
from satpuzzle.cli.batch import Report, run
from satpuzzle.cli.guards import spare_inputs


@app.command()
def solve(
    sources: Sources = None,
    kind: Kind = None,
    as_json: Json = False,
    timeout: Timeout = None,
    solver: Solver = None,
    presolve: Presolve = True,
    workers: Workers = None,
) -> None:
    """Print a solution."""
    run(
        partial(_solve, timeout=timeout, solver=solver, presolve=presolve),
        sources,
        kind,
        as_json,
        workers,
    )


def _solve(board: sp.AnyBoard, **options: Any) -> Report:
    if (answer := sp.solve(board, **options)) is None:
        raise sp.Unsolvable
    return Report(
        Exit.YES, "solved", lambda: {"status": "solved", **answer.to_json()}, answer.__str__
    )


@app.command()
def check(
    sources: Sources = None,
    kind: Kind = None,
    as_json: Json = False,
    timeout: Timeout = None,
    solver: Solver = None,
    presolve: Presolve = True,
    workers: Workers = None,
    cluster: Cluster = None,
    why: Annotated[
        bool, typer.Option("--why", help="Name clues that clash, if unsolvable.")
    ] = False,
    quiet: Annotated[bool, typer.Option("--quiet", "-q", help="Print no solutions.")] = False,
    certificate: Annotated[
        Path | None, typer.Option(help="A folder for the CNF and a DRAT proof of one board.")
    ] = None,
) -> None:
    """Say whether a board has exactly one solution."""
    options: dict[str, Any] = {"timeout": timeout, "solver": solver, "presolve": presolve}
    verb = partial(_check, why=why, quiet=quiet, **options)
    if certificate is None:
        run(verb, sources, kind, as_json, workers, cluster)
    else:
        from satpuzzle.driver.certificate import CLAIM, MODELS, PROOF, RULES

        for name in RULES, CLAIM, PROOF, *MODELS:
            spare_inputs(certificate / name, *(sources or ["-"]))
        run(partial(_certify, verb, [certificate]), sources, kind, as_json, workers=1)


def _certify(verb: Callable[..., Report], unused: list[Path], board: sp.AnyBoard) -> Report:
    if not isinstance(board, sp.GridBoard):
        raise sp.PuzzleError(f"certificates are for grid puzzles, and {board.kind} is not one")
    if not unused:
        raise sp.PuzzleError("a certificate is for one board, and this is not the first")
    return verb(board, certificate=unused.pop())


def _check(board: sp.AnyBoard, why: bool, quiet: bool, **options: Any) -> Report:
    budget = sp.Budget(options["timeout"])
    verdict = sp.check(board, **options)
    exit = Exit.of(verdict.status)
    if why and verdict.status == "unsolvable" and isinstance(board, sp.GridBoard):
        clues = [*map(str, sp.clash(board, timeout=budget.left, solver=options["solver"]) or [])]
        headline = "unsolvable: " + ("these clues clash" if clues else "the rules clash unaided")
        listed = "\n".join(f"  {clue}" for clue in clues)
        return Report(exit, headline, lambda: {**verdict.to_json(), "clash": clues}, lambda: listed)
    return Report(exit, str(verdict), verdict.to_json, str if quiet else partial(_shown, verdict))


def _shown(verdict: sp.Verdict[Any]) -> str:
    """The solutions, with the cells that differ in brackets."""
    differing = set(verdict.differences)
    if not differing:
        return "\n\n".join(map(str, verdict.solutions))
    texts = []
    for solution in verdict.solutions:
        rows = verdict.board.tokens(solution)
        for r, row in enumerate(rows):
            row[:] = [f"[{t}]" if (r, c) in differing else f" {t} " for c, t in enumerate(row)]
        texts.append(sp.aligned(rows, gap=""))
    return "\n\n".join(texts)


@app.command()
def count(
    sources: Sources = None,
    kind: Kind = None,
    as_json: Json = False,
    limit: Annotated[int | None, typer.Option(min=0, help="Stop beyond this many.")] = None,
    timeout: Timeout = None,
    solver: Solver = None,
    presolve: Presolve = True,
    workers: Workers = None,
) -> None:
    """Count the solutions."""
    options: dict[str, Any] = {"timeout": timeout, "solver": solver, "presolve": presolve}
    run(partial(_count, limit=limit, **options), sources, kind, as_json, workers)


def _count(board: sp.AnyBoard, limit: int | None, **options: Any) -> Report:
    counted = sp.count(board, limit, **options)
    finished = counted.exact or counted.value == limit
    return Report(Exit.YES if finished else Exit.UNDECIDED, str(counted), counted._asdict)


@app.command()
def forced(
    sources: Sources = None,
    kind: Kind = None,
    as_json: Json = False,
    timeout: Timeout = None,
    solver: Solver = None,
    presolve: Presolve = True,
    workers: Workers = None,
) -> None:
    """Show the cells that are the same in every solution, and ? elsewhere."""
    run(
        partial(_forced, timeout=timeout, solver=solver, presolve=presolve),
        sources,
        kind,
        as_json,
        workers,
    )


def _forced(board: sp.AnyBoard, **options: Any) -> Report:
    cells = sp.forced(board, **options)
    headline = "a guess is needed" if cells.guess_needed else f"{len(cells.deduced())} cells forced"
    return Report(
        Exit.NO if cells.guess_needed else Exit.YES, headline, cells.to_json, cells.__str__
    )
