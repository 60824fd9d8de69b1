"""No verb loses work: not its input, and not the boards that it has made."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import satpuzzle as sp
from satpuzzle.core import parallel

BOARD = "kind: sudoku\n1234\n3412\n2.4.\n4.2.\n"
FORMULA = "p cnf 2 1\n1 -2 0\n"
READERS = [
    ("compile {} -o {}", ".txt", BOARD),
    ("compile board.txt --decode {} -o {}", ".txt", "SAT\n1 0\n"),
    ("render {} -o {}", ".svg", BOARD),
    ("reduce {} --to minesweeper -o {}", ".txt", FORMULA),
    ("generate nonogram --picture {} -o {}", ".txt", "P1\n2 2\n1 0\n1 1\n"),
]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="uses links and /dev/stdout")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("board.txt").write_text(BOARD)


@on_linux
@pytest.mark.parametrize("alias", [None, os.link, os.symlink])
@pytest.mark.parametrize(("line", "ending", "content"), READERS)
def test_an_input_is_not_replaced_under_any_name(command, line, ending, content, alias):
    source, other = Path(f"in{ending}"), f"./{'other' if alias else 'in'}{ending}"
    source.write_text(content)
    if alias:
        alias(source, other)
    for names in (source, other), (other, source):
        code, _, err = command(line.format(*names))
        assert code == 2 and "also the input" in err
        assert source.read_text() == Path(other).read_text() == content


def test_a_file_on_standard_input_is_not_replaced(command, monkeypatch):
    with open("board.txt") as file:
        monkeypatch.setattr(sys, "stdin", file)
        assert command("compile -o board.txt")[0] == 2
    assert Path("board.txt").read_text() == BOARD


def test_a_certificate_does_not_replace_its_board(command):
    Path("solution-1.txt").write_text(BOARD)
    assert command("check solution-1.txt --certificate .")[0] == 2
    assert Path("solution-1.txt").read_text() == BOARD


@pytest.mark.parametrize("name", ["a.xlsx", "a.docx", "a.cnf.gz"])
@pytest.mark.parametrize("line", ["compile board.txt", "render board.txt", "pack build tango -n 1"])
def test_an_ending_that_is_not_written_is_refused(command, line, name):
    assert command(f"{line} -o {name}")[0] == 2
    assert os.listdir() == ["board.txt"]


@on_linux
@pytest.mark.parametrize("line", ["compile board.txt", "pack build sudoku -n 1 --size 4 --seed 1"])
def test_standard_output_by_name_gets_the_content_alone(command, line):
    assert command(f"{line} -o plain")[0] == 0
    Path("log").write_text("before\n")
    with open("log", "a") as log:
        arguments = [sys.executable, "-m", "satpuzzle", *line.split(), "-o", "/dev/stdout"]
        subprocess.run(arguments, stdout=log, check=True)
    assert Path("log").read_text() == "before\n" + Path("plain").read_text()


@pytest.fixture
def troubled(monkeypatch):
    """Makes some seeds raise an error, and gives the function as it was."""
    generate = sp.generate

    def spoil(seeds, error):
        def spoiled(kind, size, grade, seed, **options):
            if seed in seeds:
                raise error
            return generate(kind, size, grade, seed, **options)

        monkeypatch.setattr(sp, "generate", spoiled)
        return lambda *seeds: [generate("tango", 4, None, seed) for seed in seeds]

    return spoil


SERIES = "generate tango --size 4 --seed 1 -n 5"


def test_a_timeout_costs_only_its_own_board(command, troubled, monkeypatch):
    monkeypatch.setattr(parallel, "SECONDS_ALONE", 0)
    boards = troubled({1, 4}, sp.Undecided("too slow"))
    code, _, err = command(f"{SERIES} -j 2 -o made.txt")
    assert code == 3 and "seed 4: too slow" in err and "made 3 of 5" in err
    assert list(sp.load_all("made.txt")) == boards(2, 3, 5)
    code, out, _ = command(f"{SERIES} -j 1 --json")
    assert (code, [json.loads(line)["seed"] for line in out.splitlines()]) == (3, [2, 3, 5])


def test_an_interrupt_keeps_the_boards_made(command, troubled):
    boards = troubled({3}, KeyboardInterrupt())
    assert command(f"{SERIES} -j 1 -o made.txt")[0] == 130
    assert list(sp.load_all("made.txt")) == boards(1, 2)


def test_a_request_to_end_keeps_the_boards_made(command, monkeypatch):
    generate = sp.generate

    def ending(kind, size, grade, seed, **options):
        if seed == 3:
            signal.raise_signal(signal.SIGTERM)
        return generate(kind, size, grade, seed, **options)

    monkeypatch.setattr(sp, "generate", ending)
    assert command(f"{SERIES} -j 1 -o made.txt")[0] == 143
    assert len(list(sp.load_all("made.txt"))) == 2


def test_a_pack_is_not_built_for_a_folder(command):
    os.mkdir("folder")
    assert command("pack build tango -n 1 -o folder")[0] == 2
    assert sorted(os.listdir()) == ["board.txt", "folder"]


def test_with_no_board_made_it_gives_up_and_leaves_the_file(command, troubled):
    troubled(range(1000), sp.Undecided("too slow"))
    code, _, err = command("generate tango --seed 0 -n 1000 -j 1 -o board.txt")
    assert (code, err.count("too slow")) == (3, 10)
    assert Path("board.txt").read_text() == BOARD
