"""generate, climb, and pack build, verify and schema."""

from __future__ import annotations

import contextlib
import inspect
import json
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

import satpuzzle as sp
from satpuzzle.cli.app import Cluster, Exit, Json, Kind, Source, Workers, app, complain, dask_client
from satpuzzle.cli.guards import require_ending, spare_inputs
from satpuzzle.cli.output import write_boards
from satpuzzle.cli.progress import progress_bar
from satpuzzle.cli.series import write_series
from satpuzzle.cli.sources import one_board

SWITCHES = dict.fromkeys(["yes", "true", "on"], "true") | dict.fromkeys(
    ["no", "false", "off"], "false"
)

pack = typer.Typer(help="Build and verify packs of levels.", no_args_is_help=True)
app.add_typer(pack, name="pack")

Puzzle = Annotated[str, typer.Argument(help="The kind of puzzle.")]
Seed = Annotated[int | None, typer.Option(min=0, help="Makes the result repeatable.")]
Output = Annotated[Path | None, typer.Option("--output", "-o", help="Write here instead.")]
Options = Annotated[
    list[str] | None, typer.Option("--set", help="NAME=VALUE: an option of the puzzle's generator.")
]
Patience = Annotated[float, typer.Option(min=0, help="Seconds allowed for each board.")]


@app.command()
def generate(
    kind: Puzzle,
    size: Annotated[str | None, typer.Option(help="N or ROWSxCOLUMNS.")] = None,
    grade: Annotated[str | None, typer.Option(help="A level, a rung or a plan's length.")] = None,
    difficulty: Annotated[str | None, typer.Option(help="easy, medium, hard or expert.")] = None,
    seed: Seed = None,
    number: Annotated[int, typer.Option("--number", "-n", min=1, help="How many boards.")] = 1,
    picture: Annotated[Path | None, typer.Option(help="For nonograms: an image to draw.")] = None,
    settings: Options = None,
    output: Output = None,
    as_json: Json = False,
    timeout: Patience = 60,
    workers: Workers = None,
) -> None:
    """Make fair boards of a grade or difficulty. Further boards take the following seeds."""
    from satpuzzle.design.seeds import seed_or_fresh

    if picture:
        spare_inputs(output, picture)
        if grade or difficulty or number > 1:
            raise sp.PuzzleError("--picture makes one simple board, so it takes no grade or number")
        options = {**_options(settings), "seed": seed or 0, "timeout": timeout}
        made = _pictured(kind, picture, _size(size), options)
        complain(" ".join([f"{len(made.changed)} cells changed", *map(sp.cell_name, made.changed)]))
        write_boards([made.board], output, as_json)
        return
    first = seed_or_fresh(seed)
    if seed is None and not as_json:
        complain(f"seed {first}")
    options = {**_options(settings), "difficulty": difficulty, "timeout": timeout}
    make = partial(sp.generate, kind, _size(size), grade, **options)
    write_series(make, range(first, first + number), output, as_json, workers)


def _pictured(kind: str, path: Path, size: Any, options: dict[str, Any]) -> Any:
    trace = getattr(sp.board_class(kind).recipe, "from_picture", None)
    if trace is None:
        raise sp.PuzzleError(f"a {kind} cannot be made from a picture")
    try:
        return trace(path, size, **options)
    except TypeError as error:
        raise sp.PuzzleError(f"bad --set: {error}") from None


@app.command()
def climb(
    source: Source = "-",
    kind: Kind = None,
    target: Annotated[float | None, typer.Option(help="A score [default: the highest].")] = None,
    steps: Annotated[int, typer.Option(min=0, help="Changes to try from each start.")] = 200,
    restarts: Annotated[int, typer.Option(min=0, help="Further starts.")] = 0,
    seed: Seed = None,
    as_json: Json = False,
    timeout: Annotated[float | None, typer.Option(min=0, help="Seconds allowed in all.")] = None,
) -> None:
    """Change a board in small steps to move its score, keeping it fair."""
    board = one_board(source, kind)
    best = sp.climb(
        board, target=target, steps=steps, restarts=restarts, seed=seed, timeout=timeout
    )
    if as_json:
        figures = {"score": best.value, "start_score": best.start_value, "finished": best.finished}
        print(json.dumps({"text": sp.dumps(best.board), "seed": best.seed, **figures}))
    else:
        complain(f"score {best.start_value:.3f} to {best.value:.3f}, seed {best.seed}")
        print(sp.dumps(best.board), end="")


@pack.command()
def build(
    kind: Puzzle,
    output: Annotated[Path, typer.Option("--output", "-o", help="The pack's JSON file.")],
    levels: Annotated[int, typer.Option("--levels", "-n", help="How many levels.")] = 100,
    grades: Annotated[
        str | None, typer.Option(help="One grade, or a curve: horn,3-sat or 1:3,20:10,200:42.")
    ] = None,
    difficulty: Annotated[
        str | None, typer.Option(help="One, or a curve: easy,hard or 1:easy,200:expert.")
    ] = None,
    size: Annotated[
        str | None, typer.Option(help="One size, or a curve: 6,8 or 1:6,50:8x9.")
    ] = None,
    world: Annotated[int | None, typer.Option(help="Levels in each world.")] = None,
    sawtooth: Annotated[float, typer.Option(help="How far back a world opens, 0 to 1.")] = 0,
    seed: Seed = None,
    settings: Options = None,
    as_json: Json = False,
    timeout: Patience = 60,
    workers: Workers = None,
    cluster: Cluster = None,
) -> None:
    """Generate a pack. If it is cut short, the same command resumes it."""
    from satpuzzle.core.files import is_stream

    require_ending(output, "JSON", ".json")
    curves = {"grades": _curve(grades, str), "size": _curve(size, _size)}
    curves["difficulty"] = _curve(difficulty, str)
    request = {**curves, "world": world, "sawtooth": sawtooth, "seed": seed, "timeout": timeout}
    with _running(cluster, workers, levels) as running:
        built = sp.build_pack(kind, levels, output, **{**_options(settings), **request, **running})
    summary = {"path": str(output), "levels": len(built), "seed": built.seed}
    said = "{path}: {levels} levels, seed {seed}".format(**summary)
    (complain if is_stream(output) else print)(json.dumps(summary) if as_json else said)


@pack.command()
def verify(
    path: Annotated[Path, typer.Argument(help="The pack's JSON file.")],
    as_json: Json = False,
    timeout: Patience = 60,
    workers: Workers = None,
    cluster: Cluster = None,
) -> None:
    """Prove every level again, and name each one that fails."""
    loaded = sp.load_pack(path)
    with _running(cluster, workers, len(loaded)) as running:
        failures = sp.verify_pack(loaded, timeout=timeout, **running)
    if not loaded.on_current_scale:
        complain("the grades are on an older scale, and were not measured again")
    if as_json:
        print(json.dumps({"levels": len(loaded), "failures": [f._asdict() for f in failures]}))
    else:
        failing = len({failure.level for failure in failures})
        print(*failures, f"{len(loaded) - failing} of {len(loaded)} levels pass", sep="\n")
    raise typer.Exit(Exit.NO if failures else Exit.YES)


@pack.command()
def schema() -> None:
    """Print the JSON Schema of packs."""
    print(json.dumps(sp.pack_schema(), indent=2))


@contextlib.contextmanager
def _running(cluster: str | None, workers: int | None, levels: int) -> Iterator[dict[str, Any]]:
    with dask_client(cluster) as client, progress_bar("levels", levels) as progress:
        yield {"workers": workers, "client": client, "progress": progress}


def _size(text: str | None) -> Any:
    try:
        return text and (int(text) if text.isdecimal() else sp.BOX.read(text))
    except ValueError:
        raise sp.PuzzleError(f"a size is N or ROWSxCOLUMNS, not {text!r}") from None


def _curve(text: str | None, read: Callable[[str], Any]) -> Any:
    if text is None:
        return None
    points = [point.strip().rpartition(":") for point in text.split(",")]
    if all(number.isdecimal() for number, _, _ in points):
        return {int(number): read(value) for number, _, value in points}
    if any(colon for _, colon, _ in points):
        raise sp.PuzzleError(f"give every point of {text!r} a level number, or none of them")
    return [read(value) for _, _, value in points]


def _options(settings: list[str] | None) -> dict[str, Any]:
    options: dict[str, Any] = {}
    for setting in settings or ():
        name, equals, text = setting.partition("=")
        if not equals:
            raise sp.PuzzleError(f"--set takes NAME=VALUE, not {setting!r}")
        if name in inspect.signature(sp.build_pack).parameters or name == "grade":
            raise sp.PuzzleError(f"--set is for the puzzle's own options, and {name!r} is not one")
        try:
            value = json.loads(SWITCHES.get(text.lower(), text))
        except ValueError:
            value = text
        options[name.replace("-", "_")] = value
    return options
