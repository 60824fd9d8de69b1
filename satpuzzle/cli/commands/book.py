"""book: boards and packs as a PDF for print on demand."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

import satpuzzle as sp
from satpuzzle.cli.app import Exit, Json, Kind, Sources, Timeout, app, complain
from satpuzzle.cli.guards import require_ending, spare_inputs
from satpuzzle.cli.output import summarise
from satpuzzle.cli.sources import boards_in, is_pack, pack_in


@app.command()
def book(
    output: Annotated[Path, typer.Option("--output", "-o", help="The PDF file to write.")],
    sources: Sources = None,
    trim: Annotated[
        str, typer.Option(help="The page: 6x9 or any size in inches, 148x210mm, A4 or A5.")
    ] = "6x9",
    title: Annotated[str | None, typer.Option(help="[default: the puzzle's name]")] = None,
    subtitle: str = "",
    author: str = "",
    copyright: Annotated[str, typer.Option(help="The text of the copyright page.")] = "",
    per_page: Annotated[
        int | None, typer.Option(help="Puzzles a page, 1 to 6 [default: as many as are roomy].")
    ] = None,
    answers_per_page: Annotated[int | None, typer.Option(help="From 1 to 24.")] = None,
    large_print: Annotated[
        bool, typer.Option("--large-print", help="Write nothing under 16 points.")
    ] = False,
    points: Annotated[
        float | None, typer.Option(help="Large print of this size, such as 18.")
    ] = None,
    colour: Annotated[
        bool, typer.Option("--colour", "--color", help="Print in colour, not black and grey.")
    ] = False,
    sections: Annotated[
        str | None,
        typer.Option(help="By difficulty, kind, month or none [default: month if dated]."),
    ] = None,
    example: Annotated[
        list[str] | None, typer.Option(help="A board of your own for a rules page to work.")
    ] = None,
    font: Annotated[
        list[Path] | None, typer.Option(help="A TrueType file for the text; again for its bold.")
    ] = None,
    bookmarks: Annotated[bool, typer.Option(help="Keep bookmarks and metadata.")] = True,
    kind: Kind = None,
    as_json: Json = False,
    timeout: Timeout = None,
) -> Exit:
    """Make boards and packs into a book for print on demand, with rules and answers."""
    from satpuzzle.packs.fairness import Unfair

    sources = sources or ["-"]
    require_ending(output, "a PDF", ".pdf")
    spare_inputs(output, *sources, *example or (), *font or ())
    try:
        made = sp.book(
            _read(sources, kind),
            output,
            trim,
            title=title,
            subtitle=subtitle,
            author=author,
            copyright=copyright,
            per_page=per_page,
            answers_per_page=answers_per_page,
            large_print=large_print if points is None else points,
            colour=colour,
            sections=sections,
            examples=[board for source in example or () for board in boards_in(source, kind)],
            font=font,
            bookmarks=bookmarks,
            timeout=timeout,
        )
    except Unfair as error:
        complain(error)
        return Exit.NO
    for remark in made.remarks:
        complain(remark)
    facts = {name: getattr(made, name) for name in ("pages", "trim", "gutter", "remarks")}
    puzzles = [puzzle._asdict() for puzzle in made.puzzles]
    summarise(output, str(made), {"output": str(output), **facts, "puzzles": puzzles}, as_json)
    return Exit.YES


def _read(sources: list[str], kind: str | None) -> Iterator[Any]:
    for source in sources:
        try:
            yield from [pack_in(source)] if is_pack(source) else boards_in(source, kind)
        except sp.PuzzleError as error:
            raise sp.PuzzleError(f"{source:.80}: {error}") from None
