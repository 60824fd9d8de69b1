import io
from itertools import count, islice, repeat

import pytest
from hypothesis import given, settings

import satpuzzle as sp
from encoders import Flow, LightUp, Minesweeper, Queens, Sudoku, Tango, Zip
from satpuzzle.boards import registry
from tests.formats.samples import LINE, TEXTS, boards, sample, written

GRID_KINDS = sorted(TEXTS.keys() - {"nonogram", "sokoban", "rushhour"})
HABITS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text,
    "empty lines": lambda text: "\n \n" + text.replace("\n", "\n\n"),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "trailing tabs": lambda text: text.replace("\n", "\t\n"),
    "indented": lambda text: "\t" + text.replace("\n", "\n\t"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "title": lambda text: "Sunday puzzle 12\n\n" + text,
    "title with a colon": lambda text: "Level 3: the bridge\n" + text,
    "title key": lambda text: "Title: the bridge\n" + text,
    "comments": lambda text: "# made on Sunday\n" + text.replace("\n", "\n// see: above\n"),
    "end comments": lambda text: text.replace("\n", " // note: checked\n"),
    "hash comments": lambda text: text.replace("\n", "  # checked twice\n"),
    "fenced": lambda text: f"```text\n{text}```\n",
    "footer": lambda text: text + "\nThanks for playing\n",
}


@pytest.mark.parametrize("habit", HABITS)
def test_habits_of_typing_and_saving_change_nothing(habit, tmp_path):
    for kind in GRID_KINDS:
        assert sp.parse(HABITS[habit](TEXTS[kind]), kind) == sample(kind), kind
        path = tmp_path / "board.txt"
        path.write_bytes(HABITS[habit](sp.dumps(sample(kind))).encode())
        assert sp.load(path) == sample(kind), kind


@settings(max_examples=200)
@given(boards())
def test_every_board_comes_back_from_text_csv_and_tsv(board):
    for format in "text", "csv", "tsv":
        assert list(sp.parse_all(2 * sp.dumps(board, format))) == [board, board], format


@pytest.mark.parametrize("kind", TEXTS)
def test_every_kind_is_told_from_what_is_written(kind):
    board = sample(kind)
    assert sp.parse(sp.dumps(board)) == board
    for format, text in written(board).items():
        assert sp.parse(text).kind == kind, format


def test_boards_with_one_cell_row_or_column():
    column = Zip([[stop] for stop in range(1, 13)])
    for board in column, Zip([[1]]), Zip([[1, 2]]), Queens([["red"]]), Flow([["---"], ["---"]]):
        assert sp.parse(sp.dumps(board)) == board


def test_letter_case_matters_only_in_labels():
    assert sp.parse("KIND: Beacon\n" + TEXTS["beacon"].swapcase()) == sample("beacon")
    assert sp.parse("a A\na A", "flow").labels == ("a", "A")


@pytest.mark.parametrize(
    ("kind", "text", "message"),
    [
        ("lightup", "Title\n\n. .\n. 7\n", "line 4: cells r2c2: '7'"),
        ("lightup", ". . .\n. .\n. . .\n", "line 2: .* 2 cells"),
        ("lightup", "# . x\n. . .\n", "line 1: .*'x'"),
        ("lightup", "# . wall\n. . .\n", "line 1: .*'wall'"),
        ("minesweeper", "1 mine 1\n1 1 1\n", "line 1: .*'mine'"),
        ("lightup", ",wall,\n1,,\n", "line 1: .*'wall'"),
        ("lightup", "..xx.\n.....\n", "line 1: .*'x'"),
        ("lightup", "wrap: yes\n. .\n", "line 1: lightup has no key 'wrap'"),
        ("lightup", "wrap = yes\n. .\n", "line 1: .*may be a rule"),
        ("lightup", "kind: flow\n. .\n", "a flow, not a lightup"),
        ("flow", "red . red\n. . . .\n. . . .\n", "line 1: .* 3 cells"),
        ("flow", "\ufffd . \ufffd\n", "line 1: .*no label"),
        ("minesweeper", "mines 10\n. .\n", "line 1: .*'mines:'"),
        ("minesweeper", "mines,10\n.,.\n", "line 1: .*'mines:'"),
        ("minesweeper", "\nmines: many\n. .\n", "line 2: mines must be"),
        ("minesweeper", "mines: 1\nmines: 2\n. .\n", "line 2: mines is given twice"),
        ("minesweeper", ". .\nmines: 1\n. .\n", "line 3: a key cuts"),
        ("minesweeper", "mines: 1\n. .\nSecond level\n. .\n", "line 4: a title .* cuts"),
        ("minesweeper", "mines: 1\n", "needs its cells"),
        ("tango", ". .\n. .\nacross\n=\n.\n", "line 3: .*'across:'"),
        ("tango", ". .\n. .\nacross: =\n", "line 3: .*next line"),
        ("tango", ". .\n. .\ndown:\n= . .\n", "line 3: down must be 1x2"),
        ("sudoku", "1 . | . .\n. | . . .\n. . | . .\n. . | . .\n", "line 2: the bars"),
        ("lightup", "Sunday,,\n,,\n1,,\n", "line 2: .*blanks or a margin"),
        ("lightup", "1,,\n,#,\n", "line 1: .*blanks or a margin"),
        (None, "kind: chess\n. .\n", "line 1: unknown kind"),
        (None, ". .\n", "cannot tell"),
        (None, "\n", "no board"),
        (None, "k\0i\0n\0d\0", "not UTF-8"),
    ],
)
def test_errors_name_the_cause_and_the_line(kind, text, message):
    with pytest.raises(sp.BoardError, match=message):
        sp.parse(text, kind)


def test_several_boards_in_a_file():
    mixed = [sample(kind) for kind in GRID_KINDS]
    assert list(sp.parse_all("".join("# next level\n" + sp.dumps(b) for b in mixed))) == mixed
    for between in "---\n", "\n", "Grid 02\n":
        text = between.join([TEXTS["sudoku"]] * 3)
        assert list(sp.parse_all(text, "sudoku")) == [sample("sudoku")] * 3
    with pytest.raises(sp.BoardError, match="several boards"):
        sp.parse(text, "sudoku")


@pytest.mark.parametrize("delimiter", ",;\t")
def test_tables_from_a_spreadsheet(delimiter):
    def read(text, kind):
        return sp.parse(text.replace(",", delimiter), kind)

    assert read(",1,\r\n,,\r\n#,,#\r\n", "lightup") == LightUp([".1.", "...", "#.#"])
    assert read("1,,\n,,2\n", "minesweeper") == Minesweeper(["1..", "..2"])
    assert read(',,,\n,"1",.,\n,.,2.0,\n,,,\n', "minesweeper") == Minesweeper(["1.", ".2"])
    assert read("Sunday,,,\n,,,\n1,,,\n,,2,\n,3,,\n,,,4\n,,,\n", "sudoku") == sample("sudoku")
    assert read("kind:,tango,,\n0,,,1\n,,1,\nacross:,,,\n'=,,,\n,x,,\n", None) == sample("tango")
    assert read("sep=,\nA,,\n,,A\n", "flow") == Flow(["A..", "..A"])


def test_cells_stay_text_in_a_spreadsheet():
    cells = ["=1+1", "@a", "-2", "007", "1/2"]
    assert sp.dumps(Flow([cells, cells]), "csv").splitlines()[1] == "'=1+1,'@a,'-2,'007,'1/2"
    assert '"\'="' in sp.dumps(Tango(["..", ".."], ["=", "."]), "csv")


def test_endings_name_the_kind_and_the_format(tmp_path):
    for name in "a.LightUp", "a.lightup.csv":
        (tmp_path / name).write_text(TEXTS["lightup"])
        assert sp.load(tmp_path / name) == sample("lightup")
    board = sp.parse(LINE)
    for name, format in {"a.CSV": "csv", "a.tsv": "tsv", "a.sdm": "line", "a.txt": "text"}.items():
        sp.save(board, tmp_path / name)
        assert (tmp_path / name).read_text() == sp.dumps(board, format)
        assert sp.load(tmp_path / name) == board
    with pytest.raises(sp.PuzzleError, match="cannot hold"):
        sp.save(Sudoku(board.givens, diagonals=True), tmp_path / "b.sdm")
    assert not (tmp_path / "b.sdm").exists()


def test_input_beyond_the_limits_is_refused():
    with pytest.raises(sp.BoardError, match="16,000,000 cells"):
        sp.parse(("." * 4001 + "\n") * 4001, "lightup")
    with pytest.raises(sp.BoardError, match="limit for one board"):
        next(sp.parse_all(repeat("." * 1000), "lightup"))
    with pytest.raises(sp.BoardError, match="line 1: too long"):
        sp.parse_all(io.StringIO("." * 10_000_001), "lightup")


def test_boards_are_read_lazily():
    endless = (line for n in count() for line in ("kind: minesweeper", f"mines: {n}", ". ."))
    assert [board.mines for board in islice(sp.parse_all(endless), 3)] == [0, 1, 2]


def test_a_broken_entry_point_does_not_stop_the_rest(monkeypatch):
    class Broken:
        def load(self):
            raise RuntimeError("broken")

    monkeypatch.setitem(registry.installed().points, "broken", Broken())
    assert sp.parse(LINE).kind == "sudoku"
