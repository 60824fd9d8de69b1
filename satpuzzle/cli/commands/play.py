"""play: boards in a browser, with the engine behind them."""

from __future__ import annotations

import os
from itertools import islice
from typing import Annotated, Any

import typer

import satpuzzle as sp
from satpuzzle.cli.app import Browser, Kind, Port, app
from satpuzzle.cli.orders import Seed, read_size
from satpuzzle.cli.sources import boards_in, file_of, is_inline, is_pack, pack_in


@app.command()
def play(
    source: Annotated[
        str | None,
        typer.Argument(
            help="A file of boards, a pack, a link, a game ID or a kind [default: a gallery].",
            metavar="[FILE|LINK|KIND]",
        ),
    ] = None,
    size: Annotated[str | None, typer.Option(help="For a kind: N or ROWSxCOLUMNS.")] = None,
    difficulty: Annotated[
        str | None, typer.Option(help="For a kind: easy, medium, hard or expert.")
    ] = None,
    seed: Seed = None,
    kind: Kind = None,
    port: Port = None,
    browser: Browser = True,
    timeout: Annotated[float, typer.Option(min=0, help="Seconds for each board or hint.")] = 60,
) -> None:
    """Play in a browser, with hints and new boards."""
    what = kind if source is None else _named(source, kind)
    order = {"size": read_size(size), "difficulty": difficulty, "seed": seed}
    sp.serve(what, **order, port=port, browser=browser, timeout=timeout)


def _named(source: str, kind: str | None) -> Any:
    from satpuzzle.boards.registry import kind_named
    from satpuzzle.web.pages import MOST_LEVELS

    if not os.path.isfile(source) and kind_named(source):
        return source
    if not (source == "-" or is_inline(source) or os.path.exists(file_of(source))):
        raise sp.PuzzleError(f"{source} is neither a file nor a kind: see `satpuzzle kinds`")
    if is_pack(source):
        return pack_in(source)
    return list(islice(boards_in(source, kind), MOST_LEVELS + 1))
