"""Titles, authors and comments, through board text and spreadsheets."""

import csv
import io
import json
import pickle

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import satpuzzle as sp
from tests.formats.samples import LINE, TEXTS, boards, sample

HOSTILE = ["---", "a\nkind: flow\n---\n", "=1+1", '"a",b;\tc,', " a ", "a // b # c", LINE, "\\n"]
texts = st.sampled_from(HOSTILE) | st.text(min_size=1) | st.text('",;\t\\:# a', min_size=1)
keys = st.sampled_from(["title", "comment", "kind", "mines", "licence", "A b:"]) | st.text()
GRID = TEXTS["lightup"]


@given(boards(), st.dictionaries(keys, texts, max_size=3))
@example(sample("sudoku"), {"title": LINE, "source": "https://puzz.link/p?akari/1/1/"})
def test_any_note_comes_back(board, notes):
    board = board.with_notes(notes)
    for format in "text", "csv", "tsv":
        first, second = sp.parse_all(2 * sp.dumps(board, format))
        assert (first, first.notes, second.notes) == (board, notes, notes), format


@pytest.mark.parametrize("text", HOSTILE)
def test_a_note_is_one_cell_of_text_that_survives_a_spreadsheet(text):
    rows = list(csv.reader(io.StringIO(sp.dumps(sample("lightup").with_notes(title=text), "csv"))))
    assert len(rows[1]) == 1
    assert rows[1][0].startswith("title: ")
    saved = io.StringIO()
    csv.writer(saved, delimiter=";").writerows(row + [""] * (4 - len(row)) for row in rows)
    assert sp.parse(saved.getvalue()).notes == {"title": text}


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        (f"Sunday puzzle\n\n{GRID}", {"title": "Sunday puzzle"}),
        (f"Level 3: the bridge\nkind: lightup\n{GRID}", {"title": "Level 3: the bridge"}),
        (f"Title: Puzzle #3\nLicence: CC0\n{GRID}", {"title": "Puzzle #3", "license": "CC0"}),
        (f"title: 9 bulbs\nfor Ann\n{GRID}", {"title": "9 bulbs", "comment": "for Ann"}),
        (f"# made today\n{GRID}// checked\n", {"comment": "made today\nchecked"}),
        (f"{GRID}author: Ann\n", {"author": "Ann"}),
        ('title:,"Left, right",\n.,1,.\n', {"title": "Left, right"}),
        ("https://puzz.link/p?akari/2/1/h for Ann\n", {"comment": "for Ann"}),
    ],
)
def test_notes_as_people_write_them(text, notes):
    assert sp.parse(text, "lightup").notes == notes


@pytest.mark.parametrize("kind", ["lightup", "queens", "tango"])
@pytest.mark.parametrize(
    "form", ["{}\n{}", "{}\n\n{}\n", "title: {}\nkind: KIND\n{}", "{}\n{}---\n"]
)
def test_each_board_of_a_collection_gets_its_own_title(kind, form):
    titles = ["Level 1", "Level 2", "Level 3"]
    text = "".join(form.replace("KIND", kind).format(title, TEXTS[kind]) for title in titles)
    found = [(board, board.notes) for board in sp.parse_all(text, kind)]
    assert found == [(sample(kind), {"title": title}) for title in titles]


def test_notes_are_plain_data_that_cannot_be_changed():
    board = sample("nonogram").with_notes(title="Cat")
    for notes in board.notes, board.metadata:
        assert json.loads(json.dumps(notes)) == pickle.loads(pickle.dumps(notes)) == notes
        with pytest.raises(TypeError, match="with_notes"):
            notes["title"] = "Dog"


def test_no_field_may_hide_them():
    with pytest.raises(TypeError, match="rename it"):
        type("Tune", (sp.GridBoard,), {"notes": sp.Cells({".": 0})})
