"""What a query took."""

from dataclasses import dataclass

from satpuzzle.rows.cardinality import DEFAULT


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
    conflicts: int = 0  # PicoSAT, Kissat and CryptoMiniSat report none, and no decisions
    decisions: int = 0
    cardinality: str = DEFAULT  # the encoding that was asked for
    cardinality_rows: int = 0  # the counting rows that it wrote for the SAT solver
    fallback_rows: int = 0  # those that it cannot write, which got the default
    route: str = "propagation"  # the last stage that was begun; docs/measuring.md lists them
