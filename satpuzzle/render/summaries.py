"""A Model and a CNF as small tables, for a notebook."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import islice
from typing import Any

import numpy as np

from satpuzzle.compiler import CNF
from satpuzzle.model import Model

MOST_LINES, MOST_CLAUSES, MOST_LITERALS, LONGEST_TEXT = 30, 8, 10, 200
LEFT = ' style="text-align:left"'


def model_html(model: Model) -> str:
    """Its unknowns, and each rule with the number of its rows and the words of the first."""
    unknowns = [
        [name, " x ".join(map(str, layer.shown.shape)) or "1", _span(layer.values.tolist())]
        for name, layer in model.layers.items()
    ]
    glossary, rules = model.glossary, dict[str, list[Any]]()
    blocks = np.unique(glossary.heading_of, return_index=True, return_counts=True)
    for block, first, count in zip(*(each.tolist() for each in blocks), strict=True):
        name = glossary.headings[block].name
        if name not in rules:
            rules[name] = [name, 0, model.reasons([first])[0] if len(rules) < MOST_LINES else ""]
        rules[name][1] += count
    heading = f"Model: {model.variables - 1:,} variables, {glossary.table.rows:,} rows"
    if model.objective:
        heading += f", and a total to {'minimize' if model.objective.sign > 0 else 'maximize'}"
    return _page(
        heading,
        _table(["unknowns", "shape", "values"], unknowns),
        _table(["rule", "rows", "for example"], [*rules.values()]),
    )


def cnf_html(cnf: CNF[Any]) -> str:
    """Its size, the clauses by rule and by width, and the first few."""
    stats, flat = cnf.stats, cnf.flat
    sizes = flat.sizes[:MOST_CLAUSES].tolist()
    clauses = np.split(flat.literals[: sum(sizes)], np.cumsum(sizes)[:-1]) if sizes else []
    variables = {abs(literal) for clause in clauses for literal in clause[:MOST_LITERALS].tolist()}
    names = {variable: name for variable, name in cnf.meanings() if variable in variables}

    def spelled(literal: int) -> str:
        name = names.get(abs(literal), f"x{abs(literal)}")
        return name if literal > 0 else f"not {name}"

    def clause_text(literals: list[int]) -> str:
        more = [f"{len(literals) - MOST_LITERALS:,} more"] * (len(literals) > MOST_LITERALS)
        return " or ".join([*map(spelled, literals[:MOST_LITERALS]), *more]) or "false"

    return _page(
        f"CNF: {stats.variables:,} variables, {stats.answer_variables:,} of them the answer; "
        f"{stats.clauses:,} clauses, {stats.horn_share:.0%} of them Horn",
        _table(["rule", "clauses"], [*stats.rules.items()]),
        _table(["width", "clauses"], [*stats.widths.items()]),
        _table(["the first clauses"], [[clause_text(clause.tolist())] for clause in clauses]),
    )


def _span(values: list[int]) -> str:
    is_run = len(values) > 2 and values == list(range(values[0], values[-1] + 1))
    return f"{values[0]} to {values[-1]}" if is_run else ", ".join(map(str, values))


def _page(heading: str, *tables: str) -> str:
    return f"<div><p><b>{escape(heading)}</b></p>{''.join(tables)}</div>"


def _table(header: list[str], lines: Sequence[Iterable[object]]) -> str:
    def line_html(tag: str, cells: Iterable[object]) -> str:
        texts = (f"{c:,}" if isinstance(c, int) else str(c)[:LONGEST_TEXT] for c in cells)
        return f"<tr>{''.join(f'<{tag}{LEFT}>{escape(text)}</{tag}>' for text in texts)}</tr>"

    more = [[f"and {len(lines) - MOST_LINES:,} more"]] * (len(lines) > MOST_LINES)
    body = "".join(line_html("td", cells) for cells in [*islice(lines, MOST_LINES), *more])
    return f"<table>{line_html('th', header)}{body}</table>" if lines else ""
