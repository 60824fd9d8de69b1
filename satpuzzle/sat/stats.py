"""What a query took."""

from dataclasses import dataclass


@dataclass(slots=True)
class Stats:
    """What a query took."""

    seconds: float = 0.0  # in all
    build_seconds: float = 0.0  # of those, in encoding and first propagation
    variables: int = 0  # in the model
    open_variables: int = 0  # of those, handed to the SAT solver
    clauses: int = 0  # handed to the SAT solver
    cuts: int = 0  # of those, added lazily
    solver: str | None = None  # None when the presolve was enough
    conflicts: int = 0  # PicoSAT reports no conflicts or decisions
    decisions: int = 0
