"""render: a picture of a board, of a result, or of a pack."""

from __future__ import annotations

import json
import sys
from collections.abc import Sequence
from enum import StrEnum
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import typer

import satpuzzle as sp
from satpuzzle.cli.app import Exit, Json, Kind, Solver, Timeout, app, complain
from satpuzzle.cli.commands.reason import Marks
from satpuzzle.cli.guards import spare_inputs
from satpuzzle.cli.sources import boards_in, is_pack, pack_in, picked

PAGES = ".html", ".htm"


class Show(StrEnum):
    BOARD = "board"
    SOLUTION = "solution"
    PLAN = "plan"
    VERDICT = "verdict"
    FORCED = "forced"
    CANDIDATES = "candidates"
    HINT = "hint"
    PROBABILITIES = "probabilities"
    REDUCTION = "reduction"
    PACK = "pack"


@app.command()
def render(
    source: Annotated[
        str, typer.Argument(help="A file of boards, a pack, a link or a game ID; - for stdin.")
    ] = "-",
    show: Annotated[
        Show | None,
        typer.Option(
            "--show",
            "-s",
            case_sensitive=False,
            metavar="WHAT",
            help=f"One of {', '.join(Show)} [default: board, or pack for a pack].",
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", help="A .svg, .png, .pdf or .html file [default: print SVG]."
        ),
    ] = None,
    title: Annotated[str | None, typer.Option(help="A heading for the picture.")] = None,
    reasons: Annotated[
        bool, typer.Option(help="Whether a page's hints say why, which is slow on some boards.")
    ] = True,
    marks: Marks = None,
    kind: Kind = None,
    as_json: Json = False,
    timeout: Timeout = None,
    solver: Solver = None,
) -> Exit:
    """Draw a board, a result or a pack, as SVG, PNG or PDF; or write a page that plays it."""
    from satpuzzle.render.api import MOST_SIDE_BY_SIDE
    from satpuzzle.render.picture import format_of

    spare_inputs(output, source)
    is_page = output is not None and output.suffix.lower() in PAGES
    ending = "html" if is_page else format_of(output) if output else "svg"
    if show is None:
        is_one = len(picked(source)[1] or ()) == 1 and not is_page
        show = Show.PACK if is_pack(source) and not is_one else Show.BOARD
    if marks and show != Show.HINT:
        raise sp.PuzzleError("--marks is for --show hint")
    if source == "-" and show == Show.REDUCTION:
        raise sp.PuzzleError(f"--show {show} needs a file, not standard input")
    options: dict[str, Any] = {"timeout": timeout, "solver": solver}
    if marks:
        options["marks"] = " ".join(marks)

    exits: Sequence[Exit] = [Exit.YES]
    if output and is_page:
        played = _playable(source, show, kind)
        sp.write_atomically(output, sp.page(played, title=title, reasons=reasons, timeout=timeout))
    elif show == Show.PACK:
        picture = sp.draw(pack_in(source), title=title)
    elif show == Show.REDUCTION:
        picture = sp.draw(_reduction(source, kind), title=title)
    else:
        boards = list(islice(boards_in(source, kind), MOST_SIDE_BY_SIDE + 1))
        if not 1 <= len(boards) <= MOST_SIDE_BY_SIDE:
            raise sp.PuzzleError(f"{source}: a picture holds from 1 to {MOST_SIDE_BY_SIDE} boards")
        pictures, exits = zip(*(_drawn(board, show, options) for board in boards), strict=True)
        picture = pictures[0] if len(boards) == 1 else sp.draw(pictures)
        picture = picture if title is None else sp.draw(picture, title=title)

    if output and not is_page:
        picture.save(output)
    if as_json:
        written = {"output": str(output)} if output else {"svg": picture.svg}
        print(json.dumps({"source": source, "show": show, "format": ending, **written}))
    elif not output:
        sys.stdout.buffer.write(picture.svg.encode())
    return max(exits)


def _playable(source: str, show: Show, kind: str | None) -> sp.Pack | list[sp.AnyBoard]:
    from satpuzzle.web.pages import MOST_LEVELS

    if show == Show.BOARD:
        return list(islice(boards_in(source, kind), MOST_LEVELS + 1))
    if show != Show.PACK:
        raise sp.PuzzleError(f"a page plays a board or a pack: --show {show} is for pictures")
    return pack_in(source)


def _drawn(board: sp.AnyBoard, show: Show, options: dict[str, Any]) -> tuple[sp.Picture, Exit]:
    """A picture even when there is no result to show: then it is the board, and says why."""
    try:
        if show == Show.BOARD:
            return sp.draw(board), Exit.YES
        if show == Show.VERDICT:
            verdict = sp.check(board, **options)
            return sp.draw(verdict), Exit.of(verdict.status)
        if show == Show.PROBABILITIES:
            return sp.draw(board, heat=_chances(board, options)), Exit.YES
        if show == Show.CANDIDATES:
            found = sp.candidates(board, **options)
            return sp.draw(found), Exit.YES if found.any() else Exit.NO
        ask: Any = {Show.FORCED: sp.forced, Show.HINT: sp.hint}.get(show, sp.solve)
        if (result := ask(board, **options)) is None:
            raise sp.Unsolvable
        return sp.draw(result), Exit.of_hint(result) if show == Show.HINT else Exit.YES
    except sp.Unsolvable:
        status, exit = "unsolvable", Exit.NO
    except sp.Undecided:
        status, exit = "undecided", Exit.UNDECIDED
    complain(f"{status}, so the picture shows the board alone")
    return sp.draw(board, title=status.capitalize()), exit


def _chances(board: sp.AnyBoard, options: dict[str, Any]) -> Any:
    counted = sp.marginals(board, **options) if isinstance(board, sp.GridBoard) else None
    if counted is None or counted.values != [0, 1]:
        raise sp.PuzzleError("probabilities are for cells that hold 0 or 1, as in minesweeper")
    return counted.chances(1)


def _reduction(source: str, kind: str | None) -> object:
    from satpuzzle.formats.dimacs import load_dimacs

    build = kind and sp.board_class(kind).reduction
    if not build:
        raise sp.PuzzleError("a reduction needs --kind minesweeper or --kind beacon")
    formula = load_dimacs(source)
    return build(formula.clauses, variables=formula.variables)
