"""Parsing and checking the same boards here and in another environment, as with the last release.

The two take turns, each in a process of its own, so that both meet the same machine. A board's time
is its best over the passes. Ratios are our time over theirs: under 1 is faster.
"""

import json
import subprocess
import sys
from statistics import median

import numpy as np

from benchmarks import harness, samples

MOVE_PUZZLES = ["rushhour", "sokoban", "pursuit"]

# It uses only what every release has. Rules that boards share are built afresh in each pass.
WORKER = """
import json, sys, satpuzzle as sp
for line in sys.stdin:
    kind, texts = json.loads(line)
    for name, module in list(sys.modules.items()):
        if name.startswith("satpuzzle.") and "_frames" in vars(module):
            module._frames.clear()
    results = []
    for text in texts:
        clock = sp.Budget()
        status = sp.check(sp.parse(text, kind), timeout=10).status
        results.append((clock.spent, str(status)))
    print(json.dumps(results), flush=True)
"""


def _worker(python: str) -> subprocess.Popen[str]:
    pipe = subprocess.PIPE
    return subprocess.Popen([python, "-I", "-c", WORKER], stdin=pipe, stdout=pipe, text=True)


def _pass(worker: subprocess.Popen[str], kind: str, texts: list[str]) -> list[tuple[float, str]]:
    assert worker.stdin and worker.stdout
    print(json.dumps([kind, texts]), file=worker.stdin, flush=True)
    return json.loads(worker.stdout.readline())


def _row(
    workers: list[subprocess.Popen[str]], kind: str, texts: list[str], passes: int
) -> list[object]:
    results = [[_pass(worker, kind, texts) for worker in workers] for _ in range(passes)]
    ours, theirs = np.array([[[s for s, _ in each] for each in both] for both in results]).min(
        axis=0
    )
    differ = sum(one[1] != other[1] for one, other in zip(*results[-1], strict=True))
    middles = median(ours), median(theirs)
    ratios = f"{middles[0] / middles[1]:.2f}", f"{ours.sum() / theirs.sum():.2f}"
    return [kind, len(texts), *map(harness.duration, middles), *ratios, differ]


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("kinds", nargs="*", default=[*samples.REQUESTS, *MOVE_PUZZLES])
    parser.add_argument("--python", default=sys.executable, help="that of the other environment")
    parser.add_argument("--most", type=int, default=60, help="boards of each kind")
    parser.add_argument("--passes", type=int, default=9)
    options = parser.parse_args()
    header = "puzzle", "boards", "our median", "their median", "median", "total", "disagree"
    with _worker(sys.executable) as ours, _worker(options.python) as theirs:
        passes = 1 if options.quick else options.passes
        texts = ((kind, samples.texts(kind, options)) for kind in options.kinds)
        harness.print_table(
            header, (_row([ours, theirs], *each, passes) for each in texts if each[1])
        )


if __name__ == "__main__":
    main()
