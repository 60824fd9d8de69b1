"""Where each genre lives, and the short path that leads there without naming its family."""

import os
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from pkgutil import iter_modules
from types import ModuleType

FAMILIES = "loops", "moves", "numbers", "placement", "regions", "shading"

# The module of each kind. Those that start with an underscore are what a family shares.
KINDS = dict(
    sorted(
        (found.name, f"encoders.{family}.{found.name}")
        for family in FAMILIES
        for found in iter_modules([os.path.join(os.path.dirname(__file__), family)])
        if not found.name.startswith("_")
    )
)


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
