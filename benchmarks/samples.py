"""The boards on which checking is timed: from a folder, or made from a seed."""

from typing import Any

import satpuzzle as sp
from benchmarks import harness

# The sizes, and any options, of the boards that are made from a seed.
REQUESTS: dict[str, list[dict[str, Any]]] = {
    "beacon": [{"grade": "impossible", "beacons": 7}],
    "kropki": [{"size": 6}, {"size": 8}, {"size": 9}],
    "minesweeper": [{"size": 9}, {"size": 16}, {"size": (16, 30)}],
    "sudoku": [{"size": 9}, {"size": 9, "grade": "3-sat"}, {"size": 16}],
    "lightup": [{"size": 7}, {"size": 14}, {"size": 25}],
    "queens": [{"size": 8}, {"size": 10}],
    "tango": [{"size": 6}, {"size": 10, "marks": False}, {"size": 14, "marks": False}],
    "nonogram": [{"size": 10}, {"size": 20}, {"size": 30}],
    "flow": [{"size": 7}, {"size": 9}],
    "zip": [{"size": 6}, {"size": 7}],
}


def texts(kind: str, options: Any) -> list[str]:
    most = 2 if options.quick else options.most
    if options.boards:
        every = [c["text"] for c in harness.cases(options.boards, kind) if not c.get("hard")]
        return every[:: max(1, -(-len(every) // most))]
    requests = REQUESTS.get(kind, [{}])[: 1 if options.quick else None]
    return [
        sp.dumps(sp.generate(kind, seed=options.seed * 1000 + n, **requests[n % len(requests)]))
        for n in range(most)
    ]
