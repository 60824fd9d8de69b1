"""A Model and a CNF in a notebook."""

from xml.etree import ElementTree

import satpuzzle as sp
from tests.support import ROOT


def lines(thing):
    page = ElementTree.fromstring(thing._repr_html_())
    return [page.find("p/b").text, *([cell.text for cell in row] for row in page.iter("tr"))]


def test_a_model_lists_its_unknowns_and_rules():
    model = sp.Model()
    x, n = model.bools(2, name="x"), model.ints(3, 1, 9, name="n")
    model.require(x[0] | ~x[1], "<b>either</b>")
    model.minimize(n.sum())
    heading, *rows = lines(model)
    assert heading.endswith("minimize") and ["n", "3", "1 to 9"] in rows
    assert ["<b>either</b>", "1", "<b>either</b>"] in rows


def test_a_cnf_shows_its_clauses_by_name():
    model = sp.Model()
    assert lines(model)[0] == "Model: 0 variables, 0 rows" and len(lines(sp.compile(model))) == 1
    x = model.bools(2, name="x")
    model.require(x[0] | ~x[1], "either")
    heading, *rows = lines(cnf := sp.compile(model))
    assert heading.startswith("CNF: 2 variables") and ["either", "1"] in rows
    assert rows[-1] == ["x[0] = 1 or not x[1] = 1"]
    assert repr(cnf) == "<CNF of 2 variables and 1 clauses>"


def test_boards_of_both_families_compile_to_a_short_page():
    for name in "sudoku", "rushhour":
        cnf = sp.compile(sp.load(ROOT / "examples" / "boards" / f"{name}.txt"))
        assert f"{len(cnf.clauses):,} clauses" in lines(cnf)[0]
        assert 3 < len(lines(cnf)) < 80 and 3 < len(lines(cnf.model)) < 80
