"""How ratings rank rated boards, how the words split each genre, and what each takes to make."""

import json
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import satpuzzle as sp
from benchmarks import harness
from benchmarks.grading import spearman

RATED = {"shakashaka": "links/rated.jsonl", "sudoku": "sudoku.jsonl"}
MOST_BOARDS, LARGEST = 24, 300  # of a genre; cells


def read(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []


def correlations(folder: Path) -> Iterator[list[object]]:
    """The weights were chosen on the even half of each file."""
    for kind, name in RATED.items():
        if cases := [case for case in read(folder / name) if "rating" in case]:
            grades = [sp.grade(sp.parse(case["text"], kind=kind)) for case in cases]
            theirs, ours = [case["rating"] for case in cases], [g.rating or 0 for g in grades]
            parts = slice(None), slice(0, None, 2), slice(1, None, 2)
            found = [spearman(ours[part], theirs[part]) for part in parts]
            found.append(spearman([grade.score for grade in grades], theirs))
            yield [kind, len(cases), *(f"{rho:.3f}" for rho in found)]


def published(folder: Path, kind: str) -> list[sp.Grade]:
    cases = read(folder / "links" / f"{kind}.jsonl") or read(folder / f"{kind}.jsonl")
    boards = [sp.parse(case["text"], kind=kind) for case in cases if not case.get("hard")]
    boards = [board for board in boards if board.shape[0] * board.shape[1] <= LARGEST]
    grades = []
    for board in boards[:: max(1, len(boards) // MOST_BOARDS)]:
        try:
            graded = sp.grade(board, timeout=2)
            grades += [graded] * bool(graded.status == "unique" and graded.difficulty)
        except sp.Undecided:
            continue
    return grades


def time_to_make(kind: str, word: str, seed: int) -> str:
    started = time.process_time()
    try:
        sp.generate(kind, difficulty=word, seed=seed)
    except sp.Undecided:
        return "none"
    return harness.duration(time.process_time() - started)


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--kinds", nargs="*", help="also split and generate these; all if none")
    options = parser.parse_args()
    kinds = ["tango"] if options.quick else sp.kinds() if options.kinds == [] else options.kinds
    if options.boards:
        header = ["rated boards", "number", "rating", "even half", "odd half", "score"]
        harness.print_table(header, correlations(Path(options.boards)))

    def row(kind: str) -> list[object]:
        grades = published(Path(options.boards), kind) if options.boards else []
        words = Counter(grade.difficulty for grade in grades)
        split = " / ".join(str(words[word]) for word in sp.DIFFICULTIES)
        return [kind, split, *(time_to_make(kind, word, options.seed) for word in sp.DIFFICULTIES)]

    harness.print_table(["puzzle", "published", *sp.DIFFICULTIES], map(row, kinds or ["tango"]))


if __name__ == "__main__":
    main()
