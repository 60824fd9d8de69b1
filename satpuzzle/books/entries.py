"""From what a book is given to its puzzles: proved fair, graded, and put in sections."""

from __future__ import annotations

import datetime
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from satpuzzle.boards import AnyBoard, Board
from satpuzzle.boards.registry import genre_name
from satpuzzle.core import Budget, PuzzleError, Undecided, Unsolvable
from satpuzzle.packs import Level, Pack
from satpuzzle.packs.fairness import Unfair, fair_answer, for_paper
from satpuzzle.planning import Plan
from satpuzzle.reasoning import DIFFICULTIES, grade
from satpuzzle.render.contact_sheet import as_printed, naming_faults

Boards: TypeAlias = AnyBoard | Pack | Iterable[AnyBoard | Pack]

MOST_PUZZLES, MOST_NAMED = 5000, 10
MONTHS = "January February March April May June July August September October November December"


@dataclass
class Entry:
    place: int  # among the boards that were given, from 1
    board: Any
    answer: Any = None  # a `Plan`, or a solution's layers
    difficulty: str | None = None
    date: datetime.date | None = None
    number: int = 0  # as it is printed

    @property
    def kind(self) -> str:
        return genre_name(type(self.board))

    def __str__(self) -> str:
        size = "{}x{} ".format(*self.board.shape) * all(self.board.shape)
        return f"board {self.place} ({size}{self.kind})"


class Section(NamedTuple):
    title: str
    entries: list[Entry]


def day_of(date: datetime.date) -> str:
    return f"{date.day} {month_of(date)}"


def month_of(date: datetime.date) -> str:
    return f"{MONTHS.split()[date.month - 1]} {date.year}"


def sections_of(
    boards: Boards | Mapping[str, Boards], by: str | None, timeout: float | None
) -> list[Section]:
    """Raises `Unfair`, naming boards by their places in what was given."""
    if by not in (None, *HEADINGS):
        raise PuzzleError(f"sections are by {', '.join(HEADINGS)}, not {by!r:.40}")
    if by and isinstance(boards, Mapping):
        raise PuzzleError("a mapping of titles to boards has its own sections")
    entries: list[Entry] = []
    sections = []
    for title, part in boards.items() if isinstance(boards, Mapping) else [("", boards)]:
        first = len(entries)
        for entry in _entries(part):
            entries.append(entry)
            entry.place = len(entries)
            if not all(entry.board.shape):
                raise PuzzleError(f"{entry} has no grid to print")
            if len(entries) > MOST_PUZZLES:
                raise PuzzleError(f"too many: a book holds {MOST_PUZZLES:,} puzzles")
        if len(entries) == first:
            raise PuzzleError(f"the section {title!r:.40} is empty" if title else "no boards")
        sections.append(Section(str(title), entries[first:]))
    if not entries:
        raise PuzzleError("no boards")
    undated = next((entry for entry in entries if not entry.date), None)
    if by == "month" and undated:
        raise PuzzleError(f"{undated} has no date, so sections cannot be by month")
    if faults := [f"{entry}: {fault}" for entry in entries if (fault := _solved(entry, timeout))]:
        raise Unfair(listed(faults))
    if not isinstance(boards, Mapping):
        sections = _grouped(entries, by or ("difficulty" if undated else "month"))
    for number, entry in enumerate((e for section in sections for e in section.entries), 1):
        entry.number = number
    return sections


def listed(faults: list[str]) -> str:
    more = len(faults) - MOST_NAMED
    return "; ".join(faults[:MOST_NAMED]) + f"; and {more:,} more" * (more > 0)


def _entries(given: Any) -> Iterator[Entry]:
    for thing in given if _is_list(given) else [given]:
        if isinstance(thing, Pack):
            yield from (entry_of(thing, level) for level in thing.levels)
        elif isinstance(thing, Board):
            yield Entry(0, for_paper(thing, {}))
        else:
            raise PuzzleError(f"a book takes boards and packs, not {thing!r:.40}")


def _is_list(given: object) -> bool:
    return isinstance(given, Iterable) and not isinstance(given, str | bytes | Pack)


def entry_of(pack: Pack, level: Level) -> Entry:
    with naming_faults(level):
        board, is_graded = as_printed(pack, level)
        word = level.grade.get("difficulty") if is_graded and pack.on_current_scale else None
        date = datetime.date.fromisoformat(level.date) if level.date else None
    return Entry(level.number, board, None, word if word in DIFFICULTIES else None, date)


def fair_examples(boards: Boards, timeout: float | None) -> list[AnyBoard]:
    entries = [*_entries(boards)]
    for entry in entries:
        if fault := _solved(entry, timeout):
            raise Unfair(f"the example of {entry.kind}: {fault}")
    return [entry.board for entry in entries]


def _solved(entry: Entry, timeout: float | None) -> str | None:
    """Give an entry its answer and difficulty, or say why it is unfair."""
    try:
        answer = fair_answer(entry.board, Budget(timeout))
        entry.answer = answer if isinstance(answer, Plan) else answer.layers
        entry.difficulty = entry.difficulty or grade(entry.board, timeout=timeout).difficulty
    except (Unfair, Unsolvable) as error:
        return str(error)
    except Undecided:
        raise Undecided(f"{entry} was not solved and graded in time: allow longer") from None
    return None


HEADINGS: dict[str, Callable[[Any], str]] = {
    "difficulty": lambda entry: (entry.difficulty or "ungraded").capitalize(),
    "kind": lambda entry: entry.kind,
    "month": lambda entry: month_of(entry.date),
    "none": lambda entry: "Puzzles",
}


def _grouped(entries: list[Entry], by: str) -> list[Section]:
    kinds = {kind: n for n, kind in enumerate(dict.fromkeys(entry.kind for entry in entries))}
    ranks: dict[str | None, int] = {word: n for n, word in enumerate(DIFFICULTIES)}

    def order(entry: Entry) -> Any:
        rank, kind = ranks.get(entry.difficulty, len(ranks)), kinds[entry.kind]
        return {"difficulty": (rank, kind), "kind": (kind, rank), "month": entry.date}.get(by, 0)

    groups: dict[str, list[Entry]] = {}
    for entry in sorted(entries, key=order):
        groups.setdefault(HEADINGS[by](entry), []).append(entry)
    return [Section(*group) for group in groups.items()]
