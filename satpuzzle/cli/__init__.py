"""The `satpuzzle` command. Each module in `commands` adds its verbs to `app`."""

import atexit
import gc
import io
import logging
import os
import pkgutil
import sys
from importlib import import_module

import satpuzzle as sp
from satpuzzle.cli import commands
from satpuzzle.cli.app import Exit, app, complain

for module in pkgutil.iter_modules(commands.__path__):
    import_module(f"{commands.__name__}.{module.name}")


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # unused, and slow to start
    atexit.register(gc.freeze)  # or Python spends a sixth of a second on taking Numba apart
    sys.set_int_max_str_digits(0)  # counts can be enormous
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # which is how files are read back
    if logging.lastResort:  # which follows `sys.stderr`, and so prints clear of a progress bar
        logging.lastResort.setFormatter(logging.Formatter("satpuzzle: %(message)s"))
    try:
        app(prog_name="satpuzzle")
    except Exception as error:
        if not isinstance(error, sp.PuzzleError | OSError):
            raise
        complain(error)
        sys.exit(Exit.UNDECIDED if isinstance(error, sp.Undecided) else Exit.BAD_INPUT)
