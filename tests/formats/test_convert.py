import json

import pytest
from typer.testing import CliRunner

import satpuzzle as sp
from satpuzzle.cli import app
from tests.formats.samples import LINE, TEXTS, sample

LINK = "https://puzz.link/p?akari/4/3/h6.j5./"


def convert(*arguments, input=None):
    return CliRunner().invoke(app, ["convert", *map(str, arguments)], input=input)


def test_a_source_is_a_path_a_link_a_game_id_or_standard_input(tmp_path):
    path = tmp_path / "a.lightup"
    path.write_text(TEXTS["lightup"])
    for source in path, LINK, "4x3:b1aBd0aB", "-":
        assert convert(source, "--to", "url", input=LINK).output == LINK + "\n"
    assert convert(LINE, "--to", "line").output == LINE + "\n"


@pytest.mark.parametrize("format", ["text", "csv", "line", "ruled", "url", "tatham"])
def test_several_boards_stay_apart(format):
    output = convert("--to", format, input=f"{LINE}\n" * 3).output
    assert list(sp.parse_all(output)) == [sp.parse(LINE)] * 3


def test_output_and_json(tmp_path):
    assert convert(LINK, "-o", tmp_path / "a.csv").exit_code == 0
    assert (tmp_path / "a.csv").read_text() == sp.dumps(sample("lightup"), "csv")
    printed = json.loads(convert(LINK, "--to", "tatham", "--json").output)
    assert printed == {"kind": "lightup", "text": "4x3:b1aBd0aB\n"}


def test_refusals(tmp_path):
    assert "never fetched" in str(convert("https://example.invalid/board.txt").exception)
    result = convert("--to", "line", "-o", tmp_path / "a", input=f"{LINE}\n{LINK}\n")
    assert "board 2: a lightup cannot be written" in str(result.exception)
    assert not (tmp_path / "a").exists()


def test_a_file_is_converted_in_place_with_its_notes(tmp_path):
    path = tmp_path / "a.lightup"
    path.write_text(f"Sunday\nauthor: Ann\n# not easy\n{TEXTS['lightup']}")
    assert convert(path, "-o", path, "--to", "csv").exit_code == 0
    assert ".,.,1,." in path.read_text()
    assert sp.load(path).notes == {"title": "Sunday", "author": "Ann", "comment": "not easy"}


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (f"kind: lightup\ntitle: Sunday\n{TEXTS['lightup']}", ["--to", "url"], "the note 'title'"),
        ("kind: flow\nR . R\n", ["--to", "url"], "labels"),
        (f"{LINK}\n# from the Sunday paper\n{LINK}\n", [], "some of line 2"),
        (f"{LINK}\n{LINK[:-4]}\n{LINK}\n", [], "line 2"),
        (f"{LINK}\n", ["--json"], "could not be read back"),
    ],
)
def test_a_file_is_never_replaced_with_less(text, options, cause, tmp_path):
    path = tmp_path / "a.txt"
    path.write_text(text)
    error = convert(path, "-o", path, *options).exception
    assert isinstance(error, sp.PuzzleError)
    assert cause in str(error)
    assert path.read_text() == text


def test_a_bad_line_is_reported_and_the_rest_are_converted():
    result = convert("--to", "url", input=f"{LINK}\n{LINK[:-4]}\n{LINK}\n")
    assert (result.exit_code, result.stdout) == (2, f"{LINK}\n" * 2)
    assert "line 2" in result.stderr


@pytest.mark.parametrize("format", ["url", "tatham"])
def test_a_link_does_not_drop_a_nonograms_one_colour(format):
    with pytest.raises(sp.PuzzleError, match="colours"):
        sp.dumps(sample("nonogram").replace(palette=["#cc0000"]), format)


def test_notes_can_be_dropped():
    noted = f"p1 {LINE} 2.5\n"
    assert "p1" in convert("--to", "line", input=noted).output
    assert convert("--to", "line", "--no-notes", input=noted).output == LINE + "\n"
