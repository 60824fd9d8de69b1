"""Where each genre lives, and the short path that leads there without naming its family."""

import os
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from pkgutil import iter_modules
from types import ModuleType

FAMILIES = "loops", "moves", "numbers", "placement", "regions", "shading"

_FOUND = sorted(
    (found.name, f"encoders.{family}.{found.name}", found.ispkg)
    for family in FAMILIES
    for found in iter_modules([os.path.join(os.path.dirname(__file__), family)])
    if not found.name.startswith("_")  # those are what a family shares
)

KINDS = {kind: module for kind, module, _ in _FOUND}

# Asked about a text that names no puzzle. A genre in one file reads only texts that name it.
SNIFFED = {kind for kind, _, is_package in _FOUND if is_package}

# A genre's other names: in links, in saved files, among Simon Tatham's games, and in print.
NAMES = {
    "battleships": "battleship bimaru",
    "cave": "bag corral",
    "countryroad": "country",
    "fillomino": "filling fillomino01",
    "flow": "arukone",
    "futoshiki": "unequal",
    "galaxies": "tentaisho tentaishow",
    "hashi": "bridges hashikake hashiwokakero",
    "heyawake": "heyawacky",
    "hitori": "singles",
    "kenken": "keen calcudoku",
    "kurodoko": "range kuromasu",
    "lightup": "akari bijutsukan",
    "masyu": "mashu pearl",
    "minesweeper": "mines",
    "nonogram": "pattern picross",
    "queens": "starbattle",
    "ripple": "rippleeffect hakyukoka",
    "shikaku": "rect rectangles",
    "skyscrapers": "skyscraper building towers",
    "slant": "gokigen",
    "slitherlink": "slither loopy",
    "sudoku": "solo",
    "suguru": "tectonic",
    "tango": "unruly",
    "yajilin": "yajirin",
}

# Names in links that also set a key. As kinds they would silently be another puzzle.
VARIANTS = {"numlin": "flow", "numberlink": "flow"}


class ShortPaths:
    """An import hook by which `encoders.sudoku` is the very module `encoders.numbers.sudoku`."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        package, _, rest = name.partition(".")
        kind, dot, inner = rest.partition(".")
        if package == "encoders" and kind in KINDS and find_spec(full := KINDS[kind] + dot + inner):
            return ModuleSpec(name, self, loader_state=full)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        """Leaves it to Python to make the placeholder that `exec_module` replaces."""

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        sys.modules[module.__name__] = import_module(module.__spec__.loader_state)
