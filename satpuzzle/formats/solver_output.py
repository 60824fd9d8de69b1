"""The model that a SAT or MaxSAT solver prints."""

from satpuzzle.core import PuzzleError


def printed_literals(output: str, is_maxsat: bool) -> list[int]:
    literals: list[int] = []
    for number, line in enumerate(output.removeprefix("\ufeff").splitlines(), 1):
        words = line.lower().split()
        if words and words[0] != "c" and {"unsat", "unsatisfiable", "unknown"} & set(words):
            raise PuzzleError(f"line {number}: the solver found no model")
        if is_maxsat and len(words) == 2 and words[0] == "v" and not words[1].strip("01"):
            bits = enumerate(words[1], 1)
            literals = [variable for variable, bit in bits if bit == "1"]
        elif words and words[0] not in ("c", "o", "s", "sat", "satisfiable"):
            try:
                literals += map(int, words[words[0] == "v" :])
            except ValueError:
                raise PuzzleError(f"line {number}: expected literals, not {line!r:.40}") from None
    return literals
