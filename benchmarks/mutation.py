"""Break each propagator, cut and shortcut on purpose, and see whether a test fails.

A mutant is one small change to the syntax tree of one function. It lives in a forked process, so no
file is touched, and kernels are interpreted, so nothing is compiled. Those that survive are listed:
each should change only the work done, and never an answer. It needs the `test` extra, and `fork`.
"""

import argparse
import ast
import copy
import gc
import os
import random
import signal
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any, NamedTuple

import pytest
from hypothesis import Phase, settings

from benchmarks import harness

ROOT = Path(__file__).parent.parent
TESTS = """
    rows language core/test_cardinality.py core/test_driver.py
    sudoku/test_sums.py nonogram/test_solving.py paths/test_flow.py moves/test_engines.py
    genres/test_encoders.py puzzles reasoning/test_ladders.py counting/test_random_tables.py
""".split()  # noqa: SIM905
SUMS = "[balance] test_extremes test_weighted_sums[20]"
HOUSES = "is_implied innie test_houses test_weighted_sums[20]"
SEARCHES = "test_backtracking test_probing test_propagating test_a_solver"
# By file, or by some functions in it, words that the names of its tests hold.
TARGETS = {
    "satpuzzle/rows/acyclic.py": "[acyclic] [loop]",
    "satpuzzle/rows/balance.py": SUMS,
    "satpuzzle/rows/tallies.py": "test_small_rows test_counters binary]",
    "satpuzzle/rows/combination.py": "[combination] test_the_sets test_a_digit_that",
    "satpuzzle/rows/connected.py": "[connected] [island an_island",
    "satpuzzle/rows/digits.py": "[balance]",
    "satpuzzle/rows/graphs.py": "[connected] [loop] [acyclic]",
    "satpuzzle/rows/kinds.py": "has_reasons follows[loop the_cuts_of _measures_ a_cut_of",
    "satpuzzle/rows/lazy.py": "test_a_lazy",
    "satpuzzle/rows/loop.py": "[loop]",
    "satpuzzle/rows/machine.py": "[machine]",
    "satpuzzle/rows/partition*.py": "[partition] [sized] [unequal]",
    "satpuzzle/rows/runs.py": "[runs] _lines_ test_overlaps test_a_line_keeps overflow",
    "satpuzzle/rows/sums.py": "[sums overflow propagating_a_sum refuses_a_sum",
    "satpuzzle/rows/tuples.py": "[tuples]",
    "satpuzzle/rows/view.py": "[view] small_board[kurodoko]",
    "satpuzzle/compiler/kernels/index.py": SEARCHES,
    "satpuzzle/compiler/kernels/propagate.py": SEARCHES,
    "satpuzzle/compiler/kernels/search.py": "test_backtracking test_a_solver",
    "satpuzzle/compiler/kernels/sweep.py": "test_probing",
    "satpuzzle/compiler/kernels/le*.py": "test_learning_ test_forgetting has_reasons",
    "satpuzzle/compiler/presolve.py assume solutions abandon_search": f"{SEARCHES} test_a_cut_of",
    "satpuzzle/compiler/shared_rules.py": "share_their_rules test_shared_rules",
    "satpuzzle/sat/remainder.py __init__ add assignments cuts _solve _widened": (
        "test_a_solver test_graph_rows test_a_cut_of"
    ),
    "satpuzzle/model/cuts.py": "test_a_lazy test_a_cut_of",
    "satpuzzle/model/houses.py know imply _link _equal _areas_of _listed _sets_of": HOUSES,
    "satpuzzle/model/leftovers.py": HOUSES,
    "satpuzzle/model/islands.py _territories _spread _pieces": (
        "[islands] _board[galaxies] room_used"
    ),
    "satpuzzle/model/paths.py post_parity": "[tour] test_flow_by",
    "satpuzzle/counting/wide_total.py": "test_wide_totals force[drawn]",
    "encoders/loops/flow/normal.py": "decides_random test_flow_by",
    "encoders/numbers/kropki/shortcut.py": "test_kropki_by",
    "encoders/numbers/kropki/candidates.py": "test_kropki_by kropki_rungs",
    "encoders/shading/nonogram/shortcut.py": "test_nonograms_by",
    "encoders/moves/sokoban/floor.py _pushes_to_goals": "sokoban test_bounded",
    "encoders/moves/sokoban/search.py": "sokoban test_bounded",
    "encoders/moves/rushhour/search.py": "rushhour several_words",
    "encoders/moves/pursuit/search.py": "pursuit",
}

PAIRS = [
    *((ast.Lt, ast.LtE), (ast.Gt, ast.GtE), (ast.Eq, ast.NotEq), (ast.Is, ast.IsNot)),
    *((ast.Add, ast.Sub), (ast.Mult, ast.FloorDiv), (ast.LShift, ast.RShift)),
    *((ast.In, ast.NotIn), (ast.BitAnd, ast.BitOr), (ast.And, ast.Or)),
    *(("min", "max"), ("any", "all")),
]
OPPOSITE: dict[Any, Any] = dict(PAIRS) | {other: one for one, other in PAIRS}


class Mutant(NamedTuple):
    line: int
    change: str
    function: ast.FunctionDef
    old: ast.AST
    new: ast.AST


def changed(node: ast.AST, **fields: Any) -> ast.AST:
    vars(twin := copy.copy(node)).update(fields)
    return twin


def changes(node: ast.AST) -> Iterator[ast.AST]:
    """What a slip might have put in a node's place."""
    match node:
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op) if type(op) in OPPOSITE:
            yield changed(node, op=OPPOSITE[type(op)]())
        case ast.Compare(ops=[*others, op]):
            yield changed(node, ops=[*others, OPPOSITE[type(op)]()])
        case ast.Name(id=name, ctx=ast.Load()) if name in OPPOSITE:
            yield changed(node, id=OPPOSITE[name])
        case ast.Attribute(attr=name) if name in OPPOSITE:
            yield changed(node, attr=OPPOSITE[name])
        case ast.Constant(value=int(value)):
            yield ast.Constant(not value if isinstance(value, bool) else value + 1)
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.If() | ast.IfExp():
            yield changed(node, test=ast.Constant(False))
    match node:
        case ast.BoolOp(values=values):
            yield from values
        case ast.Expr(ast.Call()) | ast.AugAssign() | ast.Assign([ast.Subscript(), *_]):
            yield ast.Pass()


def nodes_in(node: ast.AST) -> Iterator[ast.AST]:
    """All but messages, the counting of work, and the -1 of a shape, for which -2 would do."""
    counts_work = isinstance(node, ast.AugAssign) and "WORK" in ast.unparse(node.target)
    if not (counts_work or isinstance(node, ast.Raise | ast.JoinedStr | ast.arguments)):
        yield node
        for child in ast.iter_child_nodes(node):
            is_any_size = "reshape" in ast.unparse(getattr(node, "func", ast.Pass()))
            if not (is_any_size and isinstance(child, ast.UnaryOp)):
                yield from nodes_in(child)


def mutants_of(function: ast.FunctionDef, share: float, seed: int) -> Iterator[Mutant]:
    """The function switched off, and a sample of its changes that no other function affects."""
    nothing = 0 if ast.unparse(function.returns or ast.Pass()) in ("int", "bool") else None
    off = changed(function, body=[ast.Return(ast.Constant(nothing))])
    yield Mutant(function.lineno, "switched off", function, function, off)
    nodes = (node for statement in function.body for node in nodes_in(statement))
    every = [(old, new) for old in nodes for new in changes(old)]
    draw = random.Random(f"{seed} {function.name}").random
    for old, new in (pair for pair in every if draw() < share):
        before, after = (ast.unparse(node).partition("\n")[0] for node in (old, new))
        yield Mutant(old.lineno, f"{before} -> {after} @{old.col_offset}", function, old, new)


def functions_in(tree: ast.Module | ast.ClassDef) -> Iterator[ast.FunctionDef]:
    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            yield from functions_in(node)
        elif isinstance(node, ast.FunctionDef):
            yield node


def plant(mutant: Mutant, function: FunctionType) -> None:
    class Swap(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            return mutant.new if node is mutant.old else self.generic_visit(node)

    module = ast.fix_missing_locations(ast.Module([Swap().visit(mutant.function)], []))
    constants = compile(module, function.__code__.co_filename, "exec").co_consts
    function.__code__ = next(each for each in constants if isinstance(each, CodeType))


class Mutation:
    """A pytest plugin that runs the tests in forks: once as they are, and then for each mutant."""

    def __init__(self, options: argparse.Namespace, targets: list[str]) -> None:
        self.options, self.targets = options, targets
        self.seconds: dict[pytest.Item, float] = {}
        self.survivors: list[str] = []

    def pytest_collection(self) -> None:
        settings.register_profile("unshrunk", settings.default, phases=[Phase.generate])
        settings.load_profile("unshrunk")

    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> None:
        if call.excinfo and not call.excinfo.errisinstance(pytest.skip.Exception):
            os._exit(1)

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        print(excinfo.value)

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        rows = (row for target in self.targets for row in self.rows(target, session.items))
        harness.print_table(["file", "mutants", "killed", "survived"], rows)
        return True

    def rows(self, target: str, items: list[pytest.Item]) -> Iterator[list[object]]:
        words = TARGETS[target].split()
        tests = [item for item in items if any(word in item.nodeid for word in words)]
        for test in tests:
            if test not in self.seconds and self.first_failure([test]):
                pytest.exit(f"{test.nodeid} fails as it is")
        tests.sort(key=self.seconds.__getitem__)
        pattern, *names = target.split()
        for path in sorted(ROOT.glob(pattern)):
            name, made, killed = path.relative_to(ROOT), 0, 0
            import_module(".".join(name.with_suffix("").parts))
            gc.unfreeze()
            live = {
                (each.__code__.co_filename, each.__code__.co_firstlineno): each
                for each in gc.get_objects()
                if type(each) is FunctionType
            }
            gc.freeze()
            for function in functions_in(ast.parse(path.read_text())):
                first = min(node.lineno for node in [function, *function.decorator_list])
                is_stub = ast.unparse(function.body) in ("...", "pass")
                calls_super = live[str(path), first].__code__.co_freevars
                if is_stub or calls_super or (names and function.name not in names):
                    continue
                for mutant in mutants_of(function, self.options.share, self.options.seed):
                    made += 1
                    if test := self.first_failure(tests, mutant, live[str(path), first]):
                        tests.insert(0, tests.pop(tests.index(test)))
                        killed += 1
                    else:
                        where = f"{name}:{mutant.line} {function.name}"
                        self.survivors.append(f"{where}: {mutant.change}")
            yield [name, made, killed, made - killed]

    def first_failure(self, tests: list[pytest.Item], *planted: Any) -> pytest.Item | None:
        """A test that takes several times as long as it did has failed."""
        reading, writing = os.pipe()
        if not (child := os.fork()):
            try:
                if planted:
                    plant(*planted)
                for test in tests:
                    os.write(writing, b".")
                    limit = 0.3 + 3 * self.seconds.get(test, 1000)
                    signal.setitimer(signal.ITIMER_PROF, limit)
                    signal.alarm(int(30 * limit))  # for time spent in a solver's process
                    test.config.hook.pytest_runtest_protocol(item=test, nextitem=None)
                os._exit(0)
            finally:
                os._exit(1)
        os.close(writing)
        _, status, usage = os.wait4(child, 0)
        begun = len(os.read(reading, len(tests)))
        os.close(reading)
        if not begun:
            pytest.exit(f"no test could be run on {planted}")
        self.seconds.setdefault(tests[0], usage.ru_utime + usage.ru_stime)
        return tests[begun - 1] if status else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", default=[""], help="parts of the names of files")
    parser.add_argument("--share", type=float, default=0.2, help="of the possible mutants")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    os.environ["NUMBA_DISABLE_JIT"] = "1"
    import_module("numba")  # once, and not in every fork

    plugin = Mutation(options, [t for t in TARGETS if any(part in t for part in options.only)])
    paths = [str(ROOT / "tests" / path) for path in TESTS]
    status = pytest.main([*paths, "-s", "-p", "no:terminal", "-p", "no:cacheprovider"], [plugin])
    print(*plugin.survivors, sep="\n")
    raise SystemExit(status)


if __name__ == "__main__":
    main()
