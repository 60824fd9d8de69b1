"""hint, explain and grade."""

from __future__ import annotations

from enum import StrEnum
from functools import partial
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


class Strength(StrEnum):
    WHERE = "where"
    RULE = "rule"
    STEP = "step"


Marks = Annotated[
    list[str] | None,
    typer.Option(
        "--marks", "-m", help="Like 'r1c3=5 r2c2=1/7' or down:r1c1=1; or the moves so far."
    ),
]


@app.command()
def hint(
    sources: Sources = None,
    marks: Marks = None,
    strength: Annotated[
        Strength, typer.Option(help="Say only where to look, or which rule, or the whole step.")
    ] = Strength.STEP,
    kind: Kind = None,
    as_json: Json = False,
    timeout: Timeout = None,
    solver: Solver = None,
    presolve: Presolve = True,
    workers: Workers = None,
) -> Exit:
    """Point out a wrong mark, or give the easiest next step."""
    options: dict[str, Any] = {"timeout": timeout, "solver": solver, "presolve": presolve}
    ask = partial(_hint, marks=marks and " ".join(marks), strength=strength.value, **options)
    return run(ask, sources, kind, as_json, workers)


def _hint(board: sp.AnyBoard, strength: str, **options: Any) -> Report:
    step = sp.hint(board, **options).at(strength)
    return Report(Exit.of_hint(step), str(step), step.to_json)


@app.command()
def explain(
    sources: Sources = None,
    marks: Marks = None,
    kind: Kind = None,
    as_json: Json = False,
    timeout: Timeout = None,
    solver: Solver = None,
    presolve: Presolve = True,
    workers: Workers = None,
) -> Exit:
    """Solve a board step by step."""
    options: dict[str, Any] = {"timeout": timeout, "solver": solver, "presolve": presolve}
    ask = partial(_explain, marks=marks and " ".join(marks), **options)
    return run(ask, sources, kind, as_json, workers)


def _explain(board: sp.AnyBoard, **options: Any) -> Report:
    steps = sp.explain(board, **options)
    return Report(
        max(map(Exit.of_hint, steps), default=Exit.YES),
        f"{len(steps)} step{'s' * (len(steps) != 1)}",
        lambda: {"steps": [step.to_json() for step in steps]},
        lambda: str(sp.Explanation(steps)),
    )


@app.command()
def grade(
    sources: Sources = None,
    without: Annotated[
        list[str] | None, typer.Option(help="A rung of the ladder to switch off; may be repeated.")
    ] = None,
    kind: Kind = None,
    as_json: Json = False,
    timeout: Timeout = None,
    solver: Solver = None,
    presolve: Presolve = True,
    workers: Workers = None,
    cluster: Cluster = None,
) -> Exit:
    """Say how hard a board is: its level, technique and score; its difficulty and rating."""
    options: dict[str, Any] = {"timeout": timeout, "solver": solver, "presolve": presolve}
    dropped = " ".join(without or []).replace(",", " ").split()
    ask = partial(_grade, without=dropped, **options)
    return run(ask, sources, kind, as_json, workers, cluster)


def _grade(board: sp.AnyBoard, **options: Any) -> Report:
    graded = sp.grade(board, **options)
    return Report(Exit.of(graded.status), str(graded), graded.to_json)
