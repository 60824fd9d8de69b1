"""The puzzles that come with satpuzzle, in a folder for each family.

A genre is a module or a package in its family's folder, named for its kind. It is found there, and
loaded when first asked for. Its line below is for type checkers and editors.
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

from encoders._catalogue import KINDS, NAMES, SNIFFED, VARIANTS, ShortPaths  # noqa: F401

sys.meta_path.insert(0, ShortPaths())

if TYPE_CHECKING:
    from encoders.loops.flow import Flow as Flow
    from encoders.loops.slitherlink import Slitherlink as Slitherlink
    from encoders.loops.zip import Zip as Zip
    from encoders.moves.pursuit import Pursuit as Pursuit
    from encoders.moves.rushhour import RushHour as RushHour
    from encoders.moves.sokoban import Sokoban as Sokoban
    from encoders.numbers.kakuro import Kakuro as Kakuro
    from encoders.numbers.kropki import Kropki as Kropki
    from encoders.numbers.sudoku import Sudoku as Sudoku
    from encoders.placement.beacon import Beacon as Beacon
    from encoders.placement.lightup import LightUp as LightUp
    from encoders.placement.minesweeper import Minesweeper as Minesweeper
    from encoders.placement.queens import Queens as Queens
    from encoders.shading.nonogram import Nonogram as Nonogram
    from encoders.shading.nurikabe import Nurikabe as Nurikabe
    from encoders.shading.tango import Tango as Tango
else:

    def __getattr__(name: str) -> object:
        if name == "__all__":
            names = (n for kind in KINDS for n in vars(__getattr__(kind)) if n.lower() == kind)
            return [name for name in names if name not in KINDS]
        if name.lower() not in KINDS:
            raise AttributeError(f"module 'encoders' has no attribute {name!r}")
        module = import_module(KINDS[name.lower()])
        return module if name in KINDS else getattr(module, name)
