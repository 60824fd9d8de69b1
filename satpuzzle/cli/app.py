"""The Typer application, its exit codes, and the options that verbs share."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from typing import Annotated, Any

import typer
from typer.core import TyperGroup


class Exit(IntEnum):
    """With several boards, bad input outranks undecided, which outranks a no."""

    YES = 0
    NO = 1
    BAD_INPUT = 2
    UNDECIDED = 3

    @staticmethod
    def of(status: str) -> "Exit":
        """For a verdict's status."""
        return {"unique": Exit.YES, "undecided": Exit.UNDECIDED}.get(status, Exit.NO)

    @staticmethod
    def of_hint(hint: Any) -> "Exit":
        return Exit.NO if hint.sort in ("mistake", "guess") else Exit.YES


class Group(TyperGroup):
    """A verb returns its `Exit`, or nothing for a yes."""

    def invoke(self, ctx: Any) -> Any:
        try:
            try:
                raise typer.Exit(super().invoke(ctx) or Exit.YES)
            finally:
                sys.stdout.flush()
        except EOFError as error:  # Typer would take it for a refused prompt, and exit with 1
            raise RuntimeError(f"data ended early: {error}") from error
        except OSError as error:
            if not _is_closed_pipe(error):
                raise
            # Typer would exit with 1, which here means "no". A shell reports 141 for a closed pipe.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise typer.Exit(141) from None


def _is_closed_pipe(error: OSError) -> bool:
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


app = typer.Typer(
    cls=Group,
    help="Solve, check, count, explain, grade and generate logic puzzles.",
    epilog="Exit status: 0 yes, 1 no (unsolvable, not unique, a failing level), 2 bad input, "
    "3 undecided, 4 an internal failure, 130 interrupted.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print("satpuzzle", version("satpuzzle"))
        raise typer.Exit


@app.callback()
def _before_any_verb(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


Sources = Annotated[
    list[str] | None,
    typer.Argument(help="Files, links or game IDs; - or nothing for standard input."),
]
Source = Annotated[str, typer.Argument(help="A file, link or game ID; - for standard input.")]
Kind = Annotated[
    str | None, typer.Option("--kind", "-k", help="The puzzle, where the input does not say.")
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
Timeout = Annotated[float | None, typer.Option(min=0, help="Seconds allowed for each board.")]
Solver = Annotated[
    str | None,
    typer.Option(help="cadical (the default), glucose, picosat, or any by its name in PySAT."),
]
Cardinality = Annotated[
    str | None, typer.Option(help="One of PySAT's encodings for counts, such as totalizer.")
]
Assume = Annotated[
    list[str] | None, typer.Option(help="For a formula: literals to take as true, such as 1,-2.")
]
On = Annotated[
    list[str] | None, typer.Option(help="For a formula: the variables that tell solutions apart.")
]
Presolve = Annotated[bool, typer.Option(help="Decide what can be decided before building clauses.")]
Workers = Annotated[
    int | None,
    typer.Option("--workers", "-j", min=1, help="Processes to use [default: all cores]."),
]
Port = Annotated[
    int | None, typer.Option(min=0, max=65535, help="To listen on [default: the usual, if free].")
]
Browser = Annotated[bool, typer.Option(help="Open the page in a browser.")]
Cluster = Annotated[str | None, typer.Option(help="The address of a Dask scheduler to run on.")]


@contextmanager
def dask_client(address: str | None) -> Iterator[Any]:
    if address is None:
        yield None
        return
    try:
        from distributed import Client
    except ImportError:
        raise typer.BadParameter("--cluster needs satpuzzle's 'dask' extra") from None
    with Client(address) as client:
        yield client


def narrowing(assume: list[str] | None, on: list[str] | None) -> dict[str, Any]:
    """`--assume` and `--on`, where given, as a query's options."""
    options = {}
    for name, given in ("assume", assume), ("on", on):
        if given:
            words = " ".join(given).replace(",", " ").split()
            try:
                options[name] = list(map(int, words[:-1] if words[-1:] == ["0"] else words))
            except ValueError:
                raise typer.BadParameter(f"--{name} takes DIMACS numbers, such as 1,2") from None
    return options


def describe(error: Exception | str) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)


def complain(error: Exception | str) -> None:
    print(f"satpuzzle: {describe(error)}", file=sys.stderr)
