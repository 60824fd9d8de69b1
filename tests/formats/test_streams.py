"""Bytes to text, and going on after a bad board."""

import codecs
import io
import json

import pytest
from typer.testing import CliRunner

import satpuzzle as sp
from satpuzzle.cli import app
from tests.formats.samples import LINE, TEXTS, sample

NOTED = "kind: lightup\r\ntitle: Caf\u00e9\r\n" + TEXTS["lightup"]
LINK = "https://puzz.link/p?akari/4/3/h6.j5./\n"
GOOD, BAD = TEXTS["sudoku"], TEXTS["sudoku"].replace("3", "7")
MARKS = {
    "utf-8": codecs.BOM_UTF8,
    "utf-16-le": codecs.BOM_UTF16_LE,
    "utf-16-be": codecs.BOM_UTF16_BE,
}


@pytest.mark.parametrize("encoding", MARKS)
def test_a_byte_order_mark_is_honoured(encoding, tmp_path):
    data = MARKS[encoding] + NOTED.encode(encoding)
    (tmp_path / "a").write_bytes(data)
    assert sp.load(tmp_path / "a").notes == {"title": "Caf\u00e9"}
    assert CliRunner().invoke(app, ["convert"], input=data).stdout == NOTED.replace("\r", "")
    formula = io.BytesIO(MARKS[encoding] + "1 -2 0\r\n".encode(encoding))
    assert sp.load_dimacs(formula).clauses == [[1, -2]]


@pytest.mark.parametrize("lines_before", [0, 1, 20_000])
def test_what_cannot_be_decoded_is_named_by_line(lines_before):
    data = b"words\n" * lines_before + b"Caf\xe9\n"
    with pytest.raises(sp.BoardError, match=f"line {lines_before + 1}: this is not UTF-8"):
        list(sp.read_lines(io.BytesIO(data)))


def test_xml_declares_its_encoding():
    text = '<?xml version="1.0" encoding="windows-1252"?>\n<a>\u20ac</a>'
    assert "".join(sp.read_lines(io.BytesIO(text.encode("cp1252")))) == text
    assert "".join(sp.read_lines(io.BytesIO(text.encode("utf-16")))) == text
    with pytest.raises(sp.BoardError, match="unknown encoding, hex"):
        list(sp.read_lines(io.BytesIO(b"<?xml version='1.0' encoding='hex'?>")))


BATCHES = [
    (f"{LINE}\n{LINE[1:]}\n{LINE}\n", None, [None, 2, None]),
    (f"{LINE[1:]}\n{LINE}\n", "sudoku", [1, None]),
    (f"https://puzz.link/p?chess/1/1/\n{LINK}", None, [1, None]),
    (f"https://puzz.link/p?chess/1/1/\n{LINK}", "lightup", [1, None]),
    (f"{GOOD}---\n{BAD}---\n{GOOD}", "sudoku", [None, 8, None]),
    (f"{GOOD}\n{BAD}\n{GOOD}", "sudoku", [None, 8, None]),
    (f"{GOOD}Grid two\n{BAD}Grid three\n{GOOD}", "sudoku", [None, 8, None]),
    (f"kind: chess\n. .\nkind: sudoku\n{GOOD}", None, [1, None]),
    (f"kind: sudoku\nwrap: yes\n{GOOD}kind: zip\nkind: sudoku\n{GOOD}", None, [2, 7, None]),
]


@pytest.mark.parametrize(("text", "kind", "faulty_lines"), BATCHES)
def test_a_bad_board_hides_no_other(text, kind, faulty_lines, tmp_path):
    (tmp_path / "a").write_text(text)
    boards = sp.load_all(tmp_path / "a", kind)
    for line in faulty_lines:
        if line:
            with pytest.raises(sp.BoardError, match=f"line {line}:"):
                next(boards)
        else:
            assert next(boards).kind in ("sudoku", "lightup")
    assert next(boards, None) is None


def test_the_command_reports_a_bad_board_and_goes_on():
    text = f"{GOOD}---\n{BAD}---\n{GOOD}"
    result = CliRunner().invoke(app, ["solve", "-k", "sudoku", "--json", "-j", "1"], input=text)
    reports = list(map(json.loads, result.stdout.splitlines()))
    assert ["error" in report for report in reports] == [False, True, False]
    assert result.exit_code == 2


@pytest.mark.parametrize("name", ["s.xlsx", "s.PNG", "s.json", "s.non", "s.lightup.ods"])
@pytest.mark.parametrize("format", [None, "text"])
def test_an_ending_that_names_another_format_is_refused(name, format, tmp_path):
    with pytest.raises(sp.PuzzleError, match="not written as"):
        sp.save(sample("lightup"), tmp_path / name, format)
    assert not list(tmp_path.iterdir())


def test_no_clause_is_lost_after_a_percent_sign():
    assert sp.parse_dimacs("1 0\n% the rest\n-1 2 0 % why\n").clauses == [[1], [-1, 2]]
    with pytest.raises(sp.PuzzleError, match=r"line 4: .*end mark, %, on line 2"):
        sp.parse_dimacs("1 0\n%\n0\n-1 0\n")
