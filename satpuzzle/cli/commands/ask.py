"""solve, check, count, solutions, forced, candidates and clash."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import typer

import satpuzzle as sp
from satpuzzle.cli.app import (
    Assume,
    Cardinality,
    Cluster,
    Exit,
    Json,
    Kind,
    On,
    Presolve,
    Solver,
    Source,
    Sources,
    Timeout,
    Workers,
    app,
    narrowing,
)
from satpuzzle.cli.batch import Report, run
from satpuzzle.cli.guards import spare_inputs
from satpuzzle.cli.sources import one_board, require_formula


def _options(
    timeout: float | None,
    solver: str | None,
    presolve: bool,
    cardinality: str | None,
    assume: list[str] | None,
    on: list[str] | None = None,
) -> dict[str, Any]:
    route = {"timeout": timeout, "solver": solver, "presolve": presolve, "cardinality": cardinality}
    return route | narrowing(assume, on)


def _ask(verb: Callable[..., Report], board: sp.AnyBoard, **options: Any) -> Report:
    require_formula(board, options)
    return verb(board, **options)


@app.command()
def solve(
    sources: Sources = None,
    kind: Kind = None,
    as_json: Json = False,
    timeout: Timeout = None,
    solver: Solver = None,
    presolve: Presolve = True,
    cardinality: Cardinality = None,
    assume: Assume = None,
    workers: Workers = None,
) -> Exit:
    """Print a solution."""
    options = _options(timeout, solver, presolve, cardinality, assume)
    return run(partial(_ask, _solve, **options), sources, kind, as_json, workers, formulas=True)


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
    cardinality: Cardinality = None,
    assume: Assume = None,
    on: On = None,
    workers: Workers = None,
    cluster: Cluster = None,
    why: Annotated[
        bool, typer.Option("--why", help="Name clues that clash, if unsolvable.")
    ] = False,
    quiet: Annotated[bool, typer.Option("--quiet", "-q", help="Print no solutions.")] = False,
    certificate: Annotated[
        Path | None, typer.Option(help="A folder for the CNF and a DRAT proof of one board.")
    ] = None,
) -> Exit:
    """Say whether a board has exactly one solution."""
    options = _options(timeout, solver, presolve, cardinality, assume, on)
    verb = partial(_ask, _check, why=why, quiet=quiet, **options)
    if certificate is not None:
        from satpuzzle.driver.certificate import CLAIM, MODELS, PROOF, RULES

        for name in RULES, CLAIM, PROOF, *MODELS:
            spare_inputs(certificate / name, *(sources or ["-"]))
        verb, workers, cluster = partial(_certify, verb, [certificate]), 1, None
    return run(verb, sources, kind, as_json, workers, cluster, formulas=True)


def _certify(verb: Callable[..., Report], unused: list[Path], board: sp.AnyBoard) -> Report:
    if not unused:
        raise sp.PuzzleError("a certificate is for one board, and this is not the first")
    return verb(board, certificate=unused.pop())


def _check(board: sp.AnyBoard, why: bool, quiet: bool, **options: Any) -> Report:
    budget = sp.Budget(options["timeout"])
    verdict = sp.check(board, **options)
    exit = Exit.of(verdict.status)
    if why and verdict.status == "unsolvable" and not isinstance(board, sp.MoveBoard):
        options.pop("certificate", None)
        try:
            clash = _clash(board, **options | {"timeout": budget.left})
        except sp.Undecided:  # the verdict stands
            return Report(exit, "unsolvable: no clash was found in time", verdict.to_json)
        return clash._replace(data=lambda: verdict.to_json() | clash.data())
    return Report(exit, str(verdict), verdict.to_json, str if quiet else partial(_shown, verdict))


def _shown(verdict: sp.Verdict[Any]) -> str:
    """The solutions, with the cells that differ in brackets."""
    differing = set(verdict.differences)
    if not differing or verdict.board is None:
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
    cardinality: Cardinality = None,
    assume: Assume = None,
    on: On = None,
    workers: Workers = None,
) -> Exit:
    """Count the solutions."""
    options = _options(timeout, solver, presolve, cardinality, assume, on)
    verb = partial(_ask, _count, limit=limit, **options)
    return run(verb, sources, kind, as_json, workers, formulas=True)


def _count(board: sp.AnyBoard, limit: int | None, **options: Any) -> Report:
    counted = sp.count(board, limit, **options)
    finished = counted.exact or counted.value == limit
    return Report(Exit.YES if finished else Exit.UNDECIDED, str(counted), counted._asdict)


@app.command()
def solutions(
    source: Source = "-",
    kind: Kind = None,
    as_json: Json = False,
    limit: Annotated[int | None, typer.Option(min=1, help="Stop after this many.")] = None,
    timeout: Timeout = None,
    solver: Solver = None,
    presolve: Presolve = True,
    cardinality: Cardinality = None,
    assume: Assume = None,
    on: On = None,
) -> Exit:
    """Print every solution of one board, as each is found."""
    options = _options(timeout, solver, presolve, cardinality, assume, on)
    require_formula(board := one_board(source, kind, formulas=True), options)
    exit = Exit.NO
    for answer in islice(sp.solutions(board, **options), limit):
        text = json.dumps(answer.to_json()) if as_json else str(answer)
        print("\n" * (exit == Exit.YES and "\n" in text) + text)
        exit = Exit.YES
    return exit


@app.command()
def clash(
    sources: Sources = None,
    kind: Kind = None,
    as_json: Json = False,
    timeout: Timeout = None,
    solver: Solver = None,
    cardinality: Cardinality = None,
    assume: Assume = None,
    workers: Workers = None,
) -> Exit:
    """Name clues, or a formula's clauses, that cannot all hold."""
    options = _options(timeout, solver, True, cardinality, assume)
    return run(partial(_ask, _clash, **options), sources, kind, as_json, workers, formulas=True)


def _clash(board: sp.AnyBoard, **options: Any) -> Report:
    if (reasons := sp.clash(board, **options)) is None:
        return Report(Exit.YES, "solvable", lambda: {"status": "solvable", "clash": None})
    clues, noun = [*map(str, reasons)], "clauses" if isinstance(board, sp.Formula) else "clues"
    headline = "unsolvable: " + (f"these {noun} clash" if clues else "the rules clash unaided")
    listed = "\n".join(f"  {clue}" for clue in clues)
    return Report(
        Exit.NO, headline, lambda: {"status": "unsolvable", "clash": clues}, listed.__str__
    )


@app.command()
def forced(
    sources: Sources = None,
    kind: Kind = None,
    as_json: Json = False,
    timeout: Timeout = None,
    solver: Solver = None,
    presolve: Presolve = True,
    cardinality: Cardinality = None,
    assume: Assume = None,
    workers: Workers = None,
) -> Exit:
    """Show what is the same in every solution: cells, with ? elsewhere, or literals."""
    options = _options(timeout, solver, presolve, cardinality, assume)
    return run(partial(_ask, _forced, **options), sources, kind, as_json, workers, formulas=True)


def _forced(board: sp.AnyBoard, **options: Any) -> Report:
    cells = sp.forced(board, **options)
    if isinstance(board, sp.Formula):
        return Report(Exit.YES, f"{len(cells)} literals forced", cells.to_json, cells.__str__)
    headline = "a guess is needed" if cells.guess_needed else f"{len(cells.deduced())} cells forced"
    return Report(
        Exit.NO if cells.guess_needed else Exit.YES, headline, cells.to_json, cells.__str__
    )


@app.command()
def candidates(
    sources: Sources = None,
    kind: Kind = None,
    as_json: Json = False,
    timeout: Timeout = None,
    solver: Solver = None,
    presolve: Presolve = True,
    cardinality: Cardinality = None,
    workers: Workers = None,
) -> Exit:
    """Show the values that each cell takes in some solution."""
    options = _options(timeout, solver, presolve, cardinality, None)
    return run(partial(_candidates, **options), sources, kind, as_json, workers)


def _candidates(board: sp.AnyBoard, **options: Any) -> Report:
    if not (found := sp.candidates(board, **options)).any():
        raise sp.Unsolvable
    headline = f"{(found.sum(axis=-1) > 1).sum()} cells open"
    return Report(Exit.YES, headline, found.to_json, found.__str__)


@app.command()
def rules(source: Source = "-", kind: Kind = None) -> None:
    """Print the rules of one board, for a player."""
    print(sp.rules(one_board(source, kind)))
