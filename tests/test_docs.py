"""The README, the docs and the example scripts run as they are written."""

import re
import runpy
import shutil

import pytest

import satpuzzle as sp
from tests.support import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


@pytest.fixture(autouse=True)
def scratch_project(tmp_path, monkeypatch, own_kinds):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_python_examples(page):
    namespace = {"__name__": "__main__"}
    for block in blocks(page, "python"):
        exec(compile(block, page.name, "exec"), namespace)


def command_lines(page):
    return re.findall(r"^satpuzzle (.*)", "".join(blocks(page, "sh")), re.MULTILINE)


@pytest.mark.parametrize("page", [p for p in PAGES if command_lines(p)], ids=lambda p: p.name)
def test_command_examples(page, command):
    for line in command_lines(page):
        code, _, errors = command(line)
        assert code == (1 if "# exits with 1" in line else 0), (line, errors)


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    if not (anchor and target.exists()):
        return target.exists()
    headings = re.findall(r"(?m)^#+ (.*)", prose(target))
    return anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)", re.sub(r"`[^`]*`", "", prose(page)))
    assert [link for link in links if not leads_somewhere(page, link)] == []


def test_a_users_own_puzzle(capsys):
    runpy.run_path("examples/own_puzzle.py", run_name="__main__")
    printed = capsys.readouterr().out
    assert printed.startswith("unique\n1\n")
    assert "p cnf 9 " in printed


def test_the_api_reference_is_current():
    maker = runpy.run_path(str(ROOT / "docs" / "make_api.py"))
    assert maker["PAGE"].read_text("utf-8") == maker["page"](), "run python docs/make_api.py"


def test_the_gallery_has_each_genres_rules_and_a_fair_sample():
    maker = runpy.run_path(str(ROOT / "docs" / "make_genres.py"))
    sections = maker["PAGE"].read_text("utf-8").split("\n### ")[1:]
    for kind, section in zip(maker["KINDS"], sections, strict=True):
        assert maker["rules"](kind) in section, "run python docs/make_genres.py"
        sample, text = re.search(r"(?s):\n[<`](\S+)[>`]\n.*```text\n(.*?)```", section).groups()
        assert sp.parse(sample, kind=kind) == sp.parse(text)
        assert sp.check(sp.parse(text)).status == "unique"
