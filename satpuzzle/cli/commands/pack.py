"""pack build, from, extend, verify and schema."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

import satpuzzle as sp
from satpuzzle.cli.app import Cluster, Exit, Json, Kind, Sources, Workers, app, complain, describe
from satpuzzle.cli.guards import require_ending, spare_inputs
from satpuzzle.cli.orders import (
    Clues,
    Options,
    Patience,
    Pattern,
    Puzzles,
    Seed,
    Symmetry,
    read_look,
    read_request,
    running,
)
from satpuzzle.cli.output import summarise
from satpuzzle.cli.sources import named_in

pack = typer.Typer(help="Build, extend and verify packs of levels.", no_args_is_help=True)
app.add_typer(pack, name="pack")

File = Annotated[Path, typer.Argument(help="The pack's JSON file.")]
NewFile = Annotated[Path, typer.Option("--output", "-o", help="The pack's JSON file.")]
Grades = Annotated[
    str | None, typer.Option(help="One grade, or a curve: horn,3-sat or 1:3,20:10,200:42.")
]
Difficulty = Annotated[
    str | None, typer.Option(help="One, or a curve: easy,hard or 1:easy,200:expert.")
]
Size = Annotated[str | None, typer.Option(help="One size, or a curve: 6,8 or 1:6,50:8x9.")]
World = Annotated[int | None, typer.Option(help="Levels in each world.")]
Start = Annotated[
    str | None, typer.Option(help="YYYY-MM-DD: make a calendar, with a level for each day.")
]
Hints = Annotated[bool, typer.Option("--hints", help="Store the steps of each level's solve.")]
Rules = Annotated[bool, typer.Option("--rules", help="Store each level's rules in words.")]
Sort = Annotated[
    bool, typer.Option("--sort", help="Put the easiest first or, in a calendar, on Mondays.")
]


@pack.command()
def build(
    kinds: Puzzles,
    output: NewFile,
    levels: Annotated[
        int, typer.Option("--levels", "--days", "-n", help="How many levels, or days.")
    ] = 100,
    grades: Grades = None,
    difficulty: Difficulty = None,
    size: Size = None,
    symmetry: Symmetry = None,
    clues: Clues = None,
    pattern: Pattern = None,
    world: World = None,
    sawtooth: Annotated[float, typer.Option(help="How far back a world opens, 0 to 1.")] = 0,
    start: Start = None,
    hints: Hints = False,
    rules: Rules = False,
    seed: Seed = None,
    settings: Options = None,
    as_json: Json = False,
    timeout: Patience = 60,
    workers: Workers = None,
    cluster: Cluster = None,
) -> Exit:
    """Generate a pack. If it is cut short, the same command resumes it."""
    look = read_look(symmetry, clues, pattern, output)
    by_kind, request = read_request(kinds, size, grades, difficulty, settings, look)
    request |= {"world": world, "sawtooth": sawtooth, "start": start, "seed": seed}
    request |= {"with_hints": hints, "with_rules": rules, "timeout": timeout}
    make = partial(sp.build_pack, by_kind, levels, output, **request)
    return _write(make, output, levels, as_json, workers, cluster)


@pack.command("from")
def from_boards(
    output: NewFile,
    sources: Sources = None,
    kind: Kind = None,
    sort: Sort = False,
    world: World = None,
    start: Start = None,
    hints: Hints = False,
    rules: Rules = False,
    as_json: Json = False,
    timeout: Patience = 60,
    workers: Workers = None,
    cluster: Cluster = None,
) -> Exit:
    """Make a pack of your own boards. Any that is unfair or a repeat is named, and none is made."""
    spare_inputs(output, *sources or ["-"])
    boards = _named_boards(sources or ["-"], kind)
    request: dict[str, Any] = {"sort": sort, "world": world, "start": start, "timeout": timeout}
    make = partial(sp.pack_from, boards, output, with_hints=hints, with_rules=rules, **request)
    return _write(make, output, len(boards), as_json, workers, cluster)


@pack.command()
def extend(
    path: File,
    sources: Annotated[
        list[str] | None, typer.Argument(help="Boards of your own to add; - for standard input.")
    ] = None,
    levels: Annotated[
        int | None, typer.Option("--levels", "--days", "-n", help="How many to generate instead.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write here [default: the same file].")
    ] = None,
    kind: Annotated[
        str | None,
        typer.Option("--kind", "-k", help="The kinds to generate, or that of the boards."),
    ] = None,
    grades: Grades = None,
    difficulty: Difficulty = None,
    size: Size = None,
    symmetry: Symmetry = None,
    clues: Clues = None,
    pattern: Pattern = None,
    sort: Sort = False,
    seed: Seed = None,
    settings: Options = None,
    as_json: Json = False,
    timeout: Patience = 60,
    workers: Workers = None,
    cluster: Cluster = None,
) -> Exit:
    """Add levels to a pack. Its dates, worlds and curves go on, and no level changes or repeats."""
    if (levels is None) == (not sources):
        raise sp.PuzzleError("give either --levels, to generate some, or boards to add")
    spare_inputs(output, *sources or ())
    kinds = [kind] if kind and not sources else []
    look = read_look(symmetry, clues, pattern, output)
    by_kind, request = read_request(kinds, size, grades, difficulty, settings, look)
    request |= {"kind": by_kind or None, "sort": sort, "seed": seed, "timeout": timeout}
    boards = _named_boards(sources or [], kind)
    more = boards if levels is None else levels
    make = partial(sp.extend_pack, path, more, output or path, **request)
    return _write(make, output or path, levels or len(boards), as_json, workers, cluster)


@pack.command()
def verify(
    path: File,
    as_json: Json = False,
    timeout: Patience = 60,
    workers: Workers = None,
    cluster: Cluster = None,
) -> Exit:
    """Prove every level again, and name each one that fails."""
    loaded = sp.load_pack(path)
    with running("levels", len(loaded), workers, cluster) as options:
        failures = sp.verify_pack(loaded, timeout=timeout, **options)
    if not loaded.on_current_scale:
        complain("the grades that are on an older scale were not measured again")
    if as_json:
        print(json.dumps({"levels": len(loaded), "failures": [f._asdict() for f in failures]}))
    else:
        failing = len({failure.level for failure in failures})
        print(*failures, f"{len(loaded) - failing} of {len(loaded)} levels pass", sep="\n")
    return Exit.NO if failures else Exit.YES


@pack.command()
def schema() -> None:
    """Print the JSON Schema of packs."""
    print(json.dumps(sp.pack_schema(), indent=2))


def _named_boards(sources: list[str], kind: str | None) -> list[Any]:
    found = [named for source in sources for named in named_in(source, kind)]
    faults = [(name, each) for name, each in found if isinstance(each, Exception)]
    for name, fault in faults:
        complain(f"{name}: {describe(fault).removeprefix(f'{name}: ')}")
    if faults:
        raise typer.Exit(Exit.BAD_INPUT)
    return found


def _write(
    make: Callable[..., sp.Pack],
    output: Path,
    count: int,
    as_json: bool,
    workers: int | None,
    cluster: str | None,
) -> Exit:
    require_ending(output, "JSON", ".json")
    try:
        with running("levels", count, workers, cluster) as options:
            made = make(**options)
    except sp.Refused as refusal:
        for reason in *refusal.reasons, f"{output} was not written":
            complain(reason)
        return Exit.NO
    summary = {"path": str(output), "levels": len(made), "seed": made.seed}
    said = f"{len(made)} levels" + f", seed {made.seed}" * (made.seed is not None)
    summarise(output, said, summary, as_json)
    return Exit.YES
