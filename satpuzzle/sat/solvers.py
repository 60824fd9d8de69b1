"""Which SAT solvers there are, and what each can do. The child process imports this too."""

from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple


class Abilities(NamedTuple):
    """By default, those of MiniSat and its heirs."""

    is_incremental: bool = True  # or it starts afresh on each call, and gives no cores
    proves: bool = False
    counts_conflicts: bool = True
    takes_phases: bool = True
    takes_budget: bool = True
    propagates: bool = True
    # How it is stopped within its own process: by "interrupt", between "slices", or not at all.
    stopping: str | None = "interrupt"


_PROVER = Abilities(proves=True)
_CADICAL = _PROVER._replace(stopping="slices")
_BARE = Abilities(
    is_incremental=False,
    counts_conflicts=False,
    takes_phases=False,
    takes_budget=False,
    propagates=False,
    stopping=None,
)

# By the attributes of PySAT's `SolverNames`. One that is not here is taken to be able to do least.
_ABILITIES = {
    **dict.fromkeys(["cadical153", "cadical195", "cadical300"], _CADICAL),
    **dict.fromkeys(["glucose3", "glucose4", "glucose42", "gluecard3", "gluecard4"], _PROVER),
    **dict.fromkeys(["ergo", "maplechrono", "maplecm"], _PROVER),
    # MapleSAT offers proofs, but they do not check.
    **dict.fromkeys(["maplesat", "mergesat3", "minicard"], Abilities()),
    **dict.fromkeys(["minisat22", "minisatgh", "minisatep"], Abilities()),
    "cadical103": _CADICAL._replace(takes_phases=False, propagates=False),
    "lingeling": _PROVER._replace(takes_budget=False, propagates=False, stopping=None),
    "cryptosat": _BARE._replace(is_incremental=True),
}


class Solver(NamedTuple):
    name: str  # as the user gave it
    pysat: str | None  # as PySAT takes it
    can: Abilities


_OURS = {
    "cadical": Solver("cadical", "cadical195", _ABILITIES["cadical195"]),
    "glucose": Solver("glucose", "glucose42", _ABILITIES["glucose42"]),
    "picosat": Solver("picosat", None, _BARE),
}
SOLVERS = tuple(_OURS)


def lookup(name: str) -> Solver:
    """Raises `LookupError`, with the reason, for one that is unknown or cannot run here."""
    if name == "picosat" and not find_spec("pycosat"):
        raise LookupError("picosat needs pycosat: install satpuzzle with its 'picosat' extra")
    if name in _OURS:
        return _OURS[name]
    from pysat.solvers import SolverNames

    listed = {key: names for key, names in vars(SolverNames).items() if key[0] != "_"}
    for key, names in listed.items():
        if name in names or name == key:
            if key == "cryptosat" and not find_spec("pycryptosat"):
                raise LookupError(f"{name} needs the package pycryptosat, which is not installed")
            if not _is_built(key):
                raise LookupError(f"{name} is not in PySAT's build for this platform")
            return Solver(name, names[0], _ABILITIES.get(key, _BARE))
    known = f"{', '.join(SOLVERS)}, or one of PySAT's: {', '.join(listed)}"
    raise LookupError(f"unknown solver {name!r:.40}: choose from {known}")


def _is_built(key: str) -> bool:
    built = import_module("pysolvers")
    return key not in ("ergo", "lingeling", "kissat404") or hasattr(built, f"{key}_new")
