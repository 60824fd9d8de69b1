"""Marking a model's reply by the rules."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Literal

from satpuzzle.boards import AnyBoard, GridBoard
from satpuzzle.core import PuzzleError, Undecided
from satpuzzle.datasets.forms import forms_of
from satpuzzle.datasets.forms.form import Form
from satpuzzle.datasets.replies import Reply, Unreadable
from satpuzzle.driver import verify
from satpuzzle.driver.verification import decoded, read_solution
from satpuzzle.formats import parse
from satpuzzle.model import Solution

PROSE = re.compile(r"[a-zA-Z]{3}|```|\dc\d|[:(]")
DRAWN = re.compile(r"\S[-=]\S|\|")
OWN_JSON = re.compile(r'\{\s*"(?:grid|across|down|moves|cost)"[^{}]*+\}')


@dataclass(frozen=True)
class Mark:
    """What a reply earns. It is true only if the reply is `right`."""

    status: Literal["right", "wrong", "unreadable"]
    reason: str = ""  # the first rule that it breaks, or why it cannot be read
    cost: int | None = None  # of a plan that wins, which need not be a shortest

    def __bool__(self) -> bool:
        return self.status == "right"

    def __str__(self) -> str:
        return f"{self.status}: {self.reason}" if self.reason else self.status


def mark(puzzle: AnyBoard | Mapping[str, Any], reply: object) -> Mark:
    """Mark a model's text, for a board or a dataset's record. No reply makes this raise.

    Its last attempt is judged by the rules checker alone, so any right answer passes.
    """
    board = board_in(puzzle) if isinstance(puzzle, Mapping) else puzzle
    return marked(board, forms_of(board), reply)


def board_in(record: Mapping[str, Any]) -> AnyBoard:
    if not (isinstance(record.get("board"), str) and isinstance(record.get("kind"), str)):
        raise PuzzleError("a dataset's record has a kind and a board, as text")
    return parse(record["board"], record["kind"])


def marked(board: AnyBoard, forms: list[Form], reply: object) -> Mark:
    if not isinstance(reply, str):
        return Mark("unreadable", f"the reply is {type(reply).__name__}, not text")
    try:
        answer = _answer(board, forms, Reply.of(reply))
        broken = verify(board, answer)
    except (PuzzleError, Undecided) as error:
        return Mark("unreadable", str(error))
    if broken:
        return Mark("wrong", str(broken[0]))
    game: Any = board
    return Mark(
        "right", "", None if isinstance(board, GridBoard) else game.cost(game.listed(answer))
    )


def _answer(board: AnyBoard, forms: list[Form], reply: Reply) -> Any:
    printed, rest = _as_printed(board, forms, reply)
    parts = [form.read(rest) for form in forms]
    if printed is not None and not any(parts):
        return printed
    if not all(parts):
        raise Unreadable("a part of the answer is missing" if any(parts) else "there is no answer")
    return {name: layer for part in parts for name, layer in (part or {}).items()}


def _as_printed(board: AnyBoard, forms: list[Form], reply: Reply) -> tuple[Any, Reply]:
    """The last answer that is in JSON or drawn as `solve` gives it, if any; and what follows."""
    text, found = "\n".join(reply.lines), None
    for each in list(OWN_JSON.finditer(text))[-1:]:
        with suppress(PuzzleError):
            found, reply = decoded(each[0]), reply._replace(lines=text[each.end() :].splitlines())
    if isinstance(board, GridBoard) and "across" in forms[0].model.layers:
        blocks = [[*block] for _, block in groupby(reply.lines, lambda x: bool(PROSE.search(x)))]
        for at in reversed(range(len(blocks))):
            if len(blocks[at]) >= board.shape[0] and DRAWN.search(text := "\n".join(blocks[at])):
                with suppress(PuzzleError, IndexError):
                    if isinstance(drawn := read_solution(board, text), Solution):
                        rest = [line for block in blocks[at + 1 :] for line in block]
                        return drawn, reply._replace(lines=rest)
                break
    return found, reply
