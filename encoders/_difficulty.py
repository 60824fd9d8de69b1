"""By genre, the strain at which a board turns medium, hard and expert.

The words are relative to a genre, as they are in print. `python -m benchmarks.difficulty` shows how
these split published boards, and whether each word can be generated.
"""

MARKS: dict[str, tuple[float, float, float]] = {}
