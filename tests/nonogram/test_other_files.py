"""Nonograms as other programs write them."""

import pickle

import pytest

import satpuzzle as sp
from encoders import Nonogram
from tests.support import each_outcome

BOARD = Nonogram.from_grid("##.#\n....\n.#.#")
ROWS, COLUMNS = "2 1\n0\n1 1\n", "1\n1 1\n0\n1 1\n"
CLEAN = f"width 4\nheight 3\nrows\n{ROWS}columns\n{COLUMNS}"
NOTES = {"title": "Café", "author": "Ann", "license": "CC0-1.0", "rating": "3", "source": "a book"}


def xml(rows, columns, more=""):
    def side(name, clues):
        lines = ("".join(f"<count>{n}</count>" for n in clue) for clue in clues)
        return f'<clues type="{name}"><line>{"</line><line>".join(lines)}</line></clues>'

    return f"<puzzle>{side('rows', rows)}{side('columns', columns)}{more}</puzzle>"


@pytest.mark.parametrize(
    "text",
    [
        xml([[1, 0]], [[1], [], [0]]),
        xml([[1], [0]], [[1], [0]]),  # without the blots it would be unique
        xml([[1], [0]], [[2]]),
        xml([[1], ["?"]], [[2]]),
        xml([[1], [0]], [[1], [0]], "<solution><image>|X.||.X|</image></solution>"),
        CLEAN.replace("2 1", "2 0"),
        CLEAN.replace("2 1", "? 1"),
    ],
)
def test_blotted_clues_are_refused(text):
    with pytest.raises(sp.BoardError, match="blotted"):
        sp.parse(text)


def test_a_zero_that_can_only_be_a_blank_line():
    assert sp.parse(xml([[1], [0]], [[1]])) == Nonogram.from_grid("#\n.")
    goal = "<solution><image>|X.||..|</image></solution>"
    assert sp.parse(xml([[1], [0]], [[1], [0]], goal)) == Nonogram.from_grid("#.\n..")


@pytest.mark.parametrize("encoding", ["ISO-8859-1", "windows-1252", "UTF-16", "UTF-8"])
def test_xml_is_read_in_its_declared_encoding(tmp_path, encoding):
    text = f'<?xml version="1.0" encoding="{encoding}"?>' + xml([[1]], [[1]], "<title>Café</title>")
    (tmp_path / "a.xml").write_bytes(text.encode(encoding))
    assert sp.load(tmp_path / "a.xml").notes == {"title": "Café"}


@pytest.mark.parametrize(
    "text",
    [
        CLEAN + "\n2nd draft\n",
        CLEAN + "Rows were checked twice\nwidth of the picture\ncolor scheme by Ann\n",
        CLEAN + "solution\n1101\n0000\n0101\n",
        CLEAN.replace("2 1\n", "2 1  # the hat\nthe face comes next\n"),
        "2004\nmaxrule 2\n" + CLEAN,
        f"rows 3\ncolumns 4\nrows\n{ROWS}columns\n{COLUMNS}",
        f"rows 3\n{ROWS}columns 4\n{COLUMNS}",
        f"columns\n{COLUMNS}rows\n{ROWS}",
        CLEAN.replace(ROWS, "2,1\n0,0\n1,1\n"),
    ],
)
def test_valid_non_files(text):
    assert sp.parse(text) == BOARD


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"rows\nx,1\n{ROWS}columns\n{COLUMNS}", "line 2: expected a run"),
        (f'rows\n1\ntitle "a"\n{ROWS}columns\n{COLUMNS}', "line 4: a key cuts"),
        (CLEAN.replace("2 1", "2 1 oops"), "line 4: expected a run"),
        (CLEAN.replace("2 1", "2 1."), "line 4: '.' is no colour"),
    ],
)
def test_a_damaged_clue_is_not_a_remark(text, message):
    with pytest.raises(sp.BoardError, match=message):
        sp.parse(text)


@pytest.mark.parametrize("marks", ["ab", "*%", "#é"])
def test_any_character_names_a_colour(marks):
    text = "color {0} #cc0000\ncolor {1} #0000cc\nrows\n1{0},1{1}\ncolumns\n1{0}\n1{1}\n"
    assert sp.parse(text.format(*marks)) == Nonogram.from_grid([[1, 2]], palette=["c00", "00c"])


def test_a_bad_puzzle_does_not_end_a_bundle():
    for text, kept in [
        (f"width 1\nwidth 2\n====\nrows\n1\n====\n{CLEAN}", BOARD),
        (f"<puzzleset>{xml([[0]], [[0]]) * 2}{xml([[1]], [[1]])}</puzzleset>", Nonogram([1], [1])),
    ]:
        first, second, last = each_outcome(sp.parse_all(text))
        assert (type(first), type(second), last) == (str, str, kept)


@pytest.mark.parametrize("kind", [None, "nonogram"])
@pytest.mark.parametrize(
    ("ending", "text"),
    [
        ("mk", f"3 4\n{ROWS}#\n{COLUMNS}"),
        ("mk", f"3 4\n{ROWS}#\n{COLUMNS}".replace("\n0", "\n")),
        ("nin", f"# Hat\n4 3\n{ROWS}\n{COLUMNS}\n"),
        ("nin", f"4 3\n{ROWS}{COLUMNS}".replace("\n0", "\n")),
        ("cwd", f"3\n4\n{ROWS}\n{COLUMNS}"),
        ("cwd", f"3\n4\n{ROWS}\n{COLUMNS}".replace("\n0", "\n")),
        ("g", f"Hat\n: rows\n{ROWS}: columns\n{COLUMNS}: end\n"),
        ("g", f":\n{ROWS}:\n{COLUMNS}\n"),
    ],
)
def test_lists_of_clues(tmp_path, kind, ending, text):
    path = tmp_path / f"a.{ending}"
    path.write_text(text)
    assert sp.load(path, kind) == BOARD


@pytest.mark.parametrize(
    ("ending", "text", "message"),
    [
        ("mk", f"4 3\n{ROWS}#\n{COLUMNS}", "4 rows, then a line #"),
        ("cwd", f"4\n3\n{ROWS}\n{COLUMNS}", "4 rows, then an empty line"),
        ("nin", f"4 3\n{ROWS}{COLUMNS}1\n", "3 rows, then 4 columns"),
        ("nin", "", "starts with its width and height"),
        ("g", ": rows\n1a\n: columns\n1a\n", "colours are not supported"),
        ("g", "#t\n:\n1\n:\n1\n", "triddlers are not supported"),
    ],
)
def test_faults_in_lists_of_clues(tmp_path, ending, text, message):
    path = tmp_path / f"a.{ending}"
    path.write_text(text)
    with pytest.raises(sp.BoardError, match=message):
        sp.load(path)


@pytest.mark.parametrize("format", ["non", "webpbn"])
def test_notes_are_kept(format):
    assert sp.parse(sp.dumps(BOARD.with_notes(NOTES), format)).notes == NOTES


def test_a_note_cannot_pass_for_a_key():
    assert sp.parse(sp.dumps(BOARD.with_notes(width="9", rows="1"))) == BOARD


def test_metadata_is_the_notes():
    board = Nonogram([1], [1], metadata={"by": "Ann", "catalogue": "7"}).with_notes(title="Dot")
    for copy in board, board.replace(goal=[[1]]), pickle.loads(pickle.dumps(board)):
        assert copy.notes == {"author": "Ann", "source": "7", "title": "Dot"}
        assert copy.metadata == {"by": "Ann", "catalogue": "7", "title": "Dot"}
        assert Nonogram(**copy.to_json()).notes == copy.notes
    assert board.replace(metadata={"by": "Bob"}).notes == {"author": "Bob"}
