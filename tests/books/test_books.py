"""What a printer and a reader would check of a book."""

import json
import re
from collections import Counter

import numpy as np
import pytest
from pdfminer.layout import LTChar

import satpuzzle as sp
from encoders import Flow, Nonogram, Sokoban, Sudoku
from satpuzzle.books import examples, layout
from satpuzzle.books.ink import Figure, on_paper
from satpuzzle.books.paper import trimmed
from satpuzzle.books.style import style_of
from satpuzzle.render.scene import Shapes
from satpuzzle.render.typeface import BUNDLED, CAN_SHAPE
from tests.books.reading import bookmarks, marks, operands, reader, texts
from tests.genres.samples import SAMPLES
from tests.render.looking import BOARDS
from tests.support import BUILT_IN

SMALL = Sudoku(["12..", "3..2", "..4.", "4..1"])
AMBIGUOUS = Sudoku(["1234", "3412", "2.4.", "4.2."])
CLASHING = Sudoku(["1..1", "....", "....", "...."])
MIXED = [BOARDS[kind] for kind in ("sudoku", "queens", "beacon", "flow", "rushhour")] + [SMALL]
GREY = style_of(False, colour=False)


@pytest.fixture(autouse=True, scope="module")
def _first_example_will_do():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(examples, "MOST_SEEDS", 2)
        yield


@pytest.fixture(scope="module")
def book():
    words = {"title": "Pencil & Paper", "subtitle": "Six <b>puzzles</b>", "author": "Zo\u00eb Ng"}
    return sp.book(MIXED, copyright="All rights reserved.\nISBN 000", **words)


def test_every_font_is_embedded_and_all_art_is_opaque_grey_vectors(book):
    for page in reader(book).pages:
        resources = page["/Resources"]
        assert not {"/XObject", "/ExtGState"} & resources.keys() and "/Annots" not in page
        for font in resources["/Font"].values():
            assert font["/Subtype"] == "/TrueType" and "/FontFile2" in font["/FontDescriptor"]
    assert operands(book, "rg", "RG", "k", "K") == []
    assert not [grey for grey in operands(book, "g", "G") if 0.9 < grey < 1]
    assert min(operands(book, "w")) >= 0.75 and min(operands(book, "Tf")) >= 7


def assert_within_margins(book, gutter):
    width, height = (72 * side for side in book.trim)
    for number, found in enumerate(marks(book), 1):
        left, right = (gutter, 36) if number % 2 else (36, gutter)
        for each in found:
            half = getattr(each, "linewidth", 0) / 2
            assert left <= each.x0 - half and each.x1 + half <= width - right, (number, each)
            assert each.y0 - half >= 36 and each.y1 + half <= height - 36, (number, each)


def test_margins_are_mirrored_and_pages_even(book):
    assert len(reader(book).pages) == book.pages and book.pages % 2 == 0
    assert {tuple(page.mediabox) for page in reader(book).pages} == {(0, 0, 432, 648)}
    assert_within_margins(book, 45)
    assert "__" not in "".join("x" if text else "_" for text in texts(book)[1:])


def test_the_gutter_grows_with_the_pages():
    counts = 24, 60, 61, 150, 151, 400, 401, 601
    inches = [trimmed("6x9").bound(count).gutter / 72 for count in counts]
    assert inches == [0.625, 0.625, 0.75, 0.75, 1, 1, 1.125, 1.25]
    thick = sp.book([SMALL] * 28, per_page=1, answers_per_page=1)
    assert thick.pages == 64 and thick.gutter == 0.75 and not thick.remarks
    assert_within_margins(thick, 54)


def test_front_matter_contents_and_bookmarks(book):
    pages, found = texts(book), bookmarks(book)
    assert pages[1].startswith("Pencil & Paper Six <b>puzzles</b>") and "Zo\u00eb Ng" in pages[1]
    assert "All rights reserved. ISBN 000" in pages[2]
    assert reader(book).metadata.title == "Pencil & Paper"
    sections = {puzzle.section for puzzle in book.puzzles}
    for title in *sections, "Answers", "Queens", "Rush Hour":
        assert pages[found[title]].startswith(title)
        assert re.search(rf"{title} ?(Puzzles? [0-9 to]+?)?[ .]+{found[title]}\b", pages[3])
    assert all(found[title] % 2 for title in [*sections, "Answers"])
    ordered = sorted(sections, key=found.get)
    assert [name.lower() for name in ordered] == [d for d in sp.DIFFICULTIES if d.title() in found]


def test_puzzles_and_answers_point_to_each_other(book):
    pages, found = texts(book), bookmarks(book)
    assert sorted(puzzle.number for puzzle in book.puzzles) == [1, 2, 3, 4, 5, 6]
    for board, (number, page, answer_page, _, difficulty) in zip(MIXED, book.puzzles, strict=True):
        assert difficulty == sp.grade(board).difficulty
        rules = found[type(board).__name__.replace("RushHour", "Rush Hour")]
        card = pages[page].split(f"Puzzle {number} ")[1].split("Puzzle ")[0]
        assert f"Rules on page {rules} " in card and f"Answer on page {answer_page} " in card
        assert f"Puzzle {number} page {page} " in pages[answer_page]
        assert str(page) in pages[page].split()[-6:]


def test_the_printed_grids_are_the_board_and_its_solution():
    board = BOARDS["sudoku"]
    book = sp.book(board)
    pages, [printed] = [None, *marks(book)], book.puzzles
    for page, grid in (printed.page, board.givens), (printed.answer_page, sp.solve(board).grid):
        digits = [c for c in pages[page] if isinstance(c, LTChar) and "DejaVu" in c.fontname]
        digits.sort(key=lambda letter: (-round(letter.matrix[5]), letter.x0))
        assert [int(letter.get_text()) for letter in digits] == grid[grid > 0].tolist()


def test_a_rules_page_works_an_example_that_is_no_puzzle_of_the_book(book):
    page = texts(book)[bookmarks(book)["Queens"]]
    assert sp.rules(BOARDS["queens"]).splitlines()[0] in page
    assert all(part in page for part in ("1. ", "The puzzle", "After these steps", "The solution"))
    first = examples.made_for([BOARDS["sudoku"]]).board
    turned = Sudoku(np.rot90(first.givens))
    assert examples.made_for([turned]).board != first
    with pytest.raises(sp.PuzzleError, match="would give away"):
        sp.book(turned, examples=[first])
    own = sp.book(BOARDS["sudoku"], examples=[SMALL])
    assert str(sp.hint(SMALL)).split("] ")[-1] in texts(own)[bookmarks(own)["Sudoku"]]


def test_a_boards_own_rules_and_credits_stand_by_it():
    line = SMALL.replace(rules=["renban: r1c1 r1c2"]).with_notes(title="Duo", author="Bo")
    line = line.with_notes(copyright="bo", license="https://example.org/by")
    book = sp.book([line, SMALL], per_page=1, sections="none")
    variant, plain = (texts(book)[puzzle.page] for puzzle in book.puzzles)
    assert "A grey line holds consecutive digits" in variant and "Duo \u00b7 by Bo" in variant
    assert "line" not in plain
    assert " bo. https://example.org/by " in " ".join(variant.split())


@pytest.mark.parametrize("per_page", range(1, 7))
def test_so_many_to_a_page(per_page):
    book = sp.book([SMALL] * 7, trim="A5", per_page=per_page)
    counts = Counter(puzzle.page for puzzle in book.puzzles).values()
    assert [*counts] == [per_page] * (7 // per_page) + [7 % per_page] * bool(7 % per_page)


@pytest.mark.parametrize(("size", "least"), [(True, 16), (18, 18)])
def test_large_print_has_nothing_smaller(size, least):
    book = sp.book([BOARDS["sudoku"], BOARDS["tango"]], trim="8.5x11", large_print=size)
    assert min(operands(book, "Tf")) >= least
    assert_within_margins(book, 45)


@pytest.mark.parametrize(
    ("trim", "points"),
    [
        ("8.5 X 11", (612, 792)),
        ((5, 8), (360, 576)),
        ("a4", (595.28, 841.89)),
        ("148x210mm", (419.53, 595.28)),
        ("15cm \u00d7 9in", (425.2, 648)),
    ],
)
def test_trim_sizes(trim, points):
    assert trimmed(trim)[:2] == pytest.approx(points, abs=0.01)


@pytest.mark.parametrize(
    ("boards", "options", "message"),
    [
        ([SMALL, AMBIGUOUS, CLASHING], {}, r"board 2 .* several .*; board 3 .* no solution"),
        (
            [SMALL, Sokoban("#####\n#@.$#\n#####")],
            {},
            r"board 2 \(3x5 Sokoban\): .* cannot be won",
        ),
        (
            [SMALL, BOARDS["sudoku"]],
            {"per_page": 6, "large_print": True, "trim": "A4"},
            r"^board 2 \(9x9 Sudoku\) would have writing of [\d.]+ points.* fits at 4 a page$",
        ),
        (Nonogram.from_grid(np.ones((45, 45), int)), {}, "board 1 .* needs a larger trim"),
        (SMALL, {"title": "\u6570\u72ec"}, "the fonts lack \u6570 \u72ec"),
        (Flow([["\u65e5", ".", "\u65e5"]]), {}, "the fonts lack \u65e5"),
        (SMALL, {"title": "word " * 400}, "too long for the title page"),
        (SMALL, {"trim": "148x210"}, "write 148x210mm"),
        (SMALL, {"trim": "huge"}, "a trim size is"),
        (SMALL, {"per_page": 7}, "from 1 to 6"),
        (SMALL, {"large_print": 12}, "16 to 36"),
        (SMALL, {"sections": "month"}, "has no date"),
        (SMALL, {"font": __file__}, "no TrueType font"),
        (SMALL, {"examples": [AMBIGUOUS]}, "example of Sudoku: .* several"),
        ([], {}, "no boards"),
        ("boards.txt", {}, "takes boards and packs"),
    ],
)
def test_a_refusal_says_why_and_leaves_the_file(boards, options, message, tmp_path):
    (path := tmp_path / "book.pdf").write_text("old")
    with pytest.raises(sp.PuzzleError, match=message):
        sp.book(boards, path, **options)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_other_scripts_and_fonts():
    title = "\u0421\u0443\u0434\u043e\u043a\u0443 \u03b1\u03b2 \u265b"
    assert texts(sp.book(SMALL, title=title))[1].startswith(title)
    own = sp.book(SMALL, font=BUNDLED / "DejaVuSerif.ttf", bookmarks=False)
    assert "DejaVuSerif" in next(marks(own))[0].fontname
    assert not reader(own).outline and not reader(own).metadata


def test_a_script_that_runs_from_the_right_is_drawn_or_refused():
    hebrew = "\u05d7\u05d9\u05d3\u05d5\u05ea"
    if CAN_SHAPE:
        plain, drawn = (next(marks(sp.book(SMALL, subtitle=text))) for text in ("", hebrew))
        assert len(drawn) >= len(plain) + len(hebrew)
    else:
        with pytest.raises(sp.PuzzleError, match=r"Matplotlib 3\.11"):
            sp.book(SMALL, subtitle=hebrew)


def test_the_same_call_gives_the_same_bytes(tmp_path, monkeypatch):
    first = sp.book({"Mine": SMALL}, tmp_path / "a.pdf", colour=True)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "86400")
    assert sp.book({"Mine": [SMALL]}, colour=True).pdf == (tmp_path / "a.pdf").read_bytes()
    assert operands(first, "rg") and "Mine" in bookmarks(first)


@pytest.mark.parametrize("kind", BUILT_IN)
def test_every_kind_is_drawn_for_a_press(kind):
    board = BOARDS.get(kind) or sp.parse(f"kind: {kind}\n{SAMPLES[kind]}")
    figure = Figure(on_paper(board, GREY), GREY)
    for item, _, _, scale in figure.at(max(10, figure.least_cell)).placed:
        if isinstance(item, Shapes):
            colours = [colour for colour in (item.fill, item.stroke) if colour]
            assert not item.stroke or item.width * scale > 0.749
        else:
            colours = [item.colour]
            assert item.size * scale > 6.999
        assert all(re.fullmatch(r"#(..)\1\1", colour) for colour in colours)


def in_grey(board, answer=None):
    figure = Figure(on_paper(board, GREY, answer), GREY)
    return [text for words in figure.writing for text in words.texts], " ".join(figure.notes)


def test_in_grey_letters_do_the_work_of_colours():
    rules = ["renban: r1c1 r1c2", "whispers: r3c1 r3c2", "row-indexer: r4c4"]
    rules += ["extra-region: r2c1 r2c2", "extra-region: r2c2 r3c3"]
    written, notes = in_grey(Sudoku(["...."] * 4, rules=rules))
    assert sorted(written) == sorted(["R", "W", "\u2195", "A", "AB", "B"])
    assert "line marked R holds consecutive" in notes and "line marked W differ" in notes
    assert not re.search("purple|green|colour", notes)
    two_inks = Nonogram.from_grid([[1, 2]], palette=["#cc0000", "#0000cc"])
    assert sorted(in_grey(two_inks)[0]) == ["1a", "1a", "1b", "1b"]
    assert in_grey(two_inks, sp.solve(two_inks).layers)[0] == ["a", "b"]
    assert "the red car is A, shown in black" in in_grey(BOARDS["rushhour"])[1]


def test_no_clue_lies_under_another():
    rules = ["renban: r1c1 r1c2 r1c3", "whispers: r4c1 r4c2", "difference: r1c1 r1c2"]
    rules += ["killer: 7 r3c3 r3c4", "quadruple: 1 r2c2 r2c3 r3c2 r3c3"]
    figure = Figure(on_paper(Sudoku(["...."] * 4, rules=rules), GREY), GREY)
    places = {words.texts[0]: words.at[0] for words in figure.writing}
    assert places["R"].tolist() == [2, 0.5] and places["7"].astype(int).tolist() == [3, 2]


class DeskLamps(sp.GridBoard):
    """Light one lamp in each row."""

    kind = "desklamps"
    walls = sp.Cells({".": 0, "#": 1})

    def encode(self, model):
        lamp = model.flags(self.shape, where=self.walls == 0)
        model.rule("row", "row {0} has one lamp").exactly(1, lamp)


def test_a_kind_of_ones_own(monkeypatch):
    board = DeskLamps(["#.", ".#"])
    book = sp.book(board, examples=[DeskLamps(["##.", "#.#"])])
    assert "Light one lamp in each row. An example" in texts(book)[bookmarks(book)["Desk Lamps"]]
    monkeypatch.setattr(layout, "made_for", lambda boards: None)
    assert "no small Desk Lamps could be made" in sp.book(board).remarks[0]


def test_a_game_with_no_grid_is_refused():
    class Counting(sp.MoveBoard):
        goal = sp.Key(sp.NUMBER, 2)

    with pytest.raises(sp.PuzzleError, match=r"board 2 \(Counting\) has no grid"):
        sp.book([SMALL, Counting()])


def test_a_picture_warns_of_letters_that_it_lacks(caplog):
    assert reader(sp.draw(SMALL, title="\u6570").pdf).metadata.title == "\u6570"
    assert "the fonts lack \u6570" in caplog.text


def test_a_calendar_goes_by_month():
    days = sp.build_pack("tango", 3, start="2030-01-30", seed=1, workers=1)
    book = sp.book(days)
    assert [each.section for each in book.puzzles] == ["January 2030"] * 2 + ["February 2030"]
    assert "1 February 2030" in texts(book)[book.puzzles[2].page]


def test_the_command(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pack = sp.build_pack("minesweeper", 2, size=6, mines=6, first_click=(3, 3), seed=1, workers=1)
    pack.save("pack.json")
    for name, board in ("small.txt", SMALL), ("unfair.txt", AMBIGUOUS):
        sp.write_atomically(name, sp.dumps(board))
    code, printed, said = command("book pack.json small.txt -o b.pdf --trim A5 --json")
    assert code == 0 and len(json.loads(printed)["puzzles"]) == 3 and "KDP binds 24" in said
    assert (tmp_path / "b.pdf").read_bytes() == sp.book([pack, SMALL], trim="A5").pdf
    code, _, said = command("book small.txt unfair.txt -o c.pdf")
    assert code == 1 and "board 2 (4x4 Sudoku): the board has several solutions" in said
    for line in "small.txt -o c.png", "small.txt -o c.pdf --per-page 9", "none.txt -o c.pdf":
        assert command(f"book {line}")[0] == 2
    assert not list(tmp_path.glob("c.*"))
