"""verify: whether an answer is right."""

from __future__ import annotations

import json
from typing import Annotated

import typer

import satpuzzle as sp
from satpuzzle.cli.app import Exit, Json, Kind, Source, app
from satpuzzle.cli.sources import one_board, text_of


@app.command()
def verify(
    board: Source = "-",
    answer: Annotated[
        str | None,
        typer.Argument(help="A file of what solve prints, or a pzprv3 file [default: BOARD]."),
    ] = None,
    kind: Kind = None,
    as_json: Json = False,
) -> Exit:
    """Say whether an answer is right, and which rules it breaks."""
    if board == answer == "-":
        raise typer.BadParameter("standard input cannot be both the board and its answer")
    text = text_of(board if answer is None else answer)
    if answer is None and sp.pzprv3.name_in(text) is None:
        from satpuzzle.formats import pack_file

        if pack_file.is_in(text):
            raise sp.PuzzleError("for a whole pack, use pack verify; for a level, give its answer")
        raise sp.PuzzleError("only a pzprv3 file holds its own answer: give the answer's file too")
    puzzle = sp.parse(text, kind) if answer is None else one_board(board, kind)
    faults = sp.verify(puzzle, text)
    status = "wrong" if faults else "right"
    if as_json:
        listed = [fault._asdict() for fault in faults]
        told = {"source": answer or board, "kind": puzzle.kind, "status": status}
        print(json.dumps({**told, "violations": listed}, default=int))
    else:
        print(status, *(f"{fault.rule}: {fault}" for fault in faults), sep="\n")
    return Exit.NO if faults else Exit.YES
