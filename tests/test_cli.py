"""The command, as a user runs it."""

import json
import subprocess
import sys

import pytest

import satpuzzle as sp
from tests.support import ROOT

AMBIGUOUS = "kind: sudoku\n1234\n3412\n2.4.\n4.2.\n"
CLASHING = "kind: sudoku\n1..1\n....\n.2..\n...3\n"
EXAMPLES = sorted((ROOT / "examples" / "boards").iterdir())


@pytest.fixture
def run(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ambiguous.txt").write_text(AMBIGUOUS)
    (tmp_path / "clashing.txt").write_text(CLASHING)
    (tmp_path / "bad.txt").write_text("kind: sudoku\n1234\n34?2\n....\n....\n")

    return command


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_a_fresh_process_gives_the_librarys_answer(path):
    """One small board is interpreted there, and compiled here."""
    command = [sys.executable, "-W", "error", "-m", "satpuzzle", "solve", "--json"]
    done = subprocess.run(command, input=path.read_bytes(), capture_output=True, cwd=ROOT)
    assert done.returncode == 0, done.stderr
    first = json.loads(done.stdout.splitlines()[0])
    expected = json.loads(json.dumps(sp.solve(next(sp.load_all(path))).to_json()))
    assert first.items() >= expected.items()


def test_help_and_import_load_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "satpuzzle", "--help"]
    loaded = subprocess.run(command, capture_output=True, text=True, cwd=ROOT).stderr.split()
    assert "typer" in loaded
    assert not {"numpy", "numba", "rich", "matplotlib", "networkx", "pysat"} & set(loaded)


def test_an_unsolvable_board_is_said_to_be_so_even_if_its_clash_takes_too_long(run, monkeypatch):
    monkeypatch.setattr(sp, "clash", lambda *_, **__: sp.Budget(0).check())
    assert run("check clashing.txt --why")[:2] == (1, "unsolvable: no clash was found in time\n")


def test_check_shows_where_two_solutions_differ(run):
    code, out, _ = run("check ambiguous.txt")
    assert code == 1
    assert out.startswith("multiple: two solutions differ at r3c2 r3c4 r4c2 r4c4\n")
    assert out.count("[") == 8


def test_check_says_why(run):
    code, out, _ = run("check clashing.txt --why --json")
    assert (code, json.loads(out)["clash"]) == (1, ["r1c1 is given as 1", "r1c4 is given as 1"])


def test_one_bad_board_does_not_stop_the_others(run):
    code, out, err = run("count ambiguous.txt bad.txt missing.txt clashing.txt")
    assert (code, out) == (2, "ambiguous.txt: 2\nclashing.txt: 0\n")
    assert "line 3" in err and "missing.txt: No such file" in err


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("solve ambiguous.txt", 0),
        ("solve clashing.txt", 1),
        ("forced clashing.txt", 1),
        ("check ambiguous.txt --timeout 0", 3),
        ("count ambiguous.txt --timeout 0", 3),
        ("check ambiguous.txt --solver oracle", 2),
        ("check ambiguous.txt --colour", 2),
        ("compile bad.txt", 2),
        ("generate sudoku --size big", 2),
        ("generate sudoku --set size", 2),
        ("generate sudoku --size 4 --grade search --timeout 0.05", 3),
        ("generate sudoku --set seed=3", 2),
        ("generate tango --set marks=maybe", 2),
        ("forced ambiguous.txt", 1),
        ("render ambiguous.txt --show hint", 1),
        ("pack verify bad.txt", 2),
        ("pack build tango -o nowhere/pack.json", 2),
    ],
)
def test_exit_codes(run, line, code):
    assert run(line)[0] == code


def test_compile_and_decode(run, tmp_path):
    from pysat.formula import CNF
    from pysat.solvers import Solver

    assert "horn share" in run("compile ambiguous.txt -o board.cnf")[1]
    with Solver(bootstrap_with=CNF(from_file="board.cnf").clauses) as solver:
        assert solver.solve()
        (tmp_path / "model").write_text("SAT\n" + " ".join(map(str, solver.get_model())) + " 0\n")
    assert run("compile ambiguous.txt --decode model")[1].startswith("1 2 3 4\n3 4 1 2\n")


def test_generate_then_check(run):
    assert run("generate tango --size 4x6 --seed 5 -n 3 --set marks=no -o made.txt")[0] == 0
    assert list(sp.load_all("made.txt"))[2] == sp.generate("tango", (4, 6), seed=7, marks=False)
    assert run("check made.txt -q")[:2] == (
        0,
        "made.txt: unique\nmade.txt#2: unique\nmade.txt#3: unique\n",
    )


def test_pack_verify_gates_a_build(run, tmp_path):
    assert run("pack build queens -n 4 -o pack.json --size 5,6 --grades horn --seed 1")[0] == 0
    assert run("pack verify pack.json")[:2] == (0, "4 of 4 levels pass\n")
    data = json.loads((tmp_path / "pack.json").read_text())
    data["levels"][2]["solution"]["grid"].reverse()
    (tmp_path / "pack.json").write_text(json.dumps(data))
    code, out, _ = run("pack verify pack.json")
    assert code == 1 and out.startswith("level 3: its solution is wrong")


@pytest.mark.parametrize(
    ("kind", "name"),
    [("nonogram", "a.non"), ("sokoban", "a.sok"), ("sudoku", "a.sdm"), ("sudoku", "a.csv")],
)
def test_several_generated_boards_are_saved_by_the_ending_and_read_back(run, tmp_path, kind, name):
    assert run(f"generate {kind} --seed 1 -n 2 -o {name}")[0] == 0
    boards = [sp.generate(kind, seed=seed) for seed in (1, 2)]
    assert list(sp.load_all(name)) == boards
    assert (
        (tmp_path / name).read_text().startswith(sp.dumps(boards[0], sp.format_of(boards[0], name)))
    )


@pytest.mark.parametrize("word", ["False", "no", "OFF", "0"])
def test_every_way_to_say_no(run, word):
    printed = run(f"generate tango --seed 1 --set marks={word}")[1]
    assert sp.parse(printed) == sp.generate("tango", seed=1, marks=False)
    assert "across" not in printed and "across" in run("generate tango --seed 1")[1]


def test_a_closed_pipe_is_not_a_no():
    command = [sys.executable, "-m", "satpuzzle", "check", "examples/boards/sudoku.txt"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=ROOT) as process:
        process.stdout.close()
    assert process.returncode == 141


def test_one_level_of_a_pack_is_drawn_as_a_board(command, tmp_path):
    pack = sp.build_pack("tango", 2, seed=1, workers=1)
    pack.save(path := tmp_path / "week.json")
    sp.save(pack.level(2).parsed(), alone := tmp_path / "board.txt")
    picked, expected = (command(f"render '{source}'") for source in (f"{path}#2", alone))
    assert picked == expected and picked[1].count("<svg") == 1
